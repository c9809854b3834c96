//! The processes and files that must not outlive this process, and the guards that own them.

use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::sync::Arc;
use std::{fs, io};

use parking_lot::{Mutex, MutexGuard};

use super::tree::ProcessTree;
use crate::error::SolveError;

/// All that is alive. Whoever holds the lock keeps every run from starting and from ending.
pub(super) struct Registry {
    pub trees: Vec<Arc<ProcessTree>>,
    pub paths: Vec<PathBuf>,
    /// Called before the first entry is made.
    pub prepare: Option<fn() -> io::Result<()>>,
}

pub(super) fn registry() -> MutexGuard<'static, Registry> {
    static ALL: Mutex<Registry> =
        Mutex::new(Registry { trees: Vec::new(), paths: Vec::new(), prepare: None });
    ALL.lock()
}

fn prepared_registry() -> io::Result<MutexGuard<'static, Registry>> {
    let mut all = registry();
    all.prepare.take().map_or(Ok(()), |prepare| prepare())?;
    Ok(all)
}

pub(super) fn remove(path: &Path) {
    let remove = || if path.is_dir() { fs::remove_dir_all(path) } else { fs::remove_file(path) };
    // A thread or a dying process can add one more file while the first try runs.
    let _ = remove().or_else(|_| remove());
}

/// A running program. Dropping this kills what is left of it, and must come before it is reaped.
pub(super) struct Running {
    pub tree: Arc<ProcessTree>,
    #[cfg(unix)]
    _watchdog: super::watchdog::Watchdog,
}

impl Running {
    /// Starts `command` in a process group of its own.
    pub fn start(mut command: Command) -> io::Result<(Self, Child)> {
        let mut all = prepared_registry()?;
        #[cfg(unix)]
        let watchdog = {
            if super::unix::is_ignored(nix::sys::signal::SIGCHLD) {
                let cause = "this process ignores SIGCHLD, so it cannot learn how a program ended";
                return Err(io::Error::other(cause));
            }
            std::os::unix::process::CommandExt::process_group(&mut command, 0);
            super::watchdog::Watchdog::guard(&mut command, &all.paths)?
        };
        let child = command.spawn()?;
        let tree = Arc::new(ProcessTree::new(child.id()));
        all.trees.push(Arc::clone(&tree));
        let running = Self {
            tree,
            #[cfg(unix)]
            _watchdog: watchdog,
        };
        Ok((running, child))
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.tree.kill_orphans();
        registry().trees.retain(|tree| !Arc::ptr_eq(tree, &self.tree));
    }
}

/// A temporary directory or file that is removed when this is dropped, or a signal ends the command.
pub(crate) struct Scratch(PathBuf);

impl Scratch {
    /// A new, empty directory among the system's temporary files.
    pub fn new() -> Result<Self, SolveError> {
        Self::register(|| Ok(tempfile::TempDir::with_prefix("tempter-")?.keep()))
            .map_err(SolveError::cannot("make a temporary directory"))
    }

    /// A new, hidden directory in `parent`.
    pub fn within(parent: &Path) -> io::Result<Self> {
        Self::register(|| Ok(tempfile::TempDir::with_prefix_in(".tempter-", parent)?.keep()))
    }

    /// Takes charge of a file that the caller made. Renaming the file keeps it.
    pub fn adopt(file: &Path) -> io::Result<Self> {
        Self::register(|| Ok(file.to_owned()))
    }

    /// Calls `make` under the lock, so that no signal falls between the making and the entry.
    fn register(make: impl FnOnce() -> io::Result<PathBuf>) -> io::Result<Self> {
        let mut all = prepared_registry()?;
        let path = make()?;
        all.paths.push(path.clone());
        Ok(Self(path))
    }

    pub fn path(&self) -> &Path {
        &self.0
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        remove(&self.0);
        registry().paths.retain(|path| *path != self.0);
    }
}
