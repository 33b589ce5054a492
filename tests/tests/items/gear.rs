//! The passive and the active ability of each piece of equipment, and the tools.

use undelve_core::standard::{self, Abilities, Triggered};
use undelve_core::testkit::{play, told};
use undelve_core::{Action, GameState, Point, Setup};

use crate::arena::*;

fn wearing(kind: &str, drawing: &str) -> GameState {
    arena(drawing).wearing(kind).start()
}

/// The use of the first item that the game offers, with its best aim.
#[track_caller]
fn offered(state: &GameState) -> Option<String> {
    let uses = |it: &Action| matches!(it, Action::Do(command) if command.verb() == "use");
    state.legal_actions().into_iter().find(uses).map(|it| it.to_string())
}

/// Uses the first item, with every die at its highest.
#[track_caller]
fn used(state: &GameState) -> GameState {
    rolling(state, &[99; 12], &offered(state).unwrap()).with_rolls([])
}

fn dummy(state: &GameState) -> (i32, i32) {
    let dummy = the(state, "dummy");
    (wounds(dummy), dummy.position().x)
}

fn dummies(state: &GameState) -> Vec<i32> {
    state.world().things().filter(|it| it.kind() == "dummy").map(wounds).collect()
}

#[test]
fn every_piece_says_what_it_does_grants_what_it_says_and_charges_its_price() {
    let gear = kinds_tagged("gear");
    assert!(gear.len() >= 20);
    for kind in gear {
        let bare = arena("...\n.@d").carrying(kind).carrying("potion-of-might").start();
        assert_eq!(refusal(&bare, "do use @0"), "You must wear or wield that first.");
        let worn = play(&bare, "equip @0");
        let abilities: Abilities = view(&worn).pack()[0].fact().unwrap();
        assert!(!abilities.passive.is_empty() && !abilities.active.is_empty(), "{kind}");
        for stat in ["health", "strength", "speed", "armour", "sight", "pace"] {
            let by = hero(&worn).stat(stat) - hero(&bare).stat(stat);
            let text = abilities.passive.to_lowercase();
            let lasting = text.split(". ").next().unwrap();
            let said = [format!("{stat} +"), format!("{stat} -")].map(|it| lasting.contains(&it));
            assert_eq!(said, [by > 0, by < 0], "{kind}");
            assert!(by == 0 || lasting.contains(&format!("{stat} {by:+}")), "{kind}");
        }
        assert!(abilities.cost > 0, "{kind}");
        assert_eq!(hero(&used(&worn)).stat("coins"), 30 - abilities.cost, "{kind}");
        assert_eq!(hero(&play(&worn, "unequip @0")).sheet(), hero(&bare).sheet());
    }
}

#[test]
fn an_ability_is_refused_without_the_coins_the_aim_or_the_line() {
    let start = wearing("bow", "@.d#d.........");
    assert_eq!(refusal(&start, "do use @0"), "Say which square to aim that at.");
    assert_eq!(refusal(&start, "do use @0 1,0,0"), "There is no one there.");
    assert_eq!(refusal(&start, "do use @0 4,0,0"), "You have no clear line to that square.");
    assert_eq!(refusal(&start, "do use @0 12,0,0"), "That is out of range.");
    let broke = (0..3).fold(wearing("ring-of-haste", "@"), |state, _| wait(&used(&state), 16));
    assert_eq!(refusal(&broke, "do use @0"), "That costs 10 coins, and you have 0.");
    assert_eq!(offered(&broke), None);
    assert_eq!(offered(&wearing("club", "@#\n.d")), None);
}

#[test]
fn every_kit_starts_a_hero_wearing_its_gear() {
    let kits = ruleset().catalogue();
    assert!(kits.section("kit").count() >= 4);
    for kit in kits.section("kit") {
        let start = GameState::new(ruleset(), Setup::seed(1).kit(&kit.kind)).unwrap();
        let worn: Vec<_> = hero(&start).gear().map(|it| it.kind()).collect();
        assert_eq!(worn, kit.notes.iter().map(|(_, item)| item.as_str()).collect::<Vec<_>>());
    }
}

#[test]
fn a_spear_strikes_what_steps_within_reach_once() {
    let met = rolling(&wearing("spear", "@.B"), &[6, 0, 4], "wait");
    assert_eq!(
        told(&met),
        ["Your spear meets the brute.", "You hit the brute with the spear for 6."]
    );
    assert_eq!(play(&met, "wait").report().all::<Triggered>().count(), 0);
    assert_eq!(dummy(&play(&wearing("spear", "@.d"), "e")), (0, 2));
}

