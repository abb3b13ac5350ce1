"""All that the forum has for a buyer, from their question or from the cars that an agent picked."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from core.answers import Demand, Pin, Source
from core.cars import Car
from core.engine import Snapshot, answer_query, focus_query
from core.insights.buyers import Comparison, Frame, Recommendation, Review, compare_cars, recommend_cars, review_car
from core.insights.buyers.frames import LONGEST_READ, list_uncovered
from core.insights.buyers.replies import FEWEST_THREADS
from core.insights.buyers.words import load_words
from core.language import Language
from core.query import Query

MOST_PROBLEMS = 3  # of one car, which fit in a sentence
MOST_DISCUSSIONS = 3
EFFORT = 150_000  # characters, for all of a page's cars: an agent can wait half a second, for fuller counts


@dataclass(frozen=True, slots=True)
class Findings:
    """Members' verdicts or advice, what each car's owners ask for help with, and what was asked that neither covers."""

    frame: Frame
    opinions: Comparison | Review | Recommendation
    problems: Mapping[Car, tuple[Demand, ...]]
    uncovered: tuple[str, ...]
    discussed: tuple[Source, ...]  # the model's own threads on what is uncovered
    pins: tuple[Pin, ...]


def frame_picked(snapshot: Snapshot, cars: Sequence[Car], aspect: str, language: Language) -> Frame:
    """Ask about one car, or compare several, in one aspect or, if that is blank or unknown, in all."""
    known = load_words(snapshot).aspects.get(aspect)
    aspects = (known.show(aspect, language),) if known else ()
    text = " ".join([*(car.say(language) for car in cars), *(each.name for each in aspects)])
    return Frame(snapshot.parser.parse(text, language), "compare" if cars[1:] else "opinion", tuple(cars), aspects)


def _list_problems(snapshot: Snapshot, car: Car, language: Language) -> tuple[Demand, ...]:
    """List the symptoms that a car's own threads ask about most, as Look up does for its name alone."""
    answer = answer_query(
        snapshot, focus_query(snapshot, snapshot.parser.parse("", language), car.key), use_reader=False
    )
    is_own = answer.scope == ("model" if car.model else "brand")
    return tuple(each for each in answer.demands if is_own and len(each.questions) >= FEWEST_THREADS)[:MOST_PROBLEMS]


def _find_discussions(snapshot: Snapshot, query: Query, subjects: Sequence[str]) -> tuple[Source, ...]:
    """Find the model's threads that Look up cites and whose titles name all of some subjects."""
    answer = answer_query(snapshot, query, use_reader=False)
    if answer.scope != "model":
        return ()
    cited = dict.fromkeys(each.source for solution in answer.solutions for each in solution.elements[:MOST_DISCUSSIONS])
    named = {each: {slot.label for slot in snapshot.parser.parse(each.title[:LONGEST_READ]).slots} for each in cited}
    return tuple(each for each in cited if named[each].issuperset(subjects))[:MOST_DISCUSSIONS]


def _gather_opinions(snapshot: Snapshot, frame: Frame) -> Comparison | Review | Recommendation:
    if frame.intent == "recommend":
        return recommend_cars(snapshot, frame)
    if frame.intent == "opinion":
        return review_car(snapshot, frame, EFFORT)
    return compare_cars(snapshot, frame, EFFORT)


def gather_findings(snapshot: Snapshot, frame: Frame) -> Findings:
    """Answer a buyer's question."""
    query, parser = frame.query, snapshot.parser
    uncovered = tuple(list_uncovered(query, parser.cars, load_words(snapshot), parser.reader))
    cars = {"compare": frame.cars, "opinion": frame.cars[:1], "recommend": ()}[frame.intent]
    on_faults = not frame.aspects or any(aspect.key == "reliability" for aspect in frame.aspects)
    return Findings(
        frame=frame,
        opinions=_gather_opinions(snapshot, frame),
        problems={car: found for car in cars if on_faults and (found := _list_problems(snapshot, car, query.language))},
        uncovered=uncovered,
        discussed=_find_discussions(snapshot, query, uncovered) if uncovered and frame.intent == "opinion" else (),
        pins=snapshot.match_pins(query),
    )
