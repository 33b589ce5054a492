//! Exploring, travelling, running and resting: many plain actions for one key, until there is a
//! reason to stop.

mod explore;
mod rest;
mod run;
mod travel;
mod vigil;
mod walk;

use explore::Exploring;
use rest::Resting;
use vigil::Vigil;
use walk::Walk;

use super::freedom::check_free;
use super::memory::PlayerMemory;
use super::outlook::Outlook;
use super::stop::Stop;
use crate::action::Action;
use crate::content::Stairs;
use crate::geometry::{Direction, Point};
use crate::view::View;

/// A foe that is this many moves away stops an activity, even one that was in view when it began.
const TOO_NEAR: u32 = 2;
/// The most actions for one key.
const LONGEST: u32 = 2000;

/// What an [`Activity`] is to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Task {
    /// Visit what has not been seen on this layer.
    Explore {
        /// Whether to pick up what is wanted, and search what can be.
        gather: bool,
    },
    /// Go to a known square on any layer.
    Travel(Point),
    /// Go to the nearest known stairs, and take them.
    Climb(Stairs),
    /// Go one way, and along any corridor.
    Run(Direction),
    /// Wait until healed, and rid of what hurts or hinders.
    Rest,
}

impl Task {
    /// Exploring, and gathering on the way.
    pub const EXPLORE: Self = Self::Explore { gather: true };
}

/// A task under way. It never strikes anyone, and takes no [`risk`](super::risk).
#[derive(Clone, Debug)]
pub struct Activity {
    task: Task,
    /// The actions given so far.
    steps: u32,
    /// What the last view showed; `None` before the first action.
    vigil: Option<Vigil>,
    walk: Walk,
    exploring: Exploring,
    resting: Resting,
}

impl Activity {
    /// Begins a task.
    pub fn new(task: Task) -> Self {
        let (vigil, walk, exploring, resting) = Default::default();
        Self { task, steps: 0, vigil, walk, exploring, resting }
    }

    /// The next action. `memory` must have [noted](PlayerMemory::note) the view.
    ///
    /// # Errors
    /// The reason to stop, after which the activity is spent.
    pub fn next(&mut self, view: &View, memory: &mut PlayerMemory) -> Result<Action, Stop> {
        check_free(view)?;
        let outlook = &Outlook::new(view);
        // One step of a journey is always allowed, so that the same key can flee.
        let flees = self.steps == 0 && !matches!(self.task, Task::Explore { .. } | Task::Rest);
        if let Some(foe) = outlook.foe_within(TOO_NEAR, outlook.here).filter(|_| !flees) {
            return Err(Stop::TooNear(foe.look().definite()));
        }
        let looks_about = matches!(self.task, Task::Explore { .. } | Task::Run(_));
        let before = self.vigil.replace(Vigil::new(outlook));
        if let (Some(now), Some(before)) = (&mut self.vigil, &before) {
            now.compare(before, outlook, looks_about)?;
        }
        let moved_from = before.as_ref().map(|it| it.at);
        self.walk.flees = flees;
        let action = match self.task {
            Task::Explore { gather } => {
                let known = before.as_ref().map(|it| &it.map);
                self.exploring.next(outlook, &mut self.walk, memory, gather, known)
            }
            Task::Travel(goal) => {
                travel::to_square(outlook, &mut self.walk, memory, goal, moved_from)
            }
            Task::Climb(way) => travel::by_stairs(outlook, &mut self.walk, memory, way, moved_from),
            Task::Run(way) => {
                let way = run::heading(outlook, way, self.steps > 0)?;
                self.task = Task::Run(way);
                Ok(Action::Move(way))
            }
            Task::Rest => self.resting.next(outlook, before.as_ref().map(|it| it.health)),
        }?;
        let action = match action {
            Action::Move(way) if outlook.kindling(outlook.here.step(way)).is_some() => Action::Wait,
            action => action,
        };
        vet(outlook, memory, &action, self.task == Task::Rest)?;
        let explores = self.steps == 0 && matches!(self.task, Task::Explore { .. });
        if let Some(foe) = explores.then(|| outlook.shooter()).flatten() {
            return Err(Stop::UnderFire(foe.look().definite()));
        }
        self.steps += 1;
        if self.steps > LONGEST { Err(Stop::Paused) } else { Ok(action) }
    }
}

/// Refuses an action that the viewer's conditions would spoil, or that lets them do their worst.
fn vet(
    outlook: &Outlook<'_>,
    memory: &mut PlayerMemory,
    action: &Action,
    resting: bool,
) -> Result<(), Stop> {
    let tags = &outlook.view.hints().tags;
    let helpless = outlook.hindrance(&tags.helpless);
    let steps = matches!(action, Action::Move(_));
    let walks = steps || matches!(action, Action::Ascend | Action::Descend);
    memory.knows_of_cure &= outlook.worst_ailment().is_some();
    let hindered = (helpless.clone().filter(|_| !resting).map(Stop::Helpless))
        .or_else(|| outlook.hindrance(&tags.rooted).filter(|_| walks).map(Stop::Rooted))
        .or_else(|| outlook.hindrance(&tags.erratic).filter(|_| steps).map(Stop::Erratic));
    let mut cure = || {
        let stop = outlook.curable_ailment().filter(|_| helpless.is_none())?;
        (!std::mem::replace(&mut memory.knows_of_cure, true)).then_some(stop)
    };
    // Getting off a hazard comes before seeing to an ailment.
    let escapes = steps && outlook.danger(outlook.here).is_some();
    let stop = hindered
        .or_else(|| (!escapes).then(|| outlook.fatal_ailment().or_else(&mut cure))?)
        .or_else(|| outlook.risk(action).map(|it| Stop::Risky(it.of)));
    stop.map_or(Ok(()), Err)
}
