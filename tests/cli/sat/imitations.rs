//! `exec=` on shell scripts that imitate what real solvers do.

use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{fs, thread};

use super::file_names;
use crate::support::BINARY;

/// Its `time` formula has one variable for each cell, and all are true.
const CORRIDOR: &str = "1 3 2 S.D";
const MODEL: &str = "echo s SATISFIABLE; echo v 1 2 3 0";
/// A wrapper script, whose solver is a grandchild that ignores SIGTERM.
const HANG: &str = "(trap '' TERM; exec sleep 100) & echo $! > pid.new; mv pid.new pid; wait";

/// A folder with a script in it, and a place for temporary files whose name needs quoting.
struct Stage(tempfile::TempDir);

impl Stage {
    fn new(script: &str, input: &str) -> Self {
        let stage = Self(tempfile::tempdir().unwrap());
        fs::write(stage.0.path().join("my solver.sh"), script).unwrap();
        fs::write(stage.0.path().join("input"), input).unwrap();
        fs::create_dir(stage.temporary()).unwrap();
        stage
    }

    fn temporary(&self) -> PathBuf {
        self.0.path().join("it's $HOME; {cnf}")
    }

    /// The script's arguments are the CNF, the result file and the proof.
    fn command(&self, options: &str) -> Command {
        let spec = format!("sat:{options}exec=sh 'my solver.sh' {{cnf}} {{result}} {{proof}}");
        let mut command = Command::new(BINARY);
        command.current_dir(self.0.path()).env("TMPDIR", self.temporary());
        command.args(["input", "--backend", &spec]).stdout(Stdio::piped()).stderr(Stdio::null());
        command
    }

    fn solver_id(&self) -> Option<String> {
        fs::read_to_string(self.0.path().join("pid")).ok().map(|id| id.trim().into())
    }

    fn assert_nothing_is_left(&self) {
        assert_eq!(file_names(&self.temporary()), [""; 0]);
        if let Some(id) = self.solver_id() {
            // A zombie has no memory.
            let system = || sysinfo::System::new_all();
            wait_until(|| system().process(id.parse().unwrap()).is_none_or(|p| p.memory() == 0));
        }
    }
}

fn wait_until(condition: impl Fn() -> bool) {
    let mut tries = (0..1000).inspect(|_| thread::sleep(Duration::from_millis(20)));
    assert!(tries.any(|_| condition()));
}

fn assert_outcome(options: &str, script: &str, input: &str, code: i32, stdout: &str) {
    let stage = Stage::new(script, input);
    let output = stage.command(options).output().unwrap();
    let printed = String::from_utf8(output.stdout).unwrap();
    assert_eq!((output.status.code(), printed.trim()), (Some(code), stdout), "{script}");
    stage.assert_nothing_is_left();
}

#[test]
fn a_verdict_is_read_in_every_dialect() {
    for code in [0, 10, 30] {
        assert_outcome("", &format!("{MODEL}; exit {code}"), CORRIDOR, 0, "YES");
    }
    for (script, answer) in [
        ("grep -q '^p cnf 3 ' \"$1\" && echo s UNSATISFIABLE; exit 20", "NO"),
        ("echo s UNSATISFIABLE", "NO"),
        ("echo UNSAT > \"$2\"; exit 20", "NO"),
        ("echo SATISFIABLE; printf 'SAT\\n1 2 3 0\\n' > \"$2\"; exit 10", "YES"),
        ("printf 's SATISFIABLE\\r\\nv 3\\r\\nc hm\\r\\nv 1 2\\r\\nv 0\\r\\n'", "YES"),
        (&format!("yes c | head -n 500000; yes | head -n 500000 >&2; {MODEL}"), "YES"),
    ] {
        assert_outcome("", script, CORRIDOR, 0, answer);
    }
}

#[test]
fn giving_up_a_crash_or_a_contradiction_is_never_a_no() {
    for script in [
        "echo s UNKNOWN",
        "echo c UNKNOWN",
        "echo s INDETERMINATE",
        "echo INDET > \"$2\"",
        "true",
        "exit 20",
        "echo s SATISFIABLE; exit 10",
        "echo s UNSATISFIABLE; kill -SEGV $$",
        "echo s UNSATISFIABLE; exit 1",
        "echo s UNSATISFIABLE; exit 10",
        "echo s UNSATISFIABLE; echo s SATISFIABLE",
        "echo s UNSATISFIABLE; echo INDET > \"$2\"",
    ] {
        assert_outcome("", script, CORRIDOR, 3, "UNKNOWN");
    }
}

