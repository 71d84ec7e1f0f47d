"""What a reading would do, in words for an offer."""

from collections.abc import Sequence
from datetime import timedelta

from chinese import Day, Instant, Repeat, parse_time, say_day, say_moment
from function_calls.spec import FunctionCall
from function_calls.timed.wording import say_length, say_repeat
from function_calls.understanding.utterance import Utterance


def say_setting(u: Utterance, calls: Sequence[FunctionCall]) -> str:
    return "；".join(_gist_of_one(u, **call.arguments) for call in calls)


def _gist_of_one(
    u: Utterance,
    time_spec: str | None,
    content: str,
    who: Sequence[str] = (),
    lead_minutes: int = 0,
    *,
    rota: bool = False,
    **_: object,
) -> str:
    match parse_time(time_spec or "", u.now, workdays=u.workdays, context=u.text):
        case Instant(at=at):
            when = say_moment(at, u.now)
        case Day(day=day):
            when = say_day(day, u.now.date())
        case Repeat() as repeat:
            when = say_repeat(repeat)
        case _:
            when = time_spec or ""
    lead = f"提前{say_length(timedelta(minutes=lead_minutes))}" if lead_minutes else ""
    people = "、".join("你" if name == "我" else name.removeprefix("@") for name in who or ["我"])
    return f"{when} {lead}提醒{people}{'轮流' * rota}".strip() + (f"「{content[:40]}」" if content else "")
