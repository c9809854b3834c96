//! Graphs as programming contests give them: `N M`, and then M edges.

use itertools::Itertools;

use super::{Numbered, Way};
use crate::input::{Found, Lines, MapError, invalid, words};
use crate::maze::{Graph, Vertex};

const MOST_GRAPHS: usize = 250_000;

pub fn read(lines: &mut Lines, found: &mut Found) -> Result<(), MapError> {
    // All are held until the last is checked, as a wrong M would shift those after it.
    let (mut graphs, mut total, mut is_closed) = (Vec::<Numbered>::new(), [0, 0], false);
    lines.each(|line| {
        match (words(line.text).take(3).collect_vec().as_slice(), graphs.last_mut()) {
            ([], _) => {}
            _ if is_closed => return Err("this follows `0 0`, which ends the input".into()),
            (edge, Some(graph)) if graph.listed() < graph.stated => {
                graph.push(edge.iter().copied(), Way::Both)?
            }
            (["0", "0"], _) => is_closed = true,
            ([vertices, edges], _) => {
                if graphs.len() == MOST_GRAPHS {
                    return Err(format!("a file has at most {MOST_GRAPHS} graphs"));
                }
                let graph = Numbered::new(vertices, edges, found.notation)?;
                let last = *graph.numbers.end();
                total = [total[0] + u64::from(last), total[1] + graph.stated];
                Graph::check_size(total[0], total[1]).map_err(|why| format!("in all, {why}"))?;
                graphs.push(Numbered { numbers: 0..=last, ..graph });
            }
            _ => return Err("a graph begins with `N M`, its counts of vertices and edges".into()),
        }
        Ok(())
    })?;
    for mut graph in graphs {
        if graph.listed() < graph.stated {
            return Err(graph.miscount());
        }
        let (ends, count) = (graph.collector.edges.as_flattened_mut(), *graph.numbers.end());
        let first = u32::from(!ends.contains(&Vertex(0)));
        if first == 0 && ends.contains(&Vertex(count)) {
            let cause = format!("a graph of {count} vertices cannot have both 0 and {count}");
            return Err(invalid(cause));
        }
        ends.iter_mut().for_each(|end| end.0 -= first);
        let map = Numbered { numbers: first..=first + count - 1, ..graph }.into_map(found)?;
        found.maps.push(map);
    }
    Ok(())
}
