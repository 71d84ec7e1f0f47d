"""Connections and transactions."""

import json
import sqlite3
import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from functools import cache, partial
from importlib import import_module
from pathlib import Path
from typing import Any, cast

from loguru import logger
from sqlalchemy import URL, Connection, CursorResult, Executable, create_engine, event, inspect, text
from sqlalchemy.dialects import sqlite
from sqlalchemy.orm import Session

from storage.prepared import Prepared, Ran, Values
from storage.tables.base import Base

# PostgreSQL gets one writer at a time too, so that "the highest number plus one" holds across processes.
# A writer that freezes is cut off, or it would hold up all the others.
_BEGIN_WRITING = Prepared(
    text(
        "SELECT set_config('idle_in_transaction_session_timeout', '30s', true), pg_advisory_xact_lock(1145654855, 1)"
    )
)
_BEGIN_IMMEDIATE = Prepared(text("BEGIN IMMEDIATE"))
_FLUSH_NOW = Prepared(text("PRAGMA synchronous=FULL"))
_FLUSH_LATER = Prepared(text("PRAGMA synchronous=NORMAL"))
_BEGIN_MIGRATING = "SET LOCAL lock_timeout = 0; SELECT pg_advisory_xact_lock(1145654855, 2)"

_MOST_SPARE = 3


class StorageError(Exception):
    """The database cannot be used as it is. The text tells the operator why."""


def sqlite_url(path: Path) -> URL:
    return URL.create("sqlite", database=str(path))


@dataclass
class _Unit:
    cleanup: ExitStack
    connection: Connection | None = None
    session: Session | None = None
    callbacks: list[Callable[[], object]] = field(default_factory=list)


class _ThreadState(threading.local):
    unit: _Unit | None = None
    checks: Sequence[Callable[[], None]] = ()
    shares_flush: bool = False


