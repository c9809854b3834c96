//! The reader on tidy, untidy and broken input.

use std::io::{self, Read};

use itertools::Itertools;
use proptest::prelude::*;

use super::{Trickle, utf16};
use crate::input::{ReadError, Reader};
use crate::maze::Case;
use crate::oracle;

const CLEAN: &str = "2 3 3\nS.X\n..D\n3 4 15\nS...\n.XX.\n...D\n0 0 0\n";

/// The cases as judge input, then the error if there is one.
fn outcome<R: Read>(reader: Reader<R>) -> String {
    reader.map(|item| item.map_or_else(|error| error.to_string(), |case| case.to_string())).join("")
}

fn read(bytes: impl AsRef<[u8]>) -> String {
    outcome(Reader::new(bytes.as_ref()))
}

#[test]
fn untidy_input_reads_as_the_clean_one_in_reads_of_any_size() {
    let spaced = |blank: &str| {
        let space = |line: &str| line.chars().join(blank);
        CLEAN
            .lines()
            .map(|line| if line.contains(' ') { line.into() } else { space(line) })
            .join("\n")
    };
    let mut texts = ["\r\n", "\r", "\n\n", " \t\n  ", " ", ";", ",,\n"]
        .map(|line_end| CLEAN.replace('\n', line_end))
        .to_vec();
    for blank in ["\t", "\u{A0}", "\u{3000}", ",", ";", ", ", "   "] {
        texts.extend([CLEAN.replace(' ', blank), spaced(blank), spaced(blank).replace('\n', " ")]);
    }
    texts.extend([
        format!("\u{FEFF}{CLEAN}"),
        format!("Sample Input\n\n{CLEAN}"),
        format!("{CLEAN}Sample Output\nYES\n"),
        CLEAN.to_lowercase(),
        CLEAN.replace('X', "#"),
        CLEAN.replace("...", "…"),
        CLEAN.trim_end().into(),
        CLEAN.replace("\n0 0 0\n", ""),
        CLEAN.replace("\n3 4", "\n\u{FEFF}3 4"),
    ]);
    let encoded = [u16::to_le_bytes, u16::to_be_bytes].map(|order| utf16(CLEAN, order));
    for bytes in texts.into_iter().map(String::into_bytes).chain(encoded) {
        for size in [1, 2, 7, 1000] {
            let read = outcome(Reader::new(Trickle(&bytes, size))) + Case::TERMINATOR;
            assert_eq!(read, CLEAN, "{:?}", String::from_utf8_lossy(&bytes));
        }
    }
}

#[test]
fn faults_name_their_place_and_cause_after_the_earlier_cases() {
    for (text, message) in [
        ("2 3 3\nS.\n..D\n", "line 4, column 3, case 2: this row is too short: it has 2 of"),
        ("2 3 3\nS...\n.D\n", "line 4, column 4, case 2: this row is too long"),
        ("2 2 2\nS..D\n", "line 4, column 3, case 2: this row is too long"),
        ("3 2 3\nS . .\n. . D\n", "line 4, column 5, case 2: this row is too long"),
        ("2 3 3\nS.\n..\n.D\n", "line 4, column 3, case 2: this row is too short"),
        ("2 2 2\nS.\noD\n", "line 5, column 1, case 2: `o` is not a cell"),
        ("2 2 2\nS.\n.S\n", "line 5, column 2, case 2: a second `S`: the first is at 0,0"),
        ("2 2 2\nSD\n.D\n", "line 5, column 2, case 2: a second `D`: the first is at 0,1"),
        ("2 2 2\n..\n.D\n", "line 5, column 3, case 2: the maze has no start"),
        ("2 2 2\nS.\n..\n", "line 5, column 3, case 2: the maze has no door"),
        ("2 2 -2\n", "line 3, column 5, case 2: the numbers of the header `N M T` cannot be"),
        ("2 two 2\n", "line 3, column 3, case 2: the header `N M T` takes three whole numbers"),
        ("2 2 2 2\n", "line 3, column 7, case 2: the header `N M T` has three numbers"),
        ("1 2 18446744073709551616", "line 3, column 24, case 2: this number is above"),
        ("2 2\n\n", "line 3, column 4, case 2: the input ends inside the header"),
        ("2 2 2\nSD\n\n", "line 4, column 3, case 2: the input ends after 1 of the N = 2 rows"),
        ("2 2 2\nSD\n0 0 0\n", "line 5, column 1, case 2: found a number after only 1 of"),
        ("..\n", "line 3, column 1, case 2: expected a header `N M T`, found cells"),
        ("4097 4096 1\n", "line 3, column 1, case 2: a maze has from 2 to 16777216 cells"),
        ("1 1 0\nS\n", "line 3, column 1, case 2: a maze has from 2 to"),
        ("2\0 \0", "line 3, column 2, case 2: the character U+0000 does not belong in text"),
    ] {
        let read = read(format!("1 2 1\nSD\n{text}"));
        assert!(read.starts_with(&format!("1 2 1\nSD\n{message}")), "{text:?}: {read}");
    }
}

#[test]
fn text_with_no_maze_is_an_error_but_an_empty_file_is_not() {
    assert!(read("Dear reader,\nhello.\n").contains("there is no maze in this text"));
    assert!(read("S.\n.D\n1 2 1\nSD\n").starts_with("this maze has no header"));
    assert!(read("S.\n.D\n").starts_with("this maze has no header"));
    assert!(read("-2 2 2\nS.\n.D\n").contains("cannot be negative"));
    assert_eq!(read("") + &read(" \n") + &read("0 0 0"), "");
}

