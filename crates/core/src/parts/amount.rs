//! A number in the content that may be rolled.

use std::fmt;

use serde::de::{self, Deserialize, Deserializer};
use undelve_core::Dice;

/// Written `3`, or `[2, 5]` for a roll.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Amount {
    /// The least.
    pub least: i32,
    /// The most.
    pub most: i32,
}

impl Amount {
    /// Exactly 1.
    pub const ONE: Self = Self { least: 1, most: 1 };

    /// A fixed amount leaves the dice alone.
    pub fn roll(self, dice: &mut Dice) -> i32 {
        if self.least == self.most { self.least } else { dice.roll(self.least..=self.most) }
    }

    /// A roll of something that cannot be negative.
    pub fn count(self, dice: &mut Dice) -> u32 {
        self.roll(dice).max(0).unsigned_abs()
    }
}

impl<'de> Deserialize<'de> for Amount {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        // Asking for an integer has the content reader check its size. It still passes a list on.
        input.deserialize_i32(Written)
    }
}

struct Written;

impl<'de> de::Visitor<'de> for Written {
    type Value = Amount;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a whole number, or [least, most]")
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<Amount, E> {
        let number = number.try_into().map_err(E::custom)?;
        Ok(Amount { least: number, most: number })
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<Amount, E> {
        self.visit_i64(number.try_into().map_err(E::custom)?)
    }

    fn visit_seq<A: de::SeqAccess<'de>>(self, list: A) -> Result<Amount, A::Error> {
        let [least, most] = <[i32; 2]>::deserialize(de::value::SeqAccessDeserializer::new(list))?;
        if least > most {
            return Err(de::Error::custom(format!("write the least first: [{most}, {least}]")));
        }
        Ok(Amount { least, most })
    }
}
