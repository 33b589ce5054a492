//! Where heroes begin.

use serde::Deserialize;
use undelve_core::{Fault, Feature, WorldBuilder};

use super::tools::Site;

/// Puts the start on a bare square of one of its layer's chambers, and keeps that square clear.
#[derive(Deserialize)]
pub(super) struct Start {}

impl Feature for Start {
    fn build(&self, builder: &mut WorldBuilder) -> Result<(), Fault> {
        let site = &mut Site::new(builder);
        let z = site.layer();
        let floor = site.bare_floor(z);
        let none = || Fault::new("its layer has no room or cave yet; give it a higher order");
        let at = *site.dice().pick(&floor).ok_or_else(none)?;
        site.reserve([at]);
        site.set_start(at)
    }
}
