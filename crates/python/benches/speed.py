"""Prints the speeds in docs/python.md. It needs NLE, and is run with RAYON_NUM_THREADS=1."""

import os
import resource
import time
from collections.abc import Callable
from functools import partial
from typing import Any

import gymnasium
import nle  # noqa: F401 (it registers its environments)
import numpy as np

import undelve

RUNS = 3
STEPS = 20_000
SHORT = [it for it in undelve.TASKS if it not in ("race", "descent")]
random = np.random.default_rng(0)


def walk(env: gymnasium.Env[Any, Any], moves: range, turn_of: Callable[[Any], int]) -> float:
    """The turns a second of a random walk, with resets left out."""
    turns, seconds = 0, 0.0
    turn = turn_of(env.reset(seed=1)[0])
    for move in random.choice(moves, STEPS).tolist():
        began = time.perf_counter()
        observation, _, terminated, truncated, _ = env.step(move)
        seconds += time.perf_counter() - began
        if terminated or truncated:
            turn = turn_of(env.reset()[0])
        else:
            before, turn = turn, turn_of(observation)
            turns += turn - before
    return turns / seconds


def vector_steps(task: str) -> float:
    """Steps a second among the legal words, with resets but without the choosing."""
    envs, seconds = undelve.VectorEnv(256, task), 0.0
    _, info = envs.reset(seed=0)
    for _ in range(200):
        words = (random.random(info["action_mask"].shape) * info["action_mask"]).argmax(axis=1)
        began = time.perf_counter()
        *_, info = envs.step(words)
        seconds += time.perf_counter() - began
    return 200 * envs.num_envs / seconds


def resets(env: undelve.Env, count: int) -> tuple[float, float]:
    """The microseconds for one, and the most megabytes that the process has held."""
    began = time.perf_counter()
    for _ in range(count):
        env.reset()
    took = time.perf_counter() - began
    return 1e6 * took / count, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def main() -> None:
    # First, while the most that has been held is also what is held.
    for task in SHORT:
        env = undelve.Env(task)
        (_, before), (each, after) = resets(env, 100), resets(env, 10_000)
        print(f"{task}: {each:.0f} µs a reset; {before:.1f} MB, and {after:.1f} after 10,000")
    threads = os.environ.get("RAYON_NUM_THREADS", "all")
    for task in SHORT:
        best = max(vector_steps(task) for _ in range(RUNS))
        print(f"{task}: {best:,.0f} vector steps a second, threads: {threads}")

    def nethack(**options: Any) -> Callable[[], float]:
        env = gymnasium.make("NetHackScore-v0", **options)
        return partial(walk, env, range(1, 9), lambda it: int(it["blstats"][20]))

    turn = undelve.STATUS.index("turn")
    race = gymnasium.make("Undelve/Race-v0")
    walks: dict[str, Callable[[], float]] = {
        "the race": partial(walk, race, range(8), lambda it: int(it["status"][turn])),
        "NLE": nethack(),
        "NLE with two observations": nethack(observation_keys=("glyphs", "blstats")),
    }
    runs = [[run() for run in walks.values()] for _ in range(RUNS)]
    for name, best in zip(walks, np.max(runs, axis=0), strict=True):
        print(f"{name}: {best:,.0f} turns a second")


if __name__ == "__main__":
    main()
