"""Rasa's own Python 3.10 environment and its trained model, each made on first use by a child process."""

import asyncio
import hashlib
import logging
import os
import shutil
import signal
import sys
from asyncio.subprocess import PIPE, Process, SubprocessStreamProtocol
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from filelock import AsyncFileLock
from uv import find_uv_bin

from bot.rasa import tether
from core.errors import CarloreError
from core.files import find_bundled
from core.settings import Settings

# These would show another Python our packages, whose compiled modules clash with its own.
_OWN_PYTHON = ("PYTHONPATH", "PYTHONHOME", "PYTHONSAFEPATH", "VIRTUAL_ENV")
_MAX_LINE_BYTES = 2**16  # asyncio's own limit

PYTHON_VERSION = "3.10"  # the newest that Rasa 3.6 runs on
REQUIREMENTS = Path(__file__).with_name("requirements.txt")
MODEL = "model.tar.gz"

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


class _GroupLeader(SubprocessStreamProtocol):
    """Kills what the tether leaves behind, as when it is killed itself, before the group's id can be reused."""

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._group = transport.get_extra_info("subprocess").pid
        super().connection_made(transport)

    def process_exited(self) -> None:
        with suppress(ProcessLookupError, PermissionError):  # macOS refuses a group of zombies
            os.killpg(self._group, signal.SIGKILL)
        super().process_exited()


async def start_child(
    command: Sequence[str | Path], folder: Path, log: Path, variables: Mapping[str, str], *, piped: bool = False
) -> Process:
    """Start a command that adds its errors to a log, and its output too unless that is piped."""
    inherited = {name: value for name, value in os.environ.items() if name not in _OWN_PYTHON}
    loop = asyncio.get_running_loop()
    with log.open("ab") as output:
        transport, protocol = await loop.subprocess_exec(
            lambda: _GroupLeader(_MAX_LINE_BYTES, loop),
            *(sys.executable, "-I", "-S", tether.__file__, *command),
            cwd=folder,
            env=inherited | dict(variables),
            stdin=PIPE,
            stdout=PIPE if piped else output,
            stderr=output,
            start_new_session=True,  # Ctrl-C is Carlore's to handle
        )
    return Process(transport, protocol, loop)


async def stop_child(child: Process) -> None:
    """End a child, and wait until it is gone."""
    if child.stdin:
        child.stdin.close()
    await child.wait()


async def run_child(command: Sequence[str | Path], folder: Path, log: Path, variables: Mapping[str, str]) -> bool:
    """Run a command to its end, and tell whether it succeeded."""
    child = await start_child(command, folder, log, variables)
    try:
        return await child.wait() == 0
    finally:
        await stop_child(child)


def describe_failure(log: Path) -> str:
    """Quote a log's last line, and say where the rest is."""
    lines = log.read_text("utf-8", "replace").split("\n")
    last = next((line.strip() for line in reversed(lines) if line.strip()), "no reason was given")
    return f"{last[:300]} (see {log})"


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
