"""Where the bot is muted. Users link repeated sends into such a group to bans, so none is made."""

import math
import time
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Literal

from platforms.onebot.directory import Directory
from platforms.onebot.line import Line
from platforms.onebot.queries import Queries, Query
from platforms.onebot.segments import wire_id

RECHECK_S = 60.0
"""A notice can be missed, so a waiting message has the peer asked this often."""
TRIAL_S = 1800.0
"""A mute that the peer has not confirmed for this long is tested with one send."""

_Cause = Literal["bot", "group", "refusal"]
"""The bot is muted, the whole group is, or a send was refused in words that say so."""


@dataclass(slots=True)
class _Mute:
    ends: dict[_Cause, float] = field(default_factory=dict)
    """In Unix time, as QQ gives it."""
    noticed_at: dict[_Cause, float] = field(default_factory=dict)
    is_admin: bool = False
    ask_at: float = 0
    trial_at: float = 0

    @property
    def left_s(self) -> float:
        ends = [end for cause, end in self.ends.copy().items() if cause != "group" or not self.is_admin]
        return max(0, max(ends, default=0) - time.time())

    def set(self, cause: _Cause, end: float) -> None:
        self.ends[cause] = end
        if end > time.time():
            self.trial_at = time.monotonic() + TRIAL_S

    def learn(self, cause: _Cause, end: float) -> None:
        """The peer may answer from a cache, so a recent notice counts for more."""
        if time.monotonic() >= self.noticed_at.get(cause, -math.inf) + RECHECK_S:
            self.set(cause, end)


class Mutes:
    def __init__(self, directory: Directory, queries: Queries) -> None:
        self._directory = directory
        self._queries = queries
        self._groups: dict[str, _Mute] = {}

    def connected(self) -> None:
        """Whatever happened while the link was down went unnoticed."""
        for mute in list(self._groups.values()):
            mute.ask_at, mute.noticed_at = 0, {}

    def take_notice(self, notice: dict[str, Any]) -> None:
        """A `group_ban` or a `group_admin`. Member 0 is the whole group, whose mute has no duration."""
        member_id = str(notice["user_id"])
        if member_id not in ("0", self._directory.self_id):
            return
        mute = self._mute(str(notice["group_id"]))
        if notice["notice_type"] == "group_admin":
            mute.is_admin = notice["sub_type"] == "set"
            return
        cause: _Cause = "group" if member_id == "0" else "bot"
        mute.noticed_at[cause] = time.monotonic()
        if notice["sub_type"] == "lift_ban":
            mute.ends |= {cause: 0, "refusal": 0}
        else:
            duration = float(notice.get("duration") or 0)
            mute.set(cause, time.time() + duration if duration > 0 else math.inf)

    def before_send(self, line: Line, group_id: str) -> float:
        """The seconds for which nothing may be sent, which may be infinite."""
        mute = self._mute(group_id)
        if not mute.ask_at or (mute.left_s and time.monotonic() >= mute.ask_at):
            self._ask(line, group_id, mute)
        if mute.left_s and time.monotonic() >= mute.trial_at:
            mute.trial_at = time.monotonic() + TRIAL_S
            return 0
        return mute.left_s

    def after_failure(self, line: Line, group_id: str, said_muted: bool) -> float:
        """The same, asked afresh: NapCat reports a muted bot's send only as a timeout."""
        mute = self._mute(group_id)
        self._ask(line, group_id, mute)
        if said_muted and not mute.left_s:
            mute.set("refusal", time.time() + RECHECK_S)
        return mute.left_s

    def after_delivery(self, group_id: str) -> None:
        """A trial got through. A mute noticed meanwhile may have begun after the send, and stays."""
        mute = self._mute(group_id)
        if mute.left_s:
            for cause in list(mute.ends):
                mute.learn(cause, 0)

    def _mute(self, group_id: str) -> _Mute:
        return self._groups.setdefault(group_id, _Mute())

    def _ask(self, line: Line, group_id: str, mute: _Mute) -> None:
        mute.ask_at = time.monotonic() + RECHECK_S
        group = {"group_id": wire_id(group_id), "no_cache": True}
        bot = group | {"user_id": wire_id(self._directory.self_id)}
        self._queries.ask(
            line,
            Query("get_group_member_info", bot, partial(_take_member, mute)),
            Query("get_group_info", group, partial(_take_group, mute)),
        )


def _take_member(mute: _Mute, member: dict[str, Any]) -> None:
    if "role" in member:
        mute.is_admin = member["role"] in ("admin", "owner")
    if isinstance(end := member.get("shut_up_timestamp"), int | float):
        mute.learn("bot", end)


def _take_group(mute: _Mute, group: dict[str, Any]) -> None:
    if isinstance(shut := group.get("group_all_shut"), int):
        mute.learn("group", math.inf if shut else 0)
