//! `undelve join` and `spectate`, as real processes against a server on loopback.

use std::net::{Shutdown, TcpListener, TcpStream};
use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::thread::JoinHandle;

use tempfile::TempDir;
use undelve_core::standard;
use undelve_replay::Recorder;
use undelve_server::{Certificate, Client, Request, Server, Settings, Stopper};

use crate::harness::{Piped, assert_tells, logged, world};

/// The seats of a drawn world go to whoever joins under their names.
const ANN: &str = "alchemist";
const BOB: &str = "Second";

struct Host {
    home: TempDir,
    address: String,
    serving: Option<(Stopper, JoinHandle<()>)>,
}

impl Host {
    fn new(drawing: &str, settings: Settings) -> Self {
        let home = TempDir::new().unwrap();
        let log = Recorder::create(home.path().join("party.log"), &world(drawing)).unwrap();
        let server = Server::bind("127.0.0.1:0", settings).unwrap();
        let (address, stopper) = (server.invitations()[0].to_string(), server.stopper());
        let thread = std::thread::spawn(|| server.run(log).unwrap());
        Self { home, address, serving: Some((stopper, thread)) }
    }

    fn home(&self) -> &Path {
        self.home.path()
    }

    fn log(&self) -> PathBuf {
        self.home().join("party.log")
    }

    fn join(&self, name: &str) -> Piped {
        let mut player = Piped::spawn(self.home(), &["join", &self.address, "--name", name]);
        player.expect("Turn ");
        player
    }

    /// What one hero did, leaving out the server's own actions.
    fn deeds(&self, hero: u8) -> Vec<String> {
        let own = |line: String| Some(line.strip_prefix(&format!("hero {hero} "))?.to_owned());
        let deeds = logged(&self.log()).into_iter().filter_map(own);
        deeds.filter(|it| !["pass", "leave", "return"].contains(&it.as_str())).collect()
    }

    fn heroes(&self) -> usize {
        logged(&self.log()).iter().filter(|it| it.starts_with("join ")).count()
    }

    fn stop(&mut self) {
        if let Some((stopper, thread)) = self.serving.take() {
            stopper.stop();
            thread.join().unwrap();
        }
    }
}

impl Drop for Host {
    fn drop(&mut self) {
        self.stop();
    }
}

#[test]
fn piped_lines_are_each_sent_in_turn_and_the_seat_is_kept() {
    let host = Host::new("#@.....#\n#2.....#", Settings::default());
    let _idle = host.join(BOB);
    let args = ["join", &host.address, "--name", ANN];
    let said = Piped::run(host.home(), &args, "e\nn\nsay hello # all\ne\npast 1\nrun e\n");
    assert_tells(
        &said,
        &["alchemist: hello # all", "square 1,0,0", "You stop at", "Your seat is kept"],
    );
    assert_eq!(host.deeds(1), ["e"; 5]);
    assert_tells(&Piped::run(host.home(), &args, "look\n"), &["square 6,0,0"]);
}

#[test]
#[cfg(unix)]
fn a_seat_is_private_and_two_players_without_names_get_one_each() {
    use std::os::unix::fs::PermissionsExt;

    let host = Host::new("@.....", Settings::default());
    let mut first = Piped::spawn(host.home(), &["join", &host.address]);
    first.expect("Turn ");
    assert_tells(&Piped::run(host.home(), &["join", &host.address], "say hi\n"), &["Pat 2: hi"]);
    first.send("say still here\n").expect("Pat: still here");
    let folder = host.home().join("seats");
    assert_eq!(folder.join("Pat.seat").metadata().unwrap().permissions().mode() & 0o777, 0o600);
}

#[test]
fn each_game_gives_its_own_seat_back_whatever_its_address() {
    let (hosts, home) =
        ([(); 2].map(|()| Host::new("......", Settings::default())), TempDir::new().unwrap());
    for (round, seat) in
        [&["--name", "Con"][..], &["--name", "Aux", "--seat", "my.seat"]].into_iter().enumerate()
    {
        for game in [0, 1, 0, 1] {
            let address = hosts[game]
                .address
                .replace("127.0.0.1", ["127.0.0.1", "localhost"][hosts[game].heroes() % 2]);
            Piped::run(home.path(), &[&["join", &address], seat].concat(), "wait\n");
            assert_eq!(hosts[game].heroes(), round + 1);
        }
    }
    assert_eq!([1, 2].map(|hero| hosts[0].deeds(hero).len()), [2, 2]);
    assert_eq!(home.path().join("seats").read_dir().unwrap().count(), 2);
}

