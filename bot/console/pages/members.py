"""The forum's members: whom to ask, the most trusted, the communities, and one member's interests."""

from dataclasses import replace
from functools import partial
from http import HTTPStatus
from typing import Annotated, Any

from fastapi import APIRouter, HTTPException, Query, Response

from bot.console import Entry, Visit, Visiting
from bot.console.visit import link
from core.insights.members import (
    describe_member,
    find_experts,
    find_members,
    is_bilingual,
    list_communities,
    list_trusted,
    name_lack,
)
from core.language import LANGUAGES
from core.query import MAX_QUESTION_LENGTH

MOST_EXPERTS, MOST_TRUSTED, MOST_COMMUNITIES = 6, 15, 6
MAX_NAME_LENGTH = 200

router = APIRouter()
navigation = (Entry("/members", "title", order=65, icon="people"),)


def _render(visit: Visit, template: str, **values: Any) -> Response:
    label = partial(visit.snapshot.lexicon.label, language=visit.language)
    return visit.render(template, label=label, **values)


@router.get("/members")
def show_members(
    visit: Visiting,
    topic: Annotated[str, Query(max_length=MAX_QUESTION_LENGTH)] = "",
    car: str = "",
    name: Annotated[str, Query(max_length=MAX_NAME_LENGTH)] = "",
    writing: str = "",
) -> Response:
    """Show whom to ask about a topic, above the most trusted members and the communities."""
    snapshot, topic, name = visit.snapshot, topic.strip(), name.strip()
    if lacking := name_lack(snapshot):
        return _render(visit, "members.html", lacking=lacking)
    namesakes = find_members(snapshot, name) if name else ()
    if len(namesakes) == 1:
        return visit.redirect(link(f"/members/{namesakes[0].id}"))
    chosen = visit.find_car(car)
    # The topic's own language says whose threads to search: the agent's may be another.
    query = snapshot.parser.parse(topic, None if topic else visit.language)
    query = replace(query, cars=(chosen,)) if chosen else query
    language = next((each for each in LANGUAGES if each == writing), None)
    return _render(
        visit,
        "members.html",
        lacking=None,
        topic=topic,
        car=chosen or car.strip(),
        name=name,
        namesakes=namesakes,
        query=query,
        experts=find_experts(snapshot, query, MOST_EXPERTS) if topic or chosen else None,
        bilingual=is_bilingual(snapshot),
        writing=language or "",
        trusted=list_trusted(snapshot, MOST_TRUSTED, language),
        communities=list_communities(snapshot, MOST_COMMUNITIES),
    )


@router.get("/members/{member_id}")
def show_member(visit: Visiting, member_id: str) -> Response:
    """Show one member's standing, interests and like-minded members."""
    if not (profile := describe_member(visit.snapshot, member_id, visit.language)):
        raise HTTPException(HTTPStatus.NOT_FOUND)
    half_life = visit.snapshot.settings.interest_half_life_weeks
    return _render(visit, "members_profile.html", profile=profile, half_life=f"{half_life:g}")
