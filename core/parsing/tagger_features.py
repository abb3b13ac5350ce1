"""What the slot tagger sees of a text: its tokens, their shapes and their neighbours."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass

import rjieba

from core.text.folding import HAN

OUTSIDE = "O"
WINDOW = (-2, -1, 1, 2)
MAX_CHARACTERS, MAX_WORDS = 7, 3  # a longer slot has swallowed its neighbours

_TOKEN = re.compile(r"[a-z0-9]+(?:['’.][a-z0-9]+)*|\S")
_MOUTH_RADICAL = re.compile(r"[\u5410-\u56d7]")  # the characters that spell noises: 咯, 吱, 嗡


@dataclass(frozen=True, slots=True)
class Token:
    """A Chinese character, a Latin word or a mark. `grammar` is its shape, or its place in a word of some class."""

    text: str
    start: int
    end: int
    grammar: str
    word: str


def list_tokens(folded: str) -> list[Token]:
    """Cut a text into tokens."""
    words: dict[int, tuple[str, str]] = {}
    at = 0
    for word, word_class in rjieba.tag(folded) if HAN.search(folded) else ():
        places = "S" if len(word) == 1 else f"B{'M' * (len(word) - 2)}E"
        if HAN.search(word):
            words |= {at + offset: (place + word_class[:1], word) for offset, place in enumerate(places)}
        at += len(word)
    return [
        Token(found[0], *found.span(), *words.get(found.start(), (_describe_shape(found[0]), found[0])))
        for found in _TOKEN.finditer(folded)
    ]


def _describe_shape(text: str) -> str:
    if not re.sub("['’]", "", text).isalpha():
        return "number" if any(map(str.isdigit, text)) else "mark"
    return next((ending for ending in ("ing", "ed", "er", "or", "ly", "y", "s") if text.endswith(ending)), "word")


def is_phrase(tokens: Sequence[Token]) -> bool:
    """Tell whether some tokens could be a name: a few whole words, unbroken by marks."""
    return (
        len(tokens) <= (MAX_CHARACTERS if HAN.match(tokens[-1].text) else MAX_WORDS)
        and tokens[-1].end - tokens[0].start > 1
        and not tokens[0].grammar.startswith(("M", "E"))
        and not tokens[-1].grammar.startswith(("B", "M"))
        and all(token.grammar != "mark" for token in tokens)
    )


def describe_tokens(tokens: Sequence[Token], known: Sequence[str], masked: Collection[int] = ()) -> list[list[str]]:
    """List each token's features. `known` holds the lexicon's labels, and a `masked` token shows only its shape."""
    edge = ["|"] * max(WINDOW)
    texts = [*("?" if at in masked else token.text for at, token in enumerate(tokens)), *edge]
    grammar, labels = [*(token.grammar for token in tokens), *edge], [*known, *edge]
    kinds = sorted({label[2:] for label in known if label != OUTSIDE}) or ["none"]
    rows = []
    for at, token in enumerate(tokens):  # an index before the start wraps round to the edge
        row = [f"grammar={grammar[at]}", f"known={labels[at]}", *(f"elsewhere={kind}" for kind in kinds)]
        row += [f"text{step}={texts[at + step]}" for step in WINDOW]
        row += [f"grammar{step}={grammar[at + step]}/{grammar[at]}" for step in (-1, 1)]
        row += [f"known{step}={labels[at + step]}" for step in WINDOW]
        row += [f"before={texts[at - 2]} {texts[at - 1]}", f"after={texts[at + 1]} {texts[at + 2]}"]
        if at not in masked:
            row += [
                f"text={token.text}",
                f"word={token.word}",
                f"ending={token.word[-3:] if token.word.isascii() else token.word[-1]}",
            ]
            row += [f"left={texts[at - 1]} {token.text}", f"right={token.text} {texts[at + 1]}"]
        if _MOUTH_RADICAL.match(token.text):
            row.append("noise")
        if any(0 <= at + step < len(tokens) and tokens[at + step].text == token.text for step in WINDOW):
            row.append("echo")
        rows.append([feature for feature in row if not feature.endswith("=?")])
    return rows
