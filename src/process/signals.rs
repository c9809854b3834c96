//! The command's signal handlers. Signals belong to the whole process, so the library has none.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, LazyLock};

use parking_lot::{Mutex, MutexGuard};

use super::cleanup::{Registry, registry, remove};

/// Set by the handler of SIGCONT itself, which a thread that waits for signals would lag behind.
static CONTINUED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// Makes a signal that ends or stops this process do the same to its programs, and remove its
/// temporary files. The handlers are installed with the first of those, so other runs pay nothing.
pub(crate) fn handle_signals() {
    registry().prepare = Some(install);
}

/// Does `work`, and says whether this process was suspended meanwhile. Clocks run on through that.
pub(crate) fn noting_suspension<T>(work: impl FnOnce() -> T) -> (T, bool) {
    static SEEN: Mutex<u64> = Mutex::new(0);
    let suspensions = || {
        let mut seen = SEEN.lock();
        *seen += u64::from(CONTINUED.swap(false, SeqCst));
        *seen
    };
    let before = suspensions();
    (work(), suspensions() != before)
}

/// Whether the text of a [`failure`](super::run::Finished::failure) tells of a request to end.
/// It came from outside the run, as a rule: tempter itself only ever kills.
pub(crate) fn tells_of_termination(failure: &str) -> bool {
    #[cfg(unix)]
    return super::unix::TERMINATING.into_iter().any(|signal| tells_of(failure, signal));
    #[cfg(not(unix))]
    return failure.contains("exit code: 0xc000013a"); // STATUS_CONTROL_C_EXIT
}

/// Whether the text of a failure tells of a signal that a program brings on itself.
pub(crate) fn tells_of_fault(failure: &str) -> bool {
    #[cfg(unix)]
    return {
        use nix::sys::signal::Signal::*;
        [SIGSEGV, SIGBUS, SIGABRT, SIGFPE, SIGILL].into_iter().any(|fault| tells_of(failure, fault))
    };
    #[cfg(not(unix))]
    return failure.contains("exit code: 0xc") && !tells_of_termination(failure);
}

/// Shells and Java pass a signal on as an exit status of 128 more.
#[cfg(unix)]
fn tells_of(failure: &str, signal: nix::sys::signal::Signal) -> bool {
    let number = signal as i32;
    let forms = [format!("signal: {number}"), format!("exit status: {}", 128 + number)];
    let status = failure.split_once("` ended with ").map_or("", |(_, status)| status);
    let mut rests = forms.iter().filter_map(|form| status.strip_prefix(form));
    rests.any(|rest| !rest.starts_with(|next: char| next.is_ascii_digit()))
}

/// The caller keeps the lock until the process ends, so that no thread starts anything new or
/// reports its killed child as a crash.
fn clean_up() -> MutexGuard<'static, Registry> {
    let all = registry();
    all.trees.iter().for_each(|tree| tree.kill());
    all.paths.iter().for_each(|path| remove(path));
    all
}

#[cfg(unix)]
fn install() -> io::Result<()> {
    use nix::sys::signal::Signal::{self, SIGCHLD, SIGCONT, SIGTSTP};
    use signal_hook::low_level::emulate_default_handler;

    use super::unix::{TERMINATING, is_ignored};

    signal_hook::flag::register(SIGCONT as i32, Arc::clone(&CONTINUED))?;
    // While it is ignored, the system discards exit statuses. Any handler ends that.
    if is_ignored(SIGCHLD) {
        signal_hook::flag::register(SIGCHLD as i32, Arc::default())?;
    }
    let wanted = TERMINATING.into_iter().chain([SIGTSTP]).filter(|&signal| !is_ignored(signal));
    let mut signals = signal_hook::iterator::Signals::new(wanted.map(|signal| signal as i32))?;
    let serve = move || {
        for signal in signals.forever().flat_map(Signal::try_from) {
            if signal == SIGTSTP {
                let all = registry();
                all.trees.iter().for_each(|tree| _ = tree.stop());
                let _ = emulate_default_handler(signal as i32);
                all.trees.iter().for_each(|tree| tree.resume());
            } else {
                let _locked = clean_up();
                // The first process of a container is immune to its own signals.
                if std::process::id() != 1 {
                    let _ = emulate_default_handler(signal as i32);
                }
                std::process::exit(128 + signal as i32);
            }
        }
    };
    let server = std::thread::Builder::new().spawn(serve);
    server.map(drop).or(Err(io::Error::other(crate::Stop::Memory)))
}

#[cfg(not(unix))]
fn install() -> io::Result<()> {
    let handler = || {
        let _locked = clean_up();
        std::process::exit(130);
    };
    ctrlc::set_handler(handler).map_err(io::Error::other)
}