#[test]
fn a_spear_is_hurled_and_kept_or_thrown_and_left() {
    let start = wearing("spear", "@..d");
    assert_eq!((dummy(&used(&start)), hero(&used(&start)).gear().count()), ((11, 3), 1));
    let thrown = rolling(&start, &[0, 0, 9], "do throw @0 3,0,0");
    assert_eq!((dummy(&thrown), the(&thrown, "spear").position().x), ((9, 3), 3));
    assert_eq!(hero(&thrown).stat("strength"), 0);
}

#[test]
fn a_staff_counters_a_miss_and_sweeps_all_around() {
    let start = wearing("staff", "@B");
    assert_eq!(wounds(the(&rolling(&start, &[0, 8, 8, 0, 3], "wait"), "brute")), 4);
    assert_eq!(wounds(the(&rolling(&start, &[4, 0, 1], "wait"), "brute")), 0);
    let swept = used(&wearing("staff", ".d@d."));
    assert_eq!((dummies(&swept), dummy(&swept).1), (vec![7, 7], 0));
}

#[test]
fn a_knife_strikes_as_you_dodge_and_envenoms() {
    let dodged = rolling(&wearing("knife", ".@B"), &[1, 6, 0, 3], "wait");
    assert_eq!((hero(&dodged).position().x, wounds(the(&dodged, "brute"))), (0, 6));
    assert_eq!(dummy(&wait(&used(&wearing("knife", "@d")), 12)).0, 7 + 10);
}

#[test]
fn a_club_knocks_back_even_into_a_chasm_and_stuns() {
    assert_eq!(dummy(&rolling(&wearing("club", "@d.."), &[0, 0, 1, 25], "e")), (4, 2));
    assert_eq!(dummy(&rolling(&wearing("club", "@d.."), &[0, 0, 1, 26], "e")), (4, 1));
    let fallen = rolling(&arena("@d:").above("...").wearing("club").start(), &[0, 0, 1, 1], "e");
    assert_eq!(the(&fallen, "dummy").position(), Point::new(2, 0, 1));
    let stunned = play(&used(&wearing("club", "@B")), "wait");
    assert_eq!((wounds(the(&stunned, "brute")), wounds(hero(&stunned))), (9, 0));
}

#[test]
fn swords_and_the_axe() {
    let lunged = used(&wearing("sword", "@..d"));
    assert_eq!((hero(&lunged).position().x, dummy(&lunged)), (2, (12, 3)));
    assert_eq!(dummies(&used(&wearing("axe", "d@d.d"))), [12, 12, 0]);
    assert_eq!(hero(&play(&wearing("axe", "@s"), "e")).stat("strength"), 7);
    assert_eq!(dummy(&rolling(&wearing("flaming-sword", "@d"), &[0, 0, 1], "e")).0, 5 + 2);
    assert_eq!(dummy(&wait(&used(&wearing("flaming-sword", "@..d")), 3)).0, 6 + 4);
}

#[test]
fn a_shield_bashes_and_a_bow_shoots_the_first_in_line() {
    let bashed = used(&wearing("shield", "@d..."));
    assert!(dummy(&bashed) == (0, 3) && the(&bashed, "dummy").is("stunned"));
    let shot = rolling(&wearing("bow", "@.d.d"), &[0, 0, 5], "do use @0 4,0,0");
    assert_eq!(dummies(&shot), [5, 0]);
}

#[test]
fn a_wands_spark_follows_its_target() {
    assert_eq!(dummy(&rolling(&wearing("wand", "@d"), &[0, 0, 1], "e")).0, 2);
    let scenario = arena("@........2\n..........\n..........").wearing("wand");
    let cast = play(&scenario.start(), "do use @0 9,0,0; hero 2 s; wait; hero 2 s; wait; hero 2 w");
    assert!(wounds(cast.world().contenders().nth(1).unwrap()) >= 4);
}

#[test]
fn a_fireball_spares_its_caster_and_a_bomb_does_not() {
    let burnt = wait(&used(&wearing("spellbook", "@dd.d")), 4);
    assert_eq!((dummies(&burnt), wounds(hero(&burnt))), (vec![14, 14, 0], 0));
    let blasted = used(&wearing("bombs", "@d.."));
    assert_eq!((dummy(&blasted), wounds(hero(&blasted))), ((14, 2), 14));
}

