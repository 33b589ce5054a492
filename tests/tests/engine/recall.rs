use undelve_core::testkit::{play, told};
use undelve_core::{GameState, HeroId, Navigator, Outcome, Rejection, Seen};

use crate::game::*;

const KILL: &str = r#"host 0,0,0 {"effect":"harm","amount":99}"#;

fn waits(times: usize) -> String {
    "wait;".repeat(times)
}

#[test]
fn the_drinker_chooses_how_far_up_to_forty_turns() {
    let start = draw("@").carrying("potion").start();
    assert_eq!(refusal(&start, "recall 1").to_string(), "There is no earlier turn to go back to.");
    let late = play(&start, &waits(50));
    assert_eq!(view(&late).recall_reach(), 40);
    assert_eq!([1, 40].map(|turns| play(&late, &format!("recall {turns}")).turn()), [49, 10]);
    assert_eq!(
        ["recall 0", "recall 41"].map(|it| refusal(&late, it)),
        [const { Rejection::OutOfReach(40) }; 2]
    );
    assert_eq!(told(&play(&late, "recall 1")), ["Time runs back 1 turn."]);
    assert_eq!(refusal(&play(&late, "recall 1"), "recall 1"), Rejection::CannotRecall);
}

#[test]
fn it_crosses_stairs_and_brings_back_the_dead() {
    let start = draw("@>").above("M<").carrying("potion").start();
    let back = play(&start, "e; down; w; recall 3");
    assert_eq!((hero(&back).position(), count(&back, "miser"), back.turn()), (at(0, 0), 1, 0));
}

#[test]
fn the_dice_come_back_so_the_same_actions_give_the_same_results() {
    let start = play(&draw("@#.....\n.#..k..\n.#.....").carrying("potion").start(), &waits(3));
    let trail = |from: &GameState| {
        (1..9)
            .map(|n| find(&play(from, &waits(n)), "drunk").unwrap().position())
            .collect::<Vec<_>>()
    };
    assert_eq!(trail(&play(&start, &format!("{} recall 8", waits(8)))), trail(&start));
}

#[test]
fn terrain_seen_in_erased_time_is_foreseen_and_still_explored() {
    let back = view(&play(&draw("@+.S>").carrying("potion").start(), "e; recall 1"));
    assert_eq!(
        (back.map().seen(at(4, 0)), back.map().is_discovered(at(4, 0))),
        (Some(Seen::Foreseen), false)
    );
    assert_eq!(back.row(0, 0), "@+..>");
    assert!(Navigator::new(&back).explore().is_some());
}

#[test]
fn what_is_known_of_a_square_overrules_what_was_foreseen() {
    let back = view(&play(&draw("@+.S>").carrying("potion").start(), "e; recall 1"));
    let map = back.map();
    assert_eq!(map.squares_of(0, |it| it.stairs().is_some()), [at(4, 0)]);
    assert_eq!(map.squares_of(0, |it| it.opens_to().is_some()), [at(1, 0)]);
    assert_eq!(map.squares_of(0, |it| it.closes_to().is_some()), []);
    let known = map.size().squares(0).filter(|at| map.terrain(*at).is_some());
    assert_eq!(map.squares_of(0, |_| true), known.collect::<Vec<_>>());
    assert_eq!(map.squares_of(-1, |_| true), []);
}

#[test]
fn a_drunk_potion_is_gone_from_the_floor_it_lay_on() {
    let back = play(&draw("@!").start(), "e; take; recall 2");
    assert_eq!((count(&back, "potion"), back.turn()), (0, 0));
}

#[test]
fn a_drunk_potion_is_gone_from_whoever_had_it_then() {
    let ruleset = changed("creature.miser.carries = ['potion']", &registry());
    let back = play(&draw_in(&ruleset, "@M").start(), "e; e; take 1; recall 3");
    assert_eq!((count(&back, "miser"), count(&back, "potion")), (1, 0));
}

#[test]
fn the_longest_held_is_spent_and_a_second_recall_does_not_bring_it_back() {
    // The one on the floor is the older thing, and the one in the bag is later in the pack.
    let start = draw("@!").carrying("potion").carrying("bag").start();
    let (lying, held) = (find(&start, "potion").unwrap().id(), hero(&start).pack()[0].id());
    let once = play(&start, "e; take; stow @0 @1; wait; recall 1");
    assert_eq!(once.ledger().spent().collect::<Vec<_>>(), [held]);
    assert_eq!(once.view_at(HeroId::FIRST, 3).unwrap().pack().len(), 1);
    let twice = play(&once, "recall 3");
    assert_eq!(
        (count(&twice, "potion"), twice.ledger().spent().collect::<Vec<_>>()),
        (0, vec![lying, held])
    );
}

