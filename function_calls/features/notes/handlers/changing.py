"""Changing and deleting notes."""

import re
from datetime import date

from pydantic import Field

from chinese import fold
from function_calls.arguments import Confirmed
from function_calls.context import Context
from function_calls.features.notes.finding import Query, deed_key
from function_calls.features.notes.handlers.asking import MAX_QUERY
from function_calls.features.notes.handlers.taking import MAX_TEXT, note_of
from function_calls.features.notes.handlers.wording import (
    PAGE,
    confirm,
    has_others,
    list_line,
)
from function_calls.features.notes.note import Kept, Kind, Note
from function_calls.features.notes.words import (
    PUT,
    gist,
    stated_subject,
)
from function_calls.spec import Args, Choice, FunctionResult, Functions, Question, Refusal

functions = Functions()


class PickArgs(Args):
    number: int | None = None
    query: str = Field("", max_length=MAX_QUERY, title="问题的字数")


def _pick(ctx: Context, args: PickArgs) -> Kept:
    """With neither a number nor words, the member's own last note."""
    notes = ctx.records(Note)
    if args.number is not None:
        found = list(filter(None, [notes.get(args.number)]))
    else:
        found = Query(args.query, ctx.sender).best(notes.all()) if args.query else notes.mine()[-1:]
    if not found:
        raise Refusal("没有找到这条备忘，什么都没有改。发「我的备忘」可以看编号。")
    if len({deed_key(k) if k.item.kind is Kind.DEED else k.number for k in found}) > 1:
        lines = [list_line(ctx, kept) for kept in found[:PAGE]]
        choices = tuple(Choice(words=(str(k.number),), arguments={"number": k.number}) for k in found[:PAGE])
        raise Question("\n".join(["是哪一条？回复编号：", *lines]), "choice", choices=choices)
    return found[0]


class ChangeArgs(PickArgs):
    text: str = Field(min_length=1, max_length=MAX_TEXT, title="一条备忘的字数")


@functions.add(
    description="修改备忘", examples=["备忘 1 改成 护照在保险柜里"], writes="改|换|更[新正]", for_model=False
)
def note_change(ctx: Context, args: ChangeArgs) -> FunctionResult:
    notes, old = ctx.records(Note), _pick(ctx, args)
    note = _changed(old.item, args.text.replace("\0", ""), ctx.today)
    if old.member == ctx.sender:
        kept = notes.replace(old.number, note)
    else:  # The new words are the sender's, and must go when their data is erased.
        notes.remove(old.number)
        kept = notes.add(note)
    return confirm(ctx, "改好了", kept, [f"原来是「{old.item.text}」"], [old])


def _changed(old: Note, words: str, today: date) -> Note:
    """A bare place or value keeps the subject that it had."""
    if old.kind is Kind.DEED:
        return old.model_copy(update={"text": words})
    subject, new = "和".join(old.subjects) or stated_subject(old.text), note_of(words, today)
    is_whole = not old.subjects and stated_subject(words)
    if not subject or new.subjects or is_whole or set(gist(subject).topic) <= set(gist(words).topic):
        return new
    is_a_value = old.kind is Kind.FACT and not old.text.startswith(f"{subject}在")
    joint = "" if re.match(f"在|(?:{PUT})[在到]", fold(words)) else "是" if is_a_value else "在"
    return old.model_copy(update={"text": f"{subject}{joint}{words}", "day": today})


class DeleteArgs(PickArgs):
    all: bool = False
    confirmed: Confirmed = False


@functions.add(
    description="删除备忘",
    examples=["删除备忘 1", "清空备忘"],
    writes="删|清[空掉]|忘[掉记]|去掉",
    for_model=False,
)
def note_delete(ctx: Context, args: DeleteArgs) -> FunctionResult:
    notes = ctx.records(Note)
    if not args.all:
        kept = notes.remove(_pick(ctx, args).number)
        return FunctionResult(
            f"已删除备忘：{kept.item.text}" + ctx.hint("\n删错了可回复「撤销」"),
            foreign=has_others(ctx, [kept]),
        )
    if not (mine := notes.mine()):
        raise Refusal("你在这里没有记过备忘。")
    if not args.confirmed:
        raise Question(f"要删除你在这里记的全部 {len(mine)} 条备忘吗？回复「确认」就删。", "confirm")
    for kept in mine:
        notes.remove(kept.number)
    return FunctionResult(f"已删除 {len(mine)} 条备忘。" + ctx.hint("删错了可回复「撤销」"))
