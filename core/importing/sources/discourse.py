"""A Discourse topic, as `/t/ID.json` gives it."""

from collections.abc import Iterator
from typing import Any

from core.importing.markup import append_tags, convert_html
from core.importing.records import Extent, ImportReport, Place, Record, name_site
from core.threads import BOT_MARK, is_by_bot

SOURCE = "discourse"

# The other type of post is a small action, such as "closed this topic".
_REGULAR_POST, _STAFF_POST, _WHISPER = 1, 2, 4
_LIKE_ACTION = 2


def read_topic(place: Place, topic: dict[str, Any], site: str | None, report: ImportReport) -> Iterator[Record]:
    """Read a topic, or those of its posts that it holds."""
    if topic.get("archetype") == "private_message":
        report.skip(place, "a private message")
        return
    posts = sorted(topic["post_stream"]["posts"], key=lambda post: int(post["post_number"]))
    solution = (topic.get("accepted_answer") or {}).get("post_number")
    replies = [
        Record(Place(place.file, post["post_number"], f"topic {topic['id']} post"), _read_post(post, solution))
        for post in posts
        if post["post_number"] > 1 and is_said(post) and not is_bots(post)
    ]
    for post in posts:
        if post.get("post_type") == _WHISPER:
            report.skip(Place(place.file, post["post_number"], f"topic {topic['id']} post"), "staff only", "reply")
    source = name_site(site) if site else SOURCE
    if not posts or posts[0]["post_number"] > 1:
        yield Record(place, {"id": topic["id"]}, replies, Extent.REPLIES, source)
        return
    opening = _read_post(posts[0], solution)
    absent = set(topic["post_stream"].get("stream") or ()) - {post.get("id") for post in posts}
    is_whole = not (absent or topic["post_stream"].get("isMegaTopic"))
    fields = opening | {
        "id": topic["id"],
        "title": topic["title"],
        "body": append_tags(
            opening["body"], [tag if isinstance(tag, str) else tag["name"] for tag in topic.get("tags") or ()]
        ),
        "url": site and f"{site}/t/{topic.get('slug') or '-'}/{topic['id']}",
        "reply_count": len(replies) + len(absent),
        "deleted": bool(topic.get("deleted_at")),
        "text_deleted": opening["deleted"],
        "accepted": None,
    }
    yield Record(place, fields, replies, Extent.WHOLE if is_whole else Extent.OPENING, source)


def is_said(post: dict[str, Any]) -> bool:
    """Tell whether a post is someone's words in public, and neither a whisper nor the forum's notice of an action."""
    if (kind := post.get("post_type", _REGULAR_POST)) == _STAFF_POST:
        return not post.get("action_code") and (post.get("user_id") or 0) >= 0  # the system's id is -1
    return bool(kind == _REGULAR_POST)


def is_bots(post: dict[str, Any]) -> bool:
    """Tell whether a post is one of Carlore's replies."""
    return BOT_MARK in (cooked := post.get("cooked") or "") and is_by_bot(convert_html(cooked))


def _read_post(post: dict[str, Any], solution: int | None) -> dict[str, Any]:
    withdrawn = post.get("hidden") or post.get("deleted_at") or post.get("user_deleted")
    likes = (action.get("count") for action in post.get("actions_summary") or () if action["id"] == _LIKE_ACTION)
    parent = post.get("reply_to_post_number")
    return {
        "id": post["post_number"],
        "body": "" if withdrawn else convert_html(post["cooked"] or ""),
        "deleted": bool(withdrawn),
        "verbatim": True,
        "author": post.get("username"),
        "author_id": post.get("user_id"),
        "created_at": post.get("created_at"),
        "edited_at": post.get("updated_at") if post.get("version", 1) > 1 else None,
        "score": next(likes, None),
        "accepted": bool(post.get("accepted_answer")) or post["post_number"] == solution,
        "reply_to": None if parent == 1 else parent,
    }
