"""The passwords and keys of live forums, in files that only their owner can read and that no backup holds."""

import tempfile
from pathlib import Path

from core.threads import make_id

FOLDER = "secrets"


def keep_secret(home: Path | None, name: str, secret: str) -> None:
    """Keep a secret for later syncs, in the place of any earlier one of its name."""
    if home:
        (folder := home / FOLDER).mkdir(mode=0o700, parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile("w", encoding="utf-8", dir=folder, delete=False) as file:
            file.write(secret)
        Path(file.name).replace(folder / make_id(name))


def read_secret(home: Path | None, name: str) -> str | None:
    """Give a kept secret, if there is one."""
    return path.read_text("utf-8") if home and (path := home / FOLDER / make_id(name)).is_file() else None
