//! Grids with no judge header, in the styles of public puzzles. Their answers come from the same
//! mazes typed as judge input.

use std::fs;

use crate::support::{Desk, Run, assert_refused, feed, project_file, run};

const COUNT: &str = "walks --count";
const YARD_CASES: &str = "3 4 3\n.SX.\n....\nDX..\n3 4 3\n..XS\n....\n.XD.\n0 0 0\n";

/// A command, the one that its output is piped to, and what that prints.
const ROWS: [(&str, &str, &str); 8] = [
    ("lengths bare.txt", "", "7 9 11 13\n"),
    ("--steps 9 bare.txt", "", "YES\n"),
    ("import trail.txt --floor <>^v --start 0,1 --door=-1,-2", "lengths --longest", "20\n"),
    ("import list.json --floor 0 --wall=-1 --start 1 --door 2 --steps all-cells", COUNT, "11\n"),
    ("import numbers.txt --floor 0 --wall 1 --start 2 --door 3 --steps all-cells", COUNT, "7\n"),
    ("import trees.txt --wall T --start=-1,0 --door=0,-1 --steps 8", COUNT, "8\n"),
    ("import yard.map --scen yard.scen", COUNT, "2\n2\n"),
    ("import yard.map --scen yard.scen", "", YARD_CASES),
];

/// Runs `command` on copies of its files that were saved by `save`.
fn run_on_copies(command: &str, save: impl Fn(String) -> String) -> Run {
    let desk = Desk::with(&[]);
    for word in command.split(' ') {
        if let Ok(text) = fs::read_to_string(project_file("tests/fixtures/grids").join(word)) {
            desk.write(word, save(text));
        }
    }
    desk.run(command)
}

#[test]
fn each_grid_gets_its_answer_with_any_of_crlf_a_byte_order_mark_and_a_title() {
    let forms = itertools::iproduct!(["", "\u{FEFF}"], ["", "My maze, day 23\n"], ["\n", "\r\n"]);
    for ((mark, title, line_end), (command, next, expected)) in itertools::iproduct!(forms, ROWS) {
        let save = |text| format!("{mark}{title}{text}").replace('\n', line_end);
        let mut last = run_on_copies(command, save);
        assert!(title.is_empty() || last.stderr.contains("skipped as a title"), "{last:?}");
        if !next.is_empty() {
            last = feed(next, last.stdout);
        }
        last.exits(0).prints(expected);
    }
}

#[test]
fn a_bare_grid_asks_for_steps_where_t_is_needed() {
    for command in ["solve", "check", "encode", "walks"] {
        assert_refused(command, "S..\n..D\n", "help: add --steps T");
        assert_eq!(run(&[command, "--steps", "3"], "S..\n..D\n").code, 0, "{command}");
    }
}

#[test]
fn steps_replaces_the_t_of_each_case() {
    let input = "2 3 1 S.. ..D 2 2 1 SD ..";
    assert_eq!(run(&["--steps", "3"], input).stdout, "YES\nYES\n");
    assert_eq!(run(&["--steps", "all-cells", "--path"], input).stdout, "YES DRURD\nYES DRU\n");
    assert_eq!(run(&["lengths", "--steps", "3"], input).code, 2);
}

#[test]
fn a_grid_in_another_notation_points_to_the_options() {
    let files = ["trail.txt", "list.json", "numbers.txt", "trees.txt"];
    for (command, file) in itertools::iproduct!(["lengths", "import"], files) {
        run_on_copies(&format!("{command} {file}"), |text| text).exits(2).says("--floor, --wall");
    }
}

#[test]
fn the_options_of_the_question_are_checked_against_the_command() {
    let refused = |line, cause| assert_refused(line, "..\n..\n", cause);
    refused("--steps 1..3", "only `walks` takes a range");
    refused("walks --steps 3..1", "lower bound first");
    refused("--steps shortest", "only `import`");
    refused("--tour --door 0,0", "cannot be used with");
    refused("--tour --steps 4", "the tour has no start");
    refused("--from svg", "dimacs");
}
