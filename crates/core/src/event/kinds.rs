//! The engine's own events.

use serde::Serialize;

use super::{Happening, Scene};
use crate::data::Name;
use crate::geometry::Point;
use crate::id::{HeroId, ThingId};

/// How something went from one square to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Manner {
    /// By its own choice, to a neighbouring square.
    Step,
    /// By the stairs.
    Climb,
    /// Through a drop.
    Fall,
    /// Pushed, swapped or transported.
    Forced,
    /// As a missile.
    Flight,
}

/// Who or what is behind some harm or healing.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Cause {
    /// A word such as `melee`, `fall` or `poison`, which is also the variant of the wording.
    pub how: Name,
    /// Who is responsible.
    pub by: Option<ThingId>,
    /// What they used.
    pub with: Option<ThingId>,
}

impl Cause {
    /// A cause with no one behind it.
    pub fn new(how: &str) -> Self {
        Self { how: how.into(), by: None, with: None }
    }

    /// Says who is responsible.
    #[must_use]
    pub fn by(self, who: impl Into<Option<ThingId>>) -> Self {
        Self { by: who.into(), ..self }
    }

    /// Says what they used.
    #[must_use]
    pub fn with(self, what: impl Into<Option<ThingId>>) -> Self {
        Self { with: what.into(), ..self }
    }

    /// A poisoner need not be there to see the poison work, so the scene has no actor.
    fn scene(&self, target: ThingId) -> Scene {
        Scene::new().to(target).with(self.with).variant(&self.how)
    }
}

