//! Whether a blow lands, and how hard.

use serde::Deserialize;
use undelve_core::attempt::Blow;
use undelve_core::content::{Class, OptionalStat, Part, Review, Sheet, SlotName};
use undelve_core::{
    Attempt, Context, Fault, Interests, Point, Sighting, Subsystem, Thing, ThingId, Witness,
};

use super::super::amount::Amount;
use super::super::events::Surprised;
use super::evasion::Evasion;
use super::odds::{Odds, Prospect};
use crate::parts::roles::Roles;

/// Rolls every blow, and tells contenders the odds by the same numbers.
#[derive(Deserialize)]
pub(super) struct Melee {
    /// Added to the attacker's roll.
    #[serde(default)]
    edge: i32,
    damage: Amount,
    #[serde(default)]
    evasion: Evasion,
    /// The stat that each side rolls up to, to see whether a blow lands.
    #[serde(default)]
    speed: OptionalStat,
    /// The attacker's stat that adds to the damage.
    #[serde(default)]
    strength: OptionalStat,
    /// The defender's stat that is taken off it.
    #[serde(default)]
    armour: OptionalStat,
    /// The defender's stat that then takes a percentage off.
    #[serde(default)]
    shielding: OptionalStat,
    /// The slot whose item a blow is made with.
    weapon: Option<SlotName>,
    /// The percentage of its damage that a blow does to one who is unaware. It cannot miss them.
    #[serde(default = "double")]
    surprise: u16,
}

fn double() -> u16 {
    200
}

/// What a missile or a thrown item does in place of the melee dice.
#[derive(Debug, Deserialize)]
pub(in super::super) struct Impact {
    damage: Amount,
    /// Whether the shooter's strength adds to it.
    #[serde(default)]
    strength: bool,
    /// Added to the shooter's speed.
    #[serde(default)]
    speed: i32,
}

impl Part for Impact {
    const NAME: &'static str = "impact";

    fn notes(&self) -> Vec<(&'static str, String)> {
        let Amount { least, most } = self.damage;
        let strength = if self.strength { ", plus strength" } else { "" };
        vec![("impact", format!("{least} to {most}{strength}"))]
    }
}

/// The attacker's side of a blow.
struct Attack {
    speed: i32,
    dice: Amount,
    bonus: i32,
    /// Whether the defender is unaware of it.
    surprises: bool,
}

impl Melee {
    /// The damage of each roll of an attack's dice.
    fn damage(&self, attack: &Attack, defender: &Sheet) -> impl Fn(i32) -> i32 + use<> {
        let bonus = i64::from(attack.bonus) - i64::from(self.armour.of(defender));
        let kept = i64::from(100 - self.shielding.of(defender).clamp(0, 100));
        let weight = i64::from(if attack.surprises { self.surprise } else { 100 });
        move |rolled| {
            ((i64::from(rolled) + bonus) * kept / 100 * weight / 100).clamp(1, i32::MAX.into())
                as i32
        }
    }

    fn wielded(&self, attacker: Thing<'_>) -> Option<ThingId> {
        let slot = self.weapon.as_ref()?.as_str();
        attacker.gear().find(|it| it.prototype().slot() == Some(slot)).map(|it| it.id())
    }

    fn attack(&self, attacker: Option<&Sheet>, impact: Option<&Impact>, surprises: bool) -> Attack {
        let stat = |stat: &OptionalStat| attacker.map_or(0, |it| stat.of(it));
        Attack {
            surprises,
            speed: (stat(&self.speed) + impact.map_or(0, |it| it.speed)).max(0),
            dice: impact.map_or(self.damage, |it| it.damage),
            bonus: if impact.is_none_or(|it| it.strength) { stat(&self.strength) } else { 0 },
        }
    }

    fn roll(&self, cx: &mut Context<'_>, blow: &mut Blow, surprises: bool) -> Result<(), Fault> {
        let attacker = blow.attacker.and_then(|id| cx.world().thing(id));
        let flying = blow.missile.map(|missile| [blow.weapon, Some(missile)]).unwrap_or_default();
        let impact = flying.into_iter().flatten().find_map(|it| cx.part::<Impact>(it));
        let mut attack = self.attack(attacker.map(|it| it.sheet()), impact, surprises);
        // A plain blow is made for 1, so anything more is its maker's bonus.
        attack.bonus = attack.bonus.saturating_add(blow.damage.saturating_sub(1));
        blow.weapon = blow.weapon.or_else(|| self.wielded(attacker?));

        let dodge = self.speed.of(cx.thing(blow.defender)?.sheet());
        blow.hits =
            surprises || self.edge + cx.dice().roll(0..=attack.speed) >= cx.dice().roll(0..=dodge);
        if blow.hits {
            let rolled = attack.dice.roll(cx.dice());
            blow.damage = self.damage(&attack, cx.thing(blow.defender)?.sheet())(rolled);
        }
        Ok(())
    }

    fn prospect(
        &self,
        witness: &Witness<'_>,
        attacker: &Sheet,
        defender: &Sheet,
        at: Point,
    ) -> Prospect {
        let surprises = Roles::of(witness.world().content()).unaware.is_on(defender);
        let attack = self.attack(Some(attacker), None, surprises);
        let damage = [attack.dice.least, attack.dice.most].map(self.damage(&attack, defender));
        if surprises {
            return Prospect::new(0, 0, [0, 0], damage);
        }
        let sidestep = self.evasion.known_percent(witness, defender, at);
        Prospect::new(sidestep, self.edge, [attack.speed, self.speed.of(defender)], damage)
    }
}

impl Subsystem for Melee {
    fn interests(&self) -> Interests {
        Interests::new().attempt::<Blow>().sighting(Class::Creature).only_facts()
    }

    fn intervene(&self, cx: &mut Context<'_>, attempt: &mut Attempt<'_>) -> Result<(), Fault> {
        let Some(blow) = attempt.get::<Blow>() else { return Ok(()) };
        let Blow { attacker, defender, .. } = *blow;
        let surprises = Roles::of(cx.content()).unaware.is_on(&cx.thing(defender)?);
        if surprises {
            cx.emit(Surprised { attacker, defender });
        } else if self.evasion.sidestep(cx, blow)? {
            attempt.cancel();
            return Ok(());
        }
        self.roll(cx, blow, surprises)
    }

    /// The odds rest on the sighting, so whatever hides a stat must come earlier in the order.
    fn disguise(&self, witness: &Witness<'_>, thing: Thing<'_>, sighting: &mut Sighting) {
        let me = witness.thing();
        if thing.id() != me.id() && me.is_contender() {
            sighting.add_fact(Odds {
                yours: self.prospect(witness, me.sheet(), sighting.sheet(), thing.position()),
                theirs: self.prospect(witness, sighting.sheet(), me.sheet(), me.position()),
            });
        }
    }

    fn review(&self, review: &mut Review<'_>) {
        review.percent("evasion.most");
    }
}
