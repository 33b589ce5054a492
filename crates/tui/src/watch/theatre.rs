//! The screen on which a log is watched.

use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Position, Rect};
use undelve_core::{Point, Tone};
use undelve_replay::{Existing, Progress};

use super::bar::{self, Bar};
use super::keys::{self, Cue};
use super::reel::Reel;
use crate::describe::Describer;
use crate::draw::text::{self, span};
use crate::draw::{self, Line, ink};
use crate::input::{Control, Input, KeyCode};
use crate::loading::Loading;
use crate::screens::Reader;
use crate::stage::{Overlay, Stage};
use crate::{Flow, Result, Screen, Ui, resume, soonest};

/// In actions a second.
const SPEEDS: [u32; 9] = [1, 2, 4, 8, 16, 32, 64, 256, 1024];
const USUAL_SPEED: usize = 3;
/// The shortest time between frames, and the longest that one makes up for.
const FRAME: Duration = Duration::from_millis(30);
const LAG: Duration = Duration::from_millis(200);
/// The most actions that one frame acts out. Beyond that it seeks.
const ACTED: u32 = 4;
/// How long a replay at a gentle speed stands still while a recall runs backward.
const RECALL: Duration = Duration::from_millis(1500);
/// How many actions the page of messages goes back.
const HISTORY: usize = 500;

/// A replay and its controls.
pub struct Theatre {
    reel: Reel,
    stage: Stage,
    /// When the next action is due; `None` while paused.
    due: Option<Duration>,
    backward: bool,
    speed: usize,
    /// The square that is being examined.
    cursor: Option<Point>,
    mouse: Option<Position>,
    /// Where the bar was last drawn.
    track: Rect,
}

impl Theatre {
    pub fn new(mut reel: Reel, moment: usize, playing: bool, ui: &mut Ui) -> Self {
        let mut stage = Stage::default();
        stage.catalogue = reel.state().ruleset().catalogue().into();
        reel.jump(moment, &mut stage);
        let warning = reel.timeline.log().warning().filter(|it| it.torn_line().is_some());
        let divergence =
            reel.timeline.divergence().map(|it| format!("The replay stops early: {it}"));
        for trouble in warning.map(ToString::to_string).into_iter().chain(divergence) {
            stage.journal.tell(reel.state().turn(), &trouble, Tone::Bad);
            ui.parting.push(trouble);
        }
        let (cursor, mouse, track, backward) = Default::default();
        let due = playing.then_some(ui.now + LAG);
        Self { reel, stage, due, backward, speed: USUAL_SPEED, cursor, mouse, track }
    }

