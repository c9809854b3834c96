//! `tempter encode`.

use itertools::Itertools;
use sha2::{Digest, Sha256};

use super::MIXED;
use crate::support::{Desk, SAMPLE, run};

/// The rules that the strictest solvers and proof checkers have, and the header's counts.
fn assert_strict(cnf: &str) -> [usize; 2] {
    let mut lines = cnf
        .lines()
        .skip_while(|line| line.starts_with("c ") && line.len() <= 200 && !line.contains("p cnf"));
    let header = lines.next().unwrap().strip_prefix("p cnf ").unwrap();
    let (variables, clauses) = header.split_once(' ').unwrap();
    let [variables, clauses] = [variables, clauses].map(|count| count.parse().unwrap());
    assert_eq!(lines.clone().count(), clauses);
    let highest = lines.map(|line| {
        let words = line.strip_suffix(" 0").unwrap().split(' ');
        let mut used: Vec<usize> =
            words.map(|word| word.trim_start_matches('-').parse().unwrap()).collect();
        used.sort_unstable();
        assert!(used[0] > 0 && used.is_sorted_by(|a, b| a < b), "{line}");
        used[used.len() - 1]
    });
    assert_eq!(highest.max(), Some(variables));
    [variables, clauses]
}

#[test]
fn every_cnf_keeps_to_the_strictest_rules() {
    let wide = format!("{MIXED} 1 500 3 S..D{}", ".".repeat(496));
    for encoding in [
        "time",
        "time:amo=ladder,prune=off",
        "time:implied=degree",
        "edge",
        "edge:prune=off",
        "position:counter=lfsr",
    ] {
        let desk = Desk::with(&[("a.in", &wide)]);
        desk.expect(0, &format!("encode a.in --encoding {encoding} --out-dir new/cnfs"));
        let mut manifest = csv::Reader::from_path(desk.path("new/cnfs/manifest.csv")).unwrap();
        let rows: Vec<_> = manifest.records().map(Result::unwrap).collect();
        assert_eq!((rows.len(), desk.files("new/cnfs").len()), (9, 10));
        for (number, row) in (1..).zip(rows) {
            let cnf = desk.read(&format!("new/cnfs/case-{number}.cnf"));
            assert_eq!(assert_strict(&cnf).map(|count| count.to_string()), [&row[6], &row[7]]);
            assert_eq!(format!("{:02x}", Sha256::digest(cnf).iter().format("")), row[9]);
        }
    }
}

#[test]
fn a_folder_that_mixes_two_exports_is_reported() {
    let desk = Desk::with(&[]);
    let export = |flags, input| {
        let encoded = desk.feed(&format!("encode --out-dir . {flags}"), input);
        let manifest = desk.read("manifest.csv");
        let rows = manifest.lines().map(|row| row.rsplit_once(',').unwrap().0.to_owned());
        (encoded.code, encoded.stderr, rows.collect_vec())
    };
    let (_, said, rows) = export("", "1 2 1 SD  2 2 3 S. .D");
    assert_eq!(said, "note: case 2: the formula is trivially false: T has the wrong parity\n");
    let first = [
        "file,case,rows,columns,steps,encoding,variables,clauses,trivial",
        "case-1.cnf,1,1,2,1,\"time:amo=bimander,prune=on\",2,4,false",
        "case-2.cnf,2,2,2,3,\"time:amo=bimander,prune=on\",1,2,true",
    ];
    assert_eq!(rows, first);

    let both = [&first[..], &["case-1.opb,1,1,2,,plain,7,7,false"]].concat();
    for (flags, other, wanted) in
        [("--case 1 --format opb --longest", "cnf", &both[..]), ("", "opb", &first[..2])]
    {
        let (code, said, rows) = export(flags, "1 2 1 SD");
        let warning = format!("holds case-1.{other} and 1 more from another export");
        assert!(code == 0 && said.contains(&warning), "{said}");
        assert_eq!(rows, wanted);
    }

    desk.write("manifest.csv", "mine,too\n");
    let (code, said, rows) = export("", "1 2 1 SD");
    assert!(code == 2 && said.contains("not from `tempter encode`") && rows == ["mine"], "{said}");
}

#[test]
fn a_released_manifest_keeps_its_rows_and_their_formulas_their_bytes() {
    let released = crate::support::project_text("tests/fixtures/manifest.csv");
    let desk =
        Desk::with(&[("manifest.csv", &released), ("case-1.cnf", ""), ("a.txt", "S.D\n..D")]);
    desk.expect(0, "encode a.txt --steps 4 --format wcnf --case 1 --out-dir .");
    assert_eq!(desk.read("manifest.csv"), released);
}

#[test]
fn a_trivial_no_is_a_variable_and_its_negation() {
    let encoded = run(&["encode", "--no-comments"], "2 2 3 S. .D");
    assert_eq!(encoded.stdout, "p cnf 1 2\n1 0\n-1 0\n");
}

#[test]
fn stats_add_up_to_the_header() {
    for (encoding, constraint) in [("time", "no place twice"), ("edge", "no cycles")] {
        let arguments = ["encode", "--encoding", encoding, "--case", "3"];
        let header = assert_strict(&run(&arguments, MIXED).stdout);
        let stats = run(&[&arguments[..], &["--stats"]].concat(), MIXED).stdout;
        assert!(stats.contains(constraint), "{stats}");
        for (from_right, wanted) in [(1, header[0]), (0, header[1])] {
            let cell = |row: &str| row.split_whitespace().nth_back(from_right)?.parse().ok();
            let mut column: Vec<usize> = stats.lines().filter_map(cell).collect();
            assert_eq!((column.pop(), column.iter().sum()), (Some(wanted), wanted));
        }
    }
}

#[test]
fn a_request_that_cannot_be_met_says_why_and_writes_nothing() {
    let desk = Desk::with(&[]);
    for (arguments, advice) in [
        ("", "pick one with --case K, or write all with --out-dir"),
        ("--case 3", "there is no case 3: <stdin> has 2"),
        ("--case 2 --encoding lazy", "`edge` is its static form"),
        ("--case 2 --encoding time:engine=varisat", "valid: amo, prune"),
        ("--case 2 --longest", "--longest needs --format opb or wcnf"),
        ("--case 2 --format opb --encoding edge", "takes no --encoding"),
        ("--case 2 --format opb --max-clauses 9", "rows, over the limit of 9"),
        ("--case 2 --format wcnf --encoding time", "takes the `edge` encoding"),
        ("--case 2 --max-clauses 9", "the `edge` encoding is far smaller"),
    ] {
        let encoded = desk.feed(&format!("encode -o out.cnf {arguments}"), SAMPLE);
        assert!(encoded.code == 2 && encoded.stderr.contains(advice), "{encoded:?}");
        assert_eq!(desk.files(""), [""; 0]);
    }
}

#[test]
fn bad_input_keeps_the_files_of_the_cases_before_it() {
    let desk = Desk::with(&[]);
    assert_eq!(desk.feed("encode --out-dir .", "1 2 1 SD\n1 2 1 S?").code, 2);
    assert_eq!(desk.files(""), ["case-1.cnf", "manifest.csv"]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error() {
    let encoded = run(&["encode", "--case", "2", "-o", "/dev/full"], SAMPLE);
    assert!(encoded.code == 2 && encoded.stderr.contains("No space"), "{encoded:?}");
}
