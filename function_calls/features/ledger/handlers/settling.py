"""Who still owes whom in a group, and their repayments. A project can be settled by itself."""

from pydantic import Field

from function_calls import people
from function_calls.arguments import Confirmed
from function_calls.context import Context
from function_calls.features.ledger.handlers.due_days import updating_reminders
from function_calls.features.ledger.handlers.projects import ProjectName, project_named
from function_calls.features.ledger.handlers.standing import Standing, standing_of
from function_calls.features.ledger.handlers.values import Fen
from function_calls.features.ledger.handlers.wording import confirm, money
from function_calls.spec import Args, Choice, FunctionResult, Functions, Question, Refusal
from services.access import Role
from services.ledger.book import Share
from services.ledger.book.splitting import Transfer
from services.ledger.model import Bill, EntryType, Kind, yuan

functions = Functions.sharing(for_model=False, scope="group")


class SettleArgs(Args):
    project: ProjectName = None


class RepayArgs(SettleArgs):
    payer: str = Field("我", title="付款人", max_length=50)
    receiver: str = Field("我", title="收款人", max_length=50)
    amount: Fen | None = None


class ClearArgs(SettleArgs):
    confirmed: Confirmed = False


@functions.add(description="算出谁该给谁多少", examples=["AA结算"], verbatim=True)
def ledger_settle(ctx: Context, args: SettleArgs) -> FunctionResult:
    overall, standing = _standings(ctx, args)
    name = standing.project
    if not standing.transfers:
        text = f"「{name}」的账谁也不欠谁。" if name else "现在谁也不欠谁。记一笔可以说「火锅300 AA」。"
        return FunctionResult.reply(text)
    lines = [f"{name or 'AA '}结算，转 {len(standing.transfers)} 笔就能结清：", *standing.lines()]
    if assumed := standing.assumed:
        total, sharers = sum(entry.fen for entry in assumed), assumed[0].shares.values()
        among = "、".join(share.name for share in sharers)
        lines.append(f"有 {len(assumed)} 笔共 {money(total)}没说和谁分，按{among} {len(sharers)} 人均摊。")
    if set(standing.transfers) != set(overall.transfers):
        lines.append("这里只算了这个项目。连同别的账和还款一起算，说「AA结算」。")
    elif not name and (parts := overall.open_projects()):
        lines.append(f"其中含{'、'.join(parts)}的账，单独算可以说「{parts[0]}结算」。")
    lines.append(f"转完说「我还了@某人」，都转完了说「{name or 'AA'}已结清」。")
    return FunctionResult("\n".join(lines), foreign=True)


@functions.add(description="记还款，不算收支", examples=["我转给@李四 100"], writes="还|转|给")
def ledger_repay(ctx: Context, args: RepayArgs) -> FunctionResult:
    (payer, payer_name), (receiver, receiver_name) = (
        _one_member(ctx, args.payer),
        _one_member(ctx, args.receiver),
    )
    if payer == receiver:
        raise Refusal("是谁还给谁？可以说「我还了@李四 100」。")
    if ctx.sender.id not in (payer, receiver) and ctx.role < Role.CHAT_ADMIN:
        raise Refusal("还款只能由付款人、收款人或管理员来记。")
    overall, standing = _standings(ctx, args)
    if not (fen := args.amount or _due(standing, payer, receiver)):
        raise Refusal(f"按现在的账，{payer_name}不用给{receiver_name}转钱。要记的话请带上金额。")
    names, transfer = {payer: payer_name, receiver: receiver_name}, Transfer(payer, receiver, fen)
    said = "\n".join(_repay(ctx, overall, [transfer], names, standing.project))
    after = standing_of(ctx)
    state = _say_state(after.balances.get(payer, 0))
    if (name := standing.project) and (own := _say_state(after.of(name).balances.get(payer, 0))) != state:
        state = f"在「{name}」里{own}；连同别的账，{state}"
    return FunctionResult.reply(f"{said}\n{payer_name}{state}")


def _due(standing: Standing, payer: str, receiver: str) -> int:
    """What a repayment without an amount is. It asks if a project's settlement gave another sum than the group's."""
    parts = [] if standing.project else map(standing.of, standing.open_projects())
    sums: dict[int, str | None] = {}
    for part in (standing, *parts):
        for transfer in part.transfers:
            if transfer[:2] == (payer, receiver):
                sums.setdefault(transfer.fen, part.project)
    if list(sums.values()) in ([], [standing.project]):
        return next(iter(sums), 0)
    shown = [(str(at), name or "全部", fen, name) for at, (fen, name) in enumerate(sums.items(), 1)]
    choices = tuple(
        Choice(
            words=(at, label, f"{yuan(fen).normalize():f}"),
            arguments={"amount": str(yuan(fen)), "project": name},
        )
        for at, label, fen, name in shown
    )
    lines = ["还的是哪一份？请回复编号：", *(f"{at} {label} {money(fen)}" for at, label, fen, _ in shown)]
    raise Question("\n".join(lines), "choice", choices=choices)


def _say_state(fen: int) -> str:
    return "已结清" if fen == 0 else f"还{'应收' if fen > 0 else '应付'} {money(abs(fen))}"


@functions.add(description="都转完后把 AA 清零", examples=["AA已结清"], writes="清")
def ledger_settle_all(ctx: Context, args: ClearArgs) -> FunctionResult:
    overall, standing = _standings(ctx, args)
    name = standing.project
    if not standing.transfers:
        raise Refusal(f"{f'「{name}」的账' if name else '现在'}谁也不欠谁，不用结清。")
    if not any(ctx.sender.id in t[:2] for t in standing.transfers) and ctx.role < Role.CHAT_ADMIN:
        raise Refusal("只有要收付款的人或管理员能结清。")
    if not args.confirmed:
        raise Question("\n".join(["这些都转完了吗？回复「确认」就记为已还：", *standing.lines()]), "confirm")
    lines = _repay(ctx, overall, standing.transfers, standing.names, name)
    lines.append(f"「{name}」已结清" if name else "AA 已结清")
    if name and standing_of(ctx).transfers:
        lines.append("别的账还没结，可以说「AA结算」")
    return FunctionResult.reply("\n".join(lines))


def _standings(ctx: Context, args: SettleArgs) -> tuple[Standing, Standing]:
    """The group's, and the one that is asked about."""
    overall = standing_of(ctx)
    return overall, overall.of(project_named(ctx, args.project)) if args.project else overall


def _repay(
    ctx: Context, overall: Standing, transfers: list[Transfer], names: dict[str, str], project: str | None
) -> list[str]:
    books = ctx.services.ledger.books
    # Once money has moved, whoever joins the group must not change the shares.
    for entry in overall.assumed:
        books.save(entry)
    entries = []
    for payer, receiver, fen in transfers:
        bill = Bill(
            fen,
            f"{names[payer]}还给{names[receiver]}",
            ctx.today,
            EntryType.NEUTRAL,
            kind=Kind.REPAY,
            project=project,
        )
        shares = {receiver: Share(names[receiver], fen)}
        entries.append(books.add(ctx.chat, payer, names[payer], bill, ctx.now, None, shares))
    return [*(confirm(ctx, entry) for entry in entries), *updating_reminders(ctx, entries)]


def _one_member(ctx: Context, name: str) -> tuple[str, str]:
    return people.one(ctx, name or "我", Refusal("请说明是哪一个人。"))
