"""A conditional random field that tags the parts, symptoms and conditions that the lexicon lacks (paper §3.2)."""

import hashlib
import random
import re
import tempfile
import threading
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean
from typing import Literal, cast, get_args

import pycrfsuite
import rjieba

from core.errors import CarloreError
from core.files import load_lines
from core.language import HAN
from core.settings import Settings
from core.text.dictionaries import count_chinese, rate_english
from core.text.lexicon import Lexicon, Mention
from core.text.words import fold

SlotKind = Literal["part", "symptom", "condition"]
SLOT_KINDS: tuple[SlotKind, ...] = get_args(SlotKind)

OUTSIDE = "O"
PLAIN = "plain"  # marks a word that stands where a slot might, and is none
WINDOW = (-2, -1, 1, 2)
MAX_CHARACTERS, MAX_WORDS = 7, 3  # a longer slot has swallowed its neighbours

COPIES = 8  # of each marked sentence, with other names swapped in
SWAP_SHARE = 0.6  # of a copy's slots get another name
UNKNOWN_SHARE = 0.65  # of slots are hidden from the lexicon, since those are the ones that the tagger is for
MASK_SHARE = 0.3  # of tokens show only their shape, so that context must decide
MIN_CONFIDENCE = 0.75  # a wrong slot misleads the search, while a missed one is still searched as plain words
ROLE_COUNTS = (2, 6)  # of terms: a name from the lexicon would give itself away at one
TRAINING = {"c1": 0.05, "c2": 0.1, "max_iterations": 60}
# The classifiers' examples show the tagger what ordinary forum words look like.
PLAIN_FILES = (
    "slots/off_topic",
    "question/other",
    "intent/other",
    "intent/compare",
    "intent/recommend",
    "intent/opinion",
    "intent/attribute",
    "sentiment/neutral",
    "sentiment/positive",
    "question/question",
    "kind/fact",
    "kind/howto",
    "kind/model_fact",
    "kind/model_howto",
    "kind/opinion",
)

_TOKEN = re.compile(r"[a-z0-9]+(?:['’.][a-z0-9]+)*|\S")
_MOUTH_RADICAL = re.compile(r"[\u5410-\u56d7]")  # the characters that spell noises: 咯, 吱, 嗡
_MARKUP = re.compile(rf"\[({'|'.join((*SLOT_KINDS, PLAIN))}) ([^\[\]]+)\]")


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


class Glossary:
    """What is known of a word without training: how common it is, and where it stands in the lexicon's names."""

    def __init__(self, lexicon: Lexicon, stop_words: Collection[str]) -> None:
        self._stop_words = stop_words
        terms: dict[tuple[str, str], set[str]] = defaultdict(set)
        for name, term in lexicon.names.items():
            if term and term.kind in SLOT_KINDS:
                *leading, last = _TOKEN.findall(name)
                terms[last, f"ends_{term.kind}"].add(term.key)
                for text in leading:
                    terms[text, f"in_{term.kind}"].add(term.key)
        self._roles: dict[str, list[str]] = defaultdict(list)
        for (text, role), keys in terms.items():
            self._roles[text] += [f"{role}>={least}" for least in ROLE_COUNTS if len(keys) >= least]

    def list_roles(self, token: Token) -> list[str]:
        """List the places that a token has in the names of several terms."""
        return self._roles.get(token.text, [])

    def classify(self, token: Token) -> str:
        """Tell a stop word, or else a word's frequency as a power of ten."""
        if token.word in self._stop_words or token.word.replace("'", "") in self._stop_words:
            return "stop"
        if token.grammar in ("mark", "number"):
            return token.grammar
        if token.word.isascii():
            return f"en{int(rate_english(token.word))}"
        return f"zh{len(str(count_chinese(token.word)))}"


