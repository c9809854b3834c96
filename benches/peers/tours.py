#!/usr/bin/env python3
"""Finds a Hamiltonian cycle of a DIMACS graph on one thread, as a peer to compare tempter with.

    pip install python-sat ortools
    python3 benches/peers/tours.py pysat graph.col

`pysat` is CaDiCaL on a variable for each arc, with two cuts for each cycle of a model that has
several. `cp-sat` is the circuit constraint of OR-Tools. Both print what `tempter --path` does.
"""

import argparse
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path

Arc = tuple[int, int]
# The vertex after each vertex, or None if there is no tour.
Successors = dict[int, int] | None


def read_graph(path: Path) -> tuple[int, list[Arc]]:
    """The number of vertices, which are numbered from 1, and each edge in both directions."""
    lines = [line.split() for line in path.read_text(encoding="utf-8-sig").splitlines()]
    size = next(int(words[-2]) for words in lines if words[:1] == ["p"])
    edges = [(int(words[1]), int(words[2])) for words in lines if words[:1] == ["e"]]
    return size, sorted({arc for a, b in edges if a != b for arc in [(a, b), (b, a)]})


def cycle_from(first: int, successors: dict[int, int]) -> list[int]:
    cycle = [first]
    while (onward := successors[cycle[-1]]) != first:
        cycle.append(onward)
    return cycle


def by_lazy_cuts(size: int, arcs: list[Arc]) -> Successors:
    from pysat.card import CardEnc  # type: ignore[import-untyped, unused-ignore]
    from pysat.solvers import Cadical195  # type: ignore[import-untyped, unused-ignore]

    takes = {arc: number for number, arc in enumerate(arcs, 1)}
    near = defaultdict(list)
    for a, b in arcs:
        near[a].append(b)
    solver, variables = Cadical195(), len(arcs)
    for a in range(1, size + 1):
        if not near[a]:
            return None
        for one_of in [takes[a, b] for b in near[a]], [takes[b, a] for b in near[a]]:
            exactly_one = CardEnc.equals(one_of, top_id=variables)
            variables = max(variables, exactly_one.nv)
            solver.append_formula(exactly_one.clauses)
    solver.append_formula([[-takes[a, b], -takes[b, a]] for a, b in arcs if a < b])
    while solver.solve():
        successors = dict(arcs[lit - 1] for lit in solver.get_model() if 0 < lit <= len(arcs))
        left = set(successors)
        while left:
            cycle = set(cycle_from(left.pop(), successors))
            if len(cycle) == size:
                return successors
            left -= cycle
            border = [(a, b) for a in cycle for b in near[a] if b not in cycle]
            if not border:
                return None
            solver.add_clause([takes[a, b] for a, b in border])
            solver.add_clause([takes[b, a] for a, b in border])
    return None


def by_circuit(size: int, arcs: list[Arc]) -> Successors:
    from ortools.sat.python import cp_model  # type: ignore[import-not-found, unused-ignore]

    # The constraint would pass over a vertex that has no arc.
    if len({a for a, _ in arcs}) < size:
        return None
    model = cp_model.CpModel()
    takes = {arc: model.new_bool_var("") for arc in arcs}
    model.add_circuit([(a - 1, b - 1, taken) for (a, b), taken in takes.items()])
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    status = solver.solve(model)
    if status == cp_model.INFEASIBLE:
        return None
    if status not in (cp_model.OPTIMAL, cp_model.FEASIBLE):
        raise SystemExit(f"CP-SAT ended with {solver.status_name(status)}")
    return dict(arc for arc, taken in takes.items() if solver.value(taken))


PEERS: dict[str, Callable[[int, list[Arc]], Successors]] = {
    "pysat": by_lazy_cuts,
    "cp-sat": by_circuit,
}


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("peer", choices=PEERS)
    parser.add_argument("graph", type=Path)
    options = parser.parse_args()
    size, arcs = read_graph(options.graph)
    successors = PEERS[options.peer](size, arcs) if size >= 3 else None
    if successors is None:
        print("NO")
    else:
        print("YES", *cycle_from(1, successors), 1)


if __name__ == "__main__":
    main()
