"""The build: mines the database into a new index, and swaps it in."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from core.classifying import Classifier, learn_questions, load_classifier
from core.encoder import Vectors, load_encoder
from core.errors import CarloreError
from core.files import find_bundled, list_layers, read_text
from core.index.folder import replace_index
from core.index.index import FORMAT, ROW, Index, Manifest, load_current_index
from core.index.postings import Postings
from core.mining.new_fixes import learn_fixes
from core.mining.notes import Notes, state_question, take_notes
from core.mining.subject import learn_car_axis
from core.mining.synonyms import learn_synonyms
from core.mining.topic_map import learn_topic_map
from core.parsing.parser import Parser, make_parser
from core.progress import show_step
from core.settings import Settings
from core.storage import Store
from core.text.folding import fold
from core.threads import Thread, ThreadKey, make_id

SENTIMENTS = ("negative", "neutral", "positive")  # in the order of eq. 15


@dataclass(frozen=True, slots=True)
class Mined:
    """All that the forum-wide steps need of one thread."""

    key: ThreadKey
    content: str
    title: str
    question: str
    flag: bool | None
    car: str | None
    notes: Notes
    quotes: tuple[str, ...]  # the key sentences of each element


def hash_recipe(home: Path) -> str:
    """Hash the lexicon files, on which the mining of a thread depends."""
    names = sorted(path.name for path in find_bundled("data/lexicon").iterdir())
    return make_id(*(read_text(path) for name in names for path in list_layers(f"lexicon/{name}", home)))


def _find_car(thread: Thread, parser: Parser) -> str | None:
    """Take the model of the `car` field, else the first in the text that fits it, else a brand."""
    filed = parser.cars.resolve(thread.car) if thread.car else None
    if filed and filed.model:
        return filed.key
    named = [mention.candidates[0] for mention in parser.cars.find(fold(state_question(thread)), typos=False)]
    cars = [car for car in named if not filed or car.brand_key == filed.brand_key] + ([filed] if filed else [])
    return min(cars, key=lambda car: car.model is None).key if cars else None


def _mine_threads(store: Store, parser: Parser, reusable: Index | None) -> list[Mined]:
    done = {content.decode(): row for row, content in enumerate(reusable.rows["content"])} if reusable else {}
    mined = []
    with show_step("Elements", store.count_threads()) as advance:
        for thread in store.iter_threads():
            content = make_id(repr(thread))
            notes = (
                reusable.read_notes(done[content])
                if reusable and content in done
                else take_notes(thread, parser.reader)
            )
            bodies = {thread.identify_post(post): post.body for post in thread.posts} if notes.elements else {}
            quotes = tuple(" ".join(bodies[e.post][start:end] for start, end in e.spans) for e in notes.elements)
            question, car = state_question(thread), _find_car(thread, parser)
            mined.append(Mined(thread.key, content, thread.title, question, thread.is_question, car, notes, quotes))
            advance(1)
    return mined


def _screen_questions(mined: Sequence[Mined], settings: Settings) -> tuple[Classifier, list[bool]]:
    """Learn from the forum's flags, and judge each thread. A thread that the forum calls a question is one."""
    flagged = [thread for thread in mined if thread.flag is not None]
    titles, flags = [thread.title for thread in flagged], [bool(thread.flag) for thread in flagged]
    classifier = learn_questions(titles, flags, settings, [thread.key.source for thread in flagged])
    guesses = classifier.predict([thread.title for thread in mined])
    return classifier, [thread.flag or guess == "question" for thread, guess in zip(mined, guesses, strict=True)]


def _add_sentiment(mined: Sequence[Mined], settings: Settings) -> list[Notes]:
    labels = iter(
        load_classifier("sentiment", settings).predict([quote for t in mined for quote in t.quotes], quick=True)
    )
    return [
        replace(notes, elements=tuple(replace(e, sentiment=SENTIMENTS.index(next(labels))) for e in notes.elements))
        for notes in (thread.notes for thread in mined)
    ]