def describe_tokens(
    tokens: Sequence[Token], known: Sequence[str], glossary: Glossary, masked: Collection[int] = ()
) -> list[list[str]]:
    """List each token's features. `known` holds the lexicon's labels, and a `masked` token shows only its shape."""
    edge = ["|"] * max(WINDOW)
    texts = [*("?" if at in masked else token.text for at, token in enumerate(tokens)), *edge]
    grammar, labels = [*(token.grammar for token in tokens), *edge], [*known, *edge]
    kinds = sorted({label[2:] for label in known if label != OUTSIDE}) or ["none"]
    classes = [*map(glossary.classify, tokens), *edge]
    roles = [*map(glossary.list_roles, tokens), *([] for _ in edge)]
    rows = []
    for at, token in enumerate(tokens):  # an index before the start wraps round to the edge
        row = [f"grammar={grammar[at]}", f"known={labels[at]}", *(f"elsewhere={kind}" for kind in kinds)]
        row += [f"text{step}={texts[at + step]}" for step in WINDOW]
        row += [f"grammar{step}={grammar[at + step]}/{grammar[at]}" for step in (-1, 1)]
        row += [f"known{step}={labels[at + step]}" for step in WINDOW]
        row += [f"before={texts[at - 2]} {texts[at - 1]}", f"after={texts[at + 1]} {texts[at + 2]}"]
        row += [f"class{step}={classes[at + step]}" for step in (-1, 0, 1)]
        row += [f"role{step}={role}" for step in (-1, 0, 1) for role in roles[at + step]]
        row += [f"kind={classes[at]}/{grammar[at]}", f"led={labels[at - 1]}/{classes[at]}/{classes[at + 1]}"]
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


@dataclass(frozen=True, slots=True)
class Span:
    """A slot's place in folded text."""

    kind: SlotKind
    start: int
    end: int


class Tagger:
    """Tags slots by their context and shape."""

    def __init__(self, model: Path, lexicon: Lexicon, glossary: Glossary, car_words: frozenset[str]) -> None:
        self._lexicon, self._glossary, self._car_words = lexicon, glossary, car_words
        self._crf = pycrfsuite.Tagger()
        try:
            self._crf.open(str(model))
        except ValueError as error:
            raise CarloreError(f"The cached tagger {model} is damaged: delete it.") from error
        self._lock = threading.Lock()  # the CRF holds the text that it last tagged

    def tag(self, folded: str, *, about_car: bool = False) -> list[Span]:
        """List the sure slots that hold no lexicon term. `about_car` vouches for a text whose car was cut out."""
        tokens, mentions = list_tokens(folded), self._lexicon.find(folded)
        # Context cannot tell a broken rice cooker from a broken part, so the text must show that it is about a car.
        names_part = any(mention.term.kind == "part" for mention in mentions)
        if not (about_car or names_part or any(token.word in self._car_words for token in tokens)):
            return []
        features = describe_tokens(tokens, _label_tokens(tokens, _keep_slots(mentions)), self._glossary)
        with self._lock:
            labels = self._crf.tag(features)
            chances = [self._crf.marginal(label, at) for at, label in enumerate(labels)]
        taken = {at for mention in mentions for at in range(mention.start, mention.end)}
        taken |= {token.start for token in tokens if token.word in self._car_words}
        return [
            Span(cast(SlotKind, labels[first][2:]), tokens[first].start, tokens[last - 1].end)
            for first, last in _list_runs(labels)
            if fmean(chances[first:last]) >= MIN_CONFIDENCE
            and is_phrase(tokens[first:last])
            and taken.isdisjoint(token.start for token in tokens[first:last])
        ]


def _list_runs(labels: Sequence[str]) -> Iterator[tuple[int, int]]:
    for first, label in enumerate(labels):
        if label.startswith("B"):
            last = first + 1
            while last < len(labels) and labels[last] == f"I{label[1:]}":
                last += 1
            yield first, last


def _keep_slots(mentions: Iterable[Mention]) -> list[Span]:
    return [Span(m.term.kind, m.start, m.end) for m in mentions if m.term.kind in SLOT_KINDS]


def _label_tokens(tokens: Sequence[Token], spans: Iterable[Span]) -> list[str]:
    labels = {
        at: f"{'B' if at == span.start else 'I'}-{span.kind}" for span in spans for at in range(span.start, span.end)
    }
    return [labels.get(token.start, OUTSIDE) for token in tokens]


