"""Time `carlore import` on a vBulletin database in a MariaDB of its own, and two later syncs.

    python -m benchmarks.databases [POSTS]

The posts are the demo forum's, numbered and put in BBCode, with a quotation in every third.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from itertools import cycle

from core.files import find_bundled
from core.storage.rows import split_batches
from tests.bot.servers import MariaDb
from tests.core.importing.databases.test_vbulletin import NOON, SCHEMA

POSTS_A_THREAD = 10


def fill(server: MariaDb, posts: int) -> str:
    """Make a forum of one open board, and give its database's name."""
    lines = (
        line for file in find_bundled("data/demo").glob("*.jsonl") for line in file.read_text("utf-8").splitlines()
    )
    threads = list(map(json.loads, lines))
    titles, texts = cycle(t["title"] for t in threads), cycle(r["body"] for t in threads for r in t.get("replies", ()))

    def write(number: int) -> str:
        quote = f"[QUOTE=member;{number - 1}]{next(texts)}[/QUOTE]" if number % 3 == 0 else ""
        return f"{quote}{next(texts)} [B]{number}[/B]\n{next(texts)}"

    server.run(name := server.create_database(), SCHEMA + "; INSERT INTO forum VALUES (1, 'Accord', 1, 1, -1, '', '')")
    tables = {
        "thread": (
            (n + 1, next(titles), "", n * POSTS_A_THREAD + 1, 1, 0, 1, 2, 1) for n in range(posts // POSTS_A_THREAD)
        ),
        "post": (
            (n + 1, n // POSTS_A_THREAD + 1, f"member{n % 9973}", n % 9973 + 1, NOON + n, write(n), 1)
            for n in range(posts)
        ),
    }
    with server.connect(name) as connection, connection.cursor() as cursor:
        for table, rows in tables.items():
            for batch in split_batches(rows):
                cursor.executemany(f"INSERT INTO {table} VALUES ({', '.join(['%s'] * len(batch[0]))})", batch)
    return name


def time_import(step: str, url: str, home: str) -> None:
    """Print what one import took. The child reads its own peak, since `ru_maxrss` starts from its parent's."""
    peak = (
        "import atexit; atexit.register(lambda: print(open('/proc/self/status').read().split('VmHWM:')[1].split()[0]))"
    )
    command = [
        sys.executable,
        "-c",
        f"{peak}; from bot.cli import main; main()",
        "import",
        url,
        "--site",
        "club.example",
    ]
    started = time.monotonic()
    done = subprocess.run(command, env=os.environ | {"CARLORE_HOME": home}, capture_output=True, text=True, check=True)
    summary, kilobytes = done.stdout.splitlines()
    print(f"{step}: {time.monotonic() - started:.0f} s, {int(kilobytes) / 1024:.0f} MB. {summary}", flush=True)


def main() -> None:
    """Import, sync with nothing changed, and sync after edits to one post in a thousand."""
    server = MariaDb()
    try:
        name = fill(server, int(sys.argv[1]) if sys.argv[1:] else 1_000_000)
        with tempfile.TemporaryDirectory() as home:
            time_import("first import", server.locate(name), home)
            time_import("nothing changed", server.locate(name), home)
            server.run(name, "UPDATE post SET pagetext = CONCAT(pagetext, ' Edited.') WHERE postid % 1000 = 0")
            time_import("edits", server.locate(name), home)
    finally:
        server.close()


if __name__ == "__main__":
    main()
