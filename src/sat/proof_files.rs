//! [`ProofFiles`]: a formula and its proof, as `--proof` keeps them. They are made in a hidden
//! folder beside their place, and get their names only when both are whole.

use std::fs::{self, File};
use std::io::{self, BufReader, BufWriter, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use super::exported::Legend;
use super::legend::Question;
use super::within::{Within, cannot_write, write_within};
use crate::budget::{Budget, Stop};
use crate::error::SolveError;
use crate::process::Scratch;

pub(crate) struct ProofFiles<'a> {
    stem: &'a Path,
    folder: Scratch,
}

impl<'a> ProofFiles<'a> {
    /// Prepares for files whose names begin with `stem`.
    pub fn beside(stem: &'a Path) -> Result<Self, SolveError> {
        let parent = stem.parent().unwrap_or(stem);
        Ok(Self { stem, folder: Scratch::within(parent).map_err(cannot_write(parent))? })
    }

    /// The name that the file with this extension will get.
    pub fn name(&self, extension: &str) -> PathBuf {
        named(self.stem, extension)
    }

    /// Where the proof is to be written first.
    pub fn proof(&self) -> PathBuf {
        self.folder.path().join("proof")
    }

    /// Writes the formula beside the finished proof, and puts both in place under these
    /// extensions. Returns the size of the proof.
    pub fn keep(
        &self,
        extensions: [&str; 2],
        budget: &Budget,
        write_formula: impl FnOnce(&mut BufWriter<Within<Capped>>) -> io::Result<()>,
    ) -> Result<u64, SolveError> {
        let drafts = [self.folder.path().join("formula"), self.proof()];
        let names = extensions.map(|extension| self.name(extension));
        let proof_bytes = fs::metadata(&drafts[1]).map_err(cannot_write(&names[1]))?.len();
        // The limit is on both files together.
        let rest =
            Budget { proof_limit: budget.proof_limit.saturating_sub(proof_bytes), ..*budget };
        let written = Capped::create(&drafts[0], &rest)
            .and_then(|file| write_within(file, budget, write_formula));
        written.map_err(cannot_write(&names[0]))?;
        for (draft, name) in drafts.iter().zip(&names) {
            fs::rename(draft, name).map_err(cannot_write(name))?;
        }
        Ok(proof_bytes)
    }
}

/// The stem and then the extension. A dot in the stem is part of the name.
fn named(stem: &Path, extension: &str) -> PathBuf {
    let mut name = stem.as_os_str().to_owned();
    name.push(format!(".{extension}"));
    name.into()
}

/// Removes a proof that an earlier run left under `stem` if it is of another question, as it would
/// pass for this one's. A proof of the same question stays, and so does any file that is not ours.
pub(crate) fn remove_stale(stem: &Path, question: &Question) -> Result<(), SolveError> {
    for extensions in [["opb", "pbp"], ["cnf", "drat"], ["cnf", "lrat"]] {
        let [formula, proof] = extensions.map(|extension| named(stem, extension));
        let file = proof.exists().then(|| File::open(&formula).ok()).flatten();
        let legend = file.and_then(|file| Legend::read(BufReader::new(file)).ok());
        if legend.is_some_and(|legend| legend.question != *question) {
            for name in [proof, formula] {
                fs::remove_file(&name).map_err(cannot_write(&name))?;
            }
        }
    }
    Ok(())
}

/// A file of a proof. A write fails if it would pass the limit on their size.
pub(crate) struct Capped {
    file: File,
    length: u64,
    limit: u64,
}

impl Capped {
    pub fn create(path: &Path, budget: &Budget) -> io::Result<Self> {
        Ok(Self { file: File::create(path)?, length: 0, limit: budget.proof_limit })
    }

    /// Takes back all but the first `length` bytes.
    pub fn truncate(&mut self, length: u64) -> io::Result<()> {
        self.file.set_len(length)?;
        self.length = self.file.seek(SeekFrom::Start(length))?;
        Ok(())
    }
}

impl Write for Capped {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        check_size(self.length + bytes.len() as u64, self.limit).map_err(io::Error::other)?;
        self.file.write(bytes).inspect(|&written| self.length += written as u64)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

pub(super) fn check_size(bytes: u64, limit: u64) -> Result<(), Stop> {
    let is_within = bytes <= limit;
    is_within.then_some(()).ok_or_else(|| Stop::GaveUp("the proof's size limit was reached".into()))
}
