//! A timeline as it is seen through someone's eyes, and the moment on show.

use undelve_core::event::Trace;
use undelve_core::show::capital;
use undelve_core::{Event, GameState, Tone, View, trace_step};
use undelve_display::{MessageLog, Viewer};
use undelve_replay::{Timeline, Viewpoint};

use crate::screen::Ui;

/// After a seek, the messages of so many moments are told again.
const RECAP: usize = 12;

/// Where a replay stands, and how it is looked at.
pub struct Playback {
    pub timeline: Timeline,
    /// Whether playing and stepping leave out what recalls erased.
    pub skips_erased: bool,
    moment: usize,
    state: GameState,
    who: Viewpoint,
    /// The layer that everything is seen on, if not the hero's.
    layer: Option<i32>,
}

impl Playback {
    pub fn new(timeline: Timeline, who: Viewpoint) -> Self {
        let state = timeline.log().start().clone();
        Self { timeline, skips_erased: false, moment: 0, state, who, layer: None }
    }

    pub fn moment(&self) -> usize {
        self.moment
    }

    pub fn state(&self) -> &GameState {
        &self.state
    }

    /// Whose eyes they are.
    pub fn eyes(&self) -> String {
        match self.who.creature(self.state.world()) {
            Some(it) => capital(it.look().name()),
            None => "Everything".into(),
        }
    }

    /// The moment that so many steps lead to, or the end that they run into.
    pub fn ahead(&self, steps: isize) -> usize {
        let shown = |moment: &usize| !(self.skips_erased && self.timeline.is_erased(*moment));
        let (count, end) = (steps.unsigned_abs(), self.timeline.len());
        let reached = match steps {
            ..0 => (0..self.moment).rev().filter(shown).take(count).last(),
            _ => (self.moment + 1..=end).filter(shown).take(count).last(),
        };
        reached.unwrap_or(self.moment)
    }

    /// The next marked moment in one direction, or that end of the log.
    pub fn mark(&self, forward: bool) -> usize {
        let mut marks = self.timeline.marks().iter().map(|it| it.moment);
        if forward {
            marks.find(|it| *it > self.moment).unwrap_or(self.timeline.len())
        } else {
            marks.rfind(|it| *it < self.moment).unwrap_or(0)
        }
    }

    /// Shows a moment. The very next one is acted out, as in play.
    pub fn go(&mut self, moment: usize, viewer: &mut Viewer, ui: &Ui) {
        let moment = moment.min(self.timeline.len());
        if moment == self.moment + 1 {
            let (view, story) = self.moment_at(moment);
            if story.is_some() || view.notices().iter().any(|it| !it.text().is_empty()) {
                viewer.messages.mark_read();
            }
            story.iter().for_each(|it| viewer.messages.tell(view.turn(), it, Tone::Plain));
            viewer.show(view, ui.clock());
            (self.moment, self.state) = (moment, self.timeline.seek(moment));
        } else if moment != self.moment {
            self.jump(moment, viewer);
        }
    }

    /// Shows a moment afresh, with the messages that led to it.
    pub fn jump(&mut self, moment: usize, viewer: &mut Viewer) {
        self.moment = moment.min(self.timeline.len());
        viewer.messages = self.messages(RECAP);
        self.state = self.timeline.seek(self.moment);
        viewer.jump_to(self.view(&self.state));
    }

    /// The messages of so many moments up to this one.
    pub fn messages(&self, moments: usize) -> MessageLog {
        let mut messages = MessageLog::default();
        for moment in self.moment.saturating_sub(moments)..=self.moment {
            let (view, story) = self.moment_at(moment);
            messages.mark_read();
            messages.witness(view.turn(), view.notices());
            story.iter().for_each(|it| messages.tell(view.turn(), it, Tone::Plain));
        }
        messages
    }

    /// Looks through the eyes of the next contender, or the one before. Everything comes last.
    pub fn change_eyes(&mut self, forward: bool, viewer: &mut Viewer) {
        let mut all = Viewpoint::all(&self.state);
        all.sort_by_key(|it| !matches!(it, Viewpoint::Hero(_)));
        if !forward {
            all.reverse();
        }
        let after = all.iter().position(|it| *it == self.who).map_or(0, |it| it + 1);
        (self.who, self.layer) = (*all.get(after).or(all.first()).unwrap_or(&self.who), None);
        self.jump(self.moment, viewer);
    }

    /// Shows everything on the layer so far below the one on show.
    pub fn change_layer(&mut self, down: i32, viewer: &mut Viewer) {
        let (from, size) = (self.view(&self.state).position().z, self.state.world().size());
        (self.who, self.layer) =
            (Viewpoint::Everything, Some((from + down).clamp(size.top(), size.bottom())));
        self.jump(self.moment, viewer);
    }

    /// Before a hero has joined, there is only everything to see.
    fn view(&self, state: &GameState) -> View {
        let hero = Viewpoint::default().creature(state.world());
        let near = hero.map_or(state.world().start(), |it| it.position());
        let everything = || state.overview(near.on_layer(self.layer.unwrap_or(near.z)));
        let own = Some(self.who).filter(|it| *it != Viewpoint::Everything);
        own.and_then(|it| it.view(state)).unwrap_or_else(everything)
    }

    /// A moment's view. Only heroes get notices, so for anyone else it comes with a narration.
    fn moment_at(&self, moment: usize) -> (View, Option<String>) {
        let before = self.timeline.seek(moment.saturating_sub(1));
        let state = self.timeline.seek(moment);
        let view = self.view(&state);
        let action = self.timeline.action(moment).filter(|_| view.me().hero().is_none());
        let traced = action.and_then(|action| trace_step(&before, action.clone()).ok());
        let is_seen = |event: &Event| match self.who.creature(state.world()) {
            Some(viewer) => event.witnesses(state.world()).any(|it| it == viewer.id()),
            None => {
                let scene = event.scene();
                before.world().creatures_on(view.position().z).any(|it| scene.involves(it.id()))
            }
        };
        let told = traced.into_iter().flat_map(|it| it.1).filter_map(|trace| match trace {
            Trace::Happened(event, text) if !text.is_empty() && is_seen(&event) => Some(text),
            _ => None,
        });
        let story = told.reduce(|story, sentence| story + " " + &sentence);
        (view, story)
    }
}
