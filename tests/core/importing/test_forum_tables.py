"""Forum programs' own tables, with model-written posts."""

import csv
import io
import random
from datetime import datetime

import pytest
from openpyxl import Workbook

from core.errors import CarloreError
from core.importing import ImportOptions, import_files
from core.importing.markup import convert_to_text

SITE, TIME = "https://club.example/forum", 1_555_585_732
# For each: its threads' and posts' columns, its link, then the shown and hidden states of threads and of posts.
FORUMS = {
    "phpBB": (
        "topic_id topic_title topic_first_post_id topic_poster topic_time topic_visibility",
        "post_id topic_id poster_id post_time post_subject post_text post_visibility -",
        "viewtopic.php?t=7",
        (1, 0, 2, 3),
        (1, 0, 2, 3),
    ),
    "XenForo": (
        "thread_id title first_post_id user_id post_date discussion_state",
        "post_id thread_id user_id post_date - message message_state position",
        "index.php?threads/7/",
        ("visible", "moderated", "deleted"),
        ("visible", "moderated", "deleted"),
    ),
    "Discuz": (
        "tid subject - authorid dateline displayorder",
        "pid tid authorid dateline subject message invisible first",
        "forum.php?mod=viewthread&tid=7",
        (3, -1, -2, -4),
        (0, -1, -2, -5),
    ),
    "vBulletin": (
        "threadid title firstpostid postuserid dateline visible",
        "postid threadid userid dateline title pagetext visible parentid",
        "showthread.php?t=7",
        (1, 0, 2),
        (1, 0, 2),
    ),
}
TITLES = {7: "Wheel &quot;shakes&quot;", 8: "Cheap pills"}
POSTS = {
    70: (7, "It shakes when [b]braking[/b]."),
    71: (7, "Skim the discs. [hide]Call my shop.[/hide]"),
    72: (7, "You are all fools."),
    80: (8, "Buy them here."),
    81: (8, "Go away."),
}


def make_tables(name, hidden=(), pick=lambda states: states[1]):
    thread_names, post_names, _, thread_states, post_states = FORUMS[name]

    def state(number, states):
        return pick(states) if number in hidden else states[0]

    threads = [
        [key, title, key * 10, 100 + key * 10, TIME + key * 10, state(key, thread_states)]
        for key, title in TITLES.items()
    ]
    posts = []
    for key, (thread, text) in POSTS.items():
        subject = "Re: " * bool(key % 10) + TITLES[thread]
        mark = int(key % 10 == 0) if name == "Discuz" else key % 10
        posts.append([key, thread, 100 + key, TIME + key, subject, text, state(key, post_states), mark])
    return [thread_names.split(), *threads], [post_names.split(), *posts]


def spell(rows):
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()


def save(write, shape, threads, posts):
    if shape == "sheets":
        book, file = Workbook(), io.BytesIO()
        for rows in (posts, threads, [["title", "message"], ["Private", "Only for you to read, my friend."]]):
            list(map(book.create_sheet().append, rows))
        book.save(file)
        return [write("forum.xlsx", file.getvalue())]
    if shape == "files":
        return [write("posts.csv", spell(posts)), write("threads.csv", spell(threads))]
    pairs = [(threads[0], posts[0]), *((threads[post[1] - 6], post) for post in posts[1:])]
    return [write("joined.csv", spell(a + b if shape == "threads first" else b + a for a, b in pairs))]


def list_texts(store):
    return {thread.id: [post.body for post in thread.posts] for thread in store.iter_threads()}


@pytest.mark.parametrize("shape", ["files", "sheets", "threads first", "posts first"])
@pytest.mark.parametrize("name", FORUMS)
def test_what_is_hidden_is_left_out_and_is_removed_once_stored(store, write, name, shape):
    def load(*hidden):
        tables = make_tables(name, hidden, lambda states: chance.choice(states[1:]))
        return import_files(store, save(write, shape, *tables), None, ImportOptions(site=SITE))

    chance = random.Random(name + shape)
    load(8, 72)
    (thread,) = store.iter_threads()
    assert list_texts(store) == {"7": ["It shakes when braking.", "Skim the discs."]}
    assert (thread.title, thread.url) == ('Wheel "shakes"', f"{SITE}/{FORUMS[name][2]}")
    assert (thread.replies[0].author_id, thread.replies[0].created_at) == ("171", datetime(2019, 4, 18, 11, 10, 3))
    load()
    assert [len(texts) for texts in list_texts(store).values()] == [3, 2]
    assert load(8, 72).removed == 1
    assert list(store.iter_threads()) == [thread]
    assert load(8, 72).unchanged == 1


