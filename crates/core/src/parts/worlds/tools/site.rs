//! A world being built, with what earlier features have settled about it.

use std::collections::BTreeMap;
use std::ops::{Deref, DerefMut};

use serde::Deserialize;
use undelve_core::content::{Class, Footing, Review, Terrain, TerrainName};
use undelve_core::{Fault, Name, Point, WorldBuilder};

use super::super::atlas::{Atlas, BIOME, Chamber, Chambers, Region};
use super::{Plane, Rect, is_walkable, squares_with};
use crate::parts::roles::Roles;

/// What a level is made of, for the features that add to it.
#[derive(Clone, Debug)]
pub struct Level {
    /// What it may be called.
    pub names: Vec<Name>,
    /// What lines its rooms.
    pub wall: TerrainName,
    /// What is dug.
    pub floor: TerrainName,
    /// The part of its layer that it takes.
    pub bounds: Rect,
}

/// What a region is, and what it may be called.
#[derive(Debug, Deserialize)]
pub struct Naming {
    /// The sort of place.
    pub biome: Name,
    /// One is picked.
    pub names: Vec<Name>,
}

impl Naming {
    /// Declares its biome.
    pub fn review(&self, review: &mut Review<'_>) {
        review.declare(BIOME, &self.biome);
    }
}

#[derive(Default)]
struct Plans {
    levels: BTreeMap<i32, Level>,
    /// Finished squares, which later features leave alone, by layer.
    reserved: Vec<Plane<bool>>,
}

/// A world being built, with what earlier features have settled about it.
///
/// It borrows the plans from the builder's notes, so that they can be read along with the world.
pub struct Site<'a> {
    builder: &'a mut WorldBuilder,
    plans: Plans,
}

impl<'a> Site<'a> {
    /// The site that a builder is on.
    pub fn new(builder: &'a mut WorldBuilder) -> Self {
        Self { plans: std::mem::take(builder.note()), builder }
    }

    /// The whole of the present layer.
    pub fn bounds(&self) -> Rect {
        Rect::layer(self.size(), self.layer())
    }

    /// A square's terrain.
    #[inline]
    pub fn terrain(&self, at: Point) -> &Terrain {
        self.world().terrain(at)
    }

    /// The squares of the present layer whose terrain is `wanted`, in reading order.
    pub fn squares_with(&self, wanted: impl Fn(&Terrain) -> bool) -> Vec<Point> {
        squares_with(self.world(), self.layer(), wanted)
    }

    /// The present layer's level, once it is dug.
    pub fn level(&self) -> Option<&Level> {
        self.plans.levels.get(&self.layer())
    }

    /// Makes the present layer a level.
    pub fn set_level(&mut self, level: Level) {
        self.plans.levels.insert(self.builder.layer(), level);
    }

    /// The level's floor, or on a layer without one `roles.floor`.
    ///
    /// # Errors
    ///
    /// If there is neither.
    pub fn floor(&self) -> Result<TerrainName, Fault> {
        named(self.level().map(|level| &level.floor).or(self.roles().floor.as_ref()), "floor")
    }

    /// The level's wall, or on a layer without one `roles.wall`.
    ///
    /// # Errors
    ///
    /// If there is neither.
    pub fn wall(&self) -> Result<TerrainName, Fault> {
        named(self.level().map(|level| &level.wall).or(self.roles().wall.as_ref()), "wall")
    }

    /// The game's roles.
    #[inline]
    pub fn roles(&self) -> &Roles {
        Roles::of(self.content())
    }

    /// Marks squares as finished, so that later features neither dig nor build on them.
    pub fn reserve(&mut self, squares: impl IntoIterator<Item = Point>) {
        let (size, layers) = (self.size(), &mut self.plans.reserved);
        layers.resize_with(size.layers() as usize, || Plane::new(size, false));
        for at in squares.into_iter().filter(|at| size.contains(*at)) {
            layers[(at.z - size.top()) as usize].set(at, true);
        }
    }

    /// Whether a square is [finished](Site::reserve).
    #[inline]
    pub fn is_reserved(&self, at: Point) -> bool {
        self.plans
            .reserved
            .get(at.z.wrapping_sub(self.size().top()) as usize)
            .is_some_and(|layer| layer.get(at))
    }

    /// Whether something can fall onto a square from the layer above.
    pub fn is_under_drop(&self, at: Point) -> bool {
        self.terrain(at.above()).footing() == Footing::Drop
    }

