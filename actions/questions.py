"""The words of a question that grows over several messages."""

from dataclasses import replace

from actions.desk import Desk
from actions.entities import list_build
from actions.views import View
from core.language import Language
from core.query import MAX_QUESTION_LENGTH


def restate_question(desk: Desk, view: View) -> str:
    """Word a view's question. An opened demand keeps what the user has tried or ruled out, and their car's build."""
    if not view.steps:
        return view.text
    asked = desk.engine.parse(view.text)
    sentences = desk.engine.knowledge.parser.reader.read(asked.rest)
    clauses = {clause.text: desk.engine.parse(clause.text) for sentence in sentences for clause in sentence.clauses}
    kept = [text for text, said in clauses.items() if said.set_aside or said.denied or said.build.gearbox]
    build = " ".join(list_build(asked.build))
    return join_texts(desk, view.language, *filter(None, [build, view.question, *kept]))


def join_texts(desk: Desk, language: Language, *texts: str) -> str:
    """Make one question of several texts. Past the limit of length, the last is kept whole."""
    joint = desk.wording.say(language, "sentence_joint")
    first, last = joint.join(filter(None, texts[:-1])), texts[-1]
    room = MAX_QUESTION_LENGTH - len(joint) - len(last)
    return f"{first[:room]}{joint}{last}" if first and room > 0 else last[:MAX_QUESTION_LENGTH]


def add_detail(desk: Desk, view: View, car: str | None, detail: str) -> View:
    """Give the view of a question with one more detail."""
    text = join_texts(desk, view.language, restate_question(desk, view), detail)
    return View("answer", view.language, text, car or "", urgency=view.urgency, replied=view.replied)


def add_reply(desk: Desk, view: View, car: str | None, reply: str) -> View:
    """Give the view of a question with the reply to the bot's own, which it then does not ask again."""
    return replace(add_detail(desk, view, car, reply), replied=True)
