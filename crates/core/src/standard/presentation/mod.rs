//! The standard game as frontends offer and show it.

mod alchemy;
mod gear;
mod infusing;
mod race;
mod survey;
mod tutorial;

use undelve_core::content::{Catalogue, Class, Colour, Entry, Fixture, Look, Sheet};
use undelve_core::game::{CarryOver, Page, VerbKey};
use undelve_core::parts::Noticeability;
use undelve_core::show::{
    self, Footer, Line, Presenter, Section, Span, Stat, count, heading, labelled, palette, span,
};
use undelve_core::{Action, Game, Notice, Point, Sighting, View};

use super::{
    Experience, KnownRegions, Leaderboard, Mood, Odds, Prospect, Tell, Threat, Whereabouts, talk,
};

const LOGO: &str = "\
█   █ █▄  █ █▀▀▀▄ █▀▀▀▀ █     █   █ █▀▀▀▀
█   █ █ ▀▄█ █   █ █▀▀▀  █     ▀▄ ▄▀ █▀▀▀\x20
▀▄▄▄▀ █   █ █▄▄▄▀ █▄▄▄▄ █▄▄▄▄  ▀▄▀  █▄▄▄▄";

/// It is never a daily seed, whose world it would give away.
const BACKDROP: u64 = 7;

pub(super) fn present(game: Game) -> Game {
    let drink = VerbKey::new("quaff", "q").called("drink", "Drink a potion").worded("drink");
    let throw = VerbKey::new("throw", "t");
    let ability = VerbKey::new("use", "a").called("ability", "Use an ability or a tool");
    let infuse =
        VerbKey::new("infuse", "I").called("infuse", "Infuse gear with a potion, at a workbench");
    let memory = CarryOver::new(
        ("rivals", "rivals_remember"),
        "Rivals bring what they learned in your last game to the next.",
        Experience::teach,
        |kept, state| kept.update(Experience::of(state)),
    );
    let recipes = "Recipes, and brewing at a workbench";
    game.with_about(
        "Race four rival alchemists for fame, in a world where a potion takes time back.",
    )
    .with_logo(LOGO, "Race for fame. Take time back.")
    .with_backdrop(BACKDROP)
    .with_tutorial(tutorial::tutorial())
    .with_goal(race::goal)
    .with_help("Rules", include_str!("rules.txt"))
    .with_panel(panel)
    .with_key(ability.repeatable().in_fights().listing(gear::abilities))
    .with_key(drink.recalling("recall").in_fights().or_say("You have nothing to drink."))
    .with_key(throw.repeatable().in_fights().or_say("You have nothing to throw."))
    .with_key(infuse.listing(infusing::infusions))
    .with_page(Page::new("recipes", "r", recipes, alchemy::recipes))
    .with_page(Page::new("quests race fame", "F", "Fame and quests", race::quests))
    .with_score("fame", "%", |view| fame(view).unwrap_or(0).into())
    .with_carry_over(memory)
    .with_survey(survey::survey)
    .with_presenter(Standard)
}

fn fame(view: &View) -> Option<u32> {
    Some(view.fact::<Leaderboard>()?.own_fame())
}

fn panel(view: &View) -> Vec<Line> {
    let gauge = |it| Line::meter("Fame", &format!("{it}%"), (it, 100), Colour(150, 112, 20));
    let recalls = view.pack().iter().filter(|it| it.has("recall")).count();
    let purse = labelled("Coins", format!("{}  ", view.me().stat("coins"))).and([
        span("Recall ", palette::FAINT),
        span(format!("×{recalls}"), if recalls > 0 { palette::TIME } else { palette::FAINT }),
    ]);
    let noticed = view.fact::<Noticeability>().filter(|_| view.position().z > 0);
    let stone = view.pack().iter().any(|it| it.has("stone"));
    (fame(view).map(i64::from).map(gauge).into_iter())
        .chain([Stat::line(&Standard.stats(view.me().sheet())), purse])
        .chain(noticed.map(|it| labelled("Noticed within", it.range.to_string())))
        .chain(stone.then(|| heading("You carry the Stone!")))
        .collect()
}

struct Standard;

impl Presenter for Standard {
    fn stats(&self, sheet: &Sheet) -> Vec<Stat> {
        let armour = Some(sheet.stat("armour")).filter(|it| *it != 0);
        let mut stats = vec![
            Stat::new("strength", "Str", show::signed(sheet.stat("strength"))),
            Stat::new("speed", "Spd", sheet.stat("speed")),
        ];
        stats.extend(armour.map(|it| Stat::new("armour", "Arm", it)));
        stats
    }

    fn mood(&self, creature: &Sighting, usual: Span) -> Span {
        let usual = match creature {
            it if it.is_friend() => usual,
            it if race::has_stone(it) => return span("has the Stone", palette::GOLD),
            it if it.is_foe() => usual,
            it if it.has("rival") => span("rival", palette::GOLD),
            _ => span("peaceful", usual.colour),
        };
        creature.fact::<Mood>().map(|it| span(it.to_string(), usual.colour)).unwrap_or(usual)
    }

