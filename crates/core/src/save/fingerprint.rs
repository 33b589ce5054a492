//! A short, fixed hash of a state.

use std::fmt;
use std::str::FromStr;

use sha2::{Digest, Sha256};

use super::StoredLedger;
use super::moment::Moment;
use crate::data::to_json;
use crate::geometry::{NotationError, serde_as_text};
use crate::state::GameState;
use crate::world::World;

/// The hash of a state's present and ledger, written as 32 hexadecimal digits.
///
/// It is the first 16 bytes of the SHA-256 of their canonical form: compact JSON with sorted keys and
/// no defaults. The same state has the same fingerprint on every machine and in every release.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Fingerprint(u128);

impl GameState {
    /// The hash of the present and the ledger. The past, the content and the report are not in it.
    pub fn fingerprint(&self) -> Fingerprint {
        let world = self.world();
        let moment = Moment::between(&World::blank(&world.content, world.size(), 0), world);
        let mut canonical = to_json(&(world.size(), moment, StoredLedger::of(self.ledger())));
        canonical.sort_all_objects();
        let hash = Sha256::digest(canonical.to_string());
        Fingerprint(hash.iter().take(16).fold(0, |word, byte| word << 8 | u128::from(*byte)))
    }
}

impl fmt::Display for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:032x}", self.0)
    }
}

impl fmt::Debug for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Fingerprint {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        let whole = text.len() == 32 && text.bytes().all(|digit| digit.is_ascii_hexdigit());
        let hash = u128::from_str_radix(text, 16).ok().filter(|_| whole);
        hash.map(Self).ok_or_else(|| NotationError("a fingerprint is 32 hexadecimal digits".into()))
    }
}

serde_as_text!(Fingerprint);
