"""A reply that a company can send to a customer as it is, in the customer's language."""

import re
from dataclasses import dataclass
from pathlib import Path

from actions.answer_view import AnswerView, SolutionView
from actions.replies import clean_text, keep_web_address
from actions.wording import Wording, load_wording
from core.answers import Answer, Solution, Source
from core.engine import NORMAL, Snapshot
from core.insights.related import find_separating_question
from core.language import HAN
from core.query import Urgency
from core.text.words import fold

LEAST_CONFIDENCE = 0.5  # a company names no cause that is likelier wrong than right
MOST_CAUSES = 3
LONGEST_TITLE_BYTES, LONGEST_GIST_BYTES = 100, 300
# A company's word on these is a promise or a refusal, which is the agent's to give.
_COMMITMENTS = ("warranty", "recall")

# In lower-case text: a sentence's first letter, "I", and abbreviations, which have a stroke or no vowel.
_CAPITALS = re.compile(r"(?<!')\b(?:i|[a-z]/[a-z]|[b-df-hj-np-tv-xz]{3}(?<!mph))\b|(?:^|(?<=[.!?] ))[a-z]")


@dataclass(frozen=True, slots=True)
class ReadyReply:
    """A reply in parts: one item for each solution, of which those at the places `chosen` stand under `heading`."""

    opening: str
    heading: str
    items: tuple[str, ...]
    chosen: tuple[int, ...]
    closing: str

    @property
    def text(self) -> str:
        """The reply as it is sent. The console's script joins another choice in the same way."""
        numbered = [f"{number}. {self.items[place]}" for number, place in enumerate(self.chosen, 1)]
        return "\n\n".join(filter(None, (self.opening, self.heading if numbered else "", *numbered, self.closing)))


def load_reply_wording(home: Path | None) -> Wording:
    """Load the bot's lines and, over them, those of the ready reply, which stand with the console's Look up."""
    own, bot = load_wording(home, "console/lookup").lines, load_wording(home).lines
    taken = ("reply_", "widened_")
    return Wording({key: {**bot[key], **{n: v for n, v in own[key].items() if n.startswith(taken)}} for key in bot})


def _shorten(text: str, most_bytes: int) -> str:
    text = " ".join(clean_text(text).split())
    if len(text.encode()) <= most_bytes:
        return text
    head = text.encode()[:most_bytes].decode(errors="ignore")
    return (head.rsplit(" ", 1)[0] if not HAN.search(head) else head).rstrip(" ,，") + "…"


