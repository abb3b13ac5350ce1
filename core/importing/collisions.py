"""Telling a second forum that shares ids with the first from new versions of its threads."""

import re
from collections import Counter
from dataclasses import dataclass, field
from itertools import groupby

from core.errors import CarloreError
from core.importing.drafts import Draft, Post, draft_stored
from core.importing.posts import are_alike, compare_authors, compare_times, is_past_opening
from core.importing.records import Extent
from core.threads import Thread, ThreadKey

# A new export rewrites a few threads past recognition. A second forum is unlike the first in most of them.
MOST_UNLIKE_SHARE = 0.5
# A file may correct a line or two of its own by giving their ids again.
MOST_CORRECTIONS = 2

_HOST = re.compile(r"https?://(?:www\.)?([^/?#]+)")


@dataclass(slots=True)
class Collisions:
    """For each file, how many known threads it names, and how many of those have nothing in common with its own."""

    named_source: bool  # the operator has said whose threads these are, so only proof stops the import
    compared: Counter[str] = field(default_factory=Counter)
    unlike: Counter[str] = field(default_factory=Counter)
    corrected: Counter[str] = field(default_factory=Counter)
    proven: set[str] = field(default_factory=set)
    examples: dict[str, ThreadKey] = field(default_factory=dict)

    def count(self, stored: Thread | None, drafts: list[Draft]) -> None:
        """Compare each file's versions of a thread with the one before them, or else with each other."""
        known = draft_stored(stored) if stored and not stored.orphaned else None
        for file, group in groupby((draft for draft in drafts if draft.opening), lambda draft: draft.place.file):
            versions = list(group)
            old, news = (known, versions) if known else (versions[0], versions[1:])
            if news:
                self.compared[file] += 1
            if news and not any(_are_one_thread(old, new) for new in news):
                self.unlike[file] += 1
                self.corrected[file] += not known
                self.examples.setdefault(file, old.key)
                if known and _are_two_threads(old, news[-1]):
                    self.proven.add(file)
                    self.examples[file] = old.key
            known = versions[-1]

    def check(self) -> None:
        """Refuse a file in which known ids stand for other threads."""
        for file, key in self.examples.items():
            unlike = self.unlike[file]
            is_correction = unlike == self.corrected[file] <= MOST_CORRECTIONS
            is_suspect = unlike >= MOST_UNLIKE_SHARE * self.compared[file] and not (self.named_source or is_correction)
            if is_suspect or file in self.proven:
                clash = f"{unlike} ids, such as {key.id!r}, already belong to different threads"
                clash = clash if unlike > 1 else f"the id {key.id!r} already belongs to a different thread"
                merge = "" if file in self.proven else f", merge them with --source {key.source}"
                raise CarloreError(
                    f"{file}: {clash}. Import each forum with its own --source NAME{merge}, "
                    "or overwrite them with --replace."
                )


def _list_openings(old: Draft, new: Draft) -> tuple[Post, Post]:
    """Give the two opening posts, or two that say nothing where either may be a reply from a later page."""
    posts = old.posts[0], new.posts[0]
    if Extent.POSTS in (old.extent, new.extent) or any(post.id or post.position is not None for post in posts):
        one, other = posts
        same_floor = one.position is not None and one.position == other.position and not is_past_opening(one)
        if not (same_floor or (one.id and one.id == other.id)):
            return Post(), Post()
    return posts


def _compare_sites(old: Draft, new: Draft) -> bool | None:
    """Tell whether two threads' links go to one site, or give None if they do not say."""
    one, other = (_HOST.match((draft.heading.url or "").lower()) for draft in (old, new))
    return one[1] == other[1] if one and other else None


def _share_a_post(old: Draft, new: Draft) -> bool:
    known = {post.body: post for post in old.posts if post.body}
    return any(
        post.body in known
        and False not in (compare_authors(known[post.body], post), compare_times(known[post.body], post))
        for post in new.posts
    )


def _are_one_thread(old: Draft, new: Draft) -> bool:
    one, other = _list_openings(old, new)
    same_author, same_time = compare_authors(one, other), compare_times(one, other)
    if (old.heading.url and old.heading.url == new.heading.url) or (same_time and same_author is not False):
        return True
    same_title, same_body = are_alike(old.heading.title, new.heading.title), are_alike(one.body, other.body)
    other_body = bool(one.body and other.body) and not same_body
    if (same_site := _compare_sites(old, new)) is False:  # the forum may have moved
        return same_title and not other_body and same_author is not False
    if same_title and not (other_body and same_author is False):
        return True
    same_day = one.created_at is not None and one.created_at == other.created_at
    if ((same_body or same_day) and same_author is not False) or (same_site and same_author) or _share_a_post(old, new):
        return True
    # Nothing could be compared, as when one gives only titles and the other only texts.
    return not (other_body or (old.heading.title and new.heading.title))


def _are_two_threads(old: Draft, new: Draft) -> bool:
    """Tell whether two unlike threads are on two sites, or have another title, author and time, as no edit gives."""
    one, other = _list_openings(old, new)
    reassigned = compare_authors(one, other) is False and compare_times(one, other) is False
    return not are_alike(old.heading.title, new.heading.title) and (reassigned or _compare_sites(old, new) is False)