#[test]
fn spikes_and_sparks_answer_a_hit() {
    let struck = |kind, rolls| rolling(&wearing(kind, "@B"), rolls, "wait");
    assert_eq!(wounds(the(&struck("spiked-armour", &[4, 0, 1]), "brute")), 2);
    assert_eq!(wounds(the(&struck("spiked-armour", &[0, 6]), "brute")), 0);
    assert!(the(&struck("bombs", &[4, 0, 1, 25]), "brute").is("burning"));
    assert!(!the(&struck("bombs", &[4, 0, 1, 26]), "brute").is("burning"));
    assert_eq!(dummies(&used(&wearing("spiked-armour", "d@.d"))), [7, 0]);
}

#[test]
fn some_abilities_give_their_wearer_a_condition() {
    let abilities = [
        ("leather-armour", "elusive"),
        ("mail-shirt", "braced"),
        ("heavy-armour", "shielded"),
        ("cloak", "unseen"),
        ("flying-carpet", "levitating"),
        ("ring-of-might", "furious"),
        ("ring-of-life", "mending"),
        ("ring-of-haste", "hasted"),
    ];
    for (kind, condition) in abilities {
        let start = wearing(kind, "@");
        let text = view(&start).pack()[0].fact::<Abilities>().unwrap().active;
        let turns: u64 = text.rsplit(' ').nth(1).unwrap().parse().unwrap();
        let late = wait(&used(&start), turns - 3);
        assert!(hero(&late).is(condition) && !hero(&wait(&late, 4)).is(condition), "{kind}");
    }
}

#[test]
fn boots_and_the_ring_of_shadows_carry_you_off() {
    assert_eq!(hero(&used(&wearing("boots", "..::@d"))).position().x, 0);
    assert_eq!(hero(&used(&wearing("ring-of-shadows", "@.........."))).position().x, 8);
    for (kind, evasion) in [("boots", 1), ("ring-of-shadows", 2), ("knife", 3)] {
        assert_eq!(hero(&wearing(kind, "@")).stat("evasion"), evasion);
    }
}

#[test]
fn wards_keep_ailments_off_and_purity_purges() {
    let catches = |kind, ailment| {
        hero(&afflict(&wearing(kind, "@"), Point::default(), ailment, 9)).is(ailment)
    };
    assert!(!catches("spellbook", "burning") && !catches("spellbook", "confused"));
    assert!(!catches("ring-of-purity", "poisoned") && catches("spellbook", "poisoned"));
    let weak = afflict(&wearing("ring-of-purity", "@"), Point::default(), "weakened", 9);
    assert!(hero(&weak).is("weakened") && !hero(&used(&weak)).is("weakened"));
}

#[test]
fn the_kit_heals_the_spectacles_identify_and_the_machine_trades() {
    let start = hurt(&wearing("first-aid-kit", "@s"), 20);
    assert_eq!([used(&start), play(&start, "e")].map(|it| wounds(hero(&it))), [10, 19]);

    let peered = used(&arena("@").wearing("spectacles").carrying("potion-of-tar").start());
    assert_eq!(listed(&peered)[1], "a potion of tar");
    assert_eq!(refusal(&peered, "do use @0"), "You have nothing unidentified to use that on.");

    let start = wearing("coin-machine", "@s");
    assert_eq!(hero(&rolling(&start, &[0, 0, 1, 4], "e")).stat("coins"), 34);
    assert_eq!(hero(&used(&start)).pack().len(), 2);
}

#[test]
fn a_barricade_stops_monsters_for_a_while_and_never_its_builder() {
    let built = used(&arena("@...B").carrying("barricade-kit").start());
    assert_eq!((the(&built, "barricade").position().x, listed(&built).len()), (1, 0));
    let held = wait(&built, 28);
    assert_eq!((the(&held, "brute").position().x, wounds(hero(&held))), (2, 0));
    assert_eq!(hero(&play(&held, "e")).position().x, 1);
    let fallen = wait(&held, 1);
    assert_told(&fallen, "The barricade falls apart.");
    assert_eq!(the(&wait(&fallen, 1), "brute").position().x, 1);
}

#[test]
fn a_magic_jar_releases_a_guide_to_the_stairs_down_or_with_the_stone_up() {
    let level = "<.......@.......>\n.................";
    let corridor = arena(">").above(level).above("#").carrying("magic-jar");
    let lead = |start: GameState| {
        let opened = play(&start, &standard::activate(slot(&start, "magic-jar")).to_string());
        assert_eq!(count(&opened, "magic-jar"), 0);
        the(&wait(&opened, 8), "guide").position().x.cmp(&8)
    };
    assert!(lead(corridor.start()).is_gt());
    assert!(lead(corridor.carrying("stone").start()).is_lt());
}
