//! Why a computation ends without its result.

/// Why a backend stopped without an answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Stop {
    /// The time limit was reached.
    #[error("the time limit was reached")]
    Time,
    /// The memory limit would have been passed.
    #[error("the memory limit was reached")]
    Memory,
    /// The method cannot take this case, or an outside program crashed or gave up.
    #[error("{0}")]
    GaveUp(String),
    /// Whoever asked for the work has called it off, as by [`Cancel::cancel`](crate::Cancel::cancel).
    #[error("the work was cancelled")]
    Cancelled,
}

/// The one error of the engine.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Halt {
    /// The [`Quota`](crate::Quota) of work is spent. A method of `auto` goes on in its next turn.
    #[error("the allowance of work was used up")]
    EndOfTurn,
    /// A limit was reached.
    #[error(transparent)]
    Stopped(#[from] Stop),
    /// An invariant is broken. That is a bug, so there must be no verdict.
    #[error("internal error: {0}")]
    Internal(String),
}

/// A value, or why there is none.
pub type Result<T> = std::result::Result<T, Halt>;

impl Halt {
    pub(crate) fn internal(fault: impl Into<String>) -> Self {
        Self::Internal(fault.into())
    }

    pub(crate) fn gave_up(why: &str) -> Self {
        Stop::GaveUp(why.into()).into()
    }

    /// Whether only this method is at its end, so that another may still succeed.
    pub(crate) fn is_local(&self) -> bool {
        matches!(self, Self::Stopped(Stop::Memory | Stop::GaveUp(_)))
    }
}

/// The value, or `None` if the halt [is local](Halt::is_local).
pub(crate) fn unless_local<T>(outcome: Result<T>) -> Result<Option<T>> {
    match outcome {
        Err(halt) if halt.is_local() => Ok(None),
        outcome => outcome.map(Some),
    }
}

/// The `state` of work that goes on over several turns. `start` makes it, in the first turn that allows.
pub(crate) fn started<T>(
    state: &mut Option<T>,
    start: impl FnOnce() -> Result<T>,
) -> Result<&mut T> {
    match state {
        Some(state) => Ok(state),
        none => Ok(none.insert(start()?)),
    }
}

/// Returns [`Halt::Internal`] with a formatted message, unless the condition holds.
macro_rules! invariant {
    ($holds:expr, $($fault:tt)+) => {
        if !$holds {
            return Err($crate::halt::Halt::Internal(format!($($fault)+)));
        }
    };
}
pub(crate) use invariant;
