use super::*;

#[test]
fn heroes_who_are_due_act_in_any_order_and_no_one_is_passed() {
    let mut game = Fixture::of(draw("@.2"));
    game.act("2 wait; 1 wait; 1 wait; 2 wait");
    assert_eq!(game.logged(), ["hero 2 wait", "hero 1 wait", "hero 1 wait", "hero 2 wait"]);
    assert_eq!(game.party.state().turn(), 2);
}

#[test]
fn a_safe_hero_is_passed_only_when_an_action_waits_on_them() {
    let mut game = Fixture::of(draw("@.2.3")).with_timer().after_acting("1 wait");
    game.after(MINUTE * 100);
    assert_eq!((game.logged(), game.party.deadline()), (vec![], None));
    assert_eq!(game.party.status(), Status::default());
    game.act("1 e");
    assert_eq!(game.logged(), ["hero 2 pass", "hero 3 pass", "hero 1 e"]);
    assert_eq!(game.answers(), ["1 done"]);
}

#[test]
fn being_ready_makes_a_hero_due_and_is_then_spent() {
    let mut game = Fixture::of(draw("@.2")).after_acting("1 wait");
    for _ in 0..2 {
        game.party.ready(hero(1), game.now).unwrap();
    }
    assert_eq!(game.logged(), ["hero 2 pass"]);
    game.act("1 wait");
    assert_eq!(game.logged(), ["hero 1 wait"]);
}

#[test]
fn a_hero_who_sees_a_foe_is_waited_for_by_name_and_for_ever() {
    let mut game = Fixture::of(draw("@#2#3.d")).after_acting("1 wait");
    assert_eq!(game.party.status().waiting_for, [hero(3)]);
    game.act("1 wait");
    game.after(MINUTE * 100);
    assert_eq!((game.logged(), game.answers(), game.party.deadline()), (vec![], vec![], None));
    game.act("3 wait");
    assert_eq!(game.logged(), ["hero 3 wait", "hero 2 pass", "hero 1 wait"]);
}

#[test]
fn no_one_is_said_to_be_waited_for_while_everyone_is_due() {
    assert_eq!(Fixture::of(draw("@#2.d")).party.status().waiting_for, []);
}

#[test]
fn foes_that_are_unseen_or_kept_off_by_the_town_are_no_danger() {
    for scenario in [draw("@.2g"), draw("@.2##d"), draw("@.2.d").key('2', "street")] {
        let mut game = Fixture::of(scenario).after_acting("1 wait");
        game.act("1 wait");
        assert_eq!(game.logged(), ["hero 2 pass", "hero 1 wait"]);
    }
}

#[test]
fn a_hero_who_was_hurt_is_waited_for_until_they_act() {
    let mut game = Fixture::of(draw("@.2^.")).after_acting("2 e; 1 wait; 1 wait");
    game.act("1 wait");
    assert_eq!((game.logged(), game.party.status().waiting_for), (vec![], vec![hero(2)]));
    game.act("2 e; 1 wait");
    assert_eq!(game.logged(), ["hero 2 e", "hero 1 wait", "hero 2 pass", "hero 1 wait"]);
}

#[test]
fn the_timer_runs_from_when_an_action_waits_and_anew_each_turn() {
    let mut game = Fixture::of(draw("@#2.d")).with_timer().after_acting("1 wait");
    for _ in 0..2 {
        game.after(MINUTE * 5);
        game.act("1 wait");
        assert_eq!(game.party.deadline(), Some(game.now + MINUTE));
        game.after(MINUTE / 2);
        assert_eq!(game.logged(), NOTHING);
        game.after(MINUTE / 2);
        assert_eq!(game.logged(), ["hero 2 pass", "hero 1 wait"]);
        assert_eq!(game.party.deadline(), None);
    }
}

#[test]
fn heroes_swap_places_and_hand_things_over() {
    let game = Fixture::of(draw("@2")).after_acting("1 give @0 e; 1 e");
    let second = game.party.state().view(hero(2)).unwrap();
    assert_eq!((second.position().x, second.pack()[0].kind()), (0, "potion"));
}

#[test]
fn a_player_can_only_play_and_only_their_own_hero() {
    let mut game = Fixture::of(draw("@.2")).after_acting("1 wait");
    let host = r#"host 2,0,0 {"effect":"harm","amount":99}"#;
    for action in ["hero 2 wait", "hero 1 wait", "pass", "leave", "return", "join \"X\"", host] {
        game.submit(1, 9, action);
        assert_eq!(game.answers(), ["1 That is for the server to do, and not for a player."]);
    }
    game.submit(1, 9, "wait\nhero 2 wait");
    game.submit(1, 9, &"n".repeat(257));
    game.submit(1, 0, "wait");
    let expected = [
        "1 \"hero\" is not a number, @slot, direction, x,y,z or \"quoted name\"",
        "1 An action has at most 256 characters.",
        "1 Actions are numbered from 1.",
    ];
    assert_eq!(game.answers(), expected);
    assert_eq!(game.logged(), NOTHING);
}

#[test]
fn a_rejected_action_is_answered_and_not_logged() {
    let mut game = Fixture::of(draw("@#"));
    game.act("1 e");
    assert_eq!(game.answers(), ["1 The way is blocked."]);
    assert_eq!((game.logged(), game.party.seq(hero(1))), (vec![], 0));
}

#[test]
fn a_resent_action_applies_once_whether_it_was_held_or_taken_and_across_a_restart() {
    let mut game = Fixture::of(draw("@#2.d")).after_acting("1 wait");
    game.submit(1, 7, "wait");
    game.submit(1, 7, "wait");
    game.submit(1, 8, "wait");
    assert_eq!(game.answers(), ["1 Your last action has not been answered yet."]);
    game.act("2 wait");
    game.submit(1, 7, "wait");
    assert_eq!(game.answers(), ["2 done", "1 done", "1 done"]);
    let mut game = game.restarted();
    game.connect(1);
    game.submit(1, 7, "wait");
    assert_eq!((game.party.seq(hero(1)), game.answers()), (7, vec!["1 done".into()]));
    assert_eq!(game.logged(), ["hero 2 wait", "hero 1 wait"]);
}

#[test]
fn a_fallen_hero_cannot_act_or_have_anyone_passed() {
    let mut game = Fixture::of(draw("@.2&")).after_acting("2 jump e");
    game.act("2 wait");
    game.party.ready(hero(2), game.now).unwrap();
    assert_eq!(game.answers(), ["2 You have fallen, and can only watch until a recall."]);
    game.act("1 wait; 1 wait");
    assert_eq!(game.logged(), ["hero 1 wait", "hero 1 wait"]);
}
