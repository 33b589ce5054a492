"""A connection to an Undelve server, as docs/multiplayer.md describes it."""

import hashlib
import hmac
import json
import secrets

from websockets.sync.client import ClientConnection

from transport import channel
from view import Json, View

VERSION = 1


class Farewell(Exception):
    """The server ended the connection, and said why."""


class Guest:
    """A player or a spectator. It does not reconnect."""

    def __init__(self, socket: ClientConnection, role: str, **greeting: Json) -> None:
        """`role` is "join" or "spectate", with a `name`, or "resume", with a `token`."""
        self.view = View()
        self.step = -1
        self.watch: Json = None
        self._socket = socket
        hello = self.expect("hello")
        self.token: str = greeting.pop("token", hello["token"])
        greeting["version"] = VERSION
        if role == "resume":
            self._claim(hello, greeting)
        else:
            self.send(role, greeting)
        welcome = self.expect("welcome")
        self.hero: int | None = welcome["hero"]
        self._seq: int = welcome["seq"]
        self.expect("view")

    def _claim(self, hello: Json, greeting: dict[str, Json]) -> None:
        """Takes a seat back, if the server first proves that it holds the token's hash."""
        if not hello.get("nonce"):
            raise Farewell("The server is too old to prove that it holds the seat.")
        nonce, seen = secrets.token_hex(32), channel(self._socket)
        key = hashlib.sha256(self.token.encode()).digest()
        # A nonce with a space in it could pass for the fields that follow it.
        fields = f"{bytes.fromhex(hello['nonce']).hex()} {nonce} {seen}"

        def sign(purpose: str, name: str) -> bytes:
            return hmac.digest(key, f"{purpose} {fields} {name}".encode(), "sha256")

        self.send("challenge", {**greeting, "nonce": nonce, "channel": seen})
        for seat in self.expect("proofs"):
            if hmac.compare_digest(bytes.fromhex(seat["proof"]), sign("proof", seat["name"])):
                pairs = zip(bytes.fromhex(self.token), sign("mask", seat["name"]), strict=True)
                self.send("claim", {**greeting, "answer": bytes(a ^ b for a, b in pairs).hex()})
                return
        raise Farewell("The server does not hold the seat.")

    def send(self, kind: str, body: Json) -> None:
        self._socket.send(json.dumps({kind: body}))

    def receive(self) -> tuple[str, Json]:
        """The next whole message, after its changes have been applied."""
        [(kind, body)] = json.loads(self._socket.recv()).items()
        if kind == "part":
            rest = [json.loads(self._socket.recv())["part"] for _ in range(body["of"] - 1)]
            [(kind, body)] = json.loads("".join(part["text"] for part in [body, *rest])).items()
        if kind == "bye":
            raise Farewell(body["text"])
        if kind == "view":
            self.view.apply(body["changes"])
            self.step, self.watch = body["step"], body["watch"]
        if kind == "status" and body["vote"] and self.hero in body["vote"]["undecided"]:
            self.send("vote", {"id": body["vote"]["id"], "agree": True})
        return kind, body

    def expect(self, *kinds: str) -> Json:
        while True:
            kind, body = self.receive()
            if kind in kinds:
                return body

    def await_turn(self) -> bool:
        """Has teammates who are out of danger passed. False if the game ends first."""
        asked_in = None
        while not (self.view.is_over or self.watch == {"hero": self.hero} and self.view.actions):
            if asked_in != self.recalls:
                asked_in = self.recalls
                self.send("ready", {})
            self.receive()
        return not self.view.is_over

    def act(self, action: str) -> str | None:
        """None once the action is on the server's disk, or else why it was rejected."""
        self._seq += 1
        self.send("act", {"seq": self._seq, "recalls": self.recalls, "action": action})
        reason: str | None = self.expect("done", "rejected").get("reason")
        return reason

    @property
    def recalls(self) -> int:
        return int(self.view.present.get("recalls", 0))
