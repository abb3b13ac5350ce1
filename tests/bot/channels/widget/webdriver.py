"""Debian's Firefox and WebKit, which Playwright cannot drive, behind the few WebDriver commands that a walk needs."""

import json
import os
import shutil
import socket
import subprocess
from contextlib import ExitStack, contextmanager, suppress

import httpx
import psutil
import pytest

from tests.bot.channels.widget.conftest import wait_until

PATIENCE_SECONDS = 60
ENTER = "\ue007"
ROOT = 'document.querySelector("carlore-widget")?.shadowRoot'
FIREFOX_PREFERENCES = {
    "marionette.port": 0,  # any free one, which it writes into the profile
    "network.dns.disabled": True,  # with no proxy either, it can call none of its maker's services
    "network.proxy.type": 0,
    "ui.prefersReducedMotion": 1,
}
# Marionette's name for each command, and its path in WebDriver's HTTP.
COMMANDS = {
    "Navigate": "url",
    "Refresh": "refresh",
    "Back": "back",
    "SetWindowRect": "window/rect",
    "ExecuteScript": "execute/sync",
    "ElementClick": "element/{id}/click",
    "ElementSendKeys": "element/{id}/value",
}


class Browser:
    """Selectors look inside the widget."""

    def __init__(self, send):
        self.send = send

    def run(self, script, *arguments):
        return self.send("ExecuteScript", script=f"return {script}", args=arguments)

    def wait(self, script, *arguments):
        return wait_until(lambda: self.run(script, *arguments), PATIENCE_SECONDS)

    def find(self, selector):
        (element,) = self.wait(f"{ROOT}?.querySelector(arguments[0])", selector).values()
        return element

    def read(self, selector):
        self.find(selector)
        return self.run(f"{ROOT}.querySelector(arguments[0]).textContent", selector)

    def count(self, selector):
        return self.run(f"{ROOT}.querySelectorAll(arguments[0]).length", selector)

    def click(self, selector):
        element = self.find(selector)
        self.run(
            f"{ROOT}.querySelector(arguments[0]).scrollIntoView({{block: 'center', behavior: 'instant'}})", selector
        )
        self.send("ElementClick", id=element)

    def type(self, selector, text):
        self.send("ElementSendKeys", id=self.find(selector), text=text)


@contextmanager
def start(program, *arguments, home, variables=None, **options):
    """Run a program with a home of its own, and end it with its children."""
    if not shutil.which(program):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {program} on the PATH")
    environment = {"PATH": os.environ["PATH"], "HOME": str(home), "LANG": "C.UTF-8"} | (variables or {})
    with subprocess.Popen([program, *arguments], env=environment, **options) as process:
        try:
            yield process
        finally:
            for each in (*psutil.Process(process.pid).children(recursive=True), process):
                with suppress(psutil.NoSuchProcess):
                    each.terminate()


@contextmanager
def open_firefox(home):
    lines = (f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in FIREFOX_PREFERENCES.items())
    (home / "user.js").write_text("".join(lines))
    port = home / "MarionetteActivePort"
    with start("firefox-esr", "--headless", "--marionette", "--profile", home, home=home):
        address = "127.0.0.1", int(wait_until(lambda: port.exists() and port.read_text(), PATIENCE_SECONDS))
        with socket.create_connection(address, PATIENCE_SECONDS) as connection, connection.makefile("rb") as stream:

            def receive():
                return json.loads(stream.read(int(b"".join(iter(lambda: stream.read(1) or b":", b":")))))

            def send(command, **values):
                packet = json.dumps([0, 1, f"WebDriver:{command}", values]).encode()
                connection.sendall(b"%d:%s" % (len(packet), packet))
                *_, error, result = receive()
                assert error is None, error
                return result.get("value")

            receive()  # its greeting
            send("NewSession")
            yield Browser(send)


@contextmanager
def open_webkit(home):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with ExitStack() as stack:
        screen = stack.enter_context(start("Xvfb", "-displayfd", "1", home=home, stdout=subprocess.PIPE))
        variables = {"DISPLAY": f":{int(screen.stdout.readline())}", "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
        stack.enter_context(start("WebKitWebDriver", f"--port={port}", home=home, variables=variables))
        client = stack.enter_context(
            httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False, timeout=PATIENCE_SECONDS)
        )

        def post(path, values):
            response = client.post(path, json=values)
            assert response.is_success, response.text
            return response.json()["value"]

        def open_session():
            with suppress(httpx.ConnectError):
                return post("/session", {"capabilities": {}})["sessionId"]

        session = wait_until(open_session, PATIENCE_SECONDS)
        yield Browser(
            lambda command, **values: post(f"/session/{session}/{COMMANDS[command].format(**values)}", values)
        )
