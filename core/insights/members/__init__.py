"""Trusted members and interests: whom to ask about a question, and which threads to offer a user."""

from core.insights.members.experts import Expert, Member, find_experts
from core.insights.members.interests import InterestSettings
from core.insights.members.recommending import Asked, Recommendation, recommend_threads

__all__ = ["Asked", "Expert", "InterestSettings", "Member", "Recommendation", "find_experts", "recommend_threads"]
