from tests.engine.conftest import load_forum

__all__ = ["load_forum"]
