//! `gen`, `stress`, `bench` and `report`.

mod accounts;
mod bench;
mod browser;
#[cfg(target_os = "linux")]
mod changes;
mod experiments;
mod generate;
mod graphs;
mod latex;
#[cfg(target_os = "linux")]
mod processes;
mod report;
mod stress;

use std::fs;
use std::path::PathBuf;

use serde_json::Value;

use crate::support::{Run, tempter};

const RESULTS_V1: &str = include_str!("../../fixtures/results-v1.jsonl");

/// A temporary directory to run commands in.
struct Desk(tempfile::TempDir);

impl Desk {
    fn with(files: &[(&str, &str)]) -> Self {
        let desk = Self(tempfile::tempdir().unwrap());
        files.iter().for_each(|(name, text)| desk.write(name, text));
        desk
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.path(name), text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn rows(&self, name: &str) -> Vec<Value> {
        parse_rows(&self.read(name))
    }

    /// Runs tempter with `line` split as a shell would split it.
    fn run(&self, line: &str) -> Run {
        let arguments = shell_words::split(line).unwrap();
        let output = tempter().current_dir(&self.0).args(arguments).output().unwrap();
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Run { code: output.status.code().unwrap(), stdout, stderr }
    }

    /// The output of a command that must end with `code`.
    #[track_caller]
    fn expect(&self, code: i32, line: &str) -> Run {
        let run = self.run(line);
        assert_eq!(run.code, code, "{line}: {run:?}");
        run
    }

    #[track_caller]
    fn refuses(&self, line: &str, cause: &str) {
        let run = self.expect(2, line);
        assert!(run.stderr.contains(cause), "{line}: {run:?}");
    }
}

fn parse_rows(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}
