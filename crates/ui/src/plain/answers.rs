//! What is said when asked.

use undelve_core::assist::{EchoPath, Trajectory};
use undelve_core::game::Page;
use undelve_core::show::{Choice, Line, MenuRow, capital, count};
use undelve_core::{Action, Point, Presence, Sighting, Slot, Stack, View};
use undelve_display::Describer;
use undelve_display::describe::{self, aim_of, distance_and_bearing as place};

use super::narrator::status;
use super::whereabouts::{find, misfit, sight, sights, threats};

/// How many columns and rows `map` shows to each side.
const REACH: (i32, i32) = (20, 8);

/// Where the viewer is, and all that is in view.
pub fn look(words: &Describer<'_>) -> Vec<String> {
    let (view, here) = (words.view, words.view.position());
    let ground = view.map().terrain(here).map_or("nothing", |it| it.look().name());
    let mut lines = vec![format!("{}, square {here}, on {ground}.", capital(&words.place()))];
    lines.extend(threats(words));
    lines.extend(sights(view).iter().map(|(at, look)| capital(&sight(view, *at, look)) + "."));
    lines.extend(echo(view));
    lines.push(status(words));
    lines
}

/// Where the viewer's echo has yet to go.
fn echo(view: &View) -> Option<String> {
    let EchoPath(mut path) = view.fact().filter(|EchoPath(path)| !path.is_empty())?;
    let turns = count(path.len(), "turn");
    path.dedup();
    let squares: Vec<_> = path.iter().take(8).map(Point::to_string).collect();
    Some(format!("Your echo has {turns} left, and goes to {}.", squares.join(" then ")))
}

/// What going back would keep.
pub fn kept(words: &Describer<'_>) -> Vec<String> {
    spoken(&words.going_back())
}

/// A square, or something in the pack.
pub fn examine(words: &Describer<'_>, name: &str) -> Vec<String> {
    let view = words.view;
    let slot = name.strip_prefix('@').and_then(|it| it.parse().ok()).map(Slot::new);
    let named = |it: &&Sighting| misfit(it.look().name(), name).is_some();
    let held = slot.map_or_else(|| view.pack().iter().find(named), |it| view.item(it));
    match (find(view, name), held) {
        (Ok(at), _) => {
            let title = format!("Square {at}, {}:", place(view.position(), at));
            [vec![title], spoken(&words.square(at))].concat()
        }
        (_, Some(item)) => spoken(&words.thing(item)),
        (Err(why), None) => vec![why],
    }
}

/// The squares near the viewer, as glyphs.
pub fn map(view: &View) -> Vec<String> {
    let Point { x, y, z } = view.position();
    let left = (x - REACH.0).max(0);
    let row =
        |y| view.row(y, z).chars().take((x + REACH.0 + 1) as usize).skip(left as usize).collect();
    let rows = (y - REACH.1..=y + REACH.1).map(row).filter(|it: &String| !it.trim().is_empty());
    rows.map(|it| it.trim_end().into()).collect()
}

/// Each stack of the pack, with the slot that actions name it by.
pub fn pack(view: &View) -> Vec<String> {
    let line = |Stack { slot, item, count: number, .. }: Stack<'_>| {
        let note = match item.inside() {
            Some(bag) => format!(", inside {bag}"),
            None if item.is_worn() => ", in use".into(),
            None => String::new(),
        };
        format!("{slot}: {}{note}.", item.look().counted(number))
    };
    or_else(view.stacks().into_iter().map(line), "You carry nothing.")
}

