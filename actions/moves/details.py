"""Tells a detail of the open question from a question of its own, and carries details along."""

from collections.abc import Sequence

from actions.desk import Desk
from actions.questions import join_texts
from actions.views import Step
from core.language import Language
from core.query import Query

MOST_WORDS_BESIDE_A_REPAIR = 3  # "last month, no use"; more than that is a story of its own
MOST_WORDS_BESIDE_A_CUE = 3  # as in "mostly in the car park at work"
MOST_WORDS_WITHOUT_A_CUE = 1


def is_detail(desk: Desk, asked: Query, said: Query) -> bool:
    """Tell whether a message only adds to a question. In doubt it does not: merging would hide a new question."""
    reader, phrases = desk.engine.knowledge.parser.reader, desk.phrases
    kinds = [slot.kind for slot in said.slots]
    known = [slot.key for slot in asked.slots]
    symptoms = [slot.key for slot in said.slots if slot.kind == "symptom"]
    if "aspect" in kinds or not all(any(reader.lexicon.are_kin(key, each) for each in known) for key in symptoms):
        return False
    # Only a fault has a place: after a question of fact, a part is another subject.
    if said.kind == "howto" or (asked.kind != "fault" and ("part" in kinds or said.codes)):
        return False
    if _follows_a_repair(desk, said):
        return False
    if reports_a_repair(desk, said) or ((said.set_aside or said.denied) and not reader.says("question", said.rest)):
        return True
    if _asks(desk, said) and ("part" in kinds or not phrases.what_about.search(said.rest)):
        return False
    if phrases.detail.search(said.rest):
        return len(said.plain_words) <= MOST_WORDS_BESIDE_A_CUE
    return names_one_fix(said) or (set(kinds) <= {"condition"} and len(said.plain_words) <= MOST_WORDS_WITHOUT_A_CUE)


def reports_a_repair(desk: Desk, said: Query) -> bool:
    """Tell whether a message does no more than say what was tried or ruled out, which answers nothing as a question."""
    kinds = {slot.kind for slot in said.slots}
    is_tried = said.set_aside or (kinds & {"part", "repair"} and desk.phrases.tried.search(said.rest))
    is_short = len(said.plain_words) <= MOST_WORDS_BESIDE_A_REPAIR
    return bool(is_tried and is_short and not (said.cars or _asks(desk, said) or _follows_a_repair(desk, said)))


def _follows_a_repair(desk: Desk, said: Query) -> bool:
    """Tell whether a message is about what came of a repair, or about another part, and not that it did not help."""
    if not said.tried or desk.phrases.in_vain.search(said.rest):
        return False
    other_part = any(slot.kind == "part" and slot.key not in said.tried for slot in said.slots)
    return desk.phrases.ever_since.search(said.rest) is not None or (
        other_part and not desk.phrases.tried.search(said.rest)
    )


def guesses_a_cause(desk: Desk, said: Query) -> bool:
    """Tell whether a message only wonders if a part is to blame."""
    only_causes = said.slots and all(slot.kind in ("part", "repair") for slot in said.slots)
    return bool(only_causes and len(said.plain_words) <= 1 and not said.cars and desk.phrases.guess.search(said.rest))


def names_one_fix(said: Query) -> bool:
    """Tell whether a message is a part or a repair, and nothing else."""
    kinds = [slot.kind for slot in said.slots]
    return kinds in (["part"], ["repair"]) and said.kind != "howto" and not (said.plain_words or said.cars)


def word_detail(desk: Desk, said: Query, language: Language) -> str:
    """Give a detail's text, with a repair that the parser missed put in words that it knows."""
    if said.set_aside or not reports_a_repair(desk, said):
        return said.text
    labels = [slot.label for slot in said.slots if slot.kind in ("part", "repair")]
    return join_texts(desk, language, *(desk.wording.say(language, "tried_report", label=label) for label in labels))


def find_reply(desk: Desk, replies: Sequence[Step], said: Query) -> str | None:
    """Give a message's words if it replies to the bot's question, be it only "cold" or a noise that was not listed."""
    trace = desk.engine.knowledge.parser.reader.lexicon.trace
    if said.cars or said.denied or said.ruled_out or len(said.slots) + len(said.plain_words) != 1 or _asks(desk, said):
        return None
    if said.slots:
        offered = [trace(reply.id) for reply in replies]
        own = trace(said.slots[0].key)
        return said.slots[0].label if any(own[-1] == kin[-1] and len(own) >= len(kin) for kin in offered) else None
    picked = [reply.words for reply in replies if said.plain_words[0] in desk.phrases.short_replies.get(reply.id, ())]
    return picked[0] if picked else None


def _asks(desk: Desk, said: Query) -> bool:
    reader = desk.engine.knowledge.parser.reader
    return reader.says("question", said.rest) or desk.phrases.own_question.search(said.rest) is not None
