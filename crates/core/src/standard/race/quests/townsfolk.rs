//! Drawing a world's townsfolk, and what each of them wants.

use serde::Deserialize;
use undelve_core::content::{
    Class, Content, KindName, Part, Review, SubsystemName, TableName, tag,
};
use undelve_core::parts::worlds::BIOME;
use undelve_core::{Dice, Fault, Feature, Name, Point, World, WorldBuilder};

use super::super::fame::TOWN;
use super::super::is_clear;
use super::board::{Board, Goal, Quest, QuestStatus, Terms};
use crate::standard::{Atlas, Region, within_reach};

/// Townsfolk stand this far apart, so that no square is next to two.
const APART: u32 = 3;
/// How often a table is asked for a quarry that can walk.
const DRAWS: usize = 16;
/// A quest leads only to a region with this many squares to put something on.
const ROOMY: usize = 12;

/// The `wish` key of a townsperson.
#[derive(Debug, Deserialize)]
pub(super) struct Wish {
    task: Task,
    /// The biomes and the layers that it may lead to.
    biomes: Vec<Name>,
    layers: [i32; 2],
    /// A sentence, in which `{place}` and `{thing}` are filled in.
    text: String,
    fame: u32,
    coins: u32,
}

impl Part for Wish {
    const NAME: &'static str = "wish";

    fn review(&self, review: &mut Review<'_>) {
        review.ascending("layers");
        review.mention("biomes", &[BIOME]);
    }
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Task {
    Fetch(KindName),
    /// One from a table, as it would be met this many levels deeper.
    Slay {
        table: TableName,
        deeper: i32,
    },
    Explore,
    /// One of these.
    Brew(Vec<KindName>),
}

#[derive(Deserialize)]
pub(super) struct Townsfolk {
    /// One is drawn from each list, and comes if the world has a place for their wish.
    lists: Vec<Vec<KindName>>,
    awakens: SubsystemName,
}

impl Feature for Townsfolk {
    fn build(&self, site: &mut WorldBuilder) -> Result<(), Fault> {
        let (ruleset, mut entries) = (site.ruleset().clone(), Vec::<(Quest, Terms)>::new());
        for list in &self.lists {
            let (world, dice) = site.world_and_dice();
            let person = dice.pick(list).and_then(|kind| ruleset.content().prototype(kind));
            let Some((person, wish)) = person.and_then(|it| Some((it, it.part::<Wish>()?))) else {
                continue;
            };
            let taken = |at: Point| entries.iter().any(|it| it.0.giver_at.distance(at) < APART);
            let stands: Vec<_> = stands(world).filter(|at| !taken(*at)).collect();
            let (Some(&giver_at), Some((region, goal, text))) =
                (dice.pick(&stands), wish.draw(world, dice))
            else {
                continue;
            };
            let (name, fame, coins) = (person.look().definite().into(), wish.fame, wish.coins);
            let quest =
                Quest { giver: name, giver_at, text, stage: QuestStatus::Offered, fame, coins };
            let giver = site.spawn(person.kind(), giver_at)?;
            entries.push((quest, Terms { giver, goal, region, target: None }));
        }
        site.remember(Board::new(entries));
        site.awaken(&self.awakens)
    }

    fn review(&self, review: &mut Review<'_>) {
        review.of_class("lists", Class::Creature);
    }
}

impl Wish {
    fn draw(&self, world: &World, dice: &mut Dice) -> Option<(u32, Goal, String)> {
        let [first, last] = self.layers;
        let mut places: Vec<_> = (0..).zip(world.memory::<Atlas>()?.regions()).collect();
        places.retain(|(_, it)| {
            self.biomes.iter().any(|biome| biome == it.biome())
                && (first..=last).contains(&it.layer())
        });
        dice.shuffle(&mut places);
        let (region, place) =
            places.into_iter().find(|(_, it)| spots(world, it).nth(ROOMY).is_some())?;
        let goal = self.task.draw(world.content(), place.layer(), dice)?;
        let thing = match &goal {
            Goal::Fetch(kind) | Goal::Slay(kind) | Goal::Brew(kind) => {
                world.content().prototype(kind)?.look().name()
            }
            Goal::Explore => "",
        };
        Some((region, goal, self.text.replace("{place}", place.name()).replace("{thing}", thing)))
    }
}

impl Task {
    fn draw(&self, content: &Content, layer: i32, dice: &mut Dice) -> Option<Goal> {
        Some(match self {
            Self::Fetch(kind) => Goal::Fetch((**kind).clone()),
            Self::Explore => Goal::Explore,
            Self::Brew(kinds) => Goal::Brew((**dice.pick(kinds)?).clone()),
            Self::Slay { table, deeper } => (0..DRAWS).find_map(|_| {
                let (kind, _) = content.draw(table, layer.saturating_add(*deeper), dice)?;
                let sheet = content.prototype(kind)?.sheet();
                let meetable = ![tag::AQUATIC, tag::INVISIBLE].iter().any(|it| sheet.has(it));
                meetable.then(|| Goal::Slay(kind.into()))
            })?,
        })
    }
}

/// The squares of a region that can be walked to with no key or lever, and have nothing on them.
pub(super) fn spots<'a>(world: &'a World, region: &'a Region) -> impl Iterator<Item = Point> {
    let reached = within_reach(world, region.layer());
    region.squares().filter(move |at| is_clear(world, *at) && reached(*at))
}

/// The squares in town where someone who never moves is in no one's way.
fn stands(world: &World) -> impl Iterator<Item = Point> {
    let start = world.start();
    let open = move |at: Point| at != start && world.terrain(at).has(TOWN) && is_clear(world, at);
    let near = world.size().squares(start.z).filter(move |at| at.distance(start) <= 3 * APART);
    near.filter(move |at| open(*at) && at.neighbours().into_iter().all(open))
}
