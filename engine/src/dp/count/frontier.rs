//! The states of a sweep, and what one edge does to them.
//!
//! The frontier is the vertices that have edges both behind and ahead of the sweep. Each holds a
//! slot, and a state is the mate array of Knuth's Simpath over those slots.

use std::hint::select_unpredictable;

use smallvec::SmallVec;

/// The most slots of a frontier. With two more bytes, a state is then four words.
pub(super) const WIDEST: usize = 30;

/// A set of slots.
pub(super) type Slots = u32;

/// For each slot, those whose edges ahead are as long as its own and lead to the same vertices.
pub(super) type Twins = [Slots; WIDEST];

pub(super) fn members(mut slots: Slots) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let lowest = (slots != 0).then(|| slots.trailing_zeros() as usize);
        slots &= slots.wrapping_sub(1);
        lowest
    })
}

/// A vertex, as one of its edges finds it.
#[derive(Clone, Copy)]
pub(super) struct End {
    pub slot: u8,
    /// Its edges that come after this one.
    pub edges_ahead: u32,
}

/// An edge between two slots.
pub(super) struct SweptEdge {
    pub ends: [End; 2],
    pub length: u32,
}

/// Where the mate of [`TERMINAL`] is written, and cleared again.
const SINK: usize = WIDEST;
/// Set in [`Mates::FINISHED`] alone.
const IS_FINISHED: usize = WIDEST + 1;

/// No edge so far. With one edge ahead it also stands for [`CROSSED`]: neither can take that edge.
const UNUSED: u8 = 0;
const CROSSED: u8 = 1;
/// Plus a slot: the end of a path whose other end is in that slot.
const MATE: u8 = 2;
/// The end of the path from the start or from the door. Which of them does not matter.
const TERMINAL: u8 = MATE + SINK as u8;

/// One of the codes above for each slot.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(8))]
pub(super) struct Mates([u8; WIDEST + 2]);

impl Mates {
    const EMPTY: Self = Self([UNUSED; WIDEST + 2]);
    /// The start and the door hold the first two slots.
    pub const FIRST: Self = {
        let mut codes = Self::EMPTY.0;
        (codes[0], codes[1]) = (TERMINAL, TERMINAL);
        Self(codes)
    };
    /// The start is linked to the door, so no more edges are taken.
    pub const FINISHED: Self = {
        let mut codes = Self::EMPTY.0;
        codes[IS_FINISHED] = 1;
        Self(codes)
    };

    fn get(&self, slot: u8) -> u8 {
        self.0[usize::from(slot)]
    }

    fn set(&mut self, slot: u8, code: u8) {
        self.0[usize::from(slot)] = code;
    }

    /// Which of `slots` hold the end of a path. Only an edge at a slot can change that.
    pub fn ends_among(&self, slots: Slots) -> Slots {
        let ends = self.0.iter().zip(0..).map(|(&code, slot)| Slots::from(code >= MATE) << slot);
        ends.sum::<Slots>() & slots
    }

    pub fn unused_among(&self, slots: Slots) -> Slots {
        let unused =
            self.0.iter().zip(0..).map(|(&code, slot)| Slots::from(code == UNUSED) << slot);
        unused.sum::<Slots>() & slots
    }

    /// The slot at the other end of the path that ends in `slot`. For a terminal it is no slot in use.
    pub fn mate(&self, slot: usize) -> u8 {
        self.0[slot] - MATE
    }

    /// The one state that stands for all that differ from this only by swaps of `twins`. Such a swap
    /// maps the edges ahead onto themselves, so all have as many ways to go on, of each length.
    pub fn sorted(&self, twins: &Twins) -> Self {
        let class = |slot: usize| twins[slot].trailing_zeros() as u8;
        // Each crossed vertex and each path, told only by the classes of its slots.
        let mut pieces = SmallVec::<[u16; WIDEST]>::new();
        for slot in members(!self.unused_among(Slots::MAX) & ((1 << WIDEST) - 1)) {
            let (own, code) = (class(slot), self.0[slot]);
            let other = match usize::from(code.wrapping_sub(MATE)) {
                SINK.. => code,
                mate if (own, slot) < (class(mate), mate) => MATE + class(mate),
                _ => continue,
            };
            pieces.push(u16::from_be_bytes([own, other]));
        }
        pieces.sort_unstable();
        let (mut sorted, mut free) = (Self::EMPTY, *twins);
        sorted.0[IS_FINISHED] = self.0[IS_FINISHED];
        let mut next_of = |class: u8| {
            let slots = &mut free[usize::from(class)];
            std::mem::replace(slots, *slots & (*slots - 1)).trailing_zeros() as u8
        };
        for [own, mut code] in pieces.into_iter().map(u16::to_be_bytes) {
            let slot = next_of(own);
            if (MATE..TERMINAL).contains(&code) {
                code = MATE + next_of(code - MATE);
                sorted.set(code - MATE, MATE + slot);
            }
            sorted.set(slot, code);
        }
        sorted
    }

