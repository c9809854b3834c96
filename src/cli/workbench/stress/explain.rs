//! What `stress` says about a failure, on standard error.

use std::time::Duration;

use humantime::format_duration;
use itertools::Itertools;

use crate::cli::output::eprint_line;
use crate::lab::cross_check::Claim;
use crate::lab::report::format_seconds;
use crate::lab::stress::{Failure, Fault, Layout, Slowest, Slowness};
use crate::{Answer, Case, Drawing, Graph, SolveError, Solver, Verdict};

/// The lines that are shown of each output.
const LINES_SHOWN: usize = 10;
const CHARACTERS_SHOWN: usize = 200;

pub(super) fn failure(failure: &Failure, slowness: Option<Slowness>) {
    let cases = &failure.cases;
    eprint_line(format_args!("expected:{}", excerpt(failure.expected.iter().map(Verdict::word))));
    eprint_line(format_args!("actual:{}", excerpt(failure.output.lines())));
    if !failure.errors.trim().is_empty() {
        eprint_line(format_args!("standard error:\n  {}", both_ends(&failure.errors)));
    }
    if let Some(slowness) = slowness {
        explain_slowness(cases, slowness);
    } else if let Some(line) = failure.first_difference() {
        match cases.get(line).zip(failure.expected.get(line)) {
            // A crash loses buffered output, so the first missing line may not be the case at fault.
            _ if failure.fault != Fault::WrongAnswer && cases.len() > 1 => {}
            Some((case, expected)) => {
                let expected = verdict(&case.maze.clone().into(), expected);
                eprint_line(format_args!("case {} is {expected}", line + 1));
            }
            None => eprint_line("there is more output after the last answer"),
        }
    }
    let untidiness = match failure.layout {
        Layout::Tidy => return,
        Layout::Given => "the way that this file is laid out",
        Layout::Crlf => "CRLF line ends",
        Layout::TrailingBlanks => "a blank at the end of each line",
    };
    // A file that is barely too slow passes and fails by chance.
    if !matches!(slowness, Some(Slowness::Together { .. })) {
        eprint_line(format_args!(
            "cause: {untidiness}; the same cases pass without. Read each row as a word, as \
             `scanf(\"%s\")` and `cin >>` do"
        ));
    }
}

/// What a solution that passed should still fear.
pub(super) fn slowest(slowest: &Slowest, limit: Duration) {
    let time = format_seconds(slowest.time.as_secs_f64());
    eprint_line(format_args!("the slowest legal case found takes {time}:"));
    eprint_line(slowest.case.to_string().trim_end());
    if let Some(copies) = slowest.copies_over(limit) {
        let limit = format_duration(limit);
        eprint_line(format_args!(
            "{copies} such cases in one file would exceed the limit of {limit}"
        ));
    }
}

fn explain_slowness(cases: &[Case], slowness: Slowness) {
    match slowness {
        Slowness::Always => eprint_line(
            "it is too slow even on this smallest case: it may not stop at `0 0 0`, or need a \
             longer --timeout to start",
        ),
        Slowness::OneCase { .. } => eprint_line("this one case is too slow by itself"),
        Slowness::Together { slowest, time, .. } => eprint_line(format_args!(
            "these {} cases are too slow only together; the slowest alone is case {}, at {}",
            cases.len(),
            slowest + 1,
            format_duration(Duration::from_millis(time.as_millis() as u64)),
        )),
    }
    if let Slowness::OneCase { is_parity: true } | Slowness::Together { is_parity: true, .. } =
        slowness
    {
        eprint_line(
            "cause: it searches where the answer is NO: wrong parity. With T one more, the same \
             mazes take under half the time",
        );
    }
}

/// Indented lines. One that is not plain letters is quoted, to show blanks and control characters.
fn excerpt<'a>(mut lines: impl Iterator<Item = &'a str>) -> String {
    let shown = lines.by_ref().take(LINES_SHOWN).map(|line| {
        let line: String = line.chars().take(CHARACTERS_SHOWN).collect();
        let is_plain = !line.is_empty() && line.chars().all(|symbol| symbol.is_ascii_alphabetic());
        if is_plain { format!("\n  {line}") } else { format!("\n  {line:?}") }
    });
    match (shown.collect::<String>(), lines.count()) {
        (shown, _) if shown.is_empty() => " nothing".into(),
        (shown, 0) => shown,
        (shown, more) => format!("{shown}\n  and {more} more"),
    }
}

/// The first and last lines of a message, with control characters spelt out. Python names the error
/// on the last line, and Java and Rust on the first.
fn both_ends(text: &str) -> String {
    let spell = |symbol: char| match symbol {
        '\t' => "    ".into(),
        _ if symbol.is_control() => symbol.escape_debug().to_string(),
        _ => symbol.to_string(),
    };
    let show = |line: &str| line.chars().take(CHARACTERS_SHOWN).map(spell).collect::<String>();
    let mut lines = text.trim().lines().map(show).collect_vec();
    if lines.len() > LINES_SHOWN + 1 {
        lines.splice(LINES_SHOWN / 2..lines.len() - LINES_SHOWN / 2, ["...".into()]);
    }
    lines.join("\n  ")
}

/// What a backend said of a case.
pub(super) fn outcome(solver: &Solver, graph: &Graph, outcome: &Result<Answer, SolveError>) {
    let said = match outcome {
        Ok(answer) => verdict(graph, &answer.verdict),
        Err(error) => format!("{}: {error}", Claim::of(outcome).word()),
    };
    eprint_line(format_args!("{solver}: {said}"));
}

fn verdict(graph: &Graph, verdict: &Verdict) -> String {
    match verdict {
        Verdict::Yes(walk) => {
            let drawing = Drawing::of(graph, Some(walk)).map(|drawing| drawing.to_string());
            format!("YES {walk}\n{}", drawing.unwrap_or_default()).trim_end().into()
        }
        Verdict::ClaimedYes => "YES, with no walk to verify".into(),
        Verdict::No(reason) => format!("NO: {reason}"),
        Verdict::Unknown(undecided) => format!("UNKNOWN: {undecided}"),
    }
}
