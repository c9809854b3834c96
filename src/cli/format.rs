//! The forms in which `solve`, `lengths --longest` and `best` print what they found.

use std::borrow::Cow;
use std::io::Write;
use std::path::PathBuf;

use serde_json::value::RawValue;

use super::Status;
use super::output::write_text;
use super::pipeline::Printout;
use crate::{
    Best, DecidedBy, Drawing, Explanation, Graph, GraphCase, Limits, Reason, Verdict, Walk, Weight,
};

#[derive(clap::Args)]
pub(super) struct Format {
    /// Print the walk after each answer, as in `YES RRDD`, or in a graph `YES 1 5 9`
    #[arg(long)]
    path: bool,

    /// Draw the walk, or say why there is none
    #[arg(long)]
    show: bool,

    /// Print one JSON object per case
    #[arg(long, conflicts_with = "show")]
    pub json: bool,

    /// Draw each maze with its walk, or what rules one out, as case-K.svg here
    #[arg(long, value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    pub svg: Option<PathBuf>,
}

/// What was found for one case.
pub(super) struct Finding<'a> {
    pub number: u64,
    pub graph: &'a Graph,
    /// `None` if the question was for the longest walk, or the best.
    pub steps: Option<u64>,
    pub verdict: &'a Verdict,
    /// The longest walk found, if a limit ended the search for it.
    pub best: Option<&'a Walk>,
    /// The totals, if the question was for the best walk.
    pub weighed: Option<&'a Best>,
    pub method: &'static str,
    pub decided_by: Option<DecidedBy>,
}

/// The object of `--json`. Scripts read it, so fields are only ever added.
#[serde_with::skip_serializing_none]
#[derive(serde::Serialize)]
struct Record<'a> {
    case: u64,
    rows: Option<u32>,
    columns: Option<u32>,
    steps: Option<u64>,
    verdict: &'static str,
    method: &'static str,
    /// Absent unless it was asked for, and then null unless it is known.
    longest: Option<Option<u64>>,
    /// A number with all its digits.
    total: Option<Box<RawValue>>,
    bound: Option<Box<RawValue>>,
    path: Option<String>,
    vertices: Option<Vec<String>>,
    reason: Option<&'a str>,
    longest_found: Option<u64>,
    upper_bound: Option<u64>,
    nearest: Option<u64>,
    decided_by: Option<String>,
}

impl Format {
    pub fn prepare(&self) -> anyhow::Result<()> {
        self.svg.as_deref().map_or(Ok(()), super::output::create_dir)
    }

    /// Refuses, before any work on it, a graph that cannot be printed as asked.
    #[inline]
    pub fn accept(&self, graph: &Graph) -> anyhow::Result<()> {
        let is_drawable = self.svg.is_none() || graph.size().is_some();
        anyhow::ensure!(is_drawable, "--svg draws only mazes; --path prints a walk in a graph");
        Ok(())
    }

    /// Writes a YES or a NO, if that is all there is to print, and says whether it was.
    #[inline]
    pub fn write_verdict_alone(&self, out: &mut Printout, verdict: &Verdict) -> bool {
        let has_options = self.path || self.explains();
        let Some(is_yes) = verdict.is_yes().filter(|_| !has_options) else { return false };
        out.text.extend_from_slice(if is_yes { b"YES\n" } else { b"NO\n" });
        true
    }

    /// `limits` are those left for the case, and bound the explanation of a NO.
    #[inline]
    pub fn write(
        &self,
        out: &mut Printout,
        found: &Finding,
        limits: impl FnOnce() -> Limits,
    ) -> anyhow::Result<Status> {
        if !self.json {
            out.text.extend_from_slice(found.answer().as_bytes());
            if let Some(walk) = found.verified().filter(|_| self.path) {
                write!(out.text, " {walk}")?;
            }
            out.text.push(b'\n');
        }
        if self.explains() {
            self.explain(&mut out.text, found, None, &limits())?;
        }
        let Verdict::Unknown(undecided) = found.verdict else { return Ok(Status::Done) };
        if !self.show && !self.json {
            out.notes.push(format!("case {}: {undecided}{}", found.number, found.totals()));
        }
        Ok(Status::Unknown)
    }

