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

from .extractor import PLAIN_WORDS
from .tokenizer import list_words, split_words

_FILE = "examples.json"


def _weigh(word: str) -> float:
    """Count a Chinese character as half a word."""
    return 1 if word.isascii() else 0.5


@DefaultV1Recipe.register(DefaultV1Recipe.ComponentType.INTENT_CLASSIFIER, is_trainable=True)
class IntentGuard(GraphComponent, IntentClassifier):  # type: ignore[misc]
    """Takes the classifier's best intent among those that the message can have. `config.yml` explains the settings."""

    def __init__(self, config: dict[str, Any], storage: ModelStorage, resource: Resource, examples: list[Any]) -> None:
        self._config, self._storage, self._resource = config, storage, resource
        self._examples = {(*words, *signs): intent for intent, words, signs in examples}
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
            (example.get(INTENT), list_words(example), _list_signs(example))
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
        words = list_words(message)
        if intent := self._examples.get((*words, *_list_signs(message))):
            return {"name": intent, "confidence": 1.0}
        ranking = message.get(INTENT_RANKING_KEY)
        question = next(rank for rank in ranking if rank["name"] == self._config["open_intent"])
        best = next(rank for rank in ranking if rank is question or self._admits(rank["name"], words, message))
        return dict(best if best["confidence"] >= self._find_rule(best["name"])["min_confidence"] else question)

    def _find_rule(self, intent: str) -> dict[str, Any]:
        return {"needs": [], "may": [], **self._config, **self._config["intents"].get(intent, {})}

    def _admits(self, intent: str, words: list[str], message: Message) -> bool:
        rule, entities = self._find_rule(intent), message.get(ENTITIES, [])
        if rule["needs"] and not any(entity["entity"] in rule["needs"] for entity in entities):
            return False
        telling = [entity for entity in entities if entity["entity"] in rule["question_entities"]]
        allowed = {*rule["needs"], *rule["may"]}
        if any(allowed.isdisjoint((entity["entity"], entity.get("key"))) for entity in telling):
            return False
        length = sum(map(_weigh, words))
        known = self._vocabulary[intent] | self._fillers
        # No example could list the words of parts, symptoms and conditions, so beside those only plain words count.
        has_terms = any(entity["entity"] != "car" for entity in telling)
        judged = split_words(" ".join(message.get(PLAIN_WORDS))) if has_terms else words
        foreign = sum(_weigh(word) for word in judged if word not in known)
        limit = min(rule["foreign_words"], rule["foreign_share"] * length)
        return bool(length <= rule["max_words"] and foreign <= limit)


def _list_signs(message: Message) -> list[str]:
    """List the entities that a message's words do not show: a car's name is cut out, and all numbers look alike."""
    return sorted({f"<{each['entity']}>" for each in message.get(ENTITIES, []) if each["entity"] in ("car", "ordinal")})
