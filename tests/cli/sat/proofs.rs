//! `--proof` and `certify=on`.

use std::fs;
use std::path::Path;
use std::process::Command;

use super::{MIXED, MIXED_ANSWERS, file_names, text};
use crate::support::{has_tool, run};

const ENGINES: &[&str] = &[
    "engine=varisat",
    #[cfg(feature = "cadical")]
    "engine=cadical",
    "exec=cadical {cnf} {proof}",
    "exec=cadical --no-binary {cnf} {proof}",
    // These write FRAT and RUP.
    "exec=cryptominisat5 {cnf} {proof}",
    "exec=picosat -R {proof} {cnf}",
];

fn installed_engines() -> Vec<&'static str> {
    let program = |engine: &'static str| engine.strip_prefix("exec=")?.split(' ').next();
    ENGINES.iter().copied().filter(|engine| program(engine).is_none_or(has_tool)).collect()
}

fn rate_accepts(stem: &Path) -> bool {
    let files = ["cnf", "drat"].map(|extension| stem.with_extension(extension));
    let checked = Command::new("rate").arg("--skip-unit-deletions").args(files).output().unwrap();
    String::from_utf8_lossy(&checked.stdout).lines().any(|line| line == "s VERIFIED")
}

#[test]
fn each_no_has_a_proof_that_is_certified_and_that_rate_accepts() {
    let has_rate = has_tool("rate");
    let nos = (1..).zip(MIXED_ANSWERS).filter(|&(_, answer)| answer == "NO");
    let stems: Vec<_> = nos.map(|(number, _)| format!("case-{number}")).collect();
    let names = stems.iter().flat_map(|stem| [format!("{stem}.cnf"), format!("{stem}.drat")]);
    for engine in installed_engines() {
        for encoding in ["time", "edge", "lazy", "edge,prune=off", "lazy,prune=off"] {
            let folder = tempfile::tempdir().unwrap();
            let spec = format!("sat:encoding={encoding},certify=on,{engine}");
            let solved = run(&["--backend", &spec, "--proof", text(folder.path())], MIXED);
            assert!(solved.stdout.lines().eq(MIXED_ANSWERS), "{spec}: {solved:?}");
            assert!(file_names(folder.path()).into_iter().eq(names.clone()), "{spec}");
            for stem in stems.iter().filter(|_| has_rate) {
                assert!(rate_accepts(&folder.path().join(stem)), "{spec}: {stem}");
            }
        }
    }
}

/// Every encoding has to search for this NO, and `lazy` has to cut.
#[test]
fn a_long_proof_is_accepted_and_a_corrupted_one_is_rejected() {
    let maze = "8 8 29 .X.X.... ...X.X.. X.DX.X.. .X...... ...X..X. ...X..X. ...XX... X...S...";
    if !has_tool("rate") {
        return;
    }
    for (encoding, engine) in itertools::iproduct!(["time", "edge", "lazy"], installed_engines()) {
        let folder = tempfile::tempdir().unwrap();
        let spec = format!("sat:encoding={encoding},certify=on,{engine}");
        assert_eq!(run(&["--backend", &spec, "--proof", text(folder.path())], maze).stdout, "NO\n");
        let stem = folder.path().join("case-1");
        assert!(rate_accepts(&stem), "{spec}");
        if engine == ENGINES[0] {
            let proof = fs::read_to_string(stem.with_extension("drat")).unwrap();
            let start: String = proof.split_inclusive('\n').take(3).collect();
            fs::write(stem.with_extension("drat"), start + "0\n").unwrap();
            assert!(!rate_accepts(&stem), "{spec}");
        }
    }
}

#[test]
fn the_proof_of_a_trivially_false_formula_is_marked() {
    let folder = tempfile::tempdir().unwrap();
    let solved = run(&["--backend", "sat", "--proof", text(folder.path())], MIXED);
    for (number, is_trivial) in [(2, false), (4, true)] {
        let cnf = fs::read_to_string(folder.path().join(format!("case-{number}.cnf"))).unwrap();
        assert_eq!(cnf.contains("\nc trivially false: T has the wrong parity\n"), is_trivial);
        assert_eq!(solved.stderr.contains(&format!("case {number}: the encoder")), is_trivial);
    }
}

#[test]
fn an_outside_solver_must_be_told_where_its_proof_goes() {
    let folder = tempfile::tempdir().unwrap();
    let solved = run(&["--backend", "sat:exec=cadical", "--proof", text(folder.path())], MIXED);
    assert!(solved.code == 2 && solved.stderr.contains("{proof}"), "{solved:?}");
    assert!(!solved.stderr.contains("--backend"), "{solved:?}");
}

#[test]
fn the_help_offers_only_the_engines_of_this_build() {
    let help = run(&["solve", "--help"], "").stdout;
    assert_eq!(help.contains("varisat|cadical"), cfg!(feature = "cadical"));
}

/// A limit on the size of files stands in for a full disk.
#[cfg(unix)]
#[test]
fn a_proof_that_cannot_be_written_leaves_no_file() {
    for engine in ENGINES.iter().filter(|name| name.starts_with("engine")) {
        let folder = tempfile::tempdir().unwrap();
        let script = "trap '' XFSZ; ulimit -f 1; echo 4 4 15 S... .... .... ...D | \"$@\"";
        let solved = Command::new("sh")
            .args(["-c", script, "sh", crate::support::BINARY, "--proof", text(folder.path())])
            .args(["--backend", &format!("sat:prune=off,{engine}")])
            .output()
            .unwrap();
        assert_eq!((solved.status.code(), &solved.stdout[..]), (Some(2), &b""[..]), "{solved:?}");
        assert_eq!(file_names(folder.path()), [""; 0]);
    }
}
