"""Answering a question from the notes, and listing them."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from chinese import say_date, say_day
from function_calls.arguments import Days
from function_calls.context import Context
from function_calls.features.notes.finding import deed_key, read_query
from function_calls.features.notes.handlers.wording import (
    HOW_TO,
    NOTE_TOPIC,
    PAGE,
    has_others,
    list_line,
    say_moment,
)
from function_calls.features.notes.note import Kept, Kind, Note, recency
from function_calls.spec import Args, FunctionResult, Functions, Source
from function_calls.understanding.references import Item, closeness
from services.reminders import State

functions = Functions()

MAX_QUERY = 100
_MOST_ANSWERS = 5


class FindArgs(Args):
    query: str = Field("", max_length=MAX_QUERY, title="问题的字数")
    page: Annotated[int, Source.CODE] = Field(1, ge=1, title="页码")


@functions.add(description="查备忘（记忆）", examples=["护照在哪", "上次驱虫是哪天", "我的备忘"])
def note_find(ctx: Context, args: FindArgs) -> FunctionResult:
    notes = ctx.records(Note).all()
    if not args.query:
        return _listing(ctx, notes, args.page)
    query, days = read_query(args.query, ctx.sender, ctx.now)
    found = query.answers(notes)
    if not found:
        lack = "这件事没有记过，不一定是没做" if query.kind is Kind.DEED else "备忘里没有记过这个"
        return FunctionResult(f"{lack}。告诉我一声就能记住，比如：{HOW_TO[query.kind or Kind.FACT]}")
    lines: list[str] = []
    later: list[str] = []
    if found[0].item.kind is Kind.DEED:
        days = days or (Days(ctx.today, ctx.today) if query.asks_whether else None)
        within = [kept for kept in found if days and days.first <= kept.item.day <= days.last]
        if days and not within:
            lines.append(
                f"{'今天' if days.first == ctx.today else days.describe(ctx.today)}没有记录。最近一次是："
            )
        found = within or found[:1]
        later = _answered_since(ctx, found[0].item)
    lines += [_answer(ctx, kept) for kept in found[:_MOST_ANSWERS]]
    lines += later
    if len(found) > _MOST_ANSWERS:
        lines.append(f"还有 {len(found) - _MOST_ANSWERS} 条，可以问得再具体些")
    if len(found) == 1:
        ctx.open_topic(NOTE_TOPIC, {"number": found[0].number})
    return FunctionResult("\n".join(lines), foreign=has_others(ctx, found))


def _answered_since(ctx: Context, deed: Note) -> list[str]:
    """A deed reported to a reminder leaves no note, so the last note may not be the last time."""
    ids = set(ctx.services.rounds.answered_and_ended(ctx.chat if ctx.chat.is_group else ctx.sender))
    return [
        f"后来在{say_day(day, ctx.today)}还回应过提醒「{reminder.content}」"
        for reminder in ctx.services.reminders.by_ids(ids)
        if (day := reminder.changed_at.astimezone(ctx.zone).date()) > deed.day
        and reminder.state is State.DONE
        and closeness(reminder.content, Item(deed.text, deed)) == 1
    ][:1]


def _answer(ctx: Context, kept: Kept) -> str:
    note, writer = kept.item, kept.member_name if kept.member != ctx.sender else ""
    if note.kind is not Kind.DEED:
        return f"{note.text}（{writer}{say_date(note.day, ctx.today)}记的）"
    ago = (ctx.today - note.day).days
    asides = "，".join(filter(None, [f"{ago}天前" * (ago > 2), writer and f"{writer}记的"]))
    return f"{say_moment(ctx, note)}，{note.text}" + (asides and f"（{asides}）")


def _listing(ctx: Context, notes: Sequence[Kept], page: int) -> FunctionResult:
    """The newest first, and of each deed only the last time."""
    if not notes:
        return FunctionResult(f"还没有备忘。可以说：{HOW_TO[Kind.PLACE]}")
    latest = {deed_key(k) if k.item.kind is Kind.DEED else k.number: k for k in sorted(notes, key=recency)}
    listed = sorted(latest.values(), key=lambda kept: -kept.number)
    pages = -(-len(listed) // PAGE)
    page = min(page, pages)
    shown = listed[(page - 1) * PAGE : page * PAGE]
    lines = [
        f"{'本群' if ctx.chat.is_group else '你'}的备忘，共 {len(listed)} 条：",
        *(list_line(ctx, k) for k in shown),
    ]
    if page < pages:
        lines.append(f"回复「备忘第{page + 1}页」看更早的")
    ctx.open_topic(NOTE_TOPIC, {})
    return FunctionResult("\n".join(lines), foreign=has_others(ctx, shown))
