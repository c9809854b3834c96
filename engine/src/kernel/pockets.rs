//! Finds pockets. In the plane, a line that severs edges and returns to where it began goes from face
//! to face, so two or three faces that all touch each other enclose a pocket.
//!
//! The faces are only a hint: what is flooded behind them counts as a pocket once its exits are counted.

use std::cmp::Reverse;

use smallvec::SmallVec;

use super::shrinking::{Pocket, Shrinking};
use crate::budget::Pace;
use crate::graph::{Edge, Face, Vertex};
use crate::halt::Result;

/// Two or three faces that all touch each other, and an edge between two of them.
pub(super) struct Ring {
    faces: [Face; 3],
    edge: Edge,
}

/// The cycles of two and of three faces. Each is found from its face with the most edges, so that a
/// large face is not gone through once for each of its neighbours.
pub(super) fn candidates(shrinking: &Shrinking, pace: &mut Pace) -> Result<Vec<Ring>> {
    let present = shrinking.original.edges().filter(|&edge| !shrinking.corridors[edge].is_gone);
    let faces = |edge: Edge| shrinking.corridors[edge].faces;
    let count = present.clone().flat_map(faces).max().map_or(0, |last| last.index() + 1);
    let mut sizes = vec![0u32; count];
    present.clone().flat_map(faces).for_each(|face| sizes[face] += 1);
    // Each edge is listed at the larger of its faces, with the smaller.
    let mut lesser: Vec<SmallVec<[(Face, Edge); 3]>> = vec![SmallVec::new(); count];
    for edge in present {
        pace.spend(6)?;
        let mut pair = faces(edge);
        pair.sort_by_key(|&face| Reverse((sizes[face], face)));
        lesser[pair[0]].push((pair[1], edge));
    }
    let (mut rings, mut touched_by) = (Vec::new(), vec![None; count]);
    for first in (0..count).map(Face::new) {
        for &(second, edge) in &lesser[first] {
            let last = touched_by[second].replace((first, edge));
            if let Some((_, earlier)) = last.filter(|&(by, _)| by == first) {
                let faces = [first, second, second];
                rings.extend([earlier, edge].map(|edge| Ring { faces, edge }));
            }
        }
        for &(second, edge) in &lesser[first] {
            if touched_by[second] != Some((first, edge)) {
                continue;
            }
            pace.spend(2 + lesser[second].len())?;
            let thirds = lesser[second].iter().map(|&(third, _)| third);
            let thirds =
                thirds.filter(|&third| touched_by[third].is_some_and(|(by, _)| by == first));
            let rings_here = thirds.map(|third| Ring { faces: [first, second, third], edge });
            rings.extend(rings_here.filter(|ring| !ring.is_round_one_vertex(shrinking)));
        }
    }
    Ok(rings)
}

impl Ring {
    fn severs(&self, shrinking: &Shrinking, edge: Edge) -> bool {
        shrinking.corridors[edge].faces.iter().all(|face| self.faces.contains(face))
    }

    /// The start and the door do not count: a pocket may lie between the two.
    fn is_round_one_vertex(&self, shrinking: &Shrinking) -> bool {
        let is_enclosed = |&end: &Vertex| {
            !shrinking.original.is_terminal(end)
                && shrinking.incident(end).iter().all(|&edge| self.severs(shrinking, edge))
        };
        shrinking.corridors[self.edge].ends.iter().any(is_enclosed)
    }
}

/// What a flood from a ring has found.
pub(super) enum Behind {
    Pocket(Pocket),
    /// More vertices than were allowed.
    TooMany,
    Nothing,
}

/// Looks for a pocket of up to `most` vertices on either side of `ring`. `is_flooded` is all false
/// before and after.
pub(super) fn pocket_behind(
    shrinking: &Shrinking,
    ring: &Ring,
    most: usize,
    is_flooded: &mut [bool],
    pace: &mut Pace,
) -> Result<Behind> {
    let corridor = shrinking.corridors[ring.edge];
    if corridor.is_gone || ring.is_round_one_vertex(shrinking) {
        return Ok(Behind::Nothing);
    }
    let mut outcome = Behind::Nothing;
    for end in corridor.ends {
        // What this end reaches without crossing the ring.
        let (mut members, mut exits, mut explored) = (vec![end], SmallVec::new(), 0);
        is_flooded[end] = true;
        while let Some(&here) = members.get(explored)
            && members.len() <= most
            && !shrinking.original.is_terminal(here)
        {
            for &edge in shrinking.incident(here) {
                let next = shrinking.across(edge, here);
                if ring.severs(shrinking, edge) {
                    exits.push((edge, here));
                } else if !std::mem::replace(&mut is_flooded[next], true) {
                    members.push(next);
                }
            }
            explored += 1;
        }
        exits.retain(|&mut (edge, inner)| !is_flooded[shrinking.across(edge, inner)]);
        members.iter().for_each(|&member| is_flooded[member] = false);
        pace.spend(10 + 6 * members.len())?;
        if members.len() > most {
            outcome = Behind::TooMany;
        } else if explored == members.len() && explored > 1 && (2..=3).contains(&exits.len()) {
            return Ok(Behind::Pocket(Pocket { members, exits }));
        }
    }
    Ok(outcome)
}
