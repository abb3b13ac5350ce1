import json
from dataclasses import replace
from datetime import datetime
from pathlib import Path

import pytest
import pyzstd
from hypothesis import given
from hypothesis import strategies as st

from core.errors import CarloreError
from core.importing import ImportOptions, import_files
from core.importing.records import find_roots
from core.threads import Reply, Thread

SAMPLES = Path(__file__).parents[4] / "shared/data/formats"

POSTS = """\ufeff<?xml version="1.0" encoding="utf-8"?>
<posts>
<row Id="10" PostTypeId="2" ParentId="1" Body="&lt;p&gt;New rotors.&lt;/p&gt;" OwnerUserId="8" Score="4" />
<row Id="1" PostTypeId="1" AcceptedAnswerId="10" Title="Why &lt;b&gt;?" Body="&lt;p&gt;It shakes.&lt;/p&gt;"
     Tags="&lt;honda&gt;&lt;civic&gt;" OwnerUserId="7" CreationDate="2014-01-21T20:26:05.000" />
<row Id="2" PostTypeId="5" Body="A tag wiki" />
<row Id="3" PostTypeId="2" ParentId="99" Body="Its question was deleted" />
</posts>"""
COMMENTS = (
    '<comments><row Id="1" PostId="10" Text="Worked" UserId="7"/><row Id="2" PostId="1" Text="Year?"/></comments>'
)


def test_a_stack_exchange_dump_keeps_answers_comments_and_tags(store, write):
    write("dump/Comments.xml", COMMENTS)
    path = write("dump/Posts.xml", POSTS)
    report = import_files(store, [path.parent], options=ImportOptions(site="https://cars.example"))
    replies = (
        Reply("Year?", "c2"),
        Reply("New rotors.", "10", "8", None, 4, True),
        Reply("Worked", "c1", "7", reply_to="10"),
    )
    thread = Thread("1", "Why <b>?", "cars.example", "It shakes.\n[honda] [civic]", author="7", is_question=True)
    url, when = "https://cars.example/questions/1", datetime(2014, 1, 21, 20, 26, 5)
    assert list(store.iter_threads()) == [replace(thread, url=url, created_at=when, replies=replies)]
    assert report.list_skips() == [
        f"{path}: tag wikis and other rows that are neither questions nor answers are not read.",
        f"{path}: skipped 1 reply (its thread is neither in this import nor stored): line 7",
    ]


def test_a_dump_loses_its_control_characters_and_planted_posts(load):
    planted = '<row Id="1000000002" PostTypeId="1" Title="Invented"/>'
    planted += '<row Id="1000000003" PostTypeId="2" ParentId="1" Body="x"/>'
    [thread] = load(
        "Posts.xml", POSTS.replace("New rotors", "New&#x1B;&#8;\x0b rotors").replace("</posts>", f"{planted}</posts>")
    )
    assert [reply.body for reply in thread.replies] == ["New rotors."]


@pytest.mark.parametrize(
    ("xml", "cause"),
    [
        ('<!DOCTYPE p [<!ENTITY a "aa"><!ENTITY b "&a;&a;">]><posts><row Id="1" Body="&b;"/></posts>', "entities"),
        (POSTS[:-30], "truncated"),
        (COMMENTS, "not a Stack Exchange"),
        (POSTS.replace("New rotors.", "x" * 200_001), "past the limit"),
    ],
    ids=["entities", "truncated", "other", "long"],
)
def test_bad_xml_is_refused(load, store, xml, cause):
    with pytest.raises(CarloreError, match=rf"Posts\.xml, line \d+: .*{cause}"):
        load("Posts.xml", xml)
    assert not store.has_threads()


def comment(name, parent, body, time):
    return {
        "id": name,
        "link_id": "t3_s1",
        "parent_id": parent,
        "body": body,
        "author": "[deleted]",
        "created_utc": str(time),
    }


def test_reddit_dumps_join_in_any_order_and_across_imports(store, write, load):
    submission = {"id": "s1", "title": "A &amp; B", "selftext": "[removed]", "permalink": "/r/cars/comments/s1/a/"}
    lines = [comment("c2", "t1_c1", "&gt;Coils\n\nNo.", 20), comment("c1", "t3_s1", "Coils", 10)]
    comments = write("RC_2019.zst", pyzstd.compress("\n".join(map(json.dumps, lines)).encode()))
    import_files(store, [comments, write("RS_2019", [submission])])
    [thread] = load("RS_2019", [submission])
    assert (thread.key, thread.title, thread.body) == (("reddit", "s1"), "A & B", "")
    assert thread.url == "https://www.reddit.com/r/cars/comments/s1/a/"
    assert [(r.body, r.author, r.reply_to) for r in thread.replies] == [
        ("Coils", None, None),
        ("> Coils\n\nNo.", None, "c1"),
    ]
    [thread] = load("RC_2020", [comment("c3", "t3_s1", "Plugs", 30), comment("c2", "t1_c1", "[deleted]", 20)])
    assert [reply.body for reply in thread.replies] == ["Coils", "Plugs"]


