"""Rasa's own Python 3.10 environment, made on first use and shared between homes."""

import hashlib
import logging
import os
import shutil
import sys
from pathlib import Path

from filelock import AsyncFileLock
from uv import find_uv_bin

from bot.rasa_runtime.children import describe_failure, run_child
from core.errors import CarloreError
from core.settings import Settings

PYTHON_VERSION = "3.10"  # the newest that Rasa 3.6 runs on
REQUIREMENTS = Path(__file__).with_name("requirements.txt")

RASA_VARIABLES = {
    "RASA_TELEMETRY_ENABLED": "false",
    "SQLALCHEMY_SILENCE_UBER_WARNING": "1",
    "TF_CPP_MIN_LOG_LEVEL": "3",
    "CUDA_VISIBLE_DEVICES": "",
    "OMP_NUM_THREADS": "1",  # the model is tiny, and the engine needs the cores
    "OPENBLAS_NUM_THREADS": "1",
    "PYTHONDONTWRITEBYTECODE": "",  # or every start compiles TensorFlow again
    "PYTHONUTF8": "1",
    "PYTHONWARNINGS": "ignore",
}

logger = logging.getLogger(__name__)


def report_progress(step: str) -> None:
    """Say on standard error why Carlore is keeping the user waiting, through the log if one is kept."""
    if logging.getLogger("bot").level:
        logger.info("%s", step)
    else:
        print(step, file=sys.stderr, flush=True)


async def ensure_environment(settings: Settings) -> Path:
    """Give the Python of Rasa's environment, installing it unless a finished install is there."""
    digest = hashlib.sha256(REQUIREMENTS.read_bytes()).hexdigest()[:16]
    folder = settings.cache / "rasa" / f"environment-{digest}"
    python = folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    finished = folder / "finished"
    folder.parent.mkdir(parents=True, exist_ok=True)
    async with AsyncFileLock(folder.with_suffix(".lock")):
        # `python` is a link, which breaks when the Python behind it is removed.
        if not (finished.exists() and python.exists()):
            shutil.rmtree(folder, ignore_errors=True)
            await _install(folder, python)
            finished.touch()
    return python


async def _install(folder: Path, python: Path) -> None:
    report_progress(f"Installing Rasa in {folder}. This is done once, and takes about 2.5 GB.")
    log = folder.with_suffix(".log")
    log.write_bytes(b"")
    uv, variables = find_uv_bin(), {"PATH": _extend_path()}
    create = [uv, "venv", "--no-project", "--clear", "--python", PYTHON_VERSION, str(folder)]
    if not await run_child(create, folder.parent, log, variables):
        raise CarloreError(
            f"Rasa needs Python {PYTHON_VERSION}. None is installed, and none could be downloaded (see {log}). "
            f"Install it beside your Python, so that python{PYTHON_VERSION} is on the PATH, and try again."
        )
    install = [uv, "pip", "sync", "--require-hashes", "--python", str(python), str(REQUIREMENTS)]
    if not await run_child(install, folder.parent, log, variables):
        raise CarloreError(f"Could not install Rasa: {describe_failure(log)}.")


def _extend_path() -> str:
    """Put pyenv's installs on the PATH, because its shims hide every version but the selected one."""
    pyenv = Path(os.environ.get("PYENV_ROOT") or Path.home() / ".pyenv")
    installs = sorted(pyenv.glob(f"versions/{PYTHON_VERSION}.*/bin"), reverse=True)
    return os.pathsep.join([*map(str, installs), *os.get_exec_path()])
