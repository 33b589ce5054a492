//! Views, one after another, as pictures. It does not care where they come from.

use std::sync::Arc;
use std::time::Duration;

use undelve_core::assist::EchoPath;
use undelve_core::content::Colour;
use undelve_core::show::Line;
use undelve_core::{Catalogue, Game, Point, View};

use crate::describe::Describer;
use crate::map::{Effects, MapPicture, ripples};
use crate::messages::{MessageLog, Messages};
use crate::panel::Panel;
use crate::rewind::Rewind;
use crate::theme::Theme;

/// The time between frames of an effect, and of scenery that only ripples.
const QUICK: Duration = Duration::from_millis(16);
const GENTLE: Duration = Duration::from_millis(110);

/// The view on show, with its messages and animations.
///
/// Its methods take a `clock`: the time, or `None` if nothing is to move.
#[derive(Clone, Debug)]
pub struct Viewer {
    /// Help for the content.
    pub catalogue: Arc<Catalogue>,
    /// The messages.
    pub messages: MessageLog,
    game: Arc<Game>,
    view: Option<Arc<View>>,
    effects: Effects,
    rewind: Rewind,
}

/// What a screen adds to one [`Picture`].
#[derive(Clone, Debug, Default)]
pub struct Overlay {
    /// A view from the past, to draw instead of the present.
    pub past: Option<Arc<View>>,
    /// Where to centre the map, and on which layer, if not on the viewer.
    pub centre: Option<Point>,
    /// A square to mark.
    pub cursor: Option<Point>,
    /// Whether the map scrolls to the cursor, as it must not for the mouse.
    pub follow: bool,
    /// Squares to tint, such as a route.
    pub marks: Vec<(Point, Colour)>,
    /// A figure that is not in the game, such as the hero of a log that is being raced.
    pub ghost: Option<Point>,
    /// Lines for the side panel, below the hero's sheet.
    pub aside: Vec<Line>,
    /// Lines to show instead of the side panel.
    pub card: Vec<Line>,
    /// Lines to show below the messages.
    pub prompt: Vec<Line>,
}

/// A game at one instant.
#[derive(Clone, Debug)]
pub struct Picture {
    /// The map, once there is a view.
    pub map: Option<MapPicture>,
    /// What is beside it.
    pub panel: Panel,
    /// Lines that take the panel's place, if there are any.
    pub card: Vec<Line>,
    /// What is below it.
    pub messages: Messages,
}

impl Viewer {
    /// With nothing on show.
    pub fn new(game: Arc<Game>) -> Self {
        let (catalogue, messages, view, effects, rewind) = Default::default();
        Self { catalogue, messages, game, view, effects, rewind }
    }

    /// The view on show.
    pub fn view(&self) -> Option<&Arc<View>> {
        self.view.as_ref()
    }

    /// Words for the view on show.
    pub fn describer(&self) -> Option<Describer<'_>> {
        Some(Describer { view: self.view()?, catalogue: &self.catalogue, game: &self.game })
    }

    /// Shows the next view: tells its notices, acts them out, and runs time backward after a recall.
    pub fn show(&mut self, view: View, clock: Option<Duration>) {
        match (&self.view, clock) {
            (Some(last), _) if last.recalls() < view.recalls() => {
                self.rewind.recall(last, &view, clock);
            }
            (Some(last), Some(now)) if last.position().z != view.position().z => {
                self.effects.fade_in(view.position(), now, true);
            }
            (None, Some(now)) => self.effects.fade_in(view.position(), now, false),
            _ => {}
        }
        if let Some(now) = clock {
            self.effects.enact(&view, self.game.presenter(), now);
        }
        self.messages.witness(view.turn(), view.notices());
        self.rewind.keep(self.view.insert(view.into()));
    }

    /// Shows the next view as a still, in which each blow flashes.
    pub fn show_still(&mut self, view: View) {
        self.effects.cut();
        self.effects.enact(&view, self.game.presenter(), Duration::ZERO);
        self.show(view, None);
    }

    /// Shows a view that does not follow from the last, as after a seek. Its notices are not told.
    pub fn jump_to(&mut self, view: View) {
        (self.effects, self.rewind) = Default::default();
        self.view = Some(view.into());
    }

    /// Takes note of an earlier view, which a recall may run backward through.
    pub fn keep(&mut self, past: &Arc<View>) {
        self.rewind.keep(past);
    }

    /// Ends every animation, as any key does.
    pub fn cut(&mut self) {
        self.effects.cut();
        self.rewind.cut();
    }

    /// How soon the picture changes by itself.
    pub fn next_change(&self, theme: Theme, clock: Option<Duration>) -> Option<Duration> {
        let now = clock?;
        if self.effects.is_running(now) || self.rewind.rewinding(now).is_some() {
            return Some(QUICK);
        }
        (theme.shades() && ripples(self.view()?)).then_some(GENTLE)
    }

    /// The picture at this instant.
    pub fn picture(&self, overlay: Overlay, theme: Theme, clock: Option<Duration>) -> Picture {
        let Overlay { past, centre, cursor, follow, marks, ghost, aside, card, prompt } = overlay;
        let messages = Messages { prompt, ..self.messages.recent() };
        let rewinding = clock.and_then(|now| self.rewind.rewinding(now));
        let Some(view) = rewinding.map(|it| it.0).or(past.as_ref()).or(self.view()) else {
            return Picture { map: None, panel: Panel::default(), card, messages };
        };
        let age = rewinding.map(|(_, done)| 0.9 - 0.6 * done.powi(4));
        let age = age.or(past.as_ref().map(|_| 0.45));
        // In a game with echoes, the erased self has a body, and needs no drawing.
        let echo = view.fact::<EchoPath>().filter(|_| age.is_none());
        let is_drawn = age.is_none() && echo.is_none();
        let mut erased = self.rewind.ghost(view.turn()).take(4).filter(|_| is_drawn);
        let map = MapPicture {
            centre: centre.unwrap_or(view.position()),
            follow: cursor.filter(|_| follow),
            effects: self.effects.clone(),
            age,
            ghosts: erased.next().into_iter().chain(ghost).collect(),
            ghost_path: erased.chain(echo.into_iter().flat_map(|it| it.0)).collect(),
            threatened: self.game.presenter().threatened(view),
            cursor,
            marks,
            ..MapPicture::new(view.clone(), theme, clock)
        };
        let words = Describer { view, catalogue: &self.catalogue, game: &self.game };
        Picture { map: Some(map), panel: Panel::of(&words, aside), card, messages }
    }
}
