//! Judge input as a state machine that is pushed one character at a time.

use std::mem;

use super::error::{Cause, Fault, Note, Position};
use super::header::Header;
use super::rows::Rows;
use super::strict::Part;
use super::{clean, strict};
use crate::input::symbols::{Symbols, Tile};
use crate::input::text::{has_a_word, is_space};
use crate::maze::Case;

enum State {
    Between,
    /// A line between two cases that begins with a letter: its first characters that are no cells.
    Title(String),
    Header(Header),
    Rows(Rows),
    /// `0 0 0` was read.
    Terminated,
    /// Text was seen after `0 0 0`.
    Ignoring,
}

impl State {
    fn part(&self) -> Part {
        match *self {
            Self::Between | Self::Title(_) => Part::BeforeHeader,
            Self::Header(Header { count, in_number, .. }) => Part::Header { count, in_number },
            Self::Rows(_) => Part::Rows,
            Self::Terminated | Self::Ignoring => Part::AfterTerminator,
        }
    }
}

pub(super) struct Parser {
    state: State,
    is_strict: bool,
    /// The place of the next character.
    at: Position,
    /// The place just after the last character that was not a space.
    after_text: Option<Position>,
    after_return: bool,
    cases: u64,
    symbols: Symbols,
    /// The first character of a title that no header has followed yet.
    title: Option<(Position, char)>,
    has_noted_title: bool,
    pub notes: Vec<Note>,
    /// The last case is for a tour, and marks no start.
    pub lacks_start: bool,
}

impl Parser {
    /// A parser whose text begins in line `line`.
    pub fn new(is_strict: bool, symbols: Symbols, line: u64) -> Self {
        Self {
            state: State::Between,
            is_strict,
            at: Position { line, column: 1 },
            after_text: None,
            after_return: false,
            cases: 0,
            symbols,
            title: None,
            has_noted_title: false,
            notes: Vec::new(),
            lacks_start: false,
        }
    }

    /// Takes a whole case from the front of `text`, if [`clean::parse`] can, and counts its bytes.
    #[inline]
    pub fn take_clean_case(&mut self, text: &str) -> Option<(Case, usize)> {
        let is_between = matches!(self.state, State::Between) && self.title.is_none();
        if self.is_strict || !is_between || !self.symbols.are_usual {
            return None;
        }
        let (case, bytes) = clean::parse(text.as_bytes())?;
        let last_line = self.at.line + u64::from(case.maze.rows());
        let column = u64::from(case.maze.columns()) + 1;
        self.after_text = Some(Position { line: last_line, column });
        self.at = Position { line: last_line + 1, column: 1 };
        (self.after_return, self.lacks_start) = (false, false);
        self.cases += 1;
        Some((case, bytes))
    }

    /// Takes from the front of `text` the cells that need no closer look, and counts their bytes.
    pub fn take_plain_cells(&mut self, text: &str) -> usize {
        let count = match &mut self.state {
            State::Rows(rows) if self.symbols.are_usual => rows.push_plain(text.as_bytes()),
            _ => 0,
        };
        if count > 0 {
            self.at.column += count as u64;
            self.after_text = Some(self.at);
        }
        count
    }

    /// Takes the next character, and gives the case that it completes.
    pub fn push(&mut self, character: char) -> Result<Option<Case>, Fault> {
        let after_return = mem::replace(&mut self.after_return, character == '\r');
        if after_return && character == '\n' {
            return Ok(None);
        }
        if self.is_strict {
            let at_line_start = self.at.column == 1;
            strict::check_character(self.state.part(), character, at_line_start, after_return)
                .map_err(|cause| self.fault(cause))?;
        }
        let ends_line = matches!(character, '\n' | '\r');
        let is_text = !is_space(character);
        let outcome = if is_text { self.text(character) } else { self.space(ends_line) };
        let case = outcome.map_err(|cause| self.fault(cause))?;
        self.at.column += 1;
        if ends_line {
            self.at = Position { line: self.at.line + 1, column: 1 };
        } else if is_text {
            self.after_text = Some(self.at);
        }
        Ok(case)
    }

    /// Takes the end of the input.
    pub fn finish(&mut self) -> Result<Option<Case>, Fault> {
        self.at = self.after_text.unwrap_or(self.at);
        self.end_of_input().map_err(|cause| self.fault(cause))
    }

    /// Whether the reader should stop and not wait for more input.
    pub fn wants_no_more(&self) -> bool {
        !self.is_strict && matches!(self.state, State::Terminated | State::Ignoring)
    }

    fn fault(&self, cause: Cause) -> Fault {
        // A header's values are judged at its end, and the fault is in all of it.
        let token_length = match &self.state {
            State::Header(header) if header.count == 3 && header.begins.line == self.at.line => {
                (self.at.column - header.begins.column) as usize
            }
            State::Title(_) | State::Between => match self.title {
                Some((at, _)) if at.line == self.at.line => (self.at.column - at.column) as usize,
                _ => 0,
            },
            _ => 0,
        };
        Fault { at: self.at, token_length, case: self.cases + 1, cause }
    }

