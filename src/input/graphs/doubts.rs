//! Looks for signs that a list of edges is not the graph that was meant.

use std::borrow::Cow;

use itertools::Itertools;
use rustc_hash::FxHashMap;
use unicode_normalization::UnicodeNormalization;

use super::heading::is_number;
use super::names::Names;
use crate::input::MapError;
use crate::input::found::Found;
use crate::input::text::{Line, quote};
use crate::maze::Vertex;

/// A list with more names was not typed, so a difference in case is no slip.
const MOST_TYPED_NAMES: u32 = 10_000;

/// How many columns of each line could be names. The lines are counted from 0, as the edges are.
#[derive(Default)]
pub(super) struct Shape {
    /// Whether a header says which columns hold the ends.
    pub is_named: bool,
    /// All the columns of the last line.
    pub columns: usize,
    width: Option<usize>,
    /// How many lines it takes to reach the last that has only two such columns.
    through_last_pair: usize,
    /// The last line whose blanks gave another width than the line above had, and its number in the file.
    last_change: Option<(usize, u64)>,
}

impl Shape {
    /// Whether a further column is neither a weight like `0.5` nor the data of networkx.
    pub fn may_be_a_name(field: &str) -> bool {
        !(field.is_empty()
            || field.starts_with('{')
            || field.contains(['.', ',']) && is_number(field))
    }

    pub fn take(&mut self, line: Line, index: usize, width: usize) {
        if self.width.replace(width).is_some_and(|above| above != width)
            && !line.text.contains(['\t', ',', ';'])
        {
            self.last_change = Some((index, line.number));
        }
        if width <= 2 {
            self.through_last_pair = index + 1;
        }
    }

    /// The `edges` are those of all lines but the first `skipped`.
    pub fn check(
        &self,
        skipped: usize,
        edges: &[[Vertex; 2]],
        names: &Names,
    ) -> Result<(), MapError> {
        if let Some((_, line)) = self.last_change.filter(|&(index, _)| index > skipped) {
            let cause = "this line has more or fewer words than the one above, so they may be names \
                         with blanks (put those in quotes), or lists of neighbours (write an edge a line)";
            return Err(MapError::in_line(line, cause));
        }
        let is_square = edges.len() > 2 && [edges.len(), edges.len() + 1].contains(&self.columns);
        if is_square && edges[0] == [edges[1][1], edges[1][0]] {
            let cause = "this may be an adjacency matrix: write an edge a line";
            return Err(MapError::Invalid(cause.into()));
        }
        if self.is_named || self.through_last_pair > skipped {
            return Ok(());
        }
        other_use(edges, names).map_or(Ok(()), |doubt| {
            Err(MapError::Invalid(format!(
                "{doubt}: name every column in a header, such as `id,source,target` or \
                 `source,target,weight`"
            )))
        })
    }
}

/// Where every line has a third column, one of the first two may hold something other than vertices.
fn other_use(edges: &[[Vertex; 2]], names: &Names) -> Option<String> {
    let counts_from = |first: u64| {
        edges.iter().zip(first..).all(|(edge, at)| names.name(edge[0]).parse() == Ok(at))
    };
    // The first column of `1 2 7`, `2 3 5` counts up too.
    let is_a_path = || edges.windows(2).all(|pair| pair[0][1] == pair[1][0]);
    if edges.len() > 2 && (counts_from(0) || counts_from(1)) && !is_a_path() {
        return Some("the first column numbers the rows, or holds vertices".into());
    }
    // As in `e 1 2`, `a | b` and `Ayr to Bath`.
    let is_constant = |&end: &usize| edges.len() > 1 && edges.iter().map(|it| it[end]).all_equal();
    let mut words = (0..2).filter(is_constant).map(|end| names.name(edges[0][end]));
    let word = words.find(|word| !is_number(word))?;
    Some(format!("{} is on every line, as a vertex or as a mark", quote(word)))
}

/// Looks at the names from vertex `first` on, since those before are a header's.
pub(super) fn check_names(names: &Names, first: u32, found: &mut Found) -> Result<(), MapError> {
    let all = names.starting_at(first);
    if let Some(name) = all.clone().find(|name| is_torn(name)) {
        return Err(MapError::Invalid(format!(
            "{} is no name, but a piece of a nested list or a list of neighbours: write an edge a \
             line, as two names",
            quote(name)
        )));
    }
    // pandas writes `1.0` for `1` in a column that once had an empty cell, and macOS may write `é`
    // as `e` and an accent.
    let plain = |name| match str::strip_suffix(name, ".0") {
        Some(stem) => Cow::from(stem),
        None if name.is_ascii() => name.into(),
        None => name.nfc().collect(),
    };
    if let Some(both) = twins(all.clone(), plain) {
        let cause = format!("{both} are one vertex, or two: spell them alike, or rename one");
        return Err(MapError::Invalid(cause));
    }
    if names.count() <= MOST_TYPED_NAMES
        && let Some(both) = twins(all, |name| name.nfkc().flat_map(char::to_lowercase).collect())
    {
        found.note(format!("{both} were read as two vertices"));
    }
    Ok(())
}

/// Two of the `names` that have the same `plain` form, quoted. Only those that it changes are stored.
fn twins<'a>(
    mut names: impl Iterator<Item = &'a str> + Clone,
    plain: impl Fn(&'a str) -> Cow<'a, str>,
) -> Option<String> {
    let mut changed = FxHashMap::default();
    let both_changed = names.clone().find_map(|name| {
        let form = Some(plain(name)).filter(|form| form != name)?;
        Some((changed.insert(form, name)?, name))
    });
    let (one, other) =
        both_changed.or_else(|| names.find_map(|name| Some((name, *changed.get(name)?))))?;
    Some(format!("{} and {}", quote(one), quote(other)))
}

/// Whether this is what splitting leaves of `[[0, 1], [1, 2]]` or `a: b c`.
fn is_torn(name: &str) -> bool {
    let count = |bracket| name.bytes().filter(|&byte| byte == bracket).count();
    name.ends_with(':') || count(b'[') != count(b']')
}
