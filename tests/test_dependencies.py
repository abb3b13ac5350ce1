"""What the code imports comes with an operator's install, and not only with the test tools."""

import ast
import sys
import tomllib
from importlib.metadata import packages_distributions, requires
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[1]
OWN = ("actions", "bot", "core")
IN_RASAS_ENVIRONMENT = ROOT / "bot/rasa/carlore_rasa"


def list_brought(requirement):
    yield requirement.name
    for own in map(Requirement, requires(requirement.name) or ()):
        if not own.marker or any(own.marker.evaluate({"extra": extra}) for extra in ("", *requirement.extras)):
            yield own.name


def list_imported(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield node.module.partition(".")[0]


def test_every_imported_package_is_listed_or_required_by_a_listed_one():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    extras = project["optional-dependencies"]
    listed = map(Requirement, [*project["dependencies"], *extras["cluster"], *extras["postgresql"]])
    brought = {canonicalize_name(name) for requirement in listed for name in list_brought(requirement)}
    paths = (path for own in OWN for path in (ROOT / own).rglob("*.py") if IN_RASAS_ENVIRONMENT not in path.parents)
    imported = {name for path in paths for name in list_imported(path)} - {*OWN, *sys.stdlib_module_names}
    owners = packages_distributions()

    assert [name for name in imported if brought.isdisjoint(map(canonicalize_name, owners.get(name, ())))] == []
