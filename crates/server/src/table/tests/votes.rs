use super::*;
use crate::table::turns::ERASED;

fn three_turns_in() -> Party {
    Party::of(draw("@.2.3")).after_acting(&["1 wait; 2 wait; 3 wait"; 3].join(";"))
}

fn undecided(party: &Party) -> Option<Vec<HeroId>> {
    party.table.status().vote.map(|vote| vote.undecided)
}

#[test]
fn a_hero_who_is_alone_recalls_at_once() {
    let mut party = Party::of(draw("@.")).after_acting("1 wait; 1 wait");
    party.act("1 recall 2");
    assert_eq!(party.logged(), ["hero 1 recall 2"]);
}

#[test]
fn the_game_stands_still_until_all_agree_and_what_was_meant_for_the_erased_time_is_dropped() {
    let mut party = three_turns_in();
    party.act("1 recall 2; 2 e");
    assert_eq!(undecided(&party), Some(vec![hero(2), hero(3)]));
    party.vote(3, true);
    assert_eq!((undecided(&party), party.logged()), (Some(vec![hero(2)]), vec![]));
    party.vote(2, true);
    assert_eq!((undecided(&party), party.table.state().turn()), (None, 1));
    party.table.submit(hero(3), 99, 0, "w", party.now).unwrap();
    assert_eq!(party.answers(), ["1 done".into(), format!("2 {ERASED}"), format!("3 {ERASED}")]);
    assert_eq!(party.logged(), ["hero 1 recall 2"]);
}

#[test]
fn one_no_ends_a_vote_and_the_game_goes_on() {
    let mut party = three_turns_in();
    party.act("1 recall 2; 2 e");
    party.vote(3, false);
    assert_eq!(party.answers(), ["1 Third said no to \"recall 2\".", "2 done"]);
    assert_eq!((undecided(&party), party.logged()), (None, vec!["hero 2 e".into()]));
}

#[test]
fn a_late_yes_does_not_count_for_the_next_vote() {
    let mut party = three_turns_in();
    party.act("1 recall 1");
    let first = party.table.status().vote.unwrap().id;
    party.vote(1, false);
    party.act("1 recall 3");
    party.table.vote(hero(2), first, true, party.now).unwrap();
    assert_eq!(undecided(&party), Some(vec![hero(2), hero(3)]));
}

#[test]
fn no_one_is_asked_about_a_recall_that_cannot_be() {
    let mut party = three_turns_in();
    party.act("2 recall 1; 1 recall 9; 1 resign");
    let expected = [
        "2 You have nothing to recall with.",
        "1 You can go back from 1 to 3 turns.",
        "1 The game is not lost.",
    ];
    assert_eq!(party.answers(), expected);
    assert_eq!(undecided(&party), None);
}

#[test]
fn only_those_present_vote_and_who_has_joined_or_left_stays_so() {
    let mut party = three_turns_in();
    party.act("1 recall 3");
    party.vote(2, true);
    party.join("Dee", 4).unwrap();
    party.stand(3);
    assert_eq!(undecided(&party), Some(vec![hero(4)]));
    party.vote(4, true);
    assert_eq!(party.logged(), ["join \"Dee\"", "hero 3 leave", "hero 1 recall 3"]);
    assert_eq!(party.table.state().due(), [hero(1), hero(2), hero(4)]);
}

#[test]
fn a_vote_leaves_with_its_proposer() {
    let mut party = three_turns_in();
    party.act("1 recall 3; 2 e");
    party.stand(1);
    assert_eq!(party.logged(), ["hero 1 leave", "hero 2 e"]);
}

#[test]
fn with_a_timer_silence_is_agreement() {
    let mut party = three_turns_in().with_timer();
    party.act("1 recall 3");
    assert_eq!(party.table.deadline(), Some(party.now + MINUTE));
    party.after(MINUTE);
    assert_eq!(party.logged(), ["hero 1 recall 3"]);
}

#[test]
fn a_fallen_hero_votes_and_is_brought_back() {
    let mut party = Party::of(draw("@.2&")).after_acting("2 jump e; 1 wait");
    party.act("1 recall 1");
    party.vote(2, true);
    party.act("2 w");
    assert_eq!(party.logged(), ["hero 1 recall 1", "hero 2 w"]);
}

#[test]
fn no_one_resigns_for_the_party_alone_and_a_finished_game_can_still_be_seen() {
    let mut party = Party::of(draw("&@2&")).after_acting("1 jump w; 2 jump e");
    party.act("2 resign");
    assert_eq!((undecided(&party), party.logged()), (Some(vec![hero(1)]), vec![]));
    party.act("1 resign");
    assert!(party.table.state().is_over());
    party.stand(1);
    party.sit(1);
    party.act("1 wait");
    assert_eq!(party.answers(), ["2 done", "1 The game is over.", "1 The game is over."]);
    assert_eq!(party.join("Late", 3), Err("The game is over.".into()));
}
