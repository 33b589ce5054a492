//! What rivals remember between games, as `rivals.json` keeps it.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};
use undelve_core::standard::Experience;

use super::store::{Format, Stored};

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Rivals {
    format: Format,
    #[serde(flatten)]
    pub experience: Experience,
    #[serde(flatten)]
    unknown: Map<String, Value>,
}

impl Stored for Rivals {
    const FILE: &str = "rivals.json";
}

impl Rivals {
    /// A game of other content has other rivals or none, and must not make the rest forget.
    pub fn learn(&mut self, latest: Experience) {
        let mut all = json!(self.experience);
        for (rival, lessons) in json!(latest)["rivals"].as_object().into_iter().flatten() {
            all["rivals"][rival] = lessons.clone();
        }
        self.experience = serde_json::from_value(all).unwrap_or(latest);
    }
}
