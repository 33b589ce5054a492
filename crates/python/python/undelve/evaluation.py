"""Scoring an agent over many seeds, on this machine's cores or on a Ray cluster."""

import os
import random
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures.process import BrokenProcessPool
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import Any, Literal, get_args

import cloudpickle
import loky
import numpy as np

from undelve._native import Episode, Task
from undelve.task import TaskLike, load_task

Sees = Literal["observation", "view", "state"]

# A seed that kills its worker this often is taken to be the cause.
ATTEMPTS = 4


@dataclass(frozen=True)
class Result:
    """One episode."""

    seed: int
    reward: float
    is_won: bool
    outcome: str
    turns: int
    steps: int
    fingerprint: str
    sees: Sees
    """An agent that sees the `state` knew the unseen map, and the dice."""


def evaluate(
    agent: str | Callable[..., Any],
    task: TaskLike,
    seeds: Iterable[int],
    *,
    sees: Sees = "observation",
    cluster: str | None = None,
) -> list[Result]:
    """Plays one episode for each of the worlds' seeds, and gives the results in their order.

    The agent is a bot's name, or a function of what it `sees`: `agent(observation, mask)` gives a
    word's number, and `agent(view)` and `agent(state)` give an action. Each episode gets a fresh
    copy of it, with `random` and `numpy.random` seeded, so no result depends on where it was played.
    `cluster` is the address of a Ray cluster that is already running.
    """
    if sees not in get_args(Sees):
        raise ValueError(f"sees is one of {get_args(Sees)}, not {sees!r}")
    sees = "view" if isinstance(agent, str) else sees
    play = partial(_play, cloudpickle.dumps(load_task(task)), cloudpickle.dumps(agent), sees)
    return _locally(play, list(seeds)) if cluster is None else _on_ray(play, list(seeds), cluster)


@lru_cache(maxsize=1)
def _unpickled(task: bytes) -> Task:
    return load_task(cloudpickle.loads(task))


def _play(task: bytes, pickled_agent: bytes, sees: Sees, seed: int) -> Result:
    episode, agent = Episode(_unpickled(task), seed), cloudpickle.loads(pickled_agent)
    random.seed(seed)
    np.random.seed(seed % 2**32)
    while not (episode.terminated or episode.truncated):
        if isinstance(agent, str):
            episode.play_bot(agent)
        elif sees == "observation":
            episode.step(agent(*episode.observe()))
        else:
            episode.play(agent(episode.view if sees == "view" else episode.state))
    end = episode.state
    return Result(
        seed,
        episode.reward,
        end.is_won,
        end.outcome,
        end.turn,
        episode.steps,
        end.fingerprint,
        sees,
    )


def _locally(play: Callable[[int], Result], seeds: Sequence[int]) -> list[Result]:
    """A worker's death breaks the whole pool, so what is unfinished goes to a new one."""
    results: list[Result] = []
    deaths = 0
    while len(results) < len(seeds):
        pool = loky.get_reusable_executor(env={"OMP_NUM_THREADS": "1"})
        try:
            for result in pool.map(play, seeds[len(results) :]):
                results.append(result)
                deaths = 0
        except BrokenProcessPool as error:
            deaths += 1
            if deaths == ATTEMPTS:
                near = seeds[len(results)]
                raise RuntimeError(f"workers keep dying at or soon after seed {near}") from error
    return results


def _on_ray(play: Callable[[int], Result], seeds: Sequence[int], cluster: str) -> list[Result]:
    os.environ.setdefault("RAY_USAGE_STATS_ENABLED", "0")
    try:
        import ray
    except ImportError as error:
        raise ImportError("a cluster needs Ray: install undelve with the extra [ray]") from error

    def call(play: Callable[[int], Result], seed: int) -> Result:
        return play(seed)

    was_connected = ray.is_initialized()
    if not was_connected:
        ray.init(cluster, include_dashboard=False)
    try:
        remote, shared = ray.remote(max_retries=ATTEMPTS - 1)(call), ray.put(play)
        return ray.get([remote.remote(shared, seed) for seed in seeds])
    finally:
        if not was_connected:
            ray.shutdown()
