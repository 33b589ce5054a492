//! A party's log and seat from `tests/corpus`, which every later release must host.

use std::fs;
use std::path::Path;

use undelve_core::HeroId;
use undelve_server::Request;

use crate::harness::{Game, Watcher};

#[test]
fn an_old_partys_game_goes_on_and_a_token_still_has_its_seat() {
    let (game, batch) = (Game::new(), "../../tests/corpus/logs/1");
    let batch = Path::new(env!("CARGO_MANIFEST_DIR")).join(batch);
    fs::copy(batch.join("coop.log"), &game.path).unwrap();
    let (before, server) = (game.actions(), game.serve(&[]));

    let token = fs::read_to_string(batch.join("coop-ann.seat")).unwrap().trim().into();
    let mut ann = Watcher::connect(&server.address, Request::player("Ann").token(token));
    ann.until(|it| it.client.is_due());
    assert_eq!(ann.client.hero(), Some(HeroId::FIRST));
    ann.play("wait");
    assert_eq!(game.actions()[before.len()..], ["hero 1 return", "hero 1 wait"]);
    ann.check(&game.states());
}
