//! Branch and cut for the longest walk of a block.
//!
//! The relaxation is tightened by cuts for as long as that pays, and then by fixing one edge at a
//! time, depth first. A branch is given up only on a [`Certificate`].

mod gomory;
mod parity;
mod relaxation;
mod subtour;
mod window;

use super::bounds::Period;
use super::exchange::Exchange;
use super::graph::{Edge, Graph};
use super::simplex::{Certificate, Outcome, Variable};
use super::{Budget, Pace, Stop};
use relaxation::{LEAN, Relaxation};
use window::Windows;

/// What an answer calls this method.
pub(crate) const METHOD: &str = "branch-and-cut";

pub fn knob(name: &str, default: f64) -> f64 {
    static K: std::sync::LazyLock<std::collections::HashMap<String, f64>> =
        std::sync::LazyLock::new(|| {
            std::env::vars().filter_map(|(k, v)| Some((k, v.parse().ok()?))).collect()
        });
    K.get(name).copied().unwrap_or(default)
}

/// A column that is fixed in the current branch.
struct Fixing {
    column: Variable,
    value: i32,
    /// Whether the other value is still to be tried.
    is_choice: bool,
}

/// A search that can be stopped and taken up again.
pub(crate) struct BranchAndCut<'a> {
    relaxation: Relaxation<'a>,
    /// The longest walk found.
    pub best: Vec<Edge>,
    /// No walk is longer.
    pub upper: u32,
    /// Walks shorter than this are of no interest. It never falls.
    floor: u32,
    period: u32,
    trail: Vec<Fixing>,
    /// Columns that were fixed before any choice, and so for good.
    is_settled: Vec<bool>,
    /// The objective after each round of cuts in this branch.
    history: Vec<f64>,
    windows: Windows,
    exchange: Option<Exchange<'a>>,
    exchange_work: u64,
    remoteness: Vec<u32>,
    work: u64,
    pub nodes: u64,
    pub depth: u32,
    rounds: u64,
}

impl<'a> BranchAndCut<'a> {
    pub fn new(graph: &'a Graph, walk: Vec<Edge>, budget: &Budget) -> Result<Self, Stop> {
        budget.afford(1500 * graph.vertex_count() as u64)?;
        let relaxation = Relaxation::new(graph);
        let is_terminal = graph.vertices().map(|vertex| graph.is_terminal(vertex));
        let mut this = Self {
            is_settled: graph.edges().map(|_| false).chain(is_terminal).collect(),
            upper: relaxation.costs.iter().sum::<i32>() as u32,
            relaxation,
            best: Vec::new(),
            floor: 0,
            period: Period::of(graph, budget)?.all,
            trail: Vec::new(),
            history: Vec::new(),
            windows: Windows::default(),
            exchange: None,
            exchange_work: 0,
            remoteness: vec![0; graph.vertex_count()],
            work: 0,
            nodes: 1,
            depth: 0,
            rounds: 0,
        };
        this.offer(walk);
        this.lower_upper(this.upper.into());
        Ok(this)
    }

    pub fn length(&self) -> u32 {
        self.relaxation.graph.total_length(&self.best)
    }

    /// Whether the best walk is a longest one, or no walk is as long as was wanted.
    pub fn is_done(&self) -> bool {
        self.upper < self.floor
    }

    /// Whether cuts alone have stopped paying.
    pub fn is_branching(&self) -> bool {
        self.nodes > 1
    }

    /// Takes `walk` as the best, if it is longer.
    pub fn offer(&mut self, walk: Vec<Edge>) {
        let length = self.relaxation.graph.total_length(&walk);
        if length > self.length() {
            self.relaxation.lean_towards(&walk);
            self.floor = self.floor.max(length + self.period.max(1));
            self.best = walk;
        }
    }

