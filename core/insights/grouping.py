"""Which of many questions ask the same, by their embeddings and the terms that they name."""

import hashlib
import math
import threading
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from cachetools import LRUCache

from core.answering.meaning import rate_subject
from core.answering.snapshot import Snapshot
from core.classifying.heads import whiten
from core.language import LANGUAGES, Language
from core.query import Query
from core.text.encoder import Vectors, load_encoder
from core.text.lexicon import Lexicon

LEAST_LIKENESS = 0.5  # chosen on benchmarks/gaps_tuning.txt, as is the next
SHARED_TERMS = 0.3  # what naming all the same terms adds to the cosine
MOST_COMPARED = 5  # of the nearest groups
EMBEDDED_LENGTH = 160  # characters: a question's start says what it is about
ROWS_AT_ONCE = 256  # of the table of cosines, which bounds its memory
KEPT_READINGS = 40_000  # about 2 kB each

# Two questions differ if both name one of these, and have none that is the same or a kind of the other's.
_DECIDING = (("part",), ("symptom", "aspect"))


@dataclass(frozen=True, slots=True)
class Reading:
    """What a question is compared by, which holds none of its own words. It has no vector without an encoder."""

    language: Language
    terms: frozenset[str]
    codes: frozenset[str]
    vector: Vectors | None
    is_chatter: bool


_readings: LRUCache[bytes, Reading] = LRUCache(KEPT_READINGS)
_lock = threading.Lock()


def _read(snapshot: Snapshot, queries: Sequence[Query]) -> Iterator[Reading]:
    texts = [query.rest[:EMBEDDED_LENGTH] for query in queries]
    vectors = load_encoder(snapshot.encoder).encode(texts) if snapshot.encoder else [None] * len(texts)
    for query, vector in zip(queries, vectors, strict=True):
        terms = frozenset(slot.key for slot in query.slots if slot.key in snapshot.lexicon.terms)
        odds = rate_subject(query, snapshot.index, snapshot.parser.reader, vector is not None, vector)
        # A gap that is wrongly set aside is never answered: a term outweighs the embedding, and a part any sign.
        is_foreign = odds == -math.inf or (not (terms or query.codes) and (odds < 0 or vector is None))
        is_chatter = is_foreign and not query.list_keys("part")
        spread = snapshot.index.vocabulary.spreads[LANGUAGES.index(query.language)][0]
        whitened = whiten(vector, spread) if vector is not None and query.words else None
        yield Reading(query.language, terms, frozenset(query.codes), whitened, is_chatter)


def read_questions(snapshot: Snapshot, texts: Sequence[str], most_new: int) -> dict[str, Reading]:
    """Read some texts, in their order. Of those that this build has not read before, only the first are read."""
    keys = {text: hashlib.sha256(f"{snapshot.build_id} {text}".encode(errors="replace")).digest() for text in texts}
    with _lock:
        known = {text: _readings[key] for text, key in keys.items() if key in _readings}
    if new := [text for text in keys if text not in known][:most_new]:
        queries = [snapshot.parser.parse(snapshot.mask(text)) for text in new]
        known.update(zip(new, _read(snapshot, queries), strict=True))
        with _lock:
            _readings.update({keys[text]: known[text] for text in new})
    return {text: known[text] for text in keys if text in known}


def _liken(first: Reading, second: Reading, cosine: float, lexicon: Lexicon) -> float:
    """Add the share of terms in common to the cosine, or give 0 for another part, symptom or aspect."""
    for kinds in _DECIDING:
        own, other = ([key for key in each.terms if lexicon.terms[key].kind in kinds] for each in (first, second))
        if own and other and not any(lexicon.are_kin(one, two) for one in own for two in other):
            return 0
    named, others = first.terms | first.codes, second.terms | second.codes
    return cosine + SHARED_TERMS * len(named & others) / (len(named | others) or 1)


def _find_leaders(readings: Sequence[Reading], lexicon: Lexicon) -> Iterator[int]:
    """Give each reading the likest earlier one that leads a group, or else itself, so that no chain drifts."""
    vectors, leads = np.array([each.vector for each in readings]), np.zeros(len(readings), bool)
    for start in range(0, len(readings), ROWS_AT_ONCE):
        end = start + ROWS_AT_ONCE
        for at, cosines in enumerate(vectors[start:end] @ vectors[:end].T, start):
            near = np.flatnonzero(leads[:end] & (cosines >= LEAST_LIKENESS - SHARED_TERMS))
            near = near[np.argsort(-cosines[near], kind="stable")[:MOST_COMPARED]].tolist()
            rated = ((_liken(readings[at], readings[each], float(cosines[each]), lexicon), each) for each in near)
            likeness, leader = max(rated, default=(0, at))
            leads[at] = likeness < LEAST_LIKENESS
            yield at if leads[at] else leader


def group_questions(readings: Mapping[str, Reading], lexicon: Lexicon) -> dict[str, str]:
    """Map each text to the first of its group. A group has one language and one set of fault codes."""
    pools: defaultdict[tuple[Language, frozenset[str], bool], list[str]] = defaultdict(list)
    leaders = {text: text for text in readings}
    for text, reading in readings.items():
        if reading.vector is not None:
            pools[reading.language, reading.codes, reading.is_chatter].append(text)
    for texts in pools.values():
        places = _find_leaders([readings[text] for text in texts], lexicon)
        leaders.update(zip(texts, (texts[place] for place in places), strict=True))
    return leaders
