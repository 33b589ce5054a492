//! Work at the apparatus: analysing a potion, brewing one, and infusing gear with one.

use serde::Deserialize;
use undelve_core::content::{KindName, Review, TagName};
use undelve_core::{Arg, Context, Fault, Name, Rejection, Senses, Sighting, TURN, ThingId, Verb};

use super::super::effects::make::receive;
use super::super::events::{Analysed, Brewed, Infused};
use super::super::items::{first_of_each, held};
use super::infusion::{Essence, Infusion};
use super::recipes::{Recipe, Recipes, TrueRecipes, in_words};
use crate::parts::roles::Roles;

fn is_at(senses: &Senses<'_>, apparatus: &str) -> bool {
    let here = senses.position();
    let mut squares = [here].into_iter().chain(here.neighbours());
    squares.any(|at| senses.things_at(at).any(|it| it.kind() == apparatus))
}

fn require_at(senses: &Senses<'_>, apparatus: &Name) -> Result<(), Rejection> {
    if is_at(senses, apparatus) {
        return Ok(());
    }
    let apparatus = in_words(senses.content(), std::slice::from_ref(apparatus));
    Err(Rejection::refused(format!("You must stand at {apparatus} for that.")))
}

/// `analyse @0`
#[derive(Deserialize)]
pub(super) struct Analyse {
    at: KindName,
    /// The percent chance that the sample is used up.
    spends: u8,
    /// The tag of potions.
    tag: TagName,
}

impl Verb for Analyse {
    fn offer(&self, senses: &Senses<'_>) -> Vec<Vec<Arg>> {
        if !is_at(senses, &self.at) {
            return Vec::new();
        }
        first_of_each(senses, |it| it.has(&self.tag)).map(|slot| vec![slot.into()]).collect()
    }

    fn check(&self, senses: &Senses<'_>, args: &[Arg]) -> Result<(), Rejection> {
        let [Arg::Slot(slot)] = args else {
            return Err(Rejection::refused("Say which potion to analyse, as in: do analyse @0"));
        };
        require_at(senses, &self.at)?;
        let item = senses.item(*slot).ok_or(Rejection::NoSuchItem)?;
        let prototype = senses.content().prototype(item.kind());
        if !item.has(&self.tag) {
            Err(Rejection::refused("Only potions can be analysed."))
        } else if Roles::of(senses.content()).unidentified.is_on(item) {
            Ok(())
        } else if prototype.and_then(|it| it.part::<Recipe>()).is_none() {
            Err(Rejection::refused("That potion has no recipe."))
        } else if senses.fact::<Recipes>().is_none_or(|known| known.get(item.kind()).is_some()) {
            Err(Rejection::refused("You have nothing more to learn from that."))
        } else {
            Ok(())
        }
    }

    fn perform(&self, cx: &mut Context<'_>, who: ThingId, args: &[Arg]) -> Result<u32, Fault> {
        let (item, kind) = held(cx, who, args)?;
        let spent = cx.dice().chance(self.spends.into());
        cx.emit(Analysed { who, item, kind, spent });
        if spent {
            cx.destroy(item)?;
        }
        Ok(TURN)
    }

    fn review(&self, review: &mut Review<'_>) {
        review.percent("spends");
    }
}

/// `brew "potion-of-healing"`
#[derive(Deserialize)]
pub(super) struct Brew {
    at: KindName,
}

/// The ingredients that are not in the pack.
fn lacking(senses: &Senses<'_>, recipe: &[Name]) -> Vec<Name> {
    let held = |kind: &Name| senses.pack().iter().any(|it| *kind == it.kind());
    recipe.iter().filter(|kind| !held(kind)).cloned().collect()
}

impl Verb for Brew {
    fn offer(&self, senses: &Senses<'_>) -> Vec<Vec<Arg>> {
        let known = is_at(senses, &self.at).then(|| senses.fact::<Recipes>()).flatten();
        (known.iter().flat_map(Recipes::iter))
            .filter(|(_, recipe)| lacking(senses, recipe).is_empty())
            .map(|(potion, _)| vec![potion.into()])
            .collect()
    }

    fn check(&self, senses: &Senses<'_>, args: &[Arg]) -> Result<(), Rejection> {
        let [Arg::Name(potion)] = args else {
            return Err(Rejection::refused(
                r#"Say what to brew, as in: do brew "potion-of-healing""#,
            ));
        };
        require_at(senses, &self.at)?;
        let known = senses.fact::<Recipes>().unwrap_or_default();
        let recipe = known.get(potion);
        let recipe = recipe.ok_or_else(|| Rejection::refused("You know no such recipe."))?;
        match lacking(senses, recipe).as_slice() {
            [] => Ok(()),
            rest => {
                Err(Rejection::refused(format!("You lack {}.", in_words(senses.content(), rest))))
            }
        }
    }

