//! Generated play, and checking a property over every step of it.

use std::cell::Cell;
use std::fmt;
use std::sync::Arc;

use proptest::strategy::{NewTree, Strategy, ValueTree};
use proptest::test_runner::TestRunner;

use super::generate::arbitrary_action;
use super::shrinking::Shrinking;
use super::{Case, Failure, Verdict, laws};
use crate::bot::Bot;
use crate::{Action, Dice, GameState, HeroId, step, try_step};

type MakeBot = dyn Fn(u64) -> Box<dyn Bot + Send> + Send + Sync;

/// How to generate play: where it starts, how long it runs, and how actions are chosen.
///
/// It is seeded, so a check gives the same result every time. It is also a proptest strategy for
/// [`Case`]s, which shrink by dropping actions and straightening walks.
#[derive(Clone)]
pub struct Walk {
    starts: Vec<GameState>,
    length: u32,
    runs: u32,
    seed: u64,
    arbitrary: i32,
    weights: Arc<dyn Fn(&Action) -> u32 + Send + Sync>,
    guide: Option<(Arc<MakeBot>, i32)>,
    public: Vec<String>,
}

impl Walk {
    /// 32 runs of 40 legal actions from one state.
    pub fn new(start: GameState) -> Self {
        let weights =
            Arc::new(|action: &Action| if matches!(action, Action::Drop(_)) { 1 } else { 3 });
        Self {
            starts: vec![start],
            length: 40,
            runs: 32,
            seed: 0,
            arbitrary: 0,
            weights,
            guide: None,
            public: Vec::new(),
        }
    }

    /// Also starts from these states.
    #[must_use]
    pub fn also_from(mut self, starts: impl IntoIterator<Item = GameState>) -> Self {
        self.starts.extend(starts);
        self
    }

    /// Also starts from every 50th state of a bot's game, played from the start added last for at most
    /// `actions`. Random play seldom gets far, so this is how to reach a game's depths.
    #[must_use]
    pub fn along(self, bot: &mut dyn Bot, actions: u32) -> Self {
        let next = |state: &GameState| {
            let view = state.view(*state.due().first()?)?;
            Some(step(state, bot.choose(&view)))
        };
        let game =
            std::iter::successors(self.starts.last().cloned(), next).take(actions as usize + 1);
        self.also_from(game.step_by(50).skip(1).filter(|state| !state.is_over()))
    }

    /// Tells [the laws](Walk::check_laws) that everyone may know where things with this tag are.
    #[must_use]
    pub fn public(mut self, tag: &str) -> Self {
        self.public.push(tag.into());
        self
    }

    /// How many actions a run has, unless the game ends first.
    #[must_use]
    pub fn length(self, length: u32) -> Self {
        Self { length, ..self }
    }

    /// How many runs a check makes.
    #[must_use]
    pub fn runs(self, runs: u32) -> Self {
        Self { runs, ..self }
    }

    /// Other runs for a check.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// How likely each legal action is to be chosen; never, for 0.
    #[must_use]
    pub fn weights(self, weights: impl Fn(&Action) -> u32 + Send + Sync + 'static) -> Self {
        Self { weights: Arc::new(weights), ..self }
    }

    /// Makes this share of the actions [arbitrary](super::arbitrary_actions), legal or not.
    #[must_use]
    pub fn arbitrary(self, percent: u8) -> Self {
        Self { arbitrary: percent.into(), ..self }
    }

    /// Leaves this share of the actions to a bot, made anew from a seed for each run.
    #[must_use]
    pub fn guided(
        self,
        percent: u8,
        bot: impl Fn(u64) -> Box<dyn Bot + Send> + Send + Sync + 'static,
    ) -> Self {
        Self { guide: Some((Arc::new(bot), percent.into())), ..self }
    }

    /// A proptest strategy for the states that this walk reaches.
    pub fn states(self) -> impl Strategy<Value = GameState> {
        self.prop_map(|case| case.end())
    }

    /// The runs that a check makes.
    pub fn cases(&self) -> impl Iterator<Item = Case> {
        (0..self.runs).map(|run| self.case(Dice::new(self.seed, run.into(), "walk")))
    }

    /// Checks a property of `(before, action, after)` on every step that meets a precondition, and
    /// returns how many did. It fails if none did.
    ///
    /// # Errors
    ///
    /// A shrunk case in which the property is false, or word that the precondition never held.
    pub fn check<V: Verdict>(
        &self,
        precondition: impl Fn(&GameState, &Action, &GameState) -> bool,
        property: impl Fn(&GameState, &Action, &GameState) -> V,
    ) -> Result<u64, Failure> {
        let (steps, met) = (Cell::new(0), Cell::new(0));
        self.search(|before, action, after, _| {
            steps.set(steps.get() + 1);
            precondition(before, action, after).then(|| met.set(met.get() + 1))?;
            property(before, action, after).complaint()
        })?;
        if met.get() == 0 { Err(Failure::Vacuous { steps: steps.get() }) } else { Ok(met.get()) }
    }

