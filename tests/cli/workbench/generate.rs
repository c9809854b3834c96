//! `tempter gen`.

use std::time::Duration;

use itertools::Itertools;
use sha2::{Digest, Sha256};
use tempter::{Generator, Reader};

use super::stress::{CONTESTANT, WRONG_ANSWERS};
use super::{Desk, expect};

/// Each line is the start of an output's SHA-256 and the arguments that give it. People publish
/// seeds, so a line may be added but never changed.
const GOLDEN: &str = include_str!("../../fixtures/gen-golden.txt");

#[test]
fn a_seed_s_bytes_never_change() {
    for (expected, arguments) in GOLDEN.lines().map(|line| line.split_once(' ').unwrap()) {
        let hash = Sha256::digest(expect(0, &format!("gen {arguments}")).stdout);
        assert_eq!(format!("{:02x}", hash[..8].iter().format("")), expected, "{arguments}");
    }
}

#[test]
fn every_family_has_golden_bytes() {
    for (family, _) in Generator::families() {
        assert!(GOLDEN.contains(&format!(" {family} ")), "{family}");
    }
}

#[test]
fn each_level_is_read_back_and_has_one_solution() {
    for (puzzle, numbers) in [("zip", "order"), ("numbrix", "moves")] {
        let run = expect(0, &format!("gen {puzzle} --size 2,4x5 --clues 0,60%,1 --seed 1"));
        let levels = run.says("2 of the levels keep more clues").stdout;
        let count = format!("walks --count --steps all-cells --numbers {numbers} levels.txt");
        Desk::with(&[("levels.txt", &levels)]).expect(0, &count).prints(&"1\n".repeat(6));
    }
}

#[test]
fn the_seed_that_it_prints_repeats_the_run() {
    let [first, second] = [(); 2].map(|()| expect(0, "gen random"));
    assert_ne!(first.stdout, second.stdout);
    let seed = first.stderr.split_whitespace().last().unwrap();
    assert_eq!(expect(0, &format!("gen random --seed {seed}")).prints(&first.stdout).stderr, "");
}

#[test]
fn a_larger_count_only_adds_cases() {
    let [few, many] = [3, 9].map(|n| expect(0, &format!("gen judge --seed 1 --count {n}")));
    assert!(many.stdout.starts_with(few.stdout.strip_suffix("0 0 0\n").unwrap()));
}

#[test]
fn answers_are_those_of_the_textbook_search_and_judge_cases_are_strict() {
    let desk = Desk::with(&[]);
    let sweep = "rooms --size 4x5 --steps all,shortest,wrong-parity,90%";
    for family in ["judge", "planted --size 5x6", "pillars --size 5x5 --steps hole", sweep] {
        let cases = desk.expect(0, &format!("gen {family} --seed 2 --count 60 --answers a.ans"));
        desk.write("a.in", &cases.stdout);
        desk.expect(0, "solve a.in --strict --backend classic").prints(&desk.read("a.ans"));
    }
}

#[test]
fn commas_give_every_combination_with_the_bytes_of_each() {
    let cases = |size, walls, steps| {
        let line =
            format!("gen random --seed 1 --count 2 --size {size} --walls {walls} --steps {steps}");
        expect(0, &line).stdout.strip_suffix("0 0 0\n").unwrap().to_owned()
    };
    let each = itertools::iproduct!(["4", "3x5"], ["0", "20%"], ["7", "50%"]);
    let each = each.map(|(size, walls, steps)| cases(size, walls, steps)).join("");
    assert_eq!(cases("4,3x5", "0,20%", "7,50%"), each);
}

#[test]
fn a_pack_is_the_same_cases_in_files_and_is_not_mixed_with_another() {
    let desk = Desk::with(&[]);
    let line = "gen judge --seed 1 --count 4 --out-dir pack --files";
    assert_eq!(desk.expect(0, &format!("{line} 3")).stdout, "");
    let whole = desk.expect(0, "gen judge --seed 1 --count 12 --answers all.ans").stdout;
    let read = |kind| (1..=3).map(|file| desk.read(&format!("pack/0{file}.{kind}"))).join("");
    assert_eq!(read("in").replacen("0 0 0\n", "", 2), whole);
    assert_eq!(read("ans"), desk.read("all.ans"));

    desk.refuses(&format!("{line} 2"), "03.in is of another pack");
    desk.expect(0, &format!("{line} 4"));
    assert_eq!(desk.files("pack").len(), 8);
}

