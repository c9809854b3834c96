//! [`TrialWalk`]: a walk that takes a change on trial, merges the cycles that it makes, and goes back
//! if it ends up shorter.

use super::cover::{Cover, Item};
use super::strands::Strands;
use super::trail::Trails;
use crate::budget::{Budget, Pace};
use crate::graph::{Edge, Graph, Vertex, Weight};
use crate::halt::Result;

/// How hard a change is pursued.
pub(super) struct Merging<'a> {
    /// How far the walk may fall short before merging is given up.
    pub leeway: Weight,
    /// The tries for each cycle.
    pub patience: usize,
    /// Gets vertices of each cycle whose merging cost moves.
    pub trouble: Option<&'a mut Vec<Vertex>>,
}

/// [`transact`](Self::transact) takes a cover that is one walk, and leaves one.
pub(super) struct TrialWalk<'a> {
    pub cover: Cover<'a>,
    pub trails: Trails,
    pub strands: Strands<'a>,
    /// The trails of the change under way.
    journal: Vec<Vec<Item>>,
}

impl<'a> TrialWalk<'a> {
    pub fn new(graph: &'a Graph, walk: &[Edge], budget: &Budget) -> Result<Self> {
        let mut pace = Pace::new(budget);
        let mut strands = Strands::new(graph);
        for &edge in walk {
            pace.spend(8)?;
            strands.link(edge);
        }
        let cover = Cover::of(graph, walk.iter().copied());
        let trails = Trails::new(graph.vertex_count(), budget.params);
        Ok(Self { cover, trails, strands, journal: Vec::new() })
    }

    /// Flips `items`, which must leave every vertex with its ports, unless that shortens the walk.
    pub fn transact(
        &mut self,
        items: Vec<Item>,
        mut merging: Merging,
        budget: &Budget,
    ) -> Result<()> {
        let length = self.cover.worth;
        self.journal.clear();
        self.apply(items);
        let mut outcome = Ok(());
        while let Some(&cycle) = self.strands.cycles().last() {
            let before = self.cover.worth;
            let slack = before + merging.leeway - length;
            if self.journal.len() > 16 {
                outcome = budget.poll();
            }
            if slack < 0 || outcome.is_err() {
                break;
            }
            let reported =
                if merging.trouble.is_some() { budget.params.reported_vertices } else { 0 };
            let stretch: Vec<_> = self.cover.round(cycle).take(reported).collect();
            let is_merged = self.absorb(cycle, slack, merging.patience, budget.params.merge_effort);
            if let Some(trouble) = &mut merging.trouble
                && (!is_merged || self.cover.worth < before)
            {
                trouble.extend(stretch.into_iter().map(|(_, vertex)| vertex));
            }
            if !is_merged {
                break;
            }
        }
        if self.cover.worth < length || !self.strands.cycles().is_empty() {
            while self.undo() {}
        }
        outcome
    }

    /// Leaves fewer cycles than there are, at the least loss that it finds. False if it finds no way
    /// that loses at most `slack`.
    fn absorb(&mut self, cycle: Edge, slack: Weight, patience: usize, effort: usize) -> bool {
        let (graph, count) = (self.cover.graph, self.strands.cycles().len());
        let mut at = (cycle, graph.ends(cycle)[0]);
        let mut fallback: Option<(Vec<Item>, Weight)> = None;
        let mut tries = 0;
        for _ in 0..8 * patience {
            let Some(next) = self.cover.onward(at).filter(|_| tries < patience) else { break };
            at = next;
            for &edge in graph.incident(at.1).iter().take(8 + patience) {
                if self.cover.has(Item::Use(edge)) || self.strands.are_joined(graph.ends(edge)) {
                    continue;
                }
                tries += 1;
                // Every other try holds out for a trail that loses nothing.
                let to_beat = fallback.as_ref().map_or(-slack, |(_, gain)| gain + 1);
                let least = if tries % 2 == 0 { to_beat } else { 0 };
                let effort = effort * (2 + tries);
                let found = self.trails.close(&mut self.cover, Item::Use(edge), least, effort);
                let Some((trail, gain)) = found else { continue };
                self.apply(trail.clone());
                if self.strands.cycles().len() < count {
                    if gain >= 0 {
                        return true;
                    }
                    fallback = Some((trail, gain));
                }
                self.undo();
            }
        }
        let most = fallback.as_ref().map_or(slack, |(_, gain)| -gain);
        let way = self.dissolution(cycle, most).or(fallback.map(|(items, _)| items));
        way.map(|items| self.apply(items)).is_some()
    }

    /// The items to flip to leave out the cycle through `edge`, if that loses at most `most`.
    fn dissolution(&self, edge: Edge, mut most: Weight) -> Option<Vec<Item>> {
        let mut items = Vec::new();
        for (edge, vertex) in self.cover.round(edge) {
            most += self.cover.gain(Item::Use(edge)) + self.cover.gain(Item::Skip(vertex));
            if most < 0 {
                return None;
            }
            items.extend([Item::Use(edge), Item::Skip(vertex)]);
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

    pub fn flip(&mut self, items: &[Item]) {
        self.trails.work += 4 * items.len() as u64;
        items.iter().for_each(|&item| self.cover.flip(item));
        // Edges go before others come, so that no vertex ever has three.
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
}
