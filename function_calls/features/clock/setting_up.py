"""What a new group is asked about clock-in."""

from function_calls.context import Context
from function_calls.setting_up import LEAD_IN, TAIL, Step, agrees
from function_calls.spec import FunctionCall, call
from function_calls.understanding.utterance import Utterance
from function_calls.understanding.wall_clock import LOOSE_CLOCK, read_clock
from services.attendance.approvals import Approval
from services.attendance.policy import Policy

_HOURS = (
    rf"{LEAD_IN}(?:上下?班(?:时间)?是?)?[ :]*[从朝]?(?P<start>{LOOSE_CLOCK})(?![\d零一二三四五六七八九十])"
    rf"(?:上班?|开[门工始]|到[岗店]|来)?[ ,]*(?:[干做上开]?到|至|[-~—–]+|下班)? ?(?P<end>{LOOSE_CLOCK})"
    rf"(?:下班?|关门|打烊|收工|结束|走)?{TAIL}"
)
WEEKS = {
    "six_days": "单休|[做上]六休一|(?:[每一]周)?(?:休息?[一1]天|上?[六6]天)|只?(?:周[日天]休息?|休周[日天])|周一到周?六(?:上班)?",
    "statutory": "(?:周末)?双休|[做上]五休二|(?:[每一]周)?(?:休息?[两2]天|上?[五5]天)|周(?:末|六周?[日天])都?休息?|周一到周?五(?:上班)?",
}


def _hours(u: Utterance) -> FunctionCall | None:
    if not (match := u.match(_HOURS)):
        return None
    start, end = read_clock(match["start"]), read_clock(match["end"])
    if max(start.hour, end.hour) > 23 or max(start.minute, end.minute) > 59:
        return None
    # 9点到6点 ends in the evening, 2点到10点 starts in the afternoon, and 22点到6点 ends in the morning.
    first = start.hour + 12 * (start.is_bare and 0 < start.hour < 5)
    is_evening = end.is_bare and 0 < end.hour < 12 and first < end.hour + 12 and "次日" not in match["end"]
    return call("clock_setup", start=start.at(first), end=end.at(end.hour + 12 * is_evening))


def _week(u: Utterance) -> FunctionCall | None:
    weeks = (week for week, words in WEEKS.items() if u.match(f"{LEAD_IN}(?:{words}){TAIL}"))
    return next((call("clock_setup", week=week) for week in weeks), None)


def _approval(u: Utterance) -> FunctionCall | None:
    is_wanted = agrees(u) or u.match(
        f"{LEAD_IN}(?:需?要|得|必须|开启?)(?:我来?|管理员|老板)?(?:审批|批准?){TAIL}"
    )
    return call("clock_approval_switch", on=True) if is_wanted else None


STEPS = (
    Step("hours", "clock_setup", "几点上班，几点下班？比如：9点到18点。倒班的可以先跳过，以后再排班", _hours),
    Step("week", "clock_setup", "单休还是双休？轮休的可以先跳过，以后按人排", _week),
    Step(
        "approval", "clock_approval_switch", "请假、补卡和加班要管理员审批吗？回复「要」或「不用」", _approval
    ),
)


def keeps_hours(ctx: Context) -> bool:
    attendance = ctx.services.attendance
    return attendance.policy(ctx.chat).start is not None or bool(attendance.plans.shifts(ctx.chat, ctx.today))


def holds_data(ctx: Context) -> bool:
    attendance = ctx.services.attendance
    is_staffed = attendance.members.of(ctx.chat) or attendance.plans.shifts(ctx.chat, ctx.today)
    has_rules = attendance.policy(ctx.chat) != Policy() or ctx.services.preferences.get(ctx.chat, Approval).on
    return bool(is_staffed or has_rules)
