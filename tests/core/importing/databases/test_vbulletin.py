"""vBulletin 4 on MariaDB. The tables have vBulletin's names and types, and the posts are model-written."""

import json
from itertools import count

import pytest

from core.errors import CarloreError
from tests.core.importing.databases.running_forum import RunningForum

ID, SMALL, NAME = "INT UNSIGNED NOT NULL DEFAULT 0", "SMALLINT NOT NULL DEFAULT 0", "VARCHAR(250) NOT NULL DEFAULT ''"
SCHEMA = f"""
CREATE TABLE forum (forumid {SMALL} PRIMARY KEY, title_clean {NAME}, options {ID}, displayorder {SMALL},
    parentid {SMALL}, password {NAME}, link {NAME});
CREATE TABLE forumpermission (forumid {SMALL}, usergroupid {SMALL}, forumpermissions {ID},
    UNIQUE (usergroupid, forumid));
CREATE TABLE usergroup (usergroupid {SMALL} PRIMARY KEY, forumpermissions {ID});
CREATE TABLE setting (varname VARCHAR(100) PRIMARY KEY, value MEDIUMTEXT);
CREATE TABLE language (languageid {SMALL} PRIMARY KEY, charset VARCHAR(15) NOT NULL);
CREATE TABLE phrase (languageid {SMALL}, varname VARCHAR(250) BINARY NOT NULL, fieldname VARCHAR(20) NOT NULL,
    text MEDIUMTEXT, UNIQUE (varname, languageid, fieldname));
CREATE TABLE thread (threadid {ID} PRIMARY KEY, title {NAME}, prefixid VARCHAR(25) NOT NULL DEFAULT '',
    firstpostid {ID}, forumid {SMALL}, pollid {ID}, open {SMALL}, postuserid {ID}, visible {SMALL});
CREATE TABLE post (postid {ID} PRIMARY KEY, threadid {ID}, username {NAME}, userid {ID}, dateline {ID},
    pagetext MEDIUMTEXT, visible {SMALL}, KEY (threadid, userid));
CREATE TABLE editlog (postid {ID} PRIMARY KEY, dateline {ID});
INSERT INTO usergroup VALUES (1, 655375), (2, 12317183);
INSERT INTO setting VALUES ('bbactive', '1'), ('globalignore', ''), ('languageid', '1');
INSERT INTO language VALUES (1, 'ISO-8859-1')
"""
VIEW, OTHERS, THREADS = 1, 2, 524288
READ = VIEW | OTHERS | THREADS
NOON = 1_700_049_600


class Forum(RunningForum):
    def __init__(self, mariadb, store, home, charset):
        super().__init__(mariadb, store, home, "", SCHEMA, charset)
        self._posts = count(1)

    def set(self, name, value):
        self.run("UPDATE setting SET value = %s WHERE varname = %s", [value, name])

    def board(self, number, rights=None, **values):
        usual = {"title_clean": f"B{number}", "options": 97991, "displayorder": 1, "parentid": -1}
        self.insert("forum", forumid=number, **usual | values)
        if rights is not None:
            self.insert("forumpermission", forumid=number, usergroupid=1, forumpermissions=rights)

    def post(self, thread, text, **values):
        number = next(self._posts)
        usual = {"userid": 2, "username": "ann", "dateline": NOON + number, "visible": 1}
        self.insert("post", postid=number, threadid=thread, pagetext=text, **usual | values)
        return number

    def thread(self, number, board, text="The idle is rough.", by=2, **values):
        usual = {
            "title": f"Thread {number}",
            "visible": 1,
            "open": 1,
            "firstpostid": self.post(number, text, userid=by),
        }
        self.insert("thread", threadid=number, forumid=board, postuserid=by, **usual | values)


@pytest.fixture
def forum(mariadb, store, settings, request):
    forum = Forum(mariadb, store, settings.home, getattr(request, "param", "latin1"))
    yield forum
    forum.close()


