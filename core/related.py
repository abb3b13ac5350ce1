"""Related needs, for programs: what else to check, and the question that tells an answer's solutions apart."""

from core.insights.related import find_related, find_separating_question

__all__ = ["find_related", "find_separating_question"]
