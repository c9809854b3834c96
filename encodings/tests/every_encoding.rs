//! One suite for every encoding with every option: its models, projected on the path's variables,
//! are exactly the paths that brute force finds.

use std::collections::BTreeSet;

use tempter_encodings::{
    AtMostOne, Contradiction, Counter, Encoding, Formula, Graph, Implied, Lit, Meaning, Options,
    Problem, Reading, Size, Vertex,
};
use varisat::{ExtendFormula, Solver};

type Path = Vec<u32>;

/// A graph whose paths run from its first vertex to its last.
#[derive(Debug)]
struct Sample {
    vertices: u32,
    edges: Vec<(u32, u32)>,
}

impl Sample {
    fn grid(rows: u32, columns: u32) -> Self {
        let vertices = rows * columns;
        let across = (0..vertices).filter(|at| (at + 1) % columns != 0).map(|at| (at, at + 1));
        let down = (0..vertices - columns).map(|at| (at, at + columns));
        Self { vertices, edges: across.chain(down).collect() }
    }

    fn complete(vertices: u32) -> Self {
        Self { vertices, edges: (0..vertices).flat_map(|a| (0..a).map(move |b| (a, b))).collect() }
    }

    /// A cycle, and a hub that is joined to all of it.
    fn wheel(spokes: u32) -> Self {
        let edges = (0..spokes).flat_map(|at| [(at, (at + 1) % spokes), (at, spokes)]);
        Self { vertices: spokes + 1, edges: edges.collect() }
    }

    fn has_edge(&self, a: u32, b: u32) -> bool {
        self.edges.contains(&(a, b)) || self.edges.contains(&(b, a))
    }

    /// The lengths of its paths, by trying every set of vertices.
    fn lengths(&self) -> BTreeSet<u32> {
        let (mut seen, mut stack) = (BTreeSet::new(), vec![(0, 1u32)]);
        while let Some((here, set)) = stack.pop() {
            if seen.insert((here, set)) && here != self.vertices - 1 {
                let open = (0..self.vertices).filter(|&to| set >> to & 1 == 0);
                stack.extend(
                    open.filter(|&to| self.has_edge(here, to)).map(|to| (to, set | 1 << to)),
                );
            }
        }
        let ended = seen.into_iter().filter(|&(here, _)| here == self.vertices - 1);
        ended.map(|(_, set)| set.count_ones() - 1).collect()
    }

    fn is_path(&self, path: &[Vertex], length: u32) -> bool {
        path.iter().collect::<BTreeSet<_>>().len() == path.len()
            && path.len() == length as usize + 1
            && [path[0].0, path[path.len() - 1].0] == [0, self.vertices - 1]
            && path.windows(2).all(|pair| self.has_edge(pair[0].0, pair[1].0))
    }

    /// Drops some edges, draws others out into corridors, and moves the ends.
    fn varied(&self, random: &mut Random, dropped_percent: u32, stretch: &[u32]) -> Self {
        let (mut vertices, mut edges) = (self.vertices, Vec::new());
        for &(mut from, to) in &self.edges {
            if random.below(100) >= dropped_percent {
                for _ in 1..stretch[random.below(stretch.len() as u32) as usize] {
                    edges.push((from, vertices));
                    (from, vertices) = (vertices, vertices + 1);
                }
                edges.push((from, to));
            }
        }
        let mut names: Vec<_> = (0..vertices).collect();
        (1..vertices).for_each(|at| names.swap(at as usize, random.below(at + 1) as usize));
        let edges = edges.iter().map(|&(a, b)| (names[a as usize], names[b as usize])).collect();
        Self { vertices, edges }
    }

    fn graph(&self) -> Graph {
        Graph::new(self.vertices, self.edges.iter().map(|&(a, b)| (Vertex(a), Vertex(b))))
    }

    fn formula(&self, length: u32, options: Options) -> Formula {
        let problem =
            Problem::new(self.graph(), Vertex(0), Vertex(self.vertices - 1), length.into());
        Formula::new(problem, options, u64::MAX).unwrap()
    }

