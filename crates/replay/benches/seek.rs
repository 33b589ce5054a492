//! Loads a log of 100,000 actions into a timeline, and reports the time and memory that seeks take.
//!
//! Run it with `cargo bench -p undelve-replay --bench seek`. The careful bot plays the default world
//! under content in which the game cannot end.

use std::error::Error;
use std::time::{Duration, Instant};

use undelve_core::{Action, Dice, GameState, HeroId, Ruleset, Setup, standard};
use undelve_replay::{Log, PlayError, Progress, Recorder, Timeline};

const ACTIONS: usize = 100_000;
const SEEKS: usize = 2_000;

const ENDLESS: &str = "
    subsystem.finish = false
    creature.hero.stats.health = 1000000
";

fn main() -> Result<(), Box<dyn Error>> {
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("long.log");
    let sources = standard::sources().with("endless.toml", ENDLESS);
    let ruleset = Ruleset::new(&sources, &standard::registry())?;
    let mut game = Recorder::create(&path, &GameState::new(&ruleset, Setup::seed(1))?)?;
    let mut bot = standard::bot("careful", 1).ok_or("no such bot")?;
    while game.actions() < ACTIONS {
        let view = game.state().view(HeroId::FIRST).ok_or("no hero")?;
        if let Err(PlayError::Rejected(_)) = game.play(bot.choose(&view)) {
            game.play(Action::Wait)?;
        }
    }
    game.check()?;
    println!("log: {ACTIONS} actions, {} KB", path.metadata()?.len() / 1000);

    let began = Instant::now();
    let timeline = Timeline::new(Log::read(&path, &ruleset)?, &Progress::new())?;
    println!("load: {:.1?}", began.elapsed());

    let mut dice = Dice::new(1, 0, "seeks");
    let mut times: Vec<_> =
        (0..SEEKS).map(|_| seek(&timeline, dice.roll(0..=ACTIONS as i32) as usize)).collect();
    times.sort();
    let (median, high, most) = (times[SEEKS / 2], times[SEEKS * 99 / 100], times[SEEKS - 1]);
    println!("seek: median {median:.1?}, 99th percentile {high:.1?}, most {most:.1?}");

    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
    println!("peak memory of the process: {}", peak.map_or("unknown on this system", str::trim));
    Ok(())
}

/// The best of three, so that another process's time is not counted.
fn seek(timeline: &Timeline, moment: usize) -> Duration {
    let time = |_| {
        timeline.seek(0);
        let began = Instant::now();
        std::hint::black_box(timeline.seek(moment));
        began.elapsed()
    };
    (0..3).map(time).min().unwrap_or_default()
}
