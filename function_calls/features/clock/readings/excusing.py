"""请假, 外勤 and 出差, and taking them back."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from chinese import NUMBER, Day, DayRange, Instant, TimeExpression, parse_number
from chinese.patterns import lazy_pattern
from function_calls.arguments import days_of
from function_calls.features.clock.handlers.common import CLOCK_TOPIC
from function_calls.features.clock.readings.hours import LENGTH, hours_said
from function_calls.features.clock.readings.words import (
    LEAVE_KIND,
    if_said,
    is_about,
    others,
    said_times,
    without_asides,
)
from function_calls.spec import FunctionCall, call
from function_calls.understanding.readings import Heard, Reading
from function_calls.understanding.rules import Rules
from function_calls.understanding.utterance import TIME, Utterance
from function_calls.understanding.words import times_beside
from services.attendance.wording import EXCUSES

rules = Rules()

_FRIDAY, _NOON = 4, 12
_IN_HOURS = "[请假休][^,]{0,5}(?:小时|钟头|分钟)(?:\\W|$)|(?:小时|钟头|分钟)的?.?假"
_NO_HOURS = {"minutes": None, "start": None, "end": None, "either_half": False}
_AWAY = "假|出个?差|外[勤出]|[休歇]|请.{1,2}天|[来去到]不了"
_LENGTH = lazy_pattern(
    rf"(?P<whole>{NUMBER})(?P<point>\.5)?个?(?:(?P<week>周|星期|礼拜)|天(?P<more>半)?)|半天|(?<![\d十])[1-4一两俩二三四]个?(?:小时|钟头)"
)


@rules.add
def plain_excuse(u: Utterance) -> Reading | None:
    is_plain = (
        u.match(f"(?:{TIME} ?)?(?:请假|请(?:{LEAVE_KIND})|调休|外勤|出差)")
        and "?" not in u.folded
        and len(u.times) < 2
    )
    if not is_plain or not _are_days(u.times) or _is_the_calendars(u):
        return None
    said = _hours(u, u.times) or if_said("time_spec", u.times)
    excuse = call("clock_excuse", excuse=_excuse(u), **_kind(u), **said)
    return Reading([excuse], stands_alone=_stands_alone(u))


@rules.add
def plain_hours(u: Utterance) -> FunctionCall | None:
    when = f"(?:{TIME} ?)*"
    is_plain = u.match(f"我?{when}请?(?:{LENGTH})?的?(?:{LEAVE_KIND}|假) ?{when}(?:{LENGTH})?") and not u.asks
    said = is_plain and _hours(u, u.times)
    return call("clock_excuse", excuse="leave", **_kind(u), **said) if said else None


@rules.hears("leave.take")
def take(u: Utterance, heard: Heard) -> Reading | None:
    if not is_about(u, _AWAY, heard) or len(who := others(u, _AWAY)) > 1:
        return None
    said = without_asides(u, said_times(u), _AWAY) or said_times(u)
    if not re.search(f"也|还有|{TIME}[ ,、和跟]+{TIME}|,{TIME}(?:,|$)", u.shape):
        # Where the leave has a day of its own, as in 我妈周五手术，周四请假, other days date other things.
        dated = [
            time
            for time in said
            if isinstance(time.value, Day | DayRange)
            or (isinstance(time.value, Instant) and time.value.day_said)
        ]
        beside = times_beside(u, dated, _AWAY)
        said = [time for time in said if time in beside or time not in dated]
    reasons = [
        time for part in heard.tagged("c") for time in u.times_in(part.start, part.end) if time in said
    ]
    if len(said) == 1 and not _is_bygone(u, said):  # 周五搬家，请一天假 has no other day.
        reasons = []
    times = [time for time in said if time not in reasons]
    if not _are_days(times) or _is_the_calendars(u):
        return None
    if _excuse(u) == "leave" and re.search(_IN_HOURS, u.shape) and not _hours(u, times):
        return None  # Hours that cannot be read must not become a whole day.
    excuse, spans = _excuse(u), [time.text for time in times]
    if hours := _hours(u, times):
        spans = [hours.pop("time_spec", "")]
    elif len(times) == 2 and isinstance(times[0].value, Day) and re.fullmatch("[上下]午", spans[1]):
        spans = ["".join(spans)]  # 明天有事，请上午半天.
    elif times and re.search("[假差休]一?直?到$", u.folded[: times[-1].span[0]]):
        spans = [f"{spans[0] if len(spans) > 1 else '今天'}到{spans[-1]}"]
    arguments: dict[str, Any] = {"excuse": excuse, **_kind(u), **if_said("who", who)}
    arguments |= if_said("note", ["，".join(heard.words("c"))])
    arguments |= hours or (_length(u) if len(spans) < 2 else {})
    if re.search("补(?![牙课习货考办觉])|[请休]了|忘", u.folded):
        arguments["past"] = True
    elif not times and re.search("[想要得几]", u.folded):
        arguments["ask_day"] = True
    calls = [call("clock_excuse", **arguments, **if_said("time_spec", [span])) for span in spans or [""]]
    # Another's leave is only news, unless they are mentioned or a record is asked for.
    is_news = bool(who) and not re.search("[@给帮替记]", u.folded)
    # Days that are not listed together, a day in the reason and one that has passed may date something else.
    is_scattered = len(spans) > 1 and any(
        u.folded[one.span[1] : following.span[0]].strip(" ,、和跟") for one, following in pairwise(times)
    )
    is_bygone = "past" not in arguments and _is_bygone(u, said)
    # Figures that the grammar did not take may still be the day.
    is_undated = not times and bool(re.search(r"\d[./-]\d++(?![天个小h])", u.folded))
    is_endless = bool(re.search("(?:[一两半几]|[一两三半几]个)[年月]的?[长事病]?假", u.shape))
    is_doubtful = is_undated or is_endless or is_news or is_scattered or is_bygone or bool(reasons)
    return Reading(
        calls,
        lambda: f"记{''.join(who)}{'、'.join(spans)}{arguments.get('kind', EXCUSES[excuse])}",
        heard.parts,
        is_guess=is_doubtful,
        stands_alone=_stands_alone(u),
    )


@rules.hears("leave.cancel")
def cancel(u: Utterance, heard: Heard) -> Reading | None:
    who, times = others(u, _AWAY), said_times(u)
    times = times_beside(u, times, f"{_AWAY}|[销撤]|取消") if "也" not in u.folded else times
    if not is_about(u, _AWAY, heard) or len(who) > 1 or not _are_days(times):
        return None
    excuse, spans = _excuse(u), [time.text for time in times]
    whose = call("clock_excuse_cancel", excuse=excuse, **_kind(u), **if_said("who", who))
    return Reading(
        [whose.given(time_spec=span) for span in spans] or [whose],
        lambda: f"取消{''.join(who)}{'、'.join(spans)}{EXCUSES[excuse]}",
        is_grounded=bool(u.latest_topic(CLOCK_TOPIC)),
    )


@rules.add
def move(u: Utterance) -> list[FunctionCall] | None:
    """Straight after a confirmation, another day corrects it."""
    topic = u.latest_topic(CLOCK_TOPIC)
    if topic is None or "span" not in topic.data or u.now > topic.open_until:
        return None
    match = u.match(rf"(?:(?:不对|[说记]?错了)[, ]*(?:应该)?是?|改[成到为]|应该是)(?P<time>{TIME})")
    if match is None or len(u.times) > 1 or not _are_days(u.times):
        return None
    span, [time] = topic.data["span"], u.times
    moved = span | topic.data["details"] | {"time_spec": time.text}
    if span["excuse"] == "leave" and (hours := _hours(u, u.times)):
        moved |= {"time_spec": span["time_spec"], "half": None, "days": None} | _NO_HOURS | hours
    elif isinstance(time.value, Instant):
        moved |= {"half": None} | _NO_HOURS
        if not time.value.day_said:  # 改成下午 keeps the day.
            half = "morning" if time.value.at.hour < _NOON else "afternoon"
            moved |= {"time_spec": span["time_spec"], "half": half, "days": None}
    return [call("clock_excuse_cancel", **span), call("clock_excuse", **moved)]


def _excuse(u: Utterance) -> str:
    if re.search("出个?差", u.folded):
        return "trip"
    return "field" if re.search("外[勤出]", u.folded) and "假" not in u.folded else "leave"


def _kind(u: Utterance) -> dict[str, str]:
    """The last that is named, as in 事假改成病假."""
    kinds = re.findall(LEAVE_KIND, re.sub("调个休", "调休", u.folded).replace("年休假", "年假"))
    return if_said("kind", kinds[::-1]) if _excuse(u) == "leave" else {}


def _hours(u: Utterance, times: Sequence[TimeExpression]) -> dict[str, Any]:
    """Empty unless it is leave in hours. A lone 下午3点 stands for its half of the day."""
    said = hours_said(u, times) if _excuse(u) == "leave" and not re.search(f"{NUMBER}天", u.shape) else None
    is_open_ended = said and "start" in said and re.search(f"{TIME}(?:以后|之后)|点[以之]?后", u.shape)
    return said if said and (said.keys() & {"minutes", "end"} or is_open_ended) else {}


def _stands_alone(u: Utterance) -> bool:
    """Beside a reminder or a bill, a trip is only its background."""
    return _excuse(u) == "leave" or "记" in u.folded


def _is_bygone(u: Utterance, times: Sequence[TimeExpression]) -> bool:
    return any(token.key == "B" and token.start == time.span[0] for token in u.tokens for time in times)


def _are_days(times: Sequence[TimeExpression]) -> bool:
    return all(isinstance(time.value, Day | DayRange | Instant) for time in times)


def _is_the_calendars(u: Utterance) -> bool:
    """A bare 调休 on a weekend or a holiday is the calendar's, and nobody's leave."""
    if not u.match(f"(?:{TIME})? ?调休了?"):
        return False
    ends = [day for time in u.times if (days := days_of(time.value)) for day in (days.first, days.last)]
    return not ends or any(day.weekday() > _FRIDAY or not u.workdays.is_workday(day) for day in ends)


def _length(u: Utterance) -> dict[str, float]:
    """Field work and trips are kept in halves, so a few hours of them are one."""
    length = _LENGTH.search(u.shape)
    if length is None or (_excuse(u) == "leave" and length[0].endswith(("时", "头"))):
        return {}
    whole = (parse_number(length["whole"]) or 0) if length["whole"] else 0
    half = length["point"] or length["more"] or not length["whole"]
    week = 5 if _excuse(u) == "leave" else 7
    return {"days": whole * (week if length["week"] else 1) + (0.5 if half else 0)}
