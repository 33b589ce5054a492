//! The heist's own rules, and all that it gets from the libraries with no code of its own.

use heist::{Haul, Spotted};
use undelve_core::testkit::{Scenario, Walk, play, told};
use undelve_core::{Action, GameState, HeroId, Navigator, Setup, step};
use undelve_replay::{Log, Progress, Recorder, Timeline, shrink};

fn draw(drawing: &str) -> Scenario {
    let scenario = Scenario::new(&heist::game().ruleset().unwrap(), drawing);
    scenario.key(':', "shadow").key('O', "window").key('$', "painting").key('G', "guard")
}

fn gallery(seed: u64) -> GameState {
    GameState::new(&heist::game().ruleset().unwrap(), Setup::seed(seed)).unwrap()
}

#[test]
fn the_thief_wins_by_leaving_with_every_painting() {
    let start = draw("O@$").start();
    assert!(!play(&start, "w").is_over());
    let laden = play(&start, "e; take; w");
    assert_eq!(laden.view(HeroId::FIRST).unwrap().fact(), Some(Haul { taken: 1, wanted: 1 }));
    let end = play(&laden, "w");
    assert_eq!(end.outcome().name(), "escaped");
    assert_eq!(told(&end), ["You slip out with every painting."]);
}

#[test]
fn shadow_hides_the_thief_and_light_gets_them_caught_until_they_undo() {
    let hidden = play(&draw("@...G$").key('@', "shadow").start(), "wait");
    assert_eq!(hidden.report().all::<Spotted>().count(), 0);
    let seen = play(&hidden, "e");
    assert_eq!(told(&seen), ["The guard spots you!"]);
    let caught = play(&seen, "wait");
    assert_eq!(told(&caught), ["A hand falls on your shoulder."]);
    assert_eq!(play(&caught, "recall 2").world(), hidden.world());
}

#[test]
fn a_marble_draws_a_guard_away() {
    let start = draw("@.......\n...G....").key('@', "shadow").start();
    let lured = play(&start, "do toss e; wait; wait; wait; wait; wait");
    assert_eq!(
        lured.world().creature_at(undelve_core::Point::new(7, 0, 0)).unwrap().kind(),
        "guard"
    );
    assert_eq!(lured.world().hero(HeroId::FIRST).unwrap().stat("marbles"), 3);
}

#[test]
fn it_keeps_the_engines_laws() {
    let close_quarters = draw("O@.$.:G\n#:.....").start();
    Walk::new(gallery(1)).also_from([close_quarters]).runs(12).arbitrary(10).check_laws().unwrap();
}

#[test]
fn its_games_are_recorded_replayed_sought_and_shrunk() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("heist.log");
    let mut recorder = Recorder::create(&path, &gallery(1)).unwrap();
    let mut states = vec![recorder.state().clone()];
    let lost = |state: &GameState| state.legal_actions().contains(&Action::Resign);
    while !lost(recorder.state()) {
        let view = recorder.state().view(HeroId::FIRST).unwrap();
        let exploring = Navigator::new(&view).explore().and_then(|journey| journey.follow(&view));
        let action = match states.len() % 10 {
            0 => Action::Recall(2),
            5 => Action::Wait,
            _ => exploring.expect("a careless thief is caught before seeing everything"),
        };
        states.push(recorder.play(action).unwrap().clone());
    }

    let log = Log::read(&path, &heist::registry()).unwrap();
    let shrunk = shrink(&log, lost, 20_000, &Progress::default()).unwrap().unwrap();
    let end = shrunk.log.actions().fold(gallery(1), |state, action| step(&state, action.clone()));
    assert!(lost(&end) && shrunk.log.len() < log.len());
    let timeline = Timeline::new(log, &Progress::default()).unwrap();
    for (moment, state) in states.iter().enumerate().rev() {
        assert_eq!(&timeline.seek(moment), state);
    }
}
