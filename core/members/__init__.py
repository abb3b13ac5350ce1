"""Trusted members and interests: whom to ask about a question, and which threads to offer a user."""

from core.members.experts import Expert, find_experts
from core.members.recommending import Asked, Recommendation, recommend_threads
from core.members.roster import Member
from core.members.settings import InterestSettings

__all__ = ["Asked", "Expert", "InterestSettings", "Member", "Recommendation", "find_experts", "recommend_threads"]
