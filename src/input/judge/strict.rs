//! What the judge's statement allows, as checks in front of the lenient parser.

use super::error::Cause;

/// The part of the input that the next character falls in.
pub(super) enum Part {
    BeforeHeader,
    /// With how many numbers are complete, and whether the next has begun.
    Header {
        count: usize,
        in_number: bool,
    },
    Rows,
    AfterTerminator,
}

pub(super) const NO_TERMINATOR: Cause = Cause::Strict("ends the input with `0 0 0`");

pub(super) fn check_header([rows, columns, steps]: [u64; 3]) -> Result<(), Cause> {
    require((2..7).contains(&rows) && (2..7).contains(&columns), "has 1 < N, M < 7")?;
    require((1..50).contains(&steps), "has 0 < T < 50")
}

/// Checks one character. The LF of a CRLF is not passed here.
pub(super) fn check_character(
    part: Part,
    character: char,
    at_line_start: bool,
    after_return: bool,
) -> Result<(), Cause> {
    const HEADER: &str = "has each header alone on its line: three numbers and two spaces";
    let ends_line = matches!(character, '\n' | '\r');
    require(character.is_ascii(), "has only ASCII, with no byte-order mark")?;
    require(!after_return, "ends lines with LF or CRLF")?;
    require(!(ends_line && at_line_start), "has no blank lines")?;
    match part {
        Part::BeforeHeader => require(character.is_ascii_digit(), HEADER),
        Part::Header { count, in_number } => {
            let is_separator = if count < 2 { character == ' ' } else { ends_line };
            require(character.is_ascii_digit() || in_number && is_separator, HEADER)
        }
        Part::Rows => require(
            ends_line || matches!(character, '.' | 'X' | 'S' | 'D'),
            "has only `.`, `X`, `S` and `D` in a row",
        ),
        Part::AfterTerminator => require(false, "has nothing after `0 0 0`"),
    }
}

fn require(holds: bool, rule: &'static str) -> Result<(), Cause> {
    if holds { Ok(()) } else { Err(Cause::Strict(rule)) }
}
