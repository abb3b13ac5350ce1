"""The engine's one public face: it builds, swaps snapshots, and answers."""

import shutil
import sys
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, get_args

import numpy as np
from filelock import FileLock
from threadpoolctl import threadpool_limits

from core.answering.complaints import Complaint, read_complaint
from core.answering.demands import ALL_CARS, DemandId
from core.answering.element_graph import MOST_A_SOLUTION, ElementGraph, Node, graph_elements
from core.answering.follow_ups import find_remarks, read_follow_up
from core.answering.method import answer_query, focus_query
from core.answering.model_reader import ModelReader
from core.answering.pins import MAX_PIN_LENGTH, list_pin_needs, make_pin, name_need, suggest_pin_needs
from core.answering.quotes import NORMAL
from core.answering.recalling import Ending, find_thread_cars, read_ending, recall_quote
from core.answering.similarity import propagate_affinity
from core.answering.snapshot import Snapshot, make_parser
from core.answering.weights import load_weights
from core.answers import Answer
from core.classifying.binary import learn_binary
from core.classifying.follow_ups import FollowUp, Task, Topic, learn_labeller
from core.errors import CarloreError
from core.files import Overlays, find_bundled, hash_mining_data, read_text
from core.index.files import find_current_index, has_forgotten_since, is_outdated, load_current_index, tidy_indexes
from core.index.index import FORMAT, Index
from core.insights.buyers.routing import load_router
from core.insights.members.study import study_members
from core.insights.related.graph import study_related
from core.language import Language
from core.settings import Settings
from core.storage import Store, open_store
from core.storage.curation import Curation, read_curation
from core.threads import make_id

__all__ = [
    "ALL_CARS",
    "MAX_PIN_LENGTH",
    "MOST_A_SOLUTION",
    "NORMAL",
    "Complaint",
    "DemandId",
    "ElementGraph",
    "Ending",
    "Engine",
    "FollowUp",
    "ModelReader",
    "Node",
    "Snapshot",
    "Topic",
    "answer_query",
    "ask_question",
    "build_index",
    "find_remarks",
    "find_thread_cars",
    "focus_query",
    "graph_elements",
    "list_pin_needs",
    "make_pin",
    "name_need",
    "open_engine",
    "purge_index",
    "read_complaint",
    "read_ending",
    "read_follow_up",
    "recall_quote",
    "renew_index",
    "suggest_pin_needs",
    "warm_up",
]

STUDIES = {"related": study_related, "members": study_members}
RETRY_SECONDS = 30  # on a shared folder, a build's files can show up later than the pointer to them


@dataclass(slots=True)
class _Attempt:
    folder: Path
    started: float = field(default_factory=time.monotonic)
    ended: threading.Event = field(default_factory=threading.Event)


class SnapshotLoader:
    """Keeps the last good build until a newer one has opened. `fault` tells why the newest has not.

    Callers wait for a new build for `patience` seconds from when it is first seen, and with None until it is open.
    """

    def __init__(self, home: Path, open_build: Callable[[Path | None], Snapshot]) -> None:
        self.patience: float | None = None
        self.fault: str | None = None
        self._home, self._open_build = home, open_build
        self._lock = threading.Lock()
        self._held: Snapshot | None = None
        self._revision: int | None = None
        self._attempt: _Attempt | None = None

    def follow(self, revision: int, curation: Curation) -> Snapshot:
        """Give the newest build that is open, for a revision of the database and what the staff have curated."""
        with self._lock:
            if self._held is None:
                self._held, self._revision = self._open_build(find_current_index(self._home)), revision
            attempt = self._look_for_next(self._held, revision)
        if attempt:
            attempt.ended.wait(self.patience and attempt.started + self.patience - time.monotonic())
        with self._lock:
            if self._revision != revision or self._held.curation != curation:
                # The copy looks anew at which threads are still stored.
                self._held, self._revision = replace(self._held, curation=curation), revision
            return self._held

    def settle(self) -> None:
        """Wait until the build that is being opened, if any, is open or has failed."""
        if attempt := self._attempt:
            attempt.ended.wait()

    def _look_for_next(self, held: Snapshot, revision: int) -> _Attempt | None:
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


def build_index(settings: Settings, store: Store, full: bool = False, scheduler: str | None = None) -> Index:
    """Build the home's index of a store. Unless `full`, reuse the work on unchanged threads."""
    from core.mining.build import mine_forum

    settings = settings.model_copy(update={"reader_key": None})  # workers get them, perhaps on other machines
    return mine_forum(settings, store, STUDIES, settings.home, full, scheduler)


