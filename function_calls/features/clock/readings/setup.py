"""An admin's settings, roster and nudge."""

import re
from collections.abc import Iterator
from typing import Any

from chinese import NUMBER, Day, DayRange, Instant, Repeat, parse_number, whole_minutes
from chinese.patterns import lazy_pattern
from function_calls.spec import FunctionCall, call
from function_calls.understanding.rules import Rules
from function_calls.understanding.utterance import MENTION, TIME, Utterance
from function_calls.understanding.wall_clock import CLOCK, read_clock
from function_calls.understanding.words import LOOK

rules = Rules()

_SET = "(?:设置|设定|设|修改|调整|更改|改)(?:一下)?"
_TO = "(?:(?:设置|设定|设|改|调整|调|定)[为成到在]?|[为是])?[ :]*"
_LEAD = rf"(?:(?:{_SET}|把|本群|我们|咱们|公司|是|以后|考勤规则|考勤(?!时间)|打卡规则|的)[ :]*)*"
_GAP = lazy_pattern(r"[ ,;、。\n]*")
_ON, _OFF = "(?:开启|打开|启用|允许|设置)", "(?:关闭|关掉|停用|取消|禁止|停止)"
_NO_AT = "(?:免|不用|不需要|无需|不)(?:@|艾特|at) ?[你我]?(?:也能|也可以|就能|直接)?"
_BREAK = "午休(?:时间)?"
SINCE = lazy_pattern(
    r"(?:[从自]|(?<![^ ,;]))(?P<since>[^ ,;从自]{1,12}?)(?:起|开始)(?:生效|执行|实行$|算起?)?[ ,;]*"
    r"|追溯[到至](?P<back_to>[^ ,;]{1,12})"
)

_CLAUSES: tuple[tuple[str, dict[str, Any]], ...] = (
    (
        rf"(?:上下班|上班|工作|考勤|打卡|作息)(?:时间)?{_TO}从?(?P<start>{CLOCK}) ?(?:到|至|-+|~|—+)? ?(?P<end>{CLOCK})(?!下班)",
        {},
    ),
    (rf"(?:(?:上下班|上班|工作|考勤)时间)?{_TO}朝(?P<start>{NUMBER})(?P<end>晚{NUMBER})", {}),
    (rf"上班(?:打卡)?(?:时间)?{_TO}(?P<start>{CLOCK})", {}),
    (rf"下班(?:打卡)?(?:时间)?{_TO}(?P<end>{CLOCK})", {}),
    (rf"(?:(?:上下班|工作)?时间{_TO})?(?P<start>{CLOCK}) ?上班", {}),
    (rf"(?P<end>{CLOCK}) ?下班", {}),
    (rf"(?:跨天|换日|日切|跨日)(?:时间|点)?{_TO}(?P<turnover>{CLOCK})", {}),
    (
        rf"(?:迟到|打卡|上班)?的?(?:宽限|弹性|容差|缓冲)(?:时间|期)?{_TO}(?P<grace_minutes>{NUMBER}) ?分钟?",
        {},
    ),
    (rf"(?:允许|可以)(?:迟到|晚到) ?(?P<grace_minutes>{NUMBER}) ?分钟?", {}),
    (rf"(?:迟到|晚到)?(?P<grace_minutes>{NUMBER})分钟以?内?不算迟到", {}),
    (rf"迟到(?P<grace_minutes>{NUMBER})分钟[以之]?内不算", {}),
    (r"(?:取消|不设|关闭)(?:迟到)?宽限期?", {"grace_minutes": 0}),
    (rf"(?:工作制|工作周|工作日|休息制度?)?{_TO}(?:实行)?(?:单休|做六休一)制?", {"week": "six_days"}),
    (
        rf"(?:工作制|工作周|工作日|休息制度?)?{_TO}(?:实行|恢复|按)?(?:双休|法定工作日|法定)制?",
        {"week": "statutory"},
    ),
    (rf"(?:工作制|工作周|工作日|休息制度?)?{_TO}(?:实行)?大小周制?", {"week": "alternating"}),
    (r"[本这]周(?:周?六要?上班|是?(?:小周|单休))", {"saturday_worked": True}),
    (r"[本这]周(?:周?六(?:休息|不上班)|是?(?:大周|双休))", {"saturday_worked": False}),
    (
        rf"(?:每个?月)?(?:最多|可以|允许|可)*补卡(?:次数|上限|额度)?{_TO}(?:每个?月)?(?:最多|限)? ?(?P<makeup_quota>{NUMBER}) ?(?:次|$)",
        {},
    ),
    (rf"每个?月(?:最多|限|只?能|可以)*补?(?P<makeup_quota>{NUMBER})次卡?", {}),
    (rf"补卡(?:期限|时限|窗口|天数|范围|限)?{_TO}(?P<makeup_days>{NUMBER}) ?天以?内?", {}),
    (rf"{_OFF}(?:{_NO_AT}打卡|打卡{_NO_AT})|打卡(?:必须|需要|要)(?:@|艾特)[你我]?", {"overhears": False}),
    (rf"{_ON}?(?:{_NO_AT}打卡|打卡{_NO_AT})了?", {"overhears": True}),
    (rf"{_BREAK}{_TO}从?(?P<break_start>{CLOCK}) ?(?:到|至|-+|~|—+) ?(?P<break_end>{CLOCK})", {}),
    (rf"{_BREAK}{_TO}(?P<break_minutes>(?:[^,;时分]{{1,6}}(?:小时|分钟))+)", {}),
    (r"(?:考勤|打卡)按(?:各自|各人)的?时区算?", {"own_zones": True}),
    (r"(?:考勤|打卡)按(?:统一|同一个?)的?时区算?", {"own_zones": False}),
    (r"(?:取消|清除)午休时间", {"break_minutes": 0}),
    (r"(?:取消|清除|清空)(?:上下班|上班|考勤)时间", {"no_hours": True}),
)
_SOUNDS_LIKE_A_RULE = lazy_pattern(
    "设|改|调|时间|考勤|宽限|迟到|补.*卡|打卡|工作[制周]|(?:我们|公司)是|以后|上班.+下班|实行|恢复|[本这]周|弹性"
)


