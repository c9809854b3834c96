//! A table of edges, as networkx, igraph, pandas and spreadsheets write it.

use itertools::Itertools;

use super::columns::{Sign, end_columns, pairs, unclear, weights};
use super::doubts::Doubts;
use super::layout::{Layout, MARKS, occurs};
use super::row::{BLANKS, Row, entries, is_data, is_dict, is_number};
use super::{Collector, Names, Way};
use crate::input::{
    Found, Line, Lines, MAX_BYTES, Map, MapError, Symbols, invalid, is_blank, is_space, quote,
    words,
};

const TWO_SIDED: &str = "`bip` says that each column numbers its own vertices: name them apart";
const COMMENT_OR_EDGE: &str =
    "this is a comment (put a blank after its mark) or an edge (add a header)";

/// Any two columns could be a grid too, so only networkx's `{}` and a usual header are signs.
pub fn signature(head: &str, _: &Symbols) -> bool {
    Layout::of(head, None).is_some_and(|Layout { delimiter, first, below, .. }| {
        let has_dict = |row: &Vec<String>| {
            row.iter().skip(1).any(|it| is_dict(it)) && !row.concat().contains('=')
        };
        // A maze's title may be `from S to D`.
        let is_prose = |[one, other]: [usize; 2]| {
            delimiter == BLANKS
                && (one.abs_diff(other) > 1
                    || below.first().is_some_and(|it| it.len() < first.len()))
        };
        pairs(&first).any(|(sign, ends)| sign < Sign::Numbered && !is_prose(ends))
            || [&first].into_iter().chain(below.first()).any(has_dict)
    })
}

pub fn read(lines: &mut Lines, found: &mut Found) -> Result<(), MapError> {
    let given = found.notation.columns.as_ref();
    let no_edge = || invalid("the list has no edge");
    let layout = Layout::of(lines.ahead(), given).ok_or_else(no_edge)?;
    let ends = end_columns(&layout.first, layout.is_header, given).map_err(MapError::Invalid)?;
    let (is_unnamed, way) = (!layout.is_header && given.is_none(), Way::Both);
    let (names, mut collector) = (Names::default(), Collector::new(found.notation));
    let columns = (0..layout.first.len()).map(|at| layout.column(at)).collect_vec();
    let is_other = |at: &usize| !ends.contains(at) && !is_dict(&layout.first[*at]);
    let others = (0..columns.len()).filter(is_other).collect_vec();
    others.iter().for_each(|&at| collector.offer(&columns[at]));
    let weighed = collector.weighed.as_ref().and_then(|name| weights(&columns, name));
    let weighed = weighed.filter(is_other).map(|at| (at, columns[at].clone()));
    if let Some((_, name)) = &weighed {
        collector.weighed = Some(name.clone());
    }
    let mut table =
        Table { layout, ends, is_unnamed, way, weighed, decimal_mark: None, names, collector };
    // `held` is a row whose last field is still within its quotes.
    let (mut row, mut held) = (Row::new(table.layout.delimiter), String::new());
    lines.each(|line @ Line { text, .. }| {
        match (held.len(), text.bytes().filter(|&byte| byte == b'"').count() % 2) {
            (0, _) if table.skips(line, &mut row)? => {}
            (0, odd) if odd == 0 || !row.opens_quote(text) => table.take(text, &mut row)?,
            (MAX_BYTES.., _) => return Err("a quote above is not closed".into()),
            (1.., 1) => table.take(&(std::mem::take(&mut held) + text), &mut row)?,
            _ => held.extend([text, "\n"]),
        }
        Ok(())
    })?;
    if !held.is_empty() {
        return Err(invalid(format!("a quote is not closed in {}", quote(&held))));
    }
    let Table { layout, names, collector, .. } = table;
    collector.edges.first().ok_or_else(no_edge)?;
    Doubts { layout: &layout, ends, edges: &collector.edges, names: &names }.check(found)?;
    layout.title.inspect(|&line| found.skip_title(line));
    if layout.is_header || !others.is_empty() {
        let [from, to] = ends.map(|at| quote(&columns[at]));
        found.note(format!("the ends of an edge are {from} and {to}"));
    }
    let map = collector.finish(names.count(), found)?;
    found.maps.push(Map { graph: map.graph.named(names.all())?, ..map });
    Ok(())
}

struct Table {
    layout: Layout,
    ends: [usize; 2],
    /// Neither a header nor the user says which columns hold the ends.
    is_unnamed: bool,
    /// That of an edge whose row does not say.
    way: Way,
    /// The place and the name of the column of weights.
    weighed: Option<(usize, String)>,
    /// The point or the comma, once a weight has had one.
    decimal_mark: Option<char>,
    names: Names,
    collector: Collector,
}

