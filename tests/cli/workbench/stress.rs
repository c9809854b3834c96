//! `tempter stress`, against the mistakes that contestants make.

use std::process::Command;
use std::sync::LazyLock;

use tempter::{Case, Reader};

use super::{Desk, expect};
use crate::support::{Run, SAMPLE, project_file, run};

/// The mistakes of [`CONTESTANT`] that turn a YES into a NO, or the reverse.
pub(super) const WRONG_ANSWERS: [&str; 6] = [
    "arrives-early",
    "start-not-marked",
    "off-by-one",
    "marks-kept",
    "swapped-coordinates",
    "no-backtracking",
];

/// The solution in `fixtures/contestant.rs`, compiled.
pub(super) static CONTESTANT: LazyLock<String> = LazyLock::new(|| {
    let path =
        format!("{}/contestant{}", env!("CARGO_TARGET_TMPDIR"), std::env::consts::EXE_SUFFIX);
    // Under a runner that gives each test its own process, several compile it at once.
    let scratch = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let built = scratch.path().join("contestant");
    let mut rustc = Command::new("rustc");
    rustc.args(["-O", "--edition=2024"]).arg(project_file("tests/fixtures/contestant.rs"));
    assert!(rustc.arg("-o").arg(&built).status().unwrap().success());
    std::fs::rename(built, &path).unwrap();
    path
});

/// Runs `stress` on the contestant with a mistake.
fn stress_on(desk: &Desk, options: &str, mistake: &str) -> Run {
    desk.run(&format!("stress {options} -- {} {mistake}", shell_words::quote(&CONTESTANT)))
}

/// The limits are generous, so that a busy machine does not turn a mistake into a time-out.
fn stress(mistake: &str, seed: u32) -> Run {
    stress_on(&Desk::with(&[]), &format!("--seed {seed} --timeout 60s --time 60s"), mistake)
}

fn failing_cases(run: &Run) -> Vec<Case> {
    assert_eq!(run.code, 1, "{run:?}");
    Reader::strict(run.stdout.as_bytes()).map(Result::unwrap).collect()
}

fn cells(cases: &[Case]) -> u32 {
    cases.iter().map(|case| case.maze.rows() * case.maze.columns()).sum()
}

#[test]
fn each_mistake_is_found_and_shrunk_to_at_most_20_cells() {
    for (mistake, seed) in itertools::iproduct!(WRONG_ANSWERS, 1..=3) {
        let found = stress(mistake, seed);
        let cases = failing_cases(&found);
        assert!(found.stderr.starts_with("wrong answer\n"), "{mistake}: {found:?}");
        assert!(cells(&cases) <= 20, "{mistake}: {found:?}");
        assert_eq!(cases.len(), if mistake == "marks-kept" { 2 } else { 1 }, "{mistake}");

        let mut contestant = assert_cmd::Command::new(&*CONTESTANT);
        let actual = contestant.arg(mistake).write_stdin(&*found.stdout).output().unwrap().stdout;
        assert_ne!(run(&[], found.stdout).stdout.as_bytes(), actual, "{mistake}");
    }
}

#[test]
fn a_failure_is_explained() {
    for (mistake, size, headline, explanation) in [
        ("lower-case", Some(4), "wrong answer", "expected:\n  NO\nactual:\n  No\ncase 1 is NO: "),
        ("off-by-one", None, "wrong answer", "actual:\n  NO\ncase 1 is YES "),
        ("short-array", Some(12), "crash: ", "index out of bounds"),
    ] {
        let found = stress(mistake, 1).says(explanation);
        assert!(size.is_none_or(|size| size == cells(&failing_cases(&found))), "{found:?}");
        assert!(found.stderr.starts_with(headline), "{found:?}");
    }
}

