//! What each symbol of a grid stands for, as a [`Notation`] has it.

use itertools::{Either, Itertools};
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use super::{Blanks, MapError, Notation, Place, invalid, is_space, quote, words};

/// What a symbol stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Tile {
    Floor,
    Wall,
    Start,
    Door,
    /// Floor whose symbol is part of a rule: an arrow, a number, or a place to visit.
    Marked,
}

impl Tile {
    pub fn is_an_end(self) -> bool {
        matches!(self, Self::Start | Self::Door)
    }
}

/// Each character is a symbol.
type Legend<'a> = &'a [(&'a str, Tile)];

const USUAL: Legend =
    &[(".", Tile::Floor), ("Xx#", Tile::Wall), ("Ss", Tile::Start), ("Dd", Tile::Door)];
const DIGITS: Legend = &[("0", Tile::Floor), ("123456789", Tile::Marked)];

/// The keys of one notation. `--floor 10` is two symbols where cells stand side by side, and one
/// where they stand apart.
pub(super) struct Symbols {
    pub characters: Key,
    pub words: Key,
    /// How many columns of text a cell takes, where cells stand side by side.
    pub cell_width: usize,
    /// The notation adds no symbol.
    pub are_usual: bool,
    /// Each symbol is one ASCII character that is neither a digit nor a separator.
    pub suit_judge_input: bool,
    pub needs_marks: [bool; 2],
    /// A tour begins at a marked start, but does without one.
    pub start_is_optional: bool,
}

impl Symbols {
    pub fn new(notation: &Notation) -> Self {
        let marks = notation.start.iter().chain(notation.doors());
        let entries = notation.floor.iter().chain(&notation.wall).map(String::as_str);
        let all = entries.clone().chain(marks.filter_map(|place| place.symbol()));
        let is_plain = notation.blanks != Some(Blanks::Floor) && !notation.has_marked_rules();
        let is_simple = |entry: &str| {
            characters(entry).iter().all(|it| it.len() == 1 && !it.starts_with(is_space))
                && !entry.contains(|it: char| it.is_ascii_digit())
                && !words(entry).any(|word| word.len() > 1 && is_one_word(word))
        };
        let is_repeated =
            |entry: &&str| graphemes(entry).nth(1).is_some() && graphemes(entry).all_equal();
        let cell_width = entries.filter(is_repeated).map(str::width).max().unwrap_or(1).max(1);
        Self {
            characters: Key::of_characters(notation, USUAL),
            words: Key::of_words(notation),
            cell_width,
            are_usual: all.clone().next().is_none() && is_plain,
            suit_judge_input: all.clone().all(is_simple) && cell_width == 1 && is_plain,
            needs_marks: notation.needs_marks(),
            start_is_optional: notation.tour && notation.start.is_none(),
        }
    }

    /// Whether `text` is more than one cell, even where cells stand apart.
    pub fn is_several(&self, text: &str) -> bool {
        graphemes(text).nth(1).is_some() && !self.words.knows(text)
    }
}

/// The meaning of each symbol in one grid.
pub(super) struct Key {
    ascii: [Option<Tile>; 128],
    /// The symbols that are not one byte long, in their [`standard`] form. There are only a few.
    others: Vec<(String, Tile)>,
    /// A symbol that was given both as floor and as a wall.
    clash: Option<String>,
    /// Any other whole number is a mark.
    has_numbers: bool,
}

impl Key {
    /// For cells that stand side by side, with a format's `usual` symbols.
    pub fn of_characters(notation: &Notation, usual: Legend) -> Self {
        Self::new(notation, usual, characters)
    }

    /// For cells that stand apart. A blank cell and an empty one are the same there.
    fn of_words(notation: &Notation) -> Self {
        Self::new(notation, USUAL, |entry| {
            let parts = words(entry).filter(|word| !is_one_word(word)).flat_map(characters);
            words(entry).chain(parts).chain([entry.trim()]).collect()
        })
    }

    fn new(notation: &Notation, usual: Legend, split: fn(&str) -> Vec<&str>) -> Self {
        let mut key = Self { ascii: [None; 128], others: vec![], clash: None, has_numbers: false };
        let blank = (notation.blanks == Some(Blanks::Floor)).then_some(" ");
        let floor = notation.floor.iter().map(String::as_str).chain(blank);
        let floor = floor.map(|entry| (entry, Tile::Floor));
        for (entry, tile) in floor.chain(notation.wall.iter().map(|it| (&**it, Tile::Wall))) {
            for symbol in split(entry) {
                if key.exact(symbol).is_some_and(|other| other != tile) {
                    key.clash = Some(symbol.into());
                }
                key.set(symbol, tile);
            }
        }
        for &(symbols, tile) in usual.iter().chain(notation.numbers.map_or(&[][..], |_| DIGITS)) {
            let is_replaced = tile == Tile::Start && notation.start.is_some()
                || tile == Tile::Door && (notation.door.is_some() || notation.tour);
            let tile = if is_replaced { Tile::Floor } else { tile };
            graphemes(symbols).for_each(|it| key.set(it, key.exact(it).unwrap_or(tile)));
        }
        key.has_numbers = notation.numbers.is_some();
        let arrows = ["<", ">", "^", "v"].into_iter().filter(|_| notation.arrows);
        for symbol in arrows.chain(notation.places().filter_map(Place::symbol)) {
            if key.exact(symbol).is_none_or(|tile| tile == Tile::Floor) {
                key.set(symbol, Tile::Marked);
            }
        }
        let doors = notation.doors().map(|door| (door, Tile::Door));
        for (place, tile) in notation.start.iter().map(|it| (it, Tile::Start)).chain(doors) {
            if let Some(symbol) = place.symbol() {
                key.set(symbol, tile);
            }
        }
        key
    }

    fn set(&mut self, symbol: &str, tile: Tile) {
        match standard(symbol).as_bytes() {
            &[byte] => self.ascii[usize::from(byte)] = Some(tile),
            _ => self.others.insert(0, (standard(symbol).into(), tile)),
        }
    }

    /// Fails if a symbol was given both as floor and as a wall.
    pub fn check(&self) -> Result<(), MapError> {
        let Some(symbol) = &self.clash else { return Ok(()) };
        Err(invalid(format!("{} cannot be both floor and a wall", quote(symbol))))
    }

    #[inline]
    pub fn get(&self, symbol: &str) -> Option<Tile> {
        match symbol.as_bytes() {
            &[byte] => self.ascii[usize::from(byte)],
            _ => self.exact(symbol).or_else(|| self.by_value(symbol)),
        }
    }

    pub fn knows(&self, symbol: &str) -> bool {
        self.get(symbol).is_some()
    }

    #[inline]
    pub fn of_char(&self, character: char) -> Option<Tile> {
        match self.ascii.get(character as usize) {
            Some(&tile) => tile,
            None => self.exact(character.encode_utf8(&mut [0; 4])),
        }
    }

    fn exact(&self, symbol: &str) -> Option<Tile> {
        let symbol = standard(symbol);
        match symbol.as_bytes() {
            &[byte] => self.ascii[usize::from(byte)],
            _ => {
                let listed = self.others.iter().find(|(other, _)| other == symbol);
                let is_number = || self.has_numbers && symbol.parse::<u32>().is_ok();
                listed.map(|&(_, tile)| tile).or_else(|| is_number().then_some(Tile::Marked))
            }
        }
    }

    /// Programs that save a table of numbers may write `1` as `1.`, `1.0`, `1,0` or `1e0`.
    fn by_value(&self, symbol: &str) -> Option<Tile> {
        if !symbol.contains(['.', ',', 'e', 'E']) {
            return None;
        }
        let value = symbol.replace(',', ".").parse::<f64>().ok()?;
        let is_equal = |(other, _): &&(String, Tile)| other.parse() == Ok(value);
        let listed = self.others.iter().find(is_equal).map(|&(_, tile)| tile);
        // Adding zero turns -0 into 0.
        listed.or_else(|| self.exact(&(value + 0.0).to_string()))
    }

    pub fn knows_a_digit(&self) -> bool {
        let has_digit = |(symbol, _): &(String, Tile)| symbol.parse::<f64>().is_ok();
        ('0'..='9').any(|digit| self.of_char(digit).is_some()) || self.others.iter().any(has_digit)
    }
}

/// An emoji is the same with or without its variation selector, and a truth value in any language.
fn standard(symbol: &str) -> &str {
    match symbol {
        "True" | "TRUE" => "true",
        "False" | "FALSE" => "false",
        "\u{2212}1" => "-1",
        _ => symbol.trim_end_matches(['\u{FE0E}', '\u{FE0F}']),
    }
}

/// `-1` and `wall` are one symbol each, and `<>^v` is four.
fn is_one_word(word: &str) -> bool {
    word.parse::<f64>().is_ok() || word.chars().all(char::is_alphanumeric)
}

/// The characters of `text` as a reader sees them: an emoji with its modifiers is one.
pub(super) fn graphemes(text: &str) -> impl Iterator<Item = &str> + Clone {
    match text.is_ascii() {
        true => Either::Left((0..text.len()).map(|at| &text[at..=at])),
        false => Either::Right(text.graphemes(true)),
    }
}

/// A blank or a comma between two symbols only separates them. At either end it is one itself.
fn characters(entry: &str) -> Vec<&str> {
    if entry.is_empty() {
        return vec![entry];
    }
    let before = &entry[..entry.len() - entry.trim_start_matches(is_space).len()];
    let after = &entry[entry.trim_end_matches(is_space).len()..];
    words(entry).chain([before, after]).flat_map(graphemes).collect()
}
