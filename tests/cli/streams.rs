//! Open pipes, closed pipes and full disks.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use crate::support::{BINARY, open_maze, project_file};

/// The running binary, and its output a line at a time.
struct Dialogue {
    child: Child,
    lines: mpsc::Receiver<String>,
}

impl Dialogue {
    fn start(arguments: &[&str]) -> Self {
        let mut command = Command::new(BINARY);
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut child = command.spawn().unwrap();
        let stdout = BufReader::new(child.stdout.take().unwrap());
        let (sender, lines) = mpsc::channel();
        thread::spawn(move || stdout.lines().try_for_each(|line| sender.send(line.unwrap())));
        Self { child, lines }
    }

    /// Sends `text`, leaves the pipe open, and waits for a line; `None` if the output ends.
    fn ask(&mut self, text: &str) -> Option<String> {
        self.child.stdin.as_ref().unwrap().write_all(text.as_bytes()).unwrap();
        match self.lines.recv_timeout(Duration::from_secs(60)) {
            Err(mpsc::RecvTimeoutError::Timeout) => panic!("no reply to {text:?}"),
            reply => reply.ok(),
        }
    }
}

impl Drop for Dialogue {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

#[test]
fn a_case_sent_down_an_open_pipe_is_answered_before_the_next_arrives() {
    for threads in ["1", "4"] {
        let mut dialogue = Dialogue::start(&["--threads", threads]);
        assert_eq!(dialogue.ask("1 2 1\nSD\n").unwrap(), "YES");
        assert_eq!(dialogue.ask("2 2 3\rS.\r.D\r").unwrap(), "NO");
        assert_eq!(dialogue.ask(&open_maze(20, 40)).unwrap(), "YES");
        assert_eq!(dialogue.ask("1 3 2 SXD ").unwrap(), "NO");
        assert_eq!(dialogue.ask("0 0 0\n"), None);
    }
}

#[test]
fn a_slow_case_holds_back_no_answer_before_it() {
    let mut dialogue = Dialogue::start(&["--backend", "classic"]);
    assert_eq!(dialogue.ask(&format!("1 2 1\nSD\n{}", open_maze(30, 896))).unwrap(), "YES");
}

/// Runs commands that print, each with the standard output that `stdout` gives.
fn printing_commands(stdout: impl Fn() -> Stdio) -> impl Iterator<Item = std::process::Output> {
    let lines = ["", "check -b dfs", "lengths", "completions zsh", "man", "--help"];
    lines.map(str::split_whitespace).into_iter().map(move |arguments| {
        let stdin = std::fs::File::open(project_file("data/judge-worst.in")).unwrap();
        Command::new(BINARY).args(arguments).stdin(stdin).stdout(stdout()).output().unwrap()
    })
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    for output in printing_commands(|| std::io::pipe().unwrap().1.into()) {
        assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_exits_2() {
    let full = || std::fs::File::options().write(true).open("/dev/full").unwrap().into();
    for output in printing_commands(full) {
        assert_eq!(output.status.code(), Some(2));
        assert!(String::from_utf8_lossy(&output.stderr).contains("No space left"), "{output:?}");
    }
}
