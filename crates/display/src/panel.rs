//! The side panel: the hero, the party, a sheet for each creature in view, and the game's own rows.

use std::ops::Range;

use undelve_core::assist::is_dying;
use undelve_core::content::{Class, Colour};
use undelve_core::show::{Footer, Line, Span, Stat, capital, heading, line, palette, span};
use undelve_core::{Presence, Sighting, Teammate, View};

use crate::describe::{Describer, badge, counted};

/// Creatures further off than this get no sheet.
const RANGE: u32 = 10;
/// The most creatures that get one.
const CREATURES: usize = 20;
/// More things than any panel has room for.
const THINGS: usize = 60;

/// All that the panel has to show. A painter with too little room keeps what comes first.
#[derive(Clone, Debug, Default)]
pub struct Panel {
    /// The place, the turn, and the hero's sheet.
    pub hero: Vec<Line>,
    /// Which of those rows are the hero's conditions.
    pub conditions: Range<usize>,
    /// The other heroes.
    pub party: Vec<Line>,
    /// The creatures in view: foes first, and then the nearest.
    pub creatures: Vec<CreatureSheet>,
    /// How many more there are.
    pub unlisted: usize,
    /// All else in view.
    pub things: Vec<Line>,
    /// What stays at the foot.
    pub footer: Option<Footer>,
}

/// A creature in the [`Panel`].
#[derive(Clone, Debug)]
pub struct CreatureSheet {
    /// Its name and health, which can stand alone.
    pub title: Line,
    /// Its stats, the most telling first.
    pub stats: Vec<Stat>,
    /// How it stands toward the viewer.
    pub mood: Span,
    /// Its gear and conditions.
    pub details: Vec<Line>,
    /// Whether it is a foe.
    pub is_foe: bool,
}

impl Panel {
    pub(crate) fn of(words: &Describer<'_>, aside: Vec<Line>) -> Self {
        let view = words.view;
        let onlooker = view.me().max_health() == 0;
        let near = |it: &&Sighting| onlooker || it.position().distance(view.position()) <= RANGE;
        let mut creatures: Vec<_> = view.creatures().iter().filter(near).collect();
        creatures.sort_by_key(|it| !it.is_foe());
        let (sheet_rows, conditions) = (hero(words), Vec::from_iter(words.conditions(view.me())));
        Self {
            conditions: sheet_rows.len()..sheet_rows.len() + conditions.len(),
            hero: [sheet_rows, conditions, aside].concat(),
            party: party(view),
            unlisted: creatures.len().saturating_sub(CREATURES),
            creatures: creatures.iter().take(CREATURES).map(|it| sheet(words, it)).collect(),
            things: things(words),
            footer: words.game.presenter().footer(view),
        }
    }
}

fn hero(words: &Describer<'_>) -> Vec<Line> {
    let (view, me) = (words.view, words.view.me());
    let place = words.game.presenter().place(view).map(|it| heading(capital(&it)).clipped());
    let turn = span(format!("turn {}", view.turn()), palette::FAINT);
    let mut rows = Vec::from_iter(place);
    rows.push(line(words.layer(view.position().z), palette::TEXT).figure(turn));
    if me.max_health() == 0 {
        return rows;
    }
    let fill = match me {
        it if is_dying(it) => Colour(190, 36, 36),
        it if it.health() <= it.max_health() / 2 => Colour(170, 104, 20),
        _ => Colour(38, 118, 62),
    };
    let (health, most) = (me.health().into(), me.max_health().into());
    rows.push(Line::meter("Health", &format!("{health}/{most}"), (health, most), fill));
    rows.extend(words.game.panel(view));
    rows.extend(words.gear(me).map(|it| line(it, palette::TEXT).clipped()));
    rows
}

fn party(view: &View) -> Vec<Line> {
    let row = |it: &Teammate| {
        line(&it.name, palette::TEXT).figure(match it.presence {
            Presence::Due => span("to act", palette::GOOD),
            Presence::Fallen => span("fallen", palette::BAD),
            Presence::Absent => span("away", palette::FAINT),
            _ => span("has acted", palette::FAINT),
        })
    };
    let others = view.party().iter().filter(|it| Some(it.hero) != view.me().hero());
    others.filter(|_| view.party().len() > 1).map(row).collect()
}

fn sheet(words: &Describer<'_>, creature: &Sighting) -> CreatureSheet {
    let level = match creature.position().z - words.view.position().z {
        ..0 => "↑ ",
        0 => "",
        _ => "↓ ",
    };
    let (health, most, is_foe) = (creature.health(), creature.max_health(), creature.is_foe());
    let title =
        badge(creature.look()).figure(span(format!("{level}{health}/{most} "), palette::BRIGHT));
    let fill = if is_foe { Colour(122, 34, 38) } else { Colour(40, 48, 74) };
    let mood = words.mood(creature);
    let only_its_mood = |it: &Line| it.spans.len() == 1 && it.to_string().starts_with(&mood.text);
    let conditions = words.conditions(creature).filter(|it| !only_its_mood(it));
    let gear = words.gear(creature).map(|it| line(it, palette::TEXT));
    CreatureSheet {
        title: title.gauge(health.into(), most.into(), fill),
        stats: words.stats(creature),
        mood,
        details: gear.into_iter().chain(conditions).collect(),
        is_foe,
    }
}

fn things(words: &Describer<'_>) -> Vec<Line> {
    let (view, here) = (words.view, words.view.position());
    let mut things: Vec<_> =
        view.things().iter().filter(|it| it.class() != Class::Missile).collect();
    things.sort_by_key(|it| it.position().distance(here));
    let row = |(thing, count): (&Sighting, usize)| {
        let mut row = counted(thing.look(), count).clipped();
        row.spans.iter_mut().for_each(|it| it.colour = palette::TEXT);
        row
    };
    words.piles(things.into_iter().take(THINGS)).into_iter().map(row).collect()
}