    fn bar(&self) -> Bar<'_> {
        Bar { timeline: &self.reel.timeline, area: self.track }
    }

    fn ahead(&self, steps: u32) -> usize {
        self.reel.ahead(steps as isize * if self.backward { -1 } else { 1 })
    }

    fn pause_at(&mut self, moment: usize, ui: &Ui) {
        self.due = None;
        self.reel.go(moment, &mut self.stage, ui);
    }

    fn obey(&mut self, cue: Cue, ui: &Ui) -> Result<Flow> {
        match cue {
            Cue::Toggle if self.due.take().is_some() => {}
            Cue::Toggle => {
                if self.ahead(1) == self.reel.moment() {
                    self.backward = false;
                    self.reel.jump(0, &mut self.stage);
                }
                self.due = Some(ui.now);
            }
            Cue::Reverse => (self.backward, self.due) = (!self.backward, Some(ui.now)),
            Cue::Speed(faster) => {
                let speed = self.speed.saturating_add_signed(if faster { 1 } else { -1 });
                (self.speed, self.due) = (speed.min(SPEEDS.len() - 1), self.due.and(Some(ui.now)));
            }
            Cue::Step(steps) => self.pause_at(self.reel.ahead(steps), ui),
            Cue::Mark(forward) => self.pause_at(self.reel.mark(forward), ui),
            Cue::Seek(moment) => self.pause_at(moment, ui),
            Cue::Eyes(forward) => self.reel.change_eyes(forward, &mut self.stage),
            Cue::Layer(down) => self.reel.change_layer(down, &mut self.stage),
            Cue::Erased => {
                self.reel.skips_erased ^= true;
                let fate = if self.reel.skips_erased { "left out" } else { "played" };
                self.stage.remark(format!("Time that a recall erased is {fate}."));
            }
            Cue::TakeOver => return self.take_over(ui),
            Cue::Leave => return Ok(Flow::Close),
            Cue::Look(control) => return Ok(self.look(control, ui)),
        }
        Ok(Flow::Stay)
    }

    fn look(&mut self, control: Control, ui: &Ui) -> Flow {
        let Some(words) = self.stage.describer(ui) else { return Flow::Stay };
        let page = match control {
            Control::Examine => {
                (self.due, self.cursor) = (None, Some(words.view.position()));
                return Flow::Stay;
            }
            Control::Messages => Reader::history(&self.reel.journal(HISTORY)),
            Control::Pack => Reader::new("Pack", pack(&words)),
            Control::Hero if words.view.me().max_health() > 0 => {
                Reader::new(&self.reel.viewer(), words.hero())
            }
            Control::Help => Reader::new("Watching a log", keys::help(ui)),
            _ => return Flow::Stay,
        };
        self.due = None;
        Flow::Open(Box::new(page))
    }

    /// Moves the cursor, or puts it away.
    fn examine(&mut self, at: Point, input: Input, ui: &Ui) -> Option<Point> {
        let words = self.stage.describer(ui)?;
        let moved = match (input, ui.keymap.control(input)) {
            (_, Some(Control::Move(way))) => at.step(way),
            (_, Some(Control::Run(way))) => at.offset(way.delta().0 * 8, way.delta().1 * 8),
            (Input::Click(place), _) => self.stage.square_at(place).unwrap_or(at),
            _ if input.code() == Some(KeyCode::Tab) => {
                let sights = words.sights();
                let after = sights.iter().position(|it| *it == at).map_or(0, |it| it + 1);
                *sights.get(after).or(sights.first())?
            }
            (Input::Hover(_) | Input::Scroll(_), _) => at,
            _ => return None,
        };
        let size = words.view.map().size();
        Some(Point {
            x: moved.x.clamp(0, size.width() - 1),
            y: moved.y.clamp(0, size.height() - 1),
            ..at
        })
    }

    fn take_over(&mut self, ui: &Ui) -> Result<Flow> {
        let (state, moment, timeline) =
            (self.reel.state(), self.reel.moment(), self.reel.timeline.clone());
        self.due = None;
        if state.is_over() {
            self.stage.remark("The game is over here. Step back, and then take over.");
        } else if state.ledger().seats().next().is_none() {
            self.stage.remark("No hero has joined yet. Step forward, and then take over.");
        } else {
            let path = ui.home.new_log("fork");
            let work = move |progress: &Progress| {
                timeline.log().fork(moment, progress)?.save(&path, Existing::Keep)?;
                Ok(path)
            };
            return Ok(Flow::Open(Loading::screen("Writing a new log", work, |path, _| {
                let words = "You take over. The log that you watched is unchanged.";
                resume::open_saying(&path, Some(words)).map(Flow::Replace)
            })?));
        }
        Ok(Flow::Stay)
    }

    fn play_on(&mut self, due: Duration, ui: &Ui) {
        let (speed, recalls) = (SPEEDS[self.speed], self.reel.state().ledger().recalls());
        let beat = Duration::from_secs(1) / speed;
        let due = due.max(ui.now.saturating_sub(LAG));
        let steps = 1 + (ui.now - due).div_duration_f32(beat) as u32;
        if self.backward || steps > ACTED {
            self.reel.go(self.ahead(steps), &mut self.stage, ui);
        } else {
            (0..steps).for_each(|_| self.reel.go(self.ahead(1), &mut self.stage, ui));
        }
        let recalled = self.reel.state().ledger().recalls() > recalls && !self.reel.skips_erased;
        let lingers = recalled && ui.settings.animation && speed <= 16;
        let next = if lingers { ui.now + RECALL } else { due + beat * steps };
        self.due = (self.ahead(1) != self.reel.moment()).then_some(next);
    }

    /// How it is playing on the left; on the right, what this moment is, or the one pointed at.
    fn status(&self, width: u16) -> Line {
        let (reel, timeline) = (&self.reel, &self.reel.timeline);
        let (moment, speed) = (reel.moment(), SPEEDS[self.speed]);
        let motion = match self.due {
            None => "Paused",
            Some(_) if self.backward => "◀◀",
            Some(_) => "▶▶",
        };
        let left = vec![
            span(format!("{motion} {speed}/s  "), ink::GOLD),
            span(format!("{moment} of {}  ", timeline.len()), ink::TEXT),
            span(reel.viewer(), ink::BRIGHT),
            span(if timeline.is_erased(moment) { "  erased by a recall" } else { "" }, ink::TIME),
        ];
        let here = timeline.marks().iter().filter(|it| it.moment == moment);
        let here = here.max_by_key(|it| bar::weight(&it.kind));
        let bar = self.bar();
        let right = match (self.mouse.and_then(|at| bar.point(at)), here) {
            (Some((at, Some(mark))), _) => span(format!("{} at {at}", bar::label(mark)), ink::GOLD),
            (Some((at, None)), _) => span(format!("Go to {at}"), ink::GOLD),
            _ if moment == timeline.len() && timeline.divergence().is_some() => {
                span("The log diverges here", ink::BAD)
            }
            (_, Some(mark)) => span(bar::label(mark), ink::GOLD),
            _ => span(
                timeline.action(moment).map(ToString::to_string).unwrap_or_default(),
                ink::FAINT,
            ),
        };
        text::spread(left.into(), text::cut(right.into(), (width / 3).into()), width)
    }
}

