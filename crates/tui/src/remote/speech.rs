//! What a server adds to the plain mode: chat, votes and following.

use undelve_core::Action;

use super::party::Party;
use crate::plain::{Guide, first_word};

/// The words of a party.
pub struct Speech;

impl Guide<Party> for Speech {
    const WORDS: &[(&str, &str)] = &[
        ("say TEXT", "speak to everyone"),
        ("yes, no", "answer a vote; no also withdraws your own"),
        ("follow NAME", "watch someone else, as a spectator or a fallen hero"),
    ];

    fn hear(&mut self, game: &mut Party, line: &str) -> Option<Vec<String>> {
        let (word, rest) = first_word(line);
        match word.to_lowercase().as_str() {
            "say" => game.chat(rest),
            "follow" => follow(game, rest),
            "no" if game.has_proposed() => game.cast(false),
            "yes" | "no" => game.remark("There is no vote for you to answer."),
            "past" => {
                let turns = rest.split('#').next().unwrap_or_default().trim().parse().ok()?;
                game.await_past(turns);
                return None;
            }
            _ => return None,
        }
        Some(Vec::new())
    }

    fn awaits_reply(&self, game: &Party) -> bool {
        game.awaits_reply()
    }

    fn question(&self, game: &Party) -> Option<&'static str> {
        game.ballot().map(|_| "Type yes or no.")
    }

    fn answer(&mut self, game: &mut Party, line: Option<&str>) -> bool {
        let line = line.map(|it| it.split('#').next().unwrap_or_default().trim().to_lowercase());
        match line.as_deref() {
            Some("yes") => game.cast(true),
            Some("no") => game.cast(false),
            // To ask for the same thing is to agree.
            Some(line) if line.parse::<Action>().ok().as_ref() == game.ballot() => game.cast(true),
            Some(_) => return false,
            None => {
                game.remark("Your input has no answer, which counts as no.");
                game.cast(false);
            }
        }
        true
    }
}

fn follow(game: &mut Party, name: &str) {
    let viewpoints = game.viewpoints();
    let names: Vec<_> = viewpoints.iter().map(|it| it.1.as_str()).collect();
    match viewpoints.iter().find(|it| it.1.to_lowercase() == name.to_lowercase()) {
        Some((watch, _)) => game.follow(*watch),
        None if names.is_empty() => game.remark("There is no one for you to follow."),
        None => game.remark(format!("You can follow: {}.", names.join(", "))),
    }
}
