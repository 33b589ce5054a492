//! The lessons in a view's notices, and the keys and lines that go with each.

use undelve_core::game::LessonAid;
use undelve_core::show::{Line, heading, line, palette, span};
use undelve_core::{Direction, Game, Notice, View};

use crate::input::{Control, Keymap};

/// What a tutorial has said: "Lesson 2, examining: …".
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lesson {
    heading: String,
    text: String,
    aid: Option<LessonAid>,
}

impl Lesson {
    /// The last that a view tells, in a game with a tutorial.
    pub fn in_view(view: &View, game: &Game) -> Option<Self> {
        let (tutorial, told) =
            game.tutorial().zip(view.notices().iter().rfind(|it| Self::is_in(it)))?;
        let (heading, text) = told.text().split_once(": ")?;
        let aid = tutorial.aids.iter().find(|it| heading.ends_with(&it.title)).cloned();
        Some(Self { heading: heading.into(), text: text.into(), aid })
    }

    /// Whether a notice is one.
    pub fn is_in(notice: &Notice) -> bool {
        notice.text().starts_with("Lesson ")
    }

    /// The lesson, and the keys that it needs as the player has them.
    pub fn lines(&self, keymap: &Keymap) -> Vec<Line> {
        let label = |command: &str| match command {
            "steps" => keymap.steps_label(),
            "diagonals" => {
                let diagonals = Direction::ALL.into_iter().filter(|it| it.is_diagonal());
                diagonals.map(|it| keymap.label(Control::Move(it))).collect::<Vec<_>>().join(" ")
            }
            _ => keymap.named(command).map(|it| keymap.label(it)).unwrap_or_default(),
        };
        let keys = self.aid.iter().flat_map(|it| &it.keys).flat_map(|(command, does)| {
            [span(label(command), palette::GOLD), span(format!(" {does}   "), palette::TIME)]
        });
        vec![heading(&self.heading), line(&self.text, palette::BRIGHT), keys.collect()]
    }

    /// What to type in the plain mode.
    pub fn advice(&self) -> Option<String> {
        self.aid.as_ref().map(|it| format!("Lines to try: {}.", it.lines))
    }
}
