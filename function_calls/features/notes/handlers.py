"""Taking, finding, changing and deleting notes. A chat's notes are shared by its members, and show nowhere else."""

import re
from collections.abc import Sequence
from datetime import date, time
from typing import Annotated

from pydantic import Field

from chinese import Instant, fold, say_clock, say_date, say_day
from function_calls.arguments import Confirmed, Days, PastTime, days_of
from function_calls.context import Context
from function_calls.features.notes.finding import Query, deed_key, read_query, replaced_by
from function_calls.features.notes.note import Kept, Kind, Note, recency
from function_calls.features.notes.words import (
    PUT,
    UPKEEP,
    gist,
    placed_subject,
    stated_subject,
    valued_subject,
)
from function_calls.spec import Args, Choice, FunctionResult, Functions, Question, Refusal, Source
from function_calls.understanding.references import Item, closeness
from services.reminders import State

functions = Functions()

NOTE_TOPIC = "note"
MAX_TEXT = 500
MAX_QUERY = 100
TIMES_KEPT = 10
"""Of one deed, so that a daily pill does not fill the member's quota."""
_MOST_ANSWERS = 5
_PAGE = 20
_LISTED_LENGTH = 60
_HOW_TO = {
    Kind.PLACE: "护照放在书房抽屉里",
    Kind.DEED: "今天给猫驱虫了",
    Kind.FACT: "记一下 物业电话是88001122",
}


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
        raise Refusal(f"要记什么？可以说：{_HOW_TO[Kind.FACT]}")
    if args.kind is Kind.DEED:
        return _add_deed(ctx, text, args)
    notes, note = ctx.records(Note), _note(text, ctx.today, args.kind, args.things)
    old = replaced_by(note, ctx.sender, notes.all())
    for kept in old:
        notes.remove(kept.number)
    lines = [f"替换了原来的「{kept.item.text}」" for kept in old if kept.item.text != text]
    return _confirm(ctx, "记住了", notes.add(note), lines, old)


def _note(text: str, day: date, kind: Kind | None = None, things: Sequence[str] = ()) -> Note:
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
    lines = [f"上一次是{_moment(ctx, kept.item)}" for kept in earlier if recency(kept) < recency(added)]
    return _confirm(ctx, "记下了", added, lines[:1])


def _done_at(ctx: Context, args: AddArgs) -> tuple[date, time | None]:
    value = args.when.value if args.when else Instant(ctx.now)
    days = days_of(value)
    if days is None or days.first > ctx.today:
        raise Refusal("做过的事要说已经过去的某一天，这条没有记。")
    if isinstance(value, Instant) and value.hour_said:
        return days.first, value.at.time().replace(second=0, microsecond=0)
    return min(days.last, ctx.today), None


def _confirm(
    ctx: Context, verb: str, kept: Kept, lines: Sequence[str], quoted: Sequence[Kept] = ()
) -> FunctionResult:
    ctx.open_topic(NOTE_TOPIC, {"number": kept.number})
    day = f"{_moment(ctx, kept.item)}，" if kept.item.kind is Kind.DEED else ""
    hint = ctx.hint(f"回复「删除备忘 {kept.number}」可删掉")
    text = "\n".join([f"{verb}：{day}{kept.item.text}", *lines, hint])
    return FunctionResult(text, foreign=_has_others(ctx, quoted))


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
        return FunctionResult(f"{lack}。告诉我一声就能记住，比如：{_HOW_TO[query.kind or Kind.FACT]}")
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
    return FunctionResult("\n".join(lines), foreign=_has_others(ctx, found))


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
    return f"{_moment(ctx, note)}，{note.text}" + (asides and f"（{asides}）")


def _moment(ctx: Context, note: Note) -> str:
    return say_day(note.day, ctx.today) + (say_clock(note.clock) if note.clock else "")


def _has_others(ctx: Context, notes: Sequence[Kept]) -> bool:
    return any(kept.member != ctx.sender for kept in notes)


def _listing(ctx: Context, notes: Sequence[Kept], page: int) -> FunctionResult:
    """The newest first, and of each deed only the last time."""
    if not notes:
        return FunctionResult(f"还没有备忘。可以说：{_HOW_TO[Kind.PLACE]}")
    latest = {deed_key(k) if k.item.kind is Kind.DEED else k.number: k for k in sorted(notes, key=recency)}
    listed = sorted(latest.values(), key=lambda kept: -kept.number)
    pages = -(-len(listed) // _PAGE)
    page = min(page, pages)
    shown = listed[(page - 1) * _PAGE : page * _PAGE]
    lines = [
        f"{'本群' if ctx.chat.is_group else '你'}的备忘，共 {len(listed)} 条：",
        *(_line(ctx, k) for k in shown),
    ]
    if page < pages:
        lines.append(f"回复「备忘第{page + 1}页」看更早的")
    ctx.open_topic(NOTE_TOPIC, {})
    return FunctionResult("\n".join(lines), foreign=_has_others(ctx, shown))


def _line(ctx: Context, kept: Kept) -> str:
    note, text = kept.item, " ".join(kept.item.text.split())
    day = f"{say_date(note.day, ctx.today)} " if note.kind is Kind.DEED else ""
    writer = f"（{kept.member_name}）" if kept.member != ctx.sender else ""
    return f"{kept.number}. {day}{text[:_LISTED_LENGTH]}{'…' * (len(text) > _LISTED_LENGTH)}{writer}"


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
        lines = [_line(ctx, kept) for kept in found[:_PAGE]]
        choices = tuple(Choice(words=(str(k.number),), arguments={"number": k.number}) for k in found[:_PAGE])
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
    return _confirm(ctx, "改好了", kept, [f"原来是「{old.item.text}」"], [old])


def _changed(old: Note, words: str, today: date) -> Note:
    """A bare place or value keeps the subject that it had."""
    if old.kind is Kind.DEED:
        return old.model_copy(update={"text": words})
    subject, new = "和".join(old.subjects) or stated_subject(old.text), _note(words, today)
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
            foreign=_has_others(ctx, [kept]),
        )
    if not (mine := notes.mine()):
        raise Refusal("你在这里没有记过备忘。")
    if not args.confirmed:
        raise Question(f"要删除你在这里记的全部 {len(mine)} 条备忘吗？回复「确认」就删。", "confirm")
    for kept in mine:
        notes.remove(kept.number)
    return FunctionResult(f"已删除 {len(mine)} 条备忘。" + ctx.hint("删错了可回复「撤销」"))
