"""Tells a detail of the open question from a question of its own."""

from collections.abc import Sequence
from dataclasses import replace

from actions.context import Context
from actions.views import Step
from core.language import Language
from core.query import Query

MOST_WORDS_BESIDE_A_REPAIR = 3  # "last month, no use"; more than that is a story of its own
MOST_WORDS_BESIDE_A_CUE = 3  # as in "mostly in the car park at work"
MOST_WORDS_WITHOUT_A_CUE = 1


def is_detail(context: Context, asked: Query, said: Query) -> bool:
    """Tell whether a message only adds to a question. In doubt it does not: merging would hide a new question."""
    reader, phrases = context.snapshot.parser.reader, context.phrases
    kinds = [slot.kind for slot in said.slots]
    known = [slot.key for slot in asked.slots]
    symptoms = [slot.key for slot in said.slots if slot.kind == "symptom"]
    if "aspect" in kinds or not all(any(reader.lexicon.are_kin(key, each) for each in known) for key in symptoms):
        return False
    # Only a fault has a place: after a question of fact, a part is another subject.
    if said.kind == "howto" or (asked.kind != "fault" and ("part" in kinds or said.codes)):
        return False
    if _follows_a_repair(context, said):
        return False
    if reports_a_repair(context, said) or ((said.set_aside or said.denied) and not reader.says("question", said.rest)):
        return True
    if _asks(context, said) and ("part" in kinds or not phrases.what_about.search(said.rest)):
        return False
    if phrases.detail.search(said.rest):
        return len(said.plain_words) <= MOST_WORDS_BESIDE_A_CUE
    return names_one_fix(said) or (set(kinds) <= {"condition"} and len(said.plain_words) <= MOST_WORDS_WITHOUT_A_CUE)


def reports_a_repair(context: Context, said: Query) -> bool:
    """Tell whether a message does no more than say what was tried or ruled out, which answers nothing as a question."""
    kinds = {slot.kind for slot in said.slots}
    is_tried = said.set_aside or (kinds & {"part", "repair"} and context.phrases.tried.search(said.rest))
    is_short = len(said.plain_words) <= MOST_WORDS_BESIDE_A_REPAIR
    return bool(is_tried and is_short and not (said.cars or _asks(context, said) or _follows_a_repair(context, said)))


def _follows_a_repair(context: Context, said: Query) -> bool:
    """Tell whether a message is about what came of a repair, or about another part, and not that it did not help."""
    if not said.tried or context.phrases.in_vain.search(said.rest):
        return False
    other_part = any(slot.kind == "part" and slot.key not in said.tried for slot in said.slots)
    return context.phrases.ever_since.search(said.rest) is not None or (
        other_part and not context.phrases.tried.search(said.rest)
    )


def guesses_a_cause(context: Context, said: Query) -> bool:
    """Tell whether a message only wonders if a part is to blame."""
    only_causes = said.slots and all(slot.kind in ("part", "repair") for slot in said.slots)
    return bool(
        only_causes and len(said.plain_words) <= 1 and not said.cars and context.phrases.guess.search(said.rest)
    )


def names_one_fix(said: Query) -> bool:
    """Tell whether a message is a part or a repair, and nothing else."""
    kinds = [slot.kind for slot in said.slots]
    return kinds in (["part"], ["repair"]) and said.kind != "howto" and not (said.plain_words or said.cars)


def read_detail(context: Context, said: Query, language: Language) -> Query:
    """Give a detail, with a repair that the parser missed marked as tried."""
    if said.set_aside or not reports_a_repair(context, said):
        return said
    return report_tried(context, [slot.key for slot in said.slots if slot.kind in ("part", "repair")], language)


def report_tried(context: Context, fixes: Sequence[str], language: Language) -> Query:
    """Say, as the user would, that some fixes were tried."""
    labels = (context.snapshot.lexicon.label(fix, language) for fix in dict.fromkeys(fixes))
    reports = (context.wording.say(language, "tried_report", label=label) for label in labels)
    text = context.wording.say(language, "sentence_joint").join(reports)
    return replace(context.compose(text, language), tried=frozenset(fixes))


def find_reply(context: Context, replies: Sequence[Step], said: Query) -> Step | None:
    """Give the reply that a message is to the bot's question, be it only "cold" or a noise that was not listed."""
    trace = context.snapshot.lexicon.trace
    if (
        said.cars
        or said.denied
        or said.ruled_out
        or len(said.slots) + len(said.plain_words) != 1
        or _asks(context, said)
    ):
        return None
    if said.slots:
        offered = [trace(reply.id) for reply in replies]
        own = trace(said.slots[0].key)
        is_offered = any(own[-1] == kin[-1] and len(own) >= len(kin) for kin in offered)
        return Step(said.slots[0].key, said.slots[0].label) if is_offered else None
    return next((r for r in replies if said.plain_words[0] in context.phrases.short_replies.get(r.id, ())), None)


def _asks(context: Context, said: Query) -> bool:
    reader = context.snapshot.parser.reader
    return reader.says("question", said.rest) or context.phrases.own_question.search(said.rest) is not None
