"""The files on which the mining of a thread depends. When one changes, every thread is mined again."""

import hashlib
from pathlib import Path

from core.files import find_bundled

_INGREDIENTS = (
    "lexicon/*",
    "cars/*",
    "examples/**/*",
    "importing/privacy.yml",
    "classifiers/*.npz",
    "outcome_weights.yml",
)


def hash_recipe(home: Path) -> str:
    """Hash our word lists and examples, the operator's, and the taught classifiers."""
    digest = hashlib.blake2b(digest_size=8)
    for folder in (find_bundled("data"), home):
        for path in sorted(path for pattern in _INGREDIENTS for path in folder.glob(pattern) if path.is_file()):
            digest.update(path.relative_to(folder).as_posix().encode() + path.read_bytes())
    return digest.hexdigest()
