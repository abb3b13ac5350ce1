"""The forum's members: whom to ask, the most trusted, the communities, and one member's interests."""

from dataclasses import replace
from functools import partial
from http import HTTPStatus
from typing import Annotated, Any

from fastapi import APIRouter, HTTPException, Query, Response

from bot.console import Entry, Visit, Visiting
from bot.console.visit import link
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
    from core.insights.members import find_experts
    from core.insights.members.profiles import find_members, list_communities, list_trusted
    from core.insights.members.study import read_study

    snapshot, topic, name = visit.snapshot, topic.strip(), name.strip()
    study = read_study(snapshot.index)
    if not study or not snapshot.index.posts["member"].any():
        return _render(visit, "members.html", lacking="authors" if study else "study")
    namesakes = find_members(snapshot, study, name) if name else ()
    if len(namesakes) == 1:
        return visit.redirect(link(f"/members/{namesakes[0].id}"))
    chosen = visit.find_car(car)
    # The topic's own language says whose threads to search: the agent's may be another.
    query = snapshot.parser.parse(topic, None if topic else visit.language)
    query = replace(query, cars=(chosen,)) if chosen else query
    chinese = snapshot.index.rows["chinese"][study.answers.row]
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
        bilingual=chinese.any() and not chinese.all(),
        writing=writing if writing in ("zh", "en") else "",
        trusted=list_trusted(snapshot, study, MOST_TRUSTED, {"zh": True, "en": False}.get(writing)),
        communities=list_communities(snapshot, study, MOST_COMMUNITIES),
    )


@router.get("/members/{member_id}")
def show_member(visit: Visiting, member_id: str) -> Response:
    """Show one member's standing, interests and like-minded members."""
    from core.insights.members.interests import load_interest_settings
    from core.insights.members.profiles import describe_member
    from core.insights.members.study import read_study

    snapshot, settings = visit.snapshot, load_interest_settings()
    study = read_study(snapshot.index)
    if not study or not (profile := describe_member(snapshot, study, member_id, visit.language, settings)):
        raise HTTPException(HTTPStatus.NOT_FOUND)
    return _render(visit, "members_profile.html", profile=profile, half_life=f"{settings.interest_half_life_weeks:g}")
