"""What a feature puts on the agenda."""

from dataclasses import dataclass
from datetime import date, datetime

from storage.identity import Member


@dataclass(frozen=True, slots=True)
class Stretch:
    """The days that are asked about, in the zone of `ctx.now`."""

    first: date
    last: date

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


Whose = Member | None
"""One member's things, with those that concern everyone in the chat; or, for `None`, all of the chat's."""
