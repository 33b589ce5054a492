//! The lessons in a view's notices, and the keys and words that go with each.

use undelve_core::{Direction, Notice, View};

use crate::Ui;
use crate::draw::Hint;
use crate::game::Solo;
use crate::input::Control::{
    self, Ability, Close, Drink, Examine, Explore, Fight, Help, Interact, Recall, Recipes, Rest,
    Take,
};
use crate::plain::Guide;

/// A title in `level.toml`, the controls that its lesson needs, and the lines to type instead.
type Aid = (&'static str, &'static [(Control, &'static str)], &'static str);

const AIDS: &[Aid] = &[
    ("moving", &[(Explore, "explore by yourself"), (Help, "every key")], "e; around; explore"),
    (
        "examining",
        &[(Examine, "examine, then Tab for the next thing"), (Interact, "search")],
        "look; look dusty urn; go painted urn; do search",
    ),
    ("doors", &[(Take, "pick up"), (Close, "close a door")], "go key; take; go door; e; close w"),
    (
        "fighting",
        &[(Examine, "examine"), (Fight, "fight the nearest foe"), (Ability, "use your gear")],
        "e; look rat; wait; actions",
    ),
    (
        "levers and spikes",
        &[(Interact, "pull"), (Drink, "drink a potion"), (Rest, "rest")],
        "go lever; do pull; run w",
    ),
    ("recall", &[(Examine, "examine, to see what is below")], "go chasm; actions jump"),
    ("analysing", &[(Interact, "analyse")], "go potion; actions analyse"),
    (
        "going back",
        &[(Recall, "recall, then ← until you are above, and Enter"), (Interact, "brew")],
        "past 3; recall 3; explore",
    ),
    (
        "brewing",
        &[(Recipes, "recipes"), (Interact, "brew, beside the workbench")],
        "go glowcap; go moss; go workbench; recipes",
    ),
    ("the race", &[(Take, "pick up")], "w; take; run w"),
];

/// What an announcer has said: "Lesson 2, examining: …".
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lesson {
    pub heading: String,
    pub text: String,
}

impl Lesson {
    /// The last that a view tells.
    pub fn in_view(view: &View) -> Option<Self> {
        let told = view.notices().iter().rfind(|it| Self::is_in(it))?;
        let (heading, text) = told.text().split_once(": ")?;
        Some(Self { heading: heading.into(), text: text.into() })
    }

    /// Whether a notice is one.
    pub fn is_in(notice: &Notice) -> bool {
        notice.text().starts_with("Lesson ")
    }

    /// The keys that it needs, as the player has them.
    pub fn hints(&self, ui: &Ui) -> Vec<Hint> {
        let diagonals = Direction::ALL.into_iter().filter(|it| it.is_diagonal());
        let diagonals: Vec<_> = diagonals.map(|it| ui.keymap.label(Control::Move(it))).collect();
        let steps =
            [(ui.keymap.steps_label(), "move".into()), (diagonals.join(" "), "diagonals".into())];
        let steps = steps.into_iter().filter(|_| self.heading.ends_with("moving"));
        let controls = self.aid().into_iter().flat_map(|it| it.1);
        steps.chain(controls.map(|(control, does)| ui.hint(*control, does))).collect()
    }

    fn aid(&self) -> Option<&'static Aid> {
        AIDS.iter().find(|it| self.heading.ends_with(it.0))
    }
}

/// Follows each lesson with lines to type.
pub struct Tutor;

impl Guide<Solo> for Tutor {
    fn remarks(&mut self, view: &View) -> Vec<String> {
        let aid = Lesson::in_view(view).and_then(|it| it.aid());
        aid.map(|it| format!("Lines to try: {}.", it.2)).into_iter().collect()
    }
}
