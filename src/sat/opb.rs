//! [`Opb`]: the engine's plain pseudo-Boolean [`Model`] of a question, with the comments that say
//! what its variables mean. Proofs for `auto` rest on it.

use std::io::{self, Write};

use tempter_engine::proof::{self, Goal, Model};

use super::legend::{Format, Meaning, Question};
use crate::budget::Budget;
use crate::error::SolveError;
use crate::reduction::{Part, Parts, Reduction};

pub(crate) struct Opb {
    pub question: Question,
    /// The model is of this graph, in which free ends, several doors and tours are one path.
    pub reduction: Reduction,
    pub model: Model,
}

impl Opb {
    pub fn new(question: Question, budget: &Budget) -> Result<Self, SolveError> {
        let (graph, steps) = (&question.graph, question.steps);
        budget.afford(proof::bytes_for(graph.vertex_count(), graph.edge_count()))?;
        let Part { graph: mut plain, reduction } = Parts::unpruned(graph, steps).joined(budget)?;
        budget.afford(proof::bytes_for(plain.vertex_count() as u64, plain.edge_count() as u64))?;
        let goal = match steps {
            Some(steps) => Goal::Length(reduction.length(steps)),
            None if plain.is_weighted() => {
                plain.requirements.moves = Some(reduction.path_lengths());
                Goal::Longest { least: 1, shift: 0 }
            }
            None => {
                let [shift, least] = [0, graph.fewest_steps()].map(|it| reduction.length(it));
                Goal::Longest { least, shift }
            }
        };
        Ok(Self { question, reduction, model: Model::new(plain, goal, budget)? })
    }

    /// The first variables are the edges. One at an added vertex says nothing of the walk.
    pub(super) fn meanings(&self) -> impl Iterator<Item = (i32, Meaning)> {
        let (graph, place) = (self.model.graph(), |vertex| self.reduction.place(vertex));
        let kind = if graph.is_directed { Meaning::Arc } else { Meaning::Edge };
        (1..)
            .zip(graph.edges().map(|edge| graph.ends(edge)))
            .filter_map(move |(number, [a, b])| Some((number, kind(place(a)?, place(b)?))))
    }

    pub fn write(&self, out: &mut impl Write) -> io::Result<()> {
        self.model
            .write(out, |it| self.question.write_legend(it, Format::Opb, None, self.meanings()))
    }
}
