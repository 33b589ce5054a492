//! Telling names apart quickly.

/// A name's hash, which is worked out at compile time for a literal, and can be kept by whoever
/// asks often. It is never stored, and orders nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct NameHash(u32);

impl NameHash {
    #[inline]
    pub fn of(name: &str) -> Self {
        let mix = |hash: u64, word: u64| {
            (hash.rotate_left(29) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15)
        };
        let (bytes, length) = (name.as_bytes(), name.len() as u64);
        let half = |half: &[u8; 4]| u64::from(u32::from_le_bytes(*half));
        let ends = match bytes.first_chunk().zip(bytes.last_chunk()) {
            Some((first, last)) => half(first) << 32 | half(last),
            None => bytes.iter().fold(0, |word, byte| word << 8 | u64::from(*byte)),
        };
        let mut hash = mix(length, ends);
        if length > 8 {
            hash = bytes[4..].as_chunks().0.iter().map(half).fold(hash, mix);
        }
        Self((hash >> 32) as u32)
    }

    /// One of 64 bits.
    #[inline]
    pub fn bit(self) -> u64 {
        1 << (self.0 >> 26)
    }

    #[inline]
    pub(super) fn home(self, homes: usize) -> usize {
        ((u64::from(self.0) * homes as u64) >> 32) as usize
    }
}

/// `==`, without a call for the short names that most are.
#[inline]
pub(super) fn is_same(one: &str, other: &str) -> bool {
    fn ends<const N: usize>(text: &str) -> (Option<&[u8; N]>, Option<&[u8; N]>) {
        (text.as_bytes().first_chunk(), text.as_bytes().last_chunk())
    }
    one.len() == other.len()
        && match one.len() {
            4..=8 => ends::<4>(one) == ends(other),
            9..=16 => ends::<8>(one) == ends(other),
            _ => one == other,
        }
}
