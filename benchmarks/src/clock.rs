//! Timing. Whatever else the machine does can only add time, so each figure is the best of a few runs.

use std::fs;
use std::hint::black_box;
use std::process::Command;
use std::time::Instant;

use anyhow::Result;
use cpu_time::ThreadTime;

/// As many as the peers' drivers make.
pub const RUNS: usize = 5;
/// A shared host is slow for seconds on end, so the two sides of a ratio take turns this many times.
const ROUNDS: usize = 4;

pub fn least(times: impl IntoIterator<Item = f64>) -> f64 {
    times.into_iter().fold(f64::INFINITY, f64::min)
}

pub fn most(times: impl IntoIterator<Item = f64>) -> f64 {
    times.into_iter().fold(0.0, f64::max)
}

pub fn mean(times: &[f64]) -> f64 {
    times.iter().sum::<f64>() / times.len() as f64
}

/// The processor's seconds for some work and for dropping its result, in one run.
pub fn cpu<T>(work: impl FnOnce() -> T) -> f64 {
    let began = ThreadTime::now();
    black_box(work());
    began.elapsed().as_secs_f64()
}

/// The same by the wall clock, which is cheap enough to read for a single step.
pub fn wall<T>(work: impl FnOnce() -> T) -> f64 {
    let began = Instant::now();
    black_box(work());
    began.elapsed().as_secs_f64()
}

/// The processor's seconds for each of some cases, on average, in the best run.
pub fn each<C, T>(cases: &[C], work: impl Fn(&C) -> T) -> f64 {
    let run = || cases.iter().for_each(|case| _ = black_box(work(black_box(case))));
    least((0..RUNS).map(|_| cpu(run))) / cases.len() as f64
}

/// The best of each of some times, from several rounds in which they are all measured.
pub fn in_rounds<const N: usize>(round: impl Fn() -> Result<[f64; N]>) -> Result<[f64; N]> {
    (0..ROUNDS).try_fold([f64::INFINITY; N], |best, _| {
        let times = round()?;
        Ok(std::array::from_fn(|nth| best[nth].min(times[nth])))
    })
}

/// The processor, system and compiler, as a sentence.
pub fn machine() -> String {
    let info = fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let model = info.lines().find_map(|line| line.strip_prefix("model name")?.split_once(": "));
    let model = model.map_or(std::env::consts::ARCH, |(_, model)| model);
    let rustc = Command::new("rustc").arg("--version").output().map(|it| it.stdout);
    let rustc = String::from_utf8_lossy(&rustc.unwrap_or_default()).into_owned();
    let version = rustc.split(' ').nth(1).unwrap_or("of an unknown version");
    format!("Measured on {model}, {}, with Rust {version}.", std::env::consts::OS)
}
