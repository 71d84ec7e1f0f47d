"""Keeping the lists of a chat. In a group they are everyone's."""

from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import Field, StringConstraints

from chinese import fold
from function_calls.arguments import Confirmed
from function_calls.context import Context
from function_calls.features.lists.goods import QUANTITY, bare, rest_of
from function_calls.features.lists.lines import (
    LIST_TOPIC,
    LONGEST_NAME,
    LONGEST_TEXT,
    MOST_LINES,
    Kind,
    Line,
    fitting,
    kind_of,
    list_to_add_to,
    lists_meant,
    names_in,
    short,
    title,
)
from function_calls.spec import Args, Choice, FunctionResult, Functions, Question, Refusal, Source
from services.records import Record

functions = Functions()

_MOST_ECHOED = 15
_DONE = {"tick": "已划掉", "untick": "已放回", "remove": "已删掉"}

Name = Annotated[str, Field(max_length=LONGEST_NAME, title="清单名")]
Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]


class ListArgs(Args):
    name: Name = ""


class ShowArgs(ListArgs):
    item: Annotated[str, Source.CODE] = Field("", max_length=LONGEST_TEXT, title="内容")


class ItemsArgs(ListArgs):
    items: list[Text] = Field([], max_length=MOST_LINES, title="内容")


class ChangeArgs(ItemsArgs):
    action: Literal["add", "tick", "untick", "remove"]


class RenameArgs(ListArgs):
    to: Text = Field(max_length=LONGEST_TEXT, title="新名字")
    item: str = Field("", max_length=LONGEST_TEXT, title="内容")


class ClearArgs(ListArgs):
    only_done: bool = False
    confirmed: Confirmed = False


@functions.add(
    description="往清单里加东西",
    examples=["购物清单加上鸡蛋、牛奶", "家里没酱油了", "待办加一条修纱窗"],
    writes="单|列表|待办|todo|加|添|记|买|没|完了",
    only_adds=True,
    shown_by="list_show",
    for_model=False,
)
def list_add(ctx: Context, args: ItemsArgs) -> FunctionResult:
    if any(len(text) > LONGEST_TEXT for text in args.items):
        raise Refusal(f"清单的每一项最多 {LONGEST_TEXT} 个字，这次都没有加。")
    records = ctx.records(Line)
    name = list_to_add_to(args.name, _names(ctx))
    held = _lines(ctx, [name])
    if not args.items:
        if not held:
            records.add(Line(name=name))
        _talk_of(ctx, name, [])
        return _reply(
            ctx,
            f"{title(name)}{'已经有了' if held else '建好了'}。"
            + ctx.hint("要加什么？可以说：加上毛巾、雨伞"),
        )
    waiting = {fold(text) for text in _unticked(held)}
    said = list({fold(text): text for text in args.items}.values())
    new = [text for text in said if fold(text) not in waiting]
    if len(waiting) + len(new) > MOST_LINES:
        raise Refusal(f"一个清单最多 {MOST_LINES} 项，这次都没有加。请先划掉或删掉一些。")
    # A ticked line stays so that it can be put back, until its room is needed or the thing is wanted again.
    spare = [record for record in held if record.item.is_done or not record.item.text]
    excess = len(held) + len(new) - MOST_LINES
    for at, record in enumerate(spare):
        if at < excess or record.item.text in ("", *new):
            records.remove(record.number)
    for text in new:
        records.add(Line(name=name, text=text))
    lines = [f"已加到{title(name)}：{_joined(new)}"] if new else []
    if known := [text for text in said if text not in new]:
        lines.append(f"{title(name)}里已经有：{_joined(known)}")
    texts = _unticked(_lines(ctx, [name]))
    if len(texts) > len(said):
        lines += [f"现在共 {len(texts)} 项"] if len(texts) > _MOST_ECHOED else ["现在有：", *_numbered(texts)]
    _talk_of(ctx, name, texts)
    return _reply(ctx, "\n".join(lines))


