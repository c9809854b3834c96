//! `results.jsonl`: one JSON object per run, a line each, appended as runs finish.

mod journal;
mod row;

use std::collections::HashMap;
use std::io::{BufRead, Read};

use anyhow::{anyhow, bail};
pub(crate) use journal::Journal;
pub(crate) use row::{Ending, Fingerprint, Measured, Origin, Row, Run, milliseconds, short_digest};

use crate::maze::Maze;
use row::NEWEST_FORMAT;

/// How every line begins.
const OPENING: &[u8] = br#"{"format":"#;
/// Room for the largest maze with an escaped newline after every cell.
const LONGEST_LINE: u64 = 4 * Maze::MAX_CELLS;

#[derive(Debug, Default)]
pub(crate) struct Contents {
    pub rows: Vec<Row>,
    /// The length of a last row that was cut off, as by a kill or a full disk, or 0.
    pub torn_bytes: u64,
}

pub(crate) fn read(mut source: impl BufRead) -> anyhow::Result<Contents> {
    let (mut contents, mut bytes) = (Contents::default(), Vec::new());
    for line in 1u64.. {
        let malformed = |why: &str| anyhow!("line {line} is not a row of `tempter bench`: {why}");
        bytes.clear();
        let length = source.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut bytes)? as u64;
        let text = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes).trim_ascii();
        if length == 0 {
            break;
        } else if length == LONGEST_LINE {
            return Err(malformed("it is too long"));
        } else if text.is_empty() {
            continue;
        }
        let parsed = serde_json::from_slice::<Row>(text);
        let format = parsed.as_ref().ok().map(|row| row.format).or_else(|| format_of(text));
        if let Some(found) = format.filter(|found| !(1..=NEWEST_FORMAT).contains(found)) {
            bail!(
                "line {line} has format version {found}, and this release reads up to \
                 {NEWEST_FORMAT}: use a later tempter"
            );
        }
        let opens_as_a_row = text.iter().zip(OPENING).all(|(found, wanted)| found == wanted);
        match parsed {
            Ok(row) => contents.rows.push(row),
            Err(error) if error.is_eof() && opens_as_a_row && !bytes.ends_with(b"\n") => {
                contents.torn_bytes = length;
            }
            Err(error) => {
                let cause = error.to_string().replace(" at line 1 column", " at column");
                return Err(malformed(&cause));
            }
        }
    }
    Ok(contents)
}

/// Gives the rows of the first release their walls and shortest length, where some row describes
/// or holds their maze.
pub(crate) fn describe_older_rows(rows: &mut [Row]) {
    let mut known = HashMap::new();
    for row in &mut *rows {
        if known.contains_key(&row.run.digest) {
            continue;
        }
        if row.walls.is_none()
            && let Some(graph) = row.stored_graph()
        {
            row.describe(&graph);
        }
        if row.walls.is_some() {
            known.insert(row.run.digest.clone(), (row.walls, row.shortest));
        }
    }
    for row in rows.iter_mut().filter(|row| row.walls.is_none()) {
        (row.walls, row.shortest) = known.get(&row.run.digest).copied().unwrap_or_default();
    }
}

/// The version of a row whose other fields may be unknown to this release.
fn format_of(text: &[u8]) -> Option<u64> {
    #[derive(serde::Deserialize)]
    struct Versioned {
        format: u64,
    }
    serde_json::from_slice::<Versioned>(text).ok().map(|row| row.format)
}

#[cfg(test)]
mod tests {
    use super::*;

    const VERSION_1: &str = include_str!("../../../tests/fixtures/results-v1.jsonl");
    /// With `walls`, `shortest` and `decided_by`.
    const VERSION_1_FULL: &str = include_str!("../../../tests/fixtures/results-v1-full.jsonl");
    const VERSION_1_GRAPHS: &str = include_str!("../../../tests/fixtures/results-v1-graphs.jsonl");
    const VERSION_2: &str = include_str!("../../../tests/fixtures/results-v2.jsonl");

    #[test]
    fn each_version_is_written_as_it_is_read() {
        for stored in [VERSION_1, VERSION_1_FULL, VERSION_1_GRAPHS, VERSION_2] {
            let rows = read(stored.as_bytes()).unwrap().rows;
            let written: String =
                rows.iter().map(|row| serde_json::to_string(row).unwrap() + "\n").collect();
            assert_eq!(written, stored);
        }
    }

    #[test]
    fn a_file_cut_at_any_byte_keeps_its_whole_rows() {
        let text = VERSION_1.replace("AMD", "é\\u0001\\\"").into_bytes();
        for length in 0..=2000 {
            let contents = read(&text[..length]).unwrap();
            let whole = text[..=length].iter().filter(|&&byte| byte == b'\n').count();
            assert_eq!(contents.rows.len(), whole, "{length}");
            let kept = &text[..length - contents.torn_bytes as usize];
            assert!(kept.is_empty() || kept.ends_with(b"}") || kept.ends_with(b"}\n"));
        }
    }

    #[test]
    fn a_byte_order_mark_crlf_and_blank_lines_change_nothing() {
        let saved = format!("\u{feff}{}", VERSION_1.replace('\n', "\r\n\r\n"));
        assert_eq!(read(saved.as_bytes()).unwrap().rows, read(VERSION_1.as_bytes()).unwrap().rows);
    }

    #[test]
    fn other_text_is_never_taken_for_a_torn_row() {
        for text in ["my notes", "{\"name\":", "{\"format\":1,\"suite\n", "{\"format\":1}", "12"] {
            let error = read(text.as_bytes()).unwrap_err().to_string();
            assert!(error.starts_with("line 1 is not a row"), "{text}: {error}");
        }
    }
}
