//! The rules of hosting, turn by turn, with a clock that the tests move.

mod seats;
mod turns;
mod votes;

use std::path::PathBuf;

use tempfile::TempDir;
use undelve_core::testkit::Scenario;

use super::*;
use crate::small_game::{self, draw};

const MINUTE: Duration = Duration::from_secs(60);
const NOTHING: [&str; 0] = [];

fn hero(number: u8) -> HeroId {
    HeroId::new(number)
}

fn token(number: u8) -> Hash {
    Hash::of(&format!("the token of {number}"))
}

struct Party {
    table: Table,
    now: Instant,
    seq: u64,
    /// The actions of the log that a test has looked at.
    read: usize,
    path: PathBuf,
    folder: TempDir,
}

impl Party {
    /// Every hero of the scenario has a player.
    fn of(scenario: Scenario) -> Self {
        let mut party = Self::unseated(&scenario.start());
        for hero in party.table.seats.keys().copied().collect::<Vec<_>>() {
            let name = party.table.name(hero).to_owned();
            assert_eq!(party.join(&name, hero.number()), Ok(hero));
        }
        party
    }

    fn unseated(start: &GameState) -> Self {
        let (log, path, folder) = small_game::record(start);
        let table = Table::new(log, None, None).unwrap();
        Self { table, now: Instant::now(), seq: 0, read: 0, path, folder }
    }

    fn with_timer(mut self) -> Self {
        self.table.turn_timer = Some(MINUTE);
        self
    }

    /// Nothing is closed first, as when a server is killed.
    fn restarted(self) -> Self {
        let Self { table, now, seq, read, path, folder } = self;
        drop(table);
        let resumed = Recorder::resume(&path, &small_game::ruleset()).unwrap();
        let table = Table::new(resumed.recorder, Some(&resumed.log), None).unwrap();
        Self { table, now, seq, read, path, folder }
    }

    fn join(&mut self, name: &str, number: u8) -> Result<HeroId, String> {
        let hero = self.table.join(name, None, token(number)).unwrap()?;
        self.sit(hero.number());
        Ok(hero)
    }

    fn sit(&mut self, number: u8) {
        self.table.sit(hero(number), self.now).unwrap().unwrap();
    }

    fn stand(&mut self, number: u8) {
        self.table.stand(hero(number), self.now).unwrap();
    }

    /// Submits actions written as `1 wait; 2 e`, each for the present timeline.
    fn act(&mut self, actions: &str) {
        for (number, action) in actions.split(';').map(|it| it.trim().split_once(' ').unwrap()) {
            self.seq += 1;
            self.submit(number.parse().unwrap(), self.seq, action);
        }
    }

    fn submit(&mut self, number: u8, seq: u64, action: &str) {
        let recalls = self.table.state().ledger().recalls();
        self.table.submit(hero(number), seq, recalls, action, self.now).unwrap();
    }

    fn vote(&mut self, number: u8, agree: bool) {
        let id = self.table.status().vote.unwrap().id;
        self.table.vote(hero(number), id, agree, self.now).unwrap();
    }

    fn after(&mut self, time: Duration) {
        self.now += time;
        self.table.settle(self.now).unwrap();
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
        let answer = |news| match news {
            News::Answer { hero, result, .. } => {
                Some(format!("{} {}", hero.number(), result.err().unwrap_or("done".into())))
            }
            _ => None,
        };
        self.table.take_news().into_iter().filter_map(answer).collect()
    }

    /// Leaves what has happened so far out of what a test looks at.
    fn after_acting(mut self, actions: &str) -> Self {
        self.act(actions);
        assert!(self.answers().iter().all(|answer| answer.ends_with("done")));
        self.logged();
        self
    }
}
