//! Where an aimed command would go, and whom it would catch.

use super::outlook::Outlook;
use super::preview::Preview;
use crate::action::Command;
use crate::content::{Consequence, Footing, Usage};
use crate::geometry::Point;
use crate::sight;
use crate::view::{Sighting, View};

/// The course of an aimed command, as far as the viewer can tell.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Trajectory<'a> {
    /// The squares from the viewer to the aim, without the viewer's own.
    pub squares: Vec<Point>,
    /// How many of them it would get to.
    pub reached: usize,
    /// How far it can be aimed, if the game says.
    pub range: Option<u32>,
    /// Whoever would stop it short of the aim.
    pub obstacle: Option<&'a Sighting>,
    /// A friend whom it would hurt.
    pub friend: Option<&'a Sighting>,
    /// Whether it would hurt the viewer.
    pub backfires: bool,
    /// Where it would carry the viewer.
    pub landing: Option<Point>,
    /// The known squares around its end that it would do something to.
    pub area: Vec<Point>,
    /// What it would do to the ground and the air at first, as "straw: burns fast", nearest first.
    pub reactions: Vec<String>,
}

impl<'a> Trajectory<'a> {
    /// `None` if the command is not aimed.
    pub fn of(view: &'a View, command: &Command) -> Option<Self> {
        let (aim, usage) = (command.aim()?, usage(view, command));
        let consequences = usage.map_or(&[][..], |it| &it.then);
        let flight = consequences.iter().find_map(|it| match it {
            Consequence::Shot { range, then, .. } => Some((*range, &then[..])),
            _ => None,
        });
        let aimed = usage.map(|it| it.range).filter(|range| *range > 0);
        let range = aimed.into_iter().chain(flight.map(|(range, _)| range)).min();
        let (here, map, squares) = (view.position(), view.map(), line(view, aim));

        let passes = |at: &&Point| {
            here.distance(**at) <= range.unwrap_or(u32::MAX)
                && map.terrain(**at).is_some_and(|it| !it.is_solid())
        };
        let open = squares.iter().take_while(passes).count();
        let open = open.min(flight.map_or(usize::MAX, |(range, _)| range as usize));
        // What is not declared is taken to fly, as most aimed things do.
        let flies = flight.is_some() || usage.is_none();
        let struck = squares[..open].iter().position(|at| flies && view.creature_at(*at).is_some());
        let reached = struck.map_or(open, |place| place + 1);
        let end = squares[..reached].last().copied().unwrap_or(here);
        let victim = view.creature_at(end).filter(|_| end != here);

        let mut bursts = Vec::new();
        gather_bursts(view, consequences, &mut bursts);
        let sheltered = |at| map.terrain(at).is_some_and(|it| it.is_solid());
        let caught = |at: Point, radius| {
            at.distance(end) <= radius && sight::sees(end, at, |at| !sheltered(at))
        };
        let hurt = |friend: &&Sighting| {
            (friend.position() == end && view.is_harmful(consequences))
                || bursts
                    .iter()
                    .any(|it| !it.spares_friends && caught(friend.position(), it.radius))
        };
        let backfires = |it: &Burst<'_>| {
            !it.spares_user && caught(here, it.radius) && view.would_suffer(it.then, false)
        };
        let body = Outlook::new(view).body;
        let bears = |at: &Point| {
            view.creature_at(*at).is_none()
                && map.terrain(*at).is_some_and(|it| it.footing().suits(body))
        };
        let dashes = consequences.contains(&Consequence::Dash);
        let (area, reactions, changed) = Default::default();
        let mut preview = Preview { view, end, area, reactions, changed };
        preview.add(consequences);
        Some(Self {
            area: preview.area,
            reactions: preview.reactions,
            reached,
            range,
            obstacle: victim.filter(|_| end != aim),
            friend: view.creatures().iter().filter(|it| it.is_friend()).find(hurt),
            backfires: bursts.iter().any(backfires),
            landing: squares[..reached].iter().copied().rfind(bears).filter(|_| dashes),
            squares,
        })
    }

    /// Whether it would get to the aim.
    pub fn arrives(&self) -> bool {
        self.reached == self.squares.len()
    }

    /// Its [reactions](Trajectory::reactions) as sentences, if it has any.
    pub fn forecast(&self) -> Option<String> {
        let sentences = self.reactions.iter().map(|it| crate::show::capital(it) + ".");
        Some(sentences.collect::<Vec<_>>().join(" ")).filter(|it| !it.is_empty())
    }

    /// What to tell the player before they let fly, as a sentence.
    pub fn warning(&self, view: &View) -> Option<String> {
        let named = |it: &Sighting| crate::show::capital(&it.look().definite());
        let distance = self.squares.last().map_or(0, |aim| aim.distance(view.position()));
        match (self.range.filter(|range| distance > *range), self.friend, self.obstacle) {
            (Some(range), ..) => Some(format!("That is out of range: it reaches {range}.")),
            (_, Some(friend), _) => Some(format!("{} would be hit.", named(friend))),
            _ if self.backfires => Some("You would be caught in it.".into()),
            (.., Some(obstacle)) => Some(format!("{} is in the way.", named(obstacle))),
            _ => (!self.arrives()).then(|| "It will not get that far.".into()),
        }
    }
}

/// What the hints say that a command does.
pub(super) fn usage<'a>(view: &'a View, command: &Command) -> Option<&'a Usage> {
    let item = command.slot().and_then(|slot| view.hints_on(view.item(slot)?.kind()));
    item.and_then(|it| it.uses.get(command.verb())).or(view.hints().verbs.get(command.verb()))
}

/// The squares that a missile crosses. It changes layer only through a drop.
fn line(view: &View, aim: Point) -> Vec<Point> {
    let (here, map) = (view.position(), view.map());
    let upper = here.z.min(aim.z);
    let (start, end) = (here.on_layer(upper), aim.on_layer(upper));
    let clear = |at| map.terrain(at).is_some_and(|it| !it.is_opaque());
    let through = |at| map.terrain(at).is_some_and(|it| it.footing() == Footing::Drop);
    let mut squares = sight::line(start, end, clear);
    squares.splice(..0, (start != here).then_some(start));
    squares.extend((end != aim && through(end)).then_some(aim));
    squares
}

struct Burst<'a> {
    radius: u32,
    spares_user: bool,
    spares_friends: bool,
    then: &'a [Consequence],
}

/// The harmful bursts where a command ends.
fn gather_bursts<'a>(view: &View, consequences: &'a [Consequence], bursts: &mut Vec<Burst<'a>>) {
    for it in consequences {
        match *it {
            Consequence::Shot { ref then, .. } => gather_bursts(view, then, bursts),
            Consequence::Burst { radius, spares_user, spares_friends, ref then }
                if view.is_harmful(then) =>
            {
                bursts.push(Burst { radius, spares_user, spares_friends, then });
            }
            _ => {}
        }
    }
}
