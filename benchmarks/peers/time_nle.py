"""Prints the seconds that the NetHack Learning Environment takes to step and to fork, as JSON.

It takes NLE's fastest path: the low-level interface, three observations, and no recording.
"""

import json
import os
import random
import time

from nle import nethack

RUNS = 5
STEPS = 20_000
FORKS = 50
ESCAPE = 27


def new_game(game: nethack.Nethack, seed: int) -> None:
    game.set_initial_seeds(seed, seed, False)
    game.reset()


def step_seconds(game: nethack.Nethack) -> float:
    """A random walk. Dismissing a prompt is part of its step; starting a new game is not."""
    ways = [int(way) for way in nethack.CompassDirection]
    moves = iter(random.Random(1).choices(ways, k=STEPS))
    spent, seed, over = 0.0, 0, True
    while over:
        seed, over = seed + 1, False
        new_game(game, seed)
        began = time.process_time()
        for move in moves:
            (_, prompts, _), over = game.step(move)
            while not over and 1 in prompts.tolist():
                (_, prompts, _), over = game.step(ESCAPE)
            if over:
                break
        spent += time.process_time() - began
    return spent / STEPS


def fork_seconds() -> float:
    """NLE cannot copy a game, so the nearest thing is a copy of the process.

    Only the parent's time is counted.
    """
    began = time.process_time()
    for _ in range(FORKS):
        child = os.fork()
        if child == 0:
            os._exit(0)
        os.waitpid(child, 0)
    return (time.process_time() - began) / FORKS


def main() -> None:
    game = nethack.Nethack(observation_keys=["blstats", "misc", "glyphs"], ttyrec=None)
    step = min(step_seconds(game) for _ in range(RUNS))
    fork = min(fork_seconds() for _ in range(RUNS))
    game.close()
    print(json.dumps({"step": step, "fork": fork}))


if __name__ == "__main__":
    main()
