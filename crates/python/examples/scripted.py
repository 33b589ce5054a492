"""A script for each short task. They work from the view alone."""

from collections.abc import Callable

from undelve import View

Square = tuple[int, int, int]


def go(view: View, *kinds: str) -> str | None:
    """A step to the nearest square of the first kind that there is a way to."""
    steps = (view.step_towards(square) for kind in kinds for square in view.find(kind)[:1])
    return next(filter(None, steps), None)


def offered(view: View, start: str) -> str | None:
    return next((it for it in view.legal_actions() if it.startswith(start)), None)


def way_to(view: View, square: Square) -> str:
    x, y = (square[axis] - view.me.position[axis] for axis in (0, 1))
    return "n" * (y < 0) + "s" * (y > 0) + "w" * (x < 0) + "e" * (x > 0)


def in_line(view: View, square: Square, steps: int) -> str | None:
    """A step to the floor that is so many squares straight in front of one. None once there."""
    x, y, z = square
    fronts = {(x + steps, y, z), (x - steps, y, z), (x, y + steps, z), (x, y - steps, z)}
    if view.me.position in fronts:
        return None
    ways = (view.step_towards(it) for it in view.find("cellar-floor") if it in fronts)
    return next(filter(None, ways), "wait")


def slot(view: View, kind: str) -> int | None:
    return next((slot for slot, it in enumerate(view.pack) if it.kind == kind), None)


def fight(view: View) -> str:
    for foe in view.creatures:
        return way_to(view, foe.position)
    return go(view, "prize") or offered(view, "take") or "wait"


def key(view: View) -> str:
    if view.find("key"):
        return offered(view, "take") or go(view, "key") or "wait"
    for door in view.find("locked-door"):
        return in_line(view, door, 1) or way_to(view, door)
    return go(view, "prize", "open-door") or "wait"


def lever(view: View) -> str:
    levers = [f"lever-{position}" for position in (1, 2, 3)]
    if any(map(view.find, levers)):
        return offered(view, "do pull") or go(view, *levers) or "wait"
    return go(view, "prize", "open-portcullis") or "wait"


def fire(view: View) -> str:
    potion = slot(view, "potion-of-fire")
    for x, y, z in view.find("shelves") if potion is not None else []:
        # It bursts on the floor in front of the shelves.
        front = (view.me.position[0] + 2 * x) // 3, (view.me.position[1] + 2 * y) // 3
        return in_line(view, (x, y, z), 3) or f"do throw @{potion} {front[0]},{front[1]},{z}"
    return go(view, "prize") or "wait"


def echo(view: View) -> str:
    plates = view.find("pressure-plate")
    if len(plates) < 2:
        return view.step_exploring() or "wait"
    if not view.find("portcullis"):
        return go(view, "prize") or "wait"
    if any(it.kind == "erased-self" for it in view.creatures) or "Time runs" in str(view.messages):
        return view.step_towards(max(plates)) or "wait"
    return view.step_towards(min(plates)) or ("rewind 6" if view.turn % 20 == 19 else "wait")


def lava(view: View) -> str:
    if "levitating" in view.me.conditions:
        return way_to(view, view.find("prize")[0])
    shore = min(view.find("lava"), key=lambda it: in_line(view, it, 1) == "wait")
    return in_line(view, shore, 1) or offered(view, "do quaff") or "wait"


SCRIPTS: dict[str, Callable[[View], str]] = {
    it.__name__: it for it in (fight, key, lever, fire, echo, lava)
}
