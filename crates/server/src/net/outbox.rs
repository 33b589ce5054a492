//! What waits to be sent to one client, bounded in bytes.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use tokio::sync::{mpsc, oneshot};

use crate::limits;
use crate::protocol::Packet;

/// The game's end. Dropping it ends the connection.
pub(super) struct Outbox {
    packets: mpsc::UnboundedSender<Packet>,
    backlog: Arc<AtomicUsize>,
    _alive: oneshot::Sender<()>,
}

/// The connection's end.
pub(super) struct Queue {
    packets: mpsc::UnboundedReceiver<Packet>,
    backlog: Arc<AtomicUsize>,
}

/// The third is ready once the outbox is dropped, even if the queue is stuck.
pub(super) fn open() -> (Outbox, Queue, oneshot::Receiver<()>) {
    let ((sender, receiver), (alive, dropped)) = (mpsc::unbounded_channel(), oneshot::channel());
    let backlog = Arc::<AtomicUsize>::default();
    let queue = Queue { packets: receiver, backlog: backlog.clone() };
    (Outbox { packets: sender, backlog, _alive: alive }, queue, dropped)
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
