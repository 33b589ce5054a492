//! How a bot's games end.

use std::collections::BTreeMap;
use std::fmt;

use undelve_core::event::Died;
use undelve_core::standard::Leaderboard;
use undelve_core::{HeroId, Ruleset, Setup};

use super::game::{Fallible, LONGEST, play_out};

#[derive(Debug, Default)]
pub struct Sweep {
    /// The turn on which each game ended, by ending.
    pub endings: BTreeMap<String, Vec<u64>>,
    wins_without_stone: u32,
    /// Final deaths by layer, and whether the hero had the Stone.
    deaths: BTreeMap<(bool, i32), u32>,
    killers: BTreeMap<String, u32>,
    winning_rivals: BTreeMap<String, u32>,
}

impl Sweep {
    pub fn play(
        ruleset: &Ruleset,
        setups: impl Iterator<Item = Setup>,
        bot: &str,
    ) -> Fallible<Self> {
        let mut sweep = Self::default();
        for setup in setups {
            let (mut death, mut had_stone) = (None, false);
            let end = play_out(ruleset, setup, bot, LONGEST, |state| {
                let Some(hero) = state.world().hero(HeroId::FIRST) else { return };
                match state.report().all::<Died>().find(|it| it.who == hero.id()) {
                    Some(died) => death = Some(died.clone()),
                    None if hero.is_standing() => {
                        had_stone = hero.pack().iter().any(|it| it.has("stone"))
                    }
                    None => {}
                }
            })?;
            let board = end.view(HeroId::FIRST).and_then(|it| it.fact::<Leaderboard>());
            match (end.outcome().name(), death, board) {
                ("won", ..) => sweep.wins_without_stone += u32::from(!had_stone),
                ("died", Some(Died { at, killer, cause, .. }), _) => {
                    *sweep.deaths.entry((had_stone, at.z)).or_default() += 1;
                    *sweep.killers.entry(killer.unwrap_or(cause.how).to_string()).or_default() += 1;
                }
                ("outraced", _, Some(board)) => {
                    let first = board.standings.into_iter().find(|it| !it.own);
                    let name = first.map(|it| it.name.to_string()).unwrap_or_default();
                    *sweep.winning_rivals.entry(name).or_default() += 1;
                }
                _ => {}
            }
            sweep.endings.entry(end.outcome().name().into()).or_default().push(end.turn());
        }
        sweep.endings.values_mut().for_each(|turns| turns.sort_unstable());
        Ok(sweep)
    }
}

impl fmt::Display for Sweep {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (ending, turns) in &self.endings {
            let [least, median, most] = [0, turns.len() / 2, turns.len() - 1].map(|nth| turns[nth]);
            writeln!(f, "{ending}: {}, in {least} to {most} turns, median {median}", turns.len())?;
        }
        let deaths = |climbing| -> BTreeMap<_, _> {
            self.deaths.iter().filter(|(it, _)| it.0 == climbing).map(|(it, n)| (it.1, n)).collect()
        };
        writeln!(f, "wins by fame alone: {}", self.wins_without_stone)?;
        writeln!(f, "deaths by layer: {:?}; with the Stone: {:?}", deaths(false), deaths(true))?;
        write!(f, "killers: {:?}\nwinning rivals: {:?}", self.killers, self.winning_rivals)
    }
}
