//! Everything that a key can be bound to. One table gives the defaults, `keys.toml` and help.

use std::collections::BTreeMap;

use serde::Deserialize;
use toml::Spanned;
use undelve_core::Direction::{
    self, East, North, NorthEast, NorthWest, South, SouthEast, SouthWest, West,
};
use undelve_core::content::Content;
use undelve_core::path::Corners;
use undelve_core::{Game, suggestion};

use super::event::Input;
use super::key::{Key, KeyCode};
use crate::error::line_at;

macro_rules! controls {
    ($($control:ident $name:literal $keys:literal $help:literal)*) => {
        /// What a key is for, during play.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Control {
            /// Step, attack or open a door.
            Move(Direction),
            /// Keep going until something is worth stopping for.
            Run(Direction),
            /// One of the game's keys for a verb, by its place among them.
            Verb(usize),
            /// One of the game's pages, by its place among them.
            Page(usize),
            $(#[doc = $help] $control,)*
        }

        const COMMANDS: &[(Control, &str, &str, &str)] =
            &[$((Control::$control, $name, $keys, $help)),*];
    };
}

controls! {
    Wait "wait" ". 5 s Begin" "Wait a turn"
    Rest "rest" "z" "Rest until healed"
    Explore "explore" "o 0" "Explore, picking things up on the way"
    Fight "fight" "Tab" "Attack the nearest foe, or step toward it"
    Descend "descend" ">" "Go down, by the nearest known stairs"
    Ascend "ascend" "<" "Go up, by the nearest known stairs"
    Travel "travel" "G _" "Travel to a place on the world map"
    Examine "examine" "x ;" "Examine; Enter travels to the cursor"
    Interact "interact" "e Space Enter" "Use what is here, or do what else you can"
    Take "take" "g ," "Pick up"
    Pack "pack" "i" "Open the pack"
    Again "again" "f" "Use or throw the same again"
    Equip "equip" "w" "Wear, wield or put away"
    Drop "drop" "d" "Drop"
    Recall "recall" "R" "Recall: look back in time, and go there"
    Rewind "rewind" "T" "Turn the hourglass: go back a few turns"
    Undo "undo" "Backspace" "Undo the last turn"
    Close "close" "c" "Close a door"
    Attack "attack" "A" "Attack in a direction, foe or not"
    Hero "hero" "@ C" "Your stats, conditions and gear"
    Map "map" "M" "World map"
    Messages "messages" "m Ctrl-p" "Earlier messages"
    Help "help" "? F1" "Help"
    Settings "settings" "=" "Settings"
    Menu "menu" "Esc" "A menu of these commands"
    Quit "quit" "Q" "Save and quit"
}

impl Control {
    /// Whether it leads to an action, and so needs a hero who is due. The rest only look.
    pub fn acts(self) -> bool {
        use Control::{Examine, Help, Hero, Map, Menu, Messages, Page, Quit, Settings};
        !matches!(self, Examine | Hero | Page(_) | Map | Messages | Help | Settings | Menu | Quit)
    }

    /// Whether a game's content gives it anything to do.
    fn is_of_use(self, content: &Content) -> bool {
        match self {
            Self::Recall => content.recall_turns() > 0,
            Self::Rewind => content.has_rewinds(),
            Self::Equip => content.prototypes().any(|it| it.slot().is_some()),
            Self::Close => content.terrains().any(|it| it.closes_to().is_some()),
            Self::Ascend | Self::Descend => content.terrains().any(|it| it.stairs().is_some()),
            _ => true,
        }
    }
}

/// Each direction's name, its keys for a step, and its keys for a run.
const WAYS: [(Direction, &str, &str, &str); 8] = [
    (North, "north", "k 8 Up", "K Shift-Up"),
    (NorthEast, "north-east", "u 9 PgUp", "U Shift-PgUp"),
    (East, "east", "l 6 Right", "L Shift-Right"),
    (SouthEast, "south-east", "n 3 PgDn", "N Shift-PgDn"),
    (South, "south", "j 2 Down", "J Shift-Down"),
    (SouthWest, "south-west", "b 1 End", "B Shift-End"),
    (West, "west", "h 4 Left", "H Shift-Left"),
    (NorthWest, "north-west", "y 7 Home", "Y Shift-Home"),
];

/// A control, and the keys that it has.
#[derive(Clone, Debug)]
pub struct Binding {
    pub control: Control,
    /// What `keys.toml` calls it.
    pub name: String,
    pub help: String,
    pub keys: Vec<Key>,
    /// Whether help and the menu of commands list it.
    listed: bool,
}

/// Which keys do what.
#[derive(Clone, Debug)]
pub struct Keymap(Vec<Binding>);

#[derive(Deserialize)]
#[serde(untagged, expecting = "write a key in quotes, or a list of them")]
enum Keys {
    One(String),
    Many(Vec<String>),
}

