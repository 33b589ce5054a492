//! Room accretion: a first room in the centre; then pick a wall, put a door in it, and add a room
//! behind it if one fits. Corridors between rooms that are far apart on foot then make loops.

use serde::Deserialize;
use undelve_core::content::{Review, TerrainName};
use undelve_core::{Dice, Direction, Fault, Point, Size};

use super::super::atlas::PURPOSE;
use super::super::tools::{Plane, Rect, Site, Span, flood, roll};

/// The most rock that a loop's corridor goes through.
const LONGEST_LOOP: usize = 10;
/// The fewest steps that it must save.
const LEAST_SAVING: u16 = 14;

#[derive(Deserialize)]
#[serde(default)]
pub struct Accretion {
    most: u8,
    attempts: u16,
    width: Span,
    height: Span,
    /// Each is as likely as the times it is listed.
    shapes: Vec<Shape>,
    /// The length of the corridor before each room.
    corridor: Span,
    /// The percentage of doorways that have a door.
    doors: u8,
    loops: u8,
    /// What they are; `roles.door` unless set.
    door: Option<TerrainName>,
}

impl Default for Accretion {
    fn default() -> Self {
        Self {
            most: 12,
            attempts: 400,
            width: [5, 11],
            height: [4, 7],
            shapes: Vec::new(),
            corridor: [0, 0],
            doors: 100,
            door: None,
            loops: 4,
        }
    }
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Shape {
    #[default]
    Box,
    Round,
    Cross,
}

#[derive(Default)]
pub struct Layout {
    pub rooms: Vec<Vec<Point>>,
    pub doors: Vec<Point>,
    /// Corridors and doorways.
    passages: Vec<Point>,
}

impl Layout {
    /// Everything to be dug.
    pub fn squares(&self) -> Vec<Point> {
        self.rooms.iter().flatten().chain(&self.passages).copied().collect()
    }
}

struct Draft {
    size: Size,
    layout: Layout,
    rock: Plane<bool>,
    open: Plane<bool>,
    /// Rock with rock all round it.
    deep: Plane<bool>,
}

impl Accretion {
    /// Hangs a door in each of some doorways, if the game has doors.
    pub fn hang_doors(
        &self,
        site: &mut Site<'_>,
        doorways: Vec<Point>,
        floor: &TerrainName,
    ) -> Result<(), Fault> {
        let door = self.door.as_ref().or(site.roles().door.as_ref()).unwrap_or(floor).clone();
        site.fill(doorways, &door)
    }

    /// For one under the key `rooms`.
    pub fn review(review: &mut Review<'_>) {
        ["rooms.width", "rooms.height", "rooms.corridor"]
            .into_iter()
            .for_each(|key| review.ascending(key));
        ["rooms.width", "rooms.height", "rooms.most"]
            .into_iter()
            .for_each(|key| review.at_least(key, 1));
        review.percent("rooms.doors");
        review.declare(PURPOSE, "plain");
    }

    /// Plans rooms, walls included, in the `rock` within `bounds`.
    pub fn lay_out(
        &self,
        dice: &mut Dice,
        size: Size,
        bounds: Rect,
        rock: Plane<bool>,
    ) -> Result<Layout, Fault> {
        let is_deep = |at: &Point| rock.get(*at) && at.neighbours().iter().all(|at| rock.get(*at));
        let deep = Plane::marking(size, bounds.squares().filter(is_deep));
        let open = Plane::new(size, false);
        let mut draft = Draft { size, layout: Layout::default(), rock, open, deep };

        let shape = self.shape(dice);
        let at = |centre: Point| shape.iter().map(move |it| centre.offset(it.x, it.y));
        let off_centre = |at: Point| at.manhattan(bounds.centre());
        let centre = bounds.squares().fold(None, |best, centre| {
            let closer = best.is_none_or(|best| off_centre(centre) < off_centre(best));
            if closer && at(centre).all(|at| draft.deep.get(at)) { Some(centre) } else { best }
        });
        let centre =
            centre.ok_or_else(|| Fault::new("there is too little rock for the first room"))?;
        draft.add_room(at(centre).collect());

        for _ in 0..self.attempts {
            if draft.layout.rooms.len() < self.most.into() {
                self.attach(dice, &mut draft);
            }
        }
        let loops = (0..self.attempts).filter_map(|_| self.add_loop(dice, &mut draft));
        loops.take(self.loops.into()).for_each(drop);
        Ok(draft.layout)
    }

