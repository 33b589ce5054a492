//! Scatters what a table yields over a layer's rooms.

use serde::Deserialize;
use undelve_core::content::TableName;
use undelve_core::{Fault, Feature, WorldBuilder};

use super::atlas::Chambers;

#[derive(Deserialize)]
pub(super) struct Populate {
    table: TableName,
    draws: u32,
}

impl Feature for Populate {
    fn build(&self, site: &mut WorldBuilder) -> Result<(), Fault> {
        let (ruleset, z) = (site.ruleset().clone(), site.layer());
        let chambers = site.note::<Chambers>().0.iter().filter(|it| it.purpose == "plain");
        let mut squares: Vec<_> =
            chambers.flat_map(|it| &it.squares).filter(|at| at.z == z).copied().collect();
        squares.retain(|at| {
            site.world().is_vacant(*at) && site.world().terrain(*at).stairs().is_none()
        });
        site.dice().shuffle(&mut squares);
        for at in squares.into_iter().take(self.draws as usize) {
            if let Some((kind, _)) = ruleset.content().draw(&self.table, z, site.dice()) {
                site.spawn(kind, at)?;
            }
        }
        Ok(())
    }
}
