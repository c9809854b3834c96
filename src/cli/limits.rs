//! The flags that limit the work on one case, shared by every command that solves.

use std::time::Duration;

use bytesize::ByteSize;

use crate::backend::Limits;

#[derive(clap::Args)]
#[command(next_help_heading = "Limits")]
pub(super) struct LimitArgs {
    /// Give UNKNOWN for a case after this long, such as 10s or 500ms
    #[arg(long, value_name = "TIME", value_parser = humantime::parse_duration)]
    pub timeout: Option<Duration>,

    /// Give UNKNOWN for a case that needs more memory than this
    #[arg(long, value_name = "SIZE", default_value_t = ByteSize(Limits::default().memory))]
    pub memory: ByteSize,

    /// Refuse a formula of more clauses than this
    #[arg(long, value_name = "N", default_value_t = Limits::default().max_clauses)]
    pub max_clauses: u64,
}

impl LimitArgs {
    /// The limits for one case on one thread.
    pub fn limits(&self) -> Limits {
        Limits {
            timeout: self.timeout,
            memory: self.memory.as_u64(),
            max_clauses: self.max_clauses,
            ..Limits::default()
        }
    }
}
