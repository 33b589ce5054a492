//! Short animations over the map. Each is a function of time alone, so any can be dropped at once.

use std::time::Duration;

use undelve_core::content::{Colour, Look};
use undelve_core::show::{Presenter, palette};
use undelve_core::{Point, Role, Tone, View};

use super::tile::{Tile, noise};
use crate::shade::Shade;
use crate::theme::Theme;

const FLASH: Duration = Duration::from_millis(260);
const FADE: Duration = Duration::from_millis(900);
/// The time that a missile takes to cross a square.
const FLIGHT: Duration = Duration::from_millis(28);

/// The animations that are running.
#[derive(Clone, Debug, Default)]
pub struct Effects(Vec<Effect>);

#[derive(Clone, Debug)]
struct Effect {
    start: Duration,
    length: Duration,
    at: Point,
    kind: Kind,
}

#[derive(Clone, Debug)]
enum Kind {
    /// The map appears outward from the square, which shows throughout.
    Fade,
    Flash(Colour),
    Missile(Look),
}

impl Effects {
    /// Stops them all.
    pub fn cut(&mut self) {
        self.0.clear();
    }

    /// Fades the map in around a square.
    pub fn fade_in(&mut self, around: Point, now: Duration, quickly: bool) {
        let length = if quickly { FADE / 3 } else { FADE };
        self.0.push(Effect { start: now, length, at: around, kind: Kind::Fade });
    }

    /// Acts out a view's notices in their order.
    pub fn enact(&mut self, view: &View, presenter: &dyn Presenter, now: Duration) {
        self.0.retain(|it| it.start + it.length > now);
        let mut start = now;
        for notice in view.notices().iter().take(200) {
            let Some(at) = notice.at() else { continue };
            let kind = match (notice.missile(), notice.tone(), notice.kind()) {
                (Some(look), ..) => Kind::Missile(look.clone()),
                (_, Tone::Bad, _) if notice.role() == Role::Target => {
                    Kind::Flash(Colour(230, 30, 30))
                }
                (_, _, "healed") => Kind::Flash(Colour(60, 190, 90)),
                (_, _, "hit" | "harmed" | "died") => Kind::Flash(Colour(235, 150, 70)),
                (_, _, "afflicted") => Kind::Flash(Colour(160, 90, 210)),
                _ => match presenter.flash(notice) {
                    Some(colour) => Kind::Flash(colour),
                    None => continue,
                },
            };
            let flies = matches!(kind, Kind::Missile(_));
            self.0.push(Effect { start, length: if flies { FLIGHT * 4 } else { FLASH }, at, kind });
            start += if flies { FLIGHT } else { Duration::ZERO };
        }
    }

    /// Whether a later frame would differ.
    pub fn is_running(&self, now: Duration) -> bool {
        self.0.iter().any(|it| now < it.start + it.length)
    }

    /// A square with all that is happening to it.
    pub fn apply(&self, mut tile: Tile, at: Point, now: Duration, theme: Theme) -> Tile {
        for effect in &self.0 {
            let age = now.checked_sub(effect.start).filter(|age| *age < effect.length);
            let Some(done) = age.map(|age| age.div_duration_f32(effect.length)) else { continue };
            match &effect.kind {
                Kind::Fade if at != effect.at => {
                    let far =
                        ((at.x - effect.at.x) as f32 * 0.6).hypot((at.y - effect.at.y) as f32);
                    let light = done * 4.0 - (far / 5.0).min(2.4) - noise(at, 9) * 0.6;
                    tile = if light > 0.2 { tile.lit(light) } else { Tile::BLANK };
                }
                Kind::Flash(colour) if at == effect.at => tile.bg = colour.mix(tile.bg, done),
                Kind::Missile(look) if at == effect.at => {
                    let colour = palette::legible(look.colour());
                    if done < 0.4 {
                        tile = tile.showing(theme.glyph(look), colour);
                    }
                    tile.bg = tile.bg.mix(colour, 0.4 * (1.0 - done));
                }
                _ => {}
            }
        }
        tile
    }
}
