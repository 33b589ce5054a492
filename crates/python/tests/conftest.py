import json
import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[3]


@pytest.fixture
def corpus():
    return ROOT / "tests/corpus/logs"


@pytest.fixture
def verify():
    """What the native command, as `cargo build` left it, says of a log."""
    command = os.environ.get("UNDELVE_REPLAY", ROOT / "target/debug/undelve-replay")
    return lambda log: json.loads(subprocess.check_output([command, "verify", "--json", log]))


@pytest.fixture
def toml_game(tmp_path):
    folder = tmp_path / "corridor"
    folder.mkdir()
    (folder / "game.toml").write_text(
        """
        world = { size = [5, 1, 1], fill = "floor" }
        terrain.floor.glyph = "<"
        creature.hero = { glyph = "@", stats.sight = 9 }
        """
    )
    return folder
