"""A sentence about shifts, cut into people, days, shifts and hours, with the words that lie between."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date
from typing import Any, Literal, NamedTuple

from chinese import NUMBER, Day, Instant, Repeat, find_times, fold
from function_calls.features.clock.shifts.days import (
    WEEK,
    WEEKDAY,
    WHICH_WEEK,
    in_order,
    monday_of,
    span_of,
    weekdays_in,
)
from function_calls.features.clock.shifts.hours import BREAK, COMMON_SHIFT, HOURS
from function_calls.understanding.utterance import Utterance

Sort = Literal["who", "days", "weekly", "since", "shift", "rest", "hours", "break"]
SIGNS: dict[Sort, str] = {
    "who": "W",
    "days": "D",
    "weekly": "K",
    "since": "F",
    "shift": "S",
    "rest": "R",
    "hours": "H",
    "break": "B",
}
"""The letter that stands for each sort of piece in `Pieces.frame`."""
LONGEST = 200
_MOST_DAYS = 370
_TAKEN = "\0"
_DAY = rf"{WEEKDAY}(?![点:十号月个]|起[上排])"
_WEEKDAYS = (
    rf"(?P<every>(?:每逢?|逢)个?)?(?P<which>(?<![都改是班]){WHICH_WEEK}|[这本下]个?)?"
    rf"(?P<list>{WEEK}(?:{_DAY}|[1-7](?![\d点:-]))(?:[、和跟到至~-]?{WEEK}{_DAY}|[、到至~-]?{_DAY})*)"
    rf"(?:[早晚]上(?!{NUMBER}))?"
)
_BARE_WEEKDAYS = (
    r"(?<![十月])(?=[一二三四五六]{3}|[一二三四五六]{2}[上\0])一?二?三?四?五?六?日?(?![点十号月])"
)
_SURNAMES = "王李张刘陈杨黄赵吴周徐孙马朱胡郭何林罗高郑梁谢宋唐许韩邓冯曹彭曾肖田董潘袁蔡蒋余杜叶程魏苏吕丁卢姚沈钟姜崔谭陆范汪廖"
_WORDS = (
    "你上排的和跟与同以从改调换替顶代帮给把都也就还固平每休歇是不这那在有什啥哪几下转值安两俩对互说要想恢"
)
_LETTER = rf"[^\W\d{_WORDS}]"
_NAME = rf"[老小阿](?![板师公婆时])[一-鿿]|[{_SURNAMES}](?:师傅|{_LETTER}(?:(?![{_SURNAMES}]{_LETTER}){_LETTER})?)"
_SELF = "我自己|本人|[我俺](?![们的]?[爸妈哥姐弟妹儿女老闺们想看问忘])|大家|所有人|全员|全体"
_OWN_SHIFT = (
    r"(?:(?<=[排上值转个叫把除掉增加建置改成为到次\0 ,:])|^)(?!正常|默认|固定|常用|都?[哪啥谁]|都?什么|[各每]|都?当班)"
    r"[^\W\d排上值转个叫把除掉增加建置改成为到次的换调顶代替下对有当歇设取消删和跟了清空][^\W\d排上的换调个下了]{0,2}班(?![次表车])"
)


class Piece(NamedTuple):
    sort: Sort
    start: int
    end: int
    words: str
    value: Any = None
    """Dates, weekdays, a first day, or the match of hours or of a break."""
    is_sure: bool = True
    """If not, it only has the form of a name."""


@dataclass
class Pieces:
    u: Utterance
    items: list[Piece] = field(default_factory=list)
    is_whole: bool = True
    """No time in it was left unread."""

    def __post_init__(self) -> None:
        u = self.u
        self._rest = _TAKEN * u.start + u.folded[u.start : u.end]
        self._take_members()
        for match in self._matches(BREAK):
            self._take("break", *match.span(), match)
        self._take_shifts(COMMON_SHIFT)
        self._take_weekdays()
        for match in self._matches(HOURS):
            self._take("hours", *match.span(), match)
        for match in self._matches("休息日"):
            self._take("rest", *match.span())
        self._take_days()
        self._take_shifts(r"(?<=[\0 ])[早中晚夜白](?=[ ,;、\0]|$)")
        for match in self._matches(
            "[排轮]休息?|歇(?:班|一天|着|(?=[,吧]|$))|(?<![调午退双单补年])休(?![假学市诊馆])息?"
        ):
            self._take("rest", *match.span())
        for match in self._matches(_SELF):
            self._take("who", *match.span())
        for match in self._matches(_NAME):
            self._take("who", *match.span(), is_sure=False)
        self._take_shifts(_OWN_SHIFT, is_sure=False)
        if u.folded[: u.start].endswith("给我") and not self.of("who") and "排" in u.folded:
            self.items.append(Piece("who", u.start - 1, u.start, "我"))
        self.is_whole &= not re.search(r"\d|[一二三四五六七八九十]{2}|半天", self._rest)
        self.items.sort(key=lambda piece: piece.start)
        self.frame = self._frame()
        """The request with a capital letter for each piece: 给W 排S H."""

    def of(self, *sorts: Sort) -> list[Piece]:
        return [piece for piece in self.items if piece.sort in sorts]

    @property
    def since(self) -> dict[str, str]:
        """The argument for the first day, if one is said."""
        said = self.of("since")
        return {"since": str(said[0].value)} if said else {}

    def before(self, piece: Piece) -> str:
        """The words between it and the piece before."""
        return self._rest[: piece.start].rpartition(_TAKEN)[2]

    def _frame(self) -> str:
        letters = list(self._rest)
        for piece in self.items:
            letters[piece.start] = SIGNS[piece.sort]
        return "".join(letters).replace(_TAKEN, "")

    def _matches(self, pattern: str) -> Iterator[re.Match[str]]:
        return re.finditer(pattern, self._rest)

    def _take(self, sort: Sort, start: int, end: int, value: object = None, *, is_sure: bool = True) -> None:
        self.items.append(Piece(sort, start, end, self.u.text[start:end], value, is_sure))
        self._rest = self._rest[:start] + _TAKEN * (end - start) + self._rest[end:]

    def _take_members(self) -> None:
        for _, span in self.u.mentions:
            if span and span[1] <= len(self._rest):
                self._take("who", *span)
        for name in sorted(map(fold, self.u.known_names()), key=len, reverse=True):
            if len(name) > 1 and name in self._rest and not re.fullmatch(f"{COMMON_SHIFT}|[今明后]天", name):
                for match in self._matches(f"@?{re.escape(name)}"):
                    self._take("who", *match.span())
        for match in self._matches(r"@[^\s\0,]+(?= )"):
            self._take("who", *match.span())

    def _take_shifts(self, pattern: str, *, is_sure: bool = True) -> None:
        for match in self._matches(pattern):
            self._take("shift", *match.span(), is_sure=is_sure)

    def _take_weekdays(self) -> None:
        today = earliest = self.u.now.date()
        whole = re.search(f"({WHICH_WEEK}){WEEK}(?![一二三四五六日天末起]|开始)", self._rest)
        week = whole[1] if whole else ""  # The 周三 of 下周早班周三休 is next week's.
        is_standing = re.search("以后|往后|今后|固定|平[时常]|长期|休息日", self._rest)
        for match in self._matches(_WEEKDAYS):
            if re.match(f"[到至]{WHICH_WEEK}", self._rest[match.end() :]) or re.search(
                "[到至]$", self._rest[: match.start()] if match["which"] else ""
            ):
                continue  # A range across weeks is the time grammar's.
            weekdays, week = weekdays_in(match["list"]), match["which"] or week
            is_first_day = re.match("起|开始", self._rest[match.end() :])
            goes_on = bool(self.of("weekly"))
            if match["every"] or ((is_standing or goes_on) and not match["which"] and not is_first_day):
                self._take("weekly", *match.span(), weekdays)
            else:
                days = in_order(weekdays, monday_of(week, today) if week else earliest)
                earliest = days[0] if len(days) > 2 else earliest  # The rest of the same week may follow.
                self._take_dates(*match.span(), days)
        for match in self._matches(_BARE_WEEKDAYS):
            if week:
                self._take_dates(*match.span(), in_order(weekdays_in(match[0]), monday_of(week, today)))
            else:
                self._take("weekly", *match.span(), weekdays_in(match[0]))

    def _take_days(self) -> None:
        u = self.u
        timeless = re.sub("以后|往后|今后|平[时常]|现在", "__", self._rest.replace(_TAKEN, "_"))
        times = find_times(timeless, u.now, "future", workdays=u.workdays)
        # Only the words around it, which are masked by now, show that 3.18 is a day.
        in_digits = (t for t in u.times if isinstance(t.value, Day) and timeless[slice(*t.span)] == t.text)
        unseen = [
            t for t in in_digits if all(o.span[1] <= t.span[0] or t.span[1] <= o.span[0] for o in times)
        ]
        for found in (*times, *unseen):
            start, end = found.span
            if re.fullmatch(".+[天号日] ?[早晚]", found.text):  # The last character is a shift's short form.
                end -= 1
            is_part = isinstance(found.value, Instant) and found.value.hour_said
            if is_part or (re.search("[上下]午", found.text) and "休" in u.folded):
                self.is_whole = False  # A plan is for a whole day.
            elif isinstance(repeat := found.value, Repeat) and repeat.unit in ("day", "week"):
                if repeat.weekdays or repeat.only != "workdays":
                    self._take("weekly", start, end, list(repeat.weekdays or range(7)))
                else:
                    self._take("weekly", start, end, [])
                self.is_whole &= repeat.every == 1 and repeat.only in (None, "workdays")
            elif (span := span_of(found.text, u.now, u.workdays)) and (
                span.last - span.first
            ).days < _MOST_DAYS:
                self._take_dates(start, end, span.days)
            elif not re.fullmatch("[早中晚夜]", found.text):
                self.is_whole = False

    def _take_dates(self, start: int, end: int, days: list[date]) -> None:
        if opening := re.match("起|开始|以后|之后", self._rest[end:]):
            self._take("since", start, end + opening.end(), days[0])
        else:
            self._take("days", start, end, days)
