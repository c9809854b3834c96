//! Checks LRAT (Cruz-Filipe et al., CADE 2017): DRAT in which clauses have numbers, and each step
//! lists as hints the clauses that unit propagation needs for it, in order.
//!
//! A negative hint names a clause that has the opposite of the step's first literal. The hints after
//! it are for the resolvent with that clause.

use rustc_hash::{FxHashMap, FxHashSet};

#[derive(Default)]
pub(super) struct Checker {
    clauses: FxHashMap<i32, Box<[i32]>>,
    /// About the memory of `clauses`.
    pub bytes: u64,
}

/// The literals that are true.
type Assignment = FxHashSet<i32>;

fn bytes_of(clause: &[i32]) -> u64 {
    (64 + size_of_val(clause)) as u64
}

impl Checker {
    pub fn add(&mut self, id: i32, clause: &[i32]) {
        self.delete(id);
        self.bytes += bytes_of(clause);
        self.clauses.insert(id, clause.into());
    }

    pub fn delete(&mut self, id: i32) {
        self.bytes -= self.clauses.remove(&id).map_or(0, |clause| bytes_of(&clause));
    }

    pub fn allows(&self, clause: &[i32], hints: &[i32]) -> bool {
        let mut runs = hints.chunk_by(|_, &next| next > 0).peekable();
        let common = runs.next_if(|run| run[0] > 0).unwrap_or_default();
        let mut assignment = Assignment::default();
        if self.conflicts(&mut assignment, clause.iter(), common) {
            return true;
        }
        let Some(&pivot) = clause.first() else { return false };
        let resolvents: FxHashMap<_, _> = runs.map(|run| (-run[0], &run[1..])).collect();
        self.clauses.iter().filter(|(_, other)| other.contains(&-pivot)).all(|(id, other)| {
            let rest = other.iter().filter(|&&literal| literal != -pivot);
            self.conflicts(&mut assignment.clone(), rest, resolvents.get(id).unwrap_or(&&[][..]))
        })
    }

    /// Makes `literals` false, and says whether propagating the `hints` then finds a conflict.
    fn conflicts<'a>(
        &self,
        assignment: &mut Assignment,
        literals: impl Iterator<Item = &'a i32>,
        hints: &[i32],
    ) -> bool {
        for literal in literals {
            if assignment.contains(literal) {
                return true;
            }
            assignment.insert(-literal);
        }
        for id in hints {
            let Some(hint) = self.clauses.get(id) else { return false };
            let mut open = hint.iter().filter(|&literal| !assignment.contains(&-literal));
            match open.next() {
                None => return true,
                Some(&unit) if open.all(|&other| other == unit) => _ = assignment.insert(unit),
                Some(_) => return false,
            }
        }
        false
    }
}
