//! The tables of the sweep: the states before each step, and the losses that each cannot make up.

use num_bigint::BigUint;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::order::Step;
use super::state::State;
use crate::budget::{Budget, Pace};
use crate::halt::{Result, invariant};
use crate::proof::loss::Loss;
use crate::proof::sum::ConstraintId;

/// The work of finding and writing one clause. It is charged before any is written.
const WORK_PER_CLAUSE: usize = 400;

pub(super) struct Entry {
    pub state: State,
    /// The least loss with which the state is reached.
    least: i64,
    /// For each choice, its cost and the entry that it leads to, unless it is impossible or too dear.
    pub moves: SmallVec<[(u32, Option<u32>); 2]>,
    /// A bit for each loss that the steps ahead can have, up to what the total leaves. One more bit,
    /// just past that, stands for all that are greater.
    ahead: BigUint,
    /// The runs of clear bits that the proof needs.
    pub gaps: SmallVec<[Gap; 1]>,
}

/// The steps ahead cannot lose more than `below` and less than `above`.
#[derive(Clone, Copy)]
pub(super) struct Gap {
    pub below: Option<i64>,
    pub above: i64,
    /// The clause that says so, once it is written.
    pub id: ConstraintId,
}

impl Entry {
    fn new(state: State, least: i64) -> Self {
        Self { state, least, moves: SmallVec::new(), ahead: BigUint::ZERO, gaps: SmallVec::new() }
    }

    /// The needed gap around `loss`.
    pub fn gap(&self, loss: i64) -> Option<Gap> {
        self.gaps.iter().copied().find(|gap| gap.below < Some(loss) && loss < gap.above)
    }

    fn need_gap(&mut self, loss: i64) -> Result<()> {
        if self.gap(loss).is_none() {
            let is_set = |&loss: &i64| self.ahead.bit(loss as u64);
            let above = (loss..self.ahead.bits() as i64).find(is_set).unwrap_or(loss);
            invariant!(above > loss, "the proof's sweep found a walk that it was to refute");
            self.gaps.push(Gap { below: (0..loss).rev().find(is_set), above, id: ConstraintId(0) });
        }
        Ok(())
    }
}

/// The table before each step, and the one after the last.
pub(super) fn fill(steps: &[Step], loss: &Loss, budget: &Budget) -> Result<Vec<Vec<Entry>>> {
    let mut tables = reach(steps, loss, budget)?;
    let mut pace = Pace::new(budget);
    let mut later: &[Entry] = &[];
    for (place, table) in tables.iter_mut().rev().enumerate() {
        for entry in table.iter_mut() {
            let past = BigUint::from(1u8) << (loss.total - entry.least + 1);
            let moves = entry
                .moves
                .iter()
                .filter_map(|&(cost, next)| Some(&later[next? as usize].ahead << cost));
            let ahead = moves.fold(BigUint::from(place == 0), |all, one| all | one);
            entry.ahead = ahead & (&past - 1u8) | past;
            pace.spend(20)?;
        }
        later = table;
    }
    // Where the total is only a bound, every loss up to it must be ruled out.
    tables[0][0].need_gap(loss.total)?;
    let is_open = loss.at_least.is_none() && tables[0][0].gaps[0].below.is_some();
    invariant!(!is_open, "the proof's sweep found a longer walk");
    for place in 1..tables.len() {
        let (earlier, later) = tables.split_at_mut(place);
        for entry in &earlier[place - 1] {
            for (gap, &(cost, next)) in itertools::iproduct!(&entry.gaps, &entry.moves) {
                if let (Some(next), left @ 0..) = (next, gap.above - 1 - i64::from(cost)) {
                    later[0][next as usize].need_gap(left)?;
                }
            }
            pace.spend(entry.gaps.len().saturating_sub(1) * entry.moves.len() * WORK_PER_CLAUSE)?;
        }
    }
    Ok(tables)
}

/// The states that can be reached without losing more than the total.
fn reach(steps: &[Step], loss: &Loss, budget: &Budget) -> Result<Vec<Vec<Entry>>> {
    let bytes_per_entry = 2 * size_of::<Entry>() as u64 + loss.total as u64 / 8;
    let (mut tables, mut entries) = (vec![vec![Entry::new(State::default(), 0)]], 0);
    let (mut pace, mut clauses, mut charged) = (Pace::new(budget), 0, 0);
    for (place, step) in steps.iter().enumerate() {
        let (mut table, mut index) = (Vec::<Entry>::new(), FxHashMap::default());
        // The tables ahead are charged for as if each were half as large as this one, so that a sweep
        // that is too wide for its turn ends while it has cost little.
        let expected = clauses + tables[place].len() * (steps.len() - place);
        pace.spend(expected.saturating_sub(charged) * WORK_PER_CLAUSE)?;
        charged = charged.max(expected);
        for entry in &mut tables[place] {
            for choice in entry.state.choices(step) {
                clauses += 1;
                pace.spend(1 + usize::from(clauses > charged) * WORK_PER_CLAUSE)?;
                charged = charged.max(clauses);
                let cost = entry.state.cost(step, &choice, loss);
                let least = entry.least + cost;
                let state = entry.state.after(step, &choice).0.filter(|_| least <= loss.total);
                let next = state.map(|state| {
                    let next = *index.entry(state).or_insert_with_key(|state| {
                        table.push(Entry::new(state.clone(), least));
                        table.len() - 1
                    });
                    table[next].least = table[next].least.min(least);
                    next as u32
                });
                entry.moves.push((cost.min(loss.total + 1) as u32, next));
            }
            budget.afford((entries + 2 * table.len() as u64) * bytes_per_entry)?;
        }
        entries += table.len() as u64;
        tables.push(table);
    }
    Ok(tables)
}
