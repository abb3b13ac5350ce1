"""One real `carlore serve` for this folder, on a few model-written threads, with a forum's site beside it."""

import html
import json
import os
import secrets
import socket
import subprocess
import sys
import threading
import time
from datetime import timedelta
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import httpx
import psutil
import pytest
from sqlalchemy import update

from bot.conversations.store import ConversationStore, conversations
from core.engine import build_index
from core.importing import import_files
from core.settings import Settings
from core.storage import open_store
from core.storage.store import remember_forum
from core.storage.tables import read_clock

CARLORE = (sys.executable, "-c", "from bot.cli import main; main()")
PATIENCE_SECONDS = 600  # a first start installs and trains Rasa
# Importing turns HTML into text, so this is how a post comes to hold tags: as code that a member pasted.
MARKUP = f"""<span>{html.escape('<img src=x onerror="window.injected=1"><b>loud</b>')}</span>"""


def wait_until(condition, seconds=PATIENCE_SECONDS):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.1)
    return result


def write_threads(path, site):
    def thread(key, car, title, reply, url=None):
        replies = [{"body": reply, "author": f"helper {key}"}]
        return {"id": key, "car": car, "title": title, "url": url, "author": "asker", "replies": replies}

    shake, misfire = "Steering wheel shakes when braking", "Engine misfire at idle"
    threads = [
        *(
            thread(
                f"a{n}", "Honda Accord", f"{shake} at {n}0 mph?", "Replace the front brake rotors.", f"{site}/t.html"
            )
            for n in (5, 6, 7)
        ),
        thread("a8", "Honda Accord", f"{shake} downhill?", "Replace the tie rod ends.", f"{site}/t.html"),
        *(
            thread(
                f"g{n}",
                "VW Golf",
                f"{misfire} {MARKUP}?",
                f"Replace the ignition coil {MARKUP}.",
                "javascript:alert(1)",
            )
            for n in (1, 2, 3)
        ),
        *(thread(f"m{n}", "迈腾", f"过减速带异响{n}天了怎么办？", "换平衡杆连杆就好了。") for n in (1, 2, 3)),
        *(thread(f"l{n}", "朗逸", f"刹车异响{n}天了怎么办？", "换刹车片就好了。") for n in (1, 2, 3)),
    ]
    path.write_text("\n".join(map(json.dumps, threads)))
    return path


class Serve:
    """A `carlore serve` process."""

    wait_until = staticmethod(wait_until)

    def __init__(self, home, *arguments, prefix=(), **variables):
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        self.home, self.url = home, f"http://127.0.0.1:{self.port}"
        self.out, self.err = (home.with_name(f"{self.port}.{name}") for name in ("out", "err"))
        self._command, self._variables = [*prefix, *CARLORE, "serve", f"--port={self.port}", *arguments], variables
        self.start()

    def start(self, **variables):
        """Start the process, on the same port as before."""
        usual = {"CARLORE_HOME": str(self.home), "OMP_NUM_THREADS": "1", "no_proxy": "*"}
        with self.out.open("w") as out, self.err.open("w") as err:
            self.process = subprocess.Popen(
                self._command,
                cwd=Path(__file__).parents[4],
                env=os.environ | usual | self._variables | variables,
                stdout=out,
                stderr=err,
            )

    def read_health(self):
        assert self.process.poll() is None, self.err.read_text()
        try:
            return httpx.get(f"{self.url}/healthz", trust_env=False, timeout=60).status_code
        except httpx.ConnectError:
            return None

    def wait_for_health(self):
        wait_until(lambda: self.read_health() == 200)

    def list_children(self):
        return psutil.Process(self.process.pid).children(recursive=True)

    def find_rasa(self):
        return next(each for each in self.list_children() if each.cmdline()[1:3] == ["-m", "carlore_rasa"])

    def stop(self):
        self.process.terminate()
        self.process.wait(60)


class Visitor(httpx.Client):
    """A client with a session, at an address of its own behind the proxy on loopback."""

    def __init__(self, url):
        address = "10." + ".".join(map(str, secrets.token_bytes(3)))
        super().__init__(base_url=url, headers={"X-Forwarded-For": address}, trust_env=False, timeout=60)
        self.token = self.post("/api/sessions").json()["token"]
        self.headers["Authorization"] = f"Bearer {self.token}"

    def turn(self, key=None, **body):
        response = self.post("/api/messages", json=body, headers={"Idempotency-Key": key} if key else {})
        return response.raise_for_status().json()

    def say(self, text, **more):
        (message,) = self.turn(text=text, **more)["messages"]
        return message

    def list_messages(self, after=0):
        return self.get("/api/messages", params={"after": after}).raise_for_status().json()["messages"]


class QuietFiles(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The forum's own site: it hosts the widget, and its files stand in for Discourse's API."""
    folder = tmp_path_factory.mktemp("site")
    (folder / "t.html").write_text("<title>The thread</title>")
    (folder / "latest.json").write_text('{"topic_list": {"topics": []}}')
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietFiles, directory=folder)) as site:
        site.folder, site.url = folder, f"http://127.0.0.1:{site.server_port}"
        threading.Thread(target=site.serve_forever, args=(0.05,), daemon=True).start()
        yield site
        site.shutdown()


@pytest.fixture(scope="session")
def start_shared(tmp_path_factory, site):
    """Give the running server, starting it if no test has yet or one has stopped it."""
    settings, started = Settings(home=tmp_path_factory.mktemp("serve") / "home"), []
    store = open_store(settings)
    import_files(store, [write_threads(settings.home.with_name("threads.jsonl"), site.url)])
    remember_forum(store, site.url, "live")
    build_index(settings, store)
    for days in (29, 31):
        idle = ConversationStore(store.database).open("web", f"idle-for-{days}-days")
        with store.database.begin() as connection:
            row = update(conversations).where(conversations.c.id == idle.id)
            connection.execute(row.values(active_at=read_clock() - timedelta(days=days)))

    def start():
        if not started or started[-1].process.poll() is not None:
            started.append(Serve(settings.home, CARLORE_REFRESH_MINUTES="0.02"))
        started[-1].wait_for_health()
        return started[-1]

    yield start
    for server in started:
        server.stop()


@pytest.fixture
def server(start_shared):
    return start_shared()


@pytest.fixture
def start_serve(tmp_path):
    started = []

    def start(*arguments, home=tmp_path / "home", **variables):
        started.append(Serve(home, *arguments, **variables))
        return started[-1]

    yield start
    for server in started:
        server.stop()


@pytest.fixture
def new_visitor(server):
    made = []

    def make():
        made.append(Visitor(server.url))
        return made[-1]

    yield make
    for visitor in made:
        visitor.close()


@pytest.fixture
def visitor(new_visitor):
    return new_visitor()