    /// Does one round of work. From now on, only walks of `wanted` moves or more matter.
    pub fn advance(&mut self, wanted: u32, budget: &Budget) -> Result<(), Stop> {
        self.floor = self.floor.max(wanted);
        if self.is_done() {
            return Ok(());
        }
        budget.afford(self.relaxation.program.bytes())?;
        let pivots = self.relaxation.program.pivots;
        let outcome = self.relaxation.program.solve(self.cutoff(), 20_000, budget)?;
        let certificate = Certificate::of(&self.relaxation.program, &self.relaxation.costs);
        self.rounds += 1;
        self.work += (self.relaxation.program.pivots - pivots + 100)
            * (200 + self.relaxation.steps.len() as u64 / 8);
        if knob("TRACE", 0.0) > 0.0
            && self.depth == 0
            && self.is_settled.len() > 200
            && self.rounds % knob("TRACE", 0.0) as u64 == 0
        {
            let p = &self.relaxation.program;
            eprintln!(
                "{:.2} r{} v{} rows {} nnz {} piv {} frac {} obj {:.2} best {} up {} nodes {} ch {} win {:?}",
                budget.deadline.map_or(0.0, |d| (d - std::time::Instant::now()).as_secs_f64()),
                self.rounds,
                self.relaxation.graph.vertex_count(),
                p.rows().len(),
                p.rows().iter().map(Vec::len).sum::<usize>(),
                p.pivots,
                (0..p.column_count()).filter(|&c| self.relaxation.is_fractional(c)).count(),
                p.objective(),
                self.length(),
                self.upper,
                self.nodes,
                self.trail.iter().filter(|f| f.is_choice).count(),
                self.windows
            );
        }
        if certificate.bound() < self.floor.into() {
            self.backtrack();
            return Ok(());
        }
        if self.trail.is_empty() {
            self.lower_upper(certificate.bound());
        }
        match outcome {
            Outcome::OutOfPivots => return Ok(()),
            // Rounding has misled the simplex method. Fixing edges gets there without it.
            Outcome::CutOff => return Ok(self.branch_blindly()),
            Outcome::Optimal => {}
        }
        if self.take_rounded_walk() {
            return Ok(());
        }
        if self.depth == 0 || knob("SUBX", 0.0) > 0.0 {
            self.exchange(budget)?;
            if self.is_done() {
                return Ok(());
            }
        }
        while self.windows.work < (self.work as f64 * knob("SHARE", 1.0) * self.windows.share()) as u64 && self.rounds > knob("WAFTER", 10.0) as u64
        {
            match self.windows.improve(&self.relaxation, &self.best, self.depth, budget)? {
                Some(walk) => self.offer(walk),
                None => break,
            }
        }
        let cuts = self.separate(budget)?;
        let is_tightened = self.relaxation.add(cuts) > 0;
        self.fix_by_cost(&certificate);
        if !is_tightened {
            self.branch(budget)?;
        }
        Ok(())
    }

    fn exchange(&mut self, budget: &Budget) -> Result<(), Stop> {
        let due = (self.work as f64 * knob("XSHARE", 0.2)) as u64;
        let graph = self.relaxation.graph;
        let mut exchange = match self.exchange.take() {
            Some(exchange) if exchange.length() >= self.length() => exchange,
            _ => Exchange::new(graph, &self.best, budget)?,
        };
        let before = exchange.work();
        let usage = graph.edges().map(|edge| self.relaxation.usage(edge)).collect();
        let prices = &self.relaxation.program.duals()[..graph.vertex_count()];
        let t = std::time::Instant::now();
        let a = exchange.follow(usage, prices, budget);
        let (l, t1) = (exchange.length(), t.elapsed());
        let outcome = a.and_then(|()| exchange.lengthen(self.upper, due.saturating_sub(self.exchange_work).saturating_sub(exchange.work() - before), budget));
        if knob("XTRACE", 0.0) > 0.0 { eprintln!("  x {l} {t1:?} {} {:?} {:?}", exchange.length(), t.elapsed(), exchange.stats); }
        self.exchange_work += exchange.work() - before;
        self.offer(exchange.edges());
        let mut queue = self.relaxation.regrets(&self.best);
        let regrets = queue.len();
        queue.extend(&exchange.trouble);
        if knob("XTRACE", 0.0) > 0.0 { eprintln!("  regrets {regrets} trouble {}", exchange.trouble.len()); }
        self.remoteness.fill(u32::MAX);
        queue.iter().for_each(|&at| self.remoteness[at] = 0);
        let mut i = 0;
        while let Some(&here) = queue.get(i) {
            for &next in graph.neighbours(here) {
                if self.remoteness[next] == u32::MAX { self.remoteness[next] = self.remoteness[here] + 1; queue.push(next); }
            }
            i += 1;
        }
        self.exchange = Some(exchange);
        outcome
    }