#[test]
fn none_is_made_after_the_world_is() {
    let ruleset = changed("creature.hero.carries = ['potion']", &registry());
    let start = draw_in(&ruleset, "@.").start();
    assert_eq!(count(&play(&start, r#"join "Late""#), "potion"), 1);
    let tried = undelve_core::step(
        &start,
        r#"host 1,0,0 {"effect":"spawn","kind":"potion"}"#.parse().unwrap(),
    );
    assert_eq!((count(&tried, "potion"), kinds(&tried)), (1, vec!["faulted"]));
}

#[test]
fn losing_with_a_potion_offers_recall_or_the_end() {
    let doomed = play(&draw("@r").carrying("potion").start(), &waits(10));
    assert_eq!((doomed.outcome(), doomed.is_over()), (&Outcome::Doomed("died".into()), false));
    assert_eq!(doomed.legal_actions(), ["resign", "recall 10"].map(|it| it.parse().unwrap()));
    assert_eq!(refusal(&doomed, "wait"), Rejection::Doomed);
    assert_eq!(play(&doomed, "resign").outcome(), &Outcome::Lost("died".into()));

    let spared = play(&doomed, "recall 1");
    assert_eq!((hero(&spared).health(), refusal(&spared, "resign")), (1, Rejection::NotDoomed));
    assert!(play(&spared, "wait").is_over());
}

#[test]
fn even_a_death_in_the_first_turn_can_be_recalled() {
    assert_eq!(
        hero(&play(&draw("@").carrying("potion").start(), &format!("{KILL}; recall 1"))).health(),
        10
    );
}

#[test]
fn a_slowed_hero_goes_back_to_the_last_turn_they_were_due_in() {
    let slow = play(&afflicted(&draw("@").carrying("potion").start(), "slowed", 20), &waits(3));
    assert_eq!((slow.turn(), play(&slow, "recall 1").turn()), (6, 4));
}

#[test]
fn past_views_are_what_was_seen_then() {
    let start = draw("@...").start();
    let end = play(&start, "e; e; e");
    let x = |ago| end.view_at(HeroId::FIRST, ago).map(|view| view.position().x);
    assert_eq!([0, 1, 3, 4].map(x), [Some(3), Some(2), Some(0), None]);
}

#[test]
fn another_game_can_rewind_freely_or_not_at_all() {
    let free = changed("recall = { turns = 3, cost = false }", &registry());
    let end = play(&draw_in(&free, "@").start(), &waits(9));
    assert_eq!(
        (view(&end).recall_reach(), play(&end, "recall 1; recall 1; recall 1").turn()),
        (3, 6)
    );
    let none = changed("recall.turns = 0", &registry());
    assert!(
        play(&draw_in(&none, "@").carrying("potion").start(), &format!("wait; {KILL}")).is_over()
    );
}

#[test]
fn the_party_comes_back_but_who_joined_or_left_stays_so() {
    let start = draw("2@3..").carrying("potion").start();
    let changed = play(
        &start,
        &format!(r#"wait; wait; wait; {KILL}; hero 3 leave; join "Late"; wait; wait"#),
    );
    let back = play(&changed, "recall 2");
    assert_eq!((back.turn(), back.due()), (0, [1, 2, 4].map(HeroId::new).to_vec()));
}

#[test]
fn a_loss_waits_for_an_absent_hero_who_could_recall_it() {
    let doomed = play(&draw("2@").carrying("potion").start(), &format!("hero 1 leave; {KILL}"));
    assert_eq!(doomed.legal_actions(), [undelve_core::Action::Resign]);
    assert_eq!(play(&doomed, "hero 1 return; recall 1").due().len(), 2);
}

#[test]
fn unlimited_recall_goes_back_any_way_and_a_turn_at_a_time() {
    use undelve_core::{Action, Direction, GameState, try_step};

    let rules = changed("recall = { unlimited = true, cost = false }", &registry());
    let mut states = vec![draw_in(&rules, "@..k").start()];
    for turn in 0..1500 {
        let way = if turn % 2 == 0 { Direction::East } else { Direction::West };
        states.push(
            try_step(&states[turn], Action::Move(way))
                .or_else(|_| try_step(&states[turn], Action::Wait))
                .unwrap(),
        );
    }
    let last = states.pop().unwrap();
    assert_eq!(view(&last).recall_reach(), 1500);
    assert_eq!(GameState::from_save(last.to_save(), &registry()).unwrap(), last);
    assert_eq!(try_step(&last, Action::Recall(1499)).unwrap().world(), states[1].world());
    let first = states.iter().rev().fold(last, |state, earlier| {
        let undone = try_step(&state, Action::Recall(1)).unwrap();
        assert_eq!(undone.world(), earlier.world());
        undone
    });
    assert_eq!((view(&first).recall_reach(), first.check_invariants()), (0, Ok(())));
}

#[test]
fn a_deferred_history_is_replayed_once_and_only_when_it_is_read() {
    use std::sync::Arc;
    use std::sync::atomic::{AtomicUsize, Ordering};

    use undelve_core::{Action, step};

    let real = play(&draw("@").carrying("potion").start(), &waits(50));
    let replays = Arc::new(AtomicUsize::new(0));
    let (counter, again) = (replays.clone(), real.clone());
    let deferred = real.without_history().with_deferred_history(real.history_turns(), move || {
        counter.fetch_add(1, Ordering::Relaxed);
        again
    });
    // `play` checks invariants, which reads the history.
    let later = |state: &GameState, turns| {
        (0..turns).fold(state.clone(), |state, _| step(&state, Action::Wait))
    };
    for turns in [0, 7, 39, 41] {
        assert_eq!(view(&later(&deferred, turns)), view(&later(&real, turns)));
    }
    assert_eq!(later(&deferred, 41), later(&real, 41));
    assert_eq!(later(&deferred, 20).world_at(9), later(&real, 20).world_at(9));
    let before = replays.load(Ordering::Relaxed);

    for (turns, action) in [(0, "wait"), (0, "recall 40"), (3, "recall 5"), (20, "recall 30")] {
        assert_eq!(play(&later(&deferred, turns), action), play(&later(&real, turns), action));
    }
    assert_eq!((before, replays.load(Ordering::Relaxed)), (0, 1));
}
