"""A view as the wire gives it: built from changes, as docs/multiplayer.md describes."""

from dataclasses import dataclass, field
from itertools import accumulate
from typing import Any

Json = Any
Point = tuple[int, int, int]


def point(text: str) -> Point:
    x, y, z = map(int, text.split(","))
    return x, y, z


def patched(old: Json, patch: Json) -> Json:
    """The value that a patch makes of an old one, which is left as it is."""
    match patch:
        case ["=", value]:
            return value
        case dict(keys):
            kept = {key: value for key, value in old.items() if key not in keys}
            return kept | {k: patched(old.get(k), p) for k, p in keys.items() if p is not None}
        case list(pieces):
            return [item for piece in pieces for item in _items(old, piece)]
    return patch


def _items(old: list[Json], piece: Json) -> list[Json]:
    match piece:
        case [start, int(end)]:
            return old[start:end]
        case [index, patch]:
            return [patched(old[index], patch)]
        case [item]:
            return [item]
    raise ValueError(f"unknown piece: {piece!r}")


def _squares(region: list[list[int]]) -> set[Point]:
    squares = set()
    for z, *steps in region:
        runs = zip(*(accumulate(steps[start::3]) for start in range(3)), strict=True)
        squares |= {(x, y, z) for y, first, last in runs for x in range(first, last + 1)}
    return squares


def _write(grid: dict[Point, int], strips: list[Json]) -> None:
    for start, digits in strips:
        x, y, z = point(start)
        for offset, terrain in enumerate(bytes.fromhex(digits)):
            if terrain:
                grid[x + offset, y, z] = terrain
            else:
                grid.pop((x + offset, y, z), None)


@dataclass
class View:
    """All that one hero knows."""

    size: list[int] = field(default_factory=list)
    palette: Json = None
    top: int = 0
    known: dict[Point, int] = field(default_factory=dict)
    foreseen: dict[Point, int] = field(default_factory=dict)
    scenery: set[tuple[Point, int]] = field(default_factory=set)
    visible: set[Point] = field(default_factory=set)
    in_line: set[Point] = field(default_factory=set)
    present: Json = None

    def apply(self, changes: Json) -> None:
        if "world" in changes:
            vars(self).update(vars(View(*changes["world"])))
            self.top = changes.get("top", 0)
        _write(self.known, changes.get("known", []))
        _write(self.foreseen, changes.get("foreseen", []))
        self.scenery -= {(point(at), kind) for at, kind in changes.get("lost", [])}
        self.scenery |= {(point(at), kind) for at, kind in changes.get("found", [])}
        if "visible" in changes:
            self.visible = _squares(changes["visible"])
        if "in_line" in changes:
            self.in_line = _squares(changes["in_line"])
        if "present" in changes:
            self.present = patched(self.present, changes["present"])

    @property
    def position(self) -> Point:
        return where(self.present["me"])

    @property
    def actions(self) -> list[str]:
        """The legal actions; none unless the hero is due."""
        return list(self.present["actions"])

    @property
    def is_over(self) -> bool:
        return any(word in self.present["outcome"] for word in ("won", "lost"))

    def contains(self, at: Point) -> bool:
        x, y, z = at
        held = zip((x, y, z - self.top), self.size, strict=True)
        return all(0 <= value < end for value, end in held)

    def terrain(self, at: Point) -> Json:
        """What a square is known to be made of, or None."""
        number = self.known.get(at) or self.foreseen.get(at)
        return self.palette["terrains"][number - 1] if number else None


def where(sighting: Json) -> Point:
    return point(sighting.get("at", "0,0,0"))
