//! Small worlds drawn as text.

#![expect(clippy::panic, reason = "a test fails by panicking")]

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::extend::NewHero;
use crate::state::Game;
use crate::world::Era;
use crate::{
    Action, Fault, GameState, HeroId, Point, Ruleset, Setup, Size, WorldBuilder, event, try_step,
};

/// A world drawn as text, one drawing for each layer.
///
/// `@` is the hero, and `2`, `3` and `4` are teammates; none of them has a kit. `#`, `.`, `+`, `<` and
/// `>` are the terrains `wall`, `floor`, `door`, `stairs-up` and `stairs-down`. Give any character
/// a meaning with [`Scenario::key`]. No feature is built, so dormant subsystems stay so.
#[derive(Clone, Debug)]
pub struct Scenario {
    ruleset: Ruleset,
    setup: Setup,
    layers: Vec<Vec<Vec<char>>>,
    legend: BTreeMap<char, String>,
    /// Each item, and whether it is worn.
    outfit: Vec<(String, bool)>,
}

impl Scenario {
    /// A scenario of one layer. Indentation and blank lines are ignored.
    pub fn new(ruleset: &Ruleset, drawing: &str) -> Self {
        let legend = [
            ('#', "wall"),
            ('.', "floor"),
            ('+', "door"),
            ('<', "stairs-up"),
            ('>', "stairs-down"),
        ];
        let legend = legend.into_iter().map(|(symbol, name)| (symbol, name.into())).collect();
        let (ruleset, setup) = (ruleset.clone(), Setup::seed(0));
        Self { ruleset, setup, layers: Vec::new(), legend, outfit: Vec::new() }.above(drawing)
    }

    /// Adds a layer below the others.
    #[must_use]
    pub fn above(mut self, drawing: &str) -> Self {
        let rows = drawing.lines().map(str::trim).filter(|row| !row.is_empty());
        self.layers.push(rows.map(|row| row.chars().collect()).collect());
        self
    }

    /// Says what a character stands for: terrain and prototypes, separated by spaces. Without a
    /// terrain, it has that of `.`. A hero's character can be given a meaning too.
    #[must_use]
    pub fn key(mut self, symbol: char, names: &str) -> Self {
        self.legend.insert(symbol, names.into());
        self
    }

    /// Takes the seed and the memories from a setup.
    #[must_use]
    pub fn setup(self, setup: Setup) -> Self {
        Self { setup, ..self }
    }

    /// Puts an item in the first hero's pack.
    #[must_use]
    pub fn carrying(mut self, kind: &str) -> Self {
        self.outfit.push((kind.into(), false));
        self
    }

    /// Has the first hero wear or wield an item.
    #[must_use]
    pub fn wearing(mut self, kind: &str) -> Self {
        self.outfit.push((kind.into(), true));
        self
    }

    /// The first square drawn with a character.
    ///
    /// # Panics
    /// If there is none.
    #[track_caller]
    pub fn at(&self, symbol: char) -> Point {
        let Some((at, _)) = self.squares().find(|(_, drawn)| *drawn == symbol) else {
            panic!("the scenario has no {symbol:?}")
        };
        at
    }

    /// Begins the game.
    ///
    /// # Panics
    /// If the drawing cannot be built.
    #[track_caller]
    pub fn start(&self) -> GameState {
        self.start_with(|_| Ok(()))
    }

    /// Begins the game, once `prepare` has changed the drawn world. Heroes join after that.
    ///
    /// # Panics
    /// If the drawing cannot be built, or `prepare` fails.
    #[track_caller]
    pub fn start_with(
        &self,
        prepare: impl FnOnce(&mut WorldBuilder) -> Result<(), Fault>,
    ) -> GameState {
        match self.build(prepare) {
            Ok(state) => state,
            Err(why) => panic!("the scenario cannot be built: {why}"),
        }
    }

