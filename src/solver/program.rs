//! `program:exec=COMMAND`: any program that reads judge input and prints judge output.

use crate::answer::{Answer, Reason, Verdict};
use crate::backend::{Backend, Kind, plain_maze};
use crate::budget::{Budget, Stop};
use crate::error::SolveError;
use crate::maze::{Case, GraphCase, Move, Walk};
use crate::process::{CommandLine, first_bytes, run};
use crate::spec::{Options, SpecError};

pub(super) const KIND: Kind = Kind {
    name: "program",
    summary: "exec=COMMAND: any program that reads judge input and prints judge output",
    keys: &["exec"],
    build,
    #[cfg(test)]
    tested_specs: Vec::new,
};

struct Program(CommandLine);

fn build(options: &Options) -> Result<Box<dyn Backend>, SpecError> {
    let command = options
        .get("exec")
        .ok_or_else(|| SpecError("`program` needs a command: `program:exec=./a.out`".into()))?;
    Ok(Box::new(Program(CommandLine::parse(command)?)))
}

impl Backend for Program {
    fn solve(&self, case: &GraphCase, budget: &Budget) -> Result<Answer, SolveError> {
        let case = &plain_maze(case)?;
        let input = format!("{case}{}", Case::TERMINATOR);
        let room_for_a_walk = case.maze.area() as u64 + 1000;
        let finished =
            run(self.0.with(&[]), input.as_bytes(), budget, first_bytes(room_for_a_walk))?;
        // What a program printed before it crashed is not an answer.
        let verdict = if finished.succeeded() {
            self.read_verdict(case, &String::from_utf8_lossy(&finished.output))?
        } else {
            finished.failure(self.0.program()).into()
        };
        Ok(Answer::new(KIND.name, verdict))
    }
}

impl Program {
    /// Reads `NO`, `YES` or `YES RRDD`.
    fn read_verdict(&self, case: &Case, output: &str) -> Result<Verdict, SolveError> {
        let words: Vec<_> = output.trim_start_matches('\u{feff}').split_whitespace().collect();
        let moves = words.get(1).and_then(|it| it.chars().map(Move::from_letter).collect());
        Ok(match (&words[..], moves) {
            (["NO"], _) => Verdict::No(Reason::Claimed),
            (["YES"], _) => Verdict::ClaimedYes,
            (["YES", _], Some(moves)) => Verdict::Yes(Walk::verify(case, moves)?),
            _ => {
                let start: String = output.trim().chars().take(60).collect();
                Stop::GaveUp(format!("`{}` printed {start:?}, not YES or NO", self.0.program()))
                    .into()
            }
        })
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    fn verdict_of(command: &str) -> Result<Verdict, SolveError> {
        let case = Case { maze: crate::oracle::maze("S. .D"), steps: 2 };
        let program = Program(CommandLine::parse(command).unwrap());
        program.solve(&case.into(), &Budget::default()).map(|answer| answer.verdict)
    }

    #[test]
    fn judge_output_is_read_and_a_walk_is_verified() {
        assert_eq!(verdict_of(r"printf 'NO\r\n'").unwrap(), Verdict::No(Reason::Claimed));
        let reads_input = "sh -c 'grep -q \"^0 0 0$\" && printf YES'";
        assert_eq!(verdict_of(reads_input).unwrap(), Verdict::ClaimedYes);
        assert!(matches!(verdict_of("echo YES RD"), Ok(Verdict::Yes(_))));
        assert!(verdict_of("echo YES RR").unwrap_err().is_wrong_answer());
    }

    #[test]
    fn a_crash_or_other_output_is_never_a_no() {
        let crashes = ["sh -c 'echo NO; kill -SEGV $$'", "sh -c 'echo NO; exit 1'"];
        for command in crashes.into_iter().chain(["true", "echo No", "echo NO YES", "echo YES NO"])
        {
            assert_eq!(verdict_of(command).unwrap().word(), "UNKNOWN", "{command}");
        }
    }

    #[test]
    fn a_missing_program_is_an_error_that_names_it() {
        let error = verdict_of("./no-such-program").unwrap_err();
        assert_eq!(error.to_string(), "cannot run `./no-such-program`");
    }
}
