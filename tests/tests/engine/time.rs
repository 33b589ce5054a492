use undelve_core::event::Trace;
use undelve_core::testkit::play;
use undelve_core::{
    Action, Direction, GameState, Mind, Senses, Setup, Strategy, Thing, step, trace_step,
};

use crate::game::*;

fn waited(state: &GameState, times: usize) -> GameState {
    (0..times).fold(state.clone(), |state, _| step(&state, Action::Wait))
}

fn x_of(state: &GameState, kind: &str) -> i32 {
    find(state, kind).unwrap().position().x
}

#[test]
fn pace_sets_how_often_a_creature_acts() {
    let start = draw("@...........\np...........\nh...........").start();
    let progress =
        |state: &GameState| (state.world().tick(), x_of(state, "pacer"), x_of(state, "hare"));
    assert_eq!(progress(&waited(&start, 2)), (200, 2, 4));
    assert_eq!(progress(&waited(&afflicted(&start, "hasted", 9), 2)), (100, 1, 2));
    assert_eq!(progress(&waited(&afflicted(&start, "slowed", 9), 2)), (400, 4, 8));
}

#[test]
fn far_creatures_doze_and_far_layers_sleep() {
    let row = format!("{}p{}", ".".repeat(30), ".".repeat(30));
    let scenario = |ruleset| draw_in(ruleset, &format!("@\n{row}")).above("#").above("h......");
    let (usual, restless) = (ruleset(), changed("rules.restless = [2]", &registry()));
    let end = waited(&scenario(&usual).start(), 30);
    assert_eq!((x_of(&end, "pacer"), x_of(&end, "hare")), (33, 0));
    assert_eq!(x_of(&waited(&scenario(&restless).start(), 30), "hare"), 3);
}

const IDLE: &str = "rules.idle = { near_hero = 3, near_rival = 2, dozers = 2 }\nstrategy.amble = {}
    creature.ambler.strategy = 'amble'\ncreature.hero.stats.sight = 12";

/// Walks east, with nothing better to do.
#[derive(serde::Deserialize)]
struct Amble;

impl Strategy for Amble {
    fn choose(&self, _: &Senses<'_>, _: &mut Mind<'_>) -> Action {
        Action::Move(Direction::East)
    }

    fn is_idle(&self, _: Thing<'_>) -> bool {
        true
    }
}

#[test]
fn an_idle_creature_acts_at_its_pace_only_near_a_hero_or_in_their_sight() {
    let ruleset = changed(IDLE, &registry().strategy::<Amble>("amble"));
    let progress = |drawing: &str| {
        let start = draw_in(&ruleset, drawing).key('a', "ambler").start();
        [1, 2].map(|turns| x_of(&waited(&start, turns), "ambler") - x_of(&start, "ambler"))
    };
    assert_eq!(progress("@......a....."), [1, 2]);
    assert_eq!(progress("@#a.........."), [1, 2]);
    assert!(progress("@#.....a.....")[1] < 2);
    let busy = draw_in(&ruleset, "@#.....p.....").start();
    assert_eq!(x_of(&waited(&busy, 3), "pacer"), 10);
}

#[test]
fn a_crowded_layer_has_no_more_dozers_in_a_turn_and_each_gets_its_turn() {
    let ruleset = changed(IDLE, &registry().strategy::<Amble>("amble"));
    let drawing = format!("@{}", format!("{}a...\n#", "#".repeat(20)).repeat(59));
    let start = draw_in(&ruleset, &drawing).key('a', "ambler").start();
    let moved = |turns| {
        let end = waited(&start, turns);
        end.world().things().filter(|it| it.kind() == "ambler" && it.position().x > 21).count()
    };
    assert!(moved(5) <= 10, "{}", moved(5));
    assert_eq!(moved(31), 59);
}

#[test]
fn a_sleeper_does_not_make_up_for_lost_time() {
    let start =
        draw("@>......").above(".x......").above("p<......").key('x', "stairs-down").start();
    assert_eq!(x_of(&play(&waited(&start, 20), "e; down"), "pacer"), 1);
}

#[test]
fn the_seed_and_the_actions_decide_everything() {
    let run =
        |seed| waited(&draw("@#.....\n.#..k..\n.#.....").setup(Setup::seed(seed)).start(), 10);
    assert_eq!(run(1), run(1));
    let ends: std::collections::BTreeSet<_> =
        (0..8).map(|seed| find(&run(seed), "drunk").unwrap().position()).collect();
    assert!(ends.len() > 2, "{ends:?}");
}

#[test]
fn a_reseeded_fork_has_other_dice_and_the_same_view() {
    let start = draw("@......\n...k...\n.......").start();
    assert_eq!(view(&start.reseeded(9)), view(&start));
    assert!((1..6).any(|seed| view(&waited(&start.reseeded(seed), 3)) != view(&waited(&start, 3))));
}

#[test]
fn a_trace_gives_the_roll_the_choice_and_the_event_of_the_same_step() {
    let start = draw("@#k.").start().with_rolls([2]);
    let (traced, lines) = trace_step(&start, Action::Wait).unwrap();
    assert_eq!(traced, step(&start, Action::Wait));
    let [Trace::Rolled(range, 2), Trace::Chose { strategy, action, .. }, Trace::Happened(event, _)] =
        &lines[..]
    else {
        panic!("{lines:?}")
    };
    assert_eq!(
        (range, strategy.as_str(), action.to_string(), event.kind()),
        (&(0..=7), "stagger", "e".into(), "moved")
    );
}

#[test]
fn a_long_game_drops_on_a_small_stack() {
    let game = || drop(waited(&draw("@#.....\n.#..k..").start(), 30_000));
    std::thread::Builder::new().stack_size(256 * 1024).spawn(game).unwrap().join().unwrap();
}

#[test]
fn a_creature_that_is_made_in_play_first_acts_a_turn_later() {
    let made = play(
        &waited(&draw("@.....").start(), 2),
        r#"host 1,0,0 {"effect":"spawn","kind":"pacer"}"#,
    );
    assert_eq!([1, 2, 3].map(|turns| x_of(&waited(&made, turns), "pacer")), [1, 2, 3]);
}

#[test]
fn a_dozer_acts_once_in_ten_turns_however_long_the_heros_actions_are() {
    let start = draw(&format!("@{}p{}", ".".repeat(30), ".".repeat(9))).start();
    let slow = afflicted(&start, "slowed", 99);
    let trail = |from: &GameState, every: usize| {
        (1..=20).map(|n| x_of(&waited(from, n * every), "pacer")).collect::<Vec<_>>()
    };
    assert_eq!((trail(&slow, 1), trail(&slow, 1)[19]), (trail(&start, 2), 35));
}

#[test]
fn rolls_that_a_step_leaves_are_kept_for_the_next() {
    let start = draw("@#...\n.#.k.\n.#...").start().with_rolls([2, 0, 6, 6]);
    let trail = [1, 2, 3, 4].map(|turns| find(&waited(&start, turns), "drunk").unwrap().position());
    assert_eq!(trail, [at(4, 1), at(4, 0), at(3, 0), at(2, 0)]);
}
