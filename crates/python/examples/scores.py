"""Prints the share of each task's first test seeds that chance, a script and a search win."""

from collections.abc import Sequence

from scripted import SCRIPTS
from search import search

import undelve


def won(results: Sequence[undelve.Result]) -> str:
    return f"{sum(it.is_won for it in results)} of {len(results)}"


if __name__ == "__main__":
    for task in [*SCRIPTS, "descent", "race"]:
        seeds = undelve.load_task(task).seeds("test")[: 200 if task in SCRIPTS else 20]
        agent = SCRIPTS.get(task, "careful")
        scores = [undelve.evaluate(it, task, seeds, sees="view") for it in ("random", agent)]
        if task in SCRIPTS:
            scores.append(undelve.evaluate(search, task, seeds[:10], sees="state"))
        print(task, *map(won, scores), sep=" | ", flush=True)
