"""The warning to stop, which stands above all else in a reply."""

from actions.replies import Notice, Reply
from actions.wording import Wording
from core.language import Language


def word_stop(wording: Wording, language: Language) -> Notice:
    """Word the warning to stop."""
    return Notice(kind="safety", stop=True, text=wording.say(language, "stop"))


def lead_with_stop(wording: Wording, reply: Reply) -> Reply:
    """Put the warning to stop first in a reply, in place of any safety line that it has."""
    rest = (block for block in reply.blocks if not (isinstance(block, Notice) and block.kind == "safety"))
    return reply.model_copy(update={"blocks": (word_stop(wording, reply.language), *rest)})
