//! What holds of every step, under any ruleset whose behaviours keep their side of the bargain.

use std::collections::BTreeSet;
use std::sync::Arc;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::data::{Lookup, lookups, suggestion};
use crate::event::{
    Built, Cleared, Destroyed, Died, Event, Faulted, Joined, Landed, Launched, Recalled, Spawned,
};
use crate::state::Game;
use crate::{Action, GameState, HeroId, Thing, ThingId, World, step, trace_step, try_step};

type Law = Result<(), String>;

fn law(holds: bool, otherwise: &str) -> Law {
    if holds { Ok(()) } else { Err(otherwise.into()) }
}

/// `public` has the tags of things whose whereabouts everyone may know.
pub(super) fn check(
    before: &GameState,
    action: &Action,
    after: &GameState,
    thorough: bool,
    public: &[String],
) -> Law {
    let (kept, looked_up) = lookups::watch(|| check_step(before, action, after, thorough, public));
    for (lookup, name, place) in looked_up {
        is_declared(after, lookup, &name).map_err(|why| format!("the code at {place} {why}"))?;
    }
    kept
}

fn is_declared(state: &GameState, lookup: Lookup, name: &str) -> Law {
    let (content, registry) = (state.ruleset().content(), state.ruleset().registry());
    let (what, known): (_, Vec<&str>) = match lookup {
        Lookup::Stat => ("stat", content.stats.keys().map(|it| it.as_str()).collect()),
        Lookup::Tag => ("tag", content.tags.keys().map(|it| it.as_str()).collect()),
        Lookup::Condition => ("condition", content.conditions().map(|it| it.kind()).collect()),
        Lookup::Switch => ("switch", registry.switches().map(|it| it as &str).collect()),
    };
    match known.contains(&name) {
        true => Ok(()),
        false => Err(format!(
            "asks for the {what} {name:?}, which the game lacks{}",
            suggestion(name, known)
        )),
    }
}

fn check_step(
    before: &GameState,
    action: &Action,
    after: &GameState,
    thorough: bool,
    public: &[String],
) -> Law {
    let fingerprint = thorough.then(|| before.fingerprint());
    let again = step(before, action.clone());
    law(
        alike(&again, after),
        "the same action gave another result, so a behaviour has hidden state",
    )?;
    if let Some(Faulted { behaviour, cause }) = after.report().all().next() {
        return Err(format!("the behaviour {behaviour:?} faulted: {cause}"));
    }
    after.report().events().iter().try_for_each(|event| fields_are_declared(after, event))?;
    law(after.report().rejection().is_none() || after == before, "a rejection changed the state")?;
    match after.report().all::<Recalled>().next() {
        Some(recalled) => recall_restores(before, action, recalled, after)?,
        None => things_are_conserved(before.world(), after)?,
    }
    let Some(fingerprint) = fingerprint else { return Ok(()) };
    law(before.fingerprint() == fingerprint, "a step changed its input")?;
    law(
        trace_step(before, action.clone()).ok().is_none_or(|(traced, _)| alike(&traced, after)),
        "a traced step gave another result, so a subsystem minds more plain steps than it says",
    )?;
    after.check_invariants().map_err(|why| format!("an invariant is broken: {why}"))?;
    let loaded = reloaded(after)?;
    law(
        loaded == *after,
        "the state differs after saving and loading, so a memory does not survive",
    )?;
    let next = after.legal_actions().pop().unwrap_or(Action::Wait);
    law(
        alike(&step(&loaded, next.clone()), &step(after, next)),
        "a loaded game plays on differently",
    )?;
    for (hero, _) in after.ledger().seats() {
        views_are_sound(before, after, hero)?;
        secrets_are_kept(before, action, hero, public)?;
    }
    Ok(())
}

fn fields_are_declared(state: &GameState, event: &Event) -> Law {
    let Some(fields) = state.ruleset().registry().event_fields(event.kind()) else { return Ok(()) };
    let json = event.to_json();
    let mut written = json.as_object().into_iter().flat_map(|fields| fields.keys());
    let undeclared = written.find(|field| !fields.contains(&field.as_str()));
    undeclared.map_or(Ok(()), |it| Err(format!("the FIELDS of {:?} lack {it:?}", event.kind())))
}

fn alike(one: &GameState, other: &GameState) -> bool {
    let told = |state: &GameState| {
        let events =
            state.report().events().iter().map(|it| (it.kind(), it.to_json(), it.witnesses));
        (
            events.collect::<Vec<_>>(),
            state.report().notices.clone(),
            state.report().rejection().cloned(),
        )
    };
    one == other && told(one) == told(other)
}

fn through_json<T: Serialize + DeserializeOwned>(value: &T) -> Result<T, String> {
    let text = serde_json::to_string(value).map_err(|why| why.to_string())?;
    serde_json::from_str(&text).map_err(|why| why.to_string())
}

