"""Learning from our examples, a forum's flags and an operator's labels."""

import random
from collections.abc import Sequence

from core.classifying.classifier import Classifier, read_classifier
from core.classifying.examples import LABELS, Example, Task, load_cues, load_examples
from core.classifying.linear import Model, fit_model
from core.index.folder import find_current_index
from core.settings import Settings
from core.text.folding import Language, detect_language, fold


def _learn(task: Task, taught: Sequence[Example], settings: Settings) -> Classifier:
    cues = load_cues(task, settings.home)
    models: dict[Language, Model] = {}
    examples = [*load_examples(task, settings.home), *taught]
    for language in ("zh", "en"):
        own = [example for example in examples if detect_language(example.text) == language]
        models[language] = fit_model([fold(e.text) for e in own], [e.label for e in own], cues)
    return Classifier(models, cues, LABELS[task][0])


def learn_questions(titles: Sequence[str], flags: Sequence[bool], settings: Settings) -> Classifier:
    """Learn what a question looks like from a forum's own flags, however few or one-sided."""
    taught: list[Example] = []
    for language in ("zh", "en"):
        own = [(title, flag) for title, flag in zip(titles, flags, strict=True) if detect_language(title) == language]
        sides = [[title for title, flag in own if flag == side] for side in (False, True)]
        limit = min(3 * min(map(len, sides)), 20_000)
        for label, side in zip(LABELS["question"], sides, strict=True):
            taught += [Example(title, label) for title in random.Random(0).sample(side, min(limit, len(side)))]
    return _learn("question", taught, settings)


def load_classifier(task: Task, settings: Settings) -> Classifier:
    """Load what the operator taught, or else learn from our examples."""
    folder = find_current_index(settings.home) if task == "question" else settings.home / "classifiers"
    if folder and (folder / f"{task}.npz").is_file():
        return read_classifier(folder / f"{task}.npz")
    return _learn(task, [], settings)