    /// Writes the walk of a listing that has this `place` in it, or that a limit has ended it.
    pub fn write_listed(
        &self,
        out: &mut Vec<u8>,
        found: &Finding,
        place: u64,
    ) -> anyhow::Result<()> {
        match found.verified() {
            _ if self.json => {}
            Some(_) if self.show => {}
            Some(walk) => writeln!(out, "{walk}")?,
            None => return Ok(writeln!(out, "UNKNOWN")?),
        }
        if self.explains() {
            self.explain(out, found, Some(place), &Limits::default())?;
        }
        Ok(())
    }

    #[inline]
    fn explains(&self) -> bool {
        self.show || self.json || self.svg.is_some()
    }

    fn explain(
        &self,
        out: &mut Vec<u8>,
        found: &Finding,
        place: Option<u64>,
        limits: &Limits,
    ) -> anyhow::Result<()> {
        let Finding { number, graph, steps, method, .. } = *found;
        let mut explanation = None;
        let is_unexplained = steps.is_none() && (found.weighed.is_some() || graph.has_visits());
        let reason = match found.verdict {
            Verdict::Yes(_) => None,
            Verdict::ClaimedYes => Some("the program said so, and gave no walk".into()),
            Verdict::No(_) if is_unexplained => Some("no walk is as asked".into()),
            Verdict::No(why) => {
                let case = GraphCase { graph: graph.clone(), steps: steps.unwrap_or(0) };
                Some(explanation.insert(Explanation::of(&case, *why, limits)?).to_string())
            }
            Verdict::Unknown(undecided) => Some(format!("{undecided}{}", found.totals())),
        };
        let nearest = explanation.as_ref().and_then(|why| why.nearest);
        let shaded = explanation.as_ref().map_or(&[][..], |why| &why.shaded);
        let legend = explanation.as_ref().filter(|_| !shaded.is_empty()).map(|why| why.legend);
        let legend = legend.map(|legend| format!("shaded: {legend}\n"));
        let advice = nearest.map(|steps| format!("the nearest T that works is {steps}\n"));
        let remarks: String = legend.into_iter().chain(advice).collect();
        let wanted = if found.weighed.is_some() { "the best walk" } else { "the longest walk" };
        let question = steps.map_or(wanted.into(), |steps| format!("T = {steps}"));
        let why = reason.as_ref().map(|reason| format!(": {reason}")).unwrap_or_default();
        let heading = format!("case {number}, {question}, by {method}{why}");
        let drawing = Drawing::of(graph, found.walk()).map(|drawing| drawing.shading(shaded));
        if self.show {
            let listed = || found.walk().map(|walk| format!("{walk}\n")).unwrap_or_default();
            let picture = drawing.map_or_else(listed, |drawing| drawing.to_string());
            writeln!(out, "{heading}\n{picture}{remarks}")?;
        } else if self.json {
            serde_json::to_writer(&mut *out, &found.record(reason.as_deref(), nearest))?;
            writeln!(out)?;
        }
        let Some((folder, drawing)) = self.svg.as_ref().zip(drawing) else { return Ok(()) };
        let svg = drawing.svg(&format!("{}: {heading}\n{remarks}", found.answer()));
        let place = place.map(|place| format!("-{place}")).unwrap_or_default();
        write_text(&folder.join(format!("case-{number}{place}.svg")), svg)
    }
}

/// The verdict of a search for the best walk that ran to its end.
pub(super) fn verdict_of(best: &Option<Walk>) -> Verdict {
    best.clone().map_or(Verdict::No(Reason::Unreachable), Verdict::Yes)
}

impl<'a> Finding<'a> {
    pub fn new(number: u64, graph: &'a Graph, verdict: &'a Verdict, method: &'static str) -> Self {
        let (steps, best, weighed, decided_by) = (None, None, None, None);
        Self { number, graph, steps, verdict, best, weighed, method, decided_by }
    }