@functions.add(description="查看清单", examples=["还有啥没买", "看看行李清单"], verbatim=True)
def list_show(ctx: Context, args: ShowArgs) -> FunctionResult:
    names = lists_meant(args.name, _names(ctx))
    if not names:
        has_groups = not ctx.chat.is_group and ctx.services.directory.groups_of(ctx.sender)
        return _reply(ctx, _no_such_list(ctx, args.name) + "\n群里的清单请到群里问" * bool(has_groups))
    held = _lines(ctx, names)
    lines: list[str] = []
    shown: list[str] = []
    if args.item:
        found = fitting(args.item, _unticked(held)) or fitting(args.item, [r.item.text for r in held])
        state = (
            "还没划掉" if found and found[0] in _unticked(held) else "已经划掉了" if found else "不在清单里"
        )
        lines.append(f"「{_joined(found) or args.item}」{state}。")
    for name in names:
        texts = _unticked(own := [record for record in held if record.item.name == name])
        lines.append(f"{title(name)}（{len(texts)} 项）：" if texts else _nothing_left(name, own))
        lines += _numbered(texts, len(shown) + 1)
        shown += texts
    _talk_of(ctx, names[0] if len(names) == 1 else args.name, shown)
    return _reply(ctx, "\n".join(lines))


@functions.add(description="有哪些清单", examples=["我有哪些清单"], for_model=False)
def list_all(ctx: Context, args: Args) -> FunctionResult:
    held = ctx.records(Line).all()
    counts = {name: len(_unticked([r for r in held if r.item.name == name])) for name in _names(ctx)}
    lines = [
        f"· {title(name)}：{f'还有 {count} 项' if count else '没有剩下的'}" for name, count in counts.items()
    ]
    return _reply(ctx, "\n".join([f"共 {len(lines)} 个清单：", *lines]) if lines else _no_such_list(ctx, ""))


@functions.add(
    description="改清单",
    examples=["把牛奶从购物清单里划掉", "购物清单去掉鸡蛋"],
    writes="单|待办|[加添记买带装勾划删]|去掉|完|好了",
    shown_by="list_show",
)
def list_change(ctx: Context, args: ChangeArgs) -> FunctionResult:
    if args.action == "add":
        return list_add(ctx, args)
    names = _existing(ctx, args.name)
    records, done, notes = ctx.records(Line), [], []
    touched: list[str] = []
    for words in dict.fromkeys(args.items):
        held = _lines(ctx, names)
        changeable = [
            r for r in held if args.action == "remove" or r.item.is_done == (args.action == "untick")
        ]
        record = _line_meant(words, held, changeable)
        if isinstance(record, str):
            notes.append(record)
            continue
        line = record.item
        if kind_of(line.name) is not Kind.TODO and (rest := rest_of(line.text, words)):
            records.replace(record.number, line.model_copy(update={"text": rest}))
            record = records.add(line := line.model_copy(update={"text": words}))
        if args.action == "remove":
            records.remove(record.number)
        else:
            records.replace(record.number, line.model_copy(update={"is_done": args.action == "tick"}))
        done.append(line.text)
        touched.append(line.name)
    if not done:
        raise Refusal("".join(notes) or "要改清单里的哪一项？可以说：牛奶买了")
    lines = [f"{_DONE[args.action]}：{_joined(done)}", *notes]
    for name in dict.fromkeys(touched):
        texts = _unticked(own := _lines(ctx, [name]))
        left = f"：{_joined(texts)}" if len(texts) <= _MOST_ECHOED else f" {len(texts)} 项"
        lines.append(f"{title(name)}还剩{left}" if texts else _nothing_left(name, own))
    _talk_of(ctx, touched[-1])
    return _reply(ctx, "\n".join(lines))


@functions.add(
    description="给清单或其中一项改名",
    examples=["购物清单改名叫周末采购"],
    writes="改|换|名",
    shown_by="list_show",
    for_model=False,
)
def list_rename(ctx: Context, args: RenameArgs) -> FunctionResult:
    records, names = ctx.records(Line), _existing(ctx, args.name)
    if args.item:
        held = _lines(ctx, names)
        record = _line_meant(args.item, held, [r for r in held if not r.item.is_done])
        if isinstance(record, str):
            raise Refusal(record)
        old, to = record.item, args.to
        if QUANTITY.fullmatch(fold(to)):
            to = bare(old.text) + to
        to = rest_of(old.text, args.item) + to
        records.replace(record.number, old.model_copy(update={"text": to}))
        _talk_of(ctx, old.name)
        return _reply(ctx, f"已把{title(old.name)}里的「{old.text}」改成「{to}」")
    name, to = _one_list(names), short(args.to)
    if not 0 < len(to) <= LONGEST_NAME:
        raise Refusal(f"清单名要在 {LONGEST_NAME} 个字以内，没有改。")
    if fold(to) in map(fold, _names(ctx)):
        raise Refusal(f"已经有{title(to)}了，没有改。")
    for each in _lines(ctx, [name]):
        records.replace(each.number, each.item.model_copy(update={"name": to}))
    _talk_of(ctx, to)
    return _reply(ctx, f"{title(name)}已改名为{title(to)}")


