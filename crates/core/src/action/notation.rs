//! Actions as text. Words ignore case, names are quoted as in JSON, and a game's verbs all follow
//! `do`, so they cannot collide with a word of the format.

use std::fmt;
use std::str::FromStr;

use super::{Action, Arg, Command, Decree};
use crate::data::{Json, Name, harmless, suggestion};
use crate::geometry::{Direction, NotationError, serde_as_text};
use crate::id::{HeroId, Slot};

/// Each word, and how it is used.
const WORDS: [(&str, &str); 22] = [
    ("wait", "wait"),
    ("attack", "attack DIRECTION"),
    ("jump", "jump DIRECTION"),
    ("close", "close DIRECTION"),
    ("up", "up"),
    ("down", "down"),
    ("take", "take [NUMBER]"),
    ("drop", "drop @SLOT"),
    ("equip", "equip @SLOT"),
    ("unequip", "unequip @SLOT"),
    ("stow", "stow @SLOT [@CONTAINER]"),
    ("give", "give @SLOT DIRECTION"),
    ("do", "do VERB [ARGUMENTS]"),
    ("recall", "recall TURNS"),
    ("rewind", "rewind TURNS"),
    ("resign", "resign"),
    ("pass", "pass"),
    ("join", "join \"NAME\" [\"KIT\"]"),
    ("leave", "leave"),
    ("return", "return"),
    ("hero", "hero NUMBER ACTION"),
    ("host", "host X,Y,Z JSON"),
];

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Move(way) => write!(f, "{way}"),
            Self::Wait => write!(f, "wait"),
            Self::Attack(way) => write!(f, "attack {way}"),
            Self::Jump(way) => write!(f, "jump {way}"),
            Self::Close(way) => write!(f, "close {way}"),
            Self::Ascend => write!(f, "up"),
            Self::Descend => write!(f, "down"),
            Self::Take(0) => write!(f, "take"),
            Self::Take(which) => write!(f, "take {which}"),
            Self::Drop(slot) => write!(f, "drop {slot}"),
            Self::Equip(slot) => write!(f, "equip {slot}"),
            Self::Unequip(slot) => write!(f, "unequip {slot}"),
            Self::Stow(slot, None) => write!(f, "stow {slot}"),
            Self::Stow(slot, Some(into)) => write!(f, "stow {slot} {into}"),
            Self::Give(slot, way) => write!(f, "give {slot} {way}"),
            Self::Do(command) => write!(f, "do {command}"),
            Self::Recall(turns) => write!(f, "recall {turns}"),
            Self::Rewind(turns) => write!(f, "rewind {turns}"),
            Self::Resign => write!(f, "resign"),
            Self::Pass => write!(f, "pass"),
            Self::Join(name, None) => write!(f, "join {}", quoted(name)),
            Self::Join(name, Some(kit)) => write!(f, "join {} {}", quoted(name), quoted(kit)),
            Self::Leave => write!(f, "leave"),
            Self::Return => write!(f, "return"),
            Self::As(hero, action) => write!(f, "{hero} {action}"),
            Self::Host(at, Decree(effects)) => write!(f, "host {at} {}", plain(effects)),
        }
    }
}

impl fmt::Display for Command {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&harmless(&self.verb))?;
        self.args.iter().try_for_each(|arg| write!(f, " {arg}"))
    }
}

impl fmt::Display for Arg {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Slot(slot) => slot.fmt(f),
            Self::Direction(way) => way.fmt(f),
            Self::Square(at) => at.fmt(f),
            Self::Name(name) => f.write_str(&quoted(name)),
        }
    }
}

fn quoted(name: &str) -> String {
    plain(&name.into())
}

/// JSON that is safe to show. `#` is escaped too, so that in a log it always starts a comment.
fn plain(json: &Json) -> String {
    let escape = |c: char| match c.to_string() {
        text if c == '#' || harmless(&text) != text => format!("\\u{:04x}", u32::from(c)),
        text => text,
    };
    json.to_string().chars().map(escape).collect()
}

impl FromStr for Action {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        let (word, rest) = first_word(text);
        if !word.eq_ignore_ascii_case("hero") {
            return unnamed(word, rest);
        }
        let (number, rest) = first_word(rest);
        let hero = number.parse().map(HeroId::new).map_err(|_| usage("hero"))?;
        let (word, rest) = first_word(rest);
        Ok(unnamed(word, rest)?.by(hero))
    }
}

serde_as_text!(Action);

