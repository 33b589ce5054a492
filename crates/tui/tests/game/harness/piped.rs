//! The real binary between two pipes, and small games to give it.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};

use undelve_core::testkit::Scenario;
use undelve_core::{Action, GameState, Ruleset, standard};
use undelve_replay::{Existing, Log};

use super::PATIENCE;

/// What these tests meet, so that tuning the standard game leaves them alone.
const CONTENT: &str = r#"
creature.hero.stats = { health = 20, sight = 10 }
creature.dummy = { glyph = "d", side = "monsters", stats.health = 900, description = "It stands there." }
item.pebble = { glyph = "*", description = "Round and grey." }
trap.doom = { glyph = "_", on_enter = { effect = "harm", amount = 1000 } }
ending.died.description = "You died."
"#;

/// A drawn world, in which `d` is a foe that does nothing, `*` a pebble and `_` a deadly trap.
pub fn world(drawing: &str) -> GameState {
    let sources = standard::sources().with("test.toml", CONTENT);
    let ruleset = Ruleset::new(&sources, &standard::registry()).unwrap();
    let keys = [('d', "dummy"), ('*', "pebble"), ('_', "doom"), ('S', "stone"), ('t', "street")];
    keys.into_iter().fold(Scenario::new(&ruleset, drawing), |it, key| it.key(key.0, key.1)).start()
}

/// Writes the log of some actions, parted by `;`.
pub fn record(path: &Path, start: &GameState, actions: &str) {
    let actions = actions.split_terminator(';').map(|it| it.parse().unwrap());
    Log::record(start, actions).save(path, Existing::Keep).unwrap();
}

/// A log's actions, once it has been verified.
pub fn logged(path: &Path) -> Vec<String> {
    let log = Log::read(path, &standard::registry()).unwrap();
    log.replay().finish().unwrap();
    log.actions().map(Action::to_string).collect()
}

pub fn ends_with_a_check(log: &Path) -> bool {
    std::fs::read_to_string(log).unwrap().lines().last().unwrap().starts_with("check ")
}

/// A running `undelve --plain`.
pub struct Piped {
    pub child: Child,
    /// The lines that have been read from it, errors too.
    pub said: String,
    lines: Receiver<String>,
}

impl Piped {
    /// It works in its home.
    pub fn spawn(home: &Path, args: &[&str]) -> Self {
        let (reader, writer) = std::io::pipe().unwrap();
        let mut command = Command::new(env!("CARGO_BIN_EXE_undelve"));
        command.args(args).arg("--plain").current_dir(home);
        command.env("UNDELVE_HOME", home).env("USER", "Pat").env_remove("UNDELVE_JOIN_CODE");
        command.stdin(Stdio::piped()).stderr(writer.try_clone().unwrap()).stdout(writer);
        let (sender, lines) = mpsc::channel();
        let read = BufReader::new(reader).lines().map_while(Result::ok);
        std::thread::spawn(move || read.for_each(|line| _ = sender.send(line)));
        Self { child: command.spawn().unwrap(), said: String::new(), lines }
    }

    /// All that it says to some input. It must succeed.
    #[track_caller]
    pub fn run(home: &Path, args: &[&str], input: &str) -> String {
        let mut game = Self::spawn(home, args);
        assert_eq!(game.send(input).exit(), 0, "{}", game.said);
        game.said.clone()
    }

    /// A game that has ended reads no more, which is no error.
    pub fn send(&mut self, input: impl AsRef<[u8]>) -> &mut Self {
        _ = self.child.stdin.as_mut().unwrap().write_all(input.as_ref());
        self
    }

    /// Reads on until a line has some text.
    #[track_caller]
    pub fn expect(&mut self, wanted: &str) -> &mut Self {
        while let Ok(line) = self.lines.recv_timeout(PATIENCE) {
            self.said += &format!("{line}\n");
            if line.contains(wanted) {
                return self;
            }
        }
        panic!("{wanted:?} never came:\n{}", self.said);
    }

    /// Ends its input, and gives its exit code.
    #[track_caller]
    pub fn exit(&mut self) -> i32 {
        self.child.stdin = None;
        loop {
            match self.lines.recv_timeout(PATIENCE) {
                Ok(line) => self.said += &format!("{line}\n"),
                Err(mpsc::RecvTimeoutError::Timeout) => panic!("it never ended:\n{}", self.said),
                Err(_) => return self.child.wait().unwrap().code().unwrap(),
            }
        }
    }
}

impl Drop for Piped {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

/// Fails unless a text has each of these, in this order.
#[track_caller]
pub fn assert_tells(text: &str, wanted: &[&str]) {
    let mut rest = text;
    for piece in wanted {
        let Some((_, after)) = rest.split_once(piece) else {
            panic!("no {piece:?} in turn:\n{text}")
        };
        rest = after;
    }
}
