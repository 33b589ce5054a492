//! What the page does for the game. `site/host.js` is the other side of this.

use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[derive(Clone)]
    pub type Host;

    #[wasm_bindgen(method)]
    pub fn today(this: &Host) -> String;

    #[wasm_bindgen(method)]
    pub fn random(this: &Host, bytes: usize) -> Vec<u8>;

    /// The path of every file, last changed first.
    #[wasm_bindgen(method)]
    pub fn paths(this: &Host) -> Vec<String>;

    /// The day on which a file was last changed, if it exists.
    #[wasm_bindgen(method)]
    pub fn changed(this: &Host, path: &str) -> Option<String>;

    #[wasm_bindgen(method)]
    pub fn read(this: &Host, path: &str) -> Option<String>;

    /// What cannot be stored is held in memory, and the player is told.
    #[wasm_bindgen(method)]
    pub fn write(this: &Host, path: &str, text: &str);

    #[wasm_bindgen(method)]
    pub fn remove(this: &Host, path: &str);

    /// Makes this tab the one that plays a log.
    #[wasm_bindgen(method)]
    pub fn claim(this: &Host, path: &str);

    #[wasm_bindgen(method)]
    pub fn release(this: &Host, path: &str);

    /// False if another tab has claimed the log since.
    #[wasm_bindgen(method)]
    pub fn append(this: &Host, path: &str, lines: &str) -> bool;

    #[wasm_bindgen(method)]
    pub fn connect(this: &Host);

    #[wasm_bindgen(method)]
    pub fn send(this: &Host, frame: &str);

    #[wasm_bindgen(method)]
    pub fn disconnect(this: &Host);
}
