//! Local search for a long walk by exchanges of edges, in the manner of Lin and Kernighan (1973).
//!
//! An exchange forces one change, such as a visit to a free cell, and follows an alternating trail
//! until every vertex has its two edges again. That can carry a free cell right across the maze,
//! but may split cycles off the walk. Further trails merge them back in, and if the walk ends up
//! shorter all is undone. The method finds walks and proves nothing.

mod cover;
mod strands;
mod trail;

use super::cut::knob;
use super::graph::{Edge, Graph, Vertex};
use super::{Budget, Pace, Stop};
use cover::{Cover, Item};
use strands::Strands;
use trail::Trails;

/// What an answer calls this method.
pub(crate) const METHOD: &str = "exchange";

/// A walk, and the means to lengthen it.
pub(crate) struct Exchange<'a> {
    cover: Cover<'a>,
    strands: Strands<'a>,
    trails: Trails,
    /// The trails of the exchange under way.
    journal: Vec<Vec<Item>>,
    /// The changes still to be tried in this round.
    agenda: Vec<(Item, i32)>,
    /// Vertices of cycles that could not be merged for nothing.
    pub trouble: Vec<Vertex>,
    pub stats: [u64; 6],
}

impl<'a> Exchange<'a> {
    pub fn new(graph: &'a Graph, walk: &[Edge], budget: &Budget) -> Result<Self, Stop> {
        budget.afford(64 * graph.vertex_count() as u64)?;
        let mut pace = Pace::new(budget);
        let mut strands = Strands::new(graph);
        for &edge in walk {
            pace.spend(8)?;
            strands.link(edge);
        }
        Ok(Self {
            cover: Cover::of(graph, walk.iter().copied()),
            strands,
            trails: Trails::new(graph.vertex_count()),
            journal: Vec::new(),
            agenda: Vec::new(),
            trouble: Vec::new(),
            stats: [0; 6],
        })
    }

    pub fn length(&self) -> u32 {
        self.cover.worth as u32
    }

    pub fn edges(&self) -> Vec<Edge> {
        self.cover.graph.edges().filter(|&edge| self.cover.has(Item::Use(edge))).collect()
    }

    /// The search steps taken so far, each some tens of nanoseconds.
    pub fn work(&self) -> u64 {
        self.trails.work
    }

    /// Tries exchanges until the walk has `goal` moves or more, or `work` more has been done.
    pub fn lengthen(&mut self, goal: u32, work: u64, budget: &Budget) -> Result<(), Stop> {
        let (mut pace, end) = (Pace::new(budget), self.work().saturating_add(work));
        while self.length() < goal && self.work() < end {
            let before = self.work();
            match self.agenda.pop() {
                Some((item, least)) => self.try_change(item, least, budget)?,
                None => self.fill_agenda(),
            }
            pace.spend(4 * (self.work() - before) as usize + 1)?;
        }
        Ok(())
    }

    /// Lengthens the walk for as long as its pace would soon take it to `goal` moves.
    pub fn sprint(&mut self, goal: u32, budget: &Budget) -> Result<(), Stop> {
        let mut lap = 8 * self.cover.graph.vertex_count() as u64;
        loop {
            let before = self.length();
            self.lengthen(goal, lap, budget)?;
            if knob("XTRACE", 0.0) > 0.0 { eprintln!("{before} {} {goal} {:?}", self.length(), self.stats); }
            if self.length() >= goal || 6 * (self.length() - before) < goal - self.length() {
                return Ok(());
            }
            lap += lap / 2;
        }
    }

    /// Lists the changes that look profitable, and some others to stir the walk.
    fn fill_agenda(&mut self) {
        let (graph, trails) = (self.cover.graph, &mut self.trails);
        trails.work += graph.vertex_count() as u64 / 4 + 1;
        let is_advised = !trails.usage.is_empty();
        let stir = if is_advised { knob("SHUF2", 0.005) } else { knob("SHUF", 0.05) };
        for item in graph.vertices().map(Item::Skip).chain(graph.edges().map(Item::Use)) {
            let doubt = match item {
                Item::Skip(vertex) if graph.is_terminal(vertex) => continue,
                Item::Skip(vertex) => graph.incident(vertex).iter().map(|&edge| trails.disagreement(&self.cover, Item::Use(edge))).sum(),
                Item::Use(_) => trails.disagreement(&self.cover, item),
            };
            let is_profitable = trails.profit(&self.cover, item) > i64::from(trail::MOVE / 16);
            if is_profitable && (doubt > 0.02 || !is_advised) {
                let least = trails.random.f64() < if is_advised { knob("GREED2", 0.7) } else { knob("GREED", 0.5) };
                self.agenda.push((item, least.into()));
            } else if trails.random.f64() < stir + doubt * knob("DOUBT", 0.2) {
                self.agenda.push((item, 0));
            }
        }
        if is_advised { trails.random.shuffle(&mut self.agenda); }
    }

