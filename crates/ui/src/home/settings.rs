//! The player's choices, as `settings.toml` keeps them.

use toml_edit::{Document, DocumentMut, Item, Value};
use undelve_core::Game;
use undelve_display::Colours;

use super::store::FORMAT;
use crate::error::line_at;

/// The player's choices.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Settings {
    /// Whether anything moves between keys.
    pub animation: bool,
    /// The screen's colours, unless the frontend is to say.
    pub colours: Option<Colours>,
    /// Whether to draw with ASCII alone.
    pub ascii: bool,
    /// Whether the game takes the mouse, which stops a terminal from selecting text.
    pub mouse: bool,
    /// Whether exploring picks up what it finds.
    pub gather: bool,
    /// For new games, unless it is the usual one.
    pub difficulty: Option<String>,
    /// Whether the game's [`CarryOver`](undelve_core::game::CarryOver) is on.
    pub carry_over: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            animation: true,
            colours: None,
            ascii: false,
            mouse: true,
            gather: true,
            difficulty: None,
            carry_over: false,
        }
    }
}

/// One of the [`Settings`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each is a field of `Settings`")]
pub enum Setting {
    Animation,
    Colours,
    Ascii,
    Mouse,
    Gather,
    Difficulty,
    CarryOver,
}

impl Setting {
    /// Those that a game has, each with its key in the file.
    pub fn all(game: &Game) -> Vec<(Self, &str)> {
        let mut all = vec![
            (Self::Animation, "animation"),
            (Self::Colours, "colours"),
            (Self::Ascii, "ascii"),
            (Self::Mouse, "mouse"),
            (Self::Gather, "gather"),
        ];
        all.extend(game.difficulties().first().map(|_| (Self::Difficulty, "difficulty")));
        all.extend(game.carry_over().map(|it| (Self::CarryOver, it.setting.as_str())));
        all
    }
}

impl Settings {
    /// A setting's value as the settings screen shows it.
    pub fn word(&self, setting: Setting, game: &Game) -> String {
        match self.value(setting, game) {
            Value::Boolean(on) => if *on.value() { "on" } else { "off" }.into(),
            other => other.as_str().unwrap_or_default().into(),
        }
    }

    /// Gives a setting its next value.
    pub fn advance(&mut self, setting: Setting, game: &Game) {
        match setting {
            Setting::Animation => self.animation ^= true,
            Setting::Ascii => self.ascii ^= true,
            Setting::Mouse => self.mouse ^= true,
            Setting::Gather => self.gather ^= true,
            Setting::CarryOver => self.carry_over ^= true,
            Setting::Colours => {
                let next = self.colours.map_or(0, |it| it as usize + 1);
                self.colours = Colours::ALL.get(next).copied();
            }
            Setting::Difficulty => {
                let (now, names) =
                    (self.word(setting, game), game.difficulties().iter().map(|it| &it.name));
                let mut after = names.clone().skip_while(|it| **it != now).skip(1).chain(names);
                self.difficulty = after.next().cloned();
            }
        }
    }

    /// The settings in a text, and the keys in it that are none.
    pub(super) fn parse(text: &str, game: &Game) -> Result<(Self, Vec<String>), String> {
        let fault = |cause: &str, at| format!("{cause} at line {}", line_at(text, at));
        let document = Document::parse(text).map_err(|it| fault(it.message(), it.span()))?;
        let (mut settings, mut unknown) = (Self::default(), Vec::new());
        for (key, item) in document.iter().filter(|(key, _)| *key != "format") {
            match Setting::all(game).into_iter().find(|it| it.1 == key) {
                Some((it, _)) => {
                    settings.set(it, item, game).map_err(|why| fault(&why, item.span()))?
                }
                None => unknown.push(key.into()),
            }
        }
        Ok((settings, unknown))
    }

    /// A text with one setting as it is here. All else in it stays, comments included.
    pub(super) fn rewrite(
        &self,
        setting: Setting,
        text: Option<&str>,
        game: &Game,
    ) -> Result<String, String> {
        let text = text.map_or_else(|| format!("format = {FORMAT}\n"), Into::into);
        Self::parse(&text, game)?;
        let mut document: DocumentMut = text.parse().map_err(|it| format!("{it}"))?;
        for (_, key) in Setting::all(game).into_iter().filter(|it| it.0 == setting) {
            let mut value = self.value(setting, game);
            if let Some(old) = document.get(key).and_then(Item::as_value) {
                *value.decor_mut() = old.decor().clone();
            }
            document[key] = value.into();
        }
        Ok(document.to_string())
    }

    fn value(&self, setting: Setting, game: &Game) -> Value {
        let usual = game.usual_difficulty().map_or("", |it| &it.name);
        match setting {
            Setting::Animation => self.animation.into(),
            Setting::Ascii => self.ascii.into(),
            Setting::Mouse => self.mouse.into(),
            Setting::Gather => self.gather.into(),
            Setting::CarryOver => self.carry_over.into(),
            Setting::Difficulty => self.difficulty.as_deref().unwrap_or(usual).into(),
            Setting::Colours => self.colours.map_or("automatic".into(), |it| it.to_string().into()),
        }
    }

    fn set(&mut self, setting: Setting, item: &Item, game: &Game) -> Result<(), String> {
        let switch = item.as_bool().ok_or("write true or false");
        // `true`, `256` and `16` are as likely to be typed without quotes.
        let bare =
            item.as_integer().map(|it| it.to_string()).or(switch.ok().map(|it| it.to_string()));
        let word = item.as_str().map(Into::into).or(bare).unwrap_or_default();
        match setting {
            Setting::Animation => self.animation = switch?,
            Setting::Ascii => self.ascii = switch?,
            Setting::Mouse => self.mouse = switch?,
            Setting::Gather => self.gather = switch?,
            Setting::CarryOver => self.carry_over = switch?,
            Setting::Colours if word.eq_ignore_ascii_case("automatic") => self.colours = None,
            Setting::Colours => {
                let colours =
                    word.parse().or(Err("the colours are automatic, true, 256, 16 or none"));
                self.colours = Some(colours?);
            }
            Setting::Difficulty => {
                let difficulty = game.difficulty(&word).map_err(|why| why.to_string())?;
                self.difficulty = Some(difficulty.name.clone());
            }
        }
        Ok(())
    }
}
