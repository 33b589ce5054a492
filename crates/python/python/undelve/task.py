"""Finding a task, and choosing its worlds."""

import os
from functools import cache
from pathlib import Path

import numpy as np

from undelve._native import Task

TaskLike = Task | str | os.PathLike[str]

_FOLDER = Path(__file__).with_name("tasks")
TASKS: tuple[str, ...] = tuple(sorted(path.stem for path in _FOLDER.glob("*.toml")))


def load_task(task: TaskLike) -> Task:
    """One of `TASKS` by its name, or else the task in a file."""
    if isinstance(task, Task):
        return task
    if isinstance(task, str) and task in TASKS:
        return _built_in(task)
    if not Path(task).suffix and not Path(task).exists():
        raise ValueError(f"there is no task {task!r}; give a file, or one of: {', '.join(TASKS)}")
    return Task(task)


@cache
def _built_in(name: str) -> Task:
    return Task(_FOLDER / f"{name}.toml")


def world_seed(seeds: range, seed: int | None, random: np.random.Generator) -> int:
    """A reset's seed counts into the split's seeds, so that no seed reaches the other split."""
    return seeds[int(random.integers(len(seeds))) if seed is None else seed % len(seeds)]
