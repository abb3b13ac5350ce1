"""The digest of a long thread: the few of its posts that a question reads, chosen once by the build."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import datetime
from itertools import chain, islice

from core.index.notes import Digest, Element, Numbers
from core.mining.posts import MOST_PRICES, Post, read_priced_posts, read_prices
from core.mining.stances import REPORTS
from core.parsing.reader import Reader
from core.text.privacy.threads import MaskedPost, MaskedThread

MOST_POSTS = 200  # a thread with no more replies is read whole, and of a longer one this many vote
REPLIES_LENGTH = 2000  # characters of a thread's first replies, in which a question's n-grams are looked for
REPORT_WEIGHT = 3  # times the places of a guess: reports of a repair add up, while guesses share one vote
KEPT_PRICES = 2 * MOST_PRICES  # posts for each fix: some may be hidden later


def _rank_voters(elements: Sequence[Element], posts: Mapping[str, MaskedPost]) -> Iterator[str]:
    """Order posts so that any first few speak for the thread.

    Each stance on each fix gets places by how many posts take it, and fills them with its best. A report of a repair
    outweighs any number of guesses, so the best of each kind comes before all else.
    """
    groups: dict[tuple[str | None, str], list[Element]] = defaultdict(list)
    for element in elements:
        groups[element.fix, element.stance].append(element)
    claims = []
    for (_, stance), group in groups.items():
        group.sort(key=lambda e: (not posts[e.post].accepted, -(posts[e.post].score or 0), -e.worth))
        weight = math.log1p(len(group)) * (REPORT_WEIGHT if stance in REPORTS else 1)
        for place, element in enumerate(group[:MOST_POSTS]):
            leads = not place and (stance in REPORTS or posts[element.post].accepted)
            claims.append((not leads, -weight / (place + 1), element.post))
    return iter(dict.fromkeys(post for *_, post in sorted(claims)))


def _list_first(thread: MaskedThread) -> Iterator[str]:
    length = 0
    for reply in thread.replies:
        if reply.body and length < REPLIES_LENGTH:
            length += len(reply.body) + 1
            yield reply.post_id


def _choose_priced(posts: Iterable[Post], reader: Reader) -> dict[str, list[str]]:
    """List, for each fix, the newest posts that say what it cost."""
    priced: dict[str, dict[str, None]] = defaultdict(dict)
    for post in sorted(posts, key=lambda post: post.reply.created_at or datetime.min, reverse=True):
        for fix in sorted({fix for _, fixes in read_prices(post, reader) for fix in fixes}):
            priced[fix][post.id] = None
    return {fix: list(islice(own, KEPT_PRICES)) for fix, own in priced.items()}


def make_digest(
    thread: MaskedThread, elements: Sequence[Element], statements: Sequence[Element], reader: Reader
) -> Digest:
    """Choose what a question reads of a thread."""
    posts = {post.post_id: post for post in sorted(thread.posts, key=lambda post: post.accepted)}
    voters = {statement.post for statement in statements} | set(islice(_rank_voters(elements, posts), MOST_POSTS))

    def number(ids: Iterable[str]) -> Numbers:
        return {post: posts[post].number for post in ids}

    return Digest(
        elements=tuple(element for element in elements if element.post in voters),
        posts=number(chain(_list_first(thread), sorted(voters))),
        prices={fix: number(own) for fix, own in _choose_priced(read_priced_posts(thread, reader), reader).items()},
    )
