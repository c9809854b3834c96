//! `report --latex`, compiled in a plain `article` of one column or two.

use itertools::{Itertools, iproduct};
use serde_json::json;

use super::{Desk, results, with_fields};
use crate::support::has_tool;

/// Compiles the tables of these rows, and fails if one passes the margin or the foot of its page.
#[track_caller]
fn compile(rows: &str, options: &str) {
    let desk = Desk::with(&[("results.jsonl", rows)]);
    desk.expect(0, &format!("report --latex tables.tex {options}"));
    let sizes = ["10pt", "12pt", "10pt,twocolumn", "12pt,twocolumn"];
    for size in sizes.into_iter().filter(|_| has_tool("pdflatex")) {
        let body = r"\begin{document}\input{tables}\end{document}";
        desk.write("paper.tex", format!("\\documentclass[{size}]{{article}}{body}"));
        desk.command("pdflatex -halt-on-error -draftmode paper").assert().success();
        let log = std::fs::read(desk.path("paper.log")).unwrap();
        let log = String::from_utf8_lossy(&log);
        assert!(!log.contains("Overfull") && !log.contains("Missing character"), "{log}");
    }
}

#[test]
fn any_names_compile_and_fit() {
    let symbols = (' '..='\u{3ff}').chain("迷宫😀…–—≤≥≠→∞".chars()).collect_vec();
    let mut names = symbols.chunks(24).map(String::from_iter).collect_vec();
    names.extend(["W".repeat(300), "Œ…".repeat(30), "sat:encoding=position,counter=binary".into()]);
    let runs = iproduct!(0..2, &names).map(|(case, name)| (case, &**name, "NO", 1.5e-4));
    let suite = format!("迷宫/{}.in", "W".repeat(200));
    let rows = with_fields(&results(runs), |_| json!({ "suite": suite, "decided_by": "solver" }));
    compile(&rows, "--quantiles");
    compile(&rows, "--by steps");
}

#[test]
fn many_suites_and_long_sweeps_compile_and_fit() {
    let runs = iproduct!(0..120, [("dfs", 3e-7), ("sat", 9.0)]);
    let rows = results(runs.map(|(case, (backend, seconds))| (case, backend, "YES", seconds)));
    compile(&with_fields(&rows, |case| json!({ "suite": format!("{}.in", case / 2) })), "");
    compile(&with_fields(&rows, |case| json!({ "steps": case })), "--by steps --groups 200");
}

#[test]
fn a_column_has_one_unit_and_names_stay_text() {
    let runs = [(1, r"[\x{$}%--", "YES", 2.5), (1, "α", "YES", 0.0004)];
    let desk = Desk::with(&[("results.jsonl", &results(runs))]);
    desk.expect(0, "report --latex r.tex");
    let latex = desk.read("r.tex");
    let escaped = r"{[}\textbackslash{}x\{\$\}\%{-}{-} & 1 & 1 & 1 & 0 & 0 & 0 & 2500 & 2500 \\";
    for part in [escaped, r"$\alpha$ & 1 ", "& 0.400 & 0.400 ", "(ms)"] {
        assert!(latex.contains(part), "{latex}");
    }
}
