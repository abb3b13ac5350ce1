"""Turns a post or a question into sentences, clauses and the terms in them."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from core.files import load_lines
from core.parsing.directions import Directions, load_directions
from core.text.cues import Cues, Measure, load_cues, load_measures
from core.text.lexicon import Lexicon, Mention, load_lexicon
from core.text.privacy.context import PrivacyWords
from core.text.words import cut_words, fold, split_clauses, split_sentences

LONGEST_READ = 1000  # characters of one sentence: any longer has no pause at all, and is not prose
CUE_REACH = 80  # characters between a cue and the term that it is about

_NO_WORDS = re.compile(r"https?://\S+|www\.\S+|\[[^\[\]\s]{1,8}\]")  # links, and emoticons such as [图片]


@dataclass(frozen=True, slots=True)
class Clause:
    """Folded text between two pauses."""

    text: str
    mentions: tuple[Mention, ...]

    def before(self, mention: Mention) -> str:
        """Give the words that lead up to a mention."""
        return self.text[max(mention.start - CUE_REACH, 0) : mention.start]

    def after(self, mention: Mention) -> str:
        """Give the words that follow a mention."""
        return self.text[mention.end : mention.end + CUE_REACH]


@dataclass(frozen=True, slots=True)
class Sentence:
    """A sentence: its span in the raw text, and its folded text."""

    start: int
    end: int
    text: str
    clauses: tuple[Clause, ...]


def fold_sentences(raw: str) -> Iterator[tuple[int, int, str]]:
    """Give the start, the end and the folded words of each sentence of a text."""
    for start, end in split_sentences(raw):
        folded = fold(raw[start : min(end, start + LONGEST_READ)])
        yield start, end, _NO_WORDS.sub(" ", folded).replace("’", "'").strip()


@dataclass(frozen=True)
class Reader:
    """A home's word lists, and the reading of text with them."""

    lexicon: Lexicon
    cues: Cues
    stop_words: frozenset[str]
    measures: dict[str, Measure]
    directions: Directions
    privacy: PrivacyWords

    def read(self, raw: str) -> list[Sentence]:
        """Read a text's sentences."""
        sentences = []
        for start, end, text in fold_sentences(raw):
            if clauses := tuple(Clause(part, tuple(self.lexicon.find(part))) for part in split_clauses(text)):
                sentences.append(Sentence(start, end, text, clauses))
        return sentences

    def says(self, cue: str, folded: str) -> bool:
        """Tell whether a text holds a cue."""
        return self.cues[cue].search(folded) is not None

    def find_terms(self, folded: str) -> list[Mention]:
        """List the terms that a text names, or gives as a quantity with a direction."""
        return self.directions.apply(folded, self.lexicon.find(folded))

    def list_words(self, folded: str) -> list[str]:
        """List the words that carry meaning."""
        return [word for word in cut_words(folded) if word not in self.stop_words and not word.isdigit()]

    def list_concepts(self, clauses: Iterable[Clause]) -> list[str]:
        """List the words that carry meaning, with `#key` in the place of each lexicon term."""
        concepts = []
        for clause in clauses:
            at = 0
            for mention in clause.mentions:
                concepts += [*self.list_words(clause.text[at : mention.start]), f"#{mention.term.key}"]
                at = mention.end
            concepts += self.list_words(clause.text[at:])
        return concepts


def load_reader(home: Path | None = None) -> Reader:
    """Load the lexicon, cues, stop words and privacy words, with the operator's overlays."""
    stop_words = frozenset(word for line in load_lines("lexicon/stop_words.txt", home) for word in fold(line).split())
    lexicon = load_lexicon(home)
    directions, privacy = load_directions(lexicon, home), PrivacyWords(home, lexicon)
    return Reader(lexicon, load_cues(home), stop_words, load_measures(home), directions, privacy)
