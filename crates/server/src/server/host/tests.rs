//! What participants are told, read back from the very frames that they would be sent.

use serde_json::{Value, json};
use tempfile::TempDir;
use undelve_core::View;

use super::*;
use crate::protocol::Token;
use crate::protocol::{Assembler, Channel, Received};
use crate::server::small_game::{self, draw, empty_world};

struct Room {
    host: Host,
    participants: BTreeMap<u64, Heard>,
    seq: u64,
    _folder: TempDir,
}

#[derive(Default)]
struct Heard {
    view: Option<(Watch, View)>,
    past: Option<View>,
    /// Chat, notes and rejections.
    lines: Vec<String>,
    farewell: Option<Reason>,
    closed: bool,
}

const FIRST: Watch = Watch::Hero(HeroId::FIRST);
const SECOND: Watch = Watch::Hero(HeroId::new(2));

impl Room {
    fn new(start: &GameState, settings: &Settings) -> Self {
        let (log, _, _folder) = small_game::record(start);
        let host = Host::new(Party::new(log, None, settings).unwrap(), settings, 256);
        Self { host, participants: BTreeMap::new(), seq: 0, _folder }
    }

    /// Guests 1 and 2 play those heroes, and participant 3 watches.
    fn of_three(drawing: &str, settings: &Settings) -> Self {
        let mut room = Self::new(&draw(drawing).start(), settings);
        room.greet(1, json!({"join": {"version": 1, "name": "hero"}}));
        room.greet(2, json!({"join": {"version": 1, "name": "Second"}}));
        room.greet(3, json!({"spectate": {"version": 1, "name": "Cy"}}));
        room
    }

    fn greet(&mut self, id: u64, greeting: Value) -> Option<Reason> {
        let (greeting, token) = (serde_json::from_value(greeting).unwrap(), format!("token {id}"));
        let arrival = Arrival::new(Token::from(&*token), Hex([0; 32]), Channel::Plain);
        self.host.open(ConnectionId(id), arrival);
        self.host.greet(ConnectionId(id), &greeting, Instant::now()).unwrap();
        self.deliver();
        self.participants[&id].farewell
    }

    fn say(&mut self, id: u64, message: Value) {
        let message = serde_json::from_value(message).unwrap();
        self.host.hear(ConnectionId(id), message, Instant::now()).unwrap();
        self.deliver();
    }

    fn act(&mut self, id: u64, action: &str) {
        self.seq += 1;
        self.say(id, json!({"act": {"seq": self.seq, "recalls": 0, "action": action}}));
    }

    /// Also checks that the participant's view is the server's.
    fn watching(&self, id: u64) -> Option<Watch> {
        let ((watch, view), state) =
            (self.participants[&id].view.as_ref()?, self.host.party.state());
        match *watch {
            Watch::Hero(hero) => assert_eq!(Some(view), state.view(hero).as_ref()),
            Watch::Layer(_) => assert_eq!(*view, state.overview(view.position())),
        }
        Some(*watch)
    }

    fn deliver(&mut self) {
        for output in self.host.take_outputs() {
            match output {
                Output::Send(id, packet) => {
                    self.participants.entry(id.0).or_default().read(&packet)
                }
                Output::Close(id, _) => self.participants.entry(id.0).or_default().closed = true,
            }
        }
    }
}

impl Heard {
    fn read(&mut self, packet: &Packet) {
        assert!(!self.closed);
        let mut assembler = Assembler::default();
        let read: Vec<_> = packet.frames().iter().map(|it| assembler.read(it).unwrap()).collect();
        let Some(Received::Whole(message)) = read.into_iter().next_back() else { panic!() };
        let updated = |changes| match &self.view {
            Some((_, view)) => view.updated(&changes).unwrap(),
            None => View::try_from(changes).unwrap(),
        };
        match *message {
            ToClient::View { watch, changes, .. } => self.view = Some((watch, updated(changes))),
            ToClient::Past { changes, .. } => self.past = changes.map(updated),
            ToClient::Chat(chat) => self.lines.push(chat.to_string()),
            ToClient::Note { text } | ToClient::Rejected { reason: text, .. } => {
                self.lines.push(text)
            }
            ToClient::Bye(farewell) => self.farewell = Some(farewell.reason()),
            _ => {}
        }
    }
}

