//! A game as a value, and the function that advances it.

mod past;
mod recall;
mod step;
mod views;

use std::fmt;
use std::sync::Arc;

pub(crate) use past::Past;
pub use step::{step, trace_step, try_step};

use crate::event::{Began, Report};
use crate::extend::{Context, NewHero, Ruleset, WorldBuilder};
use crate::id::HeroId;
use crate::ledger::Ledger;
use crate::world::{Era, Outcome, Violation, World, ensure};
use crate::worldgen::{BuildError, Setup};

/// A whole game at one moment, with its recent past. It never changes: [`step`] gives the next.
///
/// Cloning takes constant time, and successive states share nearly everything. Equality ignores the
/// [report](GameState::report).
#[derive(Clone)]
pub struct GameState(pub(crate) Arc<Game>);

#[derive(Clone)]
pub(crate) struct Game {
    pub ruleset: Ruleset,
    pub now: Arc<World>,
    pub past: Past,
    pub ledger: Arc<Ledger>,
    pub report: Report,
}

impl GameState {
    /// Builds the world that the ruleset's features make of a setup, and begins the game.
    ///
    /// # Errors
    ///
    /// If a feature does not fit, or a hero cannot join.
    pub fn new(ruleset: &Ruleset, setup: Setup) -> Result<Self, BuildError> {
        let mut builder = WorldBuilder::new(ruleset, setup);
        builder.generate()?;
        builder.begin()
    }

    /// The game being played.
    pub fn ruleset(&self) -> &Ruleset {
        &self.0.ruleset
    }

    /// Everything as it is now, for tools and embedders. Players get a [view](GameState::view).
    pub fn world(&self) -> &World {
        &self.0.now
    }

    /// The world that recalling this many turns would bring back, while history holds it.
    pub fn world_at(&self, turns_ago: u32) -> Option<&World> {
        match turns_ago {
            0 => Some(self.world()),
            _ => self.0.moment(turns_ago).map(|world| &**world),
        }
    }

    /// What recall does not undo.
    pub fn ledger(&self) -> &Ledger {
        &self.0.ledger
    }

    /// The last step's events, or why it was rejected, with nothing hidden.
    pub fn report(&self) -> &Report {
        &self.0.report
    }

    /// The whole turns since the game began.
    pub fn turn(&self) -> u64 {
        self.world().turn()
    }

    /// How the game stands.
    pub fn outcome(&self) -> &Outcome {
        self.world().outcome()
    }

    /// Whether every action would be rejected from now on.
    pub fn is_over(&self) -> bool {
        self.outcome().is_over()
    }

    /// The heroes whom the game waits for. A plain action is the first one's.
    ///
    /// When a loss can be recalled, that is everyone present, with those who can recall it first.
    pub fn due(&self) -> Vec<HeroId> {
        let present =
            self.ledger().seats().filter(|(_, seat)| seat.is_present()).map(|(hero, _)| hero);
        let mut due: Vec<_> = present.filter(|hero| self.0.is_due(*hero)).collect();
        if matches!(self.outcome(), Outcome::Doomed(_)) {
            due.sort_by_key(|hero| self.0.recall_reach(*hero) == 0);
        }
        due
    }

    /// The same game with other dice from here on, so that a bot can look ahead in a fork without
    /// reading the real ones. It is not an action, so no log leads to it.
    #[must_use]
    pub fn reseeded(&self, seed: u64) -> Self {
        let now = Arc::new(World { seed, ..self.world().clone() });
        Self(Arc::new(Game { now, ..(*self.0).clone() }))
    }

    /// The same present with no past to recall, for tools that keep many far-apart states and have no
    /// sharing to gain. History builds up again as it is stepped.
    #[must_use]
    pub fn without_history(&self) -> Self {
        Self(Arc::new(Game { past: Past::default(), ..(*self.0).clone() }))
    }

    /// The turns that history holds a moment of, oldest first.
    pub fn history_turns(&self) -> Vec<u64> {
        self.0.past.turns().collect()
    }

    /// Gives a state that is [without history](GameState::without_history) its own back, at no cost
    /// until a moment of it is read, as by a recall, a save or a comparison. Then `replay` is called,
    /// once, and must give this state as it was. `turns` are its [`GameState::history_turns`].
    #[must_use]
    pub fn with_deferred_history(
        &self,
        turns: Vec<u64>,
        replay: impl FnOnce() -> Self + Send + 'static,
    ) -> Self {
        Self(Arc::new(Game { past: Past::deferred(turns, Box::new(replay)), ..(*self.0).clone() }))
    }

