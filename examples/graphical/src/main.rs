//! Undelve in a window. It draws views, and uses each step's notices to slide what moved.
//!
//! Arrows move, space waits, enter takes stairs or an item, and backspace steps back in time.

use macroquad::prelude::*;
use undelve_core::content::{Class, Colour, Footing, Look};
use undelve_core::{Action, Direction, GameState, HeroId, Point, Setup, View, standard, try_step};

const TILE: f32 = 28.0;
const SLIDE_SECONDS: f64 = 0.12;
const KEYS: &str = "arrows move    space waits    enter uses stairs or takes    backspace undoes";

#[macroquad::main("Undelve")]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut history = vec![GameState::new(&standard::ruleset(), Setup::seed(42))?];
    let (mut stepped_at, mut remark) = (f64::MIN, String::new());
    while let Some((state, view)) =
        history.last().and_then(|it| Some((it, it.view(HeroId::FIRST)?)))
    {
        draw(&view, ((get_time() - stepped_at) / SLIDE_SECONDS).min(1.0) as f32, &remark);
        match get_last_key_pressed() {
            Some(KeyCode::Escape) => break,
            Some(KeyCode::Backspace) => history.truncate((history.len() - 1).max(1)),
            key => match key.and_then(|key| action(key, &view)).map(|it| try_step(state, it)) {
                Some(Ok(next)) => {
                    history.push(next);
                    (stepped_at, remark) = (get_time(), String::new());
                }
                Some(Err(rejection)) => remark = rejection.to_string(),
                None => {}
            },
        }
        next_frame().await;
    }
    Ok(())
}

fn action(key: KeyCode, view: &View) -> Option<Action> {
    let useful = |it: &&Action| matches!(it, Action::Ascend | Action::Descend | Action::Take(_));
    match key {
        KeyCode::Up => Some(Action::Move(Direction::North)),
        KeyCode::Right => Some(Action::Move(Direction::East)),
        KeyCode::Down => Some(Action::Move(Direction::South)),
        KeyCode::Left => Some(Action::Move(Direction::West)),
        KeyCode::Space => Some(Action::Wait),
        KeyCode::Enter => view.legal_actions().iter().find(useful).cloned(),
        _ => None,
    }
}

/// `progress` runs from 0 to 1 while the last step is being shown.
fn draw(view: &View, progress: f32, remark: &str) {
    let exact = |at: Point| vec2(at.x as f32, at.y as f32) * TILE;
    let sliding = |at: Point| {
        let came = view.notices().iter().rfind(|it| it.kind() == "moved" && it.at() == Some(at));
        came.and_then(|it| it.from())
            .map_or(exact(at), |from| exact(from).lerp(exact(at), progress))
    };
    let camera = vec2(screen_width(), screen_height()) / 2.0 - sliding(view.position());
    clear_background(BLACK);
    for at in view.map().size().squares(view.position().z) {
        let Some(terrain) = view.map().terrain(at) else { continue };
        let (look, corner) = (terrain.look(), camera + exact(at) - TILE / 2.0);
        let light = if view.map().is_visible(at) { 1.0 } else { 0.4 };
        let ground = match terrain.footing() {
            Footing::Firm => shade(look.colour(), 0.25 * light),
            _ => shade(look.colour(), 0.55 * light),
        };
        draw_rectangle(corner.x, corner.y, TILE - 1.0, TILE - 1.0, ground);
        let fixture = view.map().fixtures_at(at).next().map(|it| it.look());
        let look = fixture.unwrap_or(look);
        glyph(look, camera + exact(at), shade(look.colour(), light));
    }
    let items = view.things().iter().filter(|it| it.class() <= Class::Item);
    for it in items
        .chain(view.creatures())
        .chain([view.me()])
        .filter(|it| it.position().z == view.position().z)
    {
        let creature = it.class() == Class::Creature;
        let centre = camera + if creature { sliding(it.position()) } else { exact(it.position()) };
        draw_circle(
            centre.x,
            centre.y,
            TILE * if creature { 0.46 } else { 0.32 },
            shade(it.look().colour(), 1.0),
        );
        glyph(it.look(), centre, BLACK);
    }
    let news: Vec<_> = view
        .notices()
        .iter()
        .map(|it| it.text())
        .chain([remark])
        .filter(|it| !it.is_empty())
        .collect();
    let status =
        format!("turn {}   health {}   {}", view.turn(), view.me().health(), news.join(" "));
    for (text, top) in [(status.as_str(), 0.0), (KEYS, screen_height() - TILE)] {
        draw_rectangle(0.0, top, screen_width(), TILE, Color::new(0.0, 0.0, 0.0, 0.8));
        draw_text(text, 10.0, top + 19.0, 20.0, WHITE);
    }
}

fn glyph(look: &Look, centre: Vec2, colour: Color) {
    draw_text(look.glyph().to_string(), centre.x - 5.0, centre.y + 6.0, 24.0, colour);
}

fn shade(Colour(r, g, b): Colour, light: f32) -> Color {
    let [r, g, b] = [r, g, b].map(|part| f32::from(part) / 255.0 * light);
    Color::new(r, g, b, 1.0)
}
