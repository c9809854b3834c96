//! The options for one-way moves and places to visit, and `tempter best`.

use crate::support::Desk;

const ROADS: &str = "from,to,km\na,b,1.5\nb,c,2\nc,d,-0.25\na,c,4\nb,d,0.1\n";

fn desk() -> Desk {
    Desk::with(&[("roads.csv", ROADS)])
}

#[test]
fn each_rule_is_kept_by_each_command() {
    for (rule, counts, lightest) in [
        ("", "2:2 3:2", "1.6"),
        ("--directed", "2:2 3:1", "1.6"),
        ("--via c", "2:1 3:2", "3.25"),
        ("--via c --via b --in-order", "3:1", "6.1"),
        ("--at 1=c", "2:1 3:1", "3.75"),
        ("--via-edge c b", "3:2", "3.25"),
        ("--directed --at 2=b", "none", "none"),
    ] {
        let ask = |command| {
            desk().expect(0, &format!("{command} roads.csv --start a --door d {rule}")).stdout
        };
        assert_eq!(ask("lengths --count").trim(), counts, "{rule}");
        assert_eq!(ask("best --lightest km").trim(), lightest, "{rule}");
        assert_eq!(ask("--steps 2") == "YES\n", counts.starts_with("2:"), "{rule}");
    }
}

#[test]
fn the_best_walks_come_in_order_with_exact_totals() {
    let best =
        |options| desk().expect(0, &format!("best roads.csv --heaviest km {options}")).stdout;
    assert_eq!(best("--start a --door d --top 9"), "6.1\n3.75\n3.25\n1.6\n");
    assert_eq!(best("--start a --door d --steps ..2 --path"), "3.75 a c d\n");
    assert_eq!(best("--start a --door d --steps 1 --top 2"), "none\n");
    assert_eq!(best("--start any --door any --steps 1 --top 2"), "4\n4\n");
    assert_eq!(best("--start any --door any --steps 1 --top 2 --up-to-reversal"), "4\n2\n");
    assert!(best("--tour --start a --json").contains(r#""total":7.5,"bound":7.5"#));
}

#[test]
fn a_rule_that_cannot_be_kept_as_typed_is_refused() {
    for (line, cause) in [
        ("lengths --via z", "the place `z` is no vertex"),
        ("lengths --at 1=b --at 1=c", "cannot be at both b and c"),
        ("lengths --via-edge a d", "no edge leads from a to d"),
        ("lengths --count --directed --up-to-reversal", "cannot be taken for one"),
        ("walks --count --steps 2 --at 0=a --up-to-reversal", "cannot be taken for one"),
        ("best --heaviest miles", "edges have `km`"),
        ("encode --heaviest km", "--format opb or wcnf"),
    ] {
        desk().refuses(&format!("{line} roads.csv --start any --door any"), cause);
    }
}

#[test]
fn costs_that_a_solver_could_not_add_up_are_refused() {
    let pairs = (0..40).flat_map(|one| (0..one).map(move |other| (one, other)));
    let rows = pairs.map(|(a, b)| format!("{a},{b},{}\n", 1_400_000_000_000_001u64 + b));
    let desk = Desk::with(&[("dense.csv", &format!("from,to,km\n{}", String::from_iter(rows)))]);
    let line = "encode dense.csv --format wcnf --heaviest km --tour --start any";
    desk.refuses(line, "too many digits");
}
