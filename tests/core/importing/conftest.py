import json

import pytest

from core.importing import ImportOptions, import_files
from core.storage import open_store


@pytest.fixture
def store(settings):
    return open_store(settings)


@pytest.fixture
def write(tmp_path):
    """Write bytes, text, one JSON document or a list of JSON lines to a file."""

    def write(name, content):
        if isinstance(content, dict):
            content = json.dumps(content, indent=1)
        elif isinstance(content, list):
            content = "".join(json.dumps(line, ensure_ascii=False) + "\n" for line in content)
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


@pytest.fixture
def load(store, write):
    """Import one file, and give every stored thread."""

    def load(name, content, source=None, **options):
        import_files(store, [write(name, content)], source, ImportOptions(**options))
        return list(store.iter_threads())

    return load
