//! A WebSocket server of the test's own, which stands between a client and the real one.

use std::net::{TcpListener, TcpStream};
use std::thread::{JoinHandle, spawn};

use serde_json::Value;
use tokio_tungstenite::tungstenite::{self, Message, WebSocket};

use super::PATIENCE;

/// Passes on one handshake, in which the two sides take turns, and may change what the server says.
/// It gives its address, and then every message up to the welcome or the farewell.
pub fn go_between(server: &str, change: fn(&mut Value)) -> (String, JoinHandle<Vec<Value>>) {
    let (listener, server) = (TcpListener::bind("127.0.0.1:0").unwrap(), server.to_owned());
    let address = listener.local_addr().unwrap().to_string();
    let passing = spawn(move || {
        let mut near = tungstenite::accept(listener.accept().unwrap().0).unwrap();
        let stream = TcpStream::connect(&server).unwrap();
        let mut far = tungstenite::client(format!("ws://{server}"), stream).unwrap().0;
        let mut seen = Vec::new();
        loop {
            let mut said = read(&mut far);
            change(&mut said);
            near.send(Message::text(said.to_string())).unwrap();
            let is_last = said.get("welcome").or(said.get("bye")).is_some();
            seen.push(said);
            if is_last {
                return seen;
            }
            let answer = read(&mut near);
            far.send(Message::text(answer.to_string())).unwrap();
            seen.push(answer);
        }
    });
    (address, passing)
}

fn read(socket: &mut WebSocket<TcpStream>) -> Value {
    socket.get_ref().set_read_timeout(Some(PATIENCE)).unwrap();
    let text = std::iter::repeat_with(|| socket.read().unwrap()).find(Message::is_text).unwrap();
    serde_json::from_str(text.to_text().unwrap()).unwrap()
}
