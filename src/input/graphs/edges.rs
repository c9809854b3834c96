//! A list of edges: two names a line, as networkx, igraph, pandas and spreadsheets write them.

use std::mem;

use super::columns::Columns;
use super::doubts::{Shape, check_names};
use super::heading::{HEADER_LINES, Heading, TWO_NAMES, TopLine, is_number, named_columns};
use super::names::Names;
use super::{LineStream, directed, push_edge};
use crate::input::found::Found;
use crate::input::symbols::Symbols;
use crate::input::text::{Line, filled_lines, is_blank, quote, words};
use crate::input::{Map, MapError};
use crate::maze::{Graph, Vertex};

/// Any two columns could be a grid too, so only networkx's `{}` and the usual header are signs.
pub(in crate::input) fn signature(head: &str, _: &Symbols) -> bool {
    let lines = filled_lines(head).take(100).filter(|line| !line.text.starts_with('#'));
    lines.take(HEADER_LINES).any(|Line { text, .. }| {
        let fields = text.split([',', ';', '\t']).map(|field| field.trim().trim_matches('"'));
        let has_data = words(text).skip(2).take(3).any(|it| it == "{}" || it.starts_with("{'"));
        named_columns(fields).is_some()
            || words(text).nth(3).is_none() && named_columns(words(text)) == Some([0, 1])
            || has_data && !text.contains('=') && !text.starts_with(['{', '['])
    })
}

pub(in crate::input) fn read(mut lines: LineStream, found: &mut Found) -> Result<(), MapError> {
    let (mut list, mut columns) = (List::default(), Columns::default());
    while let Some(line) = lines.next()? {
        list.take(line, &mut columns, found).map_err(|why| MapError::in_line(line.number, why))?;
    }
    list.take_held().map_err(MapError::Invalid)?;
    let List { names, mut edges, top, shape, .. } = list;
    let skipped = Heading { top: &top, names: &names, edges: &edges }.count_lines(found)?;
    let first = edges[..skipped].as_flattened().iter().map(|end| end.0 + 1).max().unwrap_or(0);
    edges.drain(..skipped);
    if edges.is_empty() {
        return Err(MapError::Invalid("the list has no edge".into()));
    }
    shape.check(skipped, &edges, &names)?;
    check_names(&names, first, found)?;
    edges.as_flattened_mut().iter_mut().for_each(|end| end.0 -= first);
    let graph = Graph::new(names.count() - first, edges)?;
    found.push(Map::new(graph.named(names.starting_at(first))?));
    Ok(())
}

#[derive(Default)]
struct List {
    names: Names,
    edges: Vec<[Vertex; 2]>,
    top: Vec<TopLine>,
    /// The columns of the two names, once a line at the top has shown them.
    picks: Option<[usize; 2]>,
    /// A first line with an empty first column. It is an edge if that column stays empty, and the
    /// header of pandas or R if the rows are counted there.
    held: Option<(u64, [String; 2])>,
    has_more_columns: bool,
    shape: Shape,
}

impl List {
    fn take(&mut self, line: Line, columns: &mut Columns, found: &mut Found) -> Result<(), String> {
        let text = line.text.trim_matches(is_blank);
        if text.starts_with(['#', '%', '`']) || text.starts_with("sep=") {
            let first = words(text.trim_start_matches(['#', '%'])).next().unwrap_or_default();
            // The collections SNAP and KONECT say so in their first comment.
            if self.edges.is_empty() && matches!(first, "Directed" | "asym") {
                return Err(directed(&format!("this comment says `{first}`")));
            }
            return Ok(());
        }
        self.take_fields(Line { text, ..line }, columns.split(text)?, found)
    }

