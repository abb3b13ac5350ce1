import re
from pathlib import Path

import pytest
from typer import Typer
from typer.main import get_command

from bot.cli import register_commands

ROOT = Path(__file__).parent.parent
PAGES = sorted((ROOT / "docs").glob("*.md"))


def test_every_command_is_in_the_manual():
    register_commands(app := Typer())
    listed = set(re.findall(r"`carlore (\w+)", (ROOT / "docs/commands.md").read_text("utf-8")))
    assert listed == set(get_command(app).commands)


@pytest.mark.parametrize("page", [ROOT / "README.md", *PAGES], ids=lambda page: page.name)
def test_every_link_leads_to_a_file(page):
    prose = re.sub(r"(?s)```.*?```", "", page.read_text("utf-8"))
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_readme_lists_every_page():
    assert set(re.findall(r"\(docs/([\w-]+\.md)\)", (ROOT / "README.md").read_text("utf-8"))) == {p.name for p in PAGES}