/// The legal actions whose text or meaning has a word in it. Steps are listed together.
pub fn actions(words: &Describer<'_>, word: &str) -> Vec<String> {
    let (view, legal) = (words.view, words.view.legal_actions());
    let steps = legal.iter().filter(|it| matches!(it, Action::Move(_)));
    let steps: Vec<_> = steps.map(Action::to_string).collect();
    let steps = (!steps.is_empty()).then(|| format!("Steps: {}.", steps.join(" ")));
    let line = |action: &Action| {
        let meaning = match action {
            Action::Move(_) | Action::Attack(_) => return None,
            Action::Take(which) => {
                format!("Pick up {}", view.underfoot().nth((*which).into())?.look().counted(1))
            }
            Action::Recall(_) => "Go back this many turns, or fewer".into(),
            Action::Rewind(_) => "Turn the hourglass, and go back this many turns, or fewer".into(),
            Action::Do(_) => words.action(action),
            _ if action.slot().is_some() => words.action(action),
            _ => return Some(action.to_string()),
        };
        let aim = aim_of(action).map(|at| format!(", aimed {}", place(view.position(), at)));
        let course = if let Action::Do(it) = action { Trajectory::of(view, it) } else { None };
        let range = course.as_ref().and_then(|it| it.range).map(|it| format!(", range {it}"));
        let remarks = course.iter().flat_map(|it| [it.forecast(), it.warning(view)]).flatten();
        let remarks: String = remarks.map(|it| format!(" {it}")).collect();
        let [aim, range] = [aim, range].map(Option::unwrap_or_default);
        Some(format!("{action}: {meaning}{aim}{range}.{remarks}"))
    };
    let all = steps.into_iter().chain(legal.iter().filter_map(line));
    or_else(all.filter(|it| it.to_lowercase().contains(word)), "You can do no such thing now.")
}

/// One of the game's own pages, with what to type for each choice.
pub fn page(page: &Page, words: &Describer<'_>) -> Vec<String> {
    let row = |row: &MenuRow| {
        let typed = row.choice.as_ref().map(|choice| match choice {
            Choice::Act(action) | Choice::Aim(action) => format!("To choose it: {action}"),
            Choice::Travel(at) => format!("To go there: go {at}"),
        });
        spoken(std::slice::from_ref(&row.label)).into_iter().chain(spoken(&row.detail)).chain(typed)
    };
    match page.source.menu(words.view, words.catalogue) {
        Ok(menu) => menu.rows.iter().flat_map(row).collect(),
        Err(excuse) => vec![excuse],
    }
}

/// How each hero stands.
pub fn party(view: &View) -> Vec<String> {
    let party = view.party().iter().filter(|_| view.party().len() > 1).map(|it| {
        let state = match it.presence {
            Presence::Due => "is to act",
            Presence::Fallen => "has fallen",
            Presence::Absent => "is away",
            _ => "has acted",
        };
        format!("{}, {}, {state}.", it.name, it.hero)
    });
    or_else(party, "You are alone.")
}

/// The hero's sheet, after the game's own rows of the panel.
pub fn me(words: &Describer<'_>) -> Vec<String> {
    spoken(&[words.game.panel(words.view), words.hero()].concat())
}

/// The game's page of help by a name, and the pages of the catalogue that fit it best.
pub fn explain(words: &Describer<'_>, name: &str) -> Vec<String> {
    let ranked = || {
        words.catalogue.entries().iter().filter_map(|entry| {
            let shown = entry.look.as_ref().and_then(|it| misfit(it.name(), name));
            Some((shown.into_iter().chain(misfit(&entry.kind, name)).min()?, entry))
        })
    };
    let named = words.game.help().filter(|(title, _)| title.eq_ignore_ascii_case(name));
    let own = named.flat_map(|(_, text)| text.lines().filter(|it| !it.trim().is_empty()));
    let own = own.map(|it| it.trim_start_matches("# ").replace(['{', '}'], ""));
    let best = ranked().map(|it| it.0).min();
    let pages = ranked().filter(|it| Some(it.0) == best).flat_map(|(_, entry)| {
        let mut page = describe::entry(entry, words.catalogue, words.game);
        page.extend(words.game.presenter().learned(entry, words.view, words.catalogue));
        spoken(&page)
    });
    or_else(own.chain(pages), &format!("There is no help on {name:?}."))
}

/// A sheet made for the screen, less the glyphs and the gaps, which only clutter speech.
fn spoken(sheet: &[Line]) -> Vec<String> {
    let line = |line: &Line| {
        let text = line.to_string();
        let parts: Vec<_> = text.split("  ").map(str::trim).filter(|it| !it.is_empty()).collect();
        parts.join(", ")
    };
    sheet.iter().map(line).filter(|it| !it.is_empty()).collect()
}

fn or_else(lines: impl Iterator<Item = String>, none: &str) -> Vec<String> {
    let lines: Vec<_> = lines.collect();
    if lines.is_empty() { vec![none.into()] } else { lines }
}
