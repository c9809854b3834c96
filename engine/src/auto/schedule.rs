//! The scheduler. Methods take turns, on as many cores as there are, until the question is answered.
//!
//! The next turn goes to the method that has done least work for its share, as in stride scheduling
//! (Waldspurger and Weihl, 1995). Turns grow, so that work which has to start again after the end of
//! a turn loses only a constant factor. A turn is a [`Quota`] of work and not of time, so a run on one
//! thread repeats.

use std::panic::{AssertUnwindSafe, catch_unwind};

use itertools::Itertools;
use parking_lot::{Condvar, Mutex};

use crate::budget::{Budget, Quota};
use crate::halt::{Halt, Result, Stop};

/// One way to work on a question. It keeps its state between calls.
pub(super) trait Worker: Send {
    /// Does some work. After [`Halt::EndOfTurn`] it is called again in its next turn. After running
    /// out of memory or giving up it is dropped, and the others go on.
    fn step(&mut self, budget: &Budget) -> Result<Step>;

    /// The memory that it holds between turns.
    fn bytes(&self) -> u64 {
        0
    }
}

/// What a method asks for after a step.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Step {
    /// It has done something, and has more to do.
    Continue,
    /// It has done nothing, and can do nothing until another method has.
    Wait,
    /// It has no more to give.
    Done,
}

impl<F: FnMut(&Budget) -> Result<Step> + Send> Worker for F {
    fn step(&mut self, budget: &Budget) -> Result<Step> {
        self(budget)
    }
}

/// A method's part of the work.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Share {
    /// One turn without end, for a method that takes about linear time.
    Whole,
    /// So much, relative to the others.
    Part(u64),
    /// A small part, and only for as long as a method with another share is at work.
    Beside,
}

/// A method in a race.
struct Runner<'a> {
    method: Box<dyn Worker + 'a>,
    share: Share,
    /// Its place among those of the race, by which it is reported and ties are broken.
    number: usize,
    /// Its work so far, divided by its share.
    progress: u64,
    bytes: u64,
    /// If it had nothing to do, [`State::changes`] at that time. It rests until that has grown.
    waits_at: Option<u64>,
}

/// What a race has to know of its question.
pub(super) struct Race<'a> {
    /// The work of a first turn, for a share of 1.
    pub first_turn: u64,
    pub is_answered: &'a (dyn Fn() -> bool + Sync),
    /// Is told of the number of a method and the work of its turn.
    pub count: &'a (dyn Fn(usize, u64) + Sync),
}

#[derive(Default)]
struct State<'a> {
    /// The methods that are not in their turn.
    resting: Vec<Runner<'a>>,
    running: usize,
    /// The methods that are left and whose share is not [`Share::Beside`].
    leaders: usize,
    /// The turns so far in which a method did something.
    changes: u64,
    /// The memory of all methods, as of their last turns.
    held: u64,
    is_over: bool,
    halt: Option<Halt>,
}

