"""vBulletin 4."""

import re
from typing import Any

from sqlalchemy import ColumnElement, and_, case, cast, func, select
from sqlalchemy.dialects.mysql import BINARY, CHAR

from core.importing.databases.platform import Board, Platform, Query, Schema, close_children
from core.importing.sources.forum_columns import VBULLETIN

GUESTS = 1  # a usergroup
VISIBLE = 1  # the other states are unapproved and deleted
REDIRECT = 10  # in `thread.open`: what a moved or merged thread leaves behind
TOP = -1  # the parent of the outermost boards
MASTER_LANGUAGE = 0  # of the phrases that the forum's owner wrote
ACTIVE = 1  # a bit of `forum.options`
CAN_VIEW, CAN_VIEW_OTHERS, CAN_VIEW_THREADS = 1, 2, 524288  # bits of `forumpermissions`

# The one lock that leaves the boards within in view.
_UNREADABLE = "guests may not read its threads"
# MySQL's names for the character sets of a forum's pages. Any other is tried as UTF-8.
_CHARSETS = {"gbk": "gbk", "gb2312": "gbk", "big5": "big5"}


def _read_setting(schema: Schema, name: str) -> str:
    setting = schema["setting"].c
    return schema.connection.scalar(select(setting.value).where(setting.varname == name)) or ""


def _recode(schema: Schema, text: ColumnElement[Any]) -> ColumnElement[Any]:
    """Read a latin1 column in the pages' character set where its bytes fit that, as vBulletin stores them unchanged."""
    pages = ""
    if "language" in schema and "setting" in schema:
        language, default = schema["language"].c, _read_setting(schema, "languageid")
        pages = schema.connection.scalar(select(language.charset).where(language.languageid == default)) or ""
    stored, unicode = cast(text, BINARY), CHAR(charset="utf8mb4")
    meant = cast(stored, CHAR(charset=_CHARSETS.get(pages.lower(), "utf8mb4")))
    fits = (func.charset(text) == "latin1") & (cast(meant, BINARY) == stored)
    return case((fits, cast(meant, unicode)), else_=cast(text, unicode))


def _list_rights(schema: Schema) -> dict[int, int]:
    """Give the guests' permissions at the top and in each board under it: a board's own, or else its parent's."""
    groups, custom, forums = schema["usergroup"].c, schema["forumpermission"].c, schema["forum"].c
    own = {
        row.forumid: row.forumpermissions
        for row in schema.fetch(select(*custom["forumid", "forumpermissions"]).where(custom.usergroupid == GUESTS))
    }
    rights = {TOP: schema.connection.scalar(select(groups.forumpermissions).where(groups.usergroupid == GUESTS)) or 0}
    tree = schema.fetch(select(forums.forumid, forums.parentid))
    while level := {n: own.get(n, rights[parent]) for n, parent in tree if parent in rights and n not in rights}:
        rights |= level
    return rights


def _check_forum(schema: Schema) -> str | None:
    """Say why no board is open, if that is so."""
    if unread := schema.explain_missing(["forumpermission", "setting", "usergroup"]):
        return unread
    if _read_setting(schema, "templateversion").startswith(("5.", "6.")):
        return "these tables are left over from before an upgrade to vBulletin 5 or 6"
    return None if _read_setting(schema, "bbactive") == "1" else "the forum is switched off"


def _list_boards(schema: Schema) -> list[Board]:
    """Open the boards that a guest can both find and read."""
    forums, shut, boards = schema["forum"].c, _check_forum(schema), []
    rights = {} if shut else _list_rights(schema)
    query = select(
        *forums["forumid", "parentid", "options", "displayorder", "link"],
        _recode(schema, forums.title_clean).label("name"),
        (forums.password != "").label("has_password"),
    )
    for row in schema.fetch(query.order_by(forums.forumid)):
        own = rights.get(row.forumid, 0)
        locks = {
            "guests may not see the forum": not rights.get(TOP, 0) & CAN_VIEW,
            "its permissions cannot be told, as a board above it is missing": row.forumid not in rights,
            "it has a password": row.has_password,
            "it is not active": not row.options & ACTIVE,
            "it is not displayed": not row.displayorder,
            "guests may not see it": not own & CAN_VIEW,
            _UNREADABLE: not (own & CAN_VIEW_THREADS and own & CAN_VIEW_OTHERS),
            "it is a link": row.link,
        }
        parent = None if row.parentid == TOP else row.parentid
        boards.append(Board(row.forumid, row.name, parent, shut or next(filter(locks.get, locks), None)))
    return close_children(boards, lambda board: board.closed != _UNREADABLE)


def _list_ignored(schema: Schema) -> list[int]:
    """List the members whom "Tachy goes to Coventry" hides from everyone else, with the threads that they open."""
    return [int(number) for number in re.findall(r"\d+", _read_setting(schema, "globalignore"))]


def _select_threads(schema: Schema) -> Query:
    threads = schema["thread"].c
    query = select(
        threads.threadid.label("id"),
        threads.forumid.label("board"),
        _recode(schema, threads.title).label("title"),
        threads.firstpostid.label("first_post"),
    ).where(threads.visible == VISIBLE, threads.open != REDIRECT, threads.postuserid.not_in(_list_ignored(schema)))
    if "phrase" in schema and "prefixid" in threads:
        phrases = schema["phrase"].c
        names_prefix = and_(
            phrases.varname == func.concat("prefix_", threads.prefixid, "_title_plain"),
            phrases.languageid == MASTER_LANGUAGE,
            phrases.fieldname == "global",
        )
        tag = func.replace(func.replace(_recode(schema, phrases.text), "[", ""), "]", "")
        query = query.add_columns(tag.label("tag")).outerjoin_from(schema["thread"], schema["phrase"], names_prefix)
    return query


def _select_posts(schema: Schema) -> list[Query]:
    posts = schema["post"].c
    query = select(
        posts.postid.label("id"),
        posts.threadid.label("thread"),
        _recode(schema, posts.pagetext).label("body"),
        posts.dateline.label("created_at"),
        _recode(schema, posts.username).label("author"),
        posts.userid.label("author_id"),
    ).where(posts.visible == VISIBLE, posts.userid.not_in(_list_ignored(schema)))
    if "editlog" in schema:
        edits = schema["editlog"]
        query = query.add_columns(edits.c.dateline.label("edited_at"))
        query = query.outerjoin_from(schema["post"], edits, edits.c.postid == posts.postid)
    return [query]


PLATFORM = Platform(
    name="vBulletin 4",
    signs={"thread": ["postuserid", "firstpostid"], "post": ["pagetext", "visible"], "forum": ["title_clean"]},
    link=VBULLETIN.link,
    list_boards=_list_boards,
    select_threads=_select_threads,
    select_posts=_select_posts,
)
