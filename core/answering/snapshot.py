"""The method, from a parsed question to an answer: find demands and candidates, rate them, vote, cluster, conclude."""

from collections import ChainMap, defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby

import numpy as np
import pyarrow.compute as pc

from core.answering.candidates import find_candidates, find_like_questions, mark_same_title
from core.answering.corpus import PostFinder, read_masked
from core.answering.demands import ALL_CARS, find_demands, is_broad, list_topic_rows
from core.answering.findings import Finding, Hit
from core.answering.meaning import Meaning, read_meaning
from core.answering.nearest import choose_nearest, find_leads
from core.answering.pins import match_pins
from core.answering.prices import find_priced_fix, gather_prices, name_fixes, quote_prices
from core.answering.quotes import Quoter
from core.answering.relevance import Field, mark_allowed, measure_signals
from core.answering.solutions import find_passages, find_solutions
from core.answering.urgency import must_stop
from core.answering.votes import Ballot, choose_answers, drop_repeats
from core.answering.weights import Weights
from core.answers import Answer, Demand, Period, Price, Scope, Solution
from core.cars import Car
from core.classifying.binary import Judge
from core.index.index import Index, join_keys
from core.index.postings import Marks, Rows
from core.language import Language
from core.mining.workers import list_stored
from core.parsing.parser import Parser
from core.query import Query, Urgency
from core.storage import Store
from core.storage.curation import Curation
from core.text.privacy.threads import MaskedThread
from core.threads import ThreadKey

CLEAR_CONFIDENCE = 0.6  # for an answer in a language that the asker may not read
MOST_PRICED_THREADS = 50
ALWAYS, UNCURATED = Period(), Curation()


@dataclass(frozen=True, slots=True)
class Supply:
    """What the threads of one language offer: themselves, the likeliest first, their votes, and any solutions."""

    hits: Sequence[Hit]
    voted: Sequence[Finding]
    solutions: tuple[Solution, ...]
    lead: Hit | None
    confidence: float  # that `lead` answers


