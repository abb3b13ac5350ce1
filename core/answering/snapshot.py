"""The snapshot that a turn answers from: which rows of a build it may use, and their threads, masked."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import count

import numpy as np
import pyarrow.compute as pc

from core.answering.cases import CaseReader, read_masked
from core.answering.demands import suggest_questions
from core.answering.findings import Hit
from core.answering.model_reader import ModelReader
from core.answering.pins import PinMatcher, Readings, Verdict
from core.answering.prices import name_fixes, quote_prices
from core.answering.urgency import must_stop
from core.answering.weights import Weights
from core.answers import Period, Pin, Price, Solution
from core.cars import Car, load_car_finder
from core.classifying.binary import BinaryClassifier
from core.files import Overlays
from core.index.index import Index, join_keys
from core.index.postings import RowMask, Rows
from core.language import Language
from core.parsing.parser import Parser
from core.parsing.reader import load_reader
from core.parsing.tagger import load_tagger
from core.parsing.typos import Speller
from core.query import Query
from core.settings import Settings
from core.storage import Store
from core.storage.curation import Curation
from core.text.lexicon import Lexicon
from core.text.privacy import mask_personal_details
from core.text.privacy.threads import MaskedPost, MaskedThread, mask_car
from core.text.words import fold
from core.threads import ThreadKey

ALWAYS, UNCURATED = Period(), Curation()
POSTS_A_READ = 32  # a few pages of a chat


def make_parser(settings: Settings, store: Store) -> Parser:
    """Make a parser that also knows the cars of a store."""
    reader = load_reader(settings.home)
    values = (mask_car(value, reader.privacy) for value in store.list_car_values())
    cars = load_car_finder(settings.home, store.list_catalogue(), values)
    return Parser(reader, cars, load_tagger(settings, reader.lexicon), Speller(reader.lexicon, reader.stop_words))


@dataclass(frozen=True, eq=False)
class Snapshot:
    """All that one turn answers from: a build, the threads that are still stored, and what the staff have curated."""

    settings: Settings
    overlays: Overlays  # the home's word lists that only the insights read
    store: Store
    index: Index
    parser: Parser
    weights: Weights
    stop_classifier: BinaryClassifier
    shortcut_classifier: BinaryClassifier
    is_demo: bool = False
    curation: Curation = UNCURATED
    pin_readings: Readings = field(default_factory=dict)  # shared with its copies, so a new pin is all that they embed
    model_reader: ModelReader | None = None

    @property
    def lexicon(self) -> Lexicon:
        """The parts, symptoms and other terms."""
        return self.parser.reader.lexicon

    @property
    def encoder(self) -> str | None:
        """The name of the encoder that reads questions, or None where the weights use none."""
        reads = self.weights.embeds or (self.is_early and self.settings.weights == "default")
        return self.index.manifest.encoder if reads else None

    @property
    def is_early(self) -> bool:
        """Whether a first build has yet to embed the threads, which are found by their words alone meanwhile."""
        return not self.index.manifest.embedded

    @property
    def build_id(self) -> str:
        """The name of the build, which no other has."""
        return self.index.id

    def mask(self, text: str) -> str:
        """Mask a text's personal details."""
        return mask_personal_details(text, self.parser.reader.privacy)

    def parse(self, text: str, language: Language | None = None) -> Query:
        """Parse a message and rate its urgency. Labels are in `language`, or else in the message's own."""
        return self.rate_urgency(self.parser.parse(text, language))

    def rate_urgency(self, query: Query) -> Query:
        """Raise a question's urgency to "stop" if its meaning calls for that."""
        stops = query.urgency == "stop" or must_stop(query, self.stop_classifier, self.parser.reader, self.encoder)
        return replace(query, urgency="stop") if stops else query

    def find_car(self, key: str | None) -> Car | None:
        """Look a car up by its key."""
        return self.parser.cars.get(key) if key else None

    def resolve_cars(self, value: str) -> tuple[Car, ...]:
        """List what a value that can only be a car may mean, likeliest first. Here even "Focus" or "308" is one."""
        if not (car := self.parser.cars.resolve(value)):
            return ()
        models = (each.candidates for each in self.parser.cars.find(fold(value)) if each.candidates[0].model)
        namesakes = next(models, ())
        return tuple(dict.fromkeys((car, *namesakes))) if car in namesakes else (car,)

    def count_threads_by_car(self) -> Counter[Car]:
        """Count the threads of each model, and of each brand."""
        places, keys = self.index.rows["car"], self.index.list_values("car")
        threads: Counter[Car] = Counter()
        for key, number in zip(keys, np.bincount(places[places >= 0], minlength=len(keys)).tolist(), strict=True):
            if car := self.find_car(key):
                threads.update(dict.fromkeys({car, self.find_car(car.brand_key) or car}, number))
        return threads

    def suggest_questions(self, language: Language, car: str | None = None) -> tuple[str, ...]:
        """Word a few questions that this forum answers well."""
        return suggest_questions(self.index, self.parser, language, car)

    def match_pins(self, query: Query) -> tuple[Pin, ...]:
        """Find the staff's answers to a question."""
        return self._pin_matcher.match(query) if self.curation.pins else ()

    def try_pin(self, pin: Pin, queries: Iterable[Query]) -> list[Verdict]:
        """Tell for each question whether it would get a pin, which need not be stored."""
        return list(map(PinMatcher([pin], self.index, self.parser, self.weights.embeds, {}).judge, queries))

    @cached_property
    def _pin_matcher(self) -> PinMatcher:
        return PinMatcher(self.curation.pins, self.index, self.parser, self.weights.embeds, self.pin_readings)

    def read_threads(
        self, keys: Iterable[ThreadKey], numbers: Collection[int] | None = None
    ) -> dict[ThreadKey, MaskedThread]:
        """Read those of some threads that are stored, masked, with all their replies or those of some numbers."""
        return read_masked(self.store, self.parser.reader.privacy, dict.fromkeys(keys, 0), numbers)

    def read_thread(self, key: ThreadKey, numbers: Collection[int] | None = None) -> MaskedThread | None:
        """Read one thread as `read_threads` does."""
        return self.read_threads([key], numbers).get(key)

    def iter_replies(self, key: ThreadKey) -> Iterator[MaskedPost]:
        """Read a thread's replies in order, no further than they are used."""
        for start in count(1, POSTS_A_READ):
            thread = self.read_thread(key, range(start, start + POSTS_A_READ))
            if not thread or not thread.replies:
                return
            yield from thread.replies

    @cached_property
    def stored(self) -> RowMask:
        """The rows whose threads are still stored. Whatever counts rows leaves the others out."""
        if self.store.read_revision() == self.index.manifest.revision:
            return np.ones(len(self.index), bool)
        from core.mining.workers import list_stored

        marks: RowMask = pc.is_in(join_keys(self.index.table), join_keys(list_stored(self.store))).to_numpy()
        return marks

    def mark_period(self, period: Period) -> RowMask:
        """Mark the stored rows of a period."""
        marks, times = self.stored, self.index.rows["time"]
        if period.since:
            marks = marks & (times >= np.datetime64(period.since))
        return marks & (times < np.datetime64(period.until) + 1) if period.until else marks

    def mark_models(self, cars: Sequence[Car], rows: Rows | None = None) -> RowMask:
        """Mark the threads of some cars' models, among all rows or those given."""
        return self.index.mark_cars([car.key for car in cars if car.model], rows)

    def mark_cars(self, cars: Sequence[Car], rows: Rows | None = None) -> tuple[RowMask, RowMask]:
        """Mark the threads of some cars' models, and of their brands, among all rows or those given."""
        brands = [key for car in cars for key in self._brands.get(car.brand_key, ())]
        return self.mark_models(cars, rows), self.index.mark_cars(brands, rows)

    def mark_car(self, car: Car, rows: Rows | None = None) -> RowMask:
        """Mark the threads of one model, or of a whole brand."""
        return self.index.mark_cars([car.key] if car.model else self._brands.get(car.brand_key, ()), rows)

    def find_prices(self, solution: Solution) -> tuple[Price, ...]:
        """Quote what members say that a solution cost."""
        rows, reader = self.index.find_rows({each.source.key for each in solution.elements}), self.parser.reader
        cases = self.cases.read(rows, name_fixes(solution, reader.lexicon)).values()
        threads = {case.thread.key: case.thread for case in cases}
        return quote_prices(solution, threads, reader, self.list_unshown(rows))

    def list_unshown(self, rows: Rows) -> set[str]:
        """List the posts that the staff have hidden, and those of some rows whose advice is withheld."""
        return {*self.curation.hidden, *(post for notes in self.index.read_notes(rows) for post in notes.withheld)}

    @cached_property
    def cases(self) -> CaseReader:
        """What reads the rows' threads."""
        return CaseReader(self.store, self.index, self.parser.reader)

    def read_rows(
        self, rows: Iterable[int], language: Language, cars: Sequence[Car] = (), priced: Collection[str] = ()
    ) -> list[Hit]:
        """Read those of some rows' threads that are still stored, in their order, for a question on some cars."""
        index, listed = self.index, np.fromiter(rows, np.intp)
        cases, car_keys, hits = self.cases.read(listed, priced), index.list_values("car"), []
        columns = listed.tolist(), index.rows["car"][listed], *self.mark_cars(cars, listed)
        for row, place, model, brand in zip(*columns, strict=True):
            if case := cases.get(row):
                car = self.parser.cars.get(car_keys[place]) if place >= 0 else None
                hits.append(Hit(row, case, car.say(language) if car else None, bool(model), bool(brand)))
        return hits

    @cached_property
    def _brands(self) -> dict[str | None, list[str]]:
        brands: dict[str | None, list[str]] = defaultdict(list)
        for key in self.index.list_values("car"):
            if (car := self.parser.cars.get(key)) and car.brand_key:
                brands[car.brand_key].append(key)
        return dict(brands)
