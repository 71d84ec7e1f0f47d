"""An admin's rules and the approval switch, said loosely. `setup` reads the sentences that leave no word over."""

import re
from dataclasses import dataclass, field
from typing import Any

from chinese import NUMBER, Day, DayRange, Repeat, find_times, parse_number, whole_minutes
from function_calls.features.clock.readings.hours import LENGTH
from function_calls.features.clock.readings.setup import SINCE, value_of
from function_calls.features.clock.readings.words import is_about, members
from function_calls.features.clock.setting_up import WEEKS
from function_calls.features.clock.shifts.hours import COMMON_SHIFT
from function_calls.spec import FunctionCall, call
from function_calls.understanding.readings import Heard, Reading
from function_calls.understanding.rules import Rules
from function_calls.understanding.utterance import Utterance
from function_calls.understanding.wall_clock import CLOCK, read_clock
from function_calls.understanding.words import is_member

rules = Rules()

_SUBJECT = "[班卡休批假]|迟到|宽限|考勤|作息|朝.晚"
_EDGES = {
    "start": "上班|[开上出返]工|到[岗店校]|开门|签到|(?<=[点半十])[来到]",
    "end": "(?<!上)下班|[收下放]工|[关锁]门|打烊|签退|(?<=[点半十])[走下]",
    "turnover": "跨[天日]|换日|日切",
}
_BREAK = "午[休饭间]|中午[休歇吃]|吃饭|休息|lunch"
_LATE = "迟到|晚[来到个]|[来到算]晚|宽限|缓冲|弹性|容差"
_VALUE = f"(?:{CLOCK}|{LENGTH}|{NUMBER}[次回天]|[单双]休)"
_OLD = (
    f"(?:从|由|原来|原先|以前|之前)[是的]?{_VALUE}(?=[,现改调变提推延放缩压加减])|{_VALUE}太[早晚多少长短]"
    f"|(?:不再?|取消|别)[是搞用设按]?(?:{_VALUE}|大小周)|[上下]班(?:时间)?(?:不变|不动|照旧)|统一"
)
"""What is no new value: the one that is replaced, a rule that stays, and a word that would run into a number."""
_RELATIVE = f"(?:[多少加减]|提[前早]|推[迟后]?|延[后长]|缩短|往[前后].?)(?:{LENGTH}|{NUMBER}[次回天])"
_RANGE = f"({CLOCK})(?:上班)? ?(?:[干上做]?到|至|[-~—]+) ?({CLOCK})|[朝早]({NUMBER})(晚{NUMBER})(?![点:\\d])"
_COUNTS = (
    ("grace_minutes", _LATE, f"({LENGTH})"),
    ("break_minutes", _BREAK, f"({LENGTH})"),
    ("makeup_quota", "补", f"({NUMBER}) ?[次回]"),
    ("makeup_days", "补", f"({NUMBER}) ?天"),
)
_CHOICES: tuple[tuple[str, object, str], ...] = (
    ("week", "alternating", "大小周"),
    *(("week", week, f"(?!.天)(?:{words})") for week, words in WEEKS.items()),
    ("grace_minutes", 0, "(?:取消|不设|没有|不给|去掉|零).{0,2}宽限|宽限.{0,2}(?:取消|去掉|没了)"),
    ("break_minutes", 0, "(?:取消|去掉)午休|午休(?:时间)?(?:取消|去掉|删)"),
    ("makeup_quota", 0, "(?:不[许准让能给]|禁止)再?补卡"),
    ("overhears", True, "(?:免|不用|不需要|无需|不必)再?(?:@|艾特)"),
    ("overhears", False, "(?:必须|得|(?<!不需)要)(?:@|艾特)"),
)
_APPROVAL = "审[批核]|批准|点头|同意(?!了)|[我先要得用人长板员理报]批|批了才|过我|approval"
_STOPS = "(?<![开一])关(?!门)|停|取消|去掉|撤|免|省了"
_NEEDLESS = (
    f"(?:不用|不需要?|无需|不必|不要|甭)[^,]{{0,5}}(?:{_APPROVAL}|批)|直接生效|(?<!别再)自动(?:通过|生效)"
)
_STARTS = "开(?![关门会始])|启用|恢复|加上|[走上]审批|[要得须][^,]{0,5}(?:批|同意|点头|过我|审)|才[行算能]"
_TITLES = {
    "start": "上班 {}",
    "end": "下班 {}",
    "turnover": "跨天 {}",
    "break_start": "午休从 {}",
    "break_end": "到 {}",
    "break_minutes": "午休 {} 分钟",
    "grace_minutes": "宽限 {} 分钟",
    "makeup_quota": "每月补卡 {} 次",
    "makeup_days": "补卡限 {} 天内",
    "since": "从{}起",
}
_CHOSEN = {
    "alternating": "大小周",
    "six_days": "单休",
    "statutory": "双休",
    True: "免@打卡",
    False: "打卡要@我",
}
_LONGEST_BREAK, _USUAL_DAY = 3, range(4, 15)


