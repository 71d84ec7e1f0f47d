"""Messages from WeChat's `MSG` databases, in the shape in which the server would have pushed them."""

import re
from collections.abc import Iterator
from datetime import datetime
from typing import Any

from google.protobuf.message import DecodeError
from google.protobuf.unknown_fields import UnknownFieldSet
from loguru import logger
from lz4.block import LZ4BlockError, decompress

from platforms.wechat.commands import CommandError, Commands
from platforms.wechat.directory import is_group
from platforms.wechat.protocol import wcf
from platforms.wechat.queries import Row, literal, query, rows_of, text_of

_COLUMNS = "MsgSvrID, Type, CreateTime, StrContent, CompressContent, BytesExtra"
_READABLE = "(Type IN (1, 3, 34) OR Type = 49 AND SubType IN (6, 57))"
_MAX_UNPACKED = 2**20
_NEWEST_DATABASES = 2
"""WeChat begins another when one is full, so recent messages can lie on both sides of that."""
_PROPERTY_FIELD = 3
_SENDER, _PATH, _SOURCE_XML = 1, 4, 7


class Archive:
    """Its methods raise `CommandError`."""

    def __init__(self, commands: Commands) -> None:
        self._commands = commands

    def since(self, chat_id: str, moment: datetime, limit: int) -> list[Any]:
        """What others wrote: the newest `limit`, oldest first."""
        # WeChat's index is on these two. `Sequence` is the time in seconds, followed by three digits.
        where = (
            f"TalkerId = (SELECT rowid FROM Name2ID WHERE UsrName = {literal(chat_id)}) "
            f"AND Sequence >= {int(moment.timestamp()) * 1000} AND IsSender = 0 AND {_READABLE} "
            f"ORDER BY Sequence DESC LIMIT {max(limit, 0):d}"
        )
        return list(self._select(chat_id, where))[:limit][::-1]

    def find(self, chat_id: str, message_id: int) -> Any | None:
        """Only within the chat, since the id in a quote is whatever its sender wrote."""
        signed = message_id - 2**64 if message_id >= 2**63 else message_id
        where = f"MsgSvrID = {signed:d} AND StrTalker = {literal(chat_id)} LIMIT 1"
        return next(self._select(chat_id, where), None)

    def _select(self, chat_id: str, where: str) -> Iterator[Any]:
        for database in self._databases():
            answer = self._commands.ask_briefly(query(database, f"SELECT {_COLUMNS} FROM MSG WHERE {where};"))
            for row in rows_of(answer):
                try:
                    yield _as_pushed(chat_id, row)
                except (ValueError, TypeError, LookupError, LZ4BlockError, DecodeError) as error:
                    logger.warning("Skipped an unreadable row of {}: {}", database, type(error).__name__)

    def _databases(self) -> list[str]:
        names = self._commands.ask_briefly(wcf.Request(func=wcf.FUNC_GET_DB_NAMES)).dbs.names
        numbered = {int(match[1]): name for name in names if (match := re.fullmatch(r"MSG(\d+)\.db", name))}
        if not numbered:
            raise CommandError("WeChat has not opened its message databases")
        return [numbered[number] for number in sorted(numbered, reverse=True)[:_NEWEST_DATABASES]]


def _as_pushed(chat_id: str, row: Row) -> Any:
    properties, packed = _properties(row["BytesExtra"]), row["CompressContent"]
    content = text_of(row, "StrContent")
    if packed and not content:
        content = decompress(packed, uncompressed_size=_MAX_UNPACKED).decode(errors="replace").rstrip("\0")
    return wcf.WxMsg(
        id=int(row["MsgSvrID"]) % 2**64,  # SQLite's integers are signed.
        type=int(row["Type"]),
        ts=int(row["CreateTime"]),
        roomid=chat_id,
        # Numbers may follow the sender's id, after a colon.
        sender=properties.get(_SENDER, "").partition(":")[0] if is_group(chat_id) else chat_id,
        content=content,
        xml=properties.get(_SOURCE_XML, ""),
        extra=properties.get(_PATH, ""),
    )


def _properties(encoded: bytes) -> dict[int, str]:
    """`BytesExtra` is a protobuf with no published schema, which lists pairs of a number and a text."""
    pairs = (dict(_fields(data)) for number, data in _fields(encoded) if number == _PROPERTY_FIELD)
    return {pair[1]: pair[2].decode(errors="replace") for pair in pairs if isinstance(pair.get(2), bytes)}


def _fields(encoded: bytes) -> list[tuple[int, Any]]:
    fields: Any = UnknownFieldSet(wcf.Empty.FromString(encoded))
    return [(field.field_number, field.data) for field in fields]
