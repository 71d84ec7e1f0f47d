"""Putting any query on a schedule."""

from contextlib import suppress
from dataclasses import replace
from typing import Annotated

from pydantic import Field

from function_calls.arguments import FutureTime
from function_calls.context import Context
from function_calls.features.pushes.queries import read_query
from function_calls.gate import validate
from function_calls.spec import Args, FunctionCall, FunctionResult, Functions, Question, Refusal, Source
from function_calls.timed.calls import schedule_call
from function_calls.understanding.utterance import normalize_input
from services.weather.cities import find_city
from services.web import Unavailable

functions = Functions()

_EXAMPLE = "每天早上7点半推送杭州天气"
_NO_SCHEDULE_YET = 0
_NOTHING_KEPT = "本群还没有开启群聊记录，到时会没有内容可总结。管理员可以说：开启群聊记录"


class PushArgs(Args):
    time_spec: FutureTime | None = None
    query: str = Field(max_length=100, title="推送的内容", description="如 杭州天气、新闻")
    city: Annotated[str, Source.CODE] = Field("", max_length=40, title="城市")
    """The answer, when the query had to ask for one."""


@functions.add(
    description="定时推送查询结果",
    examples=[_EXAMPLE, "工作日9点发新闻", "每周五18点发群聊总结"],
    writes="推|发|报|订阅|告诉|每|定时|总结|搜|说|来",
    slow=True,
)
def push_schedule(ctx: Context, args: PushArgs) -> FunctionResult:
    query = read_query(normalize_input(ctx.message, ctx.now, ctx.registry, ctx.services.workdays), args.query)
    if query is None:
        raise Refusal(f"能定时推送的是天气、新闻、群聊总结、账单这样的查询。可以这样说：{_EXAMPLE}")
    query = query.given(city=args.city) if args.city else query
    _rehearse(ctx, query)
    if args.time_spec is None:
        raise Question("什么时候推送？比如：每天早上8点、工作日9点", "time", "time_spec")
    label = args.query if args.query.startswith(("总结", "搜", "把")) else f"推送{args.city}{args.query}"
    result = schedule_call(ctx, query, args.time_spec, label)
    if query.name == "chat_summary" and not ctx.services.chatlog.days(ctx.chat):
        return replace(result, text=f"{result.text}\n{_NOTHING_KEPT}")
    return result


def _rehearse(ctx: Context, query: FunctionCall) -> None:
    """Bring out now what the query would ask, since nobody is there to answer when it fires."""
    function, args = validate(ctx, query)
    if function.name == "weather_query":
        if not find_city(query.arguments.get("city", "")):
            with suppress(Unavailable):  # It asks for a city, or refuses one that it cannot find.
                function.handler(ctx, args)
    elif not function.slow:  # An outside call may cost time or money.
        try:
            function.handler(replace(ctx, schedule_id=_NO_SCHEDULE_YET), args)
        except Question as question:
            raise Refusal(f"还没有设好推送，请说得具体些再设一次。\n{question}") from None
        except (Refusal, Unavailable):  # Having nothing to show today says little about the day it fires.
            return
