//! Picks the format of an input, and hands the input to that format's reader.

use std::io::{Cursor, Read};
use std::mem;

use super::bytes::{Rewound, Unpacked, unpack};
use super::format::{NextGraph, Reading};
use super::judge::{Cases, Stop, find_header};
use super::{
    Decoded, Format, Found, HEAD_BYTES, MAX_BYTES, Map, MapError, Marks, Notation, ReadError,
    Symbols, invalid, is_blank, name,
};
use crate::maze::{Case, Graph};

/// What becomes of judge input.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Judge {
    Streamed,
    /// Streamed, and nothing else is taken.
    Strict,
    /// Read whole, like any grids under their sizes. Its ends then need no marks.
    Whole,
}

enum State<R> {
    Unread(R, Judge),
    Judge(Box<Cases<Rewound<Unpacked<R>>>>),
    Graphs(Box<Decoded<Rewound<Unpacked<R>>>>, NextGraph),
    Finished,
}

pub(super) struct Source<R> {
    state: State<R>,
    pub notation: Notation,
    pub notes: Vec<String>,
    /// The kind of error that a fault in this input is, as far as its format is known.
    kind: fn(MapError) -> ReadError,
}

impl<R: Read> Source<R> {
    pub fn new(source: R, notation: &Notation, judge: Judge) -> Self {
        let (state, notation) = (State::Unread(source, judge), notation.clone());
        Self { state, notation, notes: Vec::new(), kind: ReadError::BareGrid }
    }

    /// The next case of judge input. An end that needs no mark is not yet in its place.
    #[inline]
    pub fn next_case(&mut self, may_wait: bool) -> Result<Option<Case>, ReadError> {
        let State::Judge(cases) = &mut self.state else { return Ok(None) };
        let next = cases.next(may_wait);
        self.notes.append(&mut cases.notes);
        let outcome = match next {
            Ok(case) => return Ok(Some(case)),
            Err(Stop::Early) => return Ok(None),
            Err(Stop::End) => Ok(None),
            Err(Stop::Io(error)) => Err(error.into()),
            Err(Stop::Malformed(fault)) => Err(ReadError::Malformed(fault)),
        };
        self.state = State::Finished;
        outcome
    }

    /// The last case, with those of its ends that it marks.
    pub fn map_of(&self, Case { maze, steps }: Case) -> Map {
        let is_marked = |end| matches!(&self.state, State::Judge(cases) if cases.is_marked[end]);
        let (cells, graph) = ([maze.start(), maze.door()], Graph::from(maze));
        let marked =
            |end: usize| Vec::from_iter(graph.vertex_at(cells[end]).filter(|_| is_marked(end)));
        let marks = Marks { starts: marked(0), doors: marked(1), symbols: Vec::new() };
        Map { marks, steps: Some(steps), ..Map::new(graph) }
    }

    /// All that the file holds, or the next case or graph of a stream. At the end there is none.
    pub fn next(&mut self) -> Result<Vec<Map>, ReadError> {
        let mut maps = Ok(Vec::new());
        match mem::replace(&mut self.state, State::Finished) {
            State::Unread(source, judge) => maps = self.open(source, judge),
            state => self.state = state,
        }
        match &mut self.state {
            State::Judge(_) => {
                return Ok(Vec::from_iter(self.next_case(true)?.map(|case| self.map_of(case))));
            }
            State::Graphs(lines, read) => {
                maps = read(&mut **lines, &self.notation).map(Vec::from_iter)
            }
            _ => {}
        }
        maps.map_err(|error| self.fail(error))
    }

    /// Reads no further.
    pub fn fail(&mut self, error: MapError) -> ReadError {
        self.state = State::Finished;
        match error {
            MapError::Io(error) => error.into(),
            error => (self.kind)(error),
        }
    }

