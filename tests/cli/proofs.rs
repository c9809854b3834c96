//! `--proof` with `auto`, and what VeriPB makes of the files.

use std::ops::RangeBounds;

use tempter::{Cell, Generator};

use crate::support::{Desk, has_tool, open_maze, project_text, run};

const SOLVE: &str = "solve";
const LONGEST: &str = "lengths --longest";

/// The answers, and the desk with the proofs.
fn prove(command: &str, input: &str) -> (String, Desk) {
    let desk = Desk::with(&[]);
    let proved = desk.feed(&format!("{command} --proof ."), input);
    assert_eq!(proved.code, 0, "{proved:?}\n{input}");
    (proved.stdout, desk)
}

/// What VeriPB has verified. It also exits with 0 for a proof that concludes nothing.
pub fn veripb(desk: &Desk, arguments: &str) -> Result<String, String> {
    let run = desk.tool(&format!("veripb {arguments}"));
    let verified = run.stdout.lines().find_map(|line| line.strip_prefix("s VERIFIED "));
    verified.filter(|_| run.code == 0).map(String::from).ok_or(run.stderr)
}

/// There must be so many proofs, and VeriPB must accept each, if it is installed.
pub fn assert_all_verified(command: &str, input: &str, count: impl RangeBounds<usize>) {
    if !has_tool("veripb") {
        return;
    }
    let (answers, desk) = prove(command, input);
    let mut proofs = 0;
    for (case, line) in (1..).zip(answers.lines()) {
        let expected = match line {
            "YES" => continue,
            "NO" => "UNSATISFIABLE".into(),
            "none" => "BOUNDS INF <= obj <= INF".into(),
            moves => format!("BOUNDS -{moves} <= obj <= -{moves}"),
        };
        let verified = veripb(&desk, &format!("case-{case}.opb case-{case}.pbp"));
        assert_eq!(verified, Ok(expected), "case {case} of\n{input}");
        proofs += 1;
    }
    assert_eq!(desk.files("").len(), 2 * proofs);
    assert!(count.contains(&proofs), "{proofs} proofs of\n{input}");
}

fn generate(arguments: &str) -> String {
    Desk::with(&[]).expect(0, &format!("gen --seed 1 {arguments}")).stdout
}

/// Such a room gets a subtour cut for every cell.
#[test]
fn veripb_accepts_the_proof_that_a_large_room_must_be_missed() {
    let rooms = |rows| ".........X.........\n".repeat(rows);
    let open = "...................\n";
    let [top, side, below] = [3, 5, 2].map(rooms);
    let maze = format!(
        "{top}..............S....\n{side}XX.XXXXXXXXXXXX.XXX\n{below}.....D...X.........\n{side}{open}"
    );
    assert_all_verified(LONGEST, &maze, 1..=1);
}

#[test]
fn veripb_accepts_the_proofs_of_every_family() {
    for (name, _) in Generator::families() {
        let size = if name.starts_with("judge") { "" } else { " --size 11x13" };
        let cases = generate(&format!("{name}{size} --count 2 --steps all,wrong-parity,1,2"));
        assert_all_verified(SOLVE, &cases, 4..);
        let mazes = generate(&format!("{name}{size} --count 3"));
        assert_all_verified(LONGEST, &mazes, 3..=3);
    }
}

/// These sizes need every kind of cut, root fixings and a tree.
#[test]
fn veripb_accepts_what_branch_and_cut_derives() {
    let mazes = generate("random --size 24x24,40x40 --walls 0.15,0.25,0.33 --count 3");
    assert_all_verified(LONGEST, &mazes, 18..=18);
}

#[test]
fn veripb_accepts_the_proofs_of_holes() {
    assert_all_verified(SOLVE, &project_text("data/gaps.in"), 15..=15);
    let holes = generate("random --size 9x9,14x14 --walls 0.33 --count 10 --steps hole");
    assert_all_verified(SOLVE, &holes, 20..=20);
}

/// Only a walk by the missing pillar has such a length, and that is out of reach.
#[test]
fn veripb_accepts_a_period_that_holds_only_within_reach() {
    let is_pillar = |cell: Cell| cell.row & cell.column & 1 == 1;
    let [start, door, missing] =
        [(0, 0), (20, 20), (19, 39)].map(|(row, column)| Cell::new(row, column));
    let is_floor = |cell| !is_pillar(cell) || cell == missing;
    let maze = tempter::Maze::new(21, 41, start, door, is_floor);
    let case = tempter::Case { maze: maze.unwrap(), steps: 62 };
    assert_all_verified(SOLVE, &case.to_string(), 1..=1);
}

