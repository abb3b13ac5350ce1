"""A reply that is ready to send, in the customer's language, and the notices that go with an answer."""

from dataclasses import dataclass
from functools import partial

from actions.answer_view import SolutionView
from actions.replies import clean_text
from bot.console import Visit
from bot.console.pages.lookup.asking import Lookup
from bot.console.visit import keep_web_address
from core.answers import Source
from core.language import Language
from core.text.words import fold

REPLIED_SOLUTIONS = 3
MAX_TITLE = 80  # characters: some forums put a whole question in the title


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


def list_caveats(visit: Visit, lookup: Lookup, language: Language) -> list[str]:
    """Word where an answer's solutions come from, when that is not the very car that was asked about."""
    widening = lookup.shown.widening if lookup.answer.solutions else None
    return (
        [visit.site.words.say(language, "lookup", widening.line, **widening.fill_blanks(language))] if widening else []
    )


def write_reply(visit: Visit, lookup: Lookup) -> ReadyReply | None:
    """Write the warning, the staff's answers and the solutions with their sources, if there is any of them."""
    answer, language = lookup.answer, lookup.answer.query.language
    say, bot_say = partial(visit.site.words.say, language, "lookup"), partial(visit.site.bot_wording.say, language)
    opening = [say("reply_pinned", text=pin.text) for pin in answer.pinned]
    if answer.solutions:
        caveats = list_caveats(visit, lookup, language)
        opening.append("\n".join([*caveats, say(f"reply_{answer.query.kind}")]))
    elif answer.similar and not answer.pinned:
        nearest = (f"- {_cite(visit, each.source, language)}" for each in answer.similar)
        opening.append("\n".join([say("reply_similar"), *nearest]))
    elif lookup.urgency and not answer.pinned:
        opening.append(say("reply_nothing"))
    if not opening:
        return None
    if lookup.urgency:
        opening.insert(0, bot_say("stop" if lookup.urgency == "stop" else "safety"))
    untried = [place for place, solution in enumerate(answer.solutions) if not solution.already_tried]
    return ReadyReply(
        opening="\n\n".join(opening),
        items=tuple(_write_item(visit, each, language) for each in lookup.shown.solutions),
        chosen=tuple(
            untried[: 1 if answer.query.kind == "howto" else REPLIED_SOLUTIONS] or range(len(answer.solutions[:1]))
        ),
        closing=bot_say("demo") if visit.snapshot.is_demo else "",
    )


def _write_item(visit: Visit, shown: SolutionView, language: Language) -> str:
    say, bot_say = partial(visit.site.words.say, language, "lookup"), partial(visit.site.bot_wording.say, language)
    heading = say("reply_item", label=shown.solution.label, counts=bot_say("list_joint").join(shown.counts))
    quotes = [f"“{' '.join(sentence.split())}”" for sentence in shown.sentences]
    return clean_text(
        "\n".join([heading, *quotes, say("reply_source", source=_cite(visit, shown.evidence.source, language))])
    )


def _cite(visit: Visit, source: Source, language: Language) -> str:
    """Name a thread by its title and address, less a coarse title, and say if it is solved."""
    title, address = " ".join(clean_text(source.title).split()), keep_web_address(source.url)
    title = title if len(title) <= MAX_TITLE else f"{title[: MAX_TITLE - 1]}…"
    is_coarse = address and visit.snapshot.parser.reader.says("coarse", fold(title))
    solved = visit.site.words.say(language, "lookup", "reply_solved") if source.solved else None
    return " ".join(filter(None, (solved, None if is_coarse else title, address)))
