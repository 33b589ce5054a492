//! Getting a seat back without showing its token, after SCRAM (RFC 5802).
//!
//! The server proves that it holds a token's hash. The client then sends the token under a mask
//! that only that hash gives, and only on this connection. Whoever passes the messages on between
//! them learns nothing that works again.

use std::fmt;

use hmac::{Hmac, KeyInit, Mac};
use serde::{Deserialize, Serialize};
use sha2::Sha256;

use super::hex::Hex;
use super::token::Token;

/// What a client can tell of the connection that carries its frames.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub enum Channel {
    /// It is not encrypted.
    Plain,
    /// It is TLS, to the holder of the certificate that has this SHA-256.
    Tls([u8; 32]),
    /// The transport does not say, as a browser's does not.
    Unknown,
}

impl Channel {
    /// Whether a client sees another end of its connection than the server's own certificate. A
    /// server that does not encrypt cannot tell, since a proxy may do that for it.
    pub(crate) fn is_relayed_to(self, server: Self) -> bool {
        matches!(server, Self::Tls(_)) && self != server && self != Self::Unknown
    }
}

impl fmt::Display for Channel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Plain => f.write_str("plain"),
            Self::Tls(hash) => Hex(*hash).fmt(f),
            Self::Unknown => f.write_str("unknown"),
        }
    }
}

impl From<Channel> for String {
    fn from(channel: Channel) -> Self {
        channel.to_string()
    }
}

impl TryFrom<String> for Channel {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        match text.as_str() {
            "plain" => Ok(Self::Plain),
            "unknown" => Ok(Self::Unknown),
            hash => hash.parse().map(|Hex(hash)| Self::Tls(hash)),
        }
    }
}

/// A server's word that it holds the hash of one seat's token.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Proof {
    pub name: String,
    proof: Hex,
}

/// What both sides of one connection sign.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Challenge {
    pub server_nonce: Hex,
    pub client_nonce: Hex,
    /// As the client sees it.
    pub channel: Channel,
}

impl Challenge {
    pub fn prove(&self, name: &str, hash: Hex) -> Proof {
        Proof { name: name.into(), proof: self.sign("proof", name, hash) }
    }

    /// The masked token, if the proof is of this token's hash.
    pub fn answer(&self, Proof { name, proof }: &Proof, token: &Token) -> Option<Hex> {
        let (bits, hash) = (token.as_str().parse::<Hex>().ok()?, token.hash());
        (*proof == self.sign("proof", name, hash)).then(|| bits.xor(self.sign("mask", name, hash)))
    }

    /// Whether an answer is the token that has this hash.
    pub fn is_answered(&self, answer: Hex, name: &str, hash: Hex) -> bool {
        Token::from_bits(answer.xor(self.sign("mask", name, hash))).hash() == hash
    }

    /// Only the last field can hold a space, so no two sets of fields give the same text.
    fn sign(&self, purpose: &str, name: &str, hash: Hex) -> Hex {
        let Self { server_nonce, client_nonce, channel } = self;
        let mut mac = Hmac::<Sha256>::new_from_slice(&hash.0).expect("HMAC takes any key");
        mac.update(format!("{purpose} {server_nonce} {client_nonce} {channel} {name}").as_bytes());
        Hex(mac.finalize().into_bytes().into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const CHALLENGE: Challenge = Challenge {
        server_nonce: Hex([1; 32]),
        client_nonce: Hex([2; 32]),
        channel: Channel::Plain,
    };

    fn token(byte: u8) -> Token {
        Token::from_bits(Hex([byte; 32]))
    }

    /// The example of docs/multiplayer.md, as Python's `hmac` computes it.
    #[test]
    fn the_documented_example_holds() {
        let proof = CHALLENGE.prove("Ann", token(3).hash());
        assert_eq!(
            proof.proof.to_string(),
            "a22ae69f6e000d3148631b4db192ccedcc8eac90c2818070620c48896420adc1"
        );
        let answer = CHALLENGE.answer(&proof, &token(3)).unwrap();
        assert_eq!(
            answer.to_string(),
            "e7a448a5bf5375db01a27de199fbb05576a5e0e8dd3ed371f99e68d9df4ecf52"
        );
        assert!(CHALLENGE.is_answered(answer, "Ann", token(3).hash()));
    }

    #[test]
    fn a_proof_or_an_answer_holds_for_one_token_name_connection_and_certificate() {
        let (hash, proof) = (token(3).hash(), CHALLENGE.prove("Ann", token(3).hash()));
        let answer = CHALLENGE.answer(&proof, &token(3)).unwrap();
        assert!(CHALLENGE.answer(&proof, &token(4)).is_none());
        let renamed = Proof { name: "Bob".into(), ..proof };
        assert!(CHALLENGE.answer(&renamed, &token(3)).is_none());
        for other in [
            Challenge { server_nonce: Hex([9; 32]), ..CHALLENGE },
            Challenge { client_nonce: Hex([9; 32]), ..CHALLENGE },
            Challenge { channel: Channel::Unknown, ..CHALLENGE },
        ] {
            assert!(other.answer(&proof, &token(3)).is_none());
            assert!(!other.is_answered(answer, "Ann", hash));
        }
    }

    #[test]
    fn neither_the_hash_nor_the_proof_stands_in_for_the_token() {
        let (hash, proof) = (token(3).hash(), CHALLENGE.prove("Ann", token(3).hash()));
        let mask = CHALLENGE.sign("mask", "Ann", hash);
        for forged in [hash, proof.proof, mask, mask.xor(hash)] {
            assert!(!CHALLENGE.is_answered(forged, "Ann", hash));
        }
    }
}
