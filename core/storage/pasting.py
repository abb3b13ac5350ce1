"""Finding the posts that an agent pasted into a reply, where no citation records them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping

from core.threads import Thread

RUN_BYTES = 24  # eight Chinese characters or some five English words, which two writers seldom share by chance


def find_pasted(texts: Mapping[int, str], threads: Iterable[Thread]) -> set[int]:
    """Give the keys of the texts that share a run of words with a post of some threads."""
    holders: defaultdict[bytes, set[int]] = defaultdict(set)
    for key, text in texts.items():
        for run in _list_runs(text):
            holders[run].add(key)
    posts = (post for thread in threads for post in (thread.title, thread.body, *(r.body for r in thread.replies)))
    return {key for post in posts for run in _list_runs(post) for key in holders.get(run, ())}


def _list_runs(text: str) -> Iterator[bytes]:
    packed = "".join(text.split()).encode(errors="surrogatepass")
    return (packed[start : start + RUN_BYTES] for start in range(len(packed) - RUN_BYTES + 1))
