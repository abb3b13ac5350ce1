"""Writes home.zip and backup.zip beside this file, from model-written posts, with the code of commit 6ec16ba.

mkdir /tmp/old && git archive 6ec16ba | tar -x -C /tmp/old
PYTHONPATH=/tmp/old python tests/bot/server/old_data/make.py
"""

import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile

from core.answering.pins import list_pin_needs, make_pin
from core.engine import open_engine
from core.settings import Settings
from core.storage.curation import add_pin, hide_quote

HERE = Path(__file__).parent
QUESTION = "Civic stalls at idle"


def run(*arguments, typed=None):
    command = [sys.executable, "-P", "-c", "from bot.cli import main; main()", *map(str, arguments)]
    subprocess.run(command, input=typed, text=True, check=True)


def curate():
    engine = open_engine(Settings())
    thread = next(thread for thread in engine.store.iter_threads() if thread.id == "3")
    hide_quote(engine.store.database, thread.identify_post(thread.replies[0]), thread.key, "amy")
    query, lexicon = engine.parse(QUESTION), engine.knowledge.parser.reader.lexicon
    text = "Stalling is covered by our club's free check."
    add_pin(engine.store.database, make_pin(query, lexicon, list_pin_needs(query, lexicon), None, text, "amy"))
    engine.store.database.dispose()


with TemporaryDirectory() as folder:
    os.environ["CARLORE_HOME"] = str(home := Path(folder, "home"))
    run("import", HERE / "posts.jsonl")
    run("forget", "--thread", "5")
    run("forget", "--author", "Odile")
    run("build")
    run("agents", "add", "amy", typed="correct horse\n")
    curate()
    run("chat", "--json", typed=f"{QUESTION}\n")
    run("backup", HERE / "backup.zip")
    with ZipFile(HERE / "home.zip", "w", ZIP_DEFLATED) as archive:
        for path in sorted(home.rglob("*")):
            if path.is_file() and path.suffix != ".log":
                archive.write(path, path.relative_to(home))
