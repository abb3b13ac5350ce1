"""Measure, or fit, the finding of confirmed repairs on threads in which the asker posts again.

    python benchmarks/outcomes.py FORUMS/reddit_cartalk.jsonl FORUMS/automaster.jsonl [--fit]

A model read every such thread of those two files. `outcomes.tsv` lists the ones that it labelled `fixed` or only
`diagnosed`, with the places of the replies that say so among those with text. Half of the threads, by a hash of the
id, are for fitting, together with our own examples scored out of fold. The other half are only measured.
"""

import csv
import hashlib
import sys
import tempfile
from pathlib import Path

import numpy as np
import yaml
from sklearn.linear_model import LogisticRegression

from core.classifying.binary import BinaryClassifier, fit_binary, learn_binary, load_lessons
from core.classifying.features import tidy
from core.files import find_bundled
from core.importing import import_files
from core.mining.outcomes import Return, describe_return, list_returns
from core.mining.posts import is_by_asker
from core.mining.rows import take_notes
from core.mining.screening import Screener
from core.parsing.reader import Reader, load_reader
from core.settings import Settings
from core.storage import open_store
from core.text.encoder import load_encoder
from core.threads import Reply, Thread

EXAMPLE_WEIGHT = 0.3  # of a real post: the examples keep the plain forms, which the real threads have few of
FOLDS = 3


def is_for_fitting(thread: Thread) -> bool:
    """Split the threads in two by their ids."""
    return hashlib.sha256(thread.id.encode()).digest()[0] % 2 == 0


def score(returns: list[Return], classifier: BinaryClassifier, reader: Reader, encoder: str) -> np.ndarray:
    """Score each telling with its embedding."""
    texts = [own.text for own in returns]
    return classifier.score(texts, load_encoder(encoder).encode(texts), reader)


def describe_examples(reader: Reader, encoder: str) -> tuple[list[dict[str, float]], list[bool]]:
    """Describe each of our examples as an asker's last post, by a classifier that has not seen it."""
    examples = [(tidy(text), verdict) for texts, verdict in load_lessons("outcome", None) for text in texts]
    texts, solved = [text for text, _ in examples], np.array([verdict for _, verdict in examples])
    vectors, signals, verdicts = load_encoder(encoder).encode(texts), [], []
    for fold in range(FOLDS):
        seen = np.arange(len(texts)) % FOLDS != fold
        classifier = fit_binary(
            [texts[at] for at in np.flatnonzero(seen)], solved[seen].tolist(), vectors[seen], reader
        )
        threads = [
            Thread(str(at), "", author="asker", replies=(Reply(texts[at], author="asker"),))
            for at in np.flatnonzero(~seen)
        ]
        returns = list_returns(threads, classifier, reader)
        meanings = score(returns, classifier, reader, encoder)
        signals += [describe_return(own, meaning, reader) for own, meaning in zip(returns, meanings, strict=True)]
        verdicts += [bool(solved[int(own.thread.id)]) for own in returns]
    return signals, verdicts


def fit(real: list[dict[str, float]], verdicts: list[bool], reader: Reader, encoder: str) -> None:
    """Write the weights."""
    written, theirs = describe_examples(reader, encoder)
    values = np.array([list(each.values()) for each in real + written], float)
    model = LogisticRegression().fit(values, verdicts + theirs, [1] * len(real) + [EXAMPLE_WEIGHT] * len(written))
    names, weights = ["bias", *real[0]], [*model.intercept_, *model.coef_[0]]
    fitted = {name: round(float(weight), 2) for name, weight in zip(names, weights, strict=True)}
    note = "# The log odds that an asker's later post reports the fix. `benchmarks/outcomes.py --fit` writes these.\n"
    find_bundled("data/outcome_weights.yml").write_text(note + yaml.safe_dump(fitted, sort_keys=False))


def main() -> None:
    """Print recall and precision by thread, for each half."""
    with Path(__file__).with_name("outcomes.tsv").open() as file:
        fixed = {
            row["thread"]: row["replies"] for row in csv.DictReader(file, delimiter="\t") if row["label"] == "fixed"
        }
    with tempfile.TemporaryDirectory() as folder:
        settings, reader = Settings(home=Path(folder)), load_reader()
        import_files(store := open_store(settings), [Path(name) for name in sys.argv[1:] if name != "--fit"])
        threads = [t for t in store.iter_threads() if any(is_by_asker(reply, t, reader) for reply in t.replies)]
    screener = Screener(settings, reader)
    if "--fit" in sys.argv:
        classifier = learn_binary("outcome", settings, settings.encoder)
        returns = list_returns(threads, classifier, reader)
        meanings = score(returns, classifier, reader, settings.encoder)
        told = [str(own.thread.replies.index(own.post)) in fixed.get(own.thread.id, "").split(",") for own in returns]
        # The other posts of a solved thread are neither right nor wrong to find.
        used = [
            at
            for at, own in enumerate(returns)
            if is_for_fitting(own.thread) and (told[at] or own.thread.id not in fixed)
        ]
        signals = [describe_return(returns[at], meanings[at], reader) for at in used]
        fit(signals, [told[at] for at in used], reader, settings.encoder)
    notes = (take_notes(thread, reader, own)[0] for thread, own in zip(threads, screener.screen(threads), strict=True))
    found = {
        thread.id
        for thread, own in zip(threads, notes, strict=True)
        # The labels are of later posts, and say nothing of an update in the opening one.
        if any(each.is_outcome and each.post != thread.identify_post(thread.opening) for each in own.elements)
    }
    for name, half in (("fitted", True), ("held out", False)):
        ids = {thread.id for thread in threads if is_for_fitting(thread) == half}
        right = len(found & ids & fixed.keys())
        print(
            f"{name}: {len(ids)} threads, {len(ids & fixed.keys())} fixed, {len(found & ids)} reported, {right} rightly"
        )


if __name__ == "__main__":
    main()
