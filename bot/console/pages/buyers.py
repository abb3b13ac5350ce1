"""Buyers: the reply to a buyer's question, and how much of each car's talk is about buying it."""

from typing import Annotated, Any

from fastapi import APIRouter, Query, Response

from bot.console import Entry, Visit, Visiting
from bot.console.charts import Line, plot_shares
from core.insights.buyers import FEWEST_THREADS, compare_cars, read_frame, recommend_cars, review_car
from core.insights.buyers.shares import FEWEST_IN_MONTH, measure_buying
from core.query import MAX_QUESTION_LENGTH

router = APIRouter()
navigation = (Entry("/buyers", "title", order=68, icon="tag"),)


@router.get("/buyers")
def show_reply(visit: Visiting, q: Annotated[str, Query(max_length=MAX_QUESTION_LENGTH)] = "") -> Response:
    """Show what the bot tells a buyer, with all its quotes."""
    snapshot, question, reply = visit.snapshot, q.strip(), None
    frame = read_frame(snapshot, snapshot.parser.parse(question)) if question else None
    if frame:
        answer = {"compare": compare_cars, "opinion": review_car, "recommend": recommend_cars}[frame.intent]
        reply = answer(snapshot, frame)
    return visit.render("buyers.html", question=question, frame=frame, reply=reply, fewest=FEWEST_THREADS)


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
