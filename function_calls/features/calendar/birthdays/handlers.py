"""Keeping, showing, changing and deleting birthdays and anniversaries."""

import re
from datetime import date, time
from typing import Annotated, Literal

from pydantic import Field

from chinese.anniversaries import Anniversary, may_be_lunar, read_anniversary
from chinese.calendars import DAY
from function_calls.context import Context
from function_calls.features.calendar.birthdays import wording
from function_calls.features.calendar.birthdays.names import BIRTHDAY, SELF, Name, read_name
from function_calls.features.calendar.birthdays.occasions import (
    LONGEST_LEAD,
    TOPIC,
    Kept,
    Occasion,
    matching,
    notices,
    schedule,
)
from function_calls.features.calendar.dates.asked import asked_days
from function_calls.features.calendar.wording import dated, say_distance
from function_calls.spec import Args, Choice, FunctionResult, Functions, Question, Refusal, Source
from services.access import Role

functions = Functions()

MOST_KEPT = 100
"""For each member in a chat."""
MOST_LEADS = 5
_MOST_LINES = 30
_EXAMPLE = "我妈生日是农历三月初八"

Title = Annotated[str, Field(max_length=30, title="名称")]
Words = Annotated[str, Field(max_length=40, title="日期")]
Leads = Annotated[list[Annotated[int, Field(ge=0)]] | None, Source.CODE]
Hour = Annotated[time | None, Source.CODE]


class KeepArgs(Args):
    name: Title
    date: Words = ""
    leads: Leads = None
    at: Hour = None
    shared: Annotated[bool, Source.CODE] = False


class Which(Args):
    name: Title = ""
    number: int | None = None


class ChangeArgs(Which):
    date: Words = ""
    calendar: Literal["solar", "lunar"] | None = None
    """The month and day stay, and belong to this calendar."""
    year: int | None = None
    leads: Leads = None
    more_leads: bool = False
    at: Hour = None


class ListArgs(Args):
    name: Title = ""
    date: Words = ""
    only: Literal["birthdays", "anniversaries"] | None = None


@functions.add(
    description="记生日、纪念日",
    examples=[_EXAMPLE, "结婚纪念日是2015年5月20日"],
    writes="生日|纪念|出生|生的|记|寿|[忌祭]日",
    shown_by="calendar_birthday_list",
)
def calendar_birthday_add(ctx: Context, args: KeepArgs) -> FunctionResult:
    name, shelf = read_name(args.name), ctx.records(Occasion)
    if name == Name("", BIRTHDAY):
        raise Refusal(f"是谁的生日？可以这样说：{_EXAMPLE}")
    if not args.date:
        raise Question(f"{name.words}是哪天？比如：3月8日、农历三月初八", TOPIC, "date")
    day, mine = _read_date(ctx, args.date), shelf.mine()
    if same := next((record for record in mine if record.item.name.key == name.key), None):
        return _change(ctx, same, _keeping_the_year(day, same.item.yearly), args.leads, args.at)
    if len(mine) >= MOST_KEPT:
        raise Refusal(f"每人在这里最多记 {MOST_KEPT} 个生日和纪念日，这个没有记。请先删掉一些。")
    occasion = Occasion(who=name.who, what=name.what, yearly=day, is_shared=args.shared)
    occasion = _revised(occasion, day, args.leads, args.at)
    return _confirm(ctx, schedule(ctx, shelf.add(occasion), occasion), "记下了")


@functions.add(
    description="改生日、纪念日的日期或通知",
    examples=["生日 1 改成提前10天和3天"],
    writes="改|换|错|不对|应该|更正|提前",
    shown_by="calendar_birthday_list",
    for_model=False,
)
def calendar_birthday_change(ctx: Context, args: ChangeArgs) -> FunctionResult:
    record = _changeable(ctx, args)
    day = record.item.yearly
    if args.date:
        calendar = ("农历" if day.lunar else "公历") * may_be_lunar(args.date)
        day = _keeping_the_year(_read_date(ctx, calendar + args.date), day)
    elif args.calendar:
        day = day.model_copy(
            update={"lunar": args.calendar == "lunar", "leap": day.leap and args.calendar == "lunar"}
        )
    day = _existing(day.model_copy(update={"year": args.year or day.year}))
    leads = [*record.item.leads, *(args.leads or ())] if args.more_leads else args.leads
    return _change(ctx, record, day, leads, args.at)


