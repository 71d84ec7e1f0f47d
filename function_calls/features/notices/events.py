"""Which of a notice's times are events or deadlines, and when they are."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime, time, timedelta

from chinese import Day, DayRange, Instant, TimeExpression, Workdays, fold, parse_number, parse_time
from chinese.calendars import DAY
from chinese.patterns import lazy_pattern
from chinese.wording import WEEKDAY_NAMES, say_full_date
from function_calls.arguments import days_of
from function_calls.features.notices.clauses import SPAN, Clause, clauses_of
from function_calls.features.notices.texts import text_for

_LATELY = timedelta(days=60)
"""A date without a year that lies so little way back is bygone, and not next year's."""
_ONE_OCCASION = timedelta(hours=2)

_NEXT_WEEK = "下周"
_SIGNER = lazy_pattern(r"(?:.*[部处室局会组园校学院司心业办科站队东师]|(?:发布|通知)?日期:?)?")
_ISSUER = lazy_pattern("(?:[部处室局组园校院司办科]|[委工]会|中心|物业|[小中大]学)$")
_WITH_MONTH = lazy_pattern(r"月|\d[./-]\d")
_ENDS_THE_DAY = lazy_pattern("结束|返[校回程园]|回[校园到]|散[会场]|恢复")
_DUE_BEFORE = lazy_pattern("截[止至]|最[晚迟]|[不得]晚于|(?:(?<![延改])期|保留|即日起?)[至到]$")
_DUE_AFTER = lazy_pattern("^[)]?(?:[放下][学班])?(?:[之以]?前(?![往台门厅])|[之以]内)|截止|到期|过期|关闭")
_DAY_OF_MONTH = lazy_pattern(r"[\d一二三四五六七八九十]+[日号](?!内)")
_WEEKDAY = lazy_pattern("(?:周|星期|礼拜)[一二三四五六日天](?!.*[月号])")
_EVE = lazy_pattern("[前头]一?[天晚]")


@dataclass(frozen=True, slots=True)
class Event:
    day: date
    clock: time | None = None
    part: time | None = None
    """In place of a clock, the grammar's hour for a part of the day, such as 下午."""
    is_deadline: bool = False
    text: str = ""

    @property
    def hour(self) -> time | None:
        return self.clock or self.part

    def is_over(self, now: datetime) -> bool:
        return datetime.combine(self.day, self.clock or time.max, now.tzinfo) <= now


def events_in(notice: str, now: datetime, workdays: Workdays) -> list[Event]:
    """In the notice's order, bygone ones too. Words such as 明天 count from the day of its signing."""
    clauses, written = clauses_of(notice, now, workdays), now
    if signed := _signing(clauses, now):
        if now.date() - _LATELY <= signed < now.date():
            written = datetime.combine(signed, time.min, now.tzinfo)
            clauses = clauses_of(notice, written, workdays)
        clauses = clauses[: max((at for at, clause in enumerate(clauses) if clause.time), default=0)]
    found: list[tuple[list[int], Event]] = []
    for at, event, has_own_day in _timed(clauses, written):
        if not has_own_day and found and found[-1][1].day == event.day:
            places, last = found[-1]
            if _is_one_occasion(last, event):
                clock = min(filter(None, (last.clock, event.clock)), default=None)
                found[-1] = ([*places, at], replace(last, clock=clock, part=last.part or event.part))
                continue
            if _ENDS_THE_DAY.search(fold(clauses[at].after)):
                continue
        found.append(([at], event))
    events = (replace(event, text=text_for(clauses, places)) for places, event in found)
    # A bare 今天, as in 今日作业, only dates the notice.
    return [e for e in dict.fromkeys(events) if e.hour or e.is_deadline or e.day != written.date()]


