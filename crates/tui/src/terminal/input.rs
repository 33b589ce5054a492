//! What the terminal sends, as keys and pointer events.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::sync::mpsc::Sender;

use ratatui::layout::Position;
use termina::Parser;
use termina::event::{self, KeyEventKind, MouseButton, MouseEventKind};
use undelve_ui::input::{Input, Key, KeyCode, Modifiers, Target};

use crate::signals::Signal;

/// Keys that the parser would drop or take for the start of a report, in a form that it knows: the
/// middle of the keypad, Alt-] and Alt-P.
const RESPELT: [(&[u8], &[u8]); 4] = [
    (b"\x1b[E", b"\x1b[57427u"),
    (b"\x1bOE", b"\x1b[57427u"),
    (b"\x1b]", b"\x1b[93;3u"),
    (b"\x1bP", b"\x1b[80;3u"),
];

/// What can end the main loop's sleep.
#[derive(Debug)]
pub enum Event {
    Input(Input),
    /// What is there depends on the frame that is on show.
    Pointer(fn(Target) -> Input, Position),
    Signal(Signal),
}

/// Passes on all that is typed from now on.
pub fn forward(to: Sender<Event>) -> io::Result<()> {
    let mut keys: Box<dyn Read + Send> = match io::stdin().is_terminal() {
        true => Box::new(io::stdin()),
        false => Box::new(File::open(if cfg!(windows) { "CONIN$" } else { "/dev/tty" })?),
    };
    std::thread::Builder::new().name("input".into()).spawn(move || {
        let (mut parser, mut bytes) = (Parser::default(), [0; 4096]);
        // Windows reports Ctrl-z as the end of input.
        while let Some(length) = keys.read(&mut bytes).ok().filter(|it| *it > 0 || cfg!(windows)) {
            parse(&mut parser, &bytes[..length], length == bytes.len())
                .for_each(|it| _ = to.send(it));
        }
        _ = to.send(Event::Signal(Signal::Exit));
    })?;
    Ok(())
}

fn parse(parser: &mut Parser, mut bytes: &[u8], more: bool) -> impl Iterator<Item = Event> {
    while !bytes.is_empty() {
        let found = RESPELT.into_iter().find(|(sent, _)| bytes.starts_with(sent));
        let (sent, known) = found.unwrap_or((&bytes[..1], &bytes[..1]));
        bytes = &bytes[sent.len()..];
        parser.parse(known, more || !bytes.is_empty());
    }
    std::iter::from_fn(|| parser.pop()).filter_map(event)
}

/// `None` for what the game ignores, such as the release of a key.
fn event(event: termina::Event) -> Option<Event> {
    Some(match event {
        termina::Event::Key(key) if key.kind != KeyEventKind::Release => {
            let [ctrl, alt, shift] =
                [event::Modifiers::CONTROL, event::Modifiers::ALT, event::Modifiers::SHIFT]
                    .map(|it| key.modifiers.contains(it));
            Event::Input(Input::Key(Key::new(code(key.code)?, Modifiers { ctrl, alt, shift })))
        }
        termina::Event::Mouse(mouse) => {
            let at = Position::new(mouse.column, mouse.row);
            match mouse.kind {
                MouseEventKind::Moved | MouseEventKind::Drag(_) => Event::Pointer(Input::Hover, at),
                MouseEventKind::Down(MouseButton::Left) => Event::Pointer(Input::Click, at),
                MouseEventKind::Down(MouseButton::Right) => Event::Pointer(Input::RightClick, at),
                MouseEventKind::ScrollUp => Event::Input(Input::Scroll(-1)),
                MouseEventKind::ScrollDown => Event::Input(Input::Scroll(1)),
                _ => return None,
            }
        }
        _ => return None,
    })
}

fn code(code: event::KeyCode) -> Option<KeyCode> {
    use event::KeyCode as Sent;
    Some(match code {
        Sent::Char(c) => KeyCode::Char(c),
        Sent::Function(number) => KeyCode::F(number),
        Sent::Left => KeyCode::Left,
        Sent::Right => KeyCode::Right,
        Sent::Up => KeyCode::Up,
        Sent::Down => KeyCode::Down,
        Sent::Home => KeyCode::Home,
        Sent::End => KeyCode::End,
        Sent::PageUp => KeyCode::PageUp,
        Sent::PageDown => KeyCode::PageDown,
        Sent::Enter => KeyCode::Enter,
        Sent::Escape => KeyCode::Esc,
        Sent::Tab => KeyCode::Tab,
        Sent::BackTab => KeyCode::BackTab,
        Sent::Backspace => KeyCode::Backspace,
        Sent::Insert => KeyCode::Insert,
        Sent::Delete => KeyCode::Delete,
        Sent::KeypadBegin => KeyCode::Begin,
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_key_that_can_be_bound_can_be_pressed() {
        let sent = "\x1b[E\x1bOE\x1b[Z\x1b]x\x1bPé\x1b[1;2D\x1b[120;1:3u\x1b";
        let name = |event| {
            if let Event::Input(Input::Key(key)) = event { key.to_string() } else { "?".into() }
        };
        let names: Vec<_> =
            parse(&mut Parser::default(), sent.as_bytes(), false).map(name).collect();
        assert_eq!(
            names,
            ["Begin", "Begin", "BackTab", "Alt-]", "x", "Alt-P", "é", "Shift-Left", "Esc"]
        );
    }
}
