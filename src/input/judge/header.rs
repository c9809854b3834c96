//! The signature of judge input: under any title, three numbers and then a cell.

use std::io;

use itertools::Itertools;

use crate::input::{HEAD_BYTES, LINE_ENDS, Lines, Symbols, Tile, has_a_word, is_space, words};

/// Reads no more than it takes to tell judge input, and gives the byte of its first header.
pub fn find_header(window: &mut Lines, symbols: &Symbols) -> io::Result<Option<usize>> {
    // So many bytes are known to be a title.
    let mut title = 0;
    loop {
        let (head, is_all) = (&window.text, window.is_all);
        let line = head[title..].split_inclusive(LINE_ENDS).next().unwrap_or_default();
        if words(line).next().is_some() && words(line).take(2).all(is_integer) {
            if let Some(is_judge) = begins_a_case(&head[title..], is_all, symbols) {
                return Ok(is_judge.then_some(title));
            }
        } else if line.ends_with(LINE_ENDS) && !may_be_a_row(line, symbols) {
            title += line.len();
            continue;
        } else if line.ends_with(LINE_ENDS) || is_all {
            return Ok(head.chars().all(is_space).then_some(0));
        }
        if head.len() > HEAD_BYTES {
            return Ok(None);
        }
        window.fill(head.len())?;
    }
}

fn is_integer(word: &str) -> bool {
    let digits = word.trim_start_matches(['-', '−']);
    !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
}

/// Where ends are marked, every maze has a row with a mark, so that none can pass for a title.
fn may_be_a_row(line: &str, symbols: &Symbols) -> bool {
    let tiles = line.chars().filter(|&it| !is_space(it)).map(|it| symbols.characters.of_char(it));
    let has_an_end = tiles.clone().flatten().any(Tile::is_an_end);
    tiles.flatten().next().is_some()
        && (has_an_end || !symbols.needs_marks[0])
        && !has_a_word(line.matches(|it| symbols.characters.of_char(it).is_none()))
}

/// `None` if more must be read to tell.
fn begins_a_case(text: &str, is_all: bool, symbols: &Symbols) -> Option<bool> {
    let lines = text.split(LINE_ENDS).enumerate();
    let placed = lines.flat_map(|(line, text)| words(text).map(move |word| (line, word)));
    let first = placed.take(4).collect_vec();
    let is_terminator = first.len() >= 3 && first[..3].iter().all(|&(_, word)| word == "0");
    Some(match first[..] {
        [(top, _), (middle, columns), (bottom, steps), (below, next)] => {
            // `N M` and `T` may have a line each, but a lone number above `N M` counts the mazes.
            let is_header =
                top == bottom || is_integer(steps) && middle != bottom && bottom != below;
            // pandas labels three columns so, and no maze has no rows.
            let are_labels = first[..3].iter().map(|&(_, word)| word).eq(["0", "1", "2"]);
            let is_cell = |it| it == '…' || symbols.characters.of_char(it).is_some();
            let is_text = |it: char| is_terminator && !it.is_ascii_digit();
            is_header
                && !are_labels
                && is_integer(columns)
                && next.starts_with(|it| is_cell(it) || is_text(it))
        }
        // Someone who types `0 0 0` expects an end, and not a wait.
        _ if is_terminator && text.ends_with(LINE_ENDS) => true,
        _ if !is_all => return None,
        // Numbers on several lines may be rows of digits.
        _ => first.iter().all(|&(line, word)| is_integer(word) && line == 0),
    })
}
