//! [`Table`]: the ways in which a tour can meet the boundary of a set of edges.
//!
//! Cut down to those edges, a tour is some paths that end on the boundary and pass through every
//! vertex inside it. The rest of the graph needs to know only which boundary vertices they end at,
//! in what pairs, and which they cross. Unlike the tables of `dp`, these hold no lengths, and know
//! that no vertex may be left out, which leaves few states and few pairs that fit.

use itertools::Itertools;
use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use crate::budget::{Budget, Pace};
use crate::graph::Vertex;
use crate::halt::{Result, invariant};

/// The most vertices that the two boundaries of a join may have between them.
pub(super) const SLOTS: usize = 14;

/// Four bits for each boundary vertex: 0 unused, 1 crossed, or 2 plus the place of its mate, the
/// vertex at the other end of the path that ends here.
type State = u64;

/// A set of slots, which number the vertices of both boundaries in a join.
type Slots = u16;

/// The fewest and the most edges that a tour can take at a vertex, from some part of the graph.
pub(super) type Degrees = [u32; 2];

pub(super) struct Table {
    pub boundary: SmallVec<[(Vertex, Degrees); 2]>,
    /// How many vertices have all their edges in this table, and are off its boundary.
    inner: usize,
    states: SmallVec<[State; 2]>,
}

/// A state, spelt out in slots.
#[derive(Clone, Copy)]
struct Paths {
    ends: Slots,
    crossed: Slots,
    /// Its place in its table.
    index: u32,
    /// Four bits for each slot.
    mates: u64,
}

impl Table {
    /// An edge is taken, which is state 0, or else unused, unless it `is_forced`.
    pub fn edge(ends: [Vertex; 2], is_forced: bool) -> Self {
        let boundary = ends.map(|end| (end, [is_forced.into(), 1])).into();
        let states = SmallVec::from_slice(&[0x23, 0][..if is_forced { 1 } else { 2 }]);
        Self { boundary, inner: 0, states }
    }

