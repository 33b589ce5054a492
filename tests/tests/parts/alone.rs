//! Each part works by itself, on the names that it is given.

use undelve_core::content::Stairs;
use undelve_core::parts::worlds::{components, is_walkable, squares_with};
use undelve_core::testkit::{play, told};
use undelve_core::{GameState, Ruleset, Setup, parts};

use crate::{drawn, find, hero, rules, sources};

#[test]
fn blows_use_the_stats_that_they_are_given() {
    let ruleset = rules(
        "stat = { might = {}, hide = {} }
        creature = { hero.stats.might = 5, imp.stats.hide = 2 }
        subsystem.melee = { damage = 3, strength = 'might', armour = 'hide' }",
    );
    let state = play(&drawn(&ruleset, "@i", &[]), "e");
    assert_eq!(find(&state, "imp").health(), 20 - (3 + 5 - 2));
    assert_eq!(told(&state), ["You hit the imp for 6."]);
}

#[test]
fn potions_scrolls_and_darts_need_nothing_but_their_verb() {
    let ruleset = rules(
        "tags.brew = ''
        verb = { quaff.tag = 'brew', use = {}, throw = { range = 5, missile = 'toss' } }
        missile.toss = {}
        item.gall = { tags = ['brew'], potion.drink = { effect = 'harm', amount = 7 } }
        item.scroll.active = { text = '', once = true, aim.creature = 5, effects = { effect = 'harm', amount = 4 } }
        item.dart.impact.damage = 2",
    );
    let drunk = play(&drawn(&ruleset, "@..i", &["gall"]), "do quaff @0");
    assert_eq!(told(&drunk), ["You drink a gall.", "You lose 7 health."]);
    for (item, command, left) in
        [("scroll", "do use @0 3,0,0", 16), ("dart", "do throw @0 3,0,0", 19)]
    {
        let start = drawn(&ruleset, "@..i", &[item]);
        assert!(start.legal_actions().contains(&command.parse().unwrap()), "{command}");
        let after = play(&start, command);
        assert_eq!((find(&after, "imp").health(), hero(&after).pack().len()), (left, 0));
    }
}

#[test]
fn strategies_mind_a_role_only_once_it_is_given() {
    let chase = "strategy.aggressive.range = 9
        tags.meek = ''
        creature.imp = { strategy = 'aggressive', tags = ['meek'] }";
    let column =
        |toml: &str| find(&play(&drawn(&rules(toml), "@..i..", &[]), "wait"), "imp").position().x;
    assert_eq!((column(chase), column(&format!("{chase}\nroles.meek = 'meek'"))), (2, 4));
}

#[test]
fn rooms_and_caves_make_connected_levels_of_any_terrain() {
    for level in ["rooms", "caves"] {
        let ruleset = rules(&format!(
            "terrain.rise.stairs = 'up'
            terrain.pit.stairs = 'down'
            table.foes.imp = 1
            [feature]
            {level} = {{ layers = [0, -1], level = {{ wall = 'granite', floor = 'slab' }} }}
            start.order = 1
            stairs = {{ order = 2, layers = [1, -1], up = 'rise', down = 'pit' }}
            mend = {{ order = 3, layers = [0, -1] }}
            populate = {{ order = 4, layers = [0, -1], table = 'foes', squares_each = 30 }}"
        ));
        assert_eq!(ruleset.warnings(), []);
        for seed in 0..6 {
            let state = GameState::new(&ruleset, Setup::seed(seed)).unwrap();
            let world = state.world();
            assert_eq!(world.terrain(hero(&state).position()).kind(), "slab");
            for z in 0..3 {
                let floor = squares_with(world, z, is_walkable);
                assert!(floor.len() > 100 && world.creatures_on(z).count() > 1);
                assert_eq!(components(world.size(), &floor).len(), 1, "{level} {seed} {z}");
                let ways_down = squares_with(world, z, |it| it.stairs() == Some(Stairs::Down));
                assert_eq!(ways_down.len(), usize::from(z < 2));
            }
        }
    }
}

#[test]
fn a_name_that_is_missing_or_misspelt_is_said_to_be() {
    let toml =
        "[verb.quaff]\n[subsystem.melee]\ndamage = 1\narmour = 'helth'\n[roles]\nwall = 'granit'";
    assert_eq!(
        Ruleset::new(&sources(toml), &parts::registry()).unwrap_err().to_string(),
        r#"game.toml:1: the key "tag" is missing
game.toml:4: unknown stat "helth"; did you mean "health"?
game.toml:6: unknown terrain "granit"; did you mean "granite"?"#
    );
    let why = GameState::new(&rules("feature.drawn.maps = ['#']"), Setup::seed(1)).unwrap_err();
    assert!(why.to_string().ends_with(r#"it needs wall = "NAME" under [roles]"#), "{why}");
}

#[test]
fn the_default_sentences_have_no_mistake() {
    let wording = include_str!("../../../crates/core/src/parts/wording.toml");
    assert_eq!(rules(wording).warnings(), []);
}
