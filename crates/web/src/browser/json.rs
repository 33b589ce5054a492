//! A frame as JSON. `site/frame.d.ts` gives its shape.

use serde_json::{Value, json};
use undelve_core::content::{Colour, Look};
use undelve_core::show::{Line, Span, Stat, palette};
use undelve_core::{Notice, Point};
use undelve_display::{CreatureSheet, MapPicture, Picture, Theme};
use undelve_ui::frame::{Chapter, Frame, Hint, Layer, List, PastTurn, ScrubMark, Scrubber};
use undelve_ui::input::Key;

use super::tiles::picture_of;

/// The rows that Page Up and Page Down move a list by.
const PAGE: usize = 10;

/// As `json!`, which would copy each value again at every level.
macro_rules! object {
    ($($key:literal: $value:expr),* $(,)?) => {
        object(vec![$(($key, Value::from($value))),*])
    };
}

fn object(fields: Vec<(&str, Value)>) -> Value {
    Value::from_iter(fields)
}

pub fn frame(frame: &Frame) -> Value {
    object! {
        "lesson": lines(&frame.lesson),
        "picture": frame.picture.as_ref().map(picture),
        "scrubber": frame.scrubber.as_ref().map(scrubber),
        "layers": all(&frame.layers, layer),
        "hints": all(&frame.hints, hint),
        "typing": frame.typing.clone(),
        "idle": frame.is_idle,
    }
}

/// Where a map is centred, and who has just stepped where.
pub fn map(map: &MapPicture) -> Value {
    let step = |it: &Notice| {
        let (from, to) =
            it.from().zip(it.at()).filter(|_| it.kind() == "moved" && it.missile().is_none())?;
        (from.z == to.z && map.view.creature_at(to).is_some())
            .then(|| vec![square(from), square(to)])
    };
    object! {
        "centre": square(map.centre),
        "follow": map.follow.map(square),
        "cursor": map.cursor().map(square),
        "moment": format!("{} {}", map.view.recalls(), map.view.tick()),
        "steps": map.view.notices().iter().filter_map(step).collect::<Vec<_>>(),
        "age": map.age(),
    }
}

fn all<T>(items: &[T], each: impl Fn(&T) -> Value) -> Value {
    items.iter().map(each).collect()
}

fn square(Point { x, y, z }: Point) -> Value {
    object! { "x": x, "y": y, "z": z }
}

fn colour(Colour(red, green, blue): Colour) -> Value {
    format!("#{red:02x}{green:02x}{blue:02x}").into()
}

fn icon(look: &Look) -> Value {
    let (glyph, shade) = (Theme::default().glyph(look), palette::legible(look.colour()));
    object! { "glyph": glyph.to_string(), "colour": colour(shade), "picture": picture_of(look) }
}

fn span(it: &Span) -> Value {
    object! { "text": it.text.as_str(), "colour": colour(it.colour), "bold": it.bold }
}

fn line(it: &Line) -> Value {
    let gauge = it.gauge.map(|it| object! { "share": it.part as f64 / it.whole.max(1) as f64, "colour": colour(it.colour) });
    object! {
        "icon": it.icon.as_ref().map(icon),
        "spans": all(&it.spans, span),
        "figure": all(&it.figure, span),
        "gauge": gauge,
        "clipped": it.clipped,
    }
}

fn lines(all_of_them: &[Line]) -> Value {
    all(all_of_them, line)
}

fn list(it: &List) -> Value {
    it.scroll.fit(it.rows.len(), PAGE, None);
    let rows = all(&it.rows, |row| {
        let key = row.key.map(|it| it.to_string());
        object! { "key": key, "label": line(&row.label), "choosable": row.choosable, "explained": !row.detail.is_empty() }
    });
    object! { "rows": rows, "selected": it.selected, "detail": lines(it.detail()) }
}

