//! Random mazes, written in every form and saved in every way, are read back or refused. They are
//! never read as other mazes.

use fastrand::Rng;
use itertools::Itertools;

use super::{as_saved, describe, read_all};
use crate::maze::{Cell, Door, Ends, Graph, Start};

type Rows = Vec<Vec<&'static str>>;

struct Form {
    name: &'static str,
    /// For floor, a wall, the start and the door.
    symbols: [&'static str; 4],
    settings: &'static str,
    write: fn(&Rows) -> String,
}

const USUAL: [&str; 4] = [".", "#", "S", "D"];
const DIGITS: [&str; 4] = ["0", "1", "2", "3"];
const NUMBERS: &str = "floor=0|wall=1|start=2|door=3";

fn joined(rows: &Rows, before: &str, between: &str, after: &str) -> String {
    rows.iter().map(|row| format!("{before}{}{after}\n", row.join(between))).collect()
}

fn listed(
    rows: &Rows,
    [before, between, after]: [&str; 3],
    comma: &str,
    outer: [&str; 2],
) -> String {
    let rows = rows.iter().map(|row| format!("{before}{}{after}", row.join(between))).join(comma);
    format!("{}{rows}{}\n", outer[0], outer[1])
}

fn labelled(rows: &Rows, between: &str) -> String {
    let body =
        rows.iter().enumerate().map(|(at, row)| format!("{at}{between}{}\n", row.join(between)));
    format!("{between}{}\n{}", (0..rows[0].len()).join(between), body.format(""))
}

const FORMS: [Form; 20] = {
    const fn form(
        name: &'static str,
        symbols: [&'static str; 4],
        settings: &'static str,
        write: fn(&Rows) -> String,
    ) -> Form {
        Form { name, symbols, settings, write }
    }
    [
        form("characters", USUAL, "", |rows| joined(rows, "", "", "")),
        form("digits", DIGITS, NUMBERS, |rows| joined(rows, "", "", "")),
        form("blanks", [" ", "#", "S", "D"], "floor= ", |rows| joined(rows, "", "", "")),
        form("wide", ["  ", "██", "S ", "D "], "floor=  |wall=██", |rows| {
            joined(rows, "", "", "")
        }),
        form(
            "emoji",
            ["⬜️", "🧱", "🐭", "🧀"],
            "floor=⬜|wall=🧱|start=🐭|door=🧀",
            |rows| joined(rows, "", "", ""),
        ),
        form("spaced", USUAL, "", |rows| joined(rows, "", " ", "")),
        form("spaced digits", DIGITS, NUMBERS, |rows| joined(rows, "", " ", "")),
        form("csv", DIGITS, NUMBERS, |rows| joined(rows, "", ",", "")),
        form("quoted csv", USUAL, "", |rows| joined(rows, "\"", "\";\"", "\"")),
        form("sheet", ["", "X", "S", "D"], "floor=", |rows| joined(rows, "", ",", "")),
        form("tsv", USUAL, "", |rows| joined(rows, "", "\t", "")),
        form("pandas csv", DIGITS, NUMBERS, |rows| labelled(rows, ",")),
        form("pandas print", USUAL, "", |rows| labelled(rows, "  ")),
        form("markdown", USUAL, "", |rows| {
            let rule = format!("\n|{}\n", "---|".repeat(rows[0].len()));
            joined(rows, "| ", " | ", " |").replacen('\n', &rule, 1)
        }),
        form("json", DIGITS, NUMBERS, |rows| {
            listed(rows, ["[", ",", "]"], ",", ["{\"grid\": [", "]}"])
        }),
        form("python", [" ", "#", "S", "D"], "floor= ", |rows| {
            listed(rows, ["'", "", "'"], ",\n", ["maze = [\n", "\n]"])
        }),
        form("numpy", DIGITS, NUMBERS, |rows| listed(rows, ["[", ". ", ".]"], "\n ", ["[", "]"])),
        form("c", USUAL, "", |rows| {
            listed(rows, ["{'", "', '", "'}"], ",\n", ["char m[][9] = {", "};"])
                .replace("[9]", "[]")
        }),
        form("java", USUAL, "", |rows| listed(rows, ["[", ", ", "]"], ", ", ["[", "]"])),
        form("printed rows", DIGITS, NUMBERS, |rows| joined(rows, "[", ", ", "]")),
    ]
};

/// A grid with a start in its first cell and a door in its last, or else with both anywhere.
fn random_grid(random: &mut Rng, has_corner_ends: bool, walls: u32) -> Graph {
    let (rows, columns) = (random.u32(1..7), random.u32(2..7));
    let (mut start, mut door) = (0, rows * columns - 1);
    if !has_corner_ends {
        start = random.u32(..rows * columns);
        door = (start + random.u32(1..rows * columns)) % (rows * columns);
    }
    let is_end = |cell: Cell| [start, door].contains(&(cell.row * columns + cell.column));
    let graph = Graph::grid(rows, columns, |cell| is_end(cell) || random.u32(..100) >= walls);
    let [start, door] = [start, door].map(crate::maze::Vertex);
    graph.unwrap().with_ends(Ends { start: Start::At(start), door: Door::At(door) }).unwrap()
}

fn symbols_of(graph: &Graph, symbols: [&'static str; 4], has_marks: bool) -> Rows {
    let (rows, columns) = graph.size().unwrap();
    let symbol = |cell| match graph.vertex_at(cell) {
        None => symbols[1],
        Some(vertex) if has_marks && graph.ends().start == Start::At(vertex) => symbols[2],
        Some(vertex) if has_marks && graph.ends().doors() == [vertex] => symbols[3],
        Some(_) => symbols[0],
    };
    (0..rows)
        .map(|row| (0..columns).map(|column| symbol(Cell::new(row, column))).collect())
        .collect()
}

fn drawn(graph: &Graph, has_marks: bool, post: char, width: usize) -> String {
    let rooms = symbols_of(graph, [" ", "#", "S", "D"], has_marks);
    let vertex = |row: usize, column: usize| graph.vertex_at(Cell::new(row as u32, column as u32));
    let is_open = |one: Option<_>, other| {
        one.zip(other).is_some_and(|(one, other)| graph.has_edge(one, other))
    };
    let mut text = String::new();
    for row in 0..=rooms.len() {
        let side =
            |at| if row > 0 && is_open(vertex(row - 1, at), vertex(row, at)) { " " } else { "-" };
        text += &format!(
            "{}{post}\n",
            (0..rooms[0].len()).map(|at| format!("{post}{}", side(at).repeat(width))).join("")
        );
        for (at, room) in rooms.get(row).into_iter().flatten().enumerate() {
            let side =
                if at > 0 && is_open(vertex(row, at - 1), vertex(row, at)) { ' ' } else { '|' };
            text += &format!(
                "{side}{room:^width$}{}",
                if at + 1 == rooms[0].len() { "|\n" } else { "" }
            );
        }
    }
    text
}

/// A file of some mazes, its settings, and what it holds. `form` is `None` for thin walls.
fn random_file(random: &mut Rng, form: Option<&Form>) -> (String, String, String) {
    let (has_marks, count, caption) = (random.u8(..3) > 0, random.usize(1..4), random.u8(..5));
    let (indent, is_trimmed) = (["", "", "    ", "\t"][random.usize(..4)], random.bool());
    let has_blank_floor = form.is_some_and(|form| form.symbols[0].starts_with(' '));
    let (mut text, mut expected) = (String::new(), Vec::new());
    while expected.len() < count {
        let walls = if form.is_some() { random.u32(..70) } else { 0 };
        let mut graph = random_grid(random, !has_marks, walls);
        let (rows, columns) = graph.size().unwrap();
        let body = match form {
            Some(form) => (form.write)(&symbols_of(&graph, form.symbols, has_marks)),
            None => {
                graph = graph.with_thin_walls(|_, _| random.bool());
                drawn(&graph, has_marks, ['+', 'o'][random.usize(..2)], random.usize(1..4))
            }
        };
        // Blanks that were trimmed off every row leave no trace.
        let is_lost = |rows: Rows| {
            rows.iter().all(|row| row[row.len() - 1] == ".")
                || [0, rows.len() - 1].iter().any(|&at| rows[at].iter().all(|&it| it == "."))
        };
        if has_blank_floor && caption < 3 && is_lost(symbols_of(&graph, USUAL, has_marks)) {
            continue;
        }
        let gap = if expected.is_empty() || caption > 0 && random.bool() { "" } else { "\n" };
        text += &match caption {
            0 => gap.into(),
            1 => format!("{gap}Level {}\n", expected.len() + 1),
            2 => format!("{gap}== A tricky one ==\n\n"),
            3 => format!("{gap}{rows} {columns}\n"),
            _ => format!("{gap}{rows} {columns} {}\n", rows * 3),
        };
        for line in body.lines() {
            let indent = if has_blank_floor && caption >= 3 { "" } else { indent };
            let indent = if indent == "\t"
                && form.is_some_and(|form| form.name.ends_with("sv") || form.name == "sheet")
            {
                ""
            } else {
                indent
            };
            let line = format!("{indent}{line}");
            text += &format!("{}\n", if is_trimmed { line.trim_end_matches(' ') } else { &line });
        }
        expected.push(
            describe(&graph)
                + &if caption == 4 { format!(" T={}", rows * 3) } else { String::new() },
        );
    }
    let ends = if has_marks { "" } else { "|start=0,0|door=-1,-1" };
    (text, format!("{}{ends}", form.map_or("", |form| form.settings)), expected.join(" / "))
}

#[test]
fn a_file_gives_its_own_mazes_or_an_error() {
    let files = std::env::var("PROPTEST_CASES").map_or(150, |count| count.parse().unwrap());
    let mut faults = Vec::new();
    for form in FORMS.iter().map(Some).chain([None]) {
        let (mut random, mut refused) = (Rng::with_seed(1010), Vec::new());
        let name = form.map_or("thin walls", |form| form.name);
        let mut misread = Vec::new();
        for _ in 0..files {
            let (text, settings, expected) = random_file(&mut random, form);
            let read = read_all(&as_saved(&text)[random.usize(..6)][..], &settings);
            let report =
                format!("{name} with {settings:?}: {text:?}\n  gives {read}\n  not   {expected}");
            match read.split_once("error: ") {
                Some((before, _)) if expected.starts_with(before) => refused.push(report),
                _ if read != expected => misread.push(report),
                _ => {}
            }
        }
        faults.extend(
            misread
                .iter()
                .min_by_key(|it| it.len())
                .map(|it| format!("{} misread: {it}", misread.len())),
        );
        // A reader that refused everything would misread nothing.
        let most_refused =
            if form.is_some_and(|form| form.symbols[0].starts_with(' ')) { 65 } else { 20 };
        if refused.len() * 100 > files * most_refused {
            faults.push(format!(
                "{} refused: {}",
                refused.len(),
                refused.iter().min_by_key(|it| it.len()).unwrap()
            ));
        }
    }
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}
