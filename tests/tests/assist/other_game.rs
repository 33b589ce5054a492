//! A game that shares nothing with the standard one gets the same judgement from its content.

use serde::Deserialize;
use undelve_core::assist::Task;
use undelve_core::testkit::Scenario;
use undelve_core::{Cause, Context, Effect, Fault, Registry, Ruleset, Sources, Target, View};

use crate::player::{EXPLORED, Player, scene};

/// It declares nothing.
#[derive(Deserialize)]
struct Zap {
    amount: i32,
}

impl Effect for Zap {
    fn apply(&self, cx: &mut Context<'_>, target: Target) -> Result<(), Fault> {
        target.who.map_or(Ok(0), |who| cx.harm(who, self.amount, Cause::new("zap"))).map(drop)
    }
}

const CONTENT: &str = r#"
    tags = { prize = "", junk = "", soft = "", deadly = "", dizzy = "" }
    creature.hero.tags = ["hands"]
    item = { crown.tags = ["prize"], rag.tags = ["junk"], coin = {} }
    condition.spinning.grants.tags = ["dizzy"]
    condition.bleeding = { tags = ["deadly"], pulse = { effect = "zap", amount = 3 } }

    [terrain]
    floor = {}
    door = { footing = "solid", opaque = true, opens_to = "floor" }
    rail.underfoot = { effect = "zap", amount = 1 }
    rug = { tags = ["soft"], underfoot = { effect = "zap", amount = 0 } }

    [hints]
    notable = ["prize"]
    unwanted = ["junk"]
    erratic = ["dizzy"]
    harm = { soft = 0, deadly = 3 }
"#;

fn game(drawing: &str) -> Scenario {
    let registry = Registry::new().effect::<Zap>("zap");
    let ruleset = Ruleset::new(&Sources::new().with("game.toml", CONTENT), &registry).unwrap();
    let keys = [('C', "crown"), ('r', "rag"), ('$', "coin"), ('=', "rail"), ('%', "rug")];
    keys.into_iter().fold(Scenario::new(&ruleset, drawing), |it, (key, name)| it.key(key, name))
}

#[test]
fn its_hints_say_what_is_wanted_notable_and_harmless() {
    let mut player = Player::of(&game("@r$%+.C.=+."));
    assert_eq!(player.explore(), "You find a crown.");
    assert_eq!(player.explore(), "What is left to explore lies beyond a rail.");
    assert_eq!(["crown", "coin", "rag"].map(|it| player.holds(it)), [1, 1, 0]);
    assert_eq!(player.wounds(), 0);
}

#[test]
fn its_hints_say_what_its_conditions_do() {
    let with = |condition: &str| {
        let changes = format!("creature.hero.conditions = [{condition:?}]");
        let sources = Sources::new().with("game.toml", CONTENT).with("hero.toml", &changes);
        let ruleset = Ruleset::new(&sources, &Registry::new().effect::<Zap>("zap")).unwrap();
        Player::of(&Scenario::new(&ruleset, "@.+.")).explore()
    };
    assert_eq!(with("spinning"), "You cannot keep to a path while spinning.");
    assert_eq!(with("bleeding"), "You are bleeding, and it could kill you.");
}

#[test]
fn a_misspelt_hint_is_a_mistake_in_the_content() {
    let sources = Sources::new()
        .with("game.toml", &CONTENT.replace(r#"notable = ["prize"]"#, r#"notable = ["prise"]"#));
    let error = Ruleset::new(&sources, &Registry::new().effect::<Zap>("zap")).unwrap_err();
    assert!(error.to_string().contains("unknown tag \"prise\""), "{error}");
}

#[test]
fn a_view_that_was_sent_is_judged_alike() {
    let mut player =
        Player::of(&scene("@,..\n....").wearing("bombs").carrying("potion-of-antidote"));
    player.afflict("poisoned", 10);
    let mut remote = player.clone();
    remote.view =
        serde_json::from_str::<View>(&serde_json::to_string(&player.view).unwrap()).unwrap();
    for action in ["e", "do use @0 1,1,0"] {
        assert!(remote.asks(action).is_some() && remote.asks(action) == player.asks(action));
    }
    assert_eq!(remote.press(Task::Rest), player.press(Task::Rest));
    assert_eq!(remote.explore(), EXPLORED);
}

#[test]
fn effects_that_lead_back_to_themselves_are_forecast_in_finite_time() {
    let again = r#"{ effect = "shoot", missile = "arrow" }"#;
    let looped = format!("missile.arrow.flight.on_landing = [{}]", [again; 40].join(","));
    let content =
        crate::player::ruleset_with(&format!("{looped}\nitem.bow.active.effects = {again}"));
    let player = Player::of(&crate::player::scene_of(&content, "@.2").wearing("bow"));
    let sent = serde_json::to_string(&player.view).unwrap();
    assert_eq!(serde_json::from_str::<View>(&sent).unwrap(), player.view);
}
