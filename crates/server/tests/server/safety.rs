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
        (Message::text(""), unreadable, 1008),
        (Message::text("{\"chat\":"), unreadable, 1008),
        (Message::text("{\"\u{1b}[2J\":{}}"), unreadable, 1008),
        (Message::text("[".repeat(4000)), unreadable, 1008),
        (Message::text(r#"{"act":{"seq":-1,"recalls":0,"action":"wait"}}"#), unreadable, 1008),
        (Message::text(r#"{"follow":{"hero":256}}"#), unreadable, 1008),
        (Message::binary(vec![0xff; 9]), "A message is JSON in a text frame.", 1003),
        (Message::text("x".repeat(4097)), "A message has at most 4096 bytes.", 1009),
        (Message::text("x".repeat(1 << 20)), "A message has at most 4096 bytes.", 1009),
    ];
    for (message, expected, code) in messages {
        let ungreeted = Raw::open(&server.address, None).unwrap();
        for mut raw in [ungreeted, Raw::enter(&server.address, "spectate", "Cy")] {
            raw.socket.send(message.clone()).unwrap();
            let bye = raw.expect("bye");
            assert_eq!(bye["reason"], "malformed");
            assert!(bye["text"].as_str().unwrap().starts_with(expected), "{bye}");
            assert_eq!(raw.close_code(), Some(code));
            assert_eq!(raw.find("anything more"), None);
        }
    }
    ann.play("wait");
    assert_eq!(game.actions().len(), 2);
}

#[test]
fn what_is_no_websocket_gets_an_http_answer() {
    let game = Game::quiet();
    let server = game.serve(&[]);
    for (request, status) in [
        ("GET / HTTP/1.1\r\nHost: localhost\r\n\r\n", "426"),
        ("HEAD /index.html HTTP/1.0\r\n\r\n", "426"),
        ("\x16\x03\x01 this is no handshake\r\n\r\n", "400"),
    ] {
        let (mut socket, mut answer) =
            (TcpStream::connect(&server.address).unwrap(), String::new());
        socket.write_all(request.as_bytes()).unwrap();
        socket.read_to_string(&mut answer).unwrap();
        assert_eq!(answer.split(' ').nth(1), Some(status), "{answer}");
        assert_eq!(answer.contains("This is a server for"), request.starts_with("GET"));
    }
}

#[test]
fn a_close_says_whether_the_client_was_refused_or_replaced() {
    let game = Game::quiet();
    let server = game.serve(&[]);
    let [mut first, mut twin, mut second] =
        [(); 3].map(|()| Raw::open(&server.address, None).unwrap());
    let (token, join) =
        (first.expect("hello")["token"].take(), json!({"join": {"version": 1, "name": "Ann"}}));
    first.send(&join);
    first.expect("welcome");
    twin.send(&join);
    second.send(&json!({"resume": {"version": 1, "token": token}}));
    assert_eq!([twin.close_code(), first.close_code()], [Some(1008), Some(1000)]);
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
    let server = game.serve(&["--allow-origin", "https://Friends.example:443/"]);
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
#[ignore = "slow; .ci/run runs it"]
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
    assert_eq!(mute.close_code(), Some(1008));
    server.player("Bob").play("wait");
}
