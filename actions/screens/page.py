"""Putting a screen together, block by block."""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Literal, TypeVar

from actions.answer_view import view_answer
from actions.context import Context
from actions.outbox import Asked
from actions.replies import Block, Button, ButtonRole, Citation, Notice, NoticeKind, Paragraph, Pinned, Reply
from actions.views import Change, Request, View
from core.answers import Answer, Pin, Source, Status
from core.language import Language
from core.query import Query
from core.threads import ThreadKey

MAX_BUTTON_TITLE = 60
MAX_TITLE = 120  # of a cited thread, since some forums put a whole post there

T = TypeVar("T")

MOST_NOTES, MAX_NOTE = 2, 40  # the latest, and the characters of each, keep the line short
MAX_SUBJECTS = 4  # terms in a heading: a long question names a dozen


@dataclass(frozen=True, slots=True)
class Screen:
    """A reply, and what its buttons stand for. Without a `view` it is an aside, which changes no slot."""

    reply: Reply
    targets: Mapping[str, View]
    view: View | None = None
    car: str | None = None
    topic: str | None = None
    asked: Asked | None = None
    request: Request | None = None


def shorten(text: str, limit: int) -> str:
    """Cut a text that is too long, and show that it was cut."""
    return text if len(text) <= limit else f"{text[: limit - 1]}…"


def write_date(time: datetime | None) -> str | None:
    """Write a day as both languages read it."""
    return time.date().isoformat() if time else None


def take_page(items: Sequence[T], page: int, size: int) -> tuple[Sequence[T], bool]:
    """Give a page of items, and whether another follows."""
    return items[page * size : (page + 1) * size], len(items) > (page + 1) * size


class Page:
    """A reply in the making."""

    def __init__(self, context: Context, language: Language) -> None:
        self.context, self.snapshot, self.language = context, context.snapshot, language
        self.blocks: list[Block] = []
        self._buttons: list[Button] = []
        self._targets: dict[str, View] = {}

    def say(self, name: str, **values: object) -> str:
        """Fill in a line of the wording."""
        return self.context.wording.say(self.language, name, **values)

    def add_text(
        self, name: str, style: Literal["heading", "text", "hint", "draft"] = "text", **values: object
    ) -> None:
        """Add a line of the wording as a paragraph."""
        self.blocks.append(Paragraph(type=style, text=self.say(name, **values)))

    def add_notice(self, kind: NoticeKind, name: str | None = None, **values: object) -> None:
        """Add a notice, worded by the line of its kind unless another is named."""
        self.blocks.append(Notice(kind=kind, text=self.say(name or kind, **values)))

    def add_button(self, role: ButtonRole, title: str, target: View) -> int:
        """Add a button, and give its number."""
        number, title = len(self._buttons) + 1, shorten(title, MAX_BUTTON_TITLE)
        button = Button(id=secrets.token_hex(8), title=title, number=number, role=role)
        self._buttons.append(button)
        self._targets[button.id] = target
        return number

    @property
    def button_count(self) -> int:
        """How many buttons there are so far."""
        return len(self._buttons)

    def finish(self, view: View | None = None, car: str | None = None, topic: str | None = None) -> Screen:
        """Give the screen."""
        reply = Reply(language=self.language, blocks=tuple(self.blocks), buttons=tuple(self._buttons))
        return Screen(reply, self._targets, view, car, topic)

    def expire(self) -> Screen:
        """Give a screen that says only that what was asked for is gone."""
        return Screen(Reply(language=self.language, blocks=(Notice(kind="expired", text=self.say("expired")),)), {})


class ViewPage(Page):
    """A screen that stands for a view. Outside a chat there is nobody to offer anything to."""

    def __init__(self, context: Context, view: View, *, chatting: bool = True) -> None:
        super().__init__(context, view.language)
        self.view, self.chatting = view, chatting
        self.car = self.snapshot.find_car(view.car)
        self._thread_buttons: dict[ThreadKey, int] = {}

    @property
    def car_key(self) -> str | None:
        """The key of the car that the screen is about."""
        return self.car.key if self.car else None

    def add_notices(self, sources: Sequence[Source] = (), *, of_scope: bool = True) -> None:
        """Say where the content is from."""
        if any(source.language != self.language for source in sources):
            self.add_notice("other_language")
        if self.snapshot.is_demo:
            self.add_notice("demo")
        if self.snapshot.is_early:
            self.add_text("early", "hint")

    def add_pins(self, pins: Sequence[Pin]) -> None:
        """Show answers as the staff's. An agent's name signs in to the console, so it is left out."""
        for pin in pins:
            self.blocks.append(Pinned(label=self.say("pinned"), text=pin.text, caption=f"{pin.created_at:%Y-%m-%d}"))

    def has_cited(self, thread: ThreadKey) -> bool:
        """Tell whether the screen has a button to a thread."""
        return thread in self._thread_buttons

    def cite(self, source: Source, *notes: str | None, date: datetime | None = None, opens: bool = False) -> Citation:
        """Cite a thread, with the screen's one button to it if it `opens`."""
        foreign = self.say("in_other_language") if source.language != self.language else None
        solved = self.say("solved") if source.solved else None
        caption = " · ".join(filter(None, (solved, source.car, write_date(date), foreign, *notes)))
        if opens and source.key not in self._thread_buttons:
            target = self.view.open_thread(source.key)
            self._thread_buttons[source.key] = self.add_button("thread", source.title, target)
        return Citation(
            thread=source.key,
            title=shorten(source.title, MAX_TITLE),
            url=source.url,
            car=source.car and shorten(source.car, MAX_TITLE),
            language=source.language,
            caption=shorten(caption, MAX_TITLE),
            button=self._thread_buttons[source.key] if opens else None,
            solved=source.solved,
        )

    def list_items(self, **items: object) -> None:
        """Record what the screen lists. Buttons that are added later carry it along."""
        self.view = replace(self.view, listing=replace(self.view.listing, **items))  # type: ignore[arg-type]

    def offer_more(self, name: str) -> None:
        """Add the button to the next page."""
        self.add_button("more", self.say(name), replace(self.view, page=self.view.page + 1))

    def offer_person(self) -> None:
        """Add the button that asks for a member of staff."""
        self.add_button("person", self.say("person"), replace(self.view, request="person"))

    def offer_votes(self) -> None:
        """Add the buttons that say whether the screen helped."""
        for vote in ("helpful", "unhelpful"):
            self.add_button(vote, self.say(vote), replace(self.view, request=vote))

    def close(self) -> Screen:
        """Add the Back button if there is a screen above, and give the screen."""
        if above := self.view.go_back():
            self.add_button("back", self.say("back"), above)
        return self.finish(self.view, self.car_key)


