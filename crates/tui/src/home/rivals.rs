//! What rivals remember between games, as `rivals.json` keeps it.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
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
