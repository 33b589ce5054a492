//! The title screen, over a living world.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use undelve_core::show::{Line, heading, line, palette, span};
use undelve_core::{Game, GameState, Setup, View};
use undelve_display::{MapPicture, Shade};

use super::alert::Alert;
use super::help::Help;
use super::kits::Kits;
use super::past_games::PastGames;
use super::play::start;
use super::settings::SettingsScreen;
use crate::error::Result;
use crate::frame::{Frame, Layer, TitlePage, hints};
use crate::home::Finish;
use crate::input::{Control, Input};
use crate::menu::{Answer, Menu, Row};
use crate::screen::{Flow, Screen, Ui};
use crate::session::{NewGame, Start};

#[derive(Clone, Debug)]
enum Choice {
    Continue(PathBuf),
    New,
    Daily,
    Tutorial,
    Replays,
    Results,
    Settings,
    Help,
    Quit,
}

/// The title screen.
pub struct Title {
    new: NewGame,
    menu: Menu<Choice>,
    backdrop: Option<Arc<View>>,
    alert: Alert,
}

impl Title {
    /// New games begin with whatever `new` already settles.
    pub fn new(new: NewGame, ui: &mut Ui) -> Self {
        let (results, last) = (ui.home.results(&mut ui.warnings), ui.home.last_log());
        let row = |key: char, label: &str, help: &str, choice| {
            let row = Row::new(span(label, palette::TEXT), choice).key(Some(key.into()));
            Some(row.detail(vec![line(help, palette::FAINT)]))
        };
        let newcomer = last.is_none() && results.is_empty();
        let unfinished = last.filter(|log| results.iter().all(|it| it.log != *log));
        let learn = "New here? Learn by doing, in five minutes.";
        let rows = [
            unfinished.and_then(|log| {
                let name = log.file_name().unwrap_or_default().to_string_lossy().into_owned();
                row('c', "Continue", &name, Choice::Continue(log))
            }),
            row('n', "New game", "Set out in a new world.", Choice::New),
            row('d', "Daily seed", &daily(&results, ui), Choice::Daily),
            ui.game.tutorial().and(row('t', "Tutorial", learn, Choice::Tutorial)),
            row('r', "Replays", "Watch any game, or play on in one.", Choice::Replays),
            row('p', "Past results", "How your games have ended.", Choice::Results),
            row('s', "Settings", "Colours, animation and more.", Choice::Settings),
            row('?', "Help", "The keys, the rules and all there is to find.", Choice::Help),
            row('q', "Quit", "", Choice::Quit).filter(|_| ui.is_terminal),
        ];
        let mut menu = Menu::new(rows.into_iter().flatten());
        menu.select(|it| newcomer && matches!(it, Choice::Tutorial));
        Self { new, menu, backdrop: backdrop(&ui.game), alert: Alert::default() }
    }

    fn choose(&self, choice: Choice, ui: &mut Ui) -> Result<Flow> {
        let new = self.new.clone();
        Ok(Flow::Open(match choice {
            Choice::Continue(log) => start(Start::Resume(log), ui)?,
            Choice::New => return Kits::ask(new, ui),
            Choice::Daily => {
                return Kits::ask(
                    NewGame { daily: true, content: None, difficulty: None, ..new },
                    ui,
                );
            }
            Choice::Tutorial => start(Start::Tutorial, ui)?,
            Choice::Replays => Box::new(PastGames::replays(ui)),
            Choice::Results => Box::new(PastGames::results(ui)),
            Choice::Settings => Box::new(SettingsScreen::new(ui)),
            Choice::Help => Box::new(Help::new(&new.rules(ui)?.ruleset.catalogue(), None, ui)),
            Choice::Quit => return Ok(Flow::Quit),
        }))
    }
}

fn daily(results: &[Finish], ui: &Ui) -> String {
    let is_todays = |it: &&Finish| it.terms.daily && it.terms.seed == ui.home.daily_seed();
    let Some(finish) = results.iter().rfind(is_todays) else {
        return format!("Everyone gets the same world on {}.", ui.home.platform().today());
    };
    let score = ui.game.score().zip(finish.score(&ui.game));
    let score = score.map(|(it, n)| format!(" with {}", it.told(n))).unwrap_or_default();
    format!("Today you {}{score}.", if finish.won { "won" } else { "lost" })
}

fn backdrop(game: &Game) -> Option<Arc<View>> {
    let setup = Setup::seed(game.title().backdrop?);
    let state = GameState::new(&game.ruleset().ok()?, setup).ok()?;
    Some(state.overview(state.world().start().on_layer(0)).into())
}

/// Time's colour runs backward through the letters.
fn logo(ui: &Ui) -> Vec<Line> {
    let (logo, theme) = (&ui.game.title().logo, ui.theme());
    if logo.is_empty() || (theme.ascii && !logo.concat().is_ascii()) {
        let letters: Vec<_> =
            ui.game.display_name().to_uppercase().chars().map(String::from).collect();
        return vec![heading(letters.join(" "))];
    }
    let time = ui.clock().map_or(0.0, |it| (it.as_secs_f64() % 600.0) as f32);
    let colour = |column: usize| {
        let wave = 0.5 - (column as f32 * 0.075 + time * 0.6).cos() / 2.0;
        palette::GOLD.mix(palette::TIME, if theme.shades() { wave } else { 0.0 })
    };
    let letter = |(column, c): (usize, char)| span(c.to_string(), colour(column));
    logo.iter().map(|row| Line::from_iter(row.chars().enumerate().map(letter)).clipped()).collect()
}

impl Screen for Title {
    fn show(&self, frame: &mut Frame, ui: &Ui) {
        let backdrop = self.backdrop.clone().filter(|_| ui.theme().shades());
        let backdrop = backdrop.map(|view| MapPicture::new(view, ui.theme(), ui.clock()));
        let motto = Some(&*ui.game.title().motto).filter(|it| !it.is_empty());
        let motto = line(motto.unwrap_or(ui.game.about()), palette::TEXT);
        let (heading, list) =
            ([logo(ui), vec![Line::default(), motto]].concat(), self.menu.list.clone());
        frame.layers.push(Layer::Title(TitlePage { backdrop, heading, list }.into()));
        frame.hints = hints(&[("↑↓", "select"), ("Enter", "or its key: choose")]);
        self.alert.show(frame);
    }

    fn input(&mut self, input: Input, ui: &mut Ui) -> Result<Flow> {
        if self.alert.takes(input) {
            return Ok(Flow::Stay);
        }
        Ok(match self.menu.input(input, &ui.keymap) {
            Answer::Chose(choice) => {
                let flow = self.choose(choice, ui);
                self.alert.or_flow(flow)
            }
            _ if ui.keymap.control(input) == Some(Control::Quit) => Flow::Quit,
            _ => Flow::Stay,
        })
    }

    fn tick(&mut self, ui: &mut Ui) -> Result<Flow> {
        self.alert.take_warnings(ui);
        Ok(Flow::Stay)
    }

    fn timeout(&self, ui: &Ui) -> Option<Duration> {
        let moves = self.backdrop.is_some() || !ui.game.title().logo.is_empty();
        (moves && ui.settings.animation && ui.theme().shades())
            .then_some(Duration::from_millis(110))
    }
}
