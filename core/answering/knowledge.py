"""The method, from a parsed question to an answer: find demands, match, vote, cluster, conclude."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from core.answering.demands import ALL_CARS, find_demands
from core.answering.findings import Hit, list_findings, read_hits
from core.answering.matching import Match, match_threads
from core.answering.passages import find_passages
from core.answering.prices import find_priced_fix, gather_prices
from core.answering.relevance import is_precise
from core.answering.scope import MOST_THREADS, Selection, Voter, select_threads
from core.answering.solutions import find_solutions
from core.answering.votes import Ballot
from core.answering.weights import Weights
from core.answers import Answer, Demand, Scope, Solution
from core.cars import Car
from core.encoder import Vectors, load_encoder
from core.index.index import Index
from core.index.postings import Marks
from core.mining.subject import is_about_cars
from core.parsing.parser import Parser
from core.parsing.query import Query
from core.storage import Store

MOST_SIMILAR = 5


@dataclass(frozen=True)
class Knowledge:
    """One build of one forum, ready to be asked."""

    store: Store
    index: Index
    parser: Parser
    weights: Weights

    def answer(self, query: Query) -> Answer:
        """Answer a parsed question."""
        if not query.words:
            scope, demands = self._find_demands(query) if query.cars else ("all", ())
            return Answer(query, "unanswered" if demands else "nothing", scope, broad=True, demands=demands)
        vector = (
            load_encoder(self.index.manifest.encoder).encode([query.rest])[0] if self.weights.match.embedding else None
        )
        if self._is_off_topic(query, vector):
            return Answer(query, "nothing", "all")
        lexicon = self.parser.reader.lexicon
        match = match_threads(query, self.index, lexicon, vector, self._mark_cars(query), self.weights.match)
        if priced := self._answer_price(query, match):
            return priced
        demands = self._find_demands(query)[1] if query.topic and query.kind != "howto" else ()
        answer = Answer(query, "nothing", "all", broad=len(demands) > 1 and self._is_broad(query), demands=demands)

        selection = self._select(query, match)
        if solutions := self._find_supply(query, self._read(selection, query)):
            cited = len({element.source.key for solution in solutions for element in solution.elements})
            answer = replace(answer, scope=selection.scope, loose=selection.loose, thread_count=cited)
            return replace(answer, status="answered", solutions=solutions)

        # A title without an embedding is too little to go by, unless it holds nearly the whole question.
        alike = match.relevance.close if query.topic and is_precise(query) else match.relevance.alike
        selection = select_threads(match, self._questions & alike, only_close=True)
        if similar := tuple(hit.source for hit in self._read(selection, query) if hit.voter.cited):
            scope, count = selection.scope, len(similar)
            return replace(answer, status="unanswered", scope=scope, thread_count=count, similar=similar[:MOST_SIMILAR])
        return Answer(query, "nothing", "all")

    @cached_property
    def _questions(self) -> Marks:
        """The question threads that are still stored."""
        questions: Marks = self.index.rows["is_question"]
        if self.store.read_revision() == self.index.manifest.revision:
            return questions
        stored = set(self.store.list_keys())
        return questions & np.fromiter((key in stored for key in self.index.manifest.keys), np.bool_)

    @cached_property
    def _cars(self) -> list[Car]:
        return [car for key in self.index.manifest.cars if (car := self.parser.cars.get(key))]

    def _mark_cars(self, query: Query) -> tuple[Marks, Marks]:
        """Mark the threads of the question's models, and of its brands."""
        brands = {car.brand_key for car in query.cars if car.brand_key}
        return (
            self.index.mark_cars([car.key for car in query.cars if car.model]),
            self.index.mark_cars([car.key for car in self._cars if car.brand_key in brands]),
        )

    def _is_off_topic(self, query: Query, vector: Vectors | None) -> bool:
        """Tell whether a message is about something else. One made of our terms alone is not."""
        reader = self.parser.reader
        if query.cars or query.codes or reader.says("about_a_car", query.rest):
            return False
        if reader.says("other_machine", query.rest):
            return True
        if vector is None or not query.plain_words:
            return False
        terms = (reader.lexicon.terms.get(slot.key) for slot in query.slots)
        parts = sum(0.5 if term.broad else 1 for term in terms if term and term.is_fix)
        return not is_about_cars(vector, self.index.manifest.car_axis, parts)

    def _is_broad(self, query: Query) -> bool:
        """Tell whether a question names one symptom or one system, and little else."""
        terms = [self.parser.reader.lexicon.terms.get(slot.key) for slot in query.slots]
        alone = len(terms) == 1 and len(query.plain_words) <= 1 and not query.codes
        return alone and (query.kind == "fault" or bool(terms[0] and terms[0].broad))

    def _find_demands(self, query: Query) -> tuple[Scope, tuple[Demand, ...]]:
        """Find the demands among the first car's questions. They are never widened: they say what its owners ask."""
        car = query.cars[0] if query.cars else None
        model, brand = self._mark_cars(replace(query, cars=query.cars[:1]))
        scope: Scope = "all" if not car else "model" if car.model else "brand"
        own_language = self.index.rows["chinese"] == (query.language == "zh")
        among = {"model": model, "brand": brand, "all": own_language}[scope] & self._questions
        lexicon, one_topic = self.parser.reader.lexicon, self.weights.one_topic
        return scope, find_demands(query, car.key if car else ALL_CARS, among, self.index, lexicon, one_topic)

    def _select(self, query: Query, match: Match) -> Selection:
        answering, naming = self.index.rows["vector"] >= 0, self.index.rows["names_fix"]
        if query.kind == "fault":
            return select_threads(
                match, naming if (match.relevance.close & naming).any() else answering, is_precise(query)
            )
        if query.kind == "howto":
            answering = answering & match.relevance.close  # the steps for something else are worse than none
        if query.kind == "howto" or is_precise(query):
            # Steps and facts differ by model, so one thread on this model beats many on others.
            return select_threads(match, answering, only_close=True, enough=1)
        return select_threads(match, answering, only_close=False)

    def _answer_price(self, query: Query, match: Match) -> Answer | None:
        """Answer "how much is a coil?" from the threads that replaced one, whatever they asked."""
        if not (fix := find_priced_fix(query, self.parser.reader.lexicon)):
            return None
        naming = self.index.answers.mark(f"#{fix}") & match.own_language
        pools: dict[Scope, Marks] = {"model": match.same_model, "brand": match.same_brand, "all": naming}
        for scope, pool in pools.items():
            voters = [Voter(row, 1, True, False) for row in np.flatnonzero(naming & pool)[:MOST_THREADS].tolist()]
            hits = self._read(Selection(voters=voters), query)
            if solution := gather_prices(fix, hits, query, self.parser.reader):
                return Answer(query, "answered", scope, thread_count=solution.thread_count, solutions=(solution,))
        return None

    def _read(self, selection: Selection, query: Query) -> list[Hit]:
        return read_hits(selection.voters, self.index, self.store, self.parser.cars, query.language)

    def _find_supply(self, query: Query, hits: list[Hit]) -> tuple[Solution, ...]:
        reader = self.parser.reader
        ballot = Ballot(query, reader.lexicon, self.index.manifest.learned_fixes)
        threads = [ballot.cast(list_findings(hit)) for hit in hits]
        if query.kind == "howto":
            return find_passages(threads, query, reader)
        return find_solutions([f for findings in threads for f in findings], query, reader, self.weights.similarity)
