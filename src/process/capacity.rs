//! How much memory the system lets tempter plan with. Past what the system has, or allows, a
//! process is killed or aborts, so tempter's own limit must come first.

use std::path::Path;
use std::sync::LazyLock;

use sysinfo::{MemoryRefreshKind, System};

use super::cgroup;

/// The bytes that all work in this process may take together: at most three quarters of the
/// memory of the machine or container, and half of `ulimit -v` and of `ulimit -d`.
///
/// ```
/// let mut limits = tempter::Limits::default();
/// limits.memory = limits.memory.min(tempter::usable_memory());
/// assert!(limits.memory > 0);
/// ```
pub fn usable_memory() -> u64 {
    // Half is left for thread stacks, and for what growing vectors reserve.
    process_caps().map(|cap| cap / 2).fold(shared_memory(), u64::min)
}

/// The bytes that this process and its children may take together. A quarter is left for the
/// system, the input, and what a method takes between two checks.
pub(crate) fn shared_memory() -> u64 {
    static BYTES: LazyLock<u64> = LazyLock::new(|| {
        let mut system = System::new();
        system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
        // `sysinfo` gives 0 on a system that it does not know.
        let machine = Some(system.total_memory()).filter(|&bytes| bytes > 0);
        let lowest = machine.into_iter().chain(cgroup::memory_limit(Path::new("/"))).min();
        lowest.map_or(u64::MAX, |bytes| bytes / 4 * 3)
    });
    *BYTES
}

/// The limits on address space and on data, which hold for each process alone.
#[cfg(unix)]
fn process_caps() -> impl Iterator<Item = u64> {
    use nix::sys::resource::{RLIM_INFINITY, Resource, getrlimit};

    let limits = [Resource::RLIMIT_AS, Resource::RLIMIT_DATA].into_iter().flat_map(getrlimit);
    limits.map(|(soft, _)| soft).filter(|&soft| soft != RLIM_INFINITY)
}

#[cfg(not(unix))]
fn process_caps() -> impl Iterator<Item = u64> {
    std::iter::empty()
}
