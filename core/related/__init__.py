"""What a question leaves unsaid: things to check too, and the one question that tells its solutions apart."""

from core.related.separating import Option, SeparatingQuestion, find_separating_question
from core.related.suggesting import Related, find_related

__all__ = ["Option", "Related", "SeparatingQuestion", "find_related", "find_separating_question"]
