//! From one state and an action to the next state.

use std::sync::Arc;

use super::{Game, GameState, Past};
use crate::action::{Action, Rejection};
use crate::data::Name;
use crate::event::{Report, Trace};
use crate::extend::{Context, Senses, Target};
use crate::id::{HeroId, ThingId};
use crate::world::{Era, Outcome, TURN};

/// Takes an action, and then runs everyone else until a hero is due again.
///
/// It is total and pure. A rejected action gives an equal state whose
/// [report](GameState::report) says why.
#[must_use]
pub fn step(state: &GameState, action: Action) -> GameState {
    try_step(state, action).unwrap_or_else(|rejection| {
        let Game { ruleset, now, past, ledger, .. } = &*state.0;
        let (ruleset, now, past, ledger) =
            (ruleset.clone(), now.clone(), past.clone(), ledger.clone());
        let report = Report { rejection: Some(rejection), ..Report::default() };
        GameState(Arc::new(Game { ruleset, now, past, ledger, report }))
    })
}

/// [`step`], with a rejection as an error.
///
/// # Errors
///
/// Why the action was refused.
pub fn try_step(state: &GameState, action: Action) -> Result<GameState, Rejection> {
    run(state, action, false).map(|(next, _)| next)
}

/// [`try_step`], with an account of every choice, roll and event along the way.
///
/// # Errors
///
/// Why the action was refused.
pub fn trace_step(state: &GameState, action: Action) -> Result<(GameState, Vec<Trace>), Rejection> {
    run(state, action, true)
}

fn run(
    state: &GameState,
    action: Action,
    traced: bool,
) -> Result<(GameState, Vec<Trace>), Rejection> {
    let game = &*state.0;
    if state.is_over() {
        return Err(Rejection::GameOver);
    }
    let (named, action) = match action {
        Action::As(_, action) if matches!(*action, Action::Join(..) | Action::Host(..)) => {
            return Err(Rejection::NotADeed);
        }
        Action::As(hero, action) => (Some(hero), *action),
        action => (None, action),
    };
    let hero = || match named {
        Some(hero) => game.ledger.seat(hero).map(|_| hero).ok_or(Rejection::NoSuchHero),
        None => state.due().first().copied().ok_or(Rejection::NoSuchHero),
    };
    let decreed;
    let mut cx;
    match action {
        Action::Recall(turns) => return game.recall(game.due(hero()?)?, turns, traced),
        Action::Rewind(turns) => return game.rewind(game.due(hero()?)?, turns, traced),
        Action::Resign => {
            game.due(hero()?)?;
            let Outcome::Doomed(ending) = &game.now.outcome else {
                return Err(Rejection::NotDoomed);
            };
            cx = game.open(traced);
            cx.world.outcome = Outcome::Lost(ending.clone());
        }
        Action::Join(name, kit) => {
            cx = game.open(traced);
            cx.join(&name, kit.or(cx.content().rules.kit.as_deref().cloned()), Era::Play)?;
        }
        Action::Leave | Action::Return => {
            cx = game.open(traced);
            cx.set_present(hero()?, action == Action::Return)?;
        }
        _ if game.now.outcome != Outcome::Playing => return Err(Rejection::Doomed),
        Action::Host(at, effects) => {
            game.now.inside(at).map_err(|_| Rejection::Outside)?;
            decreed = game
                .ruleset
                .decree(&effects.0)
                .map_err(|why| Rejection::refused(why.to_string()))?;
            cx = game.open(traced);
            cx.decreed = &decreed.1;
            cx.deed(&Name::new("host"), |cx| cx.apply(decreed.0, Target::square(cx.world(), at)));
        }
        Action::Pass => {
            let who = game.actor(hero()?)?;
            cx = game.open(traced);
            cx.pass(who);
        }
        action => {
            let who = game.actor(hero()?)?;
            let me = game.now.thing(who).ok_or(Rejection::NoSuchHero)?;
            Senses::new(&game.ruleset, &game.ledger, me, None).check(&action)?;
            cx = game.open(traced);
            cx.play(who, action);
        }
    }
    Ok(conclude(cx, game.past.clone(), game.now.outcome == Outcome::Playing))
}

impl Game {
    fn due(&self, hero: HeroId) -> Result<HeroId, Rejection> {
        if self.is_due(hero) { Ok(hero) } else { Err(Rejection::NotDue) }
    }

    fn actor(&self, hero: HeroId) -> Result<ThingId, Rejection> {
        self.now.hero(self.due(hero)?).map(|it| it.id()).ok_or(Rejection::NoSuchHero)
    }

    /// The step's one copy of the world, and its one stream of dice.
    fn open(&self, traced: bool) -> Context<'_> {
        let mut cx = Context::new(&self.ruleset, (*self.now).clone(), self.ledger.clone(), "step");
        cx.world.streams = cx.world.streams.wrapping_add(1);
        if !cx.world.setting.script.is_empty() {
            cx.dice.script = std::mem::take(&mut cx.world.setting_mut().script).into();
        }
        cx.traced(traced)
    }
}

impl Context<'_> {
    pub(super) fn traced(mut self, traced: bool) -> Self {
        (self.trace, self.dice.rolled) = (traced.then(Vec::new), traced.then(Vec::new));
        self
    }
}

/// Runs the rest of the step, and brings the history up to date.
pub(super) fn conclude(
    mut cx: Context<'_>,
    mut past: Past,
    was_playing: bool,
) -> (GameState, Vec<Trace>) {
    cx.stay_ahead_of_heroes();
    cx.advance();
    cx.stay_ahead_of_heroes();
    cx.explain_rolls();
    let Context { ruleset, mut world, mut ledger, dice, mut report, trace, .. } = cx;
    // Foresight is kept for the layers that are held, which a new level or a recall changes.
    let top = world.size().top();
    if ledger.seats.iter().any(|seat| seat.foreseen.size().top() != top) {
        for seat in &mut Arc::make_mut(&mut ledger).seats {
            seat.foreseen = seat.foreseen.held_from(top, 0);
        }
    }
    // A step can give up the layer on which it began.
    for (_, notice) in &mut report.notices {
        [notice.from, notice.at] = [notice.from, notice.at].map(|it| it.filter(|at| at.z >= top));
    }
    if !dice.script.is_empty() {
        world.setting_mut().script = dice.script.into();
    }
    let just_ended = was_playing && world.outcome != Outcome::Playing;
    if just_ended {
        // The last turn counts in full, so recalling one turn undoes the last action.
        world.tick = (world.turn() + 1) * u64::from(TURN);
    }
    let kept = world.content.recall.kept();
    past.forget_before(world.turn().saturating_sub(kept));
    report.events.shrink_to_fit();
    report.notices.shrink_to_fit();
    let mut game = Game { ruleset: ruleset.clone(), now: Arc::new(world), past, ledger, report };
    // The absent count too, so that a dropped connection does not cost the party its recall.
    let heroes = || game.ledger.seats().map(|(hero, _)| hero);
    match &game.now.outcome {
        Outcome::Lost(ending) if just_ended && heroes().any(|hero| game.recall_reach(hero) > 0) => {
            Arc::make_mut(&mut game.now).outcome = Outcome::Doomed(ending.clone());
        }
        Outcome::Playing
            if kept > 0
                && heroes().any(|hero| game.is_due(hero))
                && game.past.turns().next_back().is_none_or(|latest| latest < game.now.turn()) =>
        {
            game.past.push(game.now.clone());
        }
        _ => {}
    }
    (GameState(Arc::new(game)), trace.unwrap_or_default())
}
