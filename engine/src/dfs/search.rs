//! The search itself. Its stack is on the heap, and it goes back by restoring its [`Unvisited`].

use smallvec::SmallVec;

use super::blocks::{Block, Blocks};
use super::matching::Matching;
use super::memory::{Memory, State};
use super::rules::{Rule, Rules};
use super::unvisited::Unvisited;
use crate::answer::Decision;
use crate::budget::{Budget, Pace};
use crate::graph::{Colouring, Edge, Graph, Requirements, UNREACHED, Vertex, Way};
use crate::halt::Result;
use crate::reason::Reason;

/// All tables and stacks together, at their largest.
pub(super) const BYTES_PER_VERTEX: u64 = 148;
/// A bound on the longest walk that says nothing.
const UNBOUNDED: u32 = u32::MAX;
/// The order of moves does not tell apart vertices with more neighbours left.
const MOST_WAYS_ON: usize = 16;

/// What the rules make of a walk so far.
enum Node {
    Open(Frame),
    Pruned(Failure),
}

/// A vertex of the walk so far.
struct Frame {
    head: Vertex,
    /// The size of the unvisited vertices after the rules narrowed it.
    size: u32,
    /// The neighbours not yet tried, best last.
    untried: SmallVec<[Vertex; 4]>,
    /// No walk through the narrowed set that begins with a move already tried is longer.
    longest: u32,
    /// Whether vertices were removed only because few moves are left. Longer walks may use them.
    is_trimmed: bool,
    is_forced: bool,
}

/// Why a walk cannot be finished.
struct Failure {
    reason: Reason,
    /// No way to the door is longer than this.
    longest: u32,
}

/// A search that can be taken up again after the end of a turn.
pub(crate) struct Search<'a> {
    rules: Rules,
    steps: u32,
    /// The walk so far. Empty before the search begins.
    trail: Vec<Frame>,
    free: Unvisited<'a>,
    /// The rules on colours stand aside without it.
    colours: Option<(Colouring, Matching<'a>)>,
    /// The fewest moves to the door.
    distances: Vec<u32>,
    /// In a directed graph, the fewest moves from the head.
    ahead: Vec<u32>,
    /// The last place that each vertex had on the trail.
    arrivals: Vec<u32>,
    queue: Vec<Vertex>,
    chain: Blocks,
    memory: Memory,
    pub nodes: u64,
}

impl<'a> Search<'a> {
    /// For a walk of `steps` moves in a graph whose edges are single moves.
    pub fn new(graph: &'a Graph, steps: u32, rules: Rules, budget: &Budget) -> Result<Self> {
        let count = graph.vertex_count();
        let bytes = count as u64 * BYTES_PER_VERTEX;
        budget.afford(bytes)?;
        let colours = Colouring::of(graph, budget)?.map(|colouring| {
            let matching = Matching::new(graph, colouring.0.iter().map(|it| it.unwrap_or(0)));
            (colouring, matching)
        });
        // What is left to do then depends on more than the head and the vertices left.
        let is_bound = graph.requirements != Requirements::default();
        Ok(Self {
            rules: if is_bound { rules - Rule::Memory } else { rules },
            steps,
            trail: Vec::new(),
            free: Unvisited::new(graph),
            colours,
            distances: vec![0; count],
            ahead: vec![0; count],
            arrivals: vec![0; count],
            queue: Vec::new(),
            chain: Blocks::new(count),
            memory: Memory::new(count, &budget.without(bytes)),
            nodes: 0,
        })
    }

    /// The memory that it holds.
    pub fn bytes(&self) -> u64 {
        self.distances.len() as u64 * BYTES_PER_VERTEX + self.memory.bytes()
    }

