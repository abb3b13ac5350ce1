"""What a question loads from a cold start."""

import os
import subprocess
import sys

from huggingface_hub.constants import HF_HOME

NOT_FOR_ANSWERING = {"alembic", "cn2an", "core.importing", "core.mining.build", "httpx", "pypinyin", "wordfreq"}
NOT_FOR_ANSWERING |= {"joblib", "scipy.stats", "sklearn", "torch"}
QUESTIONS = ("迈滕杀车抖动", "My Accord's brakes shudder and it won't stop squeeling")


def test_asking_loads_no_library_that_it_can_do_without_and_leaves_no_telemetry(demo_engine, tmp_path):
    for question in QUESTIONS:
        demo_engine.ask(question)  # which fills the cache
    script = "import atexit, sys; atexit.register(lambda: print(*sys.modules)); from bot.cli import main; main()"
    settings, variables = demo_engine.settings, dict(os.environ)
    del variables["ORT_DISABLE_TELEMETRY"]
    variables |= {"CARLORE_HOME": str(settings.home), "CARLORE_CACHE": str(settings.cache), "HF_HOME": HF_HOME}
    done = subprocess.run(
        [sys.executable, "-c", script, "ask"],
        input="\n".join(QUESTIONS),
        env=variables | {"HOME": str(tmp_path), "XDG_CACHE_HOME": str(tmp_path)},
        capture_output=True,
        text=True,
        check=True,
    )
    *answers, loaded = done.stdout.splitlines()
    assert "刹车" in "".join(answers)
    assert "Accord" in "".join(answers)
    assert not NOT_FOR_ANSWERING & set(loaded.split())
    assert not list(tmp_path.rglob("*onnxruntime*"))
