//! Both ends of the wire with no socket between, for the fuzzer. No other build has this module.

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use undelve_core::View;
use undelve_replay::{Error, Recorder};

use crate::host::{GuestId, Host, Mail};
use crate::protocol::{Assembler, Received, ToClient};
use crate::table::Table;
use crate::{Settings, Token};

/// The frames that a server sends to guest 1, given each guest's frames, a second apart.
pub fn serve<'a>(
    log: Recorder,
    frames: impl Iterator<Item = (u64, &'a str)>,
) -> Result<Vec<String>, Error> {
    let (timer, mut now) = (Duration::from_secs(3), Instant::now());
    let settings = Settings::default().whole_map(true);
    let mut host =
        Host::new(Table::new(log, None, Some(timer)).expect("no notes are read"), &settings);
    let (mut greeted, mut sent) = (BTreeSet::new(), Vec::new());
    for (guest, frame) in frames {
        let (id, token) = (GuestId(guest), Token::from(&*guest.to_string()));
        let heard = match greeted.insert(id) {
            true => serde_json::from_str(frame).map(|it| host.greet(id, &it, &token, now)),
            false => serde_json::from_str(frame).map(|it| host.hear(id, it, now)),
        };
        heard.unwrap_or_else(|_| host.dismiss(id, None, now))?;
        now += Duration::from_secs(1);
        host.wake(now)?;
        for mail in host.take_mail() {
            match mail {
                Mail::Send(GuestId(1), packet) => {
                    sent.extend(packet.frames().iter().map(ToString::to_string));
                }
                Mail::Send(..) => {}
                Mail::Close(id) => _ = greeted.remove(&id),
            }
        }
    }
    Ok(sent)
}

/// The views that a client makes of a server's frames, up to the first that it refuses.
pub fn receive<'a>(frames: impl Iterator<Item = &'a str>) -> Vec<View> {
    let (mut assembler, mut views) = (Assembler::default(), Vec::<View>::new());
    for received in frames.map_while(|frame| assembler.read(frame).ok()) {
        if let Received::Whole(message) = received
            && let ToClient::View { changes, .. } = *message
        {
            match views.last().map_or_else(|| changes.clone().try_into(), |it| it.updated(&changes))
            {
                Ok(view) => views.push(view),
                Err(_) => break,
            }
        }
    }
    views
}