@functions.add(
    description="清空清单",
    examples=["清空购物清单"],
    writes="清|删|不要|扔|作废",
    shown_by="list_show",
    for_model=False,
)
def list_clear(ctx: Context, args: ClearArgs) -> FunctionResult:
    names = _existing(ctx, args.name)
    doomed = [r for r in _lines(ctx, names) if r.item.is_done or not args.only_done]
    titles = _joined([title(name) for name in names])
    if not doomed:
        raise Refusal(f"{titles}里没有已经划掉的。")
    if not (args.confirmed or args.only_done):
        texts = _unticked(doomed)
        left = f"还有 {len(texts)} 项没划掉：{_joined(texts[:_MOST_ECHOED])}" if texts else "没有剩下的"
        more = "……" * (len(texts) > _MOST_ECHOED)
        raise Question(f"要清空{titles}吗？里面{left}{more}\n回复「确认」或「算了」", "confirm")
    for record in doomed:
        ctx.records(Line).remove(record.number)
    return _reply(
        ctx, f"已清掉{titles}里划掉的 {len(doomed)} 项。" if args.only_done else f"已清空{titles}。"
    )


def _names(ctx: Context) -> list[str]:
    return names_in(record.item for record in ctx.records(Line).all())


def _existing(ctx: Context, said: str) -> list[str]:
    if names := lists_meant(said, _names(ctx)):
        return names
    raise Refusal(_no_such_list(ctx, said))


def _one_list(names: Sequence[str]) -> str:
    if len(names) == 1:
        return names[0]
    choices = tuple(Choice(words=(name, title(name)), arguments={"name": name}) for name in names)
    raise Question(f"是哪个清单？{_joined([title(name) for name in names])}", "choice", choices=choices)


def _lines(ctx: Context, names: Sequence[str]) -> list[Record[Line]]:
    return [record for record in ctx.records(Line).all() if record.item.name in names]


def _unticked(records: Sequence[Record[Line]]) -> list[str]:
    return [record.item.text for record in records if record.item.text and not record.item.is_done]


def _line_meant(
    words: str, held: Sequence[Record[Line]], changeable: Sequence[Record[Line]]
) -> Record[Line] | str:
    """The line that the words mean, or why there is none."""
    found = fitting(words, [record.item.text for record in held])
    fits = {r.item.text: r for r in reversed(changeable) if r.item.text in found}
    if len(fits) == 1:
        return fits.popitem()[1]
    if fits:
        return f"「{words}」是指{'还是'.join(text for text in found if text in fits)}？这一项我没动。"
    if not found:
        return f"清单里没有「{words[:LONGEST_TEXT]}」。"
    return f"「{found[0]}」{'还没划掉' if found[0] in _unticked(held) else '之前已经划掉了'}。"


def _no_such_list(ctx: Context, said: str) -> str:
    if others := _joined([title(name) for name in _names(ctx)]):
        return f"没有{title(short(said))}。现在有：{others}"
    if short(said):
        return f"还没有{title(short(said))}。" + ctx.hint(f"可以说：{title(short(said))}加上……")
    return "这里还没有清单。" + ctx.hint("可以说：购物清单加上鸡蛋、牛奶")


def _nothing_left(name: str, own: Sequence[Record[Line]]) -> str:
    if not any(record.item.is_done for record in own):
        return f"{title(name)}是空的。"
    return f"{title(name)}都{'买齐' if kind_of(name) is Kind.SHOPPING else '完成'}了。"


def _talk_of(ctx: Context, name: str, shown: Sequence[str] | None = None) -> None:
    """Numbers keep their meaning until the list is shown again."""
    if shown is None:
        topics = ctx.services.topics.current(ctx.chat, ctx.sender.id, ctx.message.at)
        shown = next((topic.data["shown"] for topic in topics if topic.kind == LIST_TOPIC), [])
    ctx.open_topic(LIST_TOPIC, {"name": name, "shown": list(shown)})


def _numbered(texts: Sequence[str], first: int = 1) -> list[str]:
    return [f"{number}. {text}" for number, text in enumerate(texts, first)]


def _joined(texts: Sequence[str]) -> str:
    return "、".join(texts)


def _reply(ctx: Context, text: str) -> FunctionResult:
    return FunctionResult(text, foreign=ctx.chat.is_group)
