"""A classifier of Chinese and English texts, and its file."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

import numpy as np

from core.classifying.examples import Cues
from core.classifying.linear import Model
from core.text.folding import Language, detect_language, fold


@dataclass(frozen=True, slots=True)
class Classifier:
    """One model a language, so that teaching one language cannot harm the other."""

    models: dict[Language, Model]
    cues: Cues
    blank: str

    def predict(self, texts: Sequence[str], *, quick: bool = False) -> list[str]:
        """Label each text."""
        folded = [fold(text).strip() for text in texts]
        languages = [detect_language(text) if text else None for text in folded]
        labels = [self.blank] * len(texts)
        for language, model in self.models.items():
            if rows := [row for row, found in enumerate(languages) if found == language]:
                for row, label in zip(rows, model.predict([folded[row] for row in rows], self.cues), strict=True):
                    labels[row] = label
        return labels

    def save(self, path: Path) -> None:
        """Write the classifier as plain arrays."""
        arrays: dict[str, Any] = {
            f"{language}.{field.name}": getattr(model, field.name)
            for language, model in self.models.items()
            for field in fields(model)
        }
        path.parent.mkdir(parents=True, exist_ok=True)
        cues = json.dumps({name: cue.pattern for name, cue in self.cues.items()})
        with path.open("wb") as file:
            np.savez(file, cues=cues, blank=self.blank, **arrays)


def read_classifier(path: Path) -> Classifier:
    """Read what `Classifier.save` wrote."""
    with np.load(path) as file:
        models: dict[Language, Model] = {
            "zh": Model(*(file[f"zh.{field.name}"] for field in fields(Model))),
            "en": Model(*(file[f"en.{field.name}"] for field in fields(Model))),
        }
        cues = {name: re.compile(pattern, re.VERBOSE) for name, pattern in json.loads(str(file["cues"])).items()}
        return Classifier(models, cues, str(file["blank"]))