macro_rules! events {
    ($(
        $(#[$meta:meta])*
        $type:ident = $kind:literal { $($(#[$doc:meta])* $field:ident: $held:ty,)* }
        |$it:pat_param| $scene:expr;
    )*) => {
        $(
            $(#[$meta])*
            #[derive(Clone, Debug, PartialEq, Eq, Serialize)]
            #[non_exhaustive]
            pub struct $type { $($(#[$doc])* pub $field: $held,)* }

            impl Happening for $type {
                const KIND: &'static str = $kind;
                const FIELDS: Option<&[&str]> = Some(&[$(stringify!($field)),*]);

                fn scene(&self) -> Scene {
                    let $it = self;
                    $scene
                }
            }
        )*

        pub(crate) const ENGINE_KINDS: &[(&str, Option<&[&str]>)] = &[$(($kind, $type::FIELDS)),*];
    };
}

events! {
    /// The world is built and its first heroes are in it. Subsystems set themselves up on this.
    Began = "began" {} |_| Scene::new();

    /// A creature or a missile went from one square to another.
    #[derive(Copy)]
    Moved = "moved" {
        /// What moved.
        who: ThingId,
        /// Where it was.
        from: Point,
        /// Where it is.
        to: Point,
        /// How it went.
        manner: Manner,
    } |it| {
        let scene = Scene::new().by(it.who).from(it.from);
        match it.manner {
            Manner::Climb if it.to.z < it.from.z => scene.variant("up"),
            Manner::Climb => scene.variant("down"),
            Manner::Fall => scene.variant("fall"),
            _ => scene,
        }
    };

    /// A creature lost its turn walking into someone it had not noticed.
    Bumped = "bumped" {
        /// The one who walked.
        who: ThingId,
        /// The one in the way.
        into: ThingId,
    } |it| Scene::new().by(it.who).to(it.into).private();

    /// A creature spent its turn on something that came to nothing, with no other event to say so.
    Thwarted = "thwarted" {
        /// The creature.
        who: ThingId,
        /// What it tried, and the variant of the wording: `stairs`, `blow` or `move`.
        tried: Name,
    } |it| Scene::new().by(it.who).private().variant(&it.tried);

    /// A blow landed. The harm follows.
    Hit = "hit" {
        /// Who struck, unless a trap shot or the shooter is gone.
        attacker: Option<ThingId>,
        /// Who was struck.
        defender: ThingId,
        /// What with.
        weapon: Option<ThingId>,
        /// The [`Blow::how`](crate::attempt::Blow::how), and the variant of its wording.
        how: Name,
        /// Before any subsystem lessens the harm.
        damage: i32,
    } |it| Scene::new().by(it.attacker).to(it.defender).with(it.weapon).variant(&it.how).fight(it.attacker);

    /// A blow went wide.
    Missed = "missed" {
        /// Who struck, unless a trap shot or the shooter is gone.
        attacker: Option<ThingId>,
        /// Who was aimed at.
        defender: ThingId,
        /// What with.
        weapon: Option<ThingId>,
        /// The [`Blow::how`](crate::attempt::Blow::how), and the variant of its wording.
        how: Name,
    } |it| Scene::new().by(it.attacker).to(it.defender).with(it.weapon).variant(&it.how).fight(it.attacker);

    /// A creature lost health.
    Harmed = "harmed" {
        /// The creature.
        who: ThingId,
        /// How much.
        amount: i32,
        /// Why.
        cause: Cause,
    } |it| it.cause.scene(it.who).fight(it.cause.by);

    /// A creature regained health.
    Healed = "healed" {
        /// The creature.
        who: ThingId,
        /// How much.
        amount: i32,
        /// Why.
        cause: Cause,
    } |it| it.cause.scene(it.who);

    /// A creature lost the last of its health. It keeps its pack while subsystems react.
    Died = "died" {
        /// The creature.
        who: ThingId,
        /// Its prototype.
        kind: Name,
        /// Where.
        at: Point,
        /// Why.
        cause: Cause,
        /// The prototype of whoever caused it, if they still exist.
        killer: Option<Name>,
    } |it| it.cause.scene(it.who).variant(&it.kind);

    /// A fallen contender stands again.
    Revived = "revived" {
        /// The contender.
        who: ThingId,
    } |it| Scene::new().by(it.who);

    /// A creature got a dose of a condition, good or bad.
    Afflicted = "afflicted" {
        /// The creature.
        who: ThingId,
        /// The condition, and the variant of the wording.
        condition: Name,
        /// How long the dose lasts, unless for good.
        turns: Option<u32>,
        /// Who caused it.
        source: Option<ThingId>,
    } |it| Scene::new().to(it.who).variant(&it.condition).fight(it.source);

    /// A creature's last dose of a condition ran out or was cured.
    Recovered = "recovered" {
        /// The creature.
        who: ThingId,
        /// The condition, and the variant of the wording.
        condition: Name,
    } |it| Scene::new().to(it.who).variant(&it.condition);

    /// A thing came into being during play, with whatever it carries.
    Spawned = "spawned" {
        /// The new thing.
        thing: ThingId,
        /// Its prototype.
        kind: Name,
    } |it| Scene::new().with(it.thing);

    /// A thing is gone for good, without dying.
    Destroyed = "destroyed" {
        /// The thing.
        thing: ThingId,
        /// Its prototype.
        kind: Name,
    } |it| Scene::new().with(it.thing);

    /// An item came to rest on a square, for whatever reason.
    Placed = "placed" {
        /// The item.
        item: ThingId,
        /// The square.
        at: Point,
    } |it| Scene::new().with(it.item);

    /// A creature picked up an item.
    Took = "took" {
        /// The creature.
        who: ThingId,
        /// The item.
        item: ThingId,
    } |it| Scene::new().by(it.who).with(it.item);

    /// A creature chose to put an item down.
    Dropped = "dropped" {
        /// The creature.
        who: ThingId,
        /// The item.
        item: ThingId,
    } |it| Scene::new().by(it.who).with(it.item);

    /// A creature began to wear or wield an item.
    Equipped = "equipped" {
        /// The creature.
        who: ThingId,
        /// The item.
        item: ThingId,
    } |it| Scene::new().by(it.who).with(it.item);

    /// A creature stopped wearing or wielding an item.
    Unequipped = "unequipped" {
        /// The creature.
        who: ThingId,
        /// The item.
        item: ThingId,
    } |it| Scene::new().by(it.who).with(it.item);

    /// A creature moved an item into or out of a container in its pack.
    Stowed = "stowed" {
        /// The creature.
        who: ThingId,
        /// The item.
        item: ThingId,
    } |it| Scene::new().by(it.who).with(it.item).private();

    /// A creature handed an item to another.
    Gave = "gave" {
        /// The giver.
        who: ThingId,
        /// The receiver.
        to: ThingId,
        /// The item.
        item: ThingId,
    } |it| Scene::new().by(it.who).to(it.to).with(it.item);

    /// A creature used up a key.
    Unlocked = "unlocked" {
        /// The creature.
        who: ThingId,
        /// The key.
        key: ThingId,
        /// The lock.
        at: Point,
    } |it| Scene::new().by(it.who).with(it.key);

    /// A square's terrain changed: a door opened, say.
    Reshaped = "reshaped" {
        /// The square.
        at: Point,
        /// The old terrain.
        from: Name,
        /// The new terrain, and the variant of the wording.
        to: Name,
    } |it| Scene::new().at(it.at).variant(&it.to);

    /// A missile set off.
    Launched = "launched" {
        /// The missile.
        missile: ThingId,
        /// Its prototype, and the variant of the wording.
        kind: Name,
        /// Who shot or threw it.
        shooter: Option<ThingId>,
        /// The item that it carries.
        cargo: Option<ThingId>,
    } |it| Scene::new().by(it.shooter).with(it.cargo.unwrap_or(it.missile)).variant(&it.kind);

    /// A missile's flight ended. Once subsystems have reacted, what it still carries falls there.
    Landed = "landed" {
        /// The missile.
        missile: ThingId,
        /// Its prototype, and the variant of the wording.
        kind: Name,
        /// Who shot or threw it.
        shooter: Option<ThingId>,
        /// The item that it carries.
        cargo: Option<ThingId>,
        /// Where.
        at: Point,
        /// The creature that it hit.
        struck: Option<ThingId>,
    } |it| Scene::new().at(it.at).with(it.cargo.unwrap_or(it.missile)).variant(&it.kind);

    /// A missile landed, and nothing came of it.
    Strayed = "strayed" {
        /// The missile, or the item that it carried.
        item: ThingId,
        /// Who shot or threw it.
        shooter: Option<ThingId>,
        /// Where it landed.
        at: Point,
    } |it| Scene::new().by(it.shooter).with(it.item).at(it.at).fight(it.shooter);

    /// A hero entered the world.
    Joined = "joined" {
        /// The seat.
        hero: HeroId,
        /// The creature.
        who: ThingId,
        /// Whether the game had begun already.
        late: bool,
    } |it| {
        let scene = Scene::new().by(it.who).announced();
        if it.late { scene.variant("late") } else { scene }
    };

    /// A hero went out of play.
    Left = "left" {
        /// The seat.
        hero: HeroId,
        /// The creature.
        who: ThingId,
    } |it| Scene::new().by(it.who).announced();

    /// A hero who had left came back.
    Returned = "returned" {
        /// The seat.
        hero: HeroId,
        /// The creature.
        who: ThingId,
    } |it| Scene::new().by(it.who).announced();

    /// A hero's turn was passed.
    Passed = "passed" {
        /// The creature.
        who: ThingId,
    } |it| Scene::new().by(it.who).private();

    /// Features built on a layer during play.
    Built = "built" {
        /// The layer.
        layer: i32,
        /// What they made, which raises no event of its own.
        things: Vec<ThingId>,
    } |_| Scene::new();

    /// A layer was emptied, or given up for a deeper one.
    Cleared = "cleared" {
        /// The layer.
        layer: i32,
        /// What was on it, and no longer exists.
        things: Vec<ThingId>,
    } |_| Scene::new();

    /// A contender was on a layer that was given up, and has been moved down to the start.
    LeftBehind = "left-behind" {
        /// The creature.
        who: ThingId,
    } |it| Scene::new().by(it.who).private();

    /// The world went back.
    Recalled = "recalled" {
        /// Who took it back.
        hero: HeroId,
        /// How far.
        turns: u32,
        /// What paid for it; nothing, for a rewind.
        spent: Option<ThingId>,
    } |_| Scene::new().announced();

    /// A thing came through a recall as it was in the erased time.
    Kept = "kept" {
        /// The thing.
        thing: ThingId,
    } |it| Scene::new().to(it.thing);

    /// The game was won or lost. A loss may still be recalled.
    Ended = "ended" {
        /// The ending, and the variant of the wording.
        ending: Name,
        /// Whether it was won.
        victory: bool,
    } |it| Scene::new().announced().variant(&it.ending);

    /// A behaviour asked for something impossible, or would not stop. It points to a bug in that
    /// behaviour; the state is still valid.
    Faulted = "faulted" {
        /// Its name.
        behaviour: Name,
        /// What went wrong.
        cause: String,
    } |_| Scene::new();
}
