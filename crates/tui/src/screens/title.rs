//! The title screen, over a living world.

use std::path::PathBuf;
use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use undelve_core::{GameState, Point, Setup, View, standard};

use super::{Help, Options, Outfit, Shelf, Trouble, above_hints};
use crate::draw::text::{self, span};
use crate::draw::{self, Answer, Ink, Line, Menu, Row, ink};
use crate::game::NewGame;
use crate::input::{Control, Input};
use crate::stage::{Camera, Lighting};
use crate::{Flow, Result, Screen, Ui, home, resume, tutorial};

const LOGO: [&str; 3] = [
    "█   █ █▄  █ █▀▀▀▄ █▀▀▀▀ █     █   █ █▀▀▀▀",
    "█   █ █ ▀▄█ █   █ █▀▀▀  █     ▀▄ ▄▀ █▀▀▀ ",
    "▀▄▄▄▀ █   █ █▄▄▄▀ █▄▄▄▄ █▄▄▄▄  ▀▄▀  █▄▄▄▄",
];
const MOTTO: &str = "Race for fame. Take time back.";
const WIDTH: u16 = 49;
/// The world behind the title. It is never today's, which it would give away.
const BACKDROP: u64 = 7;

#[derive(Clone, Debug)]
enum Choice {
    Continue(PathBuf),
    New,
    Daily,
    Tutorial,
    Replays,
    Results,
    Settings,
    Help,
    Quit,
}

/// The title screen.
pub struct Title {
    new: NewGame,
    menu: Menu<Choice>,
    rows: u16,
    backdrop: Option<View>,
    trouble: Trouble,
}

impl Title {
    /// New games begin with whatever `new` already settles.
    pub fn new(new: NewGame, ui: &mut Ui) -> Self {
        let results = ui.home.results(&mut ui.warnings);
        let today = home::today();
        let daily =
            results.iter().rfind(|it| it.terms.daily && it.terms.seed == home::daily_seed());
        let daily = daily.map_or_else(
            || format!("Everyone gets the same world on {today}."),
            |it| {
                format!("Today you {} with {}% fame.", if it.won { "won" } else { "lost" }, it.fame)
            },
        );
        let row = |key, label: &str, help: &str, choice| {
            Row::new(span(label, ink::TEXT), choice)
                .key(key)
                .detail(vec![text::line(help, ink::FAINT)])
        };
        let last = ui.home.last_log();
        let newcomer = last.is_none() && results.is_empty();
        let unfinished = last.filter(|log| results.iter().all(|it| !it.is_of(log)));
        let resume = unfinished.map(|log| {
            let name = log.file_name().unwrap_or_default().to_string_lossy().into_owned();
            row('c', "Continue", &name, Choice::Continue(log))
        });
        let others = [
            row('n', "New game", "A new world, and your choice of gear.", Choice::New),
            row('d', "Daily seed", &daily, Choice::Daily),
            row('t', "Tutorial", "New here? Learn by doing, in five minutes.", Choice::Tutorial),
            row('r', "Replays", "Watch any game, or play on in one.", Choice::Replays),
            row('p', "Past results", "How your games have ended.", Choice::Results),
            row('s', "Settings", "Difficulty, colours, animation and more.", Choice::Settings),
            row('?', "Help", "The keys, the rules and all there is to find.", Choice::Help),
            row('q', "Quit", "", Choice::Quit),
        ];
        let rows: Vec<_> = resume.into_iter().chain(others).collect();
        let (count, mut menu) = (draw::length(rows.len()), Menu::new(rows));
        menu.select(|it| newcomer && matches!(it, Choice::Tutorial));
        let world = GameState::new(&standard::ruleset(), Setup::seed(BACKDROP)).ok();
        let backdrop = world.map(|it| it.overview(it.world().start().on_layer(0)));
        Self { new, menu, rows: count, backdrop, trouble: Trouble::default() }
    }

