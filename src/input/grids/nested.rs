//! Finds the lists of rows in a tree of brackets.

use std::ops::Range;

use itertools::Itertools;

use super::brackets::{Node, Token, Tokens};
use crate::input::MapError;
use crate::input::symbols::{Symbols, graphemes};
use crate::input::text::{line_ends, quote};

/// What a language may put before a row.
pub(super) const CONSTRUCTORS: [&str; 7] =
    ["vec!", "list", "array", "np.array", "Arrays.asList", "List.of", "new"];

pub(super) enum Rows {
    /// The inside of one list, whose strings are the rows.
    Strings(Range<usize>),
    /// The inside of each row's list.
    Lists(Vec<Range<usize>>),
}

pub(super) struct Grid {
    pub rows: Rows,
    /// What a declaration or an object says of its rows, its columns and T.
    pub stated: [Option<u64>; 3],
}

impl Grid {
    pub fn new(rows: Rows) -> Self {
        Self { rows, stated: [None; 3] }
    }
}

pub(super) struct Lists<'a> {
    pub text: &'a str,
    pub symbols: &'a Symbols,
}

impl<'a> Lists<'a> {
    pub fn tokens(&self, range: Range<usize>) -> Tokens<'a> {
        Tokens::new(self.text, range)
    }

    pub fn fault(&self, at: usize, cause: impl std::fmt::Display) -> MapError {
        MapError::in_line(line_ends(&self.text[..at]) + 1, cause)
    }

    pub fn holds_strings(&self, node: &Node) -> bool {
        let mut tokens = self.tokens(node.inside());
        matches!(tokens.next(), Some(Token::Quoted(_))) && tokens.all(|token| token != Token::Colon)
    }

    /// Whether flat brackets hold strings that are rows, and not cells or words.
    fn holds_rows(&self, node: &Node, is_outermost: bool) -> bool {
        let strings = || self.tokens(node.inside()).map(Token::symbol);
        let vote = |row: &str| {
            let cells = graphemes(row).filter(|&cell| cell != " ");
            cells
                .map(|cell| if self.symbols.characters.get(cell).is_some() { 1 } else { -1 })
                .sum::<i64>()
        };
        let is_several =
            |row: &str| graphemes(row).nth(1).is_some() && self.symbols.words.get(row).is_none();
        let is_list = is_outermost && self.text[..node.inside().start].ends_with(['[', '{']);
        let has_two = strings().nth(1).is_some();
        self.holds_strings(node)
            && strings().any(|row| is_several(&row))
            && (has_two || is_list)
            && (strings().map(|row| vote(&row)).sum::<i64>() > 0
                || is_list && has_two && strings().map(|row| row.len()).all_equal())
    }

    pub fn grids_in(&self, node: &Node, is_outermost: bool) -> Result<Vec<Grid>, MapError> {
        let rows = match node {
            Node::Flat(inside) if self.holds_rows(node, is_outermost) => {
                Rows::Strings(inside.clone())
            }
            Node::Token(_) | Node::Flat(_) => return Ok(Vec::new()),
            Node::Nested(inside, children)
                if children.iter().any(|it| matches!(it, Node::Token(Token::Colon))) =>
            {
                return self.grids_in_object(inside.start, children);
            }
            Node::Nested(inside, children) => match self.rows_of(inside.start, children)? {
                Some(rows) => Rows::Lists(rows),
                None => {
                    return children
                        .iter()
                        .map(|it| self.grids_in(it, false))
                        .flatten_ok()
                        .collect();
                }
            },
        };
        let mut grid = Grid::new(rows);
        if let Some([rows, columns]) = declared_size(&self.text[..node.inside().start - 1]) {
            // An array of C strings has room for their ends too.
            grid.stated = [rows, columns.filter(|_| matches!(grid.rows, Rows::Lists(_))), None];
        }
        Ok(vec![grid])
    }

    /// The rows among `children`, if the first of them is one.
    fn rows_of(
        &self,
        begins: usize,
        children: &[Node],
    ) -> Result<Option<Vec<Range<usize>>>, MapError> {
        let (mut rows, mut nodes) = (Vec::new(), children.iter());
        while let Some(node) = nodes.next() {
            match node {
                // Java has `new int[] {`.
                Node::Token(Token::Bare("new")) => drop(nodes.nth(1)),
                Node::Token(Token::Bare(word)) if CONSTRUCTORS.contains(word) => {}
                Node::Flat(inside) if !rows.is_empty() || self.is_row(node) => {
                    rows.push(inside.clone())
                }
                _ if rows.is_empty() => return Ok(None),
                _ => {
                    return Err(self.fault(
                        begins,
                        match node {
                            Node::Token(Token::Bare("...")) => ABRIDGED.into(),
                            _ => format!("row {} is not a list of symbols", rows.len()),
                        },
                    ));
                }
            }
        }
        // `np.array(['S', 'D'])` has no rows of its own.
        let is_call = rows.len() == 1 && self.text[..begins].ends_with('(');
        Ok((!rows.is_empty() && !is_call).then_some(rows))
    }

    fn is_row(&self, node: &Node) -> bool {
        !self.holds_rows(node, false)
            && self.tokens(node.inside()).all(|token| token != Token::Colon)
    }

    fn grids_in_object(&self, begins: usize, children: &[Node]) -> Result<Vec<Grid>, MapError> {
        let (mut key, mut owner, mut grids, mut stated) =
            (String::new(), String::new(), Vec::new(), [None; 3]);
        for (node, next) in children.iter().zip(children.iter().skip(1).map(Some).chain([None])) {
            match (node, next) {
                (Node::Token(token), Some(Node::Token(Token::Colon))) => {
                    key = token.symbol().into()
                }
                (Node::Token(Token::Bare(value)), _) => match &*key.to_ascii_lowercase() {
                    "rows" | "height" => stated[0] = value.parse().ok(),
                    "columns" | "cols" | "width" => stated[1] = value.parse().ok(),
                    "steps" | "t" => stated[2] = value.parse().ok(),
                    _ => {}
                },
                _ => {
                    let more = self.grids_in(node, false)?;
                    if !more.is_empty() && !grids.is_empty() {
                        let (one, other) = (quote(&owner), quote(&key));
                        let cause =
                            format!("both {one} and {other} are lists of rows: keep only the maze");
                        return Err(self.fault(begins, cause));
                    }
                    if !more.is_empty() {
                        (owner, grids) = (key.clone(), more);
                    }
                }
            }
        }
        for grid in &mut grids {
            grid.stated = std::array::from_fn(|at| grid.stated[at].or(stated[at]));
        }
        Ok(grids)
    }
}

pub(super) const ABRIDGED: &str = "NumPy left out cells here: print the array with `tolist()`";

/// The sizes in a declaration `int a[3][4] =` at the end of `text`. Either may be left out.
fn declared_size(text: &str) -> Option<[Option<u64>; 2]> {
    let text = text.trim_end().strip_suffix('=')?.trim_end();
    let (text, columns) = text.strip_suffix(']')?.rsplit_once('[')?;
    let (_, rows) = text.strip_suffix(']')?.rsplit_once('[')?;
    Some([rows, columns].map(|size| size.trim().parse().ok()))
}
