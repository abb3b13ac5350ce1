"""What a question loads from a cold start."""

import os
import subprocess
import sys

NOT_FOR_ANSWERING = {"alembic", "cn2an", "core.importing", "core.mining.build", "httpx", "pypinyin", "wordfreq"}
QUESTIONS = ("迈滕杀车抖动", "My Accord's brakes shudder and it won't stop squeeling")


def test_asking_loads_no_library_that_it_can_do_without(demo_engine):
    for question in QUESTIONS:
        demo_engine.ask(question)  # which fills the cache
    script = "import atexit, sys; atexit.register(lambda: print(*sys.modules)); from bot.cli import main; main()"
    done = subprocess.run(
        [sys.executable, "-c", script, "ask"],
        input="\n".join(QUESTIONS),
        env=os.environ | {"CARLORE_HOME": str(demo_engine.settings.home)},
        capture_output=True,
        text=True,
        check=True,
    )
    *answers, loaded = done.stdout.splitlines()
    assert "刹车" in "".join(answers)
    assert "Accord" in "".join(answers)
    assert not NOT_FOR_ANSWERING & set(loaded.split())