#[test]
fn a_missing_parity_check_is_too_slow() {
    let found = run(&["stress", "--seed=1", "--time=60s", "--", &CONTESTANT, "no-parity"], "");
    assert!(!failing_cases(&found).is_empty() && found.stderr.starts_with("too slow"), "{found:?}");
    assert!(found.stderr.contains("NO: wrong parity"), "{found:?}");
}

/// `stress` on a script that runs `prelude` on its input, the file `in`, and then answers rightly.
#[cfg(unix)]
fn stress_script(options: &str, prelude: &str) -> Run {
    let script = format!("cat > in\n{prelude}\nexec {} < in", shell_words::quote(&CONTESTANT));
    Desk::with(&[("solution", &script)]).run(&format!("stress --seed 1 {options} -- sh solution"))
}

#[cfg(unix)]
#[test]
fn one_slow_case_is_isolated_and_parity_is_not_blamed_for_it() {
    let found = stress_script("--timeout 2s", "grep -q '^2 2 4[89]$' in && sleep 60");
    let cases = failing_cases(&found);
    assert_eq!((cases.len(), cases[0].steps), (1, 48), "{found:?}");
    assert!(!found.stderr.contains("parity"), "{found:?}");
    found.says("too slow by itself");
}

#[cfg(unix)]
#[test]
fn a_solution_that_is_slow_whatever_the_cases_is_not_blamed_for_parity() {
    for (prelude, cause) in [
        ("sleep 60", "too slow even on this smallest case"),
        ("[ $(grep -c S in) -gt 60 ] && sleep 60", "these 100 cases are too slow only together"),
    ] {
        let found = stress_script("--timeout 2s", prelude);
        assert!(found.stderr.contains(cause) && !found.stderr.contains("parity"), "{found:?}");
    }
}

#[cfg(unix)]
#[test]
fn both_ends_of_a_long_traceback_are_shown() {
    let traceback = "{ echo Traceback; yes '  File \"a.py\"' | head -n 999; echo RecursionError; }";
    let found = stress_script("--timeout 60s", &format!("{traceback} >&2; exit 1"));
    assert!(found.stderr.lines().count() < 30);
    found.says("standard error:\n  Traceback\n    File \"a.py\"\n").says("\n  RecursionError\n");
}

#[test]
fn untidy_input_breaks_a_getchar_solution_and_is_named_as_the_cause() {
    let (desk, limits) = (Desk::with(&[]), "--seed 1 --time 1ms --timeout 60s");
    let test = |options, mistake| stress_on(&desk, &format!("{limits} {options}"), mistake);
    assert_eq!([test("", "getchar").code, test("--untidy", "none").code], [0, 0]);
    for (mistake, cause, end) in [
        ("getchar", "cause: CRLF", "0 0 0\r\n"),
        ("getchar-past-cr", "cause: a blank at the end", "0 0 0 \n"),
    ] {
        let found = test("--untidy", mistake);
        assert!(found.stderr.contains(cause) && found.stdout.ends_with(end), "{found:?}");
    }
    let found = test("--untidy", "lower-case");
    assert!(found.code == 1 && !found.stderr.contains("cause: "), "{found:?}");
}

#[test]
fn a_solution_without_its_two_dashes_gets_the_right_command() {
    let desk = Desk::with(&[]);
    desk.refuses("stress ./a.out", "tempter stress -- ./a.out\n");
    desk.refuses("stress --time 1s python3 -u 'a b.py'", "stress -- python3 -u 'a b.py'\n");
    desk.refuses("stress --tiem 1s", "a similar argument exists: '--time'");
    desk.refuses("stress --untidy", "needs a solution");
}

#[test]
fn a_right_solution_passes() {
    let passed = run(&["stress", "--seed=1", "--timeout=60s", "--time=2s", "--", &CONTESTANT], "");
    assert_eq!((passed.code, &*passed.stdout), (0, ""), "{passed:?}");
    assert!(passed.stderr.starts_with("passed"), "{passed:?}");
}

