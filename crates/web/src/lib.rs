//! Any game in a browser: one more painter of `undelve-ui`, with the browser's storage and sockets.
//!
//! ```ignore
//! fn main() {
//!     undelve_web::start(my_game());
//! }
//! ```
//!
//! `cargo xtask web` puts such a program and the page in `site` together. This half turns screens into
//! JSON and tiles, and the page draws those.

#[cfg(target_family = "wasm")]
mod browser {
    mod host;
    mod json;
    pub mod page;
    mod party;
    mod storage;
    mod tiles;
}

use undelve_core::Game;

/// Hands a game to the page that has loaded this program. Outside a browser, it says how to build one.
pub fn start(game: Game) {
    #[cfg(target_family = "wasm")]
    browser::page::offer(game);
    #[cfg(not(target_family = "wasm"))]
    eprintln!("This is {} for a browser. Build its site with: cargo xtask web", game.name());
}
