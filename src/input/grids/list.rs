//! A list of rows as JSON, Python, NumPy, C or Java has it. A row is a list of symbols or a string.

use std::ops::Range;

use itertools::Itertools;

use super::HEAD_LINES;
use super::brackets::{Node, Token, Tokens, parse};
use super::cells::Cells;
use super::nested::{ABRIDGED, CONSTRUCTORS, Grid, Lists, Rows};
use super::syntax::{Layout, Syntax};
use super::table::Table;
use crate::input::found::Found;
use crate::input::symbols::Symbols;
use crate::input::text::{Line, filled_lines, has_a_word, line_ends, lines};
use crate::input::{Map, MapError};

/// A bracket that opens a row or a string, or two lines that are each in brackets.
pub(in crate::input) fn signature(head: &str, symbols: &Symbols) -> bool {
    let opens_row = |at: usize| {
        let mut inside = Tokens::new(head, at + 1..head.len());
        match inside.next() {
            Some(Token::Bare(word)) => CONSTRUCTORS.contains(&word),
            Some(Token::Quoted(_)) => {
                !head[at..].starts_with('(') || matches!(inside.next(), Some(Token::Quoted(_)))
            }
            token => token == Some(Token::Open),
        }
    };
    let is_free = |&(_, opener): &(usize, &str)| symbols.characters.get(opener).is_none();
    let is_row = |line: &Line| {
        line.text.starts_with(['[', '{', '('])
            && line.text.ends_with([']', '}', ')'])
            && symbols.characters.get(&line.text[..1]).is_none()
            && !has_a_word(
                [line.text.replace("False", "").replace("True", "").as_str()].into_iter(),
            )
    };
    head.match_indices(['[', '{', '('])
        .filter(is_free)
        .take(HEAD_LINES)
        .any(|(at, _)| opens_row(at))
        || filled_lines(head).take(HEAD_LINES).filter(is_row).count() > 1
}

pub(in crate::input) fn read(text: &str, found: &mut Found) -> Result<(), MapError> {
    let mut nodes = parse(text)?;
    // What stands before `=` is a type, as in `list[list[int]]`.
    nodes.retain(|it| !text[it.inside().end + 1..].trim_start_matches(' ').starts_with('='));
    let lists = Lists { text, symbols: found.symbols };
    let mut grids = Vec::new();
    for node in &nodes {
        grids.extend(lists.grids_in(node, true)?.into_iter().map(|grid| (node.inside(), grid)));
    }
    if grids.is_empty() {
        let printed = nodes.iter().filter(|node| lists.fills_its_line(node)).collect_vec();
        if printed.len() > 1 {
            return lists.read_printed_rows(&printed, found);
        }
        // One column of strings, or strings of unknown symbols, which the error is to name.
        let strings =
            nodes.iter().find(|node| matches!(node, Node::Flat(_)) && lists.holds_strings(node));
        grids.extend(strings.map(|node| (node.inside(), Grid::new(Rows::Strings(node.inside())))));
    }
    lists.check_are_mazes(&grids)?;
    let (mut outside, mut cursor) = (lines(text).peekable(), Cursor { text, at: 0, line: 1 });
    let (mut last_outer, mut ends) = (0..0, Cursor { text, at: 0, line: 1 });
    for (outer, grid) in grids {
        let mut above = Vec::new();
        if outer != last_outer {
            let (first, last) = (ends.line_at(outer.start), ends.line_at(outer.end));
            above = outside.peeking_take_while(|line| line.number < first).collect();
            outside.peeking_take_while(|line| line.number <= last).for_each(drop);
            last_outer = outer;
        }
        let map = lists.fill(&grid, &mut cursor)?;
        found.push_under(&above, map)?;
    }
    found.end_with(&outside.filter(|line| !line.text.is_empty()).collect_vec())
}

/// Counts lines, for bytes that are asked for in ascending order.
struct Cursor<'a> {
    text: &'a str,
    at: usize,
    line: u64,
}

impl Cursor<'_> {
    fn line_at(&mut self, at: usize) -> u64 {
        self.line += line_ends(&self.text[self.at.min(at)..at]);
        self.at = self.at.max(at);
        self.line
    }
}

