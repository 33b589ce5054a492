//! Both ends of the wire with no socket between, for the fuzzer. No other build has this module.

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use undelve_core::View;
use undelve_replay::{Error, Recorder};

use crate::protocol::{Greeting, Hex};
use crate::server::host::{Arrival, ConnectionId, Host, Output};
use crate::server::party::Party;
use crate::{Channel, Event, Request, Session, Settings, Token, limits};

/// The frames that a server sends on connection 1, given each connection's frames, a second apart.
pub fn serve<'a>(
    log: Recorder,
    frames: impl Iterator<Item = (u64, &'a str)>,
) -> Result<Vec<String>, Error> {
    let (timer, mut now) = (Duration::from_secs(3), Instant::now());
    let settings = Settings::default().whole_map(true).turn_timer(timer);
    let party = Party::new(log, None, &settings).expect("no notes are read");
    let mut host = Host::new(party, &settings, limits::spectators(limits::CONNECTIONS));
    let (mut open, mut placed, mut sent) = (BTreeSet::new(), BTreeSet::new(), Vec::new());
    for (number, frame) in frames {
        let (id, token) = (ConnectionId(number), Token::from(&*format!("{number:064x}")));
        if open.insert(id) {
            host.open(id, Arrival::new(token, Hex([0; 32]), Channel::Plain));
        }
        let heard = match placed.contains(&id) {
            true => serde_json::from_str(frame).map(|it| host.hear(id, it, now)),
            false => serde_json::from_str(frame).map(|greeting| {
                placed.extend((!matches!(greeting, Greeting::Challenge { .. })).then_some(id));
                host.greet(id, &greeting, now)
            }),
        };
        heard.unwrap_or_else(|_| host.dismiss(id, None, now))?;
        now += Duration::from_secs(1);
        host.wake(now)?;
        for output in host.take_outputs() {
            match output {
                Output::Send(ConnectionId(1), packet) => {
                    sent.extend(packet.frames().iter().map(ToString::to_string));
                }
                Output::Send(..) => {}
                Output::Close(id, _) => _ = (open.remove(&id), placed.remove(&id)),
            }
        }
    }
    Ok(sent)
}

/// The views that a client makes of a server's frames, up to the first that it refuses.
pub fn receive<'a>(frames: impl Iterator<Item = &'a str>) -> Vec<View> {
    let mut session = Session::new(Request::player("Ann"));
    session.opened(Channel::Plain, [0; 32], Duration::ZERO);
    frames.for_each(|frame| session.received(frame));
    let events = std::iter::from_fn(|| session.next_event().ok().flatten());
    let view = |event| match event {
        Event::View { view, .. } | Event::Past { view: Some(view), .. } => Some(*view),
        _ => None,
    };
    events.filter_map(view).collect()
}
