//! Branch and cut for the longest walk of a block.
//!
//! The relaxation is tightened by cuts for as long as that pays, and then by fixing one edge at a
//! time, depth first. A branch is given up only on a [`Certificate`].

mod focus;
mod gomory;
mod blossom;
mod rounding;
mod parity;
mod relaxation;
mod subtour;
mod tree;
mod window;

use super::bounds::Period;
use super::exchange::Exchange;
use super::graph::{Edge, Graph, Vertex};
use super::{Budget, Pace, Stop};
use focus::Focus;
use relaxation::{Cut, Relaxation};
use tree::{Branch, Tree};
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

/// A search that can be stopped and taken up again.
pub(crate) struct BranchAndCut<'a> {
    tree: Tree<'a>,
    /// The longest walk found.
    pub best: Vec<Edge>,
    period: u32,
    exchange: Option<Exchange<'a>>,
    exchange_work: u64,
    windows: Windows,
    local_work: u64,
    local: [u32; 4],
    random: fastrand::Rng,
    pub depth: u32,
    pub rounds: u64, heat: Vec<u64>, r: Vec<Vertex>, t: Vec<Vertex>,
}

impl<'a> BranchAndCut<'a> {
    pub fn new(graph: &'a Graph, walk: Vec<Edge>, depth: u32, budget: &Budget) -> Result<Self, Stop> {
        budget.afford(1500 * graph.vertex_count() as u64)?;
        let patience = if depth == 0 { knob("ROOT", 100.0) } else { knob("SUBROOT", 5.0) } as usize;
        let mut this = Self {
            tree: Tree::new(Relaxation::new(graph), 0, patience),
            best: Vec::new(),
            period: Period::of(graph, budget)?.all,
            exchange: None,
            exchange_work: 0,
            windows: Windows::default(),
            local_work: 0,
            local: [0; 4],
            random: fastrand::Rng::with_seed(0),
            depth,
            rounds: 0, heat: vec![0; graph.vertex_count()], r: vec![], t: vec![],
        };
        this.offer(walk);
        Ok(this)
    }