    /// The walk of a YES.
    #[inline]
    fn verified(&self) -> Option<&Walk> {
        match self.verdict {
            Verdict::Yes(walk) => Some(walk),
            _ => None,
        }
    }

    fn walk(&self) -> Option<&Walk> {
        self.verified().or(self.best)
    }

    /// What is known of the best total at a limit.
    fn totals(&self) -> String {
        let Some(Best { total, bound, .. }) = self.weighed else { return String::new() };
        let total = total.iter().map(|it| format!("; the best walk found has a total of {it}"));
        let bound = bound.iter().map(|it| format!("; no total is better than {it}"));
        total.chain(bound).collect()
    }

    /// The verdict, the longest length or the best total.
    #[inline]
    fn answer(&self) -> Cow<'static, str> {
        match (self.steps, self.verdict, self.weighed) {
            (None, Verdict::Yes(_), Some(Best { total: Some(total), .. })) => {
                total.to_string().into()
            }
            (None, Verdict::Yes(walk), _) => walk.steps().to_string().into(),
            (None, Verdict::No(_), _) => "none".into(),
            _ => self.verdict.word().into(),
        }
    }

    fn record(&self, reason: Option<&'a str>, nearest: Option<u64>) -> Record<'a> {
        let undecided = match self.verdict {
            Verdict::Unknown(undecided) => Some(undecided),
            _ => None,
        };
        let (graph, (rows, columns)) = (self.graph, self.graph.size().unzip());
        let names =
            |walk: &Walk| walk.vertices(graph).map(|at| graph.name(at).to_string()).collect();
        let number = |it: &Option<Weight>| RawValue::from_string(it.as_ref()?.to_string()).ok();
        Record {
            case: self.number,
            rows,
            columns,
            steps: self.steps.or(self.weighed.and(self.walk()).map(Walk::steps)),
            verdict: self.verdict.word(),
            method: self.method,
            longest: (self.steps.is_none() && self.weighed.is_none())
                .then(|| self.verified().map(Walk::steps)),
            total: self.weighed.and_then(|it| number(&it.total)),
            bound: self.weighed.and_then(|it| number(&it.bound)),
            path: self.walk().filter(|_| rows.is_some()).map(Walk::to_string),
            vertices: self.walk().filter(|_| rows.is_none()).map(names),
            reason,
            longest_found: undecided.and_then(|known| known.longest_found),
            upper_bound: undecided.and_then(|known| known.upper_bound),
            nearest,
            decided_by: self.decided_by.map(|by| by.to_string()),
        }
    }
}

/// Starts the clock of a case. The function gives the limits that are left for it when called.
#[inline]
pub(super) fn time_left(limits: &Limits) -> impl FnOnce() -> Limits {
    let started = limits.timeout.map(|timeout| (timeout, std::time::Instant::now()));
    move || {
        let mut left = limits.clone();
        left.timeout = started.map(|(timeout, started)| timeout.saturating_sub(started.elapsed()));
        left
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    /// Finding the nearest T takes time, so it shows whether the explanation had any.
    #[test]
    fn one_time_limit_covers_a_case_and_its_explanation() {
        let hall = Graph::grid(12, 12, |_| true).unwrap();
        let [start, door] = [0, 143].map(crate::Vertex);
        let ends = crate::Ends { start: crate::Start::At(start), door: crate::Door::At(door) };
        let (graph, verdict) = (&hall.with_ends(ends).unwrap(), &Verdict::No(Reason::Parity));
        let found = Finding { steps: Some(141), ..Finding::new(1, graph, verdict, "dfs") };
        let format = Format { path: false, show: false, json: true, svg: None };
        for (milliseconds, is_time_left) in [(600_000, true), (300, false)] {
            let timeout = Some(Duration::from_millis(milliseconds));
            let (limits, mut out) = (Limits { timeout, ..Limits::default() }, Printout::default());
            let left = time_left(&limits);
            std::thread::sleep(Duration::from_millis(300));
            format.write(&mut out, &found, left).unwrap();
            assert_eq!(String::from_utf8(out.text).unwrap().contains("nearest"), is_time_left);
        }
    }
}
