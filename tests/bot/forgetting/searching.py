"""Looking for words in every byte of a home."""

import json
import zipfile

from pyarrow import feather


def read_file(path):
    """Give a file's bytes, and what it holds if it is packed."""
    data = path.read_bytes()
    if zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as archive:
            data += b"".join(map(archive.read, archive.namelist()))
    elif path.suffix == ".arrow":
        data += repr(feather.read_table(path).to_pylist()).encode()
    return data.lower()


def find_holders(home, *words):
    """Name the files that hold any of some lower-case words, as UTF-8, as numpy's text, or escaped in JSON."""
    forms = [
        form for word in words for form in (word.encode(), word.encode("utf-32-le"), json.dumps(word)[1:-1].encode())
    ]
    files = {path: read_file(path) for path in home.rglob("*") if path.is_file()}
    return {path.name for path, data in files.items() if any(form in data for form in forms)}
