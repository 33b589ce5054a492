//! A stretch of a game as a moving picture.

mod cast;
#[cfg(feature = "gif")]
mod gif;

use std::io::{self, Write};
use std::ops::RangeInclusive;
use std::sync::Arc;
use std::time::Duration;

use undelve_core::show::{line, palette};
use undelve_core::{Game, Outcome, Point, Registry, Sources, View};
use undelve_display::cells::{Areas, Buffer, Canvas};
use undelve_display::{Overlay, Theme, Viewer};

use crate::progress::{Cancelled, Progress};
use crate::timeline::Timeline;
use crate::viewpoint::Viewpoint;

/// A stretch of a timeline, ready to be written as an asciicast or a GIF. Each moment is a frame, and
/// a recall runs the frames that it erases backward.
#[derive(Clone, Debug)]
pub struct Film<'a> {
    timeline: &'a Timeline,
    moments: RangeInclusive<usize>,
    viewpoint: Viewpoint,
    size: (u16, u16),
    frame: Duration,
    game: Arc<Game>,
}

impl<'a> Film<'a> {
    /// The columns that a film can have.
    pub const COLUMNS: RangeInclusive<u16> = 40..=300;
    /// The rows that a film can have.
    pub const ROWS: RangeInclusive<u16> = 12..=100;
    /// The actions a second that a film can show. No browser plays a GIF faster.
    pub const SPEEDS: RangeInclusive<u16> = 1..=50;

    /// The whole timeline through the first hero's eyes, 80 × 24, at 10 actions a second.
    pub fn new(timeline: &'a Timeline) -> Self {
        Self {
            timeline,
            moments: 0..=timeline.len(),
            viewpoint: Viewpoint::default(),
            size: (80, 24),
            frame: Duration::from_millis(100),
            game: Game::new("", Registry::new(), Sources::new()).into(),
        }
    }

    /// Only these moments, of those that the timeline has.
    #[must_use]
    pub fn moments(self, moments: RangeInclusive<usize>) -> Self {
        let last = *moments.end().min(&self.timeline.len());
        Self { moments: last.min(*moments.start())..=last, ..self }
    }

    /// Through other eyes. While there is no such creature, everything is shown.
    #[must_use]
    pub fn seen_by(self, viewpoint: Viewpoint) -> Self {
        Self { viewpoint, ..self }
    }

    /// Another size, brought within [`Film::COLUMNS`] and [`Film::ROWS`].
    #[must_use]
    pub fn size(self, columns: u16, rows: u16) -> Self {
        Self { size: (within(columns, Self::COLUMNS), within(rows, Self::ROWS)), ..self }
    }

    /// So many actions a second, brought within [`Film::SPEEDS`].
    #[must_use]
    pub fn speed(self, speed: u16) -> Self {
        Self { frame: Duration::from_secs(1) / within(speed, Self::SPEEDS).into(), ..self }
    }

    /// With a game's own panel and words, as its players see them.
    #[must_use]
    pub fn shown_as(self, game: &Game) -> Self {
        Self { game: game.clone().into(), ..self }
    }

    /// Writes an asciicast v2 file, counting each moment as progress.
    ///
    /// # Errors
    ///
    /// If the writer fails, or the progress is cancelled.
    pub fn write_cast(&self, to: impl Write, progress: &Progress) -> io::Result<()> {
        let mut cast = cast::Cast::new(to, self.size, self.timeline.log().start().world().seed())?;
        self.frames(Theme::default(), progress, |screen, time| cast.add(screen, time))?;
        cast.finish()
    }

    /// Writes a looping GIF, counting each moment as progress.
    ///
    /// # Errors
    ///
    /// If the writer fails, or the progress is cancelled.
    #[cfg(feature = "gif")]
    pub fn write_gif(&self, to: impl Write, progress: &Progress) -> io::Result<()> {
        let mut gif = gif::Gif::new(to, self.size)?;
        let glyphs = Theme { ascii: true, ..Theme::default() };
        self.frames(glyphs, progress, |screen, time| gif.add(screen, time))?;
        gif.finish()
    }

    /// Gives each frame, and how long it stays. The map's glyphs are chosen for a theme.
    fn frames(
        &self,
        glyphs: Theme,
        progress: &Progress,
        mut frame: impl FnMut(Buffer, Duration) -> io::Result<()>,
    ) -> io::Result<()> {
        let (first, last) = (*self.moments.start(), *self.moments.end());
        let mut viewer = Viewer::new(self.game.clone());
        viewer.catalogue = self.timeline.log().start().ruleset().catalogue().into();
        let mut centre = None;
        let mut paint = |viewer: &Viewer, at: Point, overlay| {
            let mut canvas = Canvas::new(self.size, glyphs);
            let map = Areas::of(canvas.area()).map;
            // The map stays still until the viewer nears its edge, which is calmer and packs better.
            let is_near = |it: &Point| {
                let (across, down) = (it.x.abs_diff(at.x), it.y.abs_diff(at.y));
                it.z == at.z && across <= (map.width / 4).into() && down <= (map.height / 4).into()
            };
            centre = centre.filter(is_near).or(Some(at));
            canvas.picture(
                canvas.area(),
                &viewer.picture(Overlay { centre, ..overlay }, glyphs, None),
            );
            canvas.theme = Theme::default();
            canvas.finish()
        };
        progress.add_to_total(last - first + 1);
        for moment in first..=last {
            if progress.is_cancelled() {
                return Err(io::Error::other(Cancelled));
            }
            let erasure = self.timeline.erasures().iter().find(|it| it.recall == moment);
            if let Some(erasure) = erasure.filter(|_| moment > first) {
                let back = std::iter::successors(Some(moment - 1), |it| self.timeline.before(*it));
                for (index, erased) in back.take_while(|it| *it > erasure.back_to).enumerate() {
                    let time = if index == 0 { PAUSE } else { self.frame.min(REWIND_FRAME) };
                    let (past, told) =
                        (self.view(erased), line("<< Time runs backward.", palette::TIME));
                    let at = past.position();
                    let overlay = Overlay {
                        past: Some(past.into()),
                        prompt: vec![told],
                        ..Overlay::default()
                    };
                    viewer.cut();
                    frame(paint(&viewer, at, overlay), time)?;
                }
            }
            let view = self.view(moment);
            let pause = erasure.is_some() || *view.outcome() != Outcome::Playing;
            let time = if pause { self.frame.max(PAUSE) } else { self.frame };
            let at = view.position();
            if view.notices().iter().any(|it| !it.text().is_empty()) {
                viewer.messages.mark_read();
            }
            viewer.show_still(view);
            frame(
                paint(&viewer, at, Overlay::default()),
                if moment == last { LAST_FRAME } else { time },
            )?;
            progress.advance(1);
        }
        Ok(())
    }

    fn view(&self, moment: usize) -> View {
        let state = self.timeline.seek(moment);
        let view = self.viewpoint.view(&state).or_else(|| Viewpoint::Everything.view(&state));
        view.unwrap_or_else(|| state.overview(state.world().start()))
    }
}

const REWIND_FRAME: Duration = Duration::from_millis(50);
const PAUSE: Duration = Duration::from_millis(700);
const LAST_FRAME: Duration = Duration::from_secs(2);

fn within(value: u16, range: RangeInclusive<u16>) -> u16 {
    value.clamp(*range.start(), *range.end())
}
