"""Rasa's entity extractor: a call for what Carlore's one parser found in the turn's message."""

import json
import os
import urllib.request
from typing import Any

from rasa.engine.graph import ExecutionContext, GraphComponent
from rasa.engine.recipes.default_recipe import DefaultV1Recipe
from rasa.engine.storage.resource import Resource
from rasa.engine.storage.storage import ModelStorage
from rasa.nlu.extractors.extractor import EntityExtractorMixin
from rasa.shared.nlu.constants import ENTITIES, TEXT
from rasa.shared.nlu.training_data.message import Message

REST = "text_without_cars"
PLAIN_WORDS = "plain_words"  # the words that carry meaning and are part of no entity
PARSE_TIMEOUT_SECONDS = 5  # Rasa serves nobody else while it waits


@DefaultV1Recipe.register(DefaultV1Recipe.ComponentType.ENTITY_EXTRACTOR, is_trainable=False)
class ParserEntityExtractor(GraphComponent, EntityExtractorMixin):  # type: ignore[misc]
    """Sets a message's entities. It takes no part in training, so a new catalogue or lexicon needs none."""

    @classmethod
    def create(
        cls,
        config: dict[str, Any],
        model_storage: ModelStorage,
        resource: Resource,
        execution_context: ExecutionContext,
    ) -> Any:
        """Make the component."""
        return cls()

    def process(self, messages: list[Message]) -> list[Message]:
        """Add what the parser finds to each message."""
        for message in messages:
            # A leading slash marks the conversation service's own messages, which name their intent.
            if not message.get(TEXT).startswith("/"):
                findings = _call_parser(message.get("metadata")["turn"])
                message.set(REST, findings["rest"])
                message.set(PLAIN_WORDS, findings["plain_words"])
                message.set(ENTITIES, self.add_extractor_name(findings["entities"]), add_to_output=True)
        return messages


def _call_parser(turn: str) -> Any:
    request = urllib.request.Request(
        f"{os.environ['CARLORE_LISTENER_URL']}/parse",
        json.dumps({"turn": turn}).encode(),
        {"Authorization": f"Bearer {os.environ['CARLORE_LISTENER_TOKEN']}", "Content-Type": "application/json"},
    )
    without_proxy = urllib.request.OpenerDirector()
    without_proxy.add_handler(urllib.request.HTTPHandler())
    with without_proxy.open(request, timeout=PARSE_TIMEOUT_SECONDS) as response:
        return json.load(response)
