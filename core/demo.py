"""The model-written demo forum. It has a database and an index of its own, so it never mixes with real threads."""

import shutil
import sys
from pathlib import Path

from filelock import FileLock

from core.files import find_bundled, read_text
from core.importing import import_files
from core.index.folder import find_current_index
from core.index.index import FORMAT
from core.mining.build import build_index
from core.mining.recipe import hash_recipe
from core.settings import Settings
from core.storage import Store, open_store
from core.threads import make_id


def prepare_demo(settings: Settings) -> tuple[Store, Path]:
    """Give the demo's store and the folder that holds its index, building them on first use."""
    files = sorted(find_bundled("data/demo").glob("*.jsonl"))
    version = make_id(str(FORMAT), settings.encoder, hash_recipe(settings.home), *map(read_text, files))
    folder = settings.home / "demo" / version
    folder.parent.mkdir(exist_ok=True)
    with FileLock(folder.with_name("lock")):
        store = open_store(settings.model_copy(update={"home": folder, "database_url": None}))
        if not find_current_index(folder):
            print("Nothing is imported, so Carlore builds its model-written demo forum.", file=sys.stderr)
            for outdated in (path for path in folder.parent.iterdir() if path.is_dir() and path != folder):
                shutil.rmtree(outdated)
            import_files(store, files, "demo")
            build_index(settings, store, into=folder)
    return store, folder