    fn choose(&self, choice: Choice, ui: &mut Ui) -> Result<Flow> {
        Ok(match choice {
            Choice::Continue(log) => Flow::Open(resume::open(&log)?),
            Choice::New => Outfit::ask(self.new.clone(), ui)?,
            Choice::Daily => {
                let daily =
                    NewGame { daily: true, content: None, difficulty: None, ..self.new.clone() };
                Outfit::ask(daily, ui)?
            }
            Choice::Tutorial => Flow::Open(tutorial::open(ui)?),
            Choice::Replays => Flow::Open(Box::new(Shelf::replays(ui))),
            Choice::Results => Flow::Open(Box::new(Shelf::results(ui))),
            Choice::Settings => Flow::Open(Box::new(Options::new(ui))),
            Choice::Help => {
                Flow::Open(Box::new(Help::new(&self.new.ruleset(ui)?.catalogue(), None, ui)))
            }
            Choice::Quit => Flow::Quit,
        })
    }

    fn draw_backdrop(&self, canvas: &mut Buffer, area: Rect, ui: &Ui) {
        let Some(view) = self.backdrop.as_ref().filter(|_| !ui.theme.is_stark()) else { return };
        let size = view.map().size();
        let camera =
            Camera::centred(area, size, Point::new(size.width() / 2, size.height() / 2, 0));
        let lighting = Lighting::new(view, ui);
        // A screen that is wider than the world shows its reflection.
        let mirror =
            |n: i32, size: i32| Some(n.rem_euclid(2 * size)).map_or(0, |n| n.min(2 * size - 1 - n));
        for place in area.positions() {
            let Some(at) = camera.square(place) else { continue };
            let tile = lighting
                .tile(Point::new(mirror(at.x, size.width()), mirror(at.y, size.height()), 0))
                .lit(0.62);
            tile.paint(&mut canvas[place]);
        }
    }
}

/// Time's colour runs backward through the letters.
fn logo(ui: &Ui) -> Vec<Line> {
    if ui.theme.ascii {
        return vec![text::heading("U N D E L V E").centered()];
    }
    let time = if ui.settings.animation { (ui.now.as_secs_f64() % 600.0) as f32 } else { 0.0 };
    let ink = |column: usize| -> Ink {
        let wave = 0.5 - (column as f32 * 0.075 + time * 0.6).cos() / 2.0;
        if ui.theme.is_stark() { ink::GOLD } else { ink::GOLD.mix(ink::TIME, wave) }
    };
    let row = |row: &str| {
        row.chars().enumerate().map(|(x, c)| span(c.to_string(), ink(x))).collect::<Line>()
    };
    LOGO.map(|it| row(it).centered()).into()
}

impl Screen for Title {
    fn draw(&mut self, canvas: &mut Buffer, ui: &Ui) {
        let room = above_hints(canvas);
        self.draw_backdrop(canvas, room, ui);
        let mut head = logo(ui);
        head.extend([Line::default(), text::line(MOTTO, ink::TEXT).centered(), Line::default()]);
        let height = draw::length(head.len()) + self.rows + 5;
        let inside = draw::window(canvas, draw::centred(room, WIDTH, height), "");
        let (rest, foot) = draw::split_bottom(inside, 2);
        let (top, list) = draw::split_bottom(rest, self.rows);
        draw::lines(canvas, draw::split_top(top, 1).1, &head);
        self.menu.draw_list(canvas, draw::centred(list, 17, self.rows));
        let help: Vec<_> = self.menu.explanation().iter().map(|it| it.clone().centered()).collect();
        draw::lines(canvas, draw::split_bottom(foot, 1).1, &help);
        draw::hint_bar(canvas, &draw::hints(&[("↑↓", "select"), ("Enter", "or its key: choose")]));
        self.trouble.draw(canvas);
    }

    fn input(&mut self, input: Input, ui: &mut Ui) -> Result<Flow> {
        if self.trouble.takes(input) {
            return Ok(Flow::Stay);
        }
        Ok(match self.menu.input(input, &ui.keymap) {
            Answer::Chose(choice) => {
                let flow = self.choose(choice, ui);
                self.trouble.or_flow(flow)
            }
            _ if ui.keymap.control(input) == Some(Control::Quit) => Flow::Quit,
            _ => Flow::Stay,
        })
    }

    fn tick(&mut self, ui: &mut Ui) -> Result<Flow> {
        self.trouble.take_warnings(ui);
        Ok(Flow::Stay)
    }

    fn patience(&self, ui: &Ui) -> Option<Duration> {
        (ui.settings.animation && !ui.theme.is_stark()).then_some(Duration::from_millis(110))
    }
}