    fn paths(&self) -> BTreeSet<Path> {
        let (mut found, mut stack) = (BTreeSet::new(), vec![vec![0]]);
        while let Some(path) = stack.pop() {
            let here = path[path.len() - 1];
            if here == self.vertices - 1 {
                found.insert(path);
                continue;
            }
            for (from, to) in self.edges.iter().flat_map(|&(a, b)| [(a, b), (b, a)]) {
                if from == here && !path.contains(&to) {
                    stack.push([&path[..], &[to]].concat());
                }
            }
        }
        found
    }
}

/// A xorshift generator.
struct Random(u64);

impl Random {
    fn below(&mut self, bound: u32) -> u32 {
        self.0 ^= self.0 << 13;
        self.0 ^= self.0 >> 7;
        self.0 ^= self.0 << 17;
        (self.0 >> 32) as u32 % bound
    }
}

fn every_option() -> impl Iterator<Item = Options> {
    let mut variants: Vec<_> =
        Encoding::ALL.iter().map(|&encoding| Options::new(encoding)).collect();
    for &implied in &Implied::ALL[1..] {
        variants.push(named("time"));
        variants.last_mut().unwrap().implied = implied;
    }
    for &counter in &Counter::ALL[1..] {
        variants.push(named("position"));
        variants.last_mut().unwrap().counter = counter;
    }
    let settings = || AtMostOne::ALL.iter().flat_map(|&amo| [(amo, true), (amo, false)]);
    variants.into_iter().flat_map(move |mut options| {
        settings().map(move |setting| {
            (options.at_most_one, options.prune) = setting;
            options
        })
    })
}

fn named(encoding: &str) -> Options {
    Options::new(Encoding::named(encoding).unwrap())
}

fn convert(lit: Lit) -> varisat::Lit {
    varisat::Lit::from_dimacs(lit.to_dimacs() as isize)
}

/// Adds a clause, which must be one that strict tools accept.
fn add(solver: &mut Solver, clause: &[Lit], variables: u64) {
    let used: BTreeSet<_> = clause.iter().map(|lit| lit.to_dimacs().unsigned_abs()).collect();
    assert!(used.len() == clause.len() && u64::from(*used.last().unwrap()) <= variables);
    solver.add_clause(&clause.iter().copied().map(convert).collect::<Vec<_>>());
}

/// Whether the true path variables say this path and nothing more.
fn spells(meanings: &[Meaning], path: &[Vertex]) -> bool {
    meanings.iter().all(|&meaning| match meaning {
        Meaning::At(vertex, time) => meanings.len() == path.len() && path[time as usize] == vertex,
        Meaning::Edge(a, b) => {
            meanings.len() == path.len() - 1 && path.windows(2).any(|e| e == [a, b] || e == [b, a])
        }
    })
}

/// The clauses, which must be as many as the formula says, in all and by constraint.
fn clauses_of(formula: &Formula) -> Vec<Vec<Lit>> {
    let (size, mut clauses) = (formula.size(), Vec::new());
    let tally = formula.emit(&mut |clause| {
        clauses.push(clause.to_vec());
        Ok(())
    });
    assert_eq!(tally.unwrap().into_iter().map(|(_, size)| size).sum::<Size>(), size);
    assert_eq!(clauses.len() as u64, size.clauses);
    assert!(formula.contradiction().is_none() || clauses.windows(2).any(|c| c[1] == [!c[0][0]]));
    clauses
}

