"""Taking a note, which may replace an older one."""

from collections.abc import Sequence
from datetime import date, time
from typing import Annotated

from pydantic import Field

from chinese import Instant
from function_calls.arguments import PastTime, days_of
from function_calls.context import Context
from function_calls.features.notes.finding import deed_key, replaced_by
from function_calls.features.notes.handlers.wording import HOW_TO, confirm, say_moment
from function_calls.features.notes.note import Kind, Note, recency
from function_calls.features.notes.words import (
    PUT,
    UPKEEP,
    placed_subject,
    valued_subject,
)
from function_calls.spec import Args, FunctionResult, Functions, Refusal, Source

functions = Functions()

MAX_TEXT = 500
TIMES_KEPT = 10
"""Of one deed, so that a daily pill does not fill the member's quota."""


class AddArgs(Args):
    text: str = Field(max_length=MAX_TEXT, title="一条备忘的字数")
    kind: Annotated[Kind | None, Source.CODE] = None
    things: Annotated[list[str], Source.CODE] = []
    when: Annotated[PastTime | None, Source.CODE] = None


@functions.add(
    description="记备忘",
    examples=["护照放在书房抽屉里", "记一下 WiFi密码是abc12345", "今天给猫驱虫了"],
    writes=f"记|备忘|存|{PUT}|{UPKEEP}",
    only_adds=True,
)
def note_add(ctx: Context, args: AddArgs) -> FunctionResult:
    text = args.text.replace("\0", "")
    if not text:
        raise Refusal(f"要记什么？可以说：{HOW_TO[Kind.FACT]}")
    if args.kind is Kind.DEED:
        return _add_deed(ctx, text, args)
    notes, note = ctx.records(Note), note_of(text, ctx.today, args.kind, args.things)
    old = replaced_by(note, ctx.sender, notes.all())
    for kept in old:
        notes.remove(kept.number)
    lines = [f"替换了原来的「{kept.item.text}」" for kept in old if kept.item.text != text]
    return confirm(ctx, "记住了", notes.add(note), lines, old)


def note_of(text: str, day: date, kind: Kind | None = None, things: Sequence[str] = ()) -> Note:
    if not things and (valued := valued_subject(text)):
        return Note(text=text, kind=Kind.FACT, subjects=[valued], day=day)
    subjects = list(filter(None, things or [placed_subject(text)]))
    return Note(text=text, kind=Kind.PLACE if subjects else kind or Kind.FACT, subjects=subjects, day=day)


def _add_deed(ctx: Context, text: str, args: AddArgs) -> FunctionResult:
    notes, (day, clock) = ctx.records(Note), _done_at(ctx, args)
    added = notes.add(Note(text=text, kind=Kind.DEED, day=day, clock=clock))
    same = [
        kept for kept in notes.mine() if kept.item.kind is Kind.DEED and deed_key(kept) == deed_key(added)
    ]
    earlier = sorted((kept for kept in same if kept.number != added.number), key=recency, reverse=True)
    for kept in earlier[TIMES_KEPT - 1 :]:
        notes.remove(kept.number)
    lines = [f"上一次是{say_moment(ctx, kept.item)}" for kept in earlier if recency(kept) < recency(added)]
    return confirm(ctx, "记下了", added, lines[:1])


def _done_at(ctx: Context, args: AddArgs) -> tuple[date, time | None]:
    value = args.when.value if args.when else Instant(ctx.now)
    days = days_of(value)
    if days is None or days.first > ctx.today:
        raise Refusal("做过的事要说已经过去的某一天，这条没有记。")
    if isinstance(value, Instant) and value.hour_said:
        return days.first, value.at.time().replace(second=0, microsecond=0)
    return min(days.last, ctx.today), None
