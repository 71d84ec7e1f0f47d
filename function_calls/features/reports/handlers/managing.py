"""Listing, correcting and deleting one's own fragments."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta
from typing import Annotated

from pydantic import Field

from chinese import fold, say_day
from function_calls import groups
from function_calls.arguments import Confirmed, Days
from function_calls.context import Context
from function_calls.features.reports.handlers.recording import FRAGMENT_TOPIC, MAX_TEXT, NearDays, to_note
from function_calls.features.reports.handlers.wording import HOW_TO_RECORD, list_line
from function_calls.spec import Args, Choice, FunctionResult, Functions, Question, Refusal, Source
from services.reports import KINDS, MAX_PER_DAY, Fragment, Kind
from storage.changes import Change

functions = Functions()

_SEARCHED = timedelta(days=31)
_MAX_CHOICES = 10

Number = Annotated[int, Field(ge=0, le=10**9)]


class QueryArgs(Args):
    kind: Annotated[Kind | None, Source.CODE] = None
    date: NearDays | None = None
    group: Annotated[str, Source.CODE] = ""
    group_id: Annotated[str, Source.CODE] = ""


@functions.add(description="列出本人的工作记录", examples=["我的记录", "这周记了什么"], verbatim=True)
def fragment_query(ctx: Context, args: QueryArgs) -> FunctionResult:
    chat, place = groups.resolve(ctx, args.group, args.group_id, doing="查记录", undone="没法查")
    days = args.date or Days(ctx.today, ctx.today)
    found = ctx.services.fragments.touching(chat, ctx.sender.id, *days)
    found = [fragment for fragment in found if args.kind in (None, fragment.note.kind)]
    when, what = days.describe(ctx.today) + place, f"{KINDS[args.kind] if args.kind else '工作'}记录"
    if not found:
        return FunctionResult.reply(f"{when}没有{what}。{HOW_TO_RECORD}")
    shown = found[-MAX_PER_DAY:]
    ctx.open_topic(FRAGMENT_TOPIC, {"ids": [fragment.id for fragment in shown]})
    cut = f"（共 {len(found)} 条，这是最近的 {len(shown)} 条）" if shown != found else ""
    lines = (list_line(fragment, ctx.today, dated=days.first != days.last) for fragment in shown)
    return FunctionResult.reply("\n".join([f"你{when}的{what}{cut}：", *lines]))


class Which(Args):
    numbers: list[Number] = Field([], max_length=MAX_PER_DAY, title="编号")
    ordinal: bool = False
    """第2条 may also be the second line of a list."""
    ids: list[Number] = Field([], max_length=MAX_PER_DAY)
    """Those just recorded or listed."""
    chosen: Number | None = None
    latest: bool = False
    keyword: str = Field("", max_length=MAX_TEXT, title="关键词")
    date: NearDays | None = None


class UpdateArgs(Which):
    content: str = Field("", max_length=MAX_TEXT, title="一条记录的字数")
    kind: Kind | None = None
    move_to: NearDays | None = None


@functions.add(
    description="修改自己的工作记录",
    examples=["把记录 2 改成 修好了导入乱码", "把记录 2 改到昨天"],
    writes="改",
    for_model=False,
)
def fragment_update(ctx: Context, args: UpdateArgs) -> FunctionResult:
    if not (args.content or args.kind or args.move_to):
        raise Refusal("要改成什么？可以这样说：把记录 2 改成 修好了导入乱码")
    fragment = _one_or_ask(ctx, _matching(ctx, args), "修改")
    old = fragment.note
    note = to_note(ctx, args.kind or old.kind, args.content or old.text, args.move_to, old.day)
    if note.kind is Kind.PLAN and not args.move_to:
        note = replace(note, due=old.due)
    revised = ctx.services.fragments.revise(fragment, note)
    ctx.open_topic(FRAGMENT_TOPIC, {"ids": [revised.id]})
    line = list_line(revised, ctx.today, dated=False)
    return FunctionResult.reply(f"已修改，记在{say_day(revised.note.day, ctx.today)}：\n{line}")


class DeleteArgs(Which):
    all: bool = False
    """All that match, of today unless a day is said."""
    confirmed: Confirmed = False


@functions.add(
    description="删除自己的工作记录",
    examples=["删除记录 2", "删除刚才那条记录", "清空今天的工作记录"],
    writes="删|撤[销回]|清空",
    for_model=False,
)
def fragment_delete(ctx: Context, args: DeleteArgs) -> FunctionResult:
    found = _matching(ctx, args)
    if not (args.all or args.numbers or (args.ids and not args.keyword)):
        found = [_one_or_ask(ctx, found, "删除")]
    lines = [list_line(fragment, ctx.today) for fragment in found[:_MAX_CHOICES]]
    lines += ["……"] * (len(found) > _MAX_CHOICES)
    if args.all and len(found) > 1 and not args.confirmed:
        question = [f"要删除你的这 {len(found)} 条工作记录吗？", *lines, "回复「确认」或「算了」"]
        raise Question("\n".join(question), "confirm")
    ctx.services.fragments.delete(found)
    if any(fragment.chat != ctx.chat for fragment in found):
        lines.append("已经发到群里的消息撤不回。")
    return FunctionResult.reply("\n".join([f"已删除 {len(found)} 条记录：", *lines]))


def _matching(ctx: Context, args: Which) -> list[Fragment]:
    fragments, owner = ctx.services.fragments, (ctx.chat, ctx.sender.id)
    if args.chosen:
        found = fragments.with_ids(ctx.sender, [args.chosen])
    elif args.numbers:
        return list(dict.fromkeys(_numbered(ctx, args, number) for number in args.numbers))
    elif args.latest:
        found = list(filter(None, [fragments.latest(*owner)]))
    else:
        found = [f for f in _in_view(ctx, args) if fold(args.keyword) in fold(f.note.text)]
    if not found:
        what = f"含「{args.keyword}」的工作记录" if args.keyword else "这样的工作记录"
        raise Refusal(f"你在这里没有{what}。发「我的记录」可以看到编号。")
    return found


def _in_view(ctx: Context, args: Which) -> list[Fragment]:
    if args.ids and not args.date:
        return ctx.services.fragments.with_ids(ctx.sender, args.ids)
    days = args.date or Days(ctx.today - _SEARCHED if args.keyword else ctx.today, ctx.today)
    fragments, owner = ctx.services.fragments, (ctx.chat, ctx.sender.id)
    return fragments.of_member(*owner, *days) or fragments.touching(*owner, *days)


def _numbered(ctx: Context, args: Which, number: int) -> Fragment:
    """A number that is on show wins over a position, and a position over a number from long ago."""
    shown = _in_view(ctx, args)
    for fragment in shown:
        if fragment.number == number:
            return fragment
    numbered = ctx.services.fragments.numbered(ctx.chat, ctx.sender.id, number)
    # Within the numbers on show, a gap is a deleted fragment, and must not stand for its neighbour.
    is_position = args.ordinal and 1 <= number <= len(shown) and number < min(f.number for f in shown)
    if is_position and numbered and numbered.note.day != shown[number - 1].note.day:
        return shown[number - 1]
    if numbered is None:
        raise Refusal(f"你在这里没有记录 {number}。发「我的记录」可以看到编号。")
    return numbered


def _one_or_ask(ctx: Context, found: list[Fragment], verb: str) -> Fragment:
    if len(found) == 1:
        return found[0]
    offered = found[-_MAX_CHOICES:]
    choices = tuple(Choice(words=(str(f.number),), arguments={"chosen": f.id}) for f in offered)
    lines = (list_line(fragment, ctx.today) for fragment in offered)
    raise Question("\n".join([f"要{verb}哪一条？回复编号：", *lines]), "choice", choices=choices)


def restored(ctx: Context, changes: Sequence[Change]) -> list[str]:
    if not (ids := [change.key[0] for change in changes if change.table == "fragments"]):
        return []
    standing = ctx.services.fragments.with_ids(ctx.sender, ids)
    if not standing:
        ctx.services.topics.close(ctx.chat, ctx.sender.id, FRAGMENT_TOPIC)
        return [f"已撤销，刚记的 {len(ids)} 条记录去掉了。"]
    ctx.open_topic(FRAGMENT_TOPIC, {"ids": [fragment.id for fragment in standing]})
    return [f"已恢复记录 {list_line(fragment, ctx.today)}" for fragment in standing]
