"""Makes one message of the rows that leave together, and words their lateness."""

from collections.abc import Callable, Sequence
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from chinese import say_moment
from storage.identity import EVERYONE
from storage.outbox import Queued

LATE = timedelta(seconds=30)
LATE_AFTER_OUTAGE = timedelta(seconds=3)
"""For a push that fell due while the daemon or the link was down."""
STALE = timedelta(hours=2)
"""A push this late comes in a digest, and no longer rings the whole group."""


def compose(
    rows: Sequence[Queued], now: datetime, up_since: datetime, everyone: Callable[[], Sequence[str]]
) -> tuple[str, str]:
    """The text and the at-list. `everyone` gives the ids that stand for the whole group."""
    stale = [row for row in rows if row.due_at and now - row.due_at >= STALE]
    fresh = [row for row in rows if row not in stale]
    answer_one_message = {row.request_id for row in rows} == {rows[0].request_id} != {None}
    shared = answer_one_message or len({row.at_list for row in rows}) == 1
    lines = [_for_whom(row, shared) + row.text + _lateness(row, now, up_since) for row in fresh]
    if stale:
        lines.append("抱歉，下面的提醒没能按时送到：")
        lines += [
            f"· 原定{_due(row, now)} {_for_whom(row, shared)}{row.text.removeprefix('⏰ ')}" for row in stale
        ]
    ids = [key for row in rows for key in row.at_list.split(",") if key and (key != EVERYONE or row in fresh)]
    if EVERYONE in ids:
        ids = list(everyone())
    return "\n".join(lines), ",".join(dict.fromkeys(ids))


def _for_whom(row: Queued, shared: bool) -> str:
    return "" if shared or not row.addressee else f"［{row.addressee}］"


def _lateness(row: Queued, now: datetime, up_since: datetime) -> str:
    # A link that came up by a clock since put back has had no outage.
    if row.due_at is None or now - row.due_at < (LATE_AFTER_OUTAGE if row.due_at < up_since <= now else LATE):
        return ""
    return f"\n（原定{_due(row, now)}，送晚了）"


def _due(row: Queued, now: datetime) -> str:
    assert row.due_at is not None
    zone = ZoneInfo(row.zone or "UTC")
    return say_moment(row.due_at.astimezone(zone), now.astimezone(zone))
