//! A list of rows as JSON, Python, NumPy, C or Java has it. A row is a list of symbols or a string.

use std::ops::Range;

use itertools::{Itertools, izip};

use super::HEAD_LINES;
use super::brackets::{Node, Token, Tokens, parse};
use super::cells::Cells;
use super::nested::{ABRIDGED, CONSTRUCTORS, Grid, Lists};
use super::syntax::{Layout, Syntax};
use super::table::Table;
use crate::input::{
    Found, LINE_ENDS, Line, Map, MapError, Symbols, filled_lines, has_a_word, line_ends, lines,
};

/// A bracket that opens a row or a string, or two lines that are each in brackets.
pub fn signature(head: &str, symbols: &Symbols) -> bool {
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
    let is_free = |&(_, opener): &(usize, &str)| !symbols.characters.knows(opener);
    let is_row = |line: &Line| {
        line.text.starts_with(['[', '{', '('])
            && line.text.ends_with([']', '}', ')'])
            && !symbols.characters.knows(&line.text[..1])
            && !has_a_word(line.text.split("False").flat_map(|it| it.split("True")))
    };
    let openers = head.match_indices(['[', '{', '(']).filter(is_free);
    openers.take(HEAD_LINES).any(|(at, _)| opens_row(at))
        || filled_lines(head).take(HEAD_LINES).filter(is_row).count() > 1
}

pub fn read(text: &str, found: &mut Found) -> Result<(), MapError> {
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
        grids.extend(strings.map(|node| (node.inside(), lists.of_strings(node))));
    }
    lists.check_are_mazes(&grids)?;
    let (mut outside, mut line_of_row) = (lines(text).peekable(), line_counter(text));
    let (mut last_outer, mut line_at) = (0..0, line_counter(text));
    for (outer, grid) in grids {
        let mut above = Vec::new();
        if outer != last_outer {
            let (first, last) = (line_at(outer.start), line_at(outer.end));
            above = outside.peeking_take_while(|line| line.number < first).collect();
            outside.peeking_take_while(|line| line.number <= last).for_each(drop);
            last_outer = outer;
        }
        found.push_under(&above, lists.fill(&grid, &mut line_of_row)?)?;
    }
    found.end_with(&outside.collect_vec())
}

/// Gives the line of a byte of `text`, for bytes that are asked for in ascending order.
fn line_counter(text: &str) -> impl FnMut(usize) -> u64 {
    let (mut counted, mut line) = (0, 1);
    move |at| {
        line += line_ends(&text[counted..], ..at.saturating_sub(counted));
        counted = counted.max(at);
        line
    }
}

impl Lists<'_> {
    /// Refuses a list that a program goes on to change, and one that may be of moves or of cells.
    fn check_are_mazes(&self, grids: &[(Range<usize>, Grid)]) -> Result<(), MapError> {
        let is_of_pairs = |Grid { rows, has_strings, .. }: &Grid| {
            let is_tuple = !has_strings && self.text[..rows[0].start].ends_with('(');
            is_tuple && self.tokens(rows[0].clone()).count() == 2
        };
        let sets_a_cell = |line: &Line| {
            let Some((left, right)) = line.text.split_once("] = ") else { return false };
            left.rsplit_once("][").is_some_and(|(_, index)| index.parse::<i64>().is_ok())
                && right.starts_with(|it: char| it.is_alphanumeric() || "'\"-".contains(it))
        };
        if let Some(line) = lines(self.text).find(sets_a_cell) {
            return Err(line.fault("this line changes a cell: print the list, and read that"));
        }
        let has_other = grids.iter().any(|(_, grid)| !is_of_pairs(grid));
        for (outer, grid) in grids {
            let after = self.text[outer.end + 1..].trim_start_matches(' ');
            let (at, cause) = match after.as_bytes() {
                [b'.', b'T', ..] => (outer.end, "is turned over: print it, and read that"),
                [b'*' | b'+', ..] => {
                    (outer.end, "is part of a sum or a product: print it, and read that")
                }
                _ if !has_other || !is_of_pairs(grid) => continue,
                _ => (outer.start, "of pairs is coordinates, or a maze: keep only the mazes"),
            };
            return Err(self.fault(at, format!("this list {cause}")));
        }
        Ok(())
    }

    fn fill(&self, grid: &Grid, mut line_at: impl FnMut(usize) -> u64) -> Result<Map, MapError> {
        let Grid { rows, has_strings, stated } = grid;
        let syntax = Syntax::new(Layout::Characters(self.symbols.cell_width), self.symbols);
        let key = if *has_strings { syntax.key } else { &self.symbols.words };
        key.check()?;
        let tokens = |row: &Range<usize>| self.tokens(row.clone());
        let width =
            |token: Token| if *has_strings { syntax.cells(&token.symbol()).count() } else { 1 };
        let size = [rows.len(), tokens(&rows[0]).map(width).sum()].map(|it| it as u64);
        let mut cells = Cells::new(line_at(rows[0].start), size[0], size[1])?;
        for (index, row) in rows.iter().enumerate() {
            let line = line_at(row.start);
            let pushed = if *has_strings {
                let Ok(string @ Token::Quoted(_)) = tokens(row).exactly_one() else {
                    let cause = format!("row {index} is neither a list nor a string");
                    return Err(MapError::in_line(line, cause));
                };
                cells.push_row(line, syntax.cells(&string.symbol()), |it| syntax.tile(it))
            } else {
                let tile = |cell: &str| key.get(cell).or_else(|| key.get(cell.trim()));
                cells.push_row(line, tokens(row).map(Token::symbol), tile)
            };
            if matches!(&pushed, Err(MapError::UnknownSymbol { symbol, .. }) if symbol == "...") {
                return Err(MapError::in_line(line, ABRIDGED));
            }
            pushed?;
        }
        for (what, stated, count) in izip!(["rows", "columns"], stated, size) {
            if let Some(stated) = stated.filter(|&stated| stated != count) {
                let cause = format!("this list is said to have {stated} {what}, and has {count}");
                return Err(self.fault(rows[0].start, cause));
            }
        }
        Ok(Map { steps: stated[2], ..cells.into_map()? })
    }

    fn fills_its_line(&self, node: &Node) -> bool {
        let Node::Flat(inside) = node else { return false };
        let ends_line = |it: Option<char>| it.is_none_or(|it| matches!(it, '\n' | '\r'));
        let is_padding = |it: &char| matches!(it, ' ' | '\t' | ',' | ';');
        !self.text[inside.clone()].contains(LINE_ENDS)
            && ends_line(self.text[..inside.start - 1].chars().rev().find(|it| !is_padding(it)))
            && ends_line(self.text[inside.end + 1..].chars().find(|it| !is_padding(it)))
    }

    /// A loop that prints each row leaves no outer brackets.
    fn read_printed_rows(&self, rows: &[&Node], found: &mut Found) -> Result<(), MapError> {
        let (mut table, mut line_at) = (Table::default(), line_counter(self.text));
        let mut rows = rows.iter().map(|it| (line_at(it.inside().start), it.inside())).peekable();
        for line in lines(self.text) {
            match rows.next_if(|&(number, _)| number <= line.number) {
                Some((_, inside)) => table.push_line(self.tokens(inside).map(Token::symbol)),
                None => table.push_line(line.text.split_whitespace()),
            }
        }
        table.read(found)
    }
}
