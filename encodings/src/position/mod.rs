//! The `position` encoding, as for Hamiltonian cycles: a successor for each visited vertex, and a
//! counter that steps along it.
//!
//! The successors make one path from the start to the end, and stray cycles. The counter reads 0
//! at the start and T at the end, and its period is at least the number of vertices. So no cycle
//! is long enough to bring it back to where it was, and no path is a whole period longer than T.
//!
//! Pruning keeps the vertices of the chain of components, and tests T's parity.

mod register;

use std::io;

use register::{Register, registers};

use crate::at_most_one::AtMostOne;
use crate::chain;
use crate::cnf::{Builder, Lit, Size, spell};
use crate::contradiction::Contradiction;
use crate::encoder::{Encoder, Fitted, Meaning, Model};
use crate::graph::{FAR, Lists, Problem, Vertex, among};
use crate::options::Options;
use crate::rules::impose;

/// The ends, in [`Position::neighbours`].
const START: Vertex = Vertex(0);
const END: Vertex = Vertex(1);

/// Its variables are one for each arc, then for each vertex "visited" and the counter's bits.
struct Position {
    /// The neighbours of the vertices that are kept. Each place in these lists is an arc.
    neighbours: Lists<Vertex>,
    /// The numbers of the arcs into each vertex.
    arcs_into: Lists<usize>,
    /// What the problem calls each of them.
    names: Vec<Vertex>,
    length: u64,
    registers: Vec<Register>,
    at_most_one: AtMostOne,
}

pub(crate) fn fit(problem: Problem, options: Options, max_clauses: u64) -> Fitted {
    if options.prune {
        problem.stride(&problem.distances()[0])?;
    }
    let links = chain::links(&problem, options.prune)?;
    let inner = links.into_iter().flat_map(|link| link.others.into_iter().chain([link.exit]));
    let mut names = vec![problem.start, problem.end];
    names.extend(inner.filter(|&vertex| vertex != problem.end));
    if problem.length >= names.len() as u64 {
        return Err(Contradiction::TooFewVertices.into());
    }
    let neighbours = among(&problem.graph, &names, &mut vec![FAR; problem.graph.vertex_count()]);
    let heads = (0..names.len()).flat_map(|from| neighbours.get(from)).map(|to| to.index());
    let position = Box::new(Position {
        arcs_into: Lists::group(names.len(), heads.zip(0..)),
        neighbours,
        length: problem.length,
        registers: registers(options.counter, names.len() as u64),
        names,
        at_most_one: options.at_most_one,
    });
    impose(position, problem, max_clauses)
}

impl Position {
    fn vertices(&self) -> impl Iterator<Item = Vertex> + use<> {
        (0..self.names.len()).map(Vertex::new)
    }

    fn arc_count(&self) -> usize {
        self.neighbours.offset(self.names.len())
    }

    fn width(&self) -> usize {
        self.registers.iter().map(|register| register.width).sum()
    }

    fn variables(&self) -> usize {
        self.arc_count() + self.names.len() * (1 + self.width())
    }

    /// Each neighbour, with the variable that makes it the successor.
    fn successors(&self, from: Vertex) -> impl Iterator<Item = (Vertex, Lit)> {
        let arcs = (self.neighbours.offset(from.index())..).map(Lit::variable);
        self.neighbours.get(from.index()).iter().copied().zip(arcs)
    }

    fn predecessors(&self, to: Vertex) -> impl Iterator<Item = Lit> {
        self.arcs_into.get(to.index()).iter().map(|&arc| Lit::variable(arc))
    }

    /// Solvers try "false" first, and a hard path visits most vertices.
    fn visits(&self, vertex: Vertex) -> Lit {
        !Lit::variable(self.arc_count() + vertex.index())
    }

