//! [`Cases`]: the cases of judge input, one after another, in constant memory.

use std::io::{self, Read};
use std::mem;

use super::clean;
use super::error::{Cause, Malformed, Position};
use super::rows::Rows;
use super::strict::{self, Part};
use crate::input::{Decoded, LINE_ENDS, Symbols, filled_lines, has_a_word, is_space};
use crate::maze::{Case, Maze};

/// Kept from the read before, so that an error can show the start of its line.
const TAIL_BYTES: usize = 512;

/// Why there is no next case.
#[derive(derive_more::From)]
pub enum Stop {
    /// It has not yet arrived.
    Early,
    End,
    Io(io::Error),
    Malformed(Box<Malformed>),
}

pub struct Cases<R> {
    window: Decoded<R>,
    /// The place of the window's first character.
    origin: Position,
    symbols: Symbols,
    is_strict: bool,
    may_wait: bool,
    count: u64,
    has_title: bool,
    pub notes: Vec<String>,
    /// Whether the last case marks its start, and its door.
    pub is_marked: [bool; 2],
}

impl<R: Read> Cases<R> {
    /// What was taken from `window` is a title.
    pub fn new(window: Decoded<R>, symbols: Symbols, is_strict: bool) -> Self {
        let title = filled_lines(&window.text[..window.taken]).next();
        let notes = Vec::from_iter(title.map(|line| title_note(line.number)));
        let (origin, is_marked) = (Position { line: 1, column: 1 }, [true; 2]);
        let (may_wait, count, has_title) = Default::default();
        Self { window, origin, symbols, is_strict, may_wait, count, has_title, notes, is_marked }
    }

    /// Unless it `may_wait` for input, a case that has not all arrived is left for the next call.
    #[inline]
    pub fn next(&mut self, may_wait: bool) -> Result<Case, Stop> {
        let may_be_clean = self.symbols.are_usual && !self.is_strict;
        if may_be_clean && let Some((case, bytes)) = clean::parse(self.window.ahead().as_bytes()) {
            self.window.taken += bytes;
            (self.count, self.is_marked) = (self.count + 1, [true; 2]);
            return Ok(case);
        }
        self.may_wait = may_wait;
        let begins = self.window.taken;
        let case = self.case();
        if let Err(Stop::Early) = case {
            self.window.taken = begins;
        }
        case
    }

    fn case(&mut self) -> Result<Case, Stop> {
        self.skip_titles()?;
        let [rows, columns, steps] = [self.number(false)?, self.number(false)?, self.number(true)?];
        if [rows, columns, steps] == [0; 3] {
            self.look_past_the_end()?;
            self.notes.extend((self.count == 0).then(|| "there is no case before `0 0 0`".into()));
            return Err(Stop::End);
        }
        if self.is_strict {
            strict::check_header(rows, columns, steps).map_err(|why| self.fault_in_header(why))?;
        }
        let maze =
            Maze::all_walls(rows, columns).map_err(|why| self.fault_in_header(why.into()))?;
        // Rows that cannot all be here would only be read twice.
        if !self.may_wait && rows * columns > self.window.ahead().len() as u64 {
            return Err(Stop::Early);
        }
        let maze = self.rows(Rows::new(maze))?;
        self.count += 1;
        Ok(Case { maze, steps })
    }

    /// Goes on to a header, past any lines that begin with a letter and hold a word.
    fn skip_titles(&mut self) -> Result<(), Stop> {
        // What is wrong with the last such line, should no header follow.
        let mut title = None::<Box<Malformed>>;
        while let Some(first) = self.skip_spaces(Part::Header { is_last: false })? {
            let is_cell = first == '…' || self.symbols.characters.of_char(first).is_some();
            if first.is_alphabetic() {
                let (length, has_a_word) = self.title()?;
                let cause =
                    if is_cell { Cause::CellsAfterLastRow } else { Cause::NotANumber(first) };
                title = Some(self.fault(cause, length));
                if !has_a_word {
                    break;
                }
            } else if is_cell {
                return Err(self.stop(Cause::CellsAfterLastRow));
            } else {
                let first_title = title.filter(|_| !mem::replace(&mut self.has_title, true));
                self.notes.extend(first_title.map(|title| title_note(title.line)));
                return Ok(());
            }
        }
        if self.is_strict {
            return Err(self.stop(strict::NO_TERMINATOR));
        }
        self.notes
            .extend((self.count == 0 && title.is_none()).then(|| "the input is empty".into()));
        Err(title.map_or(Stop::End, Stop::Malformed))
    }

    /// Takes the rest of a line. Gives its characters, and whether those that are no cells spell a word.
    fn title(&mut self) -> Result<(usize, bool), Stop> {
        let (mut length, mut letters) = (0, String::new());
        while let Some(next) = self.peek(Part::Rows)?.filter(|it| !LINE_ENDS.contains(it)) {
            let is_letter = next.is_alphabetic() && self.symbols.characters.of_char(next).is_none();
            letters.extend((is_letter && letters.len() < 100).then_some(next));
            (length, self.window.taken) = (length + 1, self.window.taken + next.len_utf8());
        }
        Ok((length, has_a_word([letters.as_str()])))
    }

