import os
from collections.abc import Sequence
from typing import Any, Self, SupportsIndex, TypeAlias, final

import numpy as np
from numpy.typing import NDArray

_Path: TypeAlias = str | os.PathLike[str]
_Square: TypeAlias = tuple[int, int, int]

PLANES: list[str]
"""The names of the observation's `planes`, in order."""
STATUS: list[str]
"""The names of the numbers in the observation's `status`, in order."""

class Rejected(ValueError):
    """An action is misspelt, or is refused."""

class ContentError(ValueError):
    """Content or a task has mistakes."""

class LogError(ValueError):
    """A log is damaged, or does not replay."""

@final
class State:
    """A whole game at one moment. It never changes, and it holds what no hero has seen."""

    @staticmethod
    def new(
        seed: int,
        *,
        kit: str | None = None,
        difficulty: str | None = None,
        content: _Path | None = None,
        game: _Path | None = None,
    ) -> State:
        """`content` is a folder of changes, and `game` a folder that is a whole game."""
    @staticmethod
    def from_log(path: _Path, at: int | None = None) -> State:
        """The state after so many actions of a log, or after all. -1 is the last moment."""
    def new_game(self, seed: int, *, kit: str | None = None) -> State:
        """Another world under the same rules, without reading them again."""
    def step(self, action: str) -> State:
        """The state after an action, written as in a log. Raises `Rejected`."""
    def legal_actions(self) -> list[str]:
        """An aimed action is listed with one of its aims, and going back with its longest reach."""
    def view(self, hero: int | None = None) -> View:
        """What a hero knows, by default the first who is due. Heroes count from 1."""
    def events(self) -> list[dict[str, Any]]:
        """All that happened in the last step, seen or not."""
    def reseeded(self, seed: int) -> State:
        """The same position with other dice. Its log begins here."""
    def position_key(
        self, *, clock: bool = False, dice: bool = False, ids: bool = False, explored: bool = False
    ) -> str:
        """The same for states that stand alike. Each flag makes one more thing count."""
    def rollouts(
        self, count: int, steps: int, *, bot: str = "random", seed: int = 0
    ) -> list[State]:
        """Where a bot gets to from here, each time with other dice. It uses all cores."""
    def save_log(self, path: _Path, *, replace: bool = False) -> None:
        """Saves the game that led here."""
    @property
    def actions(self) -> list[str]:
        """The actions of its log."""
    @property
    def turn(self) -> int: ...
    @property
    def fingerprint(self) -> str: ...
    @property
    def outcome(self) -> str:
        """`playing` until the game is over, and then the ending's name."""
    @property
    def is_over(self) -> bool: ...
    @property
    def is_won(self) -> bool: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

def step_all(states: Sequence[State], actions: Sequence[str]) -> list[State]:
    """Each state after its action, on all cores. Raises `Rejected` for the first that is refused."""

@final
class Sighting:
    """A creature or a thing, as it appears to be."""

    @property
    def kind(self) -> str: ...
    @property
    def name(self) -> str: ...
    @property
    def position(self) -> _Square: ...
    @property
    def health(self) -> int: ...
    @property
    def max_health(self) -> int: ...
    @property
    def conditions(self) -> list[str]: ...
    @property
    def is_foe(self) -> bool: ...
    @property
    def is_worn(self) -> bool: ...

@final
class View:
    """All that one hero knows, and nothing else. `str` gives it as text."""

    @property
    def turn(self) -> int: ...
    @property
    def score(self) -> int: ...
    @property
    def me(self) -> Sighting: ...
    @property
    def creatures(self) -> list[Sighting]:
        """The others in sight, nearest first."""
    @property
    def things(self) -> list[Sighting]: ...
    @property
    def pack(self) -> list[Sighting]:
        """`pack[3]` is what an action calls `@3`."""
    @property
    def messages(self) -> list[str]:
        """What the hero was told in the last step."""
    def legal_actions(self) -> list[str]: ...
    def find(self, kind: str) -> list[_Square]:
        """The known squares of this layer with a terrain or a thing, nearest first."""
    def step_towards(self, goal: _Square) -> str | None:
        """The next action on a safe way to a square, or else to beside it."""
    def step_exploring(self) -> str | None:
        """The next action on a safe way to the nearest square that is unknown."""
    def arrays(self, radius: int = 10) -> dict[str, NDArray[Any]]: ...
    def pixels(self, radius: int = 10) -> NDArray[np.uint8]: ...
    @property
    def kind_names(self) -> list[str]:
        """What the numbers in `things` and `pack` mean."""
    @property
    def terrain_names(self) -> list[str]: ...
    @property
    def condition_names(self) -> list[str]: ...

@final
class Task:
    def __new__(cls, path: _Path, text: str | None = None) -> Self: ...
    @property
    def description(self) -> str: ...
    @property
    def radius(self) -> int: ...
    @property
    def action_names(self) -> list[str]:
        """The word that each number of the action space stands for."""
    def seeds(self, split: str) -> range:
        """The seeds of the worlds for `train` or `test`."""
    def start(self, seed: int) -> State: ...

@final
class Episode:
    def __new__(cls, task: Task, seed: int) -> Self: ...
    def observe(self) -> tuple[dict[str, NDArray[Any]], NDArray[np.bool_]]: ...
    def mask(self) -> NDArray[np.bool_]: ...
    def step(self, word: SupportsIndex) -> bool: ...
    def play(self, action: str) -> None: ...
    def play_bot(self, name: str) -> None: ...
    @property
    def seed(self) -> int: ...
    @property
    def state(self) -> State: ...
    @property
    def view(self) -> View: ...
    @property
    def steps(self) -> int: ...
    @property
    def reward(self) -> float: ...
    @property
    def turn(self) -> int: ...
    @property
    def is_won(self) -> bool: ...
    @property
    def terminated(self) -> bool: ...
    @property
    def truncated(self) -> bool: ...

@final
class Batch:
    def __new__(cls, task: Task, seeds: Sequence[int]) -> Self: ...
    def observe(self) -> dict[str, Any]: ...
    def step(self, words: NDArray[np.int64], seeds: NDArray[np.int64]) -> dict[str, Any]: ...
    def episode(self, index: int) -> Episode: ...

@final
class TextEpisode:
    def __new__(cls, task: Task, seed: int) -> Self: ...
    def say(self, line: str | None) -> str: ...
    @property
    def episode(self) -> Episode: ...