#[test]
fn tokens_that_were_filed_by_address_or_set_aside_there_are_found() {
    let host = Host::new("......", Settings::default());
    let token = Client::connect(&host.address, Request::player("Ann")).unwrap().token().cloned();
    let folder = host.home().join("seats/127.0.0.1_3a_7460");
    std::fs::create_dir_all(&folder).unwrap();
    std::fs::write(folder.join("Ann.seat"), "ab".repeat(32) + "\n").unwrap();
    std::fs::write(folder.join("Ann-2.seat"), token.unwrap().as_str().to_owned() + "\n").unwrap();
    Piped::run(host.home(), &["join", &host.address, "--name", "ann"], "wait\n");
    assert_eq!((host.heroes(), host.deeds(1)), (1, vec!["wait".into()]));
}

#[test]
#[cfg(unix)]
fn the_way_back_is_a_command_that_a_shell_reads_as_the_same_seat() {
    let host = Host::new("......", Settings::default());
    for (seats, name) in (1..).zip(["हिन्दी", "O'Neil $HOME `x`", "-a"]) {
        let said = Piped::run(host.home(), &["join", &host.address, &format!("--name={name}")], "");
        let command = said.trim().split_once("Go back with: undelve").unwrap().1;
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", &format!("\"$0\" {command} --plain"), env!("CARGO_BIN_EXE_undelve")]);
        assert!(shell.env("UNDELVE_HOME", host.home()).output().unwrap().status.success());
        assert_eq!(host.heroes(), seats);
    }
}

#[test]
fn a_certificate_is_believed_for_its_pin_or_because_the_system_trusts_it() {
    let (made, home) = (
        rcgen::generate_simple_self_signed(["localhost".into()]).unwrap(),
        TempDir::new().unwrap(),
    );
    let file = home.path().join("localhost.pem");
    std::fs::write(&file, made.cert.pem() + &made.signing_key.serialize_pem()).unwrap();
    let host = Host::new(
        "......",
        Settings::default().certificate(Certificate::read(&file, &file).unwrap()),
    );
    assert_tells(
        &Piped::run(home.path(), &["join", &host.address], "wait\n"),
        &["Go back", &host.address],
    );
    let by_number = host.address.split_once("/pin/").unwrap().0;
    for (address, succeeds) in
        [(&*by_number.replace("127.0.0.1", "localhost"), true), (by_number, false)]
    {
        let mut join = std::process::Command::new(env!("CARGO_BIN_EXE_undelve"));
        join.args(["join", address, "--plain", "--name", "Pat"]).env("UNDELVE_HOME", home.path());
        assert_eq!(join.env("SSL_CERT_FILE", &file).output().unwrap().status.success(), succeeds);
    }
    assert_eq!(host.heroes(), 1);
}

#[test]
fn a_teammate_in_danger_is_waited_for_by_name() {
    let host = Host::new("@...#2.d", Settings::default());
    let (mut bob, mut ann) = (host.join(BOB), host.join(ANN));
    ann.send("e\ne\n").expect("Waiting for Second, in danger.");
    assert_eq!(host.deeds(1), ["e"]);
    bob.send("wait\n");
    assert_eq!(ann.exit(), 0);
    assert_eq!(host.deeds(1), ["e", "e"]);
}

#[test]
fn a_recall_needs_a_yes_and_drops_what_was_meant_for_the_erased_time() {
    let host = Host::new("@.....\n2.....", Settings::default());
    let (mut bob, mut ann) = (host.join(BOB), host.join(ANN));
    ann.send("e\ne\ne\nrecall 2\n").expect("You ask to take back 2 turns. Waiting for Second.");
    bob.expect("alchemist asks to take back 2 turns. Do you agree? Type yes or no.").send("no\n");
    ann.expect("Second said no").send("recall 1\n");
    bob.expect("1 turn. Do you agree?")
        .send("e\nyes\nwait\n")
        .expect("erased the moment for 1 line");
    assert_eq!(bob.exit(), 0);
    assert_eq!(host.deeds(1), ["e", "e", "e", "recall 1"]);
    assert_eq!(host.deeds(2), ["wait"]);
}

