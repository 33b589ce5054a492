//! The time from an action to its update, with four players and 200 spectators on the real server.
//!
//! Each player is the `careful` bot, acting up to 20 times a second for 15 seconds. The wait for the
//! disk is the server's own figure, and is taken off the action that it was for.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use futures_util::{SinkExt, StreamExt};
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use undelve_core::standard;
use undelve_server::{Client, Event, Request};

const PLAYERS: u64 = 4;
const SPECTATORS: u64 = 200;
const LENGTH: Duration = Duration::from_secs(15);
const PAUSE: Duration = Duration::from_millis(50);

/// A step, and when its action was sent or its view arrived.
type Stamp = (u64, Instant);

#[derive(Default)]
struct Measured {
    sent: Vec<Stamp>,
    arrived: Vec<Stamp>,
    bytes: Vec<usize>,
}

fn main() {
    // `cargo test --benches` runs this too, and only wants to know that it builds.
    if !std::env::args().any(|arg| arg == "--bench") {
        return;
    }
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let mut server = Command::new(env!("CARGO_BIN_EXE_undelve-server"))
        .args(["--listen", "127.0.0.1:0", "--seed", "42", "--verbose", "--log"])
        .arg(folder.path().join("crowd.log"))
        .env_remove("UNDELVE_JOIN_CODE")
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let reports = BufReader::new(server.stderr.take().unwrap());
    let syncs = thread::spawn(|| reports.lines().filter_map(|line| sync(&line.ok()?)).collect());
    let address = BufReader::new(server.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let measured = thread::spawn(move || crowd(&address)).join();
    server.kill().unwrap();
    server.wait().unwrap();
    report(&measured.unwrap(), &syncs.join().unwrap());
}

fn crowd(address: &str) -> Vec<Measured> {
    let join = |number| Client::connect(address, Request::player(&format!("Bot {number}")));
    let players: Vec<_> = (1..=PLAYERS).map(|number| join(number).unwrap()).collect();
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
    // The spectators have two seconds to load, and one to hear the last of it.
    let start = Instant::now() + Duration::from_secs(2);
    let end = start + LENGTH + Duration::from_secs(1);
    let playing: Vec<_> =
        (1..).zip(players).map(|(seed, it)| thread::spawn(move || play(it, seed, start))).collect();
    let watch = |number| runtime.spawn(watch(format!("ws://{address}"), number % PLAYERS + 1, end));
    let watching: Vec<_> = (0..SPECTATORS).map(watch).collect();
    let watched = watching.into_iter().map(|task| runtime.block_on(task).unwrap());
    watched.chain(playing.into_iter().map(|thread| thread.join().unwrap())).collect()
}

fn play(mut client: Client, seed: u64, start: Instant) -> Measured {
    let mut bot = standard::bot("careful", seed).unwrap();
    let (mut measured, mut acted) = (Measured::default(), start + PAUSE / 4 * seed as u32);
    while Instant::now() < start + LENGTH {
        let rest = (acted + PAUSE).saturating_duration_since(Instant::now());
        match client.poll(if rest.is_zero() { PAUSE } else { rest }).unwrap() {
            Some(Event::View { step, .. }) => measured.arrived.push((step, Instant::now())),
            Some(Event::Done(_)) => measured.sent.push((measured.arrived.last().unwrap().0, acted)),
            Some(Event::Status(_)) => client.vote(true),
            _ => {}
        }
        if Instant::now() < acted + PAUSE || client.unanswered() > 0 {
            continue;
        } else if client.is_due() {
            let action = bot.choose(client.view().unwrap());
            acted = Instant::now();
            client.act(action);
        } else {
            client.ready();
        }
    }
    measured
}

/// Spectators only note what arrives: in a real game, 200 of them do not share the server's cores.
async fn watch(url: String, hero: u64, end: Instant) -> Measured {
    let config = WebSocketConfig::default().read_buffer_size(4096);
    let connecting = tokio_tungstenite::connect_async_with_config(url, Some(config), true);
    let (mut socket, _) = connecting.await.unwrap();
    socket.send(Message::text(r#"{"spectate":{"version":1,"name":"Cy"}}"#)).await.unwrap();
    socket.send(Message::text(format!(r#"{{"follow":{{"hero":{hero}}}}}"#))).await.unwrap();
    let mut measured = Measured::default();
    while let Ok(message) = tokio::time::timeout_at(end.into(), socket.next()).await {
        let Message::Text(text) = message.expect("a spectator was dropped").unwrap() else {
            continue;
        };
        if let Some(step) = number_after(r#"{"view":{"step":"#, &text) {
            measured.arrived.push((step, Instant::now()));
            measured.bytes.push(text.len());
        }
    }
    measured
}

fn number_after(label: &str, text: &str) -> Option<u64> {
    text.split_once(label)?.1.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()
}

fn sync(line: &str) -> Option<(u64, Duration)> {
    Some((number_after("step=", line)?, Duration::from_micros(number_after("micros=", line)?)))
}

fn report(measured: &[Measured], syncs: &BTreeMap<u64, Duration>) {
    let sent: BTreeMap<_, _> = measured.iter().flat_map(|it| it.sent.iter().copied()).collect();
    let (mut each, mut slowest) = (Vec::new(), BTreeMap::<u64, Duration>::new());
    for (step, arrived) in measured.iter().flat_map(|it| &it.arrived) {
        if let (Some(sent), Some((_, sync))) = (sent.get(step), syncs.range(step..).next()) {
            let latency = arrived.duration_since(*sent).saturating_sub(*sync);
            each.push(latency);
            slowest.entry(*step).and_modify(|it| *it = latency.max(*it)).or_insert(latency);
        }
    }
    let steps = syncs.keys().last().unwrap();
    println!("{PLAYERS} players, {SPECTATORS} spectators, {} actions, {steps} steps", sent.len());
    println!("{:44}{:>10}{:>10}{:>10}{:>10}", "", "median", "90%", "99%", "most");
    row("action to update, less the disk", each);
    row("action to its last update, less the disk", slowest.into_values().collect());
    row("disk sync", syncs.values().copied().collect());
    row("bytes in an update", measured.iter().flat_map(|it| it.bytes.iter().copied()).collect());
}

fn row<T: Ord + std::fmt::Debug>(label: &str, mut values: Vec<T>) {
    values.sort_unstable();
    let at = |percent| format!("{:.2?}", values[(values.len() - 1) * percent / 100]);
    println!("{label:44}{:>10}{:>10}{:>10}{:>10}", at(50), at(90), at(99), at(100));
}
