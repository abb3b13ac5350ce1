"""Whether a question is a buyer's, and of which intent, by a classifier of its words, cues and embedding."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from functools import lru_cache, partial
from itertools import cycle
from pathlib import Path
from typing import Any, get_args

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix, hstack

from core.answering.meaning import embed_question
from core.answering.snapshot import Snapshot
from core.cars import CarFinder, load_car_finder
from core.classifying.classifier import Floats, learn_rarity, weigh_counts
from core.classifying.features import count_ngrams, load_cues, match_cues, tidy
from core.classifying.heads import cache_arrays, find_scale
from core.files import hash_mining_data, list_layers, load_lines, read_text
from core.insights.buyers import frames
from core.insights.buyers.frames import LONGEST_READ, fill_frame, list_signs, mark_names
from core.insights.buyers.replies import Frame, Intent
from core.insights.buyers.words import BuyerWords, load_words, read_words
from core.language import Language, detect_language
from core.parsing.reader import Reader, load_reader
from core.progress import show_step
from core.query import Query
from core.settings import Settings
from core.text.cues import Cues
from core.text.encoder import Vectors, load_encoder
from core.threads import make_id

INTENTS: tuple[Intent, ...] = get_args(Intent)
FEWEST_CARS: dict[Intent, int] = {"compare": 2, "opinion": 1, "recommend": 0}

LOOSENESS = 1.0  # scikit-learn's C
MEANING, SIGN = 0.7, 0.25  # the length of an embedding and of one sign, beside n-grams of length 1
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


@dataclass(frozen=True, slots=True)
class Router:
    """Linear support vector machines, a column an intent, whose scores are above 0 for a yes. The biases come last."""

    ngrams: NDArray[np.int32]
    rarity: Floats
    weights: Floats
    word_weights: Floats  # for a text with no embedding

    def score(self, counts: csr_matrix, signs: Floats, vectors: Vectors | None = None) -> Floats:
        """Score some described texts for each intent."""
        blocks = [weigh_counts(counts, self.ngrams, self.rarity), signs, *([] if vectors is None else [vectors])]
        weights = self.word_weights if vectors is None else self.weights
        scores: Floats = hstack(blocks, format="csr") @ weights[:-1] + weights[-1]
        return scores


def fit_router(counts: csr_matrix, signs: Floats, vectors: Vectors, intents: Sequence[Intent | None]) -> Router:
    """Learn each intent against all other texts, with embeddings and without."""
    from sklearn.svm import LinearSVC

    def separate(*blocks: Any) -> Floats:
        features, machine = hstack(blocks, format="csr"), LinearSVC(C=LOOSENESS, random_state=0)
        fitted = (machine.fit(features, [own == intent for own in intents]) for intent in INTENTS)
        return np.array([np.append(each.coef_, each.intercept_) for each in fitted]).T

    ngrams, rarity = learn_rarity(counts, smooth=True)
    words, centre, scale = weigh_counts(counts, ngrams, rarity), vectors.mean(axis=0), MEANING * find_scale(vectors)
    weights, on_meaning = separate(words, signs, (vectors - centre) * scale), slice(-1 - len(scale), -1)
    weights[on_meaning] *= scale[:, None]
    weights[-1] -= centre @ weights[on_meaning]
    return Router(ngrams, rarity, weights, separate(words, signs))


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


def _embed_files(files: Sequence[Sequence[str]], encoder: str, folder: Path) -> Vectors:
    """Embed examples, and keep each file's vectors, so that an edit costs only its own file."""

    def embed(texts: Sequence[str]) -> dict[str, Any]:
        return {"vectors": load_encoder(encoder).encode(list(map(tidy, texts)))}

    vectors = []
    with show_step("Examples", sum(map(len, files))) as advance:
        for texts in files:
            vectors.append(cache_arrays(folder / f"{make_id(encoder, *texts)}.npz", partial(embed, texts))["vectors"])
            advance(len(texts))
    return np.vstack(vectors)


@lru_cache(maxsize=2)  # the demo's encoder may differ from that of the build which follows it
def _learn(settings: Settings, encoder: str) -> tuple[Router, Cues]:
    home, folder = settings.home, settings.cache / "classifiers"
    lessons, cues = load_lessons(home), load_cues("intent", home)

    def fit() -> dict[str, Any]:
        texts, intents = zip(*((text, intent) for own, intent in lessons for text in own), strict=True)
        vectors = _embed_files([own for own, _ in lessons], encoder, folder)
        describer = Describer(load_car_finder(home), load_reader(home), read_words(home), cues)
        return asdict(fit_router(*describer.describe(texts), vectors, intents))

    word_lists = (path for name in _WORD_LISTS for path in list_layers(f"buyers/{name}.yml", home))
    fitted_with = map(read_text, (Path(__file__), Path(frames.__file__), *word_lists))
    name = make_id(encoder, repr(lessons), hash_mining_data(home), *fitted_with)
    return Router(**cache_arrays(folder / f"{name}.npz", fit)), cues


def load_router(snapshot: Snapshot) -> tuple[Router, Describer]:
    """Give the classifier, which is fitted once for each encoder, and what describes texts for it."""
    router, cues = _learn(snapshot.settings, snapshot.index.manifest.encoder)
    return router, Describer(snapshot.parser.cars, snapshot.parser.reader, load_words(snapshot), cues)


def _judge_intent(snapshot: Snapshot, query: Query) -> Intent | None:
    """Pick the likeliest intent for which enough cars are named, embedding only if the words leave one possible."""
    router, describer = load_router(snapshot)
    possible = np.array([len(query.cars) >= FEWEST_CARS[intent] for intent in INTENTS])
    described = describer.describe([query.text])
    (scores,) = router.score(*described)
    if snapshot.weights.embeds and scores[possible].max() > -DOUBT:
        (scores,) = router.score(*described, embed_question(query.text, snapshot.index.manifest.encoder)[None])
    best = int(np.where(possible, scores, -np.inf).argmax())
    return INTENTS[best] if scores[best] > 0 else None


def read_frame(snapshot: Snapshot, query: Query) -> Frame | None:
    """Read a buyer's question into a frame. Any other question gives None."""
    if query.codes or not query.text.strip() or not (intent := _judge_intent(snapshot, query)):
        return None
    return fill_frame(query, intent, snapshot.parser.cars, load_words(snapshot))