class Database:
    """`read` and `write` give a session. `rows` and `execute` run one statement, without a session's cost.

    Whoever calls several of them can bind them into one `unit`.
    """

    def __init__(self, url: URL, *, durable: bool = True) -> None:
        """Only a database that is thrown away afterwards may be less than `durable`."""
        self.is_sqlite = url.get_backend_name() == "sqlite"
        self._may_share_flush = self.is_sqlite and durable
        self.file = Path(url.database) if self.is_sqlite and url.database else None
        if self.is_sqlite:
            if sqlite3.sqlite_version_info < (3, 35):  # The first that has RETURNING.
                raise StorageError(
                    "this Python's SQLite is older than 3.35. Install a newer Python, or use PostgreSQL."
                )
            configure: Callable[..., None] = _configure_sqlite
        else:
            from storage import postgresql

            url, configure = postgresql.with_timeouts(url), postgresql.configure
        self.engine = create_engine(
            url,
            max_overflow=-1,
            pool_use_lifo=True,
            pool_pre_ping=not self.is_sqlite,
            hide_parameters=True,
            json_serializer=partial(json.dumps, ensure_ascii=False, separators=(",", ":")),
        )
        event.listen(self.engine, "connect", partial(configure, durable))
        # SQLite makes a second writer poll in sleeps of up to 100 ms; a lock hands over at once.
        self._writer = threading.Lock()
        self._thread = _ThreadState()
        self._spare: deque[Connection] = deque()

    def close(self) -> None:
        while self._spare:
            self._spare.pop().close()
        self.engine.dispose()

    @property
    def writing(self) -> bool:
        """Whether this thread has a write transaction open."""
        return self._thread.unit is not None and self._thread.unit.connection is not None

    @contextmanager
    def unit(self) -> Iterator[_Unit]:
        """Commit every write inside together, or none.

        The transaction begins at the first write, so what comes before it may use the network.
        """
        if self._thread.unit is not None:
            yield self._thread.unit
            return
        with ExitStack() as cleanup:
            unit = self._thread.unit = _Unit(cleanup)
            try:
                yield unit
                self.flush()
                if unit.connection is not None:
                    unit.connection.commit()
            finally:
                self._thread.unit = None
        for callback in unit.callbacks:
            # The work is committed, and the caller must not come to think that it failed.
            try:
                callback()
            except Exception:
                logger.exception("A step after a commit failed")

    @contextmanager
    def apart(self) -> Iterator[None]:
        """Step out of a unit that has not written yet: what is written inside commits by itself."""
        unit = self._thread.unit
        if not self.writing:
            self._thread.unit = None
        try:
            yield
        finally:
            self._thread.unit = unit

    @contextmanager
    def fenced(self, checks: Sequence[Callable[[], None]]) -> Iterator[None]:
        """Each transaction of this thread runs `checks` once it is the writer, and they may raise.

        So what a daemon writes under an account's lock comes before all that its successor writes.
        """
        outer, self._thread.checks = self._thread.checks, checks
        try:
            yield
        finally:
            self._thread.checks = outer

    @contextmanager
    def sharing_flush(self, *, wanted: bool) -> Iterator[None]:
        """A commit inside outlives the process, but outlives a power cut only once a later one has.

        SQLite's log is flushed as a whole, so the later commit waits for the disk on behalf of both.
        On PostgreSQL every commit waits.
        """
        outer, self._thread.shares_flush = self._thread.shares_flush, wanted
        try:
            yield
        finally:
            self._thread.shares_flush = outer

    @contextmanager
    def migrating(self) -> Iterator[None]:
        """Of daemons that start together, one looks at the schema at a time."""
        with ExitStack() as stack:
            if not self.is_sqlite:
                stack.enter_context(self.engine.begin()).exec_driver_sql(_BEGIN_MIGRATING)
            yield

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """A unit that begins at once, so that what it reads stays true until it commits."""
        with self.unit() as unit:
            self._begin(unit)
            yield

    @contextmanager
    def write(self) -> Iterator[Session]:
        with self.unit() as unit:
            if unit.session is None:
                unit.session = unit.cleanup.enter_context(Session(self._begin(unit)))
            yield unit.session

    @contextmanager
    def read(self) -> Iterator[Session]:
        with self.write() if self.writing else Session(self.engine) as session:
            yield session

    def execute(
        self, statement: Executable, parameters: Values | Sequence[Values] | None = None
    ) -> CursorResult[Any]:
        with self.unit() as unit:
            return self._begin(unit).execute(statement, parameters)

    def run(self, statement: Prepared, *many: Values) -> Ran:
        if (unit := self._thread.unit) is not None:
            return statement.run(self._begin(unit), many)
        with self.unit():
            return self.run(statement, *many)

    def rows(self, query: Executable | Prepared, parameters: Values | None = None) -> Sequence[Any]:
        if (unit := self._thread.unit) is not None and unit.connection is not None:
            return _rows(self._begin(unit), query, parameters)
        with self._connection() as connection:
            return _rows(connection, query, parameters)

    @contextmanager
    def _connection(self) -> Iterator[Connection]:
        """Getting one from the pool costs more than a statement of SQLite's, so a few are kept at hand."""
        try:
            connection = self._spare.pop()
        except IndexError:
            connection = self.engine.connect()
        try:
            yield connection
            connection.rollback()
        except BaseException:
            connection.close()
            raise
        if self.is_sqlite and len(self._spare) < _MOST_SPARE:
            self._spare.append(connection)
        else:
            connection.close()

    def _begin(self, unit: _Unit) -> Connection:
        if unit.connection is None:
            unit.cleanup.enter_context(self._writer)
            connection = unit.cleanup.enter_context(self._connection())
            connection.begin()
            if self._may_share_flush:
                (_FLUSH_LATER if self._thread.shares_flush else _FLUSH_NOW).run(connection, [{}])
            (_BEGIN_IMMEDIATE if self.is_sqlite else _BEGIN_WRITING).run(connection, [{}])
            for check in self._thread.checks:
                check()
            unit.connection = connection
        elif unit.session is not None:
            unit.session.flush()
        return unit.connection

    def flush(self) -> None:
        """Send what the open session still holds back."""
        if (unit := self._thread.unit) and unit.session:
            unit.session.flush()

    def after_commit(self, callback: Callable[[], object]) -> None:
        """Run `callback` once what has been written so far is durable; never, if it is rolled back."""
        with self.unit() as unit:
            unit.callbacks.append(callback)

    def drop_old_pages(self) -> None:
        """Empty SQLite's log, in which what has been erased can still be read."""
        if self.is_sqlite:
            with self._writer, self.engine.connect() as connection:
                connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")

    def upsert(self, table: type[Base], rows: Sequence[dict[str, Any]]) -> None:
        """Insert rows, replacing those that have the same primary key."""
        self.execute(_upsert(self.is_sqlite, table, tuple(rows[0])), rows)

    def overwrite(self, table: type[Base], rows: Sequence[dict[str, Any]]) -> None:
        """A quicker `upsert`, which undo does not see."""
        self.run(_overwrite(self.is_sqlite, table, tuple(rows[0])), *rows)

    def insert_new(self, table: type[Base], row: Values) -> int | None:
        """The row's id, or None if a unique index holds its like already. Undo does not see it."""
        return next((key for (key,) in self.run(_insert_new(self.is_sqlite, table), row).rows), None)


def _rows(connection: Connection, query: Executable | Prepared, parameters: Values | None) -> Sequence[Any]:
    if isinstance(query, Prepared):
        return query.run(connection, [parameters or {}]).rows
    return connection.execute(query, parameters).all()


def _insert(is_sqlite: bool, table: type[Base]) -> sqlite.Insert:
    dialect = import_module(f"sqlalchemy.dialects.{'sqlite' if is_sqlite else 'postgresql'}")
    return cast(sqlite.Insert, dialect.insert(table))  # Both have the clauses that we use.


@cache
def _insert_new(is_sqlite: bool, table: type[Base]) -> Prepared:
    return Prepared(_insert(is_sqlite, table).on_conflict_do_nothing().returning(*inspect(table).primary_key))


@cache
def _overwrite(is_sqlite: bool, table: type[Base], columns: tuple[str, ...]) -> Prepared:
    return Prepared(_upsert(is_sqlite, table, columns))


@cache
def _upsert(is_sqlite: bool, table: type[Base], columns: tuple[str, ...]) -> Executable:
    statement, keys = _insert(is_sqlite, table), [column.name for column in inspect(table).primary_key]
    changes = {name: statement.excluded[name] for name in columns if name not in keys}
    return statement.on_conflict_do_update(index_elements=keys, set_=changes)


def _configure_sqlite(durable: bool, connection: sqlite3.Connection, _record: object) -> None:
    connection.isolation_level = None  # `write` begins transactions itself, with the lock taken at once.
    connection.execute("PRAGMA busy_timeout=10000")
    connection.execute("PRAGMA secure_delete=ON")
    connection.execute("PRAGMA journal_size_limit=16777216")  # Or the log stays as big as it ever was.
    connection.execute(f"PRAGMA synchronous={'FULL' if durable else 'OFF'}")
