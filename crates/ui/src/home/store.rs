//! The files that the game both reads and replaces.
//!
//! One that is damaged is set aside, and one of a later format is left alone. Neither is overwritten.

use std::path::PathBuf;

use serde::Deserialize;

use crate::platform::Platform;

/// It is raised only if an earlier release would misread a file, and not for a new key.
pub const FORMAT: u32 = 1;

#[derive(Deserialize)]
struct Header {
    format: u64,
}

/// One such file, in TOML or JSON as its extension says.
pub struct Store<'a> {
    pub platform: &'a dyn Platform,
    pub path: PathBuf,
}

impl Store<'_> {
    /// What `parse` makes of its text, or of no text if there is none. `None` if there is a file that
    /// can be neither read nor set aside, and so must be left alone.
    pub fn load<T>(
        &self,
        warnings: &mut Vec<String>,
        parse: impl Fn(Option<&str>) -> Result<T, String>,
    ) -> Option<T> {
        let name = self.path.display();
        let cause = match self.platform.read(&self.path) {
            Ok(Some(text)) if self.is_later(&text) => {
                let fate = "so it is neither read nor changed";
                warnings.push(format!("{name} is in a later release's format, {fate}."));
                return None;
            }
            Ok(text) => match parse(text.as_deref()) {
                Ok(value) => return Some(value),
                Err(cause) => cause,
            },
            Err(error) => error.to_string(),
        };
        let aside = self.platform.unused(&self.path.with_added_extension("damaged"));
        let moved = self.platform.rename(&self.path, &aside).is_ok();
        let fate = if moved { format!(" It is now {}.", aside.display()) } else { String::new() };
        warnings.push(format!("{name} cannot be read: {cause}.{fate}"));
        parse(None).ok().filter(|_| moved)
    }

    /// Replaces it with what `rewrite` makes of its text, unless that is `None`. Says whether it is now
    /// as `rewrite` wants it.
    pub fn change(
        &self,
        warnings: &mut Vec<String>,
        rewrite: impl Fn(Option<&str>) -> Result<Option<String>, String>,
    ) -> bool {
        // Two games that end at once would otherwise each write the results without the other's.
        let _lock = self.path.parent().map(|folder| self.platform.lock(folder));
        let Some(text) = self.load(warnings, rewrite) else { return false };
        let written = text.map_or(Ok(()), |text| self.platform.write(&self.path, &text));
        written.map_err(|error| warnings.push(format!("Not saved: {error}."))).is_ok()
    }

    fn is_later(&self, text: &str) -> bool {
        let header: Option<Header> = match self.path.extension().is_some_and(|it| it == "toml") {
            true => toml::from_str(text).ok(),
            false => serde_json::from_str(text).ok(),
        };
        header.is_some_and(|it| it.format > FORMAT.into())
    }
}
