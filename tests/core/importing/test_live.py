import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from types import SimpleNamespace
from urllib.parse import parse_qs, urlsplit

import pytest

from bot.forgetting.database import forget_thread
from core.errors import CarloreError
from core.importing import ImportOptions, sync_forum, sync_live_forums
from core.importing.discourse import sync as live


class Discourse(BaseHTTPRequestHandler):
    """The list of latest topics, a topic with its first 20 posts, and further posts by id."""

    def do_GET(self):
        forum, url = self.server, urlsplit(self.path)
        query, parts = parse_qs(url.query), url.path.removesuffix(".json").split("/")[1:]
        forum.requests.append(url.path)
        if faults := forum.faults.get(url.path):
            return self.answer({}, *faults.pop(0))
        if parts[-1] == "latest":
            start = int(query["page"][0]) * 2
            topics = [{"id": key, "posts_count": len(texts)} for key, texts in forum.topics.items()]
            more = "/latest?page=next" if topics[start + 2 :] else None
            return self.answer({"topic_list": {"topics": topics[start : start + 2], "more_topics_url": more}})
        key = int(parts[parts.index("t") + 1])
        if key not in forum.topics:
            return self.answer({}, 404)
        posts = [{"id": n, "post_number": n, "cooked": f"<p>{text}</p>"} for n, text in enumerate(forum.topics[key], 1)]
        if parts[-1] == "posts":
            return self.answer({"post_stream": {"posts": [p for p in posts if str(p["id"]) in query["post_ids[]"]]}})
        stream = {"posts": posts[:20], "stream": [post["id"] for post in posts]}
        return self.answer({"id": key, "slug": "s", "title": forum.topics[key][0], "post_stream": stream})

    def answer(self, body, status=200, *headers):
        self.send_response(status)
        for header in headers:
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def forum(monkeypatch):
    with HTTPServer(("127.0.0.1", 0), Discourse) as forum:
        forum.url = f"http://127.0.0.1:{forum.server_port}"
        forum.topics = {1: ["Rattle", *(f"reply {n}" for n in range(45))], 2: ["Stall"], 3: ["Leak"]}
        forum.requests, forum.faults, forum.waits = [], {}, []
        monkeypatch.setattr(live, "time", SimpleNamespace(sleep=forum.waits.append))
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        threading.Thread(target=forum.serve_forever, args=(0.01,), daemon=True).start()
        yield forum
        forum.shutdown()


def test_every_page_and_post_is_fetched(store, forum):
    assert sync_forum(store, f"{forum.url}/latest").added == 3
    thread = next(store.iter_threads())
    assert (thread.source, thread.url) == (forum.url.removeprefix("http://"), f"{forum.url}/t/s/1")
    assert [reply.body for reply in thread.replies] == forum.topics[1][1:]


def test_a_later_sync_fetches_changes_and_drops_what_was_deleted_or_forgotten(store, forum):
    forum.topics[4] = ["Private"]
    sync_forum(store, forum.url, "cars")
    forget_thread(store, "4")
    forum.topics[2].append("Fuel pump")
    forum.topics[4].append("More")
    del forum.topics[3]
    forum.requests.clear()
    report = sync_live_forums(store)[forum.url]
    assert (report.added, report.updated, report.unchanged, report.removed) == (0, 1, 1, 1)
    assert [path for path in forum.requests if path.startswith("/t/")] == ["/t/2.json", "/t/3.json"]
    assert [thread.key for thread in store.iter_threads()] == [("cars", "1"), ("cars", "2")]


def test_a_rate_limit_is_waited_out(store, forum):
    forum.faults["/t/2.json"] = [(429, ("Retry-After", "7"))]
    assert sync_forum(store, forum.url).added == 3
    assert sorted(set(forum.waits)) == [live.PAUSE_SECONDS, 7]


@pytest.mark.parametrize("faults", [[(503,)] * live.MAX_ATTEMPTS, [(429, ("Retry-After", "86400"))]])
def test_an_interrupted_sync_goes_on_where_it_stopped(store, forum, faults):
    forum.faults["/t/2.json"] = list(faults)
    with pytest.raises(CarloreError, match="run the import again"):
        sync_forum(store, forum.url)
    assert sync_forum(store, forum.url).added == 2
    assert forum.requests.count("/t/1.json") == 1


@pytest.mark.parametrize(
    ("fault", "message"),
    [((404,), "not a Discourse forum"), ((200,), "does not answer as"), ((302, ("Location", "/login")), "/login")],
)
def test_a_site_that_is_no_open_forum_is_named_and_costs_no_threads(store, forum, fault, message):
    sync_forum(store, forum.url)
    forum.faults["/latest.json"] = [fault]
    assert message in str(sync_live_forums(store)[forum.url])
    assert store.count_threads() == 3
    assert "/login" not in forum.requests


def test_a_source_can_move_with_its_forum_but_not_to_another(store, forum):
    sync_forum(store, forum.url, "cars")
    assert sync_forum(store, f"{forum.url}/moved", "cars").unchanged == 3
    assert list(sync_live_forums(store)) == [f"{forum.url}/moved"]
    forum.topics = {1: ["Sourdough"]}
    with pytest.raises(CarloreError, match="holds another forum"):
        sync_forum(store, f"{forum.url}/baking", "cars")


def test_a_dry_run_neither_stores_nor_remembers(store, forum):
    assert len(sync_forum(store, forum.url, options=ImportOptions(dry_run=True)).sample) == 3
    assert (store.has_threads(), sync_live_forums(store)) == (False, {})
