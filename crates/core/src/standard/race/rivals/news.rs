//! Word of how deep each rival has gone.

use serde::{Deserialize, Serialize};
use undelve_core::{
    Context, Fault, Happening, Interests, Memory, Scene, Subsystem, Thing, ThingId,
};

/// A rival came to a level deeper than any that they had reached.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Delved {
    /// The rival.
    pub who: ThingId,
    /// The layer.
    pub depth: i32,
}

impl Happening for Delved {
    const KIND: &'static str = "delved";
    const FIELDS: Option<&[&str]> = Some(&["who", "depth"]);

    fn scene(&self) -> Scene {
        Scene::new().by(self.who).announced().gossip()
    }
}

/// On a rival: the deepest layer that has been told of.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Deepest(i32);

impl Memory for Deepest {
    const NAME: &'static str = "deepest";
}

#[derive(Deserialize)]
pub(super) struct News {
    /// The turns between two bulletins.
    every: u32,
}

impl Subsystem for News {
    fn interests(&self) -> Interests {
        Interests::new().every(self.every)
    }

    fn tick(&self, cx: &mut Context<'_>) -> Result<(), Fault> {
        let is_news = |it: &Thing<'_>| {
            it.hero().is_none() && it.position().z > it.memory().map_or(0, |Deepest(z)| *z)
        };
        let news = cx
            .world()
            .contenders()
            .filter(is_news)
            .map(|it| Delved { who: it.id(), depth: it.position().z });
        for delved in news.collect::<Vec<_>>() {
            cx.edit(delved.who)?.remember(Deepest(delved.depth));
            cx.emit(delved);
        }
        Ok(())
    }
}