#[test]
fn a_fallen_hero_watches_until_a_recall() {
    let host = Host::new("@._\n2..", Settings::default());
    let (mut bob, mut ann) = (host.join(BOB), host.join(ANN));
    ann.send("e\ne\n").expect("You have fallen.");
    bob.send("wait\n");
    ann.expect("Watching Second.").send("w\n").expect("You cannot act.").send("say help\n");
    bob.expect("alchemist: help").send("recall 2\n");
    ann.expect("Type yes or no.").send("yes\nwait\n");
    assert_eq!(ann.exit(), 0);
    assert_eq!(host.deeds(1), ["e", "e", "wait"]);
}

#[test]
fn a_broken_connection_comes_back_and_loses_no_line() {
    let host = Host::new("@.....", Settings::default());
    let (relay, server) = (TcpListener::bind("127.0.0.1:0").unwrap(), host.address.clone());
    let (address, (opened, wires)) = (relay.local_addr().unwrap().to_string(), mpsc::channel());
    std::thread::spawn(move || {
        for near in relay.incoming().take(2).map(Result::unwrap) {
            let far = TcpStream::connect(&server).unwrap();
            for (from, to) in [(&near, &far), (&far, &near)] {
                let (mut from, mut to) = (from.try_clone().unwrap(), to.try_clone().unwrap());
                std::thread::spawn(move || {
                    _ = std::io::copy(&mut from, &mut to);
                    _ = to.shutdown(Shutdown::Both);
                });
            }
            _ = opened.send(near);
        }
    });
    let mut ann = Piped::spawn(host.home(), &["join", &address, "--name", ANN]);
    ann.send("e\n").expect("Turn 1.");
    wires.recv().unwrap().shutdown(Shutdown::Both).unwrap();
    ann.send("e\ne\n").expect("The connection is back.");
    assert_eq!(ann.exit(), 0);
    assert_eq!(host.deeds(1), ["e"; 3]);
}

#[test]
fn a_spectator_follows_and_cannot_act() {
    let host = Host::new("@..#2.*", Settings::default().whole_map(true));
    let _players = (host.join(ANN), host.join(BOB));
    let input = "wait\nfollow nobody\nfollow second\nlook\nfollow surface\n";
    let said = Piped::run(host.home(), &["spectate", &host.address], input);
    let told =
        ["You cannot act.", "You can follow: alchemist, Second, Surface.", "Watching Second."];
    assert_tells(
        &said,
        &[&told[..], &["A pebble, 2 squares east.", "Watching everything"]].concat(),
    );
    assert_eq!((host.deeds(1), host.deeds(2)), (vec![], vec![]));
}

#[test]
fn a_wrong_code_and_a_stopped_server_are_explained() {
    let mut host = Host::new("@..", Settings::default().code("open sesame"));
    let mut stranger = Piped::spawn(host.home(), &["join", &host.address]);
    assert_eq!(stranger.exit(), 2);
    assert_tells(&stranger.said, &["undelve: ", "code"]);
    let mut friend = Piped::spawn(host.home(), &["join", &host.address, "--code", "open sesame"]);
    friend.expect("Turn ");
    host.stop();
    friend.expect("stopped");
    assert_eq!(
        Recorder::resume(host.log(), &standard::registry()).unwrap().recorder.state().turn(),
        0
    );
}

#[test]
#[cfg(unix)]
fn the_screen_plays_chats_votes_and_follows() {
    let host = Host::new("@.....\n2.....", Settings::default());
    let screen = |command, name| {
        crate::harness::Pty::spawn(
            host.home(),
            &[command, &host.address, "--name", name, "--no-animation"],
        )
    };
    let (mut bob, mut ann) = (host.join(BOB), screen("join", ANN));
    ann.expect("chat").send("lll").expect("turn 2").send("\"hullo\x7f\x7f\x7f\x7fi\r");
    bob.expect("alchemist: hi").send("recall 1\n");
    ann.expect("Second asks to take back 1 turn.")
        .expect("Y agree")
        .send("Y")
        .expect("Time runs back");
    assert_eq!((host.deeds(1), host.deeds(2)), (vec!["e".into(); 3], vec!["recall 1".into()]));

    let mut guest = screen("spectate", "Guest");
    guest.expect("Watching alchemist.").send("v").expect("Watching Second.");
    ann.send("Qy");
    assert_eq!(ann.exit(), 0);
    guest.expect("leaves the game");
}
