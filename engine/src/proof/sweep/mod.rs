//! Proves what dynamic programming finds, by a sweep over the blocks.
//!
//! Before each step, a [`State`](state::State) sums up the edges behind the cut, and its
//! [table](table) says which [losses](super::loss) the edges ahead cannot have. Each such gap is one
//! clause, which denies the state together with a range of the loss so far. It follows by unit
//! propagation from the clauses of the next table, so the tables are written from the last to the
//! first, and only two are alive in the checker at a time. The first table's clause is a contradiction.

mod counters;
mod mates;
mod order;
mod state;
mod table;

use rustc_hash::FxHashMap;

use super::loss::{Length, Loss, best_prices};
use super::presolve::{BlockRows, Presolve};
use super::sum::{ConstraintId, Literal, Sum};
use super::writer::Writer;
use crate::bounds::Pricing;
use crate::budget::{Budget, Pace};
use crate::halt::{Halt, Result};
use counters::{LossSoFar, Terminals};
use mates::Mates;
use order::Step;
use table::{Entry, Gap};

/// Derives a contradiction from the assumed `length`.
pub(super) fn refute(
    Presolve { blocks, .. }: &Presolve,
    length: Length,
    out: &mut Writer,
    budget: &Budget,
) -> Result<()> {
    let steps = order::steps(blocks, &mut Pace::new(budget))?;
    let graphs: Vec<_> = blocks.iter().map(|rows| &rows.block.graph).collect();
    let same = |price| graphs.iter().map(|graph| vec![price; graph.vertex_count()]).collect();
    let best = graphs.iter().map(|graph| best_prices(graph, budget)).collect::<Result<_>>()?;
    // The first counts vertices, and the last moves.
    let pricings = [same(1), best, same(0)].map(|prices| {
        Pricing::new(&graphs, length.at_least.moves(), length.at_most.is_some(), prices)
    });
    let pricing =
        pricings.iter().min_by_key(|pricing| pricing.half_moves).expect("there are three");
    let Some(loss) = Loss::derive(pricing, blocks, length, out)? else { return Ok(()) };
    let mut tables = table::fill(&steps, &loss, budget)?;

    let terminals = Terminals::define(blocks, &steps, out)?;
    let mut losses = LossSoFar::define(blocks, &steps, &loss, out)?;
    let growth = losses.iter().map(|it| it.growth.at_least).chain(loss.at_least).collect::<Sum>();
    let mut later = (tables.remove(steps.len()), losses.remove(steps.len()));
    // No loss lies ahead of the last table, so its one gap only asks that all of the total is lost.
    if let Some(gap) = later.0.iter_mut().flat_map(|entry| &mut entry.gaps).next() {
        let all_lost = later.1.reaches(loss.total, out)?;
        gap.id = out.sum(&growth.plus(1, all_lost.if_false))?;
    }
    let mut before = tables.into_iter().zip(losses).zip(terminals).rev();
    for steps in steps.chunk_by(|a, b| a.block == b.block).rev() {
        let rows = &blocks[steps[0].block];
        let mut mates = Mates::new(rows, steps);
        for (step, ((mut table, mut so_far), terminals)) in steps.iter().rev().zip(&mut before) {
            let (next_table, next_so_far) = (&later.0[..], &mut later.1);
            let mut clauses = Clauses {
                step,
                rows,
                loss: &loss,
                terminals,
                mates: &mut mates,
                so_far: &mut so_far,
                next_table,
                next_so_far,
                carries: FxHashMap::default(),
            };
            for entry in &mut table {
                budget.check()?;
                for place in 0..entry.gaps.len() {
                    entry.gaps[place].id = clauses.deny(entry, entry.gaps[place], out)?;
                }
            }
            let mut served: Vec<_> = clauses.carries.into_values().collect();
            served.extend(later.0.iter().flat_map(|entry| &entry.gaps).map(|gap| gap.id));
            served.extend(later.1.ids().chain(mates.leave(step)));
            served.sort_unstable();
            out.delete(&served)?;
            later = (table, so_far);
        }
    }
    out.contradiction()
}

/// Writes the clauses of the table before one step.
struct Clauses<'a, 'b> {
    step: &'a Step<'a>,
    rows: &'a BlockRows<'a>,
    loss: &'a Loss,
    terminals: Terminals,
    mates: &'a mut Mates<'b>,
    so_far: &'a mut LossSoFar,
    next_table: &'a [Entry],
    next_so_far: &'a mut LossSoFar,
    /// The sums that carry a bound on the loss across the step, by their parts.
    carries: FxHashMap<[ConstraintId; 3], ConstraintId>,
}

