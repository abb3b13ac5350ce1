"""The database, which is the truth that the index is derived from."""

from core.storage.store import SaveCounts, Store, open_store

__all__ = ["SaveCounts", "Store", "open_store"]
