"""Puts a search to the engine, and shows what was read in it as chips that an agent can change or remove."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import date

from actions.answer_view import AnswerView, view_answer
from actions.ready_reply import ReadyReply, ReplyWriter
from bot.console import Visit
from bot.console.pages.lookup.search import Search
from core.answers import Answer, Period
from core.engine import ALL_CARS, DemandId, answer_query, focus_query, read_complaint
from core.errors import CarloreError
from core.insights.buyers import read_frame
from core.language import Language, detect_language
from core.parsing.editing import compose_query, drop_build, drop_keys, join_queries
from core.parsing.reader import Reader
from core.query import MAX_QUESTION_LENGTH, Query, Urgency
from core.text.lexicon import Lexicon

JOINT = ", "
BUILD = "build"  # what `drop` calls the year and the engine
ASIDES = ("tried", "denied")  # the kinds of chip that are not searched for, each with its own field of a search


@dataclass(frozen=True, slots=True)
class Lookup:
    """A search with its answer. `urgency` holds even where an edit has cut the words that called for it."""

    search: Search
    read: Query  # the customer's words, less the dropped chips
    added: Mapping[str, Query]  # the agent's own words
    answer: Answer
    shown: AnswerView
    urgency: Urgency | None
    gist: str  # the problem, as a reply restates it
    buying: bool = False  # it is a buyer's question, so the answer holds nothing but the staff's pins


class SearchError(CarloreError):
    """A search cannot be made, for a reason that is worded in the agent's language."""


def look_up(visit: Visit, search: Search) -> Lookup | None:
    """Ask the engine, in the customer's language. With neither words nor a car there is nothing to ask."""
    snapshot, period = visit.snapshot, _read_period(visit, search)
    own = JOINT.join((*search.add, *search.tried, *search.denied))
    if (length := max(len(search.q), len(own))) > MAX_QUESTION_LENGTH:
        raise SearchError(visit.say("too_long", count=length, limit=f"{MAX_QUESTION_LENGTH:,}"))
    car = search.car or None
    if car and car != ALL_CARS:
        if not (found := visit.find_car(car)):
            raise SearchError(visit.say("unknown_car", name=car[:60]))
        car = found.key
    if not (search.q or search.add or search.demand or car not in (None, ALL_CARS)):
        return None
    language, reader = _choose_language(visit, search), snapshot.parser.reader
    said, added = snapshot.parse(search.q, language), {words: snapshot.parse(words, language) for words in search.add}
    complaint = read_complaint(snapshot, said)
    query = read = _drop_chips(complaint.query, search.drop, reader)
    for each in added.values():
        query = join_queries(query, each, JOINT, reader)
    query = focus_query(snapshot, snapshot.rate_urgency(query) if added else query, car, search.demand or None)
    query = _set_aside(query, search, reader)
    urgency = _choose_gravest([each.urgency for each in (query, said, *added.values())])
    buying = not (urgency or search.repair or search.demand) and read_frame(snapshot, said) is not None
    if buying:
        answer = Answer(query, "nothing", "all", pinned=snapshot.match_pins(query))
    else:
        answer = answer_query(snapshot, query, period)
    if not answer.pinned and query is complaint.query is not said:  # a pin may hold a whole letter
        answer = replace(answer, pinned=snapshot.match_pins(said))
    # Once the agent has corrected the reading, the customer's words no longer say what is answered.
    labels = JOINT.join([*(slot.label for slot in query.slots), *map(str.upper, query.codes)])
    gist = (labels or query.text) if search.add or search.demand else complaint.gist
    shown = view_answer(visit.site.bot_wording, answer)
    return Lookup(search, read, added, answer, shown, urgency or complaint.urgency, gist, buying)


