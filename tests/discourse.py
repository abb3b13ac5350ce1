"""A stand-in for a Discourse forum on loopback. Its posts are model-written."""

import json
import threading
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace
from urllib.parse import parse_qs, urlsplit

from markdown_it import MarkdownIt

from core.importing.discourse import client

KEY, USER = "0123456789abcdef" * 4, "carlore"
PARENT = "parent_category_id"
CARS, MUTED, STAFF, BELOW_MUTED = 5, 6, 7, 8
TOPICS_A_PAGE, POSTS_A_PAGE, MEGA_POSTS = 3, 20, 60


class Forum(ThreadingHTTPServer):
    """The key's user is an admin, who is shown everything. `faults` maps a path to its next answers."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.topics, self.faults, self.requests, self.keys, self.waits, self.received = {}, {}, [], [], [], []
        self.key, self.login_required, self.lazy, self.on_post = KEY, False, False, "answer"
        names = {CARS: "Cars", MUTED: "Old cars", STAFF: "Staff room", BELOW_MUTED: "Vans"}
        self.categories = {
            key: {"id": key, "name": name, "slug": name.lower().replace(" ", "-"), "read_restricted": key == STAFF}
            for key, name in names.items()
        }
        self.categories[BELOW_MUTED]["parent_category_id"] = MUTED
        self.categories[MUTED]["subcategory_ids"] = [BELOW_MUTED]

    def add(self, key, title, *texts, days_old=30, **fields):
        at = (datetime.now(UTC) - timedelta(days=days_old)).isoformat(timespec="milliseconds").replace("+00:00", "Z")
        usual = {"id": key, "title": title, "slug": "s", "category_id": CARS, "archetype": "regular", "visible": True}
        self.topics[key] = usual | {"created_at": at, "bumped_at": at, "tags": [], "posts": []} | fields
        for text in texts or [title]:
            self.reply(key, f"<p>{text}</p>")

    def reply(self, key, cooked, **fields):
        number = len(self.topics[key]["posts"]) + 1
        post = {"id": key * 1000 + number, "post_number": number, "post_type": 1, "cooked": cooked}
        self.topics[key]["posts"].append(post | {"username": f"m{post['id']}", "user_id": post["id"]} | fields)
        return self.topics[key]["posts"][-1]

    def fetched(self):
        """Give the topics that were asked for since the last call."""
        paths, self.requests = self.requests, []
        return sorted({int(path.split("/")[2].removesuffix(".json")) for path in paths if path.startswith("/t/")})


class Handler(BaseHTTPRequestHandler):
    def admit(self):
        forum, path = self.server, urlsplit(self.path).path
        forum.requests.append(path)
        forum.keys.append(key := self.headers.get("Api-Key"))
        self.is_admin = key == forum.key and self.headers.get("Api-Username") == USER
        if faults := forum.faults.get(path):
            return self.answer({}, *faults.pop(0))
        if not self.is_admin and (key or forum.login_required):
            return self.answer({"errors": ["You are not permitted to view the requested resource."]}, 403)
        return True

    def can_see(self, topic):
        category = self.server.categories.get(topic["category_id"])
        return self.is_admin or (category and not category["read_restricted"] and not topic.get("deleted_at"))

    def do_GET(self):
        if not self.admit():
            return None
        forum, url = self.server, urlsplit(self.path)
        query, parts = parse_qs(url.query), url.path.removesuffix(".json").split("/")[1:]
        first = {name: values[0] for name, values in query.items()}
        categories = [each for each in forum.categories.values() if self.is_admin or not each["read_restricted"]]
        if parts[-1] == "site":
            return self.answer({"lazy_load_categories": True} if forum.lazy else {"categories": categories})
        if parts[-1] == "categories":
            own = [each for each in categories if each.get("parent_category_id", 0) == int(first.get(PARENT, 0))]
            return self.answer({"category_list": {"categories": own[(int(first["page"]) - 1) * 2 :][:2]}})
        if parts[-1] == "latest":
            return self.list_topics(int(first.get("category", 0)), int(first["page"]) * TOPICS_A_PAGE)
        topic = forum.topics.get(next(int(part) for part in parts if part.isdigit()))
        if not (topic and self.can_see(topic)):
            return self.answer({}, 404)
        posts = [post for post in topic["posts"] if self.is_admin or post["post_type"] != 4]
        if "post_ids[]" in query:
            return self.answer({"post_stream": {"posts": [p for p in posts if str(p["id"]) in query["post_ids[]"]]}})
        if first.get("asc") == "true":
            later = [post for post in posts if post["post_number"] > int(first["post_number"])]
            return self.answer({"post_stream": {"posts": later[:POSTS_A_PAGE]}})
        rest = {"isMegaTopic": True} if len(posts) >= MEGA_POSTS else {"stream": [post["id"] for post in posts]}
        return self.answer(topic | {"posts": None, "post_stream": {"posts": posts[:POSTS_A_PAGE]} | rest})

    def list_topics(self, category, start):
        topics = [
            topic | {"posts": None, "posts_count": sum(post["post_type"] != 4 for post in topic["posts"])}
            for topic in sorted(self.server.topics.values(), key=lambda topic: topic["created_at"], reverse=True)
            if self.can_see(topic) and (topic["visible"] or self.is_admin) and not topic.get("deleted_at")
            if topic["category_id"] in ([category] if category else [CARS, STAFF])
        ]
        more = "/latest?page=next" if topics[start + TOPICS_A_PAGE :] else None
        return self.answer({"topic_list": {"topics": topics[start:][:TOPICS_A_PAGE], "more_topics_url": more}})

    def do_POST(self):
        sent = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if not self.admit():
            return None
        forum = self.server
        if forum.on_post == "refuse":
            return self.answer({"errors": [f"Too many links for {KEY}."]}, 422)
        forum.received.append(sent)
        if forum.on_post == "queue":
            return self.answer({"action": "enqueued", "success": True})
        post = forum.reply(sent["topic_id"], MarkdownIt().render(sent["raw"]), username=USER, user_id=2)
        if forum.on_post == "hang up":
            return None
        return self.answer({}, 502) if forum.on_post == "fail" else self.answer(post)

    def answer(self, body, status=200, *headers):
        self.send_response(status)
        for header in headers:
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    def log_message(self, *_):
        pass


@contextmanager
def run_forum(monkeypatch):
    """Serve a forum, to which Carlore's pauses are only noted."""
    with Forum() as forum:
        monkeypatch.setattr(client, "time", SimpleNamespace(sleep=forum.waits.append, time_ns=client.time.time_ns))
        threading.Thread(target=forum.serve_forever, args=(0.01,), daemon=True).start()
        yield forum
        forum.shutdown()


def give_key(monkeypatch, url, key=KEY):
    for name, value in {"URL": url, "API_KEY": key, "API_USERNAME": USER}.items():
        monkeypatch.setenv(f"CARLORE_DISCOURSE_{name}", value)
