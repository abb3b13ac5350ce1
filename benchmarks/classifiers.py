"""Measure the classifiers on real labelled data, untaught and taught, by macro-F1 and by cost, and the slot tagger.

    python benchmarks/classifiers.py DATA [--tasks question sentiment intent tagger] [--vectors FILE]

DATA holds forums/autohome_2019.jsonl, labels/sentiment.csv and labels/intents.csv. Times are CPU seconds.
"""

import argparse
import csv
import hashlib
import json
import re
import tempfile
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import fmean
from unittest.mock import patch

import numpy as np
from sklearn.metrics import f1_score

from core.classifying.features import Example, Task, tidy
from core.classifying.teaching import learn, learn_questions
from core.files import load_lines
from core.parsing.tagger import load_tagger, read_markup
from core.settings import Settings
from core.text.encoder import Role, Vectors, load_encoder
from core.text.lexicon import load_lexicon

FOLDS = 5
TIMED_TEXTS = 128  # enough to time the encoder, whose vectors otherwise come from the cache

Predict = Callable[[list[str]], Sequence[str]]
Method = Callable[[list[str], list[str]], Predict]


class CachedEncoder:
    """The encoder, with every vector kept in a file so that a text is embedded once."""

    def __init__(self, name: str, path: Path) -> None:
        self._name, self._path = name, path
        self._vectors: dict[str, Vectors] = {}
        if path.exists():
            with np.load(path) as file:
                if file["name"] == name:
                    self._vectors = dict(zip(file["texts"].tolist(), file["vectors"], strict=True))

    def encode(self, texts: Sequence[str], role: Role = "query") -> Vectors:
        """Look texts up, and embed the new ones."""
        if new := sorted(set(texts) - self._vectors.keys()):
            self._vectors |= zip(new, load_encoder(self._name).encode(new, role=role), strict=True)
            np.savez(self._path, name=self._name, texts=list(self._vectors), vectors=list(self._vectors.values()))
        return np.array([self._vectors[text] for text in texts])


def load_folds(task: Task, data: Path) -> list[list[Example]]:
    """Split a task's data by the hash of its ids, leaving out texts that have two labels."""
    if task == "question":
        threads = map(json.loads, (data / "forums/autohome_2019.jsonl").read_bytes().splitlines())
        rows = [(t["id"], t["title"], "question" if t["is_question"] else "other") for t in threads]
    else:
        path = data / "labels" / ("intents.csv" if task == "intent" else "sentiment.csv")
        with path.open(encoding="utf-8", newline="") as file:
            rows = [(row.get("id", row["text"]), row["text"], row[task]) for row in csv.DictReader(file)]
    labels: dict[tuple[str, str], set[str]] = defaultdict(set)
    for key, text, label in rows:
        labels[key, text].add(label)
    folds: list[list[Example]] = [[] for _ in range(FOLDS)]
    for (key, text), found in labels.items():
        if len(found) == 1 and text.strip():
            folds[int(hashlib.sha256(f"fold:{key}".encode()).hexdigest(), 16) % FOLDS].append(Example(text, *found))
    return folds


def list_methods(task: Task, settings: Settings, encoder: CachedEncoder) -> dict[str, Method]:
    """Name the ways to learn. The one with the encoder pays for embedding on top of the times shown."""

    def fit_quick(texts: list[str], labels: list[str]) -> Predict:
        if task == "question":
            return learn_questions(texts, [label == "question" for label in labels], settings).predict
        return learn(task, list(map(Example, texts, labels)), settings).predict

    def fit_both(texts: list[str], labels: list[str]) -> Predict:
        return learn(task, list(map(Example, texts, labels)), settings, encoder.encode).predict

    return {
        "untaught": lambda *_: learn(task, [], settings).predict,
        "n-grams and cues": fit_quick,
        "n-grams, cues and encoder": fit_both,
    }


