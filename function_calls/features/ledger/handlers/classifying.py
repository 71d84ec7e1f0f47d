"""Classifying entries, teaching rules, and a book's own categories."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal

from pydantic import Field

from function_calls.context import Context
from function_calls.spec import Args, FunctionResult, Functions, Refusal
from services.access import Role
from services.ledger.book import Selection
from services.ledger.classifying import CategoryError
from services.ledger.model import EntryType

functions = Functions()

_SHOWN_RULES = 20


@contextmanager
def _refusing() -> Iterator[None]:
    try:
        yield
    except CategoryError as error:
        raise Refusal(str(error)) from None


@functions.add(
    description="给还没有分类的账目自动分类", examples=["自动分类"], writes="[分归].{0,2}类", slow=True
)
def ledger_classify(ctx: Context, args: Args) -> FunctionResult:
    with ctx.services.database.apart():
        result = ctx.services.ledger.classifier(ctx.steps).run(ctx.chat)
    # Merchants' names were written by strangers.
    return FunctionResult(result.summary, ok=result.data is not None, foreign=True)


class RuleArgs(Args):
    keyword: str = Field(min_length=1, max_length=40, title="关键词")


class TeachArgs(RuleArgs):
    category: str = Field(min_length=1, max_length=30, title="分类名")


@functions.add(
    description="记住一个商户或关键词的分类，已有的账目也跟着改",
    examples=["星巴克归到咖啡"],
    writes="归|类|算|记|划",
    for_model=False,
    shown_by="ledger_categories",
)
def ledger_teach(ctx: Context, args: TeachArgs) -> FunctionResult:
    only = ctx.sender.id if ctx.chat.is_group and not ctx.screen else None
    with _refusing(), ctx.services.database.apart():
        taught = ctx.services.ledger.categories.teach(ctx.chat, args.keyword, args.category, only)
    text = f"记住了：「{args.keyword}」归到{'新分类' if taught.is_new else ''}「{taught.category}」。"
    if taught.changed:
        text += f"{'你' if only else ''}已有的 {taught.changed} 笔也改了。"
    if taught.kept:
        text += f"另有 {taught.kept} 笔是手动改过分类的，没有动。"
    if only:
        text += "本群以后记的账都这样分，别人已经记的不变。"
    return FunctionResult.reply(text)


@functions.add(
    description="删除一条分类规则",
    examples=["删除分类规则 星巴克"],
    writes="规则",
    for_model=False,
    shown_by="ledger_categories",
)
def ledger_rule_forget(ctx: Context, args: RuleArgs) -> FunctionResult:
    category = ctx.services.ledger.categories.forget(ctx.chat, args.keyword)
    if category is None:
        raise Refusal(f"没有「{args.keyword}」这条规则。发「我的分类」可以查看。")
    return FunctionResult.reply(f"好的，已删除「{args.keyword}」归到「{category}」的规则。已有的账目不变。")


@functions.add(description="查看分类和教过的规则", examples=["我的分类"], for_model=False)
def ledger_categories(ctx: Context, args: Args) -> FunctionResult:
    categories = ctx.services.ledger.categories
    lines = [
        f"支出分类：{'、'.join(categories.names(ctx.chat, EntryType.EXPENSE))}",
        f"收入分类：{'、'.join(categories.names(ctx.chat, EntryType.INCOME))}",
    ]
    if rules := [f"{word} → {name}" for word, name in categories.rules(ctx.chat).items()]:
        more = f" 等 {len(rules)} 条" if len(rules) > _SHOWN_RULES else ""
        lines.append(f"规则：{'，'.join(rules[-_SHOWN_RULES:])}{more}")
    return FunctionResult.reply("\n".join([*lines, ctx.hint("可以说「添加分类 咖啡」或「星巴克归到咖啡」")]))


class AddArgs(Args):
    names: list[str] = Field(min_length=1, max_length=20, title="分类")
    type: Literal["expense", "income"] = "expense"


@functions.add(
    description="添加自己的分类",
    examples=["添加分类 咖啡", "添加收入分类 稿费"],
    writes="分类|类别",
    for_model=False,
    shown_by="ledger_categories",
)
def ledger_category_add(ctx: Context, args: AddArgs) -> FunctionResult:
    categories, type = ctx.services.ledger.categories, EntryType(args.type)
    before = categories.names(ctx.chat, type)
    with _refusing():
        names = dict.fromkeys(categories.add(ctx.chat, name, type) for name in args.names)
    kind, lines = "收入" if type is EntryType.INCOME else "支出", []
    if added := [name for name in names if name not in before]:
        lines.append(f"已添加{kind}分类「{'、'.join(added)}」。")
    if known := [name for name in names if name in before]:
        lines.append(f"{kind}分类里已经有「{'、'.join(known)}」，可以直接用。")
    return FunctionResult.reply("".join(lines))


class RemoveArgs(Args):
    name: str = Field(min_length=1, max_length=30, title="分类名")


@functions.add(
    description="删除自己的分类",
    examples=["删除分类 咖啡"],
    writes="分类|类别",
    for_model=False,
    shown_by="ledger_categories",
)
def ledger_category_remove(ctx: Context, args: RemoveArgs) -> FunctionResult:
    ledger = ctx.services.ledger
    name = ledger.categories.resolve(ctx.chat, args.name)
    if name is None:
        raise Refusal(f"没有「{args.name}」这个分类。发「我的分类」可以查看。")
    if ctx.chat.is_group and ctx.role < Role.CHAT_ADMIN and name in ledger.categories.own(ctx.chat):
        everyone, own = (Selection(ctx.chat, category=name, member_id=who) for who in (None, ctx.sender.id))
        if ledger.books.totals(everyone) != ledger.books.totals(own):
            raise Refusal(f"「{name}」里有别人的账，只有管理员能删除它。")
    with _refusing():
        cleared = ledger.categories.remove(ctx.chat, name)
    text = f"已删除分类「{name}」。"
    if name in ledger.books.limits(ctx.chat):
        ledger.books.set_budget(ctx.chat, name, 0)
        text += "它的预算也取消了。"
    if cleared:
        text += f"原来的 {cleared} 笔变成未分类，可以说「自动分类」重新分。"
    return FunctionResult.reply(text)