    fn graph(&self) -> &'a Graph {
        self.tree.relaxation.graph
    }

    pub fn dump(&self) -> Vec<(Edge, f64, u8, u32, f64, i32)> {
        let g = self.graph(); let used = g.mark(&self.best);
        g.edges().map(|e| (e, self.tree.relaxation.usage(e), used[e] as u8, if self.r.contains(&g.ends(e)[0]) { 999 } else { !self.t.contains(&g.ends(e)[0]) as u32 }, self.tree.relaxation.program.gains()[e.index()], 0)).collect()
    }

    pub fn length(&self) -> u32 {
        self.graph().total_length(&self.best)
    }

    /// No walk is longer.
    pub fn upper(&self) -> u32 {
        let room = (self.tree.upper() - i64::from(self.length())).max(0) as u32;
        self.length() + room.checked_rem(self.period).map_or(0, |odd| room - odd)
    }

    /// Whether the best walk is a longest one, or no walk is as long as was wanted.
    pub fn is_done(&self) -> bool {
        self.tree.is_exhausted()
    }

    /// Whether cuts alone have stopped paying.
    pub fn is_branching(&self) -> bool {
        self.tree.nodes > 1
    }

    /// Takes `walk` as the best, if it is longer.
    pub fn offer(&mut self, walk: Vec<Edge>) {
        let length = self.graph().total_length(&walk);
        if length > self.length() {
            self.tree.relaxation.lean_towards(&walk);
            self.tree.raise_floor((length + self.period.max(1)).into());
            self.best = walk;
        }
    }

    /// Does one round of work. From now on, only walks of `wanted` moves or more matter.
    pub fn advance(&mut self, wanted: u32, budget: &Budget) -> Result<(), Stop> {
        self.tree.raise_floor(wanted.into());
        if self.is_done() {
            return Ok(());
        }
        let branch = self.tree.bound(budget)?;
        self.rounds += 1;
        if knob("TRACE", 0.0) > 0.0 && self.depth == 0 && self.graph().vertex_count() > 200 {
            let p = &self.tree.relaxation.program;
            eprintln!(
                "{:.2} r{} v{} rows {} nnz {} piv {} frac {} obj {:.2} best {} up {} nodes {} ch {} loc {:?} win {:?}",
                budget.deadline.map_or(0.0, |d| (d - std::time::Instant::now()).as_secs_f64()),
                self.rounds, self.graph().vertex_count(), p.rows().len(),
                p.rows().iter().map(Vec::len).sum::<usize>(), p.pivots,
                (0..p.column_count()).filter(|&c| self.tree.relaxation.is_fractional(c)).count(),
                p.objective(), self.length(), self.upper(), self.tree.nodes, self.tree.depth(), self.local, self.windows
            );
        }
        let certificate = match branch {
            Branch::Open(certificate) => certificate,
            Branch::Pending => return Ok(()),
            Branch::Leaf => return Ok(self.close_leaf()),
        };
        let before = self.length();
        self.offer_edges(|relaxation, edge| relaxation.usage(edge) > 0.5);
        if self.length() > before {
            return Ok(());
        }
        let (mut cuts, mut focus) = (Vec::new(), Focus::default());
        if self.depth == 0 {
            let relaxation = &self.tree.relaxation;
            let walk = relaxation.point_of(&self.best);
            let mut places = relaxation.regrets(&walk);
            self.local = [0; 4];
            let (used, blossoms) = self.round(&walk, budget)?;
            cuts = blossoms;
            let usage = used.iter().map(|&used| used.into()).collect();
self.r = places.clone(); self.t = self.exchange(usage, budget)?; places.extend(&self.t); for &at in &self.t { self.heat[at] = self.rounds; }
            if knob("CYC", 1.0) > 0.0 {
                let graph = self.graph();
                let (mut seen, mut inside) = (vec![false; graph.vertex_count()], vec![false; graph.vertex_count()]);
                for &seed in &self.t {
                    let (mut set, mut pending) = (Vec::new(), vec![seed]);
                    while let Some(here) = pending.pop() {
                        if !std::mem::replace(&mut seen[here], true) {
                            set.push(here);
                            pending.extend(graph.links(here).filter(|&(edge, _)| used[edge]).map(|(_, next)| next));
                        }
                    }
                    if set.len() > 1 && !set.iter().any(|&at| graph.is_terminal(at)) {
                        cuts.push(subtour::cut_around(set, &self.tree.relaxation, &mut inside));
                        self.local[3] += 1;
                    }
                }
            }
            focus = Focus::on(self.graph(), &places);
        }
        while self.windows.work < (self.tree.work as f64 * knob("SHARE", 1.0) * self.windows.share()) as u64 && self.rounds > knob("WAFTER", 10.0) as u64 && !self.is_done() {
            match self.windows.improve(&self.tree.relaxation, &self.best, self.depth, budget)? {
                Some(walk) => self.offer(walk),
                None => break,
            }
        }
        if !self.is_done() && !self.tree.refine(&certificate, cuts, &focus, budget)? {
            self.close_leaf();
        }
        Ok(())
    }

    fn round(&mut self, walk: &[f64], budget: &Budget) -> Result<(Vec<bool>, Vec<Cut>), Stop> {
        let (graph, relaxation) = (self.graph(), &self.tree.relaxation);
        let mut pace = Pace::new(budget);
        let is_near = |edge: Edge| relaxation.usage(edge) + knob("BIAS", 0.2) * (walk[edge.index()] - 0.5) > 0.5;
        let mut used = graph.edges().map(is_near).collect();
        let mut cuts = Vec::new();
        let p = self.random.f64() * knob("FREEZE", 1.0);
        let frozen: Vec<Edge> = graph.edges().filter(|&edge| graph.ends(edge).iter().any(|&end| self.heat[end] > 0 && self.rounds < self.heat[end] + knob("MEM", 10.0) as u64) && !relaxation.is_fractional(edge.index()) && self.random.f64() < p).collect();
        for (level, strictness) in [1.0, 0.5, 0.0].into_iter().enumerate().skip(knob("STRICT", 0.0) as usize) {
            let rounding = rounding::round(relaxation, used, strictness, if level < knob("FLEV", 2.0) as usize { &frozen } else { &[] }, &mut pace)?;
            used = rounding.used;
            self.local[level] = rounding.cuts.len() as u32;
            if rounding.cuts.is_empty() {
                break;
            }
            if knob("ALLCUTS", 1.0) == 0.0 { cuts.clear(); }
            cuts.extend(rounding.cuts);
        }
        Ok((used, cuts))
    }

    /// Lets exchanges follow the relaxation. Returns the vertices of cycles that would not merge.
    fn exchange(&mut self, usage: Vec<f64>, budget: &Budget) -> Result<Vec<Vertex>, Stop> {
        let due = (self.tree.work as f64 * knob("XSHARE", 0.1)) as u64;
        let graph = self.graph();
        let mut exchange = match self.exchange.take() {
            Some(exchange) if exchange.length() >= self.length() => exchange,
            _ => Exchange::new(graph, &self.best, budget)?,
        };
        let before = exchange.work();
        let prices = &self.tree.relaxation.program.duals()[..graph.vertex_count()];
        let outcome = exchange.follow(usage, prices, budget).and_then(|()| {
            let spent = self.exchange_work + exchange.work() - before;
            exchange.lengthen(self.upper(), due.saturating_sub(spent), budget)
        });
        self.exchange_work += exchange.work() - before;
        self.offer(exchange.edges());
        let trouble = std::mem::take(&mut exchange.trouble);
        self.exchange = Some(exchange);
        outcome.map(|()| trouble)
    }

    /// Offers the walk along the `is_used` edges, if they lead to the door.
    fn offer_edges(&mut self, is_used: impl Fn(&Relaxation, Edge) -> bool) {
        let graph = self.graph();
        let steps: Vec<_> = graph.follow(|edge| is_used(&self.tree.relaxation, edge)).collect();
        if steps.last().is_some_and(|&(_, end)| end == graph.door) {
            self.offer(steps.into_iter().map(|(edge, _)| edge).collect());
        }
    }

    /// A branch with every edge fixed holds one walk at most, which is looked at.
    fn close_leaf(&mut self) {
        self.offer_edges(|relaxation, edge| relaxation.program.bounds(edge.index())[0] == 1);
        self.tree.backtrack();
    }
}
