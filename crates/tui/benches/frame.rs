//! From a key to the bytes of the next frame: the step, the log's write, the view, drawing and
//! painting, with animation on. The mark to beat is 5 ms.

use std::time::{Duration, Instant};

use undelve_core::{GameState, HeroId, Setup, standard, step};
use undelve_display::cells::Ansi;
use undelve_tui::{Folders, paint};
use undelve_ui::input::Input;
use undelve_ui::screens::Play;
use undelve_ui::session::{NewGame, Solo};
use undelve_ui::{App, Ui};

/// So many keys are timed from each start, so that no game is played to its end.
const KEYS: u32 = 40;
const STRETCHES: usize = 101;

/// A game that the careful bot has played for a while, at a moment with no foe in sight.
fn under_way() -> GameState {
    let mut state = GameState::new(&standard::ruleset(), Setup::seed(42)).unwrap();
    let mut bot = standard::game().bot("careful", 42).unwrap();
    loop {
        let view = state.view(HeroId::FIRST).unwrap();
        assert!(!state.is_over());
        if state.turn() >= 150 && view.foes().next().is_none() {
            return state;
        }
        state = step(&state, bot.choose(&view));
    }
}

/// The mean time for a key, over one stretch of play.
fn stretch(start: &GameState, size: (u16, u16)) -> Duration {
    let home = tempfile::tempdir().unwrap();
    let game = standard::game();
    let ui = Ui::new(game.clone(), std::rc::Rc::new(Folders::at(home.path(), &game)));
    let recorder = NewGame::default().record(start, "bench", &ui).unwrap();
    let play = Play::new(Solo::new(recorder), &ui);
    let (mut app, mut ansi) = (App::new(ui, Box::new(play)), Ansi::default());
    let mut frame = |app: &App| ansi.update(paint(&app.frame(), size, app.ui().theme()).0);
    app.tick(Duration::ZERO).unwrap();
    frame(&app);
    let began = Instant::now();
    for (count, key) in (1..=KEYS).zip("hlkj".chars().cycle()) {
        app.input(Input::Key(key.into()), Duration::from_millis(200) * count).unwrap();
        std::hint::black_box(frame(&app));
    }
    began.elapsed() / KEYS
}

fn main() {
    let start = under_way();
    for size @ (width, height) in [(80, 24), (200, 60)] {
        let mut times = [(); STRETCHES].map(|()| stretch(&start, size));
        times.sort();
        let [least, median, most] = [0, STRETCHES / 2, STRETCHES - 1].map(|place| times[place]);
        println!("key to frame, {width}x{height}: {median:.1?} (from {least:.1?} to {most:.1?})");
    }
}
