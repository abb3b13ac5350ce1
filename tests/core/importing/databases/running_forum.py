"""A forum's database on the tests' server, as its owner changes it and as Carlore then exports it."""

import json
import secrets

from core.importing import ImportOptions, export_threads, sync_forum

SITE = "https://club.example/forum"


class SyncedForum:
    def __init__(self, address, store, home):
        self.url, self.store, self._home = address, store, home

    def sync(self, boards=(), **options):
        options = ImportOptions(site=SITE, boards=boards, home=self._home, **options)
        return sync_forum(self.store, self.url, "club", options)

    def list_closed(self):
        """Give the reason of each board that a dry run leaves out."""
        lines = (line for line in self.sync(dry_run=True).mappings if line.startswith("Out: board"))
        return {int(line.split()[2].rstrip(",")): line.partition("(")[2].removesuffix(")") for line in lines}

    def export(self):
        return {int(thread["id"]): thread for thread in map(json.loads, export_threads(self.store))}

    def list_texts(self):
        """Give each exported thread's opening post and replies."""
        return {key: [post["body"] for post in (own, *own["replies"])] for key, own in self.export().items()}


class RunningForum(SyncedForum):
    def __init__(self, mariadb, store, home, prefix, schema, charset="utf8mb4"):
        self._mariadb, self._prefix = mariadb, prefix
        self.name = mariadb.create_database(charset)
        super().__init__(mariadb.locate(self.name), store, home)
        self._owner = mariadb.connect(self.name)
        self.run(schema)

    def close(self):
        self._owner.close()

    def run(self, statements, values=None):
        with self._owner.cursor() as cursor:
            cursor.execute(statements, values)
            while cursor.nextset():  # or a later statement's error would pass unseen
                pass

    def insert(self, table, **row):
        self.run(f"REPLACE {self._prefix}{table} SET {', '.join(f'`{name}` = %({name})s' for name in row)}", row)

    def grant_only(self, *tables):
        """Sync from now on as a user who may read these tables, or of one only the `(columns)` after its name."""
        user = f"narrow_{secrets.token_hex(4)}"
        self.run(f"CREATE USER {user}@'127.0.0.1' IDENTIFIED BY %s", [self._mariadb.password])
        for name, _, columns in (table.partition(" ") for table in tables):
            self.run(f"GRANT SELECT {columns} ON {self._prefix}{name} TO {user}@'127.0.0.1'")
        self.url = self._mariadb.locate(self.name).replace("reader", user, 1)
