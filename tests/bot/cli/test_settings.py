"""How a command comes by its settings."""

import os
import subprocess

from tests.bot.channels.widget.conftest import CARLORE


def read_refusal(*arguments, **variables):
    done = subprocess.run(
        [*CARLORE, *arguments], env=os.environ | variables, capture_output=True, text=True, timeout=120
    )
    assert done.returncode == 1
    return done.stderr.splitlines()


def test_the_option_for_weights_prevails_over_the_environment(settings):
    assert read_refusal("--weights", "paper", "tune", CARLORE_WEIGHTS="no-embeddings") == [
        "carlore: Only the default weights are tuned, and 'paper' are chosen."
    ]


def test_a_wrong_telegram_setting_stops_serve_before_anything_starts(settings):
    (line,) = read_refusal("serve", "--port=0", CARLORE_TELEGRAM_TOKEN="NotTheRightOne")
    assert line.startswith("carlore: CARLORE_TELEGRAM_TOKEN: ")
    assert "NotTheRightOne" not in line
    assert not settings.home.exists()
