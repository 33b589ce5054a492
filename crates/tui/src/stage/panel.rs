//! The side panel: the hero, the race, and a sheet for each creature in view.

use ratatui::layout::Rect;
use undelve_core::content::Class;
use undelve_core::standard::{Leaderboard, Standing, Whereabouts};
use undelve_core::{Presence, Sighting};

use super::is_dying;
use crate::describe::{self, Describer};
use crate::draw::text::{self, span, spread};
use crate::draw::{self, Ink, Line, ink};

/// Creatures further off than this get no sheet.
const RANGE: u32 = 10;

/// The panel's rows. The leaderboard shrinks to one row when creatures need the room.
pub fn lines(words: &Describer<'_>, aside: &[Line], area: Rect) -> Vec<Line> {
    let (view, width, height) = (words.view, area.width, usize::from(area.height));
    let mut rows = hero(words, width);
    rows.extend(text::wrap(aside, width));
    rows.extend(party(words, width));

    let onlooker = view.me().max_health() == 0;
    let near = |it: &&Sighting| onlooker || it.position().distance(view.position()) <= RANGE;
    let mut creatures: Vec<_> = view.creatures().iter().filter(near).collect();
    creatures.sort_by_key(|it| !it.is_foe());
    let sheets: Vec<_> = creatures.iter().map(|it| sheet(words, it, width)).collect();

    let standings = view.fact::<Leaderboard>().map(|it| it.standings).unwrap_or_default();
    let mut race = leaderboard(words, &standings, width);
    let urgent: usize =
        sheets.iter().zip(&creatures).filter(|it| it.1.is_foe()).map(|it| it.0.len()).sum();
    let calm = 2 * creatures.iter().filter(|it| !it.is_foe()).count().min(2);
    if rows.len() + 1 + urgent + calm + race.len() > height {
        race = duel(words, &standings, width)
            .filter(|_| rows.len() + 3 <= height)
            .into_iter()
            .collect();
    }
    let end = height.saturating_sub(race.len());
    if !sheets.is_empty() {
        rows.push(rule("In view", width));
        rows.extend(fitted(sheets, end.saturating_sub(rows.len())));
    }
    let things = things(words);
    if !things.is_empty() && rows.len() + 2 <= end {
        rows.push(rule(if creatures.is_empty() { "In view" } else { "" }, width));
        rows.extend(things.into_iter().map(|it| text::cut(it, width.into())));
    }
    rows.resize(end, Line::default());
    rows.extend(race);
    rows
}

/// A card's rows, with a mark if there are too many.
pub fn card(lines: &[Line], area: Rect) -> Vec<Line> {
    let mut rows = text::wrap(lines, area.width);
    if rows.len() > area.height.into() {
        rows.truncate(usize::from(area.height).saturating_sub(1));
        rows.push(text::line("…", ink::GOLD));
    }
    rows
}

fn rule(title: &str, width: u16) -> Line {
    let title = if title.is_empty() { String::new() } else { format!("{title} ") };
    let rest = "─".repeat(usize::from(width).saturating_sub(title.len()));
    vec![span(title, ink::FAINT), span(rest, ink::RULE)].into()
}

fn hero(words: &Describer<'_>, width: u16) -> Vec<Line> {
    let (view, me) = (words.view, words.view.me());
    let turn = text::line(format!("turn {}", view.turn()), ink::FAINT);
    let layer = text::line(describe::layer_name(view.position().z), ink::TEXT);
    let mut rows = vec![spread(layer, turn, width)];
    let place = view.fact::<Whereabouts>().map(|it| text::heading(text::capital(&it.name)));
    rows.splice(..0, place.map(|it| text::cut(it, width.into())));
    if me.max_health() == 0 {
        return rows;
    }
    let bar = |label: &str, value: String, amount, fill| {
        let label = text::line(format!(" {label}"), ink::BRIGHT);
        let both = spread(label, text::line(value + " ", ink::BRIGHT), width);
        draw::bar(both, amount, fill, width, words.theme)
    };
    let health = format!("{}/{}", me.health(), me.max_health());
    rows.push(bar("Health", health, (me.health(), me.max_health()), health_ink(me)));
    if let Some(fame) = describe::fame(view) {
        rows.push(bar("Fame", format!("{fame}%"), (fame.min(100) as i32, 100), Ink(150, 112, 20)));
    }
    rows.push(words.stats(me));
    let recalls = view.pack().iter().filter(|it| it.has("recall")).count();
    let mut purse = text::labelled("Coins", format!("{}  ", me.stat("coins")));
    purse.push_span(span("Recall ", ink::FAINT));
    purse.push_span(span(format!("×{recalls}"), if recalls > 0 { ink::TIME } else { ink::FAINT }));
    rows.push(purse);
    rows.extend(words.gear(me).map(|it| text::cut(text::line(it, ink::TEXT), width.into())));
    rows.extend(text::wrap(describe::conditions(me, words.catalogue).as_slice(), width));
    if view.pack().iter().any(|it| it.has("stone")) {
        rows.push(text::heading("You carry the Stone!"));
    }
    rows
}

fn health_ink(creature: &Sighting) -> Ink {
    match creature {
        it if is_dying(it) => Ink(190, 36, 36),
        it if it.health() <= it.max_health() / 2 => Ink(170, 104, 20),
        _ => Ink(38, 118, 62),
    }
}

