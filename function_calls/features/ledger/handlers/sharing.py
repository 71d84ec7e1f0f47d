"""AA: split bills, repayments, and who still owes whom."""

from dataclasses import replace

from pydantic import Field

from function_calls import people
from function_calls.arguments import Confirmed, Names, PastDay
from function_calls.context import Context
from function_calls.features.ledger.handlers.correcting import save_change
from function_calls.features.ledger.handlers.picking import Pick, pick
from function_calls.features.ledger.handlers.standing import Standing, standing_of
from function_calls.features.ledger.handlers.values import Fen, guessed
from function_calls.features.ledger.handlers.wording import confirm, money
from function_calls.spec import Args, FunctionResult, Functions, Question, Refusal
from services.access import Role
from services.ledger.book import Share
from services.ledger.book.splitting import Transfer, balances, split
from services.ledger.model import Bill, EntryType
from storage.identity import EVERYONE

functions = Functions.sharing(for_model=False)


class SplitArgs(Pick):
    amount: Fen | None = None
    """Without it, an entry that is already in the book is split."""
    summary: str = Field("", title="备注", max_length=100)
    date: PastDay | None = None
    payer: str = Field("我", title="付款人", max_length=50)
    who: Names = Field([], title="分摊的人", max_length=100)
    with_payer: bool = True
    heads: int | None = Field(None, title="人数", ge=1, le=500)


class RepayArgs(Args):
    payer: str = Field("我", title="付款人", max_length=50)
    receiver: str = Field("我", title="收款人", max_length=50)
    amount: Fen | None = None


class ClearArgs(Args):
    confirmed: Confirmed = False