    /// Checks the ruleset against the engine's laws.
    ///
    /// On every step: it is deterministic, no behaviour faults or asks for an undeclared name, a rejection changes nothing, things
    /// come and go only by events, and recall gives the earlier world less what was spent. On every
    /// eighth step and the last, as these cost more: the input is unchanged, invariants hold, a save
    /// loads equal and plays on alike, legal actions are accepted, views survive the wire, and hidden
    /// changes show neither in a view nor in a rejection.
    ///
    /// # Errors
    ///
    /// The law that was broken, with a shrunk case.
    pub fn check_laws(&self) -> Result<(), Failure> {
        self.search(|before, action, after, thorough| {
            laws::check(before, action, after, thorough, &self.public).err()
        })
    }

    fn search(
        &self,
        judge: impl Fn(&GameState, &Action, &GameState, bool) -> Option<String>,
    ) -> Result<(), Failure> {
        let first_failure = |case: &Case| {
            case.steps().zip(1..).find_map(|((before, action, after), count)| {
                let thorough = count % 8 == 0 || count == case.actions.len();
                let why = judge(&before, action, &after, thorough)?;
                Some((
                    why,
                    Case { start: case.start.clone(), actions: case.actions[..count].to_vec() },
                ))
            })
        };
        let Some((mut why, mut case)) = self.cases().find_map(|case| first_failure(&case)) else {
            return Ok(());
        };
        let mut shrinking = Shrinking::new(case.clone());
        let mut trying = shrinking.simplify();
        while trying {
            trying = match first_failure(&shrinking.current()) {
                Some(smaller) => {
                    (why, case) = smaller;
                    shrinking.simplify()
                }
                None => shrinking.complicate(),
            };
        }
        Err(Failure::Broken { why, case })
    }

    fn case(&self, mut dice: Dice) -> Case {
        let start = dice.pick(&self.starts).unwrap_or(&self.starts[0]).clone();
        let mut guide = self.guide.as_ref().map(|(bot, share)| (bot(dice.word().into()), *share));
        let (mut state, mut actions) = (start.clone(), Vec::new());
        while actions.len() < self.length as usize && !state.is_over() {
            let due = state.due();
            let hero = dice.pick(&due).copied().filter(|_| !dice.chance(self.arbitrary));
            let action = match hero.and_then(|hero| Some((hero, state.view(hero)?))) {
                Some((hero, view)) => {
                    let named =
                        |action: Action| if hero == due[0] { action } else { action.by(hero) };
                    match guide.as_mut().filter(|(_, share)| dice.chance(*share)) {
                        Some((bot, _)) => named(bot.choose(&view)),
                        None => named(self.legal_action(&state, hero, &view, &mut dice)),
                    }
                }
                None => arbitrary_action(&state, &mut dice),
            };
            state = step(&state, action.clone());
            actions.push(action);
        }
        Case { start, actions }
    }

    /// The list of legal actions has one aim and one length of recall, so this varies them.
    fn legal_action(
        &self,
        state: &GameState,
        hero: HeroId,
        view: &crate::View,
        dice: &mut Dice,
    ) -> Action {
        match dice
            .pick_weighted(view.legal_actions(), &*self.weights)
            .cloned()
            .unwrap_or(Action::Wait)
        {
            Action::Recall(reach) => Action::Recall(dice.roll(1..=reach as i32).unsigned_abs()),
            Action::Rewind(reach) => Action::Rewind(dice.roll(1..=reach as i32).unsigned_abs()),
            Action::Do(command) if command.aim().is_some() && dice.chance(50) => {
                let squares: Vec<_> = view.map().visible().collect();
                let other = dice.pick(&squares).map(|at| Action::Do(command.clone().aimed_at(*at)));
                other
                    .filter(|it| try_step(state, it.clone().by(hero)).is_ok())
                    .unwrap_or(command.into())
            }
            action => action,
        }
    }
}

impl Strategy for Walk {
    type Tree = Shrinking;
    type Value = Case;

    fn new_tree(&self, runner: &mut TestRunner) -> NewTree<Self> {
        let seed = proptest::num::u64::ANY.new_tree(runner)?.current();
        Ok(Shrinking::new(self.case(Dice::new(seed, 0, "walk"))))
    }
}

impl fmt::Debug for Walk {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { starts, length, runs, .. } = self;
        write!(f, "{runs} runs of {length} actions from {} starts", starts.len())
    }
}
