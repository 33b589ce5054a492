//! The heist in a terminal: `heist [SEED [LOG]]`. A log that exists is resumed.

use std::error::Error;
use std::io::{self, Write};
use std::path::Path;

use crossterm::event::{self, KeyCode, KeyModifiers};
use crossterm::style::{Color, Print, Stylize};
use crossterm::{cursor, queue, terminal};
use heist::Haul;
use undelve_core::content::Colour;
use undelve_core::{Action, Command, Direction, GameState, HeroId, Point, Setup, View};
use undelve_replay::{PlayError, Recorder};

const KEYS: &str = "arrows or hjklyubn move   . wait   g take   t toss a marble   z undo   q quit";

fn main() {
    if let Err(why) = run() {
        eprintln!("heist: {why}");
        std::process::exit(2);
    }
}

fn run() -> Result<(), Box<dyn Error>> {
    let mut args = std::env::args().skip(1);
    let seed =
        args.next().map_or(Ok(1), |seed| seed.parse()).map_err(|_| "usage: heist [SEED [LOG]]")?;
    let (log, ruleset) = (args.next().unwrap_or(format!("heist-{seed}.log")), heist::ruleset()?);
    let mut game = if Path::new(&log).exists() {
        Recorder::resume(&log, &ruleset)?.recorder
    } else {
        Recorder::create(&log, &GameState::new(&ruleset, Setup::seed(seed))?)?
    };
    terminal::enable_raw_mode().map_err(|why| format!("this needs a terminal: {why}"))?;
    let played = play(&mut game);
    terminal::disable_raw_mode()?;
    println!("\nThe log is in {log}.");
    played.and_then(|()| Ok(game.check()?))
}

fn play(game: &mut Recorder) -> Result<(), Box<dyn Error>> {
    let mut remark = String::new();
    loop {
        let view = game.state().view(HeroId::FIRST).ok_or("there is no thief")?;
        draw(&view, &std::mem::take(&mut remark))?;
        let action = match key()? {
            KeyCode::Char('q') => return Ok(()),
            KeyCode::Char('.') => Some(Action::Wait),
            KeyCode::Char('g') => Some(Action::Take(0)),
            KeyCode::Char('z') => Some(Action::Recall(1)),
            KeyCode::Char('t') => {
                draw(&view, "Which way?")?;
                direction(key()?).map(|way| Command::new("toss").with(way).into())
            }
            other => direction(other).map(Action::Move),
        };
        match action.map(|action| game.play(action)) {
            Some(Err(PlayError::Rejected(why))) => remark = why.to_string(),
            Some(Err(why)) => return Err(why.into()),
            _ => {}
        }
    }
}

fn key() -> io::Result<KeyCode> {
    loop {
        if let Some(key) = event::read()?.as_key_press_event() {
            return Ok(if key.modifiers == KeyModifiers::CONTROL {
                KeyCode::Char('q')
            } else {
                key.code
            });
        }
    }
}

fn direction(key: KeyCode) -> Option<Direction> {
    let arrows = [KeyCode::Up, KeyCode::Right, KeyCode::Down, KeyCode::Left];
    let letters = "kulnjbhy".chars().map(KeyCode::Char).zip(Direction::ALL);
    letters
        .chain(arrows.into_iter().zip(Direction::CARDINAL))
        .find(|(it, _)| *it == key)
        .map(|(_, way)| way)
}

fn draw(view: &View, remark: &str) -> io::Result<()> {
    let mut out = io::stdout().lock();
    queue!(out, terminal::Clear(terminal::ClearType::All))?;
    for at @ Point { x, y, .. } in view.map().size().squares(0) {
        let Some(look) = view.top(at) else { continue };
        let Colour(r, g, b) =
            if view.map().is_visible(at) { look.colour() } else { Colour(70, 70, 70) };
        let glyph = look.glyph().to_string();
        queue!(
            out,
            cursor::MoveTo(x as u16, y as u16),
            Print(undelve_core::harmless(&glyph).with(Color::Rgb { r, g, b }))
        )?;
    }
    let Haul { taken, wanted } = view.fact().unwrap_or(Haul { taken: 0, wanted: 0 });
    let cover = if view.me().is("hidden") { "hidden" } else { "in the light" };
    let status =
        format!("paintings {taken}/{wanted}   marbles {}   {cover}", view.me().stat("marbles"));
    let news: Vec<_> = view
        .notices()
        .iter()
        .map(|it| it.text())
        .chain([remark])
        .filter(|it| !it.is_empty())
        .collect();
    let lines = format!("{status}\r\n{}\r\n{KEYS}", news.join(" "));
    queue!(out, cursor::MoveTo(0, view.map().size().height() as u16), Print(lines))?;
    out.flush()
}
