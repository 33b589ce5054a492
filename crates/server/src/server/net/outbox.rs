//! What waits to be sent to one client, bounded in bytes.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use tokio::sync::{mpsc, oneshot};
use tokio_tungstenite::tungstenite::protocol::frame::coding::CloseCode;

use crate::limits;
use crate::protocol::Reason;
use crate::server::host::Packet;

/// The game's end. Dropping it ends the connection.
pub(super) struct Outbox {
    packets: mpsc::UnboundedSender<Packet>,
    backlog: Arc<AtomicUsize>,
    close_code: Arc<OnceLock<CloseCode>>,
    _alive: oneshot::Sender<()>,
}

/// The connection's end.
pub(super) struct Queue {
    packets: mpsc::UnboundedReceiver<Packet>,
    backlog: Arc<AtomicUsize>,
    /// Set by whichever end first knows why the connection closes.
    pub close_code: Arc<OnceLock<CloseCode>>,
}

/// The third is ready once the outbox is dropped, even if the queue is stuck.
pub(super) fn open() -> (Outbox, Queue, oneshot::Receiver<()>) {
    let ((sender, receiver), (alive, dropped)) = (mpsc::unbounded_channel(), oneshot::channel());
    let (backlog, close_code) = (Arc::<AtomicUsize>::default(), Arc::new(OnceLock::new()));
    let queue =
        Queue { packets: receiver, backlog: backlog.clone(), close_code: close_code.clone() };
    (Outbox { packets: sender, backlog, close_code, _alive: alive }, queue, dropped)
}

impl Outbox {
    /// False if the client is too far behind. No packet counts for more than a quarter of the
    /// limit, so that even the largest world can be sent.
    pub fn post(&self, packet: Packet) -> bool {
        let has_room = self.backlog.fetch_add(weight(&packet), Relaxed) <= limits::BACKLOG;
        if has_room {
            // If the connection has ended, it is about to say so.
            _ = self.packets.send(packet);
        }
        has_room
    }

    /// Ends the connection once the rest is sent.
    pub fn close(self, reason: Option<Reason>) {
        _ = self.close_code.set(match reason {
            None | Some(Reason::Replaced) => CloseCode::Normal,
            Some(Reason::Stopped) => CloseCode::Away,
            Some(Reason::Failed) => CloseCode::Error,
            Some(_) => CloseCode::Policy,
        });
    }
}

impl Queue {
    /// None once the outbox is dropped and empty.
    pub async fn next(&mut self) -> Option<Packet> {
        let packet = self.packets.recv().await?;
        self.backlog.fetch_sub(weight(&packet), Relaxed);
        Some(packet)
    }

    pub fn is_empty(&self) -> bool {
        self.packets.is_empty()
    }
}

fn weight(packet: &Packet) -> usize {
    packet.bytes().min(limits::BACKLOG / 4)
}
