//! The screen on which a log is watched.

mod keys;
mod marks;
mod opening;
mod playback;

use std::ops::ControlFlow;
use std::time::Duration;

use undelve_core::Tone;
use undelve_core::show::{Line, line, palette, span};
use undelve_display::describe::counted;
use undelve_display::{Describer, Overlay, Viewer};
use undelve_replay::Work;

use super::hindsight::{Search, Verdict};
use super::loading::{Job, Loading};
use super::page::TextPage;
use crate::cursor::Cursor;
use crate::error::Result;
use crate::frame::{Frame, Scrubber, hints};
use crate::input::{Control, Input, Target};
use crate::screen::{Flow, Parting, Screen, Ui, soonest};
use keys::Command;
use opening::Seeking;
pub use opening::{Watching, watch, watch_read};
use playback::Playback;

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
/// How many characters of an action the status shows.
const ACTION: usize = 26;
/// The most points in the graph of health.
const GRAPH: usize = 300;

/// It leads to the line of play that lives, or to a page that says why there is none.
impl Job for Search {
    const TITLE: &str = "Trying other lines of play";

    fn progress(&self) -> (usize, usize) {
        self.progress()
    }

    fn advance(mut self, ui: &mut Ui) -> Result<ControlFlow<Flow, Self>> {
        if !Search::advance(&mut self, ui) {
            return Ok(ControlFlow::Continue(self));
        }
        let Verdict { sentence, escape } = self.verdict(ui)?;
        let Some((log, at)) = escape else {
            let page = TextPage::new("Hindsight", vec![line(sentence, palette::TIME)]);
            return Ok(ControlFlow::Break(Flow::Replace(Box::new(page))));
        };
        ui.warnings.push(sentence);
        Ok(ControlFlow::Break(Flow::Replace(watch(
            &Watching { at, paused: true, ..Watching::new(log) },
            ui,
        )?)))
    }
}

/// A replay and its controls.
struct Watch {
    playback: Playback,
    viewer: Viewer,
    /// When the next action is due; `None` while paused.
    due: Option<Duration>,
    backward: bool,
    speed: usize,
    /// The square that is being examined.
    cursor: Option<Cursor>,
    pointer: Target,
}

impl Watch {
    fn new(Seeking { mut playback, at, paused }: Seeking, ui: &mut Ui) -> Self {
        let mut viewer = Viewer::new(ui.game.of_rules(playback.state().ruleset()).into());
        viewer.catalogue = playback.state().ruleset().catalogue().into();
        playback.jump(at, &mut viewer);
        let (due, pointer) = ((!paused).then_some(ui.now + LAG), Target::Elsewhere);
        let watch = Self {
            playback,
            viewer,
            due,
            backward: false,
            speed: USUAL_SPEED,
            cursor: None,
            pointer,
        };
        watch.report_trouble(ui);
        watch
    }

    /// Tells what is wrong with the log, once all of it has been read.
    fn report_trouble(&self, ui: &mut Ui) {
        let timeline = &self.playback.timeline;
        let torn = timeline.log().warning().filter(|it| it.torn_line().is_some());
        let divergence = timeline.divergence().map(|it| format!("The replay stops early: {it}"));
        let troubles = torn.map(ToString::to_string).into_iter().chain(divergence);
        for trouble in troubles.filter(|_| timeline.is_done()) {
            ui.parting.push(Parting::Words(trouble.clone()));
            ui.warnings.push(trouble);
        }
    }

    fn ahead(&self, steps: u32) -> usize {
        self.playback.ahead(steps as isize * if self.backward { -1 } else { 1 })
    }

    fn pause_at(&mut self, moment: usize, ui: &Ui) {
        self.due = None;
        self.playback.go(moment, &mut self.viewer, ui);
    }