def measure(method: Method, folds: list[list[Example]]) -> dict[str, float]:
    """Score a method on each fold, learned from the other four."""
    scores, learning, asking = [], [], []
    for asked in folds:
        known = [example for fold in folds if fold is not asked for example in fold]
        start = time.process_time()
        predict = method([example.text for example in known], [example.label for example in known])
        learned = time.process_time()
        guesses, gold = predict([example.text for example in asked]), [example.label for example in asked]
        learning.append(learned - start)
        asking.append((time.process_time() - learned) / len(asked))
        scores.append(f1_score(gold, guesses, average="macro"))
    return {
        "f1": round(fmean(scores), 3),
        "learning_s": round(fmean(learning), 1),
        "texts_per_s": round(1 / fmean(asking)),
    }


def compare_methods(task: Task, data: Path, settings: Settings, encoder: CachedEncoder) -> None:
    """Print each method's score and cost, and the encoder's own speed on this task's texts."""
    folds = load_folds(task, data)
    texts = [tidy(example.text) for fold in folds for example in fold]
    encoder.encode(texts)
    with patch("core.classifying.classifier.load_encoder", lambda _: encoder):
        for name, method in list_methods(task, settings, encoder).items():
            print(task, name, json.dumps(measure(method, folds)), flush=True)
    real = load_encoder(settings.encoder)
    start = time.process_time()
    real.encode(texts[:TIMED_TEXTS])
    print(task, "embedding", json.dumps({"texts_per_s": round(TIMED_TEXTS / (time.process_time() - start))}))


def measure_tagger(settings: Settings, car_named: bool) -> dict[str, float]:
    """Count exact matches among the parts and symptoms that neither the lexicon nor the tagger's examples name."""
    lexicon = load_lexicon()
    start = time.process_time()
    tagger = load_tagger(settings, lexicon)
    learned = time.process_time()
    lines = Path(__file__).with_name("slots.txt").read_text("utf-8").splitlines()
    sentences = [read_markup(line) for line in lines if not line.startswith("#")]
    marked = map(read_markup, load_lines("examples/slots/marked.txt", None))
    taught = {text[span.start : span.end] for text, spans in marked for span in spans}
    taught |= {name for line in load_lines("examples/slots/names.txt", None) for name in re.split("[:,] ", line)}
    counts: Counter[str] = Counter()
    for text, spans in sentences:
        known, found = lexicon.find(text), set(tagger.tag(text, about_car=car_named and bool(spans)))
        gold = {span for span in spans if not any(m.start < span.end and span.start < m.end for m in known)}
        aside = {span for span in gold if text[span.start : span.end] in taught}
        gold, found = ({span for span in each - aside if span.kind != "condition"} for each in (gold, found))
        counts.update(slots=len(gold), tagged=len(found), right=len(gold & found))
        counts.update(plain=int(not spans), plain_tagged=int(bool(found) and not spans))
    return {
        **counts,
        "precision": round(counts["right"] / counts["tagged"], 2),
        "recall": round(counts["right"] / counts["slots"], 2),
        "learning_s": round(learned - start, 1),
        "ms_per_text": round(1000 * (time.process_time() - learned) / len(sentences), 2),
    }


def main() -> None:
    """Run the tasks named on the command line, in an empty home."""
    tasks = ["question", "sentiment", "intent", "tagger"]
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--tasks", nargs="+", choices=tasks, default=tasks)
    parser.add_argument("--vectors", type=Path, default=Path(tempfile.gettempdir(), "carlore-benchmark-vectors.npz"))
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        settings = Settings(home=Path(folder), cache=Path(folder))
        encoder = CachedEncoder(settings.encoder, arguments.vectors)
        for task in arguments.tasks:
            if task == "tagger":
                print("tagger alone", json.dumps(measure_tagger(settings, car_named=False)))
                print("tagger with a car named", json.dumps(measure_tagger(settings, car_named=True)))
            else:
                compare_methods(task, arguments.data, settings, encoder)


if __name__ == "__main__":
    main()
