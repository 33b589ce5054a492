//! A player of drawn scenes, who presses keys and remembers what they have seen.

use std::sync::LazyLock;

use undelve_core::assist::{Activity, PlayerMemory, Stop, Task, risk};
use undelve_core::testkit::{Scenario, play, told};
use undelve_core::{Action, GameState, HeroId, Point, Ruleset, View, standard, try_step};

pub fn ruleset_with(changes: &str) -> Ruleset {
    let sources = standard::sources().with("scene.toml", include_str!("scene.toml"));
    Ruleset::new(&sources.with("changes.toml", changes), &standard::registry()).unwrap()
}

pub static RULESET: LazyLock<Ruleset> = LazyLock::new(|| ruleset_with(""));
/// With no switch on, as in a log of the first release.
pub static RELEASED: LazyLock<Ruleset> = LazyLock::new(|| ruleset_with("rules.switches = []"));

pub fn scene(drawing: &str) -> Scenario {
    scene_of(&RULESET, drawing)
}

pub fn scene_of(ruleset: &Ruleset, drawing: &str) -> Scenario {
    let keys = [
        ('}', "lava"),
        ('~', "deep-water"),
        (':', "chasm"),
        (',', "test-coals"),
        ('_', "lowered-spikes"),
        ('^', "spikes"),
        ('"', "test-nettles"),
        ('G', "portcullis"),
        ('D', "locked-door"),
        ('d', "dummy"),
        ('z', "skeleton"),
        ('m', "lantern-moth"),
        ('O', "boulder"),
    ];
    keys.into_iter().fold(Scenario::new(ruleset, drawing), |it, (key, names)| it.key(key, names))
}

#[derive(Clone, Debug)]
pub struct Player {
    pub state: GameState,
    pub view: View,
    pub memory: PlayerMemory,
    /// The actions of the last key.
    pub played: Vec<String>,
    /// All that the hero was told in them.
    pub told: Vec<String>,
}

impl Player {
    pub fn of(scenario: &Scenario) -> Self {
        Self::new(scenario.start())
    }

    pub fn new(state: GameState) -> Self {
        let (view, mut memory) = (state.view(HeroId::FIRST).unwrap(), PlayerMemory::default());
        memory.note(&view);
        Self { state, view, memory, played: Vec::new(), told: Vec::new() }
    }

    /// Takes actions written as in a log.
    #[track_caller]
    pub fn play(&mut self, actions: &str) -> &mut Self {
        self.told.clear();
        for action in actions.split(';') {
            self.arrive(play(&self.state, action));
        }
        self
    }

    #[track_caller]
    pub fn act(&mut self, action: Action) {
        self.played.push(action.to_string());
        let next = try_step(&self.state, action.clone());
        self.arrive(next.unwrap_or_else(|why| panic!("{action}: {why}\n{:?}", self.view)));
    }

    #[track_caller]
    pub fn press(&mut self, task: Task) -> Stop {
        let mut activity = Activity::new(task);
        (self.played, self.told) = Default::default();
        loop {
            match activity.next(&self.view, &mut self.memory) {
                Ok(action) => self.act(action),
                Err(stop) => return stop,
            }
        }
    }

    #[track_caller]
    pub fn explore(&mut self) -> String {
        self.press(Task::EXPLORE).to_string()
    }

    #[track_caller]
    pub fn rest(&mut self) -> String {
        self.press(Task::Rest).to_string()
    }

    /// The question before an action.
    pub fn asks(&self, action: &str) -> Option<String> {
        risk(&self.view, &action.parse().unwrap()).map(|it| it.to_string())
    }

    pub fn afflict(&mut self, condition: &str, turns: u32) -> &mut Self {
        self.afflict_at(self.at(), condition, turns)
    }

    pub fn afflict_at(&mut self, at: Point, condition: &str, turns: u32) -> &mut Self {
        let effect = format!(r#"{{"effect":"afflict","condition":"{condition}","turns":{turns}}}"#);
        self.play(&format!("host {at} {effect}"))
    }

    pub fn hurt(&mut self, amount: i32) -> &mut Self {
        self.play(&format!(r#"host {} {{"effect":"harm","amount":{amount}}}"#, self.at()))
    }

    pub fn at(&self) -> Point {
        self.view.position()
    }

    pub fn wounds(&self) -> i32 {
        self.view.me().max_health() - self.view.me().health()
    }

    pub fn holds(&self, kind: &str) -> usize {
        self.view.pack().iter().filter(|it| it.kind() == kind).count()
    }

    pub fn was_told(&self, words: &str) -> bool {
        self.told.iter().any(|it| it.contains(words))
    }

    fn arrive(&mut self, state: GameState) {
        self.told.extend(told(&state));
        self.view = state.view(HeroId::FIRST).unwrap();
        self.memory.note(&self.view);
        self.state = state;
    }
}

pub const EXPLORED: &str = "You have explored all that you can reach here.";