/// The path of each projected model. A lazy formula also has models that it repairs into a path:
/// those paths must be among the others.
fn paths_of_models(
    mut formula: Formula,
    options: Options,
    mut inspect: impl FnMut(&[Vertex], &dyn Fn(Lit) -> bool),
) -> Vec<Path> {
    let (mut solver, mut clauses) = (Solver::new(), clauses_of(&formula));
    clauses.iter().for_each(|clause| add(&mut solver, clause, formula.size().variables));

    let meanings: Vec<_> = formula.meanings().collect();
    let (mut paths, mut repaired) = (Vec::new(), Vec::new());
    while solver.solve().unwrap() {
        let model: BTreeSet<_> = solver.model().unwrap().into_iter().collect();
        let holds = |lit: Lit| model.contains(&convert(lit));
        match formula.read(&holds) {
            Reading::Cuts(cuts) => {
                assert!(options.encoding.is_lazy());
                cuts.iter().for_each(|cut| add(&mut solver, cut, formula.size().variables));
                clauses.extend(cuts);
            }
            Reading::Path(path) => {
                inspect(&path, &holds);
                let said: Vec<_> = meanings.iter().filter(|m| holds(m.0)).map(|m| m.1).collect();
                let list = if spells(&said, &path) { &mut paths } else { &mut repaired };
                list.push(path.iter().map(|vertex| vertex.0).collect());
                let differs = |&(lit, _): &(Lit, _)| convert(if holds(lit) { !lit } else { lit });
                solver.add_clause(&meanings.iter().map(differs).collect::<Vec<_>>());
            }
        }
    }
    // An outside solver and a proof checker get the cuts this way.
    assert!(!options.encoding.is_lazy() || clauses_of(&formula) == clauses);
    assert!(repaired.iter().all(|path| options.encoding.is_lazy() && paths.contains(path)));
    paths.sort();
    paths
}

/// Checks every length, and returns the number of paths of each.
fn check(sample: &Sample, options: Options) -> Vec<usize> {
    let all = sample.paths();
    let count = |length: u32| {
        let found = paths_of_models(sample.formula(length, options), options, |_, _| {});
        let wanted = all.iter().filter(|path| path.len() == length as usize + 1);
        assert!(found.iter().eq(wanted), "{options:?}, length {length}, {sample:?}: {found:?}");
        found.len()
    };
    (0..=sample.vertices).map(count).collect()
}

/// Corner to corner, by length: A333520 in The On-Line Encyclopedia of Integer Sequences.
#[test]
fn the_models_of_empty_grids_match_the_published_counts() {
    let published = [(2, &[2][..]), (3, &[6, 4, 2]), (4, &[20, 36, 48, 48, 32])];
    for options in every_option() {
        for (side, wanted) in published {
            let counts = check(&Sample::grid(side, side), options);
            let from_shortest = counts[2 * (side as usize - 1)..].iter().step_by(2);
            assert!(from_shortest.take(wanted.len()).eq(wanted), "{options:?}: {counts:?}");
            assert_eq!(counts.iter().sum::<usize>(), wanted.iter().sum());
        }
    }
}

fn check_samples(seed: u64, rounds: usize, sample: impl Fn(&mut Random) -> Sample) {
    let (mut random, mut paths) = (Random(seed), 0);
    for options in (0..rounds).flat_map(|_| every_option()) {
        paths += check(&sample(&mut random), options).iter().sum::<usize>();
    }
    assert!(paths > 100 * rounds, "only {paths} paths");
}

#[test]
fn the_models_of_grids_with_gaps_are_their_paths() {
    check_samples(0x5eed_0001, 4, |random| Sample::grid(4, 5).varied(random, 15, &[1]));
}

#[test]
fn the_models_of_long_thin_grids_are_their_paths() {
    check_samples(0x5eed_0002, 4, |random| Sample::grid(2, 9).varied(random, 6, &[1]));
}

/// Corridors of even length fix the path's length modulo 4, and of length 3 modulo 6.
#[test]
fn the_models_of_lattices_of_corridors_are_their_paths() {
    for stretch in [&[2][..], &[3], &[1, 1, 3], &[1, 2, 3]] {
        check_samples(0x5eed_0003, 1, |random| Sample::grid(3, 3).varied(random, 5, stretch));
    }
}

