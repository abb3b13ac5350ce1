import re
from pathlib import Path

import pytest
from typer import Typer
from typer.main import get_command

from bot.cli import register_commands

ROOT = Path(__file__).parent.parent
PAGES = sorted((ROOT / "docs").glob("*.md"))
REPOSITORY_PATH = re.compile(r"(?<![\w./-])(?:core|actions|bot|data|tests|benchmarks|scripts)/[\w./*-]*")
ONLY_IN_A_WHEEL = "core/bundled"

every_page = pytest.mark.parametrize("page", [ROOT / "README.md", *PAGES], ids=lambda page: page.name)


def read_prose(page):
    return re.sub(r"(?s)```.*?```", "", page.read_text("utf-8"))


def list_anchors(page):
    """Spell a page's headings as GitHub does in links."""
    headings = re.findall(r"(?m)^#+ (.+)", read_prose(page)) if page.is_file() else []
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_command_is_in_the_manual():
    register_commands(app := Typer())
    listed = set(re.findall(r"`carlore (\w+)", (ROOT / "docs/commands.md").read_text("utf-8")))
    assert listed == set(get_command(app).commands)


@every_page
def test_every_link_leads_to_a_file(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", read_prose(page))
    assert [target for target in targets if not (page.parent / target).exists()] == []


@every_page
def test_every_anchor_leads_to_a_heading(page):
    links = re.findall(r"\]\((?!https?:)([^)#]*)#([^)]*)\)", read_prose(page))
    assert [(file, name) for file, name in links if name not in list_anchors(page.parent / (file or page.name))] == []


@every_page
def test_every_path_in_backticks_exists(page):
    """Code blocks count too. A word in capitals, such as PAGE, stands for any name."""
    code = " ".join(text for _, text in re.findall(r"(?s)(```|`)(.+?)\1", page.read_text("utf-8")))
    paths = [path.rstrip("./") for path in REPOSITORY_PATH.findall(code) if not path.startswith(ONLY_IN_A_WHEEL)]
    assert [path for path in paths if not any(ROOT.glob(re.sub(r"\b[A-Z]{2,}\b", "*", path)))] == []


def test_the_readme_lists_every_page():
    assert set(re.findall(r"\(docs/([\w-]+\.md)\)", (ROOT / "README.md").read_text("utf-8"))) == {p.name for p in PAGES}
