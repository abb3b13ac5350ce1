"""Serves the model that is named, without loading TensorFlow, which would be most of the process's memory.

Rasa imports it for training and for neural components. A pipeline that has one of those still loads it.
"""

import sys
from importlib import import_module
from types import ModuleType
from typing import Any

# What every component imports by way of `rasa.utils.train_utils`.
_FOR_NETWORKS = {
    "rasa.utils.tensorflow.callback": ["RasaTrainingLogger", "RasaModelCheckpoint"],
    "rasa.utils.tensorflow.data_generator": ["RasaBatchDataGenerator"],
}
# A model names the steps of its training, and loading it looks up their classes.
_VALIDATOR = "rasa.graph_components.validators.default_recipe_validator"


def _defer(module: str, classes: list[str]) -> None:
    """Stand in for a module. Once that stand-in is removed, making one of its classes imports the real one."""

    def make(cls: type, *arguments: Any, **options: Any) -> Any:
        return getattr(import_module(module), cls.__name__)(*arguments, **options)

    sys.modules[module] = ModuleType(module)
    vars(sys.modules[module]).update({name: type(name, (), {"__new__": make}) for name in classes})


def _spare_tensorflow() -> None:
    for module, classes in _FOR_NETWORKS.items():
        _defer(module, classes)
    import_module("rasa.utils.train_utils")
    for module in _FOR_NETWORKS:
        del sys.modules[module]
    _defer(_VALIDATOR, ["DefaultV1RecipeValidator"])


if __name__ == "__main__":
    _spare_tensorflow()
    from .serve import serve_model

    serve_model(*sys.argv[1:])
