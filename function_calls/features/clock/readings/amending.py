"""补卡, and an admin's correction."""

import re

from chinese import Day, Instant, TimeExpression, Unclear
from function_calls.features.clock.readings.words import if_said, is_about, kind_named, members, said_times
from function_calls.spec import call
from function_calls.understanding.readings import Heard, Reading
from function_calls.understanding.rules import Rules
from function_calls.understanding.utterance import TIME, Utterance

rules = Rules()


@rules.add
def plain_make_up(u: Utterance) -> Reading | None:
    is_plain = u.match(f"补卡(?:[ ,:]|{TIME}|[上下]班)*|把.{{2,20}}[上下]班卡改[成到为]{TIME}")
    return _amendment(u) if is_plain else None


@rules.hears("clock.make_up")
def make_up(u: Utterance, heard: Heard) -> Reading | None:
    return _amendment(u)


def _amendment(u: Utterance) -> Reading | None:
    if not is_about(u, "[卡班签勤]|忘.?打") or len(who := members(u)) > 1:
        return None
    corrects = who or (re.search("[更修纠]正|改|调整", u.folded) and "补" not in u.folded)
    name = "clock_correct" if corrects else "clock_makeup"
    calls = [call(name, **punch, **if_said("who", who)) for punch in _punches(u)]
    # That a punch was forgotten asks for nothing, unless the hour of coming or going is given.
    gives_the_hour = any(map(_has_hour, u.times)) and re.search("[班到走来退离]", u.folded)
    is_asked = corrects or "补" in u.folded or gives_the_hour
    is_taught = bool(who and u.match("更正.+[上下]班.*"))
    return Reading(
        calls, lambda: "更正打卡" if corrects else "补卡", is_grounded=is_taught, is_guess=not is_asked
    )


def _has_hour(time: TimeExpression) -> bool:
    return isinstance(time.value, Unclear) or (isinstance(time.value, Instant) and time.value.hour_said)


def _punches(u: Utterance) -> list[dict[str, str]]:
    clocks = [time for time in u.times if _has_hour(time)]
    days = [time for time in said_times(u) if time not in clocks]
    if len(days) > 1 or len(clocks) > 2 or not all(isinstance(day.value, Day | Instant) for day in days):
        return []
    day = if_said("date", days)
    said = [time.text for time in clocks]
    if len(clocks) == 1 and isinstance(clocks[0].value, Instant) and clocks[0].value.until:
        said = re.split(r"[到至~～]|-(?=\d{1,2}[:：点])", said[0], maxsplit=1)
    if len(said) < 2:
        part = "".join(time.text for time in days) + u.shape
        left, came = re.search("晚|走(?!得)|离开|加班", part), re.search("早|上午|[到来]", part)
        hinted = {"kind": "out"} if left else {"kind": "in"} if came else {}
        return [day | if_said("time_spec", clocks) | (kind_named(u) or hinted)]
    first = clocks[0].value
    if not day and isinstance(first, Instant) and first.day_said:
        day = {"date": first.at.date().isoformat()}
    kinds = ("out", "in") if re.search("下班.*上班", u.folded) else ("in", "out")
    return [day | {"time_spec": text, "kind": kind} for text, kind in zip(said, kinds, strict=True)]