def purge_index(settings: Settings, store: Store) -> None:
    """Leave no index that holds forgotten words: build the current one again, and remove any other."""
    folder = tidy_indexes(settings.home, keep_current=store.has_threads())
    if folder and has_forgotten_since(folder, store.count_tombstones()):
        build_index(settings, store)
        tidy_indexes(settings.home, keep_current=True)


def _prepare_demo(settings: Settings) -> tuple[Store, Path]:
    """Give the demo's own store and index folder, which never mix with real threads, building them on first use."""
    files = sorted(find_bundled("data/demo").glob("*.jsonl"))
    version = make_id(str(FORMAT), settings.encoder, hash_mining_data(settings.home), *map(read_text, files))
    folder = settings.home / "demo" / version
    folder.parent.mkdir(exist_ok=True)
    with FileLock(folder.with_name("lock")):
        store = open_store(settings.model_copy(update={"home": folder, "database_url": None}))
        if not find_current_index(folder):
            from core.importing import import_files
            from core.mining.build import mine_forum

            print("Nothing is imported, so Carlore builds its model-written demo forum.", file=sys.stderr)
            for outdated in (path for path in folder.parent.iterdir() if path.is_dir() and path != folder):
                shutil.rmtree(outdated)
            import_files(store, files, "demo")
            mine_forum(settings, store, STUDIES, folder, full=False, scheduler=None)
    return store, folder


class Engine:
    """Answers from the home's current build, or from the demo while nothing is imported. Safe between threads."""

    def __init__(self, settings: Settings, store: Store) -> None:
        threadpool_limits(1, "blas")  # a question's matrices are small, and its threads would spin between them
        self.settings, self.store = settings, store
        self._overlays = Overlays(settings.home)
        self.model_reader = ModelReader(settings) if settings.reader_url else None
        self.loader = SnapshotLoader(settings.home, self._open)

    @property
    def knowledge(self) -> Snapshot:
        """What the forum knows now. A turn takes it once, and passes it down.

        While a new build is being opened or is damaged, this is the last good one.
        """
        return self.loader.follow(self.store.read_revision(), read_curation(self.store.database))

    def _open(self, folder: Path | None) -> Snapshot:
        store, home = (
            (self.store, self.settings.home) if folder or self.store.has_threads() else _prepare_demo(self.settings)
        )
        index = load_current_index(home)
        if not index:
            raise CarloreError("The imported threads have no index yet: run `carlore build`.")
        weights = load_weights(self.settings, index.heads.fingerprint, index.manifest.embedded)
        encoder, parser = index.manifest.encoder, make_parser(self.settings, self.store)
        stop, shortcut = (learn_binary(question, self.settings, encoder) for question in ("urgency", "shortcut"))
        is_demo = store is not self.store
        snapshot = Snapshot(self.settings, self._overlays, store, index, parser, weights, stop, shortcut, is_demo)
        snapshot = replace(snapshot, model_reader=self.model_reader)
        if self.loader.patience:  # the last build answers meanwhile, so this one can warm up first
            snapshot = replace(snapshot, curation=read_curation(self.store.database))
            warm_up(snapshot)
        return snapshot

    def ask(self, text: str = "", *, car: str | None = None, demand: str | None = None) -> Answer:
        """Answer a question, or open a demand in its context. `focus_query` explains `car` and `demand`."""
        return ask_question(self.knowledge, text, car, demand)

    def keep_talk(self, source: str, site: str | None, messages: list[dict[str, Any]]) -> None:
        """Store a live group's messages, written as Telegram exports them. They answer from the next build on."""
        from core.importing import import_talk

        import_talk(self.store, self.settings.home, source, site, messages)


def warm_up(snapshot: Snapshot) -> None:
    """Load or fit what conversations and the console need, so that no turn or page has to."""
    from core.insights.buyers.shares import measure_buying
    from core.insights.trends.faults import mark_faults

    for task in get_args(Task):
        learn_labeller(task, snapshot.settings, snapshot.index.manifest.encoder)
    load_router(snapshot)
    propagate_affinity(np.ones((2, 2)))  # which loads its library
    mark_faults(snapshot)
    measure_buying(snapshot, (), "en")
    read_complaint(snapshot, snapshot.parse("异响 noise"))
    examples = (question for language in get_args(Language) for question in snapshot.suggest_questions(language)[:1])
    for question in (*examples, "异响 noise"):
        answer_query(snapshot, snapshot.parse(question), use_reader=False)


def ask_question(snapshot: Snapshot, text: str, car: str | None = None, demand: str | None = None) -> Answer:
    """Parse a question, set it on a car or a demand, and answer it."""
    query = snapshot.parse(text, DemandId.parse(demand).language if demand else None)
    return answer_query(snapshot, focus_query(snapshot, query, car, demand))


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