impl Screen for Theatre {
    fn draw(&mut self, canvas: &mut Buffer, ui: &Ui) {
        let (area, controls) = draw::split_bottom(draw::split_bottom(canvas.area, 1).0, 2);
        let words = self.stage.describer(ui);
        let pointed = self.mouse.and_then(|at| self.stage.square_at(at));
        let pointed =
            pointed.filter(|at| words.is_some_and(|it| it.view.creature_at(*at).is_some()));
        let cursor = self.cursor.or(pointed);
        let card = words.zip(cursor).map(|(words, at)| words.square(at)).unwrap_or_default();
        let overlay = Overlay { cursor, follow: self.cursor.is_some(), card, ..Overlay::default() };
        self.stage.draw(canvas, area, ui, &overlay);

        let inside = controls.inner(Margin::new(1, 0));
        self.track = draw::split_top(inside, 1).0;
        draw::clear(canvas, controls, ink::NIGHT);
        draw::lines(
            canvas,
            inside,
            &[self.bar().line(self.reel.moment()), self.status(inside.width)],
        );
        let examining = [(&*ui.keymap.steps_label(), "move"), ("Tab", "next"), ("Esc", "back")];
        let hints = match self.cursor {
            Some(_) => draw::hints(&examining),
            None => keys::hints(self.due.is_some(), ui),
        };
        draw::hint_bar(canvas, &hints);
    }

    fn input(&mut self, input: Input, ui: &mut Ui) -> Result<Flow> {
        self.mouse = if let Input::Hover(at) = input { Some(at) } else { None };
        if self.mouse.is_some() {
            return Ok(Flow::Stay);
        }
        self.stage.cut();
        match (self.cursor, input) {
            (Some(at), _) => self.cursor = self.examine(at, input, ui),
            (None, Input::Click(place) | Input::RightClick(place)) => {
                match self.bar().point(place).map(|it| it.0) {
                    Some(moment) => self.reel.go(moment, &mut self.stage, ui),
                    None => self.cursor = self.stage.square_at(place),
                }
                self.due = self.due.filter(|_| self.cursor.is_none());
            }
            _ => return Cue::of(input, ui).map_or(Ok(Flow::Stay), |cue| self.obey(cue, ui)),
        }
        Ok(Flow::Stay)
    }

    fn tick(&mut self, ui: &mut Ui) -> Result<Flow> {
        let turn = self.reel.state().turn();
        ui.warnings.drain(..).for_each(|it| self.stage.journal.tell(turn, &it, Tone::Bad));
        if let Some(due) = self.due.filter(|due| *due <= ui.now) {
            self.play_on(due, ui);
        }
        Ok(Flow::Stay)
    }

    fn patience(&self, ui: &Ui) -> Option<Duration> {
        let beat = self.due.map(|due| due.saturating_sub(ui.now).max(FRAME));
        soonest([beat, self.stage.patience(ui)])
    }
}

fn pack(words: &Describer<'_>) -> Vec<Line> {
    let stacks = words.view.stacks();
    let lines: Vec<_> = stacks.iter().map(|it| words.counted(it.item.look(), it.count)).collect();
    if lines.is_empty() { vec![text::line("Nothing is carried.", ink::FAINT)] } else { lines }
}
