//! The search over a relaxation: cuts for as long as they pay, and then one column fixed at a time,
//! depth first. A node is pruned only on a [`Certificate`].
//!
//! With weights, such a search gets lost among solutions that are each a little better than the last. So
//! it goes in passes, which look only near the bound. One that fails lowers the bound, and the next
//! reaches further (iterative deepening: Korf, 1985).

use super::focus::{Advice, Focus};
use super::journal::{Inference, Origin};
use super::relaxation::{Cut, Relaxation};
use super::rooms::Rooms;
use super::tolerance::{OBJECTIVE_TOLERANCE, PERTURBATION};
use super::{gomory, parity, subtour};
use crate::budget::{Budget, Pace};
use crate::graph::Requirements;
use crate::halt::{Result, invariant};
use crate::lp::{Certificate, Outcome, Variable};

/// A column that is fixed in the current node.
pub(super) struct Fixing {
    pub column: Variable,
    pub value: i32,
    /// Whether the other value is still to be tried.
    pub is_decision: bool,
}

/// What became of the current node.
pub(super) enum NodeState {
    /// Its relaxation is solved, and reaches the cutoff.
    Open(Certificate),
    /// It is closed or not yet solved, and there is more to do.
    Pending,
    /// Every edge is fixed, and rounding errors keep the relaxation from judging it.
    Leaf,
}

pub(super) struct Tree<'a> {
    pub relaxation: Relaxation<'a>,
    /// If the graph has any.
    pub rooms: Option<Rooms>,
    /// Solutions worth less than this are of no interest. It never falls.
    pub cutoff: i64,
    /// No solution is worth more.
    upper: i64,
    /// What a pass looks for, if one is under way.
    aspiration: Option<i64>,
    /// How many values, from the bound down, the next pass takes in.
    reach: i64,
    /// The fixings since the first decision, or since the pass began.
    pub trail: Vec<Fixing>,
    /// The objective after each round of cuts in this node.
    objectives: Vec<f64>,
    stall_rounds: usize,
    /// Whether short cuts have stalled at the root, so that those of any length are taken there.
    takes_long_cuts: bool,
    pub nodes: u64,
    rounds: u64,
}

impl<'a> Tree<'a> {
    /// Branching begins once `stall_rounds` rounds of cuts have hardly moved the bound.
    pub fn new(relaxation: Relaxation<'a>, stall_rounds: usize) -> Self {
        let [cutoff, upper] = relaxation.graph.weight_range();
        Self {
            upper,
            aspiration: None,
            reach: 1 + relaxation.unit / relaxation.params.first_reach,
            rooms: Rooms::of(relaxation.graph, &relaxation.params),
            relaxation,
            cutoff,
            trail: Vec::new(),
            objectives: Vec::new(),
            stall_rounds,
            takes_long_cuts: false,
            nodes: 1,
            rounds: 0,
        }
    }

    pub fn raise_cutoff(&mut self, cutoff: i64) {
        self.cutoff = self.cutoff.max(cutoff);
    }

    /// The least worth of a solution that the current node is searched for.
    fn threshold(&self) -> i64 {
        self.cutoff.max(self.aspiration.unwrap_or(self.cutoff))
    }

    /// Whether what is inferred holds for good.
    fn is_at_root(&self) -> bool {
        self.trail.is_empty() && self.aspiration.is_none()
    }

    /// Begins a pass, unless one is under way or it would take in all that matters. A proof has the best
    /// solution from the start, and needs none.
    fn aspire(&mut self) -> bool {
        let aspiration = self.upper.saturating_sub(self.reach - 1);
        let is_wanted = self.relaxation.graph.is_weighted() && !self.relaxation.journal.is_open();
        let is_due = is_wanted && self.is_at_root() && aspiration > self.cutoff;
        if is_due {
            self.aspiration = Some(aspiration);
            self.reach = self.reach.saturating_add(self.reach / 2 + 1);
        }
        is_due
    }

    /// No solution is worth more. What was ruled out on the way to a bound is below the cutoff.
    pub fn upper(&self) -> i64 {
        self.upper
    }

    /// Roughly, the steps of some nanoseconds so far.
    pub fn work(&self) -> u64 {
        let per_round = 20_000 + 50 * self.relaxation.graph.vertex_count() as u64;
        self.relaxation.lp.work + self.rounds * per_round
    }

    pub fn is_exhausted(&self) -> bool {
        self.upper < self.cutoff
    }