    fn try_change(&mut self, item: Item, least: i32, budget: &Budget) -> Result<(), Stop> {
        let mut effort = knob("EFF", 50.0) as usize;
        let odds = if self.trails.usage.is_empty() { knob("ODDS0", 0.33) } else if least > 0 { knob("ODDS", 0.75) } else { 0.33 };
        while effort < 1 << 15 && self.trails.random.f64() < odds {
            effort *= 2;
        }
        self.stats[0] += 1;
        let Some((trail, gain)) = self.trails.close(&mut self.cover, item, least, effort) else {
            return Ok(());
        };
        self.stats[1] += 1;
        self.stats[2] += u64::from(gain > 0);
        let before = self.length();
        let kept = self.transact(trail, 0, if gain > 0 { knob("PAT", 30.0) } else { knob("PAT0", 6.0) } as usize, budget)?;
        self.stats[3] += u64::from(kept);
        self.stats[4] += u64::from(self.length() > before);
        Ok(())
    }

    /// Flips `items` and merges the cycles that this makes, with about `patience` tries for each.
    /// Says whether the walk is no shorter for it; otherwise it is left as it was.
    fn transact(&mut self, items: Vec<Item>, leeway: i32, patience: usize, budget: &Budget) -> Result<bool, Stop> {
        let floor = self.cover.worth;
        self.journal.clear();
        self.apply(items);
        let mut outcome = Ok(());
        while self.cover.worth + leeway >= floor
            && outcome.is_ok()
            && let Some(&cycle) = self.strands.cycles().last()
        {
            let before = self.cover.worth;
            let stretch = std::iter::successors(Some((cycle, self.cover.graph.ends(cycle)[0])), |at| self.cover.onward(at.0, at.1).filter(|next| next.0 != cycle));
            let stretch: Vec<_> = stretch.take(if leeway > 0 { 64 } else { 0 }).map(|(_, vertex)| vertex).collect();
            self.absorb(cycle, self.cover.worth + leeway - floor, patience);
            if self.cover.worth < before {
                self.trouble.extend(stretch);
            }
            if self.journal.len() > 16 {
                outcome = budget.check();
            }
        }
        let is_kept = self.cover.worth >= floor && outcome.is_ok();
        while !is_kept && self.undo() {}
        outcome.map(|()| is_kept)
    }

    /// Leaves fewer cycles than there are, at the least loss that it finds. A loss of more than
    /// `slack` is as bad as any.
    fn absorb(&mut self, cycle: Edge, slack: i32, patience: usize) {
        let count = self.strands.cycles().len();
        let mut at = (cycle, self.cover.graph.ends(cycle)[0]);
        let mut fallback: Option<(Vec<Item>, i32)> = None;
        let mut tries = 0;
        for _ in 0..8 * patience {
            let Some(next) = self.cover.onward(at.0, at.1).filter(|_| tries < patience) else { break };
            at = next;
            for (edge, _) in self.cover.graph.links(at.1) {
                if self.cover.has(Item::Use(edge)) || self.strands.are_joined(self.cover.graph.ends(edge)) {
                    continue;
                }
                tries += 1;
                let least = fallback.as_ref().map_or(-slack, |(_, gain)| gain + 1);
                let least = if tries % 2 == 0 { least } else { 0 };
                let effort = 12 + tries * knob("AEFF", 6.0) as usize;
                let found = self.trails.close(&mut self.cover, Item::Use(edge), least, effort);
                let Some((trail, gain)) = found else { continue };
                self.apply(trail.clone());
                if self.strands.cycles().len() < count {
                    if gain >= 0 {
                        return;
                    }
                    fallback = Some((trail, gain));
                }
                self.undo();
            }
        }
        let most = fallback.as_ref().map_or(slack, |(_, gain)| -gain);
        match (self.dissolution(cycle, most), fallback) {
            (Some(items), _) | (None, Some((items, _))) => self.apply(items),
            (None, None) => self.give_up(),
        }
    }

