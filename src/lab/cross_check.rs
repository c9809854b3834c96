//! What counts as a disagreement between backends, for every command that compares them.

use serde::{Deserialize, Serialize};
use strum::IntoStaticStr;

use crate::{Answer, SolveError};

/// What one backend, or a file of expected answers, says of a case.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr)]
#[serde(rename_all = "UPPERCASE")]
#[strum(serialize_all = "UPPERCASE")]
pub(crate) enum Claim {
    Yes,
    No,
    /// It ran out of time or memory, crashed or could not run. This contradicts nothing.
    #[default]
    Unknown,
    /// It was caught being wrong, as by an invalid walk or model.
    Invalid,
}

impl Claim {
    pub fn of(outcome: &Result<Answer, SolveError>) -> Self {
        match outcome.as_ref().map(|answer| answer.verdict.is_yes()) {
            Ok(Some(true)) => Self::Yes,
            Ok(Some(false)) => Self::No,
            Err(error) if error.is_wrong_answer() => Self::Invalid,
            Ok(None) | Err(_) => Self::Unknown,
        }
    }

    /// What this and another claim on the same case say together.
    pub fn and(self, other: Self) -> Self {
        match (self, other) {
            (Self::Unknown, known) | (known, Self::Unknown) => known,
            _ if self == other => self,
            _ => Self::Invalid,
        }
    }

    /// The claim of a word of judge output, in any letter case.
    pub fn from_word(word: &str) -> Option<Self> {
        [Self::Yes, Self::No, Self::Unknown]
            .into_iter()
            .find(|claim| claim.word().eq_ignore_ascii_case(word))
    }

    pub fn is_answer(self) -> bool {
        matches!(self, Self::Yes | Self::No)
    }

    pub fn word(self) -> &'static str {
        self.into()
    }
}

/// Whether at least one of the claims on a case must be wrong.
pub(crate) fn disagree(claims: impl IntoIterator<Item = Claim>) -> bool {
    claims.into_iter().fold(Claim::Unknown, Claim::and) == Claim::Invalid
}

#[cfg(test)]
mod tests {
    use super::Claim::{Invalid, No, Unknown, Yes};
    use super::*;

    #[test]
    fn only_a_contradiction_or_an_invalid_claim_is_a_disagreement() {
        assert!(disagree([Yes, Unknown, No]));
        assert!(disagree([Invalid]));
        assert!(!disagree([Yes, Unknown, Yes]));
        assert!(!disagree([No, Unknown]));
        assert!(!disagree([]));
    }

    #[test]
    fn failing_to_run_is_not_being_wrong() {
        assert_eq!(Claim::of(&Err(SolveError::Refused("too large".into()))), Unknown);
        assert_eq!(Claim::of(&Err(SolveError::FalseClaim("bad model".into()))), Invalid);
    }
}
