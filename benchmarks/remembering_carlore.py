"""The carlore command, with embeddings remembered between homes.

The scorer builds a new home for every fold, and would spend most of its time embedding the same threads again.
"""

import sqlite3
from collections.abc import Callable, Sequence
from contextlib import closing

import numpy as np

import core.encoder
from bot.cli import main
from core.settings import Settings


class RememberingEncoder:
    """Asks the real encoder only for texts that it has not seen."""

    def __init__(self, name: str) -> None:
        self.name = name

    def encode(self, texts: Sequence[str], advance: Callable[[int], None] = lambda _: None) -> core.encoder.Vectors:
        """Turn texts into the real encoder's vectors."""
        cache = Settings().cache
        cache.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(cache / "benchmark-vectors.db", timeout=60)) as database, database:
            database.execute("CREATE TABLE IF NOT EXISTS vectors (model, text, vector, PRIMARY KEY (model, text))")
            select = "SELECT vector FROM vectors WHERE model = ? AND text = ?"
            if new := [text for text in texts if not database.execute(select, (self.name, text)).fetchone()]:
                vectors = load_real_encoder(self.name).encode(new, advance)
                rows = ((self.name, text, vector.tobytes()) for text, vector in zip(new, vectors, strict=True))
                database.executemany("INSERT OR IGNORE INTO vectors VALUES (?, ?, ?)", rows)
            found = (database.execute(select, (self.name, text)).fetchone()[0] for text in texts)
            return np.array([np.frombuffer(vector, np.float32) for vector in found])


if __name__ == "__main__":
    load_real_encoder, core.encoder.load_encoder = core.encoder.load_encoder, RememberingEncoder
    main()