    /// The squares of a layer that are under a drop.
    pub fn landings(&self, z: i32) -> Vec<Point> {
        Plane::of(self.world(), z - 1, |it| it.footing() == Footing::Drop).squares(z)
    }

    /// Whether a square may be dug. The rim of the world may not, so that levels have walls.
    #[inline]
    pub fn is_rock(&self, at: Point) -> bool {
        self.roles().is_rock(self.terrain(at))
            && self.bounds().grown(-1).contains(at)
            && !self.is_reserved(at)
    }

    /// What [`Self::is_rock`] says of a block of the present layer.
    pub fn rock_in(&self, block: Rect) -> Plane<bool> {
        let inland = self.bounds().grown(-1);
        let mut rock = Plane::of(self.world(), self.layer(), |it| self.roles().is_rock(it));
        rock.retain(self.layer(), |at| {
            block.contains(at) && inland.contains(at) && !self.is_reserved(at)
        });
        rock
    }

    /// Whether nothing is on a square, and nothing depends on its staying as it is.
    pub fn is_free(&self, at: Point) -> bool {
        !self.is_under_drop(at)
            && !self.is_reserved(at)
            && self.world().lying_at(at).next().is_none()
            && self.world().creature_at(at).is_none()
    }

    /// Whether a square is open ground that may be built on.
    pub fn is_bare(&self, at: Point) -> bool {
        self.roles().is_ground(self.terrain(at)) && self.is_free(at)
    }

    /// Whether a fall from a square can be given a landing, exactly one layer down.
    pub fn can_drop(&self, at: Point) -> bool {
        self.size().contains(at.below())
            && self.bounds().grown(-1).contains(at)
            && self.terrain(at.below()).footing() != Footing::Drop
            && !self.is_reserved(at.below())
            && !self.is_under_drop(at)
    }

    /// Opens squares, and lines the rock around them with the level's wall.
    ///
    /// # Errors
    ///
    /// If the terrain is unknown, or a square is outside the world.
    pub fn dig(&mut self, squares: &[Point], terrain: &str) -> Result<(), Fault> {
        self.fill(squares.iter().copied(), terrain)?;
        let Some(wall) = self.level().map(|level| level.wall.clone()) else { return Ok(()) };
        let mut unseen = Plane::new(self.size(), true);
        squares.iter().for_each(|at| unseen.set(*at, false));
        let mut lining = Vec::new();
        for at in squares {
            lining.extend(at.neighbours().iter().filter(|at| unseen.take(**at)));
        }
        lining.retain(|at| self.roles().is_rock(self.terrain(*at)));
        self.fill(lining, &wall)
    }

    /// Puts terrain on a bare square, unless it is solid and would close a way, or is a drop that
    /// can have no landing. Water, lava and drops may cut a way, since mending bridges them.
    ///
    /// # Errors
    ///
    /// If the terrain is unknown.
    pub fn decorate(&mut self, at: Point, terrain: &str) -> Result<bool, Fault> {
        let fits = self.is_bare(at)
            && match self.content().terrain(terrain).map(Terrain::footing) {
                Some(Footing::Solid) => !self.is_bottleneck(at),
                Some(Footing::Drop) => self.can_drop(at),
                _ => true,
            };
        if fits { self.set_terrain(at, terrain).map(|()| true) } else { Ok(false) }
    }

    /// Whether the squares at its sides could not reach each other around it.
    fn is_bottleneck(&self, at: Point) -> bool {
        let open = at.neighbours().map(|at| is_walkable(self.terrain(at)));
        let ends_run = |side: &usize| open[*side] && !(open[side + 1] && open[(side + 2) % 8]);
        [0, 2, 4, 6].into_iter().filter(ends_run).count() > 1
    }

    /// The present layer's regions.
    pub fn regions(&self) -> impl Iterator<Item = &Region> {
        let regions = self.world().memory::<Atlas>().map_or(&[][..], Atlas::regions);
        regions.iter().filter(|region| region.layer() == self.layer())
    }

    /// The squares of this layer's regions of some biomes.
    pub fn squares_of(&self, biomes: &[Name]) -> Vec<Point> {
        let wanted = |region: &&Region| biomes.iter().any(|biome| biome == region.biome());
        self.regions().filter(wanted).flat_map(Region::squares).collect()
    }

