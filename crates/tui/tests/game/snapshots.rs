//! Each screen at 80 × 24, and at sizes where it does not fit.

use undelve_display::Theme;
use undelve_ui::home::{Finish, Terms};
use undelve_ui::screens::Title;
use undelve_ui::session::NewGame;

use crate::harness::{Driver, HALL, Shared, race, scenario};

/// Each screen of a game, and the keys that lead to it.
const PLAY: [(&str, &str); 19] = [
    ("play", ""),
    ("examine", "x Tab"),
    ("pack", "i"),
    ("item", "i Enter"),
    ("abilities", "a"),
    ("aim", "a Enter"),
    ("recipes", "r"),
    ("quests", "F"),
    ("map", "l l l l l l M"),
    ("hero", "@"),
    ("messages", "y g m"),
    ("keys", "?"),
    ("rules", "? Tab"),
    ("commands", "Esc"),
    ("quit", "Q"),
    ("which_way", "A"),
    ("timeline", "l l l l l l R h h h"),
    ("offer", "k k Y"),
    ("end", "k k Y E y"),
];

const TITLE: [(&str, &str); 5] =
    [("title", ""), ("gear", "n"), ("results", "p"), ("replays", "r"), ("settings", "s")];

fn in_play(keys: &str, theme: Theme) -> Driver {
    let start = scenario(&HALL.replacen("#.......#", "#..._...#", 1)).start();
    let mut driver = Shared::new(start, Some(race())).drive(|ui| ui.device = theme);
    driver.keys(keys);
    driver
}

fn at_title(keys: &str, theme: Theme) -> Driver {
    let mut driver = Driver::new(|ui| {
        let finish = Finish {
            date: "2031-04-09".into(),
            terms: Terms { difficulty: "normal".into(), ..Terms::default() },
            ending: "won".into(),
            won: true,
            turn: 4100,
            depth: 10,
            more: [("fame".into(), 100.into())].into_iter().collect(),
            ..Finish::default()
        };
        ui.home.add_result(&mut ui.warnings, finish);
        ui.device = theme;
        Title::new(NewGame::default(), ui)
    });
    driver.keys(keys);
    driver
}

#[test]
fn screens_of_a_game() {
    for (name, keys) in PLAY {
        insta::assert_snapshot!(name, in_play(keys, Theme::default()).text());
    }
}

#[test]
fn screens_around_a_game() {
    // Without colours there is no backdrop, which would change with the world's recipe.
    let theme = Theme { colours: undelve_display::Colours::None, ascii: false };
    for (name, keys) in TITLE.into_iter().filter(|it| it.0 != "gear") {
        insta::assert_snapshot!(name, at_title(keys, theme).text());
    }
    let mut gear = Driver::new(|ui| {
        let folder = ui.home.keys_file().with_file_name("mod");
        std::fs::create_dir(&folder).unwrap();
        let kits = undelve_core::standard::ruleset().catalogue();
        let gone: String = kits.section("kit").map(|it| format!("{} = false\n", it.kind)).collect();
        let own = format!("[kit]\n{gone}pauper.description = 'Nothing at all.'\n");
        std::fs::write(folder.join("a.toml"), own).unwrap();
        std::fs::write(folder.join("b.toml"), include_str!("harness/pinned.toml")).unwrap();
        Title::new(NewGame { content: Some(folder), ..NewGame::default() }, ui)
    });
    insta::assert_snapshot!("gear", gear.keys("n Down").text());
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn every_screen_is_drawn_at_any_size_and_in_plain_ascii() {
    let ascii = Theme { ascii: true, ..Theme::default() };
    let games = PLAY.map(|(_, keys)| in_play(keys, ascii));
    let extra = [in_play("? Tab Tab", ascii), in_play("x ?", ascii)];
    for mut driver in
        games.into_iter().chain(extra).chain(TITLE.map(|(_, keys)| at_title(keys, ascii)))
    {
        assert!(driver.text().is_ascii(), "{}", driver.text());
        let sizes = [0, 1, 2, 3, 5, 9, 50]
            .into_iter()
            .flat_map(|width| [0, 1, 2, 3, 6, 13].map(|height| (width, height)));
        for size in sizes.chain([(140, 45), (300, 2), (2, 90)]) {
            driver.size = size;
            assert_eq!(driver.frame().content.len(), usize::from(size.0 * size.1));
        }
    }
}
