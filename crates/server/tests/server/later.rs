//! Today's client, and the server of a later release.

use std::net::TcpListener;

use serde_json::{Value, json};
use tokio_tungstenite::tungstenite::{self, Message};
use undelve_server::{Event, Reason, Request};

use crate::harness::Watcher;

#[test]
fn a_client_skips_the_version_kinds_and_fields_that_it_does_not_know() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap().to_string();
    let server = std::thread::spawn(move || {
        let mut socket = tungstenite::accept(listener.accept().unwrap().0).unwrap();
        for message in [
            json!({"hello": {"version": 2, "token": "aa", "offers": ["weather"]}}),
            json!({"weather": {"rain": true}}),
            json!({"welcome": {"hero": 1, "seq": 0, "whole_map": false, "colour": "red"}}),
            json!({"part": {"number": 1, "of": 1, "text": r#"{"weather":[]}"#}}),
            json!({"note": {"text": "Hello.", "tone": "good"}}),
            json!({"bye": {"reason": "flooded", "text": "Goodbye."}}),
        ] {
            socket.send(Message::text(message.to_string())).unwrap();
        }
        serde_json::from_str::<Value>(socket.read().unwrap().to_text().unwrap()).unwrap()
    });
    let mut ann = Watcher::connect(&address, Request::player("Ann"));
    assert!(matches!(ann.next(), Ok(Event::Note(text)) if text == "Hello."));
    let farewell = ann.farewell();
    assert_eq!((farewell.reason(), farewell.to_string()), (Reason::Other, "Goodbye.".into()));
    assert_eq!(server.join().unwrap()["join"]["version"], 1);
}
