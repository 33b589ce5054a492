//! Words for actions, so that any verb of any content can be offered with no code of its own.

use undelve_core::assist::{EchoPath, preserved};
use undelve_core::show::{Line, capital, line, palette, prose, words};
use undelve_core::{Action, Arg, Command, Point, Slot};

use super::{Describer, bearing};

/// The game's own verb in an action.
pub fn verb_of(action: &Action) -> Option<&str> {
    if let Action::Do(command) = action { Some(command.verb()) } else { None }
}

/// The square that an action is aimed at.
pub fn aim_of(action: &Action) -> Option<Point> {
    if let Action::Do(command) = action { command.aim() } else { None }
}

impl Describer<'_> {
    /// An action in a few words, less the item that it is about: "Drink", "Put in the bag".
    pub fn verb(&self, action: &Action) -> String {
        let weapon = |slot: &Slot| self.view.item(*slot).and_then(|it| it.slot()) == Some("weapon");
        match action {
            Action::Equip(slot) => if weapon(slot) { "Wield" } else { "Wear" }.into(),
            Action::Unequip(slot) => if weapon(slot) { "Put away" } else { "Take off" }.into(),
            Action::Drop(_) => "Drop".into(),
            Action::Stow(_, Some(bag)) => format!("Put in {}", self.held(*bag)),
            Action::Stow(_, None) => "Take out".into(),
            Action::Give(_, way) => format!("Give to {}", self.at(self.view.position().step(*way))),
            Action::Do(command) => {
                let own = command.slot().map(Arg::Slot);
                let aimed = usize::from(own.is_some() && command.aim().is_some());
                let args = &command.args()[..command.args().len() - aimed];
                let args = args
                    .iter()
                    .filter(|it| Some(*it) != own.as_ref())
                    .map(|it| self.arg(command, it));
                let verb = capital(&self.verb_name(command.verb()));
                let parts: Vec<_> = [verb].into_iter().chain(args).collect();
                parts.join(" ")
            }
            other => capital(&other.to_string()),
        }
    }

    /// What the player knows a verb as.
    pub fn verb_name(&self, verb: &str) -> String {
        let key = self.game.keys().iter().find(|it| it.verb == verb);
        words(key.map_or(verb, |it| &it.word))
    }

    /// An action in full: "Throw the murky potion".
    pub fn action(&self, action: &Action) -> String {
        match action.slot() {
            Some(slot) => {
                let items =
                    |it: &Command| it.args().iter().filter(|it| matches!(it, Arg::Slot(_))).count();
                let with =
                    if matches!(action, Action::Do(it) if items(it) > 1) { " with" } else { "" };
                format!("{}{with} {}", self.verb(action), self.held(slot))
            }
            None => self.verb(action),
        }
    }

    /// What is known to come through a recall or a rewind.
    pub fn going_back(&self) -> Vec<Line> {
        let kept =
            preserved(self.view).into_iter().map(|(name, _)| format!("Stays as it is now: {name}"));
        let echo = self
            .view
            .fact::<EchoPath>()
            .map(|_| line("Your echo retraces your steps", palette::TIME));
        kept.map(|it| line(it, palette::GOLD)).chain(echo).collect()
    }

    /// What the content says of a command's verb.
    pub fn verb_help(&self, command: &Command) -> Vec<Line> {
        let entry = self.catalogue.get("verb", command.verb());
        entry.into_iter().flat_map(|it| prose(&it.description, palette::TEXT)).collect()
    }

    fn arg(&self, command: &Command, arg: &Arg) -> String {
        let here = self.view.position();
        let placed = |at: Point| format!("{} ({})", self.at(at), bearing(here, at));
        match arg {
            Arg::Slot(slot) => self.held(*slot),
            Arg::Direction(way) => placed(here.step(*way)),
            Arg::Square(at) => placed(*at),
            Arg::Name(name) => {
                let look = self.catalogue.get("item", name).and_then(|it| it.look.as_ref());
                let label = self.view.label(command.verb(), name);
                label.or_else(|| Some(look?.counted(1))).unwrap_or_else(|| words(name))
            }
            Arg::Number(n) => n.to_string(),
            _ => String::new(),
        }
    }

    fn held(&self, slot: Slot) -> String {
        self.view.item(slot).map_or_else(|| "it".into(), |it| it.look().definite())
    }

    fn at(&self, at: Point) -> String {
        self.view.top(at).map_or_else(|| "the dark".into(), |it| it.definite())
    }
}
