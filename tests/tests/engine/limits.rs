//! What a deed may spend: time, fuel and depth.

use serde::Deserialize;
use undelve_core::attempt::{Harm, Put};
use undelve_core::event::Faulted;
use undelve_core::testkit::play;
use undelve_core::*;

use crate::game::*;

/// `do dawdle TICKS`
#[derive(Deserialize)]
struct Dawdle;

impl Verb for Dawdle {
    fn check(&self, _: &Senses<'_>, _: &[Arg]) -> Result<(), Rejection> {
        Ok(())
    }

    fn perform(&self, _: &mut Context<'_>, _: ThingId, args: &[Arg]) -> Result<u32, Fault> {
        Ok(if let [Arg::Number(ticks)] = args { *ticks as u32 } else { 0 })
    }
}

impl Strategy for Dawdle {
    fn choose(&self, _: &Senses<'_>, _: &mut Mind<'_>) -> Action {
        Command::new("dawdle").into()
    }
}

/// Makes so many attempts, one after another, each of which costs a call.
#[derive(Deserialize)]
struct Busy {
    calls: u32,
}

impl Effect for Busy {
    fn apply(&self, cx: &mut Context<'_>, _: Target) -> Result<(), Fault> {
        (0..self.calls).try_for_each(|call| cx.attempt(call).map(drop))
    }
}

/// Counts the harm that it is asked about, and takes something off it, or else stops it.
/// It lets nothing be put down.
#[derive(Deserialize)]
struct Guard {
    less: Option<i32>,
}

impl Subsystem for Guard {
    fn interests(&self) -> Interests {
        Interests::new().attempt::<u32>().attempt::<Put>().attempt::<Harm>()
    }

    fn intervene(&self, cx: &mut Context<'_>, attempt: &mut Attempt<'_>) -> Result<(), Fault> {
        if attempt.get::<Put>().is_some() {
            attempt.cancel();
        }
        let Some(harm) = attempt.get::<Harm>() else { return Ok(()) };
        cx.set_parameter("asked", cx.world().parameter("asked") + 1);
        match self.less {
            Some(less) => harm.amount -= less,
            None => attempt.cancel(),
        }
        Ok(())
    }
}

fn start(toml: &str, drawing: &str) -> GameState {
    let registry = registry().verb::<Dawdle>("dawdle").strategy::<Dawdle>("dawdle");
    let registry = registry.effect::<Busy>("busy").subsystem::<Guard>("guard");
    let toml = format!("verb.dawdle = {{}}\nstrategy.dawdle = {{}}\n{toml}");
    draw_in(&changed(&toml, &registry), drawing).start()
}

#[test]
fn only_a_hero_acts_for_free_and_anything_else_takes_a_tenth_of_a_turn() {
    let in_lava = play(&start("", "@&"), "jump e");
    let after = |ticks| play(&in_lava, &format!("do dawdle {ticks}"));
    assert_eq!([0, 1, 30].map(|ticks| after(ticks).world().tick()), [100, 110, 130]);
    assert_eq!([0, 1].map(|ticks| hero(&after(ticks)).health()), [7, 4]);

    let hasty = start("creature.pacer.strategy = 'dawdle'", "@p");
    let (_, trace) = trace_step(&hasty, Action::Wait).unwrap();
    assert_eq!(trace.iter().filter(|it| matches!(it, event::Trace::Chose { .. })).count(), 10);
}

#[test]
fn each_deed_has_ten_thousand_calls_and_calls_in_a_row_do_not_count_as_nested() {
    let faults = |calls: u32| {
        let trap = format!("trap.spikes.on_enter = [{{ effect = 'busy', calls = {calls} }}]");
        let game = start(&format!("subsystem.guard = {{}}\n{trap}"), "@^\np^");
        step(&game, Action::Move(Direction::East)).report().all::<Faulted>().count()
    };
    // The deed and the trap's effect are two more. Both the hero and the pacer step on a trap.
    assert_eq!([9_998, 9_999].map(faults), [0, 2]);
}

#[test]
fn an_attempt_stops_at_the_first_to_cancel_it_and_passes_the_dormant_by() {
    let outcome = |toml, amount: i32| {
        let end =
            upon_hero(&start(toml, "@"), serde_json::json!({"effect": "harm", "amount": amount}));
        (end.world().parameter("asked"), kinds(&end).len())
    };
    assert_eq!(outcome("subsystem = { guard = {}, other.use = 'guard' }", 3), (1, 0));
    assert_eq!(outcome("subsystem.guard.dormant = true", 3), (0, 1));
    assert_eq!(
        outcome("subsystem.guard.less = 3", 3),
        (1, 0),
        "harm that comes to nothing is none"
    );
    assert_eq!(outcome("subsystem.guard.less = -3", 0), (0, 0), "and is not attempted");
}

#[test]
fn what_the_destroyed_held_is_not_lost_even_if_nothing_may_be_put_down() {
    let end = play(&start("subsystem.guard.less = 0", "@M"), "e");
    assert_eq!(find(&end, "pebble").unwrap().place(), Place::Lying(at(1, 0)));
}

#[test]
fn a_step_of_too_many_busy_deeds_is_cut_short_and_the_game_goes_on() {
    let toml = "subsystem.guard = {}\ncreature.pacer.strategy = 'dawdle'
        terrain.floor.underfoot = { effect = 'busy', calls = 9000 }";
    // Each of 32 creatures would act ten times, which is 2,880,000 calls.
    let end = step(&start(toml, &format!("{0}@{0}", "p".repeat(16))), Action::Wait);
    assert_eq!(end.report().all::<Faulted>().count(), 1);
    assert_eq!((end.turn(), end.due(), end.check_invariants()), (1, vec![HeroId::FIRST], Ok(())));
}

#[test]
fn a_thing_holds_ten_thousand_things_at_most_whether_in_play_or_in_a_save() {
    let ruleset = changed("world = { size = [1, 1, 1], fill = 'floor' }", &registry());
    let mut site = WorldBuilder::new(&ruleset, Setup::seed(1));
    let sack = site.spawn("pebble", at(0, 0)).unwrap();
    let held = (0..10_001).map_while(|_| site.spawn_in("pebble", sack).ok()).count();
    assert_eq!(held, 10_000);

    let mut save = serde_json::to_value(site.begin().unwrap().to_save()).unwrap();
    let load = |save| GameState::from_save(Save::deserialize(save).unwrap(), &registry());
    assert!(load(save.clone()).is_ok());
    save["now"]["things"][0]["own"]["contents"].as_array_mut().unwrap().push(2.into());
    assert!(load(save).unwrap_err().to_string().ends_with("holds too many things"));
}
