"""XenForo on a real MariaDB. The schema has its names and types, and the posts are model-written."""

import json

import pytest

from tests.core.importing.databases.running_forum import SITE, RunningForum

SCHEMA = """
CREATE TABLE xf_node (node_id INT UNSIGNED PRIMARY KEY, title VARCHAR(50) NOT NULL, node_type_id VARBINARY(25) NOT NULL,
    parent_node_id INT UNSIGNED NOT NULL DEFAULT 0, lft INT UNSIGNED NOT NULL DEFAULT 0);
CREATE TABLE xf_permission_combination (permission_combination_id INT UNSIGNED PRIMARY KEY,
    cache_value MEDIUMBLOB NOT NULL);
CREATE TABLE xf_permission_cache_content (permission_combination_id INT UNSIGNED, content_type VARBINARY(25),
    content_id INT UNSIGNED, cache_value MEDIUMBLOB NOT NULL,
    PRIMARY KEY (permission_combination_id, content_type, content_id));
CREATE TABLE xf_phrase (language_id INT UNSIGNED NOT NULL, title VARBINARY(100) NOT NULL,
    phrase_text MEDIUMTEXT NOT NULL, UNIQUE (title, language_id));
CREATE TABLE xf_thread (thread_id INT UNSIGNED PRIMARY KEY, node_id INT UNSIGNED NOT NULL, title VARCHAR(150) NOT NULL,
    discussion_state ENUM('visible', 'moderated', 'deleted') NOT NULL DEFAULT 'visible',
    discussion_type VARCHAR(50) NOT NULL DEFAULT '', first_post_id INT UNSIGNED NOT NULL,
    prefix_id INT UNSIGNED NOT NULL DEFAULT 0, KEY (node_id));
CREATE TABLE xf_thread_question (thread_id INT UNSIGNED PRIMARY KEY, solution_post_id INT UNSIGNED NOT NULL DEFAULT 0);
CREATE TABLE xf_post (post_id INT UNSIGNED PRIMARY KEY, thread_id INT UNSIGNED NOT NULL, user_id INT UNSIGNED NOT NULL,
    username VARCHAR(50) NOT NULL, post_date INT UNSIGNED NOT NULL, message MEDIUMTEXT NOT NULL,
    message_state ENUM('visible', 'moderated', 'deleted') NOT NULL DEFAULT 'visible',
    reaction_score INT NOT NULL DEFAULT 0, last_edit_date INT UNSIGNED NOT NULL DEFAULT 0, KEY (thread_id, post_date));
"""
GUESTS, MEMBERS = 1, 2
READING = {"view": True, "viewOthers": True, "viewContent": True, "editOwnPostTimeLimit": 0}


def serialise(value):
    """Spell permissions as PHP does."""
    if isinstance(value, dict):
        items = "".join(f's:{len(key)}:"{key}";{serialise(own)}' for key, own in value.items())
        return f"a:{len(value)}:{{{items}}}"
    return f"{'b' if isinstance(value, bool) else 'i'}:{int(value)};"