    /// An objective below this certifies a bound below the floor, whatever the leaning adds.
    fn cutoff(&self) -> f64 {
        f64::from(self.floor) - 1.1 * LEAN
    }

    fn lower_upper(&mut self, bound: i64) {
        let room = (bound - i64::from(self.length())).clamp(0, self.upper.into()) as u32;
        let in_period = room.checked_rem(self.period).map_or(0, |odd| room - odd);
        self.upper = self.upper.min(self.length() + in_period);
    }

    /// Takes the edges that the relaxation mostly uses, if they hold a longer walk.
    fn take_rounded_walk(&mut self) -> bool {
        let (graph, before) = (self.relaxation.graph, self.length());
        let steps: Vec<_> = graph.follow(|edge| self.relaxation.usage(edge) > 0.5).collect();
        if steps.last().is_some_and(|&(_, end)| end == graph.door) {
            self.offer(steps.into_iter().map(|(edge, _)| edge).collect());
        }
        self.length() > before
    }

    fn separate(&mut self, budget: &Budget) -> Result<Vec<relaxation::Cut>, Stop> {
        let mut pace = Pace::new(budget);
        let objective = self.relaxation.program.objective();
        self.history.push(objective);
        let is_root = self.trail.is_empty();
        let patience = if is_root {
            if self.depth == 0 { knob("ROOT", 30.0) } else { knob("SUBROOT", 5.0) }
        } else {
            knob("NODE", 2.0)
        } as usize;
        let earlier = self.history.len().checked_sub(patience + 1).map(|round| self.history[round]);
        let gap = objective - self.cutoff();
        let is_whole =
            !(0..self.is_settled.len()).any(|column| self.relaxation.is_fractional(column));
        if !is_whole
            && earlier.is_some_and(|earlier| earlier - objective < knob("TAIL", 0.05) * gap)
        {
            return Ok(Vec::new());
        }
        let mut cuts = subtour::separate(&self.relaxation, &mut pace)?;
        let is_near = |cut: &relaxation::Cut| cut.terms.iter().any(|&(column, _)| self.remoteness[self.relaxation.place(column as usize)] <= knob("NEAR", 3.0) as u32);
        if !is_whole || cuts.iter().any(is_near) {
            cuts.retain(|cut| is_near(cut) || cut.terms.len() <= knob("SMALL", 0.0) as usize);
        }
        cuts.extend(parity::separate(&self.relaxation, &mut pace)?.into_iter().filter(|cut| knob("PNEAR", 0.0) == 0.0 || is_near(cut)));
        if !is_whole {
            cuts.retain(|cut| cut.terms.len() <= knob("MAXT", 60.0) as usize);
        }
        if knob("GOM", 1.0) > 0.0
            && (cuts.len() < 3 || self.history.len() as f64 > knob("GOMAFTER", 8.0))
            && self.relaxation.program.is_current()
        {
            cuts.extend(gomory::separate(&mut self.relaxation, &self.is_settled, &self.remoteness, &mut pace)?);
        }
        Ok(cuts)
    }

    fn is_free(&self, column: Variable) -> bool {
        self.relaxation.program.bounds(column) == [0, 1]
    }

