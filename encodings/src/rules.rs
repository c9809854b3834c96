//! Direction, requirements and weights, for any encoding that has variables for the edges.
//!
//! That encoding sees only which vertices are neighbours. Each edge of the graph with the rules gets a
//! variable that is tied to its variables, and the engine's [`RuleClauses`] go on top.

use std::io;
use std::sync::OnceLock;

use tempter_engine::{Budget, RuleClauses};

use crate::cnf::{Builder, Lit, Size};
use crate::encoder::{Encoder, Fitted, Meaning, Model, TooLarge};
use crate::graph::{Edge, Graph, Lists, Problem, Vertex};

struct Ruled {
    inner: Box<dyn Encoder>,
    graph: Graph,
    rules: RuleClauses,
    /// The number of the inner encoding's variables, which come first.
    first: OnceLock<usize>,
}

/// Adds the rules of `problem`, if it has any.
pub(crate) fn impose(inner: Box<dyn Encoder>, problem: Problem, max_clauses: u64) -> Fitted {
    let Some(graph) = problem.ruled else { return Ok(inner) };
    let budget =
        Budget { memory: max_clauses.saturating_mul(RuleClauses::BYTES), ..Budget::default() };
    let rules = RuleClauses::for_solver(&graph, problem.length.try_into().ok(), &budget);
    let rules = rules.map_err(|_| TooLarge { clauses: max_clauses.saturating_add(1) })?;
    Ok(Box::new(Ruled { inner, graph, rules, first: OnceLock::new() }))
}

impl Ruled {
    /// A variable of the rules' clauses.
    fn lit(&self, variable: usize) -> Lit {
        let measure = || Builder::measure(0, |cnf| self.inner.emit(cnf)).variables as usize;
        Lit::variable(self.first.get_or_init(measure) + variable)
    }

    fn takes(&self, edge: Edge) -> Lit {
        self.lit(edge.index())
    }
}

impl Encoder for Ruled {
    fn estimate(&self) -> Size {
        let ties = 5 * self.graph.edge_count() + self.graph.vertex_count();
        self.inner.estimate()
            + Size::new(self.rules.variables as u64, (ties + self.rules.clauses.len()) as u64)
    }

    fn emit(&self, cnf: &mut Builder) -> io::Result<()> {
        self.inner.emit(cnf)?;
        cnf.begin("rules");
        let (graph, first) = (&self.graph, cnf.reserve(self.rules.variables));
        self.first.get_or_init(|| first);
        let mut ties = Vec::new();
        for (lit, meaning) in self.inner.meanings() {
            let Meaning::Edge(a, b) = meaning else { continue };
            let mut edges = Vec::from_iter(graph.edge_between(a, b));
            edges.extend(graph.edge_between(b, a).filter(|_| graph.is_directed));
            ties.extend(edges.iter().map(|edge| (edge.index(), lit.to_dimacs())));
            cnf.clause_of(edges.into_iter().map(|it| self.takes(it)).chain([!lit]))?;
        }
        let ties = Lists::group(graph.edge_count(), ties.iter().copied());
        let visits = |vertex: Vertex| self.lit(graph.edge_count() + vertex.index());
        for edge in graph.edges() {
            let inner = ties.get(edge.index()).iter().filter_map(|&lit| Lit::from_dimacs(lit));
            cnf.clause_of(inner.chain([!self.takes(edge)]))?;
            for end in graph.ends(edge) {
                cnf.clause(&[!self.takes(edge), visits(end)])?;
            }
        }
        for vertex in graph.vertices() {
            let edges = graph.incident(vertex).iter().map(|&edge| self.takes(edge));
            cnf.clause_of(edges.chain([!visits(vertex)]))?;
        }
        self.rules.clauses.iter().try_for_each(|clause| {
            cnf.clause_of(clause.iter().map(|it| self.lit(it.variable()).being(it.is_positive())))
        })
    }

    fn meanings(&self) -> Box<dyn Iterator<Item = (Lit, Meaning)> + '_> {
        Box::new(self.graph.edges().map(move |edge| {
            let [from, to] = self.graph.ends(edge);
            (self.takes(edge), Meaning::Edge(from, to))
        }))
    }

    fn soft_clauses(&self) -> Vec<(u64, Lit)> {
        if !self.graph.is_weighted() {
            return self.inner.soft_clauses();
        }
        let weighed = self.graph.edges().map(|edge| (self.graph.weight(edge), self.takes(edge)));
        let soft = weighed.map(|(weight, lit)| (weight.unsigned_abs(), lit.being(weight > 0)));
        soft.filter(|&(weight, _)| weight > 0).collect()
    }

    fn read(&self, model: &Model, cuts: &mut Builder) -> io::Result<Option<Vec<Vertex>>> {
        self.inner.read(model, cuts)
    }
}
