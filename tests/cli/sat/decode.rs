//! `tempter decode`, on CNFs that were exported with each version of the format.

use std::fs;

use super::text;
use crate::support::{Run, project_file, run};

fn fixture(name: &str) -> String {
    fs::read_to_string(project_file(&format!("tests/fixtures/cnf-1/{name}"))).unwrap()
}

fn decode(cnf: impl AsRef<[u8]>, result: impl Into<Vec<u8>>) -> Run {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, cnf).unwrap();
    run(&["decode", text(file.path()), "-"], result)
}

/// As PowerShell's `>` writes it.
fn utf16(text: &str) -> Vec<u8> {
    let text = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    text.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

#[test]
fn version_1_still_opens() {
    for (name, walk) in [("time", "YES DDRRURD\n"), ("edge", "YES DDRRURD\n")] {
        let [cnf, result] = ["cnf", "out"].map(|end| fixture(&format!("{name}.{end}")));
        assert_eq!(decode(&cnf, &*result).stdout, walk);
        assert_eq!(decode(utf16(&cnf), utf16(&result)).stdout, walk);
        assert_eq!(decode(format!("c my note\n\n{cnf}"), result).stdout, walk);
    }
}

#[test]
fn version_2_still_opens() {
    for (formula, result, walk) in [
        ("cnf-2/names.cnf", "cnf-2/names.out", "YES Köln Bonn \"Bad Ems\" Trier\n"),
        ("opb-2/tour.opb", "opb-2/tour.out", "YES 1 2 3 4 1\n"),
        ("wcnf-2/walls.wcnf", "wcnf-2/walls.out", "YES DRUR\n"),
    ] {
        let [formula, result] =
            [formula, result].map(|name| project_file(&format!("tests/fixtures/{name}")));
        assert_eq!(run(&["decode", text(&formula), text(&result)], "").stdout, walk);
    }
}

#[test]
fn each_verdict_has_its_exit_code() {
    let every_variable: String = (1..99).map(|variable| format!("v {variable}\n")).collect();
    for name in ["time.cnf", "edge.cnf"] {
        for (result, code, stdout) in [
            ("s UNSATISFIABLE\n", 0, "NO\n"),
            ("INDET\n", 3, "UNKNOWN\n"),
            ("", 3, "UNKNOWN\n"),
            ("s UNSATISFIABLE\ns SATISFIABLE\n", 3, "UNKNOWN\n"),
            ("s SATISFIABLE\nv 1 -2", 3, "UNKNOWN\n"),
            ("s SATISFIABLE\nv 1 0\n", 1, ""),
            (&format!("s SATISFIABLE\n{every_variable}"), 1, ""),
        ] {
            let decoded = decode(fixture(name), result);
            assert_eq!((decoded.code, decoded.stdout.as_str()), (code, stdout), "{result}");
        }
    }
}

#[test]
fn a_cnf_without_a_whole_legend_is_an_error_even_for_a_no() {
    let cnf = fixture("time.cnf");
    for (damaged, cause) in [
        (cnf[cnf.find("p cnf").unwrap()..].to_owned(), "without --no-comments"),
        (fixture("time.out"), "no `c tempter-cnf` comment"),
        (cnf.replace("tempter-cnf 1", "tempter-cnf 3"), "version \"3\""),
        (cnf[..cnf.find("p cnf").unwrap()].to_owned(), "ends before its `p cnf` line"),
        (cnf.replace("c case 3 4", "c case 4000000000 4000000000"), "do not make a maze"),
        (cnf.replace("c maze S", "c maze ."), "do not make a maze"),
        (cnf.replace("c at 1 ", "c at one "), "line 7 is not a valid `c at` comment"),
    ] {
        let decoded = decode(damaged, "s UNSATISFIABLE\n");
        assert!(decoded.code == 2 && decoded.stderr.contains(cause), "{cause}: {decoded:?}");
    }
}
