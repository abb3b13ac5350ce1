"""The method, from a parsed question to an answer: find demands and candidates, rate them, vote, cluster, conclude."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

import numpy as np

from core.answering.candidates import find_candidates, find_like_questions, mark_same_title
from core.answering.codes import explain_code, load_glossary
from core.answering.complaints import is_short, read_complaint
from core.answering.demands import ALL_CARS, DemandId, find_demands, is_broad, list_topic_rows
from core.answering.findings import Finding, Hit
from core.answering.meaning import Meaning, read_meaning
from core.answering.model_reader import Choice
from core.answering.nearest import choose_nearest, find_leads
from core.answering.prices import find_priced_fix, gather_prices
from core.answering.quotes import Quoter
from core.answering.relevance import Field, mark_allowed, measure_signals
from core.answering.snapshot import ALWAYS, Snapshot
from core.answering.solutions import find_passages, find_solutions
from core.answering.votes import FaultVoting, choose_answers, drop_repeats
from core.answers import Answer, Demand, Period, Pin, Reading, Scope, Solution
from core.index.postings import RowMask
from core.language import Language
from core.parsing.editing import compose_query, translate_query
from core.query import Query

CLEAR_CONFIDENCE = 0.6  # for an answer in a language that the asker may not read
MOST_PRICED_THREADS = 50


@dataclass(frozen=True, slots=True)
class Search:
    """What a supply was drawn from: its candidates, and the `least` confidence at which any of them may lead."""

    quoter: Quoter
    field: Field
    least: float


@dataclass(frozen=True, slots=True)
class Supply:
    """What the threads of one language offer: themselves, the likeliest first, their votes, and any solutions."""

    hits: Sequence[Hit]
    voted: Sequence[Finding]
    solutions: tuple[Solution, ...]
    lead: Hit | None
    confidence: float  # that `lead` answers
    search: Search | None = None  # prices have none
    reading: Reading | None = None


def focus_query(snapshot: Snapshot, query: Query, car: str | None = None, demand: str | None = None) -> Query:
    """Put a demand in the place of what a question asks, and a car in the place of those that it names.

    The demand keeps the question's context: its car's build, and what was tried or ruled out. A `car` of "" is all.
    """
    if demand:
        opened = DemandId.parse(demand)
        labels = ", ".join(snapshot.lexicon.label(key, query.language) for key in opened.keys)
        narrowed = compose_query(labels, query.language, snapshot.parser.reader)
        query = replace(
            narrowed,
            denied=query.denied.difference(opened.keys),
            build=query.build,
            urgency="stop" if query.urgency == "stop" else snapshot.rate_urgency(narrowed).urgency,
            tried=query.tried,
            ruled_out=query.ruled_out.difference(opened.keys),
            notes=query.notes,
            narrowed=True,
        )
        car = opened.car if car is None else car
    if car is None:
        return query
    chosen = None if car in ("", ALL_CARS) else snapshot.find_car(car)
    return replace(query, cars=(chosen,) if chosen else (), ambiguous=())


def answer_query(
    snapshot: Snapshot, query: Query, period: Period = ALWAYS, among: RowMask | None = None, *, use_reader: bool = True
) -> Answer:
    """Answer a question from the threads of a period, or from those of them that are `among` some rows.

    The operator's reader, if any, costs a call to a language model: do not `use_reader` for an answer that nobody sees.
    """
    marks = snapshot.mark_period(period)
    answer = _answer(snapshot, query, marks if among is None else marks & among, use_reader)
    broad = answer.broad and not (query.narrowed and len(query.slots) > 1)
    codes = (explain_code(code, query.language, snapshot.overlays.load(load_glossary)) for code in query.codes)
    return replace(
        answer,
        broad=broad,
        solutions=_set_aside(answer.solutions, query),
        pinned=_match_pins(snapshot, query),
        codes=tuple(codes),
    )


def _match_pins(snapshot: Snapshot, query: Query) -> tuple[Pin, ...]:
    """Find the staff's answers to a message or, failing that, to the fault within its story."""
    if (pins := snapshot.match_pins(query)) or not snapshot.curation.pins or is_short(query.text):
        return pins
    told = read_complaint(snapshot, query).query
    return () if told is query else snapshot.match_pins(told)


def _set_aside(solutions: Sequence[Solution], query: Query) -> tuple[Solution, ...]:
    """Put last what the asker has tried or ruled out, be it a solution that names no fix."""
    marked = (replace(each, already_tried=True) if each.key in query.tried else each for each in solutions)
    return tuple(sorted(marked, key=lambda each: each.key in query.set_aside))


