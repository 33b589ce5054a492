//! What happens in fights, in alchemy, with gear and with time.

use serde::Serialize;
use undelve_core::{Happening, Name, Point, Registry, Scene, ThingId, is_default};

macro_rules! events {
    ($(
        $(#[$meta:meta])*
        $type:ident = $kind:literal { $($(#[$doc:meta])* $field:ident: $held:ty,)* }
        |$it:ident| $scene:expr;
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

        pub(super) fn register(registry: Registry) -> Registry {
            registry$(.event::<$type>())*
        }
    };
}

events! {
    /// A blow is about to fall on a creature that is unaware of it.
    Surprised = "surprised" {
        /// Who strikes, unless a trap shot or the shooter is gone.
        attacker: Option<ThingId>,
        /// Who is struck.
        defender: ThingId,
    } |it| Scene::new().by(it.attacker).to(it.defender).fight(it.attacker);

    /// A creature that was asleep or unaware noticed a contender.
    Noticed = "noticed" {
        /// The creature.
        who: ThingId,
        /// The contender, who is the wording's `item`, so as not to learn of it unseen.
        whom: ThingId,
    } |it| Scene::new().by(it.who).with(it.whom);

    /// A noise made a creature come and look.
    Stirred = "stirred" {
        /// The creature.
        who: ThingId,
    } |it| Scene::new().by(it.who);

    /// A creature stepped out of a blow's way, before any roll to hit.
    Sidestepped = "sidestepped" {
        /// Who struck, unless a trap shot or the shooter is gone.
        attacker: Option<ThingId>,
        /// Who stepped aside.
        defender: ThingId,
        /// The sort of blow, and the variant of the wording.
        how: Name,
        /// The condition or kind that grants the most evasion.
        source: Name,
        /// What that is called.
        reason: Name,
        /// How many open squares there were to choose from.
        open: u8,
        /// The chance that they gave.
        percent: i32,
    } |it| Scene::new().by(it.attacker).to(it.defender).variant(&it.how).fight(it.attacker);

    /// A passive ability acted. Its effects follow.
    Triggered = "triggered" {
        /// Whose ability it is.
        who: ThingId,
        /// Whom it acts on.
        other: ThingId,
        /// The gear that has it.
        item: Option<ThingId>,
        /// The condition or kind that has it, and the variant of the wording.
        source: Name,
    } |it| Scene::new().by(it.who).to(it.other).with(it.item).variant(&it.source).fight(it.who);

    /// A creature shrugged off a condition.
    Resisted = "resisted" {
        /// The creature.
        who: ThingId,
        /// The tag that it resists.
        tag: Name,
    } |it| Scene::new().to(it.who);

    /// A confused creature went another way than it meant to.
    Stumbled = "stumbled" {
        /// The creature.
        who: ThingId,
    } |it| Scene::new().by(it.who);

    /// A creature lost its turn to being stunned or entangled.
    Struggled = "struggled" {
        /// The creature.
        who: ThingId,
        /// Whom it tried to change places with, if it is they who are entangled.
        #[serde(skip_serializing_if = "is_default")]
        with: Option<ThingId>,
    } |it| match it.with {
        Some(other) => Scene::new().by(it.who).to(other).private().case("swap", "{target} cannot move, so cannot make way."),
        None => Scene::new().by(it.who).private(),
    };

    /// A creature's stat changed for good.
    Gained = "gained" {
        /// The creature.
        who: ThingId,
        /// The stat, and the variant of the wording.
        stat: Name,
        /// By how much; below 0 for a loss.
        amount: i32,
    } |it| Scene::new().to(it.who).variant(if it.amount < 0 { "loss" } else { &it.stat });

    /// A creature got coins.
    Earned = "earned" {
        /// The creature.
        who: ThingId,
        /// How many.
        amount: i32,
        /// The stat that counts them.
        stat: Name,
    } |it| Scene::new().to(it.who).private();

    /// A new item was made for a creature.
    Received = "received" {
        /// The creature.
        who: ThingId,
        /// The item.
        item: ThingId,
        /// Whether it falls to the ground instead, since the pack is full.
        #[serde(skip_serializing_if = "is_default")]
        dropped: bool,
    } |it| {
        let scene = Scene::new().by(it.who).with(it.item).private();
        let wording = "{actor} {actor|have|has} no room for {item.a}, so it falls to the ground.";
        if it.dropped { scene.case("dropped", wording) } else { scene }
    };

    /// A creature picked up something that acts at once, such as a heart.
    Collected = "collected" {
        /// The creature.
        who: ThingId,
        /// The item.
        item: ThingId,
        /// Its kind, and the variant of the wording.
        kind: Name,
    } |it| Scene::new().by(it.who).with(it.item).variant(&it.kind);

    /// A creature used an active ability. Its effects follow.
    Used = "used" {
        /// The creature.
        who: ThingId,
        /// The gear or tool.
        item: ThingId,
        /// Its kind, and the variant of the wording.
        kind: Name,
        /// The coins that it cost.
        #[serde(skip_serializing_if = "is_default")]
        cost: i32,
    } |it| Scene::new().by(it.who).with(it.item).variant(&it.kind).fight(it.who);

    /// A creature was carried to another square at once.
    Blinked = "blinked" {
        /// The creature.
        who: ThingId,
    } |it| Scene::new().by(it.who);

    /// Something that was made to last a while is about to go.
    Expired = "expired" {
        /// The thing.
        thing: ThingId,
        /// Its kind, and the variant of the wording.
        kind: Name,
    } |it| Scene::new().to(it.thing).variant(&it.kind);

    /// A creature drank a potion. Its effects follow.
    Drank = "drank" {
        /// The creature.
        who: ThingId,
        /// The potion.
        item: ThingId,
        /// Its true kind.
        kind: Name,
    } |it| Scene::new().by(it.who).with(it.item);

    /// A thrown potion broke. Its effects follow.
    Shattered = "shattered" {
        /// The potion.
        item: ThingId,
        /// Its true kind.
        kind: Name,
        /// Where.
        at: Point,
        /// Whom it splashed.
        splashed: Option<ThingId>,
    } |it| Scene::new().at(it.at).to(it.splashed).with(it.item);

    /// A creature studied a potion at a laboratory.
    Analysed = "analysed" {
        /// The creature.
        who: ThingId,
        /// The sample.
        item: ThingId,
        /// Its true kind.
        kind: Name,
        /// Whether the sample was used up.
        spent: bool,
    } |it| {
        let scene = Scene::new().by(it.who).with(it.item);
        if it.spent { scene.variant("spent") } else { scene }
    };

    /// A contender learned what a kind of potion is.
    Identified = "identified" {
        /// The contender.
        who: ThingId,
        /// The kind.
        kind: Name,
        /// What it used to be called, in the plural.
        appearance: String,
        /// What it is called, in the plural.
        truth: String,
    } |it| Scene::new().to(it.who).private();

    /// A contender learned a recipe.
    Deduced = "deduced" {
        /// The contender.
        who: ThingId,
        /// The kind of potion.
        kind: Name,
        /// The potion, in words.
        potion: String,
        /// The ingredients, in words.
        ingredients: String,
    } |it| Scene::new().to(it.who).private();

    /// A creature brewed a potion, which it then receives.
    Brewed = "brewed" {
        /// The creature.
        who: ThingId,
        /// The kind of potion.
        kind: Name,
    } |it| Scene::new().by(it.who);

    /// A creature worked a potion into a piece of gear.
    Infused = "infused" {
        /// The creature.
        who: ThingId,
        /// The gear.
        item: ThingId,
        /// The kind of potion.
        kind: Name,
    } |it| Scene::new().by(it.who).with(it.item);

    /// The potion in a piece of gear acted. Its effects follow.
    Imparted = "imparted" {
        /// The wearer.
        who: ThingId,
        /// The gear.
        item: ThingId,
    } |it| Scene::new().by(it.who).with(it.item).fight(it.who);

    /// A new place gave the hourglass more charges.
    Refilled = "refilled" {
        /// The hero who reached it.
        who: ThingId,
        /// How many it holds now.
        charges: u32,
    } |it| Scene::new().by(it.who).private().gossip();

    /// A hero's erased self appeared.
    Echoed = "echoed" {
        /// The echo.
        who: ThingId,
        /// The hero.
        of: ThingId,
    } |it| Scene::new().by(it.who).to(it.of);

    /// An echo is about to go.
    Faded = "faded" {
        /// The echo.
        who: ThingId,
        /// Whether it could not do what the hero did, and so had turns left.
        early: bool,
    } |it| Scene::new().by(it.who).variant(if it.early { "early" } else { "done" });

    /// Amber set on a thing, or on a square's terrain.
    Sealed = "sealed" {
        /// Who threw it.
        who: Option<ThingId>,
        /// The thing.
        thing: Option<ThingId>,
        /// The terrain there, in words.
        terrain: String,
        /// The square.
        at: Point,
    } |it| Scene::new().by(it.who).to(it.thing).at(it.at).variant(if it.thing.is_some() { "thing" } else { "terrain" });

    /// A creature stepped onto a plate.
    Pressed = "pressed" {
        /// The creature.
        who: ThingId,
        /// How many of the plates that go with it are held down, itself included.
        holding: usize,
        /// How many there are.
        needed: usize,
    } |it| Scene::new().by(it.who);
}
