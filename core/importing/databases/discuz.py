"""Discuz! X3's tables, and what its guests may read."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from sqlalchemy import ColumnElement, Table, case, column, exists, func, null, or_, select, table, union_all

from core.importing.databases.platform import Board, Platform, Query, Schema, close_children, convert_bbcode_post
from core.importing.markup import convert_to_text
from core.importing.sources.forum_columns import DISCUZ

GUESTS, BANNED = 7, (4, 5)  # user groups, the same on every forum
SHOWN, GROUP = 1, 3  # a board's `status`
REWARD = 3  # a thread's `special`. Its price is then the reward, made negative once that is paid.
SHIELDED, REPLIES_HIDDEN = 1, 2  # bits of a post's `status`, and of a thread's

# The settings' table holds mail passwords too, so the operator may withhold it. These hide banned members and groups.
_DEFAULTS = {"bannedmessages": 1, "groupstatus": 0, "threadhidethreshold": 0}
# Saving a board stores a PHP array even with no condition in it. Its lengths count GBK bytes, so it is not parsed.
_NO_CONDITION = re.compile(
    r'(?:a:\d+:{(?:s:7:"message";s:[1-9]\d*:"(?:(?!";).)*";|(?:i:\d+|s:\d+:"\w+");(?:N;|s:0:"";|s:1:"0";|a:0:{}))*})?',
    re.DOTALL,
)
# The Reply button heads a quoted post with its author in small or grey type, and gives the tag no option.
_QUOTED_POST = re.compile(r"\[quote\](?=\s*\[(?:size=2|color=#999999)\])", re.IGNORECASE)


def _read_settings(schema: Schema) -> dict[str, int]:
    if "common_setting" not in schema:
        return _DEFAULTS
    setting = schema["common_setting"].c
    rows = schema.fetch(select(setting.skey, setting.svalue).where(setting.skey.in_(_DEFAULTS)))
    return _DEFAULTS | {row.skey: int(row.svalue) for row in rows if row.svalue.isdecimal()}


def _read_guest_level(schema: Schema) -> int | None:
    """Give the guests' read level, or None if they may not visit the forum."""
    group, field = schema["common_usergroup"].c, schema["common_usergroup_field"].c
    query = select(field.readaccess).where(field.groupid == group.groupid, group.groupid == GUESTS)
    return next((row.readaccess for row in schema.fetch(query.where(group.allowvisit > 0))), None)


def _explain_lock(board: Mapping[Any, Any], level: int | None, has_groups: bool) -> str | None:
    if level is None:
        return "guests may not visit the forum"
    if board["status"] not in (SHOWN, GROUP):
        return "it is hidden"
    if board["type"] == "group" or (board["status"] == GROUP and board["type"] != "sub"):
        return None  # a category has no permissions of its own
    if board["viewperm"] is None:
        return "its permissions are missing"
    readers = board["viewperm"].split()
    is_public_group = has_groups and board["gviewperm"] == 1 and board["jointype"] >= 0 and board["level"] >= 0
    locks = {
        "it is a group that is not known to be public": board["status"] == GROUP and not is_public_group,
        "its readers are chosen by a rule": not all(re.fullmatch(r"v?\d+", reader) for reader in readers),
        "guests may not read it": str(GUESTS) not in readers if board["viewperm"] else not level,
        "it has a password": board["password"],
        "it has a price": board.get("price"),
        "it asks for a formula, a medal or a name": not _NO_CONDITION.fullmatch(board["formulaperm"]),
    }
    return next((reason for reason, holds in locks.items() if holds), None)


def _list_boards(schema: Schema) -> list[Board]:
    forum, field = schema["forum_forum"], schema["forum_forumfield"]
    level, has_groups = _read_guest_level(schema), bool(_read_settings(schema)["groupstatus"])
    query = select(
        *forum.c["fid", "fup", "type", "name", "status", "level"],
        *(own for own in field.c if own.name in ("viewperm", "formulaperm", "gviewperm", "jointype", "price")),
        func.length(field.c.password).label("password"),
    ).outerjoin_from(forum, field, field.c.fid == forum.c.fid)
    return close_children(
        Board(row.fid, convert_to_text(row.name), row.fup or None, _explain_lock(row._mapping, level, has_groups))
        for row in schema.fetch(query.order_by(forum.c.fid))
    )