    /// A room's squares, around the origin.
    fn shape(&self, dice: &mut Dice) -> Vec<Point> {
        let (width, height) = (roll(dice, self.width).max(1), roll(dice, self.height).max(1));
        let shape = dice.pick(&self.shapes).copied().unwrap_or_default();
        let block = Rect::around(Point::default(), width, height);
        let holds = |at: &Point| {
            let (x, y) = block.inset(*at);
            match shape {
                Shape::Box => true,
                Shape::Cross => x >= width / 4 || y >= height / 4,
                Shape::Round => {
                    let from_middle = |inset, length| 100 * (length - 1 - 2 * inset) / length;
                    i32::pow(from_middle(x, width), 2) + i32::pow(from_middle(y, height), 2)
                        <= 10_000
                }
            }
        };
        block.squares().filter(holds).collect()
    }

    fn attach(&self, dice: &mut Dice, draft: &mut Draft) -> Option<()> {
        let (door, way) = draft.pick_wall(dice)?;
        let mut passage: Vec<_> =
            line(door, way).take(roll(dice, self.corridor) as usize + 2).collect();
        if !passage[1..].iter().all(|at| draft.deep.get(*at)) {
            return None;
        }
        let (entry, mut room) = (passage.pop()?, self.shape(dice));
        let depth = |at: &Point| at.x * way.delta().0 + at.y * way.delta().1;
        let nearest = room.iter().map(depth).min()?;
        let front: Vec<_> = room.iter().filter(|at| depth(at) == nearest).copied().collect();
        let anchor = *dice.pick(&front)?;
        room.iter_mut().for_each(|at| *at = entry.offset(at.x - anchor.x, at.y - anchor.y));
        room.iter().all(|at| draft.deep.get(*at)).then(|| {
            draft.add_room(room);
            draft.add_passage(passage, dice.chance(self.doors.into()));
        })
    }

    fn add_loop(&self, dice: &mut Dice, draft: &mut Draft) -> Option<()> {
        let (door, way) = draft.pick_wall(dice)?;
        let is_walled = |at: &Point| {
            [*at, at.step(way.turned(2)), at.step(way.turned(-2))]
                .iter()
                .all(|at| draft.rock.get(*at))
        };
        let passage: Vec<_> = line(door, way).take(LONGEST_LOOP).take_while(is_walled).collect();
        let (from, to) = (door.step(way.opposite()), passage.last()?.step(way));
        let saves =
            draft.open.get(to) && !draft.is_within(from, to, passage.len() as u16 + LEAST_SAVING);
        saves.then(|| draft.add_passage(passage, dice.chance(self.doors.into())))
    }
}

impl Draft {
    /// A square of some room's wall, and the way out through it.
    fn pick_wall(&self, dice: &mut Dice) -> Option<(Point, Direction)> {
        let room = dice.pick(&self.layout.rooms)?;
        let (from, way) = (*dice.pick(room)?, *dice.pick(&Direction::CARDINAL)?);
        Some((line(from, way).find(|at| !self.open.get(*at))?, way))
    }

    fn is_within(&self, from: Point, to: Point, most: u16) -> bool {
        let mut steps = Plane::new(self.size, 0_u16);
        steps.set(from, 1);
        flood(vec![from], |from, at| {
            let in_time = || u32::from(steps.get(from)) + at.manhattan(to) <= most.into();
            let new = self.open.get(at) && steps.get(at) == 0 && in_time();
            new.then(|| steps.set(at, steps.get(from) + 1)).is_some()
        });
        steps.get(to) > 0
    }

    fn add_room(&mut self, room: Vec<Point>) {
        self.carve(&room);
        self.layout.rooms.push(room);
    }

    fn add_passage(&mut self, passage: Vec<Point>, has_door: bool) {
        self.carve(&passage);
        self.layout.doors.extend(passage.first().filter(|_| has_door));
        self.layout.passages.extend(passage);
    }

    fn carve(&mut self, squares: &[Point]) {
        for &at in squares {
            self.open.set(at, true);
            self.rock.set(at, false);
            at.neighbours().into_iter().chain([at]).for_each(|at| self.deep.set(at, false));
        }
    }
}

fn line(from: Point, way: Direction) -> impl Iterator<Item = Point> {
    std::iter::successors(Some(from), move |at| Some(at.step(way)))
}
