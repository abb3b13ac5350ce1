"""Puts a search to the engine, and shows what was read in it as chips that an agent can change or remove."""

from dataclasses import dataclass, replace
from datetime import date

from bot.console import Visit
from bot.console.pages.lookup.search import Search
from core.answering.demands import ALL_CARS, DemandId
from core.answers import Answer, Period
from core.errors import CarloreError
from core.language import Language, detect_language
from core.parsing.parser import Parser
from core.parsing.problem import strip_build
from core.parsing.reader import Reader
from core.query import MAX_QUESTION_LENGTH, Query, Urgency
from core.text.words import fold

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


@dataclass(frozen=True, slots=True)
class Chip:
    """A slot, and the search that is left without it. `kind` names a line of the wording."""

    kind: str
    label: str
    without: Search


def _list_read(query: Query, parser: Parser) -> dict[str, tuple[str, str]]:
    """Give the kind and label of each thing in a question, by the key that drops it."""
    lexicon = parser.reader.lexicon
    read = {slot.key: (slot.kind, slot.label) for slot in query.slots}
    read |= {code: ("code", code.upper()) for code in query.codes}
    read |= {key: ("tried", lexicon.label(key, query.language)) for key in sorted(query.tried) if key in lexicon.terms}
    read |= {key: ("denied", lexicon.label(key, query.language)) for key in sorted(query.denied | query.ruled_out)}
    if build := " ".join(str(each).upper() for each in (query.build.year, query.build.engine) if each):
        read[BUILD] = ("build", build)
    return read


def list_chips(lookup: Lookup, parser: Parser) -> list[Chip]:
    """List the chips of the customer's words, then the agent's own. An open demand stands for them all."""
    search, language = lookup.search, lookup.answer.query.language
    if search.demand:
        query = lookup.answer.query
        return [
            Chip("demand", " · ".join(slot.label for slot in query.slots) or query.text, replace(search, demand=""))
        ]
    own = {words: _list_read(parser.parse(words, language), parser) for words in search.add}
    read = _list_read(parser.parse(cut_words(search, parser.reader), language), parser)
    chips = [
        Chip(kind, label, replace(search, drop=(*search.drop, key)))
        for key, (kind, label) in read.items()
        if not any(key in theirs for theirs in own.values())
    ]
    for words, theirs in own.items():
        kind = next(iter(theirs.values()))[0] if len(theirs) == 1 else "words"
        dropped = (*search.drop, *(key for key in theirs if key in read))
        chips.append(Chip(kind, words, replace(search, drop=dropped, add=tuple(w for w in search.add if w != words))))
    return chips
