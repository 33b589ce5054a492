//! The guide, and the lurer that looks like it.

use undelve_core::event::Harmed;
use undelve_core::standard::{Mood, Tell};
use undelve_core::testkit::{Scenario, play};
use undelve_core::{GameState, ThingId};

use crate::lab::*;

fn hall(kind: &str) -> Scenario {
    let drawing = "
        <.....#######.......
        ...@m.+.......####.>
        ......#######.######
        #############^######
        #############.......";
    scenario(drawing).key('m', kind).key('^', "snare")
}

/// Walks in the leader's footsteps until it is gone or turns, and gives every state on the way.
fn follow(game: &GameState, who: ThingId) -> Vec<GameState> {
    let (mut states, mut trail) = (vec![game.clone()], vec![at(game, who)]);
    for _ in 0..60 {
        let game = &states[states.len() - 1];
        let Some(leader) = game.world().thing(who).filter(|it| !it.is("enraged")) else { break };
        if trail.last() != Some(&leader.position()) {
            trail.push(leader.position());
        }
        let next = (trail.len() > 2).then(|| trail.remove(0));
        let way = next.and_then(|next| hero(game).position().direction_to(next));
        states.push(play(game, &way.map_or("wait".into(), |way| way.to_string())));
    }
    states
}

#[test]
fn a_guide_keeps_its_distance_and_waits() {
    let (game, who) = cast(&scenario("@m..........>").key('m', "guide"), "", &[]);
    let (game, _) = repeat(&game, "wait", 12);
    assert_eq!(range(&game, who), 5);
    assert_eq!(range(&play(&game, "e; e"), who), 5);
    assert_eq!(at(&play(&game, "e; w; wait"), who).x, 6);
}

#[test]
fn a_guide_leads_through_doors_to_the_way_down_and_departs() {
    let (game, who) = cast(&hall("guide"), "", &[]);
    let states = follow(&game, who);
    let [.., before, end] = &states[..] else { panic!() };
    assert_eq!(at(before, who), hall("guide").at('>'));
    assert_eq!((count(end, "guide"), hero(end).health()), (0, 1000));
}

#[test]
fn a_guide_leads_the_bearer_of_the_stone_upward() {
    let floors = scenario(">............").above("<.....m@....>").above("............<");
    let (game, who) = cast(&floors.key('m', "guide").carrying("stone"), "", &[]);
    assert_eq!(at(&repeat(&game, "wait", 8).0, who).x, 2);
}

#[test]
fn a_lurer_looks_like_a_guide_but_for_its_tell() {
    let [guide, lurer] = ["guide", "lurer"].map(|kind| {
        let (game, who) = cast(&hall(kind), "", &[]);
        seen(&game, who).unwrap()
    });
    let tell = lurer.fact::<Tell>().unwrap();
    assert!(guide.fact::<Tell>().is_none() && guide.fact::<Mood>().is_some());
    let mut told_on = guide;
    told_on.add_fact(tell);
    assert_eq!(lurer, told_on);
}

#[test]
fn a_lurer_leads_over_a_trap_and_then_shows_itself() {
    let (game, who) = cast(&hall("lurer"), "", &[]);
    let states = follow(&game, who);
    let snared =
        |game: &GameState| game.report().all::<Harmed>().any(|it| it.who == hero(game).id());
    assert!(states.iter().any(|it| hero(it).position() == hall("").at('^') && snared(it)));
    let (end, events) = repeat(states.last().unwrap(), "wait", 8);
    let shown = seen(&end, who).unwrap();
    assert!(shown.kind() == "lurer" && shown.is_foe() && hits_by(&events, who) > 0);
}
