//! Recall and rewind: scrubbing through the past, and the offer of it when all is lost.

use std::sync::Arc;

use undelve_core::assist::{is_dying, preserved};
use undelve_core::content::Colour;
use undelve_core::show::{Line, count, line, palette, span};
use undelve_core::{Action, Direction, Outcome, View};
use undelve_display::{Overlay, Viewer};

use super::ask::Confirm;
use super::mode::{Mode, Order, Reply, Scope};
use crate::frame::{Hint, Layer, PastTurn, RecallStrip, hints};
use crate::input::{Control, Input, KeyCode, Target};
use crate::screen::Ui;
use crate::session::Session;

/// The past turns that a recall can reach.
pub struct Timeline {
    /// One turn ago first. A remote game fills them in as they come.
    past: Vec<Option<Arc<View>>>,
    /// The turns ago that are on show, from 1.
    ago: usize,
    title: &'static str,
    go_back: fn(u32) -> Action,
}

impl Timeline {
    pub fn recall(view: &View) -> Self {
        Self::new(view.recall_reach(), "Recall", Action::Recall)
    }

    pub fn rewind(view: &View) -> Self {
        Self::new(view.rewind_reach(), "Rewind", Action::Rewind)
    }

    fn new(reach: u32, title: &'static str, go_back: fn(u32) -> Action) -> Self {
        Self { past: vec![None; reach.clamp(1, 1000) as usize], ago: 1, title, go_back }
    }

    fn shown(&self) -> Option<&Arc<View>> {
        self.past[self.ago - 1].as_ref()
    }

    fn turn(&self, ago: usize) -> Option<PastTurn> {
        let view = self.past[ago - 1].as_ref()?;
        let (me, earlier) =
            (view.me(), self.past.get(ago).and_then(Option::as_ref).unwrap_or(view));
        Some(PastTurn {
            health: me.health() as f32 / me.max_health().max(1) as f32,
            colour: if is_dying(me) { Colour(230, 80, 70) } else { Colour(90, 180, 110) },
            mark: match view.position().z - earlier.position().z {
                1.. => Some(('>', palette::GOLD)),
                ..=-1 => Some(('<', palette::GOLD)),
                _ => view.foes().next().map(|_| ('!', palette::BAD)),
            },
        })
    }
}

impl Mode for Timeline {
    fn fetch(&mut self, session: &mut dyn Session, viewer: &mut Viewer) {
        for (ago, view) in (1..).zip(&mut self.past).filter(|it| it.1.is_none()) {
            *view = session.past(ago).map(Arc::new);
            view.iter().for_each(|it| viewer.keep(it));
        }
    }

    fn input(&mut self, input: Input, scope: &Scope<'_>) -> Reply {
        let further = match (input, input.code(), scope.ui.keymap.control(input)) {
            _ if input.cancels() => return Reply::Back,
            _ if input.confirms() => return Reply::act((self.go_back)(self.ago as u32)),
            (Input::Hover(Target::Moment(place)) | Input::Click(Target::Moment(place)), ..) => {
                self.ago = self.past.len().saturating_sub(place).max(1);
                if matches!(input, Input::Click(_)) {
                    let question = format!("Go back {}?", count(self.ago, "turn"));
                    return Reply::open(Confirm::new(
                        question,
                        Order::Act((self.go_back)(self.ago as u32)),
                    ));
                }
                0
            }
            (Input::Scroll(notches), ..) => -notches as isize,
            (_, Some(KeyCode::Home), _) => isize::MAX,
            (_, Some(KeyCode::End), _) => isize::MIN,
            (_, Some(KeyCode::PageUp), _) | (.., Some(Control::Run(Direction::West))) => 10,
            (_, Some(KeyCode::PageDown), _) | (.., Some(Control::Run(Direction::East))) => -10,
            (_, Some(KeyCode::Left), _) | (.., Some(Control::Move(Direction::West))) => 1,
            (_, Some(KeyCode::Right), _) | (.., Some(Control::Move(Direction::East))) => -1,
            (.., Some(Control::Move(Direction::North))) => 5,
            (.., Some(Control::Move(Direction::South))) => -5,
            _ => 0,
        };
        self.ago = self.ago.saturating_add_signed(further).clamp(1, self.past.len());
        Reply::Stay
    }

