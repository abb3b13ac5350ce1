"""phpBB on MariaDB and PostgreSQL. The tables have phpBB's names and types, and the posts are model-written."""

import json
import random
import re
from itertools import count

import psycopg
import pytest

from core.errors import CarloreError
from tests.bot.servers import Postgres
from tests.core.importing.databases.running_forum import SyncedForum

ID, FLAG, NAME = (
    "int(10) unsigned NOT NULL DEFAULT 0",
    "tinyint(3) NOT NULL DEFAULT 0",
    "varchar(255) NOT NULL DEFAULT ''",
)
GRANT = f"forum_id {ID}, auth_option_id {ID}, auth_role_id {ID}, auth_setting {FLAG}"
TABLES = {
    "acl_groups": f"group_id {ID}, {GRANT}",
    "acl_users": f"user_id {ID}, {GRANT}",
    "acl_options": f"auth_option_id {ID} PRIMARY KEY, auth_option varchar(50) NOT NULL",
    "acl_roles_data": f"role_id {ID}, auth_option_id {ID}, auth_setting {FLAG}",
    "config": f"config_name {NAME} PRIMARY KEY, config_value {NAME}",
    "groups": f"group_id {ID} PRIMARY KEY, group_skip_auth {FLAG}",
    "user_group": f"group_id {ID}, user_id {ID}, group_leader {FLAG}, user_pending {FLAG}",
    "users": f"user_id {ID} PRIMARY KEY, username {NAME}, user_password {NAME}",
    "forums": f"""forum_id {ID} PRIMARY KEY, parent_id {ID}, left_id {ID}, forum_name {NAME}, forum_password {NAME},
        forum_type {FLAG}""",
    "topics": f"""topic_id {ID} PRIMARY KEY, forum_id {ID}, topic_title {NAME}, topic_first_post_id {ID},
        topic_type {FLAG}, topic_status {FLAG}, topic_moved_id {ID}, topic_visibility {FLAG}""",
    "posts": f"""post_id {ID} PRIMARY KEY, topic_id {ID}, poster_id {ID}, post_username {NAME}, post_time {ID},
        post_text mediumtext NOT NULL, post_edit_time {ID}, post_visibility {FLAG}""",
}
POSTGRES_TYPES = {r"int\(10\) unsigned": "int4", r"tinyint\(3\)": "int2", "mediumtext": "text"}
LIST, READ, POST = 14, 20, 17
NEVER, YES = 0, 1
ANONYMOUS, ANN, BOB = 1, 2, 3
GUESTS, REGISTERED, PENDING, LED, SECOND = 1, 2, 8, 9, 10
READ_ONLY, NO_ACCESS, LIST_ONLY = 17, 16, 25
NOON = 1_700_049_600


class Forum(SyncedForum):
    def __init__(self, connection, url, store, home):
        super().__init__(url, store, home)
        self.is_postgres = url.startswith("postgresql")
        self.cursor, self._posts = connection.cursor(), count(1)
        for name, columns in TABLES.items():
            for old, new in POSTGRES_TYPES.items() if self.is_postgres else ():
                columns = re.sub(old, new, columns)
            self.run(
                f"CREATE TABLE phpbb_{name} ({columns}) {'' if self.is_postgres else 'CHARSET utf8 COLLATE utf8_bin'}"
            )
        self.run(f"""
            INSERT INTO phpbb_config VALUES ('board_disable', '0');
            INSERT INTO phpbb_acl_options VALUES ({LIST}, 'f_list'), ({READ}, 'f_read'), ({POST}, 'f_post');
            INSERT INTO phpbb_acl_roles_data VALUES ({READ_ONLY}, {LIST}, 1), ({READ_ONLY}, {READ}, 1),
                ({NO_ACCESS}, {LIST}, 0), ({NO_ACCESS}, {READ}, 0), ({LIST_ONLY}, {LIST}, 1), ({LIST_ONLY}, {POST}, 1);
            INSERT INTO phpbb_groups VALUES ({GUESTS}, 0), ({REGISTERED}, 0), ({PENDING}, 0), ({LED}, 1), ({SECOND}, 1);
            INSERT INTO phpbb_user_group VALUES ({GUESTS}, 1, 0, 0), ({PENDING}, 1, 0, 1), ({LED}, 1, 1, 0),
                ({SECOND}, 1, 0, 0), ({REGISTERED}, {ANN}, 0, 0);
            INSERT INTO phpbb_users VALUES (1, 'Anonymous', ''), ({ANN}, 'Ann &amp; Co', 'x'), ({BOB}, '老王', 'x')""")

    def run(self, statements):
        for statement in statements.split(";\n"):
            self.cursor.execute(statement)

    def log_in(self, user):
        self.url = re.sub("//.*@", f"//{user}@", self.url)

    def add(self, table, **values):
        marks = ", ".join(["%s"] * len(values))
        self.cursor.execute(f"INSERT INTO phpbb_{table} ({', '.join(values)}) VALUES ({marks})", [*values.values()])

    def grant(self, board, role=0, option=0, setting=0, group=GUESTS, user=None):
        values = {"forum_id": board, "auth_role_id": role, "auth_option_id": option, "auth_setting": setting}
        self.add("acl_users", user_id=user, **values) if user else self.add("acl_groups", group_id=group, **values)

    def board(self, number, role=READ_ONLY, **values):
        self.add(
            "forums", **{"forum_id": number, "left_id": number, "forum_name": f"B{number}", "forum_type": 1} | values
        )
        if role:
            self.grant(number, role)

    def post(self, topic, text, **values):
        number = next(self._posts)
        usual = {"poster_id": ANN, "post_time": NOON + number, "post_visibility": 1}
        self.add("posts", post_id=number, topic_id=topic, post_text=text, **usual | values)
        return number

    def topic(self, number, board, text="<t>The idle is rough.</t>", **values):
        usual = {
            "topic_title": f"Topic {number}",
            "topic_visibility": 1,
            "topic_first_post_id": self.post(number, text),
        }
        self.add("topics", topic_id=number, forum_id=board, **usual | values)