@dataclass(frozen=True)
class Knowledge:
    """One build of one forum, ready to be asked."""

    store: Store
    index: Index
    parser: Parser
    weights: Weights
    urgency_judge: Judge
    shortcut_judge: Judge

    def rate_urgency(self, query: Query) -> Urgency | None:
        """Raise a parsed question's urgency to "stop" if its meaning calls for that."""
        encoder = self.index.manifest.encoder if self.weights.embeds else None
        return "stop" if must_stop(query.text, self.urgency_judge, self.parser.reader, encoder) else query.urgency

    def answer(
        self, query: Query, period: Period = ALWAYS, curation: Curation = UNCURATED, among: Marks | None = None
    ) -> Answer:
        """Answer a parsed question from the threads of a period, or from those of them that are `among` some rows."""
        marks = self.mark_period(period)
        answer = self._answer(query, marks if among is None else marks & among, curation.hidden)
        pinned = match_pins(curation.pins, query, self.parser.reader.lexicon) if curation.pins else ()
        return replace(answer, pinned=pinned)

    def _answer(self, query: Query, among: Marks, hidden: frozenset[str]) -> Answer:
        is_title = bool((mark_same_title(query, self.index) & among).any())
        if not query.words:
            scope, demands = self._find_demands(query, among) if query.cars else ("all", ())
            if demands or not is_title:
                return Answer(query, "unanswered" if demands else "nothing", scope, broad=True, demands=demands)
        quoter = self.read_question(query, hidden)
        query, reader = quoter.query, self.parser.reader
        field = self.gather_field(query, quoter.meaning, among, query.language)
        if not (is_title or field.is_on_subject(quoter.meaning)):
            return Answer(query, "nothing", "all")
        supply = self._find_prices(quoter, among) or self._find_supply(quoter, field, least=0 if query.words else 1)
        if not supply.solutions and (foreign := self._ask_in_other_language(quoter, among, supply)):
            supply = foreign
        like = self._find_like_questions(query, among) if is_title or not supply.solutions else []
        similar = choose_nearest(supply.hits, like, supply.solutions, quoter, self.weights.fit.quote)
        if not (supply.solutions or similar):
            return Answer(query, "nothing", "all")
        demands = self._find_demands(query, among)[1] if query.topic and query.kind != "howto" else ()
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
        )

    def read_question(self, query: Query, hidden: frozenset[str] = frozenset()) -> Quoter:
        """Read what a question means, which also settles its kind."""
        meaning = read_meaning(query, self.index, self.parser.reader, self.weights.embeds)
        shortcuts = self.shortcut_judge if query.urgency == "stop" else None
        return Quoter(replace(query, kind=meaning.kind), meaning, self.index, self.parser.reader, hidden, shortcuts)

    def gather_field(self, query: Query, meaning: Meaning, among: Marks, language: Language) -> Field:
        """Find a question's candidates in one language, and measure them."""
        among, model = among & (self.index.rows["chinese"] == (language == "zh")), self.mark_cars(query.cars)[0]
        rows = find_candidates(query, meaning, self.index, self.parser.reader.lexicon, among, model)
        return self._measure(query, meaning, self.read_rows(rows, query.language, query.cars))

    def _measure(self, query: Query, meaning: Meaning, hits: Sequence[Hit]) -> Field:
        signals = measure_signals(query, meaning, hits, self.index, self.parser.reader) if hits else {}
        return Field(hits, signals, mark_allowed(query, meaning, hits))

    def _find_supply(self, quoter: Quoter, field: Field, least: float) -> Supply:
        """Rate the candidates and draw their solutions, unless the thread that would lead is too unlikely."""
        fit = self.weights.fit
        # A thread whose every answer is hidden or gone cannot lead.
        field = replace(field, allowed=field.allowed & np.array([quoter.can_quote(h) for h in field.hits], bool))
        hits, least = field.rank(fit), max(least, fit.threshold)
        lead = next((hit for hit in hits if hit.cited), None)
        if lead and field.rate_lead(fit, lead.row) < least:
            hits = [replace(hit, cited=False) for hit in hits]
        voted, solutions = self._solve(quoter, hits)
        if solutions:
            lead = next(hit for hit in hits if hit.thread.key == solutions[0].elements[0].source.key)
        return Supply(hits, voted, solutions, lead, field.rate_lead(fit, lead.row) if lead else 0)

    def _solve(self, quoter: Quoter, hits: Sequence[Hit]) -> tuple[list[Finding], tuple[Solution, ...]]:
        query, reader = quoter.query, self.parser.reader
        quotes = [quote for hit in hits for quote in quoter.list_quotes(hit, whole=hit.cited)]
        rated = quoter.rate(drop_repeats(quotes, reader), self.weights.fit.quote)
        threads = _group_by_thread(quoter.add_verdicts(rated) if query.kind == "fault" else rated)
        ballot = Ballot(query, reader.lexicon, self.index.manifest.learned_fixes)
        voted = [finding for findings in threads for finding in ballot.cast(findings)]
        cited = [findings for findings in threads if findings[0].hit.cited]
        if query.kind == "howto":
            return voted, find_passages(cited, query, reader)
        answers = voted if query.kind == "fault" else [f for findings in cited for f in choose_answers(findings)]
        return voted, find_solutions(answers, query, reader, self.weights.similarity)

    def _ask_in_other_language(self, quoter: Quoter, among: Marks, own: Supply) -> Supply | None:
        """Ask the other language's threads, where only they know the asked model, or any car at all."""
        query, rows = quoter.query, self.index.answered.ids
        readable = self.index.rows["chinese"] == (query.language == "zh")
        of_model = self.mark_cars(query.cars, rows)[0]
        if own.hits and (not of_model.any() or (of_model & readable[rows]).any()):
            return None
        other: Language = "en" if query.language == "zh" else "zh"
        translated = replace(quoter, query=self.parser.translate(query, other))
        field = self.gather_field(translated.query, quoter.meaning, among, other)
        supply = self._find_supply(translated, field, CLEAR_CONFIDENCE)
        return supply if supply.solutions or not own.hits else None

    def _find_prices(self, quoter: Quoter, among: Marks) -> Supply | None:
        """Answer "how much is a coil?" from the threads that replaced one, whatever they asked."""
        query, shelf, fit = quoter.query, self.index.answered, self.weights.fit
        if not (fix := find_priced_fix(query, self.parser.reader.lexicon)):
            return None
        naming = shelf.answers.mark(f"#{fix}") & (shelf.rows["chinese"] == (query.language == "zh")) & among[shelf.ids]
        for pool in (*self.mark_cars(query.cars, shelf.ids), naming):
            hits = self.read_rows(shelf.ids[naming & pool][:MOST_PRICED_THREADS], query.language, query.cars, {fix})
            if solution := gather_prices(fix, hits, query, self.parser.reader, quoter.hidden):
                field, first = self._measure(query, quoter.meaning, hits), solution.elements[0].source.key
                lead = next(hit for hit in hits if hit.thread.key == first)
                return Supply(field.rank(fit), (), (solution,), lead, field.rate_lead(fit, lead.row))
        return None

    def _find_like_questions(self, query: Query, among: Marks) -> list[Hit]:
        rows = find_like_questions(query, self.index, self.parser.reader.lexicon, among, self.mark_cars(query.cars)[0])
        return self.read_rows(rows, query.language, query.cars)

    def _find_demands(self, query: Query, among: Marks) -> tuple[Scope, tuple[Demand, ...]]:
        """Find the demands among the first car's questions. They are never widened: they say what its owners ask."""
        car, index = query.cars[0] if query.cars else None, self.index
        scope: Scope = "all" if not car else "model" if car.model else "brand"
        rows = list_topic_rows(query, index)
        rows = rows[among[rows] & index.rows["is_question"][rows]]
        rows = rows[self.mark_car(car, rows) if car else index.rows["chinese"][rows] == (query.language == "zh")]
        lexicon, one_topic = self.parser.reader.lexicon, self.weights.one_topic
        return scope, find_demands(query, car.key if car else ALL_CARS, rows, index, lexicon, one_topic)

    @cached_property
    def stored(self) -> Marks:
        """The rows whose threads are still stored. Whatever counts rows leaves the others out."""
        if self.store.read_revision() == self.index.manifest.revision:
            return np.ones(len(self.index), bool)
        marks: Marks = pc.is_in(join_keys(self.index.table), join_keys(list_stored(self.store))).to_numpy()
        return marks

    def mark_period(self, period: Period) -> Marks:
        """Mark the stored rows of a period."""
        marks, times = self.stored, self.index.rows["time"]
        if period.since:
            marks = marks & (times >= np.datetime64(period.since))
        return marks & (times < np.datetime64(period.until) + 1) if period.until else marks

    def mark_cars(self, cars: Sequence[Car], rows: Rows | None = None) -> tuple[Marks, Marks]:
        """Mark the threads of some cars' models, and of their brands, among all rows or those given."""
        models = [car.key for car in cars if car.model]
        brands = [key for car in cars for key in self._brands.get(car.brand_key, ())]
        return self.index.mark_cars(models, rows), self.index.mark_cars(brands, rows)

    def mark_car(self, car: Car, rows: Rows | None = None) -> Marks:
        """Mark the threads of one model, or of a whole brand."""
        return self.index.mark_cars([car.key] if car.model else self._brands.get(car.brand_key, ()), rows)

    def find_prices(self, solution: Solution, hidden: Collection[str]) -> tuple[Price, ...]:
        """Quote what members say that a solution cost."""
        rows, reader = self.index.find_rows({each.source.key for each in solution.elements}), self.parser.reader
        threads = self._read_threads(rows, name_fixes(solution, reader.lexicon))
        withheld = (post for notes in self.index.read_notes(rows) for post in notes.withheld)
        return quote_prices(solution, threads, reader, {*hidden, *withheld})

    @cached_property
    def post_finder(self) -> PostFinder:
        """Where the posts of long threads stand in this revision of the database."""
        return PostFinder(self.store)

    def _read_threads(self, rows: Rows, priced: Collection[str]) -> dict[ThreadKey, MaskedThread]:
        """Read short threads whole, and of a long one its digest's posts, with those on the `priced` fixes."""
        digests = dict(zip(self.index.name_threads(rows), map(self.index.read_digest, rows.tolist()), strict=True))
        threads = read_masked(self.store, [key for key, digest in digests.items() if not digest])
        are_kin = self.parser.reader.lexicon.are_kin
        for key, digest in digests.items():
            if digest:
                prices = (own for fix, own in digest.prices.items() if any(are_kin(fix, each) for each in priced))
                if thread := self.post_finder.read(key, ChainMap(digest.posts, *prices)):
                    threads[key] = thread
        return threads

    def read_rows(
        self, rows: Iterable[int], language: Language, cars: Sequence[Car] = (), priced: Collection[str] = ()
    ) -> list[Hit]:
        """Read those of some rows' threads that are still stored, in their order, for a question on some cars."""
        index, listed = self.index, np.fromiter(rows, np.intp)
        keys, car_keys, hits = index.name_threads(listed), index.list_values("car"), []
        threads = self._read_threads(listed, priced)
        columns = listed.tolist(), keys, index.read_notes(listed), index.rows["car"][listed]
        for row, key, notes, place, model, brand in zip(*columns, *self.mark_cars(cars, listed), strict=True):
            if thread := threads.get(key):
                car = self.parser.cars.get(car_keys[place]) if place >= 0 else None
                name = car.say(language) if car else None
                hits.append(Hit(row, thread, notes, name, index.manifest.topic_map, bool(model), bool(brand)))
        return hits

    @cached_property
    def _brands(self) -> dict[str | None, list[str]]:
        brands: dict[str | None, list[str]] = defaultdict(list)
        for key in self.index.list_values("car"):
            if (car := self.parser.cars.get(key)) and car.brand_key:
                brands[car.brand_key].append(key)
        return dict(brands)


def _group_by_thread(findings: Iterable[Finding]) -> list[list[Finding]]:
    ordered = sorted(findings, key=lambda finding: (-finding.hit.chance, finding.hit.row))
    return [list(own) for _, own in groupby(ordered, key=lambda finding: finding.hit.row)]


def _name_scope(hits: Sequence[Hit]) -> Scope:
    """Say whose threads these are."""
    return "model" if all(h.same_model for h in hits) else "brand" if all(h.same_brand for h in hits) else "all"
