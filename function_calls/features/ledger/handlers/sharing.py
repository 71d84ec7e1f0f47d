"""AA: bills that several people share."""

from dataclasses import replace
from typing import Annotated

from pydantic import Field

from function_calls import people
from function_calls.arguments import PastDay
from function_calls.context import Context
from function_calls.features.ledger.handlers.correcting import save_change
from function_calls.features.ledger.handlers.picking import Pick, pick
from function_calls.features.ledger.handlers.projects import ProjectName, project_for, project_to_join
from function_calls.features.ledger.handlers.sharers import Sharing, divided, own_share
from function_calls.features.ledger.handlers.values import Fen, guessed
from function_calls.features.ledger.handlers.wording import confirm
from function_calls.spec import FunctionResult, Functions, Refusal, Source
from services.ledger.book import Share
from services.ledger.model import Bill, EntryType

functions = Functions.sharing(for_model=False)


class SplitArgs(Pick, Sharing):
    amount: Fen | None = None
    summary: str = Field("", title="备注", max_length=100)
    date: PastDay | None = None
    payer: str = Field("我", title="付款人", max_length=50)
    project: ProjectName = None
    booked: bool = False
    """The words point at an entry that is in the book, as they do when they give neither a sum nor a thing."""
    text: Annotated[str, Source.CODE] = ""
    """The words that were read, which may name a project."""

    @property
    def is_new(self) -> bool:
        is_described = self.amount or self.each or self.sums or self.summary
        return bool(is_described) and not (self.booked or self.number or self.keyword)


@functions.add(
    description="记一笔几个人分摊的账",
    examples=["火锅300 AA", "打车60 和@李四 AA"],
    writes="aa|[摊分份半]|各|每人|一人",
)
def ledger_split(ctx: Context, args: SplitArgs) -> FunctionResult:
    if args.date and args.date > ctx.today:
        raise Refusal("那天还没到，付了钱再记吧。")
    if not args.is_new:
        return _split_booked(ctx, args)
    if not ctx.chat.is_group:
        fen, heads = own_share(ctx, args, args.amount, args.payer or "我")
        return _add(ctx, args, (ctx.sender.id, ctx.sender_name), fen, {}, _say_own(args, heads))
    payer = people.one(ctx, args.payer or "我", Refusal("请说明是哪一个人付的钱。"))
    shares = divided(ctx, args, args.amount, payer)
    return _add(ctx, args, payer, sum(share.fen for share in shares.values()), shares)


def _split_booked(ctx: Context, args: SplitArgs) -> FunctionResult:
    entry = pick(ctx, args)
    if entry.type is not EntryType.EXPENSE or entry.fen < 0:
        raise Refusal(f"#{entry.number} 不是支出，不能分摊。")
    if entry.party:
        raise Refusal(f"#{entry.number} 是{entry.party}付的，不在 AA 里。")
    if ctx.chat.is_group:
        changed = replace(entry, shares=divided(ctx, args, entry.fen, (entry.member_id, entry.member_name)))
    else:
        changed = replace(entry, fen=own_share(ctx, args, entry.fen, "我")[0])
    project = project_to_join(ctx, args.project) if args.project else entry.project
    return save_change(ctx, entry, replace(changed, project=project))


def _say_own(args: SplitArgs, heads: int | None) -> str:
    among = f" {heads} {'家' if args.households else '人'}" if heads else ""
    return f"\n这是{among} AA 中你的一份"


def _add(
    ctx: Context, args: SplitArgs, payer: tuple[str, str], fen: int, shares: dict[str, Share], note: str = ""
) -> FunctionResult:
    summary, day = args.summary or "AA", args.date or ctx.today
    category, source = guessed(ctx, summary, EntryType.EXPENSE)
    project = project_for(ctx, EntryType.EXPENSE, args.project, args.text)
    bill = Bill(fen, summary, day, EntryType.EXPENSE, category, project=project)
    entry = ctx.services.ledger.books.add(ctx.chat, *payer, bill, ctx.now + (day - ctx.today), source, shares)
    return FunctionResult.reply(confirm(ctx, entry) + note)