def _embed_questions(questions: Sequence[str], encoder_name: str, previous: Index | None) -> Vectors:
    known: dict[str, Vectors] = {}
    if previous and previous.manifest.encoder == encoder_name:
        embedded = previous.rows[previous.rows["vector"] >= 0]
        known = {row["question"].decode(): previous.vectors[row["vector"]] for row in embedded}
    missing = [question for question in dict.fromkeys(questions) if make_id(question) not in known]
    with show_step("Embeddings", len(missing)) as advance:
        if missing:
            known |= zip(map(make_id, missing), load_encoder(encoder_name).encode(missing, advance), strict=True)
    return np.array([known[make_id(question)] for question in questions], np.float32)


def _make_rows(mined: Sequence[Mined], asks: Sequence[bool], dumps: Sequence[bytes], manifest: Manifest) -> np.ndarray:
    cars = {key: place for place, key in enumerate(manifest.cars)}
    builds = {name: place for place, name in enumerate(manifest.builds)}
    rows = np.zeros(len(mined), ROW)
    rows["content"] = [thread.content for thread in mined]
    rows["question"] = [make_id(thread.question) for thread in mined]
    rows["car"] = [cars.get(thread.car or "", -1) for thread in mined]
    rows["engine"] = [builds.get(thread.notes.build.engine or "", -1) for thread in mined]
    rows["gearbox"] = [builds.get(thread.notes.build.gearbox or "", -1) for thread in mined]
    rows["year"] = [thread.notes.build.year or -1 for thread in mined]
    rows["chinese"] = [thread.notes.language == "zh" for thread in mined]
    rows["is_question"] = asks
    rows["names_fix"] = [any(e.fix and e.stance != "failed" for e in thread.notes.elements) for thread in mined]
    answers = np.array([bool(thread.notes.elements) for thread in mined])
    rows["vector"] = np.where(answers, answers.cumsum() - 1, -1)
    rows["notes_end"] = np.cumsum([len(dump) for dump in dumps])
    return rows


def _open_previous(home: Path) -> Index | None:
    with suppress(CarloreError):  # a damaged index is the very thing that a build replaces
        return load_current_index(home)
    return None


def build_index(settings: Settings, store: Store, full: bool = False, into: Path | None = None) -> Index:
    """Build the index of a store, in the home or `into`. Unless `full`, reuse the work on unchanged threads."""
    if not store.has_threads():
        raise CarloreError("There are no threads to build from: run `carlore import FILE` first.")
    with replace_index(into or settings.home) as folder:
        previous = None if full else _open_previous(into or settings.home)
        revision, recipe, parser = store.read_revision(), hash_recipe(settings.home), make_parser(settings, store)
        mined = _mine_threads(store, parser, previous if previous and previous.manifest.recipe == recipe else None)
        with show_step("Question screening"):
            screen, asks = _screen_questions(mined, settings)
        with show_step("Sentiment"):
            notes = _add_sentiment(mined, settings)
        with show_step("Topic map"):
            topic_map = learn_topic_map([n.terms for n, is_question in zip(notes, asks, strict=True) if is_question])
        with show_step("Synonyms"):
            fields = (field for n in notes for field in (n.title_tokens, n.body_tokens, n.answer_tokens) if field)
            texts = [[token for token in field if token[0] not in "=#!@"] for field in fields]
            synonyms = learn_synonyms(texts)
        vectors = _embed_questions([t.question for t in mined if t.notes.elements], settings.encoder, previous)
        with show_step("Inverted index"):
            manifest = Manifest(
                format=FORMAT,
                revision=revision,
                recipe=recipe,
                encoder=settings.encoder,
                keys=[thread.key for thread in mined],
                cars=sorted({thread.car for thread in mined if thread.car}),
                builds=sorted({name for n in notes for name in (n.build.engine, n.build.gearbox) if name}),
                topic_map=topic_map,
                synonyms=synonyms,
                car_axis=learn_car_axis(settings),
                learned_fixes=sorted(learn_fixes([e.fix for e in n.elements if e.fix] for n in notes)),
            )
            dumps = [n.dump() for n in notes]
            index = Index(
                id=folder.name,
                manifest=manifest,
                rows=_make_rows(mined, asks, dumps, manifest),
                # A title counts twice: it states the problem, where the body tells the story.
                questions=Postings.count([n.title_tokens * 2 + n.body_tokens for n in notes]),
                answers=Postings.count([n.answer_tokens for n in notes]),
                vectors=vectors,
                notes=np.frombuffer(b"".join(dumps), np.uint8),
            )
            index.save(folder)
            screen.save(folder / "question.npz")
    return index
