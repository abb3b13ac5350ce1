import csv
import io
import json
from datetime import datetime, timedelta

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from core.importing import export_threads, import_files
from core.storage.curation import hide_quote, read_curation
from core.threads import Reply, Thread

START = datetime(2024, 3, 1, 9)
# Texts that repeat, and texts that could be edits of each other.
TEXTS = ["顶", "Same here", "Same here too", "Check the coil", "Check the oil", "New plugs cured it"]
FULL = {
    "id": 1,
    "title": "Misfire",
    "body": "When cold",
    "car": "Focus",
    "author": "al",
    "url": "https://a.example/1",
    "created_at": "2024-03-01 09:30",
    "replies": [{"id": "r1", "body": "Plugs", "author": "bo", "accepted": True}, {"id": "r2", "body": "Coil"}],
}


@st.composite
def forums(draw):
    """Posts in the order of time, each with all that any layout could say of it."""
    posts = []
    for number in range(1, draw(st.integers(2, 11))):
        parent = draw(st.sampled_from([None, *posts, *posts]))
        thread = parent["thread_id"] if parent else number
        posts.append(
            {
                "thread_id": thread,
                "id": number,
                "position": 1 + sum(post["thread_id"] == thread for post in posts),
                "reply_to": parent and parent["id"],
                "title": f"Question {thread}",
                "car": f"Model {thread % 2}",
                "body": draw(st.sampled_from(TEXTS)),
                "author": draw(st.sampled_from(["al", "bo"])),
                "created_at": str(START + timedelta(minutes=7 * number)),
                "score": number,
                "accepted": bool(parent) and draw(st.booleans()),
            }
        )
    return posts


def as_table(*columns, subject="{}"):
    def save(posts, _forum):
        text = io.StringIO()
        writer = csv.DictWriter(text, columns, extrasaction="ignore")
        writer.writeheader()
        writer.writerows(
            post | {"title": (subject if post["reply_to"] else "{}").format(post["title"])} for post in posts
        )
        return text.getvalue()

    return save


def as_threads(*fields):
    def save(posts, forum):
        openings = [post for post in forum if post["id"] in {own["thread_id"] for own in posts}]
        return [
            {name: first[name] for name in ("id", "title", "body", "author", "car")}
            | {"replies": [{f: p[f] for f in fields} for p in posts if p["reply_to"] and p["thread_id"] == first["id"]]}
            for first in openings
        ]

    return save


def as_telegram(posts, _forum):
    names = {"id": "id", "text": "body", "from": "author", "date": "created_at", "reply_to_message_id": "reply_to"}
    return {"id": 5, "messages": [{name: post[field] for name, field in names.items()} for post in posts]}


LAYOUTS = {
    "ids": as_table("thread_id", "id", "title", "body", "score", "accepted"),
    "times": as_table("thread_id", "title", "car", "body", "author", "created_at"),
    "positions": as_table("thread_id", "position", "title", "body", "author"),
    "positions alone": as_table("position", "title", "car", "body", "author"),
    "one title": as_table("thread_id", "id", "title", "body", "author", "created_at", "accepted", subject=""),
    "subjects": as_table("thread_id", "id", "title", "body", "reply_to", subject="Re: {}"),
    "no titles": as_table("thread_id", "id", "body", "author", "created_at", "accepted"),
    "chains": as_table("id", "reply_to", "title", "body", "author", "created_at", subject=""),
    "json ids": as_threads("id", "body", "accepted"),
    "json times": as_threads("body", "author", "created_at"),
    "telegram": as_telegram,
}


