//! What the engine promises to the five traits.

use serde::{Deserialize, Serialize};
use undelve_core::attempt::{Act, Harm};
use undelve_core::content::{Class, Effects};
use undelve_core::event::{Began, Faulted, Harmed, Moved};
use undelve_core::testkit::{play, told};
use undelve_core::*;

use crate::game::*;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
struct Diary(Vec<String>);

impl Memory for Diary {
    const NAME: &'static str = "diary";
}

impl Fact for Diary {
    const NAME: &'static str = "diary";
}

/// Writes down each call it gets: on the world, or in the ledger if it is `lasting`.
#[derive(Deserialize)]
struct Diarist {
    #[serde(default)]
    lasting: bool,
}

impl Diarist {
    fn write(&self, cx: &mut Context<'_>, what: &str) -> Result<(), Fault> {
        let kept = if self.lasting { cx.ledger().memory() } else { cx.world().memory() };
        let mut diary: Diary = kept.cloned().unwrap_or_default();
        diary.0.push(format!("{what} {}", cx.world().tick()));
        if self.lasting {
            cx.learn(diary)
        } else {
            cx.remember(diary)
        }
        Ok(())
    }
}

impl Subsystem for Diarist {
    fn interests(&self) -> Interests {
        Interests::new().event::<Began>().event::<Moved>().every(2)
    }

    fn react(&self, cx: &mut Context<'_>, event: &Event) -> Result<(), Fault> {
        if event.get::<Began>().is_some() && !self.lasting {
            cx.set_alarm(150, Alarm::new("diarist").noting("alarm"))?;
        }
        self.write(cx, event.kind())
    }

    fn tick(&self, cx: &mut Context<'_>) -> Result<(), Fault> {
        self.write(cx, "tick")
    }

    fn wake(&self, cx: &mut Context<'_>, alarm: &Alarm) -> Result<(), Fault> {
        self.write(cx, alarm.note())
    }

    fn inform(&self, witness: &Witness<'_>, facts: &mut Facts) {
        facts.add(witness.world().memory::<Diary>().cloned().unwrap_or_default());
    }
}

/// Turns steps around, spares everyone 1 harm, and shows swords as pebbles.
#[derive(Deserialize)]
struct Meddler;

impl Subsystem for Meddler {
    fn interests(&self) -> Interests {
        Interests::new().attempt::<Act>().attempt::<Harm>().sighting(Class::Item)
    }

    fn intervene(&self, _: &mut Context<'_>, attempt: &mut Attempt<'_>) -> Result<(), Fault> {
        if let Some(Act { action: Action::Move(way), .. }) = attempt.get() {
            *way = way.opposite();
        } else if attempt.get::<Harm>().is_some_and(|harm| harm.amount == 1) {
            attempt.cancel();
        }
        Ok(())
    }

    fn disguise(&self, witness: &Witness<'_>, thing: Thing<'_>, sighting: &mut Sighting) {
        if thing.kind() == "sword" {
            sighting.pose_as(witness.world().content().prototype("pebble").unwrap());
        }
    }
}

#[derive(Debug, Serialize)]
struct Echo;

impl Happening for Echo {
    const KIND: &'static str = "echo";

    fn scene(&self) -> Scene {
        Scene::new()
    }
}

/// Answers harm with an echo, and each echo with two more.
#[derive(Deserialize)]
struct Canyon;

impl Subsystem for Canyon {
    fn interests(&self) -> Interests {
        Interests::new().event::<Harmed>().event::<Echo>()
    }

    fn react(&self, cx: &mut Context<'_>, _: &Event) -> Result<(), Fault> {
        cx.emit(Echo);
        cx.emit(Echo);
        Ok(())
    }
}

#[derive(Deserialize)]
struct Twice {
    effects: Effects,
}

impl Effect for Twice {
    fn apply(&self, cx: &mut Context<'_>, target: Target) -> Result<(), Fault> {
        (0..2).try_for_each(|_| cx.apply(self.effects, target))
    }
}

/// Puts a pebble on a random square, and then awakens a subsystem if it names one.
#[derive(Deserialize)]
struct Scatter {
    kind: content::KindName,
    awakens: Option<content::SubsystemName>,
}

impl Feature for Scatter {
    fn build(&self, site: &mut WorldBuilder) -> Result<(), Fault> {
        let at = Point::new(site.dice().roll(1..=30), site.dice().roll(1..=30), site.layer());
        site.spawn(&self.kind, at)?;
        self.awakens.as_ref().map_or(Ok(()), |name| site.awaken(name))
    }
}

/// Counts its turns. At the third it forgets them, and takes up pacing.
#[derive(Deserialize)]
struct Ponder;

impl Strategy for Ponder {
    fn choose(&self, senses: &Senses<'_>, mind: &mut Mind<'_>) -> Action {
        let mut diary = senses.memory::<Diary>().cloned().unwrap_or_default();
        diary.0.push("hm".into());
        if diary.0.len() < 3 {
            mind.remember(diary);
        } else {
            mind.forget::<Diary>();
            mind.adopt("pace");
        }
        Action::Wait
    }
}

