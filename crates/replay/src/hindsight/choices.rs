//! The actions that a search tries from a state.

use undelve_core::{Action, Command, GameState, Point, View, try_step};

/// A hero who cannot see may still aim along a clear line; this is how far that is tried.
const BLIND_REACH: i32 = 16;

/// The legal actions, which have each aimed command at one aim.
pub(super) fn listed(state: &GameState) -> Vec<Action> {
    let mut actions = state.legal_actions();
    actions.retain(|it| !matches!(it, Action::Recall(_) | Action::Rewind(_) | Action::Resign));
    actions
}

/// The aimed commands at all their other aims, nearest first. Many will be rejected.
pub(super) fn other_aims(state: &GameState, verbs: &[Command]) -> Vec<Action> {
    let Some(view) = state.due().first().and_then(|hero| state.view(*hero)) else {
        return Vec::new();
    };
    let aims = aims(&view);
    let here = view.position();
    let listed = view.legal_actions().iter().filter_map(|action| match action {
        Action::Do(command) if command.aim().is_some() => Some(command.clone().aimed_at(here)),
        _ => None,
    });
    let mut commands: Vec<_> = listed.collect();
    // A verb lists what is worth doing as a rule, and an escape may be the exception.
    for (verb, stack) in
        verbs.iter().flat_map(|verb| view.stacks().into_iter().map(move |it| (verb, it)))
    {
        let command = verb.clone().with(stack.slot).with(here);
        if !commands.contains(&command) && heeds_its_aim(state, &command, &aims) {
            commands.push(command);
        }
    }
    let aimed =
        aims.iter().flat_map(|at| commands.iter().map(|it| it.clone().aimed_at(*at).into()));
    aimed.filter(|action| !view.legal_actions().contains(action)).collect()
}

fn aims(view: &View) -> Vec<Point> {
    let (map, here) = (view.map(), view.position());
    let offsets = || -BLIND_REACH..=BLIND_REACH;
    let near = offsets()
        .flat_map(|dy| offsets().map(move |dx| Point::new(here.x + dx, here.y + dy, here.z)));
    let unseen = near.filter(|at| !map.is_visible(*at) && (map.is_in_line(*at) || *at == here));
    let mut aims: Vec<_> = map.visible().chain(unseen).collect();
    aims.sort_by_key(|at| (at.distance(here), *at != here));
    aims
}

/// A command that is refused for one and the same reason at the hero's own square, next to it and far
/// away, is taken to be refused for something other than its aim.
fn heeds_its_aim(state: &GameState, command: &Command, aims: &[Point]) -> bool {
    let refusal = |at: &Point| try_step(state, command.clone().aimed_at(*at).into()).err();
    let mut refusals = aims.iter().take(2).chain(aims.last()).map(refusal);
    refusals.next().is_some_and(|first| first.is_none() || refusals.any(|it| it != first))
}
