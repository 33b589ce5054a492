//! The tutorial's level, and the commands that go with each of its lessons.

use undelve_core::Sources;
use undelve_core::game::Tutorial;

pub fn tutorial() -> Tutorial {
    let bare = Sources::new().with("no-features.toml", "feature = false");
    let moving = [
        ("steps", "move"),
        ("diagonals", "diagonals"),
        ("explore", "explore by yourself"),
        ("help", "every key"),
    ];
    Tutorial::new(bare.with("tutorial.toml", include_str!("tutorial.toml")), 1)
        .aid("moving", &moving, "e; around; explore")
        .aid(
            "examining",
            &[("examine", "examine, then Tab for the next thing"), ("interact", "search")],
            "look; look dusty urn; go painted urn; do search",
        )
        .aid(
            "doors",
            &[("take", "pick up"), ("close", "close a door")],
            "go key; take; go door; e; close w",
        )
        .aid(
            "fighting",
            &[
                ("examine", "examine"),
                ("fight", "fight the nearest foe"),
                ("ability", "use your gear"),
            ],
            "e; look rat; wait; actions",
        )
        .aid(
            "levers and spikes",
            &[("interact", "pull"), ("drink", "drink a potion"), ("rest", "rest")],
            "go lever; do pull; run w",
        )
        .aid("recall", &[("examine", "examine, to see what is below")], "go chasm; actions jump")
        .aid("analysing", &[("interact", "analyse")], "go potion; actions analyse")
        .aid(
            "going back",
            &[("recall", "recall, then ← until you are above, and Enter"), ("interact", "brew")],
            "past 3; recall 3; explore",
        )
        .aid(
            "brewing",
            &[("recipes", "recipes"), ("interact", "brew, beside the workbench")],
            "go glowcap; go moss; go workbench; recipes",
        )
        .aid(
            "fire",
            &[("throw", "throw, then aim"), ("wait", "wait")],
            "w; look straw; actions throw; wait",
        )
        .aid(
            "the echo",
            &[("wait", "wait"), ("rewind", "rewind, then ← five times, and Enter")],
            "go plate; wait; rewind 5; run e",
        )
        .aid("the race", &[("take", "pick up")], "go stone; take; run n")
}
