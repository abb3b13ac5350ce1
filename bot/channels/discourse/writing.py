"""Whether the bot has a reply to a topic, and its words: lines of plain text that become Markdown."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import Literal
from urllib.parse import quote

import numpy as np
from numpy.typing import NDArray

from actions.answer_view import SolutionView, view_answer
from actions.ready_reply import ReplyWriter
from actions.replies import clean_text
from actions.wording import Wording
from core.answers import Answer
from core.engine import Snapshot, answer_query, read_complaint
from core.importing.discourse import list_open_topics
from core.insights.buyers import read_frame
from core.language import Language
from core.query import MAX_QUESTION_LENGTH, Urgency
from core.text.words import fold
from core.threads import BOT_MARK, ThreadKey, make_id

LEAST_CONFIDENCE = 0.8  # nobody has asked the bot, and a wrong answer stays up in public

_MARKUP = re.compile(r"[\\`*_\[\]<>&#@~|$^={}+]")
# Discourse finds mentions, hashtags, emoji and links in text after escapes are read, so a word joiner parts them.
_JOINS = re.compile(r"(?<=[@#:;/])(?=\S)|(?<=\.)(?=[^\W\d])")
_FORMS = {"warning": "**{}**", "text": "{}", "cause": "**{}**", "quote": "> {}", "link": "[{}]({})", "note": "*{}*"}


def escape_markdown(text: str) -> str:
    """Spell a text so that Discourse shows it as it is, on one line."""
    parted = _JOINS.sub("\u2060", " ".join(clean_text(text).split()))
    return _MARKUP.sub(lambda found: f"&#{ord(found[0])};", parted)


@dataclass(frozen=True, slots=True)
class Line:
    """A paragraph of plain text."""

    kind: Literal["warning", "text", "cause", "quote", "link", "note"]
    text: str
    url: str = ""


@dataclass(frozen=True, slots=True)
class Draft:
    """A reply to a topic, whose title and question are masked."""

    title: str
    question: str
    url: str | None
    language: Language
    confidence: float
    urgency: Urgency | None
    lines: tuple[Line, ...]
    cited: tuple[str, ...]  # the ids of all the topics that it counts

    @property
    def markdown(self) -> str:
        """The reply as it is posted."""
        return "\n\n".join(
            _FORMS[line.kind].format(escape_markdown(line.text), quote(line.url, safe=":/%")) for line in self.lines
        )

    @property
    def digest(self) -> str:
        """What an agent approves: this reply to this question."""
        return make_id(self.title, self.question, self.markdown)


@dataclass(frozen=True)
class Writer:
    """Drafts replies to the stored topics of one source, from those of its threads that every member may read."""

    snapshot: Snapshot
    source: str
    wording: Wording  # the bot's, with the ready reply's
    own_wording: Wording

    @cached_property
    def _open_rows(self) -> NDArray[np.bool_]:
        marks = np.zeros(len(self.snapshot.index), bool)
        marks[self.snapshot.index.find_rows(set(list_open_topics(self.snapshot.store, self.source)))] = True
        return marks

    def write(self, topic_id: str) -> Draft | None:
        """Draft the reply to a topic, if it is an unanswered question that the forum surely answers."""
        snapshot, key = self.snapshot, ThreadKey(self.source, topic_id)
        if snapshot.is_demo or not (thread := snapshot.read_thread(key)) or thread.replies:
            return None
        # A post that is too long to be read whole may tell of a danger in the part left out.
        if len(text := f"{thread.title}\n{thread.body}") > MAX_QUESTION_LENGTH:
            return None
        said = snapshot.parse(text)
        complaint, among = read_complaint(snapshot, said), self._open_rows.copy()
        among[snapshot.index.find_rows({key})] = False
        alarms = {complaint.urgency, *(snapshot.parse(part).urgency for part in (thread.title, thread.body))}
        urgency: Urgency | None = "stop" if "stop" in alarms else "check" if "check" in alarms else None
        if not urgency and read_frame(snapshot, said) is not None:
            return None
        answer = answer_query(snapshot, complaint.query, among=among)
        asks = any(snapshot.parser.reader.says(cue, fold(text)) for cue in ("question", "howto"))
        if answer.confidence < LEAST_CONFIDENCE or answer.broad or not (asks or answer.query.kind == "fault"):
            return None
        shown = view_answer(self.wording, answer)
        ready = ReplyWriter(snapshot, self.wording, answer, shown, complaint.gist, urgency).write()
        chosen = [shown.solutions[place] for place in ready.chosen if shown.solutions[place].evidence.source.url]
        # The confidence is that of the first solution's thread, so any other needs more than one member's guess.
        if not chosen or chosen[0] is not shown.solutions[0]:
            return None
        chosen[1:] = (view for view in chosen[1:] if view.solution.thread_count > 1 or view.solution.confirmed)
        lines = self._lay_out(answer, urgency, ready.heading, chosen)
        cited = sorted({each.source.key.id for view in chosen for each in view.solution.elements})
        return Draft(
            thread.title, thread.body, thread.url, said.language, answer.confidence, urgency, lines, tuple(cited)
        )

    def _lay_out(
        self, answer: Answer, urgency: Urgency | None, heading: str, chosen: list[SolutionView]
    ) -> tuple[Line, ...]:
        language = answer.query.language
        lines = [Line("warning", self.wording.say(language, "stop" if urgency == "stop" else "safety"))] * bool(urgency)
        lines.append(Line("note", f"{BOT_MARK} — {self.own_wording.say(language, 'opening')}"))
        lines += (Line("text", line) for line in heading.splitlines())
        for view in chosen:
            source, label = view.evidence.source, view.solution.label
            if view.solution.fix:
                lines.append(Line("cause", " · ".join((label[:1].upper() + label[1:], *view.counts))))
            lines += (Line("quote", f"“{' '.join(view.sentences)}”"), Line("link", source.title, source.url or ""))
        return (*lines, Line("note", f"{self.own_wording.say(language, 'closing')} — {BOT_MARK}"))
