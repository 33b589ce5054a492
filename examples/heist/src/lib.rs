//! Heist: lift every painting from a gallery and leave by the window, without being caught.
//!
//! It uses Undelve's engine and none of its game. Its screens, saves, undo, replays and co-op come
//! with that.

mod gallery;
mod guard;
mod noise;
mod stealth;

pub use stealth::{Haul, Spotted};
use undelve_core::content::Colour;
use undelve_core::game::VerbKey;
use undelve_core::show::{Line, labelled};
use undelve_core::{Game, Registry, Sources, View};

/// The game's code.
pub fn registry() -> Registry {
    Registry::new()
        .feature::<gallery::Gallery>("gallery")
        .strategy::<guard::Rounds>("rounds")
        .verb::<noise::Toss>("toss")
        .effect::<noise::MakeNoise>("noise")
        .subsystem::<stealth::Stealth>("stealth")
        .memory::<guard::Duty>()
        .memory::<stealth::Wanted>()
        .event::<noise::Noise>()
        .event::<Spotted>()
}

/// The game, as every frontend takes it.
pub fn game() -> Game {
    Game::new("heist", registry(), Sources::new().with("heist.toml", include_str!("heist.toml")))
        .with_about("Empty a gallery under the noses of its guards.")
        .with_goal(|_| {
            Some("Lift every painting and leave by the window, without being caught.".into())
        })
        .with_panel(panel)
        .with_key(
            VerbKey::new("toss", "t").called("toss", "Toss a marble, to draw the guards away"),
        )
        .with_score("paintings", "", |view| view.fact::<Haul>().map_or(0, |it| it.taken as i64))
}

fn panel(view: &View) -> Vec<Line> {
    let haul = view.fact().map(|Haul { taken, wanted }| {
        let amount = (taken as i64, wanted as i64);
        Line::meter("Paintings", &format!("{taken}/{wanted}"), amount, Colour(150, 112, 20))
    });
    haul.into_iter().chain([labelled("Marbles", view.me().stat("marbles").to_string())]).collect()
}
