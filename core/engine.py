"""The engine's front door, for the command line, the actions and the console."""

import sys
from collections.abc import Collection
from dataclasses import replace
from pathlib import Path
from typing import get_args

from core.answering.demands import ALL_CARS, DemandId
from core.answering.examples import suggest_questions
from core.answering.knowledge import ALWAYS, Knowledge
from core.answering.reading import read_masked
from core.answering.weights import load_weights
from core.answers import Answer, Period, Price, Solution
from core.cars import Car
from core.classifying.judges import learn_judge
from core.demo import prepare_demo
from core.errors import CarloreError
from core.index.files import is_outdated, load_current_index
from core.mining.build import build_index
from core.parsing.parser import make_parser
from core.parsing.query import Query, Urgency
from core.settings import Settings
from core.storage import Store, open_store
from core.storage.curation import read_curation
from core.swapping import Swapper
from core.text.folding import Language
from core.text.privacy.threads import MaskedThread
from core.threads import ThreadKey


class Engine:
    """Answers from the home's current build, or from the demo while nothing is imported. Safe between threads."""

    def __init__(self, settings: Settings, store: Store) -> None:
        self.settings, self.store = settings, store
        self.swapper = Swapper(settings.home, self._open)

    @property
    def knowledge(self) -> Knowledge:
        """The current build, or the last good one while that is being opened or is damaged."""
        return self.swapper.follow(self.store.read_revision())

    def _open(self, folder: Path | None) -> Knowledge:
        store, home = (
            (self.store, self.settings.home) if folder or self.store.has_threads() else prepare_demo(self.settings)
        )
        index = load_current_index(home)
        if not index:
            raise CarloreError("The imported threads have no index yet: run `carlore build`.")
        weights = load_weights(self.settings, index.heads.fingerprint)
        judges = (learn_judge(question, self.settings, index.manifest.encoder) for question in ("urgency", "shortcut"))
        knowledge = Knowledge(store, index, make_parser(self.settings, self.store), weights, *judges)
        if self.swapper.patience:  # the last build answers meanwhile, so this one can warm up first
            for language in get_args(Language):
                for question in suggest_questions(index, knowledge.parser, language, None)[:1]:
                    knowledge.answer(knowledge.parser.parse(question))
        return knowledge

    @property
    def is_demo(self) -> bool:
        """Whether answers come from the model-written demo forum."""
        return self.knowledge.store is not self.store

    @property
    def build_id(self) -> str:
        """A name that changes with each build."""
        return self.knowledge.index.id

    def parse(self, text: str) -> Query:
        """Find a question's cars and slots."""
        return self.knowledge.parser.parse(text)

    def rate_urgency(self, text: str) -> Urgency | None:
        """Tell which warning a message calls for, whatever else it says."""
        knowledge = self.knowledge
        return knowledge.rate_urgency(knowledge.parser.parse(text))

    def find_car(self, key: str) -> Car | None:
        """Look a car up by its key."""
        return self.knowledge.parser.cars.get(key)

    def ask(
        self,
        text: str = "",
        *,
        car: str | None = None,
        demand: str | None = None,
        language: Language | None = None,
        period: Period = ALWAYS,
    ) -> Answer:
        """Answer a question, or open a demand in its context.

        The key `car` replaces the cars that the text names, and "" means all cars.
        """
        knowledge = self.knowledge
        parser = knowledge.parser
        query = parser.parse(text, language)
        query = replace(query, urgency=knowledge.rate_urgency(query))
        if demand:
            opened = DemandId.parse(demand)
            language, car = language or opened.language, opened.car if car is None else car
            narrowed = parser.parse(
                ", ".join(parser.reader.lexicon.label(key, language) for key in opened.keys), language
            )
            denied = query.denied.difference(opened.keys)
            urgency = query.urgency if query.urgency == "stop" else knowledge.rate_urgency(narrowed)
            query = replace(
                narrowed,
                denied=denied,
                build=query.build,
                urgency=urgency,
                tried=query.tried,
                ruled_out=query.ruled_out.difference(opened.keys),
            )
        if car is not None:
            chosen = None if car in ("", ALL_CARS) else parser.cars.get(car)
            query = replace(query, cars=(chosen,) if chosen else (), ambiguous=())
        answer = knowledge.answer(query, period, read_curation(self.store.database))
        return replace(answer, broad=False) if demand and len(query.slots) > 1 else answer

    def read_thread(self, key: ThreadKey, numbers: Collection[int] | None = None) -> MaskedThread | None:
        """Read a stored thread, with personal details masked, and with all its replies or those of some numbers."""
        return read_masked(self.knowledge.store, [key], numbers).get(key)

    def find_prices(self, solution: Solution) -> tuple[Price, ...]:
        """Quote what members say that a solution cost."""
        return self.knowledge.find_prices(solution, read_curation(self.store.database).hidden)

    def suggest_questions(self, language: Language, car: str | None = None) -> tuple[str, ...]:
        """Word a few questions that this forum answers well."""
        knowledge = self.knowledge
        return suggest_questions(knowledge.index, knowledge.parser, language, car)


def renew_index(settings: Settings) -> None:
    """Build the index again if another version of Carlore made it."""
    if is_outdated(settings.home) and (store := open_store(settings)).has_threads():
        print("Another version of Carlore built the index, so it is built again, once.", file=sys.stderr)
        build_index(settings, store)


def open_engine(settings: Settings) -> Engine:
    """Open a home's engine, and fail now if it cannot answer."""
    renew_index(settings)
    engine = Engine(settings, open_store(settings))
    _ = engine.knowledge
    return engine
