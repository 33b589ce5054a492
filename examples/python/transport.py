"""Opening a WebSocket to a server's address or invitation."""

import hashlib
import ipaddress
import socket
import ssl
from contextlib import ExitStack
from urllib.parse import urlsplit

from websockets.sync.client import ClientConnection, connect

PORTS = {"": 7460, "ws": 80, "wss": 443}
TIMEOUT = 10


class PinnedSocket(ssl.SSLSocket):
    """Finishes a handshake only with the holder of its context's certificate."""

    def do_handshake(self, block: bool = False) -> None:
        super().do_handshake(block)
        assert isinstance(self.context, PinnedContext)
        if fingerprint(self) != self.context.pin:
            raise ssl.SSLError(1, "the server does not have the certificate of the invitation")


class PinnedContext(ssl.SSLContext):
    sslsocket_class = PinnedSocket
    pin: str


def fingerprint(secure: ssl.SSLSocket) -> str:
    return hashlib.sha256(secure.getpeercert(binary_form=True) or b"").hexdigest()


def channel(connection: ClientConnection) -> str:
    """What a challenge says of the connection."""
    stream = connection.socket
    return fingerprint(stream) if isinstance(stream, ssl.SSLSocket) else "plain"


def tls_context(pin: str | None) -> ssl.SSLContext:
    if pin is None:
        return ssl.create_default_context()
    context = PinnedContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname, context.verify_mode, context.pin = False, ssl.CERT_NONE, pin
    return context


def open_connection(address: str) -> ClientConnection:
    """It is encrypted unless the address says ws://, or has no scheme and leads to loopback."""
    address, has_pin, pin = address.strip().partition("/pin/")
    url = urlsplit(address if "://" in address else f"//{address}")
    if url.scheme not in PORTS or not url.hostname or (has_pin and url.scheme == "ws"):
        raise ValueError("give HOST:PORT, or the invitation that the server printed")
    with ExitStack() as on_failure:
        at = (url.hostname, url.port or PORTS[url.scheme])
        tcp = on_failure.enter_context(socket.create_connection(at, TIMEOUT))
        tcp.settimeout(None)
        on_loopback = ipaddress.ip_address(tcp.getpeername()[0]).is_loopback
        is_plain = url.scheme == "ws" or (not url.scheme and not has_pin and on_loopback)
        context = None if is_plain else tls_context(pin.rstrip("/").lower() if has_pin else None)
        uri = url._replace(scheme="ws" if is_plain else "wss").geturl()
        # Unread messages must not hold up the answers to pings.
        connection = connect(uri, sock=tcp, ssl=context, proxy=None, max_queue=None)
        on_failure.pop_all()
        return connection
