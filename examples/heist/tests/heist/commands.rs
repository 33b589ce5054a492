//! The heist is played, watched, searched, exported and hosted by the real binaries.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Command, Stdio};

use tempfile::TempDir;

const HEIST: &str = env!("CARGO_BIN_EXE_heist");
const REPLAY: &str = env!("CARGO_BIN_EXE_heist-replay");
const SERVER: &str = env!("CARGO_BIN_EXE_heist-server");

fn command(binary: &str, home: &Path, args: &str) -> Command {
    let mut command = Command::new(binary);
    command.args(args.split(' ')).current_dir(home).env("UNDELVE_HOME", home);
    command.stdin(Stdio::piped()).stdout(Stdio::piped());
    command
}

/// What a command that must succeed prints.
#[track_caller]
fn run(binary: &str, home: &Path, args: &str, input: &str) -> String {
    let mut child = command(binary, home, args).spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    let said = String::from_utf8(output.stdout).unwrap();
    assert!(output.status.success(), "{args}: {said}");
    said
}

#[track_caller]
fn assert_has(text: &str, wanted: &[&str]) {
    wanted.iter().for_each(|it| assert!(text.contains(it), "no {it:?} in:\n{text}"));
}

#[test]
fn each_command_has_the_games_own_name_and_folder() {
    let home = TempDir::new().unwrap();
    for (binary, name) in [(HEIST, "heist"), (REPLAY, "heist-replay"), (SERVER, "heist-server")] {
        let help = run(binary, home.path(), "--help", "");
        assert_has(&help, &[&format!("Usage: {name} ")]);
        assert!(!help.contains("alchemist") && !help.contains("--difficulty"), "{help}");
    }
    let said = run(HEIST, home.path(), "--plain --seed 1", "wait\nme\n");
    assert_has(&said, &["Lift every painting", "Paintings, 0/3", "Go on with: heist resume"]);
    assert!(home.path().join("games/heist/logs").is_dir() && !home.path().join("logs").exists());
}

#[test]
fn a_log_is_verified_searched_and_exported() {
    let home = TempDir::new().unwrap();
    let (home, script) = (home.path(), "wait\ndo toss e\nwait\nwait\n");
    run(HEIST, home, "--plain --seed 1 --log job.log", script);
    assert_has(&run(REPLAY, home, "verify job.log --json", ""), &["\"actions\":4"]);
    assert_has(&run(REPLAY, home, "find job.log marbles below 4 --json", ""), &["\"at\":2"]);
    let cast = run(REPLAY, home, "export job.log -o -", "");
    let mut terminal = vt100::Parser::default();
    for event in
        cast.lines().filter_map(|it| serde_json::from_str::<(f64, String, String)>(it).ok())
    {
        terminal.process(event.2.as_bytes());
    }
    assert_has(&terminal.screen().contents(), &["Paintings", "Marbles 3", "You toss a marble."]);
    run(REPLAY, home, "export job.log --at 0..1 -o job.gif", "");
    assert!(std::fs::read(home.join("job.gif")).unwrap().starts_with(b"GIF89a"));
}

#[test]
fn it_is_hosted_and_joined() {
    let home = TempDir::new().unwrap();
    let args = "--seed 1 --log party.log --listen 127.0.0.1:0";
    let mut server = command(SERVER, home.path(), args).spawn().unwrap();
    let address = BufReader::new(server.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let join = format!("join {address} --name Ann --plain");
    let mut player = command(HEIST, home.path(), &join).spawn().unwrap();
    player.stdin.take().unwrap().write_all(b"do toss e\nme\n").unwrap();
    let said = String::from_utf8(player.wait_with_output().unwrap().stdout).unwrap();
    server.kill().and_then(|()| server.wait()).unwrap();
    assert_has(&said, &["You toss a marble.", "Marbles 3", "heist join"]);
    assert_has(&run(REPLAY, home.path(), "find party.log marbles below 4", ""), &["do toss e"]);
}

#[test]
#[cfg(unix)]
fn it_is_played_and_watched_in_a_terminal() {
    use portable_pty::{CommandBuilder, PtySize, native_pty_system};

    let home = TempDir::new().unwrap();
    // Each step is some keys, and what the screen then comes to show.
    let session = |args: &str, steps: &[(&str, &str)]| {
        let pair = native_pty_system().openpty(PtySize::default()).unwrap();
        let mut command = CommandBuilder::new(HEIST);
        command.args(args.split(' '));
        command.cwd(home.path());
        command.env("UNDELVE_HOME", home.path());
        command.env("TERM", "xterm-256color");
        let mut child = pair.slave.spawn_command(command).unwrap();
        let (mut output, mut keys) =
            (pair.master.try_clone_reader().unwrap(), pair.master.take_writer().unwrap());
        let (sender, chunks) = std::sync::mpsc::channel();
        std::thread::spawn(move || {
            let mut chunk = [0; 4096];
            while let Ok(length @ 1..) = output.read(&mut chunk) {
                _ = sender.send(chunk[..length].to_vec());
            }
        });
        let mut terminal = vt100::Parser::default();
        for (typed, wanted) in steps {
            keys.write_all(typed.as_bytes()).unwrap();
            while !terminal.screen().contents().contains(wanted) {
                let chunk = chunks.recv_timeout(std::time::Duration::from_secs(120));
                terminal.process(&chunk.unwrap_or_else(|_| {
                    panic!("no {wanted:?} in:\n{}", terminal.screen().contents())
                }));
            }
            assert!(!terminal.screen().contents().contains("Coins"));
        }
        keys.write_all(b"\x03").unwrap();
        assert!(child.wait().unwrap().success());
    };
    let playing =
        [("", "H E I S T"), ("n", "Paintings"), ("t", "Toss which way?"), ("l", "Marbles 3")];
    session("--no-animation --log job.log", &playing);
    session("watch job.log --at 0", &[("", "Marbles 4"), ("l", "Marbles 3")]);
}