impl Race<'_> {
    /// Runs `methods` until the question is answered, or none has more to do. Then it gives the
    /// most telling reason for which one of them was dropped, if any was.
    pub fn run(
        &self,
        methods: Vec<(Box<dyn Worker + '_>, Share)>,
        budget: &Budget,
    ) -> Result<Option<Stop>> {
        let cores = budget.threads.min(methods.len());
        // Even on one core, a method keeps its memory through the turns of the others.
        let most_memory = budget.memory / cores.max(methods.len().min(2)).max(1) as u64;
        let (state, turn_ended) = (Mutex::new(State::of(methods)), Condvar::new());
        // It is revoked to end every turn at once.
        let whole_race = Quota::within(budget, u64::MAX);
        let give_turns = || {
            let mut shared = state.lock();
            while !shared.is_over {
                let Some(mut runner) = shared.take_next() else {
                    if shared.running == 0 {
                        break;
                    }
                    turn_ended.wait(&mut shared);
                    continue;
                };
                let (changes, others) = (shared.changes, shared.held - runner.bytes);
                drop(shared);
                let memory = most_memory.min(budget.memory.saturating_sub(others));
                let race = Budget { quota: Some(&whole_race), memory, threads: 1, ..*budget };
                // The other threads would wait for ever if this one unwound.
                let (has_worked, outcome) =
                    catch_unwind(AssertUnwindSafe(|| self.turn(&mut runner, race)))
                        .unwrap_or_else(|_| (true, Err(Halt::internal("a method panicked"))));
                runner.waits_at = (outcome == Ok(Step::Wait)).then_some(changes);
                shared = state.lock();
                shared.changes += u64::from(has_worked);
                shared.put_back(runner, outcome);
                if shared.is_over || (self.is_answered)() {
                    shared.is_over = true;
                    whole_race.revoke();
                } else if let Err(halt) = budget.poll() {
                    shared.note(halt);
                }
                turn_ended.notify_all();
            }
        };
        std::thread::scope(|scope| {
            // If a thread cannot be started, the rest do its share.
            for _ in 1..cores {
                _ = std::thread::Builder::new().spawn_scoped(scope, give_turns);
            }
            give_turns();
        });
        match state.into_inner().halt {
            Some(Halt::Stopped(stop @ (Stop::Memory | Stop::GaveUp(_)))) => Ok(Some(stop)),
            halt => halt.map_or(Ok(None), Err),
        }
    }

    /// Steps `runner` for one turn of the `race`. Also says whether it did anything.
    fn turn(&self, runner: &mut Runner, race: Budget) -> (bool, Result<Step>) {
        let stride = self.first_turn.max(runner.progress / 2);
        let (share, length) = match runner.share {
            Share::Whole => (1, u64::MAX),
            Share::Part(share) => (share, stride.saturating_mul(share)),
            Share::Beside => (1, stride),
        };
        let quota = Quota::within(&race, length);
        let (budget, mut has_worked) = (Budget { quota: Some(&quota), ..race }, false);
        let outcome = loop {
            let outcome = budget.poll().and_then(|()| runner.method.step(&budget));
            has_worked |= outcome != Ok(Step::Wait);
            if outcome != Ok(Step::Continue) || (self.is_answered)() {
                break outcome;
            }
            budget.charge(1);
        };
        if has_worked {
            runner.progress += quota.used() / share + 1;
            (self.count)(runner.number, quota.used());
        }
        (has_worked, outcome)
    }
}

impl<'m> State<'m> {
    fn of(methods: Vec<(Box<dyn Worker + 'm>, Share)>) -> Self {
        let mut resting = Vec::new();
        for (number, (method, share)) in methods.into_iter().enumerate() {
            resting.push(Runner { method, share, number, progress: 0, bytes: 0, waits_at: None });
        }
        let leaders = resting.iter().filter(|runner| runner.share != Share::Beside).count();
        Self { resting, leaders, is_over: leaders == 0, ..Self::default() }
    }

    fn take_next(&mut self) -> Option<Runner<'m>> {
        let is_ready = |runner: &Runner| runner.waits_at != Some(self.changes);
        let urgency = |runner: &Runner| (!is_ready(runner), runner.progress, runner.number);
        let next = self.resting.iter().map(urgency).position_min();
        let next = next.filter(|&next| is_ready(&self.resting[next]))?;
        self.running += 1;
        Some(self.resting.swap_remove(next))
    }

    fn put_back(&mut self, mut runner: Runner<'m>, outcome: Result<Step>) {
        self.running -= 1;
        self.held -= runner.bytes;
        if let Ok(Step::Continue | Step::Wait) | Err(Halt::EndOfTurn) = outcome {
            runner.bytes = runner.method.bytes();
            self.held += runner.bytes;
            return self.resting.push(runner);
        }
        self.leaders -= usize::from(runner.share != Share::Beside);
        self.is_over |= self.leaders == 0;
        if let Err(halt) = outcome {
            self.note(halt);
        }
    }

