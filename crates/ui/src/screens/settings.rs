//! The settings screen. Each change takes effect and is stored at once.

use undelve_core::Game;
use undelve_core::show::{Line, capital, line, palette, span, words};

use crate::error::Result;
use crate::frame::{Frame, Layer, hints};
use crate::home::Setting;
use crate::input::Input;
use crate::menu::{Answer, Menu, Row};
use crate::screen::{Flow, Screen, Ui};

/// The settings.
pub struct SettingsScreen(Menu<Setting>);

impl SettingsScreen {
    /// With the values in force.
    pub fn new(ui: &Ui) -> Self {
        let keys = line(
            if ui.is_terminal { "Keys are remapped in keys.toml." } else { "" },
            palette::FAINT,
        );
        let row = |(setting, key): (Setting, &str)| {
            let name =
                if setting == Setting::Ascii { "ASCII only".into() } else { capital(&words(key)) };
            let value = format!("{:<9}", ui.settings.word(setting, &ui.game));
            let label =
                line(format!("{name:<16} "), palette::TEXT).and(span(value, palette::BRIGHT));
            let help = line(help(setting, &ui.game), palette::TEXT);
            Row::new(label, setting).detail(vec![help, Line::default(), keys.clone()])
        };
        let mut all = Setting::all(&ui.game);
        all.retain(|(it, _)| {
            ui.is_terminal || !matches!(it, Setting::Colours | Setting::Ascii | Setting::Mouse)
        });
        Self(Menu::lettered(all.into_iter().map(row)))
    }
}

fn help(setting: Setting, game: &Game) -> String {
    let shared = "so that friends get the same game.";
    match setting {
        Setting::Animation => {
            "Water flows, missiles fly and time runs backward. It never delays a key. \
                               With it off, an idle game uses no processor time."
                .into()
        }
        Setting::Colours => "Automatic uses all that the screen says it has.".into(),
        Setting::Ascii => "For a font that lacks trees, waves or box corners.".into(),
        Setting::Mouse => {
            "Point to look, and click to travel. Turn it off to select text with the mouse.".into()
        }
        Setting::Gather => {
            "Exploring searches and picks up what it finds, except what you have dropped.".into()
        }
        Setting::Difficulty => {
            format!(
                "For the next new game. A chosen seed or the daily seed has the usual one, {shared}"
            )
        }
        Setting::CarryOver => {
            let help = game.carry_over().map_or("", |it| &it.help);
            format!("{help} A chosen seed or the daily seed plays without it, {shared}")
        }
    }
}

impl Screen for SettingsScreen {
    fn show(&self, frame: &mut Frame, _: &Ui) {
        frame.layers.push(Layer::Menu("Settings".into(), self.0.list.clone()));
        frame.hints = hints(&[("↑↓", "select"), ("Enter", "change"), ("Esc", "back")]);
    }

    fn input(&mut self, input: Input, ui: &mut Ui) -> Result<Flow> {
        match self.0.input(input, &ui.keymap) {
            Answer::Pending => {}
            Answer::Cancelled => return Ok(Flow::Close),
            Answer::Chose(setting) => {
                ui.settings.advance(setting, &ui.game);
                ui.home.store_setting(&mut ui.warnings, &ui.settings, setting);
                *self = Self::new(ui);
                self.0.select(|it| *it == setting);
            }
        }
        Ok(Flow::Stay)
    }
}
