"""SQL on WeChat's own databases."""

from collections.abc import Mapping
from typing import Any

from platforms.wechat.protocol import wcf

Row = Mapping[str, bytes]
"""A number comes as its digits."""


def query(database: str, sql: str) -> Any:
    return wcf.Request(func=wcf.FUNC_EXEC_DB_QUERY, query=wcf.DbQuery(db=database, sql=sql))


def rows_of(response: Any) -> list[Row]:
    return [{cell.column: cell.content for cell in row.fields} for row in response.rows.rows]


def text_of(row: Row, column: str) -> str:
    return row.get(column, b"").decode(errors="replace")


def literal(value: str) -> str:
    """The protocol has no bound parameters, and the server would end the statement at a NUL."""
    return "'" + value.replace("'", "''").replace("\0", "\ufffd") + "'"