fn reloaded(state: &GameState) -> Result<GameState, String> {
    let save = through_json(&state.to_save())?;
    GameState::from_save(save, state.ruleset().registry()).map_err(|why| why.to_string())
}

fn recall_restores(
    before: &GameState,
    action: &Action,
    recalled: &Recalled,
    after: &GameState,
) -> Law {
    let mut expected =
        before.world_at(recalled.turns).ok_or("recall went beyond the history")?.clone();
    let deed = if let Action::As(_, deed) = action { deed } else { action };
    expected.memory = before.0.declared(&expected, recalled, matches!(deed, Action::Rewind(_)));
    for id in after.ledger().spent() {
        expected.erase(id);
        // Nothing else may be given its number.
        expected.next_id = expected.next_id.max(id.0 + 1);
    }
    // What is kept raises events of its own, and so do heroes who have joined or left since.
    if after.report().events().len() > 1 {
        return things_are_conserved(&expected, after);
    }
    law(expected == *after.world(), "recall did not give the earlier world")
}

fn things_are_conserved(before: &World, after: &GameState) -> Law {
    let report = after.report();
    let made: BTreeSet<_> = (report.all::<Spawned>().map(|it| it.thing))
        .chain(report.all::<Launched>().map(|it| it.missile))
        .chain(report.all::<Joined>().map(|it| it.who))
        .chain(report.all::<Built>().flat_map(|it| it.things.clone()))
        .collect();
    let unmade: BTreeSet<_> = (report.all::<Destroyed>().map(|it| it.thing))
        .chain(report.all::<Died>().map(|it| it.who))
        .chain(report.all::<Landed>().map(|it| it.missile))
        .chain(report.all::<Cleared>().flat_map(|it| it.things.clone()))
        .collect();
    // What a new thing comes with is numbered after it.
    let announced = |id: &ThingId| made.first().is_some_and(|first| first <= id);
    let after = after.world();
    after.things.changes_from(&before.things).iter().try_for_each(|id| {
        match (before.thing(*id), after.thing(*id)) {
            (None, _) => law(announced(id), "a thing appeared with no event"),
            (_, None) => law(unmade.contains(id), "a thing vanished with no event"),
            _ => Ok(()),
        }
    })
}

fn views_are_sound(before: &GameState, after: &GameState, hero: HeroId) -> Law {
    let view = after.view(hero).ok_or("a hero has no view")?;
    for action in view.legal_actions() {
        law(
            action.to_string().parse().as_ref() == Ok(action),
            "a legal action does not read back",
        )?;
        if let Err(why) = try_step(after, action.clone().by(hero)) {
            return Err(format!("the legal action `{action}` was rejected: {why}"));
        }
    }
    let received = match before.view(hero) {
        Some(earlier) => earlier.updated(&through_json(&view.changes_since(&earlier))?).ok(),
        None => Some(through_json(&view)?),
    };
    law(received == Some(view), "a view differs after being sent, so a fact does not survive")
}

fn secrets_are_kept(state: &GameState, action: &Action, hero: HeroId, public: &[String]) -> Law {
    let last_look = state.world().with_last_look(hero);
    let world = last_look.as_ref().unwrap_or(state.world());
    let Some(me) = world.hero(hero) else { return Ok(()) };
    let now = Arc::new(scrambled(world, me, public));
    let other = GameState(Arc::new(Game { now, ..(*state.0).clone() }));
    law(other.view(hero) == state.view(hero), "a view shows something that the hero cannot know")?;
    let refusal = |state| try_step(state, action.clone().by(hero)).err();
    law(
        !action.is_play() || refusal(&other) == refusal(state),
        "a rejection rests on something hidden",
    )
}

/// The world with other dice, other undiscovered terrain, and nothing that the hero does not notice.
/// Contenders and what they carry stay, since a game may make their doings public.
fn scrambled(world: &World, me: Thing<'_>, public: &[String]) -> World {
    let mut other = World { seed: !world.seed, streams: !world.streams, ..world.clone() };
    for thing in world.things() {
        let bearer = thing.bearer().unwrap_or(thing);
        let flying = bearer.class() == crate::content::Class::Missile;
        let shown = me.notices(bearer) && (thing.holder().is_none() || thing.is_worn() || flying);
        let shown = shown || public.iter().any(|tag| bearer.has(tag));
        // Light can be seen where its source cannot.
        if !shown && !bearer.is_contender() && world.light_of(bearer.id()).is_none() {
            other.erase(thing.id());
        }
    }
    let terrains = world.content.palette.last_terrain();
    for z in (-1..=1).map(|dz| me.position().z + dz) {
        for at in world.size().squares(z).filter(|at| !me.has_discovered(*at)) {
            if other.occupant(at).is_none() {
                other.write_terrain(at, world.terrain.get(at) % terrains + 1);
            }
        }
    }
    other
}
