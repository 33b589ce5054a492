//! A server to test against, and clients that check what it tells them.

mod go_between;
mod raw;
mod relay;

use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, Command, Output, Stdio};
use std::sync::mpsc;
use std::time::{Duration, Instant};

use tempfile::TempDir;
use undelve_core::testkit::Scenario;
use undelve_core::{GameState, Point, View, standard};
use undelve_replay::{Log, Recorder};
use undelve_server::{Client, Event, Farewell, Request, Watch};

pub use go_between::go_between;
pub use raw::Raw;
pub use relay::Relay;

pub const BINARY: &str = env!("CARGO_BIN_EXE_undelve-server");

/// It only keeps a broken test from hanging.
pub const PATIENCE: Duration = Duration::from_secs(120);

/// A place for a log.
pub struct Game {
    pub path: PathBuf,
    _folder: TempDir,
}

impl Game {
    /// The server will make the log.
    pub fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        Self { path: folder.path().join("party.log"), _folder: folder }
    }

    pub fn from(start: &GameState) -> Self {
        let game = Self::new();
        Recorder::create(&game.path, start).unwrap();
        game
    }

    /// A quiet room, for tests that nothing in the game should disturb.
    pub fn quiet() -> Self {
        Self::from(&Scenario::new(&standard::ruleset(), "......\n......").start())
    }

    pub fn command(&self, options: &[&str]) -> Command {
        self.complete(Command::new(BINARY), options)
    }

    pub fn complete(&self, mut command: Command, options: &[&str]) -> Command {
        command.args(["--listen", "127.0.0.1:0", "--log"]).arg(&self.path).args(options);
        command.env_remove("UNDELVE_JOIN_CODE");
        command
    }

    pub fn serve(&self, options: &[&str]) -> Process {
        Process::start(self.command(options))
    }

    /// For a server that is not expected to start.
    pub fn refused(&self, options: &[&str]) -> String {
        let Output { status, stdout, stderr } = self.command(options).output().unwrap();
        assert_eq!((status.code(), stdout), (Some(2), vec![]));
        String::from_utf8(stderr).unwrap()
    }

    pub fn text(&self) -> String {
        std::fs::read_to_string(&self.path).unwrap()
    }

    pub fn log(&self) -> Log {
        Log::read(&self.path, &standard::ruleset()).unwrap()
    }

    pub fn actions(&self) -> Vec<String> {
        self.log().actions().map(ToString::to_string).collect()
    }

    /// The state after each number of actions.
    pub fn states(&self) -> Vec<GameState> {
        let log = self.log();
        let later = log.replay().map(|step| step.unwrap().state.clone());
        [log.start().clone()].into_iter().chain(later).collect()
    }
}

/// A running server, which is killed when dropped.
pub struct Process {
    pub address: String,
    pub child: Child,
    reports: mpsc::Receiver<String>,
}

impl Process {
    pub fn start(mut command: Command) -> Self {
        let mut server = Self::spawn(command.stdout(Stdio::piped()));
        let Some(Ok(address)) = BufReader::new(server.child.stdout.take().unwrap()).lines().next()
        else {
            _ = server.child.wait();
            panic!("the server did not start: {:?}", server.reports.iter().collect::<Vec<_>>());
        };
        server.address = address;
        server
    }

    /// Its address is not yet known.
    pub fn spawn(command: &mut Command) -> Self {
        let mut child = command.stderr(Stdio::piped()).spawn().unwrap();
        let (stderr, (reported, reports)) = (child.stderr.take().unwrap(), mpsc::channel());
        std::thread::spawn(move || {
            BufReader::new(stderr)
                .lines()
                .map_while(Result::ok)
                .try_for_each(|it| reported.send(it))
        });
        Self { address: String::new(), child, reports }
    }

    pub fn player(&self, name: &str) -> Watcher {
        Watcher::connect(&self.address, Request::player(name))
    }

    pub fn spectator(&self) -> Watcher {
        Watcher::connect(&self.address, Request::spectator("Cy"))
    }

    /// Waits for a line of standard error that holds these words.
    pub fn report(&self, words: &str) -> String {
        let mut lines = std::iter::from_fn(|| self.reports.recv_timeout(PATIENCE).ok());
        lines.find(|line| line.contains(words)).unwrap_or_else(|| panic!("it never said {words:?}"))
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

/// A client that keeps every view it is shown.
pub struct Watcher {
    pub client: Client,
    pub views: Vec<(u64, Watch, View)>,
}

impl Watcher {
    pub fn connect(address: &str, request: Request) -> Self {
        Self { client: Client::connect(address, request).unwrap(), views: Vec::new() }
    }

    pub fn next(&mut self) -> Result<Event, Farewell> {
        let event = self.client.poll(PATIENCE)?.expect("the server fell silent");
        if let Event::View { view, watch, step, .. } = &event {
            self.views.push((*step, *watch, (**view).clone()));
        }
        Ok(event)
    }

    pub fn until(&mut self, done: impl Fn(&Self) -> bool) {
        let began = Instant::now();
        while !done(self) {
            assert!(began.elapsed() < PATIENCE);
            self.next().unwrap();
        }
    }

    pub fn event(&mut self, wanted: impl Fn(&Event) -> bool) -> Event {
        std::iter::repeat_with(|| self.next().unwrap()).find(wanted).unwrap()
    }

    pub fn farewell(&mut self) -> Farewell {
        std::iter::repeat_with(|| self.next()).find_map(Result::err).unwrap()
    }

    pub fn step(&self) -> Option<u64> {
        self.views.last().map(|(step, ..)| *step)
    }

    pub fn reach(&mut self, step: u64) {
        self.until(|it| it.step() >= Some(step));
    }

    pub fn answer(&mut self) -> Result<(), String> {
        match self.event(|event| matches!(event, Event::Done(_) | Event::Rejected(..))) {
            Event::Rejected(_, why) => Err(why),
            _ => Ok(()),
        }
    }

    pub fn play(&mut self, action: &str) {
        self.client.act(action.parse().unwrap());
        assert_eq!(self.answer(), Ok(()), "{action}");
    }

    /// Every picture that this client has had is the log's own view at that step.
    pub fn check(&self, states: &[GameState]) {
        assert!(!self.views.is_empty());
        for (step, watch, view) in &self.views {
            let state = &states[*step as usize];
            let expected = match *watch {
                Watch::Hero(hero) => state.view(hero).unwrap(),
                Watch::Layer(z) => state.overview(Point { z, ..state.world().start() }),
                _ => unreachable!(),
            };
            assert_eq!(*view, expected, "{watch:?} at step {step}");
        }
    }
}
