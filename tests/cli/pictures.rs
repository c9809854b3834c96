//! `--show`, `--svg` and `--verbose`, on `solve` and `lengths --longest`.

use serde_json::{Value, json};

use crate::support::{Desk, feed, open_maze, parse_rows, run};

const SHORT_OF_DARK: &str = "3 3 8 .S. ... .D.";

#[test]
fn a_no_is_shown_with_its_numbers_its_cells_and_a_t_that_works() {
    let shown = run(&["--show"], SHORT_OF_DARK).stdout;
    let end = "With S dark, T = 8 needs 5 dark cells, and only 4 can be reached\n\
               . S▒.\n▒▒. ▒▒\n. D▒.\n\
               shaded: the dark cells that were counted\nthe nearest T that works is 6\n\n";
    assert!(shown.starts_with("NO\ncase 1, T = 8, by ") && shown.ends_with(end), "{shown}");
    let object: Value = run(&["--json"], SHORT_OF_DARK).stdout.parse().unwrap();
    assert!(object["reason"].as_str().unwrap().ends_with("only 4 can be reached"));
    assert_eq!(object["nearest"], 6);
}

#[test]
fn the_longest_walk_is_given_in_each_form() {
    let longest = |flag| run(&["lengths", "--longest", flag], "2 2 0 SD .. 1 3 0 SXD").stdout;
    assert_eq!(longest("--path"), "3 DRU\nnone\n");
    let shown = longest("--show");
    assert!(shown.starts_with("3\ncase 1") && shown.contains("\nS D\n└─┘\n\nnone\n"), "{shown}");
    let objects = parse_rows(&longest("--json"));
    assert_eq!([&objects[0]["longest"], &objects[0]["path"]], [&json!(3), &json!("DRU")]);
    assert_eq!([&objects[1]["longest"], &objects[1]["verdict"]], [&Value::Null, &json!("NO")]);
    feed("lengths --path", "SD").exits(2);
    feed("lengths --longest --count --json", "SD").exits(2);
}

#[test]
fn at_a_limit_the_best_walk_is_given_but_not_as_the_longest() {
    // The bounds alone know a shortest walk, and cannot close the gap.
    let maze = "...XX... S......D ...XX...";
    let longest = |flag| run(&["lengths", "--longest", "-b", "auto:methods=bounds", flag], maze);
    longest("--path").exits(3).prints("UNKNOWN\n");
    let object: Value = longest("--json").stdout.parse().unwrap();
    assert_eq!([&object["verdict"], &object["longest"]], [&json!("UNKNOWN"), &Value::Null]);
    assert_eq!(object["longest_found"], object["path"].as_str().unwrap().len());
    assert!(longest("--show").stdout.contains("S─"));
}

#[test]
fn svg_writes_a_picture_of_each_case_and_leaves_the_output_alone() {
    let input = format!("2 2 3 SD .. {SHORT_OF_DARK}");
    for (command, output, second) in
        [("solve", "YES\nNO\n", "only 4"), ("lengths --longest", "3\n6\n", "longest")]
    {
        let desk = Desk::with(&[]);
        desk.feed(&format!("{command} --svg new"), &*input).exits(0).prints(output);
        assert!(desk.read("new/case-1.svg").contains(r#"d="M0 1h1""#));
        assert!(desk.read("new/case-2.svg").contains(second));
    }
}

#[test]
fn verbose_reports_walks_and_bounds_on_standard_error() {
    let maze = open_maze(20, 398);
    let news = ["walk 398, by ", "upper bound 398, by "];
    for (line, news) in [("solve", &news[..1]), ("lengths --longest -b auto:seed=2", &news)] {
        let (quiet, verbose) = (feed(line, &*maze), feed(&format!("{line} -v"), &*maze));
        assert_eq!((&quiet.stdout, &*quiet.stderr), (&verbose.stdout, ""));
        assert!(verbose.stderr.lines().all(|line| line.starts_with("case 1: ")), "{verbose:?}");
        assert!(news.iter().all(|news| verbose.stderr.contains(news)), "{verbose:?}");
    }
    assert!(run(&["-v"], open_maze(3, 6)).stderr.contains("walk 6, by dfs\n"));
}

#[test]
fn verbose_ends_with_what_each_method_did() {
    let said = run(&["lengths", "--longest", "-v"], "S.D\n.X.\n...\n").stderr;
    let table: Vec<_> = said.lines().skip_while(|line| !line.contains("turns")).collect();
    assert!(table[0].ends_with("turns        work  walks  bounds"), "{said}");
    assert!(table.iter().any(|line| line.starts_with("case 1: bounds ")), "{said}");
}