#[test]
fn a_bare_grid_is_one_case_however_far_down_its_ends_are() {
    let rows = format!("{}S.D\n", "..X\n".repeat(300));
    for size in [1, 100, 10_000] {
        let text = format!("The long way\n{rows}");
        let mut reader = Reader::new(Trickle(text.as_bytes(), size)).default_steps(2);
        assert_eq!(reader.next().unwrap().unwrap().to_string(), format!("301 3 2\n{rows}"));
        assert!(reader.next().is_none());
        assert_eq!(reader.take_notes(), ["the text from line 1 on was skipped as a title"]);
    }
}

#[test]
fn one_end_of_the_input_is_enough() {
    /// A terminal after Ctrl-D, which would wait if it were read again.
    struct Typed<'a>(&'a [u8], bool);

    impl Read for Typed<'_> {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            assert!(!self.1, "read after the end");
            self.1 = self.0.is_empty();
            self.0.read(buffer)
        }
    }

    for text in ["S.D\n", "1 3 2\nS.D\n"] {
        let reader = Reader::new(Typed(text.as_bytes(), false)).default_steps(2);
        assert_eq!(outcome(reader), "1 3 2\nS.D\n");
    }
}

#[test]
fn an_endless_bare_grid_is_refused() {
    let endless = b"SD\n".chain(io::repeat(b'.'));
    assert!(outcome(Reader::new(endless)).starts_with("this text is too long"));
}

#[test]
fn skipped_text_is_noted() {
    let notes = |text: &str| {
        let mut reader = Reader::new(text.as_bytes());
        reader.by_ref().for_each(|case| drop(case.unwrap()));
        reader.take_notes().join("")
    };
    assert_eq!(notes(&format!("{CLEAN}\n \n")), "");
    assert!(notes(&format!("\nInput:\n{CLEAN}")).starts_with("the text from line 2 to"));
    assert!(notes(&CLEAN.repeat(2)).starts_with("the text after `0 0 0`, from line 9,"));
    assert_eq!(
        [notes(" "), notes("0 0 0")],
        ["the input is empty", "there is no case before `0 0 0`"]
    );
}

#[test]
fn the_extremes_of_t_are_read() {
    for steps in [0, u64::MAX] {
        assert_eq!(format!("1 2 {steps} SD").parse::<Case>().unwrap().steps, steps);
    }
}

#[test]
fn strict_takes_only_what_the_statement_allows() {
    let strict = |text: &str| outcome(Reader::strict(text.as_bytes()));
    for text in [CLEAN, &CLEAN.replace('\n', "\r\n"), CLEAN.trim_end()] {
        assert_eq!(strict(text) + Case::TERMINATOR, CLEAN);
    }
    for (from, to, rule) in [
        ("2 3 3", "\u{FEFF}2 3 3", "has only ASCII"),
        ("2 3 3", "Input\n2 3 3", "has each header alone"),
        ("2 3 3", "2  3 3", "has each header alone"),
        ("2 3 3", "1 3 3", "has 1 < N, M < 7"),
        ("2 3 3", "2 7 3", "has 1 < N, M < 7"),
        ("2 3 3", "2 3 0", "has 0 < T < 50"),
        ("2 3 3", "2 3 50", "has 0 < T < 50"),
        ("S.X\n", "S.x\n", "has only `.`"),
        ("S.X\n", "S.X\n\n", "has no blank lines"),
        ("S.X\n", "S.X\r", "ends lines with LF or CRLF"),
        ("0 0 0\n", "", "ends the input with `0 0 0`"),
        ("0 0 0\n", "0 0 0\nYES\n", "has nothing after"),
    ] {
        let read = strict(&CLEAN.replace(from, to));
        assert!(read.contains(&format!("the judge's statement {rule}")), "{to:?}: {read}");
    }
}

fn tidy_input(seed: u64) -> String {
    let sizes = [(1, 2), (2, 1), (3, 3), (6, 6), (8, 7), (7, 8), (8, 8), (9, 6), (2, 12)];
    let case = |(index, (rows, columns))| {
        let maze = oracle::random_mazes(seed, rows, columns, 0..=50).next().unwrap();
        Case { maze, steps: seed % (3u64 << index) }
    };
    sizes.into_iter().enumerate().map(case).join("")
}

proptest! {
    #![proptest_config(super::seeded())]

    #[test]
    fn what_is_written_is_read_back(seed: u64) {
        prop_assert_eq!(read(tidy_input(seed)), tidy_input(seed));
    }

    /// Reads of one byte never take the fast path, so this also holds it to the parser.
    #[test]
    fn damaged_input_reads_the_same_in_any_pieces(
        seed: u64,
        edits in prop::collection::vec((0..300usize, 0..2usize, "[.XSD0-9 \n\r…é-]{0,2}"), 1..4),
    ) {
        let mut bytes = tidy_input(seed).into_bytes();
        for (at, removed, inserted) in edits {
            bytes.splice(at..at + removed, inserted.bytes());
        }
        prop_assert_eq!(read(&bytes), outcome(Reader::new(Trickle(&bytes, 1))));
    }

    #[test]
    fn any_bytes_give_cases_or_one_error_with_a_valid_excerpt(bytes: Vec<u8>, seed: u64) {
        let tidy = tidy_input(seed);
        let bytes = [&tidy.as_bytes()[..seed as usize % 40], &bytes].concat();
        for reader in [Reader::new(&bytes[..]), Reader::strict(&bytes[..])] {
            let errors = reader.filter_map(Result::err).collect_vec();
            prop_assert!(errors.len() <= 1);
            if let [ReadError::Malformed(place)] = &errors[..] {
                let (excerpt, span) = place.excerpt();
                prop_assert!(excerpt.get(span).is_some());
            }
        }
    }
}
