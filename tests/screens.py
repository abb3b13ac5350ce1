"""Drawing screens without Rasa."""

from actions.context import Context
from actions.wording import load_phrases, load_wording


def make_context(engine):
    """What a turn would be drawn from, were it taken now."""
    return Context(engine.knowledge, load_wording(engine.settings.home), load_phrases(engine.settings.home))
