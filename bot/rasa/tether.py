"""Runs a command until standard input closes, which the system sees to even when Carlore is killed."""

import os
import subprocess
import sys
import threading


def run_tethered(command: list[str]) -> int:
    """Run a command, and give its exit status."""
    child = subprocess.Popen(command, stdin=subprocess.DEVNULL)

    def kill_when_released() -> None:
        os.read(sys.stdin.fileno(), 1)
        child.kill()

    threading.Thread(target=kill_when_released, daemon=True).start()
    return child.wait()


if __name__ == "__main__":
    sys.exit(run_tethered(sys.argv[1:]))