impl Clauses<'_, '_> {
    /// Derives the clause of a gap. Each choice but the last is first denied by a clause of its own,
    /// and unit propagation on the degree rows then makes the last.
    fn deny(&mut self, entry: &Entry, gap: Gap, out: &mut Writer) -> Result<ConstraintId> {
        let (step, rows) = (self.step, self.rows);
        let denial = self.denial(entry, gap, out)?;
        let degree = step.vertex.map(|vertex| rows.degrees[vertex]);
        let degree = degree.iter().flat_map(|row| [row.at_least, row.at_most]);
        let (choices, mut cases) = (entry.state.choices(step), Vec::new());
        // Those of `cases` that deny a single edge. The rest deny pairs with the same first edge.
        let (mut singles, mut served) = (0, Vec::new());
        for (place, (choice, &(cost, next))) in choices.iter().zip(&entry.moves).enumerate() {
            let is_last = place + 1 == choices.len();
            let denied = match choice[..] {
                _ if is_last => &[],
                [_, second] if Some(&second) != step.edges.last() => &choice[..],
                _ => &choice[..1],
            };
            // Only an edge that is not denied by name has to be forced, by the earlier cases.
            let earlier = if denied.len() == choice.len() && !is_last { &[] } else { &cases[..] };
            let mut hints: Vec<_> = earlier.iter().copied().chain(degree.clone()).collect();
            hints.extend(&self.terminals.hints);
            let (state, passage) = entry.state.after(step, choice);
            if let Some((vertex, passage)) = step.vertex.zip(passage) {
                hints.push(self.mates.passage(vertex, passage, out)?);
            }
            if state.is_some() {
                self.carry(gap, cost.into(), next, &mut hints, out)?;
            }
            let edges = denied.iter().map(|edge| !rows.column(edge.index()));
            let id = out.hinted_clause(denial.iter().copied().chain(edges), &hints)?;
            if is_last {
                return out.delete(&served).map(|()| id);
            } else if denied.len() == 1 {
                cases.truncate(singles);
                singles += 1;
            }
            cases.push(id);
            served.push(id);
        }
        out.hinted_clause(denial, &degree.collect::<Vec<_>>())
    }

    /// The literals of which one holds unless the state is reached with a loss that leaves the gap.
    fn denial(&mut self, entry: &Entry, gap: Gap, out: &mut Writer) -> Result<Vec<Literal>> {
        let (state, rows) = (&entry.state, self.rows);
        let cut = self.step.cut.iter().map(|&it| rows.column(it.index()).being(!state.uses(it)));
        let terminals = self.terminals.has_edge.iter().zip(state.has_edge);
        let mut literals: Vec<_> =
            cut.chain(terminals.filter_map(|(it, has)| Some((*it)?.being(!has)))).collect();
        for pair in state.pairs() {
            literals.push(!self.mates.pair(pair, out)?.reached);
        }
        literals.push(!self.so_far.reaches(self.loss.total - gap.above + 1, out)?.reached);
        if let Some(below) = gap.below {
            literals.push(self.so_far.reaches(self.loss.total - below, out)?.reached);
        }
        Ok(literals)
    }

    /// Adds the hints that lead from a gap, by a move of this `cost`, past the total or into a gap
    /// of the `next` entry.
    fn carry(
        &mut self,
        gap: Gap,
        cost: i64,
        next: Option<u32>,
        hints: &mut Vec<ConstraintId>,
        out: &mut Writer,
    ) -> Result<()> {
        let (total, growth) = (self.loss.total, self.next_so_far.growth);
        let at_least = self.so_far.reaches(total - gap.above + 1, out)?.if_true;
        let mut add = |parts: [ConstraintId; 3], out: &mut Writer| {
            let id = match self.carries.get(&parts) {
                Some(&known) => known,
                None => out.sum(&parts.into_iter().collect())?,
            };
            self.carries.insert(parts, id);
            hints.push(id);
            Result::Ok(())
        };
        if cost >= gap.above {
            return add([at_least, growth.at_least, self.next_so_far.within_total], out);
        }
        let next = next.and_then(|next| self.next_table[next as usize].gap(gap.above - 1 - cost));
        let next =
            next.ok_or_else(|| Halt::internal("a move of the proof's sweep leads nowhere"))?;
        let too_little = self.next_so_far.reaches(total - next.above + 1, out)?.if_false;
        add([at_least, growth.at_least, too_little], out)?;
        if let Some((below, next_below)) = gap.below.zip(next.below) {
            let less = self.so_far.reaches(total - below, out)?.if_false;
            let too_much = self.next_so_far.reaches(total - next_below, out)?.if_true;
            add([less, growth.at_most, too_much], out)?;
        }
        hints.push(next.id);
        Ok(())
    }
}
