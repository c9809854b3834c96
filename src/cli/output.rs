//! Writes files whole or not at all, and messages to standard error.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::panic::resume_unwind;
use std::path::Path;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use anyhow::Context;
use parking_lot::Mutex;

use super::progress;

/// Prints whole lines on standard output, at once.
pub(super) fn print(lines: impl AsRef<[u8]>) -> anyhow::Result<()> {
    progress::suspend(|| io::stdout().write_all(lines.as_ref()))
        .context("cannot write to standard output")
}

/// Prints what `produce` hands over, in blocks. A write for each line would be most of the time of a
/// listing. Another thread prints what is waiting, so that no line is held up by a long search.
pub(super) fn print_in_blocks<T>(
    produce: impl FnOnce(&dyn Fn(&[u8]) -> anyhow::Result<()>) -> anyhow::Result<T>,
) -> anyhow::Result<T> {
    let (waiting, (running, ended)) = (&Mutex::new(Vec::new()), mpsc::channel::<()>());
    let add = |lines: &[u8], most: usize| {
        let mut block = waiting.lock();
        block.extend_from_slice(lines);
        if block.len() > most { print(block.drain(..)) } else { Ok(()) }
    };
    thread::scope(|scope| {
        let printer = thread::Builder::new().spawn_scoped(scope, move || {
            while ended.recv_timeout(Duration::from_millis(20)) == Err(RecvTimeoutError::Timeout) {
                add(&[], 0)?;
            }
            anyhow::Ok(())
        });
        // Without that thread, as after a failed write, each line goes out at once.
        let most = || if printer.as_ref().is_ok_and(|it| !it.is_finished()) { 64 << 10 } else { 0 };
        let outcome = produce(&|lines| add(lines, most()));
        drop(running);
        printer.map_or(Ok(()), |it| it.join().unwrap_or_else(|panic| resume_unwind(panic)))?;
        add(&[], 0).and(outcome)
    })
}

/// Prints `note: TEXT` on standard error.
pub(super) fn note(text: impl Display) {
    let style = anstyle::AnsiColor::Cyan.on_default().bold();
    eprint_line(format_args!("{style}note{style:#}: {text}"));
}

/// An error's message, with what to do about it on the next line.
pub(super) fn with_help(message: impl Display, help: &str) -> String {
    let style = anstyle::AnsiColor::Cyan.on_default().bold();
    format!("{message}\n{style}help{style:#}: {help}")
}

/// Prints a line on standard error, in colour only where that is wanted.
pub(super) fn eprint_line(text: impl Display) {
    // If standard error fails, there is nowhere left to say so.
    progress::suspend(|| writeln!(anstream::stderr().lock(), "{text}").ok());
}

/// Creates a directory for output, with its parents.
pub(super) fn create_dir(path: &Path) -> anyhow::Result<()> {
    fs::create_dir_all(path).with_context(|| format!("cannot create {}", path.display()))
}

/// Lets `fill` write a file, which appears under its name only if all went well.
pub(super) fn write_file<T>(
    path: &Path,
    fill: impl FnOnce(&mut BufWriter<&File>) -> anyhow::Result<T>,
) -> anyhow::Result<T> {
    let outcome = if is_stream(path) {
        let file = File::options().append(true).open(path);
        file.map_err(Into::into).and_then(|file| fill_and_flush(&file, fill))
    } else {
        replace(path, fill)
    };
    outcome.with_context(|| format!("cannot write {}", path.display()))
}

/// Whether `path` is a device, a pipe or an open descriptor, which a rename would destroy or miss.
fn is_stream(path: &Path) -> bool {
    let is_descriptor =
        path.is_symlink() && (path.starts_with("/dev") || path.starts_with("/proc"));
    is_descriptor || fs::metadata(path).is_ok_and(|target| !target.is_file())
}

fn replace<T>(
    path: &Path,
    fill: impl FnOnce(&mut BufWriter<&File>) -> anyhow::Result<T>,
) -> anyhow::Result<T> {
    // A link stays a link, and its target is replaced.
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let folder = path.parent().context("it is not a file name")?;
    let partial = tempfile::Builder::new()
        .prefix(".tempter-")
        .suffix(".partial")
        .make_in(folder, |name| File::create_new(name))?;
    let _removed_on_interrupt = crate::process::Scratch::adopt(partial.path())?;
    if path.exists() {
        // A rename would succeed on a read-only file, so ask first.
        let old = File::options().write(true).open(&path)?;
        partial.as_file().set_permissions(old.metadata()?.permissions())?;
    }
    let value = fill_and_flush(partial.as_file(), fill)?;
    partial.persist(path).map_err(|failure| failure.error)?;
    Ok(value)
}

fn fill_and_flush<T>(
    file: &File,
    fill: impl FnOnce(&mut BufWriter<&File>) -> anyhow::Result<T>,
) -> anyhow::Result<T> {
    let mut writer = BufWriter::with_capacity(64 << 10, file);
    let value = fill(&mut writer)?;
    writer.flush()?;
    Ok(value)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn write(path: &Path, text: &str) -> anyhow::Result<()> {
        write_file(path, |out| Ok(out.write_all(text.as_bytes())?))
    }

    #[test]
    fn a_failure_leaves_the_old_file_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("out");
        write(&path, "old").unwrap();
        let outcome = write_file(&path, |out| -> anyhow::Result<()> {
            out.write_all(&[b'x'; 1 << 20])?;
            anyhow::bail!("interrupted")
        });
        assert!(outcome.is_err());
        assert_eq!(fs::read_to_string(&path).unwrap(), "old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[cfg(unix)]
    #[test]
    fn permissions_are_the_usual_ones_and_links_stay_links() {
        let folder = tempfile::tempdir().unwrap();
        let [ours, usual, link] = ["ours", "usual", "link"].map(|name| folder.path().join(name));
        write(&ours, "old").unwrap();
        fs::write(&usual, "").unwrap();
        let permissions = |path| fs::metadata(path).unwrap().permissions();
        assert_eq!(permissions(&ours), permissions(&usual));

        std::os::unix::fs::symlink(&ours, &link).unwrap();
        write(&link, "new").unwrap();
        assert!(link.is_symlink());
        assert_eq!(fs::read_to_string(&ours).unwrap(), "new");
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn devices_are_written_in_place() {
        assert!(
            ["/dev/null", "/dev/full", "/dev/stdout"].map(Path::new).into_iter().all(is_stream)
        );
        write(Path::new("/dev/null"), "text").unwrap();
        let error = write(Path::new("/dev/full"), "text").unwrap_err();
        assert!(format!("{error:#}").starts_with("cannot write /dev/full: No space"), "{error:#}");
    }
}
