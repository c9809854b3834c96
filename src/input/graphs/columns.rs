//! Splits a line of a list of edges at its tabs, semicolons, commas or blanks.

use crate::input::csv::Fields;
use crate::input::text::is_blank;

/// The first of these that a line has is its delimiter: a name may hold a later one.
const DELIMITERS: [u8; 4] = *b"\t;, ";

#[derive(Default)]
pub(super) struct Columns {
    /// For each delimiter, the reader of quoted fields, made when it is first needed.
    readers: [Option<Fields>; 4],
    /// The delimiter of the line before, unless that was a blank. It goes before the others.
    last: Option<usize>,
    /// The fields of the last line, each followed by a line end.
    fields: String,
    /// A name with a blank in it was seen; and a line that only blanks divide.
    has_seen: [bool; 2],
}

impl Columns {
    /// The fields of `line`, up to any comment.
    pub fn split(&mut self, line: &str) -> Result<impl Iterator<Item = &str> + Clone, String> {
        let (line, places) = scan(line)?;
        let is_numbers = |text: &str| {
            text.contains(' ')
                && text.split_whitespace().nth(1).is_some()
                && text.split_whitespace().all(|it| it.parse::<f64>().is_ok())
        };
        // In `1 2 0,5` the comma is a decimal mark.
        let divides = |&index: &usize| places[index].is_some_and(|at| !is_numbers(&line[..at]));
        let index = self.last.filter(divides).or_else(|| (0..3).find(divides)).unwrap_or(3);
        // A title's comma says nothing of the lines below it.
        let is_prose = index < 3 && places[index].is_some_and(|at| line[at + 1..].starts_with(' '));
        self.last = Some(index).filter(|_| index < 3 && !is_prose);
        let delimiter = DELIMITERS[index];
        let is_delimiter = |it: char| it == delimiter as char || index == 3 && is_blank(it);

        self.fields.clear();
        let (fields, mut count) = (&mut self.fields, 0);
        let has_seen = &mut self.has_seen;
        let mut take = |field: &str| {
            let field = field.trim_matches(is_blank);
            // Blanks and tabs may be repeated to align the columns.
            if !field.is_empty() || matches!(index, 1 | 2) {
                count += 1;
                has_seen[0] |= index < 3 && count <= 2 && field.contains(' ');
                fields.extend([field, "\n"]);
            }
        };
        if line.as_bytes().contains(&b'"') {
            // CSV has no blank before a quote, and people type one.
            let line = line
                .replace(&format!("{} \"", delimiter as char), &format!("{}\"", delimiter as char));
            self.readers[index].get_or_insert_with(|| Fields::new(delimiter)).split(&line, take);
        } else {
            let mut depth = 0u32;
            let ends_field = |it: char| {
                depth = depth_after(it, depth);
                depth == 0 && is_delimiter(it)
            };
            line.split(ends_field).for_each(&mut take);
        }
        // A title may have blanks, so only a line below a delimited one counts.
        self.has_seen[1] |= index == 3 && count > 1 && self.has_seen[0];
        if self.has_seen[1] {
            return Err(
                "this line is one name with a blank in it, as lines above have, or two names"
                    .into(),
            );
        }
        Ok(self.fields.split_terminator('\n'))
    }
}

/// networkx writes a vertex of a grid as `(0, 1)`, and an edge's data as `{'a': 1, 'b': 2}`.
fn depth_after(character: char, depth: u32) -> u32 {
    match character {
        '(' | '{' => depth + 1,
        ')' | '}' => depth.saturating_sub(1),
        _ => depth,
    }
}

/// The line without its comment, and where it first has each delimiter outside quotes and brackets.
fn scan(line: &str) -> Result<(&str, [Option<usize>; 3]), String> {
    let (mut places, mut depth, mut is_quoted) = ([None; 3], 0, false);
    for (at, byte) in line.bytes().enumerate() {
        is_quoted ^= byte == b'"';
        if is_quoted || byte.is_ascii_alphanumeric() {
            continue;
        }
        depth = depth_after(byte.into(), depth);
        if depth > 0 {
            continue;
        }
        if byte == b'#' {
            let ends_a_name = line[..at].ends_with(char::is_alphabetic)
                && line[at + 1..].bytes().next().is_none_or(|next| b",;\t".contains(&next));
            // As in `Ayr,Room #2`.
            let numbers_a_name = places.iter().any(Option::is_some)
                && line[..at].trim_end().ends_with(char::is_alphabetic)
                && line[at + 1..].starts_with(|it: char| it.is_ascii_digit());
            if ends_a_name || numbers_a_name {
                return Err(
                    "this `#` is part of a name, or begins a comment: put such a name in quotes"
                        .into(),
                );
            }
            let line = line[..at].trim_end();
            return Ok((line, places.map(|place| place.filter(|&at| at < line.len()))));
        }
        if let Some(index) = DELIMITERS[..3].iter().position(|&it| it == byte) {
            places[index].get_or_insert(at);
        }
    }
    match is_quoted {
        true => Err("a quote is not closed".into()),
        false => Ok((line, places)),
    }
}