#[test]
fn the_models_of_graphs_with_odd_cycles_are_their_paths() {
    check_samples(0x5eed_0004, 6, |random| Sample::complete(7).varied(random, 45, &[1, 1, 1, 2]));
}

/// The hub's degree is past that at which the degree clauses become a counter.
#[test]
fn the_models_of_wheels_are_their_paths() {
    check_samples(0x5eed_0007, 1, |random| Sample::wheel(11).varied(random, 5, &[1, 1, 1, 1, 2]));
}

fn first_path(mut formula: Formula) -> Option<Vec<Vertex>> {
    let (mut solver, mut clauses) = (Solver::new(), clauses_of(&formula));
    loop {
        clauses.iter().for_each(|clause| add(&mut solver, clause, formula.size().variables));
        solver.solve().unwrap().then_some(())?;
        let model: BTreeSet<_> = solver.model().unwrap().into_iter().collect();
        match formula.read(&|lit| model.contains(&convert(lit))) {
            Reading::Cuts(cuts) => clauses = cuts,
            Reading::Path(path) => return Some(path),
        }
    }
}

#[test]
fn graphs_from_sparse_to_complete_have_a_model_for_exactly_their_lengths() {
    let (mut random, mut verdicts) = (Random(0x5eed_0008), [0; 2]);
    for options in every_option() {
        for dropped_percent in [0, 15, 40, 55, 65, 75] {
            let vertices = if dropped_percent < 20 { 10 } else { 2 + random.below(9) };
            let sample = Sample::complete(vertices).varied(&mut random, dropped_percent, &[1]);
            let lengths = sample.lengths();
            for length in 0..=vertices {
                let path = first_path(sample.formula(length, options));
                let case = format!("{options:?}, length {length}, {sample:?}: {path:?}");
                assert_eq!(path.is_some(), lengths.contains(&length), "{case}");
                verdicts[usize::from(path.is_some())] += 1;
                assert!(path.is_none_or(|path| sample.is_path(&path, length)), "{case}");
            }
        }
    }
    assert!(verdicts.iter().all(|&count| count > 1000), "{verdicts:?}");
}

#[test]
fn clauses_at_a_vertex_are_linear_in_its_degree() {
    let mut random = Random(0x5eed_0009);
    let dense = Sample::complete(400).varied(&mut random, 50, &[1]);
    let hub = Sample::wheel(800).varied(&mut random, 0, &[1]);
    for sample in [&dense, &hub] {
        let (length, edges) = (sample.vertices - 1, sample.edges.len() as u64);
        for (name, per_edge) in [("lazy", 25), ("position", 90)] {
            let clauses = sample.formula(length, named(name)).size().clauses;
            assert!(clauses < per_edge * edges, "{name}: {clauses} for {edges} edges");
        }
        // Forbidding every cycle beforehand is cubic in the width, but within the usual limit.
        assert!(sample.formula(length, named("edge")).estimate().clauses < 25_000_000);
    }
    let dense = Sample::complete(100).varied(&mut random, 50, &[1]);
    assert!(dense.is_path(&first_path(dense.formula(99, named("lazy"))).unwrap(), 99));
}

/// A soft clause is on a path variable or follows from them, so each path has one cost.
#[test]
fn the_models_of_maxsat_are_all_paths_and_cost_what_they_fall_short() {
    let (mut random, mut options, mut count) = (Random(0x5eed_0006), named("edge"), 0);
    for round in 0..60 {
        options.prune = round % 2 == 0;
        let sample = Sample::grid(3, 4).varied(&mut random, 15, &[1, 1, 2, 3]);
        let end = Vertex(sample.vertices - 1);
        let formula = Formula::longest(sample.graph(), Vertex(0), end, options, u64::MAX).unwrap();
        let (soft, mut totals) = (formula.soft_clauses(), BTreeSet::new());
        let paths = paths_of_models(formula, options, |path, holds| {
            let cost: u64 = soft.iter().filter(|soft| !holds(soft.1)).map(|soft| soft.0).sum();
            totals.insert(path.len() as u64 + cost);
        });
        assert!(paths.iter().eq(&sample.paths()) && totals.len() <= 1, "{sample:?}");
        count += paths.len();
    }
    assert!(count > 300, "only {count} paths");
}

