//! Draws walks uniformly: from the root down, each way to split a walk between two children is
//! taken with the exact share of the walks that split so (Nijenhuis and Wilf's recursive method).

use fastrand::Rng;
use itertools::Itertools;
use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::polynomial::{Polynomial, Polynomials};
use super::{decompose, with_even_cycles};
use crate::budget::{Budget, Pace};
use crate::dp::cost::work;
use crate::dp::join::State;
use crate::dp::semiring::Semiring;
use crate::dp::table::Siblings;
use crate::dp::tables::{Keep, Tables};
use crate::graph::{Block, Edge};
use crate::halt::{Halt, Result};

/// What one of the walks being drawn does inside a node.
#[derive(Clone, Copy)]
struct Want {
    walk: usize,
    state: State,
    length: u32,
}

/// The region's edges of `count` independent, uniform draws from the walks of `steps` moves. There
/// must be such a walk.
pub(crate) fn sample_walks(
    blocks: &[Block],
    steps: u32,
    count: usize,
    random: &mut Rng,
    budget: &Budget,
) -> Result<Vec<Vec<Edge>>> {
    let (graphs, scale) = with_even_cycles(blocks.iter().map(|it| &it.graph), budget)?;
    // Each block's tables, with the counts across the blocks before it.
    let mut chain = Vec::new();
    let (mut before, mut held) = (Polynomials.single(0), 0);
    for (block, graph) in blocks.iter().zip(&graphs) {
        let left = &budget.without(held as u64);
        let decomposition = decompose(graph, left.params.most_annealing, left)?;
        let keep = Keep::Checkpoints { bytes_beside: held };
        let mut tables = Tables::new(decomposition, Polynomials, keep);
        tables.fill(left, drop)?;
        let across = before.times_within(total(&tables)?, left)?;
        held += tables.bytes() + Polynomials::heap_bytes(&before);
        chain.push((block, tables, std::mem::replace(&mut before, across)));
    }
    // Only a graph of one block is directed, so this is the same for all.
    let (mut walks, whole) = (vec![Vec::new(); count], State::whole(&blocks[0].graph));
    let mut rest =
        (0..count).map(|walk| Want { walk, state: whole, length: scale * steps }).collect();
    while let Some((block, tables, before)) = chain.pop() {
        let pair = [(whole, total(&tables)?), (whole, &before)];
        let pairs = FxHashMap::from_iter([(whole, vec![pair])]);
        let own;
        [own, rest] = draw(rest, &pairs, random, &mut Pace::new(budget))?;
        held -= tables.bytes() + Polynomials::heap_bytes(&before);
        tables.descend(
            own,
            |siblings, wants, pace| split(siblings, wants, random, pace),
            |edge, wants| {
                wants.iter().for_each(|want| walks[want.walk].extend(block.lift(&[edge])))
            },
            &budget.without(held as u64),
        )?;
    }
    Ok(walks)
}

fn total<'a>(tables: &'a Tables<Polynomials>) -> Result<&'a Polynomial> {
    tables.total()?.ok_or_else(|| Halt::internal("there is no walk to draw"))
}

/// A state of each of two children, with its counts.
type Pair<'a> = [(State, &'a Polynomial); 2];

fn split(
    siblings: &Siblings<Polynomial>,
    wants: Vec<Want>,
    random: &mut Rng,
    pace: &mut Pace,
) -> Result<[Option<Vec<Want>>; 2]> {
    let [first, second] = siblings.tables;
    let mut pairs: FxHashMap<_, _> = wants.iter().map(|want| (want.state, Vec::new())).collect();
    let hashed = siblings.join.hashed(&second.states);
    for (&own, counts) in first.states.iter().zip(&first.values) {
        let tried = hashed.for_each_fit(own, |other, joined| {
            if let Some(pairs) = pairs.get_mut(&joined) {
                pairs.push([(own, counts), (second.states[other], &second.values[other])]);
            }
        });
        pace.spend((1 + tried) * work::PAIR)?;
    }
    Ok(draw(wants, &pairs, random, pace)?.map(|wants| (!wants.is_empty()).then_some(wants)))
}

/// Splits each of `wants` over one of the `pairs` that make its state. Empty shares are left out.
fn draw(
    wants: Vec<Want>,
    pairs: &FxHashMap<State, Vec<Pair>>,
    random: &mut Rng,
    pace: &mut Pace,
) -> Result<[Vec<Want>; 2]> {
    let mut shares = [Vec::new(), Vec::new()];
    // The splits of a state and a length, each with the ways through it and those before it.
    let mut lotteries = FxHashMap::<_, Vec<(BigUint, [(State, u32); 2])>>::default();
    for Want { walk, state, length } in wants {
        let lottery = lotteries.entry((state, length)).or_default();
        if lottery.is_empty() {
            let mut ways = BigUint::ZERO;
            for &[(one, first), (other, second)] in &pairs[&state] {
                for (share, product) in first.splits(second, length) {
                    pace.spend(work::DRAW)?;
                    ways += product;
                    lottery.push((ways.clone(), [(one, share), (other, length - share)]));
                }
            }
        }
        pace.spend(work::DRAW)?;
        let drawn = match lottery.as_slice() {
            [] => return Err(Halt::internal(format!("dp has no way to split {length} moves"))),
            [(_, only)] => only,
            [.., (all_ways, _)] => {
                let ticket = below(all_ways, random);
                &lottery[lottery.partition_point(|(ways, _)| *ways <= ticket)].1
            }
        };
        for (share, &(state, length)) in shares.iter_mut().zip(drawn) {
            share.extend((length > 0).then_some(Want { walk, state, length }));
        }
    }
    Ok(shares)
}

/// A uniform number below `bound`, by rejection.
pub fn below(bound: &BigUint, random: &mut Rng) -> BigUint {
    let digits = bound.bits().div_ceil(32);
    loop {
        let bits = BigUint::new((0..digits).map(|_| random.u32(..)).collect_vec());
        let number = bits >> (32 * digits - bound.bits());
        if number < *bound {
            return number;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::oracle::{self, BUDGET};

    #[test]
    fn a_length_without_walks_is_an_internal_error() {
        let region = oracle::region(&oracle::maze("S.D .X. ...")).unwrap();
        let blocks = region.blocks(BUDGET).unwrap();
        let outcome = sample_walks(&blocks, 4, 1, &mut Rng::with_seed(0), BUDGET);
        assert!(matches!(outcome, Err(Halt::Internal(_))), "{outcome:?}");
    }

    #[test]
    fn numbers_of_several_words_are_drawn_evenly() {
        let (bound, mut random) = (BigUint::from(3u8) << 100, Rng::with_seed(1));
        let thirds = (0..3000).map(|_| below(&bound, &mut random) >> 100u8).counts();
        assert_eq!(thirds.len(), 3);
        assert!(thirds.values().all(|count| (900..1100).contains(count)), "{thirds:?}");
    }
}
