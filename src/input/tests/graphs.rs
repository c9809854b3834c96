//! The formats of graphs.

use std::io::{self, Read};

use itertools::Itertools;

use super::{Trickle, assert_reads, read_all};

const FREE: &str = "start=any|door=any";
const EDGES: &str = "from=edges|start=any|door=any";
const PATH: &str = "3: 1-2 2-3";

#[test]
fn dimacs_is_read_with_its_ends_and_its_faults_name_their_line() {
    assert_reads(&[
        ("c a path\np edge 3 2\ne 1 2\ne 2 3\n", FREE, PATH),
        ("p 3 2\nc NAME : x\n\ne\t1\t2\ne 3 2 7\n", FREE, PATH),
        ("My graph\np col 3 4\ne 1 2\ne 2 1\ne 2 3\ne 3 3\n", FREE, PATH),
        ("p edge 3 2\ne 1 2\ne 2 1\ne 2 3\ne 3 2\n", FREE, PATH),
        ("p edge 4 2\ne 1 2\ne 2 3\nl 5\nt 3 1\n", "", "4: 1-2 2-3 from 3 to 1 T<=5"),
        ("p edge 3 2\ne 1 2\ne 2 3\nt 3 1\n", "door=2", "3: 1-2 2-3 from 3 to 2"),
        ("p edge 3 2\ne 1 2\ne 2 3\n", "", "error: the graph has no start"),
        ("p edge 3 2\ne 1 2\ne 2 3\n", "start=0|door=1", "error: the start `0` is no vertex"),
        ("p edge 3 2\ne 1 2\ne 2 4\n", FREE, "error: line 3: `4` is no vertex"),
        ("p edge 3 2\ne 0 1\ne 1 2\n", FREE, "error: line 2: `0` is no vertex"),
        (
            "c\np edge 3 3\ne 1 2\ne 2 3\n",
            FREE,
            "error: line 2: the header gives 3 edges, and the file lists 2",
        ),
        ("p edge 3 1\ne 1 2\ne 2 3\n", FREE, "error: line 1: the header gives 1 edges"),
        (
            "p edge 3 2\na 1 2\n",
            FREE,
            "error: line 2: an `a` line is an arc, so this is a directed graph",
        ),
        (
            "p sp 3 2\na 1 2 5\n",
            FREE,
            "error: line 1: this `p` line is for arcs, so this is a directed",
        ),
        ("p cnf 3 2\n1 2 0\n", FREE, "error: line 1: this is a formula"),
        ("e 1 2\n", FREE, "error: line 1: a DIMACS graph begins with"),
        ("p edge 2 1\ne 1 2\np edge 2 1\n", FREE, "error: line 3: a file holds one graph"),
    ]);
}

#[test]
fn tsplib_is_read_in_both_its_forms() {
    let header = "NAME : x\nTYPE: HCP\nCOMMENT : 1 2 3\nDIMENSION : 3\nEDGE_DATA_FORMAT :";
    let file = |rest| format!("{header} {rest}");
    assert_reads(&[
        (&file("EDGE_LIST\nEDGE_DATA_SECTION\n 1 2\n 2 3\n-1\nEOF\n"), FREE, PATH),
        (&file("ADJ_LIST\nEDGE_DATA_SECTION\n2 1\n3 -1\n3 2 -1\n-1\n"), FREE, PATH),
        (
            &file("EDGE_LIST\nEDGE_DATA_SECTION\n1 2\n2 3\n"),
            FREE,
            "error: line 8: the edges end without",
        ),
        (
            &file("EDGE_LIST\nEDGE_DATA_SECTION\n1 2 3\n-1\n"),
            FREE,
            "error: line 7: an edge of an EDGE_LIST",
        ),
        (&file("EDGE_LIST\nEDGE_DATA_SECTION\n1 4\n-1\n"), FREE, "error: line 7: `4` is no vertex"),
        (
            &file("EDGE_LIST\nEDGE_DATA_SECTION\n1 2\n-1\n2 3\n"),
            FREE,
            "error: line 9: `2` follows the end",
        ),
        ("TYPE : ATSP\n", FREE, "error: line 1: this TYPE has arcs, so this is a directed graph"),
        ("TYPE : TSP\n", FREE, "error: line 1: only `TYPE : HCP` is read"),
    ]);
}

