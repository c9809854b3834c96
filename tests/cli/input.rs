//! What the user sees of untidy and broken input. The reader's own tests cover each form.

use crate::support::{Desk, SAMPLE, run};

#[test]
fn an_error_names_its_place_and_shows_the_line_after_the_earlier_answers() {
    let run = Desk::with(&[("ragged.in", "1 2 1\nSD\n2 3 3\nS.\n...D\n0 0 0\n")]).run("ragged.in");
    let run = run.exits(2).prints("YES\n").says("ragged.in:4:3: case 2: this row is too short");
    assert!(!run.says("4 | S.\n").stderr.contains('\x1b'), "colour in a pipe");
}

#[test]
fn every_error_can_be_shown() {
    let long_row = format!("1 500 1\n{}?", ".".repeat(400));
    let texts = ["2 2", "2 2 2\n", "2 2 2\n\tS…", "2 2 2\n迷宫", "x", "\u{1b}[31m", &long_row];
    let huge = "2000000000 2000000000 5\n";
    for bytes in texts.map(str::as_bytes).into_iter().chain([b"1 2 1\n\xff", huge.as_bytes()]) {
        let run = run(&[], bytes).exits(2).prints("").says("error: <stdin>:");
        assert!(!run.stderr.contains('\x1b'), "{}", run.stderr);
    }
}

#[test]
fn skipped_text_gets_a_note_and_strict_refuses_it() {
    for (text, note) in [
        (format!("Sample Input\n{SAMPLE}"), "skipped as a title"),
        (SAMPLE.repeat(2), "is it a second file?"),
    ] {
        let lenient = run(&[], &*text).exits(0).prints("NO\nYES\n").says(note);
        assert!(lenient.stderr.starts_with("note: "));
        assert_eq!(run(&["--strict"], text).code, 2);
    }
}

#[test]
fn input_with_no_case_gets_a_note() {
    for (text, note) in [("", "the input is empty"), ("0 0 0\n", "there is no case before `0 0 0`")]
    {
        for command in ["solve", "lengths"] {
            let run = run(&[command], text).exits(0).prints("");
            assert_eq!(run.stderr, format!("note: <stdin>: {note}\n"));
        }
    }
}

#[test]
fn a_folder_is_an_error() {
    let run = run(&[env!("CARGO_MANIFEST_DIR")], "");
    assert!(run.code == 2 && run.stderr.starts_with("error: cannot "), "{run:?}");
}
