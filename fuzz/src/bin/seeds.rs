//! Writes a target's first inputs from today's game: `seeds TARGET FOLDER`.

use std::error::Error;
use std::fs;
use std::path::Path;

use undelve_core::testkit::play;
use undelve_core::{GameState, HeroId, Setup, standard, step};
use undelve_fuzz::{SMALL, SMALL_GAME, arena, narrow};
use undelve_replay::{Log, Progress, Recorder};
use undelve_server::{fuzzing, new_game};

const ACTIONS: &str = r#"ne
attack w
take 1
equip @1
stow @0 @2
do quaff @2
do throw @3 1,1,0
do brew @1 @2
join "Ash" "duellist"
hero 2 give @0 n
hero 2 leave
host 3,3,0 [{"effect":"harm","amount":3},{"effect":"heal","amount":2}]
recall 2
resign"#;

const TYPED: &str = "undelve-log 1\nseed 1\nfork 0\ne # go\nnote a {}\nwith b 1\njoin \"Ash\"\nhero 2 s\nrecall 1\n";

const TALK: &str = r#"1{"join":{"version":1,"name":"Ann"}}
2{"join":{"version":1,"name":"Bo","kit":null}}
3{"spectate":{"version":1,"name":"Cy"}}
1{"act":{"seq":1,"recalls":0,"action":"e"}}
2{"act":{"seq":1,"recalls":0,"action":"s"}}
1{"ready":{}}
3{"follow":{"layer":0}}
2{"chat":{"text":"back?"}}
1{"look_back":{"turns":1}}
1{"act":{"seq":2,"recalls":0,"action":"recall 1"}}
2{"vote":{"id":1,"agree":true}}
4{"challenge":{"version":1,"nonce":"0707070707070707070707070707070707070707070707070707070707070707","channel":"plain"}}
4{"resume":{"version":1,"token":"0000000000000000000000000000000000000000000000000000000000000002"}}
4{"act":{"seq":2,"recalls":1,"action":"attack n"}}"#;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result<()> {
    let [_, target, folder] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: seeds TARGET FOLDER".into());
    };
    fs::create_dir_all(folder)?;
    for (number, input) in inputs(target)?.iter().enumerate() {
        fs::write(Path::new(folder).join(format!("seed-{number}")), input)?;
    }
    Ok(())
}

fn inputs(target: &str) -> Result<Vec<String>> {
    let rules = standard::ruleset();
    Ok(match target {
        "action" => ACTIONS.lines().chain([ACTIONS]).map(String::from).collect(),
        "log" => {
            let sealed = Log::parse("typed", TYPED.as_bytes(), &*SMALL)?.seal(&Progress::new())?;
            vec![TYPED.into(), sealed.to_text()?]
        }
        "content" => {
            standard::sources().files().map(|it| it.1).chain([SMALL_GAME]).map(Into::into).collect()
        }
        "save" => {
            let small =
                play(&GameState::new(&SMALL, Setup::seed(1))?, "e; s; recall 1; join \"Ash\"");
            let arenas = (0..6).filter_map(|seed| arena(&rules, seed, |_| true));
            let games = [small, played(GameState::new(&rules, narrow(1))?, 300)];
            let states = games.into_iter().chain(arenas.map(|it| played(it, 3)));
            states.map(|it| Ok(serde_json::to_string(&it.to_save())?)).collect::<Result<_>>()?
        }
        "protocol" => {
            let fight = arena(&rules, 1, |_| true).ok_or("there is no room for a hero")?;
            vec![TALK.into(), answers(&new_game(&SMALL, Setup::seed(1))?)?, answers(&fight)?]
        }
        _ => return Err("the targets are action, content, log, protocol and save".into()),
    })
}

fn played(start: GameState, actions: usize) -> GameState {
    let mut bot = standard::bot("careful", 1).expect("the careful bot is standard");
    let act = |state: GameState, _| match state.view(HeroId::FIRST) {
        Some(view) => step(&state, bot.choose(&view)),
        None => state,
    };
    (0..actions).fold(start, act)
}

/// What the first guest is sent during the talk.
fn answers(start: &GameState) -> Result<String> {
    let folder = tempfile::tempdir()?;
    let frames = TALK.lines().map(|line| (u64::from(line.as_bytes()[0] - b'0'), &line[1..]));
    let sent = fuzzing::serve(Recorder::create(folder.path().join("game.log"), start)?, frames)?;
    Ok(sent.join("\n"))
}