#[test]
fn a_list_of_edges_is_read_as_programs_write_it() {
    assert_reads(&[
        ("# a path\n1 2\n\n2\t3 # the last\n3,2\n3 3\n", EDGES, PATH),
        ("1 2 {}\n2 3 {'weight': 1, 'kind': '#'}\n", FREE, PATH),
        ("1 2 0,5\n2 3 1,5\n", EDGES, PATH),
        ("Source;Target;Weight\n1;2;0,5\n2;3;1,5\n;;\n", FREE, PATH),
        (",source,target\n0,1,2\n1,2,3\n", FREE, PATH),
        ("\"\",\"from\",\"to\"\n\"1\",\"a\",\"b\"\n\"2\",\"b\",\"c\"\n", FREE, "3: a-b b-c"),
        ("My small graph\nu v\n1 2\n2 3\n", EDGES, PATH),
        ("node1,node2\na,b\nb,c\n", EDGES, "3: a-b b-c"),
        ("node1,node2\nnode3,node4\n", EDGES, "4: node1-node2 node3-node4"),
        ("source target\ntarget a\n", EDGES, "3: source-target target-a"),
        ("Roads\nkm,target,source\n5,2,1\n7,3,2\n", FREE, PATH),
        (",0,1\n0,1,2\n1,2,3\n", EDGES, PATH),
        (",1,2\n,2,3\n", EDGES, PATH),
        ("Roads of France\na b\nb c\n", EDGES, "3: a-b b-c"),
        ("a,b\nb,c;d\n", EDGES, "3: a-b b-c;d"),
        ("source,target,km\n,a,1\n", FREE, "error: line 2: an edge is two names"),
        ("source,target\n", FREE, "error: the list has no edge"),
        ("a b\nc d\n", EDGES, "4: a-b c-d"),
        ("01 1\n1 2.0\n", EDGES, "3: 01-1 1-2.0"),
        ("1.0,2\n2.0,3\n", EDGES, "error: `2` and `2.0` are one vertex, or two"),
        ("a Z\u{e9}\nZe\u{301} b\n", EDGES, "error: `Z\u{e9}` and `Ze"),
        ("a Ze\u{301}\nZe\u{301} b\n", EDGES, "3: a-Ze\u{301} Ze\u{301}-b"),
        ("a - b\nb <-> c\n", EDGES, "3: a-b b-c"),
        ("A1 A2\nB1 B2\n", EDGES, "4: A1-A2 B1-B2"),
        ("%%MatrixMarket\n3 3 2\n3 2\n2 1\n", EDGES, "3: 3-2 2-1"),
        ("u,v\na,b\nb,c\n", EDGES, "3: a-b b-c"),
        ("id_from,id_to\na,b\nb,c\n", FREE, "3: a-b b-c"),
        ("1 2\n2 3 0.5\n", EDGES, PATH),
        ("1 2 7\n2 3 5\n3 4 1\n", EDGES, "4: 1-2 2-3 3-4"),
        ("source,target,km\n1,4,7\n2,4,5\n3,4,1\n", FREE, "4: 1-4 4-2 4-3"),
        ("  source  target\n0  1  2\n1  1  3\n2  2  3\n", FREE, "error: the first column numbers"),
        ("0,1,2\n1,1,3\n2,2,3\n", EDGES, "error: the first column numbers the rows"),
        ("1 2 3 4\n2 3\n3 4\n", EDGES, "error: line 2: this line has more or fewer words"),
        (
            "Ayr Bath {}\nAyr New York {}\n",
            FREE,
            "error: line 2: this line has more or fewer words",
        ),
        ("Ayr,Room #2\nAyr,Room #3\n", EDGES, "error: line 1: this `#` is part of a name"),
        ("New York, \"Paris, TX\"\n\"C#\",New York\n", EDGES, "3: New York-Paris, TX New York-C#"),
        (
            "(0, 0) (0, 1) {}\n(0, 1) (1, 1) {}\n",
            "start=0,0|door=(1, 1)",
            "3: (0, 0)-(0, 1) (0, 1)-(1, 1) from (0, 0) to (1, 1)",
        ),
        ("1 2\n3\n", EDGES, "error: line 2: an edge is two names"),
        ("a,b\nc\nb,c\n", EDGES, "error: line 2: an edge is two names"),
        ("New York,Boston\nSan Jose\n", EDGES, "error: line 2: this line is one name with a blank"),
        ("Java,C#\n", EDGES, "error: line 1: this `#` is part of a name"),
        ("3 2\n0 1\n1 2\n", EDGES, "error: line 1: `3 2` is an edge, or the counts"),
        ("a -> b\n", EDGES, "error: line 1: this line is an arc, so this is a directed graph"),
        ("# Directed graph: web.txt\n1 2\n", EDGES, "error: line 1: this comment says `Directed`"),
        ("# nothing\n", EDGES, "error: the list has no edge"),
    ]);
    let latin = read_all(&b"Z\xFCrich Bern\n"[..], EDGES);
    assert!(latin.contains("save the file as UTF-8"), "{latin}");
}

