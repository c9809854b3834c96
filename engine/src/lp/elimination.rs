//! Gaussian elimination of a sparse matrix, with pivots chosen to keep it sparse (after Markowitz,
//! 1957). A basis here is nearly a forest, so most pivots are alone in their row or column.

use super::tolerance::{FACTOR_DROP_TOLERANCE, LEAST_FACTOR_PIVOT, MOST_COUNTED, PIVOT_THRESHOLD};
use crate::budget::Pace;
use crate::halt::Result;

/// An entry of a matrix: row, column, value.
pub(super) type Entry = (u32, u32, f64);

/// The factors of the last matrix, and the space to work in.
#[derive(Default)]
pub(super) struct Elimination {
    /// In the order of elimination. A singular matrix has fewer than it has rows.
    pub pivots: Vec<Entry>,
    /// The multiples of pivot rows that were subtracted: row, number of the pivot, multiple.
    pub lower: Vec<Entry>,
    /// The pivot rows, each divided by its pivot: number of the pivot, column, value.
    pub upper: Vec<Entry>,
    rows: Vec<Vec<(u32, f64)>>,
    /// The rows that have an entry in each column. Finished rows are weeded out late.
    columns: Vec<Vec<u32>>,
    counts: Vec<u32>,
    is_finished: Vec<bool>,
    /// Columns by their counts, with stale listings left in.
    by_count: [Vec<u32>; MOST_COUNTED + 1],
    lone_rows: Vec<u32>,
    /// The pivot row, spread out by column.
    spread: Vec<f64>,
}

impl Elimination {
    pub fn run(
        &mut self,
        size: usize,
        entries: impl Iterator<Item = Entry>,
        pace: &mut Pace,
    ) -> Result<()> {
        self.by_count.iter_mut().chain([&mut self.lone_rows]).for_each(Vec::clear);
        [&mut self.pivots, &mut self.lower, &mut self.upper].into_iter().for_each(Vec::clear);
        self.rows.resize_with(size, Vec::new);
        self.rows.iter_mut().for_each(Vec::clear);
        self.columns.resize_with(size, Vec::new);
        self.columns.iter_mut().for_each(Vec::clear);
        self.is_finished = vec![false; size];
        self.spread.resize(size, 0.0);
        for (row, column, value) in entries {
            pace.spend(4)?;
            self.rows[row as usize].push((column, value));
            self.columns[column as usize].push(row);
        }
        self.counts = self.columns.iter().map(|rows| rows.len() as u32).collect();
        (0..size as u32).rev().for_each(|column| self.list(column));
        self.lone_rows.extend((0..size as u32).filter(|&row| self.rows[row as usize].len() == 1));

        while let Some((row, column)) = self.choose_pivot() {
            pace.spend(8)?;
            self.eliminate(row, column);
        }
        Ok(())
    }

    fn list(&mut self, column: u32) {
        if let count @ 1.. = self.counts[column as usize] as usize {
            self.by_count[count.min(MOST_COUNTED)].push(column);
        }
    }

    fn choose_pivot(&mut self) -> Option<(u32, u32)> {
        loop {
            if self.by_count[1].is_empty()
                && let Some(row) = self.lone_rows.pop()
            {
                match self.rows[row as usize][..] {
                    [(column, value)] if value.abs() > LEAST_FACTOR_PIVOT => {
                        return Some((row, column));
                    }
                    _ => continue,
                }
            }
            let count = self.by_count.iter().position(|columns| !columns.is_empty())?;
            let column = self.by_count[count].pop()?;
            if (self.counts[column as usize] as usize).min(MOST_COUNTED) == count
                && let Some(row) = self.shortest_stable_row(column)
            {
                return Some((row, column));
            }
        }
    }

    fn shortest_stable_row(&mut self, column: u32) -> Option<u32> {
        self.columns[column as usize].retain(|&row| !self.is_finished[row as usize]);
        let size = |row: u32| {
            let entry = self.rows[row as usize].iter().find(|entry| entry.0 == column);
            entry.map_or(0.0, |entry| entry.1.abs())
        };
        let rows = self.columns[column as usize].iter().copied();
        let least =
            LEAST_FACTOR_PIVOT.max(PIVOT_THRESHOLD * rows.clone().map(size).fold(0.0, f64::max));
        rows.filter(|&row| size(row) >= least).min_by_key(|&row| self.rows[row as usize].len())
    }

    fn eliminate(&mut self, row: u32, column: u32) {
        let number = self.pivots.len() as u32;
        let mut pivot_row = std::mem::take(&mut self.rows[row as usize]);
        let pivot = take_entry(&mut pivot_row, column);
        self.pivots.push((row, column, pivot));
        self.is_finished[row as usize] = true;
        self.counts[column as usize] = 0;
        for index in 0..self.columns[column as usize].len() {
            let other = self.columns[column as usize][index];
            if !self.is_finished[other as usize] {
                let multiple = take_entry(&mut self.rows[other as usize], column) / pivot;
                if multiple.abs() > FACTOR_DROP_TOLERANCE {
                    self.lower.push((other, number, multiple));
                    self.subtract(other, multiple, &pivot_row);
                }
                if self.rows[other as usize].len() == 1 {
                    self.lone_rows.push(other);
                }
            }
        }
        for (other, value) in pivot_row.drain(..) {
            if value.abs() > FACTOR_DROP_TOLERANCE {
                self.upper.push((number, other, value / pivot));
            }
            self.counts[other as usize] -= 1;
            self.list(other);
        }
        self.rows[row as usize] = pivot_row;
    }

    fn subtract(&mut self, row: u32, multiple: f64, pivot_row: &[(u32, f64)]) {
        if pivot_row.is_empty() {
            return;
        }
        pivot_row.iter().for_each(|&(column, value)| self.spread[column as usize] = value);
        let entries = &mut self.rows[row as usize];
        for (column, value) in entries.iter_mut() {
            *value -= multiple * std::mem::take(&mut self.spread[*column as usize]);
        }
        for &(column, _) in pivot_row {
            let value = std::mem::take(&mut self.spread[column as usize]);
            if value.abs() > FACTOR_DROP_TOLERANCE {
                entries.push((column, -multiple * value));
                self.columns[column as usize].push(row);
                self.counts[column as usize] += 1;
            }
        }
    }
}

fn take_entry(row: &mut Vec<(u32, f64)>, column: u32) -> f64 {
    row.iter().position(|entry| entry.0 == column).map_or(0.0, |at| row.swap_remove(at).1)
}
