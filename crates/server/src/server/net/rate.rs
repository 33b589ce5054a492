//! The rate at which one connection is read.

use std::time::{Duration, Instant};

use crate::limits;

/// A client that sends too much is read more slowly. Nothing that it sent is thrown away.
pub(super) struct RateLimit {
    /// When all that was spent so far is paid for.
    paid: Instant,
}

impl RateLimit {
    pub fn new(now: Instant) -> Self {
        Self { paid: now }
    }

    /// How long a message of this cost has to wait.
    pub fn spend(&mut self, cost: u32, now: Instant) -> Duration {
        self.paid = self.paid.max(now) + Duration::from_secs(cost.into()) / limits::RATE;
        (self.paid - now).saturating_sub(limits::BURST)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_burst_is_free_and_then_the_rate_holds_however_long_the_client_was_quiet() {
        let start = Instant::now();
        let (mut rate, later) = (RateLimit::new(start), start + Duration::from_secs(3600));
        assert!((0..2500).all(|_| rate.spend(1, later).is_zero()));
        assert_eq!(rate.spend(1, later), Duration::from_millis(2));
        assert_eq!(rate.spend(499, later), Duration::from_secs(1));
        assert_eq!(rate.spend(1, later + Duration::from_secs(2)), Duration::ZERO);
    }
}
