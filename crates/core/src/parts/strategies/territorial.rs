//! Guards, who fight whoever comes near their post and then go back to it.

use serde::{Deserialize, Serialize};
use undelve_core::{Action, Memory, Mind, Point, Senses};

use super::hunt::{self, Trail};
use super::ways::Ways;
use super::{Habit, tactics};

/// The square that a creature guards. Unless it is given one, that is where it first acts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Post(pub Point);

impl Memory for Post {
    const NAME: &'static str = "post";
}

#[derive(Deserialize)]
pub(super) struct Territorial {
    /// How far its ground reaches from its post.
    range: u32,
    /// How far from its post it strolls.
    #[serde(default)]
    roams: u32,
    /// Whether it hunts beasts on its ground too.
    #[serde(default)]
    hunts: bool,
}

impl Habit for Territorial {
    fn choose(&self, senses: &Senses<'_>, mind: &mut Mind<'_>) -> Action {
        let (here, post) = (senses.position(), post(senses, mind));
        let trespasses = |at: Point| at.z == post.z && at.manhattan(post) <= self.range;
        let intruder =
            tactics::quarry(senses).filter(|at| trespasses(*at) || at.distance(here) <= 1);
        Trail::keep(senses, mind, intruder);
        let target =
            intruder.or_else(|| self.hunts.then(|| tactics::prey(senses, post, self.range))?);
        let action = match target {
            Some(target) => hunt::engage(senses, mind, target),
            None if here.manhattan(post) > self.roams => {
                tactics::advance(senses, mind.dice(), post)
                    .or_else(|| Ways::open(senses).approaching(here, post).step(mind.dice()))
            }
            None if self.roams == 0 => None,
            None => (Ways::open(senses).filter(|way| here.step(way).manhattan(post) <= self.roams))
                .step(mind.dice()),
        };
        action.unwrap_or(Action::Wait)
    }

    fn provoked(&self, senses: &Senses<'_>, mind: &mut Mind<'_>, range: u32) -> Action {
        post(senses, mind);
        hunt::hunt(senses, mind, range).unwrap_or_else(|| self.choose(senses, mind))
    }
}

/// One that has been led off its layer makes its stand where it is.
fn post(senses: &Senses<'_>, mind: &mut Mind<'_>) -> Point {
    let known = senses.memory::<Post>().filter(|it| it.0.z == senses.position().z);
    known.map(|it| it.0).unwrap_or_else(|| {
        mind.remember(Post(senses.position()));
        senses.position()
    })
}
