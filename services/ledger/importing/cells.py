"""Amounts, times and ids, as exports write them and as spreadsheets write them back."""

import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, datetime, timedelta, timezone

from chinese.patterns import lazy_pattern
from services.ledger.importing.model import BadBill
from services.ledger.model import MAX_FEN

BEIJING = timezone(timedelta(hours=8))

_AMOUNT = lazy_pattern(
    r"[-+−]?(?:[¥?]|CNY|RMB)? ?[-+−]?"  # A spreadsheet that saves in GBK writes ? for ¥.
    r"(?:(?P<yuan>\d{0,12}|[1-9]\d{0,2}(?:[, ']\d{3}){1,3})(?:\.(?P<fen>\d{1,2})0*)?"
    r"|(?P<yuan_eu>\d{1,12}|[1-9]\d{0,2}(?:[. ]\d{3}){1,3}),(?P<fen_eu>\d{1,2}))"
    r" ?(?:[元¥]|CNY|RMB)?"
)
_TIME = lazy_pattern(
    r"(\d{1,4}) ?[-/.年] ?(\d{1,2}) ?[-/.月] ?(\d{1,4})日?"
    r"(?:[ ,T]*(上午|下午)? ?(?<!\d)(\d{1,2})[:时点](\d{1,2})分?(?::?(\d{1,2}(?:\.\d+)?)秒?)? ?([AP]M|上午|下午)?)?",
    re.IGNORECASE,
)
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_NAMED_MONTH = lazy_pattern(
    rf"(?:(\d\d?)[ -])?({'|'.join(_MONTHS)})[a-z]*\.?(?(1)| (\d\d?)),?[ -](?:20)?(\d\d)\b", re.IGNORECASE
)
_SERIAL = lazy_pattern(r"[3-6]\d{4}(?:[.,]\d+)?")
_SERIAL_ZERO = datetime(1899, 12, 30, tzinfo=BEIJING)
_YEAR_NOT_FIRST = lazy_pattern(r"\d{1,2}[-/.]\d")
_ORDERS = ((0, 1, 2), (2, 0, 1), (2, 1, 0))
"""Where the year, the month and the day may stand."""
_ID = lazy_pattern(r"[\w*-]+")

Order = tuple[int, int, int]


def read_fen(text: str) -> int | None:
    """The whole cell or nothing. A sign is dropped, since another column gives the direction."""
    match = _AMOUNT.fullmatch(unicodedata.normalize("NFKC", text))
    if match is None or not any(match.groups()):
        return None
    whole = re.sub(r"\D", "", match["yuan"] or match["yuan_eu"] or "0")
    fen = int(whole + (match["fen"] or match["fen_eu"] or "").ljust(2, "0"))
    return fen if fen <= MAX_FEN else None


def read_time(text: str, order: Order = _ORDERS[0]) -> datetime | None:
    """In Beijing time, to the nearest second."""
    try:
        at = _parse_time(unicodedata.normalize("NFKC", text), order)
    except (ValueError, OverflowError):
        return None
    if not 2000 <= at.year < 2100:
        return None
    return (at + timedelta(seconds=0.5)).replace(microsecond=0) if at.microsecond else at


def _parse_time(text: str, order: Order) -> datetime:
    if _SERIAL.fullmatch(text):
        return _SERIAL_ZERO + timedelta(days=float(text.replace(",", ".")))
    with suppress(ValueError):
        at = datetime.fromisoformat(text)
        return at.astimezone(BEIJING) if at.tzinfo else at.replace(tzinfo=BEIJING)
    if named := _NAMED_MONTH.match(text):
        text = (
            f"20{named[4]}-{_MONTHS.index(named[2].lower()) + 1}-{named[1] or named[3]}{text[named.end() :]}"
        )
    if (match := _TIME.fullmatch(text)) is None:
        raise ValueError(text)
    year, month, day = (int(match[place + 1]) for place in (_ORDERS[0] if len(match[1]) > 2 else order))
    hour = int(match[5] or 0)
    if half := match[4] or match[8]:
        hour = hour % 12 + (12 if half.upper() in ("PM", "下午") else 0)
    at = datetime(year + 2000 if year < 100 else year, month, day, hour, int(match[6] or 0), tzinfo=BEIJING)
    return at + timedelta(seconds=float(match[7] or 0))


def date_order(times: Iterable[tuple[int, str]], today: date) -> Order:
    """How a file means dates such as 3/4/2026: the one way that makes them all real days, none far ahead."""
    doubtful = {text.split()[0]: line for line, text in times if _YEAR_NOT_FIRST.match(text)}
    latest = today + timedelta(days=366)
    readings = {
        order: [at if (at := read_time(text, order)) and at.date() <= latest else None for text in doubtful]
        for order in _ORDERS
    }
    best = min(_ORDERS, key=lambda order: readings[order].count(None))
    for rival in readings.values():
        if rival.count(None) == readings[best].count(None):
            for (text, line), one, other in zip(doubtful.items(), readings[best], rival, strict=True):
                if one != other:
                    raise BadBill(
                        f"第 {line} 行的日期「{text}」分不清年、月、日。请用原始文件，或把日期改成 2026-03-04 这样"
                    )
    return best


def read_id(text: str) -> str:
    """Empty if a spreadsheet took it for a number and kept only 15 digits, as in 4.2E+27."""
    text = text.lstrip("0")
    is_rounded = len(text) > 15 and text.isdigit() and not text[15:].strip("0")
    return text if _ID.fullmatch(text) and not is_rounded else ""