@pytest.mark.parametrize(
    "sign",
    [{"_meta": {"was_deleted_later": True}}, {"title": "[deleted by user]"}, {"title": "[ Removed by moderator ]"}],
)
def test_what_reddit_deleted_later_is_deleted(store, write, load, sign):
    kept, gone = ({"id": name, "title": "Hum", "selftext": "At speed"} for name in ("s1", "s2"))
    comments = [comment("c1", "t3_s1", "Tyres", 10), comment("c2", "t3_s1", "Bearing", 20)]
    assert len(load("RS", [kept, gone, *comments])) == 2
    notice = "[ Removed by Reddit in response to a copyright notice. ]"
    later = [gone | sign, comments[0] | {"_meta": {"was_deleted_later": True}}, kept | {"selftext": notice}]
    assert import_files(store, [write("RS", later)]).removed == 1
    [thread] = store.iter_threads()
    assert (thread.id, thread.body, [reply.body for reply in thread.replies]) == ("s1", "", ["Bearing"])


def test_a_discourse_topic_keeps_only_what_members_see(load):
    posts = [
        {"cooked": "<p>It shakes</p>", "username": "al", "user_id": 7},
        {"cooked": "<p>Rotors</p>", "accepted_answer": True, "actions_summary": [{"id": 2, "count": 3}], "score": 91.2},
        {"cooked": "<p>Staff only</p>", "post_type": 4},
        {"cooked": "<p>Spam</p>", "hidden": True},
        {"cooked": '<aside class="quote"><blockquote>Rotors</blockquote></aside><p>Yes</p>', "reply_to_post_number": 2},
    ]
    posts = [post | {"id": 100 + n, "post_number": n} for n, post in enumerate(posts, 1)]
    topic = {"id": 9, "title": "Brakes", "post_stream": {"posts": posts, "stream": [post["id"] for post in posts]}}
    replies = (Reply("Rotors", "2", score=3, accepted=True), Reply("Yes", "5", reply_to="2"))
    thread = Thread("9", "Brakes", "discourse", "It shakes", author="al", author_id="7", reply_count=3, replies=replies)
    assert load("9.json", topic) == [thread]
    topic["post_stream"]["posts"] = posts[:2]
    assert load("9.json", topic)[0].replies == replies
    assert len(load("10.json", topic | {"id": 10, "archetype": "private_message"})) == 1
    posts[0]["hidden"] = posts[1]["user_deleted"] = True
    [thread] = load("9.json", topic)
    assert (thread.title, thread.body, thread.replies) == ("Brakes", "", replies[1:])


def message(number, text, parent=None):
    return {"id": number, "type": "message", "from": f"u{number}", "text": text, "reply_to_message_id": parent}


def test_telegram_reply_chains_are_threads(load):
    messages = [
        {"id": 1, "type": "service", "action": "topic_created"},
        message(2, "冷车抖动", 1),
        message(3, ""),
        message(4, [{"type": "blockquote", "text": "抖动"}, "洗", {"type": "bold", "text": "节气门"}], 2),
        message(5, "这是什么灯", 3),
        message(6, "好了", 4),
        message(7, "胎压", 5),
    ]
    group = {"id": 42, "type": "private_supergroup", "messages": messages}
    private = {"id": 43, "type": "personal_chat", "messages": [message(1, "秘密")]}
    shakes, light = load("result.json", {"chats": {"list": [group, private]}})
    assert (shakes.key, shakes.title, light.title) == (("telegram-42", "2"), "冷车抖动", "这是什么灯")
    assert shakes.replies == (Reply("> 抖动\n洗节气门", "4", "u4"), Reply("好了", "6", "u6", reply_to="4"))
    assert [reply.body for reply in light.replies] == ["胎压"]
    shakes, _ = load("result.json", group | {"messages": [message(8, "我也是", 2)]})
    assert (shakes.title, len(shakes.replies)) == ("冷车抖动", 3)


def test_questions_in_a_topic_from_before_the_export_stay_apart(load):
    messages = [message(50, "Wipers judder", 3), message(51, "Horn is dead", 3), message(52, "Fuse 12", 51)]
    threads = load("result.json", {"id": 1, "messages": messages})
    assert [(thread.title, len(thread.replies)) for thread in threads] == [("Wipers judder", 0), ("Horn is dead", 1)]


def test_telegram_gives_members_ids_and_its_escapes_are_read(load):
    sent = message(1, "C:\\x01 beeps@") | {"from_id": "user9"}
    [thread] = load("result.json", json.dumps({"id": 1, "messages": [sent]}, indent=1).replace("@", "\\x07"))
    assert (thread.body, thread.author, thread.author_id) == ("C:\\x01 beeps", "u1", "user9")


@given(st.dictionaries(st.sampled_from("abcdef"), st.none() | st.sampled_from("abcdefg")))
def test_a_post_has_its_parents_root_even_in_a_loop(parents):
    roots = find_roots(parents)
    assert all(roots[post] == (roots[parent] if parent else post) for post, parent in parents.items())


@pytest.mark.skipif(not SAMPLES.is_dir(), reason="the sample exports are not part of the project")
@pytest.mark.parametrize(
    ("name", "threads", "answers"),
    [
        ("stackexchange", 591, 1398),
        ("discourse_topic.json", 1, 191),
        ("complaints_gb18030.csv", 300, 0),
        ("automaster.csv", 1325, 20215),
        ("nhtsa_honda.xlsx", 5330, 0),
    ],
)
def test_real_exports_import_with_no_option(store, name, threads, answers):
    assert import_files(store, [SAMPLES / name]).added == threads
    replies = [reply for thread in store.iter_threads() for reply in thread.replies]
    assert sum(not (reply.id or "").startswith("c") for reply in replies) == answers
