//! Refuses a table that keeps the rule for edges, and may yet mean another graph.

use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;

use super::Names;
use super::layout::{Layout, occurs};
use super::row::{BLANKS, is_data, is_number};
use crate::input::{Found, MapError, invalid, quote};
use crate::maze::Vertex;

/// A list with more names was not typed, so a difference in case is no slip.
const MOST_TYPED_NAMES: u32 = 10_000;

/// A table that was read to its end.
pub(super) struct Doubts<'a> {
    pub layout: &'a Layout,
    pub ends: [usize; 2],
    pub edges: &'a [[Vertex; 2]],
    pub names: &'a Names,
}

impl Doubts<'_> {
    pub fn check(&self, found: &mut Found) -> Result<(), MapError> {
        let (Self { layout, names, .. }, is_given) = (self, found.notation.columns.is_some());
        let doubt = self.first_row(is_given).map(|it| format!("line {}: {it}", layout.line));
        let notation = (!layout.is_header && !is_given).then(|| self.other_notation());
        if let Some(cause) = notation.flatten().or(doubt).or_else(|| spelling(names)) {
            return Err(invalid(cause));
        }
        let fold = |name: &&str| String::from_iter(name.nfkc().flat_map(char::to_lowercase));
        let typed = names.all().take_while(|_| names.count() <= MOST_TYPED_NAMES);
        if let Some(twin) = typed.duplicates_by(fold).next() {
            let both = names.all().filter(|name| fold(name) == fold(&twin)).take(2).map(quote);
            found.note(format!("{} were read as two vertices", both.format(" and ")));
        }
        Ok(())
    }

    /// Whether the first row leaves open if it is a header, or what divides it.
    fn first_row(&self, is_given: bool) -> Option<&'static str> {
        let Self { layout: Layout { first, below, is_header, .. }, ends, edges, names } = self;
        let is_open = first[2..].iter().all(|it| is_data(it)) && !is_given;
        // pandas numbers columns that have no names.
        let are_labels = first[..2] == ["0", "1"] && names.all().skip(2).all(|it| !is_number(it));
        let is_new = |it: &String| are_labels || !is_data(it) && !occurs(it, below);
        let is_spaced = |row: &Vec<String>| {
            let text = row.iter().take(2).join(",");
            text.splitn(3, BLANKS).nth(2).is_some_and(|rest| rest.split(BLANKS).all(is_number))
        };
        let is_alone = || edges[1..].as_flattened().iter().all(|end| !edges[0].contains(end));
        let is_mirrored = below.first().is_some_and(|it| it.first() == first.get(1));
        let vertex = |name: &str| names.find(name).filter(|_| *is_header && !is_number(name));
        Some(match ends.map(|at| vertex(&first[at])) {
            [Some(one), Some(other)] if edges.contains(&[one, other]) => {
                "this header comes again as a row: remove that"
            }
            [Some(_), _] | [_, Some(_)] if is_open => {
                "this is a header (name it with --columns), or an edge (add a header)"
            }
            _ if below.iter().chain([first]).all(is_spaced) => {
                "the columns may be between blanks, with a decimal comma: add a header"
            }
            _ if *is_header && !is_given && first[0].is_empty() && is_mirrored => {
                "this may head an adjacency matrix: write an edge a line"
            }
            _ if *is_header || edges.len() < 3 || is_given && first.len() == 2 => return None,
            _ if !first.iter().all(is_new) || !is_alone() => return None,
            _ => "this is a header (name it with --columns), or a lone edge (move it down)",
        })
    }

    /// Notations in which the first two fields of a line are no edge.
    fn other_notation(&self) -> Option<String> {
        let Self { layout: Layout { first, .. }, edges, names, .. } = self;
        if let Some(piece) = names.all().find(|name| is_torn(name)).map(quote) {
            let doubt = "may be a piece of a nested list or of lists of neighbours";
            return Some(format!("{piece} {doubt}: write two names a line, or add a header"));
        }
        let (rows, name) = (edges.len(), |row: usize, end: usize| names.name(edges[row][end]));
        let has_numbers = rows > 1 && first.iter().skip(2).any(|it| is_number(it));
        let counts_from = |first| (0..rows).all(|row| name(row, 0).parse() == Ok(first + row));
        // The first column of `1 2 7`, `2 3 5` counts up too.
        let is_path = || edges.windows(2).all(|pair| pair[0][1] == pair[1][0]);
        let is_mark = |end| !is_number(name(0, end)) && edges.iter().map(|it| it[end]).all_equal();
        let is_square = || rows > 2 && rows == first.len() && edges[0][0] == edges[1][1];
        let doubt = match () {
            () if self.are_counts() => "a graph under its counts `N M` (--from contest)",
            () if is_square() && name(0, 0).parse() == Ok(0.0) => "an adjacency matrix",
            () if has_numbers && rows > 2 && (0..2).any(counts_from) && !is_path() => {
                "numbered rows"
            }
            () if has_numbers && (0..2).any(is_mark) => "edges with one mark on every line",
            () => return None,
        };
        let cure = "name the columns of the ends, in a header or with --columns";
        Some(format!("this may be {doubt}; {cure}"))
    }

    /// Whether the rows are graphs of a contest, each under its `N M`, and at most a line for the ends.
    fn are_counts(&self) -> bool {
        let number = |&vertex: &Vertex| self.names.name(vertex).parse::<usize>().ok();
        let is_within = |end, vertices| (Some(0)..=number(vertices)).contains(&number(end));
        let mut edges = self.edges;
        while let [[vertices, count], rest @ ..] = edges
            && let Some((graph, rest)) = number(count).and_then(|it| rest.split_at_checked(it))
            && graph.as_flattened().iter().all(|end| is_within(end, vertices))
        {
            edges = rest;
        }
        self.edges.len() > 2 && number(&self.edges[0][1]) > Some(1) && edges.len() < 2
    }
}

/// Whether this is what splitting leaves of `[[0, 1], [1, 2]]`, `a: b c` or `a {}`.
fn is_torn(name: &str) -> bool {
    let count = |marks: [char; 2]| name.matches(marks).count();
    name.ends_with([':', ',', ';'])
        || name.starts_with('{')
        || count(['[', '{']) != count([']', '}'])
}

/// pandas writes `1.0` for `1` beside an empty cell, and macOS may write `é` as `e` and an accent.
fn spelling(names: &Names) -> Option<String> {
    let mut marked = names.all().filter(|name| name.contains(['\n', '#']));
    if let Some(name) = marked.find(|name| name.contains('\n') || name.contains(" # ")) {
        return Some(format!("a comment or a stray quote has run into the name {}", quote(name)));
    }
    names.all().filter(|name| name.ends_with(".0") || !name.is_ascii()).find_map(|name| {
        let plain = name.strip_suffix(".0").map_or_else(|| name.nfc().collect(), String::from);
        let both = format!("{} and {}", quote(&plain), quote(name));
        names.find(&plain).filter(|_| plain != name)?;
        Some(format!("{both} are one vertex, or two: spell them alike, or rename one"))
    })
}