@functions.add(
    description="删除生日、纪念日",
    examples=["删除生日 1"],
    writes="删|去掉|取消|移除|忘|不[用要]",
    shown_by="calendar_birthday_list",
    for_model=False,
)
def calendar_birthday_delete(ctx: Context, args: Which) -> FunctionResult:
    record = _changeable(ctx, args)
    ctx.services.reminders.cancel(notices(ctx, record.item))
    ctx.records(Occasion).remove(record.number)
    what = f"{wording.title(ctx, record)}（{record.item.yearly.describe()}）"
    return FunctionResult(f"已删除{what}，以后不再通知" + ctx.hint("\n回复「撤销」可恢复"))


@functions.add(
    description="查生日、纪念日", examples=["生日列表", "我妈生日还有几天", "这个月谁过生日"], for_model=False
)
def calendar_birthday_list(ctx: Context, args: ListArgs) -> FunctionResult:
    records = ctx.records(Occasion).all()
    span = asked_days(ctx, args.date, "future").span if args.date else None
    since = span.first if span else ctx.today
    if args.name:
        return _answer_for(ctx, records, read_name(args.name), since)
    kind = {"birthdays": "生日", "anniversaries": "纪念日", None: "生日和纪念日"}[args.only]
    if args.only:
        records = [
            record for record in records if (record.item.what == BIRTHDAY) == (args.only == "birthdays")
        ]
    if not records:
        return FunctionResult(f"这里还没有记过{kind}。可以说：{_EXAMPLE}")
    records.sort(key=lambda record: record.item.next_from(since))
    within = [record for record in records if not span or record.item.next_from(since) <= span.last]
    heading = f"{args.date}的{kind}：" if within else f"{args.date}没有记下的{kind}。之后最近的是："
    lines = [wording.list_line(ctx, record, since) for record in within[:_MOST_LINES] or records[:1]]
    more = [f"……共 {len(within)} 个，可以按月份问"] * (len(within) > _MOST_LINES)
    return FunctionResult("\n".join([heading.removeprefix("的"), *lines, *more]), foreign=True)


def _answer_for(ctx: Context, records: list[Kept], name: Name, since: date) -> FunctionResult:
    if found := matching(records, name, ctx.sender, ctx.sender_name):
        if len(found) == 1:
            ctx.open_topic(TOPIC, {"number": found[0].number})
        return FunctionResult(
            "\n".join(wording.in_full(ctx, record, since) for record in found), foreign=True
        )
    # A birthday that was set as a reminder is known too.
    for reminder in ctx.services.ahead.in_chat(ctx.chat, ctx.sender):
        is_titled = re.search("生日|[念忌]日", reminder.content) and name.fits(read_name(reminder.content))
        if is_titled and (
            at := next(ctx.services.ahead.events(reminder, ctx.now, ctx.now + DAY * 400), None)
        ):
            day = at.astimezone(ctx.zone).date()
            when = f"{dated(day, ctx.today)}，{say_distance(day, ctx.today)}"
            return FunctionResult(f"按你设的提醒，{reminder.content}是{when}", foreign=True)
    return FunctionResult(
        f"我这里没有记过{re.sub(f'^{SELF}的', '你的', name.words)}。可以这样告诉我：{name.words}是3月8日"
    )


