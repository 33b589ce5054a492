//! What a line of input asks for.

use undelve_core::assist::Task;
use undelve_core::content::Stairs;
use undelve_core::{Action, Direction, Game};

use super::script::Line;

/// The words that a log has besides actions, so that one can be piped in as it is.
const FORMAT: [&str; 7] = ["undelve-log", "seed", "fork", "start", "check", "note", "with"];

/// How each line is written and what it does, for `help`.
pub const WORDS: &[(&str, &str)] = &[
    ("n ne e se s sw w nw", "step, attack a foe or open a door"),
    ("wait, up, down, take", "pass a turn, take the stairs, or pick something up"),
    ("recall TURNS, rewind TURNS", "take time back, with a potion or an hourglass"),
    ("actions [WORD]", "list what else you can do now, as you would type it"),
    ("explore, rest, run DIRECTION", "keep going until there is a reason to stop"),
    ("fight", "strike, shoot at or approach the nearest foe"),
    ("go THING, go X,Y,Z, go up, go down", "travel to something in view, a square or the stairs"),
    ("look", "where you are, and all that is in view"),
    ("look THING, look DIRECTION, look @SLOT", "examine"),
    ("around", "how far you can walk in each direction"),
    ("map", "what is near you, drawn in characters"),
    ("me, pack, party, goal", "your sheet, your things, your companions, and what you are to do"),
    ("past TURNS", "what you saw that many turns ago"),
    ("help NAME", "explain a creature, an item, a trait or a terrain"),
    ("quit", "save and leave, as the end of input does"),
];

/// What a line asks for.
#[derive(Debug, PartialEq)]
pub enum Request {
    Nothing,
    Act(Action),
    Fight,
    Begin(Task),
    /// Travel to whatever these words name.
    Go(String),
    Ask(Question),
    Quit,
}

/// Something that can be told without using a turn.
#[derive(Debug, PartialEq)]
pub enum Question {
    Look,
    Examine(String),
    Around,
    Map,
    Me,
    Pack,
    Party,
    Goal,
    /// One of the game's pages, by its place among them.
    Page(usize),
    Actions(String),
    Past(u32),
    Help,
    Explain(String),
}

impl Request {
    /// `gather` says whether exploring picks things up.
    pub fn read(line: &Line, gather: bool, game: &Game) -> Result<Self, String> {
        let text = line.text.split('#').next().unwrap_or_default().trim();
        let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
        let (word, rest) = (word.to_lowercase(), rest.trim().to_lowercase());
        let page = game.pages().iter().position(|it| rest.is_empty() && it.names.contains(&word));
        if let Some(place) = page {
            return Ok(Self::Ask(Question::Page(place)));
        }
        let usage = |form| format!("write this as: {form}");
        Ok(match (word.as_str(), rest.as_str()) {
            (word, _) if word.is_empty() || FORMAT.contains(&word) => Self::Nothing,
            _ if line.cut && !line.text.contains('#') => return Err("the line is too long".into()),
            _ if text.contains('\0') => {
                return Err("this is UTF-16 without a byte-order mark; save it as UTF-8".into());
            }
            ("quit" | "exit" | "save", "") => Self::Quit,
            ("explore", "") => Self::Begin(Task::Explore { gather }),
            ("undo", "") if game.ruleset().is_ok_and(|it| it.content().recall_cost().is_none()) => {
                Self::Act(Action::Recall(1))
            }
            ("fight", "") => Self::Fight,
            ("rest", "") => Self::Begin(Task::Rest),
            ("run", way) => {
                Self::Begin(Task::Run(direction(way).ok_or_else(|| usage("run DIRECTION"))?))
            }
            ("go", "") => return Err(usage("go THING, go X,Y,Z, go up or go down")),
            ("go", "up") => Self::Begin(Task::Climb(Stairs::Up)),
            ("go", "down") => Self::Begin(Task::Climb(Stairs::Down)),
            ("go", _) => Self::Go(rest),
            ("look" | "l" | "examine" | "x", "") => Self::Ask(Question::Look),
            ("look" | "l" | "examine" | "x", _) => Self::Ask(Question::Examine(rest)),
            ("around", "") => Self::Ask(Question::Around),
            ("map", "") => Self::Ask(Question::Map),
            ("me" | "status", "") => Self::Ask(Question::Me),
            ("pack" | "inventory" | "i", "") => Self::Ask(Question::Pack),
            ("party", "") => Self::Ask(Question::Party),
            ("goal", "") => Self::Ask(Question::Goal),
            ("actions", _) => Self::Ask(Question::Actions(rest)),
            ("past", turns) => {
                Self::Ask(Question::Past(turns.parse().map_err(|_| usage("past TURNS"))?))
            }
            ("help" | "?", "") => Self::Ask(Question::Help),
            ("help" | "?", _) => Self::Ask(Question::Explain(rest)),
            _ => match text.parse::<Action>().map_err(|why| why.to_string())? {
                action if action.is_play() => Self::Act(action),
                _ => return Err("that is for a host to do, and not for a player".into()),
            },
        })
    }

    /// Whether it has to wait until the hero is due.
    pub fn needs_turn(&self) -> bool {
        matches!(
            self,
            Self::Act(_)
                | Self::Fight
                | Self::Begin(_)
                | Self::Go(_)
                | Self::Ask(Question::Actions(_))
        )
    }
}

/// A direction, as a log writes it.
pub fn direction(word: &str) -> Option<Direction> {
    if let Ok(Action::Move(way)) = word.parse() { Some(way) } else { None }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Result<Request, String> {
        let game = Game::new("test", Default::default(), Default::default());
        Request::read(&Line { number: 1, text: text.into(), cut: false }, true, &game)
    }

    #[test]
    fn lines_are_read_as_a_log_has_them() {
        assert_eq!(read("NE  # go on"), Ok(Request::Act(Action::Move(Direction::NorthEast))));
        assert_eq!(read("check 00ff"), Ok(Request::Nothing));
        assert_eq!(read("Look\tRat"), Ok(Request::Ask(Question::Examine("rat".into()))));
        assert_eq!(read("run up"), Err("write this as: run DIRECTION".into()));
    }

    #[test]
    fn a_player_has_none_of_the_powers_of_a_host() {
        for line in ["pass", "leave", "join \"Ann\"", "hero 2 wait", "host 1,1,0 \"heal\""] {
            assert!(read(line).is_err_and(|why| why.contains("for a host")), "{line}");
        }
    }
}
