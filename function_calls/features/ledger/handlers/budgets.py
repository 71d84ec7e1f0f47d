"""Monthly budgets."""

from typing import Literal

from pydantic import Field

from function_calls.context import Context
from function_calls.features.ledger.handlers.values import Fen, category_named
from function_calls.features.ledger.handlers.wording import money, say_budget, say_month
from function_calls.spec import Args, FunctionResult, Functions, Refusal
from services.ledger.book import WHOLE
from services.ledger.model import MAX_FEN, EntryType

functions = Functions.sharing(for_model=False)


class BudgetArgs(Args):
    category: str | None = Field(None, title="分类", max_length=30)


class SetArgs(BudgetArgs):
    amount: Fen
    change: Literal["raise", "lower"] | None = None
    """With it, `amount` is the difference from the present budget."""


class DeleteArgs(BudgetArgs):
    every: bool = False


@functions.add(
    description="设每月预算，用到八成和超支时提示",
    examples=["每月预算3000", "餐饮预算1500"],
    writes="预算",
    shown_by="ledger_budget_query",
)
def ledger_budget_set(ctx: Context, args: SetArgs) -> FunctionResult:
    books, category = ctx.services.ledger.books, _category(ctx, args)
    limit = args.amount
    if args.change:
        if not (present := books.limits(ctx.chat).get(category)):
            raise Refusal(_say_none(category))
        limit = present + (args.amount if args.change == "raise" else -args.amount)
        if not 0 < limit <= MAX_FEN:
            raise Refusal(f"{category or '总'}预算现在是 {money(present)}，不能这样改。")
    books.set_budget(ctx.chat, category, limit)
    [budget] = [budget for budget in books.budgets(ctx.chat, ctx.today) if budget.category == category]
    return FunctionResult.reply(
        f"已设好，每月都按这个算。{say_month(ctx.today, ctx.today)}{say_budget(budget)}"
    )


@functions.add(description="看预算还剩多少", examples=["预算还剩多少"], verbatim=True)
def ledger_budget_query(ctx: Context, args: BudgetArgs) -> FunctionResult:
    category, month = _category(ctx, args), say_month(ctx.today, ctx.today)
    budgets = ctx.services.ledger.books.budgets(ctx.chat, ctx.today)
    lines = [month + say_budget(budget) for budget in budgets if category in (WHOLE, budget.category)]
    return FunctionResult.reply("\n".join(lines) or _say_none(category))


@functions.add(
    description="取消预算", examples=["取消餐饮预算"], writes="预算", shown_by="ledger_budget_query"
)
def ledger_budget_delete(ctx: Context, args: DeleteArgs) -> FunctionResult:
    books, category = ctx.services.ledger.books, _category(ctx, args)
    limits = books.limits(ctx.chat)
    if not args.every and (category or len(limits) > 1):
        others = "、".join(name or "总" for name in limits)
        limits = {name: fen for name, fen in limits.items() if name == category}
        if others and not limits:
            raise Refusal(f"没有{category or '总'}预算，现有的是：{others}。")
    if not limits:
        raise Refusal("还没有设过预算。")
    for name in limits:
        books.set_budget(ctx.chat, name, 0)
    return FunctionResult.reply(
        "已取消" + "、".join(f"{n or '总'}预算 {money(fen)}" for n, fen in limits.items())
    )


def _say_none(category: str) -> str:
    return f"还没有设{category}预算。可以说「每月{category}预算3000」。"


def _category(ctx: Context, args: BudgetArgs) -> str:
    return category_named(ctx, args.category, EntryType.EXPENSE) if args.category else WHOLE
