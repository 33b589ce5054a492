//! Checks the guarantee by walking a finished world under the engine's rules of movement, with none
//! of the generator's own code.

use undelve_core::content::{Footing, Stairs};
use undelve_core::{Point, ThingId, World};

/// The squares that a walker has reached, and the keys and levers that can be used from them.
struct Walker<'a> {
    world: &'a World,
    reached: Vec<bool>,
    /// Locked doors, gates and lever bridges that have been come up against.
    barriers: Vec<Point>,
}

/// `Err` says which promise is broken, and where.
pub fn audit(world: &World) -> Result<(), String> {
    let size = world.size();
    let squares = || (0..size.layers()).flat_map(|z| size.squares(z));
    let demand =
        |holds: bool, at: Point, what: &str| holds.then_some(()).ok_or(format!("{what} at {at}"));
    let area = (size.width() * size.height() * size.layers()) as usize;
    let mut walker = Walker { world, reached: vec![false; area], barriers: Vec::new() };

    // Steps can be taken back, so all that is reached with nothing has a way home with nothing.
    walker.spread(world.start());
    demand(world.terrain(world.start()).has("safe"), world.start(), "the start is not in town")?;
    let (mut descents, mut walkable) = (vec![0; size.layers() as usize], Vec::new());
    for at in squares() {
        let terrain = world.terrain(at);
        if terrain.footing() == Footing::Drop {
            demand(walker.has(at.below()), at, "a fall lands off the free paths")?;
            demand(
                world.terrain(at.below()).footing() == Footing::Firm,
                at,
                "a fall has no landing",
            )?;
        }
        if let Some(way) = terrain.stairs() {
            let back = world.terrain(way.from(at)).stairs();
            demand(back.is_some_and(|back| back != way), at, "stairs have no other end")?;
            demand(walker.has(at), at, "stairs need a key or a lever")?;
            descents[at.z as usize] += usize::from(way == Stairs::Down);
        }
        walkable.extend(undelve_core::standard::is_walkable(terrain).then_some(at));
    }
    if let Some(z) = descents[..descents.len() - 1].iter().position(|count| *count < 2) {
        return Err(format!("layer {z} has fewer than two ways down"));
    }

    while walker.pull_levers("lever") {}
    let stones: Vec<_> =
        world.things().filter(|it| it.has("stone")).map(|it| it.position()).collect();
    let [stone] = stones[..] else { return Err(format!("there are {} Stones", stones.len())) };
    demand(stone.z == size.layers() - 1, stone, "the Stone is not on the lowest layer")?;
    demand(walker.has(stone), stone, "the Stone needs a key, or cannot be reached")?;

    // Any key fits any lock, so there must be enough of them outside every lock.
    for z in 0..size.layers() {
        let keys =
            world.lying_on(z).filter(|it| it.has("key") && walker.has(it.position())).count();
        let locks =
            walkable.iter().filter(|at| at.z == z && world.terrain(**at).key() == Some("key"));
        demand(keys >= locks.count(), Point::new(0, 0, z), "a lock has no key on the layer")?;
    }
    // Brass doors and plates take two timelines, and `twins` plays those.
    while walker.pull_levers("plate") {}
    let is_locked = |at: &Point| world.terrain(*at).key().is_some();
    while let Some(door) =
        walker.barriers.iter().copied().find(|at| is_locked(at) && !walker.has(*at))
    {
        walker.spread(door);
    }
    walkable.into_iter().try_for_each(|at| demand(walker.has(at), at, "a square cannot be reached"))
}

impl Walker<'_> {
    fn index(&self, at: Point) -> Option<usize> {
        let size = self.world.size();
        size.contains(at).then(|| ((at.z * size.height() + at.y) * size.width() + at.x) as usize)
    }

    fn has(&self, at: Point) -> bool {
        self.index(at).is_some_and(|index| self.reached[index])
    }

    fn mark(&mut self, at: Point) {
        let index = self.index(at).unwrap();
        self.reached[index] = true;
    }

    fn spread(&mut self, from: Point) {
        let (world, mut todo) = (self.world, vec![from]);
        self.mark(from);
        while let Some(at) = todo.pop() {
            let climb = world.terrain(at).stairs().map(|way| way.from(at));
            for to in at.neighbours().into_iter().chain(climb) {
                if self.has(to) || !world.no_corner_between(at, to) {
                    continue;
                }
                let terrain = world.terrain(to);
                if terrain.footing() == Footing::Firm || terrain.kind() == "door" {
                    self.mark(to);
                    todo.push(to);
                } else if undelve_core::standard::is_walkable(terrain) {
                    self.barriers.push(to);
                }
            }
        }
    }

    /// Passes each barrier whose levers can all be reached. True if there was one.
    fn pull_levers(&mut self, sort: &str) -> bool {
        let mut opened: Vec<Point> = Vec::new();
        for lever in self.world.things().filter(|it| it.kind().contains(sort)) {
            for link in lever.memories()["linkage"]["links"].as_array().unwrap() {
                let levers: Vec<ThingId> = serde_json::from_value(link["levers"].clone()).unwrap();
                if levers.iter().all(|id| self.has(self.world.get(*id).unwrap().position())) {
                    opened.extend(
                        serde_json::from_value::<Vec<Point>>(link["squares"].clone()).unwrap(),
                    );
                }
            }
        }
        opened.retain(|at| self.barriers.contains(at) && !self.has(*at));
        opened.iter().for_each(|at| self.spread(*at));
        !opened.is_empty()
    }
}
