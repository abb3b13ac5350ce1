"""The engine's one public face: it builds, swaps snapshots, and answers."""

import shutil
import sys
import threading
import time
from collections.abc import Callable, Collection
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import get_args

from filelock import FileLock

from core.answering.corpus import make_parser, read_masked
from core.answering.demands import ALL_CARS, DemandId, suggest_questions
from core.answering.snapshot import ALWAYS, Knowledge
from core.answering.weights import load_weights
from core.answers import Answer, Period, Price, Solution
from core.cars import Car
from core.classifying.binary import learn_judge
from core.errors import CarloreError
from core.files import find_bundled, hash_recipe, read_text
from core.importing import import_files
from core.index.files import find_current_index, is_outdated, load_current_index
from core.index.index import FORMAT
from core.language import Language
from core.mining.build import build_index
from core.query import Query, Urgency
from core.settings import Settings
from core.storage import Store, open_store
from core.storage.curation import read_curation
from core.text.privacy.threads import MaskedThread
from core.threads import ThreadKey, make_id

RETRY_SECONDS = 30  # on a shared folder, a build's files can show up later than the pointer to them


@dataclass(slots=True)
class _Attempt:
    folder: Path
    started: float = field(default_factory=time.monotonic)
    ended: threading.Event = field(default_factory=threading.Event)


class Swapper:
    """Keeps the last good build until a newer one has opened. `fault` tells why the newest has not.

    Callers wait for a new build for `patience` seconds from when it is first seen, and with None until it is open.
    """

    def __init__(self, home: Path, open_build: Callable[[Path | None], Knowledge]) -> None:
        self.patience: float | None = None
        self.fault: str | None = None
        self._home, self._open_build = home, open_build
        self._lock = threading.Lock()
        self._held: Knowledge | None = None
        self._revision: int | None = None
        self._attempt: _Attempt | None = None

    def follow(self, revision: int) -> Knowledge:
        """Give the newest build that is open, for a revision of the database."""
        with self._lock:
            if self._held is None:
                self._held, self._revision = self._open_build(find_current_index(self._home)), revision
            attempt = self._look_for_next(self._held, revision)
        if attempt:
            attempt.ended.wait(self.patience and attempt.started + self.patience - time.monotonic())
        with self._lock:
            if self._revision != revision:
                # The copy looks anew at which threads are still stored.
                self._held, self._revision = replace(self._held), revision
            return self._held

    def settle(self) -> None:
        """Wait until the build that is being opened, if any, is open or has failed."""
        if attempt := self._attempt:
            attempt.ended.wait()

    def _look_for_next(self, held: Knowledge, revision: int) -> _Attempt | None:
        last = self._attempt
        if last and not last.ended.is_set():
            return last
        try:
            folder = find_current_index(self._home)
        except OSError as error:
            self.fault = f"Cannot read the index: {error}."
            return None
        # With no folder, what is held is the demo, which answers until the first build is done.
        if not folder or folder.name == held.index.id:
            self.fault = None
            return None
        if last and last.folder == folder and time.monotonic() < last.started + RETRY_SECONDS:
            return None
        self._attempt = _Attempt(folder)
        threading.Thread(target=self._open_next, args=(self._attempt, revision), name="swap", daemon=True).start()
        return self._attempt

    def _open_next(self, attempt: _Attempt, revision: int) -> None:
        try:
            opened = self._open_build(attempt.folder)
            with self._lock:
                self._held, self._revision, self.fault = opened, revision, None
        except Exception as error:
            self.fault = str(error) if isinstance(error, CarloreError) else f"Cannot open the new index: {error!r}."
        finally:
            attempt.ended.set()


def prepare_demo(settings: Settings) -> tuple[Store, Path]:
    """Give the demo's store and the folder that holds its index, building them on first use."""
    files = sorted(find_bundled("data/demo").glob("*.jsonl"))
    version = make_id(str(FORMAT), settings.encoder, hash_recipe(settings.home), *map(read_text, files))
    folder = settings.home / "demo" / version
    folder.parent.mkdir(exist_ok=True)
    with FileLock(folder.with_name("lock")):
        store = open_store(settings.model_copy(update={"home": folder, "database_url": None}))
        if not find_current_index(folder):
            print("Nothing is imported, so Carlore builds its model-written demo forum.", file=sys.stderr)
            for outdated in (path for path in folder.parent.iterdir() if path.is_dir() and path != folder):
                shutil.rmtree(outdated)
            import_files(store, files, "demo")
            build_index(settings, store, into=folder)
    return store, folder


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
