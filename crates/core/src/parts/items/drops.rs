//! What the slain leave behind.

use serde::Deserialize;
use undelve_core::content::{Part, TableName};
use undelve_core::event::Died;
use undelve_core::{Context, Event, Fault, Interests, Subsystem};

use crate::parts::roles::Roles;

/// The tables that a creature's death draws from, once each.
#[derive(Debug, Deserialize)]
#[serde(transparent)]
pub(super) struct Drops(Vec<TableName>);

impl Part for Drops {
    const NAME: &'static str = "drops";
}

#[derive(Deserialize)]
pub(super) struct Spoils {}

impl Subsystem for Spoils {
    fn interests(&self) -> Interests {
        Interests::new().event::<Died>()
    }

    fn react(&self, cx: &mut Context<'_>, event: &Event) -> Result<(), Fault> {
        let Some(died) = event.get::<Died>() else { return Ok(()) };
        let Some(Drops(tables)) = cx.part(died.who) else { return Ok(()) };
        // What creatures do to each other leaves nothing, or the land would fill with loot.
        let earned = match died.cause.by {
            Some(killer) => cx.world().thing(killer).is_some_and(|it| it.is_contender()),
            None => event.witnesses(cx.world()).next().is_some(),
        };
        // Nor does what is conjured without end.
        let summoned = Roles::of(cx.content()).summoned.is_on(&cx.thing(died.who)?);
        for table in tables.iter().filter(|_| earned && !summoned) {
            if let Some((kind, count)) = cx.content().draw(table, died.at.z, cx.dice()) {
                (0..count).try_for_each(|_| cx.spawn(kind, died.at).map(|_| ()))?;
            }
        }
        Ok(())
    }
}
