"""Prints libtcod's seconds for each query on the Moving AI map that is named, as JSON.

Each query is one direct call into C, with everything that it needs made beforehand.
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


def in_range(centre: int) -> slice:
    return slice(max(0, centre - RADIUS), centre + RADIUS + 1)


def as_map(floor: np.ndarray) -> tcod.map.Map:
    height, width = floor.shape
    made = tcod.map.Map(width, height)
    made.transparent[:] = floor
    made.walkable[:] = floor
    return made


def main(file: str) -> None:
    # The classes that hold C's structures are deprecated, but they are the fastest way in.
    warnings.simplefilter("ignore")
    rows = Path(file).read_text().rstrip().splitlines()[4:]
    lines = Path(f"{file}.scen").read_text().rstrip().splitlines()[1:]
    scenarios = [[int(field) for field in line.split()[4:8]] for line in lines]
    floor = np.array([[square == "." for square in row] for row in rows], dtype=np.int8)
    finder = tcod.path.AStar(floor, 1.41)
    flood = tcod.path.Dijkstra(as_map(floor), 1.0)
    finder_c, flood_c = finder._path_c, flood._path_c
    symmetric = tcod.constants.FOV_SYMMETRIC_SHADOWCAST
    # libtcod clears and scans all of the map that it is given, so sight gets only what is in range.
    windows = {(x, y): as_map(floor[in_range(y), in_range(x)]) for x, y, _, _ in scenarios}
    eyes = {(x, y): (it.map_c, min(x, RADIUS), min(y, RADIUS)) for (x, y), it in windows.items()}

    def sight(x: int, y: int, _x: int, _y: int) -> None:
        window, column, row = eyes[x, y]
        lib.TCOD_map_compute_fov(window, column, row, RADIUS, True, symmetric)

    def distances(x: int, y: int, _x: int, _y: int) -> None:
        lib.TCOD_dijkstra_compute(flood_c, x, y)

    def route(x: int, y: int, goal_x: int, goal_y: int) -> None:
        # The array's first axis is the row.
        lib.TCOD_path_compute(finder_c, y, x, goal_y, goal_x)

    print(json.dumps({it.__name__: seconds(it, scenarios) for it in (sight, distances, route)}))


if __name__ == "__main__":
    main(sys.argv[1])
