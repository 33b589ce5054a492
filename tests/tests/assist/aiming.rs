//! The course of an aimed command is the one that it takes.

use undelve_core::assist::Trajectory;
use undelve_core::event::Landed;
use undelve_core::{Action, Point, try_step};

use crate::player::{Player, scene};

fn course<'a>(player: &'a Player, action: &str) -> Trajectory<'a> {
    let Ok(Action::Do(command)) = action.parse() else { panic!("{action} is no command") };
    Trajectory::of(&player.view, &command).unwrap()
}

fn warning(player: &Player, action: &str) -> Option<String> {
    course(player, action).warning(&player.view)
}

#[test]
fn every_aimed_command_has_its_true_range() {
    let kit = scene("@..........").wearing("bow").wearing("bombs").wearing("boots");
    let player = Player::of(&kit.carrying("potion-of-acid").carrying("sword"));
    for (command, range) in
        [("use @0", 9), ("use @1", 6), ("use @2", 4), ("throw @3", 7), ("throw @4", 7)]
    {
        let at = |x| format!("do {command} {x},0,0");
        assert_eq!(course(&player, &at(range)).range, Some(range));
        assert_eq!(warning(&player, &at(range)), None);
        let beyond = format!("That is out of range: it reaches {range}.");
        assert_eq!(warning(&player, &at(range + 1)), Some(beyond));
        assert!(try_step(&player.state, at(range + 1).parse().unwrap()).is_err());
    }
}

#[test]
fn a_throw_lands_where_its_course_ends() {
    let scenario = scene(
        "...#.....
         .G...O...
         ...@..::.
         .#....d..
         ....O....",
    );
    let player = Player::of(&scenario.above(&".........\n".repeat(5)).carrying("sword"));
    let mut thrown = 0;
    for aim in (0..2).flat_map(|z| player.view.map().size().squares(z)) {
        let action = format!("do throw @0 {aim}");
        let Ok(after) = try_step(&player.state, action.parse().unwrap()) else { continue };
        let Trajectory { squares, reached, .. } = course(&player, &action);
        let landed = after.report().all::<Landed>().next().unwrap().at;
        assert_eq!(squares[..reached].last().copied().unwrap_or(player.at()), landed, "{aim}");
        thrown += 1;
    }
    assert!(thrown > 25);
}

#[test]
fn a_friend_in_the_line_or_the_burst_is_warned_of() {
    let player = Player::of(&scene("@.2.d\n....d").wearing("bow").wearing("bombs"));
    assert_eq!(warning(&player, "do use @0 4,0,0").unwrap(), "Second would be hit.");
    assert_eq!(player.asks("do use @0 4,0,0").unwrap(), "That would hit Second. Go on?");
    let player = Player::of(&scene("@...d\n....2").wearing("bow").wearing("bombs"));
    assert_eq!(player.asks("do use @0 4,0,0"), None);
    assert_eq!(player.asks("do use @1 4,0,0").unwrap(), "That would hit Second. Go on?");
    let player = Player::of(&scene("@.2").carrying("potion-of-healing"));
    assert_eq!(player.asks("do throw @0 2,0,0"), None, "a friend may be helped");
}

#[test]
fn a_burst_that_would_catch_its_user_asks() {
    let player = Player::of(&scene("@O..d").wearing("bombs").wearing("spellbook"));
    assert_eq!(player.asks("do use @0 4,0,0").unwrap(), "That would hit you. Go on?");
    assert_eq!(player.asks("do use @1 4,0,0"), None);
    assert_eq!(warning(&player, "do use @1 4,0,0").unwrap(), "The boulder is in the way.");
}

#[test]
fn a_strange_potion_gives_nothing_away() {
    let player = Player::of(&scene("@..").carrying("potion-of-confusion"));
    assert_eq!(player.asks("do throw @0 1,0,0"), None);
}

#[test]
fn a_leap_onto_a_hazard_asks() {
    let player = Player::of(&scene("@.^d\n..,.").wearing("boots").wearing("sword"));
    assert_eq!(player.asks("do use @0 2,0,0").unwrap(), "Land on the spikes?");
    assert_eq!(player.asks("do use @0 2,1,0").unwrap(), "Land on the coals?");
    assert_eq!(player.asks("do use @1 3,0,0").unwrap(), "Land on the spikes?");
    assert_eq!(player.asks("do use @0 1,0,0"), None);
    assert_eq!(course(&player, "do use @1 3,0,0").landing, Some(Point::new(2, 0, 0)));
}