    /// Makes squares a region, under one of its names that is not taken, if any is left.
    pub fn name(&mut self, Naming { biome, names }: &Naming, squares: Vec<Point>) {
        let mut atlas = self.world().memory::<Atlas>().cloned().unwrap_or_default();
        let is_fresh = |name: &&Name| atlas.regions().iter().all(|it| *name != it.name());
        let fresh: Vec<_> = names.iter().filter(is_fresh).collect();
        let name = self.dice().pick(&fresh).copied().or(names.first()).unwrap_or(biome);
        atlas.keep_within(self.size());
        atlas.add(name, biome, squares);
        self.remember(atlas);
    }

    /// Every layer's chambers so far.
    pub fn chambers(&mut self) -> &mut Vec<Chamber> {
        &mut self.note::<Chambers>().0
    }

    /// Copies of the chambers on a layer.
    pub fn chambers_on(&mut self, z: i32) -> Vec<Chamber> {
        self.chambers().iter().filter(|it| it.is_on(z)).cloned().collect()
    }

    /// The bare squares of a layer's chambers.
    pub fn bare_floor(&mut self, z: i32) -> Vec<Point> {
        let chambers = self.chambers().iter().filter(|it| it.is_on(z));
        let mut floor = chambers.map(|it| &it.squares[..]).collect::<Vec<_>>().concat();
        let bare = self.bare(z);
        floor.retain(|at| bare.get(*at) && !self.is_reserved(*at));
        floor
    }

    /// The ground of a level that is lived in, where nothing is fixed. What can move does not count,
    /// so that a recall leads to the same choice again.
    pub(in super::super) fn open_ground(&self, z: i32) -> Vec<Point> {
        let mut open = Plane::of(self.world(), z, |terrain| self.roles().is_ground(terrain));
        let fixed = self
            .world()
            .lying_on(z)
            .filter(|it| matches!(it.class(), Class::Trap | Class::Scenery));
        fixed.for_each(|it| open.set(it.position(), false));
        open.squares(z)
    }

    /// What [`Self::is_bare`] says of a whole layer, but for what is reserved.
    fn bare(&self, z: i32) -> Plane<bool> {
        let world = self.world();
        let mut bare = Plane::of(world, z, |terrain| self.roles().is_ground(terrain));
        let taken = world.lying_on(z).chain(world.creatures_on(z)).map(|it| it.position());
        taken.chain(self.landings(z)).for_each(|at| bare.set(at, false));
        bare
    }

    /// Adds rooms or stretches of cave, each a list of squares, with one purpose.
    pub fn add_chambers(&mut self, purpose: &str, rooms: impl IntoIterator<Item = Vec<Point>>) {
        let rooms = rooms.into_iter().filter(|squares| !squares.is_empty());
        self.chambers().extend(rooms.map(|squares| Chamber { purpose: purpose.into(), squares }));
    }

    /// Draws from a table, and lays what it yields on a square.
    ///
    /// # Errors
    ///
    /// If what is drawn cannot be made there.
    pub fn spawn_from(&mut self, table: &str, depth: i32, at: Point) -> Result<(), Fault> {
        let ruleset = self.ruleset().clone();
        let Some((kind, count)) = ruleset.content().draw(table, depth, self.dice()) else {
            return Ok(());
        };
        let mut wanted = 0..count;
        // A creature fills its square, so one is all that fits.
        while wanted.next().is_some() && self.can_make(kind) && self.world().is_vacant(at) {
            self.spawn(kind, at)?;
        }
        Ok(())
    }
}

/// What a role names, for a feature that cannot do without it.
pub fn named<T: Clone>(name: Option<&T>, role: &str) -> Result<T, Fault> {
    name.cloned().ok_or_else(|| Fault::new(format!("it needs {role} = \"NAME\" under [roles]")))
}

/// Warns of what [`Site::spawn_from`] would leave out of a table's draws.
pub fn review_draws(review: &mut Review<'_>, key: &str, table: &str) {
    for (it, count) in review.yields(table) {
        if it.class() == Class::Creature && count > 1 {
            let cause =
                format!("a draw fills one square, so the count of {} is ignored", it.kind());
            review.warn(key, cause);
        }
    }
}

impl Deref for Site<'_> {
    type Target = WorldBuilder;

    fn deref(&self) -> &WorldBuilder {
        self.builder
    }
}

impl DerefMut for Site<'_> {
    fn deref_mut(&mut self) -> &mut WorldBuilder {
        self.builder
    }
}

impl Drop for Site<'_> {
    fn drop(&mut self) {
        *self.builder.note() = std::mem::take(&mut self.plans);
    }
}