impl Lists<'_> {
    /// Refuses a list that a program goes on to change, and one that may be of moves or of cells.
    fn check_are_mazes(&self, grids: &[(Range<usize>, Grid)]) -> Result<(), MapError> {
        let is_of_pairs = |grid: &Grid| match &grid.rows {
            Rows::Lists(rows) => {
                self.text[..rows[0].start].ends_with('(')
                    && self.tokens(rows[0].clone()).count() == 2
            }
            Rows::Strings(_) => false,
        };
        let sets_a_cell = |line: &Line| {
            line.text.split_once("] = ").is_some_and(|(left, right)| {
                let is_literal = |(_, index): (&str, &str)| index.parse::<i64>().is_ok();
                left.rsplit_once("][").is_some_and(is_literal)
                    && right.starts_with(|it: char| it.is_alphanumeric() || "'\"-".contains(it))
            })
        };
        if let Some(line) = lines(self.text).find(sets_a_cell) {
            let cause = "this line changes a cell: print the list, and read that";
            return Err(MapError::in_line(line.number, cause));
        }
        let has_other = grids.iter().any(|(_, grid)| !is_of_pairs(grid));
        for (outer, grid) in grids {
            let after = self.text[outer.end + 1..].trim_start_matches(' ');
            if after.starts_with(".T") {
                return Err(
                    self.fault(outer.end, "this list is turned over: print it, and read that")
                );
            }
            if after.starts_with(['*', '+']) {
                return Err(self.fault(
                    outer.end,
                    "this list is part of a sum or a product: print it, and read that",
                ));
            }
            if has_other && is_of_pairs(grid) {
                return Err(self.fault(
                    outer.start,
                    "this list of pairs is coordinates, or a maze: keep only the mazes",
                ));
            }
        }
        Ok(())
    }

    fn fill(&self, grid: &Grid, cursor: &mut Cursor) -> Result<Map, MapError> {
        let (begins, cells) = match &grid.rows {
            Rows::Strings(inside) => {
                (inside.start, self.fill_strings(self.tokens(inside.clone()).placed(), cursor)?)
            }
            Rows::Lists(rows) => (rows[0].start, self.fill_lists(rows, cursor)?),
        };
        let mut map = cells.into_map()?;
        let (rows, columns) = map.graph.size().unwrap_or_default();
        for (what, stated, count) in
            [("rows", grid.stated[0], rows), ("columns", grid.stated[1], columns)]
        {
            if let Some(stated) = stated.filter(|&stated| stated != u64::from(count)) {
                return Err(self.fault(
                    begins,
                    format!("this list is said to have {stated} {what}, and has {count}"),
                ));
            }
        }
        map.steps = grid.stated[2];
        Ok(map)
    }

    /// `strings` come each with a byte of its line.
    fn fill_strings<'t>(
        &self,
        strings: impl Iterator<Item = (usize, Token<'t>)> + Clone,
        cursor: &mut Cursor,
    ) -> Result<Cells, MapError> {
        let syntax = Syntax::new(Layout::Characters(self.symbols.cell_width), self.symbols);
        syntax.key.check()?;
        let (begins, first) = strings.clone().next().ok_or(MapError::NoGrid)?;
        let width = syntax.cells(&first.symbol()).count();
        let mut cells =
            Cells::new(cursor.line_at(begins), strings.clone().count() as u64, width as u64)?;
        for (row, (at, token)) in strings.enumerate() {
            let line = cursor.line_at(at);
            if !matches!(token, Token::Quoted(_)) {
                return Err(MapError::in_line(
                    line,
                    format!("row {row} is neither a list nor a string"),
                ));
            }
            cells.push_row(line, syntax.cells(&token.symbol()), |cell| syntax.tile(cell), None)?;
        }
        Ok(cells)
    }

    fn fill_lists(&self, rows: &[Range<usize>], cursor: &mut Cursor) -> Result<Cells, MapError> {
        // Each row may be one string, as in `list("S..")`.
        let is_spelt = |row: &Range<usize>| self.text[..row.start].ends_with("list(");
        if rows.iter().all(is_spelt) {
            let strings = rows
                .iter()
                .flat_map(|row| self.tokens(row.clone()).map(|token| (row.start, token)));
            return self.fill_strings(strings, cursor);
        }
        let key = &self.symbols.words;
        key.check()?;
        let width = self.tokens(rows[0].clone()).count() as u64;
        let mut cells = Cells::new(cursor.line_at(rows[0].start), rows.len() as u64, width)?;
        for row in rows {
            let symbols = self.tokens(row.clone()).map(Token::symbol);
            let tile = |cell: &str| key.get(cell).or_else(|| key.get(cell.trim()));
            cells.push_row(cursor.line_at(row.start), symbols, tile, None).map_err(|error| {
                match error {
                    MapError::UnknownSymbol { line, symbol, .. } if symbol == "..." => {
                        MapError::in_line(line, ABRIDGED)
                    }
                    error => error,
                }
            })?;
        }
        Ok(cells)
    }

    fn fills_its_line(&self, node: &Node) -> bool {
        let Node::Flat(inside) = node else { return false };
        let ends_line = |it: Option<char>| it.is_none_or(|it| matches!(it, '\n' | '\r'));
        let is_padding = |it: &char| matches!(it, ' ' | '\t' | ',' | ';');
        !self.text[inside.clone()].contains(['\n', '\r'])
            && ends_line(self.text[..inside.start - 1].chars().rev().find(|it| !is_padding(it)))
            && ends_line(self.text[inside.end + 1..].chars().find(|it| !is_padding(it)))
    }

    /// A loop that prints each row leaves no outer brackets.
    fn read_printed_rows(&self, rows: &[&Node], found: &mut Found) -> Result<(), MapError> {
        let (mut table, mut cursor) =
            (Table::default(), Cursor { text: self.text, at: 0, line: 1 });
        let mut rows =
            rows.iter().map(|row| (cursor.line_at(row.inside().start), row.inside())).peekable();
        for line in lines(self.text) {
            match rows.next_if(|&(number, _)| number <= line.number) {
                Some((_, inside)) => {
                    self.tokens(inside).for_each(|token| table.push(&token.symbol()))
                }
                None => line.text.split_whitespace().for_each(|word| table.push(word)),
            }
            table.end_line();
        }
        table.read(found)
    }
}