def write_reply(visit: Visit, lookup: Lookup) -> ReadyReply | None:
    """Write the reply to a lookup, unless that only names a car."""
    if not (lookup.answer.query.words or lookup.answer.query.codes or lookup.urgency or lookup.answer.pinned):
        return None
    wording = visit.site.reply_wording
    return ReplyWriter(visit.snapshot, wording, lookup.answer, lookup.shown, lookup.gist, lookup.urgency).write()


def _name_keys(words: str, language: Language, reader: Reader) -> frozenset[str]:
    return frozenset(slot.key for slot in compose_query(words, language, reader).slots)


def _set_aside(query: Query, search: Search, reader: Reader) -> Query:
    """Note what the agent marks as tried or as not so, which outweighs what the customer's words were read as."""
    if not (search.tried or search.denied):
        return query
    tried, denied = (_name_keys(JOINT.join(each), query.language, reader) for each in (search.tried, search.denied))
    fixes = {key for key in tried | denied if reader.lexicon.terms[key].is_fix}
    query = drop_keys(query, denied, reader)
    return replace(
        query,
        tried=query.tried | (tried & fixes),
        ruled_out=query.ruled_out | (denied & fixes),
        denied=query.denied | (denied - fixes),
    )


def _drop_chips(said: Query, keys: tuple[str, ...], reader: Reader) -> Query:
    query = drop_keys(said, set(keys) - {BUILD}, reader)
    return drop_build(query) if BUILD in keys else query


def rate_search(visit: Visit, search: Search) -> Urgency | None:
    """Rate the words of a search that could not be made."""
    texts = filter(None, (search.q, JOINT.join(search.add)))
    return _choose_gravest([visit.snapshot.parse(text[:MAX_QUESTION_LENGTH]).urgency for text in texts])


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

    @property
    def field(self) -> str:
        """The field of a search that takes the chip's new words, so that it keeps its kind."""
        return self.kind if self.kind in ASIDES else "add"


def _list_read(query: Query, lexicon: Lexicon) -> dict[str, tuple[str, str]]:
    """Give the kind and label of each thing in a question, by the key that drops it."""
    read = {slot.key: (slot.kind, slot.label) for slot in query.slots}
    read |= {code: ("code", code.upper()) for code in query.codes}
    read |= {key: ("tried", lexicon.label(key, query.language)) for key in sorted(query.tried) if key in lexicon.terms}
    read |= {key: ("denied", lexicon.label(key, query.language)) for key in sorted(query.denied | query.ruled_out)}
    if build := " ".join(query.build.labels):
        read[BUILD] = ("build", build)
    return read


def _omit(edits: tuple[str, ...], words: str) -> tuple[str, ...]:
    return tuple(each for each in edits if each != words)


def list_chips(lookup: Lookup, reader: Reader) -> list[Chip]:
    """List the chips of the customer's words, then the agent's own. An open demand stands for them all."""
    search, lexicon, query = lookup.search, reader.lexicon, lookup.answer.query
    asides = [Chip("tried", words, replace(search, tried=_omit(search.tried, words))) for words in search.tried]
    asides += [Chip("denied", words, replace(search, denied=_omit(search.denied, words))) for words in search.denied]
    if search.demand:
        label = " · ".join(slot.label for slot in query.slots) or query.text
        return [Chip("demand", label, replace(search, demand="")), *asides]
    marked = _name_keys(JOINT.join(chip.label for chip in asides), query.language, reader)
    own = {words: _list_read(query, lexicon) for words, query in lookup.added.items()}
    read = _list_read(lookup.read, lexicon)
    chips = [
        Chip(kind, label, replace(search, drop=(*search.drop, key)))
        for key, (kind, label) in read.items()
        if key not in marked and not any(key in theirs for theirs in own.values())
    ]
    for words, theirs in own.items():
        kind = next(iter(theirs.values()))[0] if len(theirs) == 1 else "words"
        dropped = (*search.drop, *(key for key in theirs if key in read))
        chips.append(Chip(kind, words, replace(search, drop=dropped, add=_omit(search.add, words))))
    return chips + asides
