"""A week's plan as it is copied from a spreadsheet or typed: a row for each member, or one for each day."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from typing import NamedTuple

from chinese import Workdays, fold
from function_calls.features.clock.shifts.days import (
    WEEK,
    WEEKDAY,
    WHICH_WEEK,
    monday_of,
    span_of,
    weekdays_in,
)
from function_calls.features.clock.shifts.hours import COMMON_SHIFT

REST = "休息?|[轮排公]休|歇|off|[/x×]"
_SHORT = "[早中晚夜白休]"
_PLAN = f"{COMMON_SHIFT}|{REST}|{_SHORT}|[a-z]|\\w{{1,4}}班"
_DATE = r"(?:\d{4}[-/.年])?\d{1,2}[-/.月]\d{1,2}[日号]?|\d{1,2}[日号]"
_WEEKDAY = f"(?:{WHICH_WEEK})?{WEEK}(?:{WEEKDAY}|[1-7])|[一二三四五六日]"
_DAY = rf"(?:(?P<date>{_DATE}) ?)?\(?(?P<weekday>{_WEEKDAY})?\)?(?: ?\(?(?P<late>{_DATE})\)?)?"
_CORNER = r"(?:姓名|名字|员工|人员|成员|日期|星期|班次|时间|[/\\])*"
_ASIDE = "序号|编号|工号|部门|岗位|职位|电话|备注|合计|工时|天数|休息天数"
_BLANK = ("", "-", "—", "无")
_FRIDAY = 4
EXAMPLE = "比如：\n下周排班\n张三 早 早 晚 晚 休 早 休\n李四 晚 晚 早 早 早 休 休"


class Unreadable(ValueError):
    """Its text tells the member what is wrong."""


class Cell(NamedTuple):
    who: str
    day: date
    plan: str


def is_table(text: str) -> bool:
    """Some row is a name and its shifts, or, under a title, a day and who works it."""
    lines = [line for line in fold(text).splitlines() if line.strip()]
    if len(lines) < 2 or not re.search(_SHORT + "|班", text):
        return False
    rows = [_spread(_cells(line)) for line in lines[:12]]
    plans = [sum(bool(re.fullmatch(_PLAN, cell)) for cell in row) for row in rows]
    days = [sum(map(_is_day, row)) for row in rows]
    if re.search("排.{0,6}班|班表", lines[0]) and not re.search("提醒|通知|任务|记录|[日周]报", lines[0]):
        return max(plans[1:]) >= 2 or (max(days[1:]) > 0 and max(plans) > 0)
    is_ours = re.search("[早中晚夜白]班|休", text)
    return bool(is_ours) and (max(plans) >= 5 or (sum(days) >= 3 and sum(plans) >= 3))


@dataclass
class Table:
    now: datetime
    workdays: Workdays
    monday: date = date.min
    is_dated: bool = False
    """If it does not say which week it is for, days that have passed are left alone."""
    remarks: list[str] = field(default_factory=list)
    """Closing lines that are no part of the table."""

    def read(self, text: str) -> list[Cell]:
        lines = [line for line in fold(text).splitlines() if line.strip()]
        self._settle_the_week(lines.pop(0) if lines and _is_title(lines[0]) else "")
        while lines and _is_remark(lines[-1]):
            self.remarks.insert(0, lines.pop().strip())
        rows = list(_without_asides([_cells(line) for line in lines]))
        by_day = sum(_is_day(row[0]) for row in rows if sum(map(_is_day, row)) < 3)
        cells = list(self._by_day(rows) if by_day else self._by_member(rows))
        seen: dict[tuple[str, date], str] = {}
        for who, day, plan in cells:
            if seen.setdefault((who, day), plan) != plan:
                raise Unreadable(f"{who}在{day.month}月{day.day}日排了两次")
        return [cell for cell in cells if self.is_dated or cell.day >= self.now.date()]

    def _settle_the_week(self, title: str) -> None:
        today = self.now.date()
        which, first = re.search(f"({WHICH_WEEK}){WEEK}", title), re.search(_DATE, title)
        self.is_dated = bool(which or first)
        self.monday = monday_of(which[1] if which else "下" * (today.weekday() >= _FRIDAY), today)
        if first:
            self.monday = self._date(first[0])

    def _date(self, words: str) -> date:
        today = self.now.date()
        if re.fullmatch(r"\d+[日号]", words):  # A table of this week holds days that have just passed.
            near = (today + timedelta(ahead) for ahead in range(-6, 56))
            day = next((day for day in near if day.day == int(words[:-1])), None)
        else:
            span = span_of(re.sub(r"^(\d\d?)[-/.](\d+)\D?$", r"\1月\2日", words), self.now, self.workdays)
            day = span.first if span else None
        if day is None:
            raise Unreadable(f"没有「{words}」这一天")
        return day

    def _day(self, cell: str) -> date:
        match = re.fullmatch(_DAY, cell)
        if match is None or not _is_day(cell):
            raise Unreadable(f"看不出「{cell[:20]}」是哪一天")
        weekday = weekdays_in(match["weekday"] or "")
        if written := match["date"] or match["late"]:
            self.is_dated, day = True, self._date(written)
            if weekday and weekday != [day.weekday()]:
                raise Unreadable(f"「{cell}」的日期和星期对不上")
            return day
        if which := re.match(WHICH_WEEK, cell):
            self.is_dated, self.monday = True, monday_of(which[0], self.now.date())
        return self.monday + timedelta((weekday[0] - self.monday.weekday()) % 7)

    def _by_member(self, rows: list[list[str]]) -> Iterator[Cell]:
        """Or by shift, with the members in the cells."""
        days = [self.monday + timedelta(ahead) for ahead in range(7)]
        has_heads = False
        for row in rows:
            heads = [cell for cell in row if not re.fullmatch(_CORNER, cell)]
            if len(heads) > 1 and all(map(_is_day, heads)):
                # Of a row of dates and one of weekdays, the dates count.
                if not (has_heads and len(heads) == len(days) and all(map(_is_weekday, heads))):
                    days, has_heads = [self._day(cell) for cell in heads], True
                continue
            head, *cells = _spread(row)
            if not has_heads and any(map(_is_day, cells)):
                yield from self._in_pairs(head, cells)
                continue
            while len(cells) > len(days) and not cells[-1]:
                cells.pop()
            if len(cells) != len(days) and not (row is rows[-1] and "" in row and len(cells) < len(days)):
                raise Unreadable(f"「{head[:20]}」这一行有{len(cells)}格，应该是{len(days)}天")
            for day, cell in zip(days, cells, strict=False):
                yield from _crossed(head, day, cell)

    def _in_pairs(self, who: str, cells: list[str]) -> Iterator[Cell]:
        """张三 周一早 周二 周三 晚."""
        days: list[date] = []
        for cell in filter(None, cells):
            if _is_day(cell):
                days.append(self._day(cell))
            elif not days:
                raise Unreadable(f"看不出{who}的「{cell[:20]}」是哪一天的")
            else:
                yield from (Cell(who, day, cell) for day in days)
                days = []
        if days:
            raise Unreadable(f"{who}这一行最后一天没写班次")

    def _by_day(self, rows: list[list[str]]) -> Iterator[Cell]:
        """Under a row of members or of shifts; or with no such row, as in 周一 早班 张三 李四 晚班 王五."""
        heads = (
            [] if _is_day(rows[0][0]) else [cell for cell in rows.pop(0) if not re.fullmatch(_CORNER, cell)]
        )
        for first, *cells in rows:
            if cells and _is_day(cells[0]):
                first += cells.pop(0)
            day = self._day(first)
            if not heads:
                yield from _listed(first, day, cells)
                continue
            if any(cells[len(heads) :]) or (len(cells) < len(heads) and "" not in cells):
                raise Unreadable(f"「{first}」这一行有{len(cells)}格，表头有{len(heads)}格")
            for head, cell in zip(heads, cells, strict=False):
                yield from _crossed(head, day, cell)


def _crossed(head: str, day: date, cell: str) -> Iterator[Cell]:
    if cell in _BLANK:
        return
    if not re.fullmatch(_PLAN, head):
        yield Cell(head, day, cell)
    elif not re.fullmatch(REST, cell):
        yield from (Cell(who, day, head) for who in re.split("[、,/ +]+", cell))


def _listed(label: str, day: date, cells: list[str]) -> Iterator[Cell]:
    glued = rf"({COMMON_SHIFT}|休息?$|^休息?)"
    words = [
        word for cell in cells for part in re.split("[、 ]", cell) for word in re.split(glued, part) if word
    ]
    if words and not re.fullmatch(_PLAN, words[0]):
        words.reverse()  # Each shift follows its members.
    plan = ""
    for word in words:
        if re.fullmatch(_PLAN, word):
            plan = word
        elif plan:
            yield Cell(word, day, plan)
        else:
            raise Unreadable(f"「{label}」这一行看不出{word[:20]}上什么班")


def _cells(line: str) -> list[str]:
    """Tabs, bars and commas keep an empty cell in its place. Spaces cannot."""
    if separator := next((sign for sign in "\t|" if sign in line), "," if " " not in line.strip() else ""):
        cells = [cell.strip() for cell in line.strip("|" if separator == "|" else " ").split(separator)]
        if len(cells) > 1 and ":" not in cells[0]:
            return cells
    line = re.sub(rf"^({WEEK}{WEEKDAY})(?=[^\s(\d])|({WEEK}{WEEKDAY})(?={_SHORT})", r"\1\2 ", line.strip())
    return re.split(r"[\s,;、。]+|(?<!\d):\s*", re.sub(r":\s+", " ", line).strip(",;。:")) or [""]


def _without_asides(rows: list[list[str]]) -> Iterator[list[str]]:
    """A spreadsheet has columns that are no part of the plan."""
    asides: set[int] = set()
    for row in rows:
        asides = asides or {at for at, cell in enumerate(row) if re.fullmatch(_ASIDE, cell)}
        if any(kept := [cell for at, cell in enumerate(row) if at not in asides]):
            yield kept


def _is_remark(line: str) -> bool:
    cells = _spread(_cells(line))
    has_a_plan = any(
        _is_day(cell) or re.fullmatch(_PLAN, cell) or re.search(r"\d-\d", cell) for cell in cells
    )
    return bool(re.match(r"\s*备?注", line)) or (len(cells) < 4 and not has_a_plan)


def _spread(row: list[str]) -> list[str]:
    """早早晚休 and 早/早/晚/休 are a cell for each day."""
    if len(row) == 1 and (glued := re.fullmatch(f"(.+?)({_SHORT}{{7}})", row[0])):
        row = list(glued.groups())
    if len(row) == 2 and re.fullmatch(f"(?:{_SHORT}班?[/-]?){{3,}}", row[1]):
        return [row[0], *re.findall(_SHORT, row[1])]
    return row


def _is_day(cell: str) -> bool:
    return bool(cell.strip("() ") and re.fullmatch(_DAY, cell))


def _is_weekday(cell: str) -> bool:
    return bool(re.fullmatch(f"{WEEK}?{WEEKDAY}", cell))


def _is_title(line: str) -> bool:
    is_named = re.search(f"排班|班表|{WHICH_WEEK}{WEEK}(?!{WEEKDAY})", line)
    return bool(is_named) and sum(map(_is_day, _cells(line))) < 3
