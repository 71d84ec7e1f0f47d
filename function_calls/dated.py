"""What a feature puts on the agenda."""

from dataclasses import dataclass
from datetime import date, datetime, time
from typing import Literal

from storage.identity import Member

Part = Literal["", "全天", "上午", "下午"]


@dataclass(frozen=True, slots=True)
class Stretch:
    """The days that are asked about, in the zone of `ctx.now`."""

    first: date
    last: date
    since: time = time.min
    until: time = time.max
    """The hours on the first and the last day. Only what comes many times a day need heed them."""

    def __contains__(self, day: date) -> bool:
        return self.first <= day <= self.last


@dataclass(frozen=True, slots=True)
class Dated:
    when: datetime | date
    """An aware time, or a day for what has no hour."""
    text: str
    """One short line without its time, such as 交报价单（任务 3 截止）."""
    who: str = ""
    """The name of the member whose it is. It is shown when the whole group was asked about."""
    part: Part = ""
    """For a day: how much of it the thing takes up. A birthday takes none."""


Whose = Member | None
"""One member's things, with those that concern everyone in the chat; or, for `None`, all of the chat's."""
