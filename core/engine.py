"""The engine's front door, for the command line, the actions and the console."""

import threading
from dataclasses import replace
from pathlib import Path

from core.answering.demands import ALL_CARS, DemandId
from core.answering.examples import suggest_questions
from core.answering.knowledge import Knowledge
from core.answering.prices import quote_prices
from core.answering.weights import WEIGHTS
from core.answers import Answer, Price, Solution
from core.cars import Car
from core.demo import prepare_demo
from core.errors import CarloreError
from core.index.folder import find_current_index
from core.index.index import load_index
from core.parsing.parser import make_parser
from core.parsing.query import Query
from core.settings import Settings
from core.storage import Store, open_store
from core.text.folding import Language
from core.text.privacy import mask_personal_details
from core.threads import Thread, ThreadKey


class Engine:
    """Answers from the home's current build, or from the demo while nothing is imported. Safe between threads."""

    def __init__(self, settings: Settings, store: Store) -> None:
        self.settings, self.store = settings, store
        self._lock = threading.Lock()
        self._loaded: tuple[tuple[Path | None, int], Knowledge] | None = None

    @property
    def knowledge(self) -> Knowledge:
        """The current build, opened anew when a build or an import has finished since the last call."""
        with self._lock:
            state = find_current_index(self.settings.home), self.store.read_revision()
            if not self._loaded or self._loaded[0] != state:
                self._loaded = state, self._open(state[0])
            return self._loaded[1]

    def _open(self, folder: Path | None) -> Knowledge:
        store, held = self.store, self._loaded[1] if self._loaded else None
        if not folder:
            if held:
                store, folder = held.store, Path(held.index.id)  # stay on the demo until the first build is done
            elif store.has_threads():
                raise CarloreError("The imported threads have no index yet: run `carlore build`.")
            else:
                store, demo = prepare_demo(self.settings)
                folder = find_current_index(demo) or demo
        index = held.index if held and held.index.id == folder.name else load_index(folder)
        return Knowledge(store, index, make_parser(self.settings, self.store), WEIGHTS[self.settings.weights])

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

    def find_car(self, key: str) -> Car | None:
        """Look a car up by its key."""
        return self.knowledge.parser.cars.get(key)

    def ask(
        self, text: str = "", *, car: str | None = None, demand: str | None = None, language: Language | None = None
    ) -> Answer:
        """Answer a question, or open a demand. The key `car` replaces the cars that the text names; "" means all."""
        knowledge = self.knowledge
        parser = knowledge.parser
        if demand:
            opened = DemandId.parse(demand)
            language, car = language or opened.language, opened.car if car is None else car
            text = ", ".join(parser.reader.lexicon.label(key, language) for key in opened.keys)
        query = parser.parse(text, language)
        if car is not None:
            chosen = None if car in ("", ALL_CARS) else parser.cars.get(car)
            query = replace(query, cars=(chosen,) if chosen else (), ambiguous=())
        answer = knowledge.answer(query)
        return replace(answer, broad=False) if demand and len(query.slots) > 1 else answer

    def read_thread(self, key: ThreadKey) -> Thread | None:
        """Read a stored thread, with personal details masked."""
        thread = self.knowledge.store.read_threads([key]).get(key)
        if not thread:
            return None
        replies = tuple(replace(reply, body=mask_personal_details(reply.body)) for reply in thread.replies)
        title, body = mask_personal_details(thread.title), mask_personal_details(thread.body)
        return replace(thread, title=title, body=body, replies=replies)

    def find_prices(self, solution: Solution) -> tuple[Price, ...]:
        """Quote what members say that a solution cost."""
        knowledge = self.knowledge
        threads = knowledge.store.read_threads({element.source.key for element in solution.elements})
        return quote_prices(solution, threads, knowledge.parser.reader)

    def suggest_questions(self, language: Language, car: str | None = None) -> tuple[str, ...]:
        """Word a few questions that this forum answers well."""
        knowledge = self.knowledge
        return suggest_questions(knowledge.index, knowledge.parser, language, car)


def open_engine(settings: Settings) -> Engine:
    """Open a home's engine, and fail now if it cannot answer."""
    engine = Engine(settings, open_store(settings))
    _ = engine.knowledge
    return engine