impl Keymap {
    /// A game's usual keys. Any of its own that are misspelt are left out, with a warning.
    pub fn new(game: &Game, warnings: &mut Vec<String>) -> Self {
        let mut bind = |control, name: &str, keys: &str, help: &str| {
            let keys = keys.split_whitespace().map(str::parse);
            let keys = keys.filter_map(|key| key.map_err(|why| warnings.push(why)).ok()).collect();
            let listed = !matches!(control, Control::Move(_) | Control::Run(_))
                && game.ruleset().is_ok_and(|it| control.is_of_use(it.content()));
            Binding { control, name: name.into(), help: help.into(), keys, listed }
        };
        let content =
            |holds: fn(&Content) -> bool| game.ruleset().is_ok_and(|it| holds(it.content()));
        let is_four_way = content(|it| it.diagonals() == Corners::NoDiagonals);
        // One key must not spend anything.
        let can_undo = content(|it| it.recall_turns() > 0 && it.recall_cost().is_none());
        let ways = || WAYS.into_iter().filter(|(way, ..)| !(is_four_way && way.is_diagonal()));
        let mut all = Vec::new();
        for &(control, name, keys, help) in COMMANDS {
            let keys = match control {
                Control::Undo if !can_undo => continue,
                Control::Undo if is_four_way => "u Backspace",
                _ => keys,
            };
            if control == Control::Again {
                let verbs = game.keys().iter().enumerate();
                all.extend(
                    verbs.map(|(n, it)| bind(Control::Verb(n), &it.name, &it.keys, &it.help)),
                );
            } else if control == Control::Map {
                let pages = game.pages().iter().enumerate();
                all.extend(
                    pages.map(|(n, it)| bind(Control::Page(n), &it.names[0], &it.keys, &it.help)),
                );
            }
            if control != Control::Again || game.keys().iter().any(|it| it.repeats) {
                all.push(bind(control, name, keys, help));
            }
        }
        for (way, name, keys, _) in ways() {
            all.push(bind(Control::Move(way), name, keys, &format!("Step or attack {name}")));
        }
        for (way, name, _, keys) in ways() {
            all.push(bind(Control::Run(way), &format!("run-{name}"), keys, &format!("Run {name}")));
        }
        // The game's own commands take their keys and their names from any others.
        let is_own = |it: &Binding| matches!(it.control, Control::Verb(_) | Control::Page(_));
        for own in all.clone().iter().filter(|it| is_own(it)) {
            all.retain(|it| is_own(it) || it.name != own.name);
            let others = all.iter_mut().filter(|it| it.control != own.control);
            others.for_each(|it| it.keys.retain(|key| !own.keys.contains(key)));
        }
        Self(all)
    }

    /// These keys, changed by lines such as `explore = ["x", "0"]`. A key that is given to one
    /// control is taken from the one that had it. A command that is misspelt, or a later
    /// release's, is only `skipped`.
    ///
    /// # Errors
    /// With the line and the cause of any other mistake.
    pub fn changed(&self, toml: &str, skipped: &mut Vec<String>) -> Result<Self, String> {
        let fault = |at, cause: &str| format!("line {}: {cause}", line_at(toml, at));
        let changes: BTreeMap<Spanned<String>, Keys> =
            toml::from_str(toml).map_err(|error| fault(error.span(), error.message()))?;
        let (mut keymap, mut given) = (self.clone(), Vec::new());
        for (name, keys) in changes {
            let fault = |cause: String| fault(Some(name.span()), &cause);
            let name = name.as_ref();
            let Some(place) = keymap.0.iter().position(|it| it.name == *name) else {
                let names = keymap.0.iter().map(|it| it.name.as_str());
                skipped.push(fault(format!("{name:?} is no command{}", suggestion(name, names))));
                continue;
            };
            let keys = match keys {
                Keys::One(key) => vec![key],
                Keys::Many(keys) => keys,
            };
            let keys: Vec<Key> =
                keys.iter().map(|it| it.parse()).collect::<Result<_, _>>().map_err(fault)?;
            for key in &keys {
                if given.contains(key) || ['c', 'l', 'z'].map(Key::ctrl).contains(key) {
                    return Err(fault(format!("{key} already has a use")));
                }
                given.push(*key);
            }
            keymap.0.iter_mut().for_each(|it| it.keys.retain(|key| !keys.contains(key)));
            keymap.0[place].keys = keys;
        }
        Ok(keymap)
    }

    /// Every binding, as `keys.toml` would give it.
    pub fn to_toml(&self) -> String {
        let line = |it: &Binding| {
            let keys = toml::Value::from(it.keys.iter().map(Key::to_string).collect::<Vec<_>>());
            format!("{:<36}# {}\n", format!("{} = {keys} ", it.name), it.help)
        };
        self.0.iter().map(line).collect()
    }

