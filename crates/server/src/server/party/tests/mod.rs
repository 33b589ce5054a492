//! The rules of hosting, turn by turn, with a clock that the tests move.

mod seats;
mod turns;
mod votes;

use std::path::PathBuf;

use tempfile::TempDir;
use undelve_core::testkit::Scenario;

use super::*;
use crate::server::small_game::{self, draw};

const MINUTE: Duration = Duration::from_secs(60);
const NOTHING: [&str; 0] = [];

fn hero(number: u8) -> HeroId {
    HeroId::new(number)
}

fn settings() -> Settings {
    Settings { safe_tag: Some("safe".into()), ..Settings::default() }
}

impl Party {
    fn owner(&self, hash: &Hex) -> Option<HeroId> {
        self.token_hashes().find(|(_, own)| own == hash).map(|(hero, _)| hero)
    }
}

fn token(number: u8) -> Hex {
    Hex::sha256(format!("the token of {number}"))
}

struct Fixture {
    party: Party,
    now: Instant,
    seq: u64,
    /// The actions of the log that a test has looked at.
    read: usize,
    path: PathBuf,
    folder: TempDir,
}

impl Fixture {
    /// Every hero of the scenario has a player.
    fn of(scenario: Scenario) -> Self {
        let mut game = Self::unseated(&scenario.start());
        for hero in game.party.seats.keys().copied().collect::<Vec<_>>() {
            let name = game.party.name(hero).to_owned();
            assert_eq!(game.join(&name, hero.number()), Ok(hero));
        }
        game
    }

    fn unseated(start: &GameState) -> Self {
        let (log, path, folder) = small_game::record(start);
        let party = Party::new(log, None, &settings()).unwrap();
        Self { party, now: Instant::now(), seq: 0, read: 0, path, folder }
    }

    fn with_timer(mut self) -> Self {
        self.party.turn_timer = Some(MINUTE);
        self
    }

    /// Nothing is closed first, as when a server is killed.
    fn restarted(self) -> Self {
        let Self { party, now, seq, read, path, folder } = self;
        drop(party);
        let resumed = Recorder::resume(&path, &small_game::ruleset()).unwrap();
        let party = Party::new(resumed.recorder, Some(&resumed.log), &settings()).unwrap();
        Self { party, now, seq, read, path, folder }
    }

    fn join(&mut self, name: &str, number: u8) -> Result<HeroId, String> {
        let hero = self.party.join(name, None, token(number)).unwrap()?;
        self.connect(hero.number());
        Ok(hero)
    }

    fn connect(&mut self, number: u8) {
        self.party.connect(hero(number), self.now).unwrap().unwrap();
    }

    fn disconnect(&mut self, number: u8) {
        self.party.disconnect(hero(number), self.now).unwrap();
    }

    /// Submits actions written as `1 wait; 2 e`, each for the present timeline.
    fn act(&mut self, actions: &str) {
        for (number, action) in actions.split(';').map(|it| it.trim().split_once(' ').unwrap()) {
            self.seq += 1;
            self.submit(number.parse().unwrap(), self.seq, action);
        }
    }

    fn submit(&mut self, number: u8, seq: u64, action: &str) {
        let recalls = self.party.state().ledger().recalls();
        self.party.submit(hero(number), seq, recalls, action, self.now).unwrap();
    }

    fn vote(&mut self, number: u8, agree: bool) {
        let id = self.party.status().vote.unwrap().id;
        self.party.vote(hero(number), id, agree, self.now).unwrap();
    }

    fn after(&mut self, time: Duration) {
        self.now += time;
        self.party.settle(self.now).unwrap();
    }

    fn log(&self) -> Log {
        Log::read(&self.path, &small_game::ruleset()).unwrap()
    }

    /// What has reached the file since the last call.
    fn logged(&mut self) -> Vec<String> {
        let new: Vec<_> = self.log().actions().skip(self.read).map(Action::to_string).collect();
        self.read += new.len();
        new
    }

    /// The answers since the last call.
    fn answers(&mut self) -> Vec<String> {
        let answer = |update| match update {
            Update::Answer { hero, result, .. } => {
                Some(format!("{} {}", hero.number(), result.err().unwrap_or("done".into())))
            }
            _ => None,
        };
        self.party.take_updates().into_iter().filter_map(answer).collect()
    }

    /// Leaves what has happened so far out of what a test looks at.
    fn after_acting(mut self, actions: &str) -> Self {
        self.act(actions);
        assert!(self.answers().iter().all(|answer| answer.ends_with("done")));
        self.logged();
        self
    }
}
