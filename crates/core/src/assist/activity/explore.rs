//! Visiting what has not been seen, and picking up what is wanted.

use std::collections::BTreeSet;

use super::super::memory::PlayerMemory;
use super::super::outlook::Outlook;
use super::super::stop::Stop;
use super::walk::Walk;
use crate::action::{Action, Command};
use crate::geometry::Point;
use crate::navigate::Navigator;
use crate::view::{Map, Sighting};

#[derive(Clone, Debug, Default)]
pub(super) struct Exploring {
    /// Squares with something wanted that there was no way to, when last looked for.
    deferred: BTreeSet<Point>,
    /// Squares on which taking or using what is wanted did nothing.
    fruitless: BTreeSet<Point>,
    /// What lay underfoot when the last action was to take or use some of it.
    handled: Vec<Sighting>,
}

impl Exploring {
    /// `known` is the map as it was before the last action.
    pub fn next(
        &mut self,
        outlook: &Outlook<'_>,
        walk: &mut Walk,
        memory: &PlayerMemory,
        gather: bool,
        known: Option<&Map>,
    ) -> Result<Action, Stop> {
        let (view, here, map) = (outlook.view, outlook.here, outlook.view.map());
        if let Some(step) = outlook.escape()?.and_then(|it| it.follow(view)) {
            walk.forget();
            return Ok(step);
        }
        if let Some(action) = walk.put_back(outlook, memory) {
            return Ok(action);
        }
        let items = memory.items_on(here.z).filter(|it| gather && outlook.wants(it));
        let (fitting, surplus): (Vec<_>, Vec<_>) =
            items.map(|it| &it.item).partition(|it| outlook.has_room_for(it));
        let is_new = |it: &&&Sighting| known.is_some_and(|map| !map.is_discovered(it.position()));
        if let Some(item) = surplus.iter().find(is_new) {
            return Err(Stop::NoRoom(item.look().definite()));
        }
        let scenery =
            map.fixtures_on(here.z).filter(|(_, it)| gather && outlook.verb_for(it).is_some());
        let mut wanted: BTreeSet<_> =
            fitting.iter().map(|it| it.position()).chain(scenery.map(|(at, _)| at)).collect();
        if let Some(action) = wanted.contains(&here).then(|| self.handle(outlook, memory)).flatten()
        {
            return Ok(action);
        }
        self.handled.clear();
        wanted.retain(|at| !self.fruitless.contains(at));

        let fresh = &wanted - &self.deferred;
        let is_goal = |at| at != here && (wanted.contains(&at) || map.is_frontier(at));
        let holds = |goal| wanted.contains(&goal) || (fresh.is_empty() && is_goal(goal));
        if !walk.goal().is_some_and(holds) {
            walk.forget();
        }
        if !fresh.is_empty() {
            if let Some(action) =
                walk.next(outlook, memory, &|it| it.nearest(|at| fresh.contains(&at)))?
            {
                return Ok(action);
            }
            self.deferred.extend(fresh);
        }
        let search = |navigator: &Navigator<'_>| navigator.nearest(is_goal);
        walk.next(outlook, memory, &search)?.ok_or_else(|| {
            match outlook.hazard_on_the_way(&search) {
                Some(hazard) => Stop::Beyond(hazard.indefinite()),
                None => self.what_is_left(outlook, &surplus),
            }
        })
    }

    /// Takes or uses something wanted underfoot, unless the last try changed nothing.
    fn handle(&mut self, outlook: &Outlook<'_>, memory: &PlayerMemory) -> Option<Action> {
        let (view, here) = (outlook.view, outlook.here);
        let takes = (0..).zip(memory.pile(here)).filter(|(_, it)| outlook.wants(it));
        let verbs = view.map().fixtures_at(here).filter_map(|it| outlook.verb_for(it));
        let action = (takes.map(|(which, _)| Action::Take(which)))
            .chain(verbs.map(|verb| Command::new(verb).into()))
            .find(|it| view.is_legal(it));
        let before = std::mem::replace(&mut self.handled, view.things_at(here).cloned().collect());
        let action = action.filter(|_| before != self.handled && !self.fruitless.contains(&here));
        if action.is_none() {
            self.fruitless.insert(here);
        }
        action
    }

    fn what_is_left(&self, outlook: &Outlook<'_>, surplus: &[&Sighting]) -> Stop {
        let (view, navigator) = (outlook.view, outlook.navigator());
        let lying_at = |at| surplus.iter().find(|it| it.position() == at);
        let reached = surplus.first().and_then(|_| navigator.nearest(|at| lying_at(at).is_some()));
        if let Some(item) = reached.and_then(|it| lying_at(it.goal())) {
            return Stop::NoRoom(item.look().definite());
        }
        let shown = |at: &Point| {
            let thing = view.things_at(*at).next().map(Sighting::look);
            thing.or_else(|| view.top(*at)).map(|it| it.definite())
        };
        if let Some(name) = self.fruitless.iter().find_map(shown) {
            return Stop::Unusable(name);
        }
        let mut fixtures = view.map().fixtures_on(outlook.here.z).map(|(_, it)| it);
        let opener = fixtures.find(|it| view.hints_on(it.kind()).is_some_and(|it| it.opens_ways));
        Stop::Explored { opener: opener.map(|it| it.look().counted(1)) }
    }
}
