"""Telling when two records are one post, and in which order a thread's posts stand."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from datetime import datetime, time
from itertools import islice, pairwise
from typing import Any, TypeVar

from rapidfuzz import fuzz

from core.importing.drafts import Post

# An edit, such as adding "[solved]" or mending a typo, leaves the start of a text nearly as it was.
_ALIKE_SCORE = 85
_COMPARED_LENGTH = 200
# Thousands of posts may say "bump". Past this many that do not fit, another one is taken to be new.
_MOST_CANDIDATES = 50

_SERIAL_ID = re.compile(r"\D{0,10}\d+")

T = TypeVar("T", bound=tuple[Any, ...])


def are_alike(one: str | None, other: str | None) -> bool:
    """Tell whether one text could be an edit of the other."""
    if not one or not other or one == other:
        return bool(one and other)
    short, long = sorted((re.sub(r"\W", "", text.casefold()) or text for text in (one, other)), key=len)
    return short in long or fuzz.ratio(short[:_COMPARED_LENGTH], long[:_COMPARED_LENGTH]) >= _ALIKE_SCORE


def compare_authors(one: Post, other: Post) -> bool | None:
    """Tell whether one member wrote both posts, or give None if they do not say."""
    if one.author_id and other.author_id:
        return one.author_id == other.author_id
    return one.author == other.author if one.author and other.author else None


def compare_times(one: Post, other: Post) -> bool | None:
    """Tell whether two posts are of one moment, or give None if they do not say, as when one gives only the day."""
    if not one.created_at or not other.created_at:
        return None
    if _has_clock(one.created_at) and _has_clock(other.created_at):
        return one.created_at.replace(second=0, microsecond=0) == other.created_at.replace(second=0, microsecond=0)
    return None if one.created_at.date() == other.created_at.date() else False


def _has_clock(moment: datetime) -> bool:
    return moment.time() != time.min


def _may_be_one(known: Post, new: Post) -> bool:
    """Tell whether nothing sets two posts apart. Positions shift when a forum deletes a post, and times do not."""
    same_time = compare_times(known, new)
    moved = None not in (known.position, new.position) and known.position != new.position and not same_time
    renumbered = known.id and new.id and known.id != new.id
    return not (renumbered or moved or same_time is False or compare_authors(known, new) is False)


def _fits_id(known: Post, new: Post) -> bool:
    """Refuse an id that only counts the rows of its file, and so stands for another member's words in the next."""
    return new.deleted or compare_authors(known, new) is not False or _is_edit(known, new)


def _is_edit(known: Post, new: Post) -> bool:
    """Tell whether a post's time or text shows it to be a version of another."""
    return bool(compare_times(known, new)) or are_alike(known.body, new.body)


def _fits_position(known: Post, new: Post) -> bool:
    return _may_be_one(known, new) and (new.deleted or bool(compare_authors(known, new)) or _is_edit(known, new))


def _fits_moment(known: Post, new: Post) -> bool:
    edited = new.deleted or new.edited_at or known.edited_at or are_alike(known.body, new.body)
    return _may_be_one(known, new) and bool(edited and compare_times(known, new))


# How a post is found again, the surest way first: what to look it up by, and what a candidate must then show.
_WAYS: tuple[tuple[Callable[[Post], Hashable], Callable[[Post, Post], bool]], ...] = (
    (lambda post: post.id and (post.id, post.body), lambda _known, _new: True),
    (lambda post: post.id, _fits_id),
    (lambda post: post.body and (post.body, post.author, post.created_at, post.position), _may_be_one),
    (lambda post: post.body, _may_be_one),
    (lambda post: post.position is not None and (post.position,), _fits_position),
    (lambda post: post.author and post.created_at and (post.author, post.created_at), _fits_moment),
)


def is_same_post(known: Post, new: Post) -> bool:
    """Tell whether two records are versions of one post."""
    return any(key(new) and key(new) == key(known) and fits(known, new) for key, fits in _WAYS)


def is_older(new: Post, known: Post) -> bool:
    """Tell whether a version is from before an edit that the known one holds."""
    return (new.edited_at or datetime.min) < (known.edited_at or datetime.min)


def overlay(under: T, over: T) -> T:
    """Take each field from one record where it says something, and else from the other."""
    return type(over)(*(old if new is None or new == "" else new for old, new in zip(under, over, strict=True)))


def combine_versions(known: Post, new: Post) -> Post:
    """Join two versions of a post: a deletion wins, then the later edit, then the later import."""
    post = overlay(new, known) if is_older(new, known) else overlay(known, new)
    if known.created_at and _has_clock(known.created_at) and compare_times(known, new) is None:
        post = post._replace(created_at=known.created_at)
    return post._replace(body="", deleted=True) if known.deleted or new.deleted else post


def _rank_by_position(post: Post) -> Any:
    return post.position


def _rank_by_time(post: Post) -> Any:
    # An id that does not count upwards would shuffle the posts of a whole day.
    if post.created_at and post.id and (_has_clock(post.created_at) or _SERIAL_ID.fullmatch(post.id)):
        return post.created_at, len(post.id), post.id
    return post.created_at and (post.created_at, 0, "")