def test_only_visible_posts_of_open_boards_are_exported(forum):
    forum.board(1)
    forum.board(2, rights=0)
    forum.set("globalignore", "66\r\n 67")
    forum.thread(1, 1)
    forum.post(1, "Clean the throttle body.[HIDE-THANKS]SECRET[/HIDE-THANKS]", userid=6)
    for state in (0, 2):
        forum.post(1, "SECRET reply", visible=state)
        forum.thread(10 + state, 1, "SECRET thread", visible=state)
    forum.post(1, "SECRET from Coventry", userid=66)
    forum.thread(2, 2, "SECRET board")
    forum.thread(3, 1, "SECRET redirect", title="SECRET", open=10, pollid=2)
    forum.thread(4, 1, "SECRET from Coventry", by=67)
    forum.post(4, "SECRET reply to Coventry")
    forum.thread(5, 1, "Locked, and still shown.", open=0)
    forum.sync()
    threads = forum.export()
    assert {number: thread["url"] for number, thread in threads.items()} == {
        1: "https://club.example/forum/showthread.php?t=1",
        5: "https://club.example/forum/showthread.php?t=5",
    }
    assert [reply["body"] for reply in threads[1]["replies"]] == ["Clean the throttle body."]
    assert "SECRET" not in json.dumps(threads)


def test_text_names_and_prefixes_are_as_a_guest_sees_them(forum):
    forum.board(1)
    for language, text in ((0, "[Honda Civic]"), (2, "Another language")):
        forum.insert("phrase", languageid=language, varname="prefix_fk8_title_plain", fieldname="global", text=text)
    forum.thread(1, 1, "It shakes at <900 rpm.", title="&quot;Rough&quot; idle &amp; P0301", prefixid="fk8")
    forum.thread(2, 1, prefixid="deleted")
    reply = forum.post(
        1, "[QUOTE=ann;1]It shakes[/QUOTE]&#25442; [B]plugs[/B][ATTACH=CONFIG]7[/ATTACH]", username="R&amp;D"
    )
    forum.insert("editlog", postid=reply, dateline=NOON + 3600)
    forum.post(1, "Same here.", userid=0, username="passer-by")
    forum.sync()
    thread, plain = forum.export().values()
    assert (thread["title"], thread["body"]) == ('"Rough" idle & P0301', "It shakes at <900 rpm.\n[Honda Civic]")
    assert "civic" in thread["car"].lower()
    assert (plain["body"], plain.get("car")) == ("The idle is rough.", None)
    assert [(reply["author"], reply.get("author_id"), reply["body"]) for reply in thread["replies"]] == [
        ("R&D", "2", "换 plugs"),
        ("passer-by", None, "Same here."),
    ]
    assert (thread["created_at"][:16], thread["replies"][0]["edited_at"][:16]) == (
        "2023-11-15T12:00",
        "2023-11-15T13:00",
    )


@pytest.mark.parametrize(
    ("forum", "pages", "stored", "text"),
    [
        ("latin1", "ISO-8859-1", "cp1252", "Citroën’s £90 part"),
        ("latin1", "UTF-8", "utf-8", "Citroën 怠速抖动 🚗"),
        ("latin1", "UTF-8", "cp1252", "Citroën’s £90 part"),
        ("latin1", "GB2312", "gbk", "怠速抖动"),
        ("utf8mb4", "GBK", "utf-8", "怠速抖动"),
    ],
    indirect=["forum"],
)
def test_text_is_read_in_the_character_set_that_it_was_written_in(forum, pages, stored, text):
    forum.board(1)
    forum.thread(1, 1)
    forum.run(f"""UPDATE language SET charset = '{pages}'; SET @text = x'{text.encode(stored).hex()}';
        UPDATE forum SET title_clean = @text; UPDATE thread SET title = @text;
        UPDATE post SET pagetext = @text, username = @text""")
    assert f"In:  board 1, {text}: 1 thread" in forum.sync(dry_run=True).mappings
    forum.sync()
    assert [forum.export()[1][name] for name in ("title", "body", "author")] == [text] * 3


