//! A client that knows only the documented JSON, and can misbehave.

use std::net::TcpStream;

use serde_json::{Value, json};
use tokio_tungstenite::tungstenite::client::IntoClientRequest;
use tokio_tungstenite::tungstenite::{self, Message, WebSocket};

use super::PATIENCE;

pub struct Raw {
    pub socket: WebSocket<TcpStream>,
    /// Every text frame so far.
    pub frames: Vec<String>,
}

impl Raw {
    pub fn open(address: &str, origin: Option<&str>) -> Result<Self, String> {
        let stream = TcpStream::connect(address).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream.set_nodelay(true).unwrap();
        let mut request = format!("ws://{address}").into_client_request().unwrap();
        if let Some(origin) = origin {
            request.headers_mut().insert("Origin", origin.parse().unwrap());
        }
        let (socket, _) = tungstenite::client(request, stream).map_err(|why| why.to_string())?;
        Ok(Self { socket, frames: Vec::new() })
    }

    /// `role` is `join` or `spectate`.
    pub fn enter(address: &str, role: &str, name: &str) -> Self {
        let mut raw = Self::open(address, None).unwrap();
        raw.send(&json!({role: {"version": 1, "name": name}}));
        raw.expect("welcome");
        raw
    }

    pub fn send(&mut self, message: &Value) {
        self.socket.send(Message::text(message.to_string())).unwrap();
    }

    /// The body of the next message of a kind, or `None` if the connection ends first.
    pub fn find(&mut self, kind: &str) -> Option<Value> {
        let mut parts = String::new();
        loop {
            let Message::Text(frame) = self.socket.read().ok()? else { continue };
            self.frames.push(frame.to_string());
            let mut message: Value = serde_json::from_str(&frame).unwrap();
            if let Some(part) = message.get("part") {
                parts += part["text"].as_str().unwrap();
                if part["number"] == part["of"] {
                    message = serde_json::from_str(&std::mem::take(&mut parts)).unwrap();
                }
            }
            if let Some(body) = message.get_mut(kind) {
                return Some(body.take());
            }
        }
    }

    /// Reads to the end of the connection.
    pub fn close_code(&mut self) -> Option<u16> {
        loop {
            if let Message::Close(frame) = self.socket.read().ok()? {
                return frame.map(|it| it.code.into());
            }
        }
    }

    #[track_caller]
    pub fn expect(&mut self, kind: &str) -> Value {
        self.find(kind).unwrap_or_else(|| panic!("no {kind} came after {:?}", self.frames.last()))
    }
}
