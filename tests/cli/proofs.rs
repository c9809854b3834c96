//! `--proof` with `auto`, and what VeriPB makes of the files.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use itertools::Itertools;

use crate::support::{has_tool, open_maze, project_file, run};

const SOLVE: &[&str] = &["solve"];
const LONGEST: &[&str] = &["lengths", "--longest"];

/// The lines of the answer, and the folder with the proofs.
fn prove(command: &[&str], input: &str) -> (Vec<String>, tempfile::TempDir) {
    let folder = tempfile::tempdir().unwrap();
    let proved = run(&[command, &["--proof", folder.path().to_str().unwrap()]].concat(), input);
    assert_eq!(proved.code, 0, "{proved:?}\n{input}");
    (proved.stdout.lines().map_into().collect(), folder)
}

fn file(folder: impl AsRef<Path>, case: usize, extension: &str) -> PathBuf {
    folder.as_ref().join(format!("case-{case}.{extension}"))
}

/// What VeriPB has verified. It also exits with 0 for a proof that concludes nothing.
pub fn veripb(model: &Path, proof: &Path) -> Result<String, String> {
    let output = Command::new("veripb").args([model, proof]).output().unwrap();
    let text = String::from_utf8_lossy(&output.stdout);
    let verified = text.lines().find_map(|line| line.strip_prefix("s VERIFIED "));
    let verified = verified.filter(|_| output.status.success());
    verified.map(String::from).ok_or_else(|| String::from_utf8_lossy(&output.stderr).into())
}

/// Returns the number of proofs.
pub fn assert_all_verified(command: &[&str], input: &str) -> usize {
    let (lines, folder) = prove(command, input);
    let mut proofs = 0;
    for (case, line) in (1..).zip(&lines) {
        let expected = match line.as_str() {
            "YES" => continue,
            "NO" => "UNSATISFIABLE".into(),
            "none" => "BOUNDS INF <= obj <= INF".into(),
            moves => format!("BOUNDS -{moves} <= obj <= -{moves}"),
        };
        let verified = veripb(&file(&folder, case, "opb"), &file(&folder, case, "pbp"));
        assert_eq!(verified, Ok(expected), "case {case} of\n{input}");
        proofs += 1;
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2 * proofs);
    proofs
}

fn generate(arguments: &str) -> String {
    let made =
        run(&["gen", "--seed", "1"].into_iter().chain(arguments.split(' ')).collect_vec(), "");
    assert_eq!(made.code, 0, "{made:?}");
    made.stdout
}

/// Such a room gets a subtour cut for every cell.
#[test]
fn veripb_accepts_the_proof_that_a_large_room_must_be_missed() {
    if has_tool("veripb") {
        let rooms = |rows| ".........X.........\n".repeat(rows);
        let open = "...................\n";
        let maze = format!(
            "{}..............S....\n{}XX.XXXXXXXXXXXX.XXX\n{}.....D...X.........\n{}{open}",
            rooms(3),
            rooms(5),
            rooms(2),
            rooms(5)
        );
        assert_eq!(assert_all_verified(LONGEST, &maze), 1);
    }
}

#[test]
fn veripb_accepts_the_proofs_of_every_family() {
    if has_tool("veripb") {
        let refusal = run(&["gen", "?"], "").stderr;
        let names = refusal.split_once("[possible values: ").unwrap().1.split_once(']').unwrap().0;
        for name in names.split(',').map(str::trim) {
            let size = if name.starts_with("judge") { "" } else { " --size 11x13" };
            let cases = generate(&format!("{name}{size} --count 2 --steps all,wrong-parity,1,2"));
            assert!(assert_all_verified(SOLVE, &cases) >= 4, "{name}");
            let mazes = generate(&format!("{name}{size} --count 3"));
            assert_eq!(assert_all_verified(LONGEST, &mazes), 3, "{name}");
        }
    }
}

/// These sizes need every kind of cut, root fixings and a tree.
#[test]
fn veripb_accepts_what_branch_and_cut_derives() {
    if has_tool("veripb") {
        let mazes = generate("random --size 24x24,40x40 --walls 0.15,0.25,0.33 --count 3");
        assert_eq!(assert_all_verified(LONGEST, &mazes), 18);
    }
}

#[test]
fn veripb_accepts_the_proofs_of_holes() {
    if has_tool("veripb") {
        let gaps = fs::read_to_string(project_file("data/gaps.in")).unwrap();
        assert_eq!(assert_all_verified(SOLVE, &gaps), 15);
        let holes = generate("random --size 9x9,14x14 --walls 0.33 --count 10 --steps hole");
        assert_eq!(assert_all_verified(SOLVE, &holes), 20);
    }
}

