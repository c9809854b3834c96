//! SAT encodings of a simple path of an exact length.
