//! A list of edges: two names a line, as networkx, igraph, pandas and spreadsheets write them.

use itertools::Itertools;

use super::columns::Columns;
use super::names::Names;
use super::{LineStream, directed, push_edge};
use crate::input::found::Found;
use crate::input::symbols::Symbols;
use crate::input::text::{Line, filled_lines, is_blank, quote, words};
use crate::input::{Map, MapError};
use crate::maze::{Graph, Vertex};

/// Only so many lines at the top may be a title or the names of the columns.
const HEADER_LINES: usize = 5;

/// Any two columns could be a grid too, so only networkx's `{}` and the usual header are signs.
pub(in crate::input) fn signature(head: &str, _: &Symbols) -> bool {
    let mut lines = filled_lines(head).take(100).filter(|line| !line.text.starts_with('#'));
    lines.next().is_some_and(|Line { text, .. }| {
        let names = words(text).map(|word| word.trim_matches('"')).filter(|it| !it.is_empty());
        names.clone().next_tuple().is_some_and(|(one, other)| names_columns(one, other))
            || words(text).nth(2).is_some_and(|data| data == "{}" || data.starts_with("{'"))
                && !text.contains('=')
    })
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
    PAIRS.iter().any(|(left, right)| {
        // `from_id` and `to_id`, say.
        one.strip_prefix(left).is_some_and(|rest| other.strip_prefix(right) == Some(rest))
    })
}

pub(in crate::input) fn read(mut lines: LineStream, found: &mut Found) -> Result<(), MapError> {
    let mut list = List::default();
    while let Some(line) = lines.next()? {
        list.take(line, found).map_err(|why| MapError::in_line(line.number, why))?;
    }
    let skipped = list.count_header_lines(found)?;
    let List { names, mut edges, .. } = list;
    let first = edges[..skipped].as_flattened().iter().map(|end| end.0 + 1).max().unwrap_or(0);
    edges.drain(..skipped);
    if edges.is_empty() {
        return Err(MapError::Invalid("the list has no edge".into()));
    }
    edges.as_flattened_mut().iter_mut().for_each(|end| end.0 -= first);
    let graph = Graph::new(names.count() - first, edges)?;
    found.push(Map::new(graph.named((first..names.count()).map(|at| names.name(Vertex(at))))?));
    Ok(())
}

/// One of the first lines, which may turn out to be no edge.
struct TopLine {
    number: u64,
    /// What its third column holds is a number, if it has one.
    has_weight: Option<bool>,
    is_one_word: bool,
}

#[derive(Default)]
struct List {
    columns: Columns,
    names: Names,
    edges: Vec<[Vertex; 2]>,
    top: Vec<TopLine>,
    /// The first column is pandas' or R's count of the rows.
    has_index: bool,
    has_more_columns: bool,
}

impl List {
    fn take(&mut self, line: Line, found: &mut Found) -> Result<(), String> {
        let text = line.text.trim_matches(is_blank);
        if text.starts_with(['#', '%', '`']) || text.starts_with("sep=") {
            let first = words(text.trim_start_matches(['#', '%'])).next().unwrap_or_default();
            // The collections SNAP and KONECT say so in their first comment.
            if self.edges.is_empty() && matches!(first, "Directed" | "asym") {
                return Err(directed(&format!("this comment says `{first}`")));
            }
            return Ok(());
        }
        let fields = self.columns.split(text)?;
        if fields.clone().all(str::is_empty) {
            return Ok(());
        }
        let is_top = self.edges.len() < HEADER_LINES;
        if is_top
            && fields.clone().next_tuple().is_some_and(|(index, one, other)| {
                matches!(index, "" | "Unnamed: 0") && !one.is_empty() && !other.is_empty()
            })
        {
            self.has_index = true;
        }
        let mut fields = fields.skip(self.has_index.into()).filter(|&field| field != "--");
        let (one, other) = (fields.next().unwrap_or_default(), fields.next().unwrap_or_default());
        if matches!(other, "->" | "<-" | "-->" | "→") || fields.clone().any(|it| it == "Directed")
        {
            return Err(directed("this line is an arc"));
        }
        let is_one_word = other.is_empty();
        if one.is_empty() || is_one_word && (!is_top || is_number(one)) {
            return Err(TWO_NAMES.into());
        }
        if let Some(name) = [one, other].iter().find(|it| it.contains(char::REPLACEMENT_CHARACTER))
        {
            return Err(format!(
                "{} has a byte that is not UTF-8: save the file as UTF-8",
                quote(name)
            ));
        }
        let more = fields.find(|field| !matches!(*field, "" | "{}"));
        if more.is_some() && !std::mem::replace(&mut self.has_more_columns, true) {
            found.note("the columns after the two names are ignored");
        }
        if is_top {
            self.top.push(TopLine {
                number: line.number,
                has_weight: more.map(is_number),
                is_one_word,
            });
        }
        let edge = [one, if is_one_word { one } else { other }].map(|name| self.names.vertex(name));
        let [one, other] = edge;
        push_edge(&mut self.edges, [one?, other?])
    }

    /// How many lines at the top are no edges. A line is one if a name of it comes again below.
    fn count_header_lines(&self, found: &mut Found) -> Result<usize, MapError> {
        let name = |vertex| self.names.name(vertex);
        let is_header = |&count: &usize| {
            let (above, below) = self.edges.split_at(count);
            let first = above.as_flattened().iter().map(|end| end.0 + 1).max().unwrap_or(0);
            let ([one, other], line) = (above[count - 1].map(name), &self.top[count - 1]);
            let is_plain_sign = line.is_one_word
                || names_columns(one, other)
                || is_numbered_pair(one, other)
                    && !(first..self.names.count()).any(|at| shares_stem(one, name(Vertex(at))))
                || line.has_weight == Some(false)
                    && self.top.get(count).is_some_and(|it| it.has_weight == Some(true));
            !below.is_empty()
                && !above.as_flattened().iter().all(|&end| is_number(name(end)))
                && !(is_number(one) && is_number(other))
                && below.as_flattened().iter().all(|end| end.0 >= first)
                && (is_plain_sign
                    || (first..self.names.count()).all(|at| is_number(name(Vertex(at)))))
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
        let (Some(vertices), Some(edges)) = (number(one), number(other)) else { return Ok(()) };
        let is_used = |vertex| rest.as_flattened().contains(&vertex);
        if edges != rest.len() as u64 || edges < 2 {
            return Ok(());
        }
        let strangers = [one, other].into_iter().dedup().filter(|&it| !is_used(it)).count() as u64;
        if vertices != u64::from(self.names.count()) - strangers {
            return Ok(());
        }
        let (line, doubt) = (
            self.top[0].number,
            format!("`{vertices} {edges}` is an edge, or the counts of vertices and edges"),
        );
        if strangers > 0 {
            let cause = format!("{doubt}; put `#` before counts, and move an edge further down");
            return Err(MapError::in_line(line, cause));
        }
        found.note(format!("line {line}: {doubt}; it was read as an edge"));
        Ok(())
    }
}

const TWO_NAMES: &str = "an edge is two names, between blanks or a comma";

fn is_number(text: &str) -> bool {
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

/// Whether `name` is like `label` but for its last character, as `node3` is like `node1`.
fn shares_stem(label: &str, name: &str) -> bool {
    name.starts_with(&label[..label.len() - 1])
}