impl Table {
    /// Whether this line is no edge: it is empty, a title, the header or a comment.
    fn skips(&mut self, Line { number, text }: Line, row: &mut Row) -> Result<bool, String> {
        let Layout { line, is_header, first, below, .. } = &self.layout;
        let is_top = number < line + u64::from(*is_header);
        let Some(comment) = text.trim_start_matches(is_blank).strip_prefix(MARKS) else {
            return Ok(is_top || text.chars().all(is_space));
        };
        let (is_spaced, is_prose) = (row.delimiter == BLANKS, comment.starts_with([' ', '#', '%']));
        let fields = row.split(comment).map(String::from).collect_vec();
        let fits = fields.len() == first.len();
        let named = pairs(&fields).find(|&(sign, _)| is_top && fits && sign < Sign::Numbered);
        let is_row = fits && (!self.is_unnamed || fields[2..].iter().all(|it| is_data(it)))
            || fields.last().is_some_and(|it| is_dict(it))
            // The few rows that are no comments may all have the wrong delimiter in a name.
            || self.is_unnamed && fields.len() == 1 && hides_a_row(comment, first);
        // The collections SNAP and KONECT say what a graph is in their first comment.
        match (words(comment).next().filter(|_| is_top), named) {
            (Some("Directed" | "asym"), _) => self.way = Way::Forward,
            (Some("bip"), _) => return Err(TWO_SIDED.into()),
            _ if *is_header => return Ok(is_top || fields.len() < 2 || is_spaced && is_prose),
            // As in `# time source target`.
            (_, Some((_, [one, other]))) if self.is_unnamed && one.max(other) > 1 => {
                return Err(unclear(fields.iter()));
            }
            _ if is_prose || named.is_some() || !is_row => {}
            // `#1 2` is an edge that was taken out, if 1 is a vertex.
            _ if self.names.find(&fields[0]).is_some()
                || first.contains(&fields[0])
                || occurs(&fields[0], below) => {}
            _ => return Err(COMMENT_OR_EDGE.into()),
        }
        Ok(true)
    }

    fn take(&mut self, text: &str, row: &mut Row) -> Result<(), String> {
        let (line, width) = (self.layout.line, self.layout.first.len());
        let fields = row.split(if self.layout.is_header { text } else { without_comment(text) });
        let (mut ends, mut way, mut count) = (["", ""], self.way, 0);
        for (at, field) in fields.clone().enumerate() {
            // A spreadsheet pads its rows.
            count += usize::from(at < width || !field.is_empty());
            match self.ends.iter().position(|&end| end == at) {
                Some(end) => ends[end] = field,
                None if is_dict(field) => {
                    entries(field).try_for_each(|(key, value)| self.collector.set(key, value))?
                }
                None if field.is_empty() || at >= width => {}
                None if self.is_unnamed && !is_number(field) => {
                    return Err(unclear(fields) + ", or quote names with blanks");
                }
                None if field == "<-" => return Err("write a directed edge as `->`".into()),
                None => way = Way::of_field(&self.layout.first[at], field).unwrap_or(way),
            }
        }
        if count != width {
            let cure = match self.layout.is_header {
                true => "the header must name every column, also one of row names",
                false => {
                    "write an edge a line, quote names with blanks, put `#` before a title, or try --from contest"
                }
            };
            let counts = format!("this row has {count} fields, and line {line} has {width}");
            return Err(format!("{counts}: {cure}"));
        }
        if ends.iter().any(|end| end.is_empty()) {
            return Err("an edge is two names, and one of them is empty".into());
        }
        if let Some((at, column)) = &self.weighed {
            let weight = fields.clone().nth(*at).unwrap_or_default();
            let mark = weight.chars().find(|it| ".,".contains(*it) && self.layout.delimiter == ';');
            // One of the two then groups thousands.
            if mark.is_some_and(|mark| *self.decimal_mark.get_or_insert(mark) != mark) {
                return Err("some weights have a point and some a comma: keep to one".into());
            }
            let weight = mark.map_or(weight.into(), |it| weight.replace(it, "."));
            self.collector.set(column, &weight)?;
        }
        self.collector.push([self.names.vertex(ends[0])?, self.names.vertex(ends[1])?], way)
    }
}

/// Whether some other delimiter would divide both a comment and the `first` row.
fn hides_a_row(comment: &str, first: &[String]) -> bool {
    [BLANKS, ',', ';'].into_iter().any(|it| comment.contains(it) && first.concat().contains(it))
}

/// In `Room #2`, `C#` and `"a #b"`, the `#` begins no comment.
fn without_comment(text: &str) -> &str {
    let is_comment = |&(before, after): &(&str, &str)| {
        before.ends_with(|it: char| is_blank(it) || it.is_ascii_digit())
            && !after.starts_with(|it: char| it.is_ascii_digit())
            && before.matches(['"', '{', '}']).count() % 2 == 0
    };
    text.split_once('#').filter(is_comment).map_or(text, |(before, _)| before)
}
