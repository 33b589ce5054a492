//! The table and the plot that the balance figures are published in.

use serde_json::json;

use undelve_experiments::race::balance::{DEEDS, Record, plot, report};

fn game(kit: &str, ending: &str, turn: u64, deaths: &[(i32, bool)]) -> Record {
    let death =
        |(layer, climbing): &_| json!({ "layer": layer, "climbing": climbing, "killer": "" });
    let game = json!({
        "bot": "careful", "difficulty": "normal", "seed": 0, "kit": kit, "ending": ending,
        "turn": turn, "stone": turn > 3000, "deaths": deaths.iter().map(death).collect::<Vec<_>>(),
        "rival": (ending == "outraced").then_some("Ada"), "deeds": vec![1; DEEDS.len()],
    });
    serde_json::from_value(game).unwrap()
}

fn games() -> Vec<Record> {
    vec![
        game("a", "won", 2999, &[(9, false)]),
        game("a", "won", 6000, &[]),
        game("a", "died", 99, &[(0, false)]),
        game("a", "playing", 20_000, &[]),
        game("b", "won", 4000, &[]),
        game("b", "died", 4000, &[(6, false), (9, true)]),
        game("b", "outraced", 5000, &[]),
        game("b", "outraced", 5000, &[]),
    ]
}

#[test]
fn the_report_counts_each_game_where_it_belongs_and_recalled_deaths_nowhere() {
    let table = report(&[("trial".into(), games())]);
    for (measure, result) in [
        ("`careful` wins on normal", "37.5% (3 of 8)"),
        ("`careful` wins on hard", "0.0% (0 of 0)"),
        ("games of any bot that end", "87.5% (7 of 8)"),
        ("a rival wins", "25.0% (2 of 8)"),
        ("wins by fame alone", "33.3% (1 of 3)"),
        ("wins in 3,000 to 6,000", "66.7% (2 of 3)"),
        ("turns to win", "2999, 4000, 6000"),
        ("deaths before turn 100", "50.0% (1 of 2)"),
        ("deaths on levels 5 to 7", "0.0% (0 of 2)"),
        ("deaths on levels 8 to 10", "0.0% (0 of 2)"),
        ("deaths on the climb back", "50.0% (1 of 2)"),
        ("best kit's", "2.00"),
    ] {
        let row = table.lines().find(|it| it.starts_with(&format!("| {measure}"))).unwrap();
        assert!(row.ends_with(&format!("| {result} |")), "{row}");
    }
}

#[test]
fn the_plot_has_a_bar_for_each_place_of_death_and_each_time_and_kind_of_ending() {
    assert_eq!(plot(&games()).matches("<rect x=").count(), 2 + 6);
}
