//! Wandering monsters, counted while a hero waits walled in on the first level.

use undelve_core::standard::Arrived;
use undelve_core::{Action, Point, Size};

use super::{act, arena, rules};

/// The turns in which arrivals are counted. A Poisson draw gives a mean and a variance of 2.
const SPAN: u64 = 100;

/// Of the arrivals in each span, for a hero of some pace. The pace is also the seed.
pub fn mean_and_variance(pace: u32, spans: usize) -> (f64, f64) {
    let rules = rules(&format!(
        "creature.hero.stats.pace = {pace}\nsubsystem.wanderers = {{ most = 1, clear = 1 }}"
    ));
    let mut site =
        arena(&rules, pace.into(), Size::new(8, 8, 2).unwrap(), Point::new(0, 0, 1), true);
    site.set_terrain(Point::new(7, 7, 1), "stairs-up").unwrap();
    site.awaken("wanderers").unwrap();
    let (mut game, mut counts) = (site.begin().unwrap(), vec![0.0; spans]);
    while let Some(count) = counts.get_mut((game.turn() / SPAN) as usize) {
        game = act(&game, Action::Wait);
        *count += game.report().all::<Arrived>().count() as f64;
    }
    let mean = counts.iter().sum::<f64>() / spans as f64;
    (mean, counts.iter().map(|it| (it - mean).powi(2)).sum::<f64>() / (spans - 1) as f64)
}
