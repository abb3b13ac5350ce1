"""Learning from our examples, a forum's flags and an operator's labels."""

import random
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from core.classifying.classifier import Classifier, Model, fit_model, read_classifier
from core.classifying.features import LABELS, Example, Task, load_cues, load_examples, tidy
from core.language import LANGUAGES, Language, detect_language
from core.progress import show_step
from core.settings import Settings
from core.text.cues import Cues
from core.text.encoder import Vectors, load_encoder

MIN_FOR_ENCODER = 200  # taught texts in a language: with fewer, a head gains nothing for its seconds of loading
MAX_FLAGS = 20_000  # titles on each side: the score has long stopped rising
MAX_FLAG_RATIO = 3  # beyond this, the larger side teaches the forum's style, and not what a question is
MIN_FLAGS = 50  # on each side, for a source's flags to show where it draws the line
NEUTRAL_LEAN = 0.4  # most sentences are neutral, but only a third of our examples; it fades as taught ones join them

Embed = Callable[[Sequence[str]], Vectors]


def _sort_by_language(examples: Iterable[Example]) -> dict[Language, list[Example]]:
    groups: dict[Language, list[Example]] = {language: [] for language in LANGUAGES}
    for example in examples:
        if text := tidy(example.text):
            groups[detect_language(text)].append(Example(text, example.label))
    return groups


def _fit(examples: Sequence[Example], cues: Cues, embed: Embed | None = None) -> Model:
    texts = [example.text for example in examples]
    return fit_model(texts, [example.label for example in examples], cues, embed(texts) if embed else None)


def _match_labels(ours: Sequence[Example], model: Model, cues: Cues) -> dict[str, str]:
    """Find, for each of our labels, the one that a taught model gives to most of its examples."""
    votes: dict[str, Counter[str]] = defaultdict(Counter)
    for example, guess in zip(ours, model.predict([example.text for example in ours], cues), strict=True):
        votes[example.label][guess] += 1
    return {label: guesses.most_common(1)[0][0] for label, guesses in votes.items()}


def learn(task: Task, taught: Sequence[Example], settings: Settings, embed: Embed | None = None) -> Classifier:
    """Learn from our examples and the taught ones. Taught intents replace our set of labels."""
    cues = load_cues(task, settings.home)
    ours, theirs = _sort_by_language(load_examples(task, settings.home)), _sort_by_language(taught)
    labels = Counter(example.label for example in taught) if task == "intent" and taught else Counter(LABELS[task])
    lessons = {
        language: [*theirs[language], *(example for example in ours[language] if example.label in labels)]
        for language in LANGUAGES
    }
    if not labels.keys() >= set(LABELS[task]):
        # A language that the file hardly covers keeps all our examples, under the file's nearest labels.
        minor, major = sorted(LANGUAGES, key=lambda language: len(theirs[language]))
        if len(theirs[minor]) < len(ours[minor]):
            nearest = _match_labels(ours[major], _fit(_ensure_two(lessons[major], lessons), cues), cues)
            lessons[minor] += [Example(e.text, nearest[e.label]) for e in ours[minor] if e.label not in labels]
    models = {
        language: _fit(_ensure_two(lesson, lessons), cues, embed if len(theirs[language]) >= MIN_FOR_ENCODER else None)
        for language, lesson in lessons.items()
    }
    if task == "sentiment":
        for language, model in models.items():
            models[language] = model.favour("neutral", NEUTRAL_LEAN * len(ours[language]) / len(lessons[language]))
    blank = LABELS[task][0] if LABELS[task][0] in labels else labels.most_common(1)[0][0]
    return Classifier(models, cues, blank, settings.encoder)


def _ensure_two(lesson: list[Example], lessons: dict[Language, list[Example]]) -> list[Example]:
    """Fall back on both languages' examples where one language's have fewer than two labels."""
    return lesson if len({e.label for e in lesson}) > 1 else [e for other in lessons.values() for e in other]


def learn_questions(
    titles: Sequence[str], flags: Sequence[bool], settings: Settings, sources: Sequence[str] | None = None
) -> Classifier:
    """Learn from a forum's question flags, however few or one-sided. `sources` names each title's forum."""
    groups: dict[tuple[Language, str], tuple[list[str], list[str]]] = defaultdict(lambda: ([], []))
    for title, flag, source in zip(titles, flags, sources or [""] * len(titles), strict=True):
        groups[detect_language(title), source][bool(flag)].append(title)
    taught = []
    for language in LANGUAGES:
        forums = [sides for (own, _), sides in groups.items() if own == language]
        forums = [sides for sides in forums if min(map(len, sides)) >= MIN_FLAGS] or forums
        pooled = [sorted(title for sides in forums for title in sides[flag]) for flag in (False, True)]
        limit = min(MAX_FLAG_RATIO * min(map(len, pooled)), MAX_FLAGS)
        for label, side in zip(LABELS["question"], pooled, strict=True):
            taught += [Example(title, label) for title in random.Random(0).sample(side, min(limit, len(side)))]
    return learn("question", taught, settings)


def _locate(task: Task, home: Path) -> Path:
    return home / "classifiers" / f"{task}.npz"


def teach(task: Task, taught: Sequence[Example], settings: Settings) -> None:
    """Learn from an operator's labels, and keep the result in place of what was taught before."""

    def embed(texts: Sequence[str]) -> Vectors:
        with show_step("Embedding", len(texts)) as advance:
            return load_encoder(settings.encoder).encode(texts, advance)

    learn(task, taught, settings, embed).save(_locate(task, settings.home))


def load_classifier(task: Task, settings: Settings) -> Classifier:
    """Load what the operator taught, or else learn from our examples, which takes a moment."""
    path, remedy = _locate(task, settings.home), f"delete it, or run `carlore train {task} FILE`"
    return read_classifier(path, remedy) if path.is_file() else learn(task, [], settings)
