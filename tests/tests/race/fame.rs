//! Earning fame, carrying the Stone, and claiming the win.

use undelve_core::content::Footing;
use undelve_core::standard::{Atlas, Leaderboard, Milestone, Region, Stone};
use undelve_core::testkit::{play, told};
use undelve_core::{GameState, HeroId, Outcome, Point, Seen, Setup};

use crate::fixtures::*;

#[test]
fn the_stone_fills_fame_while_it_is_carried_and_wins_in_town() {
    let scenario = scenario("", ",.@").key('@', "stone");
    let start = race(&scenario);
    assert_eq!((fame(&start), board(&start).stone), (0, Stone::Unclaimed));

    let taken = play(&start, "take");
    assert_eq!((fame(&taken), board(&taken).stone), (100, Stone::Carried("alchemist".into())));
    assert!(told(&taken).contains(&"You have the Stone, and everyone knows it!".into()));
    assert_eq!(play(&taken, "w").outcome(), &Outcome::Playing);
    assert_eq!(play(&taken, "w; w").outcome().name(), "won");

    let dropped = play(&taken, "drop @1");
    assert_eq!((fame(&dropped), board(&dropped).stone), (0, Stone::Dropped(scenario.at('@'))));
    assert_eq!(play(&dropped, "w; w").outcome(), &Outcome::Playing);
}

/// Kills every creature but the hero, and gives the fame after each.
fn fame_from_slaughter(mut state: GameState) -> Vec<u32> {
    let victims = state.world().things().filter(|it| it.side() == Some("monsters"));
    let victims: Vec<_> = victims.map(|it| it.id()).collect();
    let kill = |victim| {
        state = smite(&state, victim, true);
        fame(&state)
    };
    victims.into_iter().map(kill).collect()
}

#[test]
fn ordinary_kills_pay_nothing_and_great_ones_once_for_each_kind() {
    assert_eq!(fame_from_slaughter(race(&scenario("", "@dDDWW"))), [0, 2, 2, 7, 7]);
}

#[test]
fn a_death_by_other_hands_pays_nothing() {
    let start = race(&scenario("", "@W"));
    assert_eq!(fame(&smite(&start, the(&start, "warden").id(), false)), 0);
}

#[test]
fn the_surface_yields_at_most_forty_percent() {
    let rich = "[subsystem.deeds]\nbig = 30\nminiboss = 30";
    assert_eq!(fame_from_slaughter(race(&scenario(rich, "@DW"))), [30, 40]);
    assert_eq!(fame_from_slaughter(race(&scenario(rich, "@D").above(".W"))), [30, 60]);
}

#[test]
fn a_treasure_pays_only_its_first_finder() {
    let found = play(&race(&scenario("", "@$")), "e; take");
    assert_eq!(fame(&found), 3);
    assert_eq!(fame(&play(&found, "drop @1; take")), 3);

    let (beaten, _) = watch::<Milestone>(&race(&scenario("", "@.$A")), 3);
    assert_eq!(board(&beaten).standings[0].fame, 3);
    let robbed = play(&smite(&beaten, the(&beaten, "ada").id(), false), "e; e; take");
    assert_eq!(the(&robbed, "silver-alembic").bearer().unwrap().kind(), "hero");
    assert_eq!(fame(&robbed), 0);
}

#[test]
fn deeds_alone_win_after_an_announcement_and_a_walk_to_town() {
    let start = race(&scenario("[subsystem.deeds]\nminiboss = 100", ",@").above(".W"));
    let famous = play(&smite(&start, the(&start, "warden").id(), true), "wait");
    assert_eq!(told(&famous), ["Your fame is complete! You need only stand in town to win."]);
    assert_eq!(famous.outcome(), &Outcome::Playing);
    assert_eq!(play(&famous, "w").outcome().name(), "won");
}

#[test]
fn a_milestone_is_announced_once() {
    let start = race(&scenario("[subsystem.deeds]\nminiboss = 30", "@W"));
    let (_, heard) = watch::<Milestone>(&smite(&start, the(&start, "warden").id(), true), 5);
    assert_eq!(heard.iter().map(|(_, it)| it.fame).collect::<Vec<_>>(), [25]);
}

#[test]
fn a_rival_who_gains_full_fame_in_town_must_wait_until_it_is_known() {
    let start = race(&scenario("", "@#,sA").key('s', "street stone").key('A', "street ada"));
    let (end, heard) = watch::<Milestone>(&start, 50);
    let [(announced, Milestone { fame: 100, .. })] = heard[..] else { panic!("{heard:?}") };
    assert_eq!(board(&end).stone, Stone::Carried("Ada".into()));
    assert!(end.turn() >= announced + 10);
    assert_eq!(play(&end, "resign").outcome().name(), "outraced");
}

#[test]
fn heroes_pool_their_fame_but_only_the_bearer_claims_with_the_stone() {
    let party = scenario("", ",2.@").key('2', "silver-alembic").key('@', "stone");
    let pooled = play(&race(&party), "hero 1 wait; hero 2 take");
    assert_eq!((fame(&pooled), board(&pooled).standings.len()), (3, 1));

    let apart = play(&pooled, "hero 1 take; hero 2 w; hero 1 wait; hero 2 wait");
    let seen: Leaderboard = apart.view(HeroId::new(2)).unwrap().fact().unwrap();
    assert_eq!((seen.own_fame(), apart.outcome()), (100, &Outcome::Playing));
}

#[test]
fn a_hero_who_leaves_or_falls_drops_the_stone() {
    let party = scenario("", "2.@").carrying("stone");
    let start = race(&party);
    assert_eq!(fame(&start), 100);
    let hero = start.world().hero(HeroId::FIRST).unwrap().id();
    for gone in [play(&start, "hero 1 leave"), smite(&start, hero, false)] {
        assert_eq!((fame(&gone), board(&gone).stone), (0, Stone::Dropped(party.at('@'))));
    }
}

fn ground_in(state: &GameState, region: &Region) -> Option<Point> {
    let world = state.world();
    region
        .squares()
        .find(|at| world.terrain(*at).footing() == Footing::Firm && world.is_vacant(*at))
}

#[test]
fn a_region_pays_once_and_a_foreseen_one_not_at_all() {
    let start = GameState::new(&ruleset(""), Setup::seed(1)).unwrap();
    let regions = start.world().memory::<Atlas>().unwrap().regions();
    let desert = ground_in(&start, regions.iter().find(|it| it.biome() == "desert").unwrap());
    let visit = |state: &GameState, at| play(&beckon(state, at), "wait");

    let there = visit(&play(&start, "wait"), desert.unwrap());
    assert_eq!(fame(&there), 2);
    assert_eq!(fame(&visit(&visit(&there, start.world().start()), desert.unwrap())), 2);

    let recalled = play(&there, "recall 2; wait");
    let view = recalled.view(HeroId::FIRST).unwrap();
    assert_eq!((view.map().seen(desert.unwrap()), fame(&recalled)), (Some(Seen::Foreseen), 0));
}