@pytest.fixture(scope="module")
def postgres():
    server = Postgres()
    yield server
    server.close()


@pytest.fixture(params=["mariadb", "postgres"])
def forum(request, store, settings):
    server = request.getfixturevalue(request.param)
    name = server.create_database()
    is_postgres = request.param == "postgres"
    with psycopg.connect(name, autocommit=True) if is_postgres else server.connect(name) as connection:
        yield Forum(connection, name if is_postgres else server.locate(name), store, settings.home)


def test_only_approved_posts_of_open_boards_are_exported(forum):
    forum.board(1)
    forum.board(2, role=None)
    forum.topic(1, 1)
    forum.post(1, "<t>Clean the throttle body.</t>")
    for state in (0, 2, 3):
        forum.post(1, "<t>SECRET reply</t>", post_visibility=state)
        forum.topic(10 + state, 1, "<t>SECRET topic</t>", topic_visibility=state)
    forum.topic(2, 2, "<t>SECRET board</t>")
    forum.topic(3, 1, "<t>SECRET shadow</t>", topic_title="SECRET", topic_status=2, topic_moved_id=2)
    forum.topic(4, 2, "<t>SECRET announcement</t>", topic_type=3)
    forum.topic(5, 0, "<t>SECRET announcement of no board</t>", topic_type=3)
    forum.topic(6, 1, "<t>Read the rules.</t>", topic_type=3, topic_status=1)
    forum.sync()
    threads = forum.export()
    assert {number: thread["url"] for number, thread in threads.items()} == {
        1: "https://club.example/forum/viewtopic.php?t=1",
        6: "https://club.example/forum/viewtopic.php?t=6",
    }
    assert [reply["body"] for reply in threads[1]["replies"]] == ["Clean the throttle body."]
    assert "SECRET" not in json.dumps(threads)


def test_text_and_names_are_as_a_guest_sees_them(forum):
    forum.board(1, forum_name="Honda Civic Q&amp;A")
    forum.topic(
        1, 1, "<t>Under &lt;900 rpm<br/>\nit shakes &#128663;</t>", topic_title="&quot;Rough&quot; idle &amp; P0301"
    )
    forum.post(
        1,
        '<r><QUOTE author="Ann"><s>[quote=Ann post_id=1]</s>it shakes<e>[/quote]</e></QUOTE>换<B><s>[b]</s>火花塞'
        "<e>[/b]</e></B><HIDE><s>[hide]</s>SECRET<e>[/hide]</e></HIDE></r>",
        poster_id=BOB,
        post_edit_time=NOON + 3600,
    )
    forum.post(
        1,
        "[quote=&quot;Ann&quot;:2k9x1abc]it shakes[/quote:2k9x1abc][list:2k9x1abc][*:2k9x1abc]New coil"
        '[/*:m:2k9x1abc][/list:u:2k9x1abc]Done <!-- s:) --><img src="{SMILIES_PATH}/smile.gif" alt=":)" /><!-- s:) -->'
        "[hidden:2k9x1abc]SECRET[/hidden:2k9x1abc]",
        poster_id=ANONYMOUS,
        post_username="passer-by",
    )
    forum.post(1, "<r>[Hidden menu] &lt;br&gt; <HIDE><s>[hide]</s>SECRET</HIDE></r>", poster_id=ANONYMOUS)
    forum.sync()
    thread = forum.export()[1]
    assert (thread["title"], thread["body"]) == ('"Rough" idle & P0301', "Under <900 rpm\nit shakes 🚗")
    assert (thread["author"], thread["author_id"], thread["created_at"][:16]) == ("Ann & Co", "2", "2023-11-15T12:00")
    assert "civic" in thread["car"].lower()
    assert [(reply.get("author"), reply.get("author_id"), reply["body"]) for reply in thread["replies"]] == [
        ("老王", "3", "换火花塞"),
        ("passer-by", None, "New coil\nDone"),
        (None, None, "[Hidden menu] <br>"),
    ]
    assert thread["replies"][0]["edited_at"][:16] == "2023-11-15T13:00"