/// A hint, with the keys that its label names, which the page makes buttons of.
fn hint((label, does): &Hint) -> Value {
    let key = |c| match c {
        '←' => Some("Left".into()),
        '→' => Some("Right".into()),
        '↑' => Some("Up".into()),
        '↓' => Some("Down".into()),
        other => other.is_ascii_punctuation().then(|| other.to_string()),
    };
    let names = [label.as_str(), label.split('/').next().unwrap_or_default()];
    let one = names.into_iter().find(|it| it.parse::<Key>().is_ok()).map(|it| vec![it.to_owned()]);
    let keys: Option<Vec<String>> = one.or_else(|| label.chars().map(key).collect());
    object! { "label": label.as_str(), "does": does.as_str(), "keys": keys.unwrap_or_default() }
}

fn picture(Picture { panel, card, messages, .. }: &Picture) -> Value {
    let creature = |it: &CreatureSheet| {
        let stats = Stat::line(&it.stats).figure(it.mood.clone());
        object! { "title": line(&it.title), "stats": line(&stats), "details": lines(&it.details) }
    };
    object! {
        "hero": lines(&panel.hero),
        "conditions": vec![panel.conditions.start, panel.conditions.end],
        "party": lines(&panel.party),
        "creatures": all(&panel.creatures, creature),
        "unlisted": panel.unlisted,
        "things": lines(&panel.things),
        "footer": panel.footer.as_ref().map(|it| object! { "title": it.title.as_str(), "rows": lines(&it.rows) }),
        "card": lines(card),
        "messages": lines(&messages.recent),
        "prompt": lines(&messages.prompt),
    }
}

fn scrubber(it: &Scrubber) -> Value {
    let mark = |it: &ScrubMark| object! { "moment": it.moment, "symbol": it.symbol.to_string(), "colour": colour(it.colour), "weight": it.weight };
    object! {
        "last": it.last,
        "moment": it.moment,
        "health": all(&it.health, |it| json!(it)),
        "erased": all(&it.erased, |it| json!([it.start, it.end])),
        "marks": all(&it.marks, mark),
        "status": line(&it.status),
    }
}

fn layer(layer: &Layer) -> Value {
    match layer {
        Layer::Title(it) => {
            object! { "is": "title", "heading": lines(&it.heading), "list": list(&it.list) }
        }
        Layer::Menu(title, rows) => {
            object! { "is": "menu", "title": title.as_str(), "list": list(rows) }
        }
        Layer::Page(title, text) => {
            object! { "is": "page", "title": title.as_str(), "text": lines(&text.lines) }
        }
        Layer::Help(it) => {
            let (text, rows) = match &it.body {
                Chapter::Text(text) => (Some(lines(&text.lines)), None),
                Chapter::List(rows) => (None, Some(list(rows))),
            };
            object! { "is": "help", "title": "Help", "tabs": it.titles.to_vec(), "open": it.open, "text": text, "list": rows }
        }
        Layer::WorldMap(it) => {
            let places =
                all(&it.places, |(at, look)| object! { "at": square(*at), "icon": icon(look) });
            let me = it.map.view.me();
            let you = (me.position().z == it.bounds[0].z)
                .then(|| object! { "at": square(me.position()), "icon": icon(me.look()) });
            object! { "is": "world", "you": you, "title": it.title.as_str(), "bounds": all(&it.bounds, |it| square(*it)), "places": places, "list": list(&it.list) }
        }
        Layer::Recall(it) => {
            let turn = |it: PastTurn| {
                let mark = it
                    .mark
                    .map(|(glyph, shade)| object! { "glyph": glyph.to_string(), "colour": colour(shade) });
                object! { "health": it.health, "colour": colour(it.colour), "mark": mark }
            };
            let turns = all(&it.turns, |it| it.map(turn).into());
            object! { "is": "recall", "heading": line(&it.heading), "turns": turns, "chosen": it.chosen, "next": line(&it.next) }
        }
        Layer::Offer(text) => object! { "is": "offer", "title": "", "text": lines(text) },
        Layer::Ending(it) => {
            let text = lines(&[it.summary.clone(), it.story.clone()].concat());
            object! { "is": "ending", "title": it.title.as_str(), "text": text, "list": list(&it.list) }
        }
        Layer::Notice(title, text) => {
            object! { "is": "notice", "title": title.as_str(), "text": lines(text) }
        }
    }
}
