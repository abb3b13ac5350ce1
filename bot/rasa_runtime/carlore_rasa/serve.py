"""Serves a trained model on a free loopback port, and prints that port once it can answer."""

import hmac
import logging
import os
import socket
import sys
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

from rasa.core.channels.channel import CollectingOutputChannel, InputChannel, UserMessage
from rasa.core.run import configure_app, load_agent_on_start
from rasa.core.utils import AvailableEndpoints
from rasa.utils.endpoints import EndpointConfig
from rasa.utils.log_utils import configure_structlog
from sanic import Blueprint, response


class CarloreChannel(InputChannel):  # type: ignore[misc]
    """Rasa's only way in. Unlike the REST channel, it wants a token, and a failure is an error that logs no text."""

    def __init__(self, authorization: str) -> None:
        self._authorization = authorization.encode()

    @classmethod
    def name(cls) -> str:
        """Name the channel's route."""
        return "carlore"

    def blueprint(self, on_new_message: Callable[[UserMessage], Awaitable[Any]]) -> Blueprint:
        """Make the route that takes a message and returns what the bot utters."""

        async def receive(request: Any) -> Any:
            if not hmac.compare_digest(request.headers.get("Authorization", "").encode(), self._authorization):
                return response.empty(401)
            turn, output = request.json, CollectingOutputChannel()
            await on_new_message(UserMessage(turn["text"], output, turn["sender"], metadata=turn["metadata"]))
            return response.json(output.messages)

        routes = Blueprint(self.name())
        routes.add_route(receive, "/turn", methods=["POST"])
        return routes


def serve_model(model: str, trackers: str) -> None:
    """Run Rasa's server, without its HTTP API, until it is killed."""
    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(levelname)s %(name)s %(message)s")
    configure_structlog(logging.CRITICAL)  # its entries quote users' messages
    # Rasa turns its libraries' deprecation warnings back on, and they would bury real faults.
    logging.captureWarnings(True)
    logging.getLogger("py.warnings").disabled = True
    authorization = f"Bearer {os.environ['CARLORE_LISTENER_TOKEN']}"
    endpoints = AvailableEndpoints(
        action=EndpointConfig(
            f"{os.environ['CARLORE_LISTENER_URL']}/actions",
            headers={"Authorization": authorization},
            enable_selective_domain=True,
        ),
        tracker_store=EndpointConfig(type="sql", dialect="sqlite", db=trackers),
    )
    app = configure_app([CarloreChannel(authorization)], enable_api=False, endpoints=endpoints)
    listening = socket.create_server(("127.0.0.1", 0))

    def announce(*_: Any) -> None:
        if not app.ctx.agent.is_ready():
            sys.exit(f"Rasa could not load {model}")
        print(listening.getsockname()[1], flush=True)
        os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # nobody reads the pipe from here on

    app.register_listener(partial(load_agent_on_start, model, endpoints, None), "before_server_start")
    app.register_listener(announce, "after_server_start")
    app.run(sock=listening, access_log=False, motd=False)


if __name__ == "__main__":
    serve_model(*sys.argv[1:])
