"""The trained Rasa model, kept under the hash of all that it is trained from."""

import hashlib
import shutil
from pathlib import Path

from filelock import AsyncFileLock

from bot.rasa_runtime.children import describe_failure, run_child
from bot.rasa_runtime.environment import RASA_VARIABLES, REQUIREMENTS, report_progress
from core.errors import CarloreError
from core.files import find_bundled
from core.settings import Settings

MODEL = "model.tar.gz"


def gather_inputs(home: Path) -> dict[str, bytes]:
    """Read the files of the Rasa project, by their names in it. The operator's examples add to ours."""
    files = {name: find_bundled(name) for name in ("config.yml", "domain.yml")}
    files |= {f"data/{path.name}": path for path in find_bundled("data/rasa").glob("*.yml")}
    files |= {f"data/operator_{path.name}": path for path in home.glob("rasa/*.yml")}
    files |= {f"carlore_rasa/{path.name}": path for path in Path(__file__).with_name("carlore_rasa").glob("*.py")}
    return {name: path.read_bytes() for name, path in sorted(files.items())}


def hash_inputs(inputs: dict[str, bytes]) -> str:
    """Name a model by its project and Rasa's libraries."""
    return hashlib.sha256(repr(inputs).encode() + REQUIREMENTS.read_bytes()).hexdigest()[:16]


async def ensure_model(python: Path, settings: Settings) -> Path:
    """Give the folder that holds the model and our components, training it if the inputs are new."""
    inputs = gather_inputs(settings.home)
    folder = settings.cache / "rasa" / f"model-{hash_inputs(inputs)}"
    async with AsyncFileLock(folder.with_suffix(".lock")):
        if not (folder / MODEL).exists():
            await _train(python, inputs, folder)
    return folder


async def _train(python: Path, inputs: dict[str, bytes], folder: Path) -> None:
    report_progress("Training Rasa. This is done again only when its examples or rules change.")
    shutil.rmtree(folder, ignore_errors=True)
    for name, content in inputs.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    log = folder / "training.log"
    command = [
        str(python),
        "-m",
        "rasa",
        "train",
        "--skip-validation",
        "--out",
        ".",
        "--fixed-model-name",
        "unfinished",
    ]
    if not await run_child(command, folder, log, RASA_VARIABLES | {"RASA_MAX_CACHE_SIZE": "0"}):
        raise CarloreError(f"Could not train Rasa: {describe_failure(log)}.")
    (folder / "unfinished.tar.gz").rename(folder / MODEL)
