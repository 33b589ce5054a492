//! The game, as the page's script drives it. Times are in milliseconds since the page began.

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use serde_json::{Value, json};
use undelve_core::{Catalogue, Game, Point, View};
use undelve_display::{Describer, MapPicture};
use undelve_replay::files::portable_name;
use undelve_replay::{Opening, Work};
use undelve_server::Request;
use undelve_ui::frame::{Frame, Layer};
use undelve_ui::input::{Input, Target};
use undelve_ui::plain::Narrator;
use undelve_ui::screens::{self, PartyScreen, Title, Watching};
use undelve_ui::session::{NewGame, Start};
use undelve_ui::{App, Result, Screen, Ui};
use wasm_bindgen::prelude::*;

use super::host::Host;
use super::json;
use super::party::Connection;
use super::storage::Storage;
use super::tiles::{Pictures, pixel};

/// The steps of long work in a tick. The page ticks for as long as a frame has room.
const SLICE: usize = 1;

thread_local! {
    static GAME: RefCell<Option<Game>> = const { RefCell::new(None) };
}

pub fn offer(game: Game) {
    console_error_panic_hook::set_once();
    GAME.set(Some(game));
}

/// The name of the game that was started.
#[wasm_bindgen(js_name = gameName)]
pub fn game_name() -> Option<String> {
    GAME.with_borrow(|game| Some(game.as_ref()?.name().into()))
}

/// The screens, and the last frame that they gave.
#[wasm_bindgen]
pub struct Page {
    host: Host,
    app: App,
    now: Duration,
    frame: Frame,
    connection: Option<Connection>,
    pictures: Pictures,
    narration: Narration,
}

/// A log from outside, which is read a slice at a time before it is stored.
#[wasm_bindgen]
pub struct Import {
    opening: Opening,
    path: PathBuf,
}

#[wasm_bindgen]
impl Import {
    /// Does a slice, and says whether there is more to do.
    pub fn advance(&mut self) -> bool {
        self.opening.advance(SLICE);
        !self.opening.is_done()
    }
}

/// What the plain mode would say, for screen readers.
#[derive(Default)]
struct Narration {
    narrator: Narrator,
    catalogue: Option<Catalogue>,
    told: Option<Arc<View>>,
}

fn time(milliseconds: f64) -> Duration {
    Duration::try_from_secs_f64(milliseconds / 1000.0).unwrap_or_default()
}

fn title(ui: &mut Ui) -> Result<Box<dyn Screen>> {
    Ok(Box::new(Title::new(NewGame::default(), ui)))
}

#[wasm_bindgen]
impl Page {
    /// With no screen open yet. `still` turns animation off for this visit.
    pub fn create(host: Host, still: bool) -> Option<Page> {
        let mut ui = Ui::new(GAME.take()?, Rc::new(Storage(host.clone())));
        (ui.is_terminal, ui.slice) = (false, SLICE);
        ui.settings.animation &= !still;
        let (now, frame, connection, pictures, narration) = Default::default();
        Some(Self { host, app: App::idle(ui), now, frame, connection, pictures, narration })
    }

    /// Goes to what a link asks for: `seed`, `daily`, `tutorial`, `play`, `watch` or `ghost`, with its
    /// value. Anything else is the title. A replay begins paused if it is given a moment.
    pub fn open(&mut self, what: &str, value: &str, at: Option<usize>) {
        let (log, new) = (PathBuf::from(value), NewGame::default());
        self.switch_to(|ui| match what {
            "seed" => {
                let seed = value
                    .parse()
                    .map_err(|_| undelve_ui::Error::new("a seed is a whole number"))?;
                screens::start(Start::New(NewGame { seed: Some(seed), ..new }), ui)
            }
            "daily" => screens::start(Start::New(NewGame { daily: true, ..new }), ui),
            "tutorial" => screens::start(Start::Tutorial, ui),
            "play" => screens::start(Start::Resume(log), ui),
            "ghost" => screens::start(Start::Race(log, new), ui),
            "watch" => screens::watch(
                &Watching { at: at.unwrap_or(0), paused: at.is_some(), ..Watching::new(log) },
                ui,
            ),
            _ => title(ui),
        });
    }

