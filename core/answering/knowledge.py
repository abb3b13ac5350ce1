"""The method, from a parsed question to an answer: find demands, match, vote, cluster, conclude."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pyarrow.compute as pc

from core.answering.coverage import Need, list_needs, mark_same_trouble, measure_held
from core.answering.demands import ALL_CARS, find_demands, list_topic_rows
from core.answering.findings import Hit, list_findings, read_hits
from core.answering.matching import Match, list_tokens, match_threads
from core.answering.passages import find_passages
from core.answering.pins import match_pins
from core.answering.prices import find_priced_fix, gather_prices
from core.answering.reach import is_broad, is_off_topic
from core.answering.relevance import is_precise
from core.answering.scope import MOST_THREADS, Selection, Voter, select_for_kind, select_threads
from core.answering.solutions import find_solutions
from core.answering.votes import Ballot
from core.answering.weights import Weights
from core.answers import Answer, Demand, Period, Scope, Solution
from core.cars import Car
from core.encoder import Vectors, load_encoder
from core.index.index import Index, Shelf
from core.index.postings import Marks, Rows
from core.index.table import join_keys
from core.mining.threads import list_stored
from core.parsing.parser import Parser
from core.parsing.query import Query
from core.storage import Store
from core.storage.curation import Curation
from core.text.folding import Language

MOST_SIMILAR = 5
MOST_SELECTIONS = 3  # the model, the brand and all cars
MOST_CANDIDATES = 2000  # threads that are matched for like questions, when no answered one will do
ALWAYS, UNCURATED = Period(), Curation()


@dataclass(frozen=True, slots=True)
class _Asking:
    """A question, the rows that may answer it, and the ids of the elements that may not."""

    query: Query
    among: Marks
    hidden: frozenset[str]


@dataclass(frozen=True)
class Knowledge:
    """One build of one forum, ready to be asked."""

    store: Store
    index: Index
    parser: Parser
    weights: Weights

    def answer(self, query: Query, period: Period = ALWAYS, curation: Curation = UNCURATED) -> Answer:
        """Answer a parsed question from the threads of a period."""
        answer = self._answer(_Asking(query, self.mark_period(period), curation.hidden))
        pinned = match_pins(curation.pins, query, self.parser.reader.lexicon) if curation.pins else ()
        return replace(answer, pinned=pinned)

    def _answer(self, asking: _Asking) -> Answer:
        query, lexicon = asking.query, self.parser.reader.lexicon
        if not query.words:
            scope, demands = self._find_demands(query, asking.among) if query.cars else ("all", ())
            return Answer(query, "unanswered" if demands else "nothing", scope, broad=True, demands=demands)
        vector = (
            load_encoder(self.index.manifest.encoder).encode([query.rest])[0] if self.weights.match.embedding else None
        )
        if is_off_topic(query, vector, self.index.manifest.car_axis, self.parser.reader):
            return Answer(query, "nothing", "all")
        needs = list_needs(query, self.index, lexicon)
        match = self._match(query, needs, self.index.answered, vector)
        if priced := self._answer_price(asking, match):
            return priced
        demands = self._find_demands(query, asking.among)[1] if query.topic and query.kind != "howto" else ()
        answer = Answer(query, "nothing", "all", broad=len(demands) > 1 and is_broad(query, lexicon), demands=demands)

        selection, solutions = self._widen_until_solved(asking, match)
        if solutions:
            cited = len({element.source.key for solution in solutions for element in solution.elements})
            answer = replace(answer, scope=selection.scope, loose=selection.loose, thread_count=cited)
            return replace(answer, status="answered", solutions=solutions)

        selection = self._select_similar(asking, needs, vector)
        if similar := tuple(hit.source for hit in self.read_hits(selection.voters, query.language) if hit.voter.cited):
            scope, count = selection.scope, len(similar)
            return replace(answer, status="unanswered", scope=scope, thread_count=count, similar=similar[:MOST_SIMILAR])
        return Answer(query, "nothing", "all")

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

    def read_hits(self, voters: Sequence[Voter], language: Language) -> list[Hit]:
        """Read those of the voters' threads that are still stored."""
        return read_hits(voters, self.index, self.store, self.parser.cars, language)

    def read_rows(self, rows: Iterable[int], language: Language) -> list[Hit]:
        """Read those of some rows' threads that are still stored, each with its `source` as a user may see it."""
        return self.read_hits([Voter(int(row), 1, True, False) for row in rows], language)

    @cached_property
    def _brands(self) -> dict[str | None, list[str]]:
        brands: dict[str | None, list[str]] = defaultdict(list)
        for key in self.index.list_values("car"):
            if (car := self.parser.cars.get(key)) and car.brand_key:
                brands[car.brand_key].append(key)
        return dict(brands)

    def _match(self, query: Query, needs: list[Need], shelf: Shelf, vector: Vectors | None) -> Match:
        cars, lexicon = self.mark_cars(query.cars, shelf.ids), self.parser.reader.lexicon
        return match_threads(query, needs, self.index, shelf, lexicon, vector, cars, self.weights.match)

    def _find_demands(self, query: Query, among: Marks) -> tuple[Scope, tuple[Demand, ...]]:
        """Find the demands among the first car's questions. They are never widened: they say what its owners ask."""
        car, index = query.cars[0] if query.cars else None, self.index
        scope: Scope = "all" if not car else "model" if car.model else "brand"
        rows = list_topic_rows(query, index)
        rows = rows[among[rows] & index.rows["is_question"][rows]]
        rows = rows[self.mark_car(car, rows) if car else index.rows["chinese"][rows] == (query.language == "zh")]
        lexicon, one_topic = self.parser.reader.lexicon, self.weights.one_topic
        return scope, find_demands(query, car.key if car else ALL_CARS, rows, index, lexicon, one_topic)

    def _widen_until_solved(self, asking: _Asking, match: Match) -> tuple[Selection, tuple[Solution, ...]]:
        """Select threads and draw their solutions. Where the nearest threads hold none, go on to the next."""
        ids = match.shelf.ids
        answering = asking.among[ids]
        for _ in range(MOST_SELECTIONS):
            selection = select_for_kind(asking.query, match, answering, self.parser.reader.lexicon)
            solutions = self._find_supply(asking, self.read_hits(selection.voters, asking.query.language))
            if solutions or not selection.voters:
                break
            answering[np.searchsorted(ids, [voter.row for voter in selection.voters if voter.cited])] = False
        return selection, solutions

    def _select_similar(self, asking: _Asking, needs: list[Need], vector: Vectors | None) -> Selection:
        """Choose like questions among all threads, of which only those that hold most of this one are matched."""
        query, questions = asking.query, self.index.questions
        held = measure_held(needs, questions)
        rows = np.flatnonzero((held > 0) & asking.among & self.index.rows["is_question"])
        rows = rows[mark_same_trouble(needs, questions)[rows]]
        if len(rows) > MOST_CANDIDATES:
            own_car = self.mark_cars(query.cars, rows)[0]
            rows = np.sort(rows[np.argpartition(-held[rows] * (1 + own_car), MOST_CANDIDATES)[:MOST_CANDIDATES]])
        if not len(rows):
            return Selection()
        shelf = self.index.shelve(rows, list_tokens(query, needs, self.parser.reader.lexicon))
        match = self._match(query, needs, shelf, vector)
        # A title without an embedding is too little to go by, unless it holds nearly the whole question.
        alike = match.relevance.close if query.topic and is_precise(query) else match.relevance.alike
        return select_threads(match, alike, only_close=True, rivals=False)

    def _answer_price(self, asking: _Asking, match: Match) -> Answer | None:
        """Answer "how much is a coil?" from the threads that replaced one, whatever they asked."""
        query, shelf = asking.query, match.shelf
        if not (fix := find_priced_fix(query, self.parser.reader.lexicon)):
            return None
        naming = shelf.answers.mark(f"#{fix}") & match.own_language & asking.among[shelf.ids]
        pools: dict[Scope, Marks] = {"model": match.same_model, "brand": match.same_brand, "all": naming}
        for scope, pool in pools.items():
            hits = self.read_rows(shelf.ids[naming & pool][:MOST_THREADS], query.language)
            if solution := gather_prices(fix, hits, query, self.parser.reader, asking.hidden):
                return Answer(query, "answered", scope, thread_count=solution.thread_count, solutions=(solution,))
        return None

    def _find_supply(self, asking: _Asking, hits: list[Hit]) -> tuple[Solution, ...]:
        query, reader = asking.query, self.parser.reader
        ballot = Ballot(query, reader.lexicon, self.index.manifest.learned_fixes)
        threads = [ballot.cast(list_findings(hit, asking.hidden)) for hit in hits]
        if query.kind == "howto":
            return find_passages(threads, query, reader)
        return find_solutions([f for findings in threads for f in findings], query, reader, self.weights.similarity)
