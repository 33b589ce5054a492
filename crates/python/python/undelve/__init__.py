"""A roguelike world that forks, for bots and learning.

Importing it registers `Undelve/Race-v0`, `Undelve/RaceText-v0` and the like with Gymnasium.
"""

import gymnasium

from undelve._native import (
    PLANES,
    STATUS,
    ContentError,
    LogError,
    Rejected,
    Sighting,
    State,
    Task,
    View,
    step_all,
)
from undelve.env import Env, TextEnv
from undelve.evaluation import Result, evaluate
from undelve.task import TASKS, load_task
from undelve.vector import VectorEnv

__all__ = [
    "PLANES",
    "STATUS",
    "TASKS",
    "ContentError",
    "Env",
    "LogError",
    "Rejected",
    "Result",
    "Sighting",
    "State",
    "Task",
    "TextEnv",
    "VectorEnv",
    "View",
    "evaluate",
    "load_task",
    "step_all",
]

for _name in TASKS:
    _id, _task = f"Undelve/{_name.title()}", {"task": _name}
    gymnasium.register(
        f"{_id}-v0", "undelve:Env", vector_entry_point="undelve:VectorEnv", kwargs=_task
    )
    gymnasium.register(f"{_id}Text-v0", "undelve:TextEnv", kwargs=_task)