    fn hints(&self, _: &Ui) -> Vec<Hint> {
        hints(&[
            ("←→", "one turn"),
            ("↑↓", "five"),
            ("Home", "earliest"),
            ("Enter", "go back to this"),
            ("Esc", "cancel, free"),
        ])
    }

    fn overlay(&self, scope: &Scope<'_>) -> Overlay {
        let since = self.past[..self.ago - 1].iter().flatten().map(|it| it.position());
        let marks = since.chain([scope.words.view.position()]).map(|at| (at, palette::TIME));
        let own = self.shown().map(|it| it.position());
        let kept = preserved(scope.words.view).into_iter().map(|(_, at)| (at, palette::GOLD));
        Overlay {
            past: self.shown().cloned(),
            marks: kept.chain(marks).filter(|it| Some(it.0) != own).collect(),
            aside: scope.words.going_back(),
            ..Overlay::default()
        }
    }

    fn layer(&self, scope: &Scope<'_>) -> Option<Layer> {
        let then = self.shown().map(|it| it.turn());
        let ago = then.map_or(self.ago as u64, |then| scope.words.view.turn().saturating_sub(then));
        // Where the turns rise again on the way back, an erased timeline begins.
        let mut later = u64::MAX;
        let since =
            |it: &(u64, Line)| Some(it.0) > then && it.0 <= std::mem::replace(&mut later, it.0);
        let next = scope.viewer.messages.story().rev().take_while(since).last();
        Some(Layer::Recall(Box::new(RecallStrip {
            heading: span(format!("{}: {} ago", self.title, count(ago, "turn")), palette::TIME)
                .bold()
                .into(),
            turns: (1..=self.past.len()).rev().map(|ago| self.turn(ago)).collect(),
            chosen: self.past.len() - self.ago,
            next: match (then, next) {
                (None, _) => line("Remembering…", palette::FAINT),
                (_, Some((_, told))) => told.after(span("Next: ", palette::FAINT)),
                _ => Line::default(),
            },
        })))
    }
}

/// The choice between a recall and the end.
pub struct Offer;

impl Mode for Offer {
    fn is_lasting(&self) -> bool {
        true
    }

    fn input(&mut self, input: Input, scope: &Scope<'_>) -> Reply {
        let view = scope.words.view;
        match scope.ui.keymap.control(input) {
            _ if input.char() == Some('E') => {
                Reply::open(Confirm::new("Let it end here, for good?", Order::Act(Action::Resign)))
            }
            control
                if view.recall_reach() > 0
                    && (input.confirms() || control == Some(Control::Recall)) =>
            {
                Reply::open(Timeline::recall(view))
            }
            Some(control) if !control.acts() => Reply::Order(Order::Press(control)),
            _ => Reply::Stay,
        }
    }

    fn hints(&self, ui: &Ui) -> Vec<Hint> {
        let more =
            [ui.hint(Control::Messages, "messages"), ui.hint(Control::Quit, "save and quit")];
        [hints(&[("Enter", "recall"), ("E", "accept the end")]), more.into()].concat()
    }

    fn layer(&self, scope: &Scope<'_>) -> Option<Layer> {
        let words = &scope.words;
        let Outcome::Doomed(ending) = words.view.outcome() else { return None };
        let hope = match (words.view.recall_reach(), words.game.presenter().recall()) {
            (0, _) => "A companion can still take time back.".into(),
            (reach, recall) => {
                format!("But {recall} can take back up to {}.", count(reach, "turn"))
            }
        };
        let choices = vec![
            span("Enter", palette::GOLD),
            span(" look back   ", palette::TEXT),
            span("E", palette::GOLD),
            span(" accept the end", palette::TEXT),
        ];
        let told = line(words.ending(ending), palette::BAD);
        Some(Layer::Offer(vec![told, line(hope, palette::TIME), choices.into()]))
    }
}