def _answer(snapshot: Snapshot, query: Query, among: RowMask, use_reader: bool) -> Answer:
    is_title = bool((mark_same_title(query, snapshot.index, snapshot.parser.reader) & among).any())
    if not query.words:
        scope, demands = _find_demands(snapshot, query, among) if query.cars else ("all", ())
        if demands or not is_title:
            return Answer(query, "unanswered" if demands else "nothing", scope, broad=True, demands=demands)
    quoter = read_question(snapshot, query)
    query, reader = quoter.query, snapshot.parser.reader
    field = gather_field(snapshot, query, quoter.meaning, among, query.language)
    if not (is_title or field.is_on_subject(quoter.meaning)):
        return Answer(query, "nothing", "all")
    supply = _find_prices(snapshot, quoter, among) or _find_supply(
        snapshot, quoter, field, least=0 if query.words else 1
    )
    if not supply.solutions and (foreign := _ask_in_other_language(snapshot, quoter, among, supply)):
        supply = foreign
    if use_reader:
        supply = _follow_reader(snapshot, query, supply)
    like = _find_like_questions(snapshot, query, among) if is_title or not supply.solutions else []
    similar = choose_nearest(supply.hits, like, supply.solutions, quoter, snapshot.weights.fit.quote)
    if not (supply.solutions or similar):
        return Answer(query, "nothing", "all", reading=supply.reading)
    demands = _find_demands(snapshot, query, among)[1] if query.topic and query.kind != "howto" else ()
    cited = {element.source.key for solution in supply.solutions for element in solution.elements}
    shown = cited or {each.source.key for each in similar}
    return Answer(
        query,
        status="answered" if cited else "unanswered",
        scope=_name_scope([hit for hit in (*supply.hits, *like) if hit.thread.key in shown]),
        confidence=supply.confidence if cited or (supply.lead and supply.lead.source == similar[0].source) else 0,
        broad=len(demands) > 1 and is_broad(query, reader.lexicon),
        thread_count=len(shown),
        demands=demands,
        solutions=supply.solutions,
        leads=find_leads(supply.voted, supply.solutions, quoter),
        similar=similar,
        reading=supply.reading,
    )


def read_question(snapshot: Snapshot, query: Query) -> Quoter:
    """Read what a question means, which also settles its kind."""
    meaning = read_meaning(query, snapshot.index, snapshot.parser.reader, snapshot.weights.embeds)
    shortcuts = snapshot.shortcut_classifier if query.urgency == "stop" else None
    return Quoter(
        replace(query, kind=meaning.kind),
        meaning,
        snapshot.index,
        snapshot.parser.reader,
        snapshot.curation.hidden,
        shortcuts,
    )


def gather_field(snapshot: Snapshot, query: Query, meaning: Meaning, among: RowMask, language: Language) -> Field:
    """Find a question's candidates in one language, and measure them."""
    index, answered = snapshot.index, snapshot.index.answered.ids
    model = snapshot.mark_models(query.cars, answered)
    rows = find_candidates(query, meaning, index, snapshot.parser.reader, among[answered], model, language)
    return _measure(snapshot, query, meaning, snapshot.read_rows(rows, query.language, query.cars))


def _measure(snapshot: Snapshot, query: Query, meaning: Meaning, hits: Sequence[Hit]) -> Field:
    signals = measure_signals(query, meaning, hits, snapshot.index, snapshot.parser.reader) if hits else {}
    return Field(hits, signals, mark_allowed(query, meaning, hits))


def _find_supply(snapshot: Snapshot, quoter: Quoter, field: Field, least: float) -> Supply:
    """Rate the candidates and draw their solutions, unless the thread that would lead is too unlikely."""
    fit = snapshot.weights.fit
    # A thread whose every answer is hidden or gone cannot lead.
    field = replace(field, allowed=field.allowed & np.array([quoter.can_quote(h) for h in field.hits], bool))
    hits = field.rank(fit)
    lead = next((hit for hit in hits if hit.cited), None)
    if lead and field.rate_lead(fit, lead.row) < max(least, fit.threshold):
        hits = [replace(hit, cited=False) for hit in hits]
    return _draw_supply(snapshot, Search(quoter, field, least), hits, lead)


def _follow_reader(snapshot: Snapshot, query: Query, supply: Supply) -> Supply:
    """Draw the solutions anew from what the operator's language model chooses, among threads that may lead."""
    if not (snapshot.model_reader and (search := supply.search)):
        return supply
    field, fit = search.field, snapshot.weights.fit
    allowed = {hit.row for hit, allows in zip(field.hits, field.allowed, strict=True) if allows}
    hits = [hit for hit in supply.hits if hit.row in allowed and field.rate_lead(fit, hit.row) > search.least]
    reading, choice = snapshot.model_reader.read(query, snapshot.mask(query.text), hits, search.quoter, fit.quote)
    if choice:
        ranked = choice.rank(supply.hits)
        supply = _draw_supply(snapshot, search, ranked, ranked[0] if choice.sentences else None, choice)
    return replace(supply, reading=reading)


def _draw_supply(
    snapshot: Snapshot, search: Search, hits: Sequence[Hit], lead: Hit | None, choice: Choice | None = None
) -> Supply:
    """Draw the cited threads' solutions. Confidence is the fitted model's in the leading thread, whoever chose it."""
    voted, solutions = _solve(snapshot, search.quoter, hits, choice)
    if solutions:
        lead = next(hit for hit in hits if hit.thread.key == solutions[0].elements[0].source.key)
    confidence = search.field.rate_lead(snapshot.weights.fit, lead.row) if lead else 0
    return Supply(hits, voted, solutions, lead, confidence, search)


