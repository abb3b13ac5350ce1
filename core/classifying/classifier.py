"""A classifier of Chinese and English texts, and its file."""

import json
import re
import tempfile
import zipfile
from collections.abc import Sequence
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any, get_args

import numpy as np

from core.classifying.examples import Cues
from core.classifying.features import tidy
from core.classifying.linear import Model
from core.encoder import load_encoder
from core.errors import CarloreError
from core.text.folding import Language, detect_language

LANGUAGES: tuple[Language, ...] = get_args(Language)
BATCH_SIZE = 5000  # keeps memory level over a whole forum's titles


@dataclass(frozen=True, slots=True)
class Classifier:
    """One model a language, so that teaching one language cannot harm the other."""

    models: dict[Language, Model]
    cues: Cues
    blank: str  # the label of a blank text
    encoder: str  # the one that it was taught with, whatever the settings say later

    def predict(self, texts: Sequence[str], *, quick: bool = False) -> list[str]:
        """Label each text. `quick` leaves out the encoder, which is a little better and 100 times slower."""
        batches = (texts[start : start + BATCH_SIZE] for start in range(0, len(texts), BATCH_SIZE))
        return [label for batch in batches for label in self._predict_batch(list(map(tidy, batch)), quick)]

    def _predict_batch(self, tidied: Sequence[str], quick: bool) -> list[str]:
        languages = [detect_language(text) if text else None for text in tidied]
        labels: dict[int, str] = {}
        for language, model in self.models.items():
            if own := {row: text for row, text in enumerate(tidied) if languages[row] == language}:
                texts = list(own.values())
                vectors = load_encoder(self.encoder).encode(texts) if model.head.size and not quick else None
                labels |= zip(own, model.predict(texts, self.cues, vectors), strict=True)
        return [labels.get(row, self.blank) for row in range(len(tidied))]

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
            np.savez(draft, allow_pickle=False, about=json.dumps([cues, self.blank, self.encoder]), **arrays)
            draft.replace(path)


def read_classifier(path: Path, remedy: str = "teach it again") -> Classifier:
    """Read what `Classifier.save` wrote."""
    try:
        with path.open("rb") as stream, np.load(stream) as file:
            models = {
                language: Model(*(file[f"{language}.{field.name}"] for field in fields(Model)))
                for language in LANGUAGES
            }
            cues, blank, encoder = json.loads(str(file["about"]))
    except (ValueError, KeyError, EOFError, zipfile.BadZipFile) as error:
        raise CarloreError(f"The classifier {path} is damaged: {remedy}.") from error
    return Classifier(models, {name: re.compile(cue, re.VERBOSE) for name, cue in cues.items()}, blank, encoder)
