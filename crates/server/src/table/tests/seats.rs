use undelve_replay::{Existing, Note, Progress};

use super::*;
use crate::small_game::empty_world;

#[test]
fn the_first_hero_stands_on_the_partys_one_potion() {
    let mut party = Party::unseated(&empty_world());
    party.join("Ann", 1).unwrap();
    party.act("1 take; 1 wait; 1 recall 1");
    assert_eq!(party.answers(), ["1 done"; 3]);
}

#[test]
fn four_can_join_each_under_a_name_of_their_own() {
    let mut party = Party::unseated(&empty_world());
    for (number, name) in (1..).zip(["Ann", "Bob", "Cy", "Dee"]) {
        assert_eq!(party.join(name, number), Ok(hero(number)));
    }
    party.stand(1);
    assert!(party.join("ANN", 5).unwrap_err().starts_with("ANN is in this game already."));
    assert_eq!(party.join("Eve", 5), Err("Every seat is taken.".into()));
    let table = party.restarted().table;
    assert_eq!([2, 5].map(|it| table.owner(&token(it))), [Some(hero(2)), None]);
}

#[test]
fn a_hero_in_danger_who_disconnects_holds_no_one_up_and_is_due_on_return() {
    let mut party = Party::of(draw("@#2.d")).after_acting("1 wait");
    party.act("1 wait");
    party.stand(2);
    party.act("1 wait");
    let tick = party.table.state().world().tick();
    party.sit(2);
    assert_eq!(party.logged(), ["hero 2 leave", "hero 1 wait", "hero 1 wait", "hero 2 return"]);
    assert!(party.table.state().due().contains(&hero(2)));
    assert_eq!(party.table.state().world().tick(), tick);
}

#[test]
fn a_held_action_is_forgotten_when_its_player_goes() {
    let mut party = Party::of(draw("@#2.d")).after_acting("1 wait");
    party.act("1 wait");
    party.stand(1);
    party.sit(1);
    party.act("2 wait");
    assert_eq!(party.logged(), ["hero 1 leave", "hero 1 return", "hero 2 wait"]);
}

#[test]
fn after_a_restart_heroes_stay_as_they_were_until_the_grace_has_run_out() {
    let mut party = Party::of(draw("@#2#3.d")).after_acting("1 wait").restarted();
    party.after(MINUTE * 100);
    assert_eq!(party.table.deadline(), None);
    party.sit(1);
    party.act("1 wait");
    party.after(limits::GRACE / 2);
    party.sit(2);
    assert_eq!((party.logged(), party.table.status().waiting_for), (vec![], vec![hero(3)]));
    assert_eq!(party.table.deadline(), Some(party.now + limits::GRACE / 2));
    party.after(limits::GRACE / 2);
    assert_eq!(party.logged(), ["hero 3 leave", "hero 2 pass", "hero 1 wait"]);
}

#[test]
fn a_fork_has_no_tokens_or_numbers_and_its_heroes_are_joined_by_name() {
    let party = Party::of(draw("@234")).after_acting("2 wait");
    let (fork, path) =
        (party.log().fork(1, &Progress::new()).unwrap(), party.folder.path().join("fork.log"));
    fork.save(&path, Existing::Keep).unwrap();
    let mut party = Party { path, ..party }.restarted();
    assert_eq!((party.table.owner(&token(2)), party.table.seq(hero(2))), (None, 0));
    assert_eq!(party.join("second", 9), Ok(hero(2)));
    assert!(party.join("Eve", 5).unwrap_err().ends_with("by name: hero, Third, Fourth."));
    assert_eq!(party.restarted().table.owner(&token(9)), Some(hero(2)));
}

#[test]
fn a_damaged_note_is_an_error_and_opens_no_seat() {
    use serde_json::json;

    for value in [json!({"hero": 1, "token": "short"}), json!({"hero": 3, "seq": 1}), json!(7)] {
        let Party { mut table, path, folder: _kept, .. } =
            Party::of(draw("@.")).after_acting("1 wait");
        table.log().note(Note::new("seat", &value).unwrap()).unwrap();
        drop(table);
        let resumed = Recorder::resume(path, &small_game::ruleset()).unwrap();
        let table = Table::new(resumed.recorder, Some(&resumed.log), None);
        assert_eq!(table.err(), Some(DamagedNote(1)));
    }
}
