//! Bringing the Stone home.

use serde::Deserialize;
use undelve_core::content::EndingName;
use undelve_core::event::Moved;
use undelve_core::{Context, Event, Fault, Interests, Subsystem};

#[derive(Deserialize)]
pub(super) struct Homecoming {
    ending: EndingName,
}

impl Subsystem for Homecoming {
    fn interests(&self) -> Interests {
        Interests::new().event::<Moved>()
    }

    fn react(&self, cx: &mut Context<'_>, event: &Event) -> Result<(), Fault> {
        let moved = event.get::<Moved>().filter(|it| cx.terrain(it.to).has("safe"));
        let hero = moved.and_then(|it| cx.living(it.who)).filter(|it| it.hero().is_some());
        let won = hero.is_some_and(|it| it.pack().iter().any(|item| item.has("stone")));
        if won { cx.end(&self.ending) } else { Ok(()) }
    }
}
