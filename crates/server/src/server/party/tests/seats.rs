use undelve_replay::{Existing, Note, Progress};

use super::*;
use crate::server::small_game::empty_world;

#[test]
fn the_first_hero_stands_on_the_partys_one_potion() {
    let mut game = Fixture::unseated(&empty_world());
    game.join("Ann", 1).unwrap();
    game.act("1 take; 1 wait; 1 recall 1");
    assert_eq!(game.answers(), ["1 done"; 3]);
}

#[test]
fn four_can_join_each_under_a_name_of_their_own() {
    let mut game = Fixture::unseated(&empty_world());
    for (number, name) in (1..).zip(["Ann", "Bob", "Cy", "Dee"]) {
        assert_eq!(game.join(name, number), Ok(hero(number)));
    }
    game.disconnect(1);
    assert!(game.join("ANN", 5).unwrap_err().starts_with("ANN is in this game already."));
    assert_eq!(game.join("Eve", 5), Err("Every seat is taken.".into()));
    let party = game.restarted().party;
    assert_eq!([2, 5].map(|it| party.owner(&token(it))), [Some(hero(2)), None]);
}

#[test]
fn a_hero_in_danger_who_disconnects_holds_no_one_up_and_is_due_on_return() {
    let mut game = Fixture::of(draw("@#2.d")).after_acting("1 wait");
    game.act("1 wait");
    game.disconnect(2);
    game.act("1 wait");
    let tick = game.party.state().world().tick();
    game.connect(2);
    assert_eq!(game.logged(), ["hero 2 leave", "hero 1 wait", "hero 1 wait", "hero 2 return"]);
    assert!(game.party.state().due().contains(&hero(2)));
    assert_eq!(game.party.state().world().tick(), tick);
}

#[test]
fn a_held_action_is_forgotten_when_its_player_goes() {
    let mut game = Fixture::of(draw("@#2.d")).after_acting("1 wait");
    game.act("1 wait");
    game.disconnect(1);
    game.connect(1);
    game.act("2 wait");
    assert_eq!(game.logged(), ["hero 1 leave", "hero 1 return", "hero 2 wait"]);
}

#[test]
fn after_a_restart_heroes_stay_as_they_were_until_the_grace_has_run_out() {
    let mut game = Fixture::of(draw("@#2#3.d")).after_acting("1 wait").restarted();
    game.after(MINUTE * 100);
    assert_eq!(game.party.deadline(), None);
    game.connect(1);
    game.act("1 wait");
    game.after(limits::GRACE / 2);
    game.connect(2);
    assert_eq!((game.logged(), game.party.status().waiting_for), (vec![], vec![hero(3)]));
    assert_eq!(game.party.deadline(), Some(game.now + limits::GRACE / 2));
    game.after(limits::GRACE / 2);
    assert_eq!(game.logged(), ["hero 3 leave", "hero 2 pass", "hero 1 wait"]);
}

#[test]
fn a_fork_has_no_tokens_or_numbers_and_its_heroes_are_joined_by_name() {
    let game = Fixture::of(draw("@234")).after_acting("2 wait");
    let (fork, path) =
        (game.log().fork(1, &Progress::new()).unwrap(), game.folder.path().join("fork.log"));
    fork.save(&path, Existing::Keep).unwrap();
    let mut game = Fixture { path, ..game }.restarted();
    assert_eq!((game.party.owner(&token(2)), game.party.seq(hero(2))), (None, 0));
    assert_eq!(game.join("second", 9), Ok(hero(2)));
    assert!(game.join("Eve", 5).unwrap_err().ends_with("by name: hero, Third, Fourth."));
    assert_eq!(game.restarted().party.owner(&token(9)), Some(hero(2)));
}

#[test]
fn a_damaged_note_is_an_error_and_opens_no_seat() {
    use serde_json::json;

    for value in [json!({"hero": 1, "token": "short"}), json!({"hero": 3, "seq": 1}), json!(7)] {
        let Fixture { mut party, path, folder: _kept, .. } =
            Fixture::of(draw("@.")).after_acting("1 wait");
        party.log.note(Note::new("seat", &value).unwrap()).unwrap();
        drop(party);
        let resumed = Recorder::resume(path, &small_game::ruleset()).unwrap();
        let party = Party::new(resumed.recorder, Some(&resumed.log), &settings());
        assert_eq!(party.err(), Some(DamagedNote(1)));
    }
}
