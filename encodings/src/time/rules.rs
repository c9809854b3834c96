//! The requirements, said of the variables x(v, t). A time is one unit clause.

use std::io;

use super::windows::Windows;
use crate::cnf::Builder;
use crate::graph::{Graph, Vertex};

pub(super) fn emit(cnf: &mut Builder, graph: &Graph, windows: &Windows) -> io::Result<()> {
    cnf.begin("rules");
    let rules = &graph.requirements;
    let before = |vertex: Vertex, end: u32| {
        windows.times(vertex).take_while(move |&(time, _)| time < end).map(|(_, lit)| lit)
    };
    for &vertex in &rules.visits {
        cnf.clause_of(before(vertex, u32::MAX))?;
    }
    for &(time, vertex) in &rules.times {
        cnf.clause(windows.at(vertex, time).as_slice())?;
    }
    for pair in rules.order.windows(2) {
        for (time, later) in windows.times(pair[1]) {
            cnf.clause_of(before(pair[0], time).chain([!later]))?;
        }
    }
    for group in &rules.edges {
        let moves = group.iter().flat_map(|&edge| {
            let [a, b] = graph.ends(edge);
            [[a, b], [b, a]].into_iter().filter(move |&[from, _]| graph.leaves(edge, from))
        });
        let mut some_move = Vec::new();
        for [from, to] in moves {
            let made = cnf.variable();
            cnf.clause_of(before(from, u32::MAX).chain([!made]))?;
            for (time, here) in windows.times(from) {
                cnf.clause_of(windows.at(to, time + 1).into_iter().chain([!made, !here]))?;
            }
            some_move.push(made);
        }
        cnf.clause(&some_move)?;
    }
    Ok(())
}
