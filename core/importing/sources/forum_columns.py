"""The columns of each forum program's own tables of threads and posts."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

States = Mapping[str, Any]


@dataclass(frozen=True, slots=True)
class Layout:
    """One table. `columns` gives each field's names, best first.

    `states` gives the value that each state column has in a row that guests are shown, which also stands in where a
    file lacks the column. A row needs just those values, unless `shows` judges them.
    """

    columns: Mapping[str, str]
    states: States
    shows: Callable[[States], bool] | None = None

    def is_shown(self, given: States) -> bool:
        """Tell whether guests see a row."""
        states = {**self.states, **given}
        return self.shows(states) if self.shows else states == self.states


@dataclass(frozen=True, slots=True)
class ForumTables:
    """A forum program. A table is its own if it has the threads' id and all the columns of one of the `signs`."""

    name: str
    link: str  # a thread's address after the site's
    signs: Sequence[str]
    threads: Layout
    posts: Layout
    opens: str = "0"  # what a thread's first post has in its `opens` column
    guest: str = "0"  # the id that all guests share


PHPBB = ForumTables(
    "phpBB",
    "viewtopic.php?t={id}",
    ("post_visibility", "post_approved", "topic_visibility", "topic_approved", "topic_poster", "poster_id post_text"),
    Layout(
        {
            "id": "topic_id",
            "title": "topic_title",
            "post_id": "topic_first_post_id",
            "author": "topic_first_poster_name",
            "author_id": "topic_poster",
            "created_at": "topic_time",
        },
        {"topic_visibility": 1, "topic_approved": 1, "topic_moved_id": 0},
    ),
    Layout(
        {
            "id": "post_id",
            "title": "post_subject",
            "body": "post_text",
            "author": "username",
            "guest": "post_username",
            "author_id": "poster_id",
            "created_at": "post_time",
            "edited_at": "post_edit_time",
        },
        {"post_visibility": 1, "post_approved": 1},
    ),
    guest="1",
)

XENFORO = ForumTables(
    "XenForo",
    "index.php?threads/{id}/",
    ("message_state", "discussion_state", "node_id post_date", "post_id message post_date user_id position"),
    Layout(
        {
            "id": "thread_id",
            "title": "title",
            "post_id": "first_post_id",
            "author": "username",
            "author_id": "user_id",
            "created_at": "post_date",
        },
        {"discussion_state": "visible", "discussion_type": ""},
        lambda row: row["discussion_state"] == "visible" and row["discussion_type"] != "redirect",
    ),
    Layout(
        {
            "id": "post_id",
            "body": "message",
            "author": "username",
            "author_id": "user_id",
            "created_at": "post_date",
            "edited_at": "last_edit_date",
            "score": "reaction_score likes",
            "opens": "position",
        },
        {"message_state": "visible"},
    ),
)

DISCUZ = ForumTables(
    "Discuz!",
    "forum.php?mod=viewthread&tid={id}",
    ("invisible", "displayorder", "authorid dateline"),
    Layout(
        {"id": "tid", "title": "subject", "author": "author", "author_id": "authorid", "created_at": "dateline"},
        {"displayorder": 0, "readperm": 0, "closed": 0, "status": 0, "price": 0, "special": 0},
        lambda row: (
            row["displayorder"] >= 0
            and not row["readperm"]
            and row["closed"] <= 1  # more is the id of the thread that this one only leads to
            and not row["status"] & 2  # only the asker sees the replies
            and (row["price"] <= 0 or row["special"] > 0)  # a plain thread with a price is read by those who pay
        ),
    ),
    Layout(
        {
            "id": "pid",
            "title": "subject",
            "body": "message",
            "author": "author",
            "author_id": "authorid",
            "created_at": "dateline",
            "opens": "first",
            "anonymous": "anonymous",
        },
        {"invisible": 0, "status": 0},
        lambda row: not row["invisible"] and not row["status"] & 1,  # a moderator has screened it
    ),
    opens="1",
)

VBULLETIN = ForumTables(
    "vBulletin",
    "showthread.php?t={id}",
    ("pagetext", "postuserid", "forumid dateline", "firstpostid visible"),
    Layout(
        {
            "id": "threadid",
            "title": "title",
            "post_id": "firstpostid",
            "author": "postusername",
            "author_id": "postuserid",
            "created_at": "dateline",
        },
        {"visible": 1, "open": 1},
        lambda row: row["visible"] == 1 and row["open"] != 10,  # which a moved thread leaves behind
    ),
    Layout(
        {
            "id": "postid",
            "title": "title",
            "body": "pagetext",
            "author": "username",
            "author_id": "userid",
            "created_at": "dateline",
            "opens": "parentid",
        },
        {"visible": 1},
    ),
)

FORUMS = (PHPBB, XENFORO, DISCUZ, VBULLETIN)