@dataclass(frozen=True, slots=True)
class ReplyWriter:
    """Words one answer. `gist` is the problem in a few words, and blank for a grievance that names no fault."""

    snapshot: Snapshot
    wording: Wording
    answer: Answer
    shown: AnswerView
    gist: str
    urgency: Urgency | None

    def write(self) -> ReadyReply:
        """Greet, warn, restate the problem, give the staff's answer and the likely causes, ask back, and close."""
        say, answer, chosen = self._say, self.answer, self._choose()
        warning = say("reply_stop", warning=say("stop")) if self.urgency == "stop" else self.urgency and say("safety")
        pins = (say("reply_pinned", text=pin.text) for pin in answer.pinned)
        opening = (say("reply_greeting"), warning, self._restate(), "\n".join(self.shown.codes), *pins)
        widening = self.shown.widening
        caveat = widening and say(widening.line, **widening.fill_blanks(answer.query.language))
        heading = say(f"reply_{answer.query.kind}" if answer.confidence >= LEAST_CONFIDENCE else "reply_similar")
        closing = (self._ask_back(bool(chosen)), say("reply_closing"), say("demo") if self.snapshot.is_demo else "")
        return ReadyReply(
            opening="\n\n".join(filter(None, opening)),
            heading=f"{caveat}\n{heading}" if caveat else heading,
            items=tuple(map(self._write_item, self.shown.solutions)),
            chosen=chosen,
            closing="\n\n".join(filter(None, closing)),
        )

    def _say(self, name: str, **values: object) -> str:
        return self.wording.say(self.answer.query.language, name, **values)

    @property
    def _is_question(self) -> bool:
        """Whether the customer wants to know something, and has no trouble to be sorry for."""
        query, reader = self.answer.query, self.snapshot.parser.reader
        asks = reader.says("question", query.rest) or reader.says("howto", query.rest) or self.answer.solutions
        return (
            query.kind != "fault"
            and bool(self.gist)
            and bool(asks or self.answer.pinned or (query.list_keys("aspect") and not query.list_keys("repair")))
        )

    def _restate(self) -> str:
        """Say what the problem is in the customer's own words, which no misreading can distort."""
        if not self.gist:
            return self._say("reply_grievance")
        gist = _shorten(self.gist, LONGEST_GIST_BYTES).lstrip(":;,.-* ")
        if gist.isupper() and self.answer.query.language == "en":
            gist = self._calm(gist)
        return self._say("reply_asked" if self._is_question else "reply_understood", problem=gist)

    def _calm(self, shouted: str) -> str:
        """Put a text in capitals into sentence case, with its cars' names as the catalogue writes them."""
        text = shouted.lower()
        cars = self.snapshot.parser.cars.find(text, typos=False)
        text = _CAPITALS.sub(lambda found: found[0].upper(), text)
        for car in cars:
            written = {word.lower(): word for word in car.candidates[0].say("en").split()}
            name = " ".join(written.get(word.lower(), word.title()) for word in text[car.start : car.end].split(" "))
            text = text[: car.start] + name + text[car.end :]
        return text

    def _choose(self) -> tuple[int, ...]:
        answer, query = self.answer, self.answer.query
        if answer.confidence < LEAST_CONFIDENCE or not (self.gist and answer.solutions):
            return ()
        # "The sunroof's seal is torn" names its own cause, and the others would be those of some other fault.
        if self._is_own(answer.solutions[0]) and not (query.codes or query.list_keys("symptom")):
            return ()
        news = [at for at, each in enumerate(answer.solutions) if not self._is_own(each)]
        places = [at for at in news if self._can_stand(answer.solutions[at], leads=at == news[0])]
        return tuple(places[: 1 if query.kind == "howto" else MOST_CAUSES])

    def _is_own(self, solution: Solution) -> bool:
        return any(solution.fix in self.snapshot.lexicon.trace(key) for key in self.answer.query.list_keys("part"))

    def _can_stand(self, solution: Solution, *, leads: bool) -> bool:
        """Tell whether a solution is news to the customer, and has more behind it than one guess in a lesser thread."""
        if solution.key in self.answer.query.set_aside or solution.fix in _COMMITMENTS:
            return False
        if (term := self.snapshot.lexicon.terms.get(solution.fix or "")) and term.broad:  # "the engine" is no cause
            return False
        if solution.fix == NORMAL:
            return leads and not self.urgency
        if not solution.fix:  # a guess at a fault, in a member's raw words, is no cause that a company can name
            is_guess = self.answer.query.kind == "fault" and not solution.confirmed
            return not (is_guess or self._is_coarse(" ".join(solution.conclusion.sentences[:1])))
        likeliest, sources = self.answer.solutions[0].elements[0].source, self._list_advisers(solution)
        return likeliest in sources or len(sources) > 1 or bool(sources and solution.confirmed)

    def _is_coarse(self, text: str) -> bool:
        return self.snapshot.parser.reader.says("coarse", fold(text))

    def _list_advisers(self, solution: Solution) -> list[Source]:
        """List the threads that advise a solution's fix, and do not only ask of it, or call the trouble normal."""

        def advises(sentence: str) -> bool:
            named = {each.term.key for each in self.snapshot.lexicon.find(sentence)}
            return (solution.fix == NORMAL or NORMAL not in named) and not sentence.endswith("?")

        elements = (each for each in solution.elements if each.outcome != "failed")
        return list(dict.fromkeys(each.source for each in elements if advises(fold(each.key_sentences[0]))))

    def _write_item(self, shown: SolutionView) -> str:
        """Give a cause by its name alone, since members' own words seldom suit a letter. Other answers are quoted."""
        solution, source = shown.solution, shown.evidence.source
        if solution.fix:
            lines = [self._head_item(solution)]
            source = min(self._list_advisers(solution), key=lambda each: not each.url, default=source)
        else:
            lines = [self._say("reply_quote", text=" ".join(sentence.split())) for sentence in shown.sentences]
        return clean_text("\n".join([*lines, self._say("reply_source", source=self._cite(source))]))

    def _head_item(self, solution: Solution) -> str:
        counts = {"threads": solution.thread_count, "confirmed": solution.confirmed, "failed": solution.failed}
        said = (self._say(f"reply_{name}", count=count) for name, count in counts.items() if count)
        label = solution.label[:1].upper() + solution.label[1:]
        return self._say("reply_item", label=label, counts=self._say("list_joint").join(said))

    def _cite(self, source: Source) -> str:
        """Name a thread by its title and address, less a coarse title, and say if it is solved."""
        title, address = _shorten(source.title, LONGEST_TITLE_BYTES), keep_web_address(source.url)
        solved = self._say("reply_solved") if source.solved else None
        return " ".join(filter(None, (solved, None if address and self._is_coarse(title) else title, address)))

    def _ask_back(self, is_answered: bool) -> str:
        """Ask what best tells the causes apart or, with none named, for what the staff need to look into it."""
        query, say = self.answer.query, self._say
        if not self.gist:
            return say("reply_ask_case")
        if self._is_question:
            is_open = not (is_answered or self.answer.pinned)
            return f"{say('reply_nothing')}\n{say('reply_ask_version')}" if is_open else say("reply_ask_more")
        if is_answered and (parting := find_separating_question(self.snapshot, self.answer)):
            options = say("name_joint").join(option.label for option in parting.options)
            return say(f"reply_ask_{parting.kind}", options=options, about=parting.about)
        car = say("reply_your_mileage" if any(car.model for car in query.cars) else "reply_your_car")
        return say("reply_ask_history" if is_answered or self.answer.pinned else "reply_ask_details", car=car)
