//! Who is given a token, and what a seat is given with.

use serde_json::{Value, json};
use undelve_core::testkit::Scenario;
use undelve_core::{HeroId, Ruleset, standard};
use undelve_server::{Client, Event, Reason, Request, Token};

use crate::harness::{Game, Process, Raw, Watcher, go_between};

fn seat_of_ann(server: &Process) -> Token {
    server.player("Ann").client.token().unwrap().clone()
}

#[test]
fn whoever_passes_a_handshake_on_learns_nothing_that_takes_the_seat() {
    let game = Game::quiet();
    let server = game.serve(&[]);
    let token = seat_of_ann(&server);
    let (address, passing) = go_between(&server.address, |_| ());
    let ann = Client::connect(&address, Request::player("Ann").token(token.clone())).unwrap();
    assert_eq!(ann.hero(), Some(HeroId::FIRST));
    let seen = passing.join().unwrap();
    assert!(!json!(seen).to_string().contains(token.as_str()));

    let [_, challenge, _, claim, _] = &seen[..] else { panic!("{seen:?}") };
    let resume = json!({"resume": {"version": 1, "token": claim["claim"]["answer"]}});
    for messages in [&[challenge, claim][..], &[claim], &[&resume]] {
        let mut again = Raw::open(&server.address, None).unwrap();
        messages.iter().for_each(|message| again.send(message));
        assert_eq!(again.expect("bye")["reason"], "token");
    }
}

#[test]
fn what_cannot_prove_that_it_holds_a_seat_is_sent_nothing_of_its_token() {
    let game = Game::quiet();
    let server = game.serve(&[]);
    let token = seat_of_ann(&server);
    let no_challenge: fn(&mut Value) =
        |said| said.pointer_mut("/hello/nonce").into_iter().for_each(|it| *it = Value::Null);
    let wrong_proof: fn(&mut Value) = |said| {
        said.pointer_mut("/proofs/0/proof").into_iter().for_each(|it| *it = json!("0".repeat(64)));
    };
    for (change, reason) in [(no_challenge, Reason::Unproven), (wrong_proof, Reason::Refused)] {
        let (address, passing) = go_between(&server.address, change);
        let refusal = Client::connect(&address, Request::player("Ann").token(token.clone()));
        assert_eq!(refusal.unwrap_err().reason(), reason);
        let seen = json!(passing.join().unwrap()).to_string();
        assert!(!seen.contains(token.as_str()) && !seen.contains("claim"), "{seen}");
    }
}

#[test]
fn a_client_of_version_1_still_resumes_with_its_token_as_it_is() {
    let game = Game::quiet();
    let server = game.serve(&[]);
    let mut ann = Raw::open(&server.address, None).unwrap();
    ann.send(&json!({"resume": {"version": 1, "code": null, "token": seat_of_ann(&server)}}));
    assert_eq!(ann.expect("welcome")["hero"], 1);
}

#[test]
fn a_client_of_another_game_is_told_whose_server_it_is() {
    let game = Game::new();
    let server = game.serve(&["--seed", "1"]);
    let refusal = Client::connect(&server.address, Request::player("Ann").game("heist"));
    assert!(refusal.unwrap_err().to_string().contains("runs the game \"undelve\""));
    assert_eq!(game.actions(), [""; 0]);
}

#[test]
fn gear_is_found_as_it_is_listed_and_what_cannot_be_given_is_said() {
    let kits = "kit.Knight.description = 'Heavy.'\nkit.hedge-witch.description = 'Light.'";
    let ruleset = Ruleset::new(&standard::sources().with("kits.toml", kits), &standard::registry());
    let game = Game::from(&Scenario::new(&ruleset.unwrap(), "......\n......").start());
    let server = game.serve(&[]);
    let join = |name, kit| Client::connect(&server.address, Request::player(name).kit(kit));
    assert!(join("Ann", "Knave").unwrap_err().to_string().contains("Knight"));
    let party = [("Ann", "Knight"), ("Bob", "knight"), ("Cy", "Hedge witch")];
    let party = party.map(|(name, kit)| join(name, kit).unwrap());
    let joins = [r#"join "Ann" "Knight""#, r#"join "Bob" "Knight""#, r#"join "Cy" "hedge-witch""#];
    assert_eq!(game.actions(), joins);

    let request =
        Request::player("Dee").kit("hedge-witch").token(party[0].token().unwrap().clone());
    let mut back = Watcher::connect(&server.address, request);
    for words in ["does not get the gear", "You play Ann"] {
        let note = back.event(|event| matches!(event, Event::Note(_)));
        assert!(matches!(&note, Event::Note(text) if text.contains(words)), "{note:?}");
    }
}
