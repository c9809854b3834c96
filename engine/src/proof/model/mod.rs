//! [`Model`]: the plain pseudo-Boolean model of a graph, which every proof starts from.
//!
//! A proof is worth what its model is worth, so nothing is pruned. With e(v, w) for each edge, u(v)
//! for each vertex, and a flow f(v, w) in binary, the rows are, in order:
//!
//! ```text
//! degree    Σ e(v, w) − 2 u(v) = 0                for each vertex; Σ e(v, w) = 1 at S and D
//! end       u(v) ≥ 1                              for S, then D
//! capacity  M e(v, w) − f(v, w) ≥ 0               for each arc; M is the greatest value of an f
//! balance   Σ f(w, v) − Σ f(v, w) − u(v) ≥ 0      for each vertex but S
//! rules     if there are any: `Graph::side_rows`, each as two rows, and then `RuleClauses`
//! length    Σ e(v, w) = T                         or the objective, min −Σ e(v, w)
//! ```
//!
//! With weights, the objective has each e(v, w) times its weight. The degrees allow one path from S to D, and stray cycles. No flow enters a stray cycle, so the
//! balances of its vertices add up to a contradiction. A walk satisfies them if each of its arcs
//! carries the number of vertices still to come, which is less than M.

mod opb;

use rustc_hash::FxHashSet;

use super::sum::{ConstraintId, Equation, Literal, Sum, Term};
use crate::budget::Budget;
use crate::graph::{Edge, Graph, SideRow, Vertex};
use crate::halt::Result;
use crate::sat::{Lit, RuleClauses};

/// The walk that a [`Model`] asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// One of this many edges.
    Length(u64),
    /// The longest or, if the graph has weights, the heaviest.
    Longest {
        /// Only a walk of so many edges or more counts. Past 1, a last row says so.
        least: u64,
        /// The objective counts so many edges less, by a term on u(S).
        shift: u64,
    },
}

/// The model of one graph. Its methods work out the numbers of variables and rows. The variables
/// `x1`, `x2`, ... are the edges in their order, the vertices, the flows, and the labels of the rules.
pub struct Model {
    pub(super) graph: Graph,
    pub(super) goal: Goal,
    side_rows: Vec<SideRow>,
    rules: RuleClauses,
}

impl Model {
    /// The model of a graph whose edges are single moves.
    ///
    /// # Errors
    ///
    /// At a limit, which only the labels for order and times can reach.
    pub fn new(graph: Graph, goal: Goal, budget: &Budget) -> Result<Self> {
        let (side_rows, rules) = (graph.side_rows(), RuleClauses::bare(&graph, budget)?);
        Ok(Self { graph, goal, side_rows, rules })
    }

    /// The graph that it was given.
    pub fn graph(&self) -> &Graph {
        &self.graph
    }

    /// The number of variables.
    pub fn variables(&self) -> u64 {
        self.rules.variables as u64 + self.flows()
    }

    fn flows(&self) -> u64 {
        2 * self.edges() * self.bits()
    }

    /// Whether the steps that speak of moves, and leave out or join edges, apply.
    pub(super) fn is_plain(&self) -> bool {
        self.graph.is_plain() && !self.graph.is_weighted()
    }

    /// The rows of the file, where an equation is one.
    pub fn rows(&self) -> u64 {
        let has_length = !matches!(self.goal, Goal::Longest { least: ..=1, .. });
        let rules = (2 * self.side_rows.len() + self.rules.clauses.len()) as u64;
        2 * self.vertices() + 1 + 2 * self.edges() + rules + u64::from(has_length)
    }

    /// The memory of the graph and one presolve of it.
    pub(super) fn bytes(&self) -> u64 {
        super::bytes_for(self.vertices(), self.edges())
    }

    fn equations(&self) -> u64 {
        self.vertices() + u64::from(matches!(self.goal, Goal::Length(_)))
    }

    /// The last row, or the second half of it if it is an equation.
    pub(super) fn last_id(&self) -> ConstraintId {
        ConstraintId(self.rows() + self.equations())
    }

    fn vertices(&self) -> u64 {
        self.graph.vertex_count() as u64
    }

    fn edges(&self) -> u64 {
        self.graph.edge_count() as u64
    }

    fn bits(&self) -> u64 {
        u64::from(self.vertices().ilog2()) + 1
    }

    fn arc(&self, edge: Edge, from: Vertex) -> u64 {
        2 * edge.index() as u64 + u64::from(from > self.graph.across(edge, from))
    }

    /// That the walk takes `edge`.
    pub(super) fn edge(&self, edge: Edge) -> Literal {
        Literal::variable(1 + edge.index() as u64)
    }

    /// That the walk visits `vertex`.
    pub(super) fn visit(&self, vertex: Vertex) -> Literal {
        Literal::variable(1 + self.edges() + vertex.index() as u64)
    }

