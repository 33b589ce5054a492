//! What the two ends of the wire agree on.

mod farewell;
mod hex;

mod address;
mod token;

mod challenge;

mod message;

mod parts;

#[cfg(any(feature = "client", feature = "host"))]
pub(crate) use address::Security;
pub use address::{Address, AddressError};
pub(crate) use challenge::Challenge;
pub use challenge::Channel;
pub use farewell::{Farewell, Reason};
pub(crate) use hex::Hex;
pub use message::{Chat, Status, Vote, Watch};
pub(crate) use message::{Greeting, ToClient, ToServer, VERSION};
#[cfg(any(test, feature = "host"))]
pub(crate) use parts::frames;
pub(crate) use parts::{Assembler, Received};
pub use token::Token;
