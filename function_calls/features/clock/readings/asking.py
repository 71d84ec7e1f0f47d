"""Questions about punches. None of them writes."""

import re

from chinese import Day, DayRange, Instant, TimeExpression, parse_time
from function_calls.arguments import days_of
from function_calls.features.clock.readings.words import (
    TODAY,
    if_said,
    is_about,
    kind_named,
    members,
    said_times,
)
from function_calls.spec import FunctionCall, call
from function_calls.understanding.exports import only_talks_of_a_file
from function_calls.understanding.readings import Heard
from function_calls.understanding.rules import Rules
from function_calls.understanding.utterance import Utterance
from function_calls.understanding.words import is_member, times_beside

rules = Rules()

_ATTENDANCE = "[卡签班勤假差岗到来休]|工[时作]|早退|打[了没上]|[干上]了|走的|[缺差]谁|宽限"
_RECORDS = "[卡签勤假]|迟到|早退|工时|几[点天次回个位]|多少|谁"
_ASKS = "[几谁哪啥吗没查看翻拉列]|多少|调[出一]|[发给]我"
_ABOUT = {
    "late": "迟到|[来到]晚|晚[来到]",
    "early": "早退",
    "lacking": "缺.{0,4}卡|漏打?的?卡|缺勤",
    "leave_days": "[请休].{0,5}假|调休",
    "away_days": "出差|外勤",
}
"""The words for each thing that `Totals` counts."""
_EVERYBODY = "大家|全[员店体部组]|所有|每个人|[他她]们|[员伙]工|谁|哪些人|除了"
_TOTALS = "表|统计|汇总|月[报度]|排[行名]"
_COUNTS = "(?:几|多少|哪些?)个?[次天回]|全勤|次数|(?:迟到|早退|假|差)(?:记录|情况)"


@rules.hears("clock.query", "clock.streak", "clock.make_ups_left")
def of_a_member(u: Utterance, heard: Heard) -> FunctionCall | None:
    if (dated := _date(u, heard)) is None:
        return None
    whose = {"who": who} if (who := members(u)) else {}
    if heard.intent == "clock.streak":
        return call("clock_streak", **whose)
    if heard.intent == "clock.make_ups_left":
        return call("clock_query", **{"date": "本月"} | dated, **whose, makeups=True)
    if "调休" in u.folded and not (who or "我" in u.folded):  # Nobody's 调休 is the calendar's.
        return None
    if re.search(f"{_COUNTS}|{_TOTALS}", u.shape):
        return call("clock_query", **dated if u.times else {"date": "本月"}, **whose, **_about(u))
    return call("clock_query", **dated, **whose, **kind_named(u), **_about(u))


@rules.hears("clock.missing", "clock.nudge", "clock.table", "clock.rules")
def of_the_team(u: Utterance, heard: Heard) -> FunctionCall | None:
    if (dated := _date(u, heard)) is None:
        return None
    if heard.intent == "clock.rules":
        return call("clock_rules")
    if heard.intent == "clock.nudge":
        return None if dated else call("clock_missing", **{"kind": "in"} | kind_named(u), nudge=True)
    if heard.intent == "clock.missing":
        is_ours = u.message.chat.is_group or re.search("[卡签班岗]", u.folded)
        return call("clock_missing", **dated, **kind_named(u)) if is_ours else None
    if any(is_member(u, name) for name in members(u)) and not re.search(_EVERYBODY, u.folded):
        return of_a_member(u, heard)
    if about := _about(u):
        return call("clock_table", **about, **dated)
    if re.search(_TOTALS, u.folded):
        return call("clock_table", **dated or if_said("date", ["今天"] if u.times else []))
    return call("clock_query", who=["大家"], **dated)


def _about(u: Utterance) -> dict[str, str]:
    return if_said("only", (name for name, said in _ABOUT.items() if re.search(said, u.folded)))


def _date(u: Utterance, heard: Heard) -> dict[str, str] | None:
    """None if it is no question about attendance on one stretch of days."""
    times, about = times_beside(u, said_times(u), _RECORDS), _about(u).get("only")
    times = times_beside(u, times, _ASKS)
    if (
        len(times) > 1
        and isinstance(times[0].value, DayRange)
        and not any(isinstance(t.value, DayRange) for t in times[1:])
    ):
        times = times[:1]  # 这周我每天几点走的 asks about the week.
    are_days = all(isinstance(time.value, Day | DayRange | Instant) for time in times)
    if len(times) > 1 or not are_days or not is_about(u, _ATTENDANCE, heard) or only_talks_of_a_file(u):
        return None
    if times and about in ("leave_days", "away_days") and (day := _coming(u, times[0])):
        return {"date": day}
    if not times and about == "lacking":  # Nothing is missing until a day is over.
        return {"date": "本月"}
    # Left out, the day is the working one, which after midnight is still yesterday.
    return if_said("date", (time for time in times if not TODAY.fullmatch(time.text)))


def _coming(u: Utterance, time: TimeExpression) -> str:
    """Leave is booked ahead, so the 周五 of 周五谁请假 may be the next one. Empty if it is not."""
    past, future = (
        (value := parse_time(time.text, u.now, prefer, workdays=u.workdays)) and days_of(value)
        for prefer in ("past", "future")
    )
    if not past or not future or past == future or TODAY.fullmatch(time.text):
        return ""
    today = u.now.date()
    ahead, ago = (future.first - today).days, (today - past.first).days
    is_this_week = today.weekday() + ahead < 7
    if not (is_this_week or (ahead < ago and (ago > 7 or "了" not in u.folded))):
        return ""
    if re.fullmatch("(?:周|星期|礼拜).", time.text):  # Kept as words, so that a weekly push moves on.
        return ("这" if is_this_week else "下") + time.text
    return f"{future.first}到{future.last}" if future.first != future.last else str(future.first)
