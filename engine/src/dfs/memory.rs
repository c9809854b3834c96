//! What failed before. How a walk can go on depends only on its head and on the vertices left to it,
//! and many beginnings leave the same.
//!
//! The vertices are stored and compared in full, so a clash of hashes cannot give a wrong answer.

use rustc_hash::FxHashMap;

use crate::budget::Budget;
use crate::graph::Vertex;

/// The most memory that is worth giving to it.
const MAX_BYTES: u64 = 256 << 20;
/// A slot of the table, at its emptiest and while it grows.
const ENTRY_BYTES: u64 = 100;

/// Where a walk stands, and the vertices left to it.
#[derive(Clone, Copy)]
pub(super) struct State<'a> {
    pub head: Vertex,
    pub vertices: &'a [Vertex],
    /// Of [`Memory::hash`] on `vertices`.
    pub hash: u64,
}

/// What a search of a state showed.
#[derive(Clone, Copy)]
struct Entry {
    head: Vertex,
    /// The moves that were in vain, or [`ANY_LENGTH`] for an entry that gives `longest`.
    moves: u32,
    longest: u32,
    size: u32,
    /// Where its vertices begin in `sets`.
    set: u32,
}

const ANY_LENGTH: u32 = 0;

pub(super) struct Memory {
    entries: FxHashMap<u64, Entry>,
    /// A bit set of `words` words for each entry.
    sets: Vec<u64>,
    words: usize,
    capacity: usize,
}

impl Memory {
    pub fn new(vertex_count: usize, budget: &Budget) -> Self {
        let words = vertex_count.div_ceil(64);
        // `sets` doubles as it grows.
        let fitting = budget.memory.min(MAX_BYTES) / (ENTRY_BYTES + 2 * 8 * words as u64);
        let capacity = budget.params.remembered_states.min(fitting as usize);
        Self { entries: FxHashMap::default(), sets: Vec::new(), words, capacity }
    }

    pub fn bytes(&self) -> u64 {
        self.entries.len() as u64 * ENTRY_BYTES + 8 * self.sets.capacity() as u64
    }

    /// The hash of a union of disjoint sets is the XOR of theirs.
    pub fn hash(vertices: &[Vertex]) -> u64 {
        vertices.iter().fold(0, |hash, vertex| hash ^ scramble(vertex.index() as u64 + 1))
    }

    /// No walk from `state` is longer than this.
    pub fn longest(&self, state: State) -> Option<u32> {
        self.find(state, ANY_LENGTH).map(|entry| entry.longest)
    }

    /// Whether `state` has no walk of exactly `moves`.
    pub fn lacks(&self, state: State, moves: u32) -> bool {
        self.find(state, moves).is_some()
    }

    /// Notes that `state` has no walk of exactly `moves`, and none longer than `longest`.
    pub fn learn(&mut self, state: State, moves: u32, longest: u32) {
        if self.capacity == 0 {
            return;
        }
        if self.sets.len() == self.capacity * self.words {
            self.entries.clear();
            self.sets.clear();
        }
        let set = self.sets.len();
        self.sets.resize(set + self.words, 0);
        for bit in state.vertices.iter().map(|vertex| vertex.index()) {
            self.sets[set + bit / 64] |= 1 << (bit % 64);
        }
        let moves = if longest < moves { ANY_LENGTH } else { moves };
        let size = state.vertices.len() as u32;
        let entry = Entry { head: state.head, moves, longest, size, set: set as u32 };
        self.entries.insert(key(state, moves), entry);
    }

    fn find(&self, state: State, moves: u32) -> Option<&Entry> {
        self.entries.get(&key(state, moves)).filter(|entry| {
            let set = &self.sets[entry.set as usize..];
            let is_in = |at: &Vertex| set[at.index() / 64] >> (at.index() % 64) & 1 == 1;
            (entry.head, entry.moves) == (state.head, moves)
                && entry.size as usize == state.vertices.len()
                && state.vertices.iter().all(is_in)
        })
    }
}

fn key(state: State, moves: u32) -> u64 {
    state.hash ^ scramble((state.head.index() as u64 + 1) << 32 | u64::from(moves))
}

fn scramble(value: u64) -> u64 {
    let spread = value.wrapping_mul(0x9E37_79B9_7F4A_7C15);
    (spread ^ spread >> 32).wrapping_mul(0xD6E8_FEB8_6659_FD93).rotate_left(29)
}
