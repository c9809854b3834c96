//! Generators, shrinking, benchmark runs and reports.
