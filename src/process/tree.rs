//! A child process with all that it started. A wrapper script's solver is a grandchild, so ending
//! or measuring the child alone would miss the process that matters.

use std::collections::HashSet;

use itertools::Itertools;
use parking_lot::Mutex;
use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

/// One line of the system's table of processes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Process {
    pub id: u32,
    pub parent: Option<u32>,
    pub group: Option<u32>,
    /// In seconds. It tells apart the processes that have had one id.
    pub started: u64,
    pub resident_bytes: u64,
}

/// The root leads a process group. It must not be reaped while this lives: its id could then pass
/// to a stranger.
pub(super) struct ProcessTree {
    root: u32,
    /// The ids and start times of the members last seen outside the group, such as a `timeout`
    /// and its command. Nothing else leads to them once their parent has ended.
    strays: Mutex<HashSet<(u32, u64)>>,
}

impl ProcessTree {
    pub fn new(root: u32) -> Self {
        Self { root, strays: Mutex::default() }
    }

    /// The members at this moment, parents first. This reads about every process of the machine.
    pub fn members(&self) -> Vec<Process> {
        self.members_among(&all_processes())
    }

    fn members_among(&self, table: &[Process]) -> Vec<Process> {
        let mut strays = self.strays.lock();
        let (mut members, others): (Vec<Process>, Vec<_>) = table.iter().partition(|process| {
            process.id == self.root
                || process.group == Some(self.root)
                || strays.contains(&(process.id, process.started))
        });
        members.sort_by_key(|member| member.group != Some(self.root));
        let mut children = others.into_iter().into_group_map_by(|child| child.parent);
        let mut next = 0;
        while let Some(&member) = members.get(next) {
            // On Windows an orphan goes on naming its dead parent's id, which may now be a member's.
            let named = children.remove(&Some(member.id)).unwrap_or_default();
            members.extend(named.into_iter().filter(|child| child.started >= member.started));
            next += 1;
        }
        let outside = members.iter().filter(|member| member.group != Some(self.root));
        *strays = outside.map(|member| (member.id, member.started)).collect();
        members
    }

    /// Kills what a root that has ended left running. Most runs need no look at the table for it.
    pub fn kill_orphans(&self) {
        if !self.strays.lock().is_empty() {
            self.kill();
        }
        #[cfg(unix)]
        signals::send(self.root, signals::SIGKILL);
    }

    #[cfg(not(unix))]
    pub fn kill(&self) {
        let (members, system) = (self.members(), read_table());
        let running = members.iter().filter_map(|member| {
            let process = system.process(sysinfo::Pid::from_u32(member.id));
            process.filter(|process| process.start_time() == member.started)
        });
        running.for_each(|process| _ = process.kill());
    }
}

#[cfg(unix)]
mod signals {
    pub(super) use nix::sys::signal::Signal::SIGKILL;
    use nix::sys::signal::{Signal, kill, killpg};
    use nix::unistd::Pid;

    impl super::ProcessTree {
        /// Stops every member, and gives their ids, parents first. The group is stopped before the
        /// table is read, so that it starts nothing that the table lacks.
        pub fn stop(&self) -> Vec<u32> {
            send(self.root, Signal::SIGSTOP);
            let others = self.members().into_iter().map(|member| member.id);
            let ids = Vec::from_iter([self.root].into_iter().chain(others));
            ids.iter().for_each(|&id| send(id, Signal::SIGSTOP));
            ids
        }

        pub fn kill(&self) {
            self.stop().into_iter().for_each(|id| send(id, SIGKILL));
        }

        /// Children go on first, so that no parent finds its child stopped.
        pub fn resume(&self) {
            self.stop().into_iter().rev().for_each(|id| send(id, Signal::SIGCONT));
        }
    }

    /// Signals a process, and the group that it leads. Either may be gone, or never have been.
    pub(super) fn send(id: u32, signal: Signal) {
        let id = Pid::from_raw(id.cast_signed());
        let _ = (killpg(id, signal), kill(id, signal));
    }
}

fn read_table() -> System {
    let mut system = System::new();
    let details = ProcessRefreshKind::nothing().with_memory().without_tasks();
    system.refresh_processes_specifics(ProcessesToUpdate::All, true, details);
    system
}

fn all_processes() -> Vec<Process> {
    let describe = |process: &sysinfo::Process| Process {
        id: process.pid().as_u32(),
        parent: process.parent().map(sysinfo::Pid::as_u32),
        group: group_of(process.pid().as_u32()),
        started: process.start_time(),
        resident_bytes: process.memory(),
    };
    read_table().processes().values().map(describe).collect()
}

#[cfg(unix)]
fn group_of(id: u32) -> Option<u32> {
    // To `getpgid`, the kernel's own id 0 means the caller.
    let id = (id != 0).then(|| nix::unistd::Pid::from_raw(id.cast_signed()))?;
    nix::unistd::getpgid(Some(id)).ok().map(|group| group.as_raw().cast_unsigned())
}

#[cfg(not(unix))]
fn group_of(_: u32) -> Option<u32> {
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The members' ids, in a table of ids, parents and start times with no groups, as on Windows.
    fn members(tree: &ProcessTree, table: &[(u32, u32, u64)]) -> Vec<u32> {
        let table = table.iter().map(|&(id, parent, started)| Process {
            id,
            parent: Some(parent),
            group: None,
            started,
            resident_bytes: 0,
        });
        tree.members_among(&table.collect_vec()).iter().map(|member| member.id).collect()
    }

    #[test]
    fn an_orphan_of_an_earlier_owner_of_the_root_s_id_is_no_member() {
        let table = [(10, 1, 500), (11, 10, 500), (12, 11, 501), (20, 10, 100), (21, 20, 600)];
        assert_eq!(members(&ProcessTree::new(10), &table), [10, 11, 12]);
    }

    #[test]
    fn a_member_stays_one_as_an_orphan_but_the_next_owner_of_its_id_is_none() {
        let tree = ProcessTree::new(10);
        assert_eq!(members(&tree, &[(10, 1, 500), (11, 10, 500), (12, 10, 500)]), [10, 11, 12]);
        assert_eq!(members(&tree, &[(11, 1, 500), (12, 1, 507)]), [11]);
    }
}
