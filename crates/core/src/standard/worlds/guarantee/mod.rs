//! What every world promises: all of it can be reached, the Stone is never lost, and the town is safe.

mod joining;
mod mend;
mod peace;
mod stone;

use undelve_core::Registry;

pub use peace::KeptPeace;
pub use stone::within_reach;

pub(super) fn register(registry: Registry) -> Registry {
    registry
        .feature::<mend::Mend>("mend")
        .subsystem::<peace::Peace>("peace")
        .subsystem::<stone::Safekeeping>("safekeeping")
        .event::<KeptPeace>()
}
