//! Keeps an eye on work that cannot look at a limit itself.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use crate::budget::Stop;

/// Does `work` while another thread calls `look`: first after `pause`, and then after each pause
/// that `look` asks for, until the work is done. It fails if there is no room for a thread.
pub(crate) fn watched<T>(
    mut pause: Duration,
    mut look: impl FnMut() -> Option<Duration> + Send,
    work: impl FnOnce() -> T,
) -> Result<T, Stop> {
    thread::scope(|scope| {
        let (_working, ended) = mpsc::channel::<()>();
        let watch = move || {
            while ended.recv_timeout(pause) == Err(RecvTimeoutError::Timeout) {
                let Some(next) = look() else { break };
                pause = next;
            }
        };
        thread::Builder::new().spawn_scoped(scope, watch).or(Err(Stop::Memory))?;
        Ok(work())
    })
}
