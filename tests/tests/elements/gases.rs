//! How gases move, and what each does.

use undelve_core::testkit::{play, told};

use crate::*;

const HALL: &str = "@#.........\n##.........\n##....d....\n##.........\n##.........";

#[test]
fn gas_spreads_never_gains_volume_and_thins_away() {
    let states = waits(&release(&scene(HALL).start(), at(6, 2), "marsh-gas", 300), 40);
    let volume = |it: &GameState| it.world().clouds().map(|it| u32::from(it.volume)).sum::<u32>();
    assert!(states[3].world().clouds().count() > states[0].world().clouds().count());
    assert!(states.iter().map(volume).is_sorted_by(|a, b| a > b || *b == 0));
    assert_eq!((volume(&states[0]), volume(&states[40])), (300, 0));
}

#[test]
fn a_shut_door_holds_gas_and_an_open_one_does_not() {
    let gassed = release(&scene("@+..").start(), at(3, 0), "poison-gas", 400);
    assert_eq!(wounds(hero(&waited(&gassed, 8))), 0);
    assert!(wounds(hero(&waited(&play(&gassed, "e"), 7))) > 0);
}

#[test]
fn heavy_gas_pours_down_a_chasm_and_smoke_does_not() {
    let start = scene("@#.:").above("##..").start();
    let below =
        |gas| air(&waited(&release(&start, at(3, 0), gas, 90), 2), at(3, 0).below()).is_some();
    assert_eq!(["poison-gas", "smoke"].map(below), [true, false]);
}

#[test]
fn smoke_blocks_sight_until_it_clears() {
    let smoked = release(&scene("@.....d").start(), at(3, 0), "smoke", 60);
    let sees = |state: &GameState| view(state).creature_at(at(6, 0)).is_some();
    assert_eq!([&smoked, &waited(&smoked, 30)].map(sees), [false, true]);
}

#[test]
fn each_gas_has_its_effect_on_whoever_is_in_it() {
    let breathed = |gas| waits(&release(&scene("@#d").start(), at(2, 0), gas, 200), 12);
    assert_eq!(wounds(the(&breathed("poison-gas")[3], "dummy")), 3 * (1 + 200 / 10));
    assert!(the(&breathed("dazing-gas")[1], "dummy").is("confused"));
    assert!(breathed("sleeping-gas").iter().any(|it| the(it, "dummy").is("stunned")));
    assert_eq!(wounds(the(&breathed("marsh-gas")[12], "dummy")), 0);
}

#[test]
fn marsh_gas_explodes_all_at_once_and_lights_what_is_under_it() {
    let gassed = release(&scene("@..=....d\"").start(), at(7, 0), "marsh-gas", 150);
    let blown = expose(&gassed, at(5, 0), "fire");
    assert!(told(&blown).contains(&"The marsh gas explodes!".into()), "{:?}", told(&blown));
    assert!(blown.world().clouds().all(|it| it.gas.kind() == "burning-gas"));
    assert_eq!(wounds(the(&blown, "dummy")), 4 + 200 * 30 / 100);
    assert_eq!((ground(&blown, at(9, 0)), ground(&blown, at(3, 0))), ("flames", "bridge"));
}

#[test]
fn two_gases_that_meet_make_a_third() {
    let one = release(&scene("@#.").start(), at(2, 0), "poison-gas", 30);
    assert_eq!(air(&release(&one, at(2, 0), "dazing-gas", 30), at(2, 0)), Some("sleeping-gas"));
}

#[test]
fn a_vent_opens_once() {
    let opened = play(&scene("@x.").key('x', "poison-vent").start(), "e");
    assert_eq!(
        (air(&opened, at(2, 0)), ground(&opened, at(1, 0))),
        (Some("poison-gas"), "spent-vent")
    );
}
