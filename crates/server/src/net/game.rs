//! The loop that runs the game: take what has arrived, wait for the disk, and only then speak.

use std::collections::BTreeMap;
use std::future::pending;
use std::time::Instant;

use tokio::sync::{Notify, mpsc};
use tokio::time::sleep_until;
use undelve_replay::Error;

use super::outbox::Outbox;
use crate::host::{GuestId, Host, Mail};
use crate::protocol::{Farewell, Greeting, Packet, Reason, ToClient, ToServer};
use crate::token::Token;

/// Inputs that may share one wait for the disk.
const BATCH: usize = 32;

/// What a connection reports.
pub(super) enum Input {
    Arrived(GuestId, Greeting, Token, Outbox),
    Said(GuestId, ToServer),
    Gone(GuestId, Option<Farewell>),
}

struct Game {
    host: Host,
    outboxes: BTreeMap<GuestId, Outbox>,
}

pub(super) async fn run(
    host: Host,
    inputs: mpsc::Receiver<Input>,
    stop: &Notify,
) -> Result<(), Error> {
    let mut game = Game { host, outboxes: BTreeMap::new() };
    let result = game.play(inputs, stop).await;
    let farewell = match &result {
        Ok(()) => Farewell::new(Reason::Stopped, "The host has stopped the server."),
        Err(error) => {
            let why = error.kind();
            let text = format!("The game has stopped: the server cannot write its log: {why}.");
            Farewell::new(Reason::Failed, text)
        }
    };
    let packet = Packet::from(ToClient::Bye(farewell));
    game.outboxes.into_values().for_each(|outbox| _ = outbox.post(packet.clone()));
    result
}

impl Game {
    async fn play(
        &mut self,
        mut inputs: mpsc::Receiver<Input>,
        stop: &Notify,
    ) -> Result<(), Error> {
        let mut batch = Vec::new();
        loop {
            let table = self.host.table();
            let (written, deadline) = (table.writes(), table.deadline());
            tokio::select! {
                1.. = inputs.recv_many(&mut batch, BATCH) => {
                    batch.drain(..).try_for_each(|input| self.take(input))?;
                }
                () = until(deadline) => self.host.wake(Instant::now())?,
                () = stop.notified() => return self.host.table().log().check(),
            }
            let table = self.host.table();
            if table.writes() != written {
                let began = Instant::now();
                table.log().sync()?;
                tracing::debug!(
                    step = table.steps(),
                    micros = began.elapsed().as_micros(),
                    "synced"
                );
            }
            self.deliver();
        }
    }

    fn take(&mut self, input: Input) -> Result<(), Error> {
        let now = Instant::now();
        match input {
            Input::Arrived(id, greeting, token, outbox) => {
                self.outboxes.insert(id, outbox);
                self.host.greet(id, &greeting, &token, now)
            }
            Input::Said(id, message) => self.host.hear(id, message, now),
            Input::Gone(id, farewell) => self.host.dismiss(id, farewell, now),
        }
    }

    /// Never waits. A connection whose outbox is dropped ends, and reports that it is gone.
    fn deliver(&mut self) {
        for mail in self.host.take_mail() {
            match mail {
                Mail::Send(id, packet) => {
                    if self.outboxes.get(&id).is_some_and(|outbox| !outbox.post(packet)) {
                        tracing::info!("dropped a client that does not keep up");
                        self.outboxes.remove(&id);
                    }
                }
                Mail::Close(id) => _ = self.outboxes.remove(&id),
            }
        }
    }
}

async fn until(deadline: Option<Instant>) {
    match deadline {
        Some(deadline) => sleep_until(deadline.into()).await,
        None => pending().await,
    }
}
