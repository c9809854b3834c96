//! Writes files whole or not at all, and messages to standard error.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::sync::OnceLock;
use std::time::Duration;

use anyhow::{Context, anyhow};
use parking_lot::Mutex;

use super::progress;
use crate::process::{Scratch, watched};

/// Prints whole lines on standard output, at once.
pub(super) fn print(lines: impl AsRef<[u8]>) -> anyhow::Result<()> {
    progress::suspend(|| io::stdout().write_all(lines.as_ref()))
        .context("cannot write to standard output")
}

/// Prints what `produce` hands over, in blocks. A write for each line would be most of the time of a
/// listing. Another thread prints what is waiting, so that no line is held up by a long search.
pub(super) fn print_in_blocks(
    mut produce: impl FnMut(&dyn Fn(&[u8]) -> anyhow::Result<()>) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    const PAUSE: Duration = Duration::from_millis(20);
    let (waiting, failure) = (Mutex::new(Vec::new()), OnceLock::new());
    let add = |lines: &[u8], most: usize| {
        let mut block = waiting.lock();
        block.extend_from_slice(lines);
        if block.len() > most { print(block.drain(..)) } else { Ok(()) }
    };
    let flush = || {
        let Err(error) = add(&[], 0) else { return Some(PAUSE) };
        failure.get_or_init(|| error);
        None
    };
    // After a failed write, as without that thread, each line goes out at once.
    let most = || if failure.get().is_none() { 64 << 10 } else { 0 };
    let outcome = watched(PAUSE, flush, || produce(&|lines| add(lines, most())));
    let outcome = outcome.unwrap_or_else(|_| produce(&|lines| add(lines, 0)));
    failure.into_inner().map_or_else(|| add(&[], 0), Err).and(outcome)
}

/// Prints `note: TEXT` on standard error.
pub(super) fn note(text: impl Display) {
    let style = anstyle::AnsiColor::Cyan.on_default().bold();
    eprint_line(format_args!("{style}note{style:#}: {text}"));
}

/// An error, with what to do about it on the next line.
pub(super) fn with_help(message: impl Display, help: impl Display) -> anyhow::Error {
    let style = anstyle::AnsiColor::Cyan.on_default().bold();
    anyhow!("{message}\n{style}help{style:#}: {help}")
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
    let fill_and_flush = |file: &File| {
        let mut writer = BufWriter::with_capacity(64 << 10, file);
        let value = fill(&mut writer)?;
        writer.flush()?;
        Ok(value)
    };
    let outcome = if is_stream(path) {
        let file = File::options().append(true).open(path);
        file.map_err(Into::into).and_then(|file| fill_and_flush(&file))
    } else {
        replace(path, fill_and_flush)
    };
    outcome.with_context(|| format!("cannot write {}", path.display()))
}

/// As [`write_file`], for a text that is at hand.
pub(super) fn write_text(path: &Path, text: impl Display) -> anyhow::Result<()> {
    write_file(path, |out| Ok(write!(out, "{text}")?))
}

/// Whether `path` is a device, a pipe or an open descriptor, which a rename would destroy or miss.
fn is_stream(path: &Path) -> bool {
    let is_descriptor =
        path.is_symlink() && (path.starts_with("/dev") || path.starts_with("/proc"));
    is_descriptor || fs::metadata(path).is_ok_and(|target| !target.is_file())
}

fn replace<T>(path: &Path, fill: impl FnOnce(&File) -> anyhow::Result<T>) -> anyhow::Result<T> {
    // A link stays a link, and its target is replaced.
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let folder = path.parent().context("it is not a file name")?;
    let partial = tempfile::Builder::new()
        .prefix(".tempter-")
        .suffix(".partial")
        .make_in(folder, |name| File::create_new(name))?;
    let _removed_on_interrupt = Scratch::adopt(partial.path())?;
    if path.exists() {
        // A rename would succeed on a read-only file, so ask first.
        let old = File::options().write(true).open(&path)?;
        partial.as_file().set_permissions(old.metadata()?.permissions())?;
    }
    let value = fill(partial.as_file())?;
    partial.persist(path).map_err(|failure| failure.error)?;
    Ok(value)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failure_leaves_the_old_file_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("out");
        write_text(&path, "old").unwrap();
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
        write_text(&ours, "old").unwrap();
        fs::write(&usual, "").unwrap();
        let permissions = |path| fs::metadata(path).unwrap().permissions();
        assert_eq!(permissions(&ours), permissions(&usual));

        std::os::unix::fs::symlink(&ours, &link).unwrap();
        write_text(&link, "new").unwrap();
        assert!(link.is_symlink());
        assert_eq!(fs::read_to_string(&ours).unwrap(), "new");
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn devices_are_written_in_place() {
        let [null, full, stdout] = ["/dev/null", "/dev/full", "/dev/stdout"].map(Path::new);
        assert!([null, full, stdout].into_iter().all(is_stream));
        write_text(null, "text").unwrap();
        let error = write_text(full, "text").unwrap_err();
        assert!(format!("{error:#}").starts_with("cannot write /dev/full: No space"), "{error:#}");
    }
}
