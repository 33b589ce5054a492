import os
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from search import search

import undelve


def chance(_observation, mask):
    return np.random.choice(np.flatnonzero(mask))


def test_results_are_in_order_and_do_not_depend_on_their_company():
    forward = undelve.evaluate(chance, "fight", range(12))
    assert [it.seed for it in forward] == list(range(12))
    assert undelve.evaluate(chance, "fight", range(11, -1, -1)) == forward[::-1]


def test_none_is_lost_or_doubled_when_a_worker_dies(tmp_path):
    def fragile(observation, mask):
        word = np.random.choice(np.flatnonzero(mask))
        if observation["status"][undelve.STATUS.index("turn")] == 3 and not died.exists():
            died.touch()
            os._exit(1)
        return word

    died = tmp_path / "died"
    assert undelve.evaluate(fragile, "key", range(12)) == undelve.evaluate(chance, "key", range(12))
    assert died.exists()


def test_an_agent_that_always_kills_its_worker_is_given_up_on():
    with pytest.raises(RuntimeError, match="seed 5"):
        undelve.evaluate(lambda *_: os._exit(1), "key", [5])


def test_a_search_wins_a_fight_and_is_labelled_as_knowing_the_state():
    (result,) = undelve.evaluate(search, "fight", [0], sees="state")
    assert (result.is_won, result.sees) == (True, "state")


@pytest.mark.skipif(not shutil.which("unshare"), reason="network namespaces are Linux's")
def test_a_cluster_of_two_nodes_agrees_though_one_dies(tmp_path):
    script = Path(__file__).with_name("cluster.py")
    # Its processes die with the namespaces, and loopback is the only network that they have.
    isolated = ["unshare", "--map-root-user", "--net", "--pid", "--fork", "--mount-proc"]
    command = ["sh", "-c", 'ip link set lo up && exec "$@"', "-", sys.executable, script, tmp_path]
    subprocess.run([*isolated, "--kill-child", *command], check=True, timeout=300)
