//! No ability or potion wins a fight by being repeated without thought.

use std::sync::LazyLock;

use undelve_core::assist::fight;
use undelve_core::event::{Hit, Missed};
use undelve_core::standard::Sidestepped;
use undelve_core::testkit::{Scenario, play};
use undelve_core::{Action, GameState, Ruleset, Setup, ThingId, step};

use crate::arena::*;

const TURNS: u64 = 40;
const SEEDS: u64 = 3;
/// Plain fighters of the shallow, middle and deep levels.
const FOES: [&str; 3] = ["skeleton", "ogre", "troll"];

/// No one dies, and coins never run out.
static RULES: LazyLock<Ruleset> = LazyLock::new(|| {
    let sturdy = FOES.map(|foe| format!("creature.{foe}.stats.health = 9000\n")).concat();
    // These take a share of full health, however much that is.
    let mild = ["flames", "oil-fire", "poison-gas"]
        .map(|it| format!("terrain.{it}.underfoot = [{{ effect = 'harm', amount = 5 }}]\n"))
        .concat();
    ruleset_with(&format!(
        "{sturdy}{mild}creature.hero.stats = {{ health = 9000, coins = 9000 }}\nsubsystem.identification = false"
    ))
});

fn blows_by(state: &GameState, who: ThingId) -> usize {
    let report = state.report();
    let attackers = (report.all::<Hit>().map(|it| it.attacker))
        .chain(report.all::<Missed>().map(|it| it.attacker))
        .chain(report.all::<Sidestepped>().map(|it| it.attacker));
    attackers.filter(|it| *it == Some(who)).count()
}

/// The blows that a foe gets in, and that the hero does, when the hero uses a verb whenever it is
/// offered and otherwise fights.
fn bout(foe: &str, verb: &str, outfit: impl Fn(Scenario) -> Scenario) -> [usize; 2] {
    let room = [".........\n"; 4].concat();
    let scene = outfit(arena_of(&RULES, &format!("{room}...@z....\n{room}")).key('z', foe));
    let mut blows = [0, 0];
    for seed in 0..SEEDS {
        let mut state = scene.clone().setup(Setup::seed(seed)).start();
        let both = [the(&state, foe).id(), hero(&state).id()];
        while state.turn() < TURNS {
            let view = view(&state);
            let is_button = |it: &&Action| matches!(it, Action::Do(it) if it.verb() == verb);
            let action = view.legal_actions().iter().find(is_button).cloned();
            state = step(&state, action.or_else(|| fight(&view).ok()).unwrap_or(Action::Wait));
            assert_eq!(state.report().rejection(), None);
            blows = [0, 1].map(|side| blows[side] + blows_by(&state, both[side]));
        }
    }
    blows
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn nothing_denies_a_foe_most_of_its_blows() {
    let mut faults = Vec::new();
    for foe in FOES {
        let [usual, own] = bout(foe, "", |it| it);
        let mut judge = |kind: &str, verb: &str, [theirs, ours]: [usize; 2]| {
            // Getting away spares both sides, which is no fault so long as it spares both alike.
            let is_escape = RULES.content().prototype(kind).unwrap().sheet().has("escape");
            let is_fair =
                if is_escape { 2 * theirs * own >= usual * ours } else { 2 * theirs >= usual };
            faults.extend((!is_fair).then(|| {
                format!(
                    "{verb} {kind}: the {foe} struck {theirs} times of {usual}, and the hero {ours}"
                )
            }));
        };
        for kind in kinds_tagged("gear") {
            judge(kind, "use", bout(foe, "use", |it| it.wearing(kind)));
        }
        for kind in kinds_tagged("potion").into_iter().filter(|it| *it != "potion-of-recall") {
            let verb = if RULES.content().prototype(kind).unwrap().sheet().has("attack") {
                "throw"
            } else {
                "quaff"
            };
            judge(kind, verb, bout(foe, verb, |it| (0..4).fold(it, |it, _| it.carrying(kind))));
        }
    }
    assert_eq!(faults, [""; 0]);
}

#[test]
fn clout_stuns_only_when_it_lands_and_then_rests() {
    let start = arena("@B").wearing("club").start();
    let missed = rolling(&start, &[0, 4], "do use @0 1,0,0");
    assert!(!the(&missed, "brute").is("stunned"));
    assert_eq!(refusal(&missed, "do use @0 1,0,0"), "That is ready again in 8 turns.");
    assert!(the(&rolling(&start, &[6, 0], "do use @0 1,0,0"), "brute").is("stunned"));
}

#[test]
fn an_attack_of_any_sort_ends_being_unseen() {
    let start = arena("@d").wearing("cloak").wearing("bow").carrying("potion-of-acid").start();
    let unseen = play(&start, "do use @0; wait");
    assert!(hero(&unseen).is("unseen"));
    for attack in ["e", "do use @1 1,0,0", "do throw @2 1,0,0"] {
        assert!(!hero(&play(&unseen, attack)).is("unseen"), "{attack}");
    }
}
