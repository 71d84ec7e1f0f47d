"""Names of members and groups, read from WeChat's own database and cached."""

import time
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field

from google.protobuf.message import DecodeError
from loguru import logger

from platforms.wechat.commands import Busy, CommandError, Commands
from platforms.wechat.protocol import wcf
from platforms.wechat.queries import Row, literal, query, rows_of, text_of

TIME_TO_LIVE_S = 300
MIN_REFRESH_INTERVAL_S = 5
_QUERY_WAIT_S = 2


def is_group(chat_id: str) -> bool:
    return chat_id.endswith("@chatroom")


@dataclass(frozen=True, slots=True)
class Listing:
    title: str = ""
    names: Mapping[str, str] = field(default_factory=dict)
    """The group alias, else the nickname, else nothing, for each member including the bot."""


@dataclass(slots=True)
class _Entry:
    listing: Listing | None = None
    asked_at: float = float("-inf")
    outdated: bool = True


class Directory:
    def __init__(self, commands: Commands, clock: Callable[[], float] = time.monotonic) -> None:
        self._commands = commands
        self._clock = clock
        self._entries: dict[str, _Entry] = {}

    def cached(self, chat_id: str, expected: Iterable[str] = ()) -> Listing | None:
        """Never asks the server. An unknown id among `expected` makes the next `current` do so."""
        entry = self._entries.get(chat_id)
        if entry is None or entry.listing is None:
            return None
        if any(member_id not in entry.listing.names for member_id in expected):
            entry.outdated = True
        return entry.listing

    def current(self, chat_id: str, expected: Iterable[str] = (), *, patient: bool = False) -> Listing | None:
        """Refreshed if that is due and the server is free; else the last one known."""
        self.cached(chat_id, expected)
        entry = self._entries.setdefault(chat_id, _Entry())
        if self._is_due(entry) and self._commands.ready:
            try:
                with self._commands.turn(patient=patient):
                    if self._is_due(entry):
                        self._refresh(chat_id, entry)
            except Busy:
                pass
            except (CommandError, DecodeError) as error:
                logger.warning("Could not read the names in {}: {}", chat_id, error)
        return entry.listing

    def _refresh(self, chat_id: str, entry: _Entry) -> None:
        """It stays due meanwhile, so that a send waits for these names and does not leave without them."""
        entry.outdated = True
        try:
            if listing := self._read(chat_id):
                entry.listing, entry.outdated = listing, False
        finally:
            entry.asked_at = self._clock()

    def _is_due(self, entry: _Entry) -> bool:
        age = self._clock() - entry.asked_at
        return age >= (MIN_REFRESH_INTERVAL_S if entry.outdated else TIME_TO_LIVE_S)

    def _read(self, chat_id: str) -> Listing | None:
        aliases = self._aliases(chat_id) if is_group(chat_id) else {chat_id: ""}
        if not aliases:
            return None
        ids = ", ".join(map(literal, dict.fromkeys([chat_id, *aliases])))
        nicknames = {
            text_of(row, "UserName"): text_of(row, "NickName")
            for row in self._query(f"SELECT UserName, NickName FROM Contact WHERE UserName IN ({ids});")
        }
        names = {member_id: alias or nicknames.get(member_id, "") for member_id, alias in aliases.items()}
        return Listing(nicknames.get(chat_id, ""), names)

    def _aliases(self, group_id: str) -> dict[str, str]:
        rows = self._query(f"SELECT RoomData FROM ChatRoom WHERE ChatRoomName = {literal(group_id)};")
        room = wcf.RoomData.FromString(rows[0].get("RoomData", b"") if rows else b"")
        return {member.wxid: member.name for member in room.members}

    def _query(self, sql: str) -> list[Row]:
        return rows_of(self._commands.call(query("MicroMsg.db", sql), wait_s=_QUERY_WAIT_S))
