//! A tiny game that shares nothing with the standard one: ring bells until you are out of breath.
//! CI also runs it without the `standard` feature, which holds the line between engine and game.

use serde::{Deserialize, Serialize};
use undelve_core::content::EndingName;
use undelve_core::*;

const CONTENT: &str = r#"
    world.size = [3, 1, 1]
    recall.turns = 5
    terrain.nave.glyph = "."
    stat.breath = { default = 3, least = 0 }
    creature.hero.glyph = "@"
    scenery.bell = {}
    ending.pealed.victory = true
    verb.ring = { peals = 2, ending = "pealed" }
    wording.rang = "{actor} {actor|ring|rings} {item}: that is {peals} {peals|peal|peals}."
"#;

#[derive(Deserialize)]
struct Ring {
    peals: u32,
    ending: EndingName,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Peals(u32);

impl Memory for Peals {
    const NAME: &'static str = "peals";
}

#[derive(Debug, Serialize)]
struct Rang {
    who: ThingId,
    bell: Option<ThingId>,
    peals: u32,
}

impl Happening for Rang {
    const KIND: &'static str = "rang";

    fn scene(&self) -> Scene {
        Scene::new().by(self.who).with(self.bell)
    }
}

impl Verb for Ring {
    fn check(&self, senses: &Senses<'_>, _: &[Arg]) -> Result<(), Rejection> {
        let bell = senses.things_at(senses.position()).next();
        bell.map(|_| ()).ok_or_else(|| Rejection::refused("There is no bell here."))
    }

    fn perform(&self, cx: &mut Context<'_>, who: ThingId, _: &[Arg]) -> Result<u32, Fault> {
        let bell = cx.world().lying_at(cx.thing(who)?.position()).next().map(|bell| bell.id());
        let peals = cx.world().memory().map_or(1, |Peals(so_far)| so_far + 1);
        cx.remember(Peals(peals));
        cx.edit(who)?.adjust("breath", -1)?;
        cx.emit(Rang { who, bell, peals });
        if peals == self.peals {
            cx.end(&self.ending)?;
        }
        Ok(TURN)
    }
}

#[test]
fn another_game_has_its_own_verb_event_stat_and_ending() -> Result<(), Box<dyn std::error::Error>> {
    let registry = Registry::new().verb::<Ring>("ring").event::<Rang>().memory::<Peals>();
    let ruleset = Ruleset::new(&Sources::new().with("bells.toml", CONTENT), &registry)?;
    let mut site = WorldBuilder::new(&ruleset, Setup::seed(0));
    site.spawn("bell", Point::new(1, 0, 0))?;
    let start = site.begin()?;
    let ring = Action::from(Command::new("ring"));
    assert_eq!(try_step(&start, ring.clone()), Err(Rejection::refused("There is no bell here.")));

    let at_the_bell = try_step(&start, "e".parse()?)?;
    assert!(at_the_bell.legal_actions().contains(&ring));
    let once = try_step(&at_the_bell, "do ring".parse()?)?;
    let view = once.view(HeroId::FIRST).ok_or("no hero")?;
    assert_eq!(view.notices()[0].text(), "You ring the bell: that is 1 peal.");
    assert_eq!(view.me().stat("breath"), 2);
    assert_eq!(once.report().events()[0].get::<Rang>().map(|rang| rang.peals), Some(1));
    assert_eq!(try_step(&once, Action::Recall(1))?.world(), at_the_bell.world());

    let twice = try_step(&GameState::from_save(once.to_save(), &registry)?, ring)?;
    assert_eq!(twice.outcome(), &Outcome::Won("pealed".into()));
    Ok(())
}
