//! Spreads cases over cores, and prints their answers in input order as soon as they are known.
//!
//! One thread reads, cuts what has arrived into chunks, and hands each both to the pool and to the
//! printer. The printer's queue is bounded, which keeps memory flat. It prints the oldest chunk's
//! output as it grows, so a slow case never holds back an answer before it.

use std::io::Write;
use std::mem;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Context;
use parking_lot::{Condvar, Mutex, RwLock};

use super::Status;
use super::input::Input;
use super::item::Item;
use super::limits::cases_at_once;
use super::output::{note, print};
use super::progress::Progress;
use crate::{Cancel, Limits, SolveError, Stop};

/// A chunk is sized to take this long: far more than handing it over does.
const CHUNK_TIME: Duration = Duration::from_millis(1);
const MAX_CHUNK_CASES: usize = 4096;
/// A maze of more cells may take any time, so it gets a chunk to itself.
const SMALL_AREA: u32 = 64;
const QUEUED_CHUNKS_PER_THREAD: usize = 8;
/// How often the printer looks at an unfinished chunk.
const PRINT_INTERVAL: Duration = Duration::from_millis(25);

/// What is to be printed for some cases, once all before them are out.
#[derive(Default)]
pub(super) struct Printout {
    /// Whole lines for standard output.
    pub text: Vec<u8>,
    pub notes: Vec<String>,
}

impl Printout {
    /// Adds the `line` that answers the case of a number, or at a limit UNKNOWN with a note.
    pub fn answer(
        &mut self,
        number: u64,
        line: Result<String, SolveError>,
    ) -> anyhow::Result<Status> {
        if let Err(SolveError::Stopped(stop)) = line {
            self.notes.push(format!("case {number}: {stop}"));
            writeln!(self.text, "UNKNOWN")?;
            return Ok(Status::Unknown);
        }
        writeln!(self.text, "{}", line?)?;
        Ok(Status::Done)
    }
}

/// Answers the case of a number, and appends what is to be printed.
pub(super) trait Task:
    Fn(u64, &Item, &Limits, &mut Printout) -> anyhow::Result<Status> + Send + Sync + 'static
{
}

impl<T> Task for T where
    T: Fn(u64, &Item, &Limits, &mut Printout) -> anyhow::Result<Status> + Send + Sync + 'static
{
}

/// Runs `task` on every case, on `limits.threads` cores.
pub(super) fn run(input: Input, limits: Limits, task: impl Task) -> anyhow::Result<Status> {
    let progress = input.progress();
    let workers = cases_at_once(&limits);
    let (sender, chunks) = mpsc::sync_channel(QUEUED_CHUNKS_PER_THREAD * workers);
    let work = Arc::new(Work {
        task,
        limits,
        workers,
        chunk_cases: AtomicUsize::new(1),
        unfinished_cases: AtomicUsize::new(0),
        cancel: Cancel::new(),
        running: RwLock::new(()),
    });
    // After a failure this thread is left behind: it may be waiting for input that never comes.
    let reader = thread::Builder::new().spawn({
        let work = Arc::clone(&work);
        move || work.feed(input, &sender)
    });
    let reader = reader.or(Err(Stop::Memory))?;
    let printed = chunks.iter().try_fold(Status::Done, |status, chunk: Arc<Chunk>| {
        anyhow::Ok(status.max(chunk.print(&progress)?))
    });
    work.stop();
    let status = printed?;
    reader.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
    Ok(status)
}

struct Work<T> {
    task: T,
    limits: Limits,
    /// The threads of the pool.
    workers: usize,
    /// How many cases took [`CHUNK_TIME`] of late.
    chunk_cases: AtomicUsize,
    unfinished_cases: AtomicUsize,
    cancel: Cancel,
    /// Held for reading by every running chunk.
    running: RwLock<()>,
}

