//! [`Params`]: every tuning value of the engine, with its range. None can change an answer, only when
//! it comes, so the tests draw them at random. That takes graphs that brute force can solve through
//! code that otherwise runs only on large ones. CaDiCaL tests its options in this way.
//!
//! Work is in the units of [`Budget::charge`](crate::Budget::charge), about 5 ns each.

use std::ops::RangeInclusive;

use fastrand::Rng;

macro_rules! params {
    ($($(#[$doc:meta])* $name:ident: $type:ty = $default:expr, $range:expr;)*) => {
        /// The tuning values.
        #[derive(Clone, Copy, Debug, PartialEq)]
        #[non_exhaustive]
        pub struct Params {
            $($(#[$doc])* pub $name: $type,)*
        }

        impl Params {
            /// The values that were measured to be best.
            pub const DEFAULT: Self = Self { $($name: $default,)* };

            /// Draws each value from its range, and a whole number mostly from the low end.
            pub fn random(seed: u64) -> Self {
                let random = &mut Rng::with_seed(seed);
                Self { $($name: <$type as Draw>::draw($range, random),)* }
            }

            #[cfg(test)]
            fn out_of_range(&self) -> Vec<&'static str> {
                let all = [$((stringify!($name), ($range).contains(&self.$name)),)*];
                all.into_iter().filter(|(_, is_legal)| !is_legal).map(|(name, _)| name).collect()
            }
        }
    };
}

params! {
    // ---- The scheduler
    /// The work between two looks at the clock and the turn.
    poll_interval: usize = 1 << 13, 1..=1 << 13;
    /// The work of a method's first turn if its share is 1: about half a millisecond.
    first_turn: u64 = 100_000, 1..=1_000_000;
    /// In a large graph a first turn has this work for each vertex, so that a method can set itself up.
    first_turn_per_vertex: u64 = 10, 0..=100;
    /// Methods for spare cores start as if there were at least this many. It lets tests reach them.
    least_cores: usize = 1, 1..=64;
    /// Methods get work in proportion to their shares. This is that of branch and cut, and of `dp` on blocks.
    exact_share: u64 = 16, 1..=64;
    /// The share of the bound on the cycles that miss the vertex through which one is being searched for.
    beside_share: u64 = 4, 1..=64;
    /// The share of exchanges, which lengthen the best walk.
    exchange_share: u64 = 4, 1..=64;
    /// The share for rerouting towards one T.
    reroute_share: u64 = 2, 1..=64;
    /// The share of `dp`'s table of all lengths, if one T is asked for.
    table_share: u64 = 6, 1..=64;
    /// The share of `dp`'s table of all lengths, if all lengths are asked for.
    whole_table_share: u64 = 20, 1..=64;
    /// The share of splitting one T into cases by the first or the last edge of a block.
    cases_share: u64 = 6, 1..=64;
    /// The share for the depth-first search.
    dfs_share: u64 = 1, 1..=64;
    /// The share for SAT, and for `dp` on narrow parts, if the walk has to visit every vertex.
    spanning_share: u64 = 320, 1..=320;
    /// The share of SAT and of `dp` on blocks, if a walk may leave out at most `tight_slack` vertices.
    tight_sat_share: u64 = 160, 1..=160;
    /// The share of SAT, if a walk may leave out many vertices.
    sat_share: u64 = 2, 1..=64;
    /// The share for rotations.
    rotations_share: u64 = 4, 1..=64;
    /// Their share if the best walk before the race was built by them.
    leading_rotations_share: u64 = 24, 1..=64;
    /// A method on blocks updates the record of the whole graph after this much work for each vertex.
    report_interval: u64 = 20, 0..=1000;

    // ---- Which methods apply
    /// Up to this many vertices, the exact methods are done before a second core would pay.
    few_vertices: usize = 1000, 0..=1000;
    /// Past this many vertices, a spare core goes to exchanges and not to a rival tree of branch and cut.
    many_vertices: usize = 60_000, 0..=1_000_000;
    /// Up to this many independent cycles, the exact methods are done before patching would pay.
    few_cycles: usize = 1000, 0..=1000;
    /// On open floor, a block of more vertices has too few pockets to pay for its kernel.
    many_junctions: usize = 60_000, 0..=100_000_000;
    /// Flips and the skeleton are tried if the best walk is shorter than this fraction of the bound.
    poor_share: f64 = 0.8, 0.0..=2.0;
    /// While the best walk is shorter than this fraction of the bound, exchanges run beside patching.
    good_share: f64 = 0.98, 0.5..=2.0;
    /// A graph is narrow with fewer edges than this for each vertex. Open floor has 2.
    narrow_density: f64 = 1.53, 1.0..=3.0;
    /// Flips take the place of patching if the kernels keep less than this fraction of the edges.
    pocketed_share: f64 = 0.95, 0.0..=1.5;
    /// One T is split into cases if at most this many ends of blocks decide its remainder.
    most_deciding_ends: usize = 4, 0..=6;
    /// Plain backtracking is tried first if T is at most the number of vertices divided by this.
    short_ratio: usize = 2, 1..=100;
    /// A cycle of up to so many moves is looked for near one vertex after the other, and not everywhere at once.
    short_cycle: u64 = 12, 2..=12;

    /// The bound by prices is improved while four passes close at least 1 / this of the gap to the walk.
    least_price_yield: i64 = 400, 1..=1000;

    // ---- Searches
    /// The nodes that a maze of one machine word gets before the engine is set up.
    word_nodes: u64 = 2000, 0..=2000;
    /// The failed states that `dfs` remembers. More would make one growth of its table outlast the
    /// tolerance on a time limit.
    remembered_states: usize = 800_000, 0..=800_000;
    /// The work that plain backtracking gets for each move of a short walk, before any set-up.
    probe_work: u64 = 200, 0..=2000;
    /// That backtracking finds distances from the door only until one level has this many vertices. A
    /// graph that widens so fast has many ways to the door.
    widest_probe: usize = 20_000, 1..=20_000;
    /// The work for each edge of the first try at counting walks one by one, before any plan is made.
    first_backtracking: u64 = 1000, 1..=1000;
    /// The most work that goes into counting walks one by one. Long walks get a 64th of it.
    most_backtracking: u64 = 1_000_000_000, 0..=1_000_000_000;
    /// Walks of more moves than this count as long: in a wide graph they are seldom few.
    most_backtracked_moves: u32 = 32, 0..=64;
    /// Short walks are drawn by rejection as long as about one in so many tries is a walk.
    tries_per_walk: usize = 1000, 0..=1000;
    /// A listing tries so many last moves of a walk without a flood.
    unflooded_moves: usize = 6, 0..=8;
    /// The vertices that a listing floods, for the walks with one beginning, before it asks `auto`.
    listing_patience: usize = 100_000, 0..=100_000;
    /// What `listing_patience` grows by, for each move that those walks still have to make.
    listing_patience_per_move: usize = 8, 0..=8;

    // ---- Rerouting
    /// The first, quick rerouting goes on while so many passes like its last would reach the goal.
    quick_reroute_passes: u32 = 20, 0..=100;
    /// The most vertices of a detour that are tried again at once, for each move that it gained.
    fresh_per_gain: usize = 4, 1..=1000;
    /// The vertices that a search for a detour visits, before any doubling.
    least_detour_effort: usize = 6, 1..=64;
    /// The most vertices that a search for a detour visits, however often its effort is doubled.
    most_detour_effort: usize = 1 << 14, 1..=1 << 14;
    /// The effort for a detour is doubled with a chance of one in this, again and again. More than 2
    /// keeps its mean small.
    doubling_odds: usize = 3, 2..=16;
    /// The passes without progress after which shortening a walk is left to other methods.
    shortening_patience: usize = 1, 0..=8;
    /// The passes without progress after which rerouting starts again.
    restart_patience: usize = 24, 1..=64;
    /// If no method may run that could refute T, rerouting gives up after this many restarts.
    most_lone_restarts: u64 = 20, 0..=20;

    // ---- Exchanges
    /// The chance that a change with no promise is tried anyway, to perturb the walk.
    perturbation: f64 = 0.05, 0.0..=1.0;
    /// `perturbation`, once branch and cut has *advised* the edges of its relaxation.
    advised_perturbation: f64 = 0.005, 0.0..=1.0;
    /// What each advised edge at a change adds to the chance that it is tried.
    perturbation_per_advice: f64 = 0.2, 0.0..=1.0;
    /// The chance that a promising change has to gain, and not merely lose nothing.
    greed: f64 = 0.5, 0.0..=1.0;
    /// `greed`, once edges have been advised.
    advised_greed: f64 = 0.7, 0.0..=1.0;
    /// The chance that the effort of a search for an alternating trail is doubled, again and again.
    persistence: f64 = 0.33, 0.0..=0.9;
    /// `persistence` for a change that has to gain, once edges have been advised.
    advised_persistence: f64 = 0.75, 0.0..=0.9;
    /// In every other search for a trail, an advised edge costs this many times less than another.
    advice_discount: i32 = 8, 1..=64;
    /// The steps of a search for a trail, before any doubling.
    least_trail_effort: usize = 50, 2..=200;
    /// The most steps of a search for a trail, however often its effort is doubled.
    most_trail_effort: usize = 1 << 15, 4..=1 << 15;
    /// The steps that each further try at merging a cycle adds to its search.
    merge_effort: usize = 6, 1..=32;
    /// The tries at merging each cycle that a gainful change splits off.
    merge_tries: usize = 30, 0..=64;
    /// The tries at merging each cycle that is split off by a change that gains nothing.
    perturbed_merge_tries: usize = 6, 0..=64;
    /// The tries at merging each cycle that is split off by an advised change.
    advised_merge_tries: usize = 60, 0..=64;
    /// After an advised change, merging goes on until the walk has lost this many moves.
    advised_leeway: i32 = 1000, 0..=1000;
    /// Of a cycle that will not merge without loss, so many vertices are reported to branch and cut.
    reported_vertices: usize = 64, 0..=64;
    /// The steps for each vertex of the first pass of exchanges, before the methods race.
    first_exchange_pass: u64 = 8, 0..=32;
    /// Before the race, exchanges go on while so many passes like the last would reach the goal.
    quick_exchange_passes: u32 = 6, 0..=32;
    /// The steps of a pass in the race, for each vertex.
    exchange_pass: u64 = 20, 1..=100;
    /// Exchanges leave the race after this many passes in a row without a gain.
    idle_exchange_passes: u64 = 100, 0..=100;
    /// Patching repeats a pass over its cycles if that merged at least 1 / this of them.
    least_merge_yield: usize = 4, 1..=64;
    /// In a graph that is no grid, patching is given up after this work for each edge.
    most_patching_work: u64 = 150, 1..=10_000;
    /// The steps that a pass of patching may spend on one cycle, for each move of the cycle.
    merge_effort_per_move: usize = 100, 1..=200;

    // ---- The kernel
    /// The most vertices of a pocket in the first pass.
    first_pocket: usize = 12, 2..=32;
    /// The factor by which the most vertices of a pocket grow in each pass.
    pocket_growth: usize = 3, 2..=8;
    /// The most vertices of any pocket.
    largest_pocket: usize = 300, 2..=300;
    /// Shrinking ends with a pass that removes fewer than one in this many edges.
    least_shrinking_yield: usize = 50, 1..=100;
    /// Up to this many vertices, trying every way through a pocket is quicker than setting up `dp`.
    searched_pocket: usize = 20, 1..=24;
    /// A pocket is left as it is if `dp` would take more work than this for each edge.
    most_pocket_work: u64 = 2000, 0..=100_000_000;

    /// With a free end, a component that hangs from a cut vertex gets this work for each edge to be solved.
    most_hanging_work: u64 = 20_000, 0..=20_000;

    // ---- Dynamic programming
    /// Up to this work for each edge, `dp` is as quick as setting up a linear program.
    cheap_dp_work: u64 = 2400, 0..=2400;
    /// A state with a value for this many lengths takes about twice the work of one with a single value.
    lengths_per_work: usize = 10, 1..=100;
    /// Only this many edges count towards the annealing that comes before a linear program is tried.
    most_annealed_edges: u64 = 20_000, 0..=1_000_000;
    /// Annealing is begun if a decomposition that is this many times cheaper would be affordable.
    hoped_saving: u64 = 1000, 1..=1000;
    /// The least work on a block between two looks at whether `dp` has become the cheaper way.
    review_interval: u64 = 400_000, 1..=400_000;
    /// The work on a block after which it is worth asking whether a sweep would beat a decomposition.
    work_before_sweep: u64 = 20_000_000, 0..=20_000_000;
    /// A sweep's states stay in the cache, so it is still the quicker with this many times the work.
    sweep_advantage: u64 = 3, 1..=1_000_000;
    /// Up to this work for each vertex, a sweep is taken without a look at other orders.
    cheap_sweep_work: f64 = 2000.0, 0.0..=2000.0;
    /// A decomposition to compete with a sweep is annealed for the sweep's work divided by this.
    sweep_payoff: u64 = 64, 1..=64;
    /// A sweep sorts the twins on its frontier if this many have a twin before them.
    least_twins: usize = 2, 1..=3;
    /// With a limit on the length, a sweep bounds the rest of each state's walk once in so many edges.
    edges_per_bound: usize = 6, 0..=6;
    /// The least memory of a sweep's states that is worth grouping, and worth a thread.
    group_bytes: usize = 256 << 10, 64..=256 << 10;
    /// The share of the frontier that states are grouped by. More makes smaller groups, more often.
    untouched_share: f64 = 0.6, 0.0..=1.0;
    /// The most steps of a sweep between two groupings.
    longest_run: usize = 16, 1..=16;
    /// The states that go through a step together.
    sweep_batch: usize = 128, 1..=128;
    /// Counts are multiplied in pieces of this many words, so that a time-out is not late.
    piece_words: usize = 1 << 14, 1..=1 << 14;
    /// The most work on annealing a decomposition that has to be used.
    most_annealing: u64 = 1_800_000_000, 0..=1_800_000_000;
    /// Annealing ends when the estimated work of the tables is less than this many times its own.
    annealing_payoff: u64 = 4, 1..=16;
    /// The temperatures of the first run of annealing. Each run has half as many again.
    first_temperatures: u32 = 8, 2..=16;
    /// The passes over the tree at each temperature.
    passes_per_temperature: u32 = 4, 1..=8;
    /// A node of at most this many edges is too cheap to be worth rotating.
    cheap_node_edges: u32 = 4, 1..=8;
    /// Every table is kept up to this much memory. Past it, only checkpoints are.
    spare_table_bytes: usize = 16 << 20, 0..=16 << 20;
    /// `spare_table_bytes` grows by this many times the largest table.
    spare_tables: usize = 400, 0..=400;
    /// The least memory of the tables between two checkpoints.
    least_checkpoint_gap: usize = 256 << 10, 0..=256 << 10;
    /// From this many pairs of states, a join's index is split, so that growing it is no long pause.
    sharded_pairs: usize = 1 << 18, 16..=1 << 18;
    /// The lengths of a table of all lengths whose walks are traced and checked, beside its two ends.
    traced_lengths: usize = 2, 0..=64;

    // ---- Proofs
    /// The work on a proof by cases, which is short if it works, before any other is tried: about 20 ms.
    proof_glance: u64 = 4_000_000, 0..=4_000_000;
    /// The work of the first turn of each kind of proof. The kind that fits the deciding method gets four.
    proof_turn: u64 = 400_000_000, 1..=400_000_000;

    // ---- Walks through every vertex
    /// The most vertices on the boundary of a table inside a piece.
    widest_piece: usize = 10, 2..=13;
    /// The most vertices that separate a piece from the rest.
    widest_separator: usize = 3, 1..=5;
    /// A piece of fewer edges is no trouble to SAT, which is then not told of its ways.
    least_piece: usize = 12, 1..=12;
    /// Pieces are looked for again if the last ones settled more than one in this many edges.
    least_piece_yield: usize = 200, 1..=200;

    // ---- Rotations
    /// The chance that the head is given up, at first. It falls with the root of the steps for each vertex.
    rotation_heat: f64 = 0.7, 0.0..=1.0;
    /// Rotations that go on from a walk begin as if after so many steps for each vertex.
    rotation_age: f64 = 100.0, 1.0..=100.0;
    /// The head is caught if, for a third of so many steps, it only goes where it was within so many.
    rotation_memory: u64 = 100, 3..=300;
    /// The first rotations go on while so many passes like their last would reach the goal.
    quick_rotation_passes: u32 = 50, 0..=100;
    /// Rotations leave the race if so many steps for each vertex bring no better walk.
    rotation_patience: u64 = 200, 1..=200;

    // ---- SAT
    /// A question is tight, and suits SAT, if its walks leave out at most this many vertices.
    tight_slack: usize = 40, 0..=100;
    /// SAT waits until the other methods have had this work for each vertex and each unit of their shares.
    sat_delay: u64 = 180, 0..=180;
    /// `dp` waits until the others have worked as long as it would. SAT's work counts 1 / this towards that.
    sat_work_per_dp: u64 = 5, 1..=64;
    /// The most vertices and edges of a graph for SAT. Planning more would outlast the tolerance on a
    /// time limit.
    largest_sat_graph: usize = 300_000, 1000..=300_000;
    /// The most clauses of a formula.
    most_clauses: u64 = 5_000_000, 1_000_000..=5_000_000;
    /// The conflicts between two restarts, which the Luby sequence multiplies.
    restart_interval: u32 = 200, 1..=1000;
    /// The conflicts before learnt clauses are first forgotten. Each interval is a little longer.
    reduction_interval: u32 = 5000, 1..=10_000;
    /// After so many conflicts the solver forgets its activities, to try another part of the graph.
    /// It does not if the walk is to visit every vertex.
    first_reordering: u32 = 400, 1..=1000;
    /// It forgets them again whenever the conflicts have grown by this fraction.
    reordering_growth: f64 = 0.3, 0.1..=1.0;
    /// What is left of a variable's activity after each conflict.
    activity_decay: f64 = 0.92, 0.5..=0.999;
    /// In place of a jump over more levels than this, one level is taken back.
    longest_backjump: u32 = 50, 0..=1000;
    /// A cut of more literals may be forgotten, like a learnt clause.
    longest_kept_cut: usize = 100, 2..=1000;

    // ---- Branch and cut
    /// The pivots after which the simplex method returns to its caller.
    pivots_per_call: u64 = 20_000, 8..=20_000;
    /// A cut is dropped once it has been slack for this many rounds.
    most_cut_age: usize = 6, 2..=32;
    /// Cuts have stalled, and branching begins, if the last rounds closed less than this fraction of the gap.
    least_progress: f64 = 0.05, 0.01..=0.5;
    /// The rounds of cuts by which stalling is judged at the root, if the seed is even.
    root_stall_rounds: usize = 40, 0..=64;
    /// The same for an odd seed. Neither number is better on every graph, so rival trees differ in it.
    rival_stall_rounds: usize = 12, 0..=64;
    /// The rounds of cuts by which stalling is judged below the root.
    node_stall_rounds: usize = 2, 0..=8;
    /// A subtour cut of up to this many terms is added anywhere.
    short_cut: usize = 12, 0..=64;
    /// A subtour cut of up to this many terms is added near the *focus*: where the best walk loses moves.
    long_cut: usize = 60, 0..=256;
    /// At the root, subtour cuts of any length are added once the others have stalled for so many rounds.
    short_cut_rounds: usize = 6, 0..=64;
    /// A cut is near the focus if it is at most this many edges away.
    focus_radius: u32 = 3, 0..=16;
    /// A room, which gets a subtour cut for each vertex at once, has at least this many vertices.
    least_room: usize = 60, 2..=100;
    /// A room has at most this many edges around it.
    most_doorways: usize = 6, 2..=16;
    /// Gomory cuts are dear, so they wait until the others are this few or have had this many rounds.
    gomory_wait: usize = 3, 0..=8;
    /// Gomory cuts are tried on columns within this many edges of the focus.
    gomory_reach: u32 = 5, 0..=16;
    /// The most columns on which a Gomory cut is tried in a round.
    gomory_tries: usize = 1000, 0..=1000;
    /// The largest modulus of a Gomory cut. Larger or longer cuts make the basis slow and unstable.
    largest_modulus: i64 = 48, 2..=48;
    /// The largest coefficient of a Gomory cut.
    largest_coefficient: i64 = 24, 1..=24;
    /// The most terms of a Gomory cut.
    most_gomory_terms: usize = 150, 1..=150;
    /// A Gomory cut is kept if its hyperplane is at least this far from the solution.
    least_efficacy: f64 = 0.01, 0.005..=0.2;
    /// The columns that strong branching tries before it branches on one.
    branching_candidates: usize = 8, 1..=16;
    /// The pivots with which strong branching tries each value of a column.
    trial_pivots: usize = 25, 0..=50;
    /// With weights, the first pass of branching looks within 1 / this of a usual edge's weight from the bound.
    first_reach: i64 = 8, 1..=100;
    /// For so much work of the tree, one step goes to exchanges at random.
    work_per_exchange: u64 = 10, 1..=1_000_000_000;
    /// For how many rounds the edges at a cycle that would not merge may be frozen.
    frozen_rounds: u32 = 10, 0..=20;
    /// How far an edge's usage is pulled towards the incumbent before it is rounded.
    rounding_pull: f64 = 0.2, 0.0..=0.9;
    /// Most blocks are closed within this many rounds, so RINS waits until then.
    rounds_before_rins: u64 = 10, 0..=10;
    /// The vertices of the first neighbourhoods that RINS solves.
    rins_first_size: usize = 60, 4..=60;
    /// A neighbourhood has at most 1 / this of the vertices, or it would be no easier than the whole.
    rins_least_ratio: usize = 3, 1..=3;
    /// The rounds after which RINS leaves a neighbourhood unsolved.
    rins_rounds: usize = 60, 1..=60;
    /// A neighbourhood is small, so branching is cheap and begins after this many stalled rounds.
    rins_stall_rounds: usize = 5, 0..=8;
}

trait Draw: Sized {
    fn draw(range: RangeInclusive<Self>, random: &mut Rng) -> Self;
}

impl Draw for f64 {
    fn draw(range: RangeInclusive<Self>, random: &mut Rng) -> Self {
        range.start() + random.f64() * (range.end() - range.start())
    }
}

macro_rules! draw_whole_numbers {
    ($($type:ty),*) => {$(
        impl Draw for $type {
            /// The number of digits is drawn first, and is mostly small.
            fn draw(range: RangeInclusive<Self>, random: &mut Rng) -> Self {
                let span = (range.end() - range.start()) as f64 + 2.0;
                range.start() + span.powf(random.f64().powi(2)) as Self - 1
            }
        }
    )*};
}
draw_whole_numbers!(i32, i64, u32, u64, usize);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_defaults_and_all_draws_are_within_their_ranges() {
        for params in (0..2000).map(Params::random).chain([Params::DEFAULT]) {
            assert_eq!(params.out_of_range(), [""; 0]);
        }
    }
}
