"""Keeps questions from being taken for commands.

Questions are an open class that no list of examples covers, and commands are a closed one. So a command stands only
if the message is mostly made of that command's words, and holds no entity that the command has no use for.
"""

import json
from collections import Counter, defaultdict
from typing import Any

from rasa.engine.graph import ExecutionContext, GraphComponent
from rasa.engine.recipes.default_recipe import DefaultV1Recipe
from rasa.engine.storage.resource import Resource
from rasa.engine.storage.storage import ModelStorage
from rasa.nlu.classifiers.classifier import IntentClassifier
from rasa.shared.nlu.constants import ENTITIES, INTENT, INTENT_RANKING_KEY
from rasa.shared.nlu.training_data.message import Message
from rasa.shared.nlu.training_data.training_data import TrainingData

from .tokenizer import list_words

_FILE = "examples.json"


def _weigh(word: str) -> float:
    """Count a Chinese character as half a word."""
    return 1 if word.isascii() else 0.5


@DefaultV1Recipe.register(DefaultV1Recipe.ComponentType.INTENT_CLASSIFIER, is_trainable=True)
class IntentGuard(GraphComponent, IntentClassifier):
    """Takes the classifier's best intent among those that the message can have. `config.yml` explains the settings."""

    def __init__(self, config: dict[str, Any], storage: ModelStorage, resource: Resource, examples: list[Any]) -> None:
        self._config, self._storage, self._resource = config, storage, resource
        self._examples = {(tuple(words), names_car): intent for intent, words, names_car in examples}
        self._vocabulary: dict[str, set[str]] = defaultdict(set)
        for intent, words, _ in examples:
            self._vocabulary[intent].update(words)
        uses = Counter(word for words in self._vocabulary.values() for word in words)
        self._fillers = {word for word, count in uses.items() if count >= config["filler_intents"]}

    @classmethod
    def create(
        cls,
        config: dict[str, Any],
        model_storage: ModelStorage,
        resource: Resource,
        execution_context: ExecutionContext,
    ) -> Any:
        """Make an untrained guard."""
        return cls(config, model_storage, resource, [])

    @classmethod
    def load(
        cls,
        config: dict[str, Any],
        model_storage: ModelStorage,
        resource: Resource,
        execution_context: ExecutionContext,
        **kwargs: Any,
    ) -> Any:
        """Load a trained guard."""
        with model_storage.read_from(resource) as folder:
            return cls(config, model_storage, resource, json.loads((folder / _FILE).read_bytes()))

    def train(self, training_data: TrainingData) -> Resource:
        """Keep the words of each example."""
        examples = [
            (example.get(INTENT), list_words(example), "car" in _list_kinds(example))
            for example in training_data.intent_examples
        ]
        with self._storage.write_to(self._resource) as folder:
            (folder / _FILE).write_text(json.dumps(examples))
        return self._resource

    def process(self, messages: list[Message]) -> list[Message]:
        """Settle each message's intent."""
        for message in messages:
            message.set(INTENT, self._choose(message), add_to_output=True)
        return messages

    def _choose(self, message: Message) -> dict[str, Any]:
        words, kinds = list_words(message), _list_kinds(message)
        if intent := self._examples.get((tuple(words), "car" in kinds)):
            return {"name": intent, "confidence": 1.0}
        question = self._config["open_intent"]
        ranking = message.get(INTENT_RANKING_KEY)
        best = next(rank for rank in ranking if rank["name"] == question or self._admits(rank["name"], words, kinds))
        if best["confidence"] < self._config["min_confidence"]:
            best = next(rank for rank in ranking if rank["name"] == question)
        return dict(best)

    def _admits(self, intent: str, words: list[str], kinds: list[str]) -> bool:
        rule = self._config["intents"].get(intent, {})
        needed, allowed = rule.get("needs", []), rule.get("may", [])
        telling = [kind for kind in kinds if kind in self._config["question_entities"]]
        if not set(telling) <= {*needed, *allowed} or (needed and not set(kinds) & set(needed)):
            return False
        own = self._vocabulary[intent]
        length = sum(map(_weigh, words))
        foreign = sum(_weigh(word) for word in words if word not in own and word not in self._fillers)
        # The parser takes car names out of the text, and leaves the words of other entities in.
        foreign -= self._config["words_per_entity"] * sum(kind != "car" for kind in telling)
        limit = min(rule.get("foreign_words", self._config["foreign_words"]), self._config["foreign_share"] * length)
        return bool(length <= self._config["max_words"] and foreign <= limit)


def _list_kinds(message: Message) -> list[str]:
    return [entity["entity"] for entity in message.get(ENTITIES, [])]
