//! Grids in every notation, and those that must not be guessed at.

use std::io;

use itertools::Itertools;
use proptest::prelude::*;

use super::notation;
use crate::input::{Map, Notation, Reader};
use crate::maze::{Cell, Maze};
use crate::oracle;

const MAP: &str = "type octile\nheight 2\nwidth 5\nmap\n.GS@.\nOTW..\n";

/// The maze's rows with blanks between them, or the error.
fn read(text: &str, settings: &str) -> String {
    let maze = Map::read(text.as_bytes(), &notation(settings)).and_then(|map| map.maze());
    maze.map_or_else(|error| error.to_string(), |maze| maze.to_string().lines().join(" "))
}

const NUMBERS: &str = "floor=0|wall=1|start=2|door=3";

#[test]
fn every_way_of_writing_a_grid_gives_the_same_maze_under_any_title() {
    for (text, settings) in [
        ("S.X.\n...D", ""),
        ("  s.#.  \n\n\t…d\n0 0 0\n", ""),
        ("S . X .\n. . . D", ""),
        ("S.X. ...D", ""),
        ("S . X .; . . . D", ""),
        (",S,.,X,.,,\n,,,,\n,.,.,.,D,,", ""),
        ("\"S\";\".\";\"X\";\".\"\n\".\";\".\";\".\";\"D\"", ""),
        ("\"S.X.\",\n\"...D\"", ""),
        ("[\"S.X.\", \"...D\"]", ""),
        ("```text\nS.X.\n...D\n```\n", ""),
        ("```\n[\"S.X.\", \"...D\"]\n```", ""),
        ("S # \n   D", "floor= |blanks=skip"),
        ("S,,X,\n,,,D", "floor="),
        ("S<X>\n^v.E", "floor=<>^v|door=E"),
        ("S < X >\n^ v . D", "floor=<>^v"),
        ("D.T.\n.S..", "wall=T|start=0,0|door=-1,-1"),
        ("2010\n0003", NUMBERS),
        ("4 2\n2 0 1 0\n0 0 0 3", NUMBERS),
        ("1\n2 4\n2010\n0003", NUMBERS),
        ("2\t0\t1\t0\n0\t0\t0\t3", NUMBERS),
        ("2.00e+00 0.00e+00 1.00e+00 0.00e+00\n0e0 0.0 0.0 3.0", NUMBERS),
        ("grid = [[2,0,1,0],\n[0,0,0,3]]", NUMBERS),
        ("1, 0, -1, 5\n0, 0, 0, 2", "floor=0,5|wall=-1|start=1|door=2"),
        ("in way wall way\nway way way out", "floor=way|wall=wall|start=in|door=out"),
        ("type octile\nheight 2\nwidth 4\nmap\n.GW.\nS...", "start=0,0|door=1,3"),
    ] {
        for title in ["", "Grid\n", "Puzzle 1\n\n", "### Puzzle ###\n", "2026-01-31\n========\n"] {
            for line_end in ["\n", "\r\n", "\r"] {
                let text = format!("\u{FEFF}{title}{text}").replace('\n', line_end);
                assert_eq!(read(&text, settings), "S.X. ...D", "{text:?}");
            }
        }
    }
}

#[test]
fn a_first_line_that_gives_the_size_is_a_title_unless_it_holds_the_only_end() {
    assert_eq!(read("2 2\n2 0\n0 3", NUMBERS), "S. .D");
    assert_eq!(read("2 3 0\n0 0 0\n0 0 1", NUMBERS), "SD. ... ..X");
}

#[test]
fn a_faulty_row_is_never_taken_for_a_title() {
    for (text, message) in [
        ("..o.\nS...\n...D", "line 1: `o` at row,column 0,2 is not a known symbol"),
        ("TTTT\nS...\n...D", "line 1: `T` at row,column 0,0 is not"),
        ("Maze\n.o.\nS...\n...D", "line 2: `o` at row,column 0,1 is not"),
        ("...\nS...\n...D", "line 1: the grid is ragged: row 0 is too short, with a width of 3"),
        ("S...\n....\n....D", "line 3: the grid is ragged: row 2 is too long"),
        ("#####\n#S D#\n#####", "line 2: a blank at row,column 1,2 is not"),
        ("S,,.\n.,,D", "line 1: an empty cell at row,column 0,1 is not"),
        ("S,.,\n,.,D", "line 1: the grid is ragged"),
        ("S.. .D", "line 1: the grid is ragged: row 1 is too short"),
        ("abcef\nfecba", "line 1: `a` at row,column 0,0 is not"),
        ("Dear reader,\nhello.", "there is no maze"),
        ("", "the input is empty"),
        ("[[\"S\",\".\"],[\"D\"]]", "line 1: the grid is ragged: row 1"),
        ("Maze\n[\"S.\", \".D\"", "line 2: this `[` is never closed"),
        ("[\"S.\", 5]", "line 1: row 1 is neither a list nor a string"),
        ("[[]]", "line 1: a maze has from 2 to"),
        ("..\n.D", "the grid has no start: no cell is `S`"),
        ("S.\n.D\nS.\n.D", "a grid is one maze with one start, and this has `S` at row,column 0,0"),
    ] {
        assert!(read(text, "").starts_with(message), "{text:?}: {}", read(text, ""));
    }
    assert_eq!(read("S1D", "floor=1|wall=-1"), "`1` cannot be both floor and a wall");
    assert_eq!(read("S.S", "start=S|door=S"), "one symbol cannot mark both ends");
}

