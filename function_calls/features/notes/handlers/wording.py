"""How a note is confirmed and listed."""

from collections.abc import Sequence

from chinese import say_clock, say_date, say_day
from function_calls.context import Context
from function_calls.features.notes.note import Kept, Kind, Note
from function_calls.spec import FunctionResult

NOTE_TOPIC = "note"
PAGE = 20
_LISTED_LENGTH = 60
HOW_TO = {
    Kind.PLACE: "护照放在书房抽屉里",
    Kind.DEED: "今天给猫驱虫了",
    Kind.FACT: "记一下 物业电话是88001122",
}


def confirm(
    ctx: Context, verb: str, kept: Kept, lines: Sequence[str], quoted: Sequence[Kept] = ()
) -> FunctionResult:
    ctx.open_topic(NOTE_TOPIC, {"number": kept.number})
    day = f"{say_moment(ctx, kept.item)}，" if kept.item.kind is Kind.DEED else ""
    hint = ctx.hint(f"回复「删除备忘 {kept.number}」可删掉")
    text = "\n".join([f"{verb}：{day}{kept.item.text}", *lines, hint])
    return FunctionResult(text, foreign=has_others(ctx, quoted))


def say_moment(ctx: Context, note: Note) -> str:
    return say_day(note.day, ctx.today) + (say_clock(note.clock) if note.clock else "")


def has_others(ctx: Context, notes: Sequence[Kept]) -> bool:
    return any(kept.member != ctx.sender for kept in notes)


def list_line(ctx: Context, kept: Kept) -> str:
    note, text = kept.item, " ".join(kept.item.text.split())
    day = f"{say_date(note.day, ctx.today)} " if note.kind is Kind.DEED else ""
    writer = f"（{kept.member_name}）" if kept.member != ctx.sender else ""
    return f"{kept.number}. {day}{text[:_LISTED_LENGTH]}{'…' * (len(text) > _LISTED_LENGTH)}{writer}"
