"""A small Undelve player: it fights what is next to it, picks things up, and explores."""

import argparse
import os
import sys
from collections import deque

from websockets.exceptions import WebSocketException

from transport import open_connection
from view import Point, View, where
from wire import Farewell, Guest

WAYS = {
    "n": (0, -1),
    "e": (1, 0),
    "s": (0, 1),
    "w": (-1, 0),
    "ne": (1, -1),
    "se": (1, 1),
    "sw": (-1, 1),
    "nw": (-1, -1),
}


def neighbours(at: Point) -> list[tuple[str, Point]]:
    x, y, z = at
    return [(way, (x + dx, y + dy, z)) for way, (dx, dy) in WAYS.items()]


def is_walkable(view: View, at: Point) -> bool:
    keys = (view.terrain(at) or {}).get("keys", {})
    return keys.get("footing") == "firm" or ("opens_to" in keys and "key" not in keys)


def toward_the_unknown(view: View) -> str | None:
    """The first step of the shortest walk to a square that borders on an unseen one."""
    legal = [(way, to) for way, to in neighbours(view.position) if way in view.actions]
    queue, reached = deque(legal), {view.position} | {to for _, to in legal}
    while queue:
        first, at = queue.popleft()
        for _, to in neighbours(at)[:4]:
            if to not in view.known and view.contains(to):
                return first
            if to not in reached and is_walkable(view, to):
                reached.add(to)
                queue.append((first, to))
    return None


def choose(view: View) -> str:
    legal = view.actions
    if "resign" in legal:
        return legal[-1]  # The longest recall, if there is one.
    foes = {where(it) for it in view.present["creatures"] if it.get("stance") == "foe"}
    attacks = [way for way, to in neighbours(view.position) if to in foes]
    wanted = [*attacks, "take", "down"]
    return next((it for it in wanted if it in legal), None) or toward_the_unknown(view) or "wait"


def play(guest: Guest, actions: int) -> int:
    """Returns how many actions were accepted."""
    accepted = 0
    while accepted < actions and guest.await_turn():
        accepted += guest.act(choose(guest.view)) is None
    return accepted


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("address", help="the address or invitation that the server printed")
    parser.add_argument("--name", default="Python")
    parser.add_argument("--actions", type=int, default=200, help="leave after this many")
    options = parser.parse_args()
    try:
        with open_connection(options.address) as socket:
            code = os.environ.get("UNDELVE_JOIN_CODE")
            guest = Guest(socket, "join", name=options.name, code=code)
            accepted = play(guest, options.actions)
            print(f"{accepted} actions, {len(guest.view.known)} squares discovered")
    except (Farewell, OSError, ValueError, WebSocketException) as error:
        sys.exit(f"bot.py: {error}")


if __name__ == "__main__":
    main()
