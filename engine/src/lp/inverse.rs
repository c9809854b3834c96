//! The inverse of the basis matrix: triangular factors, and one update for each pivot since.

use super::elimination::{Elimination, Entry};
use super::sparse::{Sparse, Triangle};
use super::tolerance::{DROP_TOLERANCE, SPARE_FILL, UPDATE_FILL, UPDATES_PER_ROOT};
use crate::budget::Pace;
use crate::halt::Result;

const NONE: u32 = u32::MAX;

/// The product form of one pivot (Dantzig and Orchard-Hays, 1954): the column that entered.
struct Update {
    position: usize,
    pivot: f64,
    /// Where its other entries lie in [`Inverse::entries`].
    entries: std::ops::Range<usize>,
}

struct UpdateEntry {
    position: u32,
    update: u32,
    /// The entry at the same position in an earlier update.
    earlier: u32,
    value: f64,
}

/// Columns of the basis are known by their position, and rows by their rank: both count pivots.
#[derive(Default)]
pub(super) struct Inverse {
    /// The rank of each row.
    pub ranks: Vec<u32>,
    /// The row of each rank.
    pub rows: Vec<u32>,
    lower_by_column: Triangle,
    lower_by_row: Triangle,
    upper_by_column: Triangle,
    upper_by_row: Triangle,
    reciprocals: Vec<f64>,
    updates: Vec<Update>,
    entries: Vec<UpdateEntry>,
    /// The newest entry at each position.
    newest: Vec<u32>,
    products: Vec<f64>,
    elimination: Elimination,
}

impl Inverse {
    /// Factors a square matrix. If it is singular, this gives each dependent column, with a row that has
    /// no pivot.
    pub fn factor(
        &mut self,
        size: usize,
        entries: impl Iterator<Item = Entry>,
        pace: &mut Pace,
    ) -> Result<Vec<(usize, usize)>> {
        self.elimination.run(size, entries, pace)?;
        let Elimination { pivots, lower, upper, .. } = &self.elimination;
        let mut positions = vec![NONE; size];
        self.ranks = vec![NONE; size];
        for (number, &(row, column, _)) in (0..).zip(pivots) {
            (self.ranks[row as usize], positions[column as usize]) = (number, number);
        }
        if pivots.len() < size {
            let columns = (0..size).filter(|&column| positions[column] == NONE);
            let rows = (0..size).filter(|&row| self.ranks[row] == NONE);
            return Ok(columns.zip(rows).collect());
        }
        let lower =
            lower.iter().map(|&(row, number, value)| (self.ranks[row as usize], number, value));
        let upper =
            upper.iter().map(|&(number, at, value)| (number, positions[at as usize], value));
        let transpose = |(row, column, value): Entry| (column, row, value);
        self.lower_by_column.fill(size, lower.clone().map(transpose));
        self.lower_by_row.fill(size, lower);
        pace.spend(size)?;
        self.upper_by_column.fill(size, upper.clone().map(transpose));
        self.upper_by_row.fill(size, upper);
        self.rows = pivots.iter().map(|&(row, ..)| row).collect();
        self.reciprocals = pivots.iter().map(|&(.., pivot)| pivot.recip()).collect();
        self.updates.clear();
        self.entries.clear();
        self.newest = vec![NONE; size];
        Ok(Vec::new())
    }

    /// The column of the factored matrix that each position stands for.
    pub fn columns(&self) -> impl Iterator<Item = usize> {
        self.elimination.pivots.iter().map(|&(_, column, _)| column as usize)
    }

    /// The entries of the factors.
    pub fn size(&self) -> usize {
        self.rows.len() + self.elimination.lower.len() + self.elimination.upper.len()
    }

    /// Whether the updates have grown dearer than factoring again.
    pub fn needs_refactoring(&self) -> bool {
        self.updates.len() > UPDATES_PER_ROOT * self.rows.len().isqrt()
            || self.entries.len() > UPDATE_FILL * self.size() + SPARE_FILL
    }

    pub fn update_count(&self) -> usize {
        self.updates.len()
    }

    /// Multiplies a column by the inverse: by rank before, by position after.
    pub fn solve_column(&self, vector: &mut Sparse) {
        vector.substitute::<true>(&self.lower_by_column);
        vector.scale(&self.reciprocals);
        vector.substitute::<false>(&self.upper_by_column);
        for update in &self.updates {
            let old = vector.get(update.position);
            if old.abs() > DROP_TOLERANCE {
                let new = old / update.pivot;
                vector.add(update.position, new - old);
                for entry in &self.entries[update.entries.clone()] {
                    vector.add(entry.position as usize, -entry.value * new);
                }
            }
        }
    }

    /// Multiplies a row by the inverse: by position before, by rank after.
    pub fn solve_row(&mut self, vector: &mut Sparse) {
        // Each update needs its product with the vector. Few positions are ever not zero, so the
        // products are gathered from those.
        self.products.clear();
        self.products.resize(self.updates.len(), 0.0);
        let spread = |products: &mut [f64], position: usize, change: f64| {
            let mut at = self.newest[position];
            while let Some(entry) = self.entries.get(at as usize) {
                products[entry.update as usize] += change * entry.value;
                at = entry.earlier;
            }
        };
        vector.for_each(|position, value| spread(&mut self.products, position, value));
        for (number, update) in self.updates.iter().enumerate().rev() {
            let old = vector.get(update.position);
            if old == 0.0 && self.products[number] == 0.0 {
                continue;
            }
            let change = (old - self.products[number]) / update.pivot - old;
            if change.abs() > DROP_TOLERANCE {
                vector.add(update.position, change);
                spread(&mut self.products, update.position, change);
            }
        }
        vector.substitute::<true>(&self.upper_by_row);
        vector.scale(&self.reciprocals);
        vector.substitute::<false>(&self.lower_by_row);
    }

    /// Records that `column`, already multiplied by the inverse, takes over `position`.
    pub fn update(&mut self, position: usize, column: &Sparse) {
        let (first, update) = (self.entries.len(), self.updates.len() as u32);
        column.for_each(|at, value| {
            if at != position {
                let earlier = std::mem::replace(&mut self.newest[at], self.entries.len() as u32);
                self.entries.push(UpdateEntry { position: at as u32, update, earlier, value });
            }
        });
        let entries = first..self.entries.len();
        self.updates.push(Update { position, pivot: column.get(position), entries });
    }

    /// Forgets all but the first `count` updates.
    pub fn roll_back(&mut self, count: usize) {
        let Some(first) = self.updates.get(count).map(|update| update.entries.start) else {
            return;
        };
        for entry in self.entries.drain(first..).rev() {
            self.newest[entry.position as usize] = entry.earlier;
        }
        self.updates.truncate(count);
    }
}
