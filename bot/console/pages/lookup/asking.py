"""Puts a search to the engine."""

from dataclasses import dataclass, replace
from datetime import date

from bot.console import Visit
from bot.console.pages.lookup.search import Search
from core.answering.demands import ALL_CARS, DemandId
from core.answers import Answer, Period
from core.errors import CarloreError
from core.parsing.problem import strip_build
from core.parsing.query import MAX_QUESTION_LENGTH, Urgency
from core.parsing.reader import Reader
from core.text.folding import Language, detect_language, fold

BUILD = "build"  # what `drop` calls the year and the engine


@dataclass(frozen=True, slots=True)
class Lookup:
    """A search with its answer. `urgency` holds even where an edit has cut the words that called for it."""

    search: Search
    answer: Answer
    urgency: Urgency | None


class SearchError(CarloreError):
    """A search cannot be made, for a reason that is worded in the agent's language."""


def cut_words(search: Search, reader: Reader) -> str:
    """Give the customer's words without those of the dropped chips."""
    if not search.drop:
        return search.q
    text = fold(search.q)
    for mention in reversed(reader.find_terms(text)):
        if mention.term.key in search.drop:
            text = f"{text[: mention.start]} {text[mention.end :]}"
    for key in search.drop:
        if key not in reader.lexicon.terms:
            text = strip_build(text) if key == BUILD else text.replace(key, " ")
    return text[:MAX_QUESTION_LENGTH]


def look_up(visit: Visit, search: Search) -> Lookup | None:
    """Ask the engine, in the customer's language. With neither words nor a car there is nothing to ask."""
    engine, period = visit.engine, _read_period(visit, search)
    text = ", ".join(filter(None, (cut_words(search, engine.knowledge.parser.reader), *search.add)))
    if (length := max(len(text), len(search.q))) > MAX_QUESTION_LENGTH:
        raise SearchError(visit.say("too_long", count=length, limit=f"{MAX_QUESTION_LENGTH:,}"))
    car = search.car or None
    if car and car != ALL_CARS:
        if not (found := visit.find_car(car)):
            raise SearchError(visit.say("unknown_car", name=car[:60]))
        car = found.key
    if not (text or search.demand or car not in (None, ALL_CARS)):
        return None
    language = _choose_language(visit, search)
    answer = engine.ask(text, car=car, demand=search.demand or None, language=language, period=period)
    is_edited = text != search.q or bool(search.demand)
    return Lookup(
        search, answer, _choose_gravest([answer.query.urgency, rate_search(visit, search) if is_edited else None])
    )


def rate_search(visit: Visit, search: Search) -> Urgency | None:
    """Judge the customer's own words and the added ones apart, so that neither waters the other down."""
    texts = filter(None, (search.q, ", ".join(search.add)))
    return _choose_gravest([visit.engine.rate_urgency(text[:MAX_QUESTION_LENGTH]) for text in texts])


def _choose_gravest(urgencies: list[Urgency | None]) -> Urgency | None:
    return "stop" if "stop" in urgencies else "check" if "check" in urgencies else None


def leave_demand(lookup: Lookup) -> Search:
    """Give the search that further words are added to: an open demand turns into chips, or it would ignore them."""
    search, query = lookup.search, lookup.answer.query
    if not search.demand:
        return search
    added = tuple(dict.fromkeys((*search.add, *(slot.label for slot in query.slots))))
    return replace(search, demand="", add=added, car=search.car or (query.cars[0].key if query.cars else ""))


def _choose_language(visit: Visit, search: Search) -> Language:
    if search.demand:
        try:
            return DemandId.parse(search.demand).language
        except CarloreError:
            raise SearchError(visit.say("bad_demand")) from None
    words = search.q or " ".join(search.add)
    return detect_language(words) if words else visit.language


def _read_period(visit: Visit, search: Search) -> Period:
    try:
        since, until = (date.fromisoformat(day) if day else None for day in (search.since, search.until))
    except ValueError:
        raise SearchError(visit.say("bad_date")) from None
    if since and until and since > until:
        raise SearchError(visit.say("dates_reversed"))
    return Period(since, until)
