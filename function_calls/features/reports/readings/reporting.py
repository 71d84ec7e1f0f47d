"""生成日报, 团队周报, 谁还没写日报, and their schedules."""

import re
from itertools import product
from typing import Any

from chinese import Instant, Repeat
from function_calls.features.reports.handlers.personal import REPORT_TOPIC
from function_calls.features.reports.readings.words import GROUP, PERIODS, REPORT, SUBMIT
from function_calls.spec import FunctionCall, call
from function_calls.understanding.rules import Rules
from function_calls.understanding.utterance import MENTION, TIME, Cue, Utterance
from function_calls.understanding.words import LOOK, SHOW_ME, is_member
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

_DATE = rf"(?:(?P<date>{TIME})份?的? ?)?"
_VERB = f"(?:{LOOK}|来|生成|写|出|整理|汇总|总结|[做弄整搞发]|导出|输出)"
_MAKE = f"(?:那个|你)?(?:我[想要])?(?:把|[给帮]我)?{_VERB}?(?:一?下|一?[份个篇])?(?:我(?=的))? ?"
_TEAM = "(?:团队|全组|小组|全员|全体|大家|所有人|每个人|部门|我们组|咱们组|组内|本群|全群|群里?)的?"
_POLISH = "(?:ai)?(?:润色(?:润色)?|美化|优化|[写改]得(?:正式|专业|好看|通顺)一?点)(?:一?下)?"
_PLEASE = rf"(?:{SHOW_ME}|(?:[给帮]我)?{_VERB}(?:一?下|出来)|生成|汇总|一下|给我|呢|是什么)?\??"
_DID = "都?在?(?:[做干忙]|完成)[了的]?些?(?:什么|啥|哪些)(?:工作|事情?|活儿?)?了?呢?\\??"
_WHO = rf"(?P<who>{MENTION}|我|[^ ,@\ue000]{{2,20}}?) ?"
_UNWRITTEN = "还?(?:没有?|未)(?:写|交|提交|发)"
_EVERY = rf"(?:以后|定时|设置)? ?(?P<time>{TIME})的?(?:时候)?[, ]*(?:自动|定时|准时)?(?:在群里|[给帮]我)?"
_PUSH = "(?:推送|发送|生成|汇总|发|推)(?:一?[下次份])?(?:给我)?"
_NUDGE = rf"(?:催|提醒|@)(?:一?下|催)? ?{_DATE}{_UNWRITTEN}{REPORT}的(?:人|同学|同事|成员)?(?:赶紧|快点?)?(?:[写交](?:[日周月]报)?)?"


@rules.add
def team(u: Utterance) -> FunctionCall | None:
    match = (
        u.match(rf"{_MAKE}{_DATE}{_TEAM}{REPORT}{_PLEASE}")
        or u.match(rf"{_MAKE}{_TEAM}{_DATE}{REPORT}{_PLEASE}")
        or u.match(rf"{_MAKE}{_DATE}{REPORT}汇总")
        or u.match(rf"把?{_DATE}(?=日){REPORT}汇总一?下")
        or u.match(rf"(?:汇总|收集)一?下?{_DATE}(?=日){REPORT}")
        or u.match(rf"{_MAKE}{GROUP}的?{_DATE}{_TEAM}{REPORT}")
    )
    if match:
        return _report("report_team", u, match)
    who = "(?:都|还)?有?(?:谁|哪些人|哪几?[个位]人?)"
    match = (
        u.match(rf"(?:{LOOK})?{_DATE}{who}的?{_UNWRITTEN}{REPORT}呢?\??")
        or u.match(rf"{who}{_DATE}{_UNWRITTEN}{REPORT}呢?\??")
        or u.match(rf"{_DATE}{who}的?{REPORT}{_UNWRITTEN}呢?\??")
        or u.match(rf"{who}{_UNWRITTEN}{_DATE}{REPORT}呢?\??")
        or u.match(rf"{_DATE}{REPORT}(?:{who}{_UNWRITTEN}|还差谁)呢?\??")
        or u.match(rf"{_DATE}(?:大家的?)?{REPORT}(?:都[写交]了[吗没]|都?[写交]齐了[吗没]|提交情况)\??")
    )
    if match:
        return _report("report_missing", u, match)
    match = u.match(_NUDGE) or u.match(rf"催(?:一?下|催)?(?:大家)?[写交]?{_DATE}{REPORT}")
    return _report("report_missing", u, match, nudge=True) if match else None