    fn fix(&mut self, fixing: Fixing) {
        self.relaxation.program.set_bounds(fixing.column, [fixing.value; 2]);
        if fixing.is_choice && self.trail.is_empty() && self.nodes == 1 {
            self.relaxation.lasting_rows = self.relaxation.steps.len();
        }
        if fixing.is_choice {
            self.nodes += 1;
            self.history.clear();
        }
        if fixing.is_choice || !self.trail.is_empty() {
            self.trail.push(fixing);
        } else {
            self.is_settled[fixing.column] = true;
        }
    }

    fn fix_by_cost(&mut self, certificate: &Certificate) {
        for column in 0..self.is_settled.len() {
            if let Some(value) =
                certificate.forced(column, self.floor).filter(|_| self.is_free(column))
            {
                self.fix(Fixing { column, value, is_choice: false });
            }
        }
    }

    /// Leaves a branch that holds no walk as long as the floor.
    fn backtrack(&mut self) {
        self.history.clear();
        while let Some(Fixing { column, value, is_choice }) = self.trail.pop() {
            if is_choice {
                return self.fix(Fixing { column, value: 1 - value, is_choice: false });
            }
            self.relaxation.program.set_bounds(column, [0, 1]);
        }
        self.lower_upper(i64::from(self.floor) - 1);
    }

    /// Tries both values of some fractional columns, and branches on the one that costs most.
    fn branch(&mut self, budget: &Budget) -> Result<(), Stop> {
        if !self.relaxation.program.is_current() {
            self.history.pop();
            return Ok(());
        }
        let is_open =
            |&column: &Variable| self.is_free(column) && self.relaxation.is_fractional(column);
        let mut candidates: Vec<_> = (0..self.is_settled.len()).filter(is_open).collect();
        fastrand::Rng::with_seed(self.nodes).shuffle(&mut candidates);
        candidates.sort_by_key(|&column| (self.remoteness[self.relaxation.place(column)] / 2).saturating_add(((self.relaxation.program.values()[column] - 0.5).abs() * 5.0) as u32));
        let (cutoff, program) = (self.cutoff(), &mut self.relaxation.program);
        let (objective, pivots) = (program.objective(), program.pivots);
        let mut best = None;
        for column in candidates.into_iter().take(knob("CAND", 12.0) as usize) {
            budget.check()?;
            let after = [0, 1]
                .map(|value| program.try_value(column, value, cutoff, knob("SB", 25.0) as usize));
            let losses = after.map(|after| (objective - after).max(0.0) + 1e-3);
            let score = losses[0] * losses[1];
            if best.is_none_or(|(most, _, _)| score > most) {
                // A branch that is as good as lost goes first, so that it is soon out of the way.
                let lost = after.iter().position(|&after| after <= cutoff);
                best = Some((
                    score,
                    column,
                    lost.map_or((after[1] >= after[0]).into(), |value| value as i32),
                ));
            }
        }
        self.work += (program.pivots - pivots) * (200 + program.rows().len() as u64 / 8);
        match best {
            Some((_, column, value)) => self.fix(Fixing { column, value, is_choice: true }),
            None => self.branch_blindly(),
        }
        Ok(())
    }

    /// Branches on any edge. With none left, the branch is one set of edges, which is looked at.
    fn branch_blindly(&mut self) {
        let graph = self.relaxation.graph;
        if let Some(edge) = graph.edges().find(|edge| self.is_free(edge.index())) {
            return self.fix(Fixing { column: edge.index(), value: 1, is_choice: true });
        }
        let steps: Vec<_> =
            graph.follow(|edge| self.relaxation.program.bounds(edge.index())[0] == 1).collect();
        if steps.last().is_some_and(|&(_, end)| end == graph.door) {
            self.offer(steps.into_iter().map(|(edge, _)| edge).collect());
        }
        self.backtrack();
    }
}