/// Only a walk by the missing pillar has such a length, and that is out of reach.
#[test]
fn veripb_accepts_a_period_that_holds_only_within_reach() {
    let is_pillar = |cell: tempter::Cell| cell.row & cell.column & 1 == 1;
    let [start, door, missing] =
        [(0, 0), (20, 20), (19, 39)].map(|(row, column)| tempter::Cell::new(row, column));
    let is_floor = |cell| !is_pillar(cell) || cell == missing;
    let maze = tempter::Maze::new(21, 41, start, door, is_floor);
    let case = tempter::Case { maze: maze.unwrap(), steps: 62 };
    if has_tool("veripb") {
        assert_eq!(assert_all_verified(SOLVE, &case.to_string()), 1);
    }
}

/// Branch and cut alone does not finish this hole in a gigabyte.
#[test]
fn veripb_accepts_the_proof_of_a_hole_that_dp_finds() {
    let (aisle, shelves) = (".".repeat(23) + "\n", ".XXX.XXX.XXX.XXX.XXX.X.\n".repeat(2));
    let floor = (aisle.clone() + &shelves).repeat(7) + &aisle;
    let case = format!("22 23 191\nS{}D\n", &floor[1..floor.len() - 2]);
    if has_tool("veripb") {
        assert_eq!(assert_all_verified(&["solve", "--proof-limit", "20MB"], &case), 1);
    }
}

#[test]
fn a_longest_walk_is_verified_without_checking_deletions() {
    if has_tool("veripb") {
        let (_, folder) = prove(LONGEST, "5 5 0 ..... .S.X. ..... .X.D. ..X..");
        let files = ["opb", "pbp"].map(|extension| file(&folder, 1, extension));
        let output = Command::new("veripb").arg("-u").args(files).output().unwrap();
        assert!(
            String::from_utf8_lossy(&output.stdout).contains("s VERIFIED BOUNDS -16"),
            "{output:?}"
        );
    }
}

#[test]
fn veripb_accepts_the_proofs_of_degenerate_cases() {
    let cases = "1 3 2 SXD  1 2 0 SD  1 2 3 SD  3 3 4 S.X XXX ..D  2 5 2 S.X.. ..X.D  2 2 99999999999 S. .D";
    if has_tool("veripb") {
        assert_eq!(assert_all_verified(SOLVE, cases), 6);
        assert_eq!(assert_all_verified(LONGEST, cases), 6);
    }
}

#[test]
fn a_proof_fails_for_a_feasible_length_and_for_another_maze() {
    if !has_tool("veripb") {
        return;
    }
    // The mazes have as many cells and edges, so the rows have the same numbers.
    let [ring, other] = ["S.D .X. ...", "S.. .X. ..D"];
    for (steps, feasible) in [(0, 2), (3, 2), (4, 2), (4, 6), (8, 6)] {
        let (_, folder) = prove(SOLVE, &format!("3 3 {steps} {ring}"));
        let (model, proof) = (file(&folder, 1, "opb"), file(&folder, 1, "pbp"));
        assert!(veripb(&model, &proof).is_ok());
        for wrong in [format!("3 3 {feasible} {ring}"), format!("3 3 4 {other}")] {
            fs::write(&model, run(&["encode", "--format", "opb"], wrong).stdout).unwrap();
            assert!(veripb(&model, &proof).is_err());
        }
    }
    let (_, folder) = prove(LONGEST, &format!("3 3 0 {other} 3 3 0 {ring}"));
    assert!(veripb(&file(&folder, 2, "opb"), &file(&folder, 1, "pbp")).is_err());
}

#[test]
fn the_model_is_what_encode_writes() {
    let case = "3 4 4 S.D. .X.X ....";
    for (command, flags) in [(SOLVE, &[][..]), (LONGEST, &["--longest"])] {
        let (_, folder) = prove(command, case);
        let encoded = run(&[&["encode", "--format", "opb"], flags].concat(), case);
        assert_eq!(fs::read_to_string(file(&folder, 1, "opb")).unwrap(), encoded.stdout);
    }
}

#[test]
fn without_room_for_the_proof_the_answer_is_unknown() {
    let (folder, case) = (tempfile::tempdir().unwrap(), open_maze(100, 199));
    let limited = ["solve", "--memory", "4MiB"];
    assert_eq!(run(&limited, case.as_str()).stdout, "NO\n");
    let proved = run(&[&limited[..], &["--proof", folder.path().to_str().unwrap()]].concat(), case);
    assert_eq!((proved.code, proved.stdout.as_str()), (3, "UNKNOWN\n"));
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
}

/// A limit on the size of files stands in for a full disk.
#[cfg(unix)]
#[test]
fn a_file_that_cannot_be_finished_is_named_and_none_is_left() {
    for (blocks, name) in [(1, "case-1.pbp"), (200, "case-1.opb")] {
        let folder = tempfile::tempdir().unwrap();
        let script = format!("trap '' XFSZ; ulimit -f {blocks}; exec \"$0\" solve --proof \"$1\"");
        let mut shell = assert_cmd::Command::new("sh");
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_tempter")]).arg(folder.path());
        let output = shell.write_stdin(open_maze(30, 59)).output().unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        assert_eq!((output.status.code(), &output.stdout[..]), (Some(2), &b""[..]), "{message}");
        assert!(message.contains("cannot write") && message.contains(name), "{message}");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
    }
}
