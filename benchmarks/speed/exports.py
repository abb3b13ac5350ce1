"""One small forum as each importer gets it. The posts are the demo forum's, numbered so that none repeats."""

import csv
import json
import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime, timedelta
from itertools import cycle, groupby
from pathlib import Path
from typing import Any, NamedTuple
from xml.etree import ElementTree

from openpyxl import Workbook

from benchmarks.speed.corpora import read_records
from core.files import find_bundled
from tests.discourse import Forum

POSTS, POSTS_A_THREAD = 5000, 10
LIVE_POSTS = 30  # the importer waits 0.3 s before each request, so more would time only that
MEMBERS = 300
LESSONS = 300  # rows of a table for `cars import` or `train`


class Post(NamedTuple):
    """A row of a table of posts. A thread has the id of its first post."""

    id: int
    thread_id: int
    title: str
    body: str
    author: str
    created_at: str

    @property
    def opens(self) -> bool:
        """Whether it is its thread's first."""
        return self.id == self.thread_id


def _list_posts(count: int) -> Iterator[Post]:
    demo = [thread for file in sorted(find_bundled("data/demo").glob("*.jsonl")) for thread in read_records(file)]
    titles, texts = cycle(t["title"] for t in demo), cycle(r["body"] for t in demo for r in t.get("replies", ()))
    for at in range(count):
        first, time = at - at % POSTS_A_THREAD, datetime(2024, 1, 1) + timedelta(hours=at)
        title = next(titles) if at == first else ""
        yield Post(at + 1, first + 1, title, f"{next(texts)} ({at})", f"member{at % MEMBERS}", time.isoformat())


def _group(posts: Iterable[Post]) -> list[list[Post]]:
    return [list(thread) for _, thread in groupby(posts, lambda post: post.thread_id)]


def _write_lines(path: Path, values: Iterable[dict[str, Any]]) -> Path:
    path.write_text("".join(f"{json.dumps(value, ensure_ascii=False)}\n" for value in values), "utf-8")
    return path


def _write_table(path: Path, header: Sequence[str], rows: Iterable[Sequence[object]]) -> Path:
    if path.suffix == ".csv":
        with path.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([header, *rows])
        return path
    sheet = (book := Workbook(write_only=True)).create_sheet()
    for row in (header, *rows):
        sheet.append(list(row))
    book.save(path)
    return path


def _write_dump(folder: Path, posts: Iterable[Post]) -> Path:
    root = ElementTree.Element("posts")
    for post in posts:
        kind = {"PostTypeId": "1", "Title": post.title} if post.opens else {"PostTypeId": "2"}
        own = {"Id": str(post.id), "ParentId": str(post.thread_id), "OwnerDisplayName": post.author}
        ElementTree.SubElement(root, "row", kind | own, Body=f"<p>{post.body}</p>", CreationDate=post.created_at)
    ElementTree.indent(root)
    ElementTree.ElementTree(root).write(folder / "Posts.xml", "utf-8")
    return folder / "Posts.xml"


def _as_own(thread: list[Post]) -> dict[str, Any]:
    first, *replies = ({name: getattr(p, name) for name in ("id", "body", "author", "created_at")} for p in thread)
    return first | {"title": thread[0].title, "replies": replies}


def _as_reddit(post: Post) -> dict[str, Any]:
    reply = {"link_id": f"t3_{post.thread_id}", "body": post.body}
    own = {"title": post.title, "selftext": post.body} if post.opens else reply
    return own | {"id": str(post.id), "author": post.author, "created_utc": post.created_at}


def _as_telegram(post: Post) -> dict[str, Any]:
    parent = {} if post.opens else {"reply_to_message_id": post.thread_id}
    return parent | {"id": post.id, "from": post.author, "date": post.created_at, "text": post.body}


def _as_discourse(thread: list[Post]) -> dict[str, Any]:
    posts = [
        {"post_number": number, "cooked": f"<p>{post.body}</p>", "username": post.author, "created_at": post.created_at}
        for number, post in enumerate(thread, 1)
    ]
    return {"id": thread[0].id, "title": thread[0].title, "post_stream": {"posts": posts}}


def write_exports(folder: Path) -> dict[str, Path]:
    """Write the forum in each format, and give the files by the formats' names."""
    posts = list(_list_posts(POSTS))
    phpbb = ("post_id", "topic_id", "post_subject", "post_text", "username", "post_time", "post_visibility")
    return {
        "JSON Lines": _write_lines(folder / "own.jsonl", map(_as_own, _group(posts))),
        "CSV": _write_table(folder / "posts.csv", Post._fields, posts),
        "Excel": _write_table(folder / "posts.xlsx", Post._fields, posts),
        "phpBB's table": _write_table(folder / "phpbb.csv", phpbb, ((*post, 1) for post in posts)),
        "Reddit": _write_lines(folder / "reddit.jsonl", map(_as_reddit, posts)),
        "Stack Exchange": _write_dump(folder, posts),
        "Telegram": _write_lines(folder / "result.json", [{"messages": list(map(_as_telegram, posts))}]),
        "Discourse's JSON": _write_lines(folder / "topics.jsonl", map(_as_discourse, _group(posts))),
    }


def write_lessons(folder: Path) -> tuple[Path, Path]:
    """Write a catalogue of made-up cars, and texts with arbitrary sentiments."""
    cars = (("Acme", "Acme", f"Model {number}") for number in range(LESSONS))
    texts = ((post.body, post.id % 3 - 1) for post in _list_posts(LESSONS))
    return (
        _write_table(folder / "cars.csv", ("brand", "maker", "model"), cars),
        _write_table(folder / "texts.csv", ("text", "sentiment"), texts),
    )


@contextmanager
def run_discourse() -> Iterator[str]:
    """Serve the first posts as a Discourse forum on loopback, and give its address."""
    with Forum() as forum:
        for thread in _group(_list_posts(LIVE_POSTS)):
            forum.add(thread[0].id, thread[0].title, *(post.body for post in thread))
        threading.Thread(target=forum.serve_forever, daemon=True).start()
        try:
            yield forum.url
        finally:
            forum.shutdown()
