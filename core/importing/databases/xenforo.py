"""XenForo 2's tables, and what its guests may read."""

import json
import re

from sqlalchemy import func, select

from core.importing.databases.platform import Board, Platform, Query, Schema
from core.importing.sources.forum_columns import XENFORO

GUESTS = 1  # the id of their combination of permissions, on every forum
MASTER_LANGUAGE = 0  # holds a prefix as the administrator typed it

_NEEDED = {"Category": ("view",), "Forum": ("view", "viewOthers", "viewContent")}


def _read_granted(cache: bytes | None, group: str | None = None) -> set[str] | None:
    """Name what a cache of permissions grants, or give None if it cannot be read."""
    text = (cache or b"").decode(errors="replace")
    if text.startswith("a:"):  # before 2.1, PHP's own format, where a group holds only flags and numbers
        flags = re.search(rf'"{group}";a:\d+:{{([^{{}}]*)}}' if group else r"\Aa:\d+:{([^{}]*)}\Z", text)
        return set(re.findall(r'"(\w+)";b:1;', flags[1])) if flags else None
    try:
        values = json.loads(text)[group] if group else json.loads(text)
        return {name for name, value in values.items() if value is True}
    except (ValueError, LookupError, TypeError, AttributeError):
        return None


def _list_boards(schema: Schema) -> list[Board]:
    """List the nodes. XenForo has already worked each parent's lock into its children's caches."""
    node, cache, combination = (schema[n].c for n in ("node", "permission_cache_content", "permission_combination"))
    found = schema.fetch(select(combination.cache_value).where(combination.permission_combination_id == GUESTS))
    general = _read_granted(found[0].cache_value if found else None, "general")
    guests = (cache.permission_combination_id == GUESTS) & (cache.content_type == b"node")
    caches = {row[0]: row[1] for row in schema.fetch(select(cache.content_id, cache.cache_value).where(guests))}

    def explain(node_id: int, kind: str) -> str | None:
        if general is not None and "view" not in general:
            return "guests may not view the forum"
        if general is None or (granted := _read_granted(caches.get(node_id))) is None:
            return "the guests' permissions cannot be read"
        lacking = [name for name in _NEEDED[kind] if name not in granted]
        return f"guests lack the permission {lacking[0]}" if lacking else None

    rows = schema.fetch(select(*node["node_id", "title", "parent_node_id", "node_type_id"]).order_by(node.lft))
    return [
        Board(row.node_id, row.title, row.parent_node_id or None, explain(row.node_id, kind))
        for row in rows
        if (kind := row.node_type_id.decode()) in _NEEDED
    ]


def _select_threads(schema: Schema) -> Query:
    thread, phrase = schema["thread"], schema["phrase"]
    names_prefix = phrase.c.title == func.concat("thread_prefix.", thread.c.prefix_id)
    query = (
        select(
            thread.c.thread_id.label("id"),
            thread.c.node_id.label("board"),
            thread.c.title,
            thread.c.first_post_id.label("first_post"),
            (thread.c.discussion_type == "question").label("is_question"),
            phrase.c.phrase_text.label("tag"),
        )
        .outerjoin_from(thread, phrase, names_prefix & (phrase.c.language_id == MASTER_LANGUAGE))
        .where(thread.c.discussion_state == "visible", thread.c.discussion_type != "redirect")
    )
    if "thread_question" not in schema:  # before 2.2
        return query
    question = schema["thread_question"]
    query = query.outerjoin_from(thread, question, question.c.thread_id == thread.c.thread_id)
    return query.add_columns(question.c.solution_post_id.label("solution"))


def _select_posts(schema: Schema) -> list[Query]:
    post = schema["post"].c
    query = select(
        post.post_id.label("id"),
        post.thread_id.label("thread"),
        post.message.label("body"),
        post.post_date.label("created_at"),
        post.last_edit_date.label("edited_at"),
        post.username.label("author"),
        func.nullif(post.user_id, 0).label("author_id"),  # all guests and deleted members have 0
        post["reaction_score" if "reaction_score" in post else "likes"].label("score"),
    )
    return [query.where(post.message_state == "visible")]


PLATFORM = Platform(
    name="XenForo",
    signs={"thread": ("node_id", "discussion_state"), "post": ("message_state",)},
    link=XENFORO.link,
    list_boards=_list_boards,
    select_threads=_select_threads,
    select_posts=_select_posts,
)
