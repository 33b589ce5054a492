//! What is said when asked.

use undelve_core::standard::{Leaderboard, Quests, Recipes, Stage};
use undelve_core::{Action, Point, Presence, Sighting, Slot, Stack, View};

use super::narrator::status;
use super::whereabouts::{find, misfit, place, sight, sights, threats};
use crate::describe::{self, Describer, aim_of};
use crate::draw::Line;
use crate::draw::text::{self, capital};

/// How many columns and rows `map` shows to each side.
const REACH: (i32, i32) = (20, 8);

/// Where the viewer is, and all that is in view.
pub fn look(words: &Describer<'_>) -> Vec<String> {
    let (view, here) = (words.view, words.view.position());
    let ground = view.map().terrain(here).map_or("nothing", |it| it.look().name());
    let mut lines = vec![format!("{}, square {here}, on {ground}.", capital(&words.place()))];
    lines.extend(threats(words));
    lines.extend(sights(view).iter().map(|(at, look)| capital(&sight(view, *at, look)) + "."));
    lines.push(status(words));
    lines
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
    let line = |Stack { slot, item, count, .. }: Stack<'_>| {
        let note = match item.inside() {
            Some(bag) => format!(", inside {bag}"),
            None if item.is_worn() => ", in use".into(),
            None => String::new(),
        };
        format!("{slot}: {}{note}.", item.look().counted(count))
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
            Action::Do(_) => words.deed(action),
            _ if action.slot().is_some() => words.deed(action),
            _ => return Some(action.to_string()),
        };
        let aim = aim_of(action).map(|at| format!(", aimed {}", place(view.position(), at)));
        Some(format!("{action}: {meaning}{}.", aim.unwrap_or_default()))
    };
    let all = steps.into_iter().chain(legal.iter().filter_map(line));
    or_else(all.filter(|it| it.to_lowercase().contains(word)), "You can do no such thing now.")
}

/// The known recipes.
pub fn recipes(words: &Describer<'_>) -> Vec<String> {
    let name = |kind: &str| {
        let look = words.catalogue.get("item", kind).and_then(|it| it.look.as_ref());
        look.map_or_else(|| text::words(kind), |it| it.counted(1))
    };
    let recipes = words.view.fact::<Recipes>().unwrap_or_default();
    let lines = recipes.iter().map(|(potion, ingredients)| {
        let ingredients: Vec<_> = ingredients.iter().map(|it| name(it)).collect();
        format!("do brew {potion:?}, at a workbench, takes {}.", ingredients.join(", "))
    });
    or_else(lines, "You know no recipe.")
}

/// Everyone's fame, and the party.
pub fn race(view: &View) -> Vec<String> {
    let standings = view.fact::<Leaderboard>().map(|it| it.standings).unwrap_or_default();
    let standings = standings.iter().map(|it| {
        let name = if it.own { "You" } else { &it.name };
        let stone = if it.has_stone { ", with the Stone" } else { "" };
        let beaten = if it.beaten { ", beaten for now" } else { "" };
        format!("{}: {}% fame{stone}{beaten}.", capital(name), it.fame)
    });
    let party = view.party().iter().filter(|_| view.party().len() > 1).map(|it| {
        let state = match it.presence {
            Presence::Due => "is to act",
            Presence::Fallen => "has fallen",
            Presence::Absent => "is away",
            _ => "has acted",
        };
        format!("{}, {}, {state}.", it.name, it.hero)
    });
    or_else(standings.chain(party), "There is no race here.")
}

/// What the townsfolk want.
pub fn quests(view: &View) -> Vec<String> {
    let quests = view.fact::<Quests>().unwrap_or_default();
    let lines = quests.all().iter().map(|it| {
        let stage = match it.stage {
            Stage::Offered => "Talk to accept it",
            Stage::Accepted => "Under way",
            Stage::Done => "Talk to be paid",
            _ => "Paid",
        };
        let pay = format!("{}% fame and {}", it.fame, text::count(it.coins, "coin"));
        format!("{}, at {}: {} {stage}, for {pay}.", capital(&it.giver), it.giver_at, it.text)
    });
    or_else(lines, "No one has a quest.")
}

/// The pages of the catalogue that fit a name best.
pub fn explain(words: &Describer<'_>, name: &str) -> Vec<String> {
    let ranked = || {
        words.catalogue.entries().iter().filter_map(|entry| {
            let shown = entry.look.as_ref().and_then(|it| misfit(it.name(), name));
            Some((shown.into_iter().chain(misfit(&entry.kind, name)).min()?, entry))
        })
    };
    let best = ranked().map(|it| it.0).min();
    let pages = ranked().filter(|it| Some(it.0) == best).flat_map(|(_, entry)| {
        let mut page = describe::entry(entry, words.catalogue, words.theme);
        page.extend(describe::learned(entry, words));
        spoken(&page)
    });
    or_else(pages, &format!("There is no help on {name:?}."))
}

/// A sheet made for the screen, less the glyphs and the gaps, which only clutter speech.
pub fn spoken(sheet: &[Line]) -> Vec<String> {
    let line = |line: &Line| {
        let is_glyph = |it: &str| it.chars().count() == 2 && it.ends_with(' ');
        let spans = line.spans.iter().map(|it| &*it.content).skip_while(|it| is_glyph(it));
        let text = spans.collect::<String>();
        let parts: Vec<_> = text.split("  ").map(str::trim).filter(|it| !it.is_empty()).collect();
        parts.join(", ")
    };
    sheet.iter().map(line).filter(|it| !it.is_empty()).collect()
}

fn or_else(lines: impl Iterator<Item = String>, none: &str) -> Vec<String> {
    let lines: Vec<_> = lines.collect();
    if lines.is_empty() { vec![none.into()] } else { lines }
}
