//! A square that the keys and the pointer move.

use undelve_core::{Point, Size};

use crate::input::{Control, Input, KeyCode, Keymap, Target};

/// How far a run key moves it.
const LEAP: i32 = 8;

/// A square that the keys and the pointer move.
#[derive(Clone, Copy, Debug)]
pub struct Cursor {
    pub at: Point,
    /// Whether the pointer put it there, so that the map must hold still.
    pub pointed: bool,
}

impl Cursor {
    pub fn new(at: Point) -> Self {
        Self { at, pointed: false }
    }

    /// Moves, or goes to the next of some stops. Says whether that is what the input was for.
    pub fn input(&mut self, input: Input, stops: &[Point], world: Size, keymap: &Keymap) -> bool {
        let place = stops.iter().position(|it| it.on_layer(self.at.z) == self.at);
        let stop = |index: usize| stops.get(index % stops.len().max(1)).copied();
        let to = match (input.target(), input.code(), keymap.control(input)) {
            (Some(Target::Square(at)), ..) => Some(at),
            (_, Some(KeyCode::Tab | KeyCode::Char('+' | ' ')), _) => {
                stop(place.map_or(0, |it| it + 1))
            }
            (_, Some(KeyCode::BackTab | KeyCode::Char('-')), _) => {
                stop((place.unwrap_or(0) + stops.len()).saturating_sub(1))
            }
            (.., Some(Control::Move(way))) => Some(self.at.step(way)),
            (.., Some(Control::Run(way))) => {
                Some(self.at.offset(way.delta().0 * LEAP, way.delta().1 * LEAP))
            }
            _ => None,
        };
        let Some(Point { x, y, z }) = to else { return false };
        self.at = Point::new(x.clamp(0, world.width() - 1), y.clamp(0, world.height() - 1), z);
        self.pointed = input.key().is_none();
        true
    }
}