    fn perform(&self, cx: &mut Context<'_>, who: ThingId, args: &[Arg]) -> Result<u32, Fault> {
        let [Arg::Name(potion)] = args else { return Ok(TURN) };
        let recipe = cx.world().memory::<TrueRecipes>().and_then(|it| it.0.get(potion));
        let pack = cx.thing(who)?.pack();
        let find = |kind: &Name| pack.iter().find(|it| *kind == it.kind()).map(|it| it.id());
        let used: Option<Vec<_>> = recipe.and_then(|recipe| recipe.iter().map(find).collect());
        let used = used.ok_or_else(|| Fault::new("the ingredients are not all there"))?;
        cx.emit(Brewed { who, kind: potion.clone() });
        for ingredient in used {
            cx.destroy(ingredient)?;
        }
        receive(cx, who, potion).map(|()| TURN)
    }
}

/// `infuse @potion @gear`
#[derive(Deserialize)]
pub(super) struct Infuse {
    at: KindName,
    /// The tag of what each infusion uses up, besides the potion.
    catalyst: TagName,
    /// The tag of potions.
    potion: TagName,
    /// A potion takes only if it has one of these tags, since gear would repeat a lasting gain.
    takes: Vec<TagName>,
}

impl Infuse {
    fn takes(&self, item: &Sighting) -> bool {
        item.has(&self.potion) && self.takes.iter().any(|tag| item.has(tag))
    }
}

fn is_bare(gear: &Sighting) -> bool {
    gear.fact::<Infusion>().is_some_and(|it| it.potion.is_none())
}

impl Verb for Infuse {
    fn offer(&self, senses: &Senses<'_>) -> Vec<Vec<Arg>> {
        if !senses.pack().iter().any(|it| it.has(&self.catalyst)) || !is_at(senses, &self.at) {
            return Vec::new();
        }
        let potions: Vec<_> = first_of_each(senses, |it| self.takes(it)).collect();
        let with_each =
            |gear| potions.iter().map(move |potion| vec![Arg::Slot(*potion), Arg::Slot(gear)]);
        first_of_each(senses, |it| it.is_worn() && is_bare(it)).flat_map(with_each).collect()
    }

    fn check(&self, senses: &Senses<'_>, args: &[Arg]) -> Result<(), Rejection> {
        let [Arg::Slot(potion), Arg::Slot(gear)] = args else {
            return Err(Rejection::refused(
                "Say which potion and which gear, as in: do infuse @3 @0",
            ));
        };
        require_at(senses, &self.at)?;
        let (potion, gear) =
            senses.item(*potion).zip(senses.item(*gear)).ok_or(Rejection::NoSuchItem)?;
        let refusal = match gear.fact::<Infusion>() {
            _ if !senses.pack().iter().any(|it| it.has(&self.catalyst)) => "You have no catalyst.",
            _ if Roles::of(senses.content()).unidentified.is_on(potion) => {
                "You must know what it is first."
            }
            _ if !self.takes(potion) => "That would not take.",
            None => "That cannot be infused.",
            Some(Infusion { potion: Some(_), .. }) => "That is infused already.",
            Some(_) => return Ok(()),
        };
        Err(Rejection::refused(refusal))
    }

    fn perform(&self, cx: &mut Context<'_>, who: ThingId, args: &[Arg]) -> Result<u32, Fault> {
        let ((potion, kind), (item, _)) = (held(cx, who, args)?, held(cx, who, &args[1..])?);
        let catalyst = cx.thing(who)?.pack().into_iter().find(|it| it.has(&self.catalyst));
        let catalyst = catalyst.ok_or_else(|| Fault::new("no catalyst is held"))?.id();
        let (look, name) = (cx.thing(item)?.look(), cx.thing(potion)?.prototype().look().name());
        let nature = name.split_once(" of ").map_or(name, |it| it.1);
        let look = look.named(&format!("{} of {nature}", look.name()));
        cx.destroy(potion)?;
        cx.destroy(catalyst)?;
        let essence = Essence { kind: kind.clone(), from: [potion, catalyst], ready: 0 };
        cx.edit(item)?.remember(essence).set_look(look);
        cx.emit(Infused { who, item, kind });
        Ok(TURN)
    }
}
