//! The real binary in a pseudo-terminal.

use std::io::{Read, Write};
use std::path::Path;
use std::sync::mpsc::{self, Receiver};
use std::time::Instant;

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

use super::PATIENCE;

/// Sends a process a signal, by a name such as `TERM`.
pub fn signal(pid: u32, name: &str) {
    let kill = format!("kill -{name} {pid}");
    assert!(std::process::Command::new("sh").args(["-c", &kill]).status().unwrap().success());
}

fn cells(count: u16) -> std::num::NonZeroU16 {
    count.try_into().unwrap()
}

/// A running `undelve`, and the screen that it has drawn.
pub struct Pty {
    pub terminal: vt100::Parser,
    /// Every byte that it has written.
    pub output: Vec<u8>,
    child: Box<dyn Child + Send + Sync>,
    master: Box<dyn MasterPty + Send>,
    writer: Box<dyn Write + Send>,
    chunks: Receiver<Vec<u8>>,
}

impl Pty {
    pub const BINARY: &str = env!("CARGO_BIN_EXE_undelve");

    /// `undelve` with these arguments, at 80 × 24, working in its home.
    pub fn spawn(home: &Path, args: &[&str]) -> Self {
        Self::run(home, &[&[Self::BINARY], args].concat())
    }

    /// Any command line, such as a shell's that sets something up first.
    pub fn run(home: &Path, command_line: &[&str]) -> Self {
        let pair = native_pty_system().openpty(PtySize::default()).unwrap();
        let mut command = CommandBuilder::from_argv(command_line.iter().map(Into::into).collect());
        command.cwd(home);
        command.env("UNDELVE_HOME", home);
        command.env("TERM", "xterm-256color");
        command.env("LC_ALL", "C.UTF-8");
        ["NO_COLOR", "COLORTERM"].iter().for_each(|it| command.env_remove(it));
        let child = pair.slave.spawn_command(command).unwrap();
        let (mut reader, (sender, chunks)) =
            (pair.master.try_clone_reader().unwrap(), mpsc::channel());
        std::thread::spawn(move || {
            let mut chunk = [0; 1 << 14];
            while let Ok(length @ 1..) = reader.read(&mut chunk) {
                _ = sender.send(chunk[..length].to_vec());
            }
        });
        let (writer, terminal) =
            (pair.master.take_writer().unwrap(), vt100::Parser::new(cells(24), cells(80), 0));
        Self { terminal, output: Vec::new(), child, master: pair.master, writer, chunks }
    }

    /// Types these bytes.
    pub fn send(&mut self, keys: &str) -> &mut Self {
        self.writer.write_all(keys.as_bytes()).unwrap();
        self
    }

    /// Waits until the screen shows some text.
    #[track_caller]
    pub fn expect(&mut self, wanted: &str) -> &mut Self {
        self.until(wanted, |screen| screen.contents().contains(wanted))
    }

    /// Waits until the screen is in some state.
    #[track_caller]
    pub fn until(&mut self, what: &str, holds: impl Fn(&vt100::Screen) -> bool) -> &mut Self {
        let deadline = Instant::now() + PATIENCE;
        while !holds(self.terminal.screen()) {
            assert!(self.read(deadline), "{what:?} never came:\n{}", self.text());
        }
        self
    }

    pub fn text(&self) -> String {
        self.terminal.screen().contents()
    }

    pub fn resize(&mut self, cols: u16, rows: u16) -> &mut Self {
        self.terminal.screen_mut().set_size(cells(rows.max(24)), cells(cols.max(80)));
        self.master.resize(PtySize { rows, cols, ..PtySize::default() }).unwrap();
        self
    }

    pub fn pid(&self) -> u32 {
        self.child.process_id().unwrap()
    }

    pub fn signal(&mut self, name: &str) -> &mut Self {
        signal(self.pid(), name);
        self
    }

    /// Whether the terminal is as a shell wants it: the main screen, a cursor, echo and no mouse.
    pub fn is_restored(&self) -> bool {
        let (screen, modes) = (self.terminal.screen(), format!("{:?}", self.master.get_termios()));
        let mouse = screen.mouse_protocol_mode() != vt100::MouseProtocolMode::None;
        !screen.alternate_screen() && !screen.hide_cursor() && !mouse && modes.contains("ICANON")
    }

    /// Waits for the process to end, and gives its exit code.
    #[track_caller]
    pub fn exit(&mut self) -> u32 {
        let deadline = Instant::now() + PATIENCE;
        while self.read(deadline) {}
        assert!(Instant::now() < deadline, "it never ended:\n{}", self.text());
        self.child.wait().unwrap().exit_code()
    }

    fn read(&mut self, deadline: Instant) -> bool {
        let Some(left) = deadline.checked_duration_since(Instant::now()) else { return false };
        let Ok(chunk) = self.chunks.recv_timeout(left) else { return false };
        self.terminal.process(&chunk);
        self.output.extend(chunk);
        true
    }
}

impl Drop for Pty {
    fn drop(&mut self) {
        if matches!(self.child.try_wait(), Ok(None)) {
            _ = self.child.kill();
            _ = self.child.wait();
        }
    }
}
