//! Playing line by line, for screen readers and pipes.

mod answers;
mod lines;
mod narrator;
mod request;
mod session;
mod whereabouts;

use std::io::{self, IsTerminal};

use undelve_core::View;

use crate::error::complain;
use crate::game::Game;
use crate::{Result, Ui};
use lines::Lines;
pub use request::first_word;
use session::Session;
pub use whereabouts::place;

/// What one kind of game adds to the conversation.
pub trait Guide<G> {
    /// Its own words and what they do, for `help`.
    const WORDS: &[(&str, &str)] = &[];

    /// What to say once a view has been told.
    fn remarks(&mut self, _view: &View) -> Vec<String> {
        Vec::new()
    }

    /// Takes a line that begins with one of its own words, and gives what to say at once.
    fn hear(&mut self, _game: &mut G, _line: &str) -> Option<Vec<String>> {
        None
    }

    /// Whether the game has yet to reply to the last line.
    fn awaits_reply(&self, _game: &G) -> bool {
        false
    }

    /// How to answer the question that holds the game up, if one is put to this player.
    fn question(&self, _game: &G) -> Option<&'static str> {
        None
    }

    /// Takes a line if it answers that question. `None` means that no more input will come.
    fn answer(&mut self, _game: &mut G, _line: Option<&str>) -> bool {
        false
    }
}

impl<G> Guide<G> for () {}

/// Plays a game through standard input and output, and closes it.
pub fn run(game: impl Game, ui: &mut Ui) -> Result<()> {
    run_guided(game, (), ui)
}

/// The same, with a guide.
pub fn run_guided<G: Game>(mut game: G, guide: impl Guide<G>, ui: &mut Ui) -> Result<()> {
    ui.warnings.drain(..).for_each(complain);
    let typed = io::stdin().is_terminal();
    let played = Lines::from_standard_input()
        .map_err(Into::into)
        .and_then(|lines| Session::new(&mut game, guide, lines, typed).run(&mut io::stdout(), ui));
    played.and(game.close(ui))
}
