//! The file of `check --answers`: judge output, read a word at a time.

use std::io::{BufRead, Bytes};
use std::path::Path;

use anyhow::{Context, bail};

use crate::cli::input::{name_of, open_text};
use crate::lab::cross_check::Claim;
use crate::{GraphCase, Maze, Move, Walk};

/// Of a longer word that is not moves only this much is kept, which is enough to show it.
const WORD_BYTES: usize = 20;

pub(super) struct Answers {
    pub name: String,
    bytes: Bytes<Box<dyn BufRead>>,
    count: u64,
    /// The word after a YES, if it was not moves.
    ahead: Option<String>,
    /// Whether the last word ended its line.
    is_line_over: bool,
}

/// What the file says of one case.
pub(super) struct Expected {
    pub claim: Claim,
    /// The claim with its evidence.
    pub description: String,
}

impl Answers {
    pub fn open(path: &Path) -> anyhow::Result<Self> {
        let text: Box<dyn BufRead> = Box::new(open_text(path)?);
        Ok(Self {
            name: name_of(path),
            bytes: std::io::Read::bytes(text),
            count: 0,
            ahead: None,
            is_line_over: false,
        })
    }

    /// The answer to the next case. Moves after a YES, as `solve --path` prints them, are replayed.
    pub fn expect_one(&mut self, case: &GraphCase) -> anyhow::Result<Expected> {
        let claim = self.next()?;
        let claim = claim
            .with_context(|| format!("{} has no answer for case {}", self.name, self.count + 1))?;
        let written = if claim == Claim::Yes { self.walk(case)? } else { None };
        let Some(written) = written else {
            return Ok(Expected { claim, description: claim.word().into() });
        };
        Ok(match Walk::read(&case.graph, Some(case.steps), &written) {
            Ok(walk) => Expected { claim, description: format!("YES {walk} (verified)") },
            Err(fault) => Expected {
                claim: Claim::Invalid,
                description: format!("INVALID (its moves are not a walk: {fault})"),
            },
        })
    }

    /// The text of the walk after a YES, if there is one. In a graph it is the rest of the line.
    fn walk(&mut self, case: &GraphCase) -> anyhow::Result<Option<String>> {
        if case.graph.size().is_none() {
            let line = self.bytes.by_ref().take_while(|byte| !matches!(byte, Ok(b'\n')));
            let line = if self.is_line_over { Ok(Vec::new()) } else { line.collect() };
            let line = line.with_context(|| format!("cannot read {}", self.name))?;
            let names = String::from_utf8_lossy(&line).trim().to_owned();
            return Ok(Some(names).filter(|names| !names.is_empty()));
        }
        let word = self.word()?;
        if word.parse::<u32>().is_ok() {
            let (column, moves) = (self.word()?, self.word()?.to_ascii_uppercase());
            return Ok(Some(format!("{word},{column} {moves}")));
        }
        if !word.is_empty() && word.chars().all(|letter| read_move(letter).is_some()) {
            return Ok(Some(word.to_ascii_uppercase()));
        }
        self.ahead = Some(word).filter(|word| !word.is_empty());
        Ok(None)
    }

    pub fn expect_end(&mut self) -> anyhow::Result<()> {
        if self.next()?.is_some() {
            bail!("{} has more answers than the {} cases", self.name, self.count - 1);
        }
        Ok(())
    }

    fn next(&mut self) -> anyhow::Result<Option<Claim>> {
        let word = self.ahead.take().map_or_else(|| self.word(), Ok)?;
        if word.is_empty() {
            return Ok(None);
        }
        self.count += 1;
        Claim::from_word(&word).map(Some).with_context(|| {
            let word: String = word.chars().take(WORD_BYTES).collect();
            format!("{}: answer {} is {word:?}, not YES, NO or UNKNOWN", self.name, self.count)
        })
    }

    /// Empty at the end of the file.
    fn word(&mut self) -> anyhow::Result<String> {
        let (mut word, mut is_moves) = (Vec::new(), true);
        for byte in &mut self.bytes {
            let byte = byte.with_context(|| format!("cannot read {}", self.name))?;
            if byte.is_ascii_whitespace() || matches!(byte, b',' | b';') {
                if word.is_empty() {
                    continue;
                }
                self.is_line_over = byte == b'\n';
                break;
            }
            word.push(byte);
            is_moves &= read_move(byte.into()).is_some();
            if word.len() >= if is_moves { Maze::MAX_CELLS as usize } else { WORD_BYTES } {
                break;
            }
        }
        Ok(String::from_utf8_lossy(&word).into_owned())
    }
}

fn read_move(letter: char) -> Option<Move> {
    Move::from_letter(letter.to_ascii_uppercase())
}
