"""Real PostgreSQL, MariaDB and Redis servers on loopback, and a small disk that can be filled."""

import os
import secrets
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path
from urllib.parse import quote

import psycopg
import pymysql
import pytest
import redis

from tests.bot.channels.widget.conftest import wait_until


def lack(what):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {what}")


def find_free_port():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return free.getsockname()[1]


class Postgres:
    """A cluster of its own. PostgreSQL refuses to run as root, and then runs as `nobody`."""

    def __init__(self):
        debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
        initdb = shutil.which("initdb") or (debian[-1] if debian else lack("PostgreSQL's initdb"))
        self._programs, self.port = Path(initdb).resolve().parent, find_free_port()
        self._user = {"user": "nobody"} if os.getuid() == 0 else {}
        self._folder = Path(tempfile.mkdtemp(prefix="carlore-postgres-"))  # pytest's folders are closed to others
        (self._folder / "password").write_text("p@ss word")
        if self._user:
            shutil.chown(self._folder, "nobody")
        access = ["--username=carlore", "--auth=scram-sha-256", "--pwfile=password"]
        self._run("initdb", "--pgdata=data", "--encoding=UTF8", "--locale=C", "--no-sync", *access)
        self.start()

    def _run(self, program, *arguments, check=True):
        command = [self._programs / program, *arguments]
        subprocess.run(command, cwd=self._folder, check=check, capture_output=True, **self._user)

    def start(self):
        options = f"-p {self.port} -h 127.0.0.1 -k '' -F"
        self._run("pg_ctl", "start", "--pgdata=data", "--log=log", "--wait", f"--options={options}")

    def stop(self, check=True):
        """Stop as a crash would."""
        self._run("pg_ctl", "stop", "--pgdata=data", "--mode=immediate", "--wait", check=check)

    def close(self):
        self.stop(check=False)
        shutil.rmtree(self._folder)

    def create_database(self):
        """Give the URL of a new, empty database."""
        server, name = f"postgresql://carlore:p%40ss%20word@127.0.0.1:{self.port}", f"test_{secrets.token_hex(4)}"
        with psycopg.connect(f"{server}/postgres", autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return f"{server}/{name}"


class MariaDb:
    """A server of its own, where `reader` may read every database and write to none."""

    password = "p@ss/w0rd 密"

    def __init__(self):
        self._program = shutil.which("mariadbd", path=f"{os.environ['PATH']}:/usr/sbin") or lack("mariadb-server")
        self.port, self._folder = find_free_port(), Path(tempfile.mkdtemp(prefix="carlore-mariadb-"))
        self._options = ["--no-defaults", f"--datadir={self._folder}/data", "--innodb-log-file-size=32M"]
        self._options += ["--user=root"] if os.getuid() == 0 else []
        install = ["mariadb-install-db", *self._options, "--auth-root-authentication-method=normal", "--skip-test-db"]
        subprocess.run(install, check=True, capture_output=True)
        self.start()
        self.run(None, "GRANT SELECT ON *.* TO reader@'127.0.0.1' IDENTIFIED BY %s", [self.password])

    def start(self):
        listening = [f"--port={self.port}", "--bind-address=127.0.0.1", f"--socket={self._folder}/socket"]
        quick = ["--skip-name-resolve", "--innodb-flush-log-at-trx-commit=0", "--debug-no-sync"]
        self._process = subprocess.Popen([self._program, *self._options, *listening, *quick], stderr=subprocess.DEVNULL)
        wait_until(self._answers, 60)

    def _answers(self):
        try:
            return self.run(None, "SELECT 1")
        except pymysql.OperationalError:
            return False

    def connect(self, database):
        """Connect as the forum's owner. One call may hold several statements."""
        flags = {"client_flag": pymysql.constants.CLIENT.MULTI_STATEMENTS, "autocommit": True}
        return pymysql.connect(unix_socket=f"{self._folder}/socket", user="root", database=database, **flags)

    def run(self, database, statements, values=None):
        """Run statements as the forum's owner, and give the first one's rows."""
        with self.connect(database) as connection, connection.cursor() as cursor:
            cursor.execute(statements, values)
            return cursor.fetchall()

    def create_database(self, charset="utf8mb4"):
        """Give the name of a new, empty database."""
        self.run(None, f"CREATE DATABASE {(name := f'test_{secrets.token_hex(4)}')} CHARACTER SET {charset}")
        return name

    def locate(self, database, password=password):
        """Give the URL that an operator would import."""
        return f"mysql://reader:{quote(password, safe='')}@127.0.0.1:{self.port}/{database}"

    def stop(self):
        self._process.kill()
        self._process.wait()

    def close(self):
        self.stop()
        shutil.rmtree(self._folder)


class Redis:
    """A server with a password, which keeps nothing on disk."""

    def __init__(self):
        self._program, self.port = shutil.which("redis-server") or lack("redis-server"), find_free_port()
        self.url = f"redis://:hush@127.0.0.1:{self.port}/2"
        self.client = redis.Redis.from_url(self.url)
        self.start()

    def start(self):
        options = ["--port", str(self.port), "--bind", "127.0.0.1", "--requirepass", "hush", "--save", ""]
        self._process = subprocess.Popen([self._program, *options], stdout=subprocess.DEVNULL)
        wait_until(self._answers, 60)

    def _answers(self):
        try:
            return self.client.ping()
        except redis.ConnectionError:
            return False

    def stop(self):
        self._process.kill()
        self._process.wait()


class SmallDisk:
    """A tmpfs over a folder, in a mount namespace of its own, so that it needs no root and ends with the tests.

    Commands that start with `enter` find it at `folder`, and this process finds it at `outside`.
    """

    def __init__(self, folder, megabytes):
        script = f'mount -t tmpfs -o size={megabytes}m tmpfs "$0" && echo mounted && exec cat'
        command = ["unshare", "--user", "--map-root-user", "--mount", "sh", "-c", script, folder]
        if not (shutil.which("unshare") and shutil.which("nsenter")):
            pytest.skip("needs Linux's unshare and nsenter")
        self._holder = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        if not self._holder.stdout.readline():
            pytest.skip("needs user namespaces, to mount a small disk")
        pid, self.folder = self._holder.pid, folder
        self.enter = ["nsenter", f"--target={pid}", "--user", "--mount", "--preserve-credentials", "--wd=/"]
        self.outside = Path(f"/proc/{pid}/root{folder}")

    def fill(self, spare_bytes=0):
        with (self.outside / "ballast").open("wb") as ballast:
            os.posix_fallocate(ballast.fileno(), 0, shutil.disk_usage(self.outside).free - spare_bytes)

    def free(self):
        (self.outside / "ballast").unlink(missing_ok=True)

    def close(self):
        self._holder.communicate()
