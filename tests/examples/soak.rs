//! Lets bots play game after game, and fails on a panic, a fault, a broken invariant, a log that does
//! not replay, or memory that grows.
//!
//! `cargo run --profile soak -p undelve-tests --example soak -- [STEPS] [EVERY] [FIRST-SEED]`
//!
//! Invariants are checked after every `EVERY` steps, each recall and each ending.

use std::collections::{BTreeMap, BTreeSet};
use std::error::Error;
use std::fmt;
use std::panic::catch_unwind;
use std::path::Path;
use std::process::ExitCode;

use allocation_counter::measure;
use undelve_core::bot::Bot;
use undelve_core::event::Faulted;
use undelve_core::standard;
use undelve_core::{Action, GameState, Outcome, Ruleset, Setup};
use undelve_replay::{Log, Recorder, in_parallel};

/// Memory is read after each stretch of this many actions.
const STRETCH: usize = 1000;
const LONGEST_GAME: usize = 20 * STRETCH;
/// How many times the memory of its first stretch a game may come to hold. Maps fill in and the
/// history's worlds drift apart, so it is not quite constant.
const GROWTH: i64 = 4;

type Result<T> = std::result::Result<T, Box<dyn Error + Send + Sync>>;

fn main() -> ExitCode {
    soak().inspect_err(|why| eprintln!("{why}")).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

fn soak() -> Result<()> {
    let number = |place, usual| std::env::args().nth(place).map_or(Ok(usual), |it| it.parse());
    let (wanted, every, first) = (number(1, 10_000_000)?, number(2, 1)?, number(3, 1)?);
    let folder = tempfile::tempdir()?.keep();
    let (mut games, mut steps, mut most_held) = (0, 0, BTreeMap::new());
    let play = |trial: Trial| {
        let log = folder.join(format!("{}-{}.log", trial.seed, trial.difficulty));
        let played = catch_unwind(|| game(trial, every, &log));
        let played = played.unwrap_or_else(|_| Err("it panicked".into()));
        played.map_err(|why| format!("{trial}: {why}\nThe log is {}", log.display()))
    };
    // `Err(None)` is the good end: there have been enough steps.
    let ended = in_parallel((first..).flat_map(Trial::of), play, |played| {
        let Played { trial, outcome, actions, held } = played.map_err(Some)?;
        println!("{trial}: {} in {actions} actions", outcome.name());
        (games, steps) = (games + 1, steps + actions as u64);
        for (stretch, bytes) in (1..).zip(held) {
            let most: &mut i64 = most_held.entry(stretch * STRETCH).or_default();
            *most = bytes.max(*most);
        }
        if steps < wanted { Ok(()) } else { Err(None::<String>) }
    });
    if let Err(Some(why)) = ended {
        return Err(why.into());
    }
    println!("{games} games and {steps} steps were played and replayed.");
    for (actions, bytes) in most_held {
        println!("most held after {actions:>5} actions: {:>6} KB", bytes / 1000);
    }
    Ok(std::fs::remove_dir_all(folder)?)
}

#[derive(Clone, Copy)]
struct Trial {
    seed: u64,
    bot: &'static str,
    difficulty: &'static str,
}

impl Trial {
    /// Mostly the careful bot, since it alone sees the depths.
    fn of(seed: u64) -> [Self; 3] {
        let in_turn = ["careful", "reckless", "random"][(seed % 3) as usize];
        [("careful", "easy"), (in_turn, "normal"), ("careful", "hard")]
            .map(|(bot, difficulty)| Self { seed, bot, difficulty })
    }

    /// Seeds take the starting kits in turn.
    fn setup(self, rules: &Ruleset) -> Result<Setup> {
        let catalogue = rules.catalogue();
        let kits: BTreeSet<_> = catalogue.section("kit").map(|it| it.kind.as_str()).collect();
        let kit = kits.iter().nth((self.seed % kits.len().max(1) as u64) as usize);
        Ok(Setup::seed(self.seed).kit(kit.ok_or("there is no kit")?))
    }
}

impl fmt::Display for Trial {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "seed {}, {} on {}", self.seed, self.bot, self.difficulty)
    }
}

struct Played {
    trial: Trial,
    outcome: Outcome,
    actions: usize,
    /// The bytes that the game held after each whole stretch.
    held: Vec<i64>,
}

fn game(trial: Trial, every: u64, log: &Path) -> Result<Played> {
    let game = standard::game();
    let rules = &game.ruleset_of(standard::sources(), Some(game.difficulty(trial.difficulty)?))?;
    let mut bot = game.bot(trial.bot, trial.seed).ok_or("there is no such bot")?;
    let (begun, mut bytes) = counting(|| -> Result<_> {
        Ok(Recorder::create(log, &GameState::new(rules, trial.setup(rules)?)?)?)
    });
    let (mut recorder, mut held) = (begun?, Vec::new());
    while !recorder.state().is_over() && recorder.actions() < LONGEST_GAME {
        let (played, more) = counting(|| stretch(&mut recorder, &mut *bot, every));
        played.map_err(|why| format!("at action {}: {why}", recorder.actions()))?;
        bytes += more;
        held.extend(recorder.actions().is_multiple_of(STRETCH).then_some(bytes));
    }
    if held.iter().any(|bytes| *bytes > GROWTH * held[0]) {
        return Err(format!("its memory grew: {held:?} bytes").into());
    }
    recorder.check()?;
    if Log::read(log, rules)?.replay().finish()? != *recorder.state() {
        return Err("the replay ends in another state".into());
    }
    std::fs::remove_file(log)?;
    Ok(Played {
        trial,
        outcome: recorder.state().outcome().clone(),
        actions: recorder.actions(),
        held,
    })
}

fn stretch(recorder: &mut Recorder, bot: &mut dyn Bot, every: u64) -> Result<()> {
    for _ in 0..STRETCH {
        let (state, number) = (recorder.state(), recorder.actions() as u64 + 1);
        let Some(hero) = state.due().first().copied() else { break };
        let action = bot.choose(&state.view(hero).ok_or("the hero has no view")?);
        let recalls = matches!(action, Action::Recall(_));
        let state = recorder.play(action)?;
        if let Some(fault) = state.report().all::<Faulted>().next() {
            return Err(format!("{} faulted: {}", fault.behaviour, fault.cause).into());
        }
        if number.is_multiple_of(every) || recalls || state.is_over() {
            state.check_invariants()?;
        }
    }
    Ok(())
}

/// The result of some work, and the bytes that it left allocated on this thread.
fn counting<T>(work: impl FnOnce() -> T) -> (T, i64) {
    let mut result = None;
    let bytes = measure(|| result = Some(work())).bytes_current;
    (result.expect("the work has run"), bytes)
}
