"""From a quote's id back to its post, and from a thread to its car and to how it ended."""

from collections import ChainMap
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from core.answering.findings import Finding, Hit, list_findings
from core.answering.snapshot import Snapshot
from core.car import Car
from core.index.notes import Digest
from core.language import Language
from core.mining.posts import read_priced_posts, read_prices
from core.parsing.reader import Reader
from core.text.privacy.threads import MaskedPost, MaskedThread
from core.threads import ThreadKey, make_id

LONGEST_WHOLE_POST = 400  # characters; of a longer one, only the sentences that confirm are shown


@dataclass(frozen=True, slots=True)
class Quoted:
    """The post behind a quote. `id` is the one that hides it: the post's, or for a price that sentence's own."""

    id: str
    post: MaskedPost
    sentences: tuple[str, ...]  # none, if the post gave no element


def recall_findings(snapshot: Snapshot, threads: Collection[ThreadKey], language: Language) -> list[Finding]:
    """List the elements of those of some threads that are stored and built, hidden ones too."""
    return _list_all(snapshot.read_rows(snapshot.index.find_rows(threads), language))


def _list_all(hits: Iterable[Hit]) -> list[Finding]:
    return [finding for hit in hits for finding in list_findings(hit, (), (*hit.notes.elements, *hit.notes.statements))]


def _trace_post(thread: MaskedThread, findings: Sequence[Finding], quote_id: str) -> Quoted | None:
    post_id = next((finding.element.post for finding in findings if finding.id == quote_id), quote_id)
    post = next((post for post in thread.posts if post.post_id == post_id), None)
    quotes = (quote for finding in findings if finding.element.post == post_id for quote in finding.quotes)
    return Quoted(post_id, post, tuple(dict.fromkeys(quotes))) if post else None


def _trace_price(thread: MaskedThread, reader: Reader, quote_id: str) -> Quoted | None:
    for post in read_priced_posts(thread, reader):
        for sentence, _ in read_prices(post, reader):
            if make_id(*thread.key, sentence) == quote_id:
                return Quoted(quote_id, next(p for p in thread.posts if p.post_id == post.id), (sentence,))
    return None


def _trace_in_long(snapshot: Snapshot, key: ThreadKey, digest: Digest, quote_id: str) -> Quoted | None:
    """Look beyond the posts that vote: among those with a price, and then for any post of that id."""
    finder = snapshot.cases.post_finder
    thread = finder.read(key, ChainMap(*digest.prices.values()))
    if thread and (quoted := _trace_price(thread, snapshot.parser.reader, quote_id)):
        return quoted
    numbers = finder.number_posts(key)
    thread = finder.read(key, {quote_id: numbers[quote_id]}) if quote_id in numbers else None
    return _trace_post(thread, (), quote_id) if thread else None


def recall_quote(snapshot: Snapshot, key: ThreadKey, quote_id: str) -> Quoted | None:
    """Find the post that the id of an element, a passage or a price stands for, unless it is forgotten or edited."""
    hits = snapshot.read_rows(snapshot.index.find_rows([key]), "en")
    if not (thread := hits[0].thread if hits else snapshot.read_thread(key)):
        return None
    quoted = _trace_post(thread, _list_all(hits), quote_id) or _trace_price(thread, snapshot.parser.reader, quote_id)
    digest = snapshot.index.read_digest(hits[0].row) if hits and not quoted else None
    return _trace_in_long(snapshot, key, digest, quote_id) if digest else quoted


def find_thread_cars(snapshot: Snapshot, threads: Collection[ThreadKey]) -> dict[ThreadKey, Car | None]:
    """Find the cars of those of some threads that have one."""
    index = snapshot.index
    rows, keys = index.find_rows(threads), index.list_values("car")
    places = zip(index.name_threads(rows), index.rows["car"][rows], strict=True)
    return {thread: snapshot.parser.cars.get(keys[place]) for thread, place in places if place >= 0}


@dataclass(frozen=True, slots=True)
class Ending:
    """The post in which a thread's asker says what fixed it. `fixes` names that, as a bare "it worked" does not."""

    post: MaskedPost
    text: str
    fixes: tuple[str, ...]


def read_ending(snapshot: Snapshot, key: ThreadKey, language: Language) -> tuple[bool, Ending | None]:
    """Tell whether a thread is solved, and give its asker's last confirming post that is stored and not hidden."""
    rows = snapshot.index.find_rows([key])
    is_solved = any(element.is_outcome for notes in snapshot.index.read_notes(rows) for element in notes.elements)
    if not (hits := snapshot.read_rows(rows, language) if is_solved else []):
        return False, None
    reports = [f for f in list_findings(hits[0], snapshot.curation.hidden) if f.element.is_outcome]
    if not reports:
        return True, None
    post = max((report.post for report in reports), key=lambda post: post.number)
    own, lexicon = [report for report in reports if report.post == post], snapshot.lexicon
    # An opening post is mostly the question, and follows at once.
    is_whole = post.number > 0 and len(post.body) <= LONGEST_WHOLE_POST
    text = post.body if is_whole else " … ".join(dict.fromkeys(quote for report in own for quote in report.quotes))
    fixes = (lexicon.label(report.fix, language) for report in own if report.fix and report.fix in lexicon.terms)
    return True, Ending(post, text.strip(), tuple(dict.fromkeys(fixes)))