#[test]
fn a_false_model_exits_1() {
    let every_variable = "echo s SATISFIABLE; seq 999 | sed 's/^/v /'";
    for options in ["", "encoding=edge,", "encoding=lazy,"] {
        for script in ["echo s SATISFIABLE; echo v 0", every_variable] {
            assert_outcome(options, script, "4 4 8 S... .... .... ...D", 1, "");
        }
    }
}

#[test]
fn a_false_no_does_not_pass_certification() {
    let room = "4 4 8 S... .... .... ...D";
    for proof in ["0", "2 0\n-2 0\n0", "%RUPD32 9 9\n0", "o 1 1 0\na 2 0", "9999 0 1 2 0"] {
        let script = format!("echo '{proof}' > \"$3\"; echo s UNSATISFIABLE");
        assert_outcome("certify=on,", &script, room, 1, "");
    }
    assert_outcome("certify=on,", "echo s UNSATISFIABLE", room, 3, "UNKNOWN");
}

#[test]
fn a_proof_that_is_empty_or_in_an_unread_format_is_named_and_not_kept() {
    for (proof, cause) in [
        ("", "left its proof empty"),
        ("%RUPD32 9 9", "left its proof empty"),
        ("1 1 0 0", "TraceCheck"),
        ("o 1 1 0\ni 9999 1 2 0 l 900001 0", "FRAT-XOR"),
        ("garbage", "unknown format"),
    ] {
        let script = format!("echo '{proof}' > \"$3\"; echo s UNSATISFIABLE");
        let stage = Stage::new(&script, "4 4 8 S... .... .... ...D");
        for options in ["", "certify=on,"] {
            let output =
                stage.command(options).args(["--show", "--proof", "kept"]).output().unwrap();
            let printed = String::from_utf8(output.stdout).unwrap();
            assert!(output.status.code() == Some(3) && printed.contains(cause), "{printed}");
            assert_eq!(file_names(&stage.0.path().join("kept")), [""; 0]);
        }
    }
}

#[test]
fn an_empty_proof_of_what_unit_propagation_refutes_is_kept_as_the_empty_clause() {
    let stage = Stage::new(": > \"$3\"; echo s UNSATISFIABLE", "2 2 3 S. .D");
    assert_eq!(stage.command("").args(["--proof", "kept"]).output().unwrap().stdout, b"NO\n");
    assert_eq!(fs::read(stage.0.path().join("kept/case-1.drat")).unwrap(), b"0\n");
}

#[test]
fn lrat_is_certified_and_kept_in_the_place_of_an_earlier_proof() {
    let stage = Stage::new("echo 3 0 1 2 0 > \"$3\"; echo s UNSATISFIABLE", "2 2 3 S. .D");
    let kept = stage.0.path().join("kept");
    fs::create_dir(&kept).unwrap();
    fs::write(kept.join("case-1.drat"), "0\n").unwrap();
    let output = stage.command("certify=on,").args(["--proof", "kept"]).output().unwrap();
    assert_eq!(output.stdout, b"NO\n");
    assert_eq!(file_names(&kept), ["case-1.cnf", "case-1.lrat"]);
}

#[test]
fn a_solver_is_stopped_once_its_proof_passes_the_limit() {
    let stage = Stage::new(&format!("seq 9999 > \"$3\"; {HANG}"), CORRIDOR);
    let limits = ["--show", "--proof", "kept", "--proof-limit", "10kB", "--timeout", "60s"];
    let printed = stage.command("").args(limits).output().unwrap().stdout;
    assert!(String::from_utf8(printed).unwrap().contains("size limit"));
    stage.assert_nothing_is_left();
}

#[test]
fn a_model_that_is_cut_off_is_unknown_unless_it_spells_a_walk() {
    for options in ["", "encoding=edge,", "encoding=lazy,", "encoding=position,"] {
        for script in ["printf 's SATISFIABLE\\nv 1 -2 -'", "printf 'SAT\\n-1 2' > \"$2\""] {
            assert_outcome(options, script, "4 4 8 S... .... .... ...D", 3, "UNKNOWN");
        }
    }
    assert_outcome("", "echo s SATISFIABLE; echo v 1 2 3", CORRIDOR, 0, "YES");
}

#[test]
fn a_time_out_leaves_no_process_and_no_file() {
    let stage = Stage::new(HANG, CORRIDOR);
    let output = stage.command("").args(["--timeout", "1s"]).output().unwrap();
    assert_eq!((output.status.code(), &output.stdout[..]), (Some(3), &b"UNKNOWN\n"[..]));
    assert!(stage.solver_id().is_some());
    stage.assert_nothing_is_left();
}
