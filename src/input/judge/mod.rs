//! The streaming reader of judge input.
//!
//! `cases` takes a character at a time, so no line is ever held whole. `clean` is a shortcut past
//! it for a small, tidy case.

mod cases;
mod clean;
mod error;
mod header;
mod rows;
mod strict;

pub(super) use cases::{Cases, Stop};
pub use error::Malformed;
pub(super) use header::find_header;
