//! What the player does, and what each key is for.

mod event;
mod held;
mod key;
mod keymap;

pub use event::{Input, Target};
pub(crate) use held::Held;
pub use key::{Key, KeyCode, Modifiers};
pub(crate) use keymap::Binding;
pub use keymap::{Control, Keymap};
