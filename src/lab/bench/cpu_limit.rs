//! Stops a backend once it has used its CPU time.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use super::usage;
use crate::Cancel;
use crate::process::running_cpu_time;

/// Linux counts the time of a running program in steps of 10 ms.
const SHORTEST_PAUSE: Duration = Duration::from_millis(10);

/// Does `work`, and cancels it once this process and its programs have used `limit` more. If it
/// came to that, it also gives what they had used.
pub(super) fn within<T>(
    limit: Duration,
    cancel: &Cancel,
    work: impl FnOnce() -> T,
) -> (T, Option<Duration>) {
    let cores = thread::available_parallelism().map_or(1, |cores| cores.get() as u32);
    let before = usage::cpu_time();
    let (working, done) = mpsc::channel::<()>();
    let watch = move || {
        let mut used = Duration::ZERO;
        while used < limit {
            // Even on all cores, the rest cannot be used up sooner than this.
            let pause = ((limit - used) / cores).max(SHORTEST_PAUSE);
            if done.recv_timeout(pause) != Err(RecvTimeoutError::Timeout) {
                return None;
            }
            // In this order, a program that ends in between is missed once, and never counted twice.
            used = usage::cpu_time().saturating_sub(before);
            used += running_cpu_time();
        }
        cancel.cancel();
        Some(used)
    };
    thread::scope(|scope| {
        let watcher = scope.spawn(watch);
        let outcome = work();
        drop(working);
        (outcome, watcher.join().expect("watching does not panic"))
    })
}
