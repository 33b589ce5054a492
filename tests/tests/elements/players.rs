//! What a player is told beforehand, and what bots and activities make of hazards.

use undelve_core::Action;
use undelve_core::assist::{Activity, PlayerMemory, Task, Trajectory, risk};

use crate::*;

fn question(state: &GameState, action: &str) -> Option<String> {
    risk(&view(state), &action.parse().unwrap()).map(|it| it.to_string())
}

#[test]
fn flames_gas_and_carrying_fire_into_straw_ask_first() {
    let start = scene("\"@.").start();
    assert_eq!(question(&start, "w"), None);
    let asks = |state: GameState, action| question(&state, action).unwrap();
    assert_eq!(asks(expose(&start, at(0, 0), "fire"), "w"), "Really step into the flames?");
    assert_eq!(
        asks(release(&start, at(2, 0), "poison-gas", 20), "e"),
        "Really go into the poison gas?"
    );
    assert_eq!(
        asks(afflict(&start, at(1, 0), "burning", Some(3)), "w"),
        "You would set off the straw under you. Go on?"
    );
}

#[test]
fn the_aim_previews_the_first_effect_of_a_throw() {
    let view = view(&scene("@....\",.").carrying("potion-of-fire").start());
    let Action::Do(throw) = "do throw @0 5,0,0".parse().unwrap() else { panic!() };
    let aim = Trajectory::of(&view, &throw).unwrap();
    assert_eq!(
        aim.reactions,
        ["straw: burns fast", "shallows: makes scalding steam", "floor: burns for a while"]
    );
    assert!(aim.area.contains(&at(6, 0)) && !aim.area.contains(&at(7, 0)));
}

#[test]
fn a_burning_traveller_waits_rather_than_light_the_way() {
    let mut state = afflict(&scene("@\"\".").start(), at(0, 0), "burning", Some(2));
    let mut memory = PlayerMemory::default();
    for _ in 0..8 {
        memory.note(&view(&state));
        let next = Activity::new(Task::Travel(at(3, 0))).next(&view(&state), &mut memory);
        state = next.map_or(state.clone(), |action| undelve_core::step(&state, action));
    }
    assert_eq!((hero(&state).position(), ground(&state, at(1, 0))), (at(3, 0), "straw"));
}

#[test]
fn the_careful_bot_leaves_gas_and_puts_itself_out() {
    let played = |mut state: GameState| {
        let mut bot = standard::bot("careful", 1).unwrap();
        for _ in 0..8 {
            state = undelve_core::step(&state, bot.choose(&view(&state)));
        }
        wounds(hero(&state))
    };
    let start = scene(",@.............").start();
    assert_eq!(played(afflict(&start, at(1, 0), "burning", Some(9))), 0);
    let gassed = release(&start, at(1, 0), "poison-gas", 120);
    assert!(played(gassed.clone()) <= wounds(hero(&waited(&gassed, 8))) / 2);
}

#[test]
fn fire_thrown_on_bare_ground_leaves_burning_oil_which_costs_a_share_of_health() {
    let start = scene("@....d.").carrying("potion-of-fire").start();
    let Action::Do(throw) = "do throw @0 4,0,0".parse().unwrap() else { panic!() };
    let forecast = Trajectory::of(&view(&start), &throw).unwrap().forecast();
    assert_eq!(forecast.unwrap(), "Floor: burns for a while.");
    let thrown = play(&start, "do throw @0 4,0,0");
    let row = [2, 3, 5, 6].map(|x| ground(&thrown, at(x, 0)));
    assert_eq!(row, ["floor", "oil-fire", "oil-fire", "floor"]);
    // The oil takes 2 or 3 and 15% of 200, and being on fire 2.
    let lost = wounds(the(&waited(&thrown, 1), "dummy")) - wounds(the(&thrown, "dummy"));
    assert!((34..=35).contains(&lost), "{lost}");
}

#[test]
fn the_careful_bot_puts_a_dangerous_foe_in_fire_and_saves_its_potions_from_a_rat() {
    let choice = |foe| {
        let rules = rules("creature.hero.stats.health = 40");
        let room = scene_of(&rules, ".......\n@....X.\n.......").key('X', foe);
        let start = room.carrying("potion-of-fire").carrying("potion-of-fire").start();
        standard::bot("careful", 1).unwrap().choose(&view(&waited(&start, 1))).to_string()
    };
    assert_eq!(choice("colossus"), "do throw @0 4,1,0");
    assert!(!choice("rat").starts_with("do throw"));
}

#[test]
fn one_potion_of_fire_or_poison_wounds_a_deep_monster_and_leaves_a_fight() {
    for potion in ["potion-of-fire", "potion-of-poison"] {
        let room = [".........\n"; 3].concat();
        let hall = scene(&format!("{room}@....X...\n{room}")).key('X', "black-reaver");
        let after = waited(&play(&hall.carrying(potion).start(), "do throw @0 5,3,0"), 15);
        let foe = the(&after, "black-reaver");
        assert!((20..80).contains(&(100 * foe.health() / foe.max_health())), "{potion}: {foe:?}");
    }
}