    pub fn len(&self) -> usize {
        self.states.len()
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.states[..]) + size_of_val(&self.boundary[..])
    }

    fn spell_out(&self, slots: &[Vertex]) -> Vec<Paths> {
        let slot_of = |&(vertex, _): &_| slots.iter().take_while(|&&at| at != vertex).count();
        let own: SmallVec<[_; SLOTS]> = self.boundary.iter().map(slot_of).collect();
        let spell = |(&state, index): (&State, u32)| {
            let mut paths = Paths { ends: 0, crossed: 0, index, mates: 0 };
            for (place, &slot) in own.iter().enumerate() {
                let code = code(state, place);
                paths.crossed |= Slots::from(code == 1) << slot;
                paths.ends |= Slots::from(code >= 2) << slot;
                paths.mates |= (own[code.saturating_sub(2)] as u64) << (4 * slot);
            }
            paths
        };
        self.states.iter().zip(0..).map(spell).collect()
    }

    /// The table of the edges of both, and for each of its states one pair of theirs that makes it.
    /// `outside` says what the rest of the graph can add at a vertex, and `is_closed` whether it has
    /// no edge there. The graph has `vertex_count` vertices.
    pub fn join(
        tables: [&Self; 2],
        outside: impl Fn(Vertex) -> Degrees,
        is_closed: impl Fn(Vertex) -> bool,
        vertex_count: usize,
        budget: &Budget,
        pace: &mut Pace,
    ) -> Result<(Self, Vec<[u32; 2]>)> {
        let vertices = tables.iter().flat_map(|table| &table.boundary).map(|&(vertex, _)| vertex);
        let mut slots: SmallVec<[_; 2 * SLOTS]> = vertices.collect();
        slots.sort_unstable_by_key(|&vertex| (is_closed(vertex), vertex));
        slots.dedup();
        invariant!(slots.len() <= SLOTS, "a join has {} vertices", slots.len());
        let kept = slots.iter().take_while(|&&vertex| !is_closed(vertex)).count();
        let select = |wanted: fn(Degrees) -> bool| -> Slots {
            slots.iter().zip(0..).map(|(&at, slot)| Slots::from(wanted(outside(at))) << slot).sum()
        };
        // The slots at which the two tables together need one edge or two, and have room for as many.
        let needs = [select(|[_, most]| most < 2), select(|[_, most]| most == 0)];
        let room = [select(|[least, _]| least < 2), select(|[least, _]| least == 0)];
        let inner = tables[0].inner + tables[1].inner;
        let whole = (inner + slots.len() == vertex_count).then_some((1 << slots.len()) - 1);

        // Where the sum is exact, a state of one table fixes the degree in the other.
        let (exactly_two, exactly_one) = (needs[1], needs[0] & !room[1]);
        let key =
            |paths: &Paths| (paths.ends & (exactly_two | exactly_one), paths.crossed & exactly_two);
        let partner = |paths: &Paths| {
            let unused = !(paths.ends | paths.crossed);
            (paths.ends & exactly_two | unused & exactly_one, unused & exactly_two)
        };
        let degrees = |paths: &Paths| (paths.ends, paths.crossed);
        let [first, second] = tables.map(|table| {
            let mut all = table.spell_out(&slots);
            all.sort_unstable_by_key(|paths| (key(paths), degrees(paths), paths.index));
            all
        });
        pace.spend(200 + 40 * (first.len() + second.len()))?;
        let same_degrees = |a: &Paths, b: &Paths| degrees(a) == degrees(b);
        let groups = second.chunk_by(same_degrees).map(|group| (group[0], group)).collect_vec();

        let (mut seen, mut states, mut sources) = (FxHashSet::default(), SmallVec::new(), vec![]);
        for ours in first.chunk_by(same_degrees) {
            let (one, wanted) = (ours[0], partner(&ours[0]));
            let from = groups.partition_point(|(other, _)| key(other) < wanted);
            let count = groups[from..].partition_point(|(other, _)| key(other) == wanted);
            pace.spend(16 + count)?;
            for &(other, theirs) in &groups[from..][..count] {
                let overlap = one.crossed & (other.crossed | other.ends) | other.crossed & one.ends;
                let crossed = one.crossed | other.crossed | one.ends & other.ends;
                let used = crossed | one.ends | other.ends;
                let misfits =
                    needs[0] & !used | needs[1] & !crossed | used & !room[0] | crossed & !room[1];
                if overlap | misfits != 0 {
                    continue;
                }
                let places = (0..kept).filter(|slot| crossed >> slot & 1 == 1);
                let crossings: State = places.map(|slot| 1 << (4 * slot)).sum();
                for one in ours {
                    pace.spend(6 * theirs.len())?;
                    for other in theirs {
                        let Some(state) = glue([one, other], whole == Some(crossed)) else {
                            continue;
                        };
                        if seen.insert(state | crossings) {
                            states.push(state | crossings);
                            sources.push([one.index, other.index]);
                        }
                    }
                }
            }
            budget.afford(64 * (states.len() + first.len() + second.len()) as u64)?;
        }
        pace.spend(kept * states.len() / 2)?;
        let range = |place: usize| {
            let degrees = states.iter().map(|&state| [0, 2, 1][code(state, place).min(2)]);
            degrees.fold([2, 0], |[least, most]: Degrees, own| [least.min(own), most.max(own)])
        };
        let boundary = (0..kept).map(|place| (slots[place], range(place))).collect();
        sources.shrink_to_fit();
        Ok((Self { boundary, inner: inner + slots.len() - kept, states }, sources))
    }
}

fn code(state: u64, place: usize) -> usize {
    (state >> (4 * place) & 15) as usize
}

/// The ends of the paths that two states make together. `None` if they close a cycle, unless it is
/// the only one and they have `every_vertex`.
fn glue(parts: [&Paths; 2], every_vertex: bool) -> Option<State> {
    let joints = parts[0].ends & parts[1].ends;
    let (mut loose_ends, mut loose_joints) = (parts[0].ends ^ parts[1].ends, joints);
    let mut state = 0;
    while loose_ends != 0 {
        let from = loose_ends.trailing_zeros() as usize;
        let mut part = usize::from(parts[1].ends >> from & 1);
        let mut to = code(parts[part].mates, from);
        while joints >> to & 1 == 1 {
            loose_joints &= !(1 << to);
            part ^= 1;
            to = code(parts[part].mates, to);
        }
        loose_ends &= !(1 << from | 1 << to);
        state |= (to as State + 2) << (4 * from) | (from as State + 2) << (4 * to);
    }
    if every_vertex && joints != 0 {
        let (mut part, mut at) = (0, joints.trailing_zeros() as usize);
        while loose_joints >> at & 1 == 1 {
            loose_joints &= !(1 << at);
            (part, at) = (part ^ 1, code(parts[part].mates, at));
        }
    }
    // A joint that nothing has passed lies on a cycle.
    (loose_joints == 0).then_some(state)
}
