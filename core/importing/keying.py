"""Finding the thread of a draft whose input gives it no id of its own."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from core.importing.drafts import Draft, draft_stored
from core.importing.grouping import find_roots
from core.importing.posts import is_past_opening
from core.importing.records import Extent, Keying
from core.storage import Store
from core.storage.rows import split_batches
from core.threads import ThreadKey, make_id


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
    parents |= {post.id: draft.key.id for draft in (*orphans, *drafts) for post in draft.posts if post.id}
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
