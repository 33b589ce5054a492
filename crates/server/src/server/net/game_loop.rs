//! The loop that runs the game: take what has arrived, wait for the disk, and only then speak.

use std::collections::BTreeMap;
use std::future::pending;
use std::time::{Duration, Instant};

use tokio::sync::{Notify, mpsc};
use tokio::time::{MissedTickBehavior, interval, sleep_until};
use undelve_replay::Error;

use super::outbox::Outbox;
use crate::protocol::{Farewell, Greeting, Reason, ToClient, ToServer};
use crate::server::host::{Arrival, ConnectionId, Host, Output, Packet};

/// Inputs that may share one wait for the disk.
const BATCH: usize = 32;
/// How soon a log that is removed while no one acts is written again.
const LOG_WATCH: Duration = Duration::from_secs(1);

/// What a connection reports.
pub(super) enum Input {
    Opened(ConnectionId, Arrival, Outbox),
    Greeted(ConnectionId, Greeting),
    Said(ConnectionId, ToServer),
    Gone(ConnectionId, Option<Farewell>),
}

struct GameLoop {
    host: Host,
    outboxes: BTreeMap<ConnectionId, Outbox>,
}

pub(super) async fn run(
    host: Host,
    inputs: mpsc::Receiver<Input>,
    stop: &Notify,
) -> Result<(), Error> {
    let mut game = GameLoop { host, outboxes: BTreeMap::new() };
    let result = game.play(inputs, stop).await;
    let farewell = match &result {
        Ok(()) => Farewell::new(Reason::Stopped, "The host has stopped the server."),
        Err(error) => {
            let why = error.kind();
            let text = format!("The game has stopped: the server cannot write its log: {why}.");
            Farewell::new(Reason::Failed, text)
        }
    };
    let (reason, packet) = (farewell.reason(), Packet::from(ToClient::Bye(farewell)));
    for outbox in game.outboxes.into_values() {
        outbox.post(packet.clone());
        outbox.close(Some(reason));
    }
    result
}

impl GameLoop {
    async fn play(
        &mut self,
        mut inputs: mpsc::Receiver<Input>,
        stop: &Notify,
    ) -> Result<(), Error> {
        let (mut batch, mut log_watch) = (Vec::new(), interval(LOG_WATCH));
        log_watch.set_missed_tick_behavior(MissedTickBehavior::Delay);
        loop {
            let party = self.host.party();
            let (written, deadline) = (party.writes(), party.deadline());
            tokio::select! {
                1.. = inputs.recv_many(&mut batch, BATCH) => {
                    batch.drain(..).try_for_each(|input| self.take(input))?;
                }
                () = until(deadline) => self.host.wake(Instant::now())?,
                _ = log_watch.tick() => self.host.party().sync()?,
                () = stop.notified() => return self.host.party().close(),
            }
            let party = self.host.party();
            if party.writes() != written {
                let began = Instant::now();
                party.sync()?;
                tracing::debug!(
                    step = party.steps(),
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
            Input::Opened(id, arrival, outbox) => {
                self.outboxes.insert(id, outbox);
                self.host.open(id, arrival);
                Ok(())
            }
            Input::Greeted(id, greeting) => self.host.greet(id, &greeting, now),
            Input::Said(id, message) => self.host.hear(id, message, now),
            Input::Gone(id, farewell) => self.host.dismiss(id, farewell, now),
        }
    }

    /// Never waits. A connection whose outbox is dropped ends, and reports that it is gone.
    fn deliver(&mut self) {
        for output in self.host.take_outputs() {
            match output {
                Output::Send(id, packet) => {
                    if self.outboxes.get(&id).is_some_and(|outbox| !outbox.post(packet)) {
                        tracing::info!("dropped a client that does not keep up");
                        self.outboxes.remove(&id);
                    }
                }
                Output::Close(id, reason) => {
                    self.outboxes.remove(&id).into_iter().for_each(|it| it.close(reason));
                }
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
