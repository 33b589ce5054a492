//! For each wild creature that dies, one of a random species of its region is born out of sight.
//! No species is favoured, so the hard to kill spread and the extinct come back.

use serde::{Deserialize, Serialize};
use undelve_core::content::{TagName, stat};
use undelve_core::event::{Destroyed, Died};
use undelve_core::parts::placement;
use undelve_core::{Context, Event, Fault, Happening, Interests, Memory, Name, Scene, Subsystem};
use undelve_core::{ThingId, is_default};

use super::{Species, Wildlife, draw_trait};
use crate::standard::Atlas;

/// The turns between tries at a birth for which there was no place out of sight.
const RETRY: u32 = 10;

#[derive(Deserialize)]
pub(super) struct Births {
    big: Big,
}

#[derive(Deserialize)]
struct Big {
    /// The chance of being born big is the births so far over this.
    certain_after: u16,
    /// As a percentage of the usual.
    health: u16,
    tag: TagName,
    adjective: Name,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Tally {
    births: u32,
    /// The region of each birth that is still to come.
    #[serde(skip_serializing_if = "is_default")]
    owed: Vec<u16>,
}

impl Memory for Tally {
    const NAME: &'static str = "births";
}

/// A wild creature was born, out of sight.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Born {
    /// The creature.
    pub who: ThingId,
    /// The name of its species.
    pub species: Name,
    /// Whether it is a big monster.
    pub big: bool,
}

impl Happening for Born {
    const KIND: &'static str = "born";
    const FIELDS: Option<&[&str]> = Some(&["who", "species", "big"]);

    fn scene(&self) -> Scene {
        Scene::new().by(self.who)
    }
}

impl Subsystem for Births {
    fn interests(&self) -> Interests {
        Interests::new().event::<Died>().event::<Destroyed>().every(RETRY)
    }

    fn react(&self, cx: &mut Context<'_>, event: &Event) -> Result<(), Fault> {
        let gone =
            event.get::<Died>().map(|it| it.who).or(event.get::<Destroyed>().map(|it| it.thing));
        let world = cx.world();
        let species = gone.and_then(|id| world.memory::<Wildlife>()?.species_of(world.thing(id)?));
        species.map(|it| it.region).map_or(Ok(()), |region| self.settle(cx, Some(region)))
    }

    fn tick(&self, cx: &mut Context<'_>) -> Result<(), Fault> {
        let owes = cx.world().memory::<Tally>().is_some_and(|it| !it.owed.is_empty());
        if owes { self.settle(cx, None) } else { Ok(()) }
    }
}

impl Births {
    fn settle(&self, cx: &mut Context<'_>, newly_owed: Option<u16>) -> Result<(), Fault> {
        let mut tally = cx.world().memory::<Tally>().cloned().unwrap_or_default();
        for region in std::mem::take(&mut tally.owed).into_iter().chain(newly_owed) {
            if self.give_birth(cx, region, tally.births)? {
                tally.births = tally.births.saturating_add(1);
            } else {
                tally.owed.push(region);
            }
        }
        cx.remember(tally);
        Ok(())
    }

    fn give_birth(&self, cx: &mut Context<'_>, region: u16, births: u32) -> Result<bool, Fault> {
        let all = cx.world().memory::<Wildlife>().map_or(&[][..], Wildlife::species);
        let local = (0..u16::MAX).zip(all).filter(|(_, it)| it.region == region);
        let local: Vec<_> = local.map(|(place, it)| (place, it.clone())).collect();
        let Some((place, species)) = cx.dice().pick(&local) else { return Ok(false) };
        let home = cx.world().memory::<Atlas>().and_then(|it| it.regions().get(species.region()));
        let squares = home.map(|it| it.squares().collect()).unwrap_or_default();
        let Some(at) =
            placement::pick(cx, squares, |world, at| placement::hides(world, &species.kind, at))
        else {
            return Ok(false);
        };
        let who = cx.spawn(&species.kind, at)?;
        species.bestow(*place, cx.content(), &mut cx.edit(who)?)?;
        let big = cx.dice().roll(1..=self.big.certain_after.into()).unsigned_abs() <= births;
        if big {
            self.big.grow(cx, who, species)?;
        }
        cx.emit(Born { who, species: species.name.clone(), big });
        Ok(true)
    }
}

impl Big {
    fn grow(&self, cx: &mut Context<'_>, who: ThingId, species: &Species) -> Result<(), Fault> {
        let (content, usual) = (cx.content(), i64::from(cx.thing(who)?.max_health()));
        let gain = i32::try_from(usual * i64::from(self.health) / 100 - usual).unwrap_or(i32::MAX);
        let plain = |it: &super::Heritable| it.side.is_none() && !it.dominant;
        let extra = draw_trait(content, (&species.kind, &species.traits), plain, cx.dice());
        let look = species.look(content)?.named(&format!("{} {}", self.adjective, species.name));
        let (glyph, colour) = (look.glyph().to_ascii_uppercase(), look.colour());
        let mut born = cx.edit(who)?;
        if let Some((condition, _)) = extra {
            born.add_condition(&condition, None)?;
        }
        born.set_tag(&self.tag, true)?.adjust(stat::HEALTH, gain)?;
        born.set_health(i32::MAX).set_look(look.drawn(glyph, colour));
        Ok(())
    }
}