#[test]
fn backends_that_agree_pass_and_a_wrong_one_is_caught() {
    expect(0, "stress -b dfs -b classic --size 5x5 --time 300ms --timeout 60s");

    let spec = format!("program:exec={} no-backtracking", shell_words::quote(&CONTESTANT));
    let found = run(&["stress", "-b", &spec, "--seed=1", "--timeout=60s", "--time=60s"], "");
    assert!(cells(&failing_cases(&found)) <= 20, "{found:?}");
    assert!(found.stderr.contains("no-backtracking: NO") && found.stderr.contains(": YES "));
}

#[test]
fn auto_with_random_tuning_agrees_with_the_search() {
    let command = "stress -b auto:tuning=random -b dfs --size 9x9 --seed 1 --time 5s";
    expect(0, command).says("no disagreement");
}

#[cfg(unix)]
#[test]
fn a_backend_that_never_answers_does_not_pass() {
    expect(3, "stress -b program:exec=true --time 50ms").says("was not tested");
}

#[test]
fn a_solution_that_cannot_be_started_is_an_error() {
    let desk = Desk::with(&[("my-solution", ""), ("a.cpp", ""), ("a.py", "")]);
    desk.refuses("stress -- ./no-such-program", "cannot run `./no-such-program`: ");
    desk.refuses("stress -- my-solution", "write `./my-solution`");
    desk.refuses("stress -- ./a.cpp", "it is source code: compile it");
    desk.refuses("stress -- a.py", "`python3 a.py`");
    if cfg!(unix) {
        desk.refuses("stress -- ./my-solution", "chmod +x");
    }
}

#[test]
fn a_pass_shows_the_slowest_case_and_how_many_would_exceed_the_limit() {
    let desk = Desk::with(&[]);
    let options = "--seed 1 --time 1s --timeout 60s --slowest slow.in";
    let said = stress_on(&desk, options, "no-cell-count").exits(0).stderr;
    let saved = desk.read("slow.in");
    let case = Reader::strict(saved.as_bytes()).next().unwrap().unwrap();
    assert!(case.steps >= 36 && case.maze.floor_count() >= 35, "{said}");
    let (_, rest) = said.split_once(&case.to_string()).unwrap();
    let (copies, rest) = rest.split_once(' ').unwrap();
    assert_eq!(rest, "such cases in one file would exceed the limit of 1m\n");
    // The case takes between 6 ms and 30 s on any machine.
    assert!((2..10_000).contains(&copies.parse::<u32>().unwrap()), "{said}");
    desk.refuses("stress --slowest slow.in", "needs a solution");
}

#[cfg(unix)]
#[test]
fn a_given_file_is_shrunk_or_else_its_layout_is_blamed() {
    let wide = format!("1 2 1\nSD\n{}0 0 0\n", crate::support::open_maze(9, 16));
    let desk = Desk::with(&[("wide.in", &wide), ("crlf.in", &SAMPLE.replace('\n', "\r\n"))]);
    desk.write("spaced.in", SAMPLE.replace('\n', "\n\n"));
    let stress = |file, mistake| {
        stress_on(&desk, &format!("--time 1ms --timeout 60s --input {file}"), mistake)
    };
    // Its array of marks is 8x8, which no drawn case overruns.
    let found = stress("wide.in", "none");
    assert!(found.stderr.starts_with("crash: ") && found.stdout.starts_with("2 9 "), "{found:?}");
    assert!(stress("crlf.in", "getchar").stderr.contains("cause: CRLF"));
    stress("spaced.in", "getchar-past-cr").exits(1).says("cause: ");
    assert_eq!(stress("spaced.in", "none").code, 0);

    let spec = shell_words::quote(&format!("program:exec={} lower-case", *CONTESTANT)).into_owned();
    let passed = desk.run(&format!("stress -b {spec} --time 0s --timeout 60s --input crlf.in"));
    assert!(passed.stderr.contains("no disagreement in 3 cases"), "{passed:?}");
    desk.refuses("stress --input none.in -- true", "cannot open none.in");
}
