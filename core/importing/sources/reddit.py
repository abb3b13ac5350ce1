"""Reddit's dumps, where submissions and comments are lines of separate files."""

import re
from typing import Any

from core.importing.markup import decode_entities
from core.importing.records import Extent, Place, Record

SOURCE = "reddit"


def read_submission(place: Place, submission: dict[str, Any]) -> Record:
    """Read a submission as a thread's opening post."""
    link = submission.get("permalink") or f"/comments/{submission['id']}"
    fields = _read_post(submission, "selftext") | {
        "title": decode_entities(submission["title"]),
        "url": f"https://www.reddit.com{link}" if link.startswith("/") else link,
        "reply_count": submission.get("num_comments"),
    }
    return Record(place, fields, source=SOURCE)


def read_comment(place: Place, comment: dict[str, Any]) -> Record:
    """Read a comment as a reply to a submission that is in another file, or already stored."""
    kind, _, parent = str(comment.get("parent_id")).partition("_")
    reply = Record(place, _read_post(comment, "body") | {"reply_to": parent if kind == "t1" else None})
    return Record(place, {"id": comment["link_id"].removeprefix("t3_")}, [reply], Extent.REPLIES, SOURCE)


def _read_post(post: dict[str, Any], text_field: str) -> dict[str, Any]:
    # Markdown needs no space after a quotation's `>`, and `>!` starts a spoiler.
    body = re.sub(r"(?m)^ {0,3}>(?![ !])", "> ", decode_entities(post[text_field] or ""))
    return {
        "id": post["id"],
        "body": body,
        "verbatim": True,
        "author": post.get("author"),
        "created_at": post.get("created_utc"),
        "edited_at": post.get("edited"),
        "score": post.get("score"),
        # Arctic Shift's dumps keep the text of a post that was gone when they looked again.
        "deleted": bool((post.get("_meta") or {}).get("was_deleted_later")),
    }
