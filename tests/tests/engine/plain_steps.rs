//! Steps that concern no one, and the subsystems that say so.

use serde::{Deserialize, Serialize};
use undelve_core::content::{Content, OptionalTag};
use undelve_core::event::Moved;
use undelve_core::testkit::{Scenario, Walk};
use undelve_core::{
    Action, Context, Direction, Event, Fault, GameState, Interests, Memory, Mind, PlainSteps,
    Registry, Ruleset, Senses, Sources, Strategy, Subsystem, step,
};

const CONTENT: &str = r#"
    strategy.eastward = {}
    subsystem.counter.tag = "loud"
    tags.loud = ""
    slots.hand = 1
    item.stick.slot = "hand"
    terrain = { floor = {}, gravel = {}, wall = { footing = "solid", opaque = true } }

    [creature]
    hero = {}
    rat.strategy = "eastward"
    goat = { strategy = "eastward", tags = ["loud"] }
    ape = { strategy = "eastward", wears = ["stick"] }
"#;

#[derive(Deserialize)]
struct Eastward;

impl Strategy for Eastward {
    fn choose(&self, _: &Senses<'_>, _: &mut Mind<'_>) -> Action {
        Action::Move(Direction::East)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Count(u32);

impl Memory for Count {
    const NAME: &'static str = "count";
}

/// Counts every step that it is told of, though it claims to mind only some.
#[derive(Deserialize)]
struct Counter {
    tag: OptionalTag,
}

impl Subsystem for Counter {
    fn interests(&self) -> Interests {
        Interests::new().event::<Moved>()
    }

    fn plain_steps(&self, content: &Content) -> PlainSteps {
        PlainSteps::none().by(&self.tag).onto(content.terrain("gravel"))
    }

    fn react(&self, cx: &mut Context<'_>, _: &Event) -> Result<(), Fault> {
        cx.remember(Count(cx.world().memory().map_or(1, |Count(steps)| steps + 1)));
        Ok(())
    }
}

fn start(drawing: &str) -> GameState {
    let registry = Registry::new().strategy::<Eastward>("eastward");
    let registry = registry.subsystem::<Counter>("counter").memory::<Count>();
    let rules = Ruleset::new(&Sources::new().with("game.toml", CONTENT), &registry).unwrap();
    let legend = [('r', "rat"), ('g', "goat"), ('a', "ape"), ('/', "stick"), (':', "gravel")];
    legend.iter().fold(Scenario::new(&rules, drawing), |it, (key, name)| it.key(*key, name)).start()
}

#[test]
fn a_subsystem_hears_of_every_step_but_a_plain_one_that_it_does_not_mind() {
    let heard = |drawing: &str| {
        let state = step(&start(drawing), Action::Wait);
        assert_eq!(state.report().all::<Moved>().count(), 1, "{drawing}");
        state.world().memory::<Count>().is_some()
    };
    assert!(!heard("@##r.."));
    for drawing in ["@..r..", "@##g..", "@##a..", "@##r:.", "@##r/.", "@##r.r"] {
        assert!(heard(drawing), "{drawing}");
    }
}

#[test]
fn the_laws_catch_a_subsystem_that_minds_more_than_it_says() {
    let failure = Walk::new(start("@##r.........")).check_laws().unwrap_err();
    assert!(failure.to_string().contains("minds more plain steps than it says"), "{failure}");
}
