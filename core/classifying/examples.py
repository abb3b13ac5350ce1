"""The examples and cue patterns that the classifiers start from."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from core.errors import CarloreError
from core.files import load_lines, load_mapping

Task = Literal["question", "sentiment", "intent", "sentence", "kind", "subject"]
Cues = dict[str, re.Pattern[str]]

# The first label of a task is the one that a blank text gets.
LABELS: dict[Task, tuple[str, ...]] = {
    "question": ("other", "question"),
    "sentiment": ("neutral", "negative", "positive"),
    "intent": ("other", "repair", "attribute", "compare", "recommend", "opinion"),
    "sentence": ("chatter", "advice", "fact", "normal"),
    "kind": (
        "vague", "fault", "fact", "model_fact", "howto", "model_howto", "repair_price", "car_price", "opinion",
    ),
    "subject": ("other", "cars"),
}  # fmt: skip


@dataclass(frozen=True, slots=True)
class Example:
    """A text and its label."""

    text: str
    label: str


def load_examples(task: Task, home: Path | None) -> list[Example]:
    """Load our examples of a task in both languages, and the operator's additions."""
    return [Example(text, label) for label in LABELS[task] for text in load_lines(f"examples/{task}/{label}.txt", home)]


def load_cues(task: Task, home: Path | None) -> Cues:
    """Load the named patterns that stand for a whole family of wordings."""
    name = f"examples/{task}/cues.yml"
    try:
        return {str(cue): re.compile(pattern, re.VERBOSE) for cue, pattern in load_mapping(name, home).items()}
    except (re.error, TypeError) as error:
        raise CarloreError(f"Each cue in {name} must be one regular expression: {error}.") from error
