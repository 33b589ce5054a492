//! Species, births and big monsters, on generated surfaces.

use std::collections::{BTreeMap, BTreeSet};

use undelve_core::standard::{Atlas, Born, Wildlife};
use undelve_core::{Dice, GameState};

use crate::lab::hero;
use undelve_experiments::life::surface::{self, Hunter, Temper, beasts, kill, world};

fn census(game: &GameState) -> BTreeMap<usize, u32> {
    let mut census = BTreeMap::new();
    beasts(game).iter().for_each(|it| *census.entry(it.1.region()).or_default() += 1);
    census
}

fn names(game: &GameState) -> BTreeSet<String> {
    let wildlife = game.world().memory::<Wildlife>().unwrap();
    wildlife.species().iter().map(|it| it.name().to_owned()).collect()
}

#[test]
fn each_region_has_its_own_species_in_numbers_that_follow_its_area() {
    let game = world(1, "feature.species.squares = 80");
    let (census, atlas) = (census(&game), game.world().memory::<Atlas>().unwrap());
    for (place, region) in atlas.regions().iter().enumerate() {
        let wild = !["town", "level", "side-dungeon"].contains(&region.biome());
        let expected = wild.then(|| ((region.area() + 40) / 80).max(1));
        assert_eq!(census.get(&place).copied(), expected, "{}", region.name());
    }
    for (beast, species) in beasts(&game) {
        assert!(!species.traits().is_empty() && species.traits().iter().all(|it| beast.is(it)));
        assert_eq!(beast.look().name(), species.name());
    }
    assert_eq!(names(&game).len(), game.world().memory::<Wildlife>().unwrap().species().len());
    assert!(names(&game).intersection(&names(&world(2, ""))).count() < names(&game).len() / 2);
}

#[test]
fn each_death_brings_an_unseen_birth_until_all_are_born_big() {
    let start = world(3, "subsystem.births.big.certain_after = 60");
    let (mut game, mut dice, mut big) = (start.clone(), Dice::new(3, 0, "test"), Vec::new());
    for _ in 0..100 {
        game = kill(&game, dice.pick(&beasts(&game)).unwrap().0.position());
        assert_eq!(census(&game), census(&start));
        for born in game.report().all::<Born>() {
            let Some((young, species)) = beasts(&game).into_iter().find(|it| it.0.id() == born.who)
            else {
                continue;
            };
            assert!(!hero(&game).sees(young.position()));
            let usual = young.prototype();
            let traits = usual.conditions().len() + species.traits().len() + usize::from(born.big);
            assert_eq!((young.doses().len(), young.has("big")), (traits, born.big));
            assert_eq!(young.health() > usual.sheet().stat("health"), born.big);
            big.push(born.big);
        }
    }
    let count = |births: &[bool]| births.iter().filter(|it| **it).count();
    assert!(count(&big[..30]) < count(&big[30..60]) && big[60..].iter().all(|it| *it), "{big:?}");
}

#[test]
fn no_species_stays_extinct() {
    let mut game = world(4, "");
    let crowded = census(&game).into_iter().max_by_key(|it| it.1).unwrap().0;
    let lost = beasts(&game).into_iter().find(|it| it.1.region() == crowded).unwrap().1.clone();
    let find = |game: &GameState, lives: bool| {
        let chosen = |it: &&(_, &_)| (*it.1 == lost) == lives;
        beasts(game)
            .iter()
            .filter(|it| it.1.region() == crowded)
            .find(chosen)
            .map(|it| it.0.position())
    };
    while let Some(at) = find(&game, true) {
        game = kill(&game, at);
    }
    assert!((0..40).any(|_| {
        game = kill(&game, find(&game, false).unwrap());
        find(&game, true).is_some()
    }));
}

#[test]
fn hunting_one_species_shifts_the_population() {
    let share = |hunter| (0..3).map(|seed| surface::hunt(seed, hunter, 400)[1]).sum::<f64>() / 3.0;
    let (hunted, control) = (share(Hunter::OneSpecies), share(Hunter::AnySpecies));
    assert!(hunted < 10.0 && control > 20.0, "{hunted} against {control}");
}

#[test]
fn big_monsters_come_sooner_in_a_violent_world() {
    let [violent, usual, peaceful] =
        [Temper::Violent, Temper::Usual, Temper::Peaceful].map(|it| surface::age(0, it, 1200));
    assert!(violent.first_big.is_some() && violent.big > 0.0, "{violent:?}");
    assert!(peaceful.first_big.is_none() && peaceful.births == 0, "{peaceful:?}");
    assert!(usual.births > 0 && usual.births < violent.births, "{usual:?}");
    assert_eq!(violent.alive[0], violent.alive[1]);
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn the_hard_to_kill_spread() {
    let end =
        |health| (0..10).map(|seed| surface::select(seed, health, 300)[1]).sum::<f64>() / 10.0;
    let (shelled, control) = (end(15), end(0));
    assert!(shelled > control + 5.0, "{shelled} against {control}");
}
