"""A source thread: its link if it has one, and its stored posts."""

from collections.abc import Iterator

from actions.replies import Post
from actions.screens.page import Screen, ViewPage, write_date
from core.answers import Source
from core.text.folding import detect_language
from core.threads import Thread

# With its heading and notices, a page stays inside Telegram's 4,096 UTF-16 units even if it is all emoji.
CHARACTERS_A_PAGE = 1500
POSTS_A_PAGE = 8


def draw_thread(page: ViewPage) -> Screen:
    """Show a page of a thread."""
    thread = page.view.thread and page.desk.engine.read_thread(page.view.thread)
    pages = _split_pages(list(_list_posts(page, thread))) if thread else []
    if not thread or page.view.page >= len(pages):
        return page.expire()
    unstored = max((thread.reply_count or 0) - len(thread.replies), 0)
    source = Source(thread.key, thread.title, thread.url, thread.car, detect_language(thread.title), unstored)
    page.add_notices(of_scope=False)
    page.blocks += [page.cite(source, date=thread.created_at), *pages[page.view.page]]
    if page.view.page + 1 < len(pages):
        page.offer_more("read_on")
    elif unstored:
        page.add_notice("more_on_forum", count=unstored)
    elif not thread.replies:
        page.add_text("no_replies" if thread.reply_count == 0 else "no_stored_replies", "hint")
    return page.close()


def _list_posts(page: ViewPage, thread: Thread) -> Iterator[Post]:
    posts = [(page.say("by_asker"), thread.body)]
    for reply in thread.replies:
        by_asker = reply.shares_author(thread.opening)
        notes = (
            page.say("by_asker" if by_asker else "by_member"),
            write_date(reply.created_at),
            page.say("accepted") if reply.accepted else None,
        )
        posts.append((" · ".join(filter(None, notes)), reply.body))
    for caption, body in posts:
        for start in range(0, len(body.strip()), CHARACTERS_A_PAGE):
            yield Post(caption=caption, text=body.strip()[start : start + CHARACTERS_A_PAGE])


def _split_pages(posts: list[Post]) -> list[list[Post]]:
    pages: list[list[Post]] = [[]]
    for post in posts:
        last = pages[-1]
        if len(last) == POSTS_A_PAGE or sum(len(each.text) for each in (*last, post)) > CHARACTERS_A_PAGE:
            pages.append([])
        pages[-1].append(post)
    return pages
