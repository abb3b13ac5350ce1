"""Which threads report a fault, asked or stated, as a small linear model reads their tokens in the index."""

import threading
from collections.abc import Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
from cachetools import LRUCache, cached
from scipy import sparse

from core.answering.snapshot import Snapshot
from core.caching import cache_arrays
from core.files import hash_mining_data, load_lines, read_text
from core.index.index import FORMAT
from core.index.postings import Postings, RowMask
from core.insights.trends.rules import SymptomRules, read_rules
from core.language import detect_language
from core.mining.rows import take_notes
from core.parsing.reader import Reader
from core.text.lexicon import Lexicon
from core.threads import Thread, make_id

FAULTS = ("trends/fault.txt", "examples/kind/fault.txt")
OTHER_KINDS = ("car_price", "fact", "howto", "model_fact", "model_howto", "opinion")
OTHERS = ("trends/no_fault.txt", "examples/question/other.txt", *(f"examples/kind/{kind}.txt" for kind in OTHER_KINDS))

# Log odds, for a thread that names no symptom. At this, false and missed faults about cancel on model-labelled samples.
LEAST_ODDS = 0.3
_SYMPTOM = "kind symptom"

Examples = tuple[tuple[str, ...], tuple[str, ...]]


def read_examples(home: Path | None) -> Examples:
    """Read the texts that report a fault and those that do not, with the operator's."""
    faults, others = (tuple(line for name in names for line in load_lines(name, home)) for names in (FAULTS, OTHERS))
    return faults, others


def _list_features(token: str, lexicon: Lexicon, rules: SymptomRules) -> Iterator[str]:
    """Give a token, and what it shares with those that no example holds: its kind, or its Chinese characters."""
    yield token
    if token.startswith("@"):
        yield _SYMPTOM  # a fault code
    elif token.startswith("=") and (term := lexicon.terms.get(token[1:])) and term.key not in rules.ignored:
        yield f"kind {term.kind}"
    elif not token.isascii() and detect_language(token) == "zh":
        yield from token


def _mark_features(
    postings: Postings, places: Mapping[str, int], lexicon: Lexicon, rules: SymptomRules
) -> sparse.csr_array:
    cells = [
        (column, places[feature])
        for token, column in postings.columns.items()
        for feature in _list_features(token, lexicon, rules)
        if feature in places
    ]
    shape = postings.counts.shape[1], len(places)
    spread = sparse.csr_array((np.ones(len(cells), np.float32), np.array(cells, np.int32).reshape(-1, 2).T), shape)
    return (postings.counts @ spread).tocsr().sign()


def _fit(reader: Reader, examples: Examples, rules: SymptomRules) -> dict[str, Any]:
    """Give the features, their weights and the bias."""
    from sklearn.linear_model import LogisticRegression

    tokens = [take_notes(Thread("", text), reader)[0].title_tokens for texts in examples for text in texts]
    postings = Postings.count((pa.chunked_array([tokens], pa.large_list(pa.large_string())), 1))
    names = {feature for token in postings.columns for feature in _list_features(token, reader.lexicon, rules)}
    places = {name: place for place, name in enumerate(sorted({_SYMPTOM, *names}))}
    model = LogisticRegression(class_weight="balanced", max_iter=300)
    model.fit(_mark_features(postings, places, reader.lexicon, rules), np.arange(len(tokens)) < len(examples[0]))
    return {"features": list(places), "weights": model.coef_[0], "bias": model.intercept_[0]}


@cached(LRUCache(2), key=lambda snapshot: (snapshot.build_id, snapshot.overlays), lock=threading.Lock())
def mark_faults(snapshot: Snapshot) -> RowMask:
    """Mark the rows that name a symptom or a fault code, or that read as a fault without one."""
    rules, examples, settings = (
        snapshot.overlays.load(read_rules),
        snapshot.overlays.load(read_examples),
        snapshot.settings,
    )
    # From the cache, so that a server need not hold scikit-learn for this.
    lessons = repr((FORMAT, examples, sorted(rules.ignored)))
    name = make_id(lessons, hash_mining_data(settings.home), read_text(Path(__file__)))
    model = cache_arrays(
        settings.cache / "faults" / f"{name}.npz", partial(_fit, snapshot.parser.reader, examples, rules)
    )
    places = {feature: place for place, feature in enumerate(model["features"].tolist())}
    weights, bias = model["weights"], model["bias"]
    features = _mark_features(snapshot.index.questions, places, snapshot.lexicon, rules)
    marks: RowMask = (features[:, [places[_SYMPTOM]]].sum(axis=1) > 0) | (features @ weights + bias > LEAST_ODDS)
    return marks
