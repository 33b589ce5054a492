//! Reactions that happen at once. They are all worked out on the world as it was, and then made.

use std::collections::{BTreeMap, BTreeSet};

use undelve_core::content::{Effects, Terrain, tag};
use undelve_core::{Alarm, Cloud, Context, Fault, Point, TURN, Target, ThingId};

use super::table::{Fumes, Row, TIME, Table};
use super::{Activity, ELEMENTS, Reacted, gases};
use crate::parts::roles::Roles;

/// Terrain with longer than this many turns to wait, and nothing to spread, is left to an alarm.
const SOON: u32 = 12;

/// How an element comes to a square.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Cause {
    /// By a potion, say, which never fails.
    Direct,
    /// By spreading, a footstep or time.
    Chance,
}

pub(super) struct Round<'r, 'a> {
    table: &'r Table,
    cx: &'r mut Context<'a>,
    activity: Activity,
    /// In reading order.
    clouds: Vec<Cloud<'a>>,
    /// The gas that has been let out, or that has moved.
    new_clouds: Vec<Cloud<'a>>,
    /// The squares whose gas has reacted already.
    spent: BTreeSet<Point>,
    changes: BTreeMap<Point, &'a Terrain>,
    effects: Vec<(Point, Effects)>,
    news: Vec<Reacted>,
    is_turn: bool,
}

impl<'r, 'a> Round<'r, 'a> {
    pub fn new(table: &'r Table, cx: &'r mut Context<'a>) -> Self {
        let (activity, clouds) = (cx.world().memory().cloned().unwrap_or_default(), cx.clouds());
        let (new_clouds, spent, changes, effects, news) = Default::default();
        Self {
            table,
            cx,
            activity,
            clouds,
            new_clouds,
            spent,
            changes,
            effects,
            news,
            is_turn: false,
        }
    }

    /// Only contenders are held to account, since nothing turns on what else set something off.
    pub fn blame(&mut self, at: Option<Point>, by: Option<ThingId>) {
        let by = by.filter(|by| self.cx.living(*by).is_some_and(|it| it.is_contender()));
        if let Some((at, by)) = at.zip(by) {
            self.activity.culprits.retain(|(layer, _)| *layer != at.z);
            self.activity.culprits.push((at.z, by));
        }
    }

    pub fn pass_a_turn(&mut self) {
        self.is_turn = true;
        let now = self.cx.world().turn();
        let mut squares = std::mem::take(&mut self.activity.squares);
        squares.retain(|&(at, due)| {
            let Some(row) = self.table.reaction(self.cx.terrain(at), TIME) else { return false };
            if let Some(element) = &row.spreads {
                self.expose_gas(at, element);
                at.sides().into_iter().for_each(|at| self.expose(at, element, Cause::Chance));
            }
            if due <= now {
                self.run_out(at);
            }
            due > now
        });
        self.activity.squares = squares;
    }

    /// A square's time has come.
    pub fn run_out(&mut self, at: Point) {
        let terrain = self.cx.terrain(at);
        if let Some(row) = self.table.reaction(terrain, TIME) {
            self.change_ground(at, terrain, row, Cause::Chance);
        }
    }

    pub fn expose(&mut self, at: Point, element: &str, cause: Cause) {
        self.expose_gas(at, element);
        self.expose_ground(at, element, cause);
    }

    pub fn release(&mut self, at: Point, &Fumes { ref gas, volume, chance }: &Fumes) {
        if let Some(gas) = self.cx.content().terrain(gas)
            && (chance >= 100 || self.cx.dice().chance(chance.into()))
        {
            self.new_clouds.extend(gases::fill(self.cx.world(), at, gas, volume.get()));
        }
    }

    fn expose_ground(&mut self, at: Point, element: &str, cause: Cause) {
        let terrain = self.cx.terrain(at);
        let Some(row) = self.table.reaction(terrain, element) else { return };
        let is_sure = cause == Cause::Direct || row.chance >= 100;
        if (is_sure || self.cx.dice().chance(row.chance.into()))
            && !self.changes.contains_key(&at)
            && !self.is_protected(at, row)
        {
            self.change_ground(at, terrain, row, cause);
        }
    }

    fn change_ground(&mut self, at: Point, terrain: &Terrain, row: &Row, cause: Cause) {
        self.changes.extend(self.result_of(row).map(|result| (at, result)));
        self.follow(at, terrain, row, cause);
    }

    fn expose_gas(&mut self, first: Point, element: &str) {
        let (mut next, mut waiting) = (Some(first), Vec::new());
        while let Some(at) = next.take().or_else(|| waiting.pop()) {
            let Ok(place) = self.clouds.binary_search_by_key(&at, |it| it.at) else { continue };
            let gas = self.clouds[place].gas;
            let Some(row) = self.table.reaction(gas, element) else { continue };
            if !self.spent.insert(at) {
                continue;
            }
            match self.result_of(row) {
                Some(result) => self.clouds[place].gas = result,
                None => self.clouds[place].volume = 0,
            }
            self.follow(at, gas, row, Cause::Direct);
            if row.chains {
                self.expose_ground(at, element, Cause::Direct);
                waiting.extend(at.sides());
            }
        }
    }