@rules.add
def personal(u: Utterance) -> FunctionCall | None:
    mine = rf"(?:我的?)?(?:在{GROUP}的?)?{_DATE}(?:我的|的)?"
    if match := u.match(rf"(?:根据我?的?记录)?{_MAKE}{mine}{REPORT}{_PLEASE}"):
        return _report("report_build", u, match)
    if match := u.match(rf"{_MAKE}(?:我的?)?(?P<date>[上本]个?(?P<period>[周月]))报"):
        return _report("report_build", u, match)
    if match := u.match(rf"把{mine}{REPORT}(?:帮我|给我)?(?:整理|出|写了)"):
        return _report("report_build", u, match)
    match = u.match(rf"(?:总结|汇总|整理)一?下?我?的?(?P<date>{TIME})我?的?工作") or u.match(
        rf"{_MAKE}(?:我的?)?(?P<date>{TIME})的?工作(?:总结|汇报|整理)(?:一?下)?"
    )
    if match:
        return _report("report_build", u, match)
    match = u.match(rf"(?:生成并)?{_POLISH} ?{mine}{REPORT}") or u.match(
        rf"{_MAKE}{mine}{REPORT}[, ]*(?:并且?|然后|再|帮我|给我)?{_POLISH}"
    )
    if match:
        return _report("report_polish", u, match)
    if u.match(rf"(?:再|帮我)?{_POLISH}"):
        topic = u.latest_topic(REPORT_TOPIC)
        if topic or (u.match("润色.*") and not u.message.quote):
            return call("report_polish", **(topic.data if topic else {}))
    return None


@rules.add
def someones(u: Utterance) -> FunctionCall | None:
    """看下李四的日报, 李四写日报了吗, 大家今天都干了啥."""
    if not re.search("[日周月][报志]|什么|啥|哪些", u.folded):
        return None
    shown, written = f"{REPORT}{_PLEASE}", rf"(?=.*[写交])[写交]?{REPORT}[写交]?了?(?:[吗么]|没有?)\??"
    # Without a date comes first, since the 四日 of 李四日报 reads as one.
    for whose, asked in product(
        (f"{_WHO}的?", f"{_WHO}的?{_DATE}", f"{_DATE}{_WHO}的?"), (shown, written, _DID)
    ):
        if (match := u.match(_MAKE + whose + asked)) is None:
            continue
        who = u.said(match, "who")
        if re.fullmatch(_TEAM, who) and match.groupdict().get("date"):
            return _report("report_team", u, match)
        if who == "我" and asked == written:
            return _report("report_build", u, match)
        if is_member(u, who) or (re.fullmatch("[老小阿].", who) and asked != _DID):
            return _report("report_build", u, match, who=who)
    return None


@rules.add
def submit(u: Utterance) -> FunctionCall | None:
    ours = rf"(?:我的?)?{_DATE}{REPORT}"
    match = (
        u.match(rf"把?{ours} ?{SUBMIT}[到给至] ?{GROUP}")
        or u.match(rf"{SUBMIT}{ours} ?[到给至] ?{GROUP}")
        or u.match(rf"提交{ours}")
        or u.match(rf"提交[到给至] ?{GROUP}")
    )
    return _report("report_submit", u, match) if match else None


@rules.add
def schedule(u: Utterance) -> FunctionCall | None:
    forms = (
        ("team", rf"{_PUSH}{_DATE}{_TEAM}{REPORT}(?:汇总)?(?:到群里)?"),
        ("team", rf"把{_DATE}{_TEAM}{REPORT}(?:推送|发)(?:到群里|出来|一下)?"),
        ("team", rf"{_PUSH}{_DATE}{REPORT}汇总"),
        ("team", rf"汇总一?下?{_DATE}{REPORT}"),
        ("own", rf"(?:推送|生成|发(?=我的))(?:给我)?(?:我的?)?{_DATE}{REPORT}"),
        ("nudge", _NUDGE),
        ("nudge", rf"催(?:一?下|交)?{_DATE}{REPORT}"),
        ("missing", rf"(?:{_PUSH}|看看|查一?下){_DATE}谁{_UNWRITTEN}{REPORT}"),
    )
    if not re.search("[日周月]报", u.folded):
        return None
    for what, form in forms:
        if match := u.match(f"(?:设置)?定时{form}"):
            return _report("report_schedule", u, match, what=what)
        if match := u.match(_EVERY + form):
            [time, *_] = u.times_in(*match.span("time"))
            if isinstance(time.value, Repeat) or (isinstance(time.value, Instant) and time.value.at > u.now):
                return _report("report_schedule", u, match, what=what, time_spec=u.said(match, "time"))
    return None


@rules.add
def unschedule(u: Utterance) -> FunctionCall | None:
    """A schedule is a reminder, found by the words of its label."""
    stop = "(?:取消|关闭|关掉|停止|停掉|不要再?|不用再?|别再?)(?:定时)?"
    if match := u.match(rf"{stop}催(?:{_UNWRITTEN}|交)?{REPORT}(?:的人)?了?"):
        return call("reminder_delete", keyword=f"{match['period']}报的人")
    match = u.match(rf"{stop}(?:推送|发){_TEAM}{REPORT}了?") or u.match(rf"{stop}{_TEAM}{REPORT}")
    return call("reminder_delete", keyword=f"团队{match['period']}报") if match else None


def _report(name: str, u: Utterance, match: re.Match[str], **arguments: Any) -> FunctionCall | None:
    groups = match.groupdict()
    if groups.get("date") and any(isinstance(t.value, Repeat) for t in u.times_in(*match.span("date"))):
        return None
    said = {key: u.said(match, key) for key in ("date", "group") if groups.get(key)}
    # With no report named, the span is its period: 这周的工作.
    unit = groups.get("period") or said.get("date", "")[-1:].replace("期", "周")
    return call(name, period=PERIODS.get(unit, Period.DAY).value, **said, **arguments)
