import bz2
import gzip
import json
import lzma
import tempfile
from datetime import datetime
from pathlib import Path

import pytest
import pyzstd
from hypothesis import given, settings
from hypothesis import strategies as st

from core.errors import CarloreError
from core.importing import export_threads, import_files, streams
from core.importing.values import MAX_POST_LENGTH
from core.settings import Settings
from core.storage import open_store
from core.threads import Reply, Thread

GOOD = '{"id": "t1", "title": "异响"}\n'
PACKERS = [gzip.compress, bz2.compress, lzma.compress, pyzstd.compress]


def test_every_field_is_read(load):
    when = datetime(2019, 4, 18, 11, 8, 52)
    reply = {
        "id": 7,
        "body": "换连杆",
        "author": "u2",
        "created_at": 1555585732,
        "score": 5,
        "accepted": True,
        "reply_to": 6,
    }
    fields = {
        "title": "异响",
        "source": "a",
        "body": "前轮",
        "car": "迈腾",
        "author": "u1",
        "url": "https://example.com/1",
    }
    fields |= {"is_question": True, "score": 3, "reply_count": 15}
    line = fields | {"id": 12, "created_at": "2019-04-18T19:08:52+08:00", "replies": [reply]}
    replies = (Reply("换连杆", "7", "u2", when, 5, True, "6"),)
    assert load("a.jsonl", [line]) == [Thread(id="12", created_at=when, replies=replies, **fields)]


@pytest.mark.parametrize("pack", PACKERS)
def test_an_archive_is_unpacked_and_a_truncated_one_refused(load, store, pack):
    packed = pack("".join(f'{{"id": {n}, "title": "noise {n**3}"}}\n' for n in range(2000)).encode())
    with pytest.raises(CarloreError, match=r"cut(, line \d+)?: the archive is truncated"):
        load("cut", packed[:-20])
    assert not store.has_threads()
    assert len(load("whole", packed)) == 2000


@pytest.mark.parametrize("indent", [None, 2])
def test_a_json_list_is_read_like_lines(load, indent):
    assert load("a.json", json.dumps([{"ID": 1, "Title": "a"}], indent=indent)) == [Thread("1", "a")]


def test_importing_twice_changes_nothing_even_with_repeated_ids(store, write):
    path = write("a.jsonl", [{"id": 1, "title": "old"}, {"id": 2, "title": " "}, {"id": 1, "title": "new"}])
    first, second = import_files(store, [path]), import_files(store, [path])
    assert (first.added, second.added, second.updated, second.unchanged, store.read_revision()) == (1, 0, 0, 1, 1)
    assert list(store.iter_threads()) == [Thread("1", "new")]
    assert second.list_skips() == [
        f"{path}: skipped 1 thread (no title or text): line 2",
        f"{path}: skipped 1 thread (its id comes again later): line 1",
    ]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('{"id": "t2", "title": ', "not valid JSON"),
        ('{"title": "a"}', "no id"),
        ('{"id": "t2"}', "no title"),
        ("42", "JSON object"),
        ('{"id": "t2", "title": ["a"]}', "title must be text"),
        ('{"id": "t2", "title": "a", "created_at": "2019-02-30"}', "created_at: '2019-02-30' is not a date"),
        ('{"id": "t2", "title": "a", "score": 1e99}', "score"),
        ('{"id": "t2", "title": "a", "is_question": "maybe"}', "neither true nor false"),
        ('{"id": "t2", "title": "a", "replies": 3}', "replies must be a list"),
        ('{"id": "t2", "title": "a", "replies": [{"words": "b"}]}', "a reply has no body"),
        ('{"post_stream": 3}', "wrong type"),
        pytest.param(json.dumps({"id": 2, "title": "<div>" * 2000 + "</div>"}), "HTML is nested", id="html"),
        pytest.param("[" * 100_000, "nested too deeply", id="deep"),
        pytest.param(
            json.dumps({"id": 2, "title": "a", "body": "x" * (MAX_POST_LENGTH + 1)}), "limit of 200,000", id="long"
        ),
    ],
)
def test_a_broken_line_is_named_and_nothing_is_stored(store, write, line, cause):
    with pytest.raises(CarloreError, match=rf"b\.jsonl, line 3: .*{cause}"):
        import_files(store, [write("a.jsonl", GOOD), write("b.jsonl", f"{GOOD}\n{line}\n")])
    assert (store.count_threads(), store.read_revision()) == (0, 0)


