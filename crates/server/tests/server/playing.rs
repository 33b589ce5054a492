//! Playing and watching.

use serde_json::json;
use undelve_core::bot::{Bot, Random};
use undelve_core::testkit::Scenario;
use undelve_core::{Action, HeroId, Presence, standard};
use undelve_server::{Event, Request, Watch};

use crate::harness::{Game, Raw, Relay, Watcher};

#[test]
fn every_clients_picture_is_the_servers_view_after_every_action() {
    let game = Game::new();
    let server = game.serve(&["--seed", "42", "--whole-map"]);
    let mut spectator = server.spectator();
    spectator.reach(0);
    let mut players = [server.player("Ann"), server.player("Bob")];
    let (mut bot, mut step) = (Random::new(1), 2);
    for round in 0..60 {
        // Bob is often passed, and the spectator looks around.
        let player = &mut players[usize::from(round % 3 == 0)];
        player.reach(step);
        player.client.ready();
        player.until(|it| it.client.is_due());
        match bot.choose(player.client.view().unwrap()) {
            Action::Recall(_) | Action::Rewind(_) => player.play("wait"),
            action => player.play(&action.to_string()),
        }
        step = player.step().unwrap();
        if let Some(watch) = [(20, Watch::Layer(3)), (25, Watch::Hero(HeroId::new(2)))]
            .into_iter()
            .find_map(|(when, watch)| (when == round).then_some(watch))
        {
            spectator.client.follow(watch);
            spectator.until(|it| it.client.watching() == Some(watch));
        }
    }
    let states = game.states();
    assert!(game.actions().contains(&"hero 2 pass".into()));
    for (first, watcher) in (0..).zip([&mut spectator].into_iter().chain(&mut players)) {
        watcher.reach(step);
        watcher.check(&states);
        let mut steps: Vec<_> = watcher.views.iter().map(|(step, ..)| *step).collect();
        steps.dedup();
        assert_eq!(steps, (first..=step).collect::<Vec<_>>());
    }
}

#[test]
fn simultaneous_actions_each_apply_once_and_in_each_players_order() {
    let game = Game::quiet();
    let server = game.serve(&[]);
    let mut players = ["Ann", "Bob", "Cy", "Dee"].map(|name| server.player(name));
    let script = ["wait", "e", "s", "w", "n"].repeat(8);
    let accepted: Vec<Vec<String>> = std::thread::scope(|scope| {
        let threads = players.each_mut().map(|player| {
            scope.spawn(|| {
                script.iter().for_each(|action| player.client.act(action.parse().unwrap()));
                let hero = player.client.hero().unwrap();
                let done = script.iter().filter(|_| player.answer().is_ok());
                done.map(|action| format!("{hero} {action}")).collect()
            })
        });
        threads.map(|thread| thread.join().unwrap()).into()
    });
    let (actions, states) = (game.actions(), game.states());
    for (player, accepted) in players.iter().zip(accepted) {
        let hero = player.client.hero().unwrap().to_string();
        let own = actions.iter().filter(|it| it.starts_with(&hero) && !it.ends_with("pass"));
        assert!(accepted.len() >= 8);
        assert_eq!(own.cloned().collect::<Vec<_>>(), accepted);
        player.check(&states);
    }
}

#[test]
fn half_a_level_breaks_nothing_whether_the_game_moves_on_or_the_line_is_cut() {
    let game = Game::new();
    let server = game.serve(&["--seed", "42", "--whole-map"]);
    let mut measure = Raw::enter(&server.address, "spectate", "Cy");
    measure.expect("view");
    let bytes: usize = measure.frames.iter().map(String::len).sum();
    assert!(measure.frames.iter().all(|frame| frame.len() <= 16 << 10));

    let relays = [(); 2].map(|()| Relay::to(&server.address));
    let mut loading = relays.each_ref().map(|relay| {
        relay.allow(Some(bytes - 20_000));
        let mut watcher = Watcher::connect(&relay.address, Request::spectator("Cy"));
        watcher.until(|it| it.client.catalogue().is_some());
        watcher
            .event(|event| matches!(event, Event::Loading { received, of, .. } if received < of));
        assert!(watcher.client.view().is_none());
        watcher
    });
    let mut ann = server.player("Ann");
    ann.play("take");
    assert_eq!(ann.client.view().unwrap().recall_reach(), 1);
    relays[0].allow(None);
    relays[1].cut();
    let states = game.states();
    for (watcher, first) in loading.iter_mut().zip([0, 2]) {
        watcher.reach(2);
        watcher.check(&states);
        assert_eq!(watcher.views[0].0, first);
    }
}