@pytest.mark.parametrize("layout", LAYOUTS)
@settings(max_examples=12, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(forum=forums(), data=st.data())
def test_any_split_into_overlapping_files_in_any_order_exports_as_the_whole(store, write, layout, forum, data):
    def export(*commands):
        store.save_threads([thread.key for thread in store.iter_threads()])
        for parts in filter(None, commands):
            import_files(store, [write(f"part{n}", LAYOUTS[layout](part, forum)) for n, part in enumerate(parts)])
        return list(export_threads(store))

    homes = [data.draw(st.sets(st.integers(0, 2), min_size=1)) for _ in forum]
    files = [part for n in range(3) if (part := [post for post, own in zip(forum, homes, strict=True) if n in own])]
    together = data.draw(st.integers(0, len(files)))
    assert export(files[:together], *([part] for part in files[together:])) == export([forum])


@pytest.mark.parametrize(
    ("name", "later"),
    [
        ("titles.csv", "id,title,body,author,car\n1,Misfire,,,"),
        ("days.csv", "id,title,date\n1,Misfire,2024-03-01"),
        ("older.jsonl", [FULL | {"replies": [{"id": "r1", "body": "Plugs"}]}]),
        ("empty.jsonl", [{"id": 1, "title": "Misfire", "car": None, "replies": []}]),
        ("blank.jsonl", [{"id": 1, "replies": [{"id": "r2", "body": ""}]}]),
        ("photo.csv", "thread_id,id,title,author,body\n1,r9,Misfire,cy,"),
    ],
)
def test_an_import_keeps_what_it_does_not_mention(load, name, later):
    before = load("full.jsonl", [FULL])
    assert load(name, later) == before


def test_the_later_edit_wins_and_else_the_later_import(load):
    def edit(text, when=None):
        changes = {"body": text, "edited_at": when}
        [thread] = load("a.jsonl", [FULL | changes | {"title": f"Misfire {text}", "replies": [{"id": "r1"} | changes]}])
        assert thread.title == f"Misfire {thread.body}"
        assert thread.replies[0].body == thread.body
        return thread.body

    steps = [("one",), ("two",), ("three", "2024-05-01"), ("stale", "2024-04-01"), ("two",), ("four", "2024-06-01")]
    assert [edit(*step) for step in steps] == ["one", "two", "three", "three", "three", "four"]


@pytest.mark.parametrize("column", ["position", "date"])
def test_an_edited_post_with_no_id_is_known_by_its_place_or_its_moment(load, column):
    first, second = ("1", "2") if column == "position" else ("2024-03-01 09:30", "2024-03-01 09:45")
    table = f"thread_id,{column},title,author,body\n1,{first},Hum,al,At speed\n1,{second},Hum,bo,Rear tyres"
    load("a.csv", table)
    assert [post.body for post in load("a.csv", f"{table} or a bearing")[0].posts] == [
        "At speed",
        "Rear tyres or a bearing",
    ]


def test_ids_that_only_count_a_files_rows_overwrite_nothing(load):
    load("a.jsonl", [FULL])
    [thread] = load("b.jsonl", [FULL | {"replies": [{"id": "r1", "body": "Injector seal", "author": "cy"}]}])
    assert {reply.body for reply in thread.replies} == {"Plugs", "Coil", "Injector seal"}


def test_a_reported_deletion_deletes(load):
    load("a.jsonl", [FULL])
    assert [r.id for r in load("b.csv", "thread_id,id,body,deleted\n1,r1,Plugs,yes")[0].replies] == ["r2"]
    assert load("b.jsonl", [{"id": 1, "replies": [{"id": "r2", "body": "[removed]"}]}])[0].replies == ()
    assert load("b.jsonl", [{"id": 1, "deleted": True}]) == []


def test_replace_overwrites_the_thread_and_only_a_list_of_replies_its_replies(load):
    [before] = load("a.jsonl", [FULL])
    assert load("a.csv", "id,title\n1,Solved", replace=True) == [Thread("1", "Solved", replies=before.replies)]
    table = "thread_id,title,body\n1,Solved,Page two\n1,Solved,Thanks"
    assert load("a.csv", table, replace=True) == [Thread("1", "Solved", body="Page two", replies=(Reply("Thanks"),))]
    assert load("a.jsonl", [{"id": 1, "title": "t", "replies": []}], replace=True) == [Thread("1", "t")]


@pytest.mark.parametrize(
    ("header", "one", "other"),
    [
        ("floor,title,car,body", "1,求助,轩逸,顿挫\n2,求助,轩逸,顶", "1,求助,卡罗拉,顿挫\n2,求助,卡罗拉,顶"),
        ("floor,title,body", "1,求助,顿挫\n2,,顶", "1,求助,漏水\n2,,顶"),
        ("title,date", "求助,2024-01-05", "求助,2024-02-09"),
    ],
)
@pytest.mark.parametrize("together", [True, False])
def test_two_threads_with_one_title_and_no_id_stay_two(load, header, one, other, together):
    for rows in [f"{one}\n{other}"] if together else [one, other]:
        threads = load("a.csv", f"{header}\n{rows}")
    assert [len(thread.replies) for thread in threads] == [one.count("\n")] * 2
    assert load("a.csv", f"{header}\n{other}\n{one}") == threads


def test_a_hidden_post_stays_hidden_when_it_is_edited_or_its_author_renamed(store, load):
    [thread] = load("a.jsonl", [FULL])
    hide_quote(store.database, thread.identify_post(thread.replies[0]), thread.key, "agent")
    for change in ({"body": "Plugs", "author": "robert"}, {"body": "Plugs, from my shop"}):
        [thread] = load("a.jsonl", json.dumps(FULL | {"replies": [{"id": "r1"} | change]}))
        assert read_curation(store.database).hidden == {thread.identify_post(thread.replies[0])}
