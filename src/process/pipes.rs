//! A program's input and output. Both outputs are read as they come, so it never blocks on a full
//! pipe, and only a bounded part is kept.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, PipeReader, PipeWriter, Read, Seek, Write};
use std::process::Stdio;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::Duration;

use crate::budget::Stop;

/// What is kept of each end of standard error. Python names an error last, and Java first.
pub(super) const ERROR_BYTES_KEPT: usize = 2000;
/// The most that a pipe can hold, by Linux's default `pipe-max-size`.
const LARGEST_PIPE: u64 = 1 << 20;

/// Input comes from a nameless file, as on a judge. Unlike a pipe, it cannot fill up.
pub(super) fn input_file(input: &[u8]) -> io::Result<Stdio> {
    if input.is_empty() {
        return Ok(Stdio::null());
    }
    let mut file = tempfile::tempfile()?;
    file.write_all(input)?;
    file.rewind()?;
    Ok(file.into())
}

/// A thread that reads one output of a program.
pub(super) struct Drain<T> {
    has_ended: Arc<AtomicBool>,
    value: mpsc::Receiver<T>,
}

impl<T: Default + Send + 'static> Drain<T> {
    /// Also gives the end that the program writes to. What `read` leaves is thrown away.
    pub fn start(
        read: impl FnOnce(&mut dyn BufRead) -> T + Send + 'static,
    ) -> io::Result<(Self, PipeWriter)> {
        let ((pipe, writer), (sender, value)) = (io::pipe()?, mpsc::channel());
        let has_ended = Arc::new(AtomicBool::new(false));
        let output = Output { pipe: pipe.take(u64::MAX), has_ended: Arc::clone(&has_ended) };
        thread::Builder::new()
            .spawn(move || {
                let mut output = BufReader::new(output);
                let _ = sender.send(read(&mut output));
                io::copy(&mut output, &mut io::sink())
            })
            .or(Err(io::Error::other(Stop::Memory)))?;
        Ok((Self { has_ended, value }, writer))
    }

    /// What was made of the output of a program that has ended.
    pub fn finish(self) -> T {
        self.has_ended.store(true, SeqCst);
        // Without `poll`, a read of a pipe that a daemon holds open cannot be called off.
        let patience = if cfg!(unix) { Duration::MAX } else { Duration::from_secs(1) };
        self.value.recv_timeout(patience).unwrap_or_default()
    }
}

/// A pipe that ends with the program's last byte, even if a daemon that it left holds it open.
struct Output {
    pipe: io::Take<PipeReader>,
    has_ended: Arc<AtomicBool>,
}

impl Read for Output {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let has_ended = self.has_ended.load(SeqCst);
            if has_ended {
                self.pipe.set_limit(self.pipe.limit().min(LARGEST_PIPE));
            }
            match becomes_readable(self.pipe.get_ref()) {
                Ok(true) => return self.pipe.read(buffer),
                Ok(false) if has_ended => return Ok(0),
                Err(error) if error.kind() != io::ErrorKind::Interrupted => return Err(error),
                _ => {}
            }
        }
    }
}

#[cfg(unix)]
fn becomes_readable(pipe: &PipeReader) -> io::Result<bool> {
    use nix::poll::{PollFd, PollFlags, poll};
    use std::os::fd::AsFd;

    const MILLISECONDS: u8 = 50;
    Ok(poll(&mut [PollFd::new(pipe.as_fd(), PollFlags::POLLIN)], MILLISECONDS)? > 0)
}

#[cfg(not(unix))]
fn becomes_readable(_: &PipeReader) -> io::Result<bool> {
    Ok(true)
}

/// A reader for [`run`](super::run()) that keeps the start of the output.
pub(crate) fn first_bytes(limit: u64) -> impl FnOnce(&mut dyn BufRead) -> Vec<u8> {
    move |output| {
        let mut bytes = Vec::new();
        // After a failed read, what came before it is still the start of the output.
        let _ = output.take(limit).read_to_end(&mut bytes);
        bytes
    }
}

/// The start and the end of a text, with a line `...` for what is left out.
pub(super) fn both_ends(pipe: &mut dyn BufRead) -> String {
    let mut text = first_bytes(ERROR_BYTES_KEPT as u64)(pipe);
    let (mut end, mut is_cut) = (VecDeque::new(), false);
    while let Ok(1..) = io::copy(&mut pipe.take(1 << 16), &mut end) {
        is_cut |= end.len() > ERROR_BYTES_KEPT;
        end.drain(..end.len().saturating_sub(ERROR_BYTES_KEPT));
    }
    if is_cut {
        text.extend(b"\n...\n");
    }
    text.extend(end);
    String::from_utf8_lossy(&text).into_owned()
}
