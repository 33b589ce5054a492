//! The methods of `Context` that only a behaviour can reach.

use serde::Deserialize;
use undelve_core::testkit::play;
use undelve_core::*;

use crate::game::*;

/// Does one thing to whoever is on the square.
#[derive(Deserialize)]
struct Call {
    method: String,
}

impl Effect for Call {
    fn apply(&self, cx: &mut Context<'_>, target: Target) -> Result<(), Fault> {
        let who = target.who.or(cx.world().contenders().last().map(|it| it.id())).unwrap();
        match self.method.as_str() {
            "heal" => _ = cx.heal(who, 4, Cause::new("test"))?,
            "enlist" => cx.enlist(who)?,
            "revive" => cx.revive(who, target.at)?,
            "destroy" => _ = cx.destroy(who)?,
            "destroy twice" => {
                let both = [cx.destroy(who)?, cx.destroy(who)?];
                cx.set_parameter("destroyed", both.into_iter().map(i32::from).sum());
            }
            "arm" => {
                let sword = cx.spawn("sword", target.at)?;
                cx.equip(who, sword)?;
            }
            "parameter" => cx.set_parameter("heat", 7),
            "awaken" => cx.awaken("curfew")?,
            _ => cx.end("won")?,
        }
        Ok(())
    }
}

#[derive(Deserialize)]
struct Curfew;

impl Subsystem for Curfew {
    fn interests(&self) -> Interests {
        Interests::new().every(1)
    }

    fn tick(&self, cx: &mut Context<'_>) -> Result<(), Fault> {
        cx.end("late")
    }
}

fn start(drawing: &str) -> GameState {
    let toml = "ending = { won.victory = true, late = {} }\nsubsystem.curfew.dormant = true";
    let registry = registry().effect::<Call>("call").subsystem::<Curfew>("curfew");
    draw_in(&changed(toml, &registry), drawing).start()
}

fn call(x: i32, method: &str) -> String {
    format!(r#"host {x},0,0 {{"effect":"call","method":"{method}"}}"#)
}

#[test]
fn healing_stops_at_the_maximum() {
    let hurt = play(&start("@"), r#"host 0,0,0 {"effect":"harm","amount":6}"#);
    let healed = |times| play(&hurt, &format!("{};", call(0, "heal")).repeat(times));
    assert_eq!([1, 2, 3].map(|times| hero(&healed(times)).health()), [8, 10, 10]);
    assert_eq!((kinds(&healed(2)), kinds(&healed(3))), (vec!["healed"], vec![]));
}

#[test]
fn a_contender_keeps_a_map_falls_with_its_pack_and_can_be_revived() {
    let enlisted = play(&start("@M."), &call(1, "enlist"));
    assert!(find(&enlisted, "miser").unwrap().has_discovered(at(2, 0)));
    assert_eq!(kinds(&step(&enlisted, call(1, "destroy").parse().unwrap())), ["faulted"]);
    let fallen = play(&enlisted, "e");
    let miser = find(&fallen, "miser").unwrap();
    assert_eq!((miser.place(), miser.pack().len()), (Place::Away(at(1, 0)), 2));
    let revived = play(&fallen, &call(2, "revive"));
    assert_eq!(find(&revived, "miser").unwrap().place(), Place::Standing(at(2, 0)));
    assert_eq!(kinds(&step(&revived, call(2, "revive").parse().unwrap())), ["faulted"]);
}

#[test]
fn a_destroyed_creature_does_not_die_and_leaves_what_it_held() {
    let end = play(&start("@M"), &call(1, "destroy"));
    assert_eq!(kinds(&end), ["destroyed", "placed", "placed"]);
}

#[test]
fn nothing_is_destroyed_twice() {
    assert_eq!(play(&start("@d"), &call(1, "destroy twice")).world().parameter("destroyed"), 1);
}

#[test]
fn an_item_can_be_readied_straight_from_the_floor() {
    assert_eq!(hero(&play(&start("@"), &call(0, "arm"))).stat("might"), 2);
}

#[test]
fn parameters_and_subsystems_can_be_changed_in_play() {
    assert_eq!(play(&start("@"), &call(0, "parameter")).world().parameter("heat"), 7);
    let waited = play(&start("@"), "wait");
    assert_eq!(waited.outcome().name(), "playing");
    assert_eq!(
        play(&waited, &format!("{}; wait", call(0, "awaken"))).outcome(),
        &Outcome::Lost("late".into())
    );
}

#[test]
fn a_victory_ends_the_game() {
    assert_eq!(play(&start("@"), &call(0, "end")).outcome(), &Outcome::Won("won".into()));
}