class XenForo(RunningForum):
    def permit(self, node, cache, who=GUESTS, kind="node"):
        row = {"permission_combination_id": who, "content_type": kind, "content_id": node}
        self.insert("permission_cache_content", **row, cache_value=cache)

    def add_board(self, node, title="Workshop", spell=json.dumps, kind="Forum", parent=0, **changes):
        self.insert("node", node_id=node, title=title, node_type_id=kind, parent_node_id=parent, lft=node)
        self.permit(node, spell(READING | changes if kind == "Forum" else {"view": True}))
        self.permit(node, spell(READING), MEMBERS)

    def add_thread(self, thread, node, *texts, **row):
        """Add a thread whose posts have the ids 10 * thread, 10 * thread + 1 and so on."""
        self.insert("thread", thread_id=thread, node_id=node, title=f"Noise {thread}", first_post_id=thread * 10, **row)
        for post, text in enumerate(texts, thread * 10):
            self.add_post(post, text)

    def add_post(self, post, text, **row):
        row = {"user_id": post, "username": f"owner{post}", "post_date": 1_700_000_000 + post} | row
        self.insert("post", post_id=post, thread_id=post // 10, message=text, **row)


@pytest.fixture
def forum(mariadb, store, settings):
    forum = XenForo(mariadb, store, settings.home, "xf_", SCHEMA)
    forum.insert("permission_combination", permission_combination_id=GUESTS, cache_value='{"general":{"view":true}}')
    forum.add_board(1)
    yield forum
    forum.close()


def test_a_question_comes_with_its_link_prefix_solution_and_scores(forum):
    forum.insert("phrase", language_id=0, title="thread_prefix.4", phrase_text="Honda Civic")
    forum.insert("phrase", language_id=2, title="thread_prefix.4", phrase_text="Translated")
    forum.add_thread(7, 1, "It [B]squeals[/B] when cold 🥶", discussion_type="question", prefix_id=4)
    quote = '[QUOTE="O\'Neil, post: 70, member: 70"]It squeals[/QUOTE]\n'
    forum.add_post(71, f'{quote}Change the belt. [ATTACH type="full"]9[/ATTACH]', reaction_score=5)
    forum.add_post(72, "Thanks, [USER=71]@owner71[/USER]", user_id=0, username="Visitor", last_edit_date=1_700_086_400)
    forum.insert("thread_question", thread_id=7, solution_post_id=71)
    recipe = "node permission_combination permission_cache_content phrase thread thread_question post"
    forum.grant_only(*recipe.split())

    assert "XenForo, with the table prefix 'xf_'" in forum.sync().mappings[0]
    thread = forum.export()[7]
    fix, thanks = thread["replies"]
    assert thread["url"] == f"{SITE}/index.php?threads/7/"
    assert thread["body"] == "It squeals when cold 🥶\n[Honda Civic]"
    assert "Civic" in thread["car"]
    assert (thread["is_question"], thread["created_at"]) == (True, "2023-11-14T22:14:30")
    assert (fix["body"], fix["accepted"], fix["score"], fix["author_id"]) == ("Change the belt.", True, 5, "71")
    assert (thanks["body"], thanks["author"], thanks["accepted"]) == ("Thanks, @owner71", "Visitor", False)
    assert thanks["edited_at"] == "2023-11-15T22:13:20"
    assert "author_id" not in thanks


def test_nothing_deleted_unapproved_or_hidden_is_exported(forum):
    hidden = ["Use [HIDEREPLY]SECRET[/HIDEREPLY]", "[QUOTE]See [hide=3]SECRET[/hide][/QUOTE]", "Code: [HIDE]SECRET"]
    forum.add_thread(1, 1, "It rattles", *hidden)
    for number, state in enumerate(("deleted", "moderated"), 5):
        forum.add_post(10 + number, "SECRET", message_state=state)
        forum.add_thread(number, 1, "SECRET", "SECRET", discussion_state=state)
    forum.add_thread(8, 1, "SECRET", discussion_type="redirect")
    forum.add_thread(9, 404, "SECRET")
    forum.sync()
    assert forum.list_texts() == {1: ["It rattles", "Use", "> See", "Code:"]}


@pytest.mark.parametrize("spell", [json.dumps, serialise])
def test_a_board_is_closed_unless_the_guests_cache_opens_it(forum, spell):
    forum.add_board(1, spell=spell)
    for node, name in enumerate(("view", "viewOthers", "viewContent"), 2):
        forum.add_board(node, spell=spell, **{name: False})
    for node, cache in enumerate((b"", b"\xff{", spell(READING)[:-1], "[]"), 5):
        forum.add_board(node)
        forum.permit(node, cache)
    forum.add_board(9)
    forum.run("DELETE FROM xf_permission_cache_content WHERE content_id = 9 AND permission_combination_id = 1")
    forum.permit(9, spell(READING), kind="resource_category")
    for node in range(1, 10):
        forum.add_thread(node, node, f"In board {node}")

    def let_guests_view(may):
        cache = spell({"profilePost": {"view": True}, "general": {"viewNode": True, "view": may}})
        forum.insert("permission_combination", permission_combination_id=GUESTS, cache_value=cache)

    let_guests_view(True)
    assert forum.list_closed() == {
        2: "guests lack the permission view",
        3: "guests lack the permission viewOthers",
        4: "guests lack the permission viewContent",
    } | dict.fromkeys(range(5, 10), "the guests' permissions cannot be read")
    forum.sync()
    assert forum.list_texts() == {1: ["In board 1"]}
    forum.sync(boards=("3",))
    assert forum.export().keys() == {1, 3}
    let_guests_view(False)
    assert forum.list_closed()[1] == "guests may not view the forum"
    forum.run("DELETE FROM xf_permission_combination")
    forum.sync()
    assert forum.export() == {}


def test_version_2_0_has_likes_and_no_solutions(forum):
    forum.run("DROP TABLE xf_thread_question; ALTER TABLE xf_post CHANGE reaction_score likes INT UNSIGNED DEFAULT 0")
    forum.add_board(2, "Toyota Corolla", kind="Category")
    forum.add_board(3, "Brakes", parent=2)
    forum.add_thread(1, 3, "They grind")
    forum.add_post(11, "New pads cured mine", likes=3)
    forum.sync()
    thread = forum.export()[1]
    assert (thread["replies"][0]["score"], thread["replies"][0]["accepted"]) == (3, False)
    assert "Corolla" in thread["car"]


def test_a_second_sync_follows_every_change(forum):
    forum.add_board(2)
    forum.add_board(3, view=False)
    for thread, node in enumerate((1, 1, 1, 1, 1, 1, 2, 3, 1), 1):
        forum.add_thread(thread, node, f"Ask {thread}", f"Reply {thread}")
    forum.sync()
    forum.add_post(12, "A new reply")
    forum.add_thread(10, 1, "A new thread")
    forum.permit(2, json.dumps(READING | {"view": False}))
    forum.run("""
        UPDATE xf_post SET message = 'Edited silently' WHERE post_id = 21;
        UPDATE xf_post SET message_state = 'deleted' WHERE post_id = 11;
        UPDATE xf_thread SET discussion_state = 'deleted' WHERE thread_id = 3;
        UPDATE xf_thread SET node_id = 3 WHERE thread_id = 4;
        UPDATE xf_thread SET node_id = 1 WHERE thread_id = 8;
        UPDATE xf_post SET thread_id = 5 WHERE thread_id = 6;
        UPDATE xf_thread SET discussion_type = 'redirect', first_post_id = 0 WHERE thread_id = 6;
        INSERT xf_thread_question VALUES (2, 21)""")

    assert forum.sync().unchanged == 1
    assert forum.list_texts() == {
        1: ["Ask 1", "A new reply"],
        2: ["Ask 2", "Edited silently"],
        5: ["Ask 5", "Reply 5", "Ask 6", "Reply 6"],
        8: ["Ask 8", "Reply 8"],
        9: ["Ask 9", "Reply 9"],
        10: ["A new thread"],
    }
    assert forum.export()[2]["replies"][0]["accepted"]