    /// Reads the whole input, unless it is streamed.
    fn open(&mut self, source: R, judge: Judge) -> Result<Vec<Map>, MapError> {
        let (notation, symbols) = (&self.notation, Symbols::new(&self.notation));
        let (named, is_strict) = (notation.format.map(Format::reading), judge == Judge::Strict);
        let is_judge = is_strict || matches!(named, Some(Reading::Cases));
        if notation.columns.is_some() && notation.format.is_some_and(|it| it.name() != "edges") {
            return Err(invalid("only a table of edges has --columns"));
        }
        if is_judge && notation.has_marked_rules() {
            return Err(invalid("judge input has no arrows, numbers or other marks"));
        }
        let mut found = Found::new(notation, &symbols);
        let (mut source, mut bytes) = (unpack(source)?, Vec::new());
        source.by_ref().take(2).read_to_end(&mut bytes)?;
        // A picture is known before any text is decoded, which would spoil it.
        if !is_strict && matches!(bytes[..], [0x89, b'P'] | [b'P', b'4'..=b'6']) {
            if source.by_ref().take(MAX_BYTES as u64).read_to_end(&mut bytes)? == MAX_BYTES {
                return Err(MapError::too_large());
            }
            let head = String::from_utf8_lossy(&bytes[..bytes.len().min(HEAD_BYTES)]);
            let signed = Format::of_text(&head, &symbols).reading();
            if let Reading::Bytes(read) = named.unwrap_or(signed) {
                return read(&bytes, &mut found).and_then(|()| found.finish(&mut self.notes));
            }
        }

        let mut window = Decoded::new(Cursor::new(bytes).chain(source), is_strict);
        let is_open = named.is_none() && notation.columns.is_none() && judge == Judge::Streamed;
        let mut header = None;
        if !is_strict && (is_judge || is_open && symbols.suit_judge_input) {
            header = find_header(&mut window, &symbols)?;
            header
                .take_if(|&mut at| at > 0 && !Format::may_be_a_title(&window.text[..at], &symbols));
        }
        if let Some(header) = header.or(is_judge.then_some(0)) {
            symbols.characters.check()?;
            window.taken = header;
            self.state = State::Judge(Cases::new(window, symbols, is_strict).into());
            return Ok(Vec::new());
        }

        // The first graph of a stream does not wait for a whole head.
        let head =
            window.fill(if let Some(Reading::Graphs(_)) = named { 0 } else { HEAD_BYTES })?;
        check_is_text(head)?;
        let reading = Format::choose(head, &found)?.reading();
        if let Reading::Graphs(_) | Reading::Lines(_) = reading {
            self.kind = ReadError::Graph;
        }
        match reading {
            Reading::Cases => unreachable!("judge input has its own signature"),
            Reading::Bytes(read) => read(window.whole()?.as_bytes(), &mut found)?,
            Reading::Text(read) => read(&untypeset(window.whole()?, &symbols), &mut found)?,
            Reading::Lines(read) => read(&mut window, &mut found)?,
            Reading::Graphs(read) => {
                self.state = State::Graphs(window.into(), read);
                return Ok(Vec::new());
            }
        }
        found.finish(&mut self.notes)
    }
}

fn check_is_text(head: &str) -> Result<(), MapError> {
    if head.chars().all(is_blank) && head.len() <= HEAD_BYTES {
        return Err(invalid("the input is empty"));
    }
    let mut characters = head.char_indices().take_while(|&(at, _)| at < HEAD_BYTES);
    let Some((at, control)) = characters.find(|&(_, it)| it.is_control() && !is_blank(it)) else {
        return Ok(());
    };
    let cure = "save text as UTF-8 or as UTF-16 with its mark, a spreadsheet as CSV and a picture \
                as PNG, and unpack an archive";
    Err(MapError::at_byte(head, at, format!("{} does not belong in text: {cure}", name(control))))
}

/// Takes back what editors and web pages make of dots, blanks and quotes.
fn untypeset(mut text: String, symbols: &Symbols) -> String {
    let changes = [('…', "..."), ('\u{A0}', " "), ('“', "\""), ('”', "\""), ('‘', "'"), ('’', "'")];
    for (typeset, plain) in changes {
        if symbols.characters.of_char(typeset).is_none() && text.contains(typeset) {
            text = text.replace(typeset, plain);
        }
    }
    text
}
