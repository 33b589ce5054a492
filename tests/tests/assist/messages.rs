//! A sentence reports a result, and others' fights do not bury the hero's.

use undelve_core::assist::{Digest, Stop, Task};
use undelve_core::{GameState, HeroId, Setup, standard, step};

use crate::player::{Player, RELEASED, ruleset_with, scene, scene_of};

#[test]
fn a_knock_back_is_told_only_if_it_happens() {
    for (drawing, moves) in [("@d.", true), ("@d#", false), ("@dO", false)] {
        let mut player = Player::of(&scene_of(&RELEASED, drawing).wearing("club"));
        player.state = player.state.with_rolls([1; 8]);
        player.play("e");
        assert!(player.was_told("You hit the dummy"));
        assert_eq!(player.was_told("knocks the dummy back"), moves, "{drawing}");
    }
}

#[test]
fn a_haul_is_told_only_if_it_happens() {
    for (drawing, moves) in [("@...A", true), ("@}..A", false)] {
        let mut player = Player::of(&scene(drawing).key('A', "angler"));
        assert_eq!(player.play("wait").was_told("hauls you in"), moves, "{drawing}");
    }
}

#[test]
fn a_turn_that_comes_to_nothing_is_told() {
    let mut player = Player::of(&scene_of(&RELEASED, "@>.").above("###"));
    assert_eq!(player.play("e; down").told, ["You find the stairs blocked."]);
    assert_eq!(player.play("attack e").told, ["You strike at nothing."]);
}

#[test]
fn a_full_pack_does_not_receive() {
    let give = r#"host 0,0,0 {"effect":"give","kind":"sword"}"#;
    let content = ruleset_with("creature.hero.stats.capacity = 1");
    let mut player = Player::of(&scene_of(&content, "@."));
    assert_eq!(player.play(give).told, ["You receive a sword."]);
    let told = &player.play(&give.replace("sword", "bow")).told;
    assert_eq!(told, &["You have no room for a bow, so it falls to the ground."]);
}

#[test]
fn a_quest_done_in_town_does_not_send_the_hero_back_to_town() {
    let done = |seed| {
        let mut state = GameState::new(&standard::ruleset(), Setup::seed(seed)).unwrap();
        let mut bot = standard::game().bot("careful", seed).unwrap();
        (0..400).find_map(|_| {
            state = step(&state, bot.choose(&state.view(HeroId::FIRST).unwrap()));
            let view = state.view(HeroId::FIRST).unwrap();
            let notice = view.notices().iter().find(|it| it.text().starts_with("That is what"))?;
            let in_town = view.map().terrain(view.position()).unwrap().has("safe");
            assert_eq!(notice.text().contains("Go back to town"), !in_town, "{}", notice.text());
            in_town.then_some(())
        })
    };
    assert!((0..12).find_map(done).is_some());
}

#[test]
fn a_shot_that_finds_no_one_is_told() {
    let mut player =
        Player::of(&scene_of(&RELEASED, "@...r....\n.........").key('r', "rat").wearing("bow"));
    let rat = r#"host 4,0,0 {"effect":"harm","amount":5}"#;
    player.play(rat).play("do use @0 4,0,0");
    assert!(player.was_told("The barbed arrow hits nothing."), "{:?}", player.told);
}

#[test]
fn a_fight_between_others_is_one_sentence_and_no_reason_to_stop() {
    let content = ruleset_with(
        "creature.ox.stats = { health = 500, evasion = 5 }\ncreature.goat.stats.health = 500",
    );
    let pen = scene_of(&content, "@.Gox.\n..#...").key('o', "ox").key('x', "goat");
    let mut player = Player::of(&pen);
    let (mut digest, mut all, mut kept) = (Digest::default(), 0, Vec::new());
    for _ in 0..60 {
        all += player.play("wait").told.len();
        kept.extend(digest.of(player.view.turn(), player.view.notices()));
    }
    assert!(all > 20 && (1..=3).contains(&kept.len()), "{all} sentences came to {kept:?}");
    assert!(kept.iter().all(|it| it.text().contains(" fights the ")), "{kept:?}");
    assert_eq!(player.hurt(30).press(Task::Rest), Stop::Rested);
    assert!(player.was_told("sidesteps"));
}

#[test]
fn all_of_the_heros_own_fight_is_kept() {
    let mut player = Player::of(&scene("@zs").key('s', "hedge-shaman").wearing("wand"));
    for _ in 0..3 {
        let told = player.play("e").told.clone();
        let kept = Digest::default().of(0, player.view.notices());
        assert_eq!(kept.iter().map(|it| it.text()).collect::<Vec<_>>(), told);
    }
}

#[test]
fn the_last_view_of_a_fallen_hero_shows_the_killer_and_nothing_hidden() {
    let mut player = Player::of(&scene("@z#z"));
    player.hurt(player.view.me().health() - 1);
    while player.view.me().health() > 0 {
        player.play("wait");
    }
    let seen: Vec<_> = player.view.creatures().iter().map(|it| it.position()).collect();
    assert_eq!(seen, [player.at().offset(1, 0)]);
}