    /// Begins to check a log from outside.
    pub fn check(&self, name: &str, bytes: &[u8]) -> Import {
        let name = portable_name(name.strip_suffix(".log").unwrap_or(name));
        let path = Path::new("logs").join(format!("{name}.log"));
        Import { opening: Opening::new(&name, bytes, &*self.app.ui().game), path }
    }

    /// Stores such a log, and gives its path. One that this game cannot read is refused aloud.
    pub fn import(&mut self, import: Import) -> Option<String> {
        let Import { opening, path } = import;
        let stored = opening.finish().and_then(|log| log.to_text()).map(|text| {
            let is_there = self.host.read(&path.to_string_lossy()).is_some_and(|it| it == text);
            let path = if is_there { path } else { self.app.ui().home.platform().unused(&path) };
            self.host.write(&path.to_string_lossy(), &text);
            path.to_string_lossy().into_owned()
        });
        stored.map_err(|why| self.warn(&why.to_string())).ok()
    }

    /// Has the screen that is open tell of some trouble.
    pub fn warn(&mut self, trouble: &str) {
        self.app.ui_mut().warnings.push(undelve_ui::Error::new(trouble).to_string());
    }

    /// Asks the server that the page came from for a seat, or for a place to watch from.
    pub fn join(&mut self, name: &str, code: &str, plays: bool) {
        let request = if plays { Request::player(name) } else { Request::spectator(name) };
        let request = if code.is_empty() { request } else { request.code(code) };
        self.connection = None;
        self.connection = Some(Connection::new(self.host.clone(), request, self.app.ui()));
    }

    /// The socket has opened.
    pub fn opened(&self, now: f64) {
        self.connection.iter().for_each(|it| it.opened(time(now)));
    }

    /// The socket has brought a frame.
    pub fn received(&self, frame: &str) {
        self.connection.iter().for_each(|it| it.received(frame));
    }

    /// The socket has closed, or did not open.
    pub fn closed(&self, now: f64) {
        self.connection.iter().for_each(|it| it.closed(time(now)));
    }

    /// Presses a key, named as in `keys.toml`. False if there is no such key.
    pub fn key(&mut self, name: &str, now: f64) -> bool {
        name.parse().map(|key| self.input(Input::Key(key), now)).is_ok()
    }

    /// A pointer does `hover`, `click` or `examine` to a `square`, or to the `row`, `tab` or `moment` `x`.
    pub fn point(&mut self, how: &str, what: &str, x: i32, y: i32, z: i32, now: f64) {
        let number = usize::try_from(x).unwrap_or(0);
        let target = match what {
            "square" => Target::Square(Point::new(x, y, z)),
            "row" => Target::Row(number),
            "tab" => Target::Tab(number),
            "moment" => Target::Moment(number),
            _ => Target::Elsewhere,
        };
        let input = match how {
            "click" => Input::Click(target),
            "examine" => Input::RightClick(target),
            _ => Input::Hover(target),
        };
        self.input(input, now);
    }

    /// Does a slice of work, and says how soon to call again, unless only an input can change anything.
    pub fn tick(&mut self, now: f64) -> Option<f64> {
        self.now = time(now);
        let ticked = self.app.tick(self.now);
        self.carry_on(ticked);
        self.connection.take_if(|it| !it.is_used());
        match self.connection.as_mut().map(|it| it.advance(self.now)) {
            Some(Ok(Some(party))) => self.switch_to(|ui| Ok(Box::new(PartyScreen::new(party, ui)))),
            Some(Err(why)) => self.warn(&why.to_string()),
            _ => {}
        }
        let waiting = self.connection.as_ref().map(|_| Duration::from_millis(50));
        self.app.timeout().into_iter().chain(waiting).min().map(|it| it.as_secs_f64() * 1000.0)
    }