@functions.add(
    description="记一笔几个人分摊的账",
    examples=["火锅300 AA", "打车60 和@李四 AA"],
    writes="aa|[平均分]摊|[平均]分",
)
def ledger_split(ctx: Context, args: SplitArgs) -> FunctionResult:
    if args.date and args.date > ctx.today:
        raise Refusal("那天还没到，付了钱再记吧。")
    if not ctx.chat.is_group:
        if not (args.amount and args.heads):
            raise Refusal("AA 结算要在群里用。只记自己那份，可以说「火锅300 3人AA」。")
        own = replace(_bill(ctx, args), fen=-(-args.amount // args.heads))
        return _add(ctx, ctx.sender.id, ctx.sender_name, own, {}, f"\n这是 {args.heads} 人 AA 中你的一份")
    if args.amount:
        payer, name = _one(ctx, args.payer)
        shares = split(args.amount, _sharers(ctx, args, payer, name), payer)
        return _add(ctx, payer, name, _bill(ctx, args), shares)
    entry = pick(ctx, args)
    if entry.type is not EntryType.EXPENSE:
        raise Refusal(f"#{entry.number} 不是支出，不能分摊。")
    shares = split(entry.fen, _sharers(ctx, args, entry.member_id, entry.member_name), entry.member_id)
    return save_change(ctx, entry, replace(entry, shares=shares))


def _bill(ctx: Context, args: SplitArgs) -> Bill:
    return Bill(args.amount or 0, args.summary or "AA", args.date or ctx.today, EntryType.EXPENSE)


def _add(
    ctx: Context, payer: str, name: str, bill: Bill, shares: dict[str, Share], note: str = ""
) -> FunctionResult:
    category, source = guessed(ctx, bill.summary, bill.type)
    at = ctx.now + (bill.day - ctx.today)
    entry = ctx.services.ledger.books.add(
        ctx.chat, payer, name, replace(bill, category=category), at, source, shares
    )
    return FunctionResult.reply(confirm(ctx, entry) + note)


def _sharers(ctx: Context, args: SplitArgs, payer: str, name: str) -> dict[str, str]:
    if args.heads == 1 and not args.who:
        return {payer: name}
    named = people.resolve(ctx, args.who)
    if EVERYONE in named and len(named) > 1:  # 我们三个, and then their names
        del named[EVERYONE]
    if not named or EVERYONE in named:
        named = ctx.services.directory.small_group_members(ctx.chat) or {}
    if args.with_payer and args.heads != len(named):
        named |= {payer: name}
    if not named.keys() - {payer} or args.heads not in (None, len(named)):
        raise Refusal("我不知道是哪几个人分，还没有记。请带上他们再说一次，如「火锅300 和@李四 @王五 AA」。")
    return named


@functions.add(description="算出谁该给谁多少", examples=["AA结算"], scope="group", verbatim=True)
def ledger_settle(ctx: Context, args: Args) -> FunctionResult:
    standing = standing_of(ctx)
    if not standing.transfers:
        return FunctionResult.reply("现在谁也不欠谁。记一笔可以说「火锅300 AA」。")
    lines = [f"AA 结算，转 {len(standing.transfers)} 笔就能结清：", *standing.lines()]
    if assumed := standing.assumed:
        total, sharers = sum(entry.fen for entry in assumed), assumed[0].shares.values()
        among = "、".join(share.name for share in sharers)
        lines.append(f"有 {len(assumed)} 笔共 {money(total)}没说和谁分，按{among} {len(sharers)} 人均摊。")
    lines.append("转完说「我还了@某人」，都转完了说「AA已结清」。")
    return FunctionResult("\n".join(lines), foreign=True)


@functions.add(description="记还款，不算收支", examples=["我还了@李四 100"], writes="还|转|给", scope="group")
def ledger_repay(ctx: Context, args: RepayArgs) -> FunctionResult:
    (payer, payer_name), (receiver, receiver_name) = _one(ctx, args.payer), _one(ctx, args.receiver)
    if payer == receiver:
        raise Refusal("是谁还给谁？可以说「我还了@李四 100」。")
    if ctx.sender.id not in (payer, receiver) and ctx.role < Role.CHAT_ADMIN:
        raise Refusal("还款只能由付款人、收款人或管理员来记。")
    standing = standing_of(ctx)
    fen = args.amount or next((t.fen for t in standing.transfers if t[:2] == (payer, receiver)), 0)
    if not fen:
        raise Refusal(f"按现在的账，{payer_name}不用给{receiver_name}转钱。要记的话请带上金额。")
    [said] = _repay(
        ctx, standing, [Transfer(payer, receiver, fen)], {payer: payer_name, receiver: receiver_name}
    )
    left = balances(entry for entry in ctx.services.ledger.books.shared(ctx.chat) if entry.shares)[payer].fen
    state = "已结清" if left == 0 else f"还{'应收' if left > 0 else '应付'} {money(abs(left))}"
    return FunctionResult.reply(f"{said}\n{payer_name}{state}")


@functions.add(description="都转完后把 AA 清零", examples=["AA已结清"], writes="清", scope="group")
def ledger_settle_all(ctx: Context, args: ClearArgs) -> FunctionResult:
    standing = standing_of(ctx)
    if not standing.transfers:
        raise Refusal("现在谁也不欠谁，不用结清。")
    if not any(ctx.sender.id in t[:2] for t in standing.transfers) and ctx.role < Role.CHAT_ADMIN:
        raise Refusal("只有要收付款的人或管理员能结清。")
    if not args.confirmed:
        raise Question("\n".join(["这些都转完了吗？回复「确认」就记为已还：", *standing.lines()]), "confirm")
    return FunctionResult.reply(
        "\n".join([*_repay(ctx, standing, standing.transfers, standing.names), "AA 已结清"])
    )


def _repay(ctx: Context, standing: Standing, transfers: list[Transfer], names: dict[str, str]) -> list[str]:
    books, lines = ctx.services.ledger.books, []
    # Once money has moved, whoever joins the group must not change the shares.
    for entry in standing.assumed:
        books.save(entry)
    for payer, receiver, fen in transfers:
        bill = Bill(fen, f"{names[payer]}还给{names[receiver]}", ctx.today, EntryType.NEUTRAL)
        shares = {receiver: Share(names[receiver], fen)}
        lines.append(confirm(ctx, books.add(ctx.chat, payer, names[payer], bill, ctx.now, None, shares)))
    return lines


def _one(ctx: Context, name: str) -> tuple[str, str]:
    return people.one(ctx, name or "我", Refusal("请说明是哪一个人。"))
