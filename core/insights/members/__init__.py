"""Trusted members and interests: whom to ask about a question, and which threads to offer a user."""

from core.insights.members.experts import Expert, Member, find_experts
from core.insights.members.profiles import (
    describe_member,
    find_members,
    is_bilingual,
    list_communities,
    list_trusted,
    name_lack,
)
from core.insights.members.reaching import find_reachable_experts
from core.insights.members.recommending import Asked, Recommendation, recommend_threads

__all__ = [
    "Asked",
    "Expert",
    "Member",
    "Recommendation",
    "describe_member",
    "find_experts",
    "find_members",
    "find_reachable_experts",
    "is_bilingual",
    "list_communities",
    "list_trusted",
    "name_lack",
    "recommend_threads",
]