    fn take_fields<'a>(
        &mut self,
        Line { number, text }: Line,
        fields: impl Iterator<Item = &'a str> + Clone,
        found: &mut Found,
    ) -> Result<(), String> {
        let fields = fields.filter(|&field| !matches!(field, "--" | "-" | "–" | "—" | "<->" | "↔"));
        let is_top = self.edges.len() < HEADER_LINES;
        let field = |at| fields.clone().nth(at).unwrap_or_default();
        if fields.clone().all(str::is_empty) {
            return Ok(());
        }
        if let Some((header, _)) = self.held.take_if(|_| !field(0).is_empty()) {
            self.skip_header(header, found);
        }
        self.take_held()?;
        if is_top && self.picks.is_none() {
            self.picks = named_columns(fields.clone());
            match self.picks {
                // These may yet be two vertices.
                Some([0, 1]) => self.shape.is_named = fields.clone().count() > 2,
                Some(_) => {
                    self.skip_header(number, found);
                    return Ok(());
                }
                None if field(0).is_empty()
                    && !field(1).is_empty()
                    && !field(2).is_empty()
                    && self.top.iter().all(|it| it.is_one_word) =>
                {
                    (self.picks, self.held) =
                        (Some([1, 2]), Some((number, [1, 2].map(|at| field(at).into()))));
                    return Ok(());
                }
                None => {}
            }
        }

        let picks = self.picks.unwrap_or([0, 1]);
        let (mut ends, mut more, mut width) = (["", ""], None, 0);
        for (at, field) in fields.clone().enumerate() {
            if matches!(field, "->" | "<-" | "-->" | "=>" | "→")
                || at > 1 && field.eq_ignore_ascii_case("directed")
            {
                return Err(directed("this line is an arc"));
            }
            self.shape.columns = at + 1;
            width += usize::from(at < 2 || Shape::may_be_a_name(field));
            match picks.iter().position(|&pick| pick == at) {
                Some(end) => ends[end] = field,
                None if at > 1 && !matches!(field, "" | "{}") => more = more.or(Some(field)),
                None => {}
            }
        }
        let is_one_word = ends[1].is_empty();
        if ends[0].is_empty() || is_one_word && (!is_top || is_number(ends[0])) {
            return Err(TWO_NAMES.into());
        }
        self.shape.is_named |= picks != [0, 1];
        // A loop is no edge. Matrix Market begins with one: its rows, its columns and a count.
        if ends[0] != ends[1] {
            self.shape.take(Line { number, text }, self.edges.len(), width);
        }
        if more.is_some() && !mem::replace(&mut self.has_more_columns, true) {
            found.note("the columns after the two names are ignored");
        }
        let has_weight = more.filter(|_| is_top).map(|it| is_number(it) || it.starts_with('{'));
        let last_word = more.filter(|_| is_top).and_then(|_| fields.last()).map(String::from);
        self.push(
            TopLine { number, has_weight, last_word, is_one_word },
            if is_one_word { [ends[0]; 2] } else { ends },
        )
    }

    fn take_held(&mut self) -> Result<(), String> {
        self.held.take().map_or(Ok(()), |(number, [one, other])| {
            self.push(TopLine { number, ..TopLine::default() }, [&one, &other])
        })
    }

    /// Forgets all the lines up to this one.
    fn skip_header(&mut self, number: u64, found: &mut Found) {
        let first = self.top.first().map_or(number, |line| line.number);
        found.note(format!("the text from line {first} to the edges was skipped as a header"));
        (self.names, self.edges, self.top, self.shape) = Default::default();
    }

    fn push(&mut self, line: TopLine, ends: [&str; 2]) -> Result<(), String> {
        let is_garbled =
            |name: &&&str| !name.is_ascii() && name.contains(char::REPLACEMENT_CHARACTER);
        if let Some(name) = ends.iter().find(is_garbled) {
            return Err(format!(
                "{} has a byte that is not UTF-8: save the file as UTF-8",
                quote(name)
            ));
        }
        if self.edges.len() < HEADER_LINES {
            self.top.push(line);
        }
        let edge = [self.names.vertex(ends[0])?, self.names.vertex(ends[1])?];
        push_edge(&mut self.edges, edge)
    }
}
