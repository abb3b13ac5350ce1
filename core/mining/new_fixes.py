"""Fixes that the lexicon lacks, learned from what members say to replace or call broken."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from itertools import takewhile

from core.parsing.reader import Clause, Reader
from core.text.folding import HAN
from core.text.words import cut_words

LEARNED = "+"  # starts the key of a learned fix
FEWEST_THREADS = 2  # one may be a slip of the pen
SHORTEST_NAME_BYTES = 9  # three characters: shorter ones are mostly bare words such as 盖板


def _trim_name(phrase: str, ends_at_cue: bool, reader: Reader) -> str:
    """Keep the words next to the cue, as far as the last that is the noun of a part."""
    step = -1 if ends_at_cue else 1
    words = list(takewhile(lambda word: word not in reader.stop_words, cut_words(phrase)[::step]))[::step]
    chinese = HAN.search(phrase)
    names = (("" if chinese else " ").join(words[:end]) for end in range(len(words), 0 if chinese else 1, -1))
    return next((name for name in names if reader.says("part_noun", name)), "")


def find_new_fixes(clause: Clause, reader: Reader) -> Iterator[str]:
    """Find the keys of the part names in a clause of which the lexicon knows no more than a word like "sensor"."""
    for found in reader.cues["new_fix"].finditer(clause.text):
        group = found.lastindex or 0
        name = _trim_name(found[group], found.start(group) == found.start(), reader)
        known = reader.lexicon.find(name)
        if len(name.encode()) >= SHORTEST_NAME_BYTES and all(m.term.broad and m.start for m in known):
            yield LEARNED + name.removesuffix("s")


def learn_fixes(threads: Iterable[Collection[str]]) -> frozenset[str]:
    """Keep the new fixes that several threads name."""
    counts = Counter(key for keys in threads for key in set(keys) if key.startswith(LEARNED))
    return frozenset(key for key, count in counts.items() if count >= FEWEST_THREADS)
