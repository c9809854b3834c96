//! Tests of the `tempter` binary, a module for each topic. They share one crate to link once.

mod solve;
mod support;
