"""Buyers: the reply to a buyer's question, and how much of each car's talk is about buying it."""

from typing import Any

from fastapi import APIRouter, Response

from actions.replies import clean_text
from bot.console import Entry, Visit, Visiting
from bot.console.charts import Line, plot_shares
from bot.console.pages.buyers.findings import frame_picked, gather_findings
from bot.console.pages.buyers.reply import write_reply
from core.insights.buyers import FEWEST_THREADS, assume_frame
from core.insights.buyers.frames import list_aspects
from core.insights.buyers.routing import tells_of_fault
from core.insights.buyers.shares import FEWEST_IN_MONTH, measure_buying
from core.insights.buyers.words import load_words
from core.language import LANGUAGES
from core.text.words import fold

router = APIRouter()
navigation = (Entry("/buyers", "title", order=68, icon="tag"),)


@router.get("/buyers")
def show_reply(
    visit: Visiting, q: str = "", car: str = "", second: str = "", third: str = "", aspect: str = "", reply: str = ""
) -> Response:
    """Answer a buyer's question, or else the picked cars, with a reply in the language `reply` or the question's."""
    snapshot, question = visit.snapshot, clean_text(q).strip()
    spoken = next((language for language in LANGUAGES if language == reply), None)
    typed = {name: visit.find_car(name) for name in map(str.strip, (car, second, third)) if name and not question}
    picked, words = list(dict.fromkeys(filter(None, typed.values()))), load_words(snapshot)
    frame, is_fault = None, False
    if question:
        query = snapshot.parse(question, spoken)
        frame, spoken = assume_frame(snapshot, query), query.language
        is_fault = not frame and tells_of_fault(snapshot, query)
        picked = list(frame.cars if frame and frame.intent != "recommend" else query.cars[:1] if is_fault else ())
        asked = list_aspects(fold(question), words)
        aspect = asked[0] if len(asked) == 1 else ""
    elif picked:
        frame = frame_picked(snapshot, picked, aspect, spoken or visit.language)
    findings = gather_findings(snapshot, frame) if frame else None
    return visit.render(
        "buyers.html",
        question=question,
        picked=picked,
        unknown=[name for name, found in typed.items() if not found],
        aspects=[each.show(key, visit.language) for key, each in words.aspects.items()],
        aspect=aspect,
        spoken=spoken or visit.language,
        is_fault=is_fault,
        findings=findings,
        ready=write_reply(visit, findings) if findings else "",
        fewest=FEWEST_THREADS,
    )


def _measure(visit: Visit, typed: str) -> dict[str, Any]:
    car = visit.find_car(typed)
    shares = measure_buying(visit.snapshot, [car] if car else [], visit.language) if car or not typed else None
    lines = [Line(own.car.say(visit.language), shares.list_shares(own)) for own in shares.cars] if shares else []
    chart = plot_shares(shares.months, lines) if shares else None
    return {"car": car or typed, "shares": shares, "chart": chart, "fewest": FEWEST_IN_MONTH}


@router.get("/buyers/intent")
def show_intent(visit: Visiting, car: str = "") -> Response:
    """Chart the share of threads with buying intent, for one car or for those with the most threads."""
    return visit.render("buyers_intent.html", **_measure(visit, car.strip()))
