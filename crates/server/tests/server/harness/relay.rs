//! A stretch of network that a test can stall or cut, and that outlives the server behind it.

use std::io::{self, Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::{Arc, Condvar, Mutex};
use std::thread::spawn;

pub struct Relay {
    pub address: String,
    shared: Arc<(Mutex<Line>, Condvar)>,
}

#[derive(Default)]
struct Line {
    server: Option<String>,
    sockets: Vec<TcpStream>,
    /// The bytes that may still go to the client, if they are limited.
    allowance: Option<usize>,
    /// All that the server has sent.
    carried: Vec<u8>,
}

impl Relay {
    pub fn to(server: &str) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let address = listener.local_addr().unwrap().to_string();
        let relay = Self { address, shared: Arc::default() };
        relay.lead_to(Some(server));
        let shared = relay.shared.clone();
        spawn(move || listener.incoming().flatten().for_each(|it| _ = carry(it, &shared)));
        relay
    }

    /// Where new connections go. With no server they are closed.
    pub fn lead_to(&self, server: Option<&str>) {
        self.shared.0.lock().unwrap().server = server.map(Into::into);
    }

    pub fn allow(&self, bytes: Option<usize>) {
        self.shared.0.lock().unwrap().allowance = bytes;
        self.shared.1.notify_all();
    }

    /// Whether the server has sent this text as it is.
    pub fn has_carried(&self, text: &str) -> bool {
        self.shared.0.lock().unwrap().carried.windows(text.len()).any(|it| it == text.as_bytes())
    }

    /// Breaks every connection, and loses whatever was stalled.
    pub fn cut(&self) {
        let sockets = std::mem::take(&mut self.shared.0.lock().unwrap().sockets);
        sockets.iter().for_each(|socket| _ = socket.shutdown(Shutdown::Both));
        self.allow(None);
    }
}

fn carry(mut client: TcpStream, shared: &Arc<(Mutex<Line>, Condvar)>) -> io::Result<()> {
    let mut line = shared.0.lock().unwrap();
    let mut server = TcpStream::connect(line.server.as_ref().ok_or(io::ErrorKind::NotConnected)?)?;
    for socket in [&client, &server] {
        socket.set_nodelay(true)?;
        line.sockets.push(socket.try_clone()?);
    }
    let (mut from_client, mut to_server) = (client.try_clone()?, server.try_clone()?);
    spawn(move || {
        _ = io::copy(&mut from_client, &mut to_server);
        to_server.shutdown(Shutdown::Write)
    });
    let shared = shared.clone();
    spawn(move || {
        let mut buffer = [0; 4096];
        while let Ok(read @ 1..) = server.read(&mut buffer) {
            let stalled = |line: &mut Line| line.allowance.is_some_and(|left| left < read);
            let mut line = shared.1.wait_while(shared.0.lock().unwrap(), stalled).unwrap();
            line.allowance = line.allowance.map(|left| left - read);
            line.carried.extend(&buffer[..read]);
            drop(line);
            _ = client.write_all(&buffer[..read]);
        }
        client.shutdown(Shutdown::Both)
    });
    Ok(())
}
