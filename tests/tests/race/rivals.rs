//! How rivals race, fight, fall and learn.

use undelve_core::event::{Harmed, Hit, Took};
use undelve_core::standard::{self, Experience, Learned, Quarrelled, RivalReturned, Stone};
use undelve_core::testkit::{Walk, play};
use undelve_core::{GameState, HeroId, Setup};

use crate::fixtures::*;

fn carried(state: &GameState) -> Vec<&str> {
    the(state, "ada").pack().iter().map(|it| it.kind()).collect()
}

fn is_foe(state: &GameState) -> bool {
    state.view(HeroId::FIRST).unwrap().foes().any(|it| it.has("rival"))
}

#[test]
fn a_rival_finds_the_stone_past_a_dead_end_and_brings_it_home() {
    let world = scenario("", "@#,A>...+..>").above("###.<.##>..<").above("########<+.*");
    let (end, _) = watch::<Took>(&race(&world), 100);
    assert_eq!(board(&end).stone, Stone::Carried("Ada".into()));
    assert_eq!(play(&end, "resign").outcome().name(), "outraced");
}

#[test]
fn two_rivals_who_go_the_same_way_do_not_swap_places_for_ever() {
    let pair = "creature.bo = { extends = \"ada\", name = \"Bo\" }";
    for passage in ["@#AB.........*", "@#BA.........*"] {
        let (end, _) = watch::<Took>(&race(&scenario(pair, passage).key('B', "bo")), 20);
        assert!(matches!(board(&end).stone, Stone::Carried(_)), "{end:?}");
    }
}

#[test]
fn rivals_leave_recall_potions_keys_and_all_but_their_share() {
    let hoard = scenario("[item.latchkey]\ntags = [\"key\"]", "@#A!k$$$$.");
    let hoard = hoard.key('!', "potion-of-recall").key('k', "latchkey");
    let (end, _) = watch::<Took>(&race(&hoard), 40);
    assert_eq!(carried(&end), ["silver-alembic"; 2]);
}

#[test]
fn a_rival_takes_better_gear_and_passes_over_worse() {
    let gear = r#"
        creature.ada.wears = ["plain"]
        item.plain = { extends = "sword", passive.worth = 5 }
        item.fine = { extends = "sword", passive.worth = 9 }
        item.poor = { extends = "sword", passive.worth = 1 }
    "#;
    let armoury = scenario(gear, "@#A.p.f").key('p', "poor").key('f', "fine");
    let (end, _) = watch::<Took>(&race(&armoury), 20);
    assert_eq!(the(&end, "ada").gear().map(|it| it.kind()).collect::<Vec<_>>(), ["fine"]);
    assert!(the(&end, "poor").holder().is_none());
}

#[test]
fn a_beaten_rival_drops_their_pack_and_returns_to_the_start_with_their_fame() {
    let field = scenario("", ".@#*$A");
    let (laden, _) = watch::<Took>(&race(&field), 6);
    assert_eq!(carried(&laden), ["silver-alembic", "stone"]);

    let (ada, at) = (the(&laden, "ada").id(), the(&laden, "ada").position());
    let beaten = smite(&laden, ada, true);
    assert_eq!((carried(&beaten), the(&beaten, "silver-alembic").position()), (vec![], at));
    assert_eq!(board(&beaten).stone, Stone::Dropped(the(&beaten, "stone").position()));
    assert_eq!(fame(&beaten), 4);
    assert!(board(&beaten).standings[1].beaten);

    let (back, returns) = watch::<RivalReturned>(&beaten, 6);
    assert_eq!((returns.len(), the(&back, "ada").position()), (1, field.at('.')));
    assert_eq!((board(&back).standings[1].fame, board(&back).standings[1].beaten), (3, false));
    assert_eq!(fame(&smite(&back, ada, true)), 4, "a rival pays once");
}

