"""The drafts of one thread, laid over what is stored of it, post by post and field by field."""

from dataclasses import dataclass, field

from core.importing.drafts import Draft, Heading, Post, draft_stored
from core.importing.posts import (
    Replies,
    are_alike,
    combine_versions,
    compare_authors,
    compare_times,
    is_body_of,
    is_older,
    is_past_opening,
    is_reworded,
    is_same_post,
    overlay,
    precedes,
)
from core.importing.records import Extent, ImportReport, Keying
from core.threads import Reply, Thread, ThreadKey, make_title


def merge_drafts(stored: Thread | None, drafts: list[Draft], report: ImportReport, replace: bool) -> Thread | None:
    """Build a thread from all that is known of it, or give None if it is deleted or has only replies."""
    if any(draft.extent is Extent.GONE for draft in drafts):
        # A chain that has joined another thread has only moved.
        _skip_drafts([draft for draft in drafts if draft.keying is not Keying.CHAINED], "deleted", report)
        return None
    if not stored and all(draft.extent is Extent.REPLIES for draft in drafts):
        _skip_drafts(drafts, "its thread is neither in this import nor stored", report)
        return None
    merger = _Merger()
    if stored:
        merger.add(draft_stored(stored))
    openings = [draft for draft in drafts if draft.opening]
    # Openings go first, so that a table of posts can be told from the question that it belongs to.
    for draft in (*openings, *(draft for draft in drafts if not draft.opening)):
        if replace and draft.opening:
            merger.clear(
                replies=draft.extent is Extent.WHOLE or (draft.extent is Extent.POSTS and draft.posts[1:] != ())
            )
        merger.add(draft)
    for draft in openings[:-1]:
        if draft.extent is not Extent.POSTS and not draft.posts[1:] and draft.place.file == openings[-1].place.file:
            report.skip(draft.place, "its id comes again later")
    return merger.build(drafts[0].key, any(draft.keying is Keying.CHAINED for draft in drafts))


def _skip_drafts(drafts: list[Draft], reason: str, report: ImportReport) -> None:
    for draft in drafts:
        if draft.opening or draft.extent is Extent.GONE:
            report.skip(draft.place, reason)
        for post in draft.posts[bool(draft.opening) :]:
            if post.body:
                report.skip(draft.place, reason, "reply")


@dataclass(slots=True)
class _Merger:
    heading: Heading = field(default_factory=Heading)
    opening: Post | None = None
    replies: Replies = field(default_factory=Replies)

    def clear(self, *, replies: bool) -> None:
        """Drop what is known of the thread's opening post, and maybe its replies."""
        self.heading, self.opening = Heading(), None
        self.replies = Replies() if replies else self.replies

    def add(self, draft: Draft) -> None:
        """Lay a draft over what is known. Only one that holds the newest opening post may change the heading."""
        posts, known, leads = list(draft.posts), self.opening, False
        at = self._find_opening(draft, known) if known else None
        if known and at is not None:
            leads = draft.opening is not None and not is_older(posts[at], known)
            self.opening = posts[at] = combine_versions(known, posts[at])
            # A table may list posts that come before the one that was taken to open the thread.
            if at and draft.extent is Extent.POSTS:
                self.opening = posts[0]
            posts.pop(0 if draft.opening and (not at or draft.extent is Extent.POSTS) else at)
        elif (first := draft.opening) and (not known or _displaces(draft, first, known)):
            twin = self.replies.take(first)
            self.opening, leads = combine_versions(twin, first) if twin else first, True
            posts.pop(0)
            if known:
                self.replies.add([known], in_front=True)
        self.heading = overlay(self.heading, draft.heading) if leads else overlay(draft.heading, self.heading)
        if posts:
            self.replies.add(posts)

    @staticmethod
    def _find_opening(draft: Draft, known: Post) -> int | None:
        """Find the post of a draft that is a version of the known opening post."""
        if draft.extent in (Extent.WHOLE, Extent.OPENING) and not _is_another_post(known, draft.posts[0]):
            return 0
        # A reply may repeat the question word for word, so in a list of replies only an id or a time counts.
        for at, post in enumerate(draft.posts):
            is_marked = draft.extent in (Extent.POSTS, Extent.LATER_POSTS) or post.id or post.created_at
            if is_marked and is_same_post(known, post):
                return at
        if draft.extent in (Extent.POSTS, Extent.LATER_POSTS) and draft.posts and not known.body and not known.id:
            first = draft.posts[0]
            unopposed = False not in (compare_authors(known, first), compare_times(known, first))
            if is_body_of(known, first) or (draft.opening and unopposed):
                return 0
        # A lone row with no id or position of its own may be from a table of threads.
        if draft.extent is Extent.POSTS and len(draft.posts) == 1 and is_reworded(known, draft.posts[0]):
            return 0
        return None

    def build(self, key: ThreadKey, is_chain: bool) -> Thread | None:
        """Make the thread. Until its opening post is known, its earliest reply stands in."""
        heading, first, posts = self.heading, self.opening, self.replies.list_posts()
        if orphaned := not (first and (first.body or heading.title)):
            first = posts.pop(0) if posts else None
        elif is_chain:  # where the thread's id is its opening post's
            posts = [post._replace(reply_to=None) if post.reply_to == key.id else post for post in posts]
        if not first:
            return None
        return Thread(
            id=key.id,
            title=heading.title or make_title(first.body),
            source=key.source,
            body=first.body,
            car=heading.car,
            author=first.author,
            created_at=first.created_at,
            url=heading.url,
            is_question=heading.is_question,
            score=first.score,
            reply_count=heading.reply_count,
            author_id=first.author_id,
            edited_at=first.edited_at,
            post_id=first.id,
            position=first.position,
            orphaned=orphaned,
            reply_to=first.reply_to,
            accepted=bool(first.accepted),
            replies=tuple(map(_make_reply, posts)),
        )


def _make_reply(post: Post) -> Reply:
    return Reply(*post[:5], bool(post.accepted), *post[6:10])


def _is_another_post(known: Post, opening: Post) -> bool:
    """Tell whether what was taken for the opening post is not the one that a record calls so."""
    if is_past_opening(known) and known.position != opening.position and known.body != opening.body:
        return True
    if not (known.body and opening.body) or are_alike(known.body, opening.body) or compare_times(known, opening):
        return False
    return compare_authors(known, opening) is False or (known.id is not None and precedes(opening, known))


def _displaces(draft: Draft, first: Post, known: Post) -> bool:
    """Tell whether a draft's first post opens the thread in the place of another."""
    if draft.extent is Extent.POSTS:
        return precedes(first, known)
    return not precedes(known, first) and (
        precedes(first, known) or is_past_opening(known) or draft.extent is Extent.WHOLE or known.id is not None
    )


def find_version(old: Thread, number: int, new: Thread) -> Reply | None:
    """Find what an import has made of one post of a stored thread."""
    known = draft_stored(old).posts[number]
    versions = zip(draft_stored(new).posts, new.posts, strict=True)
    return next((reply for post, reply in versions if is_same_post(known, post)), None if number else new.opening)