#[test]
fn the_documented_pack_passes_a_right_solution_and_fails_each_faulty_one() {
    let (_, section) = include_str!("../../../docs/generate.md").split_once("test pack\n").unwrap();
    let desk = Desk::with(&[]);
    desk.expect(0, section.split_once("$ tempter ").unwrap().1.split_once("\n$").unwrap().0);
    let passes = |mistake: &str, seconds| {
        (1..=12).all(|file| {
            let [input, answers] =
                ["in", "ans"].map(|kind| desk.read(&format!("pack/{file:02}.{kind}")));
            assert!(Reader::strict(input.as_bytes()).all(|case| case.is_ok()));
            let mut solution = assert_cmd::Command::new(&*CONTESTANT);
            solution.arg(mistake).write_stdin(input).timeout(Duration::from_secs(seconds));
            solution.output().unwrap().stdout == answers.as_bytes()
        })
    };
    assert!(passes("", 100));
    for mistake in WRONG_ANSWERS.into_iter().chain(["lower-case", "short-array"]) {
        assert!(!passes(mistake, 100), "{mistake}");
    }
    // One file takes it several times this long, and a busy machine only makes that longer.
    assert!(!passes("no-parity", 1));
}

#[test]
fn a_pack_that_is_cut_short_keeps_its_whole_files() {
    let desk = Desk::with(&[]);
    let line = "gen planted --size 90 --steps random,longest --out-dir . --timeout 0s --seed 1";
    desk.expect(3, line);
    assert_eq!(desk.read("01.ans"), "YES\n");
    assert_eq!(desk.files("").len(), 2);
}

#[test]
fn an_answer_that_was_not_established_is_not_written() {
    let desk = Desk::with(&[]);
    let line = "gen random --size 90 --steps longest --seed 1 --answers a.ans --timeout 0s";
    desk.expect(3, line).prints("").says("no answers are written");
    assert!(!desk.path("a.ans").exists());
}

#[test]
fn what_cannot_be_generated_is_refused() {
    let desk = Desk::with(&[]);
    desk.refuses("gen random --size 5000x5000", "16777216 cells");
    desk.refuses("gen random --size 20by30", "such as 20x30");
    desk.refuses("gen random --walls 20", "such as 0.2 or 20%");
    desk.refuses("gen random --walls 1", "use fewer walls");
    desk.refuses("gen judge --size 7x7", "goes up to 6x6");
    desk.refuses("gen rings --walls 0.1", "has no random walls");
    desk.refuses("gen random --size 2x3 --steps hole", "has a hole");
    desk.refuses("gen random --size 1x5 --steps wrong-parity", "has walks of two lengths");
    desk.refuses("gen random --steps=-5%", "0% to 10000%");
    desk.refuses("gen judge --size 5,7", "goes up to 6x6");
    desk.refuses("gen zip --size 1x9", "from 2x2 to 64x64");
    desk.refuses("gen zip --walls 0.1", "takes no --walls");
    desk.refuses("gen hall --clues 0.1", "only `zip` and `numbrix`");
    desk.refuses("gen judge --files 2", "--out-dir");
    desk.refuses("gen judge --size 3,4 --out-dir pack --files 1", "need --files 2 or more");
    desk.refuses("gen judge --answers no/such/a.ans", "cannot write no/such/a.ans");
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error_and_leaves_no_answers() {
    let desk = Desk::with(&[]);
    desk.refuses("gen judge --answers /dev/full", "No space");
    let run = desk.shell("tempter gen judge --answers a.ans > /dev/full", "");
    run.exits(2).says("error: cannot write to standard output: No space");
    assert!(!desk.path("a.ans").exists());
}

#[test]
fn a_t_that_the_judge_forbids_or_parity_rules_out_is_counted() {
    let notes = |line: &str| expect(0, &format!("gen {line} --seed 1 --count 10")).stderr;
    assert!(notes("judge --steps 0,49,60").contains("1 to 49, and so forbids 20 of these 30"));
    let parity = "note: parity alone rules out T in 10 of these 20";
    assert!(notes("random --steps 60,61").starts_with(parity));
    assert_eq!(notes("judge") + &notes("random --steps 90%,wrong-parity"), "");
}
