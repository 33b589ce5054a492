//! What a modder is told about changes to the standard content.

use undelve_core::content::Warning;
use undelve_core::{GameState, HeroId, Ruleset, Setup, Sources, View, standard};

fn changed(toml: &str) -> Ruleset {
    Ruleset::new(&standard::sources().with("mod.toml", toml), &standard::registry()).unwrap()
}

fn errors(toml: &str) -> Vec<String> {
    let sources = standard::sources().with("mod.toml", toml);
    let error = Ruleset::new(&sources, &standard::registry()).unwrap_err();
    error.problems().iter().map(ToString::to_string).collect()
}

/// Each line of the file that ends in `# words` must get a warning with those words, and no other
/// line any. `# unused: words` is for one that is no mistake.
#[track_caller]
fn assert_warns(toml: &str) {
    let mut warnings = changed(toml).warnings();
    for (number, line) in (1..).zip(toml.lines()) {
        let Some((_, note)) = line.split_once(" # ") else { continue };
        let words = note.trim_start_matches("unused: ");
        let is_it = |it: &Warning| {
            (it.problem().file(), it.problem().line()) == ("mod.toml", Some(number))
                && it.problem().cause().contains(words)
                && matches!(it, Warning::Unused(_)) == (words != note)
        };
        let place = warnings.iter().position(is_it);
        warnings.remove(place.unwrap_or_else(|| panic!("{line}\n{warnings:#?}")));
    }
    assert_eq!(warnings.iter().map(ToString::to_string).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn the_standard_content_has_no_warning_and_neither_has_a_copy_of_it() {
    let standard = standard::sources();
    let copy = standard.files().fold(standard.clone(), |all, (_, text)| all.with("copy", text));
    for sources in [standard, copy] {
        let ruleset = Ruleset::new(&sources, &standard::registry()).unwrap();
        assert_eq!((ruleset.warnings(), ruleset.overrides().len()), (Vec::new(), 0));
    }
}

#[test]
fn whatever_the_standard_game_finds_by_itself_counts_as_used() {
    let as_users = standard::sources();
    let as_users = as_users.files().fold(Sources::new(), |all, (name, text)| all.with(name, text));
    let warnings = Ruleset::new(&as_users, &standard::registry()).unwrap().warnings();
    let keys = warnings.iter().filter_map(|it| it.problem().cause().split(':').next());
    // The first is for deeper worlds, and only code sets the tag.
    assert_eq!(keys.collect::<Vec<_>>(), ["feature.deeps.layers", "tags.claimed"]);
}

#[test]
fn wording_with_an_unknown_blank_is_a_mistake() {
    assert_warns(
        r#"[wording]
        hit = "{actr} hits {target} for {damage}." # did you mean "actor"
        "died.fall" = { text = "Gone[ at {speed}].", tone = "harm" } # has no {speed}
        entered = "{actor} at {nam}" # did you mean "name""#,
    );
}

#[test]
fn a_level_needs_a_layer_that_is_there_and_free() {
    assert_warns(
        "[feature.mine]
        extends = 'cellars'
        layers = [3, 3] # taken by feature.catacombs
        [feature.abyss]
        extends = 'hollows'
        layers = [11, 11] # run from 0 to 10
        [feature.a-rival] # unused: feature.works is never built
        extends = 'cellars'
        layers = [8, 8]
        [feature.backwards]
        extends = 'loot'
        layers = [5, 3] # [3, 5]",
    );
    assert_warns(
        "world.size = [96, 64, 12]\n[feature.abyss]\nextends = 'hollows'\nlayers = [10, 10]",
    );
    assert_warns("world.size = [64, 48, 4]\nfeature.hollows.points = 9");
}

#[test]
fn rows_that_never_come_up_and_circles_of_tables_are_mistakes() {
    assert_warns(
        "[table.monsters]
        rat = { from = 5, to = 2 } # from, 5, is above to, 2
        gobiln = false # no such row
        [table.loot]
        spear = { count = [3, 1] } # [1, 3]
        extras = { count = [2, 2] } # names no kind
        [table.extras]
        spear = 1",
    );
    assert_warns("table.extras.loot = 1\ntable.loot.extras = 1 # circle: extras, loot, extras");
    let chain: String = (0..9).map(|n| format!("table.t{n}.t{} = 1\n", n + 1)).collect();
    let warnings = changed(&format!("{chain}table.t9.spear = 1\ntable.loot.t0 = 1")).warnings();
    assert!(warnings[0].to_string().contains("gives up after 8 tables"), "{warnings:?}");
}

#[test]
fn numbers_that_are_cut_and_keys_that_are_ignored_are_mistakes() {
    assert_warns(
        "rules.fall_damage = [6, 1] # [1, 6]
        stat.sight.most = 50 # above the most, 30
        creature.rat.stats.health = 0 # counts as 1
        creature.hare.stats.pace = 5000 # counts as 1000
        creature.hare.slot = 'weapon' # ignored outside [item]
        item.heart.instant = [
            { effect = 'spawn', kind = 'spear', count = 1001 }, # at most 1000
            { effect = 'spawn', kind = 'spear', table = 'loot' }, # since there is a kind
            { effect = 'spawn', kind = 'potion-of-recall' }, # cannot be made in play
            { effect = 'give', kind = 'rat' }, # not an item
            { effect = 'shoot', missile = 'spear' }, # not in [missile]
            { effect = 'chance', percent = 150, then = 'dash' }, # above the most, 100
            { effect = 'coins', amount = -5 }, # below the least, 0
            'cure', # cures nothing
        ]
        feature.cellars.rooms.width = [9, 4] # [4, 9]
        feature.upper-river.width = 40 # above the most, 16
        feature.upper-river.avoids = ['swampp'] # did you mean \"swamp\"",
    );
}

#[test]
fn a_hindrance_that_a_condition_has_and_does_not_grant_is_pointed_out() {
    let sources = standard::sources().with("mine.toml", "condition.dizzy.tags = ['reeling']");
    let warnings = Ruleset::new(&sources, &standard::registry()).unwrap().warnings();
    assert!(
        warnings.iter().any(|it| it.to_string().contains("only `grants.tags`")),
        "{warnings:?}"
    );
}

#[test]
fn what_nothing_leads_to_is_pointed_out() {
    assert_warns(
        r#"world.parameters.spawn_rate = 200 # unused: did you mean "spawn-rate"
        creature.gobiln = false # no such entry
        [table.monster] # unused: did you mean "monsters"
        weasel = 3
        [creature.weasel] # unused: since table.monster, which names it
        extends = 'rat'
        [creature.ratt] # unused: did you mean "rat"
        stats.health = 9
        [condition.echo] # unused: nothing names it
        on_end = { effect = 'afflict', condition = 'echo' }
        [item.flat-beer] # does nothing
        extends = 'brew'
        [item.water]
        extends = 'brew'
        potion.drink = [] # does nothing"#,
    );
}

#[test]
fn a_line_that_a_later_file_undoes_names_both() {
    let sources = standard::sources().with("a.toml", "recall.turns = 9");
    let ruleset =
        Ruleset::new(&sources.with("b.toml", "\nrecall.turns = 40"), &standard::registry());
    assert_eq!(
        ruleset.unwrap().warnings()[0].to_string(),
        "a.toml:1: recall.turns: has no effect: b.toml:2 comes later, and sets 40"
    );
}

#[test]
fn overrides_are_the_changes_to_what_was_there() {
    let toml = "rules.near = 9\nrecall = { turns = 7, cost = 'recall' }\nfeature.moss.grain = 2
        feature.canal = false\n[item.new]\nglyph = 'n'";
    assert_eq!(
        changed(toml).overrides().iter().map(ToString::to_string).collect::<Vec<_>>(),
        [
            "mod.toml:1: rules.near = 9",
            "mod.toml:2: recall.turns = 7 (was 40)",
            "mod.toml:3: feature.moss.grain = 2 (was 6)",
            "mod.toml:4: feature.canal is removed",
        ]
    );
}

#[test]
fn a_save_carries_its_mistakes_by_their_keys() {
    let state = GameState::new(&changed("creature.rat.stats.health = 0"), Setup::seed(1)).unwrap();
    let save = serde_json::from_str(&serde_json::to_string(&state.to_save()).unwrap()).unwrap();
    let warnings = GameState::from_save(save, &standard::registry()).unwrap().ruleset().warnings();
    assert_eq!(
        warnings.iter().map(ToString::to_string).collect::<Vec<_>>(),
        ["creature.rat.stats.health: 0 is beyond the stat's limit, so counts as 1"]
    );
}

#[test]
fn an_error_that_a_change_causes_in_a_built_in_file_is_blamed_on_the_change() {
    for (toml, words) in [
        ("\n[[creature]]\nname = 'imp'", "in single brackets"),
        ("\n[[creature.rat]]\nglyph = 'r'", "single brackets"),
        ("\n[[feature.cellars]]", "single brackets"),
        ("\n[[terrain]]", "in single brackets"),
        ("[item.potion-of-healing]\npotion.drink = { effect = 'harm' }", "write it in a list"),
        ("\nitem.spear = false", "is removed, but"),
        ("\nitem.brew = false", "is removed, but"),
        ("\ncreature.hero = false", "hero"),
        ("\n[creature.heart]", "already a [item.heart]"),
    ] {
        let errors = errors(toml);
        assert!(errors.len() <= 2 && errors[0].contains(words), "{errors:#?}");
        assert!(errors.iter().all(|it| it.starts_with("mod.toml:2: ")), "{errors:#?}");
    }
}

#[test]
fn content_that_nests_too_deep_to_be_read_back_is_told_so() {
    let nested = |depth: usize| {
        let keys = |count| vec!["a"; count].join(".");
        format!("[item.knife.extra.{}]\n{} = 1", keys(60), keys(depth - 64 + 1))
    };
    for depth in [117, 134] {
        assert_warns(&format!("{} # item.knife: nests over 116 deep", nested(depth)));
    }
    let opening = format!("{{ {} = ", ["a"; 70].join(".")).repeat(7);
    let too_deep = errors(&format!("\nitem.knife.extra = {opening}1{}", " }".repeat(7)));
    assert!(
        too_deep[0].starts_with("mod.toml:2: tables and lists nest more than 480"),
        "{too_deep:?}"
    );
    assert_warns(&nested(116));
    let toml = format!("creature.hero.wears = ['knife']\n{}", nested(116));
    let state = GameState::new(&changed(&toml), Setup::seed(1)).unwrap();
    let save = serde_json::from_str(&serde_json::to_string(&state.to_save()).unwrap()).unwrap();
    assert_eq!(GameState::from_save(save, &standard::registry()).unwrap(), state);
    // As deep as a message to a client holds it.
    let sent = serde_json::to_string(&[[state.view(HeroId::FIRST).unwrap()]]).unwrap();
    assert!(sent.contains(r#""extra":{"a":"#));
    serde_json::from_str::<[[View; 1]; 1]>(&sent).unwrap();
}