#[test]
fn an_ordinary_turn_is_under_2_kb_and_the_wire_holds_no_secret() {
    const SEED: &str = "7310582946103";
    let game = Game::new();
    let server = game.serve(&["--seed", SEED]);
    let mut tap = Raw::enter(&server.address, "spectate", "Cy");
    let mut ann = server.player("Ann");
    ann.reach(1);
    let mut bot = standard::bot("careful", 1).unwrap();
    while ann.step() < Some(100) && ann.client.is_due() {
        ann.play(&bot.choose(ann.client.view().unwrap()).to_string());
    }
    tap.expect("view");
    let loaded = tap.frames.len();
    while tap.expect("view")["step"] != json!(ann.step()) {}
    let mut sizes: Vec<_> = tap.frames[loaded..].iter().map(String::len).collect();
    sizes.sort_unstable();
    assert!(sizes.len() > 50 && sizes[sizes.len() * 9 / 10] < 2000, "{sizes:?}");

    let (wire, token) = (tap.frames.concat(), ann.client.token().unwrap().as_str());
    let fingerprints = game.states().into_iter().map(|state| state.fingerprint().to_string());
    for secret in fingerprints.step_by(64).chain([SEED.into(), token.into()]) {
        assert!(!wire.contains(&secret), "{secret}");
    }
    assert!(!game.text().contains(token));
}

#[test]
fn the_party_votes_on_a_recall_and_input_for_the_erased_time_is_dropped() {
    let start = Scenario::new(&standard::ruleset(), "@....2").carrying("potion-of-recall").start();
    let (game, name) = (Game::from(&start), start.ledger().seat(HeroId::FIRST).unwrap().name());
    let server = game.serve(&[]);
    let (mut ann, mut bob) = (server.player(name), server.player("Second"));
    for _ in 0..3 {
        ann.play("e");
        bob.play("wait");
    }
    ann.reach(6);
    let past = ann.client.view_at(2).unwrap();
    assert_eq!((past.turn(), past.position().x, ann.client.view_at(9)), (1, 1, None));

    ann.client.act(Action::Recall(2));
    ann.client.act(Action::Wait);
    bob.until(|it| it.client.status().vote.is_some());
    assert!(!bob.client.is_due());
    bob.client.chat("if you must");
    bob.client.vote(true);
    let Event::Chat(chat) = ann.event(|it| matches!(it, Event::Chat(_))) else { unreachable!() };
    assert_eq!(chat.to_string(), "Second: if you must");
    assert_eq!(ann.answer(), Ok(()));
    assert!(ann.answer().unwrap_err().starts_with("A recall erased"));
    assert_eq!(ann.client.view().unwrap().position(), past.position());
    ann.play("w");
}

#[test]
fn a_hero_who_disconnects_drops_the_stone_and_a_token_brings_them_back() {
    let scenario = Scenario::new(&standard::ruleset(), "@.2...").key('2', "stone");
    let game = Game::from(&scenario.start());
    let server = game.serve(&[]);
    let (mut bob, mut ann) = (server.player("Second"), server.player("Ann"));
    bob.play("take");
    let token = bob.client.token().unwrap().clone();
    drop(bob);
    let absent = |it: &Watcher| {
        it.client.view().is_some_and(|it| it.party()[1].presence == Presence::Absent)
    };
    ann.until(absent);
    assert!(ann.client.view().unwrap().things().iter().any(|it| it.kind() == "stone"));

    let mut bob = Watcher::connect(&server.address, Request::player("?").token(token));
    bob.until(|it| it.client.is_due());
    assert_eq!(bob.client.hero(), Some(HeroId::new(2)));
    let stale = Watcher::connect(&server.address, Request::player("Dee").token("stale".into()));
    assert_eq!(stale.client.hero(), Some(HeroId::new(4)));
}

#[test]
fn the_hosts_timer_passes_a_hero_in_danger() {
    let overlay = "[creature.target]\nside = 'monsters'";
    let ruleset = standard::sources().with("test.toml", overlay);
    let ruleset = undelve_core::Ruleset::new(&ruleset, &standard::registry()).unwrap();
    let game = Game::from(&Scenario::new(&ruleset, "@2.t").key('t', "target").start());
    let server = game.serve(&["--turn-timer", "0.05"]);
    let mut bob = server.player("Second");
    bob.play("wait");
    bob.until(|it| it.client.status().waiting_for == [HeroId::FIRST]);
    bob.play("wait");
    assert_eq!(game.actions(), ["hero 2 wait", "hero 1 pass", "hero 2 wait"]);
}
