//! The standard game's own lists: recipes, and fame with quests.

use undelve_core::standard::{self, Leaderboard, Quest, Quests, Recipes, Stage, Stone};
use undelve_core::{Name, View};

use super::errand::{self, Task};
use super::modes::{Choose, Order, Reply};
use crate::describe::{self, Describer};
use crate::draw::text::{self, span};
use crate::draw::{self, Ink, Line, Row, ink};

/// Every known recipe, those that can be brewed first. Choosing one brews it, or walks to a workbench.
pub fn recipes(words: &Describer<'_>) -> Reply {
    let view = words.view;
    let recipes = view.fact::<Recipes>();
    let mut known: Vec<_> = recipes.iter().flat_map(Recipes::iter).collect();
    known.sort_by_key(|(_, needs)| !has_all(view, needs));
    let is_bench = |at| view.map().fixtures_at(at).any(|it| it.kind() == "workbench");
    let bench = errand::navigator(view).search(is_bench).map(|it| it.goal());
    let row = |(potion, needs): (&str, &[Name])| {
        let entry = words.catalogue.get("item", potion)?;
        let brew = standard::brew(potion);
        let (state, ink, advice, order) = match bench {
            _ if view.legal_actions().contains(&brew) => {
                ("brew", ink::GOOD, "Choose it to brew it.", Order::Act(brew))
            }
            _ if !has_all(view, needs) => {
                ("", ink::FAINT, "You lack an ingredient.", Order::Act(brew))
            }
            Some(at) if at.z != view.position().z || at.distance(view.position()) > 1 => (
                "ready",
                ink::GOLD,
                "Choose it to walk to the nearest workbench.",
                Order::Begin(Task::Travel(at)),
            ),
            _ => (
                "ready",
                ink::GOLD,
                "Brewing takes a workbench, and room in your pack.",
                Order::Act(brew),
            ),
        };
        let mut label = words.badge(entry.look.as_ref()?);
        label.push_span(span(format!("  {state}"), ink));
        let mut detail: Vec<_> = text::prose(&entry.description, ink::TEXT).collect();
        detail.push(Line::default());
        detail.extend(describe::ingredients(needs, words));
        detail.extend([Line::default(), text::line(advice, ink)]);
        Some(Row::new(label, order).detail(detail))
    };
    let rows: Vec<_> = known.into_iter().filter_map(row).collect();
    if rows.is_empty() {
        return Reply::remark(
            "You know no recipes. Analysing a potion at a laboratory teaches one.",
        );
    }
    Reply::open(Choose::new("Recipes", rows))
}

fn has_all(view: &View, ingredients: &[Name]) -> bool {
    ingredients.iter().all(|kind| view.pack().iter().any(|it| *kind == it.kind()))
}

/// The race, the Stone and the quests. Choosing a quest travels to whoever gave it.
pub fn quests(words: &Describer<'_>) -> Reply {
    let view = words.view;
    let Some(Leaderboard { standings, stone, .. }) = view.fact() else {
        return Reply::remark("There is no fame to be had in this game.");
    };
    let mut rows = Vec::new();
    for it in &standings {
        let ink = if it.own { ink::BRIGHT } else { Ink::from(it.colour).legible() };
        let figure = text::line(format!(" {}%", it.fame), ink::BRIGHT);
        let mut line =
            text::spread(text::line(describe::contender(it, view), ink), Line::default(), 14);
        line.spans.extend(
            draw::bar(figure, (it.fame.min(100) as i32, 100), ink.lit(0.45), 40, words.theme).spans,
        );
        line.spans.extend(it.beaten.then(|| span(" beaten", ink::FAINT)));
        rows.push(Row::remark(line));
    }
    let stone = match stone {
        _ if standings.iter().any(|it| it.own && it.has_stone) => {
            "The Stone is yours. Bring it to town!".into()
        }
        Stone::Carried(name) => format!("{name} carries the Stone."),
        Stone::Dropped(at) => {
            format!("The Stone has been dropped: {}.", describe::layer_name(at.z).to_lowercase())
        }
        _ => "The Stone lies unclaimed on the lowest level.".into(),
    };
    rows.push(Row::remark(text::line(stone, ink::GOLD)));
    for quest in view.fact::<Quests>().iter().flat_map(Quests::all) {
        rows.extend([Row::remark(Line::default()), quest_row(quest)]);
        let task = text::line(
            format!("   {}", quest.text),
            if quest.stage == Stage::Paid { ink::FAINT } else { ink::TEXT },
        );
        rows.extend(text::wrap(&[task], 72).into_iter().map(Row::remark));
    }
    Reply::open(Choose::new("Fame and quests", rows).choosing("go to them"))
}

fn quest_row(quest: &Quest) -> Row<Order> {
    let (stage, ink) = match quest.stage {
        Stage::Offered => ("on offer: talk to them", ink::GOLD),
        Stage::Accepted => ("under way", ink::TIME),
        Stage::Done => ("done: collect your pay", ink::GOOD),
        _ => ("paid", ink::FAINT),
    };
    let label = vec![
        span(format!("{}  ", text::capital(&quest.giver)), ink::BRIGHT),
        span(format!("{}% fame, {}  ", quest.fame, text::count(quest.coins, "coin")), ink::FAINT),
        span(stage, ink),
    ];
    Row::new(label, Order::Begin(Task::Travel(quest.giver_at)))
}
