//! The brackets of JSON, Python, NumPy, C and Java, as a tree. No one grammar has them all.

use std::borrow::Cow;
use std::ops::Range;

use crate::input::{LINE_ENDS, MapError, is_blank};
use crate::maze::Maze;

const OPENERS: [char; 3] = ['[', '{', '('];
const CLOSERS: [char; 3] = [']', '}', ')'];
/// This bounds the recursion.
const MOST_DEPTH: usize = 32;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Token<'a> {
    Open,
    Close(char),
    Colon,
    /// With its quotes.
    Quoted(&'a str),
    Bare(&'a str),
}

impl<'a> Token<'a> {
    /// A bracket is as long as a colon, and no more a symbol.
    fn text(self) -> &'a str {
        if let Self::Quoted(text) | Self::Bare(text) = self { text } else { ":" }
    }

    /// What a string holds, or a bare word.
    pub fn symbol(self) -> Cow<'a, str> {
        let Self::Quoted(text) = self else { return self.text().into() };
        let inner = &text[1..text.len() - 1];
        let unescaped = || serde_json::from_str::<String>(&format!("\"{inner}\"")).ok();
        // The rows of `readlines()` keep their line ends.
        let trimmed = |it: String| it.trim_end_matches(LINE_ENDS).to_owned().into();
        inner.contains('\\').then(unescaped).flatten().map_or(inner.into(), trimmed)
    }
}

/// The tokens of `text` from the byte `at` on, without commas and comments.
#[derive(Clone)]
pub(super) struct Tokens<'a> {
    text: &'a str,
    at: usize,
    /// The last token ended a row or a string, so that a `#` is no cell.
    is_after_value: bool,
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str, range: Range<usize>) -> Self {
        Self { text: &text[..range.end], at: range.start, is_after_value: false }
    }

    /// The bytes of each token.
    pub fn places(mut self) -> impl Iterator<Item = Range<usize>> {
        std::iter::from_fn(move || self.next().map(|token| self.at - token.text().len()..self.at))
    }

    fn comment_length(&self, rest: &str) -> Option<usize> {
        let line = || rest.find(LINE_ENDS).unwrap_or(rest.len());
        match rest.as_bytes() {
            [b'/', b'/', ..] => Some(line()),
            [b'/', b'*', ..] => Some(rest.find("*/").map_or(rest.len(), |at| at + 2)),
            // Java prints a row as `[#, ., S]`.
            [b'#', after @ ..] => {
                let mut next = after.iter().skip_while(|&&byte| byte == b' ');
                let is_word =
                    next.clone().take(2).filter(|it| it.is_ascii_alphabetic()).count() == 2;
                let before = self.text[..self.at].trim_end_matches([' ', '\t']);
                let stands_apart = after.first() != Some(&b',')
                    && (before.ends_with(LINE_ENDS)
                        || before.ends_with(OPENERS) && self.at - before.len() > 1);
                let is_cell = !self.is_after_value
                    && !is_word
                    && !stands_apart
                    && !matches!(next.next(), Some(b'\n' | b'\r'));
                (!is_cell).then(line)
            }
            _ => None,
        }
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        let rest = loop {
            let rest = self.text[self.at..].trim_start_matches(|it| it == ',' || is_blank(it));
            self.at = self.text.len() - rest.len();
            match self.comment_length(rest) {
                Some(length) => self.at += length,
                None => break rest,
            }
        };
        let (token, length) = match rest.chars().next()? {
            first if OPENERS.contains(&first) => (Token::Open, 1),
            first if CLOSERS.contains(&first) => (Token::Close(first), 1),
            ':' => (Token::Colon, 1),
            first => match quoted_length(rest) {
                Some(length) => (Token::Quoted(&rest[..length]), length),
                None => {
                    let ends = |it| {
                        is_blank(it) || matches!(it, ',' | ':' | '[' | ']' | '{' | '}' | '(' | ')')
                    };
                    let after = &rest[first.len_utf8()..];
                    let length = first.len_utf8() + after.find(ends).unwrap_or(after.len());
                    (Token::Bare(&rest[..length]), length)
                }
            },
        };
        self.at += length;
        self.is_after_value = matches!(token, Token::Close(_) | Token::Quoted(_));
        Some(token)
    }
}

