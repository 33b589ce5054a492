//! Each target beside its result, as a Markdown table.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::{DEEDS, Record, trial};

const WINNING_TURNS: RangeInclusive<u64> = 3_000..=6_000;
const DEPTHS: [(&str, RangeInclusive<i32>); 3] =
    [("the surface to level 4", 0..=4), ("levels 5 to 7", 5..=7), ("levels 8 to 10", 8..=10)];

/// What is measured, its target, and its result.
type Row = (String, &'static str, String);

/// A column of results for each named set of games.
pub fn report(sets: &[(String, Vec<Record>)]) -> String {
    let columns: Vec<_> = sets.iter().map(|(_, games)| rows(games)).collect();
    let names: Vec<_> = sets.iter().map(|(name, _)| name.as_str()).collect();
    let mut lines = vec![
        format!("| measure | target | {} |", names.join(" | ")),
        format!("|---|---|{}", "---|".repeat(sets.len())),
    ];
    for (nth, (measure, target, _)) in columns.first().into_iter().flatten().enumerate() {
        let results: Vec<_> = columns.iter().map(|rows| rows[nth].2.as_str()).collect();
        lines.push(format!("| {measure} | {target} | {} |", results.join(" | ")));
    }
    lines.join("\n")
}

fn rows(games: &[Record]) -> Vec<Row> {
    let mut rows = Vec::new();
    let mut row = |measure: &str, target, result| rows.push((measure.into(), target, result));
    for (bot, difficulty, target) in [
        ("careful", "normal", "25–60%"),
        ("careful", "easy", "70% or more"),
        ("careful", "hard", "5–25%"),
        ("reckless", "normal", "under 5%"),
        ("random", "normal", "none"),
    ] {
        let won = share(&trial(games, bot, difficulty), Record::is_won);
        row(&format!("`{bot}` wins on {difficulty}"), target, won);
    }
    let all: Vec<_> = games.iter().collect();
    row("games of any bot that end", "all", share(&all, |it| it.ending != "playing"));

    let games = trial(games, "careful", "normal");
    let wins: Vec<_> = games.iter().copied().filter(|it| it.is_won()).collect();
    let losses: Vec<_> = games.iter().copied().filter(|it| it.ending == "died").collect();
    row("a rival wins", "5–25%", share(&games, |it| it.rival.is_some()));
    row("which rival", "", tally(games.iter().filter_map(|it| it.rival.as_deref())));
    row("wins by fame alone", "some", share(&wins, |it| !it.stone));
    let in_time = share(&wins, |it| WINNING_TURNS.contains(&it.turn));
    row("wins in 3,000 to 6,000 turns", "all", in_time);
    row("turns to win: least, median, most", "", span(wins.iter().map(|it| it.turn).collect()));
    row("deaths before turn 100", "under 1%", share(&losses, |it| it.turn < 100));
    for (place, layers) in DEPTHS {
        let is_there = |it: &Record| {
            it.last_death().is_some_and(|it| !it.climbing && layers.contains(&it.layer))
        };
        row(&format!("deaths on {place}"), "spread", share(&losses, is_there));
    }
    let is_climbing = |it: &Record| it.last_death().is_some_and(|it| it.climbing);
    row("deaths on the climb back", "spread", share(&losses, is_climbing));

    let (ratio, rates) = kits(&games);
    row("best kit's rate of wins over the worst's", "2 or less", format!("{ratio:.2}"));
    row("wins by kit", "", rates);
    let mean = |nth: usize| {
        let total: u32 = games.iter().map(|it| it.deeds[nth]).sum();
        format!("{} {:.1}", DEEDS[nth], f64::from(total) / games.len().max(1) as f64)
    };
    row("the hero's deeds in a game", "some of each", listed((0..DEEDS.len()).map(mean)));
    rows
}

fn rate(games: &[&Record], counts: impl Fn(&Record) -> bool) -> (usize, f64) {
    let count = games.iter().filter(|it| counts(it)).count();
    (count, 100.0 * count as f64 / games.len().max(1) as f64)
}

fn share(games: &[&Record], counts: impl Fn(&Record) -> bool) -> String {
    let (count, percent) = rate(games, counts);
    format!("{percent:.1}% ({count} of {})", games.len())
}

fn span(mut turns: Vec<u64>) -> String {
    turns.sort_unstable();
    let picks = [turns.first(), turns.get(turns.len() / 2), turns.last()];
    listed(picks.into_iter().flatten().map(u64::to_string))
}

fn tally<'a>(names: impl Iterator<Item = &'a str>) -> String {
    let mut counts = BTreeMap::<_, u32>::new();
    names.for_each(|name| *counts.entry(name).or_default() += 1);
    listed(counts.iter().map(|(name, count)| format!("{name} {count}")))
}

/// The best rate of wins over the worst, and each kit's rate.
fn kits(games: &[&Record]) -> (f64, String) {
    let mut kits = BTreeMap::<_, Vec<_>>::new();
    games.iter().for_each(|it| kits.entry(&it.kit).or_default().push(*it));
    let rates = || kits.iter().map(|(kit, games)| (kit, rate(games, Record::is_won).1));
    let (worst, best) =
        rates().fold((100.0, 0.0), |(worst, best), (_, it)| (it.min(worst), it.max(best)));
    (best / worst, listed(rates().map(|(kit, rate)| format!("{kit} {rate:.0}%"))))
}

fn listed(items: impl Iterator<Item = String>) -> String {
    items.collect::<Vec<_>>().join(", ")
}