    /// The vertex whose visit `literal` is about, or an end of its edge.
    pub(super) fn vertex_of(&self, literal: Literal) -> Vertex {
        match (literal.number - 1).checked_sub(self.edges()) {
            Some(vertex) => Vertex::new(vertex as usize),
            None => self.graph.ends(Edge::new(literal.number as usize - 1))[0],
        }
    }

    /// The flow that leaves `from` along `edge`, times `sign`, with its lowest bit first.
    pub(super) fn flow(
        &self,
        sign: i64,
        edge: Edge,
        from: Vertex,
    ) -> impl Iterator<Item = Term> + use<> {
        let first = 1 + self.edges() + self.vertices() + self.arc(edge, from) * self.bits();
        (0..self.bits()).map(move |bit| (sign << bit, Literal::variable(first + bit)))
    }

    pub(super) fn degree(&self, vertex: Vertex) -> Equation {
        Equation::ending_at(ConstraintId(2 * vertex.index() as u64 + 2))
    }

    /// The row that has the start visited.
    pub(super) fn start_row(&self) -> ConstraintId {
        ConstraintId(2 * self.vertices() + 1)
    }

    pub(super) fn capacity(&self, edge: Edge, from: Vertex) -> ConstraintId {
        ConstraintId(2 * self.vertices() + 3 + self.arc(edge, from))
    }

    /// The row of any vertex but the start.
    pub(super) fn balance(&self, vertex: Vertex) -> ConstraintId {
        let place = vertex.index() as u64 - u64::from(vertex > self.graph.start);
        ConstraintId(2 * self.vertices() + 3 + 2 * self.edges() + place)
    }

    /// The two halves of the side row of this number.
    pub(super) fn side_row(&self, number: usize) -> Equation {
        let first = 3 * self.vertices() + 3 + 2 * self.edges();
        Equation::ending_at(ConstraintId(first + 2 * number as u64))
    }

    /// The row of the rules' clause of this number.
    pub(super) fn rule(&self, number: usize) -> ConstraintId {
        ConstraintId(self.side_row(self.side_rows.len()).at_least.0 + number as u64)
    }

    /// A literal of the rules' clauses.
    pub(super) fn literal(&self, lit: Lit) -> Literal {
        let number = 1 + lit.variable() as u64;
        let is_label = number > self.edges() + self.vertices();
        Literal::variable(number + if is_label { self.flows() } else { 0 }).being(lit.is_positive())
    }

    /// The sum of the degree rows of `vertices`, times `sign`.
    pub(super) fn degrees(&self, sign: i128, vertices: &[Vertex]) -> Sum {
        vertices.iter().fold(Sum::default(), |sum, &at| sum.plus_equation(sign, self.degree(at)))
    }

    /// That what the edges into `set` can carry is at least the number of its visited vertices. So by
    /// unit propagation, a set that is not entered is not visited. It must not hold the start. For
    /// the edges in `measured`, the sum has what they do carry.
    pub(super) fn inflow(&self, set: &[Vertex], measured: &[Edge]) -> Sum {
        let members: FxHashSet<Vertex> = set.iter().copied().collect();
        let mut sum = Sum::default();
        for &member in set {
            sum.add(1, self.balance(member));
            for (edge, next) in self.graph.links(member) {
                if !members.contains(&next) && !measured.contains(&edge) {
                    sum.add(1, self.capacity(edge, next));
                }
            }
        }
        sum
    }

    /// Those literals of the `solution` for the walk along `edges` from which unit propagation gives
    /// the rest: all edges, the flows on the walk's, and the labels.
    pub(super) fn deciding(
        &self,
        edges: &[Edge],
        solution: impl Iterator<Item = Literal>,
    ) -> impl Iterator<Item = Literal> {
        let (is_used, first_flow) = (self.graph.mark(edges), 1 + self.edges() + self.vertices());
        solution.filter(move |literal| match literal.number.checked_sub(first_flow) {
            Some(bit) => is_used.get((bit / (2 * self.bits())) as usize) != Some(&false),
            None => literal.number <= self.edges(),
        })
    }

    /// The value of every variable for the walk along `edges`, which are in order. Each of its arcs
    /// carries the number of vertices still to come.
    pub(super) fn solution(&self, edges: &[Edge]) -> impl Iterator<Item = Literal> + Clone + use<> {
        let mut values = vec![false; self.variables() as usize + 1];
        let mut set = |literal: Literal| values[literal.number as usize] = true;
        let (mut here, mut path) = (self.graph.start, vec![self.graph.start]);
        set(self.visit(here));
        for (&edge, to_come) in edges.iter().zip((1..=edges.len() as i64).rev()) {
            let bits = self.flow(1, edge, here).filter(|(weight, _)| to_come & weight != 0);
            here = self.graph.across(edge, here);
            path.push(here);
            bits.map(|(_, bit)| bit).chain([self.edge(edge), self.visit(here)]).for_each(&mut set);
        }
        let labels = self.rules.labels(&path).into_iter();
        labels.for_each(|label| set(self.literal(Lit::new(label, true))));
        (0..).zip(values).skip(1).map(|(number, value)| Literal::variable(number).being(value))
    }
}