def read_markup(line: str) -> tuple[str, list[Span]]:
    """Turn `the [part horn] is [symptom weak]` into folded text and its slots."""
    pieces = _MARKUP.split(fold(line))
    text, spans = pieces[0], []
    for kind, name, after in zip(pieces[1::3], pieces[2::3], pieces[3::3], strict=True):
        if kind != PLAIN:
            spans.append(Span(cast(SlotKind, kind), len(text), len(text) + len(name)))
        text += name + after
    return text, spans


def _group_names(written: Sequence[str], lexicon: Lexicon) -> dict[tuple[str, bool], list[list[str]]]:
    """Give the lexicon's labels and the written names of each kind and script, apart, so that each has its turn."""
    labels = [(term.kind, fold(name)) for term in lexicon.terms.values() for name in (term.name.zh, term.name.en)]
    lines = (fold(line).partition(":") for line in written)
    others = [(kind, name.strip()) for kind, _, names in lines for name in names.split(",") if name.strip()]
    groups: dict[tuple[str, bool], list[list[str]]] = defaultdict(lambda: [[], []])
    for source, names in enumerate((labels, others)):
        for kind, name in names:
            groups[kind, name.isascii()][source].append(name)
    return {key: [names for names in sources if names] for key, sources in groups.items()}


def _swap_names(line: str, names: Mapping[tuple[str, bool], list[list[str]]], chance: random.Random) -> str:
    def swap(slot: re.Match[str]) -> str:
        name = chance.choice(chance.choice(names.get((slot[1], slot[2].isascii()), [[slot[2]]])))
        return f"[{slot[1]} {name}]" if chance.random() < SWAP_SHARE else slot[0]

    return _MARKUP.sub(swap, line)


def _train(
    marked: Sequence[str],
    plain: Sequence[str],
    written: Sequence[str],
    lexicon: Lexicon,
    glossary: Glossary,
    model: Path,
) -> None:
    chance, names = random.Random(0), _group_names(written, lexicon)
    trainer = pycrfsuite.Trainer(params=TRAINING, verbose=False)

    def add(text: str, spans: Sequence[Span], known: Sequence[Span], mask_share: float) -> None:
        tokens = list_tokens(text)
        labels = _label_tokens(tokens, spans)
        # Other words are masked half as often, or else any unknown word would be taken for a slot.
        masked = {at for at, label in enumerate(labels) if chance.random() < mask_share / (1 + (label == OUTSIDE))}
        trainer.append(describe_tokens(tokens, _label_tokens(tokens, known), glossary, masked), labels)

    for line in marked:
        for copy in (line, *(_swap_names(line, names, chance) for _ in range(COPIES))):
            text, spans = read_markup(copy)
            add(text, spans, [span for span in spans if chance.random() >= UNKNOWN_SHARE], MASK_SHARE)
    for text in map(fold, plain):
        known = _keep_slots(lexicon.find(text))
        for mask_share in (0, MASK_SHARE):
            add(text, known, known, mask_share)
    model.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=model.parent) as folder:
        trainer.train(str(Path(folder, model.name)))
        Path(folder, model.name).replace(model)


def load_tagger(settings: Settings, lexicon: Lexicon) -> Tagger:
    """Load the tagger, and first train it if its sentences, the lexicon or its code have changed."""
    marked = load_lines("examples/slots/marked.txt", settings.home)
    plain = [line for name in PLAIN_FILES for line in load_lines(f"examples/{name}.txt", settings.home)]
    written = load_lines("examples/slots/names.txt", settings.home)
    stop_words = fold(" ".join(load_lines("lexicon/stop_words.txt", settings.home))).split()
    glossary = Glossary(lexicon, frozenset(stop_words))
    code = Path(__file__).read_bytes()
    digest = hashlib.sha256(
        repr((marked, plain, written, stop_words, sorted(lexicon.names), list(lexicon.terms.values()), code)).encode()
    ).hexdigest()
    model = settings.cache / "tagger" / f"{digest[:32]}.crfsuite"
    if not model.is_file():
        _train(marked, plain, written, lexicon, glossary, model)
    car_words = fold(" ".join(load_lines("examples/slots/car_words.txt", settings.home))).split()
    return Tagger(model, lexicon, glossary, frozenset(car_words))