    /// YES or NO. One node of a large graph takes long, so every loop over vertices may end the turn.
    pub fn run(&mut self, budget: &Budget) -> Result<Decision> {
        let (graph, pace) = (self.free.graph, &mut Pace::new(budget));
        let parity =
            self.colours.as_ref().and_then(|it| it.0.parity_between(graph.start, graph.door));
        if self.rules.contains(Rule::Parity) && parity == Some(!self.steps % 2) {
            return Ok(Decision::No(Reason::Parity));
        }
        if self.trail.is_empty() {
            self.free.restore(graph.vertex_count() as u32);
            match self.examine(graph.start, self.steps, pace)? {
                Node::Open(frame) => self.trail.push(frame),
                Node::Pruned(failure) => return Ok(Decision::No(failure.reason)),
            }
        }
        while let Some(depth) = self.trail.len().checked_sub(1) {
            pace.spend(1)?;
            let (left, frame) = (self.steps - depth as u32, &self.trail[depth]);
            self.free.restore(frame.size);
            let longest = if let Some(&next) = frame.untried.last() {
                self.free.remove(frame.head);
                let node =
                    (next != graph.door).then(|| self.enter(next, left - 1, pace)).transpose()?;
                // Only now is the move tried: the turn may have ended in the line above.
                self.trail[depth].untried.pop();
                self.nodes += 1;
                let path = self.trail.iter().map(|frame| frame.head).chain([next]);
                match node {
                    Some(Node::Open(frame)) => {
                        self.trail.push(frame);
                        continue;
                    }
                    Some(Node::Pruned(failure)) => failure.longest,
                    None if left == 1 && graph.is_met_by(path.clone()) => {
                        return Ok(Decision::Yes(path.collect()));
                    }
                    None => 0,
                }
            } else {
                let frame = self.trail.remove(depth);
                self.conclude(&frame, left)
            };
            if let Some(parent) = self.trail.last_mut() {
                parent.longest = parent.longest.max(longest.saturating_add(1));
            }
        }
        Ok(Decision::No(Reason::Exhausted))
    }

    /// Remembers a frame whose moves all failed, and bounds the walks from its head.
    fn conclude(&mut self, frame: &Frame, left: u32) -> u32 {
        if self.rules.contains(Rule::Memory) && !frame.is_forced {
            let vertices = self.free.members();
            let state = State { head: frame.head, vertices, hash: Memory::hash(vertices) };
            self.memory.learn(state, left, frame.longest);
        }
        if frame.is_trimmed { UNBOUNDED } else { frame.longest }
    }

    /// As [`Self::examine`], but where there is no choice the rules can wait.
    fn enter(&mut self, head: Vertex, left: u32, pace: &mut Pace) -> Result<Node> {
        self.arrivals[head] = self.steps - left;
        if !self.free.graph.requirements.admit(head, self.steps - left, |at| self.is_passed(at)) {
            return Ok(Node::Pruned(Failure { reason: Reason::Exhausted, longest: 0 }));
        }
        if left > 0 && self.free.beside(Way::From, head).count() == 1 {
            return Ok(Node::Open(Frame { is_forced: true, ..self.frame(head, false) }));
        }
        self.examine(head, left, pace)
    }