fn with(toml: &str) -> Ruleset {
    let registry = registry()
        .subsystem::<Diarist>("diarist")
        .subsystem::<Meddler>("meddler")
        .subsystem::<Canyon>("canyon")
        .strategy::<Ponder>("ponder")
        .effect::<Twice>("twice")
        .feature::<Scatter>("scatter")
        .memory::<Diary>()
        .switch("gentle");
    changed(toml, &registry)
}

fn faults(state: &GameState) -> Vec<String> {
    state.report().all::<Faulted>().map(|it| format!("{}: {}", it.behaviour, it.cause)).collect()
}

#[test]
fn a_subsystem_reacts_ticks_wakes_and_informs() {
    let end = play(&draw_in(&with("[subsystem.diarist]"), "@.").start(), "wait; e; wait; wait");
    assert_eq!(
        view(&end).fact::<Diary>().unwrap().0,
        ["began 0", "moved 100", "alarm 150", "tick 200", "tick 400"]
    );
    let sent: View = serde_json::from_str(&serde_json::to_string(&view(&end)).unwrap()).unwrap();
    assert_eq!(sent.fact::<Diary>(), view(&end).fact());
}

#[test]
fn a_strategy_remembers_forgets_and_gives_way_to_another() {
    let start =
        draw_in(&with("strategy.ponder = {}\ncreature.dummy.strategy = 'ponder'"), "@d.").start();
    let after = |turns| {
        let end = play(&start, &"wait;".repeat(turns));
        let dummy = find(&end, "dummy").unwrap();
        (dummy.memory::<Diary>().map(|it| it.0.len()), dummy.position().x)
    };
    assert_eq!([1, 2, 3, 4].map(after), [(Some(1), 1), (Some(2), 1), (None, 1), (None, 2)]);
}

#[test]
fn a_subsystem_ticks_at_its_period_within_one_long_action() {
    let slow = with("subsystem.diarist = {}\ncreature.hero.stats.pace = 20");
    let end = play(&draw_in(&slow, "@").start(), "wait");
    assert_eq!(
        view(&end).fact::<Diary>().unwrap().0,
        ["began 0", "alarm 150", "tick 200", "tick 400"]
    );
}

#[test]
fn a_behaviour_gains_a_parameter_and_old_saves_and_fingerprints_stay_as_they_were() {
    #[derive(Deserialize)]
    struct Shove {
        way: Direction,
        #[serde(default)]
        further: u32,
    }
    impl Effect for Shove {
        fn apply(&self, cx: &mut Context<'_>, target: Target) -> Result<(), Fault> {
            target.who.map_or(Ok(()), |who| cx.push(who, self.way, 1 + self.further).map(drop))
        }
    }
    #[derive(Deserialize)]
    struct OldShove {
        way: Direction,
    }
    impl Effect for OldShove {
        fn apply(&self, cx: &mut Context<'_>, target: Target) -> Result<(), Fault> {
            Shove { way: self.way, further: 0 }.apply(cx, target)
        }
    }
    let (old, new) = (registry().effect::<OldShove>("shove"), registry().effect::<Shove>("shove"));
    let game = |more, registry| {
        let trap = format!("trap.spikes.on_enter = [{{ effect = 'shove', way = 'e'{more} }}]");
        draw_in(&changed(&trap, registry), "@^...").start()
    };
    let (before, loaded) = (game("", &old), GameState::from_save(game("", &old).to_save(), &new));
    let (then, now) = (play(&before, "e"), play(&loaded.unwrap(), "e"));
    assert_eq!((now.fingerprint(), now.to_save()), (then.fingerprint(), then.to_save()));
    let further = play(&game(", further = 1", &new), "e");
    assert_eq!([hero(&now).position().x, hero(&further).position().x], [2, 3]);
}

#[test]
fn recall_rewinds_the_worlds_memories_and_keeps_the_ledgers() {
    let ruleset = with("[subsystem]\ndiarist = {}\nannalist = { use = 'diarist', lasting = true }");
    let back = play(&draw_in(&ruleset, "@.").carrying("potion").start(), "e; recall 1");
    assert_eq!(back.world().memory::<Diary>().unwrap().0, ["began 0"]);
    assert_eq!(back.ledger().memory::<Diary>().unwrap().0, ["began 0", "moved 0"]);
}

#[test]
fn a_subsystem_alters_and_cancels_attempts_and_masks_things_in_sentences_too() {
    let start = draw_in(&with("[subsystem.meddler]"), "^@.").carrying("sword").start();
    let end = play(&start, "e");
    assert_eq!((hero(&end).position(), hero(&end).health()), (at(0, 0), 10));
    assert_eq!(
        (hero(&play(&end, "e")).position(), view(&end).pack()[0].kind()),
        (at(0, 0), "pebble")
    );
    assert_eq!(told(&play(&end, "drop @0")), ["You drop a pebble."]);
}

