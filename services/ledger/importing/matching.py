"""Tells which rows of a bill the ledger already has from an earlier import."""

import re
from collections.abc import Iterable, Iterator
from datetime import datetime, time
from typing import NamedTuple

from services.ledger.importing.cells import BEIJING
from services.ledger.importing.model import Payment

_REAL_ID = 16
"""Characters. Anything shorter was edited, and may stand on many rows."""


class Imported(NamedTuple):
    entry_id: int
    key: str
    id: str
    time: int
    """In Unix seconds."""
    summary: str
    """As the export had it, whatever the member has made of it since."""
    status: str
    hidden: bool


class Earlier:
    """The rows of earlier imports. Each stands for one row of the bill, so that two equal coffees stay two."""

    def __init__(self, rows: Iterable[Imported]) -> None:
        self._rows: dict[str, dict[str, list[Imported]]] = {}
        for row in rows:
            self._rows.setdefault(row.key, {}).setdefault(row.id, []).append(row)

    def claim(self, payment: Payment) -> Imported | None:
        by_id = self._rows.get(payment.key, {})
        if payment.void:  # Without its id, an abandoned order looks just like the one paid a moment later.
            ids = [payment.id] if len(payment.id) >= _REAL_ID else []
        else:
            ids = [payment.id, ""] if payment.id else list(by_id)
        for known_id in ids:
            rows = by_id.get(known_id, [])
            for place, row in enumerate(rows):
                if _same_moment(row.time, int(payment.at.timestamp())) and _same_party(row, payment):
                    del rows[place]
                    if not rows:
                        del by_id[known_id]
                    return row
        return None


def _same_moment(one: int, other: int) -> bool:
    """Within one day. A spreadsheet may have dropped the seconds of either, or its whole time of day."""
    early, late = sorted((one, other))
    if early in (late, late - late % 60):
        return True
    return datetime.fromtimestamp(early, BEIJING).time() == time.min


def _same_party(row: Imported, payment: Payment) -> bool:
    """A real id settles it, since friends change their nicknames between two exports."""
    if row.summary == payment.summary or (row.id == payment.id and len(row.id) >= _REAL_ID):
        return True
    return plain_name(row.summary) == plain_name(payment.summary)


def plain_name(name: str) -> str:
    """What is left of a name after a spreadsheet has saved it in GBK, or taken it for a number."""
    return "".join(re.findall("[\u4e00-\u9fa5a-df-z]", name.lower()))


def without_repeats(payments: Iterable[Payment]) -> Iterator[Payment]:
    """Where two exports were pasted into one file, a row may stand twice under its real id."""
    seen: dict[str, Payment] = {}
    for payment in payments:
        first = seen.setdefault(payment.id, payment) if len(payment.id) >= _REAL_ID else payment
        if first is payment or _content(first) != _content(payment):
            yield payment


def _content(payment: Payment) -> tuple[object, ...]:
    return payment.at, payment.type, payment.fen, payment.summary, payment.detail