def _changeable(ctx: Context, which: Which) -> Kept:
    records = ctx.records(Occasion).all()
    if which.number:
        found = [record for record in records if record.number == which.number]
    else:
        found = matching(records, read_name(which.name), ctx.sender, ctx.sender_name)
    if not found:
        raise Refusal(f"没有找到{which.name or '这一条'}，什么都没有改。发「生日列表」看看记了哪些。")
    record = found[0]
    if len(found) > 1:
        choices = tuple(
            Choice(words=(str(r.number), r.item.name.words), arguments={"number": r.number}) for r in found
        )
        lines = [wording.list_line(ctx, record) for record in found]
        raise Question("\n".join(["是哪一个？回复编号", *lines]), "choice", choices=choices)
    # An admin's 我妈 is not another member's mother.
    is_meant = which.number or not record.item.name.is_relative
    if record.member != ctx.sender and not (ctx.role >= Role.CHAT_ADMIN and is_meant):
        raise Refusal(
            f"{wording.title(ctx, record)}是{record.member_name}记的，没有改。"
            f"本人可以改，管理员可以按编号改，比如：删除生日 {record.number}"
        )
    return record


def _read_date(ctx: Context, words: str) -> Anniversary:
    day = read_anniversary(words, ctx.today.year)
    if day is None:
        raise Question(f"「{words}」是几月几日？比如：3月8日、农历三月初八", TOPIC, "date")
    if may_be_lunar(words):
        choices = (
            Choice(words=("1", "公历", "阳历", "新历"), arguments={"date": f"公历{words}"}),
            Choice(words=("2", "农历", "阴历", "旧历"), arguments={"date": f"农历{words}"}),
        )
        raise Question(f"「{words}」是公历还是农历？\n1. 公历\n2. 农历", "choice", choices=choices)
    # A date that is still to come gives the next time, and not the first.
    origin = _existing(day).origin
    return day.model_copy(update={"year": None}) if origin and origin > ctx.today else day


def _existing(day: Anniversary) -> Anniversary:
    if not day.exists:
        raise Question("日历上没有这一天，没有记。是哪天？比如：3月8日、农历三月初八", TOPIC, "date")
    return day


def _keeping_the_year(new: Anniversary, old: Anniversary) -> Anniversary:
    dated_too = new.model_copy(update={"year": new.year or old.year})
    return dated_too if dated_too.exists else new


def _revised(occasion: Occasion, day: Anniversary, leads: list[int] | None, at: time | None) -> Occasion:
    ordered = occasion.leads if leads is None else tuple(sorted(set(leads), reverse=True))
    if len(ordered) > MOST_LEADS or max(ordered, default=0) > LONGEST_LEAD:
        raise Refusal(f"最多通知 {MOST_LEADS} 次，最早提前 {LONGEST_LEAD} 天。这次没有记。")
    return occasion.model_copy(
        update={"yearly": day, "leads": ordered, "at": occasion.at if at is None else at}
    )


def _change(
    ctx: Context, record: Kept, day: Anniversary, leads: list[int] | None, at: time | None
) -> FunctionResult:
    before, after = record.item, _revised(record.item, day, leads, at)
    if after == before and len(notices(ctx, before)) == len(before.leads):
        raise Refusal(
            f"已经记着了，没有改动。\n{wording.in_full(ctx, record)}\n{wording.say_notices(ctx, before)}"
        )
    was = f"（原来是{before.yearly.describe()}）" * (after.yearly != before.yearly)
    return _confirm(ctx, schedule(ctx, record, after), "改好了", was)


def _confirm(ctx: Context, record: Kept, opening: str, was: str = "") -> FunctionResult:
    occasion, day = record.item, record.item.next_from(ctx.today)
    ctx.open_topic(TOPIC, {"number": record.number})
    lines = [
        f"{opening}，{wording.title(ctx, record)}是{occasion.yearly.describe()}{was}",
        f"下一次：{wording.say_when(occasion, day, ctx.today)}",
        *wording.say_exceptions(occasion, day, ctx.today),
        wording.say_notices(ctx, occasion) + ctx.hint("。回复「撤销」可撤销"),
    ]
    return FunctionResult("\n".join(lines))
