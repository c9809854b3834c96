//! The formats of graphs that are known, but not read.

use crate::input::{MapError, filled_lines, invalid, words};

/// Refuses such a file by name, before another reader makes something else of it.
pub fn refuse(head: &str) -> Result<(), MapError> {
    let begins = |text, signs: &[&str]| {
        let mut firsts = filled_lines(text).take(100).filter_map(|line| words(line.text).next());
        firsts.any(|word| signs.iter().any(|sign| word.eq_ignore_ascii_case(sign)))
    };
    // networkx writes an edge's data as `{}` or `{'km': 1}`, and code has `graph = {`.
    let opens_dot = |(before, after): (_, &str)| {
        begins(before, &["graph", "digraph", "strict"])
            && !before.contains(['=', '['])
            && !after.starts_with(['{', '}', '\''])
    };
    let (name, reader) = match () {
        () if head.split_once('{').is_some_and(opens_dot) => ("DOT", "nx_pydot.read_dot"),
        () if begins(head, &["*vertices"]) => ("Pajek", "read_pajek"),
        () if head.contains("<gexf") => ("GEXF", "read_gexf"),
        () => return Ok(()),
    };
    Err(invalid(format!(
        "this is {name}, which is not read; networkx converts it: \
         nx.write_gml(nx.{reader}(FILE), \"graph.gml\", str)"
    )))
}
