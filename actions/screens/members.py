"""Whom to ask about a question, and threads that suit what a user has been asking."""

from collections.abc import Sequence
from datetime import UTC, datetime

from actions.replies import Paragraph, Quote
from actions.screens.page import AnswerPage, Screen, ViewPage, shorten, write_date
from core.insights.members import Asked, Expert, Recommendation, find_reachable_experts, recommend_threads

MOST_REASONS = 2
MAX_QUOTE = 160  # characters: enough to show that a member knows the subject


def draw_experts(page: AnswerPage) -> Screen:
    """Name the members who have answered best on a question and can be reached, each with one of their posts on it."""
    experts = find_reachable_experts(page.snapshot, page.answer.query)
    page.add_text("experts_heading", "heading", subject=page.name_subject())
    page.add_notices([expert.posts[0].source for expert in experts], of_scope=False)
    for expert in experts:
        page.blocks.append(Paragraph(type="text", text=_introduce(page, expert)))
        post = min(expert.posts, key=lambda post: page.has_cited(post.source.key))
        source = page.cite(post.source, page.say("expert_thread"), opens=True)
        page.blocks.append(Quote(sentences=(shorten(post.key_sentences[0], MAX_QUOTE),), source=source))
    if experts:
        page.add_text("experts_demo_hint" if page.snapshot.is_demo else "experts_hint", "hint")
    else:
        page.add_text("no_experts")
        page.offer_person()
    return page.close()


def _introduce(page: AnswerPage, expert: Expert) -> str:
    answered = "expert_answered" if page.answer.query.words or page.car else "expert_answered_any"
    counts = {answered: expert.answered, "expert_accepted": expert.accepted, "confirmed": expert.confirmed}
    facts = [page.say(line, count=count) for line, count in counts.items() if count]
    if page.car and expert.on_car:
        facts.insert(1, page.say("expert_on_car", count=expert.on_car, car=page.car.say(page.language)))
    if date := write_date(expert.member.last_answer):
        facts.append(page.say("expert_last", date=date))
    return f"{expert.member.name} · {page.say('list_joint').join(facts)}"


def draw_for_you(page: ViewPage, history: Sequence[Asked]) -> Screen:
    """Offer reliable threads on what the user has asked about, or else on their car or the whole forum."""
    known = history or ([Asked((), page.car.key, datetime.now(UTC).replace(tzinfo=None))] if page.car else [])
    found = recommend_threads(page.snapshot, known, page.language)
    page.add_text("for_you", "heading")
    page.add_notices()
    page.add_text("nothing_for_you" if not found else "for_your_interests" if history else "for_anyone")
    page.blocks += [page.cite(each.source, *_list_reasons(page, each), opens=True) for each in found]
    return page.close()


def _list_reasons(page: ViewPage, found: Recommendation) -> list[str]:
    labels = page.say("name_joint").join(found.because[:MOST_REASONS])
    proof = "outcome_confirmed" if found.confirmed else "has_accepted" if found.accepted else "answer_count"
    return [*([page.say("because", labels=labels)] if labels else []), page.say(proof, count=found.answers)]