    fn give_up(&mut self) {
        while self.undo() {}
    }

    /// The items to flip to leave out the cycle through `edge`, if it has at most `most` moves.
    fn dissolution(&self, edge: Edge, mut most: i32) -> Option<Vec<Item>> {
        let mut items = Vec::new();
        let mut at = (edge, self.cover.graph.ends(edge)[0]);
        while items.is_empty() || at.0 != edge {
            most -= self.cover.graph.length(at.0) as i32;
            items.extend([Item::Use(at.0), Item::Skip(at.1)]);
            at = self.cover.onward(at.0, at.1).filter(|_| most >= 0)?;
        }
        Some(items)
    }

    fn apply(&mut self, items: Vec<Item>) {
        self.flip(&items);
        self.journal.push(items);
    }

    /// Takes back the last trail, if there is one.
    fn undo(&mut self) -> bool {
        self.journal.pop().inspect(|items| self.flip(items)).is_some()
    }

    fn flip(&mut self, items: &[Item]) {
        self.trails.work += 4 * items.len() as u64;
        items.iter().for_each(|&item| self.cover.flip(item));
        for is_used in [false, true] {
            for &item in items.iter().filter(|&&item| self.cover.has(item) == is_used) {
                match item {
                    Item::Use(edge) if is_used => self.strands.link(edge),
                    Item::Use(edge) => self.strands.unlink(edge),
                    Item::Skip(_) => {}
                }
            }
        }
    }

    /// Takes a relaxation's advice: the `usage` of each edge and the price of each vertex's ports.
    /// Its solution is rounded, and each separate patch where that differs is tried as an exchange.
    pub fn follow(&mut self, usage: Vec<f64>, prices: &[f64], budget: &Budget) -> Result<(), Stop> {
        let graph = self.cover.graph;
        self.trouble.clear();
        self.trails.prices = prices.iter().map(|price| (price.clamp(-1e4, 1e4) * f64::from(trail::MOVE) * knob("PRICE", 1.0)) as i32).collect();
        let is_rounded_up = |&edge: &Edge| usage[edge] + if self.cover.has(Item::Use(edge)) { 0.01 } else { -0.01 } > 0.5;
        let mut rounded = Cover::of(graph, graph.edges().filter(is_rounded_up));
        for vertex in graph.vertices() {
            while rounded.surplus(vertex) != 0 {
                budget.check()?;
                let Some(trail) = self.trails.mend(&rounded, vertex, 1 << 14) else { break };
                trail.into_iter().for_each(|item| rounded.flip(item));
            }
        }
        self.trails.work += graph.vertex_count() as u64;
        let mut seen_from = vec![None; graph.vertex_count()];
        for vertex in graph.vertices() {
            if seen_from[vertex].is_none() && let Some(patch) = self.patch(&rounded, vertex, &mut seen_from) {
                let before = self.length();
                self.transact(patch, knob("LEEWAY", 1000.0) as i32, knob("FPAT", 60.0) as usize, budget)?;
                self.stats[5] += u64::from(self.length() - before);
            }
        }
        self.trails.usage = usage;
        self.agenda.clear();
        Ok(())
    }

    /// The items in which `other` differs from the walk, as far as they hang together with `seed`.
    /// `None` if they would not do as an exchange.
    fn patch(&self, other: &Cover, seed: Vertex, seen_from: &mut Vec<Option<Vertex>>) -> Option<Vec<Item>> {
        let (mut items, mut pending, mut is_sound) = (Vec::new(), vec![seed], true);
        while let Some(here) = pending.pop() {
            if seen_from[here].replace(seed) == Some(seed) {
                continue;
            }
            is_sound &= other.surplus(here) == 0;
            for (item, next) in other.around(here) {
                if other.has(item) != self.cover.has(item) {
                    items.extend((here <= next).then_some(item));
                    pending.push(next);
                }
            }
        }
        let gain: i32 = items.iter().map(|&item| self.cover.gain(item)).sum();
        (is_sound && !items.is_empty() && gain >= knob("PG", 0.0) as i32).then_some(items)
    }
}
