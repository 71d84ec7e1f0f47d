"""Copies a database: from SQLite into PostgreSQL, or from either into a scratch file."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules
from tempfile import TemporaryDirectory

from sqlalchemy import Connection, Table, exists, func, select, text
from sqlalchemy.exc import DBAPIError

import storage.tables
from storage.database import Database, StorageError, sqlite_url
from storage.tables.base import Base

_ROWS_AT_ONCE = 2000


def copy_database(source: Database, target: Database) -> dict[str, int]:
    """All of it or nothing, from one snapshot. It gives the number of rows by table."""
    tables = _every_table()
    try:
        with source.write() as reading, target.write() as writing:
            if used := [
                table.name for table in tables if writing.scalar(select(exists().select_from(table)))
            ]:
                raise StorageError(
                    f"the PostgreSQL database is not empty (it has rows in {', '.join(used)}), "
                    "so nothing was copied. Create a new database for the copy."
                )
            return {table.name: _copy(table, reading.connection(), writing.connection()) for table in tables}
    except DBAPIError as error:
        raise StorageError(f"the copy failed, and nothing was copied: {error.orig}") from error


@contextmanager
def scratch_copy(source: Database) -> Iterator[Database]:
    """One snapshot, which is deleted on leaving. The source is only read, so none of its writers waits."""
    with TemporaryDirectory(prefix="dingning-") as folder:
        path = Path(folder) / "scratch.db"
        with closing(Database(sqlite_url(path), durable=False)) as scratch:
            if source.is_sqlite:
                _copy_pages(source, path)
            else:
                _copy_rows(source, scratch)
            yield scratch


def _copy_pages(source: Database, path: Path) -> None:
    with closing(source.engine.raw_connection()) as reading, closing(sqlite3.connect(path)) as writing:
        assert isinstance(reading.driver_connection, sqlite3.Connection)
        writing.execute("PRAGMA synchronous=OFF")
        writing.execute("PRAGMA journal_mode=OFF")
        reading.driver_connection.backup(writing)


def _copy_rows(source: Database, scratch: Database) -> None:
    tables = _every_table()
    Base.metadata.create_all(scratch.engine)
    snapshot = source.engine.connect().execution_options(isolation_level="REPEATABLE READ")
    with snapshot as reading, scratch.write() as writing:
        for table in tables:
            for rows in reading.execute(select(table)).mappings().partitions(_ROWS_AT_ONCE):
                writing.execute(table.insert(), [dict(row) for row in rows])


def _every_table() -> list[Table]:
    """A table is known only once its module is imported, and one left out would be lost without a word."""
    for module in iter_modules(storage.tables.__path__, "storage.tables."):
        import_module(module.name)
    return Base.metadata.sorted_tables


def _copy(table: Table, source: Connection, target: Connection) -> int:
    count = 0
    for rows in source.execute(select(table)).mappings().partitions(_ROWS_AT_ONCE):
        target.execute(table.insert(), [dict(row) for row in rows])
        count += len(rows)
    if (column := table.autoincrement_column) is not None:
        # SQLite remembers ids whose rows are gone, and they must not be given out again.
        given = source.scalar(
            text("SELECT seq FROM sqlite_sequence WHERE name = :name"), {"name": table.name}
        )
        if highest := max(given or 0, source.scalar(select(func.max(column))) or 0):
            target.execute(select(func.setval(func.pg_get_serial_sequence(table.name, column.name), highest)))
    return count
