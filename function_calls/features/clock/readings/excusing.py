"""请假, 外勤 and 出差, and taking them back."""

import re
from typing import Any

from chinese import NUMBER, Day, DayRange, Instant, parse_number
from chinese.patterns import lazy_pattern
from function_calls.arguments import days_of
from function_calls.features.clock.handlers.common import CLOCK_TOPIC
from function_calls.features.clock.readings.words import Words, if_said, words_of
from function_calls.spec import FunctionCall, call
from function_calls.understanding.rules import Rules
from function_calls.understanding.utterance import TIME, Utterance
from function_calls.understanding.words import FEELING

rules = Rules()

_FRIDAY, _NOON = 4, 12
_LENGTH = lazy_pattern(
    rf"(?P<whole>{NUMBER})(?P<point>\.5)?个?(?:(?P<week>周|星期|礼拜)|天(?P<more>半)?)|半天|(?<![\d十])[1-4一两二三四]个?(?:小时|钟头)"
)
# In the patterns below, # stands at the end of a request whose length has been taken out.
_SORT = "(?:[事病年婚产丧]|陪产|调休)"
_LEAVE = rf"(?:请[了个]?一?[下个]?的?{_SORT}?假|休[了个]?{_SORT}?假|{_SORT}假|请?调个?休|休(?=#))"
_PLACE = r"(?:[去到在](?:(?![不没谁哪吗的])\w){2,8}?)"
_AWAY = rf"{_PLACE}?(?:出个?差{_PLACE}?|(?:[出跑]?外勤(?:打卡|签到)?|外出(?:办事|公干|打卡|见客户|拜访客户)))"
_OPENING = (
    "(?:[嗯呃额]|那个|不好意思|所以|我|要|想|得|需要|申请|登记|记一?下|算|补|[给帮替]"
    "|从|起|开始|全天|整天|(?<![^我天])都|在|休息|来不了了?|不来了|#)*"
)
_CLOSING = "(?:一下|一趟|和|[了起中]|#|不[来去]了|忘记?了?登记)*"
_FAMILY = "(?:孩子|小孩|宝宝|娃|儿子|女儿|老人|家人|老[婆公]|我?[爸妈]{1,2})"
_TROUBLE = r"(?:有点?儿?)?(?:有点?急?事情?|不适|不太?舒服|生?病|感冒|发烧|住院|拉肚子|\w{1,2}[疼痛])了?"
_ERRAND = (
    rf"(?:出?去(?![找玩])\w|回老?家|[带陪送接]{_FAMILY}|看(?:病|牙|医生)|参加|办(?!理?$)(?=.{{1,4}}[证照续事])|体检|搬家|考试|(?:见|拜访)客户)"
    r"\w{0,12}?"
)
_WHY = rf"(?:(?:家[里中]|身体|{_FAMILY}|[他她])?{_TROUBLE}(?:[要得]?{_ERRAND})?|{_ERRAND})"
_REQUEST = rf"(?:(?:老板|领导)(?=我))?{_OPENING}(?P<why>{_WHY})?{_OPENING}(?:{_LEAVE}|{_AWAY}){_CLOSING}(?P<because>{_WHY})?#?"
_REASON = lazy_pattern(r"[ ,:(]+(?P<named>原因|事由|理由|因为)?[是: ]*(?P<note>[^ ,:()]{2,30})\)?\Z")
_NO_REASON = lazy_pattern(
    r"提醒|[叫喊]|记得|别|闹钟|怎么|如何|什么|多少|几|哪|谁|[吗么呢?你]|流程|制度|规定|模板|理由|[写订帮]|(?<![检复])查|取消|算了"
    r"|不(?!太?舒服|适)|没|^的|真|被拒|啥|天气|报销|花了|[\d元块]|记录|统计|名单|假|出差|外勤|[\ue000\ue001]"
    rf"|[回过]来|的话|可能|{FEELING}"
)
_ANY = rf"(?:请的?假|{_SORT}假|休假|假|调休|出差|外勤)(?:记录|申请)?"


@rules.add
def cancel(u: Utterance) -> FunctionCall | None:
    words, verb = words_of(u), "(?:取消|撤销|撤回|删除|删掉|[撤删](?=[了掉]))[了掉]?"
    if words is None or len(words.times) > 1 or len(words.who) > 1:
        return None
    if not words.match(
        rf"(?:我要?|给|帮)?销个?假|{verb}(?:我|的|刚才)*{_ANY}|把?(?:我|的)*{_ANY}(?:(?:[帮给]我)?{verb}|不[请休去]了)"
        r"|我?不[用去]?(?:请假|休假|调休|出差|出?外勤)了(?:[正照]常上班)?"
    ):
        return None
    times = if_said("time_spec", (time for time in words.times if time.text != "刚才"))
    return call("clock_excuse_cancel", excuse=words.excuse, **times, **words.whose)