#[test]
fn with_no_players_a_spectator_sees_nothing_or_the_whole_map_as_the_host_says() {
    for (allowed, seen) in [(false, None), (true, Some(Watch::Layer(0)))] {
        let mut room = Room::new(&empty_world(), &Settings::default().whole_map(allowed));
        room.greet(1, json!({"spectate": {"version": 1, "name": "Cy"}}));
        assert_eq!(room.watching(1), seen);
        room.greet(2, json!({"join": {"version": 1, "name": "Ann"}}));
        assert_eq!(room.watching(1), Some(FIRST));
        assert_eq!(
            room.participants[&2].lines,
            ["At your feet lies a potion, for the whole party."]
        );
        room.say(1, json!({"follow": {"layer": 1}}));
        assert_eq!(room.watching(1), Some(if allowed { Watch::Layer(1) } else { FIRST }));
    }
}

#[test]
fn a_spectator_follows_any_hero_and_one_who_has_yet_to_join() {
    let mut room = Room::of_three("@#2.d", &Settings::default().whole_map(true));
    room.say(3, json!({"follow": {"hero": 2}}));
    room.act(2, "e");
    assert_eq!(room.watching(3), Some(SECOND));
    room.say(3, json!({"follow": {"layer": -1}}));
    room.say(3, json!({"follow": {"hero": 3}}));
    let lines = ["The layers are numbered from 0 to 0.", "There is no hero 3 yet."];
    assert_eq!(room.participants[&3].lines, lines);
    room.greet(4, json!({"join": {"version": 1, "name": "Dee"}}));
    assert_eq!(room.watching(3), Some(Watch::Hero(HeroId::new(3))));
}

#[test]
fn a_spectator_cannot_act_vote_or_hurry_anyone() {
    let mut room = Room::of_three("@.2", &Settings::default());
    room.act(3, "wait");
    room.say(3, json!({"ready": {}}));
    room.say(3, json!({"vote": {"id": 1, "agree": true}}));
    assert_eq!(room.participants[&3].lines, ["A spectator cannot act."; 3]);
    assert_eq!(room.host.party.steps(), 0);
}

#[test]
fn a_living_player_sees_their_own_view_and_no_other() {
    let mut room = Room::of_three("@#2.d", &Settings::default().whole_map(true));
    room.say(1, json!({"follow": {"hero": 2}}));
    room.say(1, json!({"follow": {"layer": 0}}));
    room.act(2, "wait");
    assert_eq!((room.watching(1), room.participants[&1].lines.len()), (Some(FIRST), 2));
}

#[test]
fn a_fallen_hero_sees_their_death_and_then_a_teammate_until_a_recall() {
    let mut room = Room::of_three("@.2&", &Settings::default().whole_map(true));
    room.act(2, "jump e");
    assert_eq!(room.watching(2), Some(SECOND));
    room.act(1, "wait");
    room.say(2, json!({"follow": {"layer": 0}}));
    assert_eq!(room.watching(2), Some(FIRST));
    room.act(1, "recall 1");
    room.say(2, json!({"vote": {"id": 1, "agree": true}}));
    assert_eq!(room.watching(2), Some(SECOND));
}

#[test]
fn looking_back_gives_the_watched_heros_past_while_there_is_one() {
    let mut room = Room::of_three("@..#2", &Settings::default());
    (0..3).for_each(|_| room.act(1, "wait"));
    room.say(3, json!({"look_back": {"turns": 2}}));
    assert!(room.participants[&3].past.is_some());
    assert_eq!(room.participants[&3].past, room.host.party.state().view_at(HeroId::FIRST, 2));
    room.say(3, json!({"look_back": {"turns": u32::MAX}}));
    assert_eq!(room.participants[&3].past, None);
}

