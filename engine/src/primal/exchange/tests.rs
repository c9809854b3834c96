use super::strands::Strands;
use super::*;
use crate::oracle::{self, BUDGET};

/// The cycles among `used`, by joining the labels of each edge's ends.
fn cycle_count(graph: &Graph, used: &[bool]) -> usize {
    let mut labels: Vec<_> = graph.vertices().collect();
    let closes_cycle = |&edge: &Edge| {
        let [one, other] = graph.ends(edge).map(|end| labels[end]);
        labels.iter_mut().filter(|label| **label == one).for_each(|label| *label = other);
        one == other
    };
    graph.edges().filter(|&edge| used[edge]).filter(closes_cycle).count()
}

#[test]
fn strands_know_their_cycles_through_any_changes() {
    let floor = oracle::maze("S.... ..... ..... ..... ....D");
    let graph = oracle::region(&floor).unwrap().graph;
    let (mut strands, mut used) = (Strands::new(&graph), graph.mark(&[]));
    let (mut random, mut most) = (fastrand::Rng::with_seed(1), 0);
    for _ in 0..50_000 {
        let edge = Edge::new(random.usize(..graph.edge_count()));
        let has_room = |end| graph.incident(end).iter().filter(|&&other| used[other]).count() < 2;
        if used[edge] && random.u8(..4) == 0 {
            strands.unlink(edge);
        } else if !used[edge] && graph.ends(edge).into_iter().all(has_room) {
            strands.link(edge);
        } else {
            continue;
        }
        used[edge] ^= true;
        assert_eq!(strands.cycles().len(), cycle_count(&graph, &used));
        most = most.max(strands.cycles().len());
    }
    assert!(most >= 3);
}

#[test]
fn the_walk_stays_a_walk_under_any_advice_and_mostly_becomes_a_longest() {
    let mut random = fastrand::Rng::with_seed(2);
    let (mut tried, mut reached) = (0, 0);
    for (maze, region) in oracle::regions(oracle::varied_graphs(16).take(400)) {
        let mut edges = Vec::new();
        for block in region.blocks(BUDGET).unwrap() {
            let graph = &block.graph;
            let direct = graph.direct_walk(BUDGET).unwrap();
            let mut exchange = Exchange::new(graph, &direct, BUDGET).unwrap();
            for _ in 0..3 {
                exchange.lengthen(i64::MAX, 3000, BUDGET).unwrap();
                let before = exchange.weight();
                let used: Vec<_> = graph.edges().map(|_| random.bool()).collect();
                let prices: Vec<_> = graph.vertices().map(|_| random.f64() - 0.5).collect();
                exchange.follow(&used, &prices, BUDGET).unwrap();
                assert!(exchange.weight() >= before, "{maze:?}");
            }
            let walk = exchange.walk().unwrap();
            assert_eq!(exchange.weight(), graph.total_weight(&walk), "{maze:?}");
            edges.extend(block.lift(&walk));
        }
        let steps = edges.len() as u32;
        tried += 1;
        reached += usize::from(oracle::lengths(&maze).last() == Some(&steps));
        region.graph.check_walk(&edges).unwrap();
    }
    assert!(reached * 10 > tried * 9, "{reached} of {tried}");
}
