"""The bot against the real server, whose path is in UNDELVE_SERVER."""

import os
import ssl
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from bot import play
from transport import open_connection
from view import Json
from wire import Farewell, Guest

CODE = "open sesame"


class WithServer(unittest.TestCase):
    def serve(self, *more: str) -> None:
        os.environ["UNDELVE_JOIN_CODE"] = CODE
        self.log = Path(self.enterContext(tempfile.TemporaryDirectory())) / "party.log"
        options = ["--listen", "127.0.0.1:0", "--seed", "42", "--whole-map", "--log", str(self.log)]
        command = [os.environ["UNDELVE_SERVER"], *options, *more]
        server = self.enterContext(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
        self.addCleanup(server.terminate)
        assert server.stdout
        self.address = server.stdout.readline().strip()
        self.assertTrue(self.address, "the server did not start")

    def enter(self, role: str, **greeting: Json) -> Guest:
        return Guest(self.enterContext(open_connection(self.address)), role, code=CODE, **greeting)


class Encrypted(WithServer):
    def setUp(self) -> None:
        self.serve("--public-address", "127.0.0.1")

    def test_the_invitation_gives_a_seat_and_gives_it_back(self) -> None:
        self.assertRegex(self.address, "^wss://.*/pin/")
        ann = self.enter("join", name="Ann")
        self.assertEqual(play(ann, 3), 3)
        self.assertEqual(self.enter("resume", token=ann.token).view, ann.view)
        with self.assertRaisesRegex(Farewell, "does not hold the seat"):
            self.enter("resume", token="ab" * 32)

    def test_a_certificate_that_is_neither_pinned_nor_trusted_is_refused(self) -> None:
        at = self.address.partition("/pin/")[0]
        for address in [at, f"{at}/pin/", f"{at}/pin/{'0' * 64}"]:
            with self.assertRaises(ssl.SSLError):
                open_connection(address)


class OnLoopback(WithServer):
    def setUp(self) -> None:
        self.serve()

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
