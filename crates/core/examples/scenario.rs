//! A rule tried on a map drawn as text, with the dice fixed. Needs the `testkit` feature.

use undelve_core::testkit::{Scenario, play, told};
use undelve_core::{Ruleset, standard};

const DUMMY: &str = "creature.dummy = { side = 'monsters', stats = { health = 20, speed = 9 } }";

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let ruleset =
        Ruleset::new(&standard::sources().with("dummy.toml", DUMMY), &standard::registry())?;
    let drawing = "#####
                   #@+d#
                   #####";
    let scenario = Scenario::new(&ruleset, drawing).key('d', "dummy");
    let face_to_face = play(&scenario.start(), "e; e");

    // The attacker's roll, the defender's, and the damage.
    for (rolls, health) in [([3, 5, 4], 16), ([3, 6, 4], 20)] {
        let after = play(&face_to_face.with_rolls(rolls), "e");
        println!("{rolls:?}: {}", told(&after).join(" "));
        assert_eq!(after.world().creature_at(scenario.at('d')).map(|it| it.health()), Some(health));
    }
    Ok(())
}
