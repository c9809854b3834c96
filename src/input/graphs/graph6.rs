//! graph6, sparse6 and digraph6 (B. McKay, <https://users.cecs.anu.edu.au/~bdm/data/formats.txt>).

use super::{Collector, Way};
use crate::input::{Lines, Map, MapError, Notation, Symbols, is_blank};
use crate::maze::{Graph, Vertex};

const HEADERS: [&str; 3] = [">>graph6<<", ">>sparse6<<", ">>digraph6<<"];

pub fn signature(head: &str, _: &Symbols) -> bool {
    HEADERS.iter().any(|header| head.trim_start().starts_with(header))
}

/// The graph of the next line that has one.
pub fn read(lines: &mut Lines, notation: &Notation) -> Result<Option<Map>, MapError> {
    while let Some(line) = lines.next_line()? {
        let text = line.text.trim_matches(is_blank);
        let text = HEADERS.iter().find_map(|header| text.strip_prefix(header)).unwrap_or(text);
        if !text.is_empty() {
            let graph = decode(text, notation).map_err(|why| line.fault(why))?;
            return Ok(Some(Map::new(graph)));
        }
    }
    Ok(None)
}

fn decode(text: &str, notation: &Notation) -> Result<Graph, String> {
    const FAULT: &str = "this is no whole graph in graph6, sparse6 or digraph6";
    let (kind, body) = text.as_bytes().split_at(text.starts_with([':', '&']).into());
    let (count_bits, body) = match body {
        _ if !body.iter().all(|byte| (b'?'..=b'~').contains(byte)) => return Err(FAULT.into()),
        [b'~', b'~', rest @ ..] => (36, rest),
        [b'~', rest @ ..] => (18, rest),
        _ => (6, body),
    };
    let mut bits = body.iter().flat_map(|byte| (0..6).rev().map(move |at| (byte - b'?') >> at & 1));
    let mut take =
        |width| (0..width).try_fold(0, |high, _| Some(high << 1 | u64::from(bits.next()?)));
    let count = take(count_bits).ok_or(FAULT)?;
    Graph::check_size(count, 0).map_err(|why| why.to_string())?;
    let (mut collector, way) = (Collector::new(notation), Way::of(kind == b"&"));
    let mut push = |from: u64, to: u64| collector.push([from, to].map(|it| Vertex(it as u32)), way);
    if kind == b":" {
        let (width, mut current) = (count.next_power_of_two().ilog2(), 0);
        // The padding is too short for a pair, or leads past the last vertex.
        while let Some((step, other)) = take(1).zip(take(width)).filter(|it| current + it.0 < count)
        {
            current += step;
            if other > current { current = other } else { push(other, current)? }
        }
    } else {
        for from in 0..count {
            for to in 0..if way == Way::Both { from } else { count } {
                if take(1).ok_or(FAULT)? == 1 {
                    push(from, to)?;
                }
            }
        }
    }
    if take(6).is_some() {
        return Err(FAULT.into());
    }
    collector.into_graph(count as u32).map_err(|why| why.to_string())
}