    /// Checks all that the engine promises of a state. Any state that [`step`] gives passes.
    ///
    /// # Errors
    ///
    /// The first promise that is broken.
    pub fn check_invariants(&self) -> Result<(), Violation> {
        self.world().check()?;
        self.0.check()
    }
}

impl WorldBuilder {
    /// Lets the heroes in, and begins the game.
    ///
    /// # Errors
    ///
    /// If a hero cannot join.
    pub fn begin(self) -> Result<GameState, BuildError> {
        self.begin_after(|_| ())
    }

    /// `prepare` has the world once the heroes are in it, and before the game begins.
    pub(crate) fn begin_after(
        self,
        prepare: impl FnOnce(&mut World),
    ) -> Result<GameState, BuildError> {
        let Self { ruleset, world, ledger, heroes, .. } = self;
        let mut cx = Context::new(&ruleset, world, Arc::new(ledger), "beginning");
        let usual = ruleset.content().prototype(ruleset.content().rules.hero());
        for NewHero { name, kit, at } in heroes {
            cx.world.setting_mut().start = at.unwrap_or(cx.world.start());
            let name = name.or_else(|| Some(usual?.look().name().into())).unwrap_or_default();
            cx.join(&name, kit, Era::Creation).map_err(BuildError::Hero)?;
        }
        prepare(&mut cx.world);
        cx.announce(Began {});
        Ok(step::conclude(cx, Past::default(), true).0)
    }
}

impl Game {
    pub fn is_due(&self, hero: HeroId) -> bool {
        match self.now.outcome() {
            Outcome::Playing => self
                .now
                .hero(hero)
                .and_then(|it| it.actor())
                .is_some_and(|it| it.due <= self.now.tick()),
            Outcome::Doomed(_) => self.ledger.seat(hero).is_some_and(|seat| seat.is_present()),
            Outcome::Won(_) | Outcome::Lost(_) => false,
        }
    }

    /// What must hold between the present, the past and the ledger.
    pub fn check(&self) -> Result<(), Violation> {
        let Self { now, past, ledger, .. } = self;
        for (hero, seat) in ledger.seats() {
            let Some(me) = now.hero(hero) else {
                return Err(Violation(format!("{hero} has no creature")));
            };
            let in_play = seat.is_present() && me.health() > 0;
            ensure!(me.is_standing() == in_play, "{hero} disagrees with the roster");
        }
        ensure!(
            ledger.seats.len() <= now.content.rules.most_heroes.into(),
            "there are too many heroes"
        );
        for world in past.iter().chain([now]) {
            let seated = |hero| ledger.seat(hero).is_some();
            ensure!(
                world.contenders.iter().filter_map(|it| it.hero).all(seated),
                "a hero has no seat"
            );
            ensure!(
                ledger.spent().all(|id| world.thing(id).is_none()),
                "something spent still exists"
            );
        }
        let kept = now.turn().saturating_sub(now.content.recall.kept())..=now.turn();
        let fits =
            |world: &Arc<World>| kept.contains(&world.turn()) && world.outcome == Outcome::Playing;
        let ordered = past.iter().zip(past.iter().skip(1)).all(|(a, b)| a.turn() < b.turn());
        ensure!(ordered && past.iter().all(fits), "the history is out of order");
        let in_play = now.contenders().any(|it| it.hero().is_some() && it.is_standing());
        let waits = ledger.seats().any(|(hero, _)| self.is_due(hero));
        ensure!(waits || !in_play || now.outcome != Outcome::Playing, "no hero is due");
        Ok(())
    }
}

impl PartialEq for GameState {
    fn eq(&self, other: &Self) -> bool {
        let (a, b) = (&self.0, &other.0);
        a.now == b.now && a.ledger == b.ledger && a.past == b.past && a.ruleset == b.ruleset
    }
}

impl Eq for GameState {}

/// A summary and a small map, which is what a failed property shows.
impl fmt::Debug for GameState {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (turn, kept, recalls) = (self.turn(), self.0.past.len(), self.ledger().recalls());
        write!(f, "turn {turn}, {kept} turns kept, {recalls} recalls, {:?}", self.world())
    }
}
