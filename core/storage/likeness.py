"""What a thread is known again by when its id is made from its text, and so changes with every edit."""

import re
from collections.abc import Iterator
from datetime import time

from core.storage.fingerprints import RUN_BYTES, spell
from core.storage.quotations import FAR_RARITY, NEAR_RARITY, measure_rarity
from core.text.sentences import split_sentences
from core.threads import Thread

SHORTEST_TITLE_BYTES = 10  # one member may well open two threads that are called "Help" or 求助

Trait = tuple[str, ...]

_MADE_ID = re.compile(r"[0-9a-f]{16}")
_STATUS = re.compile(
    r"^\s*(?:(?:re)?solved|fixed|closed|updated?|edit(?:ed)?)\s*[-:–]|[-:–,]\s*(?:fixed|closed|updated?)\W*$"
    r"|[\[【(（]\s*(?:fixed|closed|answered|updated?|edit(?:ed)?|更新|已更新)\s*[\]】)）]"
    r"|\b(?:re|un)?solved\b|(?:问题)?[已未]经?(?:解决|解決|修好|结帖|结贴)了?",
    re.IGNORECASE,
)


def has_made_id(thread: Thread) -> bool:
    """Tell whether a thread's id looks like one that Carlore made for want of the forum's."""
    return _MADE_ID.fullmatch(thread.id) is not None


def list_traits(thread: Thread, *, only_rare: bool = False) -> Iterator[Trait]:
    """List what may outlast an edit, the whole first. With `only_rare`, leave out text that could be anyone's."""
    who, title, body = (thread.author or "").casefold(), spell(_STATUS.sub("", thread.title)), spell(thread.body)
    first = next((thread.body[start:end] for start, end in split_sentences(thread.body[:1000])), "")
    named, opening = len(title) >= SHORTEST_TITLE_BYTES, spell(first)
    if body or named:
        yield "whole", who, thread.car or "", title.decode(), body.decode()
    if thread.url:
        yield from (("link", thread.url, kept) for kept in (who, title.decode(), body.decode()) if kept)
    if who and thread.created_at and thread.created_at.time() != time.min:
        yield "moment", who, thread.created_at.isoformat()
    if named and (who or len(opening) >= RUN_BYTES):
        yield "title", who, thread.car or "", title.decode(), "" if who else opening.decode()
    for text, letters in ((thread.body, body), (first, opening)):
        if letters and (not only_rare or measure_rarity(text) >= (NEAR_RARITY / 2 if who else FAR_RARITY)):
            yield "text", who, letters.decode()


def spell_day(thread: Thread) -> str:
    """Give the day on which a thread was opened, as one of another day is another thread however alike."""
    return thread.created_at.date().isoformat() if thread.created_at else ""


def is_edit_of(thread: Thread, other: Thread) -> bool:
    """Tell whether two stored threads are one, imported before and after its title was marked as solved."""
    whole = next(list_traits(thread), ("",))
    is_same_day = len({spell_day(thread), spell_day(other)} - {""}) < 2
    is_alike = whole[0] == "whole" and whole == next(list_traits(other), None)
    return is_alike and is_same_day and (thread.source, thread.url) == (other.source, other.url)
