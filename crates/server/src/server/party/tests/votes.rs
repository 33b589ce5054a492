use super::*;
use crate::server::party::turns::ERASED;

fn three_turns_in() -> Fixture {
    Fixture::of(draw("@.2.3")).after_acting(&["1 wait; 2 wait; 3 wait"; 3].join(";"))
}

fn undecided(game: &Fixture) -> Option<Vec<HeroId>> {
    game.party.status().vote.map(|vote| vote.undecided)
}

#[test]
fn a_hero_who_is_alone_recalls_at_once() {
    let mut game = Fixture::of(draw("@.")).after_acting("1 wait; 1 wait");
    game.act("1 recall 2");
    assert_eq!(game.logged(), ["hero 1 recall 2"]);
}

#[test]
fn the_game_stands_still_until_all_agree_and_what_was_meant_for_the_erased_time_is_dropped() {
    let mut game = three_turns_in();
    game.act("1 recall 2; 2 e");
    assert_eq!(undecided(&game), Some(vec![hero(2), hero(3)]));
    game.vote(3, true);
    assert_eq!((undecided(&game), game.logged()), (Some(vec![hero(2)]), vec![]));
    game.vote(2, true);
    assert_eq!((undecided(&game), game.party.state().turn()), (None, 1));
    game.party.submit(hero(3), 99, 0, "w", game.now).unwrap();
    assert_eq!(game.answers(), ["1 done".into(), format!("2 {ERASED}"), format!("3 {ERASED}")]);
    assert_eq!(game.logged(), ["hero 1 recall 2"]);
}

#[test]
fn one_no_ends_a_vote_and_the_game_goes_on() {
    let mut game = three_turns_in();
    game.act("1 recall 2; 2 e");
    game.vote(3, false);
    assert_eq!(game.answers(), ["1 Third said no to \"recall 2\".", "2 done"]);
    assert_eq!((undecided(&game), game.logged()), (None, vec!["hero 2 e".into()]));
}

#[test]
fn a_late_yes_does_not_count_for_the_next_vote() {
    let mut game = three_turns_in();
    game.act("1 recall 1");
    let first = game.party.status().vote.unwrap().id;
    game.vote(1, false);
    game.act("1 recall 3");
    game.party.vote(hero(2), first, true, game.now).unwrap();
    assert_eq!(undecided(&game), Some(vec![hero(2), hero(3)]));
}

#[test]
fn no_one_is_asked_about_a_recall_that_cannot_be() {
    let mut game = three_turns_in();
    game.act("2 recall 1; 1 recall 9; 1 resign");
    let expected = [
        "2 You have nothing to recall with.",
        "1 You can go back from 1 to 3 turns.",
        "1 The game is not lost.",
    ];
    assert_eq!(game.answers(), expected);
    assert_eq!(undecided(&game), None);
}

#[test]
fn only_those_present_vote_and_who_has_joined_or_left_stays_so() {
    let mut game = three_turns_in();
    game.act("1 recall 3");
    game.vote(2, true);
    game.join("Dee", 4).unwrap();
    game.disconnect(3);
    assert_eq!(undecided(&game), Some(vec![hero(4)]));
    game.vote(4, true);
    assert_eq!(game.logged(), ["join \"Dee\"", "hero 3 leave", "hero 1 recall 3"]);
    assert_eq!(game.party.state().due(), [hero(1), hero(2), hero(4)]);
}

#[test]
fn a_vote_leaves_with_its_proposer() {
    let mut game = three_turns_in();
    game.act("1 recall 3; 2 e");
    game.disconnect(1);
    assert_eq!(game.logged(), ["hero 1 leave", "hero 2 e"]);
}

#[test]
fn with_a_timer_silence_is_agreement() {
    let mut game = three_turns_in().with_timer();
    game.act("1 recall 3");
    assert_eq!(game.party.deadline(), Some(game.now + MINUTE));
    game.after(MINUTE);
    assert_eq!(game.logged(), ["hero 1 recall 3"]);
}

#[test]
fn a_fallen_hero_votes_and_is_brought_back() {
    let mut game = Fixture::of(draw("@.2&")).after_acting("2 jump e; 1 wait");
    game.act("1 recall 1");
    game.vote(2, true);
    game.act("2 w");
    assert_eq!(game.logged(), ["hero 1 recall 1", "hero 2 w"]);
}

#[test]
fn no_one_resigns_for_the_party_alone_and_a_finished_game_can_still_be_seen() {
    let mut game = Fixture::of(draw("&@2&")).after_acting("1 jump w; 2 jump e");
    game.act("2 resign");
    assert_eq!((undecided(&game), game.logged()), (Some(vec![hero(1)]), vec![]));
    game.act("1 resign");
    assert!(game.party.state().is_over());
    game.disconnect(1);
    game.connect(1);
    game.act("1 wait");
    assert_eq!(game.answers(), ["2 done", "1 The game is over.", "1 The game is over."]);
    assert_eq!(game.join("Late", 3), Err("The game is over.".into()));
}