    fn obey(&mut self, command: Command, ui: &mut Ui) -> Flow {
        match command {
            Command::Toggle if self.due.take().is_some() => {}
            Command::Toggle => {
                if self.ahead(1) == self.playback.moment() {
                    self.backward = false;
                    self.playback.jump(0, &mut self.viewer);
                }
                self.due = Some(ui.now);
            }
            Command::Reverse => (self.backward, self.due) = (!self.backward, Some(ui.now)),
            Command::Speed(faster) => {
                let speed = self.speed.saturating_add_signed(if faster { 1 } else { -1 });
                (self.speed, self.due) = (speed.min(SPEEDS.len() - 1), self.due.and(Some(ui.now)));
            }
            Command::Step(steps) => self.pause_at(self.playback.ahead(steps), ui),
            Command::Mark(forward) => self.pause_at(self.playback.mark(forward), ui),
            Command::Seek(moment) => self.pause_at(moment, ui),
            Command::Eyes(forward) => self.playback.change_eyes(forward, &mut self.viewer),
            Command::Layer(down) => self.playback.change_layer(down, &mut self.viewer),
            Command::Erased => {
                self.playback.skips_erased ^= true;
                let fate = if self.playback.skips_erased { "left out" } else { "played" };
                self.viewer.messages.remark(&format!("Time that a recall erased is {fate}."));
            }
            Command::TakeOver => return self.take_over(ui),
            Command::Hindsight => match Search::begin(self.playback.timeline.log().file(), ui) {
                Ok(search) => {
                    self.due = None;
                    return Flow::Open(Loading::screen(search));
                }
                Err(error) => ui.warnings.push(error.to_string()),
            },
            Command::Leave => return Flow::Close,
            Command::Look(control) => return self.look(control, ui),
        }
        Flow::Stay
    }

    fn look(&mut self, control: Control, ui: &Ui) -> Flow {
        let Some(words) = self.viewer.describer() else { return Flow::Stay };
        let page = match control {
            Control::Examine => {
                (self.due, self.cursor) = (None, Some(Cursor::new(words.view.position())));
                return Flow::Stay;
            }
            Control::Messages => TextPage::history(&self.playback.messages(HISTORY)),
            Control::Pack => TextPage::new("Pack", pack(&words)),
            Control::Hero if words.view.me().max_health() > 0 => {
                TextPage::new(&self.playback.eyes(), words.hero())
            }
            Control::Help => TextPage::new("Watching a log", keys::help(ui)),
            _ => return Flow::Stay,
        };
        self.due = None;
        Flow::Open(Box::new(page))
    }

    /// Moves the cursor, or puts it away.
    fn examine(&self, mut cursor: Cursor, input: Input, ui: &Ui) -> Option<Cursor> {
        let words = self.viewer.describer()?;
        let moved = cursor.input(input, &words.sights(), words.view.map().size(), &ui.keymap);
        (moved || matches!(input, Input::Click(_) | Input::Scroll(_))).then_some(cursor)
    }

    fn take_over(&mut self, ui: &mut Ui) -> Flow {
        let (state, path) = (self.playback.state(), ui.home.new_log("fork"));
        self.due = None;
        if state.is_over() {
            self.viewer.messages.remark("The game is over here. Step back, and then take over.");
        } else if state.ledger().seats().next().is_none() {
            self.viewer
                .messages
                .remark("No hero has joined yet. Step forward, and then take over.");
        } else {
            let fork = self.playback.timeline.fork(self.playback.moment());
            match ui.home.platform().save_log(&path, &fork) {
                Ok(()) => return Flow::TakeOver(path),
                Err(error) => ui.warnings.push(error.to_string()),
            }
        }
        Flow::Stay
    }

    fn play_on(&mut self, due: Duration, ui: &Ui) {
        let (speed, recalls) = (SPEEDS[self.speed], self.playback.state().ledger().recalls());
        let beat = Duration::from_secs(1) / speed;
        let due = due.max(ui.now.saturating_sub(LAG));
        let steps = 1 + (ui.now - due).div_duration_f32(beat) as u32;
        if self.backward || steps > ACTED {
            self.playback.go(self.ahead(steps), &mut self.viewer, ui);
        } else {
            (0..steps).for_each(|_| self.playback.go(self.ahead(1), &mut self.viewer, ui));
        }
        let recalled =
            self.playback.state().ledger().recalls() > recalls && !self.playback.skips_erased;
        let lingers = recalled && ui.settings.animation && speed <= 16;
        let next = if lingers { ui.now + RECALL } else { due + beat * steps };
        let unread = !self.backward && !self.playback.timeline.is_done();
        self.due = (unread || self.ahead(1) != self.playback.moment()).then_some(next);
    }

