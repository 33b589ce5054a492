//! The landmarks of a log, as the scrub bar shows them.

use undelve_core::show::{Line, capital, count, layer_name, palette, span, words};
use undelve_display::Shade;
use undelve_replay::{Mark, MarkKind};

use crate::frame::ScrubMark;

/// A mark in a few words.
pub fn label(mark: &Mark) -> String {
    match &mark.kind {
        MarkKind::Level(layer) => layer_name(*layer),
        MarkKind::Recall(turns) => format!("Recall of {}", count(*turns, "turn")),
        MarkKind::Death(_, killer) => format!("Death: {}", words(killer)),
        MarkKind::Ending(ending) => capital(&words(ending)),
        _ => "Fight".into(),
    }
}

/// What the symbols mean.
pub fn legend() -> Vec<Line> {
    let entries = [
        ("0-9 >", palette::GOLD, "the hero comes to the surface, to that depth, or deeper"),
        ("!", palette::BAD, "a fight begins"),
        ("X", palette::BAD, "a hero dies"),
        ("~ R", palette::TIME, "time that was erased, and the recall that erased it"),
        ("#", palette::BRIGHT, "the game ends"),
    ];
    let line = |(symbol, colour, means)| {
        vec![span(format!("{symbol:16}"), colour), span(means, palette::TEXT)]
    };
    entries.map(|it| line(it).into()).into()
}

/// A mark as the bar has it.
pub fn on_bar(mark: &Mark) -> ScrubMark {
    let (symbol, colour, weight) = match &mark.kind {
        MarkKind::Recall(_) => ('R', palette::TIME, 4),
        MarkKind::Death(..) => ('X', palette::BAD, 3),
        MarkKind::Ending(_) => ('#', palette::BRIGHT, 2),
        MarkKind::Level(layer) => {
            (char::from_digit(layer.unsigned_abs(), 10).unwrap_or('>'), palette::GOLD, 1)
        }
        _ => ('!', palette::BAD.lit(0.8), 0),
    };
    ScrubMark { moment: mark.moment, symbol, colour, weight }
}