    /// Applies the rules to a walk that stands on `head` with `left` moves to go.
    fn examine(&mut self, head: Vertex, left: u32, pace: &mut Pace) -> Result<Node> {
        let fail = |reason, longest| Ok(Node::Pruned(Failure { reason, longest }));
        let rules = self.rules;
        if left == 0 {
            return fail(Reason::TooFar(1), UNBOUNDED);
        }
        let mut is_trimmed = false;
        let cuts_off = rules.contains(Rule::Distance) || rules.contains(Rule::Reach);
        if cuts_off || rules.contains(Rule::Order) {
            if self.free.graph.is_directed && rules.contains(Rule::Reach) {
                self.measure_distances(Way::From, head, pace)?;
                if self.ahead[self.free.graph.door] == UNREACHED {
                    return fail(Reason::Unreachable, 0);
                }
                self.free.retain(pace, |vertex| self.ahead[vertex] != UNREACHED)?;
            }
            let farthest = self.measure_distances(Way::To, head, pace)?;
            let distance = self.free.beside(Way::From, head).map(|next| self.distances[next]).min();
            // The rest of the walk leads to the door in `left - 1` moves from the next vertex. So it
            // enters no vertex that is farther than that, or cut off.
            let radius = if rules.contains(Rule::Distance) { left - 1 } else { UNREACHED - 1 };
            if cuts_off {
                match distance.unwrap_or(UNREACHED) {
                    UNREACHED => return fail(Reason::Unreachable, 0),
                    far if far > radius => {
                        return fail(Reason::TooFar(u64::from(far) + 1), UNBOUNDED);
                    }
                    _ => is_trimmed = farthest > radius,
                }
                self.free.retain(pace, |vertex| self.distances[vertex] <= radius)?;
            }
        }
        if rules.contains(Rule::Blocks) {
            if !self.chain.find(&mut self.free, head, pace)? {
                return fail(Reason::Unreachable, 0);
            }
        } else if rules.contains(Rule::DeadEnds) {
            self.peel_dead_ends(head, pace)?;
        }
        if rules.contains(Rule::Reach) && !self.can_meet_requirements(head, left) {
            return fail(Reason::Exhausted, UNBOUNDED);
        }
        match self.bound(head, left, pace)? {
            Some(_) if is_trimmed => fail(Reason::Exhausted, UNBOUNDED),
            Some(failure) => Ok(Node::Pruned(failure)),
            None => Ok(Node::Open(self.frame(head, is_trimmed))),
        }
    }

    fn is_passed(&self, vertex: Vertex) -> bool {
        self.trail.get(self.arrivals[vertex] as usize).is_some_and(|frame| frame.head == vertex)
    }

    /// The rules have left every vertex that the rest of the walk can use. So what is required must be
    /// among them or done with, and a vertex with a time must be near enough.
    fn can_meet_requirements(&self, head: Vertex, left: u32) -> bool {
        let Requirements { visits, edges, times, .. } = &self.free.graph.requirements;
        let is_open = |&edge: &Edge| {
            let ends = self.free.graph.ends(edge);
            ends.iter().all(|&end| self.free.contains(end))
                || ends.iter().all(|&end| end == head || self.is_passed(end))
                    && self.arrivals[ends[0]].abs_diff(self.arrivals[ends[1]]) == 1
        };
        let is_in_time = |&(time, vertex): &(u32, Vertex)| {
            time.checked_sub(self.steps - left).is_none_or(|moves| self.ahead[vertex] <= moves)
        };
        visits.iter().all(|&vertex| self.free.contains(vertex) || self.is_passed(vertex))
            && edges.iter().all(|group| group.iter().any(is_open))
            && times.iter().all(is_in_time)
    }

    /// Fills in `ahead`, or `distances` for ways to the door that avoid the head. Gives the largest.
    fn measure_distances(&mut self, way: Way, head: Vertex, pace: &mut Pace) -> Result<u32> {
        let Self { free, queue, .. } = self;
        let (source, distances) = match way {
            Way::From => (head, &mut self.ahead),
            Way::To => (free.graph.door, &mut self.distances),
        };
        for &vertex in free.members() {
            pace.spend(1)?;
            distances[vertex] = UNREACHED;
        }
        (distances[head], distances[source]) = (0, 0);
        queue.clear();
        queue.push(source);
        let (mut done, mut distance) = (0, 0);
        while let Some(&vertex) = queue.get(done) {
            pace.spend(1 + free.graph.degree(vertex) / 8)?;
            done += 1;
            distance = distances[vertex];
            for next in free.beside(way, vertex) {
                if distances[next] == UNREACHED {
                    distances[next] = distance + 1;
                    queue.push(next);
                }
            }
        }
        Ok(distance)
    }

    /// A vertex between the two ends is entered from one neighbour and left by another.
    fn peel_dead_ends(&mut self, head: Vertex, pace: &mut Pace) -> Result<()> {
        self.queue.clear();
        self.queue.extend(self.free.members());
        while let Some(vertex) = self.queue.pop() {
            pace.spend(1)?;
            let is_between =
                vertex != head && vertex != self.free.graph.door && self.free.contains(vertex);
            if is_between && self.free.neighbours(vertex).nth(1).is_none() {
                self.free.remove(vertex);
                self.queue.extend(self.free.neighbours(vertex));
            }
        }
        Ok(())
    }