def _solve(
    snapshot: Snapshot, quoter: Quoter, hits: Sequence[Hit], choice: Choice | None
) -> tuple[list[Finding], tuple[Solution, ...]]:
    query, reader = quoter.query, snapshot.parser.reader
    quotes = [quote for hit in hits for quote in quoter.list_quotes(hit, whole=hit.cited)]
    quotes = drop_repeats(quotes, reader)
    rated = quoter.rate([quote for quote in quotes if not quote.hit.is_stranger], snapshot.weights.fit.quote)
    rated += [quote for quote in quotes if quote.hit.is_stranger]
    rated = list(map(choice.rate, rated)) if choice else rated
    threads = _group_by_thread(quoter.add_verdicts(rated) if query.kind == "fault" else rated)
    voting = FaultVoting(query, reader.lexicon, snapshot.index.manifest.learned_fixes)
    voted = [finding for findings in threads for finding in voting.cast(findings)]
    cited = [findings for findings in threads if findings[0].hit.cited]
    if query.kind == "howto":
        return voted, find_passages(cited, query, reader)
    answers = voted if query.kind == "fault" else [f for findings in cited for f in choose_answers(findings)]
    return voted, find_solutions(answers, query, reader, snapshot.weights.similarity)


def _ask_in_other_language(snapshot: Snapshot, quoter: Quoter, among: RowMask, own: Supply) -> Supply | None:
    """Ask the other language's threads, where only they know the asked model, or any car at all."""
    query, rows = quoter.query, snapshot.index.answered.ids
    readable = snapshot.index.rows["chinese"] == (query.language == "zh")
    of_model = snapshot.mark_models(query.cars, rows)
    if own.hits and (not of_model.any() or (of_model & readable[rows]).any()):
        return None
    other: Language = "en" if query.language == "zh" else "zh"
    translated = replace(quoter, query=translate_query(query, other, snapshot.parser.reader))
    field = gather_field(snapshot, translated.query, quoter.meaning, among, other)
    supply = _find_supply(snapshot, translated, field, CLEAR_CONFIDENCE)
    return supply if supply.solutions or not own.hits else None


def _find_prices(snapshot: Snapshot, quoter: Quoter, among: RowMask) -> Supply | None:
    """Answer "how much is a coil?" from the threads that replaced one, whatever they asked."""
    query, subset, fit = quoter.query, snapshot.index.answered, snapshot.weights.fit
    if not (fix := find_priced_fix(query, snapshot.lexicon)):
        return None
    naming = subset.answers.mark(f"#{fix}") & (subset.rows["chinese"] == (query.language == "zh")) & among[subset.ids]
    for pool in (*snapshot.mark_cars(query.cars, subset.ids), naming):
        hits = snapshot.read_rows(subset.ids[naming & pool][:MOST_PRICED_THREADS], query.language, query.cars, {fix})
        if solution := gather_prices(fix, hits, query, snapshot.parser.reader, quoter.hidden):
            field, first = _measure(snapshot, query, quoter.meaning, hits), solution.elements[0].source.key
            lead = next(hit for hit in hits if hit.thread.key == first)
            return Supply(field.rank(fit), (), (solution,), lead, field.rate_lead(fit, lead.row))
    return None


def _find_like_questions(snapshot: Snapshot, query: Query, among: RowMask) -> list[Hit]:
    model = snapshot.mark_models(query.cars)
    rows = find_like_questions(query, snapshot.index, snapshot.parser.reader, among, model)
    return snapshot.read_rows(rows, query.language, query.cars)


def _find_demands(snapshot: Snapshot, query: Query, among: RowMask) -> tuple[Scope, tuple[Demand, ...]]:
    """Find the demands among the first car's questions. They are never widened: they say what its owners ask."""
    car, index = query.cars[0] if query.cars else None, snapshot.index
    scope: Scope = "all" if not car else "model" if car.model else "brand"
    rows = list_topic_rows(query, index)
    rows = rows[among[rows] & index.rows["is_question"][rows]]
    rows = rows[snapshot.mark_car(car, rows) if car else index.rows["chinese"][rows] == (query.language == "zh")]
    lexicon, one_topic = snapshot.lexicon, snapshot.weights.one_topic
    return scope, find_demands(query, car.key if car else ALL_CARS, rows, index, lexicon, one_topic)


def _group_by_thread(findings: Iterable[Finding]) -> list[list[Finding]]:
    ordered = sorted(findings, key=lambda finding: (-finding.hit.chance, finding.hit.row))
    return [list(own) for _, own in groupby(ordered, key=lambda finding: finding.hit.row)]


def _name_scope(hits: Sequence[Hit]) -> Scope:
    """Say whose threads these are."""
    return "model" if all(h.same_model for h in hits) else "brand" if all(h.same_brand for h in hits) else "all"
