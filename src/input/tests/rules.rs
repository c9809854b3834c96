//! Direction, places to visit and weights, in each format that has them.

use super::assert_reads;

const FREE: &str = "start=any|door=any";
const WEIGHT: &str = "start=any|door=any|weights=weight";
const GML: &str =
    "graph [ directed 1 node [ id 1 ] node [ id 2 ] edge [ source 1 target 2 weight 5 ] ]";
const JSON: &str =
    r#"{"directed":true,"nodes":[1,2],"links":[{"source":1,"target":2,"weight":5}]}"#;
const MATRIX: &str = "%%MatrixMarket matrix coordinate real general\n2 2 1\n1 2 .5e1\n";
const DATA: &str = "<data key='d'> <!-- km --> 5.<![CDATA[0]]> </data>";

#[test]
fn a_file_keeps_its_directions_and_weights_unless_the_user_says_otherwise() {
    let graphml = |default, data| {
        format!(
            "<graphml><key id='d' for='edge' attr.name='weight'><default>{default}</default></key>\
             <graph><node id='1'/><node id='2'/><edge source='1' target='2' directed='true'>{data}\
             </edge></graph></graphml>"
        )
    };
    let (plain, undirected) = (format!("{FREE}|from=edges"), format!("{WEIGHT}|directed=false"));
    let tables = ["source,target,type,weight\n1,2,Directed,5\n", "p sp 2 1\na 1 2 5\n"];
    let others = [GML, JSON, MATRIX, &graphml(5, ""), &graphml(4, DATA)];
    for text in tables.into_iter().chain(others) {
        assert_reads(&[
            (text, FREE, "2: 1>2"),
            (text, WEIGHT, "2: 1>2 1>2=5"),
            (text, &undirected, "2: 1-2 1-2=5"),
        ]);
    }
    assert_reads(&[
        ("# Directed graph: web.txt\n1 2\n", &plain, "2: 1>2"),
        ("source,target,directed\n1,2,False\n2,3,True\n", FREE, "3: 1-2 2>3"),
        ("2 1\n2 3\n", &format!("{plain}|directed=true"), "3: 2>1 2>3"),
        (&graphml(4, "<data key='d'>1&#50;</data>"), WEIGHT, "error: line 1: the `weight` `1&` is"),
        ("p edge 3 2\na 2 1\ne 2 3\n", FREE, "3: 2>1 2-3"),
    ]);
}

#[test]
fn a_weight_is_a_number_or_an_error_that_lists_the_columns() {
    let [km, third] = ["KM", "3"].map(|column| format!("{FREE}|from=edges|weights={column}"));
    assert_reads(&[
        ("from;to;km\na;b;-1,50\n", &km, "2: a-b a-b=-1.5"),
        ("a b 7\n", &third, "2: a-b a-b=7"),
        ("a b {'n': 'x y', 'weight': np.float64(0.1)}\n", WEIGHT, "2: a-b a-b=0.1"),
        ("from;to;km\na;b;1,5\nb;c;1.500\n", &km, "error: line 3: some weights have a point"),
        ("from,to,km\na,b,\"1,500\"\n", &km, "error: line 2: the `km` `1,500` is no number"),
        ("from,to,km\na,b,1\nb,c,\n", &km, "error: line 3: this edge has no weight `km`"),
        (
            "from,to,km\na,b,1\n",
            WEIGHT,
            "error: line 2: this edge has no weight `weight`; edges have `km`",
        ),
        ("1 2 1\nSD\n", "weights=km", "error: a grid has no weights"),
    ]);
}

#[test]
fn the_symbols_of_a_grid_become_its_rules() {
    let rooms = "+--+--+\n|12|3 |\n+  +  +\n|     |\n+--+--+\n";
    assert_reads(&[
        ("S>.\n^.D\n", "arrows=", "S>. ^.D"),
        ("1 3 2\nS>D\n", "arrows=|floor=>", "S>D T=2"),
        ("1 3 2\nS.D\n", "via=0,1", "S.D via 0,1 T=2"),
        ("SK\nKD\n", "via=K", "S. .D via 0,1 via 1,0"),
        (". 30 0\n4 . 12\n", "numbers=order", ".D. S.. then 1,0 then 1,2 then 0,1"),
        ("0,2.0,0\n0,0,6\n", "numbers=moves", "... ..D 1=0,1 5=1,2"),
        ("1 0 X\nX 0 2\n", "numbers=order", "S.X X.D then 0,0 then 1,2"),
        (
            "1 . 2\n. . .\n\n2 . 1\n. . .\n",
            "numbers=order",
            "S.D ... then 0,0 then 0,2 / D.S ... then 0,2 then 0,0",
        ),
        ("1 . 2\n. . .\n\n3 . 4\n. . .\n", "numbers=order", "error: line 3: with this empty line"),
        (rooms, "numbers=order", "DS .. 0,0|0,1 then 0,1 then 0,0"),
        ("1.2\n..2\n", "numbers=moves", "error: the number 2 stands twice"),
        ("SK\nKD\n", "via=K|via=D|in-order=", "error: one place is wanted"),
        ("S.\n.D\n", "via=K", "error: the grid has no place: no cell is `K`"),
        ("1 3 2\nS>D\n", "arrows=|from=judge", "error: judge input has no arrows"),
        ("1 2 1\nSD\n", "directed=true", "error: a grid is made one-way by --arrows"),
    ]);
}

#[test]
fn the_fixed_edges_of_tsplib_are_required() {
    let (header, edges) = ("TYPE : HCP\nDIMENSION : 3\n", "EDGE_DATA_SECTION\n1 2\n2 3\n-1\n");
    assert_reads(&[
        (&format!("{header}{edges}FIXED_EDGES :\n3 2\n-1\nEOF\n"), FREE, "3: 1-2 2-3 over 2-3"),
        (&format!("{header}FIXED_EDGES_SECTION\n1 2\n-1\n{edges}"), FREE, "3: 1-2 2-3 over 1-2"),
    ]);
}
