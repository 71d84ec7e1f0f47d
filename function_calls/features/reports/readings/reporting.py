"""Asking for a report, for who has none, and for either on a schedule."""

import re

from chinese import Day, DayRange, Instant, Repeat, TimeExpression, fold
from function_calls.features.reports.handlers.personal import REPORT_TOPIC
from function_calls.features.reports.readings.words import REMINDING, call_with, days_named, group_named
from function_calls.spec import FunctionCall, call
from function_calls.understanding.readings import Heard
from function_calls.understanding.rules import Rules
from function_calls.understanding.utterance import TIME, TIME_MARK, Cue, Utterance
from function_calls.understanding.words import clause_at, members_named, speaks_of, times_beside
from services.reports import Period

rules = Rules(
    [
        Cue(
            "report",
            "^(?!.*(?:提醒|闹|[叫喊催交发写每]|通知|记得|别忘|推送|告诉)).{0,30}(?:[日周月]报|工作记录)$",
            "past",
        )
    ]
)

_FUNCTIONS = {
    "report.make": "report_build",
    "report.polish": "report_polish",
    "report.team": "report_team",
    "report.missing": "report_missing",
    "report.nudge": "report_missing",
    "report.submit": "report_submit",
}
_LONGEST = 80
_PERIODS = {"日": Period.DAY, "周": Period.WEEK, "月": Period.MONTH}
_REPORT = "(?:工作)?(?P<period>[日周月])(?:报告?|工作总结|总结|志)"
_DATE = rf"(?:(?P<date>{TIME})份?的? ?)?"
_TEAM = "(?:团队|全组|小组|全员|全体|大家|所有人|每个人|部门|我们组|咱们组|组内|本群|全群|群里?)的?"
_UNWRITTEN = "还?(?:没有?|未)(?:写|交|提交|发)"
_EVERY = rf"(?:以后|定时|设置)? ?(?P<time>{TIME})的?(?:时候)?[, ]*(?:自动|定时|准时)?(?:在群里|[给帮]我)?"
_PUSH = "(?:推送|发送|生成|汇总|发|推)(?:一?[下次份])?(?:给我)?"
_SCHEDULED = (
    ("team", rf"(?:{_PUSH}|把){_DATE}{_TEAM}{_REPORT}(?:汇总|推送|发)?(?:到群里|出来|一下)?"),
    ("team", rf"(?=.*汇总){_PUSH}{_DATE}{_REPORT}(?:汇总)?"),
    ("own", rf"(?:推送|生成|发(?=我的))(?:给我)?(?:我的?)?{_DATE}{_REPORT}"),
    (
        "nudge",
        rf"(?:催|提醒|@)(?:一?下|催)? ?{_DATE}{_UNWRITTEN}{_REPORT}的(?:人|同学|同事|成员)?(?:赶紧|快点?)?(?:[写交](?:.报)?)?",
    ),
    ("nudge", rf"催(?:一?下|交)?{_DATE}{_REPORT}"),
    ("missing", rf"(?:{_PUSH}|看看|查一?下){_DATE}谁{_UNWRITTEN}{_REPORT}"),
)


@rules.hears(*_FUNCTIONS)
def report(u: Utterance, heard: Heard) -> FunctionCall | None:
    name, named = _FUNCTIONS[heard.intent], re.search(_REPORT, u.folded)
    is_about_work = named or speaks_of(u, "工作|[做干忙]了|干的活|report", heard, "reports")
    if len(u.text) > _LONGEST or not is_about_work or re.search(REMINDING, u.folded):
        return None
    who = "".join(members_named(u, "报")[:1]) if name == "report_build" else ""
    # The 下周 of 看一下周报 and the 四日 of 李四日报 are no dates.
    times = [
        t for t in u.times if not (named and t.span[1] == named.end("period") and t.text[0] in f"下{who}")
    ]
    if named and not any(isinstance(t.value, Repeat) for t in times):
        # 快十点了 and 明天要查 say why it is wanted.
        times = [t for t in times_beside(u, times, "[报结志]") if not _is_an_aside(u, t)]
    else:
        times = times_beside(u, times, "[活啥汇总看]|工作|什么")
    if len(times) > 1 or any(isinstance(t.value, Repeat) or re.search("[点:]", fold(t.text)) for t in times):
        return None
    if name == "report_build" and not (named or who or speaks_of(u, "总结|汇|整理|report", heard, "reports")):
        return None
    date = times[0].text if times else ""
    # With no report named, the span is its period: 这周的工作.
    period = _PERIODS.get(named["period"] if named else re.sub("星期|礼拜", "周", date)[-1:], Period.DAY)
    group, nudge = group_named(u), heard.intent == "report.nudge"
    return call_with(name, period=period.value, date=date, group=group, who=who, nudge=nudge)


def _is_an_aside(u: Utterance, time: TimeExpression) -> bool:
    is_the_hour_now = re.search("[点:]", fold(time.text)) and u.folded.startswith("了", time.span[1])
    days, clause = days_named(u, time.text, "past"), clause_at(u, time.span[0])
    is_to_come = days and days.first > u.now.date() and isinstance(time.value, Day | DayRange)
    return bool(
        is_the_hour_now or (is_to_come and not re.search("[报结志]", clause) and clause.strip(TIME_MARK))
    )


@rules.add
def polish_it(u: Utterance) -> FunctionCall | None:
    """With no object, it is about the report that was just shown."""
    if not u.match("再?(?:润色(?:润色)?|美化|优化|[写改]得(?:正式|专业|好看|通顺)一?点)(?:一?下)?"):
        return None
    if topic := u.latest_topic(REPORT_TOPIC):
        return call("report_polish", **topic.data)
    return call("report_polish") if "润色" in u.folded and not u.message.quote else None


@rules.add
def schedule(u: Utterance) -> FunctionCall | None:
    if not re.search("[日周月]报", u.folded):
        return None
    for what, form in _SCHEDULED:
        if match := u.match(f"(?:(?:设置)?定时|{_EVERY}){form}"):
            when = u.times[0].value if match["time"] else None
            if not when or isinstance(when, Repeat) or (isinstance(when, Instant) and when.at > u.now):
                said = {"date": u.said(match, "date"), "time_spec": u.said(match, "time")}
                return call_with("report_schedule", period=_PERIODS[match["period"]].value, what=what, **said)
    return None


@rules.add
def unschedule(u: Utterance) -> FunctionCall | None:
    """A schedule is a reminder, found by the words of its label."""
    stop = "(?:取消|关闭|关掉|停止|停掉|不要再?|不用再?|别再?)(?:定时)?"
    if match := u.match(rf"{stop}催(?:{_UNWRITTEN}|交)?{_REPORT}(?:的人)?了?"):
        return call("reminder_delete", keyword=f"{match['period']}报的人")
    match = u.match(rf"{stop}(?:推送|发)?{_TEAM}{_REPORT}了?")
    return call("reminder_delete", keyword=f"团队{match['period']}报") if match else None