fn unnamed(word: &str, rest: &str) -> Result<Action, NotationError> {
    if let (Some(way), "") = (Direction::from_word(word), rest) {
        return Ok(Action::Move(way));
    }
    let word = word.to_ascii_lowercase();
    if word == "hero" || !WORDS.iter().any(|(known, _)| *known == word) {
        return Err(usage(&word));
    } else if word == "do" {
        let (verb, rest) = first_word(rest);
        let command = Command::from_parts(verb.to_ascii_lowercase().into(), args(rest)?);
        return if is_verb(command.verb()) { Ok(command.into()) } else { Err(usage("do")) };
    } else if word == "recall" {
        return rest.parse().map(Action::Recall).map_err(|_| usage("recall"));
    } else if word == "rewind" {
        return rest.parse().map(Action::Rewind).map_err(|_| usage("rewind"));
    } else if word == "host" {
        let (at, json) = first_word(rest);
        let effects: Json = serde_json::from_str(json).map_err(|_| usage("host"))?;
        return Ok(Action::Host(at.parse()?, Decree(effects.into())));
    }
    Ok(match (word.as_str(), args(rest)?.as_slice()) {
        ("wait", []) => Action::Wait,
        ("attack", [Arg::Direction(way)]) => Action::Attack(*way),
        ("jump", [Arg::Direction(way)]) => Action::Jump(*way),
        ("close", [Arg::Direction(way)]) => Action::Close(*way),
        ("up", []) => Action::Ascend,
        ("down", []) => Action::Descend,
        ("take", []) => Action::Take(0),
        ("take", [Arg::Number(n)]) => Action::Take((*n).try_into().map_err(|_| usage("take"))?),
        ("drop", [Arg::Slot(slot)]) => Action::Drop(*slot),
        ("equip", [Arg::Slot(slot)]) => Action::Equip(*slot),
        ("unequip", [Arg::Slot(slot)]) => Action::Unequip(*slot),
        ("stow", [Arg::Slot(slot)]) => Action::Stow(*slot, None),
        ("stow", [Arg::Slot(slot), Arg::Slot(into)]) => Action::Stow(*slot, Some(*into)),
        ("give", [Arg::Slot(slot), Arg::Direction(way)]) => Action::Give(*slot, *way),

        ("resign", []) => Action::Resign,
        ("pass", []) => Action::Pass,
        ("join", [Arg::Name(name)]) => Action::Join(name.clone(), None),
        ("join", [Arg::Name(name), Arg::Name(kit)]) => {
            Action::Join(name.clone(), Some(kit.clone()))
        }
        ("leave", []) => Action::Leave,
        ("return", []) => Action::Return,
        _ => return Err(usage(&word)),
    })
}

/// Whether a verb's key survives being written in a log and read again.
pub(crate) fn is_verb(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|c| matches!(c, b'a'..=b'z' | b'0'..=b'9' | b'-' | b'_'))
}

fn usage(word: &str) -> NotationError {
    let known = WORDS.iter().map(|(word, _)| *word).chain(Direction::ALL.map(Direction::word));
    let short: String = word.chars().take(40).collect();
    NotationError(match WORDS.iter().find(|(known, _)| *known == word) {
        Some((_, usage)) => format!("write this action as: {usage}"),
        None if word.is_empty() => "an action is missing".into(),
        None if Direction::from_word(word).is_some() => format!("nothing follows the move {word}"),
        None => format!("unknown action {short:?}{}", suggestion(word, known)),
    })
}

fn first_word(text: &str) -> (&str, &str) {
    let text = text.trim();
    let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    (word, rest.trim_start())
}

fn args(mut text: &str) -> Result<Vec<Arg>, NotationError> {
    let mut args = Vec::new();
    while !text.is_empty() {
        if text.starts_with('"') {
            let mut names = serde_json::Deserializer::from_str(text).into_iter::<Name>();
            let Some(Ok(name)) = names.next() else {
                return Err(NotationError(
                    "a quoted name is not closed, or has a bad escape".into(),
                ));
            };
            args.push(Arg::Name(name));
            text = text[names.byte_offset()..].trim_start();
            continue;
        }
        let (word, rest) = first_word(text);
        let slot = word.strip_prefix('@').and_then(|index| index.parse().ok());
        let arg = (slot.map(|index| Arg::Slot(Slot(index))))
            .or_else(|| word.parse().ok().map(Arg::Number))
            .or_else(|| Direction::from_word(word).map(Arg::Direction))
            .or_else(|| word.parse().ok().map(Arg::Square));
        let short: String = word.chars().take(40).collect();
        let expected = "a number, @slot, direction, x,y,z or \"quoted name\"";
        args.push(arg.ok_or_else(|| NotationError(format!("{short:?} is not {expected}")))?);
        text = rest;
    }
    Ok(args)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_form_reads_back_as_it_was_written() {
        let lines = r#"ne|wait|attack s|jump w|close n|up|down|take|take 2|drop @0|equip @1|unequip @2
            |stow @1|stow @1 @2|give @0 e|do throw @3 10,-2,1 nw -4 "a \"b\" \u0023"|recall 2|resign|pass
            |rewind 3|join "Ann"|join "A\u009bB" "spear"|leave|hero 2 return|host 1,2,0 {"effect":"heal"}"#;
        for line in lines.split('|').map(str::trim) {
            assert_eq!(line.parse::<Action>().unwrap().to_string(), line);
        }
    }

    #[test]
    fn case_and_spacing_do_not_matter() {
        let action: Action = " HERO\t2  DO  Quaff   @1 ".parse().unwrap();
        assert_eq!(action.to_string(), "hero 2 do quaff @1");
    }

    #[test]
    fn mistakes_are_explained() {
        let error = |text: &str| text.parse::<Action>().unwrap_err().to_string();
        assert_eq!(error("wiat"), r#"unknown action "wiat"; did you mean "wait"?"#);
        assert_eq!(error("recall -1"), "write this action as: recall TURNS");
        assert_eq!(error("hero 1 hero 1 wait"), "write this action as: hero NUMBER ACTION");
        assert_eq!(error("n 3"), "nothing follows the move n");
        assert_eq!(error(""), "an action is missing");
    }
}
