"""Rasa's entity extractor: what Carlore's one parser found in the turn's message, which comes along with it."""

from contextvars import ContextVar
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

# Of the message in hand. As its metadata, they would be stored, and sent to every action.
parser_findings: ContextVar[dict[str, Any]] = ContextVar("parser_findings")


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
                findings = parser_findings.get()
                message.set(REST, findings["rest"])
                message.set(PLAIN_WORDS, findings["plain_words"])
                message.set(ENTITIES, self.add_extractor_name(findings["entities"]), add_to_output=True)
        return messages
