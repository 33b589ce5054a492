//! TLS, on loopback: a public address is what makes the server count as exposed.

use std::fs;

use undelve_server::{Address, Client, Event, Reason, Request};

use crate::harness::{Game, Relay, Watcher};

const CODE: &str = "open sesame";
const EXPOSED: [&str; 4] = ["--public-address", "127.0.0.1", "--code", CODE];

fn ann() -> Request {
    Request::player("Ann").code(CODE)
}

/// `HOST:PORT`, and what follows it.
fn split(invitation: &str) -> (String, String) {
    let address: Address = invitation.parse().unwrap();
    let at = format!("{}:{}", address.host(), address.port());
    (at.clone(), invitation.split_once(&at).unwrap().1.into())
}

#[test]
fn the_network_reads_nothing_and_the_invitation_outlasts_a_restart() {
    let game = Game::quiet();
    let server = game.serve(&EXPOSED);
    let (at, pin) = split(&server.address);
    assert!(server.address.starts_with("wss://") && pin.starts_with("/pin/"));
    let relay = Relay::to(&at);
    let mut player = Watcher::connect(&format!("wss://{}{pin}", relay.address), ann());
    player.play("wait");

    relay.lead_to(None);
    drop(server);
    let server = game.serve(&EXPOSED);
    let (at, same_pin) = split(&server.address);
    assert_eq!(same_pin, pin);
    relay.lead_to(Some(&at));
    player.event(|event| matches!(event, Event::Reconnected));
    player.play("wait");
    let token = player.client.token().unwrap().as_str();
    assert!(!relay.has_carried(token) && !relay.has_carried("hello"));

    // Loopback needs no encryption, and shows that the relay would have seen it.
    let plain = Client::connect(&relay.address, Request::player("Bob").code(CODE)).unwrap();
    assert!(relay.has_carried(plain.token().unwrap().as_str()));
    #[cfg(unix)]
    {
        use std::os::unix::fs::PermissionsExt;
        let kept = game.path.with_added_extension("pem").metadata().unwrap();
        assert_eq!(kept.permissions().mode() & 0o777, 0o600);
    }
}

#[test]
fn another_certificate_or_none_is_refused_before_anything_is_sent() {
    let games = [(); 3].map(|()| Game::quiet());
    let (real, other, plain) =
        (games[0].serve(&EXPOSED), games[1].serve(&EXPOSED), games[2].serve(&[]));
    let ((at, pin), (other_at, _)) = (split(&real.address), split(&other.address));
    for (address, words) in [
        (format!("wss://{other_at}{pin}"), "certificate of your invitation"),
        (format!("wss://{at}"), "does not trust"),
        (format!("wss://{}{pin}", plain.address), "No encrypted connection"),
    ] {
        let refusal = Client::connect(&address, ann()).unwrap_err();
        assert!(refusal.to_string().contains(words), "{refusal}");
        assert_eq!(refusal.reason(), Reason::Certificate);
    }
    assert!(games.iter().all(|game| game.actions().is_empty()));
}

#[test]
fn going_without_is_asked_for_and_said() {
    let game = Game::quiet();
    assert!(game.refused(&EXPOSED[..2]).contains("needs a join code"));
    let server = game.serve(&[&EXPOSED[..], &["--no-encryption"]].concat());
    assert!(server.address.starts_with("ws://127.0.0.1:"));
    server.report("not encrypted");
    Watcher::connect(&server.address, ann()).play("wait");
    assert!(!game.path.with_added_extension("pem").exists());
}

#[test]
fn a_given_certificate_is_used_and_a_faulty_one_is_named() {
    let game = Game::quiet();
    let made = [(); 2].map(|()| rcgen::generate_simple_self_signed(["localhost".into()]).unwrap());
    let write = |name: &str, text: String| {
        let path = game.path.with_file_name(name);
        fs::write(&path, format!("\u{feff}{}", text.replace('\n', "\r\n"))).unwrap();
        path.to_str().unwrap().to_owned()
    };
    let chain = write("chain.pem", made[0].cert.pem());
    let key = write("key.pem", made[0].signing_key.serialize_pem());
    let other = write("other.pem", made[1].signing_key.serialize_pem());
    for (options, words) in [
        (&["--certificate", &chain, "--key", &other][..], "other.pem: it is another certificate's"),
        (&["--certificate", &chain], "chain.pem: it holds no unencrypted private key"),
        (&["--certificate", &key, "--key", &chain], "key.pem: it holds no certificate"),
        (&["--key", &key], "--certificate"),
        (&["--certificate", &chain, "--no-encryption"], "cannot be used with"),
    ] {
        let said = game.refused(options);
        assert!(said.contains(words), "{said}");
    }
    let given = ["--certificate", &chain, "--key", &key, "--code", CODE];
    let server = game.serve(&given);
    Watcher::connect(&server.address, ann()).play("wait");
    assert!(server.address.contains("/pin/"));
    drop(server);
    let server = game.serve(&[&given[..], &["--public-address", "localhost:8443"]].concat());
    assert_eq!(server.address, "wss://localhost:8443");
}
