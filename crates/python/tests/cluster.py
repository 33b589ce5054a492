"""Starts two Ray nodes, and kills one during an evaluation. Run only in a network namespace."""

import os
import secrets
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

import undelve

assert os.getpid() == 1 and not Path("/proc/net/route").read_text().splitlines()[1:]
os.environ |= {"RAY_USAGE_STATS_ENABLED": "0", "RAY_AUTH_TOKEN": secrets.token_hex()}
# Ray would swap 127.0.0.1 for an outward address, but keeps any other of loopback.
ADDRESS, notes = "127.0.0.2:6379", Path(sys.argv[1])


def start_node(name, ip, *options):
    ray = [Path(sys.executable).with_name("ray"), "start", f"--node-ip-address={ip}"]
    small = ["--num-cpus=1", "--object-store-memory=80000000", "--disable-usage-stats"]
    subprocess.run([*ray, *small, *options], check=True, env=os.environ | {"NODE": name})


def chance(_observation, mask):
    return np.random.choice(np.flatnonzero(mask))


def fragile(observation, mask):
    node = os.environ["NODE"]
    (notes / node).touch()
    if node == "second":
        # The worker's parent is its node's raylet.
        os.kill(os.getppid(), signal.SIGKILL)
        os._exit(1)
    while not (notes / "second").exists():
        time.sleep(0.1)
    return chance(observation, mask)


head = ["--head", "--port=6379", "--include-dashboard=false", f"--temp-dir={tempfile.mkdtemp()}"]
start_node("first", "127.0.0.2", *head)
start_node("second", "127.0.0.3", f"--address={ADDRESS}")
remote = undelve.evaluate(fragile, "key", range(20), cluster=ADDRESS)
assert remote == undelve.evaluate(chance, "key", range(20))
assert {it.name for it in notes.iterdir()} == {"first", "second"}