@dataclass
class _Settings:
    """The arguments of `clock_setup`. What is read leaves `rest`, and of two values for one rule the later counts."""

    rest: str
    said: dict[str, Any] = field(default_factory=dict)
    is_doubtful: bool = False

    def __post_init__(self) -> None:
        whole = self.rest = re.sub(_OLD, "", self.rest)
        self.is_doubtful = bool(re.search(_RELATIVE, whole))
        self.rest = re.sub(_RELATIVE, "", whole)
        for name, value, words in _CHOICES:
            for match in re.finditer(words, self.rest):
                self._take(match, {name: value})
        for match in re.finditer(_RANGE, self.rest):
            self._take(
                match,
                self._range(*filter(None, match.groups()), may_be_a_break=bool(re.search(_BREAK, whole))),
            )
        for match in re.finditer(CLOCK, self.rest):
            if name := self._nearest(match, _EDGES):
                self._take(match, {name: self._clock(name, match[0])})
        for pattern in dict.fromkeys(pattern for *_, pattern in _COUNTS):
            subjects = {name: subject for name, subject, own in _COUNTS if own == pattern}
            for match in re.finditer(pattern, self.rest):
                if name := self._nearest(match, subjects):
                    count = whole_minutes(match[1]) if "minutes" in name else parse_number(match[1])
                    self._take(match, {name: count})
        self.is_doubtful |= bool(re.search(rf"\d|{_VALUE}|[扣罚]", self.rest))
        if "end" in self.said:
            start, end = (read_clock(self.said.get(name, "09:00")).hour for name in ("start", "end"))
            self.is_doubtful |= (end - start) % 24 not in _USUAL_DAY

    def _take(self, match: re.Match[str], values: dict[str, Any]) -> None:
        self.is_doubtful |= any(self.said.get(name, value) != value for name, value in values.items())
        self.said |= values
        self.rest = self.rest[: match.start()] + "_" * len(match[0]) + self.rest[match.end() :]

    def _nearest(self, value: re.Match[str], subjects: dict[str, str]) -> str:
        """The rule named nearest to the value, in its clause if any is. Each name serves one value."""
        found = []
        for name, subject in subjects.items():
            for named in re.finditer(subject, value.string):
                gap = value.string[min(named.end(), value.end()) : max(named.start(), value.start())]
                found.append((gap.count(","), name in self.said, len(gap), name))
        return min(found)[-1] if found else ""

    def _clock(self, name: str, words: str) -> object:
        clock = read_clock(words)
        if name == "start" and clock.is_bare and 0 < clock.hour < _USUAL_DAY.start:
            return clock.at(clock.hour + 12)
        return value_of(name, words, self.said.get("start"))

    def _range(self, first: str, last: str, *, may_be_a_break: bool) -> dict[str, Any]:
        hours = (read_clock(last).hour - read_clock(first).hour) % 12
        if may_be_a_break and hours <= _LONGEST_BREAK and not re.search("[早晚]", first + last):
            return {
                name: value_of(name, words, None)
                for name, words in (("break_start", first), ("break_end", last))
            }
        start = self._clock("start", first)
        return {"start": start, "end": value_of("end", last, str(start))}


@rules.hears("clock.set", "clock.rules", "shift.define")
def rule(u: Utterance, heard: Heard) -> Reading | None:
    """A question about the rules has no value in it, and a shift has a name."""
    if not is_about(u, _SUBJECT, heard) or re.search(f"{COMMON_SHIFT}|班次", u.folded):
        return None
    if heard.intent != "clock.set" and (u.asks or not re.search("[改调][成到为]|以后|往后|规矩", u.folded)):
        return None
    text, since = u.folded[u.start : u.end], {}
    dated = SINCE.search(text)
    if dated and isinstance(u.parse(day := dated["since"] or dated["back_to"]), Day | DayRange):
        text, since = text.replace(dated[0], ","), {"since": day}
    settings = _Settings(text)
    calls = [call("clock_setup", **settings.said, **since)] if settings.said else []
    is_doubtful = settings.is_doubtful or _is_narrowed(u, settings.rest)
    if re.search(f"{_APPROVAL}|{_NEEDLESS}", text):
        is_off = bool(re.search(f"{_STOPS}|{_NEEDLESS}", text))
        is_on = bool(re.search(_STARTS, re.sub(_NEEDLESS, "", text)))
        calls.append(call("clock_approval_switch", on=not is_off))
        # The one switch is for leave, 补卡 and overtime alike, and holds from now.
        is_partial = re.search("留着|保留|照旧", text) or (
            is_off and "假" not in text and re.search("补卡|加班", text)
        )
        is_doubtful |= is_on == is_off or bool(is_partial or since)
    return Reading(calls, lambda: "，".join(map(_gist, calls)), is_guess=is_doubtful, is_exhaustive=True)


def _is_narrowed(u: Utterance, rest: str) -> bool:
    """A rule is everyone's and every day's, so a member or a day that was not read may narrow it."""
    values = [time.value for time in find_times(rest, u.now, workdays=u.workdays)]
    has_a_day = any(isinstance(v, Day | DayRange) or (isinstance(v, Repeat) and v.weekdays) for v in values)
    return has_a_day or any(is_member(u, name) for name in members(u))


def _gist(change: FunctionCall) -> str:
    if change.name == "clock_approval_switch":
        return f"{'开启' if change.arguments['on'] else '关闭'}请假、补卡和加班的审批"
    said = (
        _TITLES[name].format(v) if name in _TITLES else _CHOSEN[v] for name, v in change.arguments.items()
    )
    return f"把考勤规则设成「{'，'.join(said)}」"
