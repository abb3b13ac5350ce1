"""The carlore command, with embeddings remembered between homes.

The scorer builds a new home for every fold, and would spend most of its time embedding the same threads again.
"""

import sqlite3
from collections.abc import Callable, Sequence
from contextlib import closing

import numpy as np

import core.text.encoder
from bot.cli import main
from core.settings import Settings
from core.text.encoder import Role, Vectors, load_encoder


class RememberingEncoder:
    """Asks the real encoder only for texts that it has not seen."""

    def __init__(self, name: str) -> None:
        self.name = name

    def encode(
        self, texts: Sequence[str], advance: Callable[[int], None] = lambda _: None, role: Role = "query"
    ) -> Vectors:
        """Turn texts into the real encoder's vectors."""
        cache, model = Settings().cache, f"{self.name} {role}"
        cache.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(cache / "benchmark-vectors.db", timeout=600)) as database, database:
            database.execute("CREATE TABLE IF NOT EXISTS vectors (model, text, vector, PRIMARY KEY (model, text))")
            select = "SELECT vector FROM vectors WHERE model = ? AND text = ?"
            if new := [text for text in texts if not database.execute(select, (model, text)).fetchone()]:
                vectors = load_encoder(self.name).encode(new, advance, role)
                rows = ((model, text, vector.tobytes()) for text, vector in zip(new, vectors, strict=True))
                database.executemany("INSERT OR IGNORE INTO vectors VALUES (?, ?, ?)", rows)
            found = (database.execute(select, (model, text)).fetchone()[0] for text in texts)
            return np.array([np.frombuffer(vector, np.float32) for vector in found])


if __name__ == "__main__":
    core.text.encoder.load_encoder = RememberingEncoder  # type: ignore[assignment]
    main()
