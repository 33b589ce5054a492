//! A session, against frames and a clock that the test makes up.

use serde_json::{Value, json};

use super::*;
use crate::protocol::{Challenge, Token};

const SERVER_NONCE: Hex = Hex([1; 32]);

fn token(byte: u8) -> Token {
    Token::from_bits(Hex([byte; 32]))
}

fn broken() -> Farewell {
    Farewell::new(Reason::Unreachable, "It broke.")
}

impl Session {
    /// Gives what it sends in answer.
    fn say(&mut self, message: Value) -> Value {
        self.received(&message.to_string());
        match self.next_output() {
            Some(Output::Send(frame)) => serde_json::from_str(&frame).unwrap(),
            _ => Value::Null,
        }
    }

    /// The server offers token 9.
    fn hello(&mut self, challenges: bool) -> Value {
        assert_eq!(self.next_output(), Some(Output::Connect));
        self.opened(Channel::Plain, [2; 32], Duration::ZERO);
        let nonce = challenges.then_some(SERVER_NONCE);
        self.say(
            json!({"hello": {"version": 1, "token": token(9), "game": "heist", "nonce": nonce}}),
        )
    }

    fn prove(&mut self, seats: &[(&str, u8)]) -> Value {
        let (server_nonce, client_nonce) = (SERVER_NONCE, Hex([2; 32]));
        let challenge = Challenge { server_nonce, client_nonce, channel: Channel::Plain };
        let proofs = seats.iter().map(|(name, byte)| challenge.prove(name, token(*byte).hash()));
        self.say(json!({"proofs": proofs.collect::<Vec<_>>()}))
    }

    /// Gives the seat's token.
    fn welcome(&mut self) -> String {
        self.say(json!({"welcome": {"hero": 1, "seq": 0, "whole_map": false}}));
        let Ok(Some(Event::Welcome { seat, .. })) = self.next_event() else { panic!("no welcome") };
        seat.unwrap().1.as_str().into()
    }

    fn break_and_wait(&mut self) {
        self.closed(broken(), Duration::ZERO);
        self.tick(self.deadline().unwrap());
    }

    fn end(&mut self) -> Farewell {
        std::iter::from_fn(|| self.next_event().transpose()).find_map(Result::err).unwrap()
    }
}

#[test]
fn a_stored_token_is_used_only_for_the_proven_seat_of_that_name() {
    let seats = [("Bob", 4), ("Ann", 3), ("Dee", 7)];
    for (name, kind, used) in [("ann", "claim", 3), ("Bob", "claim", 4), ("Dee", "join", 9)] {
        let mut session = Session::new(Request::player(name).stored_tokens([5, 4, 3].map(token)));
        let sent = [session.hello(true), session.prove(&seats)];
        assert!(sent[1].get(kind).is_some(), "{sent:?}");
        assert_eq!(session.welcome(), token(used).as_str());
        for secret in [3, 4, 5].map(token) {
            let sent = json!(sent).to_string();
            assert!(!sent.contains(secret.as_str()) && !sent.contains(&secret.hash().to_string()));
        }
    }
}

#[test]
fn a_server_without_the_challenge_gets_a_token_only_on_request() {
    let request = Request::player("Ann").token(token(3)).stored_tokens([token(4)]);
    let mut session = Session::new(request.clone());
    let join = json!({"join": {"version": 1, "code": null, "name": "Ann", "kit": null}});
    assert_eq!(session.hello(false), join);
    session.say(json!({"bye": {"reason": "refused", "text": "Ann is here."}}));
    assert_eq!(session.end().reason(), Reason::Unproven);

    let mut session = Session::new(request.trust_unproven());
    assert_eq!(session.hello(false)["resume"]["token"], token(3).as_str());
    session.say(json!({"bye": {"reason": "token", "text": "No seat."}}));
    assert_eq!(session.hello(false), join);
    assert_eq!(session.welcome(), token(9).as_str());
    session.break_and_wait();
    assert_eq!(session.hello(false)["resume"]["token"], token(9).as_str());
}

#[test]
fn what_takes_a_servers_place_gets_no_token_by_leaving_the_challenge_out() {
    for request in [Request::player("Ann"), Request::player("Ann").trust_unproven()] {
        let mut session = Session::new(request);
        session.hello(true);
        session.welcome();
        session.break_and_wait();
        assert_eq!(session.hello(false), Value::Null);
        assert_eq!(session.end().reason(), Reason::Unproven);
    }
}

#[test]
fn a_server_of_another_game_is_named_and_sent_nothing() {
    let mut session = Session::new(Request::player("Ann").game("undelve").code("open sesame"));
    assert_eq!(session.hello(true), Value::Null);
    let said = session.end().to_string();
    assert_eq!(said, r#"That server runs the game "heist", and this is "undelve"."#);
}

#[test]
fn tries_slow_down_and_end_with_the_patience() {
    let mut session = Session::new(Request::player("Ann").patience(Duration::from_secs(3)));
    session.hello(true);
    session.welcome();
    session.closed(broken(), Duration::ZERO);
    let mut tries = Vec::new();
    while let Some(now) = session.deadline() {
        session.tick(now - Duration::from_millis(1));
        assert_eq!(session.next_output(), None);
        session.tick(now);
        assert_eq!(session.next_output(), Some(Output::Connect));
        session.closed(broken(), now);
        tries.push(now.as_millis());
    }
    assert_eq!(tries, [50, 150, 350, 750, 1550, 2550, 3550]);
    assert_eq!(session.end(), broken());
}

#[test]
fn a_server_that_never_says_hello_is_given_up() {
    let mut session = Session::new(Request::player("Ann"));
    session.next_output();
    session.opened(Channel::Plain, [2; 32], Duration::ZERO);
    session.tick(limits::SILENCE);
    assert_eq!(session.next_output(), Some(Output::Close));
    assert_eq!(session.end().reason(), Reason::Unreachable);
}
