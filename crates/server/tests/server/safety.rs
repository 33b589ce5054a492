//! Who gets in, and what bad messages can do.

use std::io::{Read, Write};
use std::net::TcpStream;

use serde_json::json;
use tokio_tungstenite::tungstenite::Message;
use undelve_server::{Client, Reason, Request};

use crate::harness::{Game, PATIENCE, Process, Raw};

#[test]
fn a_malformed_or_oversized_message_ends_only_its_own_connection() {
    let game = Game::quiet();
    let server = game.serve(&[]);
    let mut ann = server.player("Ann");
    let unreadable = "The server cannot read that message";
    let messages = [
        (Message::text(""), unreadable),
        (Message::text("{\"chat\":"), unreadable),
        (Message::text("{\"\u{1b}[2J\":{}}"), unreadable),
        (Message::text("[".repeat(4000)), unreadable),
        (Message::text(r#"{"act":{"seq":-1,"recalls":0,"action":"wait"}}"#), unreadable),
        (Message::text(r#"{"follow":{"hero":256}}"#), unreadable),
        (Message::binary(vec![0xff; 9]), "A message is JSON in a text frame."),
        (Message::text("x".repeat(4097)), "A message has at most 4096 bytes."),
        (Message::text("x".repeat(1 << 20)), "A message has at most 4096 bytes."),
    ];
    for (message, expected) in messages {
        let ungreeted = Raw::open(&server.address, None).unwrap();
        for mut raw in [ungreeted, Raw::enter(&server.address, "spectate", "Cy")] {
            raw.socket.send(message.clone()).unwrap();
            let bye = raw.expect("bye");
            assert_eq!(bye["reason"], "malformed");
            assert!(bye["text"].as_str().unwrap().starts_with(expected), "{bye}");
            assert_eq!(raw.find("anything more"), None);
        }
    }
    let mut junk = TcpStream::connect(&server.address).unwrap();
    junk.write_all(b"\x16\x03\x01 this is no handshake\r\n\r\n").unwrap();
    assert_eq!(junk.read(&mut [0]).unwrap(), 0);
    ann.play("wait");
    assert_eq!(game.actions().len(), 2);
}

#[test]
fn a_connection_acts_for_its_own_hero_whatever_it_claims() {
    let game = Game::quiet();
    let server = game.serve(&[]);
    let _ann = server.player("Ann");
    let mut bob = Raw::enter(&server.address, "join", "Bob");
    bob.send(&json!({"act": {"seq": 1, "recalls": 0, "action": "hero 1 wait"}}));
    bob.expect("rejected");
    bob.send(&json!({"act": {"seq": 2, "recalls": 0, "action": "wait", "hero": 1}}));
    assert_eq!(bob.expect("done"), json!({"seq": 2}));
    bob.send(&json!({"join": {"version": 1, "name": "Twin"}}));
    bob.expect("bye");
    assert_eq!(game.actions()[2..], ["hero 2 wait", "hero 2 leave"]);
}

#[test]
fn a_web_page_is_refused_unless_its_origin_is_allowed() {
    let game = Game::quiet();
    let server = game.serve(&["--allow-origin", "https://friends.example/"]);
    for origin in ["https://other.example", "https://friends.example.other.example", "null", ""] {
        let refusal = Raw::open(&server.address, Some(origin)).err().unwrap();
        assert!(refusal.contains("403"), "{refusal}");
    }
    let mut page = Raw::open(&server.address, Some("https://friends.example")).unwrap();
    assert_eq!(page.expect("hello")["version"], 1);
}

#[test]
fn a_join_code_is_asked_of_everyone_and_kept_out_of_the_log() {
    let game = Game::new();
    assert!(game.refused(&["--code", "short"]).contains("at least 8 characters"));
    assert!(!game.path.exists());

    let game = Game::quiet();
    let mut command = game.command(&[]);
    command.env("UNDELVE_JOIN_CODE", "open sesame");
    let server = Process::start(command);
    for request in [Request::player("Ann"), Request::spectator("Cy").code("open barley")] {
        assert_eq!(Client::connect(&server.address, request).unwrap_err().reason(), Reason::Code);
    }
    Client::connect(&server.address, Request::player("Ann").code("open sesame")).unwrap();
    assert!(!game.text().contains("sesame"));
}

#[test]
fn connections_are_limited_and_those_that_never_ask_for_a_place_lose_theirs() {
    let game = Game::quiet();
    let server = game.serve(&["--verbose"]);
    let mut ann = server.player("Ann");
    let mut mute = Raw::open(&server.address, None).unwrap();
    let idle: Vec<_> = (0..319).map(|_| TcpStream::connect(&server.address).unwrap()).collect();
    server.report("too many connections");
    ann.play("wait");
    for mut socket in idle {
        socket.set_read_timeout(Some(PATIENCE)).unwrap();
        assert_eq!(socket.read(&mut [0]).unwrap(), 0);
    }
    assert_eq!(mute.find("welcome"), None);
    server.player("Bob").play("wait");
}