    fn build(
        &self,
        prepare: impl FnOnce(&mut WorldBuilder) -> Result<(), Fault>,
    ) -> Result<GameState, Box<dyn std::error::Error>> {
        let longest = |lengths: &mut dyn Iterator<Item = usize>| lengths.max().unwrap_or(0) as u32;
        let width = longest(&mut self.layers.iter().flatten().map(Vec::len));
        let height = longest(&mut self.layers.iter().map(Vec::len));
        let size = Size::new(width, height, self.layers.len() as u32)?;
        let mut site =
            WorldBuilder::new(&self.ruleset, self.setup.clone().without_heroes().size(size));
        for (at, symbol) in self.squares() {
            let names = match self.legend.get(&symbol) {
                None if !"@234".contains(symbol) => {
                    return Err(format!("{symbol:?} has no key").into());
                }
                names => names.into_iter().flat_map(|names| names.split_whitespace()),
            };
            let (terrains, kinds): (Vec<_>, _) =
                names.partition(|it| site.content().terrain(it).is_some());
            site.set_terrain(at, terrains.first().copied().unwrap_or(&self.legend[&'.']))?;
            kinds.into_iter().try_for_each(|kind| site.spawn(kind, at).map(|_| ()))?;
        }
        for (symbol, name) in
            [('@', None), ('2', Some("Second")), ('3', Some("Third")), ('4', Some("Fourth"))]
        {
            let at = self.squares().find(|(_, drawn)| *drawn == symbol).map(|(at, _)| at);
            site.heroes.extend(at.map(|_| NewHero { name: name.map(Into::into), kit: None, at }));
        }
        prepare(&mut site)?;
        let mut outfitted = Ok(());
        let state = site.begin_after(|world| {
            let Some((hero, at)) = world.hero(HeroId::FIRST).map(|it| (it.id(), it.position()))
            else {
                return;
            };
            world.setting_mut().start = at;
            outfitted = self.outfit.iter().try_for_each(|(kind, worn)| {
                let item = world.spawn_in(kind, hero, Era::Creation)?;
                if *worn { world.wear(item) } else { Ok(()) }
            });
        })?;
        outfitted?;
        Ok(state)
    }

    fn squares(&self) -> impl Iterator<Item = (Point, char)> {
        (0..).zip(&self.layers).flat_map(|(z, rows)| {
            (0..).zip(rows).flat_map(move |(y, row)| {
                (0..).zip(row).map(move |(x, c)| (Point::new(x, y, z), *c))
            })
        })
    }
}

impl GameState {
    /// The same state with its next rolls fixed, each clamped to the range that is rolled. A
    /// [chance](crate::Dice::chance) comes true on 1 and fails on 100.
    #[must_use]
    pub fn with_rolls(&self, rolls: impl IntoIterator<Item = i32>) -> Self {
        let mut now = self.world().clone();
        now.setting_mut().script = rolls.into_iter().collect();
        Self(Arc::new(Game { now: Arc::new(now), ..(*self.0).clone() }))
    }
}

/// Takes actions written as in a log, separated by `;` or line breaks.
///
/// # Panics
/// If one is misspelt or rejected, if a behaviour faults, or if an invariant breaks.
#[track_caller]
pub fn play(state: &GameState, actions: &str) -> GameState {
    let mut state = state.clone();
    for line in actions.split([';', '\n']).filter(|line| !line.trim().is_empty()) {
        match checked_step(&state, line) {
            Ok(next) => state = next,
            Err(why) => panic!("{:?} failed: {why}\n{state:?}", line.trim()),
        }
    }
    state
}

fn checked_step(state: &GameState, line: &str) -> Result<GameState, Box<dyn std::error::Error>> {
    let next = try_step(state, line.parse::<Action>()?)?;
    if let Some(fault) = next.report().all::<event::Faulted>().next() {
        return Err(format!("{} faulted: {}", fault.behaviour, fault.cause).into());
    }
    next.check_invariants()?;
    Ok(next)
}

/// The sentences that the first hero was told in the last step.
pub fn told(state: &GameState) -> Vec<String> {
    let notices = state.report().notices.iter().filter(|(hero, _)| *hero == HeroId::FIRST);
    notices.map(|(_, it)| it.text().to_owned()).filter(|text| !text.is_empty()).collect()
}
