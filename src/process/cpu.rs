//! The CPU time of programs that have not ended yet, which `getrusage` leaves out.

use std::time::Duration;

use super::cleanup::registry;

/// The unit of the times in `/proc`, which Linux keeps fixed whatever its own clock.
const TICK: Duration = Duration::from_millis(10);

/// What all running programs have used so far, on Linux. Elsewhere it is zero.
pub(crate) fn running_cpu_time() -> Duration {
    let trees = registry().trees.clone();
    let members = trees.iter().flat_map(|tree| tree.members());
    members.filter_map(|member| cpu_time_of(member.id)).sum()
}

/// Fields 14 to 17 of proc_pid_stat(5): user and system time, of the process and of the children
/// that it has waited for. `sysinfo` leaves out the latter, and so a script's earlier commands.
fn cpu_time_of(id: u32) -> Option<Duration> {
    let stat = std::fs::read(format!("/proc/{id}/stat")).ok()?;
    let stat = String::from_utf8_lossy(&stat);
    // Field 2 is the program's name in brackets, and may hold anything.
    let times = stat.rsplit_once(')')?.1.split_whitespace().skip(11).take(4);
    times.map(|ticks| Some(TICK * ticks.parse::<u32>().ok()?)).sum()
}
