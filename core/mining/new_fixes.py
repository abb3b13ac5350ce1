"""Fixes that the lexicon lacks, learned from what members say to replace or call broken."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from itertools import takewhile

import rjieba

from core.parsing.reader import Clause, Reader
from core.text.folding import HAN

LEARNED = "+"  # starts the key of a learned fix
FEWEST_THREADS = 3  # fewer may be one member's turn of phrase
SHORTEST_NAME_BYTES = 9  # three characters: shorter ones are mostly bare words such as 部件


def _trim_name(phrase: str, ends_at_cue: bool, reader: Reader) -> str:
    """Keep the words next to the cue that can be part of a name."""
    if not HAN.search(phrase):
        words = list(takewhile(lambda word: word not in reader.stop_words, phrase.split()))
        return " ".join(words) if len(words) > 1 else ""
    step = -1 if ends_at_cue else 1
    tagged = rjieba.tag(phrase)[::step]
    nouns = list(takewhile(lambda pair: pair[1][0] in "nvb" and pair[0] not in reader.stop_words, tagged))[::step]
    return "".join(word for word, _ in nouns) if nouns and nouns[-1][1].startswith("n") else ""


def find_new_fixes(clause: Clause, reader: Reader) -> Iterator[str]:
    """Find the keys of part names, in a clause, that hold no term of the lexicon."""
    for found in reader.cues["new_fix"].finditer(clause.text):
        group = found.lastindex or 0
        name = _trim_name(found[group], found.start(group) == found.start(), reader)
        if len(name.encode()) >= SHORTEST_NAME_BYTES and not reader.lexicon.find(name):
            yield LEARNED + name


def learn_fixes(threads: Iterable[Collection[str]]) -> frozenset[str]:
    """Keep the new fixes that several threads name."""
    counts = Counter(key for keys in threads for key in set(keys) if key.startswith(LEARNED))
    return frozenset(key for key, count in counts.items() if count >= FEWEST_THREADS)
