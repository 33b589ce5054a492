"""Prints libtcod's seconds for each query on the Moving AI map that is named, as JSON.

Sight and A* are direct calls into C, which spares them the wrapper's copying.
"""

import json
import sys
import time
import warnings
from collections.abc import Callable
from pathlib import Path

import numpy as np
import tcod.constants
import tcod.map
import tcod.path
from tcod.cffi import lib

RUNS = 5
RADIUS = 10

Scenario = list[int]


def seconds(query: Callable[[int, int, int, int], None], scenarios: list[Scenario]) -> float:
    def run() -> float:
        began = time.process_time()
        for x, y, goal_x, goal_y in scenarios:
            query(x, y, goal_x, goal_y)
        return time.process_time() - began

    return min(run() for _ in range(RUNS)) / len(scenarios)


def main(file: str) -> None:
    # The classes that hold C's structures are deprecated, but they are the fastest way in.
    warnings.simplefilter("ignore")
    rows = Path(file).read_text().rstrip().splitlines()[4:]
    lines = Path(f"{file}.scen").read_text().rstrip().splitlines()[1:]
    scenarios = [[int(field) for field in line.split()[4:8]] for line in lines]
    floor = np.array([[square == "." for square in row] for row in rows], dtype=np.int8)
    clear = tcod.map.Map(len(rows[0]), len(rows))
    clear.transparent[:] = floor
    finder = tcod.path.AStar(floor, 1.41)
    clear_c, finder_c = clear.map_c, finder._path_c
    symmetric = tcod.constants.FOV_SYMMETRIC_SHADOWCAST

    def sight(x: int, y: int, _x: int, _y: int) -> None:
        lib.TCOD_map_compute_fov(clear_c, x, y, RADIUS, True, symmetric)

    def distances(x: int, y: int, _x: int, _y: int) -> None:
        costs = tcod.path.maxarray(floor.shape, dtype=np.int32)
        costs[y, x] = 0
        tcod.path.dijkstra2d(costs, floor, 1, 1, out=costs)

    def route(x: int, y: int, goal_x: int, goal_y: int) -> None:
        # The array's first axis is the row.
        lib.TCOD_path_compute(finder_c, y, x, goal_y, goal_x)

    print(json.dumps({it.__name__: seconds(it, scenarios) for it in (sight, distances, route)}))


if __name__ == "__main__":
    main(sys.argv[1])
