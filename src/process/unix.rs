//! The system calls that have no safe wrapper. This file holds all of the crate's unsafe code.

#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::io::{self, PipeWriter, Write};
use std::mem::MaybeUninit;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command};

use nix::errno::Errno;
use nix::libc;
use nix::sys::signal::{self, SigHandler, Signal};

/// The signals by which terminals, schedulers and users ask a process to end.
pub(super) const TERMINATING: [Signal; 8] = {
    use Signal::*;
    [SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2, SIGALRM, SIGXCPU]
};

/// Whether this process ignores `signal`, as it does SIGHUP under `nohup`.
pub(super) fn is_ignored(signal: Signal) -> bool {
    let mut action = MaybeUninit::<libc::sigaction>::zeroed();
    // SAFETY: without a new action the call only fills in the old one, and zeros are a valid one.
    let action = unsafe {
        libc::sigaction(signal as libc::c_int, std::ptr::null(), action.as_mut_ptr());
        action.assume_init()
    };
    action.sa_sigaction == libc::SIG_IGN
}

/// Makes the command's process deaf to [`TERMINATING`] from its first instruction on.
pub(super) fn ignore_termination(command: &mut Command) {
    let ignore_all = || {
        for signal in TERMINATING {
            // SAFETY: ignoring a signal runs no code of ours.
            unsafe { signal::signal(signal, SigHandler::SigIgn) }?;
        }
        Ok(())
    };
    // SAFETY: between `fork` and `exec` it calls only `signal`, which is async-signal-safe.
    unsafe { command.pre_exec(ignore_all) };
}

/// Makes the command's process write its id and a newline to `pipe` before it runs the program.
/// If the parent wrote it, the parent could be killed between the start and the write.
pub(super) fn announce_id(command: &mut Command, mut pipe: PipeWriter) {
    let announce = move || {
        let mut line = io::Cursor::new([0; 11]);
        writeln!(line, "{}", std::process::id())?;
        pipe.write_all(&line.get_ref()[..line.position() as usize])
    };
    // SAFETY: between `fork` and `exec` it calls only `getpid` and `write`, which are
    // async-signal-safe. It formats on the stack, so it neither allocates nor locks.
    unsafe { command.pre_exec(announce) };
}

/// Waits for `child` to end but leaves it a zombie, whose id cannot pass to another process.
pub(super) fn await_end(child: &mut Child) -> io::Result<()> {
    let mut info = MaybeUninit::<libc::siginfo_t>::zeroed();
    let flags = libc::WEXITED | libc::WNOWAIT;
    loop {
        // SAFETY: the call writes only to `info`. nix's wrapper does not exist on macOS.
        let code = unsafe { libc::waitid(libc::P_PID, child.id() as _, info.as_mut_ptr(), flags) };
        match Errno::result(code) {
            // Python's signal handlers do not restart system calls.
            Err(Errno::EINTR) => {}
            outcome => return Ok(outcome.map(drop)?),
        }
    }
}

/// Gives the system back the pages that glibc keeps for later.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
pub(crate) fn release_free_memory() {
    // SAFETY: it takes the allocator's own locks, and touches only memory that is free.
    unsafe { libc::malloc_trim(0) };
}

/// The system's allocator. Where that has nothing left, the command ends as at any other limit, and does
/// not abort. A case keeps to its own limit, but the reading of a file has none.
#[derive(Debug)]
pub struct Allocator;

#[inline]
fn granted(block: *mut u8) -> *mut u8 {
    const MESSAGE: &str = "error: the system gives no more memory, so what is left is UNKNOWN\n";
    if block.is_null() {
        // SAFETY: the pointer and the length are those of one string. Neither call allocates.
        unsafe {
            libc::write(libc::STDERR_FILENO, MESSAGE.as_ptr().cast(), MESSAGE.len());
            libc::_exit(3)
        }
    }
    block
}

// SAFETY: each call goes on to `System` with the caller's own arguments.
unsafe impl GlobalAlloc for Allocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        granted(unsafe { System.alloc(layout) })
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        granted(unsafe { System.alloc_zeroed(layout) })
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        granted(unsafe { System.realloc(block, layout, size) })
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        unsafe { System.dealloc(block, layout) }
    }
}
