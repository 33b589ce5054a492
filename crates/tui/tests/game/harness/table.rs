//! Games for the screens to show: scenarios drawn as maps, behind a [`Game`] that the test controls.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;
use std::sync::LazyLock;

use serde_json::{Value, json};
use undelve_core::testkit::Scenario;
use undelve_core::{Action, GameState, HeroId, Ruleset, View, standard, try_step};
use undelve_ui::screens::Play;
use undelve_ui::session::{NewGame, Phase, Session, Solo, Update};
use undelve_ui::{Result, Ui};

use super::Driver;

pub const HALL: &str = "
    #################
    #.......#.......#
    #..*....#...>...#
    #...@...+.......#
    #.......#.......#
    #.....d.#...^...#
    #################";

pub fn scenario(drawing: &str) -> Scenario {
    static RULESET: LazyLock<Ruleset> = LazyLock::new(|| {
        let sources = standard::sources().with("pinned.toml", include_str!("pinned.toml"));
        Ruleset::new(&sources, &standard::registry()).unwrap_or_else(|error| panic!("{error}"))
    });
    let keys = [
        ('d', "dummy"),
        ('*', "pebble"),
        ('^', "snare"),
        ('_', "doom"),
        (':', "chasm"),
        ('~', "deep-water"),
    ];
    keys.into_iter()
        .fold(Scenario::new(&RULESET, drawing).wearing("broom"), |it, (symbol, name)| {
            it.key(symbol, name)
        })
}

/// A new game as the settings have it, but with a town that kills, and no recall.
pub fn deadly_game(ui: &mut Ui) -> Play<Solo> {
    let changes = "recall.turns = 0\nterrain.street.underfoot = { effect = 'harm', amount = 1000 }";
    let folder = ui.home.keys_file().with_file_name("mod");
    std::fs::create_dir(&folder).unwrap();
    std::fs::write(folder.join("deadly.toml"), changes).unwrap();
    Play::new(NewGame { content: Some(folder), ..NewGame::default() }.begin(ui).unwrap(), ui)
}

/// The facts of a race that is well under way.
pub fn race() -> Value {
    let standing = |name, fame, own| json!({"name": name, "colour": "#80c0ff", "fame": fame, "own": own, "has_stone": false, "beaten": false});
    json!({
        "leaderboard": {"standings": [standing("Mab", 41, false), standing("us", 17, true), standing("Odo", 9, false)], "stone": "unclaimed"},
        "whereabouts": {"name": "the Cellars", "biome": "level"},
        "quests": [{"giver": "Tam", "giver_at": "1,1,0", "text": "Fetch a pebble.", "stage": "accepted", "fame": 5, "coins": 20}],
        "recipes": {"tonic": ["pebble"]},
    })
}

/// A game, and what has been asked of it.
pub struct Table {
    pub state: GameState,
    /// The actions that were accepted.
    pub played: Vec<String>,
    pub news: VecDeque<Update>,
    pub phase: Phase,
    /// While this is set, actions wait in it for [`Table::answer`].
    pub unanswered: Option<VecDeque<Action>>,
    /// Facts that every view has, in place of its own.
    facts: Option<Value>,
}

#[derive(Clone)]
pub struct Shared(pub Rc<RefCell<Table>>);

impl Table {
    pub fn view(&self) -> View {
        self.with_facts(self.state.view(HeroId::FIRST).unwrap())
    }

    pub fn answer(&mut self, action: Action) {
        self.phase = Phase::Ready;
        match try_step(&self.state, action.clone()) {
            Ok(next) => {
                self.state = next;
                self.played.push(action.to_string());
                self.news.push_back(self.view().into());
            }
            Err(why) => self.news.push_back(Update::Rejected(why)),
        }
    }

    fn with_facts(&self, view: View) -> View {
        let Some(facts) = &self.facts else { return view };
        let mut json = serde_json::to_value(view).unwrap();
        json["present"][1]["facts"] = facts.clone();
        serde_json::from_value(json).unwrap()
    }
}

impl Shared {
    pub fn new(state: GameState, facts: Option<Value>) -> Self {
        let news = [Update::Catalogue(state.ruleset().catalogue().into())].into();
        let mut table =
            Table { state, played: Vec::new(), news, phase: Phase::Ready, unanswered: None, facts };
        table.news.push_back(table.view().into());
        Self(Rc::new(RefCell::new(table)))
    }

    pub fn drive(&self, prepare: impl FnOnce(&mut Ui)) -> Driver {
        Driver::new(|ui| {
            prepare(ui);
            Play::new(self.clone(), ui)
        })
    }

    /// The accepted actions since this was last asked.
    pub fn played(&self) -> String {
        std::mem::take(&mut self.0.borrow_mut().played).join("; ")
    }
}

pub fn play(scenario: Scenario) -> (Driver, Shared) {
    let game = Shared::new(scenario.start(), None);
    (game.drive(|_| ()), game)
}

impl Session for Shared {
    fn update(&mut self, _: &mut Ui) -> Result<Option<Update>> {
        Ok(self.0.borrow_mut().news.pop_front())
    }

    fn send(&mut self, action: Action) -> Result<()> {
        let table = &mut *self.0.borrow_mut();
        match &mut table.unanswered {
            Some(waiting) => {
                waiting.push_back(action);
                table.phase = Phase::Busy;
            }
            None => table.answer(action),
        }
        Ok(())
    }

    fn phase(&self) -> Phase {
        self.0.borrow().phase.clone()
    }

    fn past(&mut self, turns_ago: u32) -> Option<View> {
        let table = self.0.borrow();
        table.state.view_at(HeroId::FIRST, turns_ago).map(|it| table.with_facts(it))
    }
}
