//! The `undelve-replay` command, run as a user runs it.

mod commands;
mod content;
mod files;
mod toml_game;
mod world;

use std::fs;
use std::io::Write;
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;
use undelve_core::testkit::Scenario;
use undelve_core::{Registry, Ruleset, Sources};
use undelve_replay::{Existing, Log};

/// A folder to run in. Its `fall.log` is a short game that ends down a pit.
struct Desk(TempDir);

struct Ran {
    status: i32,
    out: String,
    err: String,
}

impl Desk {
    fn new() -> Self {
        let desk = Self(tempfile::tempdir().unwrap());
        let sources = Sources::new().with("game", include_str!("../library/game.toml"));
        let rules = Ruleset::new(&sources, &Registry::new()).unwrap();
        let start = Scenario::new(&rules, "@(.:").above("....").key('(', "lamp").key(':', "pit");
        let actions = ["wait", "e", "take", "w", "e", "e", "jump e", "resign"];
        let log = Log::record(&start.start(), actions.map(|it| it.parse().unwrap()));
        log.save(desk.0.path().join("fall.log"), Existing::Keep).unwrap();
        desk
    }

    fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_undelve-replay"));
        command.args(line.split(' ')).current_dir(self.0.path());
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    fn run(&self, line: &str) -> Ran {
        self.pipe(line, "")
    }

    fn pipe(&self, line: &str, input: &str) -> Ran {
        let mut child = self.command(line).spawn().unwrap();
        child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        let output = child.wait_with_output().unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
        Ran { status: output.status.code().unwrap(), out, err }
    }

    /// The lines that a command prints under `--json`. It must succeed.
    fn json(&self, line: &str) -> Vec<Value> {
        let ran = self.run(&format!("{line} --json"));
        assert_eq!(ran.status, 0, "{line}: {}", ran.err);
        ran.json()
    }

    /// What a command says on standard error. It must fail, as bad usage does.
    fn complaint(&self, line: &str) -> String {
        let ran = self.run(line);
        assert_eq!(ran.status, 2, "{line}");
        ran.err
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    fn write(&self, name: &str, text: &str) {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
}

impl Ran {
    fn json(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}
