//! Prints the figures in `docs/creatures.md`. The tests run the same experiments on fewer seeds.

use undelve_experiments::life::{clans, surface, wanderers};

fn main() {
    let seeds = || 0..10;
    let mean = |of: &dyn Fn(u64) -> f64| seeds().map(of).sum::<f64>() / seeds().count() as f64;

    println!("Share of the quarry in its region, at the start and after 1,000 turns");
    for hunter in [surface::Hunter::OneSpecies, surface::Hunter::AnySpecies] {
        let shares: Vec<_> = seeds().map(|seed| surface::hunt(seed, hunter, 1000)).collect();
        let [start, end] = [0, 1].map(|when| mean(&|seed| shares[seed as usize][when]));
        println!("  {hunter:?}: {start:.0}% to {end:.0}%");
    }

    println!("Share of beasts with a shell, at the start and after 300 turns without dozing");
    for health in [15, 0] {
        let shares: Vec<_> = seeds().map(|seed| surface::select(seed, health, 300)).collect();
        let [start, end] = [0, 1].map(|when| mean(&|seed| shares[seed as usize][when]));
        println!("  worth {health} health: {start:.0}% to {end:.0}%");
    }

    println!("The surface after 3,000 turns");
    for world in [surface::Temper::Peaceful, surface::Temper::Usual, surface::Temper::Violent] {
        let ages: Vec<_> = seeds().map(|seed| surface::age(seed, world, 3000)).collect();
        let mean = |of: fn(&surface::Age) -> f64| mean(&|seed| of(&ages[seed as usize]));
        let mut firsts: Vec<_> = ages.iter().map(|it| it.first_big.unwrap_or(u64::MAX)).collect();
        firsts.sort_unstable();
        let median = Some(firsts[firsts.len() / 2]).filter(|turn| *turn < u64::MAX);
        println!(
            "  {world:?}: {:.0} births, first big at {median:?}, {:.0}% big; {:.0} to {:.0} alive",
            mean(|it| it.births.into()),
            mean(|it| it.big),
            mean(|it| it.alive[0] as f64),
            mean(|it| it.alive[1] as f64),
        );
    }

    println!("Share of a clan's young given the torch");
    for learns in [true, false] {
        let tactics: Vec<_> = seeds().map(|seed| clans::against_a_hero(seed, learns)).collect();
        let homes: Vec<_> = seeds().map(|seed| clans::in_two_homes(seed, learns)).collect();
        let [plate, silks] = [0, 1].map(|it| mean(&|seed| tactics[seed as usize][it]));
        let [shelled, soft] = [0, 1].map(|it| mean(&|seed| homes[seed as usize][it]));
        println!(
            "  learning {learns}: hero in plate {plate:.0}%, then in silks {silks:.0}%; \
             among shelled beasts {shelled:.0}%, among soft ones {soft:.0}%"
        );
    }

    println!("Wanderers in each of 500 spans of 100 turns");
    for pace in [50, 100, 200] {
        let (mean, variance) = wanderers::mean_and_variance(pace, 500);
        println!("  pace {pace}: mean {mean:.2}, variance {variance:.2}");
    }
}
