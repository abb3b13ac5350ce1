import json

import pytest

from core.answering.snapshot import make_parser
from core.engine import build_index, open_engine
from core.importing import ImportOptions, import_files
from core.settings import Settings
from core.storage import open_store


@pytest.fixture(scope="session")
def parser(tmp_path_factory):
    settings = Settings(home=tmp_path_factory.mktemp("parser-home"))
    return make_parser(settings, open_store(settings))


@pytest.fixture(scope="session")
def reader(parser):
    return parser.reader


@pytest.fixture
def load_forum(settings, tmp_path):
    """Import threads and build. A thread is its title and its replies' texts, or a dict."""

    def load(*threads, full=False):
        records = [t if isinstance(t, dict) else {"title": t[0], "replies": t[1:]} for t in threads]
        lines = [
            {"id": f"t{number}", "author": "asker", "is_question": True}
            | record
            | {"replies": [r if isinstance(r, dict) else {"body": r} for r in record.get("replies", ())]}
            for number, record in enumerate(records, 1)
        ]
        path = tmp_path / "forum.jsonl"
        path.write_text("".join(json.dumps(line) + "\n" for line in lines))
        store = open_store(settings)
        import_files(store, [path], options=ImportOptions(replace=True))
        build_index(settings, store, full)
        return open_engine(settings)

    return load
