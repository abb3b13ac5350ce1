"""The index: ids, offsets and vectors derived from the database."""
