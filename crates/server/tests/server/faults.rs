//! Broken lines, killed servers, full disks and clients that do not read.

use std::time::Duration;

use serde_json::json;
use undelve_core::{Action, Dice, Setup, Size, WorldBuilder, standard};
use undelve_replay::Log;
use undelve_server::{Event, Reason, Request};

use crate::harness::{Game, Raw, Relay, Watcher};

fn count(actions: &[String], action: &str) -> usize {
    actions.iter().filter(|it| *it == action).count()
}

#[test]
fn an_action_whose_answer_was_lost_is_resent_and_applies_once() {
    let game = Game::quiet();
    let server = game.serve(&[]);
    let (relay, mut spectator) = (Relay::to(&server.address), server.spectator());
    let mut ann = Watcher::connect(&relay.address, Request::player("Ann"));
    ann.reach(1);
    relay.allow(Some(0));
    ann.client.act(Action::Wait);
    spectator.reach(2);
    relay.lead_to(None);
    relay.cut();
    ann.event(|event| matches!(event, Event::Disconnected(_)));
    ann.client.act("e".parse().unwrap());
    spectator.reach(3);
    relay.lead_to(Some(&server.address));
    assert_eq!([ann.answer(), ann.answer()], [Ok(()), Ok(())]);
    let expected = ["join \"Ann\"", "hero 1 wait", "hero 1 leave", "hero 1 return", "hero 1 e"];
    assert_eq!(game.actions(), expected);
    ann.check(&game.states());
}

#[test]
fn a_client_whose_seat_was_played_from_elsewhere_meanwhile_loses_no_action() {
    let game = Game::quiet();
    let server = game.serve(&[]);
    let relay = Relay::to(&server.address);
    let mut ann = Watcher::connect(&relay.address, Request::player("Ann"));
    relay.lead_to(None);
    relay.cut();
    ann.event(|event| matches!(event, Event::Disconnected(_)));
    ann.client.act("s".parse().unwrap());
    let request = Request::player("Ann").token(ann.client.token().unwrap().clone());
    let mut elsewhere = Watcher::connect(&server.address, request);
    elsewhere.play("e");
    relay.lead_to(Some(&server.address));
    assert_eq!((elsewhere.farewell().reason(), ann.answer()), (Reason::Replaced, Ok(())));
    assert_eq!(game.actions().last().unwrap(), "hero 1 s");
}

