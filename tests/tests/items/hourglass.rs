//! The hourglass: a short way back, which new places pay for.

use undelve_core::assist::Rewinds;
use undelve_core::testkit::play;
use undelve_core::{Action, GameState, HeroId, Outcome, Point, Ruleset, Setup, View, standard};

use crate::arena::*;

fn charges(state: &GameState) -> u32 {
    view(state).fact::<Rewinds>().unwrap().left
}

#[test]
fn a_rewind_takes_back_up_to_eight_turns_for_one_charge_and_no_potion() {
    let start = timely("@...........").carrying("potion-of-recall").start();
    assert_eq!(refusal(&start, "rewind 1"), "You cannot rewind now.");
    let state = play(&start, &"e;".repeat(10));
    assert_eq!(view(&state).legal_actions().last(), Some(&Action::Rewind(8)));
    assert_eq!(refusal(&state, "rewind 9"), "You can go back from 1 to 8 turns.");

    let back = play(&state, "rewind 8");
    assert_eq!((back.turn(), hero(&back).position().x), (2, 2));
    assert_eq!((charges(&back), count(&back, "potion-of-recall")), (8, 1));
    let recalled = play(&back, "recall 2");
    assert_eq!((charges(&recalled), count(&recalled, "potion-of-recall")), (8, 0));
}

#[test]
fn a_rewind_never_undoes_a_death() {
    let state = wait(&timely("@.2").carrying("potion-of-recall").start(), 3);
    let second = state.world().hero(HeroId::new(2)).unwrap().position();
    let fallen = decree(&state, second, r#"{"effect":"harm","amount":99}"#);
    assert_eq!(view(&fallen).rewind_reach(), 0);
    let later = wait(&fallen, 3);
    assert_eq!(view(&later).rewind_reach(), 2);
    assert_eq!(play(&later, "rewind 2").world().hero(HeroId::new(2)).unwrap().health(), 0);

    let doomed = hurt(&later, 99);
    assert!(matches!(doomed.outcome(), Outcome::Doomed(_)));
    assert_eq!(refusal(&doomed, "rewind 1"), "The game is lost: recall, or resign.");
}

#[test]
fn each_place_pays_once_in_all_timelines_and_waiting_pays_nothing() {
    let content = r#"
        world.size = [6, 1, 1]
        subsystem.hourglass = { dormant = false, start = 0 }
        feature.west = { use = "drawn", order = 2, maps = ["@.."], region = { biome = "town", names = ["West"] } }
        feature.east = { use = "drawn", order = 1, maps = ["......"], region = { biome = "level", names = ["East"] } }
    "#;
    let sources =
        standard::sources().with("bare.toml", "feature = false").with("test.toml", content);
    let start =
        GameState::new(&Ruleset::new(&sources, &standard::registry()).unwrap(), Setup::seed(1))
            .unwrap();
    let waited = wait(&start, 60);
    assert_eq!(charges(&waited), 0);
    let east = play(&waited, "e; e; e");
    assert_eq!(charges(&east), 2);
    assert_told(&east, "Sand runs back into your hourglass. It holds 2.");
    let again = play(&east, "rewind 2; e; e; wait");
    assert_eq!((hero(&again).position(), charges(&again)), (Point::new(3, 0, 0), 1));
}

#[test]
fn a_view_on_the_wire_has_only_the_words_of_its_first_version() {
    let sent = view(&wait(&timely("@.").start(), 2));
    let text = serde_json::to_string(&sent).unwrap();
    assert!(!text.contains("rewind 2") && text.contains(r#""rewind_reach":2"#));
    let received: View = serde_json::from_str(&text).unwrap();
    assert!(received == sent && received.is_legal(&Action::Rewind(2)));
}
