//! JSON with `nodes`, and `edges` or `links`, as networkx and D3 have it; or a bare list of pairs.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde::Deserialize;
use serde_json::value::RawValue;

use super::{Nodes, Way};
use crate::input::{Found, HEAD_BYTES, Lines, MapError, Symbols, invalid};

/// Values stay text until they are needed, which also tells their line.
type Object<'a> = BTreeMap<String, &'a RawValue>;

/// In a long file, one of the two lists begins after the head.
pub fn signature(head: &str, _: &Symbols) -> bool {
    let lists = ["\"nodes\"", "\"edges\"", "\"links\""].iter().filter(|&key| head.contains(key));
    head.trim_start().starts_with('{') && lists.count() > usize::from(head.len() <= HEAD_BYTES)
}

pub fn read(lines: &mut Lines, found: &mut Found) -> Result<(), MapError> {
    let text = &*lines.whole()?;
    let whole = serde_json::from_str(text);
    let mut last = whole.map_err(|why| invalid(format!("this is not JSON: {why}")))?;
    let nodes = parse(&mut last, Nodes::new(found.notation));
    let at = last.get().as_ptr().addr() - text.as_ptr().addr();
    nodes.map_err(|why| MapError::at_byte(text, at, why))?.finish(found)
}

/// Reads the graph in `item`, and leaves there the part that it looked at last.
fn parse(item: &mut &RawValue, mut nodes: Nodes) -> Result<Nodes, String> {
    let object = |value| Object::deserialize(value).unwrap_or_default();
    let (graph, is_bare) = (object(*item), item.get().starts_with('['));
    let list = |key| Vec::<&RawValue>::deserialize(*graph.get(key)?).ok();
    let lists = Vec::deserialize(*item).ok().map(|pairs| (Vec::new(), pairs));
    let lists = lists.or(list("nodes").zip(list("edges").xor(list("links"))));
    let (declared, edges) = lists.ok_or("a graph has the lists `nodes`, and `edges` or `links`")?;
    let get = |object: &Object, key| object.get(key).map(|value| name(value));
    // D3 knows a node with no id by its place in the list, unless the edges give names.
    let source = edges.first().and_then(|&edge| object(edge).remove("source"));
    let by_place = source.is_none_or(|it| !it.get().starts_with('"'));
    for (place, node) in declared.into_iter().enumerate() {
        *item = node;
        match ["id", "name"].map(|key| get(&object(node), key)) {
            _ if !node.get().starts_with('{') => nodes.declare(Some(&name(node)), None)?,
            [None, label] if by_place => {
                nodes.declare(Some(&place.to_string()), label.as_deref())?
            }
            [id, label] => nodes.declare(id.or(label).as_deref(), None)?,
        }
    }
    for edge in edges {
        *item = edge;
        let (pair, mut edge) = (<[&RawValue; 2]>::deserialize(edge), object(edge));
        let ends = pair.map_or(["source", "target"].map(|key| edge.remove(key)), |it| it.map(Some));
        let ends = ends.map(|end| end.map(name));
        // In a bare list, each edge declares its ends again.
        ends.iter().filter(|_| is_bare).for_each(|end| drop(nodes.declare(end.as_deref(), None)));
        edge.iter().try_for_each(|(key, value)| nodes.collector.set(key, &name(value)))?;
        let directed = get(&edge, "directed").or(get(&graph, "directed"));
        let way = Way::of(directed.is_some_and(|it| it != "false" && it != "0"));
        nodes.join(ends.each_ref().map(Option::as_deref), way)?;
    }
    Ok(nodes)
}

/// A string as it is, a list as the tuple that networkx made it from, and anything else as written.
fn name(value: &RawValue) -> String {
    let tuple = |parts: Vec<&RawValue>| format!("({})", parts.iter().join(", "));
    match value.get().as_bytes()[0] {
        b'[' => Vec::deserialize(value).map_or_else(|_| value.get().into(), tuple),
        b'"' => String::deserialize(value).unwrap_or_else(|_| value.get().into()),
        _ => value.get().into(),
    }
}
