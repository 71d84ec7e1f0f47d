"""The one function for questions to the calendar."""

from collections.abc import Callable
from typing import Annotated, Literal

from pydantic import Field

from chinese.almanac import ANIMALS
from chinese.calendars import period
from function_calls.context import Context
from function_calls.features.calendar.dates import days, holidays, years
from function_calls.features.calendar.dates.asked import Asked, Side, asked_days, between, within_the_tables
from function_calls.spec import Args, FunctionResult, Functions, Source

functions = Functions()

TOPIC = "calendar"
"""Its data has what was `ask`ed, for 那端午呢."""
MOST_DATES = 5
Ask = Literal[
    "day",
    "time",
    "week",
    "terms",
    "festivals",
    "rest",
    "workdays",
    "next_break",
    "make_ups",
    "zodiac",
    "leaps",
]
_ANSWERS: dict[Ask, Callable[[Context, Asked], str]] = {
    "time": days.say_time,
    "week": days.say_week,
    "terms": days.say_terms,
    "festivals": days.say_festivals,
    "rest": holidays.say_rest,
    "workdays": holidays.say_workdays,
    "next_break": holidays.say_next_break,
    "make_ups": holidays.say_make_ups,
    "zodiac": years.say_zodiac,
    "leaps": years.say_leaps,
}


class QueryArgs(Args):
    date: str = Field("", max_length=100, title="日期")
    """Words, and several are joined by 、. They stay words, so that a push reads 今天 afresh."""
    until: Annotated[str, Source.CODE] = Field("", max_length=100, title="日期")
    ask: Annotated[Ask | None, Source.CODE] = None
    side: Annotated[Side, Source.CODE] = ""
    animal: Annotated[str, Source.CODE] = Field("", pattern=f"^[{ANIMALS}]?$")


@functions.add(
    description="查农历和节假日",
    examples=["中秋节是哪天", "今天农历多少", "还有几天过年", "国庆怎么放假", "下个假期"],
)
def calendar_query(ctx: Context, args: QueryArgs) -> FunctionResult:
    within_the_tables(period(ctx.today, "day"))
    ctx.open_topic(TOPIC, {"ask": args.ask})
    if args.animal:
        return FunctionResult(years.say_animal(ctx, args.animal))
    if args.until:
        span = between(ctx, args.date or "今天", args.until)
        if args.ask in (None, "day"):
            return FunctionResult(days.say_gap(ctx, span))
        return FunctionResult(_answer(ctx, Asked(f"{args.date or '今天'}到{args.until}", span), args))
    dates = (args.date or "今天").split("、")
    answers = dict.fromkeys(
        _answer(ctx, asked_days(ctx, words, args.side), args) for words in dates[:MOST_DATES]
    )
    return FunctionResult(
        "\n".join(answers) + f"\n一次最多查{MOST_DATES}个日期，后面的没有查。" * (len(dates) > MOST_DATES)
    )


def _answer(ctx: Context, asked: Asked, args: QueryArgs) -> str:
    if args.ask and args.ask != "day":
        return _ANSWERS[args.ask](ctx, asked)
    answers = [days.describe(ctx, asked, args.side)]
    if args.ask is None:  # The model cannot say what it wants to know, so it is told all that may matter.
        is_a_year = asked.span == period(asked.span.first, "year")
        answers += [years.say_zodiac(ctx, asked), years.say_leaps(ctx, asked)] if is_a_year else []
        answers.append(holidays.say_rest(ctx, asked))
    return "\n".join(answers)
