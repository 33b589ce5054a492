//! What each potion is brewed from, which is drawn for each seed, and who has worked it out.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use undelve_core::content::{
    Class, Content, KindName, OptionalTag, Part, Prototype, Review, TagName,
};
use undelve_core::event::Began;
use undelve_core::{
    Context, Dice, Event, Fact, Facts, Fault, Interests, Memory, Name, NameMap, Subsystem, Witness,
};

use super::super::amount::Amount;
use super::super::events::{Analysed, Deduced};
use super::lore::{self, Lore};

/// Draws made for a recipe that no other potion has, before settling for one that is shared.
const TRIES: usize = 20;

/// The recipes that someone knows: a fact in their view.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Recipes(Arc<NameMap<Name, Vec<Name>>>);

impl Recipes {
    /// The kinds of ingredient that a kind of potion takes, one of each.
    pub fn get(&self, potion: &str) -> Option<&[Name]> {
        self.0.get(potion).map(Vec::as_slice)
    }

    /// Each kind of potion, with its ingredients.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &[Name])> {
        self.0.iter().map(|(potion, ingredients)| (potion.as_str(), ingredients.as_slice()))
    }
}

impl Fact for Recipes {
    const NAME: &'static str = "recipes";
}

impl Memory for Recipes {
    const NAME: &'static str = "recipes";
}

impl Lore for Recipes {
    const PARTY: &'static str = "recipes-known-to-heroes";
}

/// The secret: every recipe.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct TrueRecipes(pub NameMap<Name, Vec<Name>>);

impl Memory for TrueRecipes {
    const NAME: &'static str = "formulary";
}

/// How a potion's recipe is drawn. One without this has none.
#[derive(Debug, Deserialize)]
pub(super) struct Recipe {
    /// How many ingredients are drawn from those that are not rare.
    common: Amount,
    /// What it always takes besides.
    #[serde(default)]
    needs: Vec<KindName>,
}

impl Part for Recipe {
    const NAME: &'static str = "recipe";

    fn review(&self, review: &mut Review<'_>) {
        review.mark_used();
        review.of_class("needs", Class::Item);
        review.at_least("common", 0);
    }
}

impl Recipe {
    fn draw(&self, common: &mut [Name], dice: &mut Dice) -> Vec<Name> {
        dice.shuffle(common);
        let drawn = common.iter().take(self.common.count(dice) as usize);
        let mut all: Vec<_> = drawn.chain(self.needs.iter().map(|it| &**it)).cloned().collect();
        all.sort();
        all.dedup();
        all
    }
}

#[derive(Deserialize)]
pub(super) struct Formulas {
    /// The tag of what recipes are drawn from.
    ingredient: TagName,
    /// The tag of ingredients that are never drawn.
    #[serde(default)]
    rare: OptionalTag,
    /// The tag of potions whose recipes are known from the start.
    #[serde(default)]
    familiar: OptionalTag,
}

impl Subsystem for Formulas {
    fn interests(&self) -> Interests {
        Interests::new().event::<Began>().event::<Analysed>()
    }

    fn react(&self, cx: &mut Context<'_>, event: &Event) -> Result<(), Fault> {
        let Some(Analysed { who, kind, .. }) = event.get() else {
            compile(self, cx);
            return Ok(());
        };
        let recipe = cx.world().memory::<TrueRecipes>().and_then(|it| it.0.get(kind)).cloned();
        let Some(recipe) = recipe else { return Ok(()) };
        let ingredients = in_words(cx.content(), &recipe);
        let add = |known: &mut Recipes| {
            Arc::make_mut(&mut known.0).insert(kind.clone(), recipe).is_none()
        };
        if lore::learn(cx, *who, add)? {
            let potion = in_words(cx.content(), std::slice::from_ref(kind));
            cx.emit(Deduced { who: *who, kind: kind.clone(), potion, ingredients });
        }
        Ok(())
    }

    fn inform(&self, witness: &Witness<'_>, facts: &mut Facts) {
        let known = lore::known::<Recipes>(witness.world(), witness.ledger(), witness.thing());
        facts.add(known.cloned().unwrap_or_default());
    }

    fn review(&self, review: &mut Review<'_>) {
        let content = review.content();
        let common = content.prototypes().filter(|it| self.is_common(it)).count();
        for potion in content.prototypes() {
            if potion
                .part::<Recipe>()
                .is_some_and(|it| usize::try_from(it.common.most).is_ok_and(|most| most > common))
            {
                review.warn_of(
                    potion,
                    format!("its recipe asks for more than the {common} common ingredients"),
                );
            }
        }
    }
}

impl Formulas {
    fn is_common(&self, it: &Prototype) -> bool {
        it.sheet().has(&self.ingredient) && !self.rare.is_on(it.sheet())
    }
}

fn compile(rules: &Formulas, cx: &mut Context<'_>) {
    let content = cx.content();
    let mut dice = Dice::new(cx.world().seed(), 0, "recipes");
    let mut common: Vec<Name> = (content.prototypes())
        .filter(|it| rules.is_common(it))
        .map(|it| it.kind().into())
        .collect();
    let (mut all, mut familiar) = (NameMap::default(), NameMap::default());
    for potion in content.prototypes() {
        let recalls = content.recall_cost().is_some_and(|tag| potion.sheet().has(tag));
        let Some(recipe) = potion.part::<Recipe>().filter(|_| !recalls) else { continue };
        let mut draws = std::iter::repeat_with(|| recipe.draw(&mut common, &mut dice)).enumerate();
        let fresh = draws.find(|(tries, it)| *tries == TRIES || !all.values().any(|had| had == it));
        let Some((_, ingredients)) = fresh.filter(|(_, it)| !it.is_empty()) else { continue };
        if rules.familiar.is_on(potion.sheet()) {
            familiar.insert(potion.kind().into(), ingredients.clone());
        }
        all.insert(potion.kind().into(), ingredients);
    }
    cx.remember(TrueRecipes(all));
    cx.remember(Recipes(Arc::new(familiar)));
}

/// "a glowcap, a reed and an ember lily".
pub(super) fn in_words(content: &Content, kinds: &[Name]) -> String {
    let names = kinds.iter().filter_map(|kind| content.prototype(kind));
    let names: Vec<_> = names.map(|it| it.look().counted(1)).collect();
    match names.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => names.concat(),
    }
}
