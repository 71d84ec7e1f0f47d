"""Argument types that turn words into structure. Each takes ISO dates as well as Chinese."""

from dataclasses import dataclass
from datetime import date
from functools import partial
from typing import Annotated

from pydantic import BeforeValidator, PlainValidator, ValidationInfo

from chinese import Day, DayRange, Instant, Prefer, TimeValue, parse_time, say_date
from chinese.calendars import Span
from function_calls.context import Context
from function_calls.spec import Source

_LONGEST_TIME = 100


@dataclass(frozen=True, slots=True)
class When:
    words: str
    value: TimeValue


class Days(Span):
    def describe(self, today: date) -> str:
        first, last = say_date(self.first, today), say_date(self.last, today)
        return first if self.first == self.last else f"{first}至{last}"


def days_of(value: TimeValue) -> Days | None:
    match value:
        case Instant():
            return Days(value.at.date(), value.at.date())
        case Day():
            return Days(value.day, value.day)
        case DayRange():
            return Days(value.first, value.last)
    return None


def _when(prefer: Prefer, raw: object, info: ValidationInfo) -> When:
    ctx = info.context
    assert isinstance(ctx, Context)
    if not isinstance(raw, str) or len(raw) > _LONGEST_TIME:
        raise ValueError("时间要写成 2026-03-03 15:00 或「明天下午3点」这样的文字")
    # A word such as 起床 tells which 6点 is meant.
    context = f"{(info.data or {}).get('content') or ''} {ctx.message.text}"
    value = parse_time(raw.strip(), ctx.now, prefer, workdays=ctx.services.workdays, context=context)
    if value is None:
        raise ValueError(f"看不懂「{raw}」是什么时间")
    return When(raw.strip(), value)


def _days(prefer: Prefer, raw: object, info: ValidationInfo) -> Days:
    if days := days_of(_when(prefer, raw, info).value):
        return days
    raise ValueError(f"「{raw}」不是一个明确的日期")


def _day(prefer: Prefer, raw: object, info: ValidationInfo) -> date:
    days = _days(prefer, raw, info)
    if days.first != days.last:
        raise ValueError(f"「{raw}」不止一天，请说具体的某一天")
    return days.first


def _listed(raw: object) -> object:
    return [raw] if isinstance(raw, str) else raw


FutureTime = Annotated[When, PlainValidator(partial(_when, "future"), json_schema_input_type=str)]
PastTime = Annotated[When, PlainValidator(partial(_when, "past"), json_schema_input_type=str)]
FutureDays = Annotated[Days, PlainValidator(partial(_days, "future"), json_schema_input_type=str)]
PastDays = Annotated[Days, PlainValidator(partial(_days, "past"), json_schema_input_type=str)]
PastDay = Annotated[date, PlainValidator(partial(_day, "past"), json_schema_input_type=str)]

Names = Annotated[list[str], BeforeValidator(_listed), Source.TEXT]
"""People as the member named them, for `people.resolve`."""
Confirmed = Annotated[bool, Source.CODE]
"""Set by the member's yes to a `confirm` question."""
