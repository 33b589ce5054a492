//! What an action comes to, or why it is refused, judged by what its actor knows.

use crate::action::{Action, Arg, Command, Rejection};
use crate::content::{Class, Footing, Stairs, stat, tag};
use crate::data::suggestion;
use crate::extend::Senses;
use crate::geometry::{Direction, Point};
use crate::id::Slot;
use crate::id::ThingId;
use crate::path::Corners;
use crate::view::{Sighting, Stance};
use crate::world::Thing;

/// An accepted action, with its slots and directions looked up.
pub(crate) enum Intent<'a> {
    Wait,
    Step(Point),
    Climb(Point),
    Strike(Point),
    Swap(ThingId),
    Open { door: Point, key: Option<ThingId> },
    Close(Point),
    Take(ThingId),
    Drop(ThingId),
    Equip(ThingId),
    Unequip(ThingId),
    Stow { item: ThingId, into: ThingId },
    Give { item: ThingId, to: ThingId },
    Do(&'a Command),
}

fn require(holds: bool, or: Rejection) -> Result<(), Rejection> {
    if holds { Ok(()) } else { Err(or) }
}

impl<'a> Senses<'a> {
    /// Whether the creature could take an action now, if it were due.
    ///
    /// # Errors
    ///
    /// Why it would be refused.
    pub fn check(&self, action: &Action) -> Result<(), Rejection> {
        self.intend(&*self.interpret(action)?).map(|_| ())
    }

