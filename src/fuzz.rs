//! What the targets in `fuzz/` run: each of the project's parsers on arbitrary bytes, and then
//! whatever would use its result. None may panic.

use std::io::{self, Read};

use crate::input::{Map, Notation, Puzzles, ReadError, Reader};
use crate::lab::{report, results};
use crate::maze::{Case, Drawing};
use crate::sat::convert::{ProofFormat, rewrite};
use crate::sat::{Dimacs, Encoding, Format, Legend, SolverOutput};
use crate::{Limits, Solver};

/// Gives one byte at a time, which keeps the reader off its fast path.
struct Trickle<'a>(&'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        Read::take(&mut self.0, 1).read(buffer)
    }
}

/// Judge input or a bare grid reads the same in any pieces, and what `--strict` takes is taken without it.
pub fn judge_input(bytes: &[u8]) {
    fn read(reader: Reader<impl Read>) -> Vec<Result<Case, String>> {
        let describe = |error: ReadError| {
            if let ReadError::Malformed(place) = &error {
                let (excerpt, span) = place.excerpt();
                assert!(excerpt.get(span).is_some());
            }
            error.to_string()
        };
        reader.default_steps(1).map(|item| item.map_err(describe)).collect()
    }
    let (lenient, strict) = (read(Reader::new(bytes)), read(Reader::strict(bytes)));
    // `0 0 0` on top ends the input at once, unless more numbers have arrived with it.
    let trickled = read(Reader::new(Trickle(bytes)));
    assert!(trickled == lenient || trickled.is_empty() && lenient[0].is_err());
    if strict.iter().all(Result::is_ok) {
        assert_eq!(strict, lenient);
    }
    for case in lenient.iter().flatten() {
        assert_eq!(&case.to_string().parse::<Case>().unwrap(), case);
        drop(Drawing::new(&case.maze, None).to_string());
    }
}

/// A backend spec that is accepted, and names no outside program, gives a right answer.
pub fn backend_spec(bytes: &[u8]) {
    let spec = String::from_utf8_lossy(bytes);
    drop(spec.parse::<Encoding>());
    let runs_a_program = spec.contains("exec") || spec.contains("encoder");
    if let Some(solver) = spec.parse::<Solver>().ok().filter(|_| !runs_a_program) {
        let answer = solver.solve(&"2 2 3 SD ..".parse().unwrap(), &Limits::default());
        assert_eq!(answer.unwrap().verdict.is_yes(), Some(true));
    }
}

/// The comments of an exported formula, or of an encoder's output. The same bytes serve as the
/// solver's output.
pub fn cnf_comments(bytes: &[u8]) {
    drop(Dimacs::read(bytes, 1000, 1 << 20));
    // A model takes memory for each variable, and the fuzzer allows little.
    if let Some(legend) = Legend::read(bytes).ok().filter(|legend| legend.variables < 1 << 20) {
        drop(legend.decode(bytes));
    }
}

/// What a solver printed, or wrote as its proof. Only a text that says so is a NO.
pub fn solver_output(bytes: &[u8]) {
    for format in Format::ALL {
        let mut output = SolverOutput::new(format, 1000);
        output.read(bytes).unwrap();
        if let Ok(None) = output.conclusion() {
            assert!(String::from_utf8_lossy(bytes).to_ascii_uppercase().contains("UNSAT"));
        }
    }
    rewrite(ProofFormat::of(bytes, 1), bytes, &mut io::sink()).unwrap();
}

/// Every format in the table. The first line is the notation,
/// `FLOOR|WALL|START|DOOR|FORMAT|BLANKS|THRESHOLD|TOUR` or fewer of them.
/// A plain maze that is read becomes judge input that reads back.
pub fn formats(bytes: &[u8]) {
    let (first, file) =
        bytes.split_at(bytes.iter().position(|&byte| byte == b'\n').map_or(0, |at| at + 1));
    let first = String::from_utf8_lossy(first);
    let settings: Vec<_> = first.trim_end_matches('\n').split('|').collect();
    let setting = |place: usize| settings.get(place).copied().filter(|it| !it.is_empty());
    let notation = Notation {
        floor: Vec::from_iter(setting(0).map(String::from)),
        wall: Vec::from_iter(setting(1).map(String::from)),
        start: setting(2).and_then(|place| place.parse().ok()),
        door: setting(3).and_then(|place| place.parse().ok()),
        format: setting(4).and_then(|name| name.parse().ok()),
        blanks: setting(5).and_then(|name| name.parse().ok()),
        threshold: setting(6).and_then(|shade| shade.parse().ok()),
        tour: settings.len() > 7,
        ..Notation::default()
    };
    for puzzle in Puzzles::new(file, &notation).flatten() {
        if let Some(maze) = puzzle.maze().ok().filter(|maze| maze.area() < 1 << 12) {
            let case = Case { maze, steps: 2 };
            assert_eq!(case.to_string().parse::<Case>().unwrap(), case);
        }
    }
    drop(Map::read(file, &notation).and_then(|map| map.maze()));
    let weighed = Notation { weights: Some("weight".into()), ..notation.clone() };
    let marked = Notation { arrows: true, numbers: Some(crate::Numbers::Moves), ..notation };
    Puzzles::new(file, &weighed).chain(Puzzles::new(file, &marked)).for_each(drop);
    scenario(file);
}

/// Each line of a scenario that is accepted makes a maze.
fn scenario(bytes: &[u8]) {
    let map = Map::read(&b"..#.\n....\n.#.."[..], &Notation::default()).unwrap();
    for (start, door) in map.scenario(bytes).unwrap_or_default() {
        map.maze_between(start, door).unwrap();
    }
}

/// The rows of `bench`, and every report of them.
pub fn bench_results(bytes: &[u8]) {
    let Ok(mut contents) = results::read(bytes) else { return };
    results::describe_older_rows(&mut contents.rows);
    let mut summary = report::Report::new(&contents.rows);
    for &parameter in <report::Parameter as clap::ValueEnum>::value_variants() {
        summary.sweep = Some(report::Sweep { parameter, most_groups: 2 });
        drop(report::page(&summary, &report::plots(&summary, &[])));
    }
    drop(report::Text(&summary, &summary.scores(false)).to_string());
}

#[test]
fn the_readers_take_their_seeds_with_any_few_edits() {
    const PIECES: &str = "S|D|.|X|0|3|-1|99999999999| |,|;|\t|\n|\r|[|]|\"|…|迷|\0|\u{FEFF}|map\n|{|}|#|+|-|'|e 1 2\n||";
    let pieces: Vec<_> = PIECES.split('|').collect();
    let targets = [
        ("judge_input", judge_input as fn(&[u8])),
        ("formats", formats),
        ("cnf_comments", cnf_comments),
        ("solver_output", solver_output),
    ];
    for (name, target) in targets {
        let folder = format!("{}/fuzz/seeds/{name}", env!("CARGO_MANIFEST_DIR"));
        for seed in std::fs::read_dir(folder).unwrap() {
            let seed = std::fs::read(seed.unwrap().path()).unwrap();
            let mut random = fastrand::Rng::with_seed(1010);
            for _ in 0..500 {
                let mut bytes = seed.clone();
                for _ in 0..random.usize(1..5) {
                    let from = random.usize(..=bytes.len());
                    let to = (from + random.usize(..3)).min(bytes.len());
                    bytes.splice(from..to, pieces[random.usize(..pieces.len())].bytes());
                }
                target(&bytes);
            }
        }
    }
}
