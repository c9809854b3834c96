//! Local cuts: what must every walk lose inside one window?
//!
//! The window is cut out of the graph, with a port for each edge that leaves it. Seen through the
//! window, a walk is some paths between ports, without a cycle. So for any weights, the best such
//! paths bound every walk, and a small search finds them. The weights are the relaxation's own
//! reduced costs. If the bound is no lower than the relaxation's, the paths show how to meet it.

use rustc_hash::FxHashMap;

use super::focus::Focus;
use super::knob;
use super::relaxation::{Cut, Relaxation, Role, visit_column};
use super::subtour;
use super::tree::{Branch, Tree};
use crate::backend::graph::{Edge, Graph, Vertex};
use crate::backend::simplex::Variable;
use crate::backend::{Budget, Pace, Stop};

/// The reduced costs are rounded to whole multiples of one over one of these.
const SCALES: [f64; 6] = [1.0, 2.0, 3.0, 4.0, 6.0, 12.0];

#[derive(Default)]
pub(super) struct Findings {
    pub cut: Option<Cut>,
    /// Whether each edge of the window is in the best paths, if they beat the walk's.
    pub paths: Vec<(Edge, bool)>,
    pub is_solved: bool,
    pub work: u64,
}

/// A window as a graph of its own.
struct Excerpt {
    graph: Graph,
    roles: Vec<Role>,
    /// The column of the whole relaxation for each of the window's, but for the ports' visits.
    origins: Vec<Variable>,
    /// The reverse.
    columns: FxHashMap<u32, u32>,
}

/// Searches the window of `members` for at most `rounds` rounds. `walk` gives each column's value.
pub(super) fn examine(
    whole: &Tree,
    members: &[Vertex],
    walk: &[f64],
    rounds: usize,
    budget: &Budget,
) -> Result<Findings, Stop> {
    let excerpt = Excerpt::of(&whole.relaxation, members);
    let Some(relaxation) = excerpt.relax(whole) else { return Ok(Findings::default()) };
    let weights = excerpt.origins.iter().zip(&relaxation.costs).filter(|(_, cost)| **cost != 0);
    let terms: Vec<_> = weights.map(|(&column, &cost)| (column as u32, -cost)).collect();
    let mut cut = Cut { terms, least: 0, step: 1 };
    // Paths that are no better than the walk's own need not be found.
    let mut tree = Tree::new(relaxation, 1 - cut.sum(walk).round() as i64, knob("LROOT", 4.0) as usize);
    let mut paths = Vec::new();
    for _ in 0..rounds {
        if tree.is_exhausted() {
            break;
        }
        let certificate = match tree.bound(budget)? {
            Branch::Open(certificate) => certificate,
            Branch::Pending => continue,
            Branch::Leaf => break,
        };
        let relaxation = &tree.relaxation;
        if relaxation.is_whole() && subtour::separate(relaxation, &mut Pace::new(budget))?.is_empty() {
            let choice = |edge: Edge| (Edge::new(excerpt.origins[edge]), relaxation.usage(edge) > 0.5);
            paths = excerpt.graph.edges().map(choice).collect();
            tree.raise_floor(relaxation.program.objective().round() as i64 + 1);
        } else if !tree.refine(&certificate, Vec::new(), &Focus::default(), budget)? {
            break;
        }
    }
    let cut = i32::try_from(-tree.upper()).ok().map(|least| {
        cut.least = least;
        cut
    });
    Ok(Findings { cut, paths, is_solved: tree.is_exhausted(), work: tree.work })
}

impl Excerpt {
    fn of(whole: &Relaxation, members: &[Vertex]) -> Self {
        let (graph, edges) = whole.graph.excerpt(members);
        let mut roles: Vec<_> = members.iter().map(|&member| whole.roles[member]).collect();
        roles.resize(graph.vertex_count(), Role::Port);
        let visits = members.iter().map(|&member| visit_column(whole.graph, member) as usize);
        let origins: Vec<_> = edges.into_iter().map(Edge::index).chain(visits).collect();
        let columns = origins.iter().map(|&origin| origin as u32).zip(0..).collect();
        Self { graph, roles, origins, columns }
    }

    /// The window's relaxation, with the cuts and lasting fixings that lie inside it. `None` if
    /// nothing there has a price.
    fn relax(&self, whole: &Tree) -> Option<Relaxation<'_>> {
        let program = &whole.relaxation.program;
        let mut weights: Vec<f64> = self.origins.iter().map(|&at| program.gains()[at]).collect();
        let mut cuts = Vec::new();
        for row in whole.relaxation.graph.vertex_count()..program.rows().len() {
            let inside = |&(column, factor): &(u32, i32)| Some((*self.columns.get(&column)?, factor));
            let Some(terms) = program.rows()[row].iter().map(inside).collect::<Option<Vec<_>>>() else {
                continue;
            };
            for &(column, factor) in &terms {
                weights[column as usize] += program.duals()[row] * f64::from(factor);
            }
            let least = program.bounds(program.column_count() + row)[0];
            cuts.push(Cut { terms, least, step: whole.relaxation.steps[row] });
        }
        let is_exact = |scale: &f64| weights.iter().all(|weight| (weight * scale - (weight * scale).round()).abs() < 0.05);
        let scale = SCALES.into_iter().find(is_exact).unwrap_or(knob("SCALE", 12.0));
        let mut costs: Vec<i32> = weights.iter().map(|weight| (weight.clamp(-1e3, 1e3) * scale).round() as i32).collect();
        costs.iter().find(|&&cost| cost != 0)?;
        costs.resize(self.graph.edge_count() + self.graph.vertex_count(), 0);

        let mut relaxation = Relaxation::with(&self.graph, self.roles.clone(), costs);
        for (column, &origin) in self.origins.iter().enumerate() {
            if whole.is_settled[origin] {
                relaxation.program.set_bounds(column, program.bounds(origin));
            }
        }
        cuts.into_iter().for_each(|cut| relaxation.add_row(cut));
        let is_used = |&edge: &Edge| program.values()[self.origins[edge]] > 0.5;
        relaxation.lean_towards(&self.graph.edges().filter(is_used).collect::<Vec<_>>());
        Some(relaxation)
    }
}
