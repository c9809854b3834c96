//! Which two columns of a table hold the ends of its edges.

use itertools::Itertools;

use super::collector::MOST_COLUMNS;
use crate::input::quote;

/// What the ends are usually called, alone or as in `from_id` and `to_id`.
const USUAL: [(&str, &str); 11] = [
    ("source", "target"),
    ("source", "destination"),
    ("origin", "destination"),
    ("origin", "dest"),
    ("from", "to"),
    ("src", "dst"),
    ("src", "dest"),
    ("start", "end"),
    ("head", "tail"),
    ("node", "neighbor"),
    ("node", "neighbour"),
];

/// How surely two names are those of the ends, the surest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Sign {
    Whole,
    /// Also `start` and `end`, which are as often times.
    Part,
    /// `city1` and `city2`, or `city_a` and `city_b`. Vertices and scores are named so too.
    Numbered,
}

pub(super) fn sign(one: &str, other: &str) -> Option<Sign> {
    let [one, other] = [one, other].map(str::to_ascii_lowercase);
    let same = |one: Option<_>, other| one.filter(|_| one == other);
    let prefix = |(left, right)| same(one.strip_suffix(left), other.strip_suffix(right));
    let suffix = |(left, right)| same(one.strip_prefix(left), other.strip_prefix(right));
    match USUAL.into_iter().find_map(|pair| suffix(pair).or(prefix(pair))) {
        Some("") if one != "start" => Some(Sign::Whole),
        Some(rest) => (!rest.contains("time") && !rest.contains("date")).then_some(Sign::Part),
        None => match [("1", "2"), ("a", "b"), ("u", "v")].into_iter().find_map(prefix)? {
            "" => (one == "u").then_some(Sign::Part),
            "node" | "node_" | "vertex" | "vertex_" => Some(Sign::Part),
            _ => Some(Sign::Numbered),
        },
    }
}

/// Each pair of columns that has such a sign.
pub(super) fn pairs(header: &[String]) -> impl Iterator<Item = (Sign, [usize; 2])> {
    // A grid's first rows come here too, and may have thousands of cells.
    let is_word = |it: &String| {
        it.len() > 1 && it.contains(char::is_alphabetic) || ["u", "v", "U", "V"].contains(&&**it)
    };
    let places = header.iter().positions(is_word).take(100).permutations(2);
    places.filter_map(|at| Some((sign(&header[at[0]], &header[at[1]])?, [at[0], at[1]])))
}

/// The two columns that are `given`, by their numbers from 1 or by their names.
pub(super) fn find(header: &[String], [one, other]: &[String; 2]) -> Option<[usize; 2]> {
    let by_names = named(header, one).zip(named(header, other));
    numbered(one).zip(numbered(other)).or(by_names).map(<[_; 2]>::from)
}

/// The column of weights that is `given`, by its name or by its number from 1.
pub(super) fn weights(header: &[String], given: &str) -> Option<usize> {
    named(header, given).or(numbered(given).filter(|&at| at < header.len()))
}

fn named(header: &[String], name: &str) -> Option<usize> {
    let exact = header.iter().positions(|it| it == name).exactly_one().ok();
    exact.or(header.iter().positions(|it| it.eq_ignore_ascii_case(name)).exactly_one().ok())
}

fn numbered(number: &str) -> Option<usize> {
    number.parse::<usize>().ok()?.checked_sub(1)
}

/// The columns of the ends, in a table whose first row is this, and is or is not its header.
/// With no header they are the first two, if the caller finds only numbers after them.
pub fn end_columns(
    first: &[String],
    is_header: bool,
    given: Option<&[String; 2]>,
) -> Result<[usize; 2], String> {
    let has_whole = pairs(first).any(|(sign, _)| sign == Sign::Whole);
    let surest = pairs(first).filter(|&(sign, _)| (sign == Sign::Whole) == has_whole);
    let ends = match (given, surest.exactly_one()) {
        (Some(given), _) => find(first, given),
        _ if !is_header => Some([0, 1]),
        // Fields differ on whether an arc leaves its head or its tail, and write that one first.
        (_, Ok((_, [head, tail]))) if first[head].eq_ignore_ascii_case("head") => {
            Some([head.min(tail), head.max(tail)])
        }
        (_, Ok((sign, ends))) if sign != Sign::Numbered || ends == [0, 1] => Some(ends),
        _ => (first.len() == 2).then_some([0, 1]),
    };
    ends.filter(|&[one, other]| one != other && one.max(other) < first.len())
        .ok_or_else(|| unclear(first.iter()))
}

pub(super) fn unclear(row: impl Iterator<Item: AsRef<str>>) -> String {
    let columns = row.take(MOST_COLUMNS).map(|it| quote(it.as_ref())).join(", ");
    format!("the columns are {columns}: name an edge's two with --columns A,B, by name or number")
}
