//! Tells the titles and the header at the top of a list of edges from its first edges.

use itertools::Itertools;

use super::names::Names;
use crate::input::MapError;
use crate::input::found::Found;
use crate::maze::Vertex;

/// Only so many lines at the top may be a title or the names of the columns.
pub(super) const HEADER_LINES: usize = 5;

/// Which two of these fields a header would have for the ends of an edge.
pub(super) fn named_columns<'a>(
    fields: impl Iterator<Item = &'a str> + Clone,
) -> Option<[usize; 2]> {
    let fields = fields.take(20).enumerate();
    let mut pairs = fields.clone().cartesian_product(fields);
    pairs
        .find(|((_, one), (_, other))| names_columns(one, other))
        .map(|((one, _), (other, _))| [one, other])
}

/// Whether these are what the two columns are usually called.
fn names_columns(one: &str, other: &str) -> bool {
    const PAIRS: [(&str, &str); 9] = [
        ("source", "target"),
        ("source", "destination"),
        ("origin", "destination"),
        ("from", "to"),
        ("src", "dst"),
        ("src", "dest"),
        ("start", "end"),
        ("head", "tail"),
        ("tail", "head"),
    ];
    let [one, other] = [one, other].map(str::to_ascii_lowercase);
    matches!((&*one, &*other), ("u", "v") | ("node", "neighbor" | "neighbour"))
        || PAIRS.iter().any(|(left, right)| {
            // `from_id` and `to_id`, or `id_from` and `id_to`.
            one.strip_prefix(left).is_some_and(|rest| other.strip_prefix(right) == Some(rest))
                || one
                    .strip_suffix(left)
                    .is_some_and(|rest| other.strip_suffix(right) == Some(rest))
        })
}

/// One of the first lines, which may turn out to be no edge.
#[derive(Default)]
pub(super) struct TopLine {
    pub number: u64,
    /// Whether its third column is a number or data, if it has one.
    pub has_weight: Option<bool>,
    /// If it has more than two.
    pub last_word: Option<String>,
    pub is_one_word: bool,
}

/// A list in which every line was taken for an edge.
pub(super) struct Heading<'a> {
    pub top: &'a [TopLine],
    pub names: &'a Names,
    pub edges: &'a [[Vertex; 2]],
}

impl Heading<'_> {
    /// How many lines at the top are no edges. A line whose name comes again below is an edge.
    pub fn count_lines(&self, found: &mut Found) -> Result<usize, MapError> {
        let name = |vertex| self.names.name(vertex);
        let is_header = |&count: &usize| {
            let (above, below) = self.edges.split_at(count);
            let first = above.as_flattened().iter().map(|end| end.0 + 1).max().unwrap_or(0);
            let ([one, other], line) = (above[count - 1].map(name), &self.top[count - 1]);
            let mut names_below = self.names.starting_at(first);
            // `New York Boston` is no title, if Boston comes again.
            let ends_in_a_name = |word: &String| names_below.clone().any(|name| name == word);
            let is_plain_sign = line.is_one_word
                || names_columns(one, other)
                || is_numbered_pair(one, other)
                    && !names_below.clone().any(|name| is_like(one, name))
                || line.has_weight == Some(false)
                    && self.top.get(count).is_some_and(|it| it.has_weight != Some(false))
                    && !line.last_word.as_ref().is_some_and(ends_in_a_name);
            let is_numbered_edge = is_number(one) && is_number(other);
            (!below.is_empty() || names_columns(one, other))
                && !is_numbered_edge
                && below.as_flattened().iter().all(|end| end.0 >= first)
                && (is_plain_sign || names_below.all(is_number))
        };
        let count = (1..=self.top.len()).rev().find(is_header).unwrap_or(0);
        if let Some(line) = self.top[count..].iter().find(|line| line.is_one_word) {
            return Err(MapError::in_line(line.number, TWO_NAMES));
        }
        match &self.top[..count] {
            [] => self.check_first_line(found)?,
            [first, ..] => found.note(format!(
                "the text from line {} to the edges was skipped as a header",
                first.number
            )),
        }
        Ok(count)
    }

    /// Contests put the counts of vertices and edges on a first line, which looks like an edge.
    fn check_first_line(&self, found: &mut Found) -> Result<(), MapError> {
        let Some((&[one, other], rest)) = self.edges.split_first() else { return Ok(()) };
        let number = |vertex| self.names.name(vertex).parse::<u64>().ok();
        let is_used = |vertex| rest.as_flattened().contains(&vertex);
        if rest.len() > 1 && !is_used(one) && !is_used(other) {
            let line = self.top[0].number;
            found.note(format!(
                "line {line} was read as an edge; if it is a header, put `#` before it"
            ));
        }
        let (Some(vertices), Some(edges)) = (number(one), number(other)) else { return Ok(()) };
        if edges != rest.len() as u64 || edges < 2 {
            return Ok(());
        }
        let strangers = [one, other].into_iter().dedup().filter(|&it| !is_used(it)).count() as u64;
        let used = u64::from(self.names.count()) - strangers;
        let is_within = |&end: &Vertex| number(end).is_some_and(|it| it <= vertices);
        // Some of the vertices that it counts may have no edge.
        let fits = used == vertices || used < vertices && rest.as_flattened().iter().all(is_within);
        let is_no_new_edge =
            one == other || rest.iter().any(|it| it.contains(&one) && it.contains(&other));
        if !fits || used == vertices && strangers == 0 && is_no_new_edge {
            return Ok(());
        }
        let cause = format!(
            "`{vertices} {edges}` is an edge, or the counts of vertices and edges; put `#` before \
             counts, and move an edge further down"
        );
        Err(MapError::in_line(self.top[0].number, cause))
    }
}

pub(super) const TWO_NAMES: &str = "an edge is two names, between blanks or a comma";

pub(super) fn is_number(text: &str) -> bool {
    text.starts_with(|it: char| !it.is_alphabetic())
        && text.replace(',', ".").parse::<f64>().is_ok()
}

/// `node1` and `node2`, or `city_a` and `city_b`.
fn is_numbered_pair(one: &str, other: &str) -> bool {
    let differ_by = |(first, second)| {
        one.strip_suffix(first)
            .is_some_and(|stem| !stem.is_empty() && other.strip_suffix(second) == Some(stem))
    };
    [("1", "2"), ("_a", "_b"), ("A", "B")].into_iter().any(differ_by)
}

/// Whether `name` is like `label`, as `node3` is like `node1`, and `B2` like `A1`.
fn is_like(label: &str, name: &str) -> bool {
    name.starts_with(&label[..label.len() - 1])
        || name.len() == label.len() && name.ends_with(|it: char| it.is_ascii_digit())
}
