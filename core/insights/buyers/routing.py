"""Whether a question is a buyer's, and of which intent, by a classifier of its words, cues and embedding."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from functools import lru_cache
from itertools import cycle
from pathlib import Path
from typing import Any, get_args

import numpy as np
from scipy.sparse import csr_matrix

from core.answering.meaning import embed_question
from core.answering.snapshot import Snapshot
from core.caching import cache_arrays
from core.cars import CarFinder, load_car_finder
from core.classifying import labeller
from core.classifying.classifier import Floats
from core.classifying.features import count_ngrams, load_cues, match_cues, tidy
from core.classifying.heads import embed_examples
from core.classifying.labeller import Labeller, fit_labeller
from core.files import hash_mining_data, list_layers, load_lines, read_text
from core.insights.buyers import frames
from core.insights.buyers.frames import LONGEST_READ, fill_frame, find_body, find_budget, list_signs, mark_names
from core.insights.buyers.replies import Frame, Intent
from core.insights.buyers.words import BuyerWords, load_words, read_words
from core.language import Language, detect_language
from core.parsing.reader import Reader, load_reader
from core.query import Query
from core.settings import Settings
from core.text.cues import Cues
from core.text.words import fold
from core.threads import make_id

INTENTS: tuple[Intent, ...] = get_args(Intent)
FEWEST_CARS: dict[Intent, int] = {"compare": 2, "opinion": 1, "recommend": 0}

LOOSENESS = 1.0  # scikit-learn's C
SIGN = 0.25  # the length of one sign, beside n-grams of length 1
DOUBT = 0.6  # words that score further below 0 settle it, which spares most messages the encoder
MOST_A_FILE = 150  # follow-ups of one kind: each is embedded at the first start

_BUYERS_QUESTIONS = ("examples/intent", "buyers/examples")
_OTHER_QUESTIONS = (
    "buyers/examples/other.txt",
    *(f"examples/intent/{label}.txt" for label in ("repair", "attribute", "other")),
    *(f"examples/kind/{kind}.txt" for kind in ("fault", "fact", "model_fact", "model_howto", "repair_price")),
)
_FOLLOW_UPS = ("car", "correction", "detail", "about", "severity", "diy", "rejected", "aside")
_CAR_IN_HAND: dict[Language, str] = {"zh": "雅阁", "en": "Accord"}
_WORD_LISTS = ("cues", "aspects", "bodies")


@dataclass(frozen=True, slots=True)
class Describer:
    """Turns texts into what the classifier reads besides their embeddings."""

    cars: CarFinder
    reader: Reader
    words: BuyerWords
    cues: Cues

    def describe(self, texts: Sequence[str]) -> tuple[csr_matrix, Floats]:
        """Give the n-grams and the signs of some texts, in which every car has the same name."""
        marked = [mark_names(tidy(text[:LONGEST_READ]), self.cars, typos=True) for text in texts]
        plain = [each.text for each in marked]
        models = [len({car.key for car in each.cars if car.model} or set(each.cars)) for each in marked]
        signs = [list_signs(text, self.words, self.reader) for text in plain]
        counted = np.equal.outer(np.minimum(models, 2), range(3))
        return count_ngrams(plain), SIGN * np.hstack([signs, match_cues(plain, self.cues), counted])


def load_lessons(home: Path | None) -> list[tuple[list[str], Intent | None]]:
    """Load our examples and the operator's, file by file, each with its intent."""
    lessons: list[tuple[list[str], Intent | None]] = [
        *((load_lines(f"{folder}/{intent}.txt", home), intent) for folder in _BUYERS_QUESTIONS for intent in INTENTS),
        *((load_lines(file, home), None) for file in _OTHER_QUESTIONS),
    ]
    for kind in _FOLLOW_UPS:
        texts = load_lines(f"follow_ups/{kind}.txt", home)
        sample = texts[:: 1 + len(texts) // MOST_A_FILE]
        # A conversation also tries a message with the car under discussion put before it.
        named = zip(sample, cycle((kind != "car", False)))
        lessons.append(([f"{_CAR_IN_HAND[detect_language(t)]} {t}" if leads else t for t, leads in named], None))
    return lessons


@lru_cache(maxsize=2)  # the demo's encoder may differ from that of the build which follows it
def _learn(settings: Settings, encoder: str) -> tuple[Labeller, Cues]:
    home, folder = settings.home, settings.cache / "classifiers"
    lessons, cues = load_lessons(home), load_cues("intent", home)

    def fit() -> dict[str, Any]:
        texts, intents = zip(*((text, intent) for own, intent in lessons for text in own), strict=True)
        vectors = embed_examples([own for own, _ in lessons], encoder, folder)
        describer = Describer(load_car_finder(home), load_reader(home), read_words(home), cues)
        return asdict(fit_labeller(*describer.describe(texts), vectors, intents, LOOSENESS))

    word_lists = (path for name in _WORD_LISTS for path in list_layers(f"buyers/{name}.yml", home))
    fitted_with = map(read_text, (Path(__file__), Path(frames.__file__), Path(labeller.__file__), *word_lists))
    name = make_id(encoder, repr(lessons), hash_mining_data(home), *fitted_with)
    return Labeller(**cache_arrays(folder / f"{name}.npz", fit)), cues


def load_router(snapshot: Snapshot) -> tuple[Labeller, Describer]:
    """Give the classifier, which is fitted once for each encoder, and what describes texts for it."""
    router, cues = _learn(snapshot.settings, snapshot.index.manifest.encoder)
    return router, Describer(snapshot.parser.cars, snapshot.parser.reader, load_words(snapshot), cues)


def _score_intents(snapshot: Snapshot, query: Query, intents: Sequence[Intent]) -> dict[Intent, float]:
    """Score some intents, embedding only if the words leave one possible."""
    router, describer = load_router(snapshot)
    described = describer.describe([query.text])
    scores = router.score(*described)
    if snapshot.weights.embeds and max(scores[intent][0] for intent in intents) > -DOUBT:
        scores = router.score(*described, embed_question(query.text, snapshot.index.manifest.encoder)[None])
    return {intent: float(scores[intent][0]) for intent in intents}


def _judge_intent(snapshot: Snapshot, query: Query) -> Intent | None:
    """Pick the likeliest intent for which enough cars are named."""
    scores = _score_intents(snapshot, query, [intent for intent in INTENTS if len(query.cars) >= FEWEST_CARS[intent]])
    best = max(scores, key=scores.__getitem__)
    return best if scores[best] > 0 else None


def _assume_intent(snapshot: Snapshot, query: Query, words: BuyerWords) -> Intent | None:
    """Choose the reply to what is known to be a buyer's question, mostly by the cars that it names."""
    marked = mark_names(fold(query.text[:LONGEST_READ]), snapshot.parser.cars).text
    if query.cars[1:]:
        return "compare"
    if query.cars and words.says("alternative", marked):
        return "recommend"
    if query.cars and query.cars[0].model:
        return "opinion"
    scores = _score_intents(snapshot, query, INTENTS)
    leans = max(scores, key=scores.__getitem__) == "recommend" and scores["recommend"] > -DOUBT
    if query.cars:
        return "recommend" if leans else "opinion"
    return "recommend" if leans or find_budget(marked, words) or find_body(marked, words) else None


def read_frame(snapshot: Snapshot, query: Query) -> Frame | None:
    """Read a buyer's question into a frame. Any other question gives None."""
    if query.codes or not query.text.strip() or not (intent := _judge_intent(snapshot, query)):
        return None
    return fill_frame(query, intent, snapshot.parser.cars, load_words(snapshot))


def tells_of_fault(snapshot: Snapshot, query: Query) -> bool:
    """Tell a fault that wants mending from a buyer's worry, which asks whether a named model has it."""
    marked, words = mark_names(fold(query.text[:LONGEST_READ]), snapshot.parser.cars).text, load_words(snapshot)
    is_worry = query.cars and words.says("worry", marked) and not words.says("owning", marked)
    is_trouble = query.urgency == "stop" or any(slot.kind == "symptom" for slot in query.slots)
    return bool(query.codes or (not is_worry and is_trouble))


def assume_frame(snapshot: Snapshot, query: Query) -> Frame | None:
    """Read a question that an agent says is a buyer's. A fault gives None, as does one with no car and no wish."""
    if (frame := read_frame(snapshot, query)) or tells_of_fault(snapshot, query):
        return frame
    words = load_words(snapshot)
    intent = _assume_intent(snapshot, query, words)
    return fill_frame(query, intent, snapshot.parser.cars, words) if intent else None
