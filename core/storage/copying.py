"""Copying tables between databases, from SQLite or PostgreSQL to either."""

from collections.abc import Collection, Mapping

from sqlalchemy import JSON, Connection, Engine, MetaData, Table, delete, func, insert, select

from core.storage.database import VERSION_TABLES, begin_reading

ROWS_A_BATCH = 5_000


def reflect_tables(database: Engine) -> dict[str, Table]:
    """Read the tables as the database has them, each after those that it refers to."""
    found = MetaData()
    with database.connect() as connection:
        is_file = database.name == "sqlite"
        attached = [name for _, name, _ in connection.exec_driver_sql("PRAGMA database_list")] if is_file else []
        for schema in (None, *(name for name in attached if name not in ("main", "temp"))):
            found.reflect(connection, schema)
    for table in found.tables.values():
        for column in table.columns:
            if isinstance(column.type, JSON):
                column.type = JSON(none_as_null=bool(column.nullable))
    return {table.name: table for table in found.sorted_tables if table.name not in VERSION_TABLES.values()}


def list_filled(database: Engine, names: Collection[str]) -> list[str]:
    """List those of some tables that have a row."""
    tables = reflect_tables(database)
    with database.connect() as connection:
        return [name for name in names if connection.execute(select(tables[name]).limit(1)).first()]


def copy_tables(source: Engine, target: Engine, names: Collection[str]) -> dict[str, int]:
    """Replace some tables' rows with the source's, as they stood at one moment, all or none. Count each one's rows."""
    theirs = reflect_tables(source)
    ours = {name: table for name, table in reflect_tables(target).items() if name in names}
    counts = dict.fromkeys(ours, 0)
    with begin_reading(source) as reading, target.begin() as writing:
        for table in reversed(ours.values()):
            writing.execute(delete(table))
        for name, table in ours.items():
            query = select(theirs[name]).order_by(*theirs[name].primary_key).execution_options(yield_per=ROWS_A_BATCH)
            for rows in reading.execute(query).mappings().partitions():
                writing.execute(insert(table), [dict(row) for row in rows])
                counts[name] += len(rows)
        if target.name != "sqlite":
            _advance_sequences(writing, ours)
    return counts


def _advance_sequences(connection: Connection, tables: Mapping[str, Table]) -> None:
    """Make PostgreSQL number new rows after those that came with their ids."""
    for table in tables.values():
        if (column := table.autoincrement_column) is not None:
            sequence = func.pg_get_serial_sequence(table.name, column.name)
            connection.execute(select(func.setval(sequence, func.max(column))))
