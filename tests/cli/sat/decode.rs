//! `tempter decode`, on formulas that were exported with each version of the format.

use crate::support::{Desk, Run, project_text};

fn fixture(name: &str) -> String {
    project_text(&format!("tests/fixtures/{name}"))
}

fn decode(formula: impl AsRef<[u8]>, result: impl Into<Vec<u8>>) -> Run {
    let desk = Desk::with(&[]);
    desk.write("formula", formula);
    desk.feed("decode formula -", result)
}

/// As PowerShell's `>` writes it.
fn utf16(text: &str) -> Vec<u8> {
    let text = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    text.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

#[test]
fn every_version_still_opens_and_a_walk_that_may_not_be_the_longest_is_marked() {
    for (name, format, walk) in [
        ("cnf-1/time", "cnf", "DDRRURD"),
        ("cnf-1/edge", "cnf", "DDRRURD"),
        ("opb-1/longest", "opb", "DRRUL"),
        ("wcnf-1/longest", "wcnf", "DRRUL"),
        ("cnf-2/names", "cnf", "Köln Bonn \"Bad Ems\" Trier"),
        ("opb-2/tour", "opb", "1 2 3 4 1"),
        ("wcnf-2/walls", "wcnf", "DRUR"),
        ("cnf-3/places", "cnf", "a c b d"),
        ("opb-3/arrows", "opb", "DRRUL"),
        ("wcnf-3/weights", "wcnf", "a c d"),
    ] {
        let [formula, result] = [format, "out"].map(|end| fixture(&format!("{name}.{end}")));
        let unproved = result.replace("OPTIMUM FOUND", "SATISFIABLE");
        for (decoded, is_marked) in [
            (decode(&formula, &*result), false),
            (decode(utf16(&formula), utf16(&result)), false),
            (decode(format!("c my note\n\n{formula}"), &*result), false),
            (decode(&formula, unproved), result.contains("OPTIMUM")),
        ] {
            assert_eq!((decoded.code, &decoded.stdout), (0, &format!("YES {walk}\n")), "{name}");
            assert_eq!(decoded.stderr.contains("so there may be a "), is_marked, "{decoded:?}");
        }
    }
}

#[test]
fn each_verdict_has_its_exit_code() {
    let every_variable: String = (1..99).map(|variable| format!("v {variable}\n")).collect();
    for name in ["cnf-1/time.cnf", "cnf-1/edge.cnf"] {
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
    let cnf = fixture("cnf-1/time.cnf");
    for (damaged, cause) in [
        (cnf[cnf.find("p cnf").unwrap()..].to_owned(), "without --no-comments"),
        (fixture("cnf-1/time.out"), "no `c tempter-cnf` comment"),
        (cnf.replace("tempter-cnf 1", "tempter-cnf 4"), "version \"4\""),
        (cnf[..cnf.find("p cnf").unwrap()].to_owned(), "ends before its `p cnf` line"),
        (cnf.replace("c case 3 4", "c case 4000000000 4000000000"), "do not make a maze"),
        (cnf.replace("c maze S", "c maze ."), "do not make a maze"),
        (cnf.replace("c at 1 ", "c at one "), "line 7 is not a valid `c at` comment"),
        (fixture("cnf-2/names.cnf").replace("c door", "c no door"), "do not make a graph"),
    ] {
        let decoded = decode(damaged, "s UNSATISFIABLE\n");
        assert!(decoded.code == 2 && decoded.stderr.contains(cause), "{cause}: {decoded:?}");
    }
}

#[test]
fn a_folder_gives_a_line_for_each_formula_of_its_last_export() {
    let desk = Desk::with(&[]);
    desk.refuses("decode .", "has no manifest.csv");
    desk.feed("encode --out-dir .", "1 2 1 SD\n".repeat(12));
    desk.feed("encode --out-dir .", "1 2 1 SD\n".repeat(10));
    desk.write("case-2.out", "SAT\n1 2 0");
    desk.write("case-10.cnf.out", "UNSAT");
    let run = desk.expect(3, "decode .");
    assert_eq!(run.stdout, format!("UNKNOWN\nYES R\n{}NO\n", "UNKNOWN\n".repeat(7)));
    assert!(run.stderr.contains("case-9.out"), "{run:?}");

    desk.refuses("decode case-2.cnf", "the solver's output must follow");
    desk.refuses("decode . case-2.out", "only the folder");
    desk.feed("encode --out-dir . --case 2 --format opb", "1 2 1 SD\n".repeat(2));
    desk.refuses("decode .", "could be of two formulas");
}
