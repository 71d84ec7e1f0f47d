"""Overtime. Most talk of it is grumbling or news, which stores nothing."""

import re
from collections.abc import Sequence

from chinese import Day, Instant, Repeat, TimeExpression, parse_time
from function_calls.arguments import Days, days_of
from function_calls.features.clock.handlers.common import CLOCK_TOPIC
from function_calls.features.clock.handlers.overtime import HOURS_QUESTION
from function_calls.features.clock.readings.hours import LENGTH, hours_said
from function_calls.features.clock.readings.words import if_said, is_about, members, others, said_times
from function_calls.spec import FunctionCall, call
from function_calls.understanding.readings import Heard, Reading
from function_calls.understanding.rules import Rules, after_the_bot_spoke
from function_calls.understanding.utterance import MENTION, TIME, Utterance

rules = Rules()

_OVERTIME = r"加[^,]{0,8}班(?!次)|(?<![a-z])ot(?![a-z])"
_ASKED = "[记报登录填算添]|[写加]上|计入|申请|提交|新增|改[成为]|安排"
_GRUMBLING = "又|还[得要在]|天天|每天|[累烦困]|[唉哎]|死|受不了|呵呵|才|连[续着]"
_WORK_DONE = "完成|[做写改修弄搞干][完好定]|上线了|解决了|处理了|日报|记录[:,]"
_CLAIMED = f"申请|[记报算][一个下上]{{0,2}}加班|加班了?(?:{LENGTH})?,?(?:[帮给]我?)?[记报算](?!.{{0,2}}日报)"
_A_REPORT = Reading([], also="work.record")
"""What was done during overtime belongs in the daily report."""
_CANCELS = "取消|[撤删销抹退清]|[去拿]掉|去了|作废|不算|别.{0,2}算|不[用要]记"
_NEARER_THAN_NEXT = 3
_WHEN = f"(?:{TIME}|[ ,:从到至~-])*"


@rules.add
def plain_overtime(u: Utterance) -> Reading | None:
    if "加班" not in u.folded or u.asks:
        return None
    whose = f"(?:我|给?{MENTION} ?)?"
    if u.match(f"(?:取消|撤销|删除){whose}(?:{TIME})?的?加班(?:记录)?"):
        return _cancelling(u)
    if u.match(
        f"(?:查看?)?(?:(?:{TIME})?(?:我|大家|{MENTION} ?)(?:{TIME})?的加班(?:记录)?|(?:{TIME})?的?加班(?:记录|统计))"
    ):
        return _listing(u)
    if not u.match(f"{whose}{_WHEN}我?(?:申请|登?记)?{_WHEN}加班{_WHEN}(?:{LENGTH})?"):
        return None
    return _logging(u, said_times(u), "")


@rules.overheard(after_the_bot_spoke)
def answer_hours(u: Utterance) -> Reading | None:
    question = u.question
    if question is None or question.expects != HOURS_QUESTION:
        return None
    said = u.match(f"{_WHEN}(?:{LENGTH})?") and hours_said(u, u.times)
    return Reading([question.call.given(**said)], is_grounded=True) if said else None


@rules.hears("overtime.log")
def log(u: Utterance, heard: Heard) -> Reading | None:
    if not is_about(u, _OVERTIME, heard):
        return None
    if re.search(_WORK_DONE, u.folded) and not re.search(_CLAIMED, u.folded):
        return _A_REPORT
    reasons = [time for part in heard.tagged("c") for time in u.times_in(part.start, part.end)]
    times = [time for time in said_times(u) if time not in reasons and not _is_vague(time)]
    if not any(map(_names_a_day, times)):
        times += [time for time in reasons if isinstance(time.value, Day)][:1]  # 8号那天爆单，加了5小时.
    return _logging(u, times, "，".join(heard.words("c")))


@rules.hears("overtime.cancel")
def cancel(u: Utterance, heard: Heard) -> Reading | None:
    if not is_about(u, _OVERTIME):
        return None
    if re.search(f"{_CANCELS}|不", u.folded):
        return _cancelling(u)
    return _A_REPORT if re.search(_WORK_DONE, u.folded) else None


@rules.hears("overtime.list")
def show(u: Utterance, heard: Heard) -> Reading | None:
    return _listing(u) if is_about(u, "加.{0,8}班") else None


def _names_a_day(time: TimeExpression) -> bool:
    return not isinstance(time.value, Instant) or time.value.day_said


def _is_vague(time: TimeExpression) -> bool:
    """These tell the story, and date nothing."""
    return time.text in ("半夜", "凌晨", "下班后", "深夜")


def _logging(u: Utterance, times: Sequence[TimeExpression], note: str) -> Reading | None:
    said, who = hours_said(u, times), others(u, f"{_OVERTIME}|{LENGTH}")
    if said is None or len(who) > 1 or any(isinstance(time.value, Repeat) for time in times):
        return None
    is_asked, has_length = re.search(_ASKED, u.folded), "minutes" in said or {"start", "end"} <= said.keys()
    if not is_asked and (
        re.search(_GRUMBLING, u.shape) or not (has_length or "end" in said or "天" in u.shape)
    ):
        return None
    if not has_length and "end" not in said:
        said.pop("start", None)
    past = {"past": True} if _is_over(u, times) else {}
    overtime = call("clock_overtime", **said, **past, **if_said("who", who), **if_said("note", [note]))
    # That someone works until ten, or that another does, may be only news.
    is_news = not is_asked and (not has_length or (bool(who) and not re.search("[@给帮替]", u.folded)))
    return Reading(
        [overtime],
        lambda: f"记{''.join(who)}{said.get('time_spec', '')}加班",
        is_guess=is_news,
        lacks_a_slot=not has_length and "end" not in said,
        stands_alone=has_length,
    )


def _is_over(u: Utterance, times: Sequence[TimeExpression]) -> bool:
    """Overtime is mostly told afterwards, so on Wednesday a bare 周一 is the one that has been."""
    if re.search("[补忘漏]|加班?了|[干忙做]了|没[报记]", u.folded):
        return True
    if not times or re.search("[要得需想]|打算|准备|计划|安排|预计", u.folded):
        return False
    value, today = parse_time(times[0].text, u.now, "past", workdays=u.workdays), u.now.date()
    days = days_of(value) if value else None
    return days is not None and 0 < (today - days.first).days <= min(today.weekday(), _NEARER_THAN_NEXT)


def _cancelling(u: Utterance) -> Reading | None:
    if len(who := members(u)) > 1:
        return None
    spans, whose = [time.text for time in said_times(u)], call("clock_overtime_cancel", **if_said("who", who))
    calls: list[FunctionCall] = [whose.given(time_spec=span) for span in spans] or [whose]
    return Reading(
        calls,
        lambda: f"取消{''.join(who)}{'、'.join(spans)}的加班",
        is_grounded=bool(u.latest_topic(CLOCK_TOPIC)),
        is_guess=not re.search(_CANCELS, u.folded),
    )


def _listing(u: Utterance) -> Reading:
    everyone = re.search("大家|大伙|全员|所有人|[每各]个?人|谁|哪[些几][人个]|有人|排行|店[里员]", u.folded)
    who = if_said("who", members(u) or ["大家" if everyone else ""])
    # 周六谁加班 looks ahead, unlike most questions about a record.
    is_ahead = everyone and "了" not in u.folded and re.search("谁|哪", u.folded)
    days = [(days_of(time.value) if is_ahead else None) or time for time in said_times(u)[:1]]
    dates = [f"{day.first}到{day.last}" if isinstance(day, Days) else day for day in days]
    return Reading([call("clock_overtime_list", **who, **if_said("date", dates))])