#[test]
fn endless_reactions_are_cut_off_and_reported() {
    let end =
        step(&draw_in(&with("[subsystem.canyon]"), "@^").start(), Action::Move(Direction::East));
    assert_eq!(
        faults(&end),
        [r#"canyon: reactions did not come to an end, and were cut off at "canyon""#]
    );
    assert_eq!((end.check_invariants(), end.turn(), hero(&end).health()), (Ok(()), 1, 9));
}

#[test]
fn endless_recursion_is_cut_off_on_a_small_stack() {
    let bounce = |way| format!("on_enter = {{ effect = 'push', way = '{way}', squares = 1 }}");
    let ruleset = with(&format!("[trap.left]\n{}\n[trap.right]\n{}", bounce("e"), bounce("w")));
    let start = draw_in(&ruleset, "@lx").key('l', "left").key('x', "right").start();
    let run = move || step(&start, Action::Move(Direction::East));
    let end =
        std::thread::Builder::new().stack_size(256 * 1024).spawn(run).unwrap().join().unwrap();
    assert_eq!((faults(&end).len(), end.check_invariants()), (1, Ok(())));
}

#[test]
fn asking_for_the_impossible_is_reported_and_the_rest_goes_on() {
    let host = r#"host 0,0,0 [{"effect":"reshape","to":"wall"},{"effect":"harm","amount":1}]"#;
    let end = step(&draw("@").start(), host.parse().unwrap());
    assert_eq!(faults(&end), ["reshape: someone stands at 0,0,0, so it cannot become solid"]);
    assert_eq!((end.check_invariants(), hero(&end).health()), (Ok(()), 9));
}

#[test]
fn a_host_action_takes_no_time_nests_effects_and_is_checked_like_content() {
    let start = draw_in(&with(""), "@").start();
    let end =
        play(&start, r#"host 0,0,0 {"effect":"twice","effects":{"effect":"harm","amount":2}}"#);
    assert_eq!((hero(&end).health(), end.turn()), (6, 0));
    let reason = refusal(&start, r#"host 0,0,0 "twise""#).to_string();
    assert_eq!(reason, r#"no effect "twise" is registered; did you mean "twice"?"#);
    assert_eq!(refusal(&start, r#"host 1,0,0 []"#), Rejection::Outside);
    assert_eq!(refusal(&start, r#"hero 1 host 0,0,0 []"#), Rejection::NotADeed);
}

fn generated(features: &str) -> Result<GameState, BuildError> {
    let world = "world = { size = [32, 32, 3], fill = 'floor' }\nsubsystem.diarist.dormant = true";
    GameState::new(&with(&format!("{world}\n[feature]\n{features}")), Setup::seed(7))
}

#[test]
fn each_feature_has_its_own_dice_on_each_layer() {
    let pebbles = |state: GameState| {
        state
            .world()
            .things()
            .filter(|it| it.kind() == "pebble")
            .map(|it| it.position())
            .collect::<Vec<_>>()
    };
    let feature = "b = { use = 'scatter', kind = 'pebble', layers = [1, -1] }";
    let alone = pebbles(generated(feature).unwrap());
    assert!(matches!(alone[..], [a, b] if (a.z, b.z) == (1, 2) && a.below() != b));
    let crowded = generated(&format!(
        "{feature}\na = {{ use = 'scatter', kind = 'apple', layers = [0, 9] }}"
    ));
    assert_eq!(pebbles(crowded.unwrap()), alone);
}

#[test]
fn a_dormant_subsystem_runs_once_a_feature_awakens_it() {
    let diary = |features| generated(features).unwrap().world().memory::<Diary>().is_some();
    assert_eq!(
        [diary(""), diary("scatter = { kind = 'pebble', awakens = 'diarist' }")],
        [false, true]
    );
}

#[test]
fn a_feature_that_does_not_fit_is_named() {
    let error =
        GameState::new(&with("feature.scatter.kind = 'pebble'"), Setup::seed(7)).unwrap_err();
    assert!(
        error
            .to_string()
            .starts_with(r#"the feature "scatter" failed on layer 0 of a 1 × 1 × 1 world: "#)
    );
}

#[test]
fn a_save_keeps_its_old_rules_unless_asked_and_names_what_it_lacks() {
    let ruleset = with("[subsystem.diarist]");
    let (save, full) = (draw_in(&ruleset, "@").start().to_save(), ruleset.registry());
    let gentle =
        |save| GameState::from_save(save, full).unwrap().ruleset().content().switch("gentle");
    assert_eq!(
        [gentle(save.clone()), gentle(save.clone().with_current_rules(full))],
        [false, true]
    );

    let error = |registry| GameState::from_save(save.clone(), &registry).unwrap_err().to_string();
    assert!(error(registry()).contains(r#"no subsystem "diarist" is registered"#));
    assert_eq!(
        error(registry().subsystem::<Diarist>("diarist")),
        r#"the save needs these memories to be registered: ["diary"]"#
    );
}
