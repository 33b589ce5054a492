//! What was dropped, and the pack's letters.

use undelve_core::assist::PlayerMemory;
use undelve_core::{HeroId, Slot};

use crate::player::{EXPLORED, Player, scene};

fn letters(player: &Player) -> String {
    let stacks = player.view.stacks();
    stacks.iter().map(|it| player.memory.letter(it.slot).unwrap()).collect()
}

#[test]
fn what_was_dropped_stays_dropped_across_a_recall_and_not_before_it() {
    let scenario = scene("..@.................").carrying("sword").carrying("potion-of-recall");
    let mut player = Player::of(&scenario);
    player.play("drop @0; w; wait; recall 1");
    assert_eq!((player.explore(), player.holds("sword")), (EXPLORED.into(), 0));

    let mut player = Player::of(&scene("@w..").key('w', "sword").carrying("potion-of-recall"));
    player.play("e; take; drop @1; e; recall 3").explore();
    assert_eq!(player.holds("sword"), 1, "it had not been dropped yet");
}

#[test]
fn what_was_thrown_is_fetched_and_so_is_what_lies_with_the_dropped() {
    let mut player = Player::of(&scene("@w....").key('w', "bag").carrying("sword").carrying("bow"));
    player.play("e; drop @1; do throw @0 4,0,0").explore();
    assert_eq!(["sword", "bag", "bow"].map(|it| player.holds(it)), [1, 1, 0]);
}

#[test]
fn a_dropped_potion_is_walked_round_or_else_put_back() {
    for drawing in [".@....+.", ".@....+.\n......#."] {
        let kit = scene(drawing).carrying("potion-of-acid").carrying("potion-of-acid");
        let mut player = Player::of(&kit);
        player.play("drop @0; drop @0; w");
        assert_eq!(player.explore(), EXPLORED);
        assert!(player.view.pack().is_empty(), "{:?}", player.played);
        assert_eq!(player.played.contains(&"drop @0".into()), !drawing.contains('#'));
    }
}

#[test]
fn a_dropped_potion_stays_dropped_once_its_kind_is_learned() {
    let kit = scene(".@.\n...").carrying("potion-of-might").carrying("potion-of-might");
    let mut player = Player::of(&kit);
    player.play("drop @0; w; do quaff @0").explore();
    assert!(player.view.pack().is_empty());
}

#[test]
fn an_item_seen_once_is_fetched_from_out_of_sight() {
    let mut player = Player::of(&scene("w.@....................").key('w', "sword"));
    player.play(&["e"; 19].join(";"));
    assert_eq!((player.explore(), player.holds("sword")), (EXPLORED.into(), 1));
}

#[test]
fn letters_last_while_things_are_carried_worn_learned_and_recalled() {
    let kinds = ["bag", "sword", "potion-of-might", "potion-of-might", "bow", "potion-of-recall"];
    let mut player = Player::of(&kinds.iter().fold(scene("@.."), |it, kind| it.carrying(kind)));
    assert_eq!(letters(&player), "abcde");
    assert_eq!(player.memory.letter(Slot::new(3)), Some('c'));
    assert_eq!(letters(player.play("drop @0; equip @0; do quaff @1")), "bcde");
    assert_eq!(letters(player.play("drop @0; take 1")), "cdea");
    assert_eq!(letters(player.play("recall 2")), "bcd");
}

#[test]
fn following_states_gives_the_memory_that_noting_their_views_does() {
    let scenario = scene("@w.+w.").key('w', "bow").carrying("sword").carrying("potion-of-recall");
    let (mut player, mut followed) = (Player::of(&scenario), PlayerMemory::default());
    followed.follow(&player.state, HeroId::FIRST);
    for action in ["e", "take", "drop @0", "e", "e", "e", "recall 2", "drop @0", "w"] {
        followed.follow(&player.play(action).state, HeroId::FIRST);
        assert_eq!(format!("{followed:?}"), format!("{:?}", player.memory), "after {action}");
    }
}