    /// The squares around a creature are always in its sight, so their true terrain is no secret.
    pub(crate) fn intend<'b>(&self, action: &'b Action) -> Result<Intent<'b>, Rejection> {
        match action {
            Action::Wait => Ok(Intent::Wait),
            Action::Move(way) => self.intend_move(*way),
            Action::Attack(way) => self.open_square(*way).map(Intent::Strike),
            Action::Jump(way) => {
                let to = self.open_square(*way)?;
                require(self.noticed_at(to).is_none(), Rejection::Occupied)
                    .map(|()| Intent::Step(to))
            }
            Action::Close(way) => self.intend_close(*way),
            Action::Ascend => self.intend_climb(Stairs::Up),
            Action::Descend => self.intend_climb(Stairs::Down),
            Action::Take(which) => {
                let item = self.underfoot().nth((*which).into()).ok_or(Rejection::NothingHere)?;
                self.intend_take(item)
            }
            Action::Drop(slot) => Ok(Intent::Drop(self.held(*slot)?.0.id())),
            Action::Equip(slot) => {
                let (item, known) = self.held(*slot)?;
                let room = self.content().room_in(known.slot());
                require(room > 0 && !known.is_worn(), Rejection::CannotEquip)?;
                Ok(Intent::Equip(item.id()))
            }
            Action::Unequip(slot) => {
                let (item, known) = self.held(*slot)?;
                require(known.is_worn(), Rejection::NotEquipped)
                    .map(|()| Intent::Unequip(item.id()))
            }
            Action::Stow(slot, into) => self.intend_stow(*slot, *into),
            Action::Give(slot, way) => {
                let item = self.held(*slot)?.0.id();
                let friend =
                    |it: &Thing<'_>| Stance::between(self.witness.me, *it) == Stance::Friend;
                let to = self.noticed_at(self.open_square(*way)?).filter(friend);
                Ok(Intent::Give { item, to: to.ok_or(Rejection::NoCompanion)?.id() })
            }
            Action::Do(command) => self.check_command(command).map(|()| Intent::Do(command)),
            _ => Err(Rejection::NotADeed),
        }
    }

    pub(crate) fn check_command(&self, command: &Command) -> Result<(), Rejection> {
        let (verbs, name) = (&self.witness.ruleset.0.verbs, command.verb());
        let verb = verbs.get(name).ok_or_else(|| {
            let hint = suggestion(name, verbs.keys().map(|verb| verb.as_str()));
            let stop = if hint.is_empty() { "." } else { "" };
            Rejection::refused(format!("There is no verb {name:?}{hint}{stop}"))
        })?;
        for arg in command.args() {
            match arg {
                Arg::Square(at) => require(self.size().contains(*at), Rejection::Outside)?,
                Arg::Slot(slot) => require(self.item(*slot).is_some(), Rejection::NoSuchItem)?,
                _ => {}
            }
        }
        verb.check(self, command.args())
    }

    pub(super) fn underfoot(&self) -> impl Iterator<Item = Thing<'a>> {
        let lying = self.witness.world().lying_at(self.at);
        lying.filter(|it| it.class() == Class::Item && it.shows(self.at, self.at))
    }

    pub(super) fn intend_take(&self, item: Thing<'_>) -> Result<Intent<'static>, Rejection> {
        self.room_for(&self.witness.sighting(item), None).map(|()| Intent::Take(item.id()))
    }

    fn intend_move(&self, way: Direction) -> Result<Intent<'static>, Rejection> {
        let (world, me, to) = (self.witness.world(), self.witness.me, self.at.step(way));
        let terrain = world.terrain(to);
        if let Some(other) = self.noticed_at(to) {
            self.open_square(way)?;
            if me.is_foe_of(other) {
                return Ok(Intent::Strike(to));
            }
            let yields = other.has(tag::YIELDS) || (me.hero().is_some() && other.hero().is_some());
            let swaps =
                yields && me.is_contender() && me.can_stand_on(to) && other.can_stand_on(self.at);
            return require(swaps, Rejection::Occupied).map(|()| Intent::Swap(other.id()));
        }
        if terrain.opens_to().is_some() && me.record.body.hands {
            self.check_corner(to)?;
            let key = terrain.key().map(|tag| {
                let slot =
                    self.pack().iter().position(|item| item.has(tag)).ok_or(Rejection::Locked)?;
                Ok(self.held(Slot::new(slot))?.0.id())
            });
            return Ok(Intent::Open { door: to, key: key.transpose()? });
        }
        self.open_square(way)?;
        match terrain.footing() {
            footing if self.has_footing(footing) => Ok(Intent::Step(to)),
            Footing::Drop => Err(Rejection::WouldFall),
            _ => Err(Rejection::NoFooting),
        }
    }

    fn intend_close(&self, way: Direction) -> Result<Intent<'static>, Rejection> {
        let door = self.at.step(way);
        let closes = self.witness.world().terrain(door).closes_to().is_some();
        require(closes && self.witness.me.record.body.hands, Rejection::NoDoor)?;
        self.check_corner(door)?;
        require(self.noticed_at(door).is_none(), Rejection::Occupied)?;
        require(!self.things_at(door).any(|it| it.class() == Class::Item), Rejection::Blocked)?;
        Ok(Intent::Close(door))
    }

    fn intend_climb(&self, way: Stairs) -> Result<Intent<'static>, Rejection> {
        let to = way.from(self.at);
        let leads = self.witness.world().terrain(self.at).stairs() == Some(way);
        if leads && (0..self.size().top()).contains(&to.z) {
            return Err(Rejection::refused("The way back up is closed."));
        }
        require(leads && self.size().contains(to), Rejection::NoStairs).map(|()| Intent::Climb(to))
    }

    fn intend_stow(&self, slot: Slot, into: Option<Slot>) -> Result<Intent<'static>, Rejection> {
        let (item, known) = self.held(slot)?;
        let holder = into.map_or(Ok(self.witness.me), |slot| self.held(slot).map(|(it, _)| it))?;
        let moves = known.inside() != into && self.witness.world().can_hold(item, holder).is_ok();
        require(moves, Rejection::NoRoom)?;
        self.room_for(known, into).map(|()| Intent::Stow { item: item.id(), into: holder.id() })
    }

    /// The next square, unless it is solid or round a corner.
    fn open_square(&self, way: Direction) -> Result<Point, Rejection> {
        let (world, to) = (self.witness.world(), self.at.step(way));
        require(!world.terrain(to).is_solid(), Rejection::Blocked)?;
        self.check_corner(to).map(|()| to)
    }

    #[inline]
    fn check_corner(&self, to: Point) -> Result<(), Rejection> {
        match self.content().diagonals() {
            _ if self.witness.world().no_corner_between(self.at, to) => Ok(()),
            Corners::NoDiagonals => Err(Rejection::Diagonal),
            _ => Err(Rejection::Corner),
        }
    }

    fn held(&self, slot: Slot) -> Result<(Thing<'a>, &Sighting), Rejection> {
        self.item_and_sighting(slot).ok_or(Rejection::NoSuchItem)
    }

    /// Whether an item would fit in the pack, or in a container in it: it joins a stack there, or
    /// there is room for one more.
    ///
    /// # Errors
    ///
    /// If there is no room, or no such container.
    pub fn room_for(&self, item: &Sighting, container: Option<Slot>) -> Result<(), Rejection> {
        let capacity = match container {
            Some(slot) => self.item(slot).ok_or(Rejection::NoSuchItem)?.stat(stat::CAPACITY),
            None if item.has(tag::WEIGHTLESS) => return Ok(()),
            None => self.stat(stat::CAPACITY),
        };
        let there = || self.each_stack().map(|it| it.item).filter(|it| it.inside() == container);
        let taken = there().filter(|it| !it.has(tag::WEIGHTLESS)).count();
        let fits =
            taken < capacity.try_into().unwrap_or(0) || there().any(|it| it.stacks_with(item));
        require(fits, Rejection::NoRoom)
    }
}