    /// All that a reaction does, besides changing what reacted.
    fn follow(&mut self, at: Point, terrain: &Terrain, row: &Row, cause: Cause) {
        row.releases.iter().for_each(|fumes| self.release(at, fumes));
        self.effects.extend((!row.then.is_empty()).then_some((at, row.then)));
        if row.told || cause == Cause::Direct {
            self.tell(at, terrain, row);
        }
    }

    fn tell(&mut self, at: Point, terrain: &Terrain, row: &Row) {
        let news =
            || Reacted { reaction: row.name.clone(), terrain: terrain.look().name().into(), at };
        let mut heroes = self.cx.world().contenders().filter(|it| it.hero().is_some());
        match self.news.iter_mut().find(|it| it.reaction == row.name) {
            None => self.news.push(news()),
            Some(told) if heroes.any(|it| it.sees(at) && !it.sees(told.at)) => *told = news(),
            Some(_) => {}
        }
    }

    fn result_of(&self, row: &Row) -> Option<&'a Terrain> {
        self.cx.content().terrains().nth(usize::from(row.result?) - 1)
    }

    /// Nothing changes on safe ground or beside it, so its doors are safe too.
    fn is_protected(&self, at: Point, row: &Row) -> bool {
        let safe = &Roles::of(self.cx.content()).safe;
        let is_safe = |at: Point| safe.is_on(self.cx.terrain(at));
        row.result.is_some() && (is_safe(at) || at.sides().into_iter().any(is_safe))
    }

    pub fn finish(mut self) -> Result<(), Fault> {
        self.move_gas();
        let mut changes: Vec<_> = std::mem::take(&mut self.changes).into_iter().collect();
        changes.retain(|(at, it)| !it.is_solid() || self.cx.world().creature_at(*at).is_none());
        // Events are witnessed as things stand, before smoke or growth hides them.
        std::mem::take(&mut self.news).into_iter().for_each(|news| self.cx.emit(news));
        self.cx.set_clouds(&self.clouds)?;
        self.cx.reshape(&changes)?;
        self.start_clocks(&changes);

        let Self { cx, mut activity, mut effects, clouds, is_turn, .. } = self;
        let gases = clouds.iter().filter(|_| is_turn).map(|it| (it.at, it.gas));
        let flies = |at| cx.world().creature_at(at).is_some_and(|it| it.has(tag::FLIER));
        let grounds = changes.iter().copied().filter(|(at, it)| it.acts_underfoot() && !flies(*at));
        effects.extend(
            gases
                .chain(grounds)
                .filter(|(_, it)| it.acts_underfoot())
                .map(|(at, it)| (at, it.effects())),
        );
        let culprits = activity.culprits.clone();
        let squares =
            || activity.squares.iter().map(|it| it.0).chain(clouds.iter().map(|it| it.at));
        activity.culprits.retain(|(layer, _)| squares().any(|at| at.z == *layer));
        if cx.world().memory::<Activity>().is_some() || activity != Activity::default() {
            cx.remember(activity);
        }
        for (at, effects) in effects {
            let by = culprits.iter().find(|(layer, _)| *layer == at.z).map(|it| it.1);
            let target = Target::square(cx.world(), at).by(by.filter(|by| cx.thing(*by).is_ok()));
            if target.who.is_some() {
                cx.apply(effects, target)?;
            }
        }
        Ok(())
    }

    fn move_gas(&mut self) {
        let mut clouds = match self.is_turn {
            true => gases::drift(self.cx.world(), self.table, &self.clouds),
            false => std::mem::take(&mut self.clouds),
        };
        clouds.append(&mut self.new_clouds);
        gases::merge(&mut clouds, |at, [one, other]| {
            let meet = |gas: &'a Terrain, with: &Terrain| {
                Some((gas, self.table.reaction(gas, with.kind())?))
            };
            let (gas, row) = meet(one, other).or_else(|| meet(other, one))?;
            if row.told {
                self.tell(at, gas, row);
            }
            self.result_of(row)
        });
        self.clouds = clouds;
    }

    /// Sets the time running for new terrain that does not last.
    fn start_clocks(&mut self, changes: &[(Point, &Terrain)]) {
        let (now, squares) = (self.cx.world().turn(), &mut self.activity.squares);
        squares.retain(|(at, _)| changes.binary_search_by_key(at, |it| it.0).is_err());
        for &(at, terrain) in changes {
            let Some(row) = self.table.reaction(terrain, TIME) else { continue };
            let turns = row.after.count(self.cx.dice()).max(1);
            let alarm = || Alarm::new(ELEMENTS).at(at).noting(terrain.kind());
            let is_left = turns > SOON
                && row.spreads.is_none()
                && self.cx.set_alarm(turns.saturating_mul(TURN), alarm()).is_ok();
            if !is_left {
                squares.push((at, now + u64::from(turns)));
            }
        }
        squares.sort_unstable();
    }
}