    fn notes(&self, thing: &Sighting, view: &View, catalogue: &Catalogue) -> Vec<Line> {
        if thing.class() == Class::Item {
            let recipes = alchemy::recipes_of(thing.kind(), view, catalogue);
            return [infusing::notes(thing, catalogue), recipes].concat();
        }
        let tell = thing.fact::<Tell>().map(|it| show::line(it.to_string(), palette::GOLD));
        let threat = "It is about to strike the red square.";
        let threat = thing.fact::<Threat>().map(|_| show::line(threat, palette::BAD));
        let mut lines: Vec<_> = tell.into_iter().chain(threat).collect();
        if let Some(Odds { yours, theirs, .. }) = thing.fact() {
            lines.extend(prospect("Melee: you hit", &yours, thing, palette::GOOD));
            if !thing.has("inert") {
                lines.extend(prospect("Melee: it hits", &theirs, view.me(), palette::BAD));
            }
        }
        lines
    }

    fn entry(&self, entry: &Entry) -> Vec<Line> {
        gear::entry(entry)
    }

    fn summary(&self, item: &Entry) -> Vec<Line> {
        gear::summary(item)
    }

    fn learned(&self, entry: &Entry, view: &View, catalogue: &Catalogue) -> Vec<Line> {
        alchemy::learned(entry, view, catalogue)
    }

    fn chapters(&self) -> Vec<Section<Entry>> {
        fn is_potion(it: &Entry) -> bool {
            it.section == "item" && (it.sheet.has("potion") || it.sheet.has("recall"))
        }
        vec![
            ("Potions", |it| is_potion(it) && !it.sheet.has("unidentified")),
            ("Potions", is_potion),
        ]
    }

    fn listing(&self) -> Vec<Section<Entry>> {
        fn is_item(it: &Entry, tag: &str) -> bool {
            it.section == "item" && it.sheet.has(tag)
        }
        vec![
            ("creatures", |it| it.section == "creature"),
            ("potions", |it| is_item(it, "potion") && !it.sheet.has("unidentified")),
            ("ingredients", |it| is_item(it, "ingredient")),
            ("equipment", |it| {
                it.section == "item" && it.notes.iter().any(|note| note.0 == "slot")
            }),
            ("traits", |it| it.section == "condition" && it.sheet.has("trait")),
        ]
    }

    fn pack(&self) -> Vec<Section<Sighting>> {
        vec![
            ("Potions", |it| it.has("potion") || it.has("recall")),
            ("Gear and tools", |it| it.slot().is_some() || it.has("tool")),
            ("Ingredients", |it| it.has("ingredient")),
        ]
    }

    fn place(&self, view: &View) -> Option<String> {
        Some(view.fact::<Whereabouts>()?.name.to_string())
    }

    fn places(&self, view: &View, stairs: Vec<(Point, Look)>) -> Vec<(Point, Look)> {
        let useful = |it: &Fixture| {
            let apparatus = ["workbench", "laboratory"].contains(&it.kind());
            it.class() == Class::Scenery && (apparatus || it.has("lever") || it.has("searchable"))
        };
        let fixtures = view.map().fixtures().filter(|(_, it)| useful(it));
        let regions = view.fact::<KnownRegions>().map(|it| it.0).unwrap_or_default();
        let regions = regions
            .iter()
            .filter(|it| it.biome != "level")
            .map(|it| (it.at, Look::new(it.name.trim_start_matches("the "), '•', palette::BRIGHT)));
        (race::places(view).into_iter().chain(stairs))
            .chain(fixtures.map(|(at, it)| (at, it.look().clone())))
            .chain(regions)
            .collect()
    }

    fn footer(&self, view: &View) -> Option<Footer> {
        race::leaderboard(view)
    }

    fn epilogue(&self, view: &View) -> Vec<Line> {
        vec![race::final_standings(view)]
    }

    fn highlight(&self, view: &View) -> Option<(u8, String)> {
        race::highlight(view)
    }

    fn threatened(&self, view: &View) -> Vec<Point> {
        view.creatures().iter().filter_map(|it| Some(it.fact::<Threat>()?.square())).collect()
    }

    fn flash(&self, notice: &Notice) -> Option<Colour> {
        (notice.kind() == "sidestepped").then_some(palette::TIME)
    }

    fn greeting(&self) -> Option<Action> {
        Some(talk())
    }

    fn recall(&self) -> &str {
        "a potion of recall"
    }
}

/// The chance of a blow, its damage, and how few such blows could kill.
fn prospect(who: &str, blow: &Prospect, victim: &Sighting, colour: Colour) -> [Line; 2] {
    let [least, most] = blow.damage;
    let damage = if least == most { most.to_string() } else { format!("{least}-{most}") };
    let fewest = victim.health().unsigned_abs().div_ceil(most.max(1).unsigned_abs());
    let mut remark = format!("  {} could kill", count(fewest, "hit"));
    remark.extend((blow.sidestep > 0).then(|| format!("; {}% are sidestepped", blow.sidestep)));
    [
        show::line(format!("{who} {}%, for {damage}", blow.percent()), colour),
        show::line(remark, palette::FAINT),
    ]
}
