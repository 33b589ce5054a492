//! Long messages, cut into bounded parts and put together again.

use super::message::{Part, ToClient};
use crate::limits;

/// Quoting JSON as a string at most doubles it, and the part's own keys need a little room.
const PIECE: usize = limits::FRAME / 2 - 64;

/// The text frames that carry a message.
pub(crate) fn frames(message: &ToClient) -> Vec<String> {
    let encode = |message: &ToClient| {
        serde_json::to_string(message).expect("messages have only text and numbers for keys")
    };
    let whole = encode(message);
    if whole.len() <= limits::FRAME {
        return vec![whole];
    }
    let (mut pieces, mut rest) = (Vec::new(), whole.as_str());
    while !rest.is_empty() {
        let (piece, after) = rest.split_at(rest.floor_char_boundary(PIECE));
        pieces.push(piece);
        rest = after;
    }
    let part = |(number, text): (usize, &&str)| {
        encode(&ToClient::Part(Part { number, of: pieces.len(), text: (*text).into() }))
    };
    (1..).zip(&pieces).map(part).collect()
}

/// Reads one connection's frames.
#[derive(Debug, Default)]
pub(crate) struct Assembler {
    parts: usize,
    text: String,
}

#[derive(Debug)]
pub(crate) enum Received {
    Whole(Box<ToClient>),
    Partly {
        number: usize,
        of: usize,
    },
    /// A kind of message that a later release has added.
    Unknown,
}

impl Assembler {
    pub fn read(&mut self, frame: &str) -> Result<Received, String> {
        let whole = |message: Option<ToClient>| {
            message.map_or(Received::Unknown, |it| Received::Whole(it.into()))
        };
        let Part { number, of, text } = match ToClient::decode(frame)? {
            Some(ToClient::Part(part)) => part,
            message => return Ok(whole(message)),
        };
        self.parts += 1;
        if number != self.parts || number > of {
            return Err("a part came out of order".into());
        } else if self.text.len() + text.len() > limits::ASSEMBLED {
            return Err("a message is too long".into());
        }
        self.text += &text;
        if number < of {
            return Ok(Received::Partly { number, of });
        }
        ToClient::decode(&std::mem::take(self).text).map(whole)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn long_note() -> (String, Vec<String>) {
        let text = "\"é\\".repeat(20_000) + &"\"".repeat(20_000);
        (text.clone(), frames(&ToClient::Note { text }))
    }

    #[test]
    fn the_worst_text_stays_within_the_frame_and_comes_back_whole() {
        let (sent, frames) = long_note();
        assert!(frames.iter().all(|frame| frame.len() <= limits::FRAME));
        let mut assembler = Assembler::default();
        let (last, earlier) = frames.split_last().unwrap();
        for frame in earlier {
            assert!(matches!(assembler.read(frame), Ok(Received::Partly { .. })));
        }
        let Ok(Received::Whole(message)) = assembler.read(last) else { panic!("it is not whole") };
        assert!(matches!(*message, ToClient::Note { text } if text == sent));
    }

    #[test]
    fn only_a_kind_that_is_not_known_is_skipped() {
        let read = |frame: &str| Assembler::default().read(frame);
        assert!(matches!(read(r#"{"weather":{"rain":[1]}}"#), Ok(Received::Unknown)));
        assert!(["{}", "7", r#"{"weather":1,"tide":2}"#].map(read).iter().all(Result::is_err));
        // Serde's complaint names every kind that there is.
        let complaint = serde_json::from_str::<ToClient>(r#"{"?":0}"#).unwrap_err().to_string();
        let kinds: Vec<_> = complaint.split('`').skip(3).step_by(2).collect();
        assert_eq!(kinds, ToClient::KINDS);
        assert!(kinds.iter().all(|kind| read(&format!(r#"{{"{kind}":7}}"#)).is_err()));
    }

    #[test]
    fn a_missing_part_is_an_error() {
        let error = Assembler::default().read(&long_note().1[1]).unwrap_err();
        assert_eq!(error, "a part came out of order");
    }
}
