"""Many games of a task, stepped together in Rust."""

import os
from collections.abc import Sequence
from typing import Any

import gymnasium
import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from undelve._native import Batch
from undelve.env import RENDERING, Info, checked_render_mode, rendered
from undelve.spaces import Observation, observation_space
from undelve.task import TaskLike, load_task, world_seed

MOST_ENVS = 16_384
Array = NDArray[Any]


class VectorEnv(gymnasium.vector.VectorEnv[Observation, Any, Array]):
    """The step after an episode's last begins the next one, and ignores its action."""

    metadata = RENDERING | {"autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(
        self,
        num_envs: int = 1,
        task: TaskLike = "race",
        split: str = "train",
        render_mode: str | None = None,
    ) -> None:
        if not 1 <= num_envs <= MOST_ENVS:
            raise ValueError(f"num_envs must be from 1 to {MOST_ENVS}, not {num_envs}")
        self.num_envs, self.task = num_envs, load_task(task)
        self.render_mode = checked_render_mode(render_mode)
        self.single_observation_space = observation_space(self.task)
        self.single_action_space = gymnasium.spaces.Discrete(len(self.task.action_names))
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self._seeds = self.task.seeds(split)
        self._batch: Batch | None = None

    def _current(self) -> Batch:
        if self._batch is None:
            raise ResetNeeded("call reset() first")
        return self._batch

    def _info(self, arrays: Info) -> Info:
        info = {key: arrays[key] for key in ("action_mask", "turn", "is_success", "refused")}
        return info | {f"_{key}": np.ones(self.num_envs, bool) for key in info}

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        """One seed is that of the first environment, and the others count on from it."""
        if options and "reset_mask" in options:
            raise ValueError("environments reset by themselves, so there is no reset_mask")
        if not isinstance(seed, Sequence):
            seed = [None if seed is None else seed + index for index in range(self.num_envs)]
        if len(seed) != self.num_envs:
            raise ValueError(f"{self.num_envs} seeds are needed, not {len(seed)}")
        super().reset(seed=seed[0])
        self._batch = Batch(self.task, [world_seed(self._seeds, it, self.np_random) for it in seed])
        arrays = self._batch.observe()
        return arrays["observation"], self._info(arrays)

    def step(self, actions: ArrayLike) -> tuple[Observation, Array, Array, Array, Info]:
        words = np.ravel(actions).astype(np.int64, casting="same_kind", copy=False)
        seeds = self.np_random.integers(self._seeds.start, self._seeds.stop, self.num_envs)
        it = self._current().step(words, seeds)
        return it["observation"], it["reward"], it["terminated"], it["truncated"], self._info(it)

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions each environment can take now. `info["action_mask"]` is quicker."""
        return np.stack([self._current().episode(it).mask() for it in range(self.num_envs)])

    def save_log(self, index: int, path: str | os.PathLike[str], *, replace: bool = False) -> None:
        """Saves one environment's episode so far."""
        self._current().episode(index).state.save_log(path, replace=replace)

    def render(self) -> tuple[Any, ...] | None:
        if self.render_mode is None:
            return None
        episodes = map(self._current().episode, range(self.num_envs))
        return tuple(rendered(it, self.render_mode, self.task.radius) for it in episodes)