    /// Keeps the most telling halt. A fault outweighs all, and a limit, which the user can raise,
    /// outweighs giving up.
    fn note(&mut self, halt: Halt) {
        let weight = |halt: &Halt| match halt {
            Halt::Stopped(Stop::GaveUp(_)) => 0,
            Halt::Stopped(Stop::Memory) => 1,
            Halt::EndOfTurn | Halt::Stopped(_) => 2,
            Halt::Internal(_) => 3,
        };
        self.is_over |= !halt.is_local();
        if self.halt.as_ref().is_none_or(|known| weight(&halt) > weight(known)) {
            self.halt = Some(halt);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

    use super::*;
    use crate::oracle::BUDGET;

    type Work<'a> = Box<dyn Worker + 'a>;

    fn endless(budget: &Budget) -> Result<Step> {
        budget.charge(100);
        Ok(Step::Continue)
    }

    /// A race for a question that is never answered.
    fn race(methods: Vec<Work>, budget: &Budget) -> Result<Option<Stop>> {
        race_until(methods, &AtomicBool::new(false), budget)
    }

    fn race_until(
        methods: Vec<Work>,
        answered: &AtomicBool,
        budget: &Budget,
    ) -> Result<Option<Stop>> {
        let race =
            Race { first_turn: 1000, is_answered: &|| answered.load(Relaxed), count: &|_, _| () };
        race.run(methods.into_iter().map(|method| (method, Share::Part(1))).collect(), budget)
    }

    fn on(threads: usize) -> Budget<'static> {
        Budget { threads, ..*BUDGET }
    }

    fn failing(halt: impl Into<Halt>) -> Work<'static> {
        let halt = halt.into();
        Box::new(move |_: &Budget| Err(halt.clone()))
    }

    #[test]
    fn neither_an_endless_nor_a_waiting_method_holds_up_one_that_starts_afresh_each_turn() {
        for threads in [1, 2, 3] {
            let answered = AtomicBool::new(false);
            let afresh = |budget: &Budget| {
                budget.charge(50_000);
                budget.poll()?;
                answered.store(true, Relaxed);
                Ok(Step::Done)
            };
            let methods: Vec<Work> =
                vec![Box::new(endless), Box::new(|_: &Budget| Ok(Step::Wait)), Box::new(afresh)];
            assert_eq!(race_until(methods, &answered, &on(threads)), Ok(None));
            assert!(answered.load(Relaxed));
        }
    }

    #[test]
    fn when_all_are_out_or_waiting_the_limit_is_the_reason() {
        for threads in [1, 2] {
            let methods = vec![
                failing(Halt::gave_up("one")),
                failing(Stop::Memory),
                failing(Halt::gave_up("two")),
                Box::new(|_: &Budget| Ok(Step::Wait)),
            ];
            assert_eq!(race(methods, &on(threads)), Ok(Some(Stop::Memory)));
        }
    }

    #[test]
    fn a_fault_or_a_panic_in_one_method_ends_the_race() {
        for threads in [1, 2] {
            for broken in
                [failing(Halt::internal("broken")), Box::new(|_: &Budget| panic!("broken"))]
            {
                let outcome = race(vec![Box::new(endless), broken], &on(threads));
                assert!(matches!(outcome, Err(Halt::Internal(_))));
            }
        }
    }

    #[test]
    fn the_caller_can_call_the_race_off_or_end_its_own_turn() {
        let quota = Quota::within(&on(2), 100_000);
        for (budget, halt) in [
            (Budget { cancelled: Some(&AtomicBool::new(true)), ..on(2) }, Stop::Cancelled.into()),
            (Budget { quota: Some(&quota), ..on(2) }, Halt::EndOfTurn),
        ] {
            assert_eq!(race(vec![Box::new(endless), Box::new(endless)], &budget), Err(halt));
        }
    }
}