    /// Fibonacci hashing, with the well-mixed high bits brought down.
    pub fn hash(&self) -> usize {
        let words = self.0.as_chunks::<8>().0.iter().map(|&bytes| u64::from_le_bytes(bytes));
        let mix = |hash: u64, word: u64| {
            (hash.rotate_left(32) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15)
        };
        (words.fold(0, mix) >> 32) as usize
    }

    /// Becomes `before` without `edge`. False if that strands a path.
    ///
    /// Neither this nor [`Self::take`] branches on the state, which no processor could predict.
    #[inline]
    fn skip(&mut self, before: &Self, edge: &SweptEdge) -> bool {
        *self = *before;
        let mut is_valid = true;
        for End { slot, edges_ahead } in edge.ends {
            let code = before.get(slot);
            match edges_ahead {
                0 => is_valid &= code < MATE,
                1 => self.set(slot, select_unpredictable(code == CROSSED, UNUSED, code)),
                _ => {}
            }
        }
        is_valid
    }

    /// Becomes `before` with `edge`. False if that makes a fork or a cycle, or strands a path.
    #[inline]
    fn take(&mut self, before: &Self, edge: &SweptEdge) -> bool {
        *self = *before;
        let closes_cycle = before.get(edge.ends[0].slot) == MATE + edge.ends[1].slot;
        let mut is_valid = (before.0[IS_FINISHED] == 0) & !closes_cycle;
        // The ends of the path that the edge makes.
        let far = edge.ends.map(|End { slot, edges_ahead }| {
            let code = before.get(slot);
            is_valid &= (code != CROSSED) & ((code != UNUSED) | (edges_ahead > 0));
            self.set(slot, if edges_ahead >= 2 { CROSSED } else { UNUSED });
            select_unpredictable(code < MATE, MATE + slot, code)
        });
        if far == [TERMINAL; 2] {
            return std::mem::replace(self, Self::FINISHED).ends_among(Slots::MAX) == 0 && is_valid;
        }
        self.set(far[0] - MATE, far[1]);
        self.set(far[1] - MATE, far[0]);
        self.0[SINK] = UNUSED;
        is_valid
    }
}

/// A state that a step leads to.
#[derive(Clone, Copy, Default)]
pub(super) struct Successor {
    pub state: Mates,
    /// Which of the states before the step it comes from.
    pub origin: u32,
    /// The moves that the step adds.
    pub moves: u32,
}

/// Room to take a batch of states through a step, one edge at a time.
#[derive(Default)]
pub(super) struct Successors([Vec<Successor>; 2]);

impl Successors {
    pub fn of(
        &mut self,
        states: impl ExactSizeIterator<Item = Mates>,
        edges: &[SweptEdge],
    ) -> &mut [Successor] {
        let [before, after] = &mut self.0;
        let mut count = states.len();
        before.resize(before.len().max(count), Successor::default());
        for ((state, origin), first) in states.zip(0..).zip(before.iter_mut()) {
            *first = Successor { state, origin, moves: 0 };
        }
        for edge in edges {
            // What lies past the count is left there, as clearing it would take time.
            after.resize(after.len().max(2 * count), Successor::default());
            for Successor { state, origin, moves } in &before[..std::mem::take(&mut count)] {
                let skipped = &mut after[count];
                (skipped.origin, skipped.moves) = (*origin, *moves);
                count += usize::from(skipped.state.skip(state, edge));
                let taken = &mut after[count];
                (taken.origin, taken.moves) = (*origin, moves + edge.length);
                count += usize::from(taken.state.take(state, edge));
            }
            std::mem::swap(before, after);
        }
        &mut before[..count]
    }
}
