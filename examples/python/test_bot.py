"""The bot against the real server, whose path is in UNDELVE_SERVER."""

import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from websockets.sync.client import connect

from bot import play
from view import Json
from wire import Guest


class AgainstTheServer(unittest.TestCase):
    def setUp(self) -> None:
        os.environ.pop("UNDELVE_JOIN_CODE", None)
        self.log = Path(self.enterContext(tempfile.TemporaryDirectory())) / "party.log"
        options = ["--listen", "127.0.0.1:0", "--seed", "42", "--whole-map", "--log", str(self.log)]
        command = [os.environ["UNDELVE_SERVER"], *options]
        server = self.enterContext(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
        self.addCleanup(server.terminate)
        assert server.stdout
        self.address = server.stdout.readline().strip()
        self.assertTrue(self.address, "the server did not start")

    def enter(self, role: str, **greeting: Json) -> Guest:
        socket = connect(f"ws://{self.address}", proxy=None, max_queue=None)
        return Guest(self.enterContext(socket), role, **greeting)

    def test_the_command_plays_and_its_actions_are_in_the_log(self) -> None:
        bot = [sys.executable, str(Path(__file__).with_name("bot.py"))]
        output = subprocess.check_output([*bot, self.address, "--actions", "40"], timeout=120)
        self.assertRegex(output, rb"^40 actions, \d{3,} squares discovered")
        lines = self.log.read_text().splitlines()
        own = [it for it in lines if it.startswith("hero 1 ") and it != "hero 1 leave"]
        self.assertEqual(len(own), 40)

    def test_a_view_built_from_changes_equals_one_sent_whole(self) -> None:
        spectator = self.enter("spectate", name="Cy")
        self.assertEqual(spectator.watch, {"layer": 0})
        ann = self.enter("join", name="Ann")
        self.assertEqual(play(ann, 25), 25)
        self.assertIsNone(ann.act("recall 10"))
        self.assertEqual(play(ann, 3), 3)
        while spectator.step < ann.step:
            spectator.receive()
        self.assertTrue(ann.view.foreseen)
        self.assertTrue({ann.view.position} < ann.view.in_line <= ann.view.visible)
        self.assertLessEqual(ann.view.visible, ann.view.known.keys())
        self.assertEqual(spectator.view, ann.view)
        self.assertEqual(self.enter("resume", token=ann.token).view, ann.view)

    def test_it_gets_past_an_idle_teammate(self) -> None:
        self.enter("join", name="Idle")
        self.assertEqual(play(self.enter("join", name="Ann"), 5), 5)
        self.assertEqual(self.log.read_text().count("hero 1 pass"), 4)


if __name__ == "__main__":
    unittest.main()
