"""Prints the seconds that the NetHack Learning Environment takes for a turn and to fork, as JSON.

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


def new_game(game: nethack.Nethack, seed: int) -> int:
    """Gives the turn that it starts on."""
    game.set_initial_seeds(seed, seed, False)
    stats, _, _ = game.reset()
    return int(stats[nethack.NLE_BL_TIME])


def step_seconds(game: nethack.Nethack) -> float:
    """The steps of a random walk that pass a turn, as only accepted actions count on our side.

    Dismissing a prompt is part of its step. Each step is timed by itself, so by the wall clock,
    which is the cheaper to read.
    """
    ways = [int(way) for way in nethack.CompassDirection]
    seed, times = 1, []
    turn = new_game(game, seed)
    for move in random.Random(1).choices(ways, k=STEPS):
        began = time.perf_counter()
        (stats, prompts, _), over = game.step(move)
        while not over and 1 in prompts.tolist():
            (stats, prompts, _), over = game.step(ESCAPE)
        seconds = time.perf_counter() - began
        before, turn = turn, int(stats[nethack.NLE_BL_TIME])
        if over:
            seed += 1
            turn = new_game(game, seed)
        elif turn != before:
            times.append(seconds)
    return sum(times) / len(times)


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
