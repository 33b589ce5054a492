//! A level of rooms and corridors.

use serde::Deserialize;
use undelve_core::content::Review;
use undelve_core::{Fault, Feature, WorldBuilder};

use super::super::tools::Site;
use super::{Accretion, Theme};

#[derive(Deserialize)]
pub(super) struct Rooms {
    level: Theme,
    #[serde(default)]
    rooms: Accretion,
}

impl Feature for Rooms {
    fn build(&self, builder: &mut WorldBuilder) -> Result<(), Fault> {
        let site = &mut Site::new(builder);
        let Some((bounds, rock)) = self.level.claim(site) else { return Ok(()) };
        let size = site.size();
        let layout = self.rooms.lay_out(site.dice(), size, bounds, rock)?;
        site.dig(&layout.squares(), &self.level.floor)?;
        self.rooms.hang_doors(site, layout.doors, &self.level.floor)?;
        site.add_chambers("plain", layout.rooms);
        Ok(())
    }

    fn review(&self, review: &mut Review<'_>) {
        review.takes_layers();
        Accretion::review(review);
    }
}
