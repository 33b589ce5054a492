//! Setups and single actions, as proptest strategies.

use proptest::prelude::*;

use crate::{Action, Command, Dice, Direction, GameState, HeroId, Point, Setup, Slot};

/// Setups of one hero with any seed, the extremes included. They shrink toward seed 0.
pub fn setups() -> impl Strategy<Value = Setup> {
    prop_oneof![1 => Just(0), 1 => Just(u64::MAX), 14 => any::<u64>()].prop_map(Setup::seed)
}

/// The first due hero's legal actions, which shrink toward waiting. When no one is due, that is all
/// there is, and it is rejected.
pub fn legal_actions(state: &GameState) -> impl Strategy<Value = Action> + use<> {
    let mut actions = state.legal_actions();
    actions.extend(actions.is_empty().then_some(Action::Wait));
    proptest::sample::select(actions)
}

/// Actions of every form but the host's, sensible or not, with the game's verbs and extreme
/// arguments.
pub fn arbitrary_actions(state: &GameState) -> impl Strategy<Value = Action> + use<> {
    let state = state.clone();
    any::<u64>().prop_map(move |seed| arbitrary_action(&state, &mut Dice::new(seed, 0, "action")))
}

pub(super) fn arbitrary_action(state: &GameState, dice: &mut Dice) -> Action {
    let number = |dice: &mut Dice| match dice.roll(0..=9) {
        0 => i32::MAX,
        1 => i32::MIN,
        _ => dice.roll(0..=4),
    };
    let slot = |dice: &mut Dice| Slot::new(number(dice).unsigned_abs() as usize);
    let way = |dice: &mut Dice| Direction::North.turned(dice.roll(0..=7));
    let here = state.world().hero(HeroId::FIRST).map(|hero| hero.position()).unwrap_or_default();
    let action = match dice.roll(0..=23) {
        0 => Action::Wait,
        1 => Action::Attack(way(dice)),
        2 => Action::Jump(way(dice)),
        3 => Action::Close(way(dice)),
        4 => Action::Ascend,
        5 => Action::Descend,
        6 => Action::Take(number(dice) as u16),
        7 => Action::Drop(slot(dice)),
        8 => Action::Equip(slot(dice)),
        9 => Action::Unequip(slot(dice)),
        10 => Action::Stow(slot(dice), dice.chance(70).then(|| slot(dice))),
        11 => Action::Give(slot(dice), way(dice)),
        12 if dice.chance(30) => Action::Rewind(number(dice).unsigned_abs()),
        12 => Action::Recall(number(dice).unsigned_abs()),
        13 => Action::Resign,
        14 => Action::Pass,
        15 => Action::Join(if dice.chance(80) { "Guest" } else { "\x1b[2J" }.into(), None),
        16 => Action::Leave,
        17 | 18 => Action::Return.by(HeroId::new(dice.roll(1..=2) as u8)),
        19 => Action::Move(way(dice)),
        _ => {
            let verbs: Vec<_> = state.ruleset().0.verbs.keys().collect();
            let mut command = Command::new(dice.pick(&verbs).map_or("nothing", |verb| verb));
            for _ in 0..dice.roll(0..=3) {
                command = match dice.roll(0..=7) {
                    0 => command.with(number(dice)),
                    1 => command.with(way(dice)),
                    2 => command.with("a name"),
                    3 => command.with(Point::new(number(dice), number(dice), number(dice))),
                    4 | 5 => command.with(here.offset(dice.roll(-3..=3), dice.roll(-3..=3))),
                    _ => command.with(slot(dice)),
                };
            }
            command.into()
        }
    };
    let named = dice.chance(20) && !matches!(action, Action::As(..));
    if named { action.by(HeroId::new(dice.roll(0..=3) as u8)) } else { action }
}
