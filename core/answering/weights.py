"""The fitted models and the weights of clustering. The paper's method is one setting of them."""

import json
import sys
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from core.errors import CarloreError
from core.files import find_bundled
from core.settings import Settings
from core.text.encoder import Vectors

Signals = dict[str, NDArray[Any]]
Coefficient = Annotated[float, Field(ge=-1000, le=1000)]  # far beyond any fit, and within what keeps a score finite

FINGERPRINT_SLACK = 0.015  # what rounding, to 8 bits or to 16, can move a component by


class Linear(BaseModel):
    """A logistic model: a bias, and a weight for each signal that it uses."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    bias: Coefficient
    weights: dict[str, Coefficient]

    def rate(self, signals: Mapping[str, Any]) -> NDArray[np.float64]:
        """Give the log odds of each item that the signals describe."""
        odds = np.full(np.shape(next(iter(signals.values()))), self.bias)
        return sum((self.weights.get(name, 0) * np.asarray(values) for name, values in signals.items()), odds)


class Fit(BaseModel):
    """All that `carlore tune` fits. `encoder` is the fingerprint of the one that it needs, if it needs any."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    encoder: tuple[float, ...]
    relevance: Linear  # that a thread answers
    quote: Linear  # that a sentence of such a thread is the answer
    confidence: Linear  # that the first thread shown answers
    threshold: float = Field(ge=0, le=1)  # the least confidence for an answer

    def suits(self, fingerprint: Vectors) -> bool:
        """Tell whether the fit holds for an encoder."""
        own = np.array(self.encoder)
        return not len(own) or (own.shape == fingerprint.shape and abs(own - fingerprint).max() < FINGERPRINT_SLACK)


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


PAPER_SIMILARITY = SimilarityWeights(0.3, 0.1, 0.1, 0.2, 0.3, fix=0, least_preference=0)


@dataclass(frozen=True, slots=True)
class Weights:
    """One setting of the pipeline."""

    fit: Fit
    embeds: bool = True
    similarity: SimilarityWeights = SimilarityWeights()
    one_topic: bool = False  # take demands from the nearest topic alone, which misses a car's own sub-problems


@cache
def load_built_in() -> dict[str, Fit]:
    """Load the fit of each setting of `--weights`."""
    return TypeAdapter(dict[str, Fit]).validate_json(find_bundled("data/weights.json").read_bytes())


def locate_tuned(home: Path) -> Path:
    """Name the file in which `carlore tune` keeps its fit."""
    return home / "weights.json"


def save_tuned(home: Path, fit: Fit) -> None:
    """Keep a fit, so that no reader sees half a file."""
    draft = locate_tuned(home).with_suffix(".tmp")
    draft.write_text(fit.model_dump_json(indent=2), "utf-8")
    draft.replace(locate_tuned(home))


def _set_aside(path: Path) -> bool:
    """Rename a file of bare weights by name, which ranked by signals that are gone, and tell whether it was one."""
    with suppress(ValueError):
        weights = json.loads(path.read_bytes())
        if isinstance(weights, dict) and all(isinstance(weight, int | float) for weight in weights.values()):
            with suppress(OSError):  # another process was first, or the home is read-only
                path.replace(path.with_suffix(".old.json"))
            print(f"An older Carlore tuned {path}, so it is set aside. `carlore tune` fits anew.", file=sys.stderr)
            return True
    return False


def _load_tuned(home: Path) -> list[Fit]:
    path = locate_tuned(home)
    try:
        return [] if _set_aside(path) else [Fit.model_validate_json(path.read_bytes())]
    except FileNotFoundError:
        return []
    except ValidationError as error:
        raise CarloreError(f"The tuned weights in {path} are damaged: run `carlore tune --undo`.") from error


def load_weights(settings: Settings, fingerprint: Vectors, embedded: bool = True) -> Weights:
    """Give the weights that a home names, else its tuned ones, else the defaults.

    A fit for another encoder would give meaningless probabilities, so the one that needs none stands in for it.
    """
    fits = load_built_in()
    if settings.weights == "default" and not embedded:
        return Weights(fits["no-embeddings"], embeds=False)
    if settings.weights == "default":
        choices = *_load_tuned(settings.home), fits["default"], fits["no-embeddings"]
        return Weights(next(fit for fit in choices if fit.suits(fingerprint)))
    weights = Weights(fits[settings.weights], embeds=False)
    return replace(weights, similarity=PAPER_SIMILARITY, one_topic=True) if settings.weights == "paper" else weights
