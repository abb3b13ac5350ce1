"""What a build learns for this package."""

from core.index.index import Index
from core.index.table import Columns
from core.lexicon import Lexicon


def study_members(index: Index, lexicon: Lexicon, earlier: Columns | None) -> Columns:
    """Learn from a new index."""
    return {}
