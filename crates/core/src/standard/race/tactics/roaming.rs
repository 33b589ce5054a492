//! Where to go when nothing presses: exploring, down to the Stone, and home.

use undelve_core::content::{Class, Stairs};
use undelve_core::{Action, Journey, Navigator, Point};

use super::agenda::{Plan, Purpose, RAISED, Rest};
use super::routine::gives_way;
use super::{Stone, Tactician};
use crate::standard::{lever_to_pull, pull};

/// The turns of resting between two looks around, and of camping.
const NAP: u64 = 20;
const CAMP: u64 = 60;
/// How long to explore before searching again for a way that was not found.
const LOST: u64 = 30;
/// How far out of the way a visit may lead.
const DETOUR: u32 = 32;
/// How long to go on after a rest that did no good.
const RESTLESS: u64 = 60;
/// The health, in percent, at which a rest ends.
const RESTED: u32 = 95;
const MOST_FLINCHES: u32 = 12;
const GATES: [&str; 2] = ["gate", "portcullis"];

impl Tactician<'_> {
    pub(super) fn rest(&mut self) -> Option<Action> {
        let (turn, health) = (self.turn(), self.view.me().health());
        let rest = self.agenda.rest.take();
        let wanted =
            self.is_below(if rest.is_some() { RESTED } else { self.character.rests_below });
        if !wanted
            || turn < self.agenda.restless
            || self.view.foes().next().is_some()
            || self.has_trap(self.here())
        {
            return None;
        }
        self.agenda.rest = match rest {
            Some(rest) if turn < rest.until => Some(rest),
            Some(rest) if health <= rest.from_health => {
                self.agenda.restless = turn + RESTLESS;
                return None;
            }
            _ => Some(Rest { until: turn + NAP, from_health: health }),
        };
        Some(Action::Wait)
    }

    pub(super) fn roam(&mut self) -> Action {
        if let Some(action) = self.chore() {
            return action;
        }
        if let Some(plan) = self.detour() {
            self.agenda.plan = Some(plan);
        }
        self.review_plan();
        if let Some(action) = self.follow_plan() {
            return action;
        }
        self.agenda.plan = self.new_plan();
        self.follow_plan().or_else(|| self.clear_the_way()).unwrap_or_else(|| {
            self.agenda.plan = Some(self.agenda.baffled(self.turn()));
            Action::Wait
        })
    }

    /// Gives up a visit that someone stands in the way of, and a route that leads into danger. With
    /// danger on every route, that has to stop some time.
    fn review_plan(&mut self) {
        let Some(Plan::Go(purpose, journey)) = &self.agenda.plan else { return };
        let next = journey.ahead(self.here()).first();
        let blocked =
            next.and_then(|at| self.view.creature_at(*at)).is_some_and(|it| !it.has("yields"));
        let scared = self.agenda.flinches < MOST_FLINCHES && self.leads_into_danger(journey);
        if *purpose == Purpose::Visit && (blocked || scared) {
            self.agenda.tried.insert(journey.goal());
            self.agenda.plan = None;
        } else if scared {
            (self.agenda.plan, self.agenda.flinches) = (None, self.agenda.flinches + 1);
        }
    }

    fn follow_plan(&mut self) -> Option<Action> {
        let (purpose, journey) = match self.agenda.plan.as_ref()? {
            Plan::Camp(until) => return (self.turn() < *until).then_some(Action::Wait),
            Plan::Go(purpose, journey) => (*purpose, journey),
        };
        let (goal, arrived) = (journey.goal(), journey.goal() == self.here());
        let action = match purpose {
            Purpose::Home if !self.is_homeward() => return None,
            Purpose::Explore if !self.view.map().is_frontier(goal) => return None,
            Purpose::Visit
                if self.view.map().is_visible(goal)
                    && !self.loot().any(|at| at == goal)
                    && !self.chores().contains(&goal) =>
            {
                return None;
            }
            Purpose::Visit | Purpose::Stone | Purpose::Gate if arrived => {
                self.agenda.tried.insert(goal);
                return None;
            }
            Purpose::Lever
                if goal.distance(self.here()) <= 1 && lever_to_pull(self.view) != Some(goal) =>
            {
                return None;
            }
            Purpose::Lever => pull(self.here(), goal).or_else(|| journey.follow(self.view))?,
            _ if arrived => purpose.climb()?,
            _ if self.spikes_bar(journey) || self.lets_pass(journey) => Action::Wait,
            _ => journey.follow(self.view)?,
        };
        self.if_legal(action)
    }

    /// Deals with a bystander whom even a fresh route cannot get round.
    fn clear_the_way(&mut self) -> Option<Action> {
        let Some(Plan::Go(purpose, journey)) = self.agenda.plan.take() else { return None };
        let blocker = self.view.creature_at(*journey.ahead(self.here()).first()?)?;
        if let Some(around) = self.navigator().avoiding([blocker.position()]).to(journey.goal()) {
            self.agenda.plan = Some(Plan::Go(purpose, around));
            return self.follow_plan();
        }
        let fair_game = blocker.hero().is_none() && !self.is_town(blocker.position());
        self.blow_at(blocker).filter(|_| fair_game)
    }

    /// Something that has just turned up, and is worth dropping the plan for.
    fn detour(&mut self) -> Option<Plan> {
        let purpose = self.agenda.purpose();
        if self.is_homeward() {
            let elsewhere = matches!(purpose, Some(Purpose::Descend | Purpose::Stone) | None);
            return elsewhere.then(|| self.go_home())?;
        }
        let is_new = |at: &Point| at.z == self.here().z && !self.agenda.tried.contains(at);
        if let Some(stone) = self.stone_lies().filter(is_new)
            && purpose != Some(Purpose::Stone)
        {
            if let Some(journey) = self.wary(|way| way.to(stone)) {
                return Some(Plan::Go(Purpose::Stone, journey));
            }
            self.agenda.tried.insert(stone);
        }
        if matches!(
            purpose,
            Some(
                Purpose::Visit | Purpose::Stone | Purpose::Lever | Purpose::Gate | Purpose::Ambush
            )
        ) {
            return None;
        }
        let mut attractions = self.chores();
        attractions.extend(self.loot());
        attractions.retain(|at| at.z == self.here().z && !self.agenda.tried.contains(at));
        let goal = attractions.into_iter().min_by_key(|at| at.distance(self.here()))?;
        let journey = self
            .shy_navigator()
            .within(DETOUR.max(goal.distance(self.here())))
            .to(goal)
            .filter(|it| it.squares().iter().all(|at| !self.has_trap(*at)));
        if journey.is_none() {
            self.agenda.tried.insert(goal);
        }
        Some(Plan::Go(Purpose::Visit, journey?))
    }

    fn new_plan(&mut self) -> Option<Plan> {
        if self.is_homeward() {
            return (self.seek(|it| it.go_home().or_else(|| it.go_by(Stairs::Up))))
                .or_else(|| self.work_levers())
                .or_else(|| self.try_gates());
        }
        if let Some(journey) = self.stone_lies().and_then(|at| self.wary(|way| way.to(at))) {
            return Some(Plan::Go(Purpose::Stone, journey));
        }
        let stone_layer = self.stone_lies().map(|at| at.z);
        let onward = match stone_layer.map(|z| z.cmp(&self.here().z)) {
            Some(std::cmp::Ordering::Less) => self.go_by(Stairs::Up),
            Some(std::cmp::Ordering::Equal) => {
                (self.work_levers().or_else(|| self.try_gates())).or_else(|| self.explore())
            }
            _ => None,
        };
        onward
            .or_else(|| self.ambush())
            .or_else(|| self.linger())
            .or_else(|| self.seek(|it| it.go_by(Stairs::Down)))
            .or_else(|| self.work_levers())
            .or_else(|| self.try_gates())
            .or_else(|| self.backtrack())
    }

    /// The way that a search finds, or else more exploring. A search that fails reads the whole
    /// layer, so it is repeated only after a while, with stairs in sight, or with nothing to explore.
    fn seek(&mut self, search: impl Fn(&Self) -> Option<Plan>) -> Option<Plan> {
        let sees_stairs = || self.view.map().visible().any(|at| self.stairs_at(at).is_some());
        if self.turn() < self.agenda.lost && !sees_stairs() {
            return self.explore().or_else(|| search(self));
        }
        search(self).or_else(|| {
            self.agenda.lost = self.turn() + LOST;
            self.explore()
        })
    }

    /// Spends the time that the character gives to a new layer.
    fn linger(&mut self) -> Option<Plan> {
        let (here, character) = (self.here(), self.character);
        let spent = self.turn().saturating_sub(self.agenda.arrived);
        let (explores, stays) = match here.z {
            z if z != self.agenda.deepest => return None,
            0 => (character.surveys, character.stays),
            _ => (character.explores, character.stays),
        };
        if spent < explores.into() && !self.agenda.explored {
            match self.explore() {
                None => self.agenda.explored = true,
                plan => return plan,
            }
        }
        let left = u64::from(stays).saturating_sub(spent);
        (left > 0 && !self.has_trap(here)).then(|| Plan::Camp(self.turn() + left.min(CAMP)))
    }

    pub(super) fn explore(&self) -> Option<Plan> {
        Some(Plan::Go(Purpose::Explore, self.wary(|way| way.explore())?))
    }

    fn work_levers(&self) -> Option<Plan> {
        let lever = lever_to_pull(self.view)?;
        Some(Plan::Go(Purpose::Lever, self.wary(|way| way.to(lever))?))
    }

    /// A gate that opened out of sight is remembered as shut, so it is worth another look.
    fn try_gates(&self) -> Option<Plan> {
        let (map, tried) = (self.view.map(), &self.agenda.tried);
        let gates = map.squares_of(self.here().z, |it| GATES.contains(&it.kind()));
        let unseen = gates.into_iter().filter(|at| !map.is_visible(*at));
        let beside: Vec<_> =
            unseen.flat_map(Point::neighbours).filter(|at| !tried.contains(at)).collect();
        beside.first()?;
        Some(Plan::Go(Purpose::Gate, self.navigator().nearest(|at| beside.contains(&at))?))
    }

    fn go_home(&self) -> Option<Plan> {
        if self.is_town(self.here()) {
            return Some(Plan::Camp(self.turn() + NAP));
        }
        Some(Plan::Go(Purpose::Home, self.wary(|way| way.search(|at| self.is_town(at)))?))
    }

    pub(super) fn go_by(&self, stairs: Stairs) -> Option<Plan> {
        let mut known = self.view.map().squares_of(self.here().z, |it| it.stairs() == Some(stairs));
        known.retain(|at| !self.agenda.dead_ends.contains(at));
        let purpose = if stairs == Stairs::Up { Purpose::Ascend } else { Purpose::Descend };
        Some(Plan::Go(purpose, self.wary(|way| way.nearest_of(&known))?))
    }

    /// Nothing is left within reach, so the stairs that lead here are not taken again. With no way
    /// up either, all is forgiven, since a lever or another's key may have changed things; but
    /// the longer that has led nowhere new, the longer the wait before another round.
    fn backtrack(&mut self) -> Option<Plan> {
        let mut entrances = Vec::new();
        self.navigator().nearest(|at| {
            entrances.extend((self.stairs_at(at) == Some(Stairs::Up)).then(|| at.above()));
            false
        });
        if entrances.is_empty() {
            self.agenda.dead_ends.clear();
            self.agenda.tried.clear();
            let fruitless = self.turn().saturating_sub(self.agenda.arrived);
            return Some(Plan::Camp(self.turn() + NAP.max(fruitless / 2)));
        }
        if self.agenda.deepest == self.here().z && self.here().z == 1 {
            // It was a side dungeon, so the first level is still to come.
            (self.agenda.deepest, self.agenda.explored) = (0, true);
        }
        self.agenda.dead_ends.extend(entrances);
        self.go_by(Stairs::Up)
    }

    /// A route that keeps clear of what is feared, if there is one.
    pub(super) fn wary<'v>(
        &'v self,
        route: impl Fn(Navigator<'v>) -> Option<Journey>,
    ) -> Option<Journey> {
        let shy = self.dreaded().next().and_then(|_| route(self.shy_navigator()));
        shy.or_else(|| route(self.navigator()))
    }

    fn stone_lies(&self) -> Option<Point> {
        match self.stone {
            Stone::Unclaimed => self.agenda.stone,
            Stone::Dropped(at) => Some(at),
            Stone::Carried(_) => None,
        }
    }

    pub(super) fn stairs_at(&self, at: Point) -> Option<Stairs> {
        self.view.map().terrain(at)?.stairs()
    }

    /// Raised spikes soon sink, so they are worth waiting for anywhere but on other spikes.
    fn spikes_bar(&self, journey: &Journey) -> bool {
        let next = journey.ahead(self.here()).first();
        next.is_some_and(|at| self.view.things_at(*at).any(|it| it.has(RAISED)))
            && !self.has_trap(self.here())
    }

    fn lets_pass(&self, journey: &Journey) -> bool {
        let next = journey.ahead(self.here()).first().and_then(|at| self.view.creature_at(*at));
        gives_way(self.turn()) && next.is_some_and(|it| it.has("yields"))
    }

    pub(super) fn has_trap(&self, at: Point) -> bool {
        self.view.map().fixtures_at(at).any(|it| it.class() == Class::Trap)
    }
}
