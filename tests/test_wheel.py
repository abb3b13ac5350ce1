"""What an installed Carlore has, outside the checkout."""

import subprocess
from pathlib import Path
from zipfile import ZipFile

from uv import find_uv_bin

ROOT = Path(__file__).parent.parent
PACKAGES = ("actions", "bot", "core")
BUNDLED = ("config.yml", "domain.yml", "data")  # all that `find_bundled` is asked for


def list_files(names):
    paths = (path for name in names for path in (ROOT / name, *(ROOT / name).rglob("*")))
    return {path.relative_to(ROOT).as_posix() for path in paths if path.is_file() and "__pycache__" not in path.parts}


def test_the_wheel_holds_every_file_that_the_product_reads(tmp_path):
    subprocess.run([find_uv_bin(), "build", "--quiet", "--wheel", "--out-dir", tmp_path, ROOT], check=True)
    (wheel,) = tmp_path.glob("*.whl")
    with ZipFile(wheel) as archive:
        held = set(archive.namelist())
    needed = list_files(PACKAGES) | {f"core/bundled/{name}" for name in list_files(BUNDLED)}
    assert {"bot/rasa/requirements.txt", "core/bundled/domain.yml", "core/bundled/data/rasa/rules.yml"} <= needed
    assert needed - held == set()
