//! One key's worth of fighting: a blow, a shot, or a step toward a foe.

use super::aim::{Trajectory, usage};
use super::freedom::check_free;
use super::outlook::{Outlook, is_dying};
use super::stop::Stop;
use crate::action::Action;
use crate::content::Consequence;
use crate::view::{Sighting, View};

/// The sensible next move against the foes in sight: a blow at the weakest neighbour, a cheap shot
/// from worn gear, or a step toward the nearest. A dearer shot is for a foe that cannot be walked
/// up to.
///
/// # Errors
/// The reason that there is none. It takes no [`risk`](super::risk), and does not carry a hero who
/// is nearly dead further into a fight.
pub fn fight(view: &View) -> Result<Action, Stop> {
    check_free(view)?;
    let outlook = Outlook::new(view);
    let foes = outlook.opponents()?;
    let tags = &view.hints().tags;
    if outlook.hindrance(&tags.helpless).is_some() {
        return Ok(Action::Wait);
    }
    let rooted = outlook.hindrance(&tags.rooted);
    let step = |foe: &Sighting| outlook.step_toward(foe).filter(|_| rooted.is_none());
    let against = |foe: &&Sighting| {
        // One that keeps its distance is never caught on foot.
        let shy = || outlook.tolerance(foe).and_then(|_| outlook.shot_at(foe, false));
        (outlook.shot_at(foe, true).or_else(shy))
            .or_else(|| step(foe))
            .or_else(|| outlook.shot_at(foe, false))
    };
    let blows = foes.iter().filter_map(|foe| Some((foe.health(), outlook.blow_at(foe)?)));
    let blow = blows.min_by_key(|(health, _)| *health).map(|(_, blow)| blow);
    let Some(action) = blow.or_else(|| foes.iter().find_map(against)) else {
        let out_of_reach = || Stop::OutOfReach(foes[0].look().definite());
        return Err(rooted.map_or_else(out_of_reach, Stop::Rooted));
    };
    outlook.risk(&action).map_or(Ok(action), |risk| Err(Stop::Risky(risk.of)))
}

impl<'a> Outlook<'a> {
    /// The foes to fight, of which there is at least one: the threats, and then the rest.
    fn opponents(&self) -> Result<Vec<&'a Sighting>, Stop> {
        let (me, threats) = (self.view.me(), self.threats());
        let mut foes: Vec<_> = self.view.foes().collect();
        if foes.is_empty() {
            return Err(Stop::NoFoe);
        }
        foes.retain(|it| !self.is_safe_ground(it.position()));
        if foes.is_empty() {
            return Err(Stop::SafeGround);
        }
        // What only keeps a wounded hero from mending may be fought, if it is the frailer.
        foes.retain(|it| !is_dying(me) || (threats.is_empty() && it.health() < me.health()));
        foes.sort_by_key(|foe| !threats.iter().any(|it| it.position() == foe.position()));
        let penned = |foe: &&Sighting| self.blow_at(foe).is_some();
        match foes.first() {
            None => Err(Stop::TooHurt),
            Some(_) if self.is_safe_ground(self.here) && foes.iter().any(penned) => {
                Err(Stop::SafeGround)
            }
            Some(_) => Ok(foes),
        }
    }

    fn blow_at(&self, foe: &Sighting) -> Option<Action> {
        let way = self.here.direction_to(foe.position())?;
        let blow = Action::Move(way);
        (self.here.step(way) == foe.position() && self.view.is_legal(&blow)).then_some(blow)
    }

    /// A shot from worn gear that would get to a foe, and hurt no one else that matters.
    fn shot_at(&self, foe: &Sighting, only_cheap: bool) -> Option<Action> {
        let (view, aim) = (self.view, foe.position());
        let aimable = view.map().is_in_line(aim) && !self.is_safe_ground(self.here);
        view.legal_actions().iter().filter(|_| aimable).find_map(|action| {
            let Action::Do(command) = action else { return None };
            let worn = view.item(command.slot()?).filter(|it| it.is_worn())?;
            // What the verb does with any item, such as throwing it, is not the gear's own attack.
            view.hints_on(worn.kind())?.uses.get(command.verb())?;
            let usage = usage(view, command).filter(|it| it.cheap || !only_cheap)?;
            let shoots = usage.then.iter().any(|it| matches!(it, Consequence::Shot { .. }));
            let command = command.clone().aimed_at(aim);
            let course = Trajectory::of(view, &command)?;
            let clean = course.arrives() && course.friend.is_none() && !course.backfires;
            (shoots && clean && view.is_harmful(&usage.then)).then(|| command.into())
        })
    }

    fn step_toward(&self, foe: &Sighting) -> Option<Action> {
        let (view, goal) = (self.view, foe.position());
        let others = view.creatures().iter().filter(|it| it.position() != goal && !self.yields(it));
        let beside = others.map(Sighting::position).filter(|at| at.distance(self.here) == 1);
        let navigator = self.navigator().avoiding(beside);
        let journey = (goal.z == self.here.z).then(|| self.way_to(&navigator, goal))??;
        journey.follow(view).filter(|step| view.is_legal(step))
    }
}
