//! 256 bits, as the wire writes them.

use std::fmt;
use std::str::FromStr;

use data_encoding::HEXLOWER_PERMISSIVE;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use subtle::ConstantTimeEq;

/// 32 bytes in 64 hexadecimal digits. Two are compared in constant time.
#[derive(Clone, Copy, Debug, Eq)]
pub(crate) struct Hex(pub [u8; 32]);

impl Hex {
    /// From the operating system.
    #[cfg(any(feature = "client", feature = "host"))]
    pub fn random() -> Result<Self, getrandom::Error> {
        let mut bytes = [0; 32];
        getrandom::fill(&mut bytes).map(|()| Self(bytes))
    }

    pub fn sha256(bytes: impl AsRef<[u8]>) -> Self {
        Self(<sha2::Sha256 as sha2::Digest>::digest(bytes).into())
    }

    pub fn xor(self, other: Self) -> Self {
        Self(std::array::from_fn(|place| self.0[place] ^ other.0[place]))
    }
}

impl PartialEq for Hex {
    fn eq(&self, other: &Self) -> bool {
        self.0.ct_eq(&other.0).into()
    }
}

impl FromStr for Hex {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let bytes = HEXLOWER_PERMISSIVE.decode(text.as_bytes()).ok();
        bytes.and_then(|it| it.try_into().ok()).map(Self).ok_or("expected 64 hexadecimal digits")
    }
}

impl fmt::Display for Hex {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&HEXLOWER_PERMISSIVE.encode(&self.0))
    }
}

impl Serialize for Hex {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Hex {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hash_is_sha_256_and_reads_back_in_either_case() {
        let text = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad";
        assert_eq!(Hex::sha256("abc").to_string(), text);
        assert_eq!(text.to_uppercase().parse(), Ok(Hex::sha256("abc")));
        assert!(text[1..].parse::<Hex>().is_err() && text[2..].parse::<Hex>().is_err());
    }
}