@pytest.mark.parametrize("name", FORUMS)
def test_each_table_serves_alone(store, write, name):
    def load(table, *hidden):
        return import_files(store, [write("table.csv", spell(make_tables(name, hidden)[table]))])

    assert "which threads are deleted" in load(1, 80, 72).warnings[-1]
    assert list_texts(store) == {"7": ["It shakes when braking.", "Skim the discs."]}
    load(1)
    load(0)
    assert [(thread.title, len(thread.posts)) for thread in store.iter_threads()] == [
        ('Wheel "shakes"', 3),
        ("Cheap pills", 2),
    ]
    load(1, 70)
    assert list(list_texts(store)) == ["8"]
    load(0, 7, 8)
    assert not store.has_threads()


def test_posts_whose_thread_was_filtered_out_stay_out(store, write):
    threads, posts = make_tables("XenForo")
    report = import_files(store, save(write, "files", threads[:2], posts))
    assert list(list_texts(store)) == ["7"]
    assert "not in the table of threads" in report.list_skips()[-1]


def test_phpbb_xml_guests_and_a_post_that_becomes_all_hidden(load):
    rows = [
        ["post_id", "topic_id", "poster_id", "post_username", "post_subject", "post_text", "post_edit_time"],
        [1, 1, 1, "Tom &amp; Jo", "Noise", "<r><B><s>[b]</s>Loud<e>[/b]</e></B> &amp; low</r>", 0],
        [2, 1, 1, "Ann", "Re: Noise", "<r>Bearing<HIDE><s>[hide]</s>secret<e>[/hide]</e></HIDE></r>", 0],
    ]
    (thread,) = load("posts.csv", spell(rows))
    assert [(post.author, post.author_id, post.body) for post in thread.posts] == [
        ("Tom & Jo", None, "Loud & low"),
        ("Ann", None, "Bearing"),
    ]
    rows[2][5] = "[hide:1a2b3c4d]Bearing[/hide:1a2b3c4d]"
    assert load("posts.csv", spell(rows))[0].replies == ()


def test_discuz_keeps_its_other_secrets(load):
    posts = "pid,tid,first,author,authorid,subject,message,invisible,anonymous,status\n"
    posts += "1,1,1,老王,5,异响,过坎响,0,1,0\n2,1,0,小李,6,,广告,0,0,1\n3,1,0,小张,7,,换胶套,0,0,1024\n"
    (thread,) = load("posts.csv", posts.encode("gb18030"))
    assert [(post.author, post.body) for post in thread.posts] == [(None, "过坎响"), ("小张", "换胶套")]
    threads = "tid,subject,displayorder,readperm,price,special\n1,异响,0,10,0,0\n2,付费,0,0,5,0\n3,悬赏,0,0,5,3\n"
    assert [thread.title for thread in load("threads.csv", threads)] == ["悬赏"]


@pytest.mark.parametrize(
    "text",
    ["a[hide=9][quote]x[/hide]b", "a[HIDE]x[hide]y[/hide]z[/HIDE]b", "a[hide-thanks]x[/hide-thanks][hide]y[/hide]b"],
)
def test_hidden_text_never_shows(text):
    assert convert_to_text(text) == "a\nb"


def test_a_state_that_cannot_be_read_stops_the_import(load):
    with pytest.raises(CarloreError, match="line 2: visible: 'maybe'"):
        load("post.csv", "postid,threadid,pagetext,visible\n1,1,Hello,maybe\n")


def test_posts_whose_text_has_another_name_are_not_taken_for_threads(load):
    posts = "pid,tid,subject,words,invisible\n1,1,Noise,Loud,0\n2,2,Pills,Buy,-1\n"
    with pytest.raises(CarloreError, match="--map body="):
        load("posts.csv", posts)
    assert [thread.body for thread in load("posts.csv", posts, columns={"body": "words"})] == ["Loud"]


def test_another_table_keeps_its_meaning(load):
    (thread,) = load("t.csv", "thread_id,post_id,title,message,visible,status\n1,1,Noise,Loud,0,deleted\n", site=SITE)
    assert (thread.body, thread.url) == ("Loud", None)


def test_a_board_stands_for_the_car_that_it_names(load):
    boards = {
        "8th Gen Civic": "Civic",
        "迈腾论坛": "迈腾",
        "Fit": "Honda Fit",
        "Civic &amp; Accord": "Honda",
        "Honda General": "Honda",
        "Fit and Finish": None,
        "Off Topic": None,
    }
    rows = [[number, "Noise", 1, board] for number, board in enumerate(boards, 1)]
    for names in ("topic_id topic_title topic_visibility forum_name", "id title visible board"):
        threads = load("t.csv", spell([names.split(), *rows]), replace=True)
        assert [thread.car for thread in threads] == list(boards.values())
