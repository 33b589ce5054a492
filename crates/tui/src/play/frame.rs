//! Drawing a game in play: the stage, whatever is open over it, and the keys that matter now.

use ratatui::buffer::Buffer;
use undelve_core::standard::Leaderboard;
use undelve_core::{Action, Tone, View};

use super::Play;
use super::lists::Lists;
use super::modes::{Scope, trail};
use crate::Ui;
use crate::describe::verb_of;
use crate::draw::{self, Hint, ink, text};
use crate::game::{Game, Phase};
use crate::input::Control;
use crate::stage::{Overlay, Stage};

/// For so many turns the bottom line still says how to move.
const NEWCOMER: u64 = 20;

/// Tells the goal, in a game that has the standard one.
pub fn welcome(stage: &mut Stage, view: &View) {
    let depth = view.map().size().layers().unsigned_abs() - 1;
    if depth > 0 && view.fact::<Leaderboard>().is_some() {
        let goal = format!(
            "Be first to stand in town with 100% fame. The Stone, {} down, fills it at once.",
            text::count(depth, "level"),
        );
        stage.journal.tell(0, &goal, Tone::Notable);
    }
}

impl<G: Game> Play<G> {
    pub(super) fn draw_frame(&mut self, canvas: &mut Buffer, ui: &Ui) {
        let area = draw::split_bottom(canvas.area, 1).0;
        let phase = self.game.phase();
        let Some(words) = self.stage.describer(ui) else {
            self.stage.draw(canvas, area, ui, &Overlay::default());
            notice(
                canvas,
                if let Phase::Loading(why) | Phase::Watching(why) = &phase {
                    why
                } else {
                    "Loading…"
                },
            );
            return draw::hint_bar(canvas, &[ui.hint(Control::Quit, "quit")]);
        };
        let scope = Scope { words, stage: &self.stage, ui };
        let (mut overlay, hints) = match self.modes.last() {
            Some(mode) => (mode.overlay(&scope), mode.hints(ui)),
            None => (self.hovering(&scope), self.hints(&scope)),
        };
        if let Phase::Waiting(why) | Phase::Watching(why) = &phase {
            overlay.prompt.insert(0, text::line(why, ink::TIME));
        }
        self.stage.draw(canvas, area, ui, &overlay);
        draw::hint_bar(canvas, &hints);
        if let (Some(mode), Some(words)) = (self.modes.last_mut(), self.stage.describer(ui)) {
            mode.draw(canvas, &Scope { words, stage: &self.stage, ui });
        }
        if let Phase::Loading(why) = &phase {
            notice(canvas, why);
        }
        if let Some(page) = self.pages.last_mut() {
            page.draw(canvas, ui);
        }
    }

    /// The mouse examines what it points at, and shows the way there.
    fn hovering(&self, scope: &Scope<'_>) -> Overlay<'static> {
        let view = scope.words.view;
        let Some(at) =
            self.hover.filter(|at| at.z == view.position().z && view.map().seen(*at).is_some())
        else {
            return Overlay::default();
        };
        let occupied = view.creature_at(at).is_some() || view.things_at(at).next().is_some();
        let name = view.top(at).map(|it| scope.words.badge(it));
        Overlay {
            cursor: Some(at),
            marks: if self.errand.is_none() { trail(view, at) } else { Vec::new() },
            card: if occupied { scope.words.square(at) } else { Vec::new() },
            prompt: name.into_iter().filter(|_| !occupied).collect(),
            ..Overlay::default()
        }
    }

    /// What can be done just here comes first.
    fn hints(&self, scope: &Scope<'_>) -> Vec<Hint> {
        let Scope { words, ui, .. } = scope;
        let (view, help) = (words.view, ui.hint(Control::Help, "help"));
        let looking =
            [ui.hint(Control::Examine, "examine"), ui.hint(Control::Messages, "messages")];
        if view.outcome().is_over() {
            return [
                &[ui.hint(Control::Menu, "back to the end")],
                &looking[..],
                &[ui.hint(Control::Quit, "quit")],
            ]
            .concat();
        }
        if matches!(self.game.phase(), Phase::Watching(_)) {
            return [
                &looking[..],
                &[ui.hint(Control::Map, "map"), ui.hint(Control::Quit, "quit"), help],
            ]
            .concat();
        }
        let mut hints = Vec::new();
        if view.turn() < NEWCOMER {
            hints.push((ui.keymap.steps_label(), "move".into()));
        }
        let lists = Lists { words: *words, letters: &self.letters, keymap: &ui.keymap };
        let mut verbs: Vec<_> = lists.deeds_here().filter_map(verb_of).map(text::words).collect();
        verbs.dedup();
        let can = |action| view.legal_actions().contains(&action);
        let (me, foes) = (view.me(), view.foes().next().is_some());
        let take = view.underfoot().next().map(|it| format!("take {}", it.look().name()));
        let offers = [
            (!verbs.is_empty(), Control::Interact, &*verbs.join("/")),
            (take.is_some(), Control::Take, take.as_deref().unwrap_or_default()),
            (can(Action::Descend), Control::Descend, "go down"),
            (can(Action::Ascend), Control::Ascend, "go up"),
            (foes, Control::Fight, "fight"),
            (foes, Control::Ability, "ability"),
            (foes, Control::Drink, "drink"),
            (foes, Control::Throw, "throw"),
            (!foes, Control::Explore, "explore"),
            (!foes && me.health() < me.max_health(), Control::Rest, "rest"),
            (true, Control::Examine, "examine"),
            (true, Control::Pack, "pack"),
            (view.recall_reach() > 0, Control::Recall, "recall"),
            (!foes, Control::Map, "map"),
            (true, Control::Menu, "menu"),
        ];
        hints.extend(
            offers.iter().filter(|it| it.0).map(|(_, control, does)| ui.hint(*control, does)),
        );
        hints.push(help);
        hints
    }
}

fn notice(canvas: &mut Buffer, words: &str) {
    let rows = text::wrap(&[text::line(words, ink::TIME)], canvas.area.width.saturating_sub(4));
    let width = rows.iter().map(|it| it.width()).max().unwrap_or(0) + 4;
    let area = draw::centred(canvas.area, draw::length(width), draw::length(rows.len() + 2));
    let inside = draw::window(canvas, area, "");
    draw::lines(canvas, inside, &rows);
}
