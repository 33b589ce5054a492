use undelve_core::{Dice, GameState, Ruleset, Setup, Size, Sources};

use crate::game::*;

fn errors(toml: &str) -> Vec<String> {
    let error = Ruleset::new(&sources().with("mod.toml", toml), &registry()).unwrap_err();
    error.problems().iter().map(ToString::to_string).collect()
}

#[test]
fn prototypes_extend_one_another() {
    let toml = "[creature]
        beast = { template = true, name = 'beast', glyph = 'B', tags = ['swimmer', 'hands'], stats = { health = 7, might = 1 } }
        cave-bear = { extends = 'beast', tags = ['flier', '-hands'], stats.might = 4, extra.sprite = [1.5, 'x'] }";
    let ruleset = changed(toml, &registry());
    let bear = ruleset.content().prototype("cave-bear").unwrap();
    assert_eq!((bear.look().name(), bear.look().glyph()), ("cave bear", 'B'));
    assert_eq!((bear.sheet().stat("health"), bear.sheet().stat("might")), (7, 4));
    assert_eq!(bear.sheet().tags().collect::<Vec<_>>(), ["flier", "swimmer"]);
    assert!(ruleset.content().prototype("beast").is_none());
    let seen = view(&draw_in(&ruleset, "@x").key('x', "cave-bear").start());
    assert_eq!(seen.creatures()[0].look().extra(), &serde_json::json!({"sprite": [1.5, "x"]}));
}

#[test]
fn a_later_file_holds_only_its_changes() {
    let ruleset = changed("creature.dummy.stats.health = 8\ncreature.cat = false", &registry());
    assert_eq!(ruleset.content().prototype("rat").unwrap().sheet().stat("health"), 8);
    assert!(ruleset.content().prototype("cat").is_none());
}

#[test]
fn every_mistake_is_reported_at_once_with_its_line_and_a_suggestion() {
    let toml = "[creature.imp]
        glyf = 'i'
        strategy = 'chsae'
        stats = { migth = 1 }
        [creature.ogre]
        extends = 'dumy'
        [item.anvil]
        stats.capacity = 99999999999
        [trap.pit]
        on_enter = [{ effect = 'ham' }, { effect = 'harm' }, { effect = 'spawn', kind = 'rta' }]
        [creatures.x]
        [wording]
        hitt = 'x'
        died = '{target'";
    assert_eq!(
        errors(toml),
        [
            r#"mod.toml:2: unknown key "glyf"; did you mean "glyph"?"#,
            r#"mod.toml:3: unknown strategy "chsae"; did you mean "chase"?"#,
            r#"mod.toml:4: unknown stat "migth"; did you mean "might"?"#,
            r#"mod.toml:6: there is no "dumy" in this section to extend; did you mean "dummy"?"#,
            "mod.toml:8: 99999999999 is too large; numbers stay within ±1000000",
            r#"mod.toml:10: no effect "ham" is registered; did you mean "harm"?"#,
            r#"mod.toml:10: the key "amount" is missing"#,
            r#"mod.toml:10: unknown kind "rta"; did you mean "rat"?"#,
            r#"mod.toml:11: unknown section "creatures"; did you mean "creature"?"#,
            r#"mod.toml:13: no event "hitt" is registered; did you mean "hit"?"#,
            "mod.toml:14: a { is never closed",
        ]
    );
}

#[test]
fn two_bad_values_in_one_entry_are_both_reported() {
    let found = errors(
        "[creature.imp]\nstats = { health = 'x', might = 1.5 }\ncarries = 3\nside = 'monstres'",
    );
    let lines: Vec<_> = found.iter().map(|error| &error[..10]).collect();
    assert_eq!(lines, ["mod.toml:2", "mod.toml:2", "mod.toml:3", "mod.toml:4"], "{found:#?}");
}

#[test]
fn an_inheritance_cycle_is_named() {
    let found = errors("[item.a]\nextends = 'b'\n[item.b]\nextends = 'a'");
    assert_eq!(found, ["mod.toml:4: inheritance goes in a circle: a extends b extends a"]);
}

#[test]
fn broken_toml_names_its_line() {
    assert!(errors("\n\n[item.a\n")[0].starts_with("mod.toml:3: "));
}

#[test]
fn a_game_needs_a_hero_and_terrain() {
    let error = Ruleset::new(&Sources::new().with("empty.toml", ""), &registry()).unwrap_err();
    assert_eq!(
        error.to_string(),
        "empty.toml: heroes need a [creature.hero]\nempty.toml: there must be 1 to 255 kinds of [terrain.NAME], not 0"
    );
}

#[test]
fn a_byte_order_mark_and_windows_line_ends_read_the_same() {
    let windows = format!("\u{feff}{}", include_str!("game.toml").replace('\n', "\r\n"));
    assert_eq!(
        Ruleset::new(&Sources::new().with("game.toml", &windows), &registry()).unwrap(),
        ruleset()
    );
}

#[test]
fn a_table_keeps_to_its_depths_weights_and_counts() {
    let toml = "[table.loot]
        apple = { weight = 3, to = 2, count = [2, 4] }
        rare = { from = 2 }
        [table.rare]
        ring = 1";
    let (ruleset, mut dice) = (changed(toml, &registry()), Dice::new(0, 0, ""));
    let mut apples = |depth| {
        let draws = (0..400).map(|_| ruleset.content().draw("loot", depth, &mut dice).unwrap());
        draws
            .inspect(|it| assert!(matches!(it, ("apple", 2..=4) | ("ring", 1))))
            .filter(|it| it.0 == "apple")
            .count()
    };
    assert!(matches!([1, 2, 3].map(&mut apples), [400, 270..=330, 0]));
}

#[test]
fn things_that_carry_themselves_come_to_an_end() {
    let ruleset =
        changed("item.bag.carries = ['bag', 'bag', 'bag']\nrules.nesting = 8", &registry());
    let start = draw_in(&ruleset, "@x").key('x', "bag").start();
    assert_eq!((count(&start, "bag"), start.check_invariants()), (256, Ok(())));
}

#[test]
fn worlds_run_from_one_square_to_the_limit() {
    let ruleset = changed("world.fill = 'floor'", &registry());
    for size in [Size::MIN, Size::MAX] {
        assert_eq!(
            GameState::new(&ruleset, Setup::seed(0).size(size)).unwrap().world().size(),
            size
        );
    }
    let error = Size::new(513, 1, 0).unwrap_err().to_string();
    assert_eq!(
        error,
        "a world of 513 × 1 × 0 is not possible; sizes run from 1 × 1 × 1 to 512 × 512 × 32"
    );
}