@pytest.mark.parametrize("name", ["a.jsonl", "a.csv", "a"])
def test_an_empty_or_missing_file_is_named(store, write, name):
    path = write(name, "")
    with pytest.raises(CarloreError, match=r"is empty|holds no threads"):
        import_files(store, [path])
    path.unlink()
    with pytest.raises(CarloreError, match="No such file"):
        import_files(store, [path])


def test_a_damaged_byte_does_not_garble_the_whole_file(load):
    with pytest.raises(CarloreError, match="line 51: this is not readable text"):
        load("a.jsonl", GOOD.encode() * 50 + b'{"id": 2, "title": "\xe5\xbc"}\n' + GOOD.encode())


def test_a_long_ascii_start_does_not_garble_later_text(load, monkeypatch):
    monkeypatch.setattr(streams, "_SAMPLE_BYTES", 100)
    assert load("a.jsonl", [{"id": 1, "title": "a" * 150_000}, {"id": 2, "title": "异响"}])[1].title == "异响"


def test_lines_and_documents_have_limits(load, monkeypatch):
    monkeypatch.setattr(streams, "MAX_LINE_LENGTH", 100)
    monkeypatch.setattr(streams, "MAX_DOCUMENT_LENGTH", 1000)
    with pytest.raises(CarloreError, match="line 2: the line is past the limit of 100 "):
        load("a.jsonl.gz", gzip.compress(GOOD.encode() + b"x" * 200))
    with pytest.raises(CarloreError, match="the document is past the limit of 1,000 "):
        load("a.json", "[\n" + "0,\n" * 1000)


def test_empty_and_copied_replies_go_but_a_repeated_word_stays(load):
    replies = [{"body": " "}, {"id": 1, "body": "a"}, {"id": 1, "body": "a"}, {"id": 1, "body": "b"}, "yes", "yes"]
    [thread] = load("a.jsonl", [{"id": 1, "title": "t", "replies": replies}])
    assert [reply.body for reply in thread.replies] == ["a", "b", "yes", "yes"]


def test_map_names_the_keys_of_threads_and_replies(load):
    line = {"no": 1, "head": "Hum", "by": {"name": "al"}, "posts": [{"said": "Tyres", "by": {"name": "bo"}}]}
    columns = {"id": "no", "title": "head", "author": "by.name", "replies": "posts", "reply": "said"}
    assert load("a.jsonl", [line], columns=columns) == [
        Thread("1", "Hum", author="al", replies=(Reply("Tyres", author="bo"),))
    ]


def test_a_list_of_posts_is_read_as_a_table_is(load):
    posts = [{"topic": 4, "words": "It hums.", "user": "al"}, {"topic": 4, "words": "Tyres.", "likes": 2}]
    with pytest.raises(CarloreError, match="no field named 'Wort' among 'topic, words, user, likes'"):
        load("a.json", json.dumps(posts), columns={"body": "Wort"})
    [thread] = load("a.json", json.dumps(posts), columns={"body": "words", "thread_id": "topic"})
    assert (thread.id, thread.title, thread.author, thread.replies) == (
        "4",
        "It hums.",
        "al",
        (Reply("Tyres.", score=2),),
    )


def test_a_null_title_is_made_from_the_body(load):
    assert load("a.jsonl", [{"id": 1, "title": None, "content": "It hums."}]) == [
        Thread("1", "It hums.", body="It hums.")
    ]


def test_a_field_of_text_that_is_not_read_is_named(store, write):
    line = {"id": 1, "title": "Hum", "board": "Chassis", "thoughts": [{"t": "It may well be the rear tyres."}]}
    [warning] = import_files(store, [write("a.jsonl", [line, line | {"id": 2}])]).list_skips()
    assert "'thoughts' holds text and is not read" in warning


def make_forum(count, title, **fields):
    return [{"id": n, "title": title, **fields} for n in range(count)]


