"""Other solvers, to compare tempter with."""
