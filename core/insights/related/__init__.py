"""What a question leaves unsaid: things to check too, and the one question that tells its solutions apart."""

from core.insights.related.checks import Related, find_related
from core.insights.related.separating import Option, SeparatingQuestion, find_separating_question

__all__ = ["Option", "Related", "SeparatingQuestion", "find_related", "find_separating_question"]
