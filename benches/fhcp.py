#!/usr/bin/env python3
"""Counts the graphs in which tempter and two peers find a Hamiltonian cycle, each on one thread.

    pip install python-sat ortools
    benches/fhcp.py FOLDER > times.csv

FOLDER holds DIMACS graphs, *.col, that all have such a cycle, as those of the FHCP Challenge Set
do. Each run is a process of its own, timed by the clock, and its cycle is replayed. The runs go to
standard output, and a table of the counts to standard error. It exits with 1 if a run was wrong or
failed. TEMPTER names the binary, if it is not on the PATH.
"""

import argparse
import csv
import os
import shutil
import subprocess
import sys
import time
from collections import Counter
from itertools import pairwise
from pathlib import Path

from peers.tours import PEERS, read_graph

TEMPTER = os.environ.get("TEMPTER", "tempter")
PEER = Path(__file__).resolve().parent / "peers" / "tours.py"
COMMANDS = {
    "tempter": [TEMPTER, "--threads", "1", "--tour", "--steps", "all-vertices", "--path"],
    **{peer: [sys.executable, str(PEER), peer] for peer in PEERS},
}
OUTCOMES = ["solved", "unsolved", "wrong", "failed"]


def is_tour(graph: Path, names: list[str]) -> bool:
    size, arcs = read_graph(graph)
    tour = [int(name) for name in names if name.isdecimal()]
    is_closed = len(names) == len(tour) == size + 1 and tour[0] == tour[-1]
    return is_closed and len(set(tour)) == size and set(pairwise(tour)) <= set(arcs)


def run(command: list[str], graph: Path, limit: float) -> tuple[str, float]:
    """One of OUTCOMES, and the seconds that it took."""
    started = time.perf_counter()
    try:
        ended = subprocess.run(
            [*command, graph], check=False, capture_output=True, text=True, timeout=limit
        )
    except subprocess.TimeoutExpired:
        return "unsolved", limit
    seconds = time.perf_counter() - started
    match ended.stdout.split():
        case ["YES", *names] if is_tour(graph, names):
            return "solved", seconds
        case ["YES" | "NO", *_]:
            return "wrong", seconds
        case ["UNKNOWN"]:
            return "unsolved", seconds
    print(ended.stderr, end="", file=sys.stderr)
    return "failed", seconds


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("folder", type=Path)
    parser.add_argument("--limit", type=float, default=10, help="seconds for each run (10)")
    parser.add_argument("--solver", action="append", choices=COMMANDS, help="only these (all)")
    options = parser.parse_args()
    graphs = sorted(options.folder.resolve().glob("*.col"), key=lambda it: (len(it.name), it.name))
    counts = {solver: Counter[str]() for solver in options.solver or COMMANDS}
    if not graphs:
        parser.error(f"{options.folder} holds no *.col")
    if "tempter" in counts and not shutil.which(TEMPTER):
        parser.error(f"cannot find `{TEMPTER}`; set TEMPTER to the binary")

    rows = csv.writer(sys.stdout)
    rows.writerow(["graph", "solver", "outcome", "seconds"])
    for graph in graphs:
        for solver, count in counts.items():
            outcome, seconds = run(COMMANDS[solver], graph, options.limit)
            count[outcome] += 1
            rows.writerow([graph.stem, solver, outcome, f"{seconds:.3f}"])
            sys.stdout.flush()
    table = [["solver", *OUTCOMES], ["---", *["---:"] * len(OUTCOMES)]]
    table += [[solver, *(str(count[it]) for it in OUTCOMES)] for solver, count in counts.items()]
    for row in table:
        print(f"| {' | '.join(row)} |", file=sys.stderr)
    sys.exit(any(count["wrong"] or count["failed"] for count in counts.values()))


if __name__ == "__main__":
    main()