#[test]
fn another_notation_is_not_taken_for_a_list_of_edges() {
    let (counts, torn) = ("is an edge, or the counts", "is no name, but a piece of");
    for (text, cause) in [
        ("4 3\n1 2\n2 3\n3 1\n", counts),
        ("5 3\n0 1\n1 2\n2 3\n", counts),
        ("5 4\n1 2\n2 3\n3 4\n1 5\n", counts),
        ("New York Boston\nBoston LA\nLA Reno\n", "more or fewer words"),
        ("[0, 1],\n[1, 2],\n[2, 0],\n", torn),
        ("[[0,1],[1,2],[2,0]]\n", torn),
        ("edges = [(0, 1), (1, 2)]\n", torn),
        ("[[0 1]\n [1 2]]\n", torn),
        ("1: 2 3\n2: 1 3\n3: 1 2\n", torn),
        ("a: b\nb: c\nc: a\n", torn),
        ("a | b\nb | c\nc | a\n", "`|` is on every line"),
        ("Ayr to Bath\nBath to Cork\n", "`to` is on every line"),
        ("e 1 2\ne 2 3\ne 3 1\n", "`e` is on every line"),
        ("0 1 1\n1 0 1\n1 1 0\n", "adjacency matrix"),
        (",a,b,c\na,0,0,2.5\nb,0,0,1\nc,2.5,1,0\n", "adjacency matrix"),
    ] {
        let read = read_all(text.as_bytes(), EDGES);
        assert!(read.starts_with("error") && read.contains(cause), "{text:?}: {read}");
    }
    assert_reads(&[
        ("3 2\n1 2\n2 3\n", EDGES, "3: 3-2 2-1"),
        ("a — b\nb ↔ c\n", EDGES, "3: a-b b-c"),
        ("0 1 5\n0 2 7\n", EDGES, "3: 0-1 0-2"),
        ("from,to,km\nhub,a,5\nhub,b,7\n", EDGES, "3: hub-a hub-b"),
        ("Roads [in km]\nx[1] x[2]\n", EDGES, "2: x[1]-x[2]"),
    ]);
}

#[test]
fn a_long_file_reads_the_same_in_any_pieces() {
    let edges = (1..20_000).map(|at| format!("e {at} {}\r\n", at + 1)).join("");
    let text = format!("p edge 20000 19999\r\n{edges}e 1 x\r\n");
    for size in [7, 4096, 1 << 20] {
        let read = read_all(Trickle(text.as_bytes(), size), FREE);
        assert!(read.starts_with("error: line 20001: `x` is no vertex"), "{read}");
    }
}

#[test]
fn a_graph_of_many_vertices_has_just_the_edges_of_its_file() {
    let mut random = fastrand::Rng::with_seed(1010);
    let edges = (0..20_000).map(|_| [(); 2].map(|()| random.u32(1..=20_000))).collect_vec();
    let lines = edges.iter().map(|[one, other]| format!("e {one} {other}\n")).join("");
    let proper = edges.iter().filter(|[one, other]| one != other);
    let distinct = proper.map(|[one, other]| (one.min(other), one.max(other))).sorted().dedup();
    let expected = distinct.map(|(one, other)| format!("{one}-{other}")).join(" ");
    let read = read_all(format!("p edge 20000 20000\n{lines}").as_bytes(), FREE);
    assert!(read == format!("20000: {expected}"));
}

#[test]
fn a_graph_past_the_limit_is_refused_at_its_header() {
    for (header, cause) in [
        ("p edge 33554433 1\n", "from 1 to 33554432 vertices"),
        ("p edge 5 134217729\n", "at most 134217728 edges"),
        ("TYPE : HCP\nDIMENSION : 99999999999\n", "from 1 to 33554432 vertices"),
    ] {
        let read = read_all(header.as_bytes().chain(io::repeat(b'\n')), FREE);
        assert!(read.contains(cause), "{read}");
    }
}
