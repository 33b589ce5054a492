//! Recall: scrubbing through the past, and the offer of it when all is lost.

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect};
use ratatui::style::Stylize;
use undelve_core::{Action, Direction, Outcome, View};

use super::{Confirm, Mode, Order, Reply, Scope};
use crate::Ui;
use crate::draw::text::{self, span};
use crate::draw::{self, Hint, Ink, Line, ink};
use crate::game::Game;
use crate::input::{Control, Input, KeyCode};
use crate::stage::{Layout, Overlay, Stage, is_dying};

/// The past turns that a recall can reach.
pub struct Timeline {
    /// One turn ago first. A remote game fills them in as they come.
    past: Vec<Option<View>>,
    /// The turns ago that are on show, from 1.
    ago: usize,
    /// Where the strip of turns was last drawn.
    strip: Rect,
}

impl Timeline {
    pub fn new(view: &View) -> Self {
        Self {
            past: vec![None; view.recall_reach().clamp(1, 1000) as usize],
            ago: 1,
            strip: Rect::ZERO,
        }
    }

    fn shown(&self) -> Option<&View> {
        self.past[self.ago - 1].as_ref()
    }

    /// The turns ago that a column of the strip stands for.
    fn ago_at(&self, column: u16) -> usize {
        self.past.len() - usize::from(column) * self.past.len() / usize::from(self.strip.width)
    }

    /// Health as a skyline, marks for foes and stairs below it, and the cursor.
    fn rows(&self, scope: &Scope<'_>) -> [Line; 2] {
        let (mut skyline, mut marks) = (Line::default(), Line::default());
        let columns = || 0..self.strip.width;
        let cursor = columns()
            .find(|it| self.ago_at(*it) <= self.ago)
            .unwrap_or(self.strip.width.saturating_sub(1));
        for column in columns() {
            let ago = self.ago_at(column);
            let Some(view) = &self.past[ago - 1] else {
                [&mut skyline, &mut marks].into_iter().for_each(|it| it.push_span(" "));
                continue;
            };
            let me = view.me();
            let eighths = (i64::from(me.health()) * 8 - 1) / i64::from(me.max_health().max(1));
            let bars = if scope.ui.theme.ascii { "__..::||" } else { "▁▂▃▄▅▆▇█" };
            let bar = bars.chars().nth(eighths.clamp(0, 7) as usize).unwrap_or(' ');
            let ink = if is_dying(me) { Ink(230, 80, 70) } else { Ink(90, 180, 110) };
            let erased = column > cursor;
            skyline.push_span(span(
                bar.to_string(),
                if column == cursor {
                    ink::TIME
                } else if erased {
                    ink.lit(0.5)
                } else {
                    ink
                },
            ));
            let earlier = self.past.get(ago).and_then(Option::as_ref).unwrap_or(view);
            marks.push_span(match view.position().z - earlier.position().z {
                _ if column == cursor => span("▲", ink::TIME).bold(),
                1.. => span(">", ink::GOLD),
                ..=-1 => span("<", ink::GOLD),
                _ if view.foes().next().is_some() => span("!", ink::BAD),
                _ => span("─", ink::RULE),
            });
        }
        [skyline, marks]
    }
}

impl Mode for Timeline {
    fn fetch(&mut self, game: &mut dyn Game, stage: &mut Stage) {
        for (ago, view) in (1..).zip(&mut self.past).filter(|it| it.1.is_none()) {
            *view = game.past(ago);
            view.iter().for_each(|it| stage.keep(it));
        }
    }

