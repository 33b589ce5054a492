//! Whether a blow lands, and how hard.

use serde::Deserialize;
use undelve_core::attempt::Blow;
use undelve_core::{Attempt, Context, Fault, Interests, Subsystem};

#[derive(Deserialize)]
pub(super) struct Melee {
    /// Added to the attacker's roll.
    edge: i32,
    damage: [i32; 2],
}

impl Subsystem for Melee {
    fn interests(&self) -> Interests {
        Interests::new().attempt::<Blow>()
    }

    fn intervene(&self, cx: &mut Context<'_>, attempt: &mut Attempt<'_>) -> Result<(), Fault> {
        let Some(blow) = attempt.get::<Blow>() else { return Ok(()) };
        let attacker = blow.attacker.and_then(|id| cx.world().thing(id));
        let [speed, strength] =
            ["speed", "strength"].map(|stat| attacker.map_or(0, |it| it.stat(stat)));
        blow.weapon = blow.weapon.or_else(|| {
            attacker?.gear().find(|it| it.prototype().slot() == Some("weapon")).map(|it| it.id())
        });
        let defender = cx.thing(blow.defender)?;
        let (dodge, armour) = (defender.stat("speed"), defender.stat("armour"));
        blow.hits = self.edge + cx.dice().roll(0..=speed) >= cx.dice().roll(0..=dodge);
        if blow.hits {
            blow.damage =
                (cx.dice().roll(self.damage[0]..=self.damage[1]) + strength - armour).max(1);
        }
        Ok(())
    }
}
