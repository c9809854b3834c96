//! The progress bar: on a terminal only, and only once the work has proved long.

use std::io::{self, IsTerminal};
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use parking_lot::Mutex;

const DELAY: Duration = Duration::from_millis(700);

/// The bar on the screen. There is one screen, so there is at most one.
static SHOWN: Mutex<Option<ProgressBar>> = Mutex::new(None);

/// Runs `print` with the bar off the screen. Calls must not be nested.
pub(super) fn suspend<T>(print: impl FnOnce() -> T) -> T {
    match &*SHOWN.lock() {
        Some(bar) => bar.suspend(print),
        None => print(),
    }
}

/// How far the count of one case is, shown beside the bar until this is dropped.
pub(super) struct Share {
    case: u64,
    was_shown: AtomicBool,
}

impl Share {
    pub fn of_case(case: u64) -> Self {
        Self { case, was_shown: AtomicBool::new(false) }
    }

    /// `done` is from 0 to 1.
    pub fn set(&self, done: f64) {
        if let Some(bar) = &*SHOWN.lock() {
            self.was_shown.store(true, Ordering::Relaxed);
            bar.set_message(format!("; case {} is {:.0}% counted", self.case, done * 100.0));
        }
    }
}

impl Drop for Share {
    fn drop(&mut self) {
        if *self.was_shown.get_mut() {
            SHOWN.lock().iter().for_each(|bar| bar.set_message(""));
        }
    }
}

/// Counts finished work. Dropping it clears the bar.
pub(super) struct Progress(ProgressBar);

impl Progress {
    /// Counts `things`, such as "cases", towards `total` if that is known.
    pub fn new(things: &'static str, total: Option<u64>) -> Self {
        if !io::stderr().is_terminal() {
            return Self::hidden();
        }
        let template = match total {
            Some(_) => "{wide_bar} {human_pos}/{human_len} {prefix}, {elapsed}",
            None => "{spinner} {human_pos} {prefix} done, {elapsed}{msg}",
        };
        let bar = ProgressBar::with_draw_target(total, ProgressDrawTarget::hidden());
        bar.set_style(ProgressStyle::with_template(template).expect("the template is valid"));
        let progress = Self(bar.clone().with_prefix(things));
        // Without room for this thread, the bar stays hidden.
        let _ = thread::Builder::new().spawn(move || {
            thread::sleep(DELAY);
            let mut shown = SHOWN.lock();
            if !bar.is_finished() {
                bar.set_draw_target(ProgressDrawTarget::stderr());
                bar.enable_steady_tick(Duration::from_millis(120));
                *shown = Some(bar);
            }
        });
        progress
    }

    pub fn hidden() -> Self {
        Self(ProgressBar::hidden())
    }

    pub fn advance(&self, count: u64) {
        self.0.inc(count);
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        // Under the lock, so that the bar cannot be shown after it has finished.
        let mut shown = SHOWN.lock();
        self.0.finish_and_clear();
        *shown = None;
    }
}
