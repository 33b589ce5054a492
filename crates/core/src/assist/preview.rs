//! What an aimed command would do at first to the ground and the air, as far as the viewer knows them.

use crate::content::Consequence;
use crate::geometry::Point;
use crate::sight;
use crate::view::View;

/// No preview reaches further, whatever the hints say.
const WIDEST: u32 = 8;

pub(super) struct Preview<'a> {
    pub view: &'a View,
    /// Where the command would take effect.
    pub end: Point,
    pub area: Vec<Point>,
    pub reactions: Vec<String>,
    /// The squares that an element has changed, so that what a second would do there is unknown.
    pub changed: Vec<Point>,
}

impl Preview<'_> {
    pub fn add(&mut self, consequences: &[Consequence]) {
        let view = self.view;
        for it in consequences {
            match it {
                Consequence::Shot { then, .. } => self.add(then),
                Consequence::Expose { element, radius } => {
                    let mut squares = self.around(*radius);
                    squares.retain(|at| !self.changed.contains(at));
                    for at in squares {
                        let there = [view.cloud_at(at).map(|it| it.gas), view.map().terrain(at)];
                        for terrain in there.into_iter().flatten() {
                            let hints = view.changes_of(terrain);
                            if let Some(words) = hints.and_then(|it| it.reactions.get(element)) {
                                self.note(at, format!("{}: {words}", terrain.look().name()));
                                self.changed.push(at);
                            }
                        }
                    }
                }
                Consequence::Release { gas, radius } => {
                    let Some(gas) = view.map().palette.terrain_called(gas) else { continue };
                    let is_open = |at| view.map().terrain(at).is_some_and(|it| !it.is_solid());
                    for at in self.around(*radius) {
                        if at.manhattan(self.end) <= *radius && is_open(at) {
                            self.note(at, format!("it lets out {}", gas.look().counted(1)));
                        }
                    }
                }
                _ => {}
            }
        }
    }

    /// The squares that nothing solid shelters, nearest first.
    fn around(&self, radius: u32) -> Vec<Point> {
        let (end, reach) = (self.end, radius.min(WIDEST).cast_signed());
        let is_open = |at| self.view.map().terrain(at).is_some_and(|it| !it.is_solid());
        let squares =
            (-reach..=reach).flat_map(|dy| (-reach..=reach).map(move |dx| end.offset(dx, dy)));
        let mut squares: Vec<_> = squares.filter(|at| sight::sees(end, *at, is_open)).collect();
        squares.sort_unstable_by_key(|at| (at.manhattan(end), *at));
        squares
    }

    fn note(&mut self, at: Point, reaction: String) {
        if !self.area.contains(&at) {
            self.area.push(at);
        }
        if !self.reactions.contains(&reaction) {
            self.reactions.push(reaction);
        }
    }
}
