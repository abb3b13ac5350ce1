"""Which stored thread a draft is: one with no id of its own, or a second forum's that only shares an id."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from core.errors import CarloreError
from core.importing.drafts import Draft, Post, draft_stored
from core.importing.posts import are_alike, compare_authors, compare_times, is_past_opening
from core.importing.records import Extent, Keying, find_roots
from core.storage import Store
from core.storage.rows import split_batches
from core.threads import Thread, ThreadKey, make_id

# A new export rewrites a few threads past recognition. A second forum is unlike the first in most of them.
MOST_UNLIKE_SHARE = 0.5
# A file may correct a line or two of its own by giving their ids again.
MOST_CORRECTIONS = 2

_HOST = re.compile(r"https?://(?:www\.)?([^/?#]+)")


class _Marks(NamedTuple):
    """What sets a thread apart from another of its title."""

    car: str | None
    author: str | None = None
    day: str | None = None
    body: str | None = None  # hashed, as the marks of a whole file are kept in memory


def settle_keys(store: Store, drafts: Iterable[Draft]) -> Iterator[Draft]:
    """Give each draft the key of its thread, whichever files and imports hold the rest of it."""
    seen: dict[ThreadKey, _Marks] = {}
    chained: dict[str, list[Draft]] = defaultdict(list)
    for batch in split_batches(drafts):
        _recall(store, [draft.key for draft in batch if draft.keying is Keying.MADE], seen)
        for draft in batch:
            if draft.keying is Keying.CHAINED:
                chained[draft.key.source].append(draft)
            else:
                yield _part_namesakes(store, draft, seen) if draft.keying is Keying.MADE else draft
    for source, chains in chained.items():
        yield from _join_chains(store, source, chains)


def _list_marks(draft: Draft) -> _Marks:
    if not (first := draft.opening) or is_past_opening(first):
        return _Marks(draft.heading.car)
    day = first.created_at.date().isoformat() if first.created_at else None
    return _Marks(draft.heading.car, first.author, day, make_id(first.body) if first.body else None)


def _recall(store: Store, keys: list[ThreadKey], seen: dict[ThreadKey, _Marks]) -> None:
    if unseen := [key for key in keys if key not in seen]:
        seen |= {key: _list_marks(draft_stored(thread)) for key, thread in store.read_threads(unseen).items()}


def _part_namesakes(store: Store, draft: Draft, seen: dict[ThreadKey, _Marks]) -> Draft:
    """Move a thread to a key of its own if another has the one that was made for it."""
    marks, key = _list_marks(draft), draft.key
    for parts in ((marks.car,), marks):
        theirs = seen.get(key, marks)
        if all(None in pair or pair[0] == pair[1] for pair in zip(marks, theirs, strict=True)):
            break
        key = key._replace(id=make_id(draft.key.id, *parts))
        _recall(store, [key], seen)
    seen[key] = _Marks(*(mine or theirs for mine, theirs in zip(marks, seen.get(key, marks), strict=True)))
    return draft._replace(key=key)


def _join_chains(store: Store, source: str, drafts: list[Draft]) -> Iterator[Draft]:
    """Hang each chain of replies that starts in the middle under the thread that holds the post it answers."""
    orphans = [draft_stored(thread) for thread in store.list_orphans(source)]
    stored = list(store.iter_reply_ids(source))
    copies = Counter(post_id for post_id, _ in stored)
    parents = {post_id: thread_id for post_id, thread_id in stored if copies[post_id] == 1}
    loose = [draft for draft in (*orphans, *drafts) if not draft.opening and draft.posts]
    # A chain that starts at a stored reply stays in that reply's thread, even if the post it answers is not stored.
    for draft in (*orphans, *drafts):
        parents |= {post.id: draft.key.id for post in draft.posts if post.id and post.id != draft.key.id}
    wanted = {name for draft in loose for name in (draft.key.id, draft.posts[0].reply_to) if name}
    threads = store.read_threads(ThreadKey(source, name) for name in wanted)
    openers = {key.id for key, thread in threads.items() if not thread.orphaned}
    openers |= {draft.key.id for draft in drafts if draft.opening}
    known = parents.keys() | openers | {draft.key.id for draft in (*orphans, *drafts)}
    tombstones = store.read_tombstones()
    for draft in loose:
        # A chain that is named after its own first post joins that post's parent only once the parent is known.
        first = draft.posts[0]
        parent = first.reply_to if first.id == draft.key.id else None
        if parent and (parent in known or tombstones.holds_thread(ThreadKey(source, parent))):
            parents[draft.key.id] = parent
    roots = find_roots({post: parent for post, parent in parents.items() if post != parent and post not in openers})
    for draft in orphans:
        if roots.get(draft.key.id, draft.key.id) != draft.key.id:
            yield Draft(draft.place, draft.key, Extent.GONE, keying=Keying.CHAINED)
            yield _move(draft, roots[draft.key.id])
    for draft in drafts:
        yield _move(draft, roots.get(draft.key.id, draft.key.id))


def _move(draft: Draft, root: str) -> Draft:
    heading = draft.heading if root == draft.key.id else draft.heading._replace(title=None, url=None)
    return draft._replace(key=draft.key._replace(id=root), heading=heading)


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