@rules.add
def move(u: Utterance) -> list[FunctionCall] | None:
    """不对，是明天下午, straight after a confirmation."""
    topic = u.latest_topic(CLOCK_TOPIC)
    if topic is None or "span" not in topic.data or u.now > topic.open_until:
        return None
    match = u.match(rf"(?:(?:不对|[说记]?错了)[, ]*(?:应该)?是?|改[成到为]|应该是)(?P<time>{TIME})")
    if match is None or len(u.times) > 1 or not _are_days(u):
        return None
    span, [time] = topic.data["span"], u.times
    moved = span | topic.data["details"] | {"time_spec": time.text}
    if isinstance(time.value, Instant):
        moved |= {"half": None}
        if not time.value.day_said:  # 改成下午 keeps the day.
            half = "morning" if time.value.at.hour < _NOON else "afternoon"
            moved |= {"time_spec": span["time_spec"], "half": half, "days": None}
    return [call("clock_excuse_cancel", **span), call("clock_excuse", **moved)]


@rules.add
def excuse(u: Utterance) -> list[FunctionCall] | None:
    words = words_of(u)
    if words is None or u.asks or len(words.who) > 1 or not re.search("假|差|外[勤出]|休", words.rest):
        return None
    until = u.match(rf"我?[从要]?(?P<first>{TIME})?(?:开始|起)?我?(?:请假|休假|出差)一?直?到(?P<last>{TIME})")
    if until and _are_days(u):
        span = f"{u.said(until, 'first') or '今天'}到{u.said(until, 'last')}"
        return [call("clock_excuse", excuse=words.excuse, time_spec=span)]
    arguments = _read(u, words) or _read_with_any_reason(u, words)
    if arguments is None or not _are_days(u) or _only_tells(u, words, arguments):
        return None
    if len(words.times) > 1:
        arguments.pop("days", None)
    arguments |= words.whose
    spans = [{"time_spec": time.text} for time in words.times] or [{}]
    return [call("clock_excuse", **arguments, **span) for span in spans]


def _are_days(u: Utterance) -> bool:
    return all(isinstance(time.value, Day | DayRange | Instant) for time in u.times)


def _only_tells(u: Utterance, words: Words, arguments: dict[str, Any]) -> bool:
    """Whether it is news, a memory or a wish, and asks for nothing to be written down."""
    values = [time.value for time in words.times]
    if words.who:  # 李四请假了 is news; 给李四请假 and a mention are requests.
        return not (words.who[0].startswith("@") or re.match("[给帮替登记]", words.rest))
    if re.search(f"^我?{_FAMILY}|[他她]", words.rest) and not re.search(".我|请个假", words.rest):
        return True  # 孩子发烧请假了
    if (
        re.search("[请休假差勤]了", words.rest)
        and "补" not in words.rest
        and any(isinstance(value, DayRange) for value in values)
    ):
        return True  # 去年请了十天假
    if re.search("昨|前天|上周", u.folded) and re.search(f"假{_ERRAND}了$", words.rest):
        return True  # 昨天请假去看球了
    if not values and "note" in arguments and not re.search(f"我|个|{_TROUBLE}|[天为因]", words.rest):
        return True  # 去医院要请假
    if re.fullmatch("调休了?", words.rest):  # On a weekend or a holiday, it is the calendar's 调休.
        days = [found for value in values if (found := days_of(value))]
        ends = [day for found in days for day in (found.first, found.last)]
        return not ends or any(day.weekday() > _FRIDAY or not u.workdays.is_workday(day) for day in ends)
    return not values and bool(re.fullmatch(f"我?(?:{_SORT}假|[想要].*了)", words.rest))


def _read_with_any_reason(u: Utterance, words: Words) -> dict[str, Any] | None:
    """After a pause, any words may be the reason, if a day or 因为 shows that the request is meant."""
    reason = _REASON.search(u.shape, u.start, u.end)
    if reason is None or _NO_REASON.search(reason["note"]) or not (words.times or reason["named"]):
        return None
    before = re.sub(rf"(?:原因|事由|理由|因为)?是?\(?{re.escape(reason['note'])}\)?\Z", "", words.rest)
    arguments = _read(u, Words(before, words.times, words.who))
    return arguments and arguments | {"note": u.said(reason, "note")}


def _read(u: Utterance, words: Words) -> dict[str, Any] | None:
    arguments: dict[str, Any] = {}
    rest = words.rest.lstrip("和跟") if len(words.times) > 1 else words.rest
    if length := _LENGTH.search(u.shape):
        whole = (parse_number(length["whole"]) or 0) if length["whole"] else 0
        half = length["point"] or length["more"] or not length["whole"]
        week = 5 if "假" in rest else 7
        arguments["days"] = whole * (week if length["week"] else 1) + (0.5 if half else 0)
        rest = rest.replace(length[0].replace(".", ""), "", 1) + "#"
    if (match := re.fullmatch(_REQUEST, rest)) is None:
        return None
    if note := "，".join(filter(None, match.group("why", "because"))):
        if _NO_REASON.search(note) or _times_the_reason(u, words, match):
            return None
        arguments["note"] = note
    arguments["excuse"] = words.excuse
    if re.search("补|[请休]了|忘", rest):
        arguments["past"] = True
    elif not words.times and re.search("[想要]", rest):
        arguments["ask_day"] = True
    return arguments


def _times_the_reason(u: Utterance, words: Words, match: re.Match[str]) -> bool:
    """In 昨晚发烧了请个假 and 明天请假后天去体检, a time belongs to the reason."""
    if len(words.times) > 1:
        return bool(u.folded[words.times[0].span[1] : words.times[1].span[0]].strip(" ,、和跟"))
    return bool(match["why"] and "请了" not in words.rest and re.search("昨|前天", u.folded))
