"""Statements that every request runs, compiled once and handed straight to SQLite.

SQLAlchemy's work around a statement costs several times the statement itself. PostgreSQL's wire costs more than
either, so there they take the usual way.
"""

import sqlite3
from collections import namedtuple
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple, cast

from sqlalchemy import ClauseElement, Connection, Dialect, Executable
from sqlalchemy.exc import DBAPIError
from sqlalchemy.sql.compiler import SQLCompiler

Values = Mapping[str, Any]
_Convert = Callable[[Any], Any] | None


class Ran(NamedTuple):
    rows: Sequence[Any]
    changed: int


class Prepared:
    """SQLAlchemy's events do not see it, so undo cannot put back what it writes."""

    def __init__(self, statement: Executable) -> None:
        self._statement = statement
        self._plans: dict[tuple[str, ...], _Plan] = {}

    def run(self, connection: Connection, many: Sequence[Values]) -> Ran:
        """Once for each of `many`, which all have the same keys."""
        if connection.dialect.name != "sqlite":
            result = connection.execute(self._statement, many)
            return Ran(result.all() if result.returns_rows else (), result.rowcount)
        if (plan := self._plans.get(keys := tuple(many[0]))) is None:
            plan = self._plans[keys] = _Plan(self._statement, connection.dialect, keys)
        driver = cast(sqlite3.Connection, connection.connection.dbapi_connection)
        try:
            if len(many) > 1:
                return Ran((), driver.executemany(plan.sql, map(plan.bind, many)).rowcount)
            cursor = driver.execute(plan.sql, plan.bind(many[0]))
            return Ran([plan.read(row) for row in cursor.fetchall()], cursor.rowcount)
        except sqlite3.Error as error:
            raise DBAPIError.instance(plan.sql, None, error, sqlite3.Error, hide_parameters=True) from error


class _Plan:
    """The text of a statement, and how its values are converted on the way in and out."""

    def __init__(self, statement: Executable, dialect: Dialect, keys: Sequence[str]) -> None:
        compiled = cast(
            SQLCompiler, cast(ClauseElement, statement).compile(dialect=dialect, column_keys=keys)
        )
        self.sql = compiled.string
        binds = [(name, compiled.binds[name]) for name in compiled.positiontup or ()]
        self._fixed = {name: bind.value for name, bind in binds if not bind.required}
        self._inputs: list[tuple[str, _Convert]] = [
            (name, bind.type.dialect_impl(dialect).bind_processor(dialect)) for name, bind in binds
        ]
        columns = getattr(statement, "exported_columns", {})
        self._outputs: list[_Convert] = [
            column.type.dialect_impl(dialect).result_processor(dialect, None) for column in columns
        ]
        self._row: Any = namedtuple("Row", map(str, columns.keys()), rename=True)  # type: ignore[misc]

    def bind(self, values: Values) -> list[Any]:
        known = {**self._fixed, **values}
        return [convert(known[name]) if convert else known[name] for name, convert in self._inputs]

    def read(self, row: Sequence[Any]) -> Any:
        pairs = zip(self._outputs, row, strict=True)
        return self._row._make([convert(value) if convert else value for convert, value in pairs])