    fn input(&mut self, input: Input, scope: &Scope<'_>) -> Reply {
        let further = match (input, input.code(), scope.ui.keymap.control(input)) {
            _ if input.cancels() => return Reply::Back,
            _ if input.confirms() => return Reply::act(Action::Recall(self.ago as u32)),
            (Input::Hover(at) | Input::Click(at), ..) if self.strip.contains(at) => {
                self.ago = self.ago_at(at.x - self.strip.x);
                if matches!(input, Input::Click(_)) {
                    let question = format!("Go back {}?", text::count(self.ago as u64, "turn"));
                    return Reply::open(Confirm::new(
                        question,
                        Order::Act(Action::Recall(self.ago as u32)),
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
        let keys = [
            ("←→", "one turn"),
            ("↑↓", "five"),
            ("Home", "earliest"),
            ("Enter", "go back to this"),
        ];
        draw::hints(&[&keys[..], &[("Esc", "cancel, free")]].concat())
    }

    fn overlay(&self, scope: &Scope<'_>) -> Overlay<'_> {
        let since = self.past[..self.ago - 1].iter().flatten().map(View::position);
        let marks = since.chain([scope.words.view.position()]).map(|at| (at, ink::TIME));
        let own = self.shown().map(View::position);
        Overlay {
            past: self.shown(),
            marks: marks.filter(|it| Some(it.0) != own).collect(),
            ..Overlay::default()
        }
    }

    fn draw(&mut self, canvas: &mut Buffer, scope: &Scope<'_>) {
        let stage = draw::split_bottom(canvas.area, 1).0;
        let messages = Layout::of(stage).messages;
        let area =
            draw::split_bottom(Rect { width: messages.width, ..stage }, messages.height.max(4)).1;
        draw::clear(canvas, area, ink::PAPER);
        let area = area.inner(Margin::new(1, 0));
        let (turns, room) = (draw::length(self.past.len()), area.width.saturating_sub(4));
        let width = if turns <= room { turns * (room / turns).min(2) } else { room };
        self.strip = Rect::new(area.x, area.y + 1, width, 2).intersection(area);

        let now = scope.words.view.turn();
        let ago = self.shown().map_or(self.ago as u64, |it| now.saturating_sub(it.turn()));
        let title = span(format!("Recall: {} ago", text::count(ago, "turn")), ink::TIME).bold();
        let [skyline, mut marks] = self.rows(scope);
        marks.push_span(span(" now", ink::FAINT));
        let key = Line::from(vec![
            span("bars: health  ", ink::FAINT),
            span("!", ink::BAD),
            span(" foes", ink::FAINT),
        ]);
        let mut rows = vec![text::spread(title.into(), key, area.width), skyline, marks];
        let then = self.shown().map(View::turn);
        let next = scope.stage.journal.story().rev().take_while(|it| Some(it.0) > then).last();
        rows.push(match (then, next) {
            (None, _) => text::line("Remembering…", ink::FAINT),
            (_, Some((_, mut told))) => {
                told.spans.insert(0, span("Next: ", ink::FAINT));
                told
            }
            _ => Line::default(),
        });
        draw::lines(canvas, area, &text::wrap(&rows, area.width));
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
                Reply::open(Timeline::new(view))
            }
            Some(control) if !control.acts() => Reply::Order(Order::Press(control)),
            _ => Reply::Stay,
        }
    }

    fn hints(&self, ui: &Ui) -> Vec<Hint> {
        let mut hints = draw::hints(&[("Enter", "recall"), ("E", "accept the end")]);
        hints.extend([
            ui.hint(Control::Messages, "messages"),
            ui.hint(Control::Quit, "save and quit"),
        ]);
        hints
    }

    fn draw(&mut self, canvas: &mut Buffer, scope: &Scope<'_>) {
        let Outcome::Doomed(ending) = scope.words.view.outcome() else { return };
        let told = scope
            .words
            .catalogue
            .get("ending", ending)
            .map_or("All is lost.", |it| &it.description);
        let hope = match scope.words.view.recall_reach() {
            0 => "A companion can still take time back.".into(),
            reach => format!(
                "But a potion of recall can take back up to {}.",
                text::count(reach, "turn")
            ),
        };
        let choices = vec![
            span("Enter", ink::GOLD),
            span(" look back   ", ink::TEXT),
            span("E", ink::GOLD),
            span(" accept the end", ink::TEXT),
        ];
        let map = Layout::of(draw::split_bottom(canvas.area, 1).0).map;
        let lines = [text::line(told, ink::BAD), text::line(hope, ink::TIME), choices.into()];
        let rows = text::wrap(&lines, map.width.min(56).saturating_sub(4));
        let height = draw::length(rows.len() + 2);
        let inside =
            draw::window(canvas, draw::centred(draw::split_top(map, height).0, 56, height), "");
        draw::lines(canvas, inside, &rows);
    }
}