    /// Solves the relaxation of the current node, and prunes the node if it falls short.
    pub fn bound(&mut self, budget: &Budget) -> Result<NodeState> {
        let (limit, lp) = (self.objective_limit(), &mut self.relaxation.lp);
        budget.afford(lp.bytes())?;
        let outcome = lp.solve(limit, budget.params.pivots_per_call, budget)?;
        self.rounds += 1;
        invariant!(lp.is_finite(), "the simplex method reached NaN or infinity");
        budget.charge(lp.bytes() / 50);
        let certificate = Certificate::of(lp, &self.relaxation.costs, self.relaxation.unit);
        if certificate.bound() < self.threshold() {
            self.relaxation.note_bound(&certificate);
            self.backtrack();
            return Ok(NodeState::Pending);
        }
        if self.is_at_root() {
            self.upper = self.upper.min(certificate.bound());
        }
        Ok(match outcome {
            Outcome::Optimal => NodeState::Open(certificate),
            // Rounding has misled the simplex method. Fixing edges gets there without it.
            Outcome::CutOff if !self.branch_blindly() => NodeState::Leaf,
            Outcome::CutOff | Outcome::OutOfPivots => NodeState::Pending,
        })
    }

    /// Tightens an open node by the advised cuts and those that it finds near the focus, or else splits it.
    /// False if it is a [`NodeState::Leaf`].
    pub fn refine(
        &mut self,
        certificate: &Certificate,
        Advice { mut cuts, focus }: Advice,
        budget: &Budget,
    ) -> Result<bool> {
        let (params, is_at_root) = (self.relaxation.params, self.is_at_root());
        self.objectives.push(self.relaxation.lp.objective());
        self.takes_long_cuts |= is_at_root && self.is_slow(params.short_cut_rounds);
        let stall_rounds = if is_at_root { self.stall_rounds } else { params.node_stall_rounds };
        // Only a cut moves an integral solution.
        if !self.relaxation.is_integral() && self.is_slow(stall_rounds) {
            cuts.clear();
        } else {
            let found = self.separate(&focus, &mut Pace::new(budget))?;
            cuts.extend(found.into_iter().filter(|cut| self.relaxation.is_violated(cut)));
        }
        for cut in &mut cuts {
            self.relaxation.substitute_root_values(cut)?;
        }
        let implied = self.reduced_cost_fixings(certificate);
        if !implied.is_empty() {
            self.relaxation.note_bound(certificate);
        }
        let is_tightened = cuts.iter().any(|cut| self.relaxation.is_violated(cut));
        if is_tightened {
            self.relaxation.add(cuts);
        }
        implied.into_iter().for_each(|fixing| self.fix(fixing));
        Ok(is_tightened || self.aspire() || self.branch(&focus, budget)? || self.branch_blindly())
    }

    /// Leaves a node that holds no solution as good as the cutoff.
    pub fn backtrack(&mut self) {
        self.relaxation.journal.note(|| Inference::Backtrack);
        self.objectives.clear();
        while let Some(Fixing { column, value, is_decision }) = self.trail.pop() {
            if is_decision {
                return self.fix(Fixing { column, value: 1 - value, is_decision: false });
            }
            self.relaxation.lp.set_bounds(column, [0, 1]);
        }
        self.upper = self.upper.min(self.threshold() - 1);
        self.aspiration = None;
    }

    /// An objective below this certifies a bound below the cutoff, whatever the perturbation adds.
    fn objective_limit(&self) -> f64 {
        let limit = (self.threshold() as f64 - 1.1 * PERTURBATION) / self.relaxation.unit as f64;
        limit - OBJECTIVE_TOLERANCE * limit.abs()
    }

    /// Whether the last so many `rounds` of cuts have done too little.
    fn is_slow(&self, rounds: usize) -> bool {
        let objective = self.relaxation.lp.objective();
        let least = self.relaxation.params.least_progress * (objective - self.objective_limit());
        self.objectives.iter().nth_back(rounds).is_some_and(|earlier| earlier - objective < least)
    }

    fn separate(&mut self, focus: &Focus, pace: &mut Pace) -> Result<Vec<Cut>> {
        let (params, is_integral) = (pace.budget.params, self.relaxation.is_integral());
        let mut cuts = subtour::separate(&self.relaxation, |_| false, pace)?;
        let is_near = |cut: &Cut| {
            cut.terms.iter().any(|&(column, _)| {
                focus.distance(&self.relaxation, column as usize) <= params.focus_radius
            })
        };
        if !(self.takes_long_cuts && self.is_at_root())
            && (!is_integral || cuts.iter().any(is_near))
        {
            let longest = if is_integral { usize::MAX } else { params.long_cut };
            cuts.retain(|cut| {
                cut.terms.len() <= if is_near(cut) { longest } else { params.short_cut }
            });
        }
        let graph = self.relaxation.graph;
        cuts.extend(requirement_cut(&self.relaxation));
        cuts.extend(parity::separate(&self.relaxation, |_| false, pace)?);
        if let Some(rooms) = &self.rooms {
            cuts.extend(rooms.separate(&self.relaxation, pace)?);
        }
        let is_due = cuts.len() < params.gomory_wait || self.objectives.len() > params.gomory_wait;
        // A proof can retrace a Gomory cut only if it rests on degrees and other cuts alone.
        let is_traceable = graph.is_plain() || !self.relaxation.journal.is_open();
        if is_due && is_traceable && self.relaxation.lp.is_current() {
            cuts.extend(gomory::separate(&mut self.relaxation, focus, pace)?);
        }
        Ok(cuts)
    }

