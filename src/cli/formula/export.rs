//! The folder of `encode --out-dir`: a file for each case, and `manifest.csv`.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use itertools::Itertools;
use sha2::{Digest, Sha256};

use crate::cli::output::{create_dir, note, write_file};

const MANIFEST: &str = "manifest.csv";
const HEADER: &str = "file,case,rows,columns,steps,encoding,variables,clauses,trivial,sha256";

/// A row of the manifest, between the file's name and its hash.
#[derive(serde::Serialize)]
pub(super) struct Entry {
    pub case: u64,
    /// `None` for a graph that is no grid.
    pub rows: Option<u32>,
    pub columns: Option<u32>,
    /// `None` for the longest walk.
    pub steps: Option<u64>,
    pub encoding: String,
    pub variables: u64,
    pub clauses: u64,
    pub trivial: bool,
}

/// Nothing is touched before the first file is whole. From then on the manifest is true at every
/// file, so an export that is cut short can still be used.
pub(super) struct Export {
    folder: PathBuf,
    /// The files of earlier exports that have not been replaced.
    earlier: BTreeSet<String>,
    /// The rows of earlier exports that stay in the manifest.
    kept: Vec<csv::StringRecord>,
    adds_to_earlier: bool,
    manifest: Option<csv::Writer<File>>,
}

impl Export {
    /// An export of one case adds to the manifest; any other starts it afresh.
    pub fn open(folder: &Path, adds_to_earlier: bool) -> anyhow::Result<Self> {
        let entries = fs::read_dir(folder).into_iter().flatten().flatten();
        let names = entries.filter_map(|entry| entry.file_name().into_string().ok());
        let earlier: BTreeSet<_> = names.filter(|name| is_formula(name)).collect();
        let path = folder.join(MANIFEST);
        let mut kept =
            read_manifest(&path).with_context(|| format!("cannot replace {}", path.display()))?;
        kept.retain(|row| adds_to_earlier && earlier.contains(&row[0]));
        Ok(Self { folder: folder.into(), earlier, kept, adds_to_earlier, manifest: None })
    }

    pub fn add(
        &mut self,
        name: &str,
        entry: &Entry,
        fill: impl FnOnce(&mut BufWriter<Hashing>) -> io::Result<()>,
    ) -> anyhow::Result<()> {
        create_dir(&self.folder)?;
        let hash = write_file(&self.folder.join(name), |out| {
            let mut hasher = Sha256::new();
            let mut buffer = BufWriter::with_capacity(1 << 16, Hashing(out, &mut hasher));
            fill(&mut buffer).and_then(|()| buffer.flush())?;
            drop(buffer);
            Ok(hasher.finalize())
        })?;
        self.earlier.remove(name);
        self.list(name, entry, &format!("{:02x}", hash.iter().format("")))
            .with_context(|| format!("cannot write {}", self.folder.join(MANIFEST).display()))
    }

    fn list(&mut self, name: &str, entry: &Entry, hash: &str) -> csv::Result<()> {
        let manifest = match &mut self.manifest {
            Some(manifest) => manifest,
            None => {
                let path = self.folder.join(MANIFEST);
                let mut manifest = csv::WriterBuilder::new().has_headers(false).from_path(path)?;
                manifest.write_record(HEADER.split(','))?;
                let mut kept = self.kept.iter().filter(|row| &row[0] != name);
                kept.try_for_each(|row| manifest.write_record(row))?;
                self.manifest.insert(manifest)
            }
        };
        manifest.serialize((name, entry, hash))?;
        Ok(manifest.flush()?)
    }

    /// Says so if the folder now mixes this export with another.
    pub fn finish(self) {
        let Some(first) = self.earlier.first().filter(|_| self.manifest.is_some()) else { return };
        let files = match self.earlier.len() {
            1 => first.clone(),
            count => format!("{first} and {} more", count - 1),
        };
        let listed = match self.adds_to_earlier {
            true => "keeps the earlier rows",
            false => "lists only the new files",
        };
        let folder = self.folder.display();
        note(format_args!("{folder} also holds {files} from another export; {MANIFEST} {listed}"));
    }
}

/// The formulas that the manifest of `folder` lists, by case. Any others are of another export.
pub(super) fn listed_formulas(folder: &Path) -> anyhow::Result<Vec<PathBuf>> {
    let path = folder.join(MANIFEST);
    let mut rows =
        read_manifest(&path).with_context(|| format!("cannot read {}", path.display()))?;
    rows.retain(|row| is_formula(&row[0]));
    ensure!(!rows.is_empty(), "{} has no {MANIFEST} that lists a formula", folder.display());
    rows.sort_by_key(|row| row[1].parse::<u64>().ok());
    Ok(rows.iter().map(|row| folder.join(&row[0])).collect())
}

fn is_formula(name: &str) -> bool {
    let parts = name.strip_prefix("case-").and_then(|rest| rest.split_once('.'));
    parts.is_some_and(|(number, end)| {
        number.parse::<u64>().is_ok() && ["cnf", "opb", "wcnf"].contains(&end)
    })
}

fn read_manifest(path: &Path) -> anyhow::Result<Vec<csv::StringRecord>> {
    if !path.exists() {
        return Ok(Vec::new());
    }
    let mut reader = csv::ReaderBuilder::new().flexible(true).from_path(path)?;
    let header = reader.headers()?.clone();
    ensure!(
        header.is_empty() || header.iter().eq(HEADER.split(',')),
        "it is not from `tempter encode`; move it, or choose another --out-dir"
    );
    Ok(reader.into_records().filter_ok(|row| row.len() == header.len()).try_collect()?)
}

pub(super) struct Hashing<'a>(&'a mut dyn Write, &'a mut Sha256);

impl Write for Hashing<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes).inspect(|&written| self.1.update(&bytes[..written]))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}