/// The bytes of the string at the front of `text`, if one ends on this line.
fn quoted_length(text: &str) -> Option<usize> {
    let quote = text.bytes().next().filter(|it| matches!(it, b'"' | b'\''))?;
    let mut is_escaped = false;
    let mut line = text.bytes().skip(1).take_while(|it| !matches!(it, b'\n' | b'\r'));
    let end = line.position(|byte| {
        let ends = byte == quote && !is_escaped;
        is_escaped = byte == b'\\' && !is_escaped;
        ends
    });
    end.map(|at| at + 2)
}

pub(super) enum Node<'a> {
    Token(Token<'a>),
    /// Brackets with no others in them, by the bytes between them. Their tokens are not kept,
    /// since they would take many times the memory of the grid.
    Flat(Range<usize>),
    Nested(Range<usize>, Vec<Node<'a>>),
}

impl Node<'_> {
    /// The bytes between the brackets.
    pub fn inside(&self) -> Range<usize> {
        match self {
            Self::Token(_) => 0..0,
            Self::Flat(range) | Self::Nested(range, _) => range.clone(),
        }
    }
}

/// The outermost brackets of `text`, but for those in a comment.
pub(super) fn parse(text: &str) -> Result<Vec<Node<'_>>, MapError> {
    let (mut nodes, mut at, mut count) = (Vec::new(), 0, 0);
    while let Some(found) = text[at..].find(['[', '{', '(', '#', '/']) {
        at += found;
        let mut tokens = Tokens { text, at, is_after_value: true };
        // `Maze #1 = [...]` has no comment.
        let before = text[..at].bytes().rev().find(|it| !matches!(it, b' ' | b'\t'));
        let may_be_comment = before.is_none_or(|it| !it.is_ascii_alphanumeric());
        if let Some(length) = may_be_comment.then(|| tokens.comment_length(&text[at..])).flatten() {
            at += length;
        } else if text[at..].starts_with(OPENERS) && tokens.next() == Some(Token::Open) {
            nodes.push(group(&mut tokens, 0, &mut count)?);
            at = tokens.at;
        } else {
            at += 1;
        }
    }
    Ok(nodes)
}

/// Parses up to the bracket that closes the one just taken. `count` is of the nodes so far.
fn group<'a>(tokens: &mut Tokens<'a>, depth: usize, count: &mut u64) -> Result<Node<'a>, MapError> {
    let (text, begins, first) = (tokens.text, tokens.at, tokens.clone());
    let opener = OPENERS.iter().position(|&it| text[..begins].ends_with(it)).unwrap_or(0);
    let fault = |why| MapError::at_byte(text, begins, format!("this `{}` {why}", OPENERS[opener]));
    if depth == MOST_DEPTH {
        return Err(fault("lies too deep in other brackets"));
    }
    let (mut children, mut skipped) = (Vec::new(), 0);
    while *count <= Maze::MAX_CELLS {
        match tokens.next().ok_or_else(|| fault("is never closed"))? {
            Token::Close(closer) if closer != CLOSERS[opener] => {
                return Err(fault("is closed by another kind of bracket"));
            }
            Token::Close(_) if children.is_empty() => return Ok(Node::Flat(begins..tokens.at - 1)),
            Token::Close(_) => return Ok(Node::Nested(begins..tokens.at - 1, children)),
            Token::Open if *count + skipped as u64 > Maze::MAX_CELLS => break,
            Token::Open => {
                *count += skipped as u64;
                children.extend(first.clone().take(std::mem::take(&mut skipped)).map(Node::Token));
                children.push(group(tokens, depth + 1, count)?);
            }
            _ if children.is_empty() => skipped += 1,
            token => children.push(Node::Token(token)),
        }
        *count += u64::from(!children.is_empty());
    }
    Err(MapError::too_large())
}
