//! Finds the lists of rows in a tree of brackets.

use std::ops::Range;

use itertools::Itertools;

use super::brackets::{Node, Token, Tokens};
use crate::input::{MapError, Symbols, graphemes, quote};
use crate::maze::Maze;

/// What a language may put before a row.
pub(super) const CONSTRUCTORS: [&str; 7] =
    ["vec!", "list", "array", "np.array", "Arrays.asList", "List.of", "new"];

pub(super) struct Grid {
    /// The bytes of each row: its string, or the inside of its list.
    pub rows: Vec<Range<usize>>,
    pub has_strings: bool,
    /// What a declaration or an object says of its rows, its columns and T.
    pub stated: [Option<u64>; 3],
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
        MapError::at_byte(self.text, at, cause)
    }

    /// The grid whose rows are the strings in flat brackets. Of too many, it has enough to be refused.
    pub fn of_strings(&self, node: &Node) -> Grid {
        let rows = self.tokens(node.inside()).places().take(Maze::MAX_CELLS as usize + 1).collect();
        Grid { rows, has_strings: true, stated: [None; 3] }
    }

    pub fn holds_strings(&self, node: &Node) -> bool {
        let mut tokens = self.tokens(node.inside());
        matches!(tokens.next(), Some(Token::Quoted(_))) && tokens.all(|token| token != Token::Colon)
    }

    /// Whether flat brackets hold strings that are rows, and not cells or words.
    fn holds_rows(&self, node: &Node, is_outermost: bool) -> bool {
        let strings = || self.tokens(node.inside()).map(Token::symbol);
        let vote = |cell: &str| if self.symbols.characters.knows(cell) { 1 } else { -1 };
        let votes = |row: &str| graphemes(row).filter(|&it| it != " ").map(vote).sum::<i64>();
        let is_list = is_outermost && self.text[..node.inside().start].ends_with(['[', '{']);
        let has_two = strings().nth(1).is_some();
        self.holds_strings(node)
            && strings().any(|row| self.symbols.is_several(&row))
            && (has_two || is_list)
            && (strings().map(|row| votes(&row)).sum::<i64>() > 0
                || is_list && has_two && strings().map(|row| row.len()).all_equal())
    }

    pub fn grids_in(&self, node: &Node, is_outermost: bool) -> Result<Vec<Grid>, MapError> {
        let is_colon = |node: &Node| matches!(node, Node::Token(Token::Colon));
        let mut grid = match node {
            Node::Flat(_) if self.holds_rows(node, is_outermost) => self.of_strings(node),
            Node::Token(_) | Node::Flat(_) => return Ok(Vec::new()),
            Node::Nested(inside, nodes) if nodes.iter().any(is_colon) => {
                return self.grids_in_object(inside.start, nodes);
            }
            Node::Nested(inside, nodes) => match self.of_lists(inside.start, nodes)? {
                Some(grid) => grid,
                None => {
                    return nodes.iter().map(|it| self.grids_in(it, false)).flatten_ok().collect();
                }
            },
        };
        if let Some([rows, columns]) = declared_size(&self.text[..node.inside().start - 1]) {
            // An array of C strings has room for their ends too.
            grid.stated = [rows, columns.filter(|_| !grid.has_strings), None];
        }
        Ok(vec![grid])
    }

    /// The grid whose rows are these `children`, if the first of them is one.
    fn of_lists(&self, begins: usize, children: &[Node]) -> Result<Option<Grid>, MapError> {
        let is_row = |node: &Node| {
            !self.holds_rows(node, false) && !self.tokens(node.inside()).contains(&Token::Colon)
        };
        let (mut rows, mut nodes) = (Vec::new(), children.iter());
        while let Some(node) = nodes.next() {
            match node {
                // Java has `new int[] {`.
                Node::Token(Token::Bare("new")) => drop(nodes.nth(1)),
                Node::Token(Token::Bare(word)) if CONSTRUCTORS.contains(word) => {}
                Node::Flat(inside) if !rows.is_empty() || is_row(node) => rows.push(inside.clone()),
                _ if rows.is_empty() => return Ok(None),
                Node::Token(Token::Bare("...")) => return Err(self.fault(begins, ABRIDGED)),
                _ => {
                    let cause = format!("row {} is not a list of symbols", rows.len());
                    return Err(self.fault(begins, cause));
                }
            }
        }
        // `np.array(['S', 'D'])` has no rows of its own.
        let is_call = rows.len() == 1 && self.text[..begins].ends_with('(');
        // Each row may be one string, as in `list("S..")`.
        let has_strings = rows.iter().all(|row| self.text[..row.start].ends_with("list("));
        Ok((!rows.is_empty() && !is_call).then_some(Grid { rows, has_strings, stated: [None; 3] }))
    }

    fn grids_in_object(&self, begins: usize, children: &[Node]) -> Result<Vec<Grid>, MapError> {
        let (mut key, mut owner, mut stated) = (String::new(), String::new(), [None; 3]);
        let mut grids = Vec::new();
        for (at, node) in children.iter().enumerate() {
            match (node, children.get(at + 1)) {
                (Node::Token(name), Some(Node::Token(Token::Colon))) => key = name.symbol().into(),
                (Node::Token(Token::Bare(value)), _) => match &*key.to_ascii_lowercase() {
                    "rows" | "height" => stated[0] = value.parse().ok(),
                    "columns" | "cols" | "width" => stated[1] = value.parse().ok(),
                    "steps" | "t" => stated[2] = value.parse().ok(),
                    _ => {}
                },
                _ => match self.grids_in(node, false)? {
                    more if more.is_empty() => {}
                    more if grids.is_empty() => (owner, grids) = (key.clone(), more),
                    _ => {
                        let both = format!("both {} and {}", quote(&owner), quote(&key));
                        let cause = format!("{both} are lists of rows: keep only the maze");
                        return Err(self.fault(begins, cause));
                    }
                },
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
