"""Count the off-topic messages that get `nothing` from the current home, and list those that do not."""

import sys
from pathlib import Path

from core.engine import open_engine
from core.settings import Settings

if __name__ == "__main__":
    engine = open_engine(Settings())
    lines = Path(sys.argv[1] if sys.argv[1:] else Path(__file__).with_suffix(".txt")).read_text("utf-8").splitlines()
    messages = [line for line in lines if line and not line.startswith("#")]
    answered = [message for message in messages if engine.ask(message).status != "nothing"]
    print(*answered, f"{len(messages) - len(answered)} of {len(messages)} get nothing", sep="\n")