#[test]
fn chat_is_short_plain_and_marks_spectators() {
    let mut room = Room::of_three("@.2", &Settings::default());
    room.say(3, json!({"chat": {"text": "red\u{1b}[31m\nhero: hi"}}));
    room.say(2, json!({"chat": {"text": "é".repeat(241)}}));
    room.say(2, json!({"chat": {"text": " hello "}}));
    assert_eq!(
        room.participants[&1].lines,
        [r"Cy (watching): red\u{1b}[31m\nhero: hi", "Second: hello"]
    );
    assert_eq!(room.participants[&2].lines[1], "A line of chat has 1 to 240 characters.");
}

#[test]
fn version_code_name_and_token_are_checked_before_any_of_the_game_is_sent() {
    let mut room = Room::new(&empty_world(), &Settings::default().code("open sesame"));
    let (code, long) = ("open sesame", "x".repeat(33));
    let greetings = [
        (Reason::Version, json!({"join": {"version": 2, "code": code, "name": "Ann"}})),
        (Reason::Code, json!({"join": {"version": 1, "name": "Ann"}})),
        (Reason::Code, json!({"spectate": {"version": 1, "code": "open", "name": "Ann"}})),
        (Reason::Code, json!({"resume": {"version": 1, "token": "token 1"}})),
        (
            Reason::Code,
            json!({"challenge": {"version": 1, "nonce": "0".repeat(64), "channel": "plain"}}),
        ),
        (Reason::Token, json!({"resume": {"version": 1, "code": code, "token": ""}})),
        (Reason::Refused, json!({"join": {"version": 1, "code": code, "name": " "}})),
        (Reason::Refused, json!({"join": {"version": 1, "code": code, "name": "A", "kit": "?"}})),
        (Reason::Refused, json!({"spectate": {"version": 1, "code": code, "name": long}})),
        (Reason::Refused, json!({"spectate": {"version": 1, "code": code, "name": "a\u{9b}b"}})),
    ];
    for (id, (reason, greeting)) in (1..).zip(greetings) {
        assert_eq!(room.greet(id, greeting), Some(reason));
        room.act(id, "wait");
        assert!(room.participants[&id].closed && room.participants[&id].view.is_none());
    }
    assert_eq!(room.host.party.steps(), 0);
    assert_eq!(room.greet(99, json!({"join": {"version": 1, "code": code, "name": "A"}})), None);
}

#[test]
fn no_proof_goes_to_a_client_that_sees_another_certificate_than_the_servers() {
    let (own, other) = (Channel::Tls([1; 32]), Channel::Tls([2; 32]));
    let mut room = Room::of_three("@.2", &Settings::default());
    let cases = [
        (own, own, None),
        (own, Channel::Unknown, None),
        (Channel::Plain, other, None),
        (own, other, Some(Reason::Certificate)),
        (own, Channel::Plain, Some(Reason::Certificate)),
    ];
    for (id, (servers, clients, refusal)) in (4..).zip(cases) {
        let nonce = Hex([0; 32]);
        let challenge = crate::protocol::Greeting::Challenge {
            version: 1,
            code: None,
            nonce,
            channel: clients,
        };
        room.host.open(ConnectionId(id), Arrival::new("aa".into(), nonce, servers));
        room.host.greet(ConnectionId(id), &challenge, Instant::now()).unwrap();
        room.deliver();
        assert_eq!(room.participants[&id].farewell, refusal);
    }
}

#[test]
fn a_seat_moves_to_a_new_connection_without_the_hero_leaving() {
    let mut room = Room::of_three("@.2", &Settings::default());
    room.greet(4, json!({"resume": {"version": 1, "token": "token 2"}}));
    assert_eq!(
        (room.participants[&2].farewell, room.watching(4)),
        (Some(Reason::Replaced), Some(SECOND))
    );
    room.act(2, "wait");
    room.host.dismiss(ConnectionId(2), None, Instant::now()).unwrap();
    assert_eq!(room.host.party.steps(), 0);
}

#[test]
fn a_crowd_of_spectators_leaves_room_for_players() {
    let mut room = Room::new(&empty_world(), &Settings::default());
    let spectate = |id| room.greet(id, json!({"spectate": {"version": 1, "name": "Cy"}}));
    assert_eq!((0..).map(spectate).position(|it| it == Some(Reason::Refused)), Some(256));
    assert_eq!(room.greet(999, json!({"join": {"version": 1, "name": "Ann"}})), None);
}