    fn number(&mut self, is_last: bool) -> Result<u64, Stop> {
        match self.skip_spaces(Part::Header { is_last: false })? {
            None => return Err(self.stop(Cause::EndsInHeader)),
            Some('-' | '−') => return Err(self.stop(Cause::Negative)),
            Some(_) => {}
        }
        let mut number = 0u64;
        while let Some(next) = self.peek(Part::Header { is_last })?.filter(|&it| !is_space(it)) {
            let digit = next.to_digit(10).ok_or_else(|| self.stop(Cause::NotANumber(next)))?;
            let shifted = number.checked_mul(10).and_then(|tens| tens.checked_add(digit.into()));
            number = shifted.ok_or_else(|| self.stop(Cause::NumberTooLarge))?;
            self.window.taken += 1;
        }
        Ok(number)
    }

    fn rows(&mut self, mut rows: Rows) -> Result<Maze, Stop> {
        while let Some(character) = self.peek(Part::Rows)? {
            if rows.push(character, &self.symbols.characters).map_err(|why| self.stop(why))? {
                break;
            }
            self.window.taken += character.len_utf8();
            if self.symbols.are_usual {
                self.window.taken += rows.push_plain(self.window.ahead().as_bytes());
            }
        }
        self.is_marked = rows.ends.map(|end| end.is_some());
        let maze = rows.into_maze(&self.symbols).map_err(|why| self.stop(why))?;
        // The shortcut for the next case begins at its header.
        self.window.taken += usize::from(self.window.ahead().starts_with(LINE_ENDS));
        Ok(maze)
    }

    /// Only a strict reader waits for what follows `0 0 0`.
    fn look_past_the_end(&mut self) -> Result<(), Stop> {
        if self.is_strict {
            return self.skip_spaces(Part::AfterTerminator).map(drop);
        }
        if let Some(at) = self.window.ahead().find(|it| !is_space(it)) {
            let line = self.origin.after(&self.window.text, self.window.taken + at).line;
            self.notes.push(format!(
                "the text after `0 0 0`, from line {line}, was not read: is it a second file?"
            ));
        }
        Ok(())
    }

    fn skip_spaces(&mut self, part: Part) -> Result<Option<char>, Stop> {
        loop {
            match self.peek(part)? {
                Some(space) if is_space(space) => self.window.taken += space.len_utf8(),
                next => return Ok(next),
            }
        }
    }

    /// The next character, which is left in place. There is none at the end of the input.
    #[inline]
    fn peek(&mut self, part: Part) -> Result<Option<char>, Stop> {
        if self.window.ahead().is_empty() && !self.window.is_all {
            self.wait()?;
        }
        let (before, ahead) = self.window.text.split_at(self.window.taken);
        let Some(character) = ahead.chars().next() else { return Ok(None) };
        if self.is_strict {
            strict::check_character(part, before, character).map_err(|why| self.stop(why))?;
        }
        if character.is_control() && !is_space(character) {
            return Err(self.stop(Cause::NotText(character)));
        }
        Ok(Some(character))
    }

    fn wait(&mut self) -> Result<(), Stop> {
        if !self.may_wait {
            return Err(Stop::Early);
        }
        let text = &self.window.text;
        let tail = (text.len().saturating_sub(TAIL_BYTES)..).find(|&at| text.is_char_boundary(at));
        self.origin = self.origin.after(text, tail.unwrap_or_default());
        Ok(self.window.slide(tail.unwrap_or_default())?)
    }

    #[cold]
    fn stop(&self, cause: Cause) -> Stop {
        self.fault(cause, 0).into()
    }

    /// A header's values are judged at its end, and the fault is in all of it.
    fn fault_in_header(&self, cause: Cause) -> Stop {
        let before = &self.window.text[..self.window.taken];
        let in_header = |it: char| it.is_ascii_digit() || is_space(it) && !LINE_ENDS.contains(&it);
        let header = &before[before.trim_end_matches(in_header).len()..];
        self.fault(cause, header.trim_start_matches(is_space).chars().count()).into()
    }

    /// A fault in the last `length` characters.
    fn fault(&self, cause: Cause, length: usize) -> Box<Malformed> {
        let Decoded { text, taken, is_all, .. } = &self.window;
        // The end of the input is shown just after the last text, not on a blank line below it.
        let is_at_end = *is_all && *taken == text.len() && length == 0;
        let at = if is_at_end { text.trim_end_matches(is_space).len() } else { *taken };
        let place = self.origin.after(text, at);
        Malformed::new(cause, self.count + 1, place, text.split_at(at), length).into()
    }
}

fn title_note(line: u64) -> String {
    format!("the text from line {line} to the next case was skipped as a title")
}
