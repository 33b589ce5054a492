//! A message, encoded once for any number of clients.

use std::sync::Arc;

use tokio_tungstenite::tungstenite::Utf8Bytes;

use crate::protocol::{ToClient, frames};

#[derive(Clone, Debug)]
pub(crate) struct Packet(Arc<[Utf8Bytes]>);

impl Packet {
    pub fn frames(&self) -> &[Utf8Bytes] {
        &self.0
    }

    pub fn bytes(&self) -> usize {
        self.0.iter().map(|frame| frame.len()).sum()
    }
}

impl From<ToClient> for Packet {
    fn from(message: ToClient) -> Self {
        Self(frames(&message).into_iter().map(Utf8Bytes::from).collect())
    }
}