@rules.add
def dated(u: Utterance) -> FunctionCall | None:
    """从本月1号起, before or after a rule or a change to the roster."""
    if len(u.text) > 300 or not (match := SINCE.search(u.folded)):
        return None
    since = u.said(match, "since" if match["since"] else "back_to")
    if not isinstance(u.parse(since), Day | DayRange):
        return None
    rest = u.alone(f"{u.text[: match.start()]} {u.text[match.end() :]}")
    if not u.asks and rest.match("把?(?:(?:考勤|打卡)规则|按新规则(?:重新算|重算|算)(?:考勤)?)"):
        return call("clock_setup", since=since)
    change = settings(rest) or roster(rest)
    if not isinstance(change, FunctionCall) or change.name == "clock_roster":
        return None
    return call(change.name, **change.arguments, since=since)


@rules.add
def settings(u: Utterance) -> FunctionCall | None:
    """Several clauses may follow one another, as in 上班时间9点到18点，宽限10分钟，单休."""
    text = u.folded[u.start : u.end]
    if (
        len(text) > 120
        or not _SOUNDS_LIKE_A_RULE.search(text)
        or re.match(f"(?:[上下]班)?打卡 ?{CLOCK}$", text)
    ):
        return None
    arguments: dict[str, Any] = {}
    while text:
        found = next(_clauses(text), None)
        if found is None:
            return None
        match, fixed = found
        arguments |= fixed | {
            name: value_of(name, said, match.groupdict().get("start") or arguments.get("start"))
            for name, said in match.groupdict().items()
        }
        text = _GAP.sub("", text[match.end() :], count=1)
    if "saturday_worked" in arguments and arguments.get("week") != "alternating":
        return None
    return call("clock_setup", **arguments)


def _clauses(text: str) -> Iterator[tuple[re.Match[str], dict[str, Any]]]:
    return (
        (match, fixed) for pattern, fixed in _CLAUSES if (match := re.match(_LEAD + f"(?:{pattern})", text))
    )


def value_of(name: str, said: str, start: str | None) -> object:
    """A bare 6点 ends the day at 18:00, unless the `start` shows that the work is at night."""
    if name == "break_minutes":
        return whole_minutes(said)
    if name not in ("start", "end", "turnover", "break_start", "break_end"):
        return parse_number(said)
    clock = read_clock(said)
    if not clock.is_bare or not 0 < clock.hour < 12 or re.search("次日|第二天", said):
        return clock.at(clock.hour)
    if name != "end":
        return clock.at(clock.hour + 12 * (name.startswith("break") and clock.hour < 6))
    begins = read_clock(start).hour if start else 9
    is_night = begins > clock.hour + 10 or (begins < 4 and begins < clock.hour)
    return clock.at(clock.hour + 12 * (not is_night))


