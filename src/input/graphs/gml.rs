//! GML (M. Himsolt, "GML: A portable Graph File Format"): keys, each with a value or a `[ list ]`.

use std::borrow::Cow;

use itertools::Itertools;
use quick_xml::escape::unescape;
use rustc_hash::FxHashMap;

use super::{Nodes, Way};
use crate::input::{Found, Lines, MapError, Symbols};

/// `graph [` and a key, under at most a few pairs such as `Creator "me"`.
pub fn signature(mut head: &str, _: &Symbols) -> bool {
    let mut tokens = std::iter::from_fn(|| token(&mut head)).take(20).tuple_windows();
    tokens.any(|it| matches!(it, ("graph", "[", key) if key.starts_with(char::is_alphabetic)))
}

/// Takes a bracket, a word or a string with its quotes off the text.
fn token<'a>(rest: &mut &'a str) -> Option<&'a str> {
    *rest = rest.trim_start();
    while rest.starts_with('#') {
        *rest = rest.trim_start_matches(|it| it != '\n' && it != '\r').trim_start();
    }
    let length = match rest.chars().next()? {
        '[' | ']' => 1,
        '"' => rest[1..].find('"').map_or(rest.len(), |inside| inside + 2),
        _ => rest.find(|it: char| it.is_whitespace() || "[]\"".contains(it)).unwrap_or(rest.len()),
    };
    let token;
    (token, *rest) = rest.split_at(length);
    Some(token)
}

pub fn read(lines: &mut Lines, found: &mut Found) -> Result<(), MapError> {
    let text = &*lines.whole()?;
    let mut rest = text;
    let nodes = parse(&mut rest, Nodes::new(found.notation))
        .map_err(|why| MapError::at_byte(text, text.len() - rest.len(), why));
    nodes?.finish(found)
}

fn parse(rest: &mut &str, mut nodes: Nodes) -> Result<Nodes, String> {
    // The keys of the lists that are open, and the pairs of the node or edge among them.
    let (mut open, mut pairs) = (Vec::new(), FxHashMap::<_, Cow<str>>::default());
    let mut way = None;
    while let Some(key) = token(rest) {
        if key == "]" {
            let get = |key| pairs.get(key).map(|value| &**value);
            match (&open[..], way) {
                ([], _) => return Err("this `]` closes no list".into()),
                (["graph", "node"], _) => nodes.declare(get("id"), get("label").or(get("name")))?,
                (["graph", "edge"], Some(way)) => {
                    let way = get("directed").map_or(way, |it| Way::of(it != "0"));
                    nodes.join([get("source"), get("target")], way)?;
                }
                _ => {}
            }
            open.pop();
            continue;
        }
        let value = token(rest).filter(|&it| it != "]" && !key.starts_with(['[', '"']));
        let value = value.ok_or("GML is pairs of a key and its value, and this is none")?;
        match (&open[..], key, value) {
            ([], "graph", _) if way.replace(Way::Both).is_some() => {
                return Err("a file holds one graph, and this is a second".into());
            }
            (.., "[") if open.len() == 100 => {
                return Err("the lists are nested too deeply".into());
            }
            (_, _, "[") => {
                if open.len() == 1 {
                    pairs = FxHashMap::default();
                }
                open.push(key);
            }
            (["graph"], "directed", _) if value != "0" => {
                if !nodes.collector.edges.is_empty() {
                    return Err("`directed` must come before the edges".into());
                }
                way = Some(Way::Forward);
            }
            (["graph", list], _, _) => {
                let value = value.trim_matches('"');
                if *list == "edge" && !matches!(key, "id" | "source" | "target" | "directed") {
                    nodes.collector.set(key, value)?;
                }
                pairs.insert(key, unescape(value).unwrap_or(value.into()));
            }
            _ => {}
        }
    }
    open.is_empty().then_some(nodes).ok_or("a list is not closed: is the file cut short?".into())
}
