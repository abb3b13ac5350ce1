"""Serves a trained model on a free loopback port, and prints that port and its process id once it can answer."""

import gc
import hmac
import logging
import os
import socket
import sys
import traceback
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

from rasa.core.channels.channel import CollectingOutputChannel, InputChannel, UserMessage
from rasa.core.run import configure_app, load_agent_on_start
from rasa.core.utils import AvailableEndpoints
from rasa.utils.log_utils import configure_structlog
from sanic import Blueprint, response
from sqlalchemy.exc import DBAPIError

from .extractor import parser_findings
from .shortcuts import LastingEndpoint, take_shortcuts
from .stores import LastTurnStore, SharedLockStore, turn_number

logger = logging.getLogger(__name__)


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
            turn_number.set(turn["metadata"].get("number"))
            parser_findings.set(turn["findings"])
            try:
                await on_new_message(UserMessage(turn["text"], output, turn["sender"], metadata=turn["metadata"]))
            except DBAPIError as error:
                return response.text(str(error.orig).partition("\n")[0], 503)
            except Exception as error:
                frames = "".join(traceback.format_tb(error.__traceback__))
                logger.error("A turn failed with %s:\n%s", type(error).__name__, frames)
                return response.empty(500)
            return response.json(output.messages)

        routes = Blueprint(self.name())
        routes.add_route(receive, "/turn", methods=["POST"])
        return routes


def serve_model(model: str) -> None:
    """Run Rasa's server, without its HTTP API, until it is killed."""
    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(levelname)s %(name)s %(message)s")
    configure_structlog(logging.CRITICAL)  # its entries quote users' messages
    # Rasa turns its libraries' deprecation warnings back on, and they would bury real faults.
    logging.captureWarnings(True)
    logging.getLogger("py.warnings").disabled = True
    authorization = f"Bearer {os.environ['CARLORE_LISTENER_TOKEN']}"
    endpoints = AvailableEndpoints(
        action=LastingEndpoint(
            f"{os.environ['CARLORE_LISTENER_URL']}/actions",
            headers={"Authorization": authorization},
            enable_selective_domain=True,
        ),
    )
    app = configure_app([CarloreChannel(authorization)], enable_api=False, endpoints=endpoints)
    listening = socket.create_server(("127.0.0.1", 0))

    def announce(*_: Any) -> None:
        agent = app.ctx.agent
        if not agent.is_ready():
            sys.exit(f"Rasa could not load {model}")
        # Rasa wraps a store that it is configured with, and takes a failed read for a new conversation.
        trackers = LastTurnStore(agent.domain, os.environ["CARLORE_TRACKERS_URL"])
        agent.tracker_store = agent.processor.tracker_store = trackers
        agent.lock_store = agent.processor.lock_store = SharedLockStore(os.environ["CARLORE_REDIS_URL"])
        take_shortcuts(agent)
        gc.freeze()  # or a turn now and then waits while the libraries' objects are searched for garbage
        print("ready", listening.getsockname()[1], os.getpid(), flush=True)
        os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # nobody reads the pipe from here on

    app.register_listener(partial(load_agent_on_start, model, endpoints, None), "before_server_start")
    app.register_listener(announce, "after_server_start")
    app.run(sock=listening, access_log=False, motd=False)
