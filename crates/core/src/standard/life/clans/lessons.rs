//! What a clan has learned of its gear, and how it chooses by that.

use serde::{Deserialize, Serialize};
use undelve_core::content::KindName;
use undelve_core::{Dice, Name, NameMap};

/// Harm is counted in hundredths, so that forgetting a share of a little loses nothing to rounding.
const SCALE: u32 = 100;
/// Gear is judged as if it had also seen this much harm at the clan's average, so that one lucky blow
/// proves little, and gear that is forgotten seems average again.
const DOUBT: u128 = 10 * SCALE as u128;
/// All of the harm, in the fixed-point numbers that shares are worked out in.
const WHOLE: u128 = 1 << 32;

/// The harm dealt and taken by those who bore each piece of gear.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Lessons(NameMap<Name, Record>);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
struct Record {
    dealt: u32,
    taken: u32,
}

impl Lessons {
    pub fn note(&mut self, gear: &str, dealt: u32, taken: u32) {
        let record = self.0.get_or_default(gear.into());
        let add = |to: u32, harm: u32| to.saturating_add(harm.saturating_mul(SCALE));
        *record = Record { dealt: add(record.dealt, dealt), taken: add(record.taken, taken) };
    }

    /// Forgets a percentage of everything.
    pub fn forget(&mut self, percent: u8) {
        let keep = |harm: u32| (u64::from(harm) * u64::from(100 - percent.min(100)) / 100) as u32;
        for record in self.0.values_mut() {
            *record = Record { dealt: keep(record.dealt), taken: keep(record.taken) };
        }
    }

    /// The option whose bearers dealt the greatest share of the harm in their fights.
    pub fn best<'a>(&self, options: &'a [KindName], dice: &mut Dice) -> Option<&'a KindName> {
        let harm = |gear: &KindName| {
            let Record { dealt, taken } = self.0.get(gear.as_str()).copied().unwrap_or_default();
            (u128::from(dealt), u128::from(dealt) + u128::from(taken))
        };
        let (dealt, all) =
            options.iter().map(harm).fold((0, 0), |sum, it| (sum.0 + it.0, sum.1 + it.1));
        let average = dealt * WHOLE / all.max(1);
        let merit = |gear| {
            let (dealt, all) = harm(gear);
            (dealt * WHOLE + DOUBT * average) / (all + DOUBT)
        };
        let most = options.iter().map(merit).max()?;
        let best: Vec<_> = options.iter().filter(|gear| merit(gear) == most).collect();
        dice.pick(&best).copied()
    }
}