    /// Each register, with its bits at `vertex`.
    fn counter(&self, vertex: Vertex) -> impl Iterator<Item = (&Register, Vec<Lit>)> {
        let mut free = self.arc_count() + self.names.len() + vertex.index() * self.width()..;
        self.registers.iter().map(move |register| {
            (register, free.by_ref().take(register.width).map(Lit::variable).collect())
        })
    }

    /// One arc enters a visited vertex and one leaves it, but none enters the start or leaves the
    /// end.
    fn emit_successors(&self, cnf: &mut Builder, vertex: Vertex) -> io::Result<()> {
        let visited = self.visits(vertex);
        let outwards: Vec<_> = self.successors(vertex).map(|(_, lit)| lit).collect();
        for (mut arcs, barred) in [(outwards, END), (self.predecessors(vertex).collect(), START)] {
            if vertex == barred {
                cnf.clause(&[visited])?;
                arcs.iter().try_for_each(|&arc| cnf.clause(&[!arc]))?;
            } else {
                self.at_most_one.for_degree(arcs.len()).emit(cnf, &arcs)?;
                arcs.iter().try_for_each(|&arc| cnf.clause(&[!arc, visited]))?;
                arcs.push(!visited);
                cnf.clause(&arcs)?;
            }
        }
        Ok(())
    }

    fn emit_counter(&self, cnf: &mut Builder, vertex: Vertex) -> io::Result<()> {
        cnf.begin("increments");
        let mut next = Vec::new();
        for (register, bits) in self.counter(vertex) {
            next.extend(register.emit_next(cnf, &bits)?);
        }
        cnf.begin("successor counts on");
        for (successor, arc) in self.successors(vertex) {
            for (theirs, &ours) in self.counter(successor).flat_map(|(_, bits)| bits).zip(&next) {
                cnf.clause(&[!arc, !ours, theirs])?;
                cnf.clause(&[!arc, ours, !theirs])?;
            }
        }
        Ok(())
    }
}

impl Encoder for Position {
    fn estimate(&self) -> Size {
        let increment = Builder::measure(self.variables(), |cnf| {
            self.counter(START)
                .try_for_each(|(register, bits)| register.emit_next(cnf, &bits).map(drop))
        });
        let vertices = self.vertices().map(|vertex| {
            let degree = self.neighbours.get(vertex.index()).len() as u64;
            let one_way = self.at_most_one.for_degree(degree as usize).size(degree)
                + Size::new(0, degree + 1);
            one_way + one_way + increment + Size::new(0, 2 * degree * self.width() as u64)
        });
        Size::new(self.variables() as u64, 0) + vertices.sum()
    }

    fn emit(&self, cnf: &mut Builder) -> io::Result<()> {
        cnf.begin("path variables");
        cnf.reserve(self.variables());
        cnf.begin("ends");
        for (end, position) in [(START, 0), (END, self.length)] {
            for (register, bits) in self.counter(end) {
                spell(&bits, register.state(position)).try_for_each(|bit| cnf.clause(&[bit]))?;
            }
        }
        cnf.begin("successors");
        self.vertices().try_for_each(|vertex| self.emit_successors(cnf, vertex))?;
        self.vertices().try_for_each(|vertex| self.emit_counter(cnf, vertex))
    }

    fn meanings(&self) -> Box<dyn Iterator<Item = (Lit, Meaning)> + '_> {
        let name = |vertex: Vertex| self.names[vertex];
        Box::new(self.vertices().flat_map(move |from| {
            self.successors(from).map(move |(to, arc)| (arc, Meaning::Edge(name(from), name(to))))
        }))
    }

    fn read(&self, model: &Model, _cuts: &mut Builder) -> io::Result<Option<Vec<Vertex>>> {
        let next = |&from: &Vertex| Some(self.successors(from).find(|&(_, arc)| model(arc))?.0);
        let path = std::iter::successors(Some(START), next).take(self.names.len());
        Ok(Some(path.map(|vertex| self.names[vertex]).collect()))
    }
}
