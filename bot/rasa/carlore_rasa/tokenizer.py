"""Tokens for intents: Chinese characters, Latin words, and a marker for each kind of entity."""

import re
from typing import Any

from rasa.engine.recipes.default_recipe import DefaultV1Recipe
from rasa.nlu.tokenizers.tokenizer import Token, Tokenizer
from rasa.shared.nlu.constants import ENTITIES, TEXT
from rasa.shared.nlu.training_data.message import Message

from .extractor import REST

_WORD = re.compile(r"[a-z]+|\d+|[^\W_]")
_APOSTROPHES = str.maketrans("", "", "'’")


def list_words(message: Message) -> list[str]:
    """List a message's words without its car names, which the parser finds and a training example marks."""
    text = message.get(REST)
    if text is None:
        text = message.get(TEXT)
        for entity in sorted(message.get(ENTITIES, []), key=lambda entity: -entity["start"]):
            if entity["entity"] == "car":
                text = f"{text[: entity['start']]} {text[entity['end'] :]}"
    return split_words(text)


def split_words(text: str) -> list[str]:
    """Split a text into Chinese characters and Latin words, with 0 for any number."""
    return ["0" if word.isdigit() else word for word in _WORD.findall(text.lower().translate(_APOSTROPHES))]


@DefaultV1Recipe.register(DefaultV1Recipe.ComponentType.MESSAGE_TOKENIZER, is_trainable=False)
class MarkingTokenizer(Tokenizer):  # type: ignore[misc]
    """Lets the classifier learn from the parser's findings, so that one example stands for every car and symptom."""

    @staticmethod
    def get_default_config() -> dict[str, Any]:
        """`marked` lists the entities that get a marker. `max_words` bounds the work on a long question."""
        return {"intent_tokenization_flag": False, "intent_split_symbol": "_", "marked": [], "max_words": 40}

    def tokenize(self, message: Message, attribute: str) -> list[Token]:
        """Give the words, then the markers. There is always one token, since Rasa fails on none."""
        if attribute != TEXT:
            return [Token(message.get(attribute), 0)]
        words = list_words(message)[: self._config["max_words"]]
        kinds = {entity["entity"] for entity in message.get(ENTITIES, [])}
        markers = [f"has_{kind}" for kind in self._config["marked"] if kind in kinds]
        return [Token(word, at) for at, word in enumerate([*(words or ["no_words"]), *markers])]