fn party(words: &Describer<'_>, width: u16) -> Vec<Line> {
    let others = words.view.party().iter().filter(|it| Some(it.hero) != words.view.me().hero());
    let row = |it: &undelve_core::Teammate| {
        let (state, ink) = match it.presence {
            Presence::Due => ("to act", ink::GOOD),
            Presence::Fallen => ("fallen", ink::BAD),
            Presence::Absent => ("away", ink::FAINT),
            _ => ("has acted", ink::FAINT),
        };
        spread(text::line(&it.name, ink::TEXT), text::line(state, ink), width)
    };
    let rows: Vec<_> = others.map(row).collect();
    if rows.is_empty() || words.view.party().len() == 1 {
        Vec::new()
    } else {
        [vec![rule("Party", width)], rows].concat()
    }
}

/// The first row stands alone when there is no room for the rest.
fn sheet(words: &Describer<'_>, creature: &Sighting, width: u16) -> Vec<Line> {
    let level = match creature.position().z - words.view.position().z {
        ..0 => "↑ ",
        0 => "",
        _ => "↓ ",
    };
    let health = format!("{level}{}/{} ", creature.health(), creature.max_health());
    let title = spread(words.badge(creature.look()), text::line(health, ink::BRIGHT), width);
    let fill = if creature.is_foe() { Ink(122, 34, 38) } else { Ink(40, 48, 74) };
    let amount = (creature.health(), creature.max_health());
    let (mood, ink) = words.mood(creature);
    let mut stats = words.stats(creature);
    let only_its_mood = |it: &Line| it.spans.len() == 1 && it.to_string().starts_with(&mood);
    let conditions =
        describe::conditions(creature, words.catalogue).filter(|it| !only_its_mood(it));
    // Armour gives way to the mood; examining tells it.
    if stats.width() + mood.len() > width.into() {
        stats.spans.truncate(4);
    }
    if let Some(last) = stats.spans.last_mut() {
        last.content = last.content.trim_end().to_owned().into();
    }
    let mut rows = vec![
        draw::bar(title, amount, fill, width, words.theme),
        spread(stats, text::line(mood, ink), width),
    ];
    let gear = words.gear(creature).map(|it| text::line(it, ink::TEXT));
    let extras: Vec<_> = gear.into_iter().chain(conditions).collect();
    rows.extend(text::wrap(&extras, width));
    rows
}

/// As many whole sheets as leave a row for each of the others, nearest first.
fn fitted(sheets: Vec<Vec<Line>>, room: usize) -> Vec<Line> {
    let (mut rows, all) = (Vec::new(), sheets.len());
    for (index, sheet) in sheets.into_iter().enumerate() {
        let (left, after) = (room - rows.len(), all - index - 1);
        if left == 0 || (left == 1 && after > 0) {
            rows.extend(
                (left == 1).then(|| text::line(format!("and {} more", after + 1), ink::FAINT)),
            );
            break;
        }
        let reserved = if index == 0 { after.min(1) } else { after };
        rows.extend(sheet.into_iter().take(left.saturating_sub(reserved).max(1)));
    }
    rows
}

fn things(words: &Describer<'_>) -> Vec<Line> {
    let (view, here) = (words.view, words.view.position());
    let mut things: Vec<_> =
        view.things().iter().filter(|it| it.class() != Class::Missile).collect();
    things.sort_by_key(|it| it.position().distance(here));
    let row = |(thing, count): (&Sighting, usize)| {
        let mut row = words.counted(thing.look(), count);
        row.spans[1].style = ink::TEXT.into();
        row
    };
    words.piles(things.into_iter().take(60)).into_iter().map(row).collect()
}

fn leaderboard(words: &Describer<'_>, standings: &[Standing], width: u16) -> Vec<Line> {
    if standings.len() < 2 {
        return Vec::new();
    }
    let rows = standings.iter().map(|it| {
        let ink = if it.own { ink::BRIGHT } else { Ink::from(it.colour).legible() };
        let note = match it {
            it if it.has_stone => span("Stone ", ink::GOLD),
            it if it.beaten => span("beaten ", ink::FAINT),
            _ => span("", ink::FAINT),
        };
        let fame = vec![
            note,
            span(format!("{:>3}%", it.fame), if it.fame >= 100 { ink::GOLD } else { ink }),
        ];
        spread(text::line(describe::contender(it, words.view), ink), fame.into(), width)
    });
    [rule("The race", width)].into_iter().chain(rows).collect()
}

/// The race in one row: the viewer's place, and the rival who has the Stone or else the most fame.
fn duel(words: &Describer<'_>, standings: &[Standing], width: u16) -> Option<Line> {
    let place = standings.iter().position(|it| it.own)? + 1;
    let rival = standings.iter().filter(|it| !it.own).min_by_key(|it| !it.has_stone)?;
    let ink = if rival.has_stone { ink::GOLD } else { Ink::from(rival.colour).legible() };
    let name = text::line(describe::contender(rival, words.view), ink);
    let mut rival_fame = text::cut(name, usize::from(width).saturating_sub(14));
    rival_fame.push_span(span(format!(" {}%", rival.fame), ink));
    let place = text::labelled("Race", format!("{place}/{}", standings.len()));
    Some(spread(place, rival_fame, width))
}