impl<T: Task> Work<T> {
    fn feed(
        self: Arc<Self>,
        mut input: Input,
        printer: &mpsc::SyncSender<Arc<Chunk>>,
    ) -> anyhow::Result<()> {
        // Starting a thread takes longer than a small case, so each chunk starts only one.
        let mut unstarted = Vec::new();
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.workers);
        let pool = pool.spawn_handler(|worker| {
            unstarted.push(worker);
            Ok(())
        });
        let pool = pool.build()?;
        let (mut batch, mut number) = (Vec::new(), 1);
        loop {
            let outcome = input.read_batch(&mut batch);
            if batch.is_empty() {
                return outcome;
            }
            self.unfinished_cases.fetch_add(batch.len(), Relaxed);
            let mut rest = batch.drain(..);
            while rest.len() > 0 {
                let wanted = rest.as_slice().iter().take(self.chunk_cases.load(Relaxed));
                let count = wanted
                    .take_while(|item| matches!(item, Item::Maze(case) if case.maze.rows() * case.maze.columns() <= SMALL_AREA))
                    .count()
                    .max(1);
                let cases: Vec<Item> = rest.by_ref().take(count).collect();
                if let Some(worker) = unstarted.pop() {
                    thread::Builder::new().spawn(|| worker.run()).or(Err(Stop::Memory))?;
                }
                let chunk = Arc::new(Chunk::default());
                if printer.send(Arc::clone(&chunk)).is_err() {
                    return Ok(());
                }
                let work = Arc::clone(&self);
                pool.spawn_fifo(move || work.answer_chunk(number, &cases, &chunk));
                number += count as u64;
            }
            outcome?;
        }
    }

    fn answer_chunk(&self, first_number: u64, cases: &[Item], chunk: &Chunk) {
        let _running = self.running.read();
        let started = Instant::now();
        // Cores that no other case needs go to this one.
        let threads = self.limits.threads / self.unfinished_cases.load(Relaxed).min(self.workers);
        let limits = Limits { threads, cancel: Some(self.cancel.clone()), ..self.limits.clone() };
        let mut printout = Printout::default();
        let outcome =
            (first_number..).zip(cases).try_fold(Status::Done, |worst, (number, case)| {
                anyhow::ensure!(!self.cancel.is_cancelled(), "cancelled");
                let status = (self.task)(number, case, &limits, &mut printout)
                    .with_context(|| format!("case {number}"))?;
                let mut output = chunk.output.lock();
                output.printout.text.append(&mut printout.text);
                output.printout.notes.append(&mut printout.notes);
                output.cases += 1;
                Ok(worst.max(status))
            });
        let per_case = (started.elapsed().as_nanos() / cases.len() as u128).max(1);
        let fitting = (CHUNK_TIME.as_nanos() / per_case) as usize;
        self.chunk_cases.store(fitting.clamp(1, MAX_CHUNK_CASES), Relaxed);
        self.unfinished_cases.fetch_sub(cases.len(), Relaxed);
        chunk.output.lock().outcome = Some(outcome);
        chunk.finished.notify_one();
    }

    /// Calls off the cases being solved and waits for them, so that no outside solver or temporary
    /// file outlives the process.
    fn stop(&self) {
        self.cancel.cancel();
        drop(self.running.write());
    }
}

/// Where the answers to some consecutive cases wait to be printed.
#[derive(Default)]
struct Chunk {
    output: Mutex<Output>,
    finished: Condvar,
}

#[derive(Default)]
struct Output {
    printout: Printout,
    /// The cases that `printout` answers.
    cases: u64,
    /// Set when the chunk is finished.
    outcome: Option<anyhow::Result<Status>>,
}

impl Chunk {
    fn print(&self, progress: &Progress) -> anyhow::Result<Status> {
        loop {
            let Output { printout, cases, outcome } = self.take_output();
            if cases > 0 {
                print(printout.text)?;
                printout.notes.iter().for_each(note);
                progress.advance(cases);
            }
            if let Some(outcome) = outcome {
                return outcome;
            }
        }
    }

    fn take_output(&self) -> Output {
        let (mut output, is_running) = (self.output.lock(), |it: &mut Output| it.outcome.is_none());
        self.finished.wait_while_for(&mut output, is_running, PRINT_INTERVAL);
        mem::take(&mut *output)
    }
}