@pytest.mark.parametrize(
    ("count", "first", "second"),
    [
        (2, {}, {}),
        (2, {"author": "admin", "body": "右前轮"}, {"author": "admin", "body": "Under the engine"}),
        (3, {"url": "https://a.example/t"}, {"url": "https://b.example/t"}),
        (3, {"author": "al", "created_at": "2019-04-18"}, {"author": "bo", "created_at": "2024-01-02"}),
    ],
)
def test_another_forum_with_the_same_ids_needs_its_own_source(store, write, load, count, first, second):
    stored = load("a.jsonl", make_forum(count, "迈腾异响", **first))
    other = make_forum(count, "Oil leak", **second)
    with pytest.raises(CarloreError, match=rf"b\.jsonl: {count} ids.*--source NAME"):
        import_files(store, [write("a.jsonl", make_forum(count, "迈腾异响", **first)), write("b.jsonl", other)])
    assert list(store.iter_threads()) == stored
    assert len(load("b.jsonl", other, source="b")) == 2 * count
    assert {thread.title for thread in load("b.jsonl", other, replace=True)} == {"Oil leak"}


@pytest.mark.parametrize(
    ("count", "first", "second"),
    [
        (30, {"body": "Drips at night"}, {"body": "Drips at night. Edit: fixed"}),
        (30, {"replies": ["Gasket"]}, {"replies": ["Gasket", "That worked"]}),
        (30, {"created_at": "2019-04-18"}, {"created_at": "2019-04-18"}),
        (30, {"author": "al", "url": "https://a.example/old"}, {"author": "al", "url": "https://a.example/new"}),
    ],
)
def test_new_titles_update_threads_that_keep_something(load, count, first, second):
    load("a.jsonl", make_forum(count, "迈腾异响", **first))
    assert {thread.title for thread in load("b.jsonl", make_forum(count, "Oil leak", **second))} == {"Oil leak"}


def test_naming_the_source_merges_a_rewrite_but_not_another_site(load):
    load("a.jsonl", make_forum(1, "迈腾异响", url="https://a.example/t", replies=["kept"]))
    with pytest.raises(CarloreError, match=r"the id '0' already belongs .* merge them with --source default"):
        load("b.jsonl", make_forum(1, "Oil leak"))
    [thread] = load("b.jsonl", make_forum(1, "Oil leak"), source="default")
    assert (thread.title, thread.replies) == ("Oil leak", (Reply("kept"),))
    with pytest.raises(CarloreError, match="already belongs"):
        load("b.jsonl", make_forum(1, "Sourdough", url="https://b.example/t"), source="default")


def test_a_new_export_may_rewrite_many_threads_if_most_stay(load):
    load("a.jsonl", make_forum(70, "迈腾异响"))
    edited = make_forum(30, "Oil leak") + make_forum(70, "【已解决】迈腾异响")[30:]
    assert {thread.title for thread in load("b.jsonl", edited)} == {"Oil leak", "【已解决】迈腾异响"}


PIECES = st.sampled_from(
    [
        "&amp;",
        "&lt;b&gt;",
        "&lt;/b&gt;",
        "lt;",
        "<br>",
        "<p>",
        "\r\n",
        "\x00",
        "\u2028",
        "\ud83d",
        "[b]",
        "[/b]",
        "e\u0301",
    ]
)
TEXT = st.lists(st.text(max_size=5) | PIECES, max_size=6).map("".join)
POST = {"body": TEXT, "author": TEXT, "score": st.integers(-9, 9999), "created_at": st.datetimes().map(str)}
THREAD = st.fixed_dictionaries(
    {"id": st.integers(0, 3), "title": TEXT, "car": TEXT, "replies": st.lists(st.fixed_dictionaries(POST), max_size=3)}
    | POST
)


@settings(max_examples=15)
@given(st.lists(THREAD, max_size=4))
def test_an_export_imports_back_to_the_same_threads(threads):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "a.jsonl")
        one, other = (open_store(Settings(home=Path(folder, name))) for name in "ab")
        path.write_text(GOOD + "\n".join(map(json.dumps, threads)), "utf-8")
        import_files(one, [path], "forum")
        path.write_text("\n".join(export_threads(one)), "utf-8")
        import_files(other, [path])
        assert list(other.iter_threads()) == list(one.iter_threads())
