//! The condition that `find` and `shrink` take.

use anyhow::Result;
use undelve_core::standard::Leaderboard;
use undelve_core::{GameState, Thing};
use undelve_replay::{Log, Query, Viewpoint};

#[derive(clap::Args)]
#[command(after_help = "\
Conditions, which `and`, `or` and `not` combine:
  died                 the last action led to an event of this kind
  died kind=goblin     ... with these fields, as `trace` prints them
  'health < 5'         or `health below 5`; also max-health, depth, x, y, items, turn, recalls,
                       fame and any stat
  outcome=won          playing, or an ending
  has sword            an item of this kind or with this tag
  is poisoned          a condition
  broken               the state breaks an invariant")]
pub struct Condition {
    /// What to look for
    #[arg(required = true, value_name = "CONDITION", allow_negative_numbers = true)]
    words: Vec<String>,
    /// Whom it is about: hero, "hero 2", or a name or number [default: the first hero, and anyone's events]
    #[arg(long)]
    who: Option<String>,
}

impl Condition {
    pub fn query(&self, log: &Log) -> Result<Query> {
        let (text, start) = (self.words.join(" "), log.start());
        let query = Query::parse_with(&text, start.ruleset(), &[("fame", fame)])?;
        let who = self.who.as_ref().map(|who| Viewpoint::named(start, who)).transpose()?;
        Ok(query.about(who.unwrap_or(Viewpoint::Everything)))
    }
}

/// A contender's fame, in hundredths of what wins.
pub fn fame(state: &GameState, who: Thing<'_>) -> i64 {
    let board = state.view_of(who.id()).and_then(|view| view.fact::<Leaderboard>());
    board.map_or(0, |board| board.own_fame().into())
}
