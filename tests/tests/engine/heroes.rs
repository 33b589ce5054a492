use undelve_core::testkit::{play, told};
use undelve_core::{
    Action, GameState, HeroId, Outcome, Presence, Rejection, Setup, Size, Thing, try_step,
};

use crate::game::*;

const SECOND: HeroId = HeroId::new(2);

fn second(state: &GameState) -> Thing<'_> {
    state.world().hero(SECOND).unwrap()
}

#[test]
fn two_heroes_join_act_in_either_order_pass_and_leave() {
    let ruleset = changed("world.fill = 'floor'", &registry());
    let empty =
        GameState::new(&ruleset, Setup::seed(1).without_heroes().size(Size::new(6, 6, 1).unwrap()))
            .unwrap();
    assert_eq!((empty.due(), refusal(&empty, "wait")), (vec![], Rejection::NoSuchHero));

    let both = play(&empty, r#"join "Ash"; join "Birch""#);
    assert_eq!((both.due(), both.turn()), (vec![HeroId::FIRST, SECOND], 0));
    assert_eq!(told(&both), ["Birch joins the game."]);

    let one_way = play(&both, "hero 1 s; hero 2 e");
    assert_eq!(one_way.world(), play(&both, "hero 2 e; s").world());
    assert_eq!(one_way.turn(), 1);

    let half = play(&one_way, "hero 2 wait");
    assert_eq!((half.turn(), refusal(&half, "hero 2 wait")), (1, Rejection::NotDue));
    assert!(!half.view(SECOND).unwrap().is_due());
    assert_eq!(play(&half, "hero 1 pass").turn(), 2);

    let left = play(&half, "hero 1 leave");
    assert_eq!((left.turn(), left.due()), (2, vec![SECOND]));
    assert_eq!(
        view(&left).party().iter().map(|it| it.presence).collect::<Vec<_>>(),
        [Presence::Absent, Presence::Due]
    );
    let deserted = play(&left, "leave");
    assert_eq!((deserted.turn(), deserted.due()), (2, vec![]));
}

#[test]
fn monsters_wait_until_every_due_hero_has_acted() {
    let start = draw("@r2").start();
    assert_eq!(kinds(&play(&start, "wait")), [""; 0]);
    assert_eq!(kinds(&play(&start, "wait; wait")), ["hit", "harmed"]);
}

#[test]
fn a_passed_hero_is_unharmed_and_their_conditions_pause() {
    let start = afflicted(&draw("r@#2").start(), "burning", 3);
    let passed = play(&start, &"hero 1 pass; hero 2 wait;".repeat(5));
    assert_eq!((hero(&passed).health(), hero(&passed).doses()[0].turns_left()), (10, Some(3)));
    assert_eq!(hero(&play(&passed, "wait; wait")).health(), 8);
}

#[test]
fn an_absent_hero_is_out_of_play_and_returns_before_any_monster() {
    let away = play(&draw("r@.#2").start(), "hero 1 leave; wait; wait; wait");
    assert_eq!(refusal(&away, "hero 1 wait"), Rejection::NotDue);
    let back = play(&away, "hero 1 return");
    assert_eq!(
        (hero(&back).health(), hero(&back).position(), back.due()[0]),
        (10, at(1, 0), HeroId::FIRST)
    );
    assert_eq!(refusal(&back, "hero 1 return").to_string(), "That hero is here already.");
}

#[test]
fn heroes_swap_places_and_hand_things_over() {
    let start = draw("@2").carrying("apple").start();
    assert_eq!(second(&play(&start, "e")).position(), at(0, 0));
    let given = play(&start, "give @0 e");
    assert_eq!(
        (second(&given).pack().len(), told(&given)),
        (1, vec!["You hand Second an apple.".into()])
    );
    assert_eq!(refusal(&draw("@d").carrying("apple").start(), "give @0 e"), Rejection::NoCompanion);
}

#[test]
fn the_game_is_lost_only_when_no_hero_stands() {
    let kill = |x| format!(r#"host {x},0,0 {{"effect":"harm","amount":99}}"#);
    let one_down = play(&draw("@2").start(), &kill(0));
    assert_eq!((one_down.outcome(), one_down.due()), (&Outcome::Playing, vec![SECOND]));
    let over = play(&one_down, &kill(1));
    assert_eq!((over.outcome().name(), refusal(&over, "wait")), ("died", Rejection::GameOver));
}

#[test]
fn joining_is_refused_with_a_reason() {
    let start = draw("@....").start();
    let reason = |state, action| refusal(state, action).to_string();
    assert_eq!(reason(&start, r#"join "\u001b[2J""#), "A name has 1 to 32 printable characters.");
    assert!(reason(&start, r#"join "A" "gold""#).starts_with(r#"There is no kit "gold""#));
    let (full, cramped) = (play(&start, r#"join "A"; join "B"; join "C""#), draw("@").start());
    assert_eq!(reason(&full, r#"join "D""#), "Every seat is taken.");
    assert_eq!(reason(&cramped, r#"join "A""#), "There is no room to stand.");
}

#[test]
fn a_name_has_one_to_thirty_two_characters() {
    let joins = |name: &str| try_step(&draw("@.").start(), Action::Join(name.into(), None)).is_ok();
    assert_eq!(
        [" ", "é", &"é".repeat(32), &"é".repeat(33), &"é".repeat(99)].map(joins),
        [false, true, true, false, false]
    );
}

#[test]
fn a_fallen_hero_who_leaves_and_returns_is_still_fallen() {
    let fallen = play(&draw("@2").start(), r#"host 0,0,0 {"effect":"harm","amount":99}"#);
    let back = play(&fallen, "hero 1 leave; hero 1 return");
    assert_eq!((hero(&back).is_standing(), back.due()), (false, vec![SECOND]));
}

#[test]
fn each_hero_is_told_what_they_witnessed() {
    let end = play(&draw("@#2d").start(), "hero 2 e");
    let heard = |hero| end.view(hero).unwrap().notices().iter().any(|it| it.kind() == "hit");
    assert_eq!([HeroId::FIRST, SECOND].map(heard), [false, true]);
}