#[test]
fn a_join_whose_welcome_was_lost_takes_one_seat() {
    let game = Game::quiet();
    let server = game.serve(&[]);
    let (relay, mut spectator) = (Relay::to(&server.address), server.spectator());
    // Enough for the handshake and the hello.
    relay.allow(Some(400));
    let mut ann = std::thread::scope(|scope| {
        let joining = scope.spawn(|| Watcher::connect(&relay.address, Request::player("Ann")));
        spectator.reach(1);
        relay.cut();
        joining.join().unwrap()
    });
    ann.play("wait");
    assert_eq!(ann.client.view().unwrap().party().len(), 1);
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn kills_at_random_moments_lose_nothing_and_repeat_nothing() {
    const KILLS: usize = 5;
    const EACH: usize = 30;
    let game = Game::quiet();
    let mut server = game.serve(&[]);
    let relay = Relay::to(&server.address);
    let mut players =
        ["Ann", "Bob"].map(|name| Watcher::connect(&relay.address, Request::player(name)));
    let mut dice = Dice::new(9, 0, "kills");
    for kill in 1..=KILLS {
        for player in &mut players {
            (0..EACH).for_each(|_| player.client.act(Action::Wait));
        }
        let left = dice.roll(5..=25) as usize;
        players[0].until(|it| it.client.unanswered() <= left);
        std::thread::sleep(Duration::from_micros(dice.roll(0..=2000) as u64));
        relay.lead_to(None);
        drop(server);
        for player in &mut players {
            player.until(|it| !it.client.is_connected());
        }
        let actions = game.actions();
        for (number, player) in (1..).zip(&players) {
            let acknowledged = kill * EACH - player.client.unanswered();
            let logged = count(&actions, &format!("hero {number} wait"));
            assert!((acknowledged..=acknowledged + 1).contains(&logged), "{acknowledged} {logged}");
        }
        server = game.serve(&[]);
        relay.lead_to(Some(&server.address));
        for player in &mut players {
            player.until(|it| it.client.is_connected());
        }
    }
    for player in &mut players {
        player.until(|it| it.client.unanswered() == 0);
    }
    let (actions, states) = (game.actions(), game.states());
    let counts = ["hero 1 wait", "hero 2 wait"].map(|it| count(&actions, it));
    assert_eq!((counts, states.last().unwrap().ledger().seats().count()), ([KILLS * EACH; 2], 2));
    players.iter().for_each(|player| player.check(&states));
}

#[test]
fn a_client_does_not_wander_into_another_game_or_wait_for_ever() {
    let (game, other) = (Game::quiet(), Game::quiet());
    let (server, other_server) = (game.serve(&[]), other.serve(&[]));
    let relay = Relay::to(&server.address);
    let mut ann = Watcher::connect(&relay.address, Request::player("Ann"));
    relay.lead_to(Some(&other_server.address));
    relay.cut();
    assert_eq!((ann.farewell().reason(), other.actions()), (Reason::Token, vec![]));

    let mut bob = Watcher::connect(&relay.address, Request::player("Bob").patience(Duration::ZERO));
    relay.lead_to(None);
    relay.cut();
    assert_eq!(bob.farewell().reason(), Reason::Unreachable);
}

#[test]
fn a_client_that_never_reads_is_dropped_while_the_game_goes_on() {
    let setup = Setup::seed(0).without_heroes().size(Size::new(256, 256, 4).unwrap());
    let mut world = WorldBuilder::new(&standard::ruleset(), setup);
    world.fill(world.size().squares(0).take(4), "floor").unwrap();
    let game = Game::from(&world.begin().unwrap());
    let server = game.serve(&["--whole-map"]);
    let mut ann = server.player("Ann");
    let mut deaf = Raw::enter(&server.address, "spectate", "Cy");
    // Each is half a megabyte to send.
    for watch in [json!({"layer": 0}), json!({"hero": 1})].iter().cycle().take(60) {
        deaf.send(&json!({"follow": watch}));
    }
    ann.play("wait");
    server.report("dropped a client that does not keep up");
    ann.play("wait");
    while deaf.socket.read().is_ok() {}
    assert_eq!(game.actions().len(), 3);
}

#[test]
fn a_second_server_cannot_take_a_log_and_a_broken_log_is_left_alone() {
    let game = Game::quiet();
    let server = game.serve(&[]);
    assert!(game.refused(&[]).contains("another game is writing to it"));
    drop(server);
    let broken = game.text() + "wiat\n";
    std::fs::write(&game.path, &broken).unwrap();
    assert!(game.refused(&[]).contains("unknown action \"wiat\""));
    assert_eq!(game.text(), broken);
}

/// Plays an action as Ann on a new server for the same `--log`, which has to name another file.
fn restart_in(file: &str, game: &Game, ann: Request) -> (Request, Vec<String>) {
    let server = game.serve(&[]);
    server.report(file);
    let mut player = Watcher::connect(&server.address, ann.clone());
    player.play("wait");
    let log = Log::read(game.path.with_file_name(file), &standard::ruleset()).unwrap();
    log.replay().finish().unwrap();
    let actions = log.actions().map(ToString::to_string).collect();
    drop(server);
    (ann.token(player.client.token().unwrap().clone()), actions)
}

#[test]
fn a_typed_log_is_hosted_as_its_sealed_copy_which_a_restart_finds() {
    let (game, typed) = (Game::new(), "undelve-log 1\nseed 3\nwait\n");
    std::fs::write(&game.path, typed).unwrap();
    let (ann, _) = restart_in("party-sealed.log", &game, Request::player("Ann"));
    let (_, actions) = restart_in("party-sealed.log", &game, ann);
    assert_eq!(actions, ["wait", "join \"Ann\"", "hero 2 wait", "hero 1 pass", "hero 2 wait"]);
    assert_eq!(game.text(), typed);
}

#[cfg(unix)]
mod unix {
    use std::process::Command;

    use super::*;
    use crate::harness::{BINARY, Process};

    #[test]
    fn a_full_disk_stops_the_game_and_says_so_and_the_game_goes_on_later() {
        let game = Game::quiet();
        // A limit on the size of files, in blocks of 512 bytes, makes writes fail as a full disk does.
        let blocks = game.text().len() / 512 + 2;
        let mut shell = Command::new("sh");
        shell.args(["-c", &format!("trap '' XFSZ; ulimit -f {blocks}; exec \"$@\""), "sh", BINARY]);
        let mut server = Process::start(game.complete(shell, &[]));
        let mut ann = server.player("Ann");
        (0..10_000).for_each(|_| ann.client.act(Action::Wait));
        let farewell = ann.farewell();
        assert_eq!(farewell.reason(), Reason::Failed);
        assert!(farewell.to_string().contains("cannot write its log"));
        assert!(server.report("the game has stopped").contains("party.log"));
        assert_eq!(server.child.wait().unwrap().code(), Some(2));
        assert_eq!(count(&game.actions(), "hero 1 wait"), 10_000 - ann.client.unanswered());

        let (server, token) = (game.serve(&[]), ann.client.token().unwrap().clone());
        Watcher::connect(&server.address, Request::player("Ann").token(token)).play("wait");
    }

    #[test]
    fn a_log_that_is_removed_or_edited_during_play_loses_nothing_and_the_host_is_told() {
        let game = Game::quiet();
        let server = game.serve(&[]);
        let mut ann = server.player("Ann");
        let stale = game.text();
        ann.play("wait");
        std::fs::remove_file(&game.path).unwrap();
        server.report("party.log was removed");
        assert_eq!(game.actions().len(), 2);

        // As a sync tool does when it brings back an earlier version.
        let (edited, draft) = (stale + "# my note\n", game.path.with_extension("new"));
        std::fs::write(&draft, &edited).unwrap();
        std::fs::rename(&draft, &game.path).unwrap();
        (0..20).for_each(|_| ann.play("wait"));
        server.report("party-continued.log");
        drop(server);
        let ann = Request::player("Ann").token(ann.client.token().unwrap().clone());
        let (_, actions) = restart_in("party-continued.log", &game, ann);
        assert_eq!((count(&actions, "hero 1 wait"), actions.len()), (22, 23));
        assert_eq!(game.text(), edited);
    }

    #[test]
    fn spectators_leave_room_for_players_under_a_low_limit_on_open_files() {
        // The first limit can be raised, and the second cannot.
        for (limit, room) in [("-S -n 64", 100), ("-n 112", 64)] {
            let game = Game::quiet();
            let mut shell = Command::new("sh");
            shell.args(["-c", &format!("ulimit {limit}; exec \"$@\""), "sh", BINARY]);
            let server = Process::start(game.complete(shell, &[]));
            let watch = |_| {
                let mut raw = Raw::open(&server.address, None).unwrap();
                raw.send(&json!({"spectate": {"version": 1, "name": "Cy"}}));
                raw.find("welcome").map(|_| raw)
            };
            let spectators: Vec<_> = (0..100).map_while(watch).collect();
            assert_eq!(spectators.len(), room);
            let mut party = ["Ann", "Bob", "Cy", "Dee"].map(|name| server.player(name));
            party[3].play("wait");
        }
    }

    #[test]
    fn a_stopped_server_says_goodbye_and_closes_its_log_with_everyone_in_place() {
        let game = Game::quiet();
        let mut server = game.serve(&[]);
        let (mut ann, mut cy) =
            (server.player("Ann"), Raw::enter(&server.address, "spectate", "Cy"));
        ann.play("wait");
        Command::new("sh").args(["-c", &format!("kill {}", server.child.id())]).status().unwrap();
        assert_eq!(ann.farewell().reason(), Reason::Stopped);
        assert_eq!(cy.close_code(), Some(1001));
        assert!(server.child.wait().unwrap().success());
        assert_eq!(game.actions(), ["join \"Ann\"", "hero 1 wait"]);
        assert!(game.text().lines().last().unwrap().starts_with("check "));
    }
}
