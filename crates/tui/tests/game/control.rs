//! Keys and the mouse become the right actions, whenever the game answers.

use std::collections::VecDeque;

use ratatui::layout::Position;
use undelve_core::{Action, Dice, GameState, Setup, standard};
use undelve_ui::input::Input;
use undelve_ui::session::Phase;

use crate::harness::{HALL, Shared, play, remap, scenario};

const YARD: &str = ".......\n.......\n...@...\n.......\n.......";

#[test]
fn letters_digits_and_arrows_all_step() {
    for keys in ["k j h l y n u b", "8 2 4 6 7 3 9 1", "Up Down Left Right Home PgDn PgUp End"] {
        let (mut driver, game) = play(scenario(YARD));
        driver.keys(keys);
        assert_eq!(game.played(), "n; s; w; e; nw; se; ne; sw");
    }
}

#[test]
fn remapped_keys_work_and_show_in_help_and_hints() {
    let game = Shared::new(scenario(YARD).start(), None);
    let mut driver = game.drive(|ui| remap(ui, "wait = 'F5'\nexplore = 'X'"));
    driver.shows("X explore").keys(". F5 ?").shows("F5              Wait a turn");
    assert_eq!(game.played(), "wait");
}

#[test]
fn a_fall_is_asked_about_and_a_held_key_does_not_answer() {
    let (mut driver, game) = play(scenario(":.\n.@").above("..\n.."));
    driver.keys("y y y").shows("Jump into the chasm, and fall?").keys("n");
    assert_eq!(game.played(), "");
    driver.keys("y Y");
    assert_eq!(game.played(), "jump nw");
}

#[test]
fn aiming_begins_on_the_nearest_foe_and_can_be_repeated() {
    let (mut driver, game) = play(scenario("d....@..d\n........."));
    driver.keys("a Enter Enter f Tab f f Esc");
    assert_eq!(game.played(), "do use @1 8,0,0; do use @1 0,0,0");
}

#[test]
fn the_mouse_looks_and_travels() {
    let (mut driver, game) = play(scenario(HALL));
    let pebble = driver.find("*");
    driver.point(Input::Hover, Position::new(pebble.x + 3, pebble.y + 3)).shows("It stands there.");
    driver.point(Input::Click, Position::new(pebble.x - 2, pebble.y - 1));
    assert_eq!(game.0.borrow().view().position().to_string(), "1,1,0");
}

#[test]
fn an_item_keeps_its_letter() {
    let (mut driver, game) = play(scenario(YARD).carrying("pebble").carrying("tonic"));
    driver.keys("i").shows("d  ! a tonic").keys("Esc d c i").shows("d  ! a tonic").keys("d d");
    assert_eq!(game.played(), "drop @2; drop @2");
}

#[test]
fn each_of_the_games_verbs_has_a_key() {
    let (mut driver, game) =
        play(scenario("L.\n@.").key('L', "lever-1").carrying("potion-of-healing"));
    driver.shows("e pull").keys("e");
    assert!(game.played().starts_with("do pull"));
    driver.keys("q c");
    assert_eq!(game.played(), "do quaff @2");

    let bench = scenario("@...W").key('W', "workbench");
    let recipes: standard::Recipes = play(bench.clone()).1.0.borrow().view().fact().unwrap();
    let needs = recipes.get("potion-of-healing").unwrap();
    let (mut driver, game) = play(needs.iter().fold(bench, |it, kind| it.carrying(kind)));
    driver.keys("r").shows("walk to the nearest workbench").keys("Enter r Enter");
    assert!(game.played().starts_with("e; e; e; e; do brew"));
}

#[test]
fn keys_wait_for_an_answer_that_comes_late() {
    let (mut driver, game) = play(scenario(YARD));
    game.0.borrow_mut().unanswered = Some(VecDeque::new());
    driver.keys("l l k");
    for expected in ["e", "e", "n"] {
        let mut table = game.0.borrow_mut();
        let asked: Vec<_> = table.unanswered.as_mut().unwrap().drain(..).collect();
        assert_eq!(asked, [expected.parse().unwrap()]);
        table.answer(asked[0].clone());
        drop(table);
        driver.wait(10);
    }
}

#[test]
fn an_onlooker_sees_views_come_and_cannot_act() {
    let game = Shared::new(scenario(YARD).start(), None);
    let news = std::mem::take(&mut game.0.borrow_mut().news);
    game.0.borrow_mut().phase = Phase::Loading("Fetching the level.".into());
    let mut driver = game.drive(|_| ());
    driver.keys("l i x").shows("Fetching the level.");

    game.0.borrow_mut().news = news;
    game.0.borrow_mut().answer(Action::Wait);
    game.0.borrow_mut().phase = Phase::Watching("You are watching.".into());
    driver.keys("l o x Enter").shows("You are watching.").shows("turn 1");
    assert_eq!(game.played(), "wait");
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn no_run_of_inputs_breaks_a_real_game() {
    let keys = "h j k l y u b n H L o o z > < x Tab Enter Enter Esc Esc i a b c d e f g q r t w \
                A R M F G m @ ? Y E Home End PgUp Down Left Space";
    let keys: Vec<_> = keys.split_whitespace().collect();
    let start = GameState::new(&standard::ruleset(), Setup::seed(3)).unwrap();
    let game = Shared::new(start, None);
    let (mut driver, mut dice) = (game.drive(|_| ()), Dice::new(1, 0, "keys"));
    for _ in 0..500 {
        driver.size = (dice.roll(0..=90) as u16, dice.roll(0..=26) as u16);
        driver.frame();
        let at = Position::new(dice.roll(0..=90) as u16, dice.roll(0..=26) as u16);
        match dice.roll(0..=11) {
            0 => driver.point(Input::Click, at),
            1 => driver.point(Input::Hover, at),
            _ => driver.keys(keys[dice.roll(0..=keys.len() as i32 - 1) as usize]),
        };
    }
    let table = game.0.borrow();
    assert!(table.played.len() > 20 && table.state.check_invariants().is_ok());
}