    /// Takes a new frame, and gives all of it but the map as JSON.
    pub fn frame(&mut self) -> String {
        self.frame = self.app.frame();
        json::frame(&self.frame).to_string()
    }

    /// Where that frame's map is, as JSON.
    pub fn map(&self) -> String {
        main_map(&self.frame).map_or(Value::Null, json::map).to_string()
    }

    /// A block of that map's squares.
    pub fn tiles(&mut self, left: i32, top: i32, width: u32, height: u32) -> Vec<u32> {
        let Some(map) = main_map(&self.frame) else { return Vec::new() };
        self.pictures.tiles(map, Point::new(left, top, map.centre.z), [width, height])
    }

    /// The name of a tile's picture.
    pub fn picture(&self, number: usize) -> Option<String> {
        self.pictures.name(number)
    }

    /// A pixel for each square within the bounds of the world map that is open.
    pub fn dots(&self) -> Vec<u32> {
        let Some(Layer::WorldMap(world)) = self.frame.layers.last() else { return Vec::new() };
        let [first, last] = world.bounds;
        let squares = (first.y..=last.y)
            .flat_map(|y| (first.x..=last.x).map(move |x| Point::new(x, y, first.z)));
        squares.map(|at| pixel(world.map.dot(at))).collect()
    }

    /// The keys of those named controls that the game has a use for, as JSON.
    pub fn keys(&self, names: Vec<String>) -> String {
        let keymap = &self.app.ui().keymap;
        let key = |name: &String| {
            Some(keymap.commands().find(|it| it.name == *name)?.keys.first()?.to_string())
        };
        json!(names.iter().map(key).collect::<Vec<_>>()).to_string()
    }

    /// What is new in that frame's view, in the plain mode's words.
    pub fn narrate(&mut self) -> Vec<String> {
        let (game, Narration { narrator, catalogue, told }) =
            (&self.app.ui().game, &mut self.narration);
        let Some(picture) = &self.frame.picture else { return Vec::new() };
        let Some(map) = picture.map.as_ref().filter(|it| it.age().is_none()) else {
            return Vec::new();
        };
        if told.replace(map.view.clone()).is_some_and(|it| Arc::ptr_eq(&it, &map.view)) {
            return Vec::new();
        }
        let catalogue = catalogue
            .get_or_insert_with(|| game.ruleset().map(|it| it.catalogue()).unwrap_or_default());
        narrator.situation(&Describer { view: &map.view, catalogue, game }, true)
    }
}

impl Page {
    fn input(&mut self, input: Input, now: f64) {
        self.now = time(now);
        let taken = self.app.input(input, self.now);
        self.carry_on(taken);
    }

    fn switch_to(&mut self, screen: impl FnOnce(&mut Ui) -> Result<Box<dyn Screen>>) {
        let opened =
            self.app.quit().and_then(|()| screen(self.app.ui_mut())).map(|it| self.app.open(it));
        self.carry_on(opened);
    }

    /// A page has nowhere to exit to, so where the terminal would, it shows the title and any cause.
    fn carry_on(&mut self, result: Result<()>) {
        if let Err(why) = result {
            // Closing may fail for the same cause, which is told once.
            _ = self.app.quit();
            self.warn(&why.to_string());
        }
        if !self.app.is_running() {
            self.narration = Narration::default();
            self.switch_to(title);
        }
    }
}

fn main_map(frame: &Frame) -> Option<&MapPicture> {
    match (&frame.picture, frame.layers.first()) {
        (Some(picture), _) => picture.map.as_ref(),
        (None, Some(Layer::Title(title))) => title.backdrop.as_ref(),
        _ => None,
    }
}
