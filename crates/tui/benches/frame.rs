//! From a key to the bytes of the next frame: the step, the log's write, the view, drawing and
//! painting, with animation on. The mark to beat is 5 ms.

use std::time::Duration;

use criterion::{Criterion, criterion_group, criterion_main};
use undelve_core::{GameState, HeroId, Setup, standard, step};
use undelve_tui::game::{NewGame, Solo};
use undelve_tui::home::Home;
use undelve_tui::input::Input;
use undelve_tui::play::Play;
use undelve_tui::terminal::Painter;
use undelve_tui::{App, Ui};

/// So many keys are timed from each start, so that no game is played to its end.
const STRETCH: u64 = 40;

/// A game that the careful bot has played for a while, at a moment with no foe in sight.
fn under_way() -> GameState {
    let mut state = GameState::new(&standard::ruleset(), Setup::seed(42)).unwrap();
    let mut bot = standard::bot("careful", 42).unwrap();
    loop {
        let view = state.view(HeroId::FIRST).unwrap();
        assert!(!state.is_over());
        if state.turn() >= 150 && view.foes().next().is_none() {
            return state;
        }
        state = step(&state, bot.choose(&view));
    }
}

fn key_to_frame(criterion: &mut Criterion) {
    let (start, home) = (under_way(), tempfile::tempdir().unwrap());
    for (width, height) in [(80, 24), (200, 60)] {
        let stretch = |keys: u64| {
            let ui = Ui::new(Home::at(home.path()));
            let recorder = NewGame::default().record(&start, "bench", &ui).unwrap();
            let log = recorder.path().to_owned();
            let mut app = App::new(ui, Box::new(Play::new(Solo::new(recorder))));
            let mut painter = Painter::default();
            app.tick(Duration::ZERO).unwrap();
            painter.paint(app.frame(width, height));
            let began = std::time::Instant::now();
            for (count, key) in (1..=keys).zip("hlkj".chars().cycle()) {
                app.input(Input::Key(key.into()), Duration::from_millis(count * 200)).unwrap();
                std::hint::black_box(painter.paint(app.frame(width, height)));
            }
            let took = began.elapsed();
            drop(app);
            std::fs::remove_file(log).unwrap();
            took
        };
        criterion.bench_function(&format!("key to frame, {width}x{height}"), |bencher| {
            bencher.iter_custom(|keys| {
                (0..keys)
                    .step_by(STRETCH as usize)
                    .map(|done| stretch(STRETCH.min(keys - done)))
                    .sum()
            });
        });
    }
}

criterion_group!(benches, key_to_frame);
criterion_main!(benches);