def test_a_board_is_open_if_a_guest_can_find_and_read_it(forum):
    forum.board(1, LIST_ONLY, forum_type=0)
    forum.board(2, parent_id=1)
    forum.board(3, None, parent_id=2)  # no permission is inherited
    forum.board(4, None)
    forum.grant(4, option=READ, setting=YES)
    forum.board(5, parent_id=4)
    forum.board(6, LIST_ONLY, forum_password="$2y$10$hash")
    forum.board(7, parent_id=6)
    forum.board(8, parent_id=7)
    forum.board(9, forum_type=2)
    forum.grant(0, READ_ONLY)  # a board's rights count for nothing among the global ones
    assert forum.list_closed() == {
        1: "guests may not read it",
        3: "guests may not see it",
        4: "guests may not see it",
        5: "it stands in B4, which is closed",
        6: "it has a password",
        7: "it stands in B6, which is closed",
        8: "it stands in B6, which is closed",
        9: "it is a link",
    }


def test_a_right_takes_a_yes_and_no_never_from_the_guest_or_its_groups(forum):
    holders = [({"user": ANONYMOUS}, True), ({"group": GUESTS}, True), ({"group": SECOND}, True)]
    holders += [
        (holder, False) for holder in ({"user": ANN}, {"group": REGISTERED}, {"group": PENDING}, {"group": LED})
    ]
    grants = [
        ({"role": READ_ONLY}, YES),
        ({"role": NO_ACCESS}, NEVER),
        ({"role": LIST_ONLY}, None),
        ({"role": 99}, None),
    ]
    grants += [({"option": READ, "setting": value}, value) for value in (YES, NEVER)]
    grants += [({"option": POST, "setting": value}, None) for value in (YES, NEVER)]
    chance, closed = random.Random(17), set()
    for board in range(1, 151):
        forum.board(board, LIST_ONLY)
        said = set()
        for _ in range(chance.randrange(7)):
            (holder, counts), (grant, says) = chance.choice(holders), chance.choice(grants)
            forum.grant(board, **holder, **grant)
            said.add(says if counts else None)
        if said - {None} != {YES}:
            closed.add(board)
    assert forum.list_closed().keys() == closed
    assert 30 < len(closed) < 130


def test_a_forum_that_is_off_or_does_not_tell_its_permissions_gives_only_named_boards(forum):
    for number in (1, 2):
        forum.board(number)
        forum.topic(number, number)
    forum.run("UPDATE phpbb_config SET config_value = '1'")
    assert forum.list_closed() == dict.fromkeys((1, 2), "the forum is switched off")
    forum.run("UPDATE phpbb_config SET config_value = '0';\nDROP TABLE phpbb_acl_users")
    assert forum.list_closed() == dict.fromkeys((1, 2), "its permissions cannot be told without phpbb_acl_users")
    forum.sync(boards=("B2",))
    assert list(forum.export()) == [2]


def test_a_second_sync_follows_the_forum(forum):
    for number, role in enumerate((READ_ONLY, READ_ONLY, None), 1):
        forum.board(number, role)
    for number in range(1, 10):
        forum.topic(number, 2 if number == 8 else 1, f"<t>Opening {number}</t>")
    edited, hidden, purged = (forum.post(number, "<t>SECRET</t>") for number in (2, 3, 3))
    assert forum.sync().added == 9
    forum.post(1, "<t>A new reply</t>")
    forum.topic(10, 1, "<t>Opening 10</t>")
    forum.grant(2, option=READ, setting=NEVER, user=ANONYMOUS)
    # A moderator's edit leaves no time.
    forum.run(f"""
        UPDATE phpbb_posts SET post_text = '<t>Edited</t>' WHERE post_id = {edited};
        UPDATE phpbb_posts SET post_visibility = 2 WHERE post_id = {hidden};
        DELETE FROM phpbb_posts WHERE post_id = {purged};
        UPDATE phpbb_topics SET topic_visibility = 2 WHERE topic_id = 4;
        UPDATE phpbb_topics SET forum_id = 3 WHERE topic_id = 5;
        INSERT INTO phpbb_topics VALUES (11, 1, 'Topic 5', 5, 0, 2, 5, 1);
        UPDATE phpbb_posts SET topic_id = 6 WHERE topic_id = 7;
        DELETE FROM phpbb_topics WHERE topic_id = 7""")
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


def test_the_reader_needs_no_more_of_the_members_than_their_names(forum):
    forum.board(1)
    forum.topic(1, 1)
    is_postgres = forum.is_postgres
    user = "narrow" if is_postgres else "narrow@'127.0.0.1'"
    forum.run(f"CREATE USER {user} {'PASSWORD' if is_postgres else 'IDENTIFIED BY'} 'hush'")
    for name in TABLES.keys() - {"users"}:
        forum.run(f"GRANT SELECT ON phpbb_{name} TO {user}")
    forum.log_in("narrow:hush")
    with pytest.raises(CarloreError, match=r"denied.*phpbb_users"):
        forum.sync()
    forum.run(f"GRANT SELECT (user_id, username) ON phpbb_users TO {user}")
    forum.sync()
    assert forum.export()[1]["author"] == "Ann & Co"
