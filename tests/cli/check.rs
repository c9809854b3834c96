//! `tempter check`.

use crate::support::{Desk, Run, SAMPLE, feed, open_maze};

fn check_answers(answers: impl AsRef<[u8]>) -> Run {
    let desk = Desk::with(&[]);
    desk.write("answers", answers);
    desk.feed("check -b dfs --answers answers", SAMPLE)
}

#[test]
fn backends_that_agree_exit_0() {
    let run = feed("check -b dfs -b classic", SAMPLE).exits(0);
    assert!(run.stdout.ends_with("no disagreement in 2 cases\n"));
    run.shows("\nclassic        1        1        0        0 ");
}

#[test]
fn answers_are_read_however_they_were_saved() {
    for text in ["NO\nYES\n", "\u{FEFF}No\r\n\r\nyes", "NO, YES DDRRR", "UNKNOWN\nYES"] {
        assert_eq!(check_answers(text).code, 0, "{text:?}");
    }
    let utf16: Vec<u8> = "\u{FEFF}NO\r\nYES".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(check_answers(utf16).code, 0);
}

#[test]
fn a_wrong_answer_file_exits_1_and_prints_the_maze() {
    let run = check_answers("NO\nNO\n").exits(1);
    let report = "case 2 is in dispute:\n3 4 5\nS.X.\n..X.\n...D\n0 0 0\n  dfs: YES ";
    assert!(run.stdout.starts_with(report), "{run:?}");
    assert!(run.stdout.ends_with("disagreement in 1 of 2 cases\n"));
}

#[test]
fn any_valid_walk_passes_and_any_other_moves_fail() {
    for moves in ["RDDRR", "DDRRR", "drdrr"] {
        assert_eq!(check_answers(format!("NO\nYES {moves}\n")).code, 0, "{moves}");
    }
    for (text, fault) in [
        ("NO YES RRDDR", "into a wall"),
        ("NO YES DRU", "it has 3 moves, not 5"),
        ("NO YES DUDDR", "enters 0,0 twice"),
        (&format!("NO YES {}", "R".repeat(30)), "it has 30 moves"),
        ("YES RDDDR YES", "not at the door"),
    ] {
        check_answers(text).exits(1).shows(fault);
    }
}

#[test]
fn answers_that_do_not_fit_the_cases_exit_2() {
    check_answers("NO\n").exits(2).says("has no answer for case 2");
    check_answers("NO\nYES\nNO\n").exits(2).says("has more answers than the 2 cases");
    check_answers("NO\nMAYBE\n").exits(2).says("answer 2 is \"MAYBE\"");
}

#[cfg(unix)]
#[test]
fn a_wrong_backend_exits_1_and_prints_the_maze() {
    for (says, verdict) in [("YES", ": YES\n"), ("YES RRRRR", ": INVALID (")] {
        let line = format!("check -b dfs -b 'program:exec=echo {says}'");
        let run = feed(&line, SAMPLE).exits(1).shows(verdict);
        assert!(run.stdout.starts_with("case 1 is in dispute:\n4 4 5\nS.X.\n"), "{run:?}");
    }
}

#[test]
fn an_unknown_is_no_disagreement() {
    let run = feed("check -b classic --timeout 10ms", open_maze(30, 896));
    assert!(run.code == 3 && run.stdout.ends_with("no disagreement in 1 case\n"), "{run:?}");
}

#[test]
fn any_number_of_threads_gives_the_same_report() {
    let answers = "NO YES RDDRR\n".repeat(100) + "NO NO\n" + &"NO YES\n".repeat(99);
    let cases = SAMPLE.replace("0 0 0\n", "").repeat(200);
    let desk = Desk::with(&[("a.in", &cases), ("ans", &answers)]);
    for threads in [1, 4] {
        let run = desk.expect(1, &format!("check a.in --answers ans --threads {threads}"));
        let report = run.shows("\nsat          200      200        0        0 ").stdout;
        assert!(report.starts_with("case 202 is in dispute"), "{report}");
        assert!(report.ends_with("1 of 400 cases\n"), "{report}");
    }
}