#[test]
fn the_faults_of_a_moving_ai_map_name_their_line_and_cause() {
    let ends = "start=0,0|door=1,4";
    assert_eq!(read(MAP, ends), "S..X. XXX.D");
    for (from, to, message) in [
        ("height 2", "height two", "line 2: the height is not a whole number"),
        ("height 2", "height 3", "line 6: the map ends after 2 of its 3 rows"),
        ("height 2", "height 1", "line 6: more rows than the height, 1"),
        ("height 2", "height 99999999999", "line 5: a maze has from 2 to 16777216 cells"),
        ("width 5\n", "", "line 3: a map begins with"),
        ("OTW..", "OTW.", "line 6: the grid is ragged: row 1 is too short"),
        ("OTW", "OxW", "line 6: `x` at row,column 1,1 is not"),
    ] {
        let error = read(&MAP.replace(from, to), ends);
        assert!(error.starts_with(message), "{error}");
    }
}

#[test]
fn a_bad_end_is_named_by_row_and_column() {
    for (door, fault) in [
        ("1,1", "1,1 is blocked; the nearest floor is at 0,1"),
        ("1,0", "1,0 is blocked; the nearest floor is at 0,0 (if 1,0 is x,y, give 0,1)"),
        ("4,1", "4,1 is outside the maze, whose last cell is 1,4 (if 4,1 is x,y, give 1,4)"),
        ("-3,0", "-3,0 is outside the maze, whose last cell is 1,4"),
    ] {
        let error = read(MAP, &format!("start=0,0|door={door}"));
        assert_eq!(error, format!("the door at row,column {fault}"));
    }
}

#[test]
fn a_scenario_is_x_y_and_must_fit_its_map() {
    let map = Map::read(MAP.as_bytes(), &Notation::default()).unwrap();
    let read = |line: &str| map.scenario(format!("Runs\r\nversion 1\r\n{line}").as_bytes());
    for line in ["0\tmy map\t5\t2\t1\t0\t4\t1\t3,41", "0,a.map,5,2,1,0,4,1,3.41"] {
        assert_eq!(read(line).unwrap(), [(Cell::new(0, 1), Cell::new(1, 4))]);
    }
    for (line, message) in [
        ("0 a.map 5 2 1 0 4 1", "line 3: a line of a scenario has nine fields"),
        ("0 a.map 2 5 1 0 4 1 3", "line 3: this is for a map of width 2 and height 5"),
        ("0 a.map 5 2 0 1 4 1 3", "line 3: the start at x,y 0,1 (row,column 1,0) is not floor"),
        ("0 a.map 5 2 1 0 1 0 0", "line 3: the start and the goal are both at x,y 1,0"),
        ("", "the scenario has no start and goal"),
    ] {
        assert!(read(line).unwrap_err().to_string().starts_with(message), "{line}");
    }
}

#[test]
fn the_lines_of_a_scenario_that_cannot_be_a_case_are_skipped_and_counted() {
    let map = Map::read(MAP.as_bytes(), &Notation::default()).unwrap();
    let lines = "version 1\n0 a 5 2 1 0 1 0 0\n0 a 5 2 1 0 4 1 3\n0 a 5 2 0 1 4 1 3\n";
    let scenario = map.read_scenario(lines.as_bytes()).unwrap();
    assert_eq!(scenario.ends, [(Cell::new(0, 1), Cell::new(1, 4))]);
    assert!(
        scenario
            .skipped
            .unwrap()
            .starts_with("skipped 2 of 3 lines that cannot be a case; in line 2")
    );
}

#[test]
fn a_grid_past_the_limit_is_refused() {
    let rows = (".".repeat(4096) + "\n").repeat(4097);
    assert!(read(&rows, "").ends_with("and 4097x4096 does not"));
    let endless = Map::read(io::repeat(b'.'), &Notation::default());
    assert!(endless.unwrap_err().to_string().contains("too long"));
}

fn written(maze: &Maze, separator: &str) -> String {
    maze.to_string().lines().map(|row| row.chars().join(separator) + "\n").collect()
}

proptest! {
    #![proptest_config(super::seeded())]

    #[test]
    fn a_bare_grid_of_any_shape_is_read_back(
        seed: u64,
        (rows, columns) in (1..6u32, 1..6u32).prop_filter("two cells", |size| *size != (1, 1)),
        separator in "| |,|; |\t",
    ) {
        let maze = oracle::random_mazes(seed, rows, columns, 0..=90).next().unwrap();
        // With no `.`, blanks between the cells could be floor.
        prop_assume!(maze.floor_count() > 2 || !separator.contains(' '));
        prop_assert_eq!(written(&maze, &separator).parse::<Maze>().unwrap(), maze);
    }

    #[test]
    fn a_typing_error_in_a_bare_grid_is_never_missed(
        seed: u64,
        separator in "| |,",
        cell in 0..20usize,
        typed in "[o0-]?|[.X]{2}",
    ) {
        let mut text = written(&oracle::random_mazes(seed, 4, 5, 0..=50).next().unwrap(), &separator);
        let at = text.match_indices(['.', 'X', 'S', 'D']).nth(cell).unwrap().0;
        text.replace_range(at..=at, &typed);
        prop_assert!(Reader::new(text.as_bytes()).default_steps(1).any(|case| case.is_err()), "{}", text);
    }
}
