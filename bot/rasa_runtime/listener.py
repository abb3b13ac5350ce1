"""The private listener, through which Rasa reaches the parser and the actions in the process that holds the engine."""

import secrets
import socket


class Listener:
    """A free loopback port and a new token. Both exist before the engine does, so that Rasa can start meanwhile."""

    def __init__(self) -> None:
        self.socket = socket.create_server(("127.0.0.1", 0))
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.url = f"http://127.0.0.1:{self.socket.getsockname()[1]}"
        self.token = secrets.token_urlsafe(32)

    def close(self) -> None:
        """Give the port back."""
        self.socket.close()
