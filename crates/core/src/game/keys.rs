//! The commands that a game adds to those of every game. Keys are written as in `keys.toml`, parted by
//! spaces, and are taken from any usual command that had them.

use std::fmt;
use std::sync::Arc;

use crate::content::Catalogue;
use crate::show::{Menu, capital, words};
use crate::view::View;

type MakeMenu = dyn Fn(&View, &Catalogue) -> Result<Menu, String> + Send + Sync;

/// Makes a menu from what the player knows.
#[derive(Clone)]
pub struct MenuSource(Arc<MakeMenu>);

impl MenuSource {
    /// The menu as it is now.
    ///
    /// # Errors
    /// With a sentence for the player, if there is nothing to list.
    pub fn menu(&self, view: &View, catalogue: &Catalogue) -> Result<Menu, String> {
        self.0(view, catalogue)
    }
}

impl fmt::Debug for MenuSource {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("MenuSource")
    }
}

/// A page of a game's own, such as its recipes.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Page {
    /// What `keys.toml` calls it, and then any other words that ask for it in the plain mode.
    pub names: Vec<String>,
    /// Its usual keys.
    pub keys: String,
    /// What help says of it.
    pub help: String,
    /// What it shows.
    pub source: MenuSource,
}

impl Page {
    /// A page with one or more names, parted by spaces. `menu` gives it, or a sentence that says why
    /// there is nothing to show.
    pub fn new(
        names: &str,
        keys: &str,
        help: &str,
        menu: impl Fn(&View, &Catalogue) -> Result<Menu, String> + Send + Sync + 'static,
    ) -> Self {
        let names = names.split(' ').map(Into::into).collect();
        Self { names, keys: keys.into(), help: help.into(), source: MenuSource(Arc::new(menu)) }
    }
}

/// A key that leads straight to a verb. It asks for whatever the verb takes: an item, a direction or
/// an aim.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct VerbKey {
    /// The verb, as it follows `do`.
    pub verb: String,
    /// What `keys.toml` and hints call the command.
    pub name: String,
    /// The verb as the player reads it, such as "drink" for `quaff`.
    pub word: String,
    /// Its usual keys.
    pub keys: String,
    /// What help says of it.
    pub help: String,
    /// Whether the key for "again" repeats it.
    pub repeats: bool,
    /// Whether it is hinted at only while a foe is in sight.
    pub in_fights: bool,
    /// The tag of items that are listed with it too, and open the timeline of a recall.
    pub recalls: Option<String>,
    /// What to say when it cannot be done. Without this, the verb is tried and words the refusal.
    pub excuse: Option<String>,
    /// The list that it opens, if not the usual one.
    pub source: Option<MenuSource>,
}

impl VerbKey {
    /// Keys for a verb, under the verb's own name.
    pub fn new(verb: &str, keys: &str) -> Self {
        Self {
            verb: verb.into(),
            name: verb.into(),
            word: verb.into(),
            keys: keys.into(),
            help: capital(&words(verb)),
            repeats: false,
            in_fights: false,
            recalls: None,
            excuse: None,
            source: None,
        }
    }

    /// Under another name, with a line for help.
    #[must_use]
    pub fn called(self, name: &str, help: &str) -> Self {
        Self { name: name.into(), help: help.into(), ..self }
    }

    /// With another word for the verb, in lists and questions.
    #[must_use]
    pub fn worded(self, word: &str) -> Self {
        Self { word: word.into(), ..self }
    }

    /// Repeated by the key for "again".
    #[must_use]
    pub fn repeatable(self) -> Self {
        Self { repeats: true, ..self }
    }

    /// Hinted at only while a foe is in sight.
    #[must_use]
    pub fn in_fights(self) -> Self {
        Self { in_fights: true, ..self }
    }

    /// Also listing the items with a tag, which open the timeline of a recall.
    #[must_use]
    pub fn recalling(self, tag: &str) -> Self {
        Self { recalls: Some(tag.into()), ..self }
    }

    /// With a sentence for when it cannot be done.
    #[must_use]
    pub fn or_say(self, excuse: &str) -> Self {
        Self { excuse: Some(excuse.into()), ..self }
    }

    /// Opening a list of its own.
    #[must_use]
    pub fn listing(
        self,
        menu: impl Fn(&View, &Catalogue) -> Result<Menu, String> + Send + Sync + 'static,
    ) -> Self {
        Self { source: Some(MenuSource(Arc::new(menu))), ..self }
    }
}
