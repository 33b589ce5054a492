"""Gymnasium environments of one game at a time."""

import os
from typing import Any, Generic, TypeVar

import gymnasium
import numpy as np
from gymnasium.error import ResetNeeded
from numpy.typing import NDArray

from undelve._native import Episode, State, TextEpisode
from undelve.spaces import AnyText, Observation, observation_space
from undelve.task import TaskLike, load_task, world_seed

Info = dict[str, Any]
Seen = TypeVar("Seen")
Act = TypeVar("Act")

RENDERING: Info = {"render_modes": ["ansi", "rgb_array"], "render_fps": 10}


def checked_render_mode(mode: str | None) -> str | None:
    if mode not in (None, "ansi", "rgb_array"):
        raise ValueError(f'the render mode is "ansi" or "rgb_array", not {mode!r}')
    return mode


def rendered(episode: Episode, mode: str, radius: int) -> Any:
    return str(episode.view) if mode == "ansi" else episode.view.pixels(radius)


class _Base(gymnasium.Env[Seen, Act], Generic[Seen, Act]):
    metadata = RENDERING

    def __init__(self, task: TaskLike, split: str, render_mode: str | None) -> None:
        self.task = load_task(task)
        self.render_mode = checked_render_mode(render_mode)
        self._seeds = self.task.seeds(split)

    def _current(self) -> Episode:
        raise NotImplementedError

    def _next_seed(self, seed: int | None) -> int:
        super().reset(seed=seed)
        return world_seed(self._seeds, seed, self.np_random)

    def _playing(self) -> Episode:
        episode = self._current()
        if episode.terminated or episode.truncated:
            raise ResetNeeded("the episode has ended; call reset()")
        return episode

    @property
    def state(self) -> State:
        """The true state, which holds all that the hero has not seen."""
        return self._current().state

    def save_log(self, path: str | os.PathLike[str], *, replace: bool = False) -> None:
        """Saves the episode so far, for `undelve watch` and `undelve-replay`."""
        self.state.save_log(path, replace=replace)

    def render(self) -> Any:
        return self.render_mode and rendered(self._current(), self.render_mode, self.task.radius)


class Env(_Base[Observation, np.int64]):
    """A task as arrays. An action is one word of `task.action_names`."""

    def __init__(
        self, task: TaskLike = "race", split: str = "train", render_mode: str | None = None
    ) -> None:
        super().__init__(task, split, render_mode)
        self.observation_space = observation_space(self.task)
        self.action_space = gymnasium.spaces.Discrete(len(self.task.action_names))
        self._episode: Episode | None = None

    def _current(self) -> Episode:
        if self._episode is None:
            raise ResetNeeded("call reset() first")
        return self._episode

    def _observe(self, episode: Episode, refused: bool) -> tuple[Observation, Info]:
        observation, mask = episode.observe()
        info = {
            "action_mask": mask,
            "turn": episode.turn,
            "is_success": episode.is_won,
            "refused": refused,
        }
        return observation, info

    def reset(
        self, *, seed: int | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        self._episode = Episode(self.task, self._next_seed(seed))
        return self._observe(self._episode, refused=False)

    def step(self, action: int | np.integer[Any]) -> tuple[Observation, float, bool, bool, Info]:
        episode = self._playing()
        before = episode.reward
        observation, info = self._observe(episode, refused=not episode.step(action))
        return observation, episode.reward - before, episode.terminated, episode.truncated, info

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions can be taken now."""
        return self._current().mask()


class TextEnv(_Base[str, str]):
    """A task in the words of the plain mode. An action is a line, such as `go lever` or `help`."""

    def __init__(
        self, task: TaskLike = "race", split: str = "train", render_mode: str | None = None
    ) -> None:
        super().__init__(task, split, render_mode)
        self.observation_space, self.action_space = AnyText(), AnyText()
        self._text: TextEpisode | None = None

    def _conversation(self) -> TextEpisode:
        if self._text is None:
            raise ResetNeeded("call reset() first")
        return self._text

    def _current(self) -> Episode:
        return self._conversation().episode

    def _info(self) -> Info:
        episode = self._current()
        return {"turn": episode.turn, "is_success": episode.is_won}

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[str, Info]:
        self._text = TextEpisode(self.task, self._next_seed(seed))
        return f"{self.task.description}\n{self._text.say(None)}", self._info()

    def step(self, action: str) -> tuple[str, float, bool, bool, Info]:
        before = self._playing().reward
        said, episode = self._conversation().say(action), self._current()
        return said, episode.reward - before, episode.terminated, episode.truncated, self._info()
