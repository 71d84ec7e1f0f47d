"""The statutory holidays themselves, without the days that are bridged around them."""

from datetime import date
from functools import cache

from chinese.calendars import DAY, lunar_day, solar_term

_THIRTEEN_SINCE = 2025


@cache
def legal_holidays(year: int) -> frozenset[date]:
    """除夕 and 2 May were added in 2025."""
    spring = lunar_day(year, 1, 1)
    assert spring is not None
    days = [
        *(date(year, month, day) for month, day in ((1, 1), (5, 1), (10, 1), (10, 2), (10, 3))),
        *(spring, spring + DAY, spring + 2 * DAY),
        *(solar_term(year, "清明"), lunar_day(year, 5, 5), lunar_day(year, 8, 15)),
        *((spring - DAY, date(year, 5, 2)) if year >= _THIRTEEN_SINCE else ()),
    ]
    return frozenset(filter(None, days))
