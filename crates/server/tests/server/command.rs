//! The command's options and its output.

use std::process::{Command, Stdio};

use crate::harness::{BINARY, Game, Process};

#[test]
fn the_options_of_a_new_game_may_be_repeated_but_are_never_silently_ignored() {
    let game = Game::new();
    drop(game.serve(&["--seed", "42", "--difficulty", "hard"]));
    let before = game.actions();
    assert!(game.refused(&["--seed", "43"]).contains("not made from --seed 43"));
    assert_eq!(game.actions(), before);
    let server = game.serve(&["--seed", "42", "--difficulty", "hard"]);
    assert!(server.report("party.log").contains("going on from turn 0"));
    drop(server);
    game.serve(&["--difficulty", "easy"]).report("keeps the content that it began with");
}

#[test]
fn an_origin_or_a_public_address_that_cannot_work_is_refused_and_leaves_no_file() {
    let game = Game::new();
    let said = game.refused(&["--allow-origin", "https://friends.example/game"]);
    assert!(said.contains("so https://friends.example would admit"), "{said}");
    let said = game.refused(&["--code", "open sesame", "--public-address", "https://x.example"]);
    assert!(said.contains("write HOST or HOST:PORT"), "{said}");
    assert_eq!(game.path.parent().unwrap().read_dir().unwrap().count(), 0);
}

#[test]
fn a_closed_pipe_is_no_success_and_stops_no_game() {
    let closed = || Stdio::from(std::io::pipe().unwrap().1);
    let completions =
        Command::new(BINARY).args(["--completions", "bash"]).stdout(closed()).status();
    assert_eq!(completions.unwrap().code(), Some(141));

    let game = Game::quiet();
    let refused = game.command(&["--code", "short"]).stdout(closed()).stderr(closed()).status();
    assert_eq!(refused.unwrap().code(), Some(2));
    let mut server = Process::spawn(game.command(&[]).stdout(closed()));
    server.address = server.report("the server is at").rsplit(' ').next().unwrap().into();
    server.player("Ann").play("wait");
}

#[test]
fn a_game_that_is_only_toml_is_hosted_and_goes_on_without_its_folder() {
    let game = Game::new();
    let folder = game.path.with_file_name("picnic");
    std::fs::create_dir(&folder).unwrap();
    let content = "world.size = [3, 3, 1]\nterrain.lawn = {}\ncreature.hero = {}";
    std::fs::write(folder.join("game.toml"), content).unwrap();
    drop(game.serve(&["--game", folder.to_str().unwrap()]));
    assert!(game.text().contains("note undelve-game \"picnic\""));

    std::fs::remove_dir_all(folder).unwrap();
    assert!(game.serve(&[]).report("party.log").contains("going on from turn 0"));
}
