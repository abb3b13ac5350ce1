"""The files that ship with Carlore, and the operator's overlays of them."""

import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import yaml
from pydantic import TypeAdapter, ValidationError

from core.errors import CarloreError

_MINING_DATA = (
    "lexicon/*",
    "cars/*",
    "examples/**/*",
    "importing/privacy.yml",
    "classifiers/*.npz",
    "outcome_weights.yml",
)

T = TypeVar("T")


class Overlays:
    """Keeps what has been read from one home's files, so that each is read once and only if it is needed."""

    def __init__(self, home: Path) -> None:
        self._home, self._loaded = home, dict[Callable[[Path], Any], Any]()

    def load(self, read: Callable[[Path], T]) -> T:
        """Give what a function reads from the home."""
        if read not in self._loaded:
            self._loaded[read] = read(self._home)
        loaded: T = self._loaded[read]
        return loaded


def find_bundled(name: str) -> Path:
    """Locate `domain.yml`, `config.yml` or a path under `data/`, in a wheel or a checkout."""
    package = Path(__file__).parent
    return (package / "bundled" if (package / "bundled").is_dir() else package.parent) / name


def list_layers(name: str, home: Path | None) -> list[Path]:
    """List our file `data/NAME`, then the operator's `HOME/NAME` if there is one."""
    overlay = [home / name] if home and (home / name).is_file() else []
    return [find_bundled(f"data/{name}"), *overlay]


def read_text(path: Path) -> str:
    """Read a UTF-8 file that an operator may have edited."""
    try:
        return path.read_text("utf-8-sig")
    except UnicodeDecodeError as error:
        raise CarloreError(f"{path} is not UTF-8 text: save it as UTF-8.") from error


def load_mapping(name: str, home: Path | None) -> dict[str, Any]:
    """Load a YAML mapping, where a top-level key of the operator's file replaces ours."""
    merged: dict[str, Any] = {}
    for path in list_layers(name, home):
        try:
            layer = yaml.load(read_text(path), yaml.CSafeLoader) or {}
        except yaml.YAMLError as error:
            raise CarloreError(f"{path} is not valid YAML: {' '.join(str(error).split())}") from error
        if not isinstance(layer, dict):
            raise CarloreError(f"{path} must hold `key: value` lines.")
        merged |= layer
    return merged


def load_checked(name: str, shape: type[T], home: Path | None) -> T:
    """Load a YAML mapping as some type, and name the first entry that does not fit it."""
    try:
        return TypeAdapter(shape).validate_python(load_mapping(name, home))
    except ValidationError as error:
        problem = error.errors()[0]
        raise CarloreError(f"{name}, {'.'.join(map(str, problem['loc']))}: {problem['msg']}.") from error


def load_lines(name: str, home: Path | None) -> list[str]:
    """Load a list with one entry a line and # comments, ours followed by the operator's."""
    lines = (line.strip() for path in list_layers(name, home) for line in read_text(path).splitlines())
    return [line for line in lines if line and not line.startswith("#")]


def hash_mining_data(home: Path) -> str:
    """Hash our word lists and examples, the operator's, and the taught classifiers."""
    digest = hashlib.blake2b(digest_size=8)
    for folder in (find_bundled("data"), home):
        for path in sorted(path for pattern in _MINING_DATA for path in folder.glob(pattern) if path.is_file()):
            digest.update(path.relative_to(folder).as_posix().encode() + path.read_bytes())
    return digest.hexdigest()
