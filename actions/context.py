"""What a turn's screen is drawn from: one snapshot of the forum, and the words to put it in."""

import threading
from dataclasses import dataclass, field, replace
from weakref import WeakKeyDictionary

from cachetools import LRUCache

from actions.views import Step, View
from actions.wording import Phrases, Wording
from core.answers import Answer
from core.engine import Snapshot, answer_query, focus_query
from core.language import HAN, Language
from core.parsing.editing import compose_query, join_queries, join_texts, list_asides, relabel_query
from core.query import Query
from core.text.words import fold

KEPT_ANSWERS = 128  # about the conversations that are active at once


class RecentAnswers:
    """The answers on people's screens, so that paging through one, or voting on it, does not ask the engine again.

    They go with their snapshot, which any build, import, forgetting, pin or hiding replaces.
    """

    def __init__(self) -> None:
        self._kept: WeakKeyDictionary[Snapshot, LRUCache[object, Answer]] = WeakKeyDictionary()
        self._lock = threading.Lock()

    def find(self, snapshot: Snapshot, question: object) -> Answer | None:
        """Give the answer that was kept for a question."""
        with self._lock:
            return self._kept[snapshot].get(question) if snapshot in self._kept else None

    def keep(self, snapshot: Snapshot, question: object, answer: Answer) -> Answer:
        """Keep an answer, and give it back."""
        with self._lock:
            self._kept.setdefault(snapshot, LRUCache(KEPT_ANSWERS))[question] = answer
        return answer


@dataclass(frozen=True, slots=True)
class Context:
    """The forum as it stands for one turn, the bot's lines, and the phrases that it listens for."""

    snapshot: Snapshot
    wording: Wording
    phrases: Phrases
    recent: RecentAnswers = field(default_factory=RecentAnswers)

    def compose(self, text: str, language: Language) -> Query:
        """Make a query of the bot's own words."""
        return compose_query(text, language, self.snapshot.parser.reader)

    def read_car(self, value: str, language: Language) -> Query:
        """Make a query of a value that can only be a car, such as what follows `/car`."""
        cars = self.snapshot.resolve_cars(value) if value else ()
        return Query(value, "zh" if HAN.search(value) else language, cars[:1], cars if len(cars) > 1 else ())

    def join(self, first: Query, last: Query, language: Language) -> Query:
        """Make one question of two."""
        joint = self.wording.say(language, "sentence_joint")
        return join_queries(first, replace(last, language=language), joint, self.snapshot.parser.reader)

    def read_query(self, view: View) -> Query:
        """Give a view's question before any demand, in its language. Text that nobody has parsed yet is parsed."""
        if view.query:
            return relabel_query(view.query, view.language, self.snapshot.parser.reader)
        return self.snapshot.parse(view.text, view.language) if view.text else Query("", view.language)

    def read_question(self, view: View) -> Query:
        """Give what a view asks now. An open demand keeps what the user has tried or ruled out, and their build."""
        asked = self.read_query(view)
        if not view.steps:
            return asked
        reader, joint = self.snapshot.parser.reader, self.wording.say(view.language, "sentence_joint")
        text, asides = "", list_asides(asked, reader)
        for part in (" ".join(asked.build.labels), view.question, *asides):
            text = join_texts(joint, text, part)
        # A repair that was tried says what the problem is like, so its words are searched for too.
        told = set(reader.list_words(" ".join(asides)))
        slots = tuple(slot for slot in asked.slots if slot.key in asked.tried)
        repairs = Query("", view.language, words=tuple(word for word in asked.words if word in told), slots=slots)
        opened = focus_query(self.snapshot, asked, "", view.steps[-1].id)
        return replace(self.join(opened, repairs, view.language), text=text, rest=fold(text))

    def _pose(self, view: View) -> tuple[Query, str | None, str | None]:
        query = self.read_query(view)
        query = replace(query, urgency="stop") if view.urgency == "stop" else query
        return query, view.car, view.steps[-1].id if view.steps else None

    def has_solutions(self, view: View) -> bool:
        """Tell whether a question is worth suggesting, which is no reason to call a language model."""
        query = focus_query(self.snapshot, *self._pose(view))
        return bool(answer_query(self.snapshot, query, use_reader=False).solutions)

    def answer(self, view: View) -> Answer:
        """Answer a view's question, unless that answer is on the screen already."""
        question = self._pose(view)
        kept = self.recent.find(self.snapshot, question) if view.seen else None
        return kept or self.recent.keep(
            self.snapshot, question, answer_query(self.snapshot, focus_query(self.snapshot, *question))
        )

    def add_reply(self, view: View, car: str | None, reply: Step) -> View:
        """Give the view of a question with the reply to the bot's own, which it then does not ask again."""
        query = self.join(self.read_question(view), self.compose(reply.words, view.language), view.language)
        return View.ask(query, car or "", urgency=view.urgency, replied=True)