    /// How it is playing; and what this moment is, or the one pointed at.
    fn status(&self) -> Line {
        let (moment, timeline) = (self.playback.moment(), &self.playback.timeline);
        let motion = match self.due {
            None => "Paused",
            Some(_) if self.backward => "◀◀",
            Some(_) => "▶▶",
        };
        let more = if timeline.is_done() { "" } else { "…" };
        let playing = Line::from(vec![
            span(format!("{motion} {}/s  ", SPEEDS[self.speed]), palette::GOLD),
            span(format!("{moment} of {}{more}  ", timeline.len()), palette::TEXT),
            span(self.playback.eyes(), palette::BRIGHT),
            span(
                if timeline.is_erased(moment) { "  erased by a recall" } else { "" },
                palette::TIME,
            ),
        ]);
        let label = |moment| {
            let here = timeline.marks().iter().filter(|it| it.moment == moment);
            here.max_by_key(|it| marks::on_bar(it).weight).map(marks::label)
        };
        playing.figure(match (self.pointer, label(moment)) {
            (Target::Moment(at), _) => {
                let told = label(at).map_or(format!("Go to {at}"), |it| format!("{it} at {at}"));
                span(told, palette::GOLD)
            }
            _ if moment == timeline.len() && timeline.divergence().is_some() => {
                span("The log diverges here", palette::BAD)
            }
            (_, Some(label)) => span(label, palette::GOLD),
            _ => {
                let action = timeline.action(moment).map(ToString::to_string).unwrap_or_default();
                span(action.chars().take(ACTION).collect::<String>(), palette::FAINT)
            }
        })
    }
}

impl Screen for Watch {
    fn show(&self, frame: &mut Frame, ui: &Ui) {
        let (words, timeline) = (self.viewer.describer(), &self.playback.timeline);
        let has_creature = |at: &_| words.is_some_and(|it| it.view.creature_at(*at).is_some());
        let cursor = self.cursor.map(|it| it.at).or(self.pointer.square().filter(has_creature));
        let card = words.zip(cursor).map(|(words, at)| words.square(at)).unwrap_or_default();
        let overlay = Overlay { cursor, follow: self.cursor.is_some(), card, ..Overlay::default() };
        let picture = frame.picture.insert(self.viewer.picture(overlay, ui.theme(), ui.clock()));
        picture.messages.history_key = Some(ui.keymap.label(Control::Messages));
        frame.scrubber = Some(Scrubber {
            last: timeline.total().max(timeline.len()),
            moment: self.playback.moment(),
            health: lowest(timeline.health()),
            erased: timeline.erasures().iter().map(|it| it.moments()).collect(),
            marks: timeline.marks().iter().map(marks::on_bar).collect(),
            status: self.status(),
        });
        frame.hints = match self.cursor {
            Some(_) => {
                hints(&[(&ui.keymap.steps_label(), "move"), ("Tab", "next"), ("Esc", "back")])
            }
            None => keys::hints(self.due.is_some(), ui),
        };
    }

    fn input(&mut self, input: Input, ui: &mut Ui) -> Result<Flow> {
        if let Input::Hover(target) = input {
            self.pointer = target;
            return Ok(Flow::Stay);
        }
        self.pointer = Target::Elsewhere;
        self.viewer.cut();
        match (self.cursor, input) {
            (Some(cursor), _) => self.cursor = self.examine(cursor, input, ui),
            (None, Input::Click(target) | Input::RightClick(target)) => match target {
                Target::Moment(moment) => self.playback.go(moment, &mut self.viewer, ui),
                Target::Square(at) => (self.cursor, self.due) = (Some(Cursor::new(at)), None),
                _ => {}
            },
            _ => return Ok(Command::of(input, ui).map_or(Flow::Stay, |it| self.obey(it, ui))),
        }
        Ok(Flow::Stay)
    }

    fn tick(&mut self, ui: &mut Ui) -> Result<Flow> {
        if !self.playback.timeline.is_done() {
            self.playback.timeline.advance(ui.slice);
            self.report_trouble(ui);
        }
        let turn = self.playback.state().turn();
        ui.warnings.drain(..).for_each(|it| self.viewer.messages.tell(turn, &it, Tone::Bad));
        if let Some(due) = self.due.filter(|due| *due <= ui.now) {
            self.play_on(due, ui);
        }
        Ok(Flow::Stay)
    }

    fn timeout(&self, ui: &Ui) -> Option<Duration> {
        let reading = (!self.playback.timeline.is_done()).then_some(Duration::ZERO);
        let beat = self.due.map(|due| due.saturating_sub(ui.now).max(FRAME));
        soonest([reading, beat, self.viewer.next_change(ui.theme(), ui.clock())])
    }
}

/// The lowest of each stretch, so that no close call falls between two points of the graph.
fn lowest(health: &[u8]) -> Vec<(usize, u8)> {
    let stretch = health.len().div_ceil(GRAPH).max(1);
    let lows = health.chunks(stretch).map(|it| it.iter().copied().min().unwrap_or(0));
    (1..).step_by(stretch).zip(lows).collect()
}

fn pack(words: &Describer<'_>) -> Vec<Line> {
    let stacks = words.view.stacks();
    let lines: Vec<_> = stacks.iter().map(|it| counted(it.item.look(), it.count)).collect();
    if lines.is_empty() { vec![line("Nothing is carried.", palette::FAINT)] } else { lines }
}
