"""补卡, and an admin's correction."""

import re

from chinese import Day, Instant, TimeExpression, Unclear
from function_calls.features.clock.readings.words import Words, if_said, words_of
from function_calls.spec import FunctionCall, call
from function_calls.understanding.rules import Rules
from function_calls.understanding.utterance import Utterance

rules = Rules()

_PIECE = (
    r"(?:[上下]班|打卡|签到|签退|卡|时间|记录|的|是|在|为|和|我|要|想|申请|需要|帮我?|给我?|替|把|请|麻烦|一?[下个张次]|了"
    r"|(?:忘记?了?|漏了?|没有?)打?|不好意思|那个|哈|开会|手机没电|忘带手机|实际|其实|应该|大概|左右|到(?:公司|岗)?|走|来|就|[()])"
)
_MAKE_UP = rf"{_PIECE}*+补[打签上录]?{_PIECE}*+"
_FORGOT = rf"(?=.*(?:[忘漏]|没打).*[卡签])(?=.*[班到走来退]){_PIECE}*+"
"""With the hour of coming or going, 忘了打卡 asks for it to be made up."""
_CORRECT = rf"{_PIECE}*+(?:更正|修正|纠正|修改|调整|改)(?:{_PIECE}|改|成)*+"


@rules.add
def amend(u: Utterance) -> list[FunctionCall] | None:
    words = words_of(u)
    if words is None or len(words.who) > 1 or not re.search("[卡班签]", words.rest):
        return None
    if words.match(_FORGOT) and not words.who and not u.asks and any(map(_has_hour, words.times)):
        name = "clock_makeup"
    elif words.match(_MAKE_UP) and (re.search("[卡签]", words.rest) or any(map(_has_hour, words.times))):
        name = "clock_correct" if words.who else "clock_makeup"
    elif words.match(_CORRECT) and (words.who or "卡" in words.rest) and words.times:
        name = "clock_correct"
    else:
        return None
    punches = _punches(u, words)
    return [call(name, **punch, **words.whose) for punch in punches] or None


def _has_hour(time: TimeExpression) -> bool:
    return isinstance(time.value, Unclear) or (isinstance(time.value, Instant) and time.value.hour_said)


def _punches(u: Utterance, words: Words) -> list[dict[str, str]]:
    clocks = [time for time in words.times if _has_hour(time)]
    days = [time for time in words.times if time not in clocks]
    if len(days) > 1 or len(clocks) > 2 or not all(isinstance(day.value, Day | Instant) for day in days):
        return []
    day = if_said("date", days)
    said = [time.text for time in clocks]
    if len(clocks) == 1 and isinstance(clocks[0].value, Instant) and clocks[0].value.until:
        said = re.split(r"[到至~～]|-(?=\d{1,2}[:：点])", said[0], maxsplit=1)
    if len(said) < 2:
        part = "".join(time.text for time in days) + words.rest
        left, came = re.search("晚|走", part), re.search("早|上午|[到来]", part)
        hinted = {"kind": "out"} if left else {"kind": "in"} if came else {}
        return [day | if_said("time_spec", clocks) | (words.kind or hinted)]
    first = clocks[0].value
    if not day and isinstance(first, Instant) and first.day_said:
        day = {"date": first.at.date().isoformat()}
    kinds = ("out", "in") if re.search("下班.*上班", u.folded) else ("in", "out")
    return [day | {"time_spec": text, "kind": kind} for text, kind in zip(said, kinds, strict=True)]
