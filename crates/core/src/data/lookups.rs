//! The names that a game's code looks up, noted while the test kit watches, so that it can report one
//! that the content does not declare. Without that feature, this is nothing.

/// What a name is looked up as.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Lookup {
    Stat,
    Tag,
    Condition,
    Switch,
}

#[cfg(not(feature = "testkit"))]
impl Lookup {
    #[inline(always)]
    pub fn note(self, _: &str) {}
}

#[cfg(feature = "testkit")]
pub(crate) use watching::watch;

#[cfg(feature = "testkit")]
mod watching {
    use std::cell::{Cell, RefCell};
    use std::collections::BTreeSet;
    use std::panic::Location;
    use std::path::Path;

    use super::Lookup;
    use crate::data::Name;

    type Noted = BTreeSet<(Lookup, Name, &'static Location<'static>)>;

    thread_local! {
        static IS_WATCHING: Cell<bool> = const { Cell::new(false) };
        static NOTED: RefCell<Noted> = const { RefCell::new(BTreeSet::new()) };
    }

    impl Lookup {
        #[inline]
        #[track_caller]
        pub fn note(self, name: &str) {
            if IS_WATCHING.get() {
                self.note_at(name, Location::caller());
            }
        }

        /// This crate's own behaviours ask after names that a game need not have.
        #[cold]
        fn note_at(self, name: &str, place: &'static Location<'static>) {
            let sources = Path::new(file!()).ancestors().nth(2).and_then(Path::to_str);
            if !sources.is_some_and(|sources| place.file().starts_with(sources)) {
                NOTED.with_borrow_mut(|noted| noted.insert((self, name.into(), place)));
            }
        }
    }

    /// Does some work, and gives what code outside this crate looked up meanwhile.
    pub(crate) fn watch<T>(work: impl FnOnce() -> T) -> (T, Noted) {
        NOTED.take();
        IS_WATCHING.set(true);
        let result = work();
        IS_WATCHING.set(false);
        (result, NOTED.take())
    }
}
