//! [`Row`]: the fields of one row of a table of edges.

use std::borrow::Cow;
use std::ops::Range;

use crate::input::{Fields, is_blank};

/// The delimiter that stands for any run of blanks and tabs.
pub(super) const BLANKS: char = ' ';

pub(super) struct Row {
    pub delimiter: char,
    reader: Fields,
    /// The fields without their quotes, and where each lies.
    text: String,
    spans: Vec<Range<usize>>,
}

impl Row {
    pub fn new(delimiter: char) -> Self {
        let reader = Fields::new(delimiter as u8);
        Self { delimiter, reader, text: String::new(), spans: Vec::new() }
    }

    /// Splits `line` as CSV, but keeps whole what networkx writes as `(0, 1)` or `{'a': 1, 'b': 2}`.
    pub fn split(&mut self, line: &str) -> impl Iterator<Item = &str> + Clone {
        let Self { delimiter, reader, text, spans } = self;
        let depth = |it: &str| {
            it.matches(['(', '{']).count() as i64 - it.matches([')', '}']).count() as i64
        };
        let has = |marks: &[u8]| line.bytes().any(|byte| marks.contains(&byte));
        let has_groups = has(b"({") && depth(line) == 0 && (line.ends_with('}') || !has(b"\""));
        let line = match *delimiter {
            BLANKS if has(b"\t") || !line.is_ascii() => line.replace(is_blank, " ").into(),
            // CSV has no blank before a quote, and people type one.
            other if other != BLANKS && has(b"\"") => {
                line.replace(&format!("{other} \""), &format!("{other}\"")).into()
            }
            _ => Cow::from(line),
        };
        let mut open = 0;
        text.clear();
        spans.clear();
        reader.split(&line, |field| {
            let start = spans.pop_if(|_| open > 0).map_or(text.len(), |group| group.start);
            open += if has_groups { depth(field) } else { 0 };
            text.push_str(field);
            if start < text.len() || *delimiter != BLANKS {
                spans.push(start..text.len());
            }
            text.push(*delimiter);
        });
        spans.iter().map(|span| text[span.clone()].trim_matches(is_blank))
    }

    /// Whether a field begins with a quote. Elsewhere, as in `5" pipe`, that is a character.
    pub fn opens_quote(&self, line: &str) -> bool {
        line.split(self.delimiter).any(|field| field.trim_start().starts_with('"'))
    }
}

/// With a decimal point or comma.
pub(super) fn is_number(text: &str) -> bool {
    text.starts_with(|it: char| it.is_ascii_digit() || "+-.".contains(it))
        && !text.ends_with(',')
        && (text.parse::<f64>().is_ok() || text.replace(',', ".").parse::<f64>().is_ok())
}

/// Whether this is the dict that networkx writes after an edge.
pub(super) fn is_dict(field: &str) -> bool {
    field == "{}" || field.starts_with("{'")
}

/// The keys and values of such a dict, unless it holds another. numpy writes 2 as `np.int64(2)`.
pub(super) fn entries(dict: &str) -> impl Iterator<Item = (&str, &str)> {
    let inside = dict.strip_prefix("{'").and_then(|it| it.strip_suffix('}'));
    let entries = inside.filter(|it| !it.contains('{')).into_iter().flat_map(|it| it.split(", '"));
    entries.filter_map(|entry| entry.split_once("': ")).map(|(key, value)| {
        let wrapped = value.strip_prefix("np.").and_then(|it| it.split(['(', ')']).nth(1));
        (key, wrapped.unwrap_or(value).trim_matches('\''))
    })
}

/// Whether this may follow the ends in a table with no header.
pub(super) fn is_data(field: &str) -> bool {
    is_number(field) || is_dict(field)
}
