//! The fast path: a tidy case whose maze fits one word.
//!
//! Rows that each end in LF are laid out just as [`Maze`] lays out its bits, with the LF for the
//! guard column. So the floor is found eight bytes at a time, with no regard to rows. Whatever
//! this declines goes to the parser, which alone reports errors.

use smallvec::SmallVec;

use crate::maze::{Case, Cell, Maze};

/// Parses the case at the front of `bytes`, and counts the bytes that it takes.
#[inline]
pub(super) fn parse(bytes: &[u8]) -> Option<(Case, usize)> {
    let &[rows @ b'1'..=b'9', b' ', columns @ b'1'..=b'9', b' ', tens @ b'0'..=b'9', units, ..] =
        bytes
    else {
        return None;
    };
    let (rows, columns) = (u32::from(rows - b'0'), u32::from(columns - b'0'));
    let (steps, header) = match units {
        b'0'..=b'9' => ((tens - b'0') * 10 + (units - b'0'), 7),
        _ => (tens - b'0', 6),
    };
    let (stride, length) = (columns + 1, rows * (columns + 1));
    let body: &[u8; 64] = bytes.get(header..)?.first_chunk()?;
    if bytes[header - 1] != b'\n' || length > 64 {
        return None;
    }

    let all = u64::MAX >> (64 - length);
    let [dots, walls, start, door, line_ends] = find(body, length).map(|found| found & all);
    // One more row shifts the line ends up by a row, and fills the first row's place.
    let expected_line_ends = (line_ends << stride | 1 << columns) & all;
    let is_tidy = dots | walls | start | door | line_ends == all
        && line_ends == expected_line_ends
        && start.is_power_of_two()
        && door.is_power_of_two();
    if !is_tidy {
        return None;
    }
    let cell = |bit: u64| Cell::new(bit.trailing_zeros() / stride, bit.trailing_zeros() % stride);
    let floor = SmallVec::from_buf_and_len([dots | start | door, 0], 1);
    let maze = Maze { rows, columns, start: cell(start), door: cell(door), floor };
    Some((Case { maze, steps: steps.into() }, header + length as usize))
}

/// For each symbol, a bit for every place where it stands in at least the first `length` bytes.
#[inline]
fn find(body: &[u8; 64], length: u32) -> [u64; 5] {
    let mut found = [0; 5];
    for (index, &chunk) in body.as_chunks().0.iter().enumerate().take(length.div_ceil(8) as usize) {
        for (found, symbol) in found.iter_mut().zip(*b".XSD\n") {
            *found |= equal_bytes(u64::from_le_bytes(chunk), symbol) << (8 * index);
        }
    }
    found
}

/// Bit `i` is set if byte `i` of `word` is `symbol`.
#[inline]
fn equal_bytes(word: u64, symbol: u8) -> u64 {
    const LOW_BITS: u64 = u64::from_le_bytes([0x7F; 8]);
    let difference = word ^ u64::from_le_bytes([symbol; 8]);
    let zero_bytes = !(((difference & LOW_BITS) + LOW_BITS) | difference | LOW_BITS);
    // The multiplication gathers the eight top bits in the highest byte.
    zero_bytes.wrapping_mul(0x0002_0408_1020_4081) >> 56
}
