//! How a line is cut into cells, and what each cell is.

use itertools::{Either, Itertools};
use unicode_width::UnicodeWidthStr;

use crate::input::{Key, Symbols, Tile, graphemes, is_space};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Layout {
    /// Side by side, each this many columns of text wide.
    Characters(usize),
    /// Between tabs. Each format whose cells stand apart is first turned into this.
    Fields,
}

#[derive(Clone, Copy)]
pub(super) struct Syntax<'a> {
    pub layout: Layout,
    pub key: &'a Key,
    /// A blank, or an empty field, is a cell.
    pub has_blank_cells: bool,
}

impl<'a> Syntax<'a> {
    pub fn new(layout: Layout, symbols: &'a Symbols) -> Self {
        let (key, blank) = match layout {
            Layout::Characters(_) => (&symbols.characters, " "),
            Layout::Fields => (&symbols.words, ""),
        };
        Self { layout, key, has_blank_cells: key.knows(blank) }
    }

    /// Whether an editor that trims lines would take cells off them.
    pub fn may_be_trimmed(&self) -> bool {
        self.has_blank_cells && self.layout != Layout::Fields
    }

    /// The part of a line that holds its cells: no padding, and no quotes of a program's source.
    pub fn row<'t>(&self, text: &'t str) -> &'t str {
        let is_quote = |it: char| matches!(it, '"' | '\'') && self.key.of_char(it).is_none();
        let is_padding = |it: char| is_space(it) && self.key.of_char(it).is_none();
        match self.layout {
            Layout::Fields if self.has_blank_cells => text,
            Layout::Fields => text.trim_end_matches('\t'),
            Layout::Characters(_) => {
                let bare = text.trim_matches(is_space);
                let is_quoted = bare.starts_with(is_quote) && bare.ends_with(is_quote);
                let text = if is_quoted { bare } else { text };
                text.trim_matches(|it| is_padding(it) || is_quote(it))
            }
        }
    }

    /// The cells of a [`row`](Self::row).
    pub fn cells<'t>(&self, row: &'t str) -> impl Iterator<Item = &'t str> + use<'t> {
        match self.layout {
            Layout::Characters(1) => Either::Left(graphemes(row)),
            Layout::Characters(width) => Either::Right(Either::Left(wide_cells(row, width))),
            Layout::Fields => Either::Right(Either::Right(row.split('\t'))),
        }
    }

    #[inline]
    pub fn tile(&self, cell: &str) -> Option<Tile> {
        match self.layout {
            Layout::Characters(2..) => self.key.get(cell).or_else(|| self.wide_tile(cell)),
            _ => self.key.get(cell),
        }
    }

    /// `##`, `# `, `S.` and ` S` are cells, and `#.` is none.
    fn wide_tile(&self, cell: &str) -> Option<Tile> {
        let filled = graphemes(cell).filter(|&part| part != " ");
        let tiles: Vec<Tile> =
            filled.map(|part| self.key.get(part)).dedup().collect::<Option<_>>()?;
        match tiles[..] {
            [] => self.key.get(" "),
            [Tile::Wall] if cell.starts_with(' ') && !cell.ends_with(' ') => None,
            [tile] => Some(tile),
            _ if tiles.contains(&Tile::Wall) => None,
            _ => tiles.into_iter().filter(|&tile| tile != Tile::Floor).exactly_one().ok(),
        }
    }
}

fn wide_cells(mut row: &str, width: usize) -> impl Iterator<Item = &str> {
    graphemes(row).batching(move |parts| {
        let (mut bytes, mut columns) = (0, 0);
        while columns < width
            && let Some(part) = parts.next()
        {
            (bytes, columns) = (bytes + part.len(), columns + part.width());
        }
        let cell;
        (cell, row) = row.split_at(bytes);
        (bytes > 0).then_some(cell)
    })
}
