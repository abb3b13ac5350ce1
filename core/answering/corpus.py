"""One build with its database: which rows a question may use, and their threads, masked."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import count

from core.cars import load_car_finder
from core.index.notes import Numbers
from core.parsing.parser import Parser
from core.parsing.reader import load_reader
from core.parsing.tagger import load_tagger
from core.settings import Settings
from core.storage import Store, open_store
from core.storage.store import read_excerpts
from core.text.privacy.threads import MaskedPost, MaskedThread, mask_car, mask_thread
from core.threads import ThreadKey

POSTS_A_READ = 32  # a few pages of a chat


def make_parser(settings: Settings, store: Store) -> Parser:
    """Make a parser that also knows the cars of a store."""
    cars = load_car_finder(settings.home, store.list_catalogue(), map(mask_car, store.list_car_values()))
    reader = load_reader(settings.home)
    return Parser(reader, cars, load_tagger(settings, reader.lexicon))


def load_parser(settings: Settings) -> Parser:
    """Load the parser of a home."""
    return make_parser(settings, open_store(settings))


def read_masked(
    store: Store, keys: Iterable[ThreadKey], numbers: Collection[int] | None = None
) -> dict[ThreadKey, MaskedThread]:
    """Read those of some threads that are stored, with all their replies or with those of some numbers."""
    if numbers is None:
        return {key: mask_thread(thread) for key, thread in store.read_threads(keys).items()}
    return {key: mask_thread(*excerpt) for key, excerpt in read_excerpts(store, keys, numbers).items()}


def iter_replies(store: Store, key: ThreadKey) -> Iterator[MaskedPost]:
    """Read a thread's replies in order, no further than they are used."""
    for start in count(1, POSTS_A_READ):
        thread = read_masked(store, [key], range(start, start + POSTS_A_READ)).get(key)
        if not thread or not thread.replies:
            return
        yield from thread.replies


class PostFinder:
    """Reads the posts that an index names, in one revision of the database."""

    def __init__(self, store: Store) -> None:
        self._store, self._moved = store, dict[ThreadKey, Numbers]()

    def read(self, key: ThreadKey, wanted: Mapping[str, int]) -> MaskedThread | None:
        """Read a thread with those of some posts that it still holds. `wanted` has their numbers at the build."""
        numbers = self._moved.get(key, wanted)
        present = wanted.keys() & numbers.keys()
        thread = read_masked(self._store, [key], {numbers[post] for post in present}).get(key)
        if not thread or key in self._moved or present <= {post.post_id for post in thread.posts}:
            return thread
        self.number_posts(key)
        return self.read(key, wanted)

    def number_posts(self, key: ThreadKey) -> Numbers:
        """Find where a thread's posts stand now, as an import or a forgetting moves them. It reads them all, once."""
        if key not in self._moved:
            thread = self._store.read_threads([key]).get(key)
            posts = sorted(enumerate(thread.posts if thread else ()), key=lambda pair: pair[1].accepted)
            self._moved[key] = {thread.identify_post(post): number for number, post in posts} if thread else {}
        return self._moved[key]
