//! How the race stands: the goal, the leaderboard, and the page of fame and quests.

use undelve_core::assist::Notable;
use undelve_core::content::{Catalogue, Colour, Look};
use undelve_core::show::{
    Choice, Footer, Line, Menu, MenuRow, capital, count, labelled, layer_name, line, palette, span,
};
use undelve_core::{Notice, Point, Role, Sighting, View};

use super::super::{Chase, Leaderboard, Quest, QuestStatus, Quests, Standing, Stone};

/// A world with no rivals, such as the tutorial's, says what to do by itself.
pub fn goal(view: &View) -> Option<String> {
    let depth = view.map().size().layers() - 1;
    (depth > 0 && standings(view).len() > 1).then(|| {
        let depth = count(depth, "level");
        let has_gift = view.things().iter().any(|it| it.has("gift"));
        let gift = if has_gift { " Take one of the guild's gifts before you go." } else { "" };
        format!(
            "Be first to stand in town with 100% fame. The Stone, {depth} down, fills it at once.{gift}"
        )
    })
}

/// Everyone's depth and fame; in brief, the viewer's place and the rival who has the Stone or else leads.
pub fn leaderboard(view: &View) -> Option<Footer> {
    let standings = standings(view);
    let row = |it: &Standing| {
        let note = match it {
            it if it.has_stone => span("Stone ", palette::GOLD),
            it if it.beaten => span("beaten ", palette::FAINT),
            _ => span("", palette::FAINT),
        };
        let depth =
            if it.depth > 0 && !it.beaten { format!("L{:<2} ", it.depth) } else { String::new() };
        let shade = if it.fame >= 100 { palette::GOLD } else { colour(it) };
        line(name(it, view), colour(it))
            .figure(note)
            .figure(span(depth, palette::TEXT))
            .figure(span(format!("{:>3}%", it.fame), shade))
    };
    let rival = standings.iter().filter(|it| !it.own).min_by_key(|it| !it.has_stone)?;
    let shade = if rival.has_stone { palette::GOLD } else { colour(rival) };
    let lead = span(format!("{} {}%", name(rival, view), rival.fame), shade);
    let place = standings.iter().position(|it| it.own);
    let place = place.map(|it| format!("{}/{}", it + 1, standings.len())).unwrap_or_default();
    let rows = standings.iter().map(row).collect();
    Some(Footer::new("The race", rows, labelled("Race", place).figure(lead)))
}

/// Everyone's fame on one line.
pub fn final_standings(view: &View) -> Line {
    let standing = |it: &Standing| span(format!("{} {}%   ", name(it, view), it.fame), colour(it));
    standings(view).iter().map(standing).collect()
}

pub fn has_stone(creature: &Sighting) -> bool {
    creature.has("rival") && creature.fact::<Notable>().is_some()
}

/// The deeds that the story of a run is told by, and how much each weighs.
pub fn highlight(view: &View) -> Option<(u8, String)> {
    let find = |kind: &str| view.notices().iter().rfind(|it| it.kind() == kind);
    let own = |kind: &str| find(kind).filter(|it| it.role() == Role::Actor);
    let told = |weight, notice: Option<&Notice>| Some((weight, notice?.text().to_owned()));
    told(9, find("stone-taken"))
        .or_else(|| told(4, find("died").filter(|_| own("famed").is_some())))
        .or_else(|| told(3, own("infused")))
        .or_else(|| told(3, find("worked").filter(|_| find("pressed").is_some())))
}