def _signing(clauses: Sequence[Clause], now: datetime) -> date | None:
    """The last of several dates, with nothing beside it but who signed. A future one must follow the signer."""
    dated = [(at, clause.time) for at, clause in enumerate(clauses) if clause.time]
    if len(dated) < 2:
        return None
    at, said = dated[-1]
    last, event = clauses[at], _event(said, now, is_deadline=False)
    if not (event and not event.hour and _WITH_MONTH.search(said.text)):
        return None
    if event.day <= now.date():
        is_signed = all(_SIGNER.fullmatch(fold(words)) for words in (last.before, last.after))
    else:
        is_alone = last.text == said.text and last.sentence != clauses[at - 1].sentence
        is_signed = is_alone and at == len(clauses) - 1 and bool(_ISSUER.search(clauses[at - 1].text))
    return event.day if is_signed else None


def _timed(clauses: Sequence[Clause], written: datetime) -> Iterator[tuple[int, Event, bool]]:
    """Each event with its clause's place, and whether it named its day."""
    day, day_words = written.date(), ""
    for at, clause in enumerate(clauses):
        before, after, previous = fold(clause.before), fold(clause.after), None
        if not day_words and _NEXT_WEEK in before:  # A heading, as in 下周安排.
            day_words = _NEXT_WEEK
        is_deadline = bool(_DUE_BEFORE.search(before) or _DUE_AFTER.search(after))
        for said in (clause.time, *clause.listed) if clause.time else ():
            has_own_day = not isinstance(said.value, Instant) or said.value.day_said
            if has_own_day:
                words = _with_its_month_or_week(fold(said.text), day, day_words)
            else:
                words = say_full_date(day - DAY * bool(_EVE.search(before))) + said.text
            value = parse_time(words, written) if words != fold(said.text) else None
            whole = replace(said, text=words, value=value) if value else said
            if not (event := _event(whole, written, is_deadline=is_deadline)):
                continue
            if previous is None or event.day > previous + DAY:  # Days listed in a row are one span.
                yield at, event, has_own_day
            previous = event.day
            if has_own_day:
                day, day_words = event.day, words


def _with_its_month_or_week(words: str, last: date, last_words: str) -> str:
    """After 5月29日, 26号 is the one nearest to it. After 下周二, so is 周一 or a later weekday."""
    if "月" in last_words and (match := _DAY_OF_MONTH.match(words)):
        near = (last + DAY * step for step in sorted(range(-15, 31), key=abs))
        if day := next((day for day in near if day.day == parse_number(match[0][:-1])), None):
            return say_full_date(day) + words[match.end() :]
    if last_words.startswith("下") and "月" not in last_words and (match := _WEEKDAY.match(words)):
        weekday = WEEKDAY_NAMES.index(match[0][-1].replace("天", "日"))
        return "下" * (last_words == _NEXT_WEEK or weekday >= last.weekday() - 2) + words
    return words


def _event(said: TimeExpression, written: datetime, *, is_deadline: bool) -> Event | None:
    words, value, today = fold(said.text), said.value, written.date()
    if (days := days_of(value)) and days.first - today > 365 * DAY - _LATELY:
        value = parse_time(words, written, "past") or value
    match value:
        case Instant(at=at, hour_said=False):
            return Event(at.date(), part=at.time(), is_deadline=is_deadline)
        case Instant(at=at):
            if is_deadline and at.time() == time.min:  # 24:00 belongs to the day that it ends.
                at -= timedelta(minutes=1)
            return Event(at.date(), at.time(), is_deadline=is_deadline)
        case Day(day=day):
            return Event(day, is_deadline=is_deadline)
        case DayRange(first=first, last=last):
            is_a_term = not SPAN.search(words) or words.startswith("即日") or (is_deadline and first <= today)
            if is_a_term:
                return Event(last, is_deadline=True)
            return Event(first, is_deadline=is_deadline and words.endswith("周末"))
    return None


def _is_one_occasion(first: Event, then: Event) -> bool:
    """An hour fills in the day that was just named, or belongs with an hour close by."""
    if not (first.clock and then.hour):
        return not first.part or not then.hour or (first.part.hour < 12) == (then.hour.hour < 12)
    gap = datetime.combine(first.day, then.hour) - datetime.combine(first.day, first.clock)
    return abs(gap) <= _ONE_OCCASION
