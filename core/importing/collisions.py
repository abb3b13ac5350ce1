"""Telling a second forum that shares ids with the first from new versions of its threads."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import pairwise

from rapidfuzz import fuzz

from core.errors import CarloreError
from core.importing.drafts import Draft
from core.threads import Thread, ThreadKey

# An edit, such as adding "[solved]", leaves the start of one text mostly inside the other.
_SAME_TEXT_SCORE = 70
_COMPARED_LENGTH = 200
# An operator may rewrite this many threads from top to bottom and import only those.
MAX_REWRITTEN_THREADS = 20
# No rewrite changes a thread's link, or both its author and its time, so fewer of those are let through.
MAX_REASSIGNED_THREADS = 2


@dataclass(slots=True)
class Collisions:
    """For each file, how many threads it replaces, and how many of those have nothing in common with the new ones."""

    replaced: Counter[str] = field(default_factory=Counter)
    rewritten: Counter[str] = field(default_factory=Counter)
    reassigned: Counter[str] = field(default_factory=Counter)
    examples: dict[str, ThreadKey] = field(default_factory=dict)

    def count(self, stored: Thread | None, drafts: list[Draft]) -> None:
        """Compare each version of a thread with the one that it replaces."""
        versions = [("", stored)] if stored else []
        versions += [(draft.place.file, draft.thread) for draft in drafts if draft.thread.title]
        for (_, old), (file, new) in pairwise(versions):
            self.replaced[file] += 1
            if not _are_related(old, new):
                self.rewritten[file] += 1
                self.reassigned[file] += _is_reassigned(old, new)
                self.examples.setdefault(file, new.key)

    def check(self) -> None:
        """Refuse a file in which most of the known ids, and more than a few, stand for other threads."""
        for file, key in self.examples.items():
            many = self.rewritten[file] > MAX_REWRITTEN_THREADS or self.reassigned[file] > MAX_REASSIGNED_THREADS
            if many and self.rewritten[file] > self.replaced[file] / 2:
                raise CarloreError(
                    f"{file}: {self.rewritten[file]} ids, such as {key.id!r}, already belong to different threads. "
                    f"Import each forum with its own --source NAME, or replace them with --source {key.source}."
                )


def _are_related(old: Thread, new: Thread) -> bool:
    origins = ((old.author, new.author), (old.url, new.url), (old.created_at, new.created_at))
    if any(mine and mine == theirs for mine, theirs in origins):
        return True
    return not {reply.body for reply in old.replies}.isdisjoint(reply.body for reply in new.replies) or any(
        fuzz.partial_ratio(mine[:_COMPARED_LENGTH].lower(), theirs[:_COMPARED_LENGTH].lower()) >= _SAME_TEXT_SCORE
        for mine, theirs in ((old.title, new.title), (old.body, new.body))
        if mine and theirs
    )


def _is_reassigned(old: Thread, new: Thread) -> bool:
    """Tell whether two unrelated threads both say where, or by whom and when, they were opened."""
    return bool((old.url and new.url) or (old.author and new.author and old.created_at and new.created_at))
