"""A reply that is ready to send, in the customer's language, and the notices that go with an answer."""

from dataclasses import dataclass
from functools import partial

from actions.replies import clean_text
from bot.console import Visit
from bot.console.pages.lookup.search import Lookup
from bot.console.site import keep_web_address
from core.answers import Answer, Evidence, Solution, Source
from core.text.folding import Language

REPLIED_SOLUTIONS = 3


@dataclass(frozen=True, slots=True)
class ReadyReply:
    """A reply in parts: one item for each solution, of which those at the places `chosen` are in it."""

    opening: str
    items: tuple[str, ...]
    chosen: tuple[int, ...]
    closing: str

    @property
    def text(self) -> str:
        """The reply as it is copied. `static/lookup.js` joins another choice in the same way."""
        numbered = (f"{number}. {self.items[place]}" for number, place in enumerate(self.chosen, 1))
        return "\n\n".join(filter(None, (self.opening, *numbered, self.closing)))


def choose_quote(solution: Solution, answer: Answer) -> tuple[Evidence, tuple[str, ...]]:
    """Give a solution's leading element with its best sentence, or with all the steps of a how-to."""
    lead = solution.elements[0]
    best = tuple(sentence for sentence in solution.conclusion.sentences[:1] if sentence in lead.key_sentences)
    return lead, lead.key_sentences if answer.query.kind == "howto" else best or lead.key_sentences


def list_caveats(visit: Visit, answer: Answer, language: Language) -> list[str]:
    """Word where an answer comes from, when that is not the very car and problem that were asked about."""
    say, car = partial(visit.site.words.say, language, "lookup"), next(iter(answer.query.cars), None)
    caveats = []
    if car and (answer.solutions or answer.similar):
        if answer.scope == "all":
            caveats.append(say("widened_to_all", car=car.say(language)))
        elif answer.scope == "brand" and car.model and car.brand:
            caveats.append(say("widened_to_brand", car=car.say(language), brand=car.brand.say(language)))
    return [*caveats, say("loose")] if answer.loose and answer.solutions else caveats


def write_reply(visit: Visit, lookup: Lookup) -> ReadyReply | None:
    """Write the staff's answers, the solutions with their sources and the safety line, if there is any of them."""
    answer, language = lookup.answer, lookup.answer.query.language
    say, bot_say = partial(visit.site.words.say, language, "lookup"), partial(visit.site.bot_wording.say, language)
    opening = [say("reply_pinned", text=pin.text) for pin in answer.pinned]
    if answer.solutions:
        caveats = list_caveats(visit, answer, language)
        opening.append("\n".join([*caveats, say(f"reply_{answer.query.kind}")]))
    elif answer.similar and not answer.pinned:
        opening.append("\n".join([say("reply_similar"), *(f"- {_cite(source)}" for source in answer.similar)]))
    elif lookup.safety and not answer.pinned:
        opening.append(say("reply_nothing"))
    if not opening:
        return None
    closing = [bot_say(line) for line, due in (("safety", lookup.safety), ("demo", visit.engine.is_demo)) if due]
    untried = [place for place, solution in enumerate(answer.solutions) if not solution.already_tried]
    return ReadyReply(
        opening="\n\n".join(opening),
        items=tuple(_write_item(visit, answer, solution) for solution in answer.solutions),
        chosen=tuple(
            untried[: 1 if answer.query.kind == "howto" else REPLIED_SOLUTIONS] or range(len(answer.solutions[:1]))
        ),
        closing="\n".join(closing),
    )


def _write_item(visit: Visit, answer: Answer, solution: Solution) -> str:
    language = answer.query.language
    say, bot_say = partial(visit.site.words.say, language, "lookup"), partial(visit.site.bot_wording.say, language)
    counts = [bot_say("threads" if answer.query.kind == "fault" else "answers", count=solution.thread_count)]
    counts += [
        bot_say(name, count=n) for name, n in (("confirmed", solution.confirmed), ("failed", solution.failed)) if n
    ]
    lead, sentences = choose_quote(solution, answer)
    heading = say("reply_item", label=solution.label, counts=bot_say("list_joint").join(counts))
    quotes = [f"“{' '.join(sentence.split())}”" for sentence in sentences]
    return clean_text("\n".join([heading, *quotes, say("reply_source", source=_cite(lead.source))]))


def _cite(source: Source) -> str:
    return " ".join(filter(None, (*clean_text(source.title).split(), keep_web_address(source.url))))