/// The Stone if it has been dropped, where it will come up if it is carried, and whoever has a quest or its pay to give.
pub fn places(view: &View) -> Vec<(Point, Look)> {
    let mut places = Vec::new();
    if let Some(Stone::Dropped(at)) = view.fact::<Leaderboard>().map(|it| it.stone) {
        places.push((at, Look::new("The Stone", '*', palette::GOLD)));
    }
    if let Some(Chase { landings, bearer, .. }) = view.fact() {
        let bearer = bearer.filter(|at| *at != view.position());
        places.extend(bearer.map(|at| (at, Look::new("The Stone's bearer", '*', palette::GOLD))));
        places.extend(
            landings
                .into_iter()
                .map(|at| (at, Look::new("The Stone comes up here", '>', palette::GOLD))),
        );
    }
    let quests = view.fact::<Quests>().unwrap_or_default();
    let wanted = quests
        .all()
        .iter()
        .filter(|it| matches!(it.stage, QuestStatus::Offered | QuestStatus::Done));
    places.extend(wanted.map(|it| (it.giver_at, Look::new(&it.giver, '!', palette::GOLD))));
    places
}

/// The race, the Stone and the quests. Choosing a quest travels to whoever gave it.
pub fn quests(view: &View, _: &Catalogue) -> Result<Menu, String> {
    let Leaderboard { standings, stone, .. } =
        view.fact().ok_or("There is no fame to be had in this game.")?;
    let bar = |it: &Standing| {
        let (Colour(red, green, blue), beaten) =
            (colour(it), if it.beaten { "beaten, " } else { "" });
        let fill = Colour(red / 3, green / 3, blue / 3);
        let figure = format!("{beaten}{}, {}% fame", layer_name(it.depth).to_lowercase(), it.fame);
        Line::meter(&name(it, view), &figure, (it.fame.into(), 100), fill)
    };
    let stone = match stone {
        _ if standings.iter().any(|it| it.own && it.has_stone) => {
            "The Stone is yours. Bring it to town!".into()
        }
        Stone::Carried(name) => format!("{name} carries the Stone."),
        Stone::Dropped(at) => {
            format!("The Stone has been dropped: {}.", layer_name(at.z).to_lowercase())
        }
        _ => "The Stone lies unclaimed on the lowest level.".into(),
    };
    let lines = standings.iter().map(bar).chain([line(stone, palette::GOLD)]);
    let mut rows: Vec<MenuRow> = lines.map(Into::into).collect();
    for at in view.fact::<Chase>().into_iter().flat_map(|it| it.landings) {
        let stairs = format!("It will come up on level {}, by the stairs marked on the map.", at.z);
        rows.push(MenuRow::new(line(stairs, palette::TEXT), Choice::Travel(at)));
    }
    for quest in view.fact::<Quests>().iter().flat_map(Quests::all) {
        let shade = if quest.stage == QuestStatus::Paid { palette::FAINT } else { palette::TEXT };
        let task = line(format!("   {}", quest.text), shade);
        rows.extend([Line::default().into(), quest_row(quest), task.into()]);
    }
    Ok(Menu::new("Fame and quests", rows).choosing("go to them"))
}

fn quest_row(quest: &Quest) -> MenuRow {
    let stage = match quest.stage {
        QuestStatus::Offered => span("on offer: talk to them", palette::GOLD),
        QuestStatus::Accepted => span("under way", palette::TIME),
        QuestStatus::Done => span("done: collect your pay", palette::GOOD),
        _ => span("paid", palette::FAINT),
    };
    let pay = format!("{}% fame, {}  ", quest.fame, count(quest.coins, "coin"));
    let giver = line(format!("{}  ", capital(&quest.giver)), palette::BRIGHT);
    MenuRow::new(giver.and([span(pay, palette::FAINT), stage]), Choice::Travel(quest.giver_at))
}

fn standings(view: &View) -> Vec<Standing> {
    view.fact::<Leaderboard>().map(|it| it.standings).unwrap_or_default()
}

fn name(standing: &Standing, view: &View) -> String {
    let alone = view.party().len() == 1 && view.me().hero().is_some();
    if standing.own && alone { "You".into() } else { capital(&standing.name) }
}

fn colour(standing: &Standing) -> Colour {
    if standing.own { palette::BRIGHT } else { palette::legible(standing.colour) }
}