/// Branch and cut alone does not finish this hole in a gigabyte.
#[test]
fn veripb_accepts_the_proof_of_a_hole_that_dp_finds() {
    let (aisle, shelves) = (".".repeat(23) + "\n", ".XXX.XXX.XXX.XXX.XXX.X.\n".repeat(2));
    let floor = (aisle.clone() + &shelves).repeat(7) + &aisle;
    let case = format!("22 23 191\nS{}D\n", &floor[1..floor.len() - 2]);
    assert_all_verified("solve --proof-limit 20MB", &case, 1..=1);
}

#[test]
fn a_longest_walk_is_verified_without_checking_deletions() {
    if has_tool("veripb") {
        let (_, desk) = prove(LONGEST, "5 5 0 ..... .S.X. ..... .X.D. ..X..");
        assert!(veripb(&desk, "-u case-1.opb case-1.pbp").unwrap().starts_with("BOUNDS -16"));
    }
}

#[test]
fn veripb_accepts_the_proofs_of_degenerate_cases() {
    let cases = "1 3 2 SXD  1 2 0 SD  1 2 3 SD  3 3 4 S.X XXX ..D  2 5 2 S.X.. ..X.D  2 2 99999999999 S. .D";
    assert_all_verified(SOLVE, cases, 6..=6);
    assert_all_verified(LONGEST, cases, 6..=6);
}

#[test]
fn a_proof_fails_for_a_feasible_length_and_for_another_maze() {
    if !has_tool("veripb") {
        return;
    }
    // The mazes have as many cells and edges, so the rows have the same numbers.
    let [ring, other] = ["S.D .X. ...", "S.. .X. ..D"];
    for (steps, feasible) in [(0, 2), (3, 2), (4, 2), (4, 6), (8, 6)] {
        let (_, desk) = prove(SOLVE, &format!("3 3 {steps} {ring}"));
        assert!(veripb(&desk, "case-1.opb case-1.pbp").is_ok());
        for wrong in [format!("3 3 {feasible} {ring}"), format!("3 3 4 {other}")] {
            desk.write("case-1.opb", run(&["encode", "--format", "opb"], wrong).stdout);
            assert!(veripb(&desk, "case-1.opb case-1.pbp").is_err());
        }
    }
    let (_, desk) = prove(LONGEST, &format!("3 3 0 {other} 3 3 0 {ring}"));
    assert!(veripb(&desk, "case-2.opb case-1.pbp").is_err());
}

#[test]
fn the_model_is_what_encode_writes() {
    let case = "3 4 4 S.D. .X.X ....";
    for (command, flags) in [(SOLVE, ""), (LONGEST, "--longest")] {
        let (_, desk) = prove(command, case);
        desk.feed(&format!("encode --format opb {flags}"), case).prints(&desk.read("case-1.opb"));
    }
}

#[test]
fn without_room_for_the_proof_the_answer_is_unknown() {
    let desk = Desk::with(&[("a.in", &open_maze(100, 199))]);
    assert_eq!(desk.run("solve a.in --memory 4MiB").stdout, "NO\n");
    assert_eq!(desk.expect(3, "solve a.in --memory 4MiB --proof kept").stdout, "UNKNOWN\n");
    assert_eq!(desk.files("kept"), [""; 0]);
}

/// A limit on the size of files stands in for a full disk.
#[cfg(unix)]
#[test]
fn a_file_that_cannot_be_finished_is_named_and_none_is_left() {
    let (hall, room) = (&*open_maze(30, 59), "4 4 15 S... .... .... ...D");
    for (spec, input, blocks, name) in [
        ("auto", hall, 1, "case-1.pbp"),
        ("auto", hall, 200, "case-1.opb"),
        ("sat:prune=off,engine=varisat", room, 1, ""),
        #[cfg(feature = "cadical")]
        ("sat:prune=off,engine=cadical", room, 1, ""),
    ] {
        let desk = Desk::with(&[]);
        let script = format!("trap '' XFSZ; ulimit -f {blocks}; exec tempter -b {spec} --proof .");
        desk.shell(&script, input).exits(2).prints("").says("cannot write").says(name);
        assert_eq!(desk.files(""), [""; 0]);
    }
}
