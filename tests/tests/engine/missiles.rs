use serde::Deserialize;
use undelve_core::attempt::Blow;
use undelve_core::event::Landed;
use undelve_core::testkit::{play, told};
use undelve_core::*;

use crate::game::*;

fn landing(state: &GameState) -> Option<Point> {
    state.report().all::<Landed>().next().map(|it| it.at)
}

#[test]
fn a_missile_strikes_the_first_creature_in_its_way() {
    let end = play(&draw("@.d.M").start(), r#"do shoot "dart" 4,0,0"#);
    assert_eq!(told(&end), ["The dart hits the dummy for 1."]);
    assert_eq!((count(&end, "dart"), count(&end, "miser")), (0, 1));
    let flight = view(&end)
        .notices()
        .iter()
        .filter(|it| it.missile().is_some())
        .map(|it| it.at())
        .collect::<Vec<_>>();
    assert_eq!(flight, [Some(at(1, 0)), Some(at(2, 0))]);
}

#[test]
fn a_missile_stops_at_bars_at_its_aim_and_at_its_range() {
    let lands =
        |drawing, x| landing(&play(&draw(drawing).start(), &format!("do shoot \"dart\" {x},0,0")));
    assert_eq!(lands("@..=.", 4), Some(at(2, 0)));
    assert_eq!(lands("@....", 3), Some(at(3, 0)));
    assert_eq!(lands("@.........", 9), Some(at(6, 0)));
}

#[test]
fn a_thrown_item_looks_like_itself_and_lands() {
    let end = play(&draw("@.d").carrying("apple").start(), r#"do shoot "dart" @0 2,0,0"#);
    assert_eq!(told(&end), ["The apple hits the dummy for 1."]);
    assert_eq!(find(&end, "apple").unwrap().place(), Place::Lying(at(2, 0)));
}

#[test]
fn a_slow_missile_travels_over_turns_and_follows_its_quarry() {
    let shot = play(&draw("@......\n.......\n...d...").start(), r#"do shoot "spark" 3,2,0"#);
    assert_eq!(view(&shot).things()[0].kind(), "spark");
    let moved = play(&shot, r#"host 3,2,0 {"effect":"push","way":"e","squares":2}"#);
    let end = play(&moved, "wait; wait; wait; wait");
    assert_eq!((find(&end, "dummy").unwrap().health(), count(&end, "spark")), (2, 0));
}

#[test]
fn a_missile_that_turns_slowly_can_be_dodged_and_expires() {
    let start =
        draw(".......\n.......\n.......\n@..d...\n.......\n.......\n.......\n.......").start();
    let close = play(
        &start,
        r#"do shoot "spark" 3,3,0; host 3,3,0 {"effect":"push","way":"nw","squares":2}"#,
    );
    let end = play(&close, r#"host 1,1,0 {"effect":"push","way":"sw","squares":1}; wait; wait"#);
    assert_eq!((find(&end, "dummy").unwrap().health(), count(&end, "spark")), (3, 1));
    assert_eq!(count(&play(&end, &"wait;".repeat(5)), "spark"), 0);
}

#[test]
fn a_missile_finds_a_way_to_whatever_is_in_line() {
    let start = draw("@.#..\n.....\n..#.d\n.#...").start();
    for aim in start.world().size().squares(0).filter(|aim| *aim != at(0, 0)) {
        if hero(&start).has_in_line(aim) && !start.world().terrain(aim).is_solid() {
            let end = play(&start, &format!("do shoot \"dart\" {aim}"));
            assert_eq!(landing(&end), Some(aim));
        }
    }
}

#[test]
fn a_slow_missile_lands_as_it_reaches_its_victim_or_its_aim() {
    let landed = |drawing| landing(&play(&draw(drawing).start(), r#"do shoot "spark" 1,0,0"#));
    let ruleset = changed("missile.dart.flight = { speed = 1, range = 1 }", &registry());
    let hasty = afflicted(&draw_in(&ruleset, "@..").start(), "hasted", 9);
    assert_eq!(["@d", "@."].map(landed), [Some(at(1, 0)); 2]);
    assert_eq!(landing(&play(&hasty, r#"do shoot "dart" 2,0,0"#)), Some(at(1, 0)));
    let hasty = afflicted(&draw("@d").start(), "hasted", 9);
    assert_eq!(landing(&play(&hasty, r#"do shoot "spark" 1,0,0"#)), Some(at(1, 0)));
}

#[test]
fn a_missiles_blow_names_the_missile_and_its_landing_comes_with_the_weapon() {
    /// Shoots the hero's first item at the square; and once it lands, notes what it came with.
    #[derive(Deserialize)]
    struct Volley;

    impl Effect for Volley {
        fn apply(&self, cx: &mut Context<'_>, target: Target) -> Result<(), Fault> {
            if let Some(weapon) = target.with {
                cx.set_parameter("weapon", weapon.number() as i32);
                return Ok(());
            }
            let me = cx.world().hero(HeroId::FIRST).unwrap();
            let shot = Shot::new("dart", me.position(), target.at).by(me.id());
            cx.launch(shot.with(me.pack()[0].id())).map(drop)
        }
    }

    impl Subsystem for Volley {
        fn interests(&self) -> Interests {
            Interests::new().attempt::<Blow>()
        }

        fn intervene(&self, _: &mut Context<'_>, attempt: &mut Attempt<'_>) -> Result<(), Fault> {
            let blow = attempt.get::<Blow>().unwrap();
            blow.damage += i32::from(blow.missile.is_some());
            Ok(())
        }
    }

    let toml = "subsystem.volley = {}\nmissile.dart.flight.on_landing = 'volley'";
    let registry = registry().effect::<Volley>("volley").subsystem::<Volley>("volley");
    let start = draw_in(&changed(toml, &registry), "@d").carrying("sword").start();
    let end = play(&start, r#"host 1,0,0 "volley"; wait"#);
    assert_eq!(find(&end, "dummy").unwrap().health(), 1);
    assert_eq!(end.world().parameter("weapon"), find(&end, "sword").unwrap().id().number() as i32);
}
