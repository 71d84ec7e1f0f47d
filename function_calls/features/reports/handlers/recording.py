"""Recording fragments, here or in a group named from a private chat."""

from collections.abc import Sequence
from datetime import date, timedelta
from typing import Annotated

from pydantic import Field, PlainValidator, TypeAdapter, ValidationInfo

from chinese import say_day
from function_calls import groups
from function_calls.arguments import Days, FutureDays, PastDay, PastDays
from function_calls.context import Context
from function_calls.features.reports.handlers.wording import HOW_TO_RECORD, list_line, sections
from function_calls.spec import Args, FunctionResult, Functions, Refusal, Source
from services.reports import MAX_PER_DAY, Fragment, Kind, Note, TooManyFragments
from storage.identity import Chat
from storage.outbox import Letter

functions = Functions()

FRAGMENT_TOPIC = "fragment"
MAX_TEXT = 500
_SMALL_HOURS_END = 5
_PAST, _FUTURE = TypeAdapter[Days](PastDays), TypeAdapter[Days](FutureDays)


def _near_days(raw: object, info: ValidationInfo) -> Days:
    """The 周五 of a plan is the coming one, but a date without a year is always in the nearest year."""
    assert isinstance(info.context, Context)
    past, future = (adapter.validate_python(raw, context=info.context) for adapter in (_PAST, _FUTURE))
    if future.first - past.first >= timedelta(days=365):
        today = info.context.today
        return min(past, future, key=lambda days: abs(days.first - today))
    return future if (info.data or {}).get("kind") is Kind.PLAN else past


NearDays = Annotated[Days, PlainValidator(_near_days, json_schema_input_type=str)]


class Item(Args):
    content: str = Field(max_length=MAX_TEXT, title="一条记录的字数", description="照抄原话")
    kind: Kind = Kind.DONE
    date: NearDays | None = None


class RecordArgs(Item):
    more: Annotated[list[Item], Source.CODE] = Field([], max_length=MAX_PER_DAY, title="记录的条数")
    report_day: Annotated[PastDay | None, Source.CODE] = None
    """The day in a pasted report's title."""
    group: Annotated[str, Source.CODE] = ""
    group_id: Annotated[str, Source.CODE] = ""


@functions.add(
    description="记一条工作记录",
    examples=[
        "记录：修好了导出乱码",
        "昨天完成了登录页",
        "问题：测试环境连不上",
        "明天计划：上线",
        "今日：1.联调 2.改bug；明日：上线；问题：无",
    ],
    writes="记|完成|搞定|修[好复]|[做改写]完|问题|计划|[日周月]报|今日",
    only_adds=True,
)
def fragment_record(ctx: Context, args: RecordArgs) -> FunctionResult:
    chat, place = groups.resolve(ctx, args.group, args.group_id, doing="交日报", undone="没有提交")
    default = min(args.report_day or ctx.today, ctx.today)
    notes = [to_note(ctx, i.kind, i.content, i.date, default) for i in (args, *args.more) if i.content]
    if not notes:
        raise Refusal(f"没有要记的内容，空着的项不用记。{HOW_TO_RECORD}")
    added = store(ctx, chat, place, notes)
    text = confirm(ctx, added, place)
    if ctx.now.hour < _SMALL_HOURS_END and [note.day for note in notes] == [ctx.today] and not place:
        text += f"\n已过零点。要算昨天的，回复「把记录 {added[0].number} 改到昨天」"
    return FunctionResult.reply(text)


def to_note(ctx: Context, kind: Kind, text: str, days: Days | None, default: date) -> Note:
    """Nothing is done in the future, so a day to come makes a plan of it."""
    text = " ".join(text.replace("\0", "").split())
    if days is None:
        return Note(kind, text, default)
    if kind is Kind.PLAN or (kind is Kind.DONE and days.first > ctx.today):
        return Note(Kind.PLAN, text, min(default, days.last), (days.first, days.last))
    last = min(days.last, ctx.today)
    earlier = reversed(Days(days.first, last).days)
    # 上周完成 goes on the last day that was worked in that week.
    day = last if last == ctx.today else next(filter(ctx.services.workdays.is_workday, earlier), last)
    return Note(kind, text, day)


def store(ctx: Context, chat: Chat, place: str, notes: Sequence[Note]) -> list[Fragment]:
    """What is submitted from a private chat is also shown to the group."""
    ctx.require_member()
    name = ctx.services.directory.name(chat, ctx.sender.id) if place else ctx.sender_name
    try:
        added = ctx.services.fragments.add(chat, ctx.sender.id, name, notes)
    except TooManyFragments:
        raise Refusal(f"一天最多记 {MAX_PER_DAY} 条，这次的没有记。请先删掉一些。") from None
    if not added:
        raise Refusal(f"这些{place}已经记过了，没有重复记。")
    if place:
        days = Days(min(f.note.day for f in added), max(f.note.day for f in added))
        body = sections([f.note for f in added], days, ctx.today)
        heading = f"{name}提交了{days.describe(ctx.today)}的工作记录"
        ctx.services.outbox.put(Letter(chat, "\n".join([heading, *body]), ""))
    return added


def confirm(ctx: Context, added: Sequence[Fragment], place: str) -> str:
    days = {fragment.note.day for fragment in added}
    day = say_day(min(days), ctx.today) if len(days) == 1 else ""
    lines = [list_line(fragment, ctx.today, dated=not day) for fragment in added]
    ctx.open_topic(FRAGMENT_TOPIC, {"ids": [fragment.id for fragment in added], "recorded": True})
    if place:
        return "\n".join([f"已提交，记{place}{day}，也发给了大家：", *lines])
    undo = f"删除记录 {added[0].number}" if len(added) == 1 else "撤销"
    return "\n".join([f"已记录{f'到{day}' if day else ''}：", *lines, ctx.hint(f"记错了可回复「{undo}」")])