_LIST = "(?:考勤|打卡)(?:名单|人员|成员)"
_PEOPLE = rf"(?P<who>(?:{MENTION}|[^@?]){{1,2000}}?)"


@rules.add
def roster(u: Utterance) -> FunctionCall | None:
    if not re.search("考勤|打卡", u.folded):
        return None
    if u.match(rf"(?:{LOOK})?(?:本群|当前)?的?{_LIST}(?:有谁|有哪些人?)?\??|(?:谁|哪些人)需?要打卡\??"):
        return call("clock_roster")
    if u.asks:
        return None
    if u.match(rf"(?:重置|清空|恢复默认|恢复自动){_LIST}"):
        return call("clock_roster_set", action="reset")
    forms = (
        ("add", rf"{_LIST}里?(?:加上|加入|添加|增加|新增|加)[ :]*{_PEOPLE}"),
        ("add", rf"(?:添加|增加|新增){_LIST}[ :]*{_PEOPLE}"),
        ("add", rf"[把将]?{_PEOPLE}(?:加入|加到|加进|添加到)(?:{_LIST}|考勤)里?"),
        ("remove", rf"{_LIST}里?(?:去掉|移除|删除|删掉|减去)[ :]*{_PEOPLE}"),
        ("remove", rf"(?:移除|删除){_LIST}[ :]*{_PEOPLE}"),
        ("remove", rf"[把将]?{_PEOPLE}(?:移出(?:{_LIST}|考勤)|从{_LIST}[里中]?(?:去掉|移除|删除|删掉))"),
        ("remove", rf"(?P<who>(?:{MENTION} ?)+)(?:以后)?(?:不用|不需要|不参[加与])(?:打卡|考勤)了?"),
        ("set", rf"(?:{_SET}{_LIST}|把?{_LIST}(?=[ :@是为设改])){_TO}{_PEOPLE}"),
    )
    for action, pattern in forms:
        if match := u.match(pattern):
            plain = re.split(r"[ ,、和]+", re.sub(MENTION, " ", match["who"]))
            who = [f"@{mention.name}" for mention, span in u.mentions if span] + list(filter(None, plain))
            return call("clock_roster_set", action=action, who=who)
    return None


_MISSING = r"还?(?:没有?|未)(?:打(?:[上下]班)?卡|[上下]班打卡|签到)的?(?:人员?|同学|同事|成员)?"
_URGE = "催(?:一下)?(?:大家)?(?:[上下]班)?(?:打(?:[上下]班)?)?卡"


@rules.add
def nudge(u: Utterance) -> FunctionCall | None:
    if not re.search("卡|签到", u.folded):
        return None
    if u.match(
        rf"(?:{_OFF}|别再?|不要再?|不用再?)(?:{_URGE}(?:提醒)?|提醒{_MISSING}|[未没]打卡提醒|缺卡提醒)(?:了.{{0,4}})?"
    ):
        return call("clock_nudge_stop")
    if u.match(rf"(?:提醒|催)(?:一?下)?{_MISSING}|{_URGE}"):  # With no time, it is to be done now.
        return call("clock_missing", kind="out" if "下班" in u.folded else "in", nudge=True)
    when, named = rf"(?P<time>{TIME})", rf"(?:{_URGE}(?:提醒|时间)?|[未没]打卡提醒|缺卡提醒)"
    match = (
        u.match(
            rf"(?:{_ON}|以后)?[ :]*在?{when}[ ,]*(?:(?:提醒|催|@|艾特|叫)(?:一下)? ?{_MISSING}(?:去?打卡)?|{named})"
        )
        or u.match(rf"{_ON}?{named}[ ,]*{_TO}{when}?")
        or u.match(rf"(?:提醒|催){_MISSING}[ ,]*{when}")
    )
    if match is None and u.message.chat.is_group:  # In private, a 打卡提醒 is an ordinary reminder.
        match = u.match(rf"(?:设置|开启)?(?:[上下]班)?打卡提醒(?:时间)?[ ,]*{_TO}{when}")
        if match and any(isinstance(time.value, Instant) and time.value.day_said for time in u.times):
            return None
    if match is None or not all(isinstance(time.value, Instant | Repeat) for time in u.times):
        return None
    time_spec = {"time_spec": u.said(match, "time")} if match["time"] else {}
    return call("clock_nudge", kind="out" if "下班" in u.folded else "in", **time_spec)