    /// What an input is bound to.
    pub fn control(&self, input: Input) -> Option<Control> {
        let key = input.key()?;
        self.0.iter().find(|it| it.keys.contains(&key)).map(|it| it.control)
    }

    /// The keys of a control, the usual one first.
    pub fn keys(&self, control: Control) -> &[Key] {
        self.0.iter().find(|it| it.control == control).map_or(&[], |it| &it.keys)
    }

    /// The name of a control's usual key.
    pub fn label(&self, control: Control) -> String {
        self.keys(control).first().map_or_else(|| "(no key)".into(), Key::to_string)
    }

    /// A short name for the keys that step: "Arrows", unless they have been given other work.
    pub fn steps_label(&self) -> String {
        use KeyCode::{Down, Left, Right, Up};
        let ways = [(West, Left), (South, Down), (North, Up), (East, Right)];
        let has =
            |(way, code)| self.keys(Control::Move(way)).iter().any(|it| it.bare() == Some(code));
        if ways.into_iter().all(has) {
            return "Arrows".into();
        }
        ways.map(|(way, _)| self.label(Control::Move(way))).join("/")
    }

    /// The control that `keys.toml` calls by a name.
    pub fn named(&self, name: &str) -> Option<Control> {
        self.0.iter().find(|it| it.name == name).map(|it| it.control)
    }

    /// The bindings that the game has a use for, less steps and runs.
    pub fn commands(&self) -> impl Iterator<Item = &Binding> {
        self.0.iter().filter(|it| it.listed)
    }
}

#[cfg(test)]
mod tests {
    use undelve_core::game::VerbKey;
    use undelve_core::{Registry, Sources};

    use super::*;

    fn usual() -> Keymap {
        with_content("recall.turns = 9")
    }

    fn with_content(toml: &str) -> Keymap {
        let content =
            format!("terrain.floor = {{}}\ncreature.hero = {{}}\ntags.potion = ''\n{toml}");
        let game = Game::new("test", Registry::new(), Sources::new().with("game.toml", &content));
        Keymap::new(&game.with_key(VerbKey::new("toss", "t").repeatable()), &mut Vec::new())
    }

    #[test]
    fn undo_has_keys_only_where_it_is_free_and_takes_u_from_a_missing_diagonal() {
        let undo = |toml| with_content(toml).label(Control::Undo);
        assert_eq!(undo("recall = { turns = 9, cost = 'potion' }"), "(no key)");
        assert_eq!(undo("recall.unlimited = true"), "Backspace");
        assert_eq!(undo("recall.unlimited = true\nrules.diagonals = 'none'"), "u");
        assert!(with_content("rules.diagonals = 'none'").keys(Control::Move(SouthWest)).is_empty());
    }

    #[test]
    fn a_games_own_key_is_taken_from_the_usual_command() {
        let game = Game::new("test", Registry::new(), Sources::new());
        let mut warnings = Vec::new();
        let keymap = Keymap::new(&game.with_key(VerbKey::new("zap", "x Ctl-x")), &mut warnings);
        assert_eq!(keymap.control(Input::Key('x'.into())), Some(Control::Verb(0)));
        assert_eq!(keymap.label(Control::Examine), ";");
        assert!(matches!(&warnings[..], [only] if only.starts_with("\"Ctl-x\" is not a key")));
    }

    #[test]
    fn the_defaults_are_a_valid_file_with_no_key_twice() {
        let written = usual().to_toml();
        assert_eq!(usual().changed(&written, &mut Vec::new()).unwrap().to_toml(), written);
        for (control, _, keys, _) in COMMANDS {
            assert_eq!(usual().keys(*control).len(), keys.split(' ').count());
        }
    }

    #[test]
    fn a_key_moves_to_its_new_control_and_an_unknown_command_is_skipped() {
        let mut skipped = Vec::new();
        let keymap = usual().changed("explore = 'x'\nexplor = 'o'", &mut skipped).unwrap();
        assert_eq!(skipped, ["line 2: \"explor\" is no command; did you mean \"explore\"?"]);
        assert_eq!(keymap.control(Input::Key('x'.into())), Some(Control::Explore));
        assert_eq!(keymap.control(Input::Key('o'.into())), None);
        assert_eq!(keymap.label(Control::Examine), ";");
    }

    #[test]
    fn mistakes_are_named_with_their_line() {
        let error = |toml| usual().changed(toml, &mut Vec::new()).unwrap_err();
        assert!(error("rest = 'zz'").starts_with("line 1: \"zz\" is not a key"));
        assert_eq!(error("drop = 'p'\nrest = 'p'"), "line 2: p already has a use");
        assert_eq!(error("\n\nrest = 5"), "line 3: write a key in quotes, or a list of them");
    }
}
