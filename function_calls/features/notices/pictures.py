"""A picture of a notice, of a chat or of a train ticket, as the text of a notice."""

import re
from collections.abc import Iterator, Sequence
from datetime import date, datetime, timedelta

from chinese import fold, parse_time
from chinese.patterns import lazy_pattern
from chinese.wording import say_full_date
from function_calls.arguments import days_of
from function_calls.features.notices.events import events_in
from function_calls.features.notices.handlers import MAX_NOTICE
from function_calls.senses.sighting import Evidence, Sighting
from function_calls.spec import call
from function_calls.understanding.utterance import Utterance
from services.senses.page import Page

_CLOCK = r"(?<!\d)[0-2]?\d:[0-5]\d"
_HOUR = f"(?:[上中下]午|[早晚]上|凌晨|傍晚)? ?{_CLOCK}"
_DATE = r"(?:20\d\d ?年 ?)?\d\d? ?月 ?\d\d? ?日|20\d\d[-/.]\d\d?[-/.]\d\d?"
_STATUS_BAR = lazy_pattern(rf"(?:中国(?:移动|联通|电信)|[^\u4e00-\u9fff])*{_HOUR}[^\u4e00-\u9fff]*")
_STAMP = lazy_pattern(rf"(?P<day>[今昨前]天|(?:星期|周)[一二三四五六日天]|{_DATE})? ?{_HOUR}")
_AWAITS_ITS_HOUR = lazy_pattern(rf".*:|.{{0,2}}时间|(?:{_DATE})[ (]*(?:(?:星期|周).\)?)?")
_RELATIVE_DAY = lazy_pattern("大后天|[今明后]天|[今明](?=[早晚])")
_DAYS_ON = {"今": 0, "明": 1, "后": 2, "大": 3}
_OLDEST_STAMP = timedelta(days=180)

_RAILWAY = lazy_pattern("[一二]等座|商务座|[硬软无]座|[硬软动]卧|检票|12306|当日当次|车次")
_TRAIN = lazy_pattern(r"(?<![a-z\d])[gdcztksy]\d{1,4}(?![\da-z])")
_STATION = lazy_pattern(r"[\u4e00-\u9fff]{2,7}")
_NO_STATION = lazy_pattern("经停|检票|[订车]单|详情|时刻|历时|小时|车次|[支付车]票|支付|星期|[座卧]$|时间")
_SEAT = lazy_pattern(r"\d\d?车 ?\d{1,3}[a-f]?号?")


def see_notice(u: Utterance, page: Page) -> Sighting | None:
    trip = _trip([fold(row.text) for row in page.rows])
    text = trip or "\n".join(_without_stamps(page.paragraphs, u.now))
    if all(event.is_over(u.now) for event in events_in(text[: 2 * MAX_NOTICE], u.now, u.workdays)):
        return None
    evidence = Evidence.ASKED if "提醒" in u.folded else Evidence.CERTAIN if trip else Evidence.FAIR
    return Sighting(call("notice_read", text=text), evidence)


def _without_stamps(lines: Sequence[str], now: datetime) -> Iterator[str]:
    """A phone's clock and a chat's time stamps date no event. Under a stamp, 明天 counts from its day."""
    written, above = now.date(), ""
    for at, line in enumerate(lines):
        folded = fold(line)
        stamp = _STAMP.fullmatch(folded)
        if stamp and _AWAITS_ITS_HOUR.fullmatch(above):
            yield line
        elif stamp and (day := _day_of(stamp["day"], now)):
            written = day
        elif stamp or at or not _STATUS_BAR.fullmatch(folded):
            yield line if written == now.date() else _dated(line, written)
        above = folded


def _day_of(words: str | None, now: datetime) -> date | None:
    """None for a day that is still to come, as on a poster."""
    if not words:
        return now.date()
    days = days_of(value) if (value := parse_time(words, now, "past")) else None
    return days.first if days and timedelta() <= now.date() - days.first < _OLDEST_STAMP else None


def _dated(line: str, written: date) -> str:
    def in_full(word: re.Match[str]) -> str:
        return say_full_date(written + timedelta(days=_DAYS_ON[word[0][0]]))

    return re.sub("日([早晚])(?!上)", r"日\1上", _RELATIVE_DAY.sub(in_full, line))


def _trip(rows: Sequence[str]) -> str:
    """A ticket scatters one event over its face, among a name and an ID number that no reminder needs."""
    at, train = next(((at, m) for at, row in enumerate(rows) if (m := _TRAIN.search(row))), (0, None))
    # A notice that mentions a train is written in sentences.
    if not train or not _RAILWAY.search("".join(rows)) or re.search("[,。]", rows[at]):
        return ""
    near = [row for row in rows[max(0, at - 2) :] if not re.search("下单|[支购订]票时间|支付时间|开票", row)]
    day = next(filter(None, (re.search(_DATE, row) for row in near)), None)
    leaves = re.search(rf"({_CLOCK}) ?开", "\n".join(near)) or re.search(
        f"({_CLOCK})", "\n".join([rows[at], *(row for row in near if row != rows[0])])
    )
    if not (day and leaves):
        return ""
    around = (rows[n] for n in (at, at + 1, at - 1, at + 2) if 0 <= n < len(rows))
    named = ([name for name in _STATION.findall(row) if not _NO_STATION.search(name)] for row in around)
    route = next(("→".join(n.removesuffix("站") for n in names) for names in named if len(names) == 2), "")
    seat = _SEAT.search("\n".join(near))
    what = "，".join(filter(None, (f"乘{train[0]}次列车", route, seat and seat[0].replace(" ", ""))))
    return f"{day[0].replace(' ', '')} {leaves[1]}{what.upper()}"
