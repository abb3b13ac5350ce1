"""A classifier of Chinese and English texts, and its file."""

import json
import re
import tempfile
import zipfile
from collections.abc import Sequence
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

import numpy as np
from scipy.special import softmax

from core.classifying.examples import Cues
from core.classifying.features import count_ngrams, tidy
from core.classifying.linear import Model
from core.encoder import Role, load_encoder
from core.errors import CarloreError
from core.text.folding import LANGUAGES, Language, detect_language

BATCH_SIZE = 5000  # keeps memory level over a whole forum's titles


@dataclass(frozen=True, slots=True)
class Classifier:
    """One model a language, so that teaching one language cannot harm the other."""

    models: dict[Language, Model]
    cues: Cues
    blank: str  # the label of a blank text
    encoder: str  # the one that it was taught with, whatever the settings say later
    role: Role = "query"  # how it was embedded; a file that does not say was taught on mean-pooled vectors

    def predict(self, texts: Sequence[str], *, quick: bool = False) -> list[str]:
        """Label each text. `quick` leaves out the encoder, which is a little better and 100 times slower."""
        batches = (texts[start : start + BATCH_SIZE] for start in range(0, len(texts), BATCH_SIZE))
        return [label for batch in batches for label in predict_together([self], batch, quick=quick)[0]]

    def weigh(self, texts: Sequence[str]) -> list[dict[str, float]]:
        """Give each text each label's probability, without the encoder."""
        tidied = list(map(tidy, texts))
        chances: dict[str, dict[str, float]] = {}
        for language, model in self.models.items():
            if own := [text for text in dict.fromkeys(tidied) if detect_language(text) == language]:
                rows = softmax(model.score(own, self.cues), axis=1).tolist()
                chances |= zip(own, (dict(zip(model.labels.tolist(), row, strict=True)) for row in rows), strict=True)
        return [chances[text] for text in tidied]

    def save(self, path: Path) -> None:
        """Write the classifier as plain arrays. The file appears whole or not at all."""
        arrays: dict[str, Any] = {
            f"{language}.{field.name}": getattr(model, field.name)
            for language, model in self.models.items()
            for field in fields(model)
        }
        cues = {name: cue.pattern for name, cue in self.cues.items()}
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=path.parent) as folder:
            draft = Path(folder, "draft.npz")
            about = json.dumps([cues, self.blank, self.encoder, self.role])
            np.savez(draft, allow_pickle=False, about=about, **arrays)
            draft.replace(path)


def predict_together(classifiers: Sequence[Classifier], texts: Sequence[str], *, quick: bool = True) -> list[list[str]]:
    """Give each classifier's labels of some texts, whose n-grams are counted once for all."""
    tidied = list(map(tidy, texts))
    languages = [detect_language(text) if text else None for text in tidied]
    labels = [[classifier.blank] * len(texts) for classifier in classifiers]
    for language in LANGUAGES:
        if rows := [row for row, own in enumerate(languages) if own == language]:
            chosen = [tidied[row] for row in rows]
            counts = count_ngrams(chosen)
            for classifier, theirs in zip(classifiers, labels, strict=True):
                model = classifier.models[language]
                vectors = None
                if model.head.size and not quick:
                    vectors = load_encoder(classifier.encoder).encode(chosen, role=classifier.role)
                for row, label in zip(rows, model.predict(chosen, classifier.cues, vectors, counts), strict=True):
                    theirs[row] = label
    return labels


def read_classifier(path: Path, remedy: str = "teach it again") -> Classifier:
    """Read what `Classifier.save` wrote."""
    try:
        with path.open("rb") as stream, np.load(stream) as file:
            models = {
                language: Model(*(file[f"{language}.{field.name}"] for field in fields(Model)))
                for language in LANGUAGES
            }
            cues, blank, encoder, *role = json.loads(str(file["about"]))
    except (ValueError, KeyError, EOFError, zipfile.BadZipFile) as error:
        raise CarloreError(f"The classifier {path} is damaged: {remedy}.") from error
    patterns = {name: re.compile(cue, re.VERBOSE) for name, cue in cues.items()}
    return Classifier(models, patterns, blank, encoder, role[0] if role else "mean")
