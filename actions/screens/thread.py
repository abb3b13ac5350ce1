"""A source thread: its link if it has one, and its stored posts."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice

from actions.replies import Post
from actions.screens.page import Screen, ViewPage, shorten, write_date
from core.answers import Source
from core.engine import Ending, read_ending
from core.language import detect_language
from core.threads import Reply, Thread

# With its heading and notices, a page stays inside Telegram's 4,096 UTF-16 units even if it is all emoji.
CHARACTERS_A_PAGE = 1500
POSTS_A_PAGE = 8


def draw_thread(page: ViewPage) -> Screen:
    """Show a page of a thread. A solved one starts with how it ended."""
    if not (thread := page.view.thread and page.snapshot.read_thread(page.view.thread, numbers=())):
        return page.expire()
    solved, ending = read_ending(page.snapshot, thread.key, page.language)
    in_order = _list_posts(page, thread, page.snapshot.iter_replies(thread.key))
    posts = chain([_show_ending(page, ending)] if ending else [], in_order)
    if not (pages := list(islice(_split_pages(posts), page.view.page, page.view.page + 2))):
        return page.expire()
    unstored = thread.unstored_replies
    source = Source(thread.key, thread.title, thread.url, thread.car, detect_language(thread.title), unstored, solved)
    page.add_notices(of_scope=False)
    page.blocks += [page.cite(source, date=thread.created_at), *pages[0]]
    if len(pages) > 1:
        page.offer_more("read_on")
    elif unstored:
        page.add_notice("more_on_forum", count=unstored)
    elif not thread.stored_replies:
        page.add_text("no_replies" if thread.reply_count == 0 else "no_stored_replies", "hint")
    return page.close()


def _show_ending(page: ViewPage, ending: Ending) -> Post:
    label = page.say("ending_named" if ending.fixes else "ending", labels=page.say("name_joint").join(ending.fixes))
    caption = " · ".join(filter(None, (label, write_date(ending.post.created_at))))
    return Post(caption=caption, text=shorten(ending.text, CHARACTERS_A_PAGE), ending=True)


def _cut_post(caption: str, body: str) -> Iterator[Post]:
    for start in range(0, len(body), CHARACTERS_A_PAGE):
        yield Post(caption=caption, text=body[start : start + CHARACTERS_A_PAGE])


def _list_posts(page: ViewPage, thread: Thread, replies: Iterable[Reply]) -> Iterator[Post]:
    yield from _cut_post(page.say("by_asker"), thread.body.strip())
    for reply in replies:
        notes = (
            page.say("by_asker" if reply.shares_author(thread.opening) else "by_member"),
            write_date(reply.created_at),
            page.say("accepted") if reply.accepted else None,
        )
        yield from _cut_post(" · ".join(filter(None, notes)), reply.body.strip())


def _split_pages(posts: Iterable[Post]) -> Iterator[list[Post]]:
    page: list[Post] = []
    for post in posts:
        if len(page) == POSTS_A_PAGE or sum(len(each.text) for each in (*page, post)) > CHARACTERS_A_PAGE:
            yield page
            page = []
        page.append(post)
    yield page
