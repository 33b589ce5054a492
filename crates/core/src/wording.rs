//! Templates filled in as English sentences.

use std::sync::Arc;

use crate::content::{Form, Look, Piece, Template};
use crate::data::{Json, harmless};

/// What goes in a blank, as one witness knows it.
pub(crate) enum Filler {
    You,
    Yourself,
    Unseen,
    Thing(Arc<Look>),
    Value(Json),
}

/// A blank that cannot be filled reads "something", unless it is in an optional part.
pub(crate) fn render(template: &Template, fill: &dyn Fn(&str) -> Option<Filler>) -> String {
    let mut text = String::with_capacity(64);
    write(&template.pieces, fill, &mut text);
    let text = harmless(&text);
    let (mut sentences, mut rest) = (String::with_capacity(text.len()), &*text);
    while let Some((start, first)) = rest.char_indices().find(|(_, c)| c.is_alphanumeric()) {
        sentences.push_str(&rest[..start]);
        sentences.extend(first.to_uppercase());
        rest = &rest[start + first.len_utf8()..];
        let stop =
            rest.as_bytes().windows(2).position(|it| matches!(it, [b'.' | b'!' | b'?', b' ']));
        let (sentence, after) = rest.split_at(stop.unwrap_or(rest.len()));
        sentences.push_str(sentence);
        rest = after;
    }
    sentences + rest
}

fn write(pieces: &[Piece], fill: &dyn Fn(&str) -> Option<Filler>, text: &mut String) {
    for piece in pieces {
        match piece {
            Piece::Text(words) => text.push_str(words),
            Piece::Blank { name, form } => {
                text.push_str(&phrase(&fill(name).unwrap_or(Filler::Unseen), form));
            }
            Piece::Optional(pieces) => {
                let known = |piece: &Piece| match piece {
                    Piece::Blank { name, .. } => !matches!(fill(name), None | Some(Filler::Unseen)),
                    _ => true,
                };
                if pieces.iter().all(known) {
                    write(pieces, fill, text);
                }
            }
        }
    }
}

fn phrase(filler: &Filler, form: &Form) -> String {
    match (filler, form) {
        (Filler::You | Filler::Yourself, Form::Agreeing(first, _)) => first.clone(),
        (Filler::Value(value), Form::Agreeing(first, _)) if *value == 1 => first.clone(),
        (_, Form::Agreeing(_, second)) => second.clone(),
        (Filler::You | Filler::Yourself, Form::Possessive) => "your".into(),
        (_, Form::Possessive) => phrase(filler, &Form::Definite) + "'s",
        (Filler::You, _) => "you".into(),
        (Filler::Yourself, _) => "yourself".into(),
        (Filler::Unseen, _) => "something".into(),
        (Filler::Thing(look), Form::Definite) => look.definite(),
        (Filler::Thing(look), Form::Indefinite) => look.counted(1),
        (Filler::Thing(look), Form::Bare) => look.name().into(),
        (Filler::Value(Json::String(text)), _) => text.clone(),
        (Filler::Value(value), _) => value.to_string(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::Colour;

    fn told(template: &str, you: &str) -> String {
        let thing = |name| Filler::Thing(Look::new(name, 'x', Colour(0, 0, 0)).into());
        render(&template.parse().unwrap(), &|name| match name {
            _ if name == you => Some(Filler::You),
            "actor" => Some(thing("ogre")),
            "target" => Some(thing("rat\x1b[2J")),
            "n" => Some(Filler::Value(1.into())),
            _ => None,
        })
    }

    #[test]
    fn sentences_agree_with_who_hears_them() {
        let template =
            "{actor} {actor|swing|swings}[ {item}]. {actor's} arm aches {n} {n|time|times}.";
        assert_eq!(told(template, "actor"), "You swing. Your arm aches 1 time.");
        assert_eq!(told(template, ""), "The ogre swings. The ogre's arm aches 1 time.");
        assert_eq!(told("{item} wakes {actor.a}!", ""), "Something wakes an ogre!");
    }

    #[test]
    fn escape_sequences_in_names_are_spelt_out() {
        assert_eq!(told("{target}", ""), r"The rat\u{1b}[2J");
    }
}
