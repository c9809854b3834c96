//! What the top of a table of edges shows: its delimiter, where it begins, and if it has a header.

use itertools::Itertools;

use super::columns::{Sign, find, pairs};
use super::row::{BLANKS, Row, is_data, is_number};
use crate::input::{Line, has_a_word, is_blank, is_space, lines, words};

/// So many rows are looked at, of which so many may be titles.
const SAMPLE: usize = 50;
const MOST_TITLES: usize = 5;
/// What begins a comment, or a fence of Markdown.
pub(super) const MARKS: [char; 3] = ['#', '%', '`'];

pub(super) struct Layout {
    pub delimiter: char,
    /// The first line of any text that is skipped.
    pub title: Option<u64>,
    /// The line of the first row.
    pub line: u64,
    pub first: Vec<String>,
    pub is_header: bool,
    pub below: Vec<Vec<String>>,
}

impl Layout {
    /// `None` if `head` has no row. The `given` columns may name those of a header.
    pub fn of(head: &str, given: Option<&[String; 2]>) -> Option<Self> {
        let is_aside = |text: &str| text.starts_with(MARKS) || text.starts_with("sep=");
        let filled = lines(head).filter(|line| !line.text.chars().all(is_space));
        let sample = filled.filter(|it| !is_aside(it.text.trim_start())).take(SAMPLE).collect_vec();
        let mut row = Row::new(delimiter(&sample));
        let fields = |line: &Line| row.split(line.text).map(String::from).collect_vec();
        let mut rows = sample.iter().map(fields).collect_vec();
        let names = given.filter(|it| it.iter().any(|name| !is_number(name) || name == "0"));
        let is_given = |row: &[String]| names.is_some_and(|names| find(row, names).is_some());
        let is_usual = |row: &[String]| pairs(row).any(|(sign, _)| sign < Sign::Numbered);
        let header = rows.iter().take(MOST_TITLES + 1).position(|it| is_given(it) || is_usual(it));
        let last = rows.last()?;
        // A title has words of its own, and is not the shape of a row.
        let is_title = |&at: &usize| {
            let is_one_field = rows[at].iter().filter(|it| !it.is_empty()).count() == 1;
            let is_plain = header.is_some() || last.iter().all(|it| is_number(it));
            let is_new = |word| is_number(word) || !occurs(word, &rows[at + 1..]);
            // Above only a few names, it may show that their delimiter is another.
            let is_rare = at < rows.len() / 6 || words(sample[at].text).count() == 1;
            header != Some(at)
                && (is_one_field && (is_plain || is_rare)
                    || is_plain && rows[at].len() != last.len())
                && has_a_word(words(sample[at].text))
                && words(sample[at].text).all(is_new)
        };
        let top = (0..MOST_TITLES.min(rows.len() - 1)).take_while(is_title).count();
        let (below, first) = (rows.split_off(top + 1), rows.pop()?);
        let is_header = is_given(&first) || is_header(&first, &below, is_usual(&first));
        let (title, line) = ((top > 0).then_some(sample[0].number), sample[top].number);
        Some(Self { delimiter: row.delimiter, title, line, first, is_header, below })
    }

    pub fn column(&self, at: usize) -> String {
        match &self.first[at] {
            name if self.is_header && !name.is_empty() => name.clone(),
            weight if at == 2 && self.first.len() == 3 && is_number(weight) => "weight".into(),
            _ => format!("column {}", at + 1),
        }
    }
}

/// The one that divides the most rows. Blanks come last, since names have them too.
fn delimiter(sample: &[Line]) -> char {
    // In `1 2 0,5` the comma is a decimal mark, and `1 2` before a tab is no name.
    let is_numbers = |it: &str| it.trim().contains(' ') && it.split_whitespace().all(is_number);
    let texts = sample.iter().map(|line| line.text);
    let counts = [',', ';', '\t'].map(|delimiter| {
        let mut row = Row::new(delimiter);
        let divides = |text: &&str| row.split(text).filter(|it| !it.is_empty()).count() > 1;
        (texts.clone().filter(|it| !is_numbers(it)).filter(divides).count(), delimiter)
    });
    let spaced = texts.filter(|text| text.trim().contains(is_blank)).count();
    let best = counts.into_iter().filter(|&(count, _)| 2 * count >= spaced.max(1));
    best.max_by_key(|&(count, _)| count).map_or(BLANKS, |(_, delimiter)| delimiter)
}

pub(super) fn occurs(name: &str, rows: &[Vec<String>]) -> bool {
    rows.iter().flatten().any(|field| field == name)
}

/// A header has usual names, or words that stand above numbers.
fn is_header(first: &[String], below: &[Vec<String>], is_usual: bool) -> bool {
    let are_new = first.iter().all(|it| it.is_empty() || !is_number(it) && !occurs(it, below));
    let column =
        |at| below.iter().filter_map(move |row| row.get(at)).filter(|it: &&String| !it.is_empty());
    let has_numbers = |at| column(at).next().is_some() && column(at).all(|it| is_number(it));
    let sign = pairs(first).map(|(sign, _)| sign).min();
    let mut numbered = (0..first.len()).filter(|&at| has_numbers(at));
    match first {
        [corner, ..] if !corner.is_empty() && first.iter().any(|it| is_data(it)) => {
            sign == Some(Sign::Whole)
        }
        [_, _] if are_new && numbered.clone().count() == 2 => true,
        // Vertices are called `u`, `A1` and `node1` too.
        [one, _] if sign.is_some() && one == "u" => are_new,
        [one, _] if sign.is_some() && one.ends_with(['1', 'a', 'A']) => {
            let stem = &one[..one.len() - 1];
            stem.len() > 2 && !below.iter().flatten().any(|name| name.starts_with(stem))
        }
        // pandas gives its index no name.
        [corner, ..] if corner.is_empty() && column(0).next().is_some() => true,
        _ => is_usual || are_new && first.len() > 2 && numbered.any(|at| !first[at].is_empty()),
    }
}
