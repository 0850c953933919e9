//! The program as its users run it.

mod advice;
mod atlas;
mod bad_input;
mod certificates;
mod check;
mod count;
mod crystals;
mod designs;
mod fairness;
mod files;
mod keeping;
mod making;
mod manual;
mod odds;
mod puzzles;
mod rolls;
mod sets;
mod shards;
mod solve;
mod stopping;
mod tilt;
mod tolerance;

use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use serde_json::Value;
use wait_timeout::ChildExt;

/// No test waits longer than this for the program, even on a busy machine.
const PATIENCE: Duration = Duration::from_secs(300);

/// An empty folder to run the program in.
struct Folder(tempfile::TempDir);

struct Run {
    status: Option<i32>,
    stdout: String,
    stderr: String,
}

impl Folder {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// With a copy of each of the saved files.
    fn with_data() -> Self {
        let folder = Self::new();
        let data = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cli/data");
        for file in data.read_dir().unwrap().map(Result::unwrap) {
            std::fs::copy(file.path(), folder.0.path().join(file.file_name())).unwrap();
        }
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), content).unwrap();
    }

    fn read(&self, name: &str) -> String {
        String::from_utf8_lossy(&std::fs::read(self.path(name)).unwrap()).into()
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_dicewright"));
        command.args(shell_words::split(arguments).unwrap()).current_dir(self.0.path());
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    fn run(&self, arguments: &str) -> Run {
        self.feed(arguments, "")
    }

    fn feed(&self, arguments: &str, input: &str) -> Run {
        let mut child = self.command(arguments).spawn().unwrap();
        child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        Run::of(child)
    }
}

impl Run {
    fn of(mut child: std::process::Child) -> Self {
        fn drain(pipe: Option<impl Read + Send + 'static>) -> JoinHandle<String> {
            thread::spawn(|| {
                pipe.map(std::io::read_to_string).transpose().unwrap().unwrap_or_default()
            })
        }
        drop(child.stdin.take());
        let (stdout, stderr) = (drain(child.stdout.take()), drain(child.stderr.take()));
        let Some(status) = child.wait_timeout(PATIENCE).unwrap() else {
            child.kill().unwrap();
            panic!("the program did not end: {}", stderr.join().unwrap());
        };
        Self {
            status: status.code(),
            stdout: stdout.join().unwrap(),
            stderr: stderr.join().unwrap(),
        }
    }

    #[track_caller]
    fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, Some(status), "{}{}", self.stdout, self.stderr);
        self
    }

    /// Any run of spaces matches any other, so that a table's row can be named.
    #[track_caller]
    fn says(self, words: &str) -> Self {
        let said = self.stdout.split(' ').filter(|word| !word.is_empty()).collect::<Vec<_>>();
        assert!(said.join(" ").contains(words), "no '{words}' in:\n{}{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    fn refuses(self, cause: &str) {
        let Self { stdout, stderr, .. } = self.exits(2);
        assert!(stderr.contains(cause) && stderr.lines().count() == 1, "no '{cause}' in: {stderr}");
        assert_eq!(stdout, "");
    }

    #[track_caller]
    fn json(&self) -> Value {
        serde_json::from_str(&self.stdout)
            .unwrap_or_else(|_| panic!("{}{}", self.stdout, self.stderr))
    }
}

fn run(arguments: &str) -> Run {
    Folder::new().run(arguments)
}

#[cfg(unix)]
fn signal(child: &std::process::Child, name: &str) {
    let kill = format!("kill -{name} {}", child.id());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
}

/// The document of a command that must give an answer.
#[track_caller]
fn json(arguments: &str) -> Value {
    run(&format!("{arguments} --json")).exits(0).json()
}

/// An array of labels as a flag takes it.
fn list(labels: &Value) -> String {
    labels.to_string().replace(['[', ']'], "")
}

/// The different sums of a family in the document of `check`, ascending.
fn sums(check: &Value, family: &str) -> Vec<i64> {
    let sums = check["families"][family]["sums"].as_array().unwrap().iter();
    let different: std::collections::BTreeSet<_> = sums.map(|sum| sum.as_i64().unwrap()).collect();
    different.into_iter().collect()
}
