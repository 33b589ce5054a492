//! What holds whatever is set off, wherever, in generated worlds.

use undelve_core::content::Footing;
use undelve_core::parts::worlds::is_walkable;
use undelve_core::testkit::Walk;
use undelve_core::{Dice, Setup, Size};

use crate::*;

const ELEMENTS: [&str; 7] = ["fire", "fire", "water", "cold", "oil", "growth", "acid"];
const GASES: [&str; 5] = ["smoke", "steam", "poison-gas", "dazing-gas", "marsh-gas"];

/// Nothing but terrain is left to change anything.
static EMPTY: LazyLock<Ruleset> = LazyLock::new(|| {
    rules("feature.rivals = false\nsubsystem.wanderers.most = 0\nrules.restless = []")
});

/// Elements and gases, let loose on every layer and in the town.
fn havoc(state: &GameState, dice: &mut Dice) -> GameState {
    let (mut state, size) = (state.clone(), state.world().size());
    let home = hero(&state).position();
    let mut places: Vec<_> =
        (0..12).map(|_| home.offset(dice.roll(-12..=12), dice.roll(-8..=8))).collect();
    for z in size.depths() {
        let open: Vec<_> =
            size.squares(z).filter(|at| !state.world().terrain(*at).is_solid()).collect();
        places.extend((0..12).filter_map(|_| dice.pick(&open)));
    }
    for at in places.into_iter().filter(|at| size.contains(*at)) {
        let (element, gas) = (dice.pick(&ELEMENTS).unwrap(), dice.pick(&GASES).unwrap());
        let effects = format!(
            r#"[{{"effect":"release","gas":"{gas}","volume":300}},{{"effect":"expose","with":"{element}","radius":3}}]"#
        );
        state = undelve_core::testkit::play(&state, &format!("host {at} {effects}"));
    }
    state
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn everything_dies_out_bars_no_way_and_spares_the_town() {
    for seed in 0..3 {
        let setup = Setup::seed(seed).size(Size::new(64, 40, 11).unwrap());
        let start = GameState::new(&EMPTY, setup).unwrap();
        let (before, size) = (start.world(), start.world().size());
        let squares = || size.depths().flat_map(|z| size.squares(z));
        let town: Vec<_> = squares().filter(|at| before.terrain(*at).has("safe")).collect();
        let mut state = havoc(&start, &mut Dice::new(seed, 0, "havoc"));
        for _ in 0..400 {
            state = undelve_core::step(&state, undelve_core::Action::Wait);
            let is_spared = |at: &Point| {
                ground(&state, *at) == ground(&start, *at) && air(&state, *at).is_none()
            };
            assert!(town.iter().all(is_spared), "seed {seed}");
        }
        let after = state.world();
        assert_eq!((after.clouds().count(), wounds(hero(&state))), (0, 0), "seed {seed}");
        let changed: Vec<_> =
            squares().filter(|at| before.terrain(*at) != after.terrain(*at)).collect();
        assert!(town.len() > 50 && changed.len() > 300, "{} {}", town.len(), changed.len());
        for at in changed {
            let (was, is) = (before.terrain(at), after.terrain(at));
            let case = format!("seed {seed}: {at} was {} and is {}", was.kind(), is.kind());
            assert!(!is.has("fire") && was.stairs().is_none(), "{case}");
            assert!(is_walkable(is) || !is_walkable(was), "{case}");
            assert!(is.footing() != Footing::Drop, "{case}");
        }
    }
}

#[test]
fn a_table_that_could_bar_a_way_or_never_stop_is_warned_of() {
    let warned = |toml| rules(toml).warnings().iter().map(ToString::to_string).collect::<String>();
    let lost = warned("subsystem.elements.reactions.wrecks-silt-up = false");
    assert!(
        lost.contains("bridge would stay sunken-bridge for good, and could bar a way"),
        "{lost}"
    );
    let endless = warned("subsystem.elements.reactions.embers-cool.becomes = 'flames'");
    assert!(endless.contains("would never stop changing"), "{endless}");
}

#[test]
fn the_engines_laws_hold_amid_fire_and_gas() {
    let drawing = "@..\"\"f+.z\n.,~=\"o.%.\n..:.\"oo..";
    let pack = ["potion-of-recall", "potion-of-fire", "potion-of-slowness", "potion-of-sickness"];
    let scenario = pack
        .into_iter()
        .fold(scene(drawing).above(&".........\n".repeat(3)), |it, kind| it.carrying(kind));
    let start = release(&expose(&scenario.start(), at(4, 0), "fire"), at(7, 1), "marsh-gas", 200);
    Walk::new(start).runs(6).length(30).check_laws().unwrap();
}

#[test]
fn a_recall_puts_the_fire_back_and_it_burns_the_same_way_again() {
    let field =
        scene(&format!("@#{}", "ffffffff\n##".repeat(5))).carrying("potion-of-recall").start();
    let states = waits(&expose(&field, at(5, 2), "fire"), 9);
    let picture = |state: &GameState| -> Vec<_> {
        let squares = state.world().size().squares(0);
        squares
            .map(|at| {
                (ground(state, at).to_owned(), state.world().cloud_at(at).map(|it| it.volume))
            })
            .collect()
    };
    let back = undelve_core::testkit::play(&states[9], "recall 6");
    assert_ne!(picture(&states[3]), picture(&states[9]));
    assert_eq!(
        (picture(&back), picture(&waited(&back, 6))),
        (picture(&states[3]), picture(&states[9]))
    );
}