    /// Fails if the unvisited vertices cannot hold `left` more moves.
    fn bound(&mut self, head: Vertex, left: u32, pace: &mut Pace) -> Result<Option<Failure>> {
        let Self { rules, free, chain, colours, memory, .. } = self;
        let fail = |reason, longest| Ok(Some(Failure { reason, longest }));
        if (rules.contains(Rule::Reach) || rules.contains(Rule::Blocks)) && free.size() <= left {
            return fail(Reason::TooFewCells, free.size() - 1);
        }
        let vertices = free.members();
        let whole = Block { entry: head, exit: free.graph.door, vertices, onward: vertices };
        let blocks = || {
            let is_split = rules.contains(Rule::Blocks);
            chain.blocks().filter(move |_| is_split).chain((!is_split).then_some(whole))
        };
        for is_thorough in [false, true] {
            let (mut longest, mut hash) = (0u32, Memory::hash(&[free.graph.door]));
            let mut is_counted = true;
            for block in blocks() {
                pace.spend(1)?;
                let across = match colours {
                    Some((colouring, matching)) => {
                        let is_coloured =
                            colouring.parity_between(block.entry, block.exit).is_some();
                        let is_worth_it = is_thorough && is_coloured && block.vertices.len() > 4;
                        if is_worth_it && rules.contains(Rule::Matching) {
                            longest_across(colouring, block, matching.unused(block, pace)?)
                        } else if rules.contains(Rule::Colour) {
                            longest_across(colouring, block, [0; 2])
                        } else {
                            UNBOUNDED
                        }
                    }
                    None if rules.contains(Rule::Blocks) => block.vertices.len() as u32 - 1,
                    None => UNBOUNDED,
                };
                longest = longest.saturating_add(across);
                if rules.contains(Rule::Memory) {
                    hash ^= Memory::hash(block.vertices) ^ Memory::hash(&[block.exit]);
                    let state = State { head: block.entry, vertices: block.onward, hash };
                    if let Some(known) = memory.longest(state).filter(|&known| known < longest) {
                        (longest, is_counted) = (known, false);
                    }
                    if block.entry == head && longest >= left && memory.lacks(state, left) {
                        return fail(Reason::Exhausted, longest);
                    }
                }
            }
            if longest < left {
                let is_by_colours = is_counted && !is_thorough && colours.is_some();
                let bounded = Reason::NoneLongerThan(longest.into());
                return fail(
                    if is_by_colours { Reason::TooFewOfOneColour } else { bounded },
                    longest,
                );
            }
        }
        Ok(None)
    }

    fn frame(&self, head: Vertex, is_trimmed: bool) -> Frame {
        let mut untried: SmallVec<[Vertex; 4]> = self.free.beside(Way::From, head).collect();
        // Vertices with few ways on come first, since passed by they would become dead ends. Then
        // those far from the door, which keeps the way to it open.
        if self.rules.contains(Rule::Order) {
            untried.sort_unstable_by_key(|&next| {
                let ways_on = self.free.neighbours(next).take(MOST_WAYS_ON).count();
                (std::cmp::Reverse(ways_on), self.distances[next])
            });
        }
        let size = self.free.size();
        Frame { head, size, untried, longest: 0, is_trimmed, is_forced: false }
    }
}

/// The most moves across a block, if it has this many unusable vertices of each colour.
fn longest_across(colouring: &Colouring, block: Block, unused: [u32; 2]) -> u32 {
    let count = |vertices: &[Vertex], colour: usize| {
        vertices.iter().filter(|&&vertex| colouring.0[vertex] == Some(colour as u8)).count() as u32
    };
    let (ends, dark) = ([block.entry, block.exit], count(block.vertices, 1));
    // All but the ends have a colour.
    let dark = dark - count(&ends, 1);
    let inner = [block.vertices.len() as u32 - 2 - dark, dark];
    let usable = [0, 1].map(|colour| inner[colour].saturating_sub(unused[colour]));
    colouring.longest_alternation(ends, usable)
}