    fn text(&mut self, character: char) -> Result<Option<Case>, Cause> {
        if character.is_control() && !matches!(self.state, State::Terminated | State::Ignoring) {
            return Err(Cause::NotText(character));
        }
        match &mut self.state {
            State::Rows(rows) => match self.symbols.characters.of_char(character) {
                Some(tile) => rows.push(tile)?,
                None if character == '…' => (0..3).try_for_each(|_| rows.push(Tile::Floor))?,
                None if !character.is_ascii_digit() => return Err(Cause::NotACell(character)),
                None if !rows.is_full() => return Err(rows.stray_digit(character)),
                None => {
                    let case = self.complete_case()?;
                    self.begin(character)?;
                    return Ok(case);
                }
            },
            State::Header(header) => header.push(character)?,
            State::Between => self.begin(character)?,
            State::Title(title) => {
                let is_cell = self.symbols.characters.of_char(character).is_some();
                title.extend((!is_cell && title.len() < 100).then_some(character));
            }
            State::Terminated => {
                self.notes.push(Note::AfterTerminator(self.at.line));
                self.state = State::Ignoring;
            }
            State::Ignoring => {}
        }
        Ok(None)
    }

    /// Takes the first character of a header or a title.
    fn begin(&mut self, character: char) -> Result<(), Cause> {
        let is_cell = self.symbols.characters.of_char(character).is_some();
        if character.is_alphabetic() {
            self.title = Some((self.at, character));
            self.state = State::Title(String::from_iter((!is_cell).then_some(character)));
        } else if is_cell || character == '…' {
            return Err(Cause::CellsAfterLastRow);
        } else {
            if let Some((at, _)) = self.title.take()
                && !mem::replace(&mut self.has_noted_title, true)
            {
                self.notes.push(Note::Title(at.line));
            }
            let mut header =
                Header { numbers: [0; 3], count: 0, in_number: false, begins: self.at };
            header.push(character)?;
            self.state = State::Header(header);
        }
        Ok(())
    }

    /// What is wrong with a line that began like a title, and is none.
    fn no_title(&self) -> Cause {
        match self.title {
            Some((_, first)) if self.symbols.characters.of_char(first).is_none() => {
                Cause::NotANumber(first)
            }
            _ => Cause::CellsAfterLastRow,
        }
    }

    fn space(&mut self, ends_line: bool) -> Result<Option<Case>, Cause> {
        match &mut self.state {
            State::Header(header) => {
                header.count += usize::from(mem::take(&mut header.in_number));
                if header.count == 3 {
                    let numbers = header.numbers;
                    self.state = self.after_header(numbers)?;
                    return self.space(ends_line);
                }
            }
            State::Rows(rows) => {
                let ends_case = if ends_line { rows.line_end()? } else { rows.blank() };
                if ends_case {
                    return self.complete_case();
                }
            }
            State::Title(title) if ends_line => {
                if !has_a_word([title.as_str()].into_iter()) {
                    return Err(self.no_title());
                }
                self.state = State::Between;
            }
            State::Between | State::Title(_) | State::Terminated | State::Ignoring => {}
        }
        Ok(None)
    }

    fn after_header(&mut self, numbers: [u64; 3]) -> Result<State, Cause> {
        if numbers == [0; 3] {
            self.notes.extend((self.cases == 0).then_some(Note::NoCases));
            return Ok(State::Terminated);
        }
        if self.is_strict {
            strict::check_header(numbers)?;
        }
        Rows::new(numbers).map(State::Rows)
    }

    fn complete_case(&mut self) -> Result<Option<Case>, Cause> {
        let State::Rows(rows) = mem::replace(&mut self.state, State::Between) else {
            return Ok(None);
        };
        let [start, door] = self.symbols.needs_marks;
        self.lacks_start = self.symbols.start_is_optional && !rows.has_start();
        let case = rows.into_case([start && !self.lacks_start, door])?;
        self.cases += 1;
        Ok(Some(case))
    }

    fn end_of_input(&mut self) -> Result<Option<Case>, Cause> {
        if !matches!(self.state, State::Rows(_)) {
            self.space(true)?;
        }
        match self.state {
            State::Terminated | State::Ignoring => Ok(None),
            State::Header(_) => Err(Cause::EndsInHeader),
            _ if self.is_strict => Err(strict::NO_TERMINATOR),
            State::Rows(_) => self.complete_case(),
            _ if self.title.is_some() => Err(self.no_title()),
            _ if self.cases > 0 => Ok(None),
            _ => {
                self.notes.push(Note::Empty);
                Ok(None)
            }
        }
    }
}