def _rank_by_id(post: Post) -> Any:
    return (len(post.id), post.id) if post.id and _SERIAL_ID.fullmatch(post.id) else None


def _list_rankings(posts: Sequence[Post]) -> list[list[Any]]:
    """Give each ranking that all the posts have a value for, the best first."""
    rankings = (list(map(rank, posts)) for rank in (_rank_by_position, _rank_by_time, _rank_by_id))
    return [ranks for ranks in rankings if None not in ranks]


def sort_posts(posts: Sequence[Post]) -> list[int]:
    """Order posts by position, or else by time, or else by id, or else as they stand. Give their indices."""
    rankings = _list_rankings(posts)
    return sorted(range(len(posts)), key=lambda at: rankings[0][at] if rankings else at)


def precedes(one: Post, other: Post) -> bool:
    """Tell whether a post is known to come before another."""
    return next((first < second for first, second in _list_rankings([one, other]) if first != second), False)


class Replies:
    """The replies of one thread, gathered from lists that may overlap."""

    def __init__(self) -> None:
        self._posts: list[Post] = []
        self._lists: list[list[int]] = []
        self._order: list[int] = []
        self._taken: set[int] = set()
        self._found: dict[tuple[int, Hashable], list[int]] = defaultdict(list)
        self._indexed = 0

    def add(self, posts: Sequence[Post], *, in_front: bool = False) -> None:
        """Add a list. Within one, a copy with an id is dropped, but two without may be "yes" said twice."""
        posts = list({post if post.id else number: post for number, post in enumerate(posts)}.values())
        matches, places = self._match(posts), []
        waiting: list[int] = []
        ahead: dict[int, list[int]] = {}
        for number, post in enumerate(posts):
            if (at := matches.get(number)) is None:
                waiting.append(at := len(self._posts))
                self._posts.append(post)
            else:
                self._posts[at] = combine_versions(self._posts[at], post)
                self._index(at)
                if waiting:
                    ahead[at], waiting = waiting, []
            places.append(at)
        # A new post stands before the next known one of its own list.
        if ahead:
            self._order = [at for known in self._order for at in (*ahead.get(known, ()), known)]
        start = 0 if in_front else len(self._order)
        self._order[start:start] = waiting
        self._lists.append(places)

    def take(self, opening: Post) -> Post | None:
        """Remove the reply that has turned out to be the opening post."""
        if not self._posts:
            return None
        at = self._match([opening]).get(0)
        if at is None and not opening.body:
            at = next((at for at in self._list_places()[:1] if is_body_of(opening, self._posts[at])), None)
        if at is None:
            return None
        self._taken.add(at)
        return self._posts[at]

    def list_posts(self) -> list[Post]:
        """List the replies that have text, in their order."""
        return [self._posts[at] for at in self._list_places()] if self._posts else []

    def _list_places(self) -> list[int]:
        """Keep the order of a list that holds all, or else sort by the first ranking that no list contradicts."""
        kept = {at for at in self._order if self._posts[at].body and at not in self._taken}
        lists = [[at for at in places if at in kept] for places in self._lists]
        if whole := next((places for places in reversed(lists) if len(places) == len(kept)), None):
            return whole
        order = [at for at in self._order if at in kept]
        for ranks in _list_rankings([self._posts[at] for at in order]):
            rank = dict(zip(order, ranks, strict=True))
            if all(rank[one] <= rank[other] for places in lists for one, other in pairwise(places)):
                return sorted(order, key=rank.__getitem__)
        return order

    def _match(self, posts: Sequence[Post]) -> dict[int, int]:
        """Pair each of some posts with the known one that it is a version of, if any."""
        for at in range(self._indexed, len(self._posts)):
            self._index(at)
        self._indexed = len(self._posts)
        matches: dict[int, int] = {}
        used = set(self._taken)
        for way, (key, fits) in enumerate(_WAYS if self._posts else ()):
            for number, post in enumerate(posts):
                if number not in matches and (candidates := self._found.get((way, key(post)))):
                    free = islice((at for at in candidates if at not in used), _MOST_CANDIDATES)
                    if (found := next((at for at in free if fits(self._posts[at], post)), None)) is not None:
                        matches[number] = found
                        used.add(found)
        return matches

    def _index(self, at: int) -> None:
        for way, (key, _) in enumerate(_WAYS):
            if value := key(self._posts[at]):
                self._found[way, value].append(at)


def is_body_of(opening: Post, post: Post) -> bool:
    """Tell whether a post from a table of posts is the text of an opening post that a table of threads left out."""
    shown = compare_authors(opening, post) or compare_times(opening, post)
    return not opening.body and _may_be_one(opening, post) and bool(shown) and not is_past_opening(post)


def is_reworded(known: Post, new: Post) -> bool:
    """Tell whether nothing but a small change of text sets two posts apart."""
    return _may_be_one(known, new) and are_alike(known.body, new.body)


def is_past_opening(post: Post) -> bool:
    """Tell whether a post's position is too high for an opening post, which forums number 0 or 1."""
    return (post.position or 0) > 1
