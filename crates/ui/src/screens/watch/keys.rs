//! The keys of a replay. Those that it shares with play follow the player's own bindings.

use undelve_core::Direction::{East, North, South, West};
use undelve_core::show::{Line, heading, palette, span};

use super::marks;
use crate::frame::{self, Hint};
use crate::input::{Control, Input, KeyCode};
use crate::screen::Ui;

/// What a key does in a replay. A `bool` is true for forward, or faster.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Toggle,
    Reverse,
    Speed(bool),
    Step(isize),
    Mark(bool),
    Seek(usize),
    Eyes(bool),
    Layer(i32),
    Erased,
    TakeOver,
    Hindsight,
    Leave,
    /// A control of play that only looks.
    Look(Control),
}

impl Command {
    pub fn of(input: Input, ui: &Ui) -> Option<Self> {
        use KeyCode::{Char, End, Home, PageDown, PageUp};
        Some(match (input, input.code(), ui.keymap.control(input)) {
            _ if input.cancels() => Self::Leave,
            (Input::Scroll(notches), ..) => Self::Step(notches as isize),
            (_, Some(Char(' ')), _) => Self::Toggle,
            (_, Some(Char('r')), _) => Self::Reverse,
            (_, Some(Char('+' | '=')), _) | (.., Some(Control::Move(North))) => Self::Speed(true),
            (_, Some(Char('-')), _) | (.., Some(Control::Move(South))) => Self::Speed(false),
            (_, Some(Home), _) => Self::Seek(0),
            (_, Some(End), _) => Self::Seek(usize::MAX),
            (_, Some(PageUp), _) => Self::Step(-100),
            (_, Some(PageDown), _) => Self::Step(100),
            (_, Some(Char(key @ ('[' | ']'))), _) => Self::Mark(key == ']'),
            (_, Some(Char(key @ ('v' | 'V'))), _) => Self::Eyes(key == 'v'),
            (_, Some(Char('e')), _) => Self::Erased,
            (_, Some(Char('T')), _) => Self::TakeOver,
            (_, Some(Char('S')), _) => Self::Hindsight,
            (_, Some(Char('q')), _) | (.., Some(Control::Quit)) => Self::Leave,
            (.., Some(Control::Move(West))) => Self::Step(-1),
            (.., Some(Control::Move(East))) => Self::Step(1),
            (.., Some(Control::Run(West))) => Self::Step(-10),
            (.., Some(Control::Run(East))) => Self::Step(10),
            (.., Some(Control::Ascend)) => Self::Layer(-1),
            (.., Some(Control::Descend)) => Self::Layer(1),
            (.., control) => Self::Look(control?),
        })
    }
}

pub fn hints(playing: bool, ui: &Ui) -> Vec<Hint> {
    // In ASCII the arrows would read as `<`, `>` and `v`, which do other things here.
    let (step, speed) = if ui.theme().ascii { ("Arrows", "+-") } else { ("←→", "↑↓") };
    let toggle = ("Space", if playing { "pause" } else { "play" });
    let keys =
        [(step, "step"), (speed, "speed"), ("[]", "marks"), ("v", "eyes"), ("T", "take over")];
    let mut hints = frame::hints(&[&[toggle], &keys[..], &[("q", "quit")]].concat());
    hints.extend([
        ui.hint(Control::Examine, "examine"),
        ("S".into(), "hindsight".into()),
        ui.hint(Control::Help, "help"),
    ]);
    hints
}

pub fn help(ui: &Ui) -> Vec<Line> {
    let labels = |controls: &[Control]| {
        controls.iter().map(|it| ui.keymap.label(*it)).collect::<Vec<_>>().join(" ")
    };
    let keys = [
        ("Space, r", "play or pause; turn round, to play backward"),
        ("Up Down, + -", "faster, slower"),
        ("Left Right", "one action, as the wheel does; ten with Shift"),
        ("PgUp PgDn", "a hundred actions"),
        ("Home End", "the start, the end"),
        ("[ ], click", "the mark before or after; any place on the bar"),
        ("v V", "the eyes of each contender in turn, and everything"),
        (&labels(&[Control::Ascend, Control::Descend]), "everything on the layer above, or below"),
        ("e", "leave out the time that recalls erased, or put it back"),
        (&labels(&[Control::Examine]), "examine, and move about the map"),
        (&labels(&[Control::Messages, Control::Pack, Control::Hero]), "messages, pack, sheet"),
        ("T", "take over, and play on from here in a new log"),
        ("S", "hindsight: look for a way to have survived its last death"),
        ("q, Esc", "leave"),
    ];
    let row = |(keys, does)| {
        vec![span(format!("{keys:16}"), palette::GOLD), span(does, palette::TEXT)].into()
    };
    [keys.map(row).into(), vec![Line::default(), heading("The bar")], marks::legend()].concat()
}