def test_a_board_is_open_if_a_guest_can_find_and_read_it(forum):
    forum.board(1)
    forum.insert("forumpermission", forumid=1, usergroupid=2, forumpermissions=0)
    forum.board(2, READ - THREADS, parentid=1)
    forum.board(3, parentid=2)
    forum.board(4, READ, parentid=3)
    forum.board(5, parentid=4)
    forum.board(6, READ - OTHERS)
    forum.board(7, READ - VIEW)
    forum.board(8, READ, parentid=7)
    forum.board(9, password="hush")
    forum.board(10, parentid=9)
    forum.board(11, options=97990)
    forum.board(12, parentid=11)
    forum.board(13, displayorder=0)
    forum.board(14, link="https://shop.example")
    forum.board(15, parentid=99)
    forum.board(16, parentid=16)
    assert forum.list_closed() == {
        **dict.fromkeys((2, 3, 6), "guests may not read its threads"),
        7: "guests may not see it",
        8: "it stands in B7, which is closed",
        9: "it has a password",
        10: "it stands in B9, which is closed",
        11: "it is not active",
        12: "it stands in B11, which is closed",
        13: "it is not displayed",
        14: "it is a link",
        **dict.fromkeys((15, 16), "its permissions cannot be told, as a board above it is missing"),
    }


def test_what_closes_the_whole_forum_leaves_only_named_boards(forum):
    for number, rights in ((1, None), (2, READ)):
        forum.board(number, rights)
        forum.thread(number, number)
    forum.run(f"UPDATE usergroup SET forumpermissions = {VIEW} WHERE usergroupid = 1")
    assert forum.list_closed() == {1: "guests may not read its threads"}
    for change, reason in (
        ("DELETE FROM usergroup WHERE usergroupid = 1", "guests may not see the forum"),
        ("UPDATE setting SET value = '0' WHERE varname = 'bbactive'", "the forum is switched off"),
        (
            "INSERT INTO setting VALUES ('templateversion', '5.7.5')",
            "these tables are left over from before an upgrade to vBulletin 5 or 6",
        ),
        ("DROP TABLE forumpermission", "its permissions cannot be told without forumpermission"),
    ):
        forum.run(change)
        assert forum.list_closed() == dict.fromkeys((1, 2), reason)
    forum.sync(boards=("2",))
    assert list(forum.export()) == [2]


def test_prefixes_and_times_of_edits_are_optional_but_the_list_of_ignored_members_is_not(forum):
    forum.board(1)
    forum.thread(1, 1)
    forum.grant_only("forum", "forumpermission", "post", "setting", "thread", "usergroup")
    assert forum.sync().added == 1
    forum.run("DROP TABLE setting")
    with pytest.raises(CarloreError, match="setting"):
        forum.sync()
    assert list(forum.export()) == [1]


def test_a_second_sync_follows_the_forum(forum):
    for number, rights in enumerate((None, None, 0), 1):
        forum.board(number, rights)
    for number in range(1, 10):
        forum.thread(number, 2 if number == 8 else 1, f"Opening {number}")
    edited, hidden, purged = (forum.post(number, "SECRET") for number in (2, 3, 3))
    forum.post(3, "SECRET", userid=66)
    assert forum.sync().added == 9
    forum.post(1, "A new reply")
    forum.thread(10, 1, "Opening 10")
    forum.insert("forumpermission", forumid=2, usergroupid=1, forumpermissions=0)
    forum.set("globalignore", "66")
    # An early edit is not logged.
    forum.run(f"""
        UPDATE post SET pagetext = 'Edited' WHERE postid = {edited};
        UPDATE post SET visible = 2 WHERE postid = {hidden};
        DELETE FROM post WHERE postid = {purged};
        UPDATE thread SET visible = 2 WHERE threadid = 4;
        UPDATE thread SET forumid = 3 WHERE threadid = 5;
        INSERT INTO thread VALUES (11, 'Thread 5', '', 5, 1, 5, 10, 2, 1);
        UPDATE post SET threadid = 6 WHERE threadid = 7;
        UPDATE thread SET open = 10, pollid = 6 WHERE threadid = 7""")
    report = forum.sync()
    assert (report.added, report.updated, report.removed, report.unchanged) == (1, 4, 4, 1)
    assert forum.list_texts() == {
        1: ["Opening 1", "A new reply"],
        2: ["Opening 2", "Edited"],
        3: ["Opening 3"],
        6: ["Opening 6", "Opening 7"],
        9: ["Opening 9"],
        10: ["Opening 10"],
    }
    assert forum.sync().unchanged == 6