def _list_tables(schema: Schema) -> Iterator[tuple[Table, dict[int, Table]]]:
    """Give the table of threads and each archive of it, with the tables of posts that its threads name."""
    for name in sorted(name for name in schema.names if re.fullmatch(r"forum_thread(_\d+)?", name)):
        shards = sorted({0, *(row[0] for row in schema.fetch(select(schema[name].c.posttableid).distinct()))})
        yield schema[name], {shard: schema[f"forum_post_{shard}" if shard else "forum_post"] for shard in shards}


def _find_best_answer(thread: Table, post: Table) -> ColumnElement[Any]:
    """Find the reply that won a reward, which Discuz! marks by dating it a second after the thread."""
    marked = (post.c.tid == thread.c.tid, post.c.first == 0, post.c.dateline == thread.c.dateline + 1)
    return select(func.min(post.c.pid)).where(*marked, post.c.invisible == 0).scalar_subquery()


def _select_threads(schema: Schema) -> Query:
    level, flags = _read_guest_level(schema) or 0, _read_settings(schema)["threadhidethreshold"]
    kind, queries = schema["forum_threadclass"], []
    for thread, shards in _list_tables(schema):
        own = thread.c
        best = case({shard: _find_best_answer(thread, post) for shard, post in shards.items()}, value=own.posttableid)
        query = select(
            own.tid.label("id"),
            own.fid.label("board"),
            own.subject.label("title"),
            kind.c.name.label("tag"),
            (own.special == REWARD).label("is_question"),
            case(((own.special == REWARD) & (own.price < 0), best)).label("solution"),
        ).outerjoin_from(thread, kind, (kind.c.typeid == own.typeid) & (kind.c.fid == own.fid))
        # A moved thread's stub names the older thread. A group's thread names its newer stub in the same column.
        is_stub, is_paid = (own.closed > 1) & (own.closed < own.tid), (own.price > 0) & (own.special == 0)
        query = query.where(own.displayorder >= 0, own.readperm <= level, ~is_stub, ~is_paid)
        queries.append(query.where(own.hidden < flags) if flags and "hidden" in own else query)
    return select(union_all(*queries).subquery()) if queries[1:] else queries[0]


def _is_in_good_standing(schema: Schema, author: ColumnElement[Any]) -> ColumnElement[bool]:
    """Tell a guest or a member from someone who is banned, locked or deleted."""
    names = ["common_member", *{"common_member_archive"} & schema.names]
    # Not reflected, so that the operator can grant these columns alone, without the members' passwords.
    members = [table(schema.prefix + name, *map(column, ("uid", "groupid", "status"))).c for name in names]
    return or_(
        author == 0, *(exists().where(m.uid == author, m.groupid.not_in(BANNED), m.status == 0) for m in members)
    )


def _select_shard(schema: Schema, thread: Table, shard: int, post: Table) -> Query:
    own = post.c
    query = (
        select(
            own.pid.label("id"),
            own.tid.label("thread"),
            own.message.label("body"),
            own.dateline.label("created_at"),
            own.first.label("opens"),
            case((own.anonymous == 0, own.author), else_=null()).label("author"),
            case((own.anonymous == 0, func.nullif(own.authorid, 0)), else_=null()).label("author_id"),
        )
        .join_from(post, thread, (thread.c.tid == own.tid) & (thread.c.posttableid == shard))
        .where(own.invisible == 0, own.status.bitwise_and(SHIELDED) == 0)
        .where((own.first == 1) | (thread.c.status.bitwise_and(REPLIES_HIDDEN) == 0))
    )
    if "forum_hotreply_number" in schema:
        votes = schema["forum_hotreply_number"]
        query = query.outerjoin_from(post, votes, votes.c.pid == own.pid).add_columns(votes.c.support.label("score"))
    hides_banned = _read_settings(schema)["bannedmessages"] & 1  # the other bits hide avatars and signatures
    return query.where(_is_in_good_standing(schema, own.authorid)) if hides_banned else query


def _select_posts(schema: Schema) -> list[Query]:
    return [_select_shard(schema, thread, *each) for thread, shards in _list_tables(schema) for each in shards.items()]


def _convert_body(text: str) -> str:
    return convert_bbcode_post(_QUOTED_POST.sub("[quote=post]", text))


PLATFORM = Platform(
    name="Discuz!",
    signs={"forum_thread": ("posttableid", "displayorder"), "forum_post": ("invisible",)},
    link=DISCUZ.link,
    list_boards=_list_boards,
    select_threads=_select_threads,
    select_posts=_select_posts,
    convert_body=_convert_body,
)
