"""The weights of matching and clustering. The paper's method is one setting of them."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field, TypeAdapter, ValidationError

from core.errors import CarloreError
from core.settings import Settings


@dataclass(frozen=True, slots=True)
class MatchWeights:
    """What makes a thread relevant. Each signal runs from 0 to 1."""

    matching_degree: float = 0.0  # eq. 7, which favours long posts
    question: float = 0.9  # BM25 of the thread's question
    answers: float = 0.75  # BM25 of its key sentences
    embedding: float = 1.2
    coverage: float = 0.4
    same_model: float = 0.15
    same_brand: float = 0.05
    same_build: float = 0.08  # for each of year, engine and gearbox; a different one costs as much
    opposite_condition: float = 0.3
    spread: float = 0.5  # a thread that scores this much below the best has 1/e of its vote
    flattening: float = 0.7  # how fast the spread grows as the question gets shorter


@dataclass(frozen=True, slots=True)
class SimilarityWeights:
    """The terms of eq. 8, which sum to 1.

    Replies of one thread share its title and topic, so the paper's weights cluster them by thread.
    """

    title: float = 0.02
    topic: float = 0.02
    sentiment: float = 0.01
    keywords: float = 0.2
    key_sentences: float = 0.15
    fix: float = 0.6
    least_preference: float = 0.13  # so that answers with nothing in common are not counted as agreeing

    @property
    def fix_decides(self) -> bool:
        """Whether the fix outweighs all else, so that the elements of one fix are a cluster with no need to compare."""
        return self.fix > 0.5


@dataclass(frozen=True, slots=True)
class Weights:
    """One setting of the pipeline."""

    match: MatchWeights = MatchWeights()
    similarity: SimilarityWeights = SimilarityWeights()
    one_topic: bool = False  # take demands from the nearest topic alone, which misses a car's own sub-problems


WEIGHTS = {
    "default": Weights(),
    "no-embeddings": Weights(match=replace(MatchWeights(), embedding=0)),
    "paper": Weights(
        match=replace(MatchWeights(), matching_degree=1, question=0, answers=0, embedding=0, coverage=0),
        similarity=SimilarityWeights(0.3, 0.1, 0.1, 0.2, 0.3, fix=0, least_preference=0),
        one_topic=True,
    ),
}


Tunable = Literal[
    "question", "answers", "embedding", "coverage", "same_model", "same_brand", "same_build", "opposite_condition",
    "spread", "flattening",
]  # fmt: skip
Tuned = dict[Tunable, float]

# Far beyond what `carlore tune` tries, and within what keeps every score finite.
_TUNED_FILE = TypeAdapter(dict[Tunable, Annotated[float, Field(ge=0.001, le=100)]])


def locate_tuned(home: Path) -> Path:
    """Name the file in which `carlore tune` keeps its weights."""
    return home / "weights.json"


def apply_tuned(tuned: Tuned) -> Weights:
    """Give the default weights, with some of them replaced."""
    return Weights(match=replace(MatchWeights(), **{str(name): value for name, value in tuned.items()}))


def save_tuned(home: Path, tuned: Tuned) -> None:
    """Keep tuned weights, so that no reader sees half a file."""
    draft = locate_tuned(home).with_suffix(".tmp")
    draft.write_bytes(_TUNED_FILE.dump_json(tuned, indent=2))
    draft.replace(locate_tuned(home))


def load_weights(settings: Settings) -> Weights:
    """Give the weights that a home answers with: those that it names, else its tuned ones, else the defaults."""
    path = locate_tuned(settings.home)
    if settings.weights != "default" or not path.exists():
        return WEIGHTS[settings.weights]
    try:
        return apply_tuned(_TUNED_FILE.validate_json(path.read_bytes()))
    except ValidationError as error:
        raise CarloreError(f"The tuned weights in {path} are damaged: run `carlore tune --undo`.") from error
