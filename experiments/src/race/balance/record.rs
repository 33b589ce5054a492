//! All that is kept of one game.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use undelve_core::event::{Died, Moved};
use undelve_core::standard::Leaderboard;
use undelve_core::{GameState, HeroId, Ruleset, Setup, Thing};

use super::super::game::{Fallible, LONGEST, play_out};

/// The kinds of event that show a hero using the game. `fled` is worked out here.
pub const DEEDS: [&str; 12] = [
    "discovered",
    "searched",
    "quest",
    "equipped",
    "used",
    "analysed",
    "brewed",
    "drank",
    "launched",
    "pulled",
    "fled",
    "recalled",
];

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Record {
    pub bot: String,
    pub difficulty: String,
    pub seed: u64,
    pub kit: String,
    /// `playing` if the game was stuck.
    pub ending: String,
    pub turn: u64,
    /// Whether the hero had the Stone when they last stood.
    pub stone: bool,
    /// Every death of the hero's, those that were recalled too.
    pub deaths: Vec<Death>,
    /// The rival who won, if one did.
    pub rival: Option<String>,
    /// How many there were of each of the [`DEEDS`].
    pub deeds: [u32; DEEDS.len()],
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Death {
    pub layer: i32,
    /// Whether it was on the way home, with full fame or the Stone.
    pub climbing: bool,
    pub killer: String,
}

impl Record {
    /// Plays a seed to its end. Seeds take the starting kits in turn.
    pub fn play(ruleset: &Ruleset, bot: &str, difficulty: &str, seed: u64) -> Fallible<Self> {
        let catalogue = ruleset.catalogue();
        let kits: BTreeSet<_> = catalogue.section("kit").map(|it| it.kind.as_str()).collect();
        let kit = *kits.iter().nth((seed % kits.len().max(1) as u64) as usize).ok_or("no kit")?;
        let mut record = Self {
            bot: bot.into(),
            difficulty: difficulty.into(),
            seed,
            kit: kit.into(),
            ..Self::default()
        };
        let mut before = None;
        let end = play_out(ruleset, Setup::seed(seed).kit(kit), bot, LONGEST, |after| {
            before.replace(after.clone()).inspect(|before| record.watch(before, after));
        })?;
        (record.ending, record.turn) = (end.outcome().name().into(), end.turn());
        if record.ending == "outraced" {
            let rivals = board(&end).into_iter().flat_map(|it| it.standings).filter(|it| !it.own);
            record.rival = rivals.map(|it| it.name.to_string()).next();
        }
        Ok(record)
    }

    pub fn is_won(&self) -> bool {
        self.ending == "won"
    }

    /// The death that ended the game.
    pub fn last_death(&self) -> Option<&Death> {
        self.deaths.last().filter(|_| self.ending == "died")
    }

    fn watch(&mut self, before: &GameState, after: &GameState) {
        let Some(hero) = before.world().hero(HeroId::FIRST) else { return };
        if hero.is_standing() {
            self.stone = hero.contents().any(|it| it.has("stone"));
        }
        for event in after.report().events() {
            let kind = match (event.get::<Moved>(), event.get::<Died>()) {
                (Some(moved), _) if moved.who == hero.id() && is_flight(before, hero, moved) => {
                    "fled"
                }
                (Some(_), _) => continue,
                (_, Some(Died { who, at, killer, cause, .. })) if *who == hero.id() => {
                    let climbing = board(before).is_some_and(|it| it.own_fame() == 100);
                    let killer = killer.as_ref().unwrap_or(&cause.how).to_string();
                    self.deaths.push(Death { layer: at.z, climbing, killer });
                    continue;
                }
                _ => event.kind(),
            };
            if let Some(place) = DEEDS.iter().position(|it| *it == kind)
                && (kind == "recalled" || event.scene().involves(hero.id()))
            {
                self.deeds[place] += 1;
            }
        }
    }
}

fn board(state: &GameState) -> Option<Leaderboard> {
    state.view(HeroId::FIRST)?.fact()
}

/// Whether a hero with under half their health stepped out of a foe's reach.
fn is_flight(before: &GameState, hero: Thing<'_>, moved: &Moved) -> bool {
    let beside = |at| before.world().creatures_near(at, 1).any(|it| it.is_foe_of(hero));
    hero.health() * 2 < hero.max_health() && beside(moved.from) && !beside(moved.to)
}