#[test]
fn a_trivially_false_formula_says_why() {
    // Two routes of 1 and 5 edges, then two of 1 and 7: no sum is 10.
    let ring = |from: u32, to: u32| (from..to).map(|at| (at, at + 1)).chain([(from, to)]);
    let rings = Sample { vertices: 13, edges: ring(0, 5).chain(ring(5, 12)).collect() };
    let mut pillars = Sample::grid(5, 5);
    pillars.edges.retain(|(a, b)| ![6, 8, 16, 18].iter().any(|pillar| [a, b].contains(&pillar)));
    let triangle = Sample { vertices: 4, edges: vec![(0, 1), (1, 3), (0, 3), (1, 2)] };
    let mut star = Sample::grid(3, 3);
    star.edges.retain(|&(a, b)| a != 2 && b != 2);
    for (sample, length, encoding, why) in [
        (&Sample::grid(3, 3), 0, "time", Some(Contradiction::TooFar)),
        (&Sample::grid(3, 3), 2, "position", Some(Contradiction::TooFar)),
        (&Sample::grid(3, 3), 5, "time", Some(Contradiction::Parity)),
        (&Sample::grid(3, 3), 5, "edge", Some(Contradiction::Parity)),
        (&Sample::grid(3, 3), 9, "lazy", Some(Contradiction::TooFewVertices)),
        (&star, 8, "edge", Some(Contradiction::TooFewOfOneColour)),
        (&star, 8, "time", None),
        (&triangle, 3, "edge", Some(Contradiction::TooFewVertices)),
        (&pillars, 14, "edge", Some(Contradiction::Period(4))),
        (&rings, 10, "edge", Some(Contradiction::EmptyClause("length"))),
        (&rings, 8, "edge", None),
    ] {
        assert_eq!(sample.formula(length, named(encoding)).contradiction(), why, "{sample:?}");
    }
}

/// The clause limit rests on the estimate.
#[test]
fn the_estimate_is_within_a_factor_of_two() {
    let mut random = Random(0x5eed_0005);
    for options in every_option() {
        let grid = Sample::grid(12, 12).varied(&mut random, 10, &[1]);
        let dense = Sample::complete(30).varied(&mut random, 40, &[1]);
        let cases = [30, 31, 70, 71, 120, 121].map(|length| (&grid, length));
        for (sample, length) in cases.into_iter().chain([(&dense, 10), (&dense, 29)]) {
            let formula = sample.formula(length, options);
            let (estimate, exact) = (formula.estimate().clauses, formula.size().clauses);
            let is_near = estimate <= 2 * exact + 100 && exact <= 2 * estimate;
            assert!(is_near, "{options:?}, length {length}: {estimate} for {exact}");
        }
    }
}

/// Pruning that is too weak loses no path, so only a size shows it. These are the sizes in the
/// manual, and `lazy` is `edge` less its directions and cycles, plus a clause for each square.
#[test]
fn pruning_gives_the_documented_sizes() {
    for (side, length, sizes) in [
        (6, 24, [("time", 2198), ("edge", 1934), ("lazy", 1934 - 1099 + 5 * 5)]),
        (12, 100, [("time", 78191), ("edge", 17162), ("lazy", 17162 - 9389 + 11 * 11)]),
    ] {
        for (name, clauses) in sizes {
            let options = named(name);
            let size = |length| Sample::grid(side, side).formula(length, options).size();
            assert_eq!(size(length).clauses, clauses, "{name} {side}");
            for plainly_no in [length + 1, 2 * side - 4] {
                assert_eq!(size(plainly_no).clauses, 2, "{name} {side} {plainly_no}");
            }
        }
    }
}