    fn reduced_cost_fixings(&self, certificate: &Certificate) -> Vec<Fixing> {
        let fixing = |column| {
            let value = certificate.forced(column, self.threshold())?;
            self.relaxation.is_free(column).then_some(Fixing { column, value, is_decision: false })
        };
        (0..self.relaxation.lp.column_count()).filter_map(fixing).collect()
    }

    fn fix(&mut self, fixing: Fixing) {
        self.relaxation.lp.set_bounds(fixing.column, [fixing.value; 2]);
        if fixing.is_decision && self.nodes == 1 {
            self.relaxation.root_rows = self.relaxation.rows.len();
        }
        if fixing.is_decision {
            self.relaxation.journal.note(|| Inference::Decision(fixing.column, fixing.value));
            self.nodes += 1;
            self.objectives.clear();
        }
        if fixing.is_decision || !self.is_at_root() {
            self.trail.push(fixing);
        } else {
            self.relaxation.journal.note(|| Inference::RootFixing(fixing.column, fixing.value));
            self.relaxation.is_fixed_at_root[fixing.column] = true;
        }
    }

    /// Strong branching: tries both values of some fractional columns, and branches on the one that
    /// costs most. False if no column is fractional.
    fn branch(&mut self, focus: &Focus, budget: &Budget) -> Result<bool> {
        if !self.relaxation.lp.is_current() {
            self.objectives.pop();
            return Ok(true);
        }
        let relaxation = &self.relaxation;
        let is_open =
            |&column: &Variable| relaxation.is_free(column) && relaxation.is_fractional(column);
        let mut candidates: Vec<_> = (0..relaxation.lp.column_count()).filter(is_open).collect();
        relaxation.random(self.nodes).shuffle(&mut candidates);
        candidates.sort_by_key(|&column| {
            let lopsidedness = (relaxation.lp.values()[column] - 0.5).abs() * 5.0;
            focus.distance(relaxation, column) / 2 + lopsidedness as u32
        });
        let (limit, lp) = (self.objective_limit(), &mut self.relaxation.lp);
        let objective = lp.objective();
        let mut best = None;
        for column in candidates.into_iter().take(budget.params.branching_candidates) {
            budget.poll()?;
            let after = [0, 1].map(|value| {
                lp.try_value(column, value, limit, budget.params.trial_pivots, budget)
            });
            let score: f64 =
                after.iter().map(|after| (objective - after).max(0.0) + 1e-3).product();
            // A branch that is as good as lost goes first, so that it is soon out of the way.
            let lost = after.iter().position(|&after| after <= limit);
            if best.is_none_or(|(most, _, _)| score > most) || lost.is_some() {
                let value = lost.map_or((after[1] >= after[0]).into(), |value| value as i32);
                best = Some((score, column, value));
            }
            if lost.is_some() {
                break;
            }
        }
        let decision = best.map(|(_, column, value)| Fixing { column, value, is_decision: true });
        Ok(decision.map(|decision| self.fix(decision)).is_some())
    }

    /// Branches on any edge. False if all are fixed.
    fn branch_blindly(&mut self) -> bool {
        let column =
            (0..self.relaxation.graph.edge_count()).find(|&column| self.relaxation.is_free(column));
        column.map(|column| self.fix(Fixing { column, value: 1, is_decision: true })).is_some()
    }
}

/// The relaxation knows nothing of order and times. If its solution leads from one vertex that has
/// either to a wrong next one, this rules out that stretch.
fn requirement_cut(relaxation: &Relaxation) -> Option<Cut> {
    let graph = Some(relaxation.graph).filter(|graph| graph.requirements.are_timed())?;
    let Requirements { order, times, .. } = &graph.requirements;
    let (walk, onward): (Vec<_>, Vec<_>) =
        graph.follow(|edge| relaxation.usage(edge) > 0.5).unzip();
    let path = [&[graph.start], &onward[..]].concat();
    let is_admitted = |time: usize| {
        graph.requirements.admit(path[time], time as u32, |at| path[..time].contains(&at))
    };
    let fault = (1..path.len()).find(|&time| !is_admitted(time))?;
    let kinds = [order.clone(), times.iter().map(|&(_, vertex)| vertex).collect()];
    let last_of =
        |kind: &Vec<_>| path[..fault].iter().rposition(|at| kind.contains(at)).unwrap_or(0);
    let first = kinds.iter().filter(|kind| !kind.is_empty()).map(last_of).min()?;
    let terms: Vec<_> = walk[first..fault].iter().map(|edge| (edge.0, -1)).collect();
    Some(Cut { least: 1 - terms.len() as i32, terms, step: 1, origin: Origin::Requirement })
}
