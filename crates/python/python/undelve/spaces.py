"""The spaces of observations and actions."""

from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from undelve._native import Episode, Task

Observation = dict[str, NDArray[Any]]


def observation_space(task: Task) -> spaces.Space[Any]:
    episode = Episode(task, task.seeds("train")[0])
    view, (sample, mask) = episode.view, episode.observe()
    bounds = {
        "planes": (0, 1),
        "terrain": (0, len(view.terrain_names) - 1),
        "things": (0, len(view.kind_names) - 1),
        "pack": (0, np.iinfo(np.uint16).max),
        "conditions": (0, 1),
        "status": (-(2.0**63), 2.0**63),
        "said": (0, len(mask)),
    }
    return spaces.Dict(
        {key: spaces.Box(*bounds[key], it.shape, it.dtype.type) for key, it in sample.items()}
    )


class AnyText(spaces.Text):
    """Text of any length and alphabet: a content's names may be in any."""

    def __init__(self) -> None:
        super().__init__(max_length=80, min_length=0)

    def contains(self, x: Any) -> bool:
        return isinstance(x, str)
