//! An app with a clock that the test winds.

use std::path::Path;
use std::rc::Rc;
use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::Position;
use tempfile::TempDir;
use undelve_core::{Game, standard};
use undelve_tui::{Folders, paint};
use undelve_ui::home::Home;
use undelve_ui::input::{Input, Target};
use undelve_ui::{App, Screen, Ui};

/// The standard game, with its content read only once.
pub fn game() -> Game {
    static GAME: std::sync::LazyLock<Game> = std::sync::LazyLock::new(standard::game);
    GAME.clone()
}

/// The standard game's files in a folder.
pub fn home_at(folder: &Path) -> Home {
    Home::new(game().into(), Rc::new(Folders::at(folder, &game())))
}

pub fn ui_at(folder: &Path) -> Ui {
    Ui::new(game(), Rc::new(Folders::at(folder, &game())))
}

/// Changes the keys, as `keys.toml` would.
pub fn remap(ui: &mut Ui, toml: &str) {
    ui.keymap = ui.keymap.changed(toml, &mut Vec::new()).unwrap();
}

/// An app in a home of its own, at 80 × 24 and with animation off unless the test says otherwise.
pub struct Driver {
    pub app: App,
    pub home: TempDir,
    pub now: Duration,
    pub size: (u16, u16),
}

impl Driver {
    pub fn new<S: Screen + 'static>(first: impl FnOnce(&mut Ui) -> S) -> Self {
        Self::boxed(|ui| Box::new(first(ui)))
    }

    pub fn boxed(first: impl FnOnce(&mut Ui) -> Box<dyn Screen>) -> Self {
        Self::in_home(TempDir::new().unwrap(), first)
    }

    pub fn in_home(home: TempDir, first: impl FnOnce(&mut Ui) -> Box<dyn Screen>) -> Self {
        let mut ui = ui_at(home.path());
        ui.settings.animation = false;
        let first = first(&mut ui);
        let mut driver =
            Self { app: App::new(ui, first), home, now: Duration::ZERO, size: (80, 24) };
        driver.wait(0);
        driver
    }

    /// Presses keys, named as in `keys.toml` and parted by spaces, a second apart.
    pub fn keys(&mut self, keys: &str) -> &mut Self {
        for key in keys.split_whitespace() {
            self.wait(1000).input(Input::Key(key.parse().unwrap()));
        }
        self
    }

    /// One input, now. Any activity that it begins runs to its end.
    pub fn input(&mut self, input: Input) -> &mut Self {
        self.app.input(input, self.now).unwrap();
        self.wait(0)
    }

    /// Lets milliseconds go by.
    pub fn wait(&mut self, millis: u64) -> &mut Self {
        self.now += Duration::from_millis(millis);
        self.app.tick(self.now).unwrap();
        for _ in 0..100_000 {
            if self.app.timeout() != Some(Duration::ZERO) {
                break;
            }
            self.app.tick(self.now).unwrap();
        }
        self
    }

    pub fn frame(&mut self) -> Buffer {
        paint(&self.app.frame(), self.size, self.app.ui().theme()).0
    }

    /// Hovers or clicks at a place on the screen.
    pub fn point(&mut self, input: fn(Target) -> Input, at: Position) -> &mut Self {
        let (_, targets) = paint(&self.app.frame(), self.size, self.app.ui().theme());
        self.input(input(targets.at(at)))
    }

    /// The screen's characters.
    pub fn text(&mut self) -> String {
        let frame = self.frame();
        let row =
            |row: &[ratatui::buffer::Cell]| row.iter().map(|it| it.symbol()).collect::<String>();
        let rows = frame.content.chunks(usize::from(self.size.0).max(1)).map(row);
        rows.map(|it| it.trim_end().to_owned() + "\n").collect()
    }

    /// Where some text first is on the screen.
    #[track_caller]
    pub fn find(&mut self, wanted: &str) -> Position {
        let text = self.text();
        let found = (0..).zip(text.lines()).find_map(|(y, row)| {
            Some(Position::new(row[..row.find(wanted)?].chars().count() as u16, y))
        });
        found.unwrap_or_else(|| panic!("{wanted:?} is not on the screen:\n{text}"))
    }

    #[track_caller]
    pub fn shows(&mut self, wanted: &str) -> &mut Self {
        self.find(wanted);
        self
    }

    #[track_caller]
    pub fn lacks(&mut self, unwanted: &str) -> &mut Self {
        let text = self.text();
        assert!(!text.contains(unwanted), "{unwanted:?} is on the screen:\n{text}");
        self
    }
}
