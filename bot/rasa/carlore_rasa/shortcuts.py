"""Work that Rasa 3.6 repeats at every turn, done once. It would be over half of what a turn costs there."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from copy import deepcopy
from functools import cache
from typing import Any

import numpy as np
from jsonschema.validators import validator_for  # type: ignore[import-untyped]
from rasa.core.actions.action import RemoteAction
from rasa.nlu.classifiers.logistic_regression_classifier import LogisticRegressionClassifier
from rasa.shared.core.events import Event
from rasa.utils.endpoints import EndpointConfig


class LastingEndpoint(EndpointConfig):  # type: ignore[misc]
    """Keeps its connections, where Rasa's own makes one for each call."""

    _session: Any = None

    @asynccontextmanager
    async def session(self) -> AsyncIterator[Any]:
        """Lend the one session, and leave it open."""
        self._session = self._session or super().session()
        yield self._session


def take_shortcuts(agent: Any) -> None:
    """Speed up a loaded agent. Nothing that it decides or refuses changes."""
    Event.resolve_by_type = staticmethod(cache(Event.resolve_by_type))
    # Rasa checks the schema itself before each action's result. No event is of two kinds, so the first fit will do.
    schema = deepcopy(RemoteAction.action_response_format_spec())
    event = schema["properties"]["events"]["items"]
    event["anyOf"] = event.pop("oneOf")
    RemoteAction._validate_action_result = staticmethod(validator_for(schema)(schema).validate)
    # In any other order, SciPy copies all the weights for each message.
    for node in agent.processor.graph_runner._instantiated_nodes.values():
        if isinstance(node._component, LogisticRegressionClassifier):
            node._component.clf.coef_ = np.asfortranarray(node._component.clf.coef_)
