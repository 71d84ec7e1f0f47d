"""补卡, and an admin's correction."""

import re

from chinese import Day, Instant, TimeExpression, Unclear
from function_calls.features.clock.readings.words import if_said, is_about, kind_named, others, said_times
from function_calls.spec import call
from function_calls.understanding.readings import Heard, Reading
from function_calls.understanding.rules import Rules
from function_calls.understanding.utterance import TIME, Utterance
from function_calls.understanding.words import clause_at

rules = Rules()

_PUNCH = "[卡班签勤]|[忘没漏].?打"
_LEFT = "走(?![得路])|离[开店岗]|加班|[收下]工|[锁关]的?[门店]|打烊|出的门|撤"
_CAME = "(?<![干忙做直想])[到来]|[开上]的?[工门]|进"


@rules.add
def plain_make_up(u: Utterance) -> Reading | None:
    is_plain = u.match(f"补卡(?:[ ,:]|{TIME}|[上下]班)*|把.{{2,20}}[上下]班卡改[成到为]{TIME}")
    return _amendment(u) if is_plain else None


@rules.hears("clock.make_up")
def make_up(u: Utterance, heard: Heard) -> Reading | None:
    return _amendment(u, heard)


@rules.hears("clock.punch")
def late_punch(u: Utterance, heard: Heard) -> Reading | None:
    """A punch that was forgotten, and has its hour, is a 补卡."""
    return _amendment(u) if re.search("[补忘漏]", u.folded) and any(map(_has_hour, u.times)) else None


def _amendment(u: Utterance, heard: Heard | None = None) -> Reading | None:
    if not is_about(u, _PUNCH, heard) or len(who := others(u, f"{_PUNCH}|补|{TIME}")) > 1:
        return None
    corrects = who or (re.search("[更修纠]正|改|调整", u.folded) and "补" not in u.folded)
    name = "clock_correct" if corrects else "clock_makeup"
    calls = [call(name, **punch, **if_said("who", who)) for punch in _punches(u)]
    # That a punch was forgotten asks for nothing, unless the hour of coming or going is given.
    gives_the_hour = any(map(_has_hour, u.times)) and re.search(f"[班退离]|{_LEFT}|{_CAME}", u.folded)
    is_asked = corrects or "补" in u.folded or gives_the_hour
    is_taught = bool(who and u.match("更正.+[上下]班.*"))
    return Reading(
        calls, lambda: "更正打卡" if corrects else "补卡", is_grounded=is_taught, is_guess=not is_asked
    )


def _has_hour(time: TimeExpression) -> bool:
    return isinstance(time.value, Unclear) or (isinstance(time.value, Instant) and time.value.hour_said)


def _hinted(words: str) -> dict[str, str]:
    if re.search(f"(?<![来到起])晚|{_LEFT}", words):
        return {"kind": "out"}
    return {"kind": "in"} if re.search(f"早|上午|{_CAME}", words) else {}


def _punches(u: Utterance) -> list[dict[str, str]]:
    clocks = [time for time in u.times if _has_hour(time)]
    days = [time for time in said_times(u) if time not in clocks]
    if len(days) > 1:  # In 昨天忘打卡了，今天才想起来, the day is the one beside the punch.
        days = [day for day in days if re.search(_PUNCH, clause_at(u, day.span[0]))] or days
    if len(days) > 1 or len(clocks) > 2 or not all(isinstance(day.value, Day | Instant) for day in days):
        return []
    day = if_said("date", days)
    said = [time.text for time in clocks]
    if len(clocks) == 1 and isinstance(clocks[0].value, Instant) and clocks[0].value.until:
        said = re.split(r"[到至~～]|-(?=\d{1,2}[:：点])", said[0], maxsplit=1)
    if len(said) < 2:
        beside = clause_at(u, clocks[0].span[0]) if clocks else ""
        hinted = _hinted(beside) or _hinted("".join(time.text for time in days) + u.shape)
        return [day | if_said("time_spec", clocks) | (kind_named(u) or hinted)]
    first = clocks[0].value
    if not day and isinstance(first, Instant) and first.day_said:
        day = {"date": first.at.date().isoformat()}
    kinds = ("out", "in") if re.search("下班.*上班", u.folded) else ("in", "out")
    return [day | {"time_spec": text, "kind": kind} for text, kind in zip(said, kinds, strict=True)]
