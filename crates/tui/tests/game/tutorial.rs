//! The tutorial, played to its end through the real binary.

use tempfile::TempDir;
use undelve_core::standard;
use undelve_replay::Log;
use undelve_ui::screens::start;
use undelve_ui::session::Start;

use crate::harness::{Driver, Piped, home_at, remap};

#[test]
#[cfg(unix)]
fn every_lesson_is_done_with_the_keys_that_it_shows() {
    let home = TempDir::new().unwrap();
    let mut it = crate::harness::Pty::spawn(home.path(), &["tutorial", "--no-animation"]);
    it.expect("Lesson 1, moving").send("nlllllllll").expect("Lesson 2, examining");
    it.send("x\t\t\t").expect("iron glints").send("\r").expect("You arrive");
    it.send("e").expect("You find an iron key").send("gnn").expect("Lesson 3, doors");
    it.send("l").expect("You open the lock").send("llllll").expect("Lesson 4, fighting");
    it.send("l")
        .expect("Cellar rat")
        .send(&".".repeat(10))
        .send(&"\t".repeat(30))
        .expect("no foe in sight");
    it.send("o").expect("You find a lever").send("o").expect("Lesson 5, levers and spikes");
    it.send("jheee").expect("A gate rattles").send("bhhhhhhhhhhh").expect("Lesson 6, recall");
    it.send("hhhhj").expect("Jump into the chasm").send("Y").expect("Lesson 6, analysing");
    it.send("je").expect("Analyse").send("\r").expect("Stay in the fumes?");
    it.send("Y").expect("Lesson 6, going back");
    it.send("Rhh").expect("Recall: 3 turns ago").send("\r").expect("Time runs back");
    it.send("o").expect("Lesson 7, brewing").send("hbhhke").expect("Brew").send("\r");
    it.expect("You work at the bench").send("hhhhhhhh").expect("Lesson 8, fire");
    it.send("ht")
        .expect("Throw")
        .send("\x1b[A\r")
        .expect("fire (range")
        .send("bjjj")
        .expect("Straw: burns fast")
        .send("\r");
    it.expect("Fire takes hold").send(&".".repeat(30)).send("jjjjhhj").expect("Lesson 9, the echo");
    it.send("jll.....Thhhh").expect("Rewind: 5 turns ago").send("\r").expect("Time runs back 5");
    it.send("hhhh").expect("2 of 2").send("kkk").expect("Lesson 10, the race");
    it.send("kgk").expect("Victory").expect("passed the guild's test").send("\x03");
    assert_eq!(it.exit(), 0);
    assert_eq!(ending(&home), "won");
}

#[test]
fn it_can_be_won_line_by_line_but_only_with_recall_and_brewing() {
    let home = TempDir::new().unwrap();
    let mut it = Piped::spawn(home.path(), &["tutorial"]);
    let lines = |script: &str| script.replace(';', "\n") + "\n";
    it.send(lines("explore;go painted urn;do search;take;go locked door;explore;e"));
    it.send("attack e\n".repeat(30))
        .send(lines("explore;explore;go lever;do pull;do pull;do pull"));
    let brew = "go workbench;do brew \"potion-of-solvent\";go 8,8,0;w";
    it.send(lines("explore;explore;explore")).send(lines(brew));
    it.expect("You know no such recipe.").expect("It is locked.");

    it.send(lines("go 23,8,0;jump s;s;actions analyse")).expect("do analyse");
    let offered = it.said.lines().last().unwrap().split(':').next().unwrap().to_owned();
    it.send(lines(&offered))
        .send(lines("recall 3"))
        .send(lines(brew))
        .send(lines("w;w;w;actions throw"));
    it.expect("Throw the potion of fire");
    let slot = it.said.lines().last().unwrap().split(' ').nth(2).unwrap().to_owned();
    it.send(lines(&format!("do throw {slot} 5,12,0"))).send("wait\n".repeat(30));
    it.send(lines("s;s;s;s;w;w;s;s;e;e;wait;wait;wait;wait;wait;rewind 5;w;w;w;w;n;n;n;n;take;n"));
    assert_eq!((it.exit(), ending(&home)), (0, "won".into()), "{}", it.said);
    let count = |start| it.said.lines().filter(|line| line.starts_with(start)).count();
    assert_eq!((count("Lesson "), count("Lines to try: ")), (12, 12), "{}", it.said);
}

/// How the only log in a home ends.
fn ending(home: &TempDir) -> String {
    let log = Log::read(&home_at(home.path()).logs()[0].1, &standard::registry()).unwrap();
    log.replay().finish().unwrap().outcome().name().into()
}

#[test]
fn lessons_show_the_players_own_keys_at_any_size() {
    let mut it = Driver::boxed(|ui| {
        remap(ui, "explore = 'F5'");
        start(Start::Tutorial, ui).unwrap()
    });
    it.shows("Lesson 1, moving").shows("F5 explore by yourself");
    for size in [(0, 0), (1, 1), (2, 7), (30, 4), (200, 60)] {
        it.size = size;
        it.frame();
    }
    it.shows("Lesson 1, moving");
}
