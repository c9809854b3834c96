//! A results file that is open for more rows.

use std::fs::{File, TryLockError};
use std::io::{BufReader, Read, Seek, SeekFrom, Write};
use std::path::Path;

use super::{Contents, Row, read};
use crate::SolveError;

pub(crate) struct Journal {
    file: File,
    name: String,
}

impl Journal {
    /// Opens or creates the file, drops a torn last row, and gives what the file held.
    pub fn open(path: &Path) -> anyhow::Result<(Self, Contents)> {
        // A device or a pipe has no earlier rows, and reading one may never end.
        let is_stream = path.metadata().is_ok_and(|target| !target.is_file());
        let mut file =
            File::options().read(!is_stream).write(true).create(true).truncate(false).open(path)?;
        let name = path.display().to_string();
        if is_stream {
            return Ok((Self { file, name }, Contents::default()));
        }
        // Some cluster file systems have no locks, which is no reason to refuse them.
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            anyhow::bail!("another `bench` is writing to it: give each shard its own --out");
        }
        let contents = read(BufReader::new(&file))?;
        let length = file.stream_position()? - contents.torn_bytes;
        if contents.torn_bytes > 0 {
            file.set_len(length)?;
        }
        let mut last = [b'\n'];
        file.seek(SeekFrom::Start(length.saturating_sub(1)))?;
        if length > 0 {
            file.read_exact(&mut last)?;
        }
        if last != [b'\n'] {
            file.write_all(b"\n")?;
        }
        Ok((Self { file, name }, contents))
    }

    /// Adds a row in one write, so that a kill tears at most that row.
    pub fn append(&mut self, row: &Row) -> Result<(), SolveError> {
        let line = serde_json::to_string(row).expect("all of a row's keys are strings") + "\n";
        let failed = SolveError::cannot(format!("add to {}", self.name));
        self.file.write_all(line.as_bytes()).map_err(failed)
    }
}
