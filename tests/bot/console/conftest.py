"""The real gateway on a port, with a signed-in client or browser page.

`console` serves the demo without Rasa, `bot_console` serves it with the running bot, and `serve_console(engine)` serves
any other forum. Each has `.url`, `.engine`, `.database`, `.sign_in(name)` and `.visit(browser, path)`.
"""

import socket
from contextlib import ExitStack, contextmanager

import httpx
import pytest

from bot.console.visit import SESSION, make_csrf_token
from bot.conversations.agents import add_agent, list_agents, remove_agent, start_session
from bot.server.app import WebServer, attach_bot, make_app
from bot.settings import ServeSettings
from tests.bot.channels.widget.test_browser import browser  # noqa: F401  One Playwright may run at a time, so it is per module.

PASSWORD = "correct horse"


class Console:
    """A served app, and the agents, clients and pages that a test makes on it."""

    password = PASSWORD

    def __init__(self, app, url, engine, stack):
        self.app, self.url, self.engine, self.database = app, url, engine, engine.store.database
        self._stack, self._tokens = stack, {}

    def add_agent(self, name="amy"):
        if name not in [account.name for account in list_agents(self.database)]:
            add_agent(self.database, name, PASSWORD)

    def start_session(self, name="amy"):
        if name not in self._tokens:
            self.add_agent(name)
            self._tokens[name] = start_session(self.database, name, PASSWORD)
        return self._tokens[name]

    def connect(self, **options):
        """Give a client that is not signed in."""
        return self._stack.enter_context(httpx.Client(base_url=self.url, trust_env=False, timeout=60, **options))

    def sign_in(self, name="amy"):
        """Give an agent's client, which sends the CSRF token and follows redirects."""
        token = self.start_session(name)
        headers = {"X-CSRF-Token": make_csrf_token(token)}
        return self.connect(cookies={SESSION: token}, headers=headers, follow_redirects=True)

    def visit(self, chromium, path="/console", name="amy", **options):
        """Open a page in a context of its own, signed in unless `name` is None.

        Afterwards it may not have failed, broken the content security policy or called a third party.
        """
        defaults = {"locale": "en-US", "reduced_motion": "reduce", "viewport": {"width": 1366, "height": 800}}
        context, faults = chromium.new_context(base_url=self.url, **defaults | options), []
        if name:
            cookie = {"name": SESSION, "value": self.start_session(name), "domain": "127.0.0.1", "path": "/console"}
            context.add_cookies([cookie])
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
        page.on("request", lambda sent: sent.url.startswith((self.url, "data:")) or faults.append(sent.url))

        @self._stack.callback
        def close():
            context.close()
            assert faults == []

        page.goto(path)
        return page


@contextmanager
def run_console(portal, engine, bot=None):
    """Serve an engine. Its accounts go afterwards, so that no later test finds an agent online."""
    app = make_app(engine.settings, ServeSettings())
    if bot:
        attach_bot(app, bot)
    else:
        app.state.console.state.site.engine = app.state.programs.engine = engine

    async def start(listening):
        return WebServer(app, listening)

    with socket.create_server(("127.0.0.1", 0)) as listening, ExitStack() as stack:
        url = f"http://127.0.0.1:{listening.getsockname()[1]}"

        @stack.callback
        def remove_agents():
            for account in list_agents(engine.store.database):
                remove_agent(engine.store.database, account.name)

        stack.callback(portal.call, portal.call(start, listening).aclose)
        yield Console(app, url, engine, stack)


@pytest.fixture
def serve_console(portal):
    with ExitStack() as stack:
        yield lambda engine, bot=None: stack.enter_context(run_console(portal, engine, bot))


@pytest.fixture
def console(serve_console, demo_engine):
    return serve_console(demo_engine)


@pytest.fixture
def bot_console(bot, serve_console):
    return serve_console(bot.engine, bot)


@pytest.fixture
def agent(console):
    """A signed-in client of `console`."""
    return console.sign_in()


@pytest.fixture
def page(browser, console):  # noqa: F811
    """A signed-in browser page of `console`. Its `goto` takes a path."""
    return console.visit(browser)
