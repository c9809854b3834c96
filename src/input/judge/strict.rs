//! What the judge's statement allows, as checks in front of the lenient reader.

use super::error::Cause;
use crate::input::LINE_ENDS;

/// The part of the input that the next character falls in.
#[derive(Clone, Copy)]
pub(super) enum Part {
    Header { is_last: bool },
    Rows,
    AfterTerminator,
}

pub(super) const NO_TERMINATOR: Cause = Cause::Strict("ends the input with `0 0 0`");

pub(super) fn check_header(rows: u64, columns: u64, steps: u64) -> Result<(), Cause> {
    require((2..7).contains(&rows) && (2..7).contains(&columns), "has 1 < N, M < 7")?;
    require((1..50).contains(&steps), "has 0 < T < 50")
}

pub(super) fn check_character(part: Part, before: &str, character: char) -> Result<(), Cause> {
    let (last, ends_line) = (before.chars().next_back(), LINE_ENDS.contains(&character));
    require(character.is_ascii(), "has only ASCII, with no byte-order mark")?;
    if last == Some('\r') {
        return require(character == '\n', "ends lines with LF or CRLF");
    }
    require(!(ends_line && matches!(last, None | Some('\n'))), "has no blank lines")?;
    match part {
        Part::Header { is_last } => {
            let is_separator = if is_last { ends_line } else { character == ' ' };
            let ends_number = is_separator && last.is_some_and(|it| it.is_ascii_digit());
            let rule = "has each header alone on its line: three numbers and two spaces";
            require(character.is_ascii_digit() || ends_number, rule)
        }
        Part::Rows if ends_line => Ok(()),
        Part::Rows => {
            require(".XSD".contains(character), "has only `.`, `X`, `S` and `D` in a row")
        }
        Part::AfterTerminator => require(ends_line, "has nothing after `0 0 0`"),
    }
}

fn require(holds: bool, rule: &'static str) -> Result<(), Cause> {
    if holds { Ok(()) } else { Err(Cause::Strict(rule)) }
}
