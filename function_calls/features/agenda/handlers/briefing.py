"""The morning brief: the agenda with the weather, as a scheduled push."""

import re
from dataclasses import replace

from function_calls.arguments import FutureTime
from function_calls.context import Context
from function_calls.features.agenda.handlers.asking import DayArgs, page_of, shown
from function_calls.gate import BadCall, invoke
from function_calls.spec import FunctionResult, Functions, Question, Refusal, call
from function_calls.timed.calls import schedule_call, scheduled_calls
from function_calls.timed.wording import list_line
from services.reminders import Reminder
from services.web import Unavailable

functions = Functions.sharing(for_model=False)

_QUIET = "，没事不发"


class BriefArgs(DayArgs):
    quiet: bool = False
    """On a schedule, it says nothing when nothing is on."""


class BriefSetArgs(BriefArgs):
    time_spec: FutureTime | None = None
    changing: bool = False
    """Only `quiet` changes, in the briefs that are set."""


@functions.add(description="看晨报：今天的安排和天气", examples=["晨报"], slow=True)
def agenda_brief(ctx: Context, args: BriefArgs) -> FunctionResult:
    when = args.date or "今天"
    page = page_of(ctx, when, args.who)
    if args.quiet and ctx.schedule_id is not None and not page.entries:
        return FunctionResult("")
    # Pushed into a group, one member's brief would pass for everyone's.
    is_personal = ctx.chat.is_group and ctx.schedule_id is not None and not page.owner
    agenda = replace(page, owner=ctx.sender_name).agenda() if is_personal else page.agenda()
    brief = shown(page, "\n\n".join(filter(None, [agenda, _weather(ctx, when)])), DayArgs(who=args.who))
    return replace(brief, at_list=ctx.sender.id) if is_personal else brief


def _weather(ctx: Context, when: str) -> str:
    """The brief goes out on time without it, so an outage is not tried again."""
    try:
        return invoke(ctx, call("weather_query", date=when)).text
    except Unavailable:
        return "天气暂时没查到。"
    except (Refusal, BadCall):  # It is switched off here, or no city is known.
        return ""


@functions.add(
    description="定时发晨报",
    examples=["每天早上7点给我发晨报", "每天7点半告诉我今天的安排，没事就别发"],
    writes="报|发|告诉|说|每|天天",
)
def agenda_brief_set(ctx: Context, args: BriefSetArgs) -> FunctionResult:
    if args.changing:
        return _set_quiet(ctx, args.quiet)
    page = page_of(ctx, "今天", args.who)  # An unknown name is asked about now.
    if args.time_spec is None:
        raise Question("晨报什么时候发？比如：每天早上7点、工作日8点半", "time", "time_spec")
    subject = f"{args.date}的安排" if args.date else "晨报"
    brief = call("agenda_brief", date=args.date, who=args.who, quiet=args.quiet)
    earlier = [f"你原来的这条也还在：{list_line(ctx, push)}" for push in _own_briefs(ctx)[:1]]
    result = schedule_call(ctx, brief, args.time_spec, f"推送{page.owner}{subject}{_QUIET * args.quiet}")
    has_city = ctx.services.weather.home(ctx.sender) or ctx.services.weather.home(ctx.chat)
    hint = [] if has_city else ["想带上天气，可以说：设置城市 杭州"]
    return FunctionResult("\n".join([result.text, *earlier, *hint]))


def _own_briefs(ctx: Context) -> list[Reminder]:
    return [push for push in scheduled_calls(ctx, "agenda_brief") if push.creator == ctx.sender]


def _set_quiet(ctx: Context, quiet: bool) -> FunctionResult:
    lines = []
    for push in _own_briefs(ctx):
        if push.call:
            brief = push.call | {"arguments": push.call["arguments"] | {"quiet": quiet}}
            label = re.sub("[，, ]*没事.*", "", push.content) + _QUIET * quiet
            lines.append(
                list_line(ctx, ctx.services.reminders.revise(replace(push, call=brief, content=label)))
            )
    if not lines:
        raise Refusal("你在这里还没有定时的晨报。可以说：每天早上7点给我发晨报，没事就别发")
    return FunctionResult("\n".join([f"好的，没有安排的日子{'不发' if quiet else '也发'}：", *lines]))