#[test]
fn a_peaceful_rival_hits_back_and_later_makes_peace() {
    let start = race(&scenario("", "@A#."));
    assert!(watch::<Hit>(&start, 10).1.is_empty() && !is_foe(&start));

    let struck = play(&start, "attack e");
    assert_eq!(struck.report().all::<Quarrelled>().count(), 1);
    assert!(is_foe(&struck));
    let ada = the(&struck, "ada").id();
    assert!(watch::<Hit>(&struck, 3).1.iter().any(|(_, hit)| hit.attacker == Some(ada)));

    let (apart, _) = watch::<Hit>(&beckon(&struck, scenario("", "@A#.").at('.')), 30);
    assert_eq!(the(&apart, "ada").side(), Some("rivals"));
}

#[test]
fn a_covetous_rival_goes_for_the_stones_bearer() {
    let road = scenario("creature.ada.character.temper = \"covetous\"", "@....A");
    assert!(watch::<Quarrelled>(&race(&road), 20).1.is_empty());
    assert_eq!(watch::<Quarrelled>(&race(&road.carrying("stone")), 20).1.len(), 1);
}

#[test]
fn a_quarrelsome_rival_falls_on_a_weaker_one_underground() {
    let bully = r#"
        [creature.bo]
        extends = "ada"
        name = "Bo"
        stats.health = 200
        character = { temper = "quarrelsome", stays = 100 }
    "#;
    let state = race(&scenario(bully, "@").above("B...A").key('B', "bo"));
    let (_, fights) = watch::<Quarrelled>(&state, 12);
    assert_eq!(
        (fights[0].1.who, fights[0].1.with),
        (the(&state, "bo").id(), the(&state, "ada").id())
    );
}

#[test]
fn a_rival_who_is_losing_runs() {
    let ogre = r#"
        creature.ada.character.flees_below = 90
        creature.ogre-dummy = { extends = "dummy", strategy = "aggressive", stats = { health = 500, strength = 6 } }
    "#;
    let road = scenario(ogre, "@#,.......AO").key('O', "ogre-dummy");
    let (end, _) = watch::<Hit>(&race(&road), 14);
    assert_eq!(the(&end, "ada").position(), road.at(','));
}

#[test]
fn new_rivals_fear_poison_spikes_and_double_attacks() {
    let start = GameState::new(&standard::ruleset(), Setup::seed(1)).unwrap();
    let experience = Experience::of(&start);
    for rival in ["ysolde", "corvin", "brannoch", "pell"] {
        let fears: Vec<_> = experience.feared_by(rival).collect();
        assert_eq!(fears, ["double-attack", "poisonous", "spiked"]);
    }
}

const BRUTES: &str = r#"
    creature.ada.stats.health = 900
    condition.brutal = { tags = ["trait"], grants.stats.strength = 6 }
    condition.soft = { tags = ["trait"] }
    creature.brute = { extends = "dummy", strategy = "aggressive", conditions = ["brutal"], stats.health = 25 }
    creature.masked = { extends = "brute", conditions = ["brutal", "mysterious"] }
    creature.sack = { extends = "dummy", conditions = ["soft"], stats.health = 40 }
"#;

#[test]
fn a_rival_learns_what_to_fear_and_what_to_seek() {
    let pit = scenario(BRUTES, "@#Asb").key('s', "sack").key('b', "brute");
    let (end, news) = watch::<Learned>(&race(&pit), 40);
    let experience = Experience::of(&end);
    assert!(experience.feared_by("ada").any(|it| it == "brutal"));
    assert_eq!(experience.sought_by("ada").collect::<Vec<_>>(), ["soft"]);
    assert!(news.iter().any(|(_, it)| it.name == "brutal" && it.fear));

    let stored = serde_json::to_string(&experience).unwrap();
    let loaded: Experience = serde_json::from_str(&stored).unwrap();
    assert_eq!(Experience::of(&race(&pit.setup(loaded.teach(Setup::seed(9))))), experience);
}

const NETTLES: &str = r#"
    creature.ada.stats.health = 900
    condition.stinging = { tags = ["trait"], triggers.when_hit = { effect = "harm", amount = 4 } }
    creature.nettle = { extends = "dummy", strategy = "rooted", tags = ["impassive"], conditions = ["stinging"], stats.health = 15 }
    creature.pest = { extends = "dummy", strategy = "aggressive", stats = { health = 15, strength = -5 } }
