//! The settings screen. Each change takes effect and is stored at once.

use ratatui::buffer::Buffer;
use undelve_core::standard::Difficulty;

use super::above_hints;
use crate::draw::text::{self, span};
use crate::draw::{self, Answer, Colours, Menu, Row, Theme, ink};
use crate::home::Settings;
use crate::input::Input;
use crate::{Flow, Result, Screen, Ui};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Setting {
    Animation,
    Colours,
    Ascii,
    Mouse,
    Gather,
    Difficulty,
    Rivals,
}

const ALL: [(Setting, &str, &str); 7] = [
    (
        Setting::Animation,
        "Animation",
        "Water flows, missiles fly and time runs backward. It never delays a key. With it off, an idle game uses no processor time.",
    ),
    (Setting::Colours, "Colours", "Automatic follows COLORTERM, TERM and NO_COLOR."),
    (Setting::Ascii, "ASCII only", "For a font that lacks trees, waves or box corners."),
    (
        Setting::Mouse,
        "Mouse",
        "Point to look, and click to travel. Turn it off to select text with the mouse.",
    ),
    (
        Setting::Gather,
        "Gather",
        "Exploring searches urns and picks up what it finds, except what you have dropped.",
    ),
    (
        Setting::Difficulty,
        "Difficulty",
        "For the next new game. A chosen seed or the daily seed is normal, unless --difficulty says otherwise.",
    ),
    (
        Setting::Rivals,
        "Rivals remember",
        "Rivals bring what they learned in your last game to the next. A chosen seed or the daily seed plays without it, so that friends get the same game.",
    ),
];

impl Setting {
    fn value(self, settings: &Settings) -> String {
        let switch = |on: bool| if on { "on" } else { "off" }.to_owned();
        match self {
            Self::Animation => switch(settings.animation),
            Self::Ascii => switch(settings.ascii),
            Self::Mouse => switch(settings.mouse),
            Self::Gather => switch(settings.gather),
            Self::Rivals => switch(settings.rivals_remember),
            Self::Difficulty => settings.difficulty.to_string(),
            Self::Colours => match settings.colours {
                None => "automatic",
                Some(Colours::True) => "true",
                Some(Colours::Palette) => "256",
                Some(Colours::Basic) => "16",
                Some(Colours::None) => "none",
            }
            .into(),
        }
    }

    /// Gives `to` the value that comes after that of `from`.
    fn advance(self, from: &Settings, to: &mut Settings) {
        fn after<T: Copy + PartialEq>(all: &[T], value: T) -> T {
            all[all.iter().position(|it| *it == value).map_or(0, |it| (it + 1) % all.len())]
        }
        let depths = [Colours::True, Colours::Palette, Colours::Basic, Colours::None].map(Some);
        match self {
            Self::Animation => to.animation = !from.animation,
            Self::Ascii => to.ascii = !from.ascii,
            Self::Mouse => to.mouse = !from.mouse,
            Self::Gather => to.gather = !from.gather,
            Self::Rivals => to.rivals_remember = !from.rivals_remember,
            Self::Difficulty => to.difficulty = after(Difficulty::ALL, from.difficulty),
            Self::Colours => to.colours = after(&[&[None], &depths[..]].concat(), from.colours),
        }
    }
}

/// The settings.
pub struct Options(Menu<Setting>);

impl Options {
    /// With the values in force.
    pub fn new(ui: &Ui) -> Self {
        let keys = "To remap keys, see what `undelve keys` prints.";
        let row = |(setting, name, help): (Setting, &str, &str)| {
            let label = vec![
                span(format!("{name:<17}"), ink::TEXT),
                span(format!("{:<9}", setting.value(&ui.settings)), ink::BRIGHT),
            ];
            let detail =
                vec![text::line(help, ink::TEXT), Default::default(), text::line(keys, ink::FAINT)];
            Row::new(label, setting).detail(detail)
        };
        Self(Menu::new(ALL.map(row)).lettered())
    }
}

impl Screen for Options {
    fn draw(&mut self, canvas: &mut Buffer, _: &Ui) {
        self.0.draw_window(canvas, above_hints(canvas), "Settings");
        draw::hint_bar(
            canvas,
            &draw::hints(&[("↑↓", "select"), ("Enter", "change"), ("Esc", "back")]),
        );
    }

    fn input(&mut self, input: Input, ui: &mut Ui) -> Result<Flow> {
        match self.0.input(input, &ui.keymap) {
            Answer::Pending => {}
            Answer::Cancelled => return Ok(Flow::Close),
            Answer::Chose(setting) => {
                // Only this one is stored, since the others in force may have come from the command line.
                let before = ui.settings.clone();
                setting.advance(&before, &mut ui.settings);
                ui.home
                    .change_settings(&mut ui.warnings, |stored| setting.advance(&before, stored));
                if matches!(setting, Setting::Colours | Setting::Ascii) {
                    ui.theme = Theme::detect(&ui.settings);
                }
                *self = Self::new(ui);
                self.0.select(|it| *it == setting);
            }
        }
        Ok(Flow::Stay)
    }
}
