//! The condition that `find` and `shrink` take.

use anyhow::Result;
use undelve_core::Game;

use crate::{Log, Query, Viewpoint};

#[derive(clap::Args)]
pub struct Condition {
    /// What to look for
    #[arg(required = true, value_name = "CONDITION", allow_negative_numbers = true)]
    words: Vec<String>,
    /// Whom it is about: hero, "hero 2", or a name or number [default: the first hero, and anyone's events]
    #[arg(long)]
    who: Option<String>,
}

impl Condition {
    pub fn query(&self, log: &Log, game: &Game) -> Result<Query> {
        let (text, start) = (self.words.join(" "), log.start());
        let query = Query::parse_with(&text, start.ruleset(), game.score())?;
        let who = self.who.as_ref().map(|who| Viewpoint::named(start, who)).transpose()?;
        Ok(query.about(who.unwrap_or(Viewpoint::Everything)))
    }
}

/// What follows the options in the help of a command that takes a condition.
pub fn help(game: &Game) -> String {
    let score = game.score().map(|it| format!("{} and ", it.name)).unwrap_or_default();
    format!(
        "\
Conditions, which `and`, `or` and `not` combine:
  died                 the last action led to an event of this kind
  died kind=KIND       ... with these fields, as `trace` prints them
  'health < 5'         or `health below 5`; also max-health, depth, x, y, items, turn, recalls,
                       {score}any stat
  outcome=ENDING       playing, or an ending
  has KIND             an item of this kind or with this tag
  is CONDITION         a condition
  broken               the state breaks an invariant"
    )
}