"#;

/// The sting shows in no odds, so only experience can warn of it.
#[test]
fn experienced_rivals_take_less_damage_than_new_ones() {
    let hall = "
        @#.....n.......n.......n......
        ##............................
        ##............................
        ##A.......p.......p.......p...
        ##............................
        ##............................
        ##.......n.......n.......n....
    ";
    let hall = scenario(NETTLES, hall).key('n', "nettle").key('p', "pest");
    let run = |setup| {
        let (end, harms) = watch::<Harmed>(&race(&hall.clone().setup(setup)), 100);
        let own = harms.iter().filter(|(_, it)| it.who == the(&end, "ada").id());
        (own.map(|(_, it)| it.amount).sum::<i32>(), Experience::of(&end))
    };
    let (_, experience) = run(Setup::seed(100));
    let new: i32 = (1..=20).map(|seed| run(Setup::seed(seed)).0).sum();
    let taught: i32 = (1..=20).map(|seed| run(experience.teach(Setup::seed(seed))).0).sum();
    println!("health lost: new {new}, experienced {taught}");
    assert!(taught * 10 < new * 9, "new {new}, experienced {taught}");
}

#[test]
fn practice_against_a_kind_lessens_its_blows_and_lasts_into_the_next_game() {
    let changes = r#"
        subsystem.rival-learning.practice = { blows = 5, spares = 40 }
        creature.ada.stats.health = 9000
        creature.urchin = { extends = "dummy", stats.health = 200, triggers.when_hit = { effect = "harm", amount = 10 } }
    "#;
    let pit = scenario(changes, "@#Au").key('u', "urchin");
    let stings = |start: &GameState| {
        let (end, harms) = watch::<Harmed>(start, 30);
        let own = harms.iter().filter(|(_, it)| it.who == the(&end, "ada").id());
        (own.map(|(_, it)| it.amount).collect::<Vec<_>>(), Experience::of(&end))
    };
    let (new, experience) = stings(&race(&pit));
    assert!(new[0] > 6 && new.is_sorted_by(|a, b| a >= b) && new.last() == Some(&6), "{new:?}");
    let (taught, _) = stings(&race(&pit.clone().setup(experience.teach(Setup::seed(2)))));
    assert!(!taught.is_empty() && taught.iter().all(|it| *it == 6), "{taught:?}");
    let (_, news) = watch::<Learned>(&race(&pit), 30);
    assert_eq!(news.iter().map(|(_, it)| it.name.as_str()).collect::<Vec<_>>(), ["urchin"]);
}

#[test]
fn only_a_rival_who_is_acclaimed_for_monsters_is_paid_for_them_and_once_for_each_kind() {
    let earned = |changes| {
        let (end, _) = watch::<Harmed>(&race(&scenario(changes, "@#Add")), 30);
        assert!(end.world().things().all(|it| it.kind() != "dummy"));
        board(&end).standings.iter().find(|it| it.name == "Ada").unwrap().fame
    };
    assert_eq!([earned(""), earned("creature.ada.acclaim.monster = 300")], [0, 3]);
}

#[test]
fn a_mysterious_monster_is_a_mystery_to_rivals_too() {
    let (end, harms) = watch::<Harmed>(&race(&scenario(BRUTES, "@#Am").key('m', "masked")), 40);
    assert!(harms.iter().any(|(_, it)| it.who == the(&end, "ada").id()));
    let experience = Experience::of(&end);
    assert!(experience.feared_by("ada").any(|it| it == "mysterious"));
    assert!(experience.feared_by("ada").all(|it| it != "brutal"));
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn the_race_keeps_the_engines_laws() {
    let world = scenario("", ",,@.$>\n,A.dD.").above("*W...<\n..$...");
    Walk::new(race(&world)).runs(8).length(60).check_laws().unwrap();
}