def describe_question(context: Context, query: Query, text: str, status: Status) -> Asked:
    """Describe a question by the terms of the lexicon that it holds."""
    terms = context.snapshot.lexicon.terms
    keys = tuple(dict.fromkeys(slot.key for slot in query.slots if slot.key in terms))
    topic = query.topic.key if query.topic and query.topic.key in (*keys, *query.codes) else None
    return Asked(text, None, topic, keys, status, query.language)


class AnswerPage(ViewPage):
    """One of a question's screens."""

    def __init__(self, context: Context, view: View, answer: Answer, *, chatting: bool = True) -> None:
        super().__init__(context, replace(view.warn(answer.query.urgency), seen=True), chatting=chatting)
        self.answer, self.shown, self._fresh = answer, view_answer(context.wording, answer), not view.seen
        if view.car is None:
            self.car = next(iter(answer.query.cars), None)

    def name_subject(self) -> str:
        """Name the car and what is asked, as in `迈腾 · 异响 · 前轮`."""
        query = self.answer.query
        cars = query.cars if self.view.car is None else [self.car] if self.car else []
        terms = [query.topic, *(slot for slot in query.slots if slot.key not in query.tried)] if query.topic else []
        labels = list(dict.fromkeys(slot.label for slot in terms))[:MAX_SUBJECTS]
        names = [car.say(self.language) for car in cars[:MAX_SUBJECTS]] or [self.say("all_cars")]
        return " · ".join([*names, *query.build.labels, *labels])

    def word_question(self) -> str:
        """Give the question in the user's words, less any car that they have since changed, and with their notes."""
        query, terms, joint = self.answer.query, self.snapshot.lexicon.terms, self.say("sentence_joint")
        unsaid = sorted(
            query.tried.intersection(terms) - {slot.key for slot in self.context.read_query(self.view).slots}
        )
        notes = (*query.notes, *(self.say("tried_report", label=terms[key].name.say(self.language)) for key in unsaid))
        if self.view.steps:
            return joint.join((self.view.question, *notes))
        named = self.context.read_query(self.view).cars if self.view.car is not None else ()
        replaced = named and named[0] != self.car
        text = query.rest.replace(" 's ", " ") if replaced else self.view.text
        return " ".join(joint.join((text, *notes)).split())

    def add_heading(self) -> None:
        """Head the screen with the car and what is asked."""
        self.blocks.append(Paragraph(type="heading", text=self.name_subject()))

    def add_notices(self, sources: Sequence[Source] = (), *, of_scope: bool = True) -> None:
        """Say what comes before the forum's content: safety, the staff's answers, and where the content is from."""
        if self.view.urgency:
            self.add_notice("safety")
        if self.view.screen == "answer" and not self.view.page:
            self.add_understanding()
            self.add_pins(self.answer.pinned)
        if of_scope and (widening := self.shown.widening):
            self.add_notice("widened", widening.line, **widening.fill_blanks(self.language))
        super().add_notices(sources)

    def add_understanding(self) -> None:
        """Say what the heading leaves out of the problem, what the last message changed, and what its codes mean."""
        if known := self._list_known():
            self.add_text("also_known", "hint", facts=" · ".join(known))
        if self._fresh and (change := self.view.change):
            self.blocks.append(Paragraph(type="text", text=self._word_change(change)))
        self.blocks += [Paragraph(type="text", text=line) for line in self.shown.codes]

    def _list_known(self) -> list[str]:
        query, terms = self.answer.query, self.snapshot.lexicon.terms
        absent = {key for key in query.ruled_out | query.denied if key in terms and terms[key].kind != "condition"}
        known = [shorten(" ".join(note.split()), MAX_NOTE) for note in query.notes[-MOST_NOTES:]]
        for line, keys in (("known_tried", query.tried), ("known_absent", absent)):
            if labels := sorted(terms[key].name.say(self.language) for key in keys if key in terms):
                known.append(self.say(line, labels=self.say("name_joint").join(labels[:MAX_SUBJECTS])))
        return known

    def _word_change(self, change: Change) -> str:
        told = self.say(change.line, words=change.words)
        if not (change.former_lead and self.answer.solutions):
            return told
        first = self.answer.solutions[0]
        if first.key in self.answer.query.set_aside:
            effect = self.say("none_left")
        else:
            effect = self.say("same_lead" if first.id == change.former_lead else "new_lead", label=first.label)
        return self.say("change", told=told, effect=effect)

    def close(self) -> Screen:
        """Give the screen, with its topic and what it answers."""
        topic = self.answer.query.topic
        return replace(super().close(), topic=topic.label if topic else None, asked=self._describe())

    def _describe(self) -> Asked:
        asked = describe_question(self.context, self.answer.query, self.word_question(), self.answer.status)
        return replace(asked, car=self.car_key, fresh=self._fresh)
