//! What a game in play shows: its picture, whatever is open over it, and the keys that matter now.

use undelve_core::Action;
use undelve_core::assist::{fight, threats};
use undelve_core::show::{line, palette, words};
use undelve_display::Overlay;
use undelve_display::describe::{badge, verb_of};

use super::Play;
use super::lists::Lists;
use super::modes::{Scope, trail};
use crate::frame::{Frame, Hint, Layer};
use crate::input::Control;
use crate::screen::Ui;
use crate::session::{Phase, Session};

/// For so many turns the hints still say how to move.
const NEWCOMER: u64 = 20;

impl<S: Session> Play<S> {
    pub(super) fn fill(&self, frame: &mut Frame, ui: &Ui) {
        let phase = self.session.phase();
        let notice = |words: &str| Layer::Notice(String::new(), vec![line(words, palette::TIME)]);
        let Some(scope) = Scope::new(&self.viewer, ui) else {
            frame.picture = Some(self.viewer.picture(Overlay::default(), ui.theme(), ui.clock()));
            frame.layers.push(match &phase {
                Phase::Loading(why) | Phase::Watching(why) => notice(why),
                _ => notice("Loading…"),
            });
            return frame.hints = vec![ui.hint(Control::Quit, "quit")];
        };
        let mode = self.modes.last();
        let mut overlay = mode.map_or_else(|| self.hovering(&scope), |it| it.overlay(&scope));
        self.session.decorate(&mut overlay, &scope.words);
        if let Phase::Waiting(why) | Phase::Watching(why) = &phase {
            overlay.prompt.insert(0, line(why, palette::TIME));
        }
        let picture = frame.picture.insert(self.viewer.picture(overlay, ui.theme(), ui.clock()));
        picture.messages.history_key = Some(ui.keymap.label(Control::Messages));
        let lesson = self.lesson.as_ref().filter(|_| !scope.words.view.outcome().is_over());
        frame.lesson = lesson.map(|it| it.lines(&ui.keymap)).unwrap_or_default();
        frame.hints = mode.map_or_else(|| self.hints(&scope), |it| it.hints(ui));
        frame.is_idle =
            mode.is_none() && self.pages.is_empty() && !scope.words.view.outcome().is_over();
        frame.layers.extend(mode.and_then(|it| it.layer(&scope)));
        if let Phase::Loading(why) = &phase {
            frame.layers.push(notice(why));
        }
        self.pages.last().inspect(|page| page.show(frame, ui));
    }

    /// The pointer examines what it is on, and shows the way there.
    fn hovering(&self, scope: &Scope<'_>) -> Overlay {
        let view = scope.words.view;
        let Some(at) =
            self.hover.filter(|at| at.z == view.position().z && view.map().seen(*at).is_some())
        else {
            return Overlay::default();
        };
        let occupied = view.creature_at(at).is_some() || view.things_at(at).next().is_some();
        Overlay {
            cursor: Some(at),
            marks: if self.activity.is_none() { trail(view, at) } else { Vec::new() },
            card: if occupied { scope.words.square(at) } else { Vec::new() },
            prompt: view.top(at).filter(|_| !occupied).map(badge).into_iter().collect(),
            ..Overlay::default()
        }
    }

    /// What can be done just here comes first.
    fn hints(&self, scope: &Scope<'_>) -> Vec<Hint> {
        let (view, ui) = (scope.words.view, scope.ui);
        let [help, quit] = [ui.hint(Control::Help, "help"), ui.hint(Control::Quit, "quit")];
        let [examine, messages] =
            [ui.hint(Control::Examine, "examine"), ui.hint(Control::Messages, "messages")];
        if view.outcome().is_over() {
            return vec![ui.hint(Control::Menu, "back to the end"), examine, messages, quit];
        }
        if matches!(self.session.phase(), Phase::Watching(_)) {
            return vec![examine, messages, ui.hint(Control::Map, "map"), quit, help];
        }
        let lists =
            Lists { words: scope.words, memory: self.memories.get(view), keymap: &ui.keymap };
        let mut verbs: Vec<_> = lists.keyless().filter_map(verb_of).map(words).collect();
        verbs.dedup();
        let can = |action| view.legal_actions().contains(&action);
        let (me, foes) = (view.me(), !threats(view).is_empty());
        let take = view.underfoot().next().map(|it| format!("take {}", it.look().name()));
        let verbs = verbs.join("/");
        let here = [
            (!verbs.is_empty(), Control::Interact, verbs.as_str()),
            (take.is_some(), Control::Take, take.as_deref().unwrap_or_default()),
            (can(Action::Descend), Control::Descend, "go down"),
            (can(Action::Ascend), Control::Ascend, "go up"),
            (fight(view).is_ok(), Control::Fight, "fight"),
        ];
        let own = ui.game.keys().iter().enumerate().map(|(place, key)| {
            let is_legal = || lists.verbs().any(|it| verb_of(it) == Some(&key.verb));
            (if key.in_fights { foes } else { is_legal() }, Control::Verb(place), key.name.as_str())
        });
        let can_undo = view.recall_reach() > 0 && !ui.keymap.keys(Control::Undo).is_empty();
        let anywhere = [
            (can_undo, Control::Undo, "undo"),
            (foes && view.rewind_reach() > 0, Control::Rewind, "rewind"),
            (!foes, Control::Explore, "explore"),
            (!foes && me.health() < me.max_health(), Control::Rest, "rest"),
            (true, Control::Examine, "examine"),
            (true, Control::Pack, "pack"),
            (view.recall_reach() > 0, Control::Recall, "recall"),
            (!foes, Control::Map, "map"),
            (true, Control::Menu, "menu"),
        ];
        let offers = here.into_iter().chain(own).chain(anywhere).filter(|it| it.0);
        let steps = (view.turn() < NEWCOMER).then(|| (ui.keymap.steps_label(), "move".into()));
        let offers = offers.map(|(_, control, does)| ui.hint(control, does));
        steps.into_iter().chain(offers).chain([help]).collect()
    }
}
