"""Books what a member says was spent, earned, moved, lent or paid back."""

from dataclasses import replace
from typing import Annotated

from pydantic import Field, PlainValidator

from chinese import Repeat, find_times, parse_amount
from chinese.patterns import lazy_pattern
from function_calls.arguments import FutureDays, PastDay
from function_calls.context import Context
from function_calls.features.ledger.handlers.due_days import offering_a_reminder, updating_reminders
from function_calls.features.ledger.handlers.kinds import (
    TypeWord,
    meaning,
    placed,
    say_effects,
)
from function_calls.features.ledger.handlers.loans import which_way
from function_calls.features.ledger.handlers.parties import LONGEST_NAME
from function_calls.features.ledger.handlers.projects import project_for
from function_calls.features.ledger.handlers.wording import confirm
from function_calls.spec import Args, FunctionResult, Functions, Question, Refusal, Source
from services.agents import AgentResult
from services.ledger.book import Entry
from services.ledger.model import MAY_LACK_AN_AMOUNT, Bill, Kind
from services.ledger.parsing import Parsed
from services.ledger.parsing.summary import LONGEST_SUMMARY

functions = Functions()

_WRITES = "记|[花付买卖赚收交费借还欠退垫转存取]|报销|提现|[0-9一二两三四五六七八九十百千万][块元]|[0-9一二三四五六七八九十百千万]$"
_FROM_NOW_ON = lazy_pattern("自动[记入]|[以往今]后|都[帮给]?我?记")
_HAS_HAPPENED = lazy_pattern("[了刚]|[今昨前]天|[这本上]个?[月周次]")


def _fen(raw: object) -> int:
    if raw == "":
        return 0
    if (fen := parse_amount(str(raw))) is None:
        raise ValueError("金额要写成 38.50 这样的数字")
    return fen


class AddArgs(Args):
    amount: Annotated[int, PlainValidator(_fen, json_schema_input_type=str)] = Field(
        0, description="元，须是原话里的数；没说就不填"
    )
    type: TypeWord = Field("expense", description="transfer 含还信用卡；collect 别人还我；loan 方向不明")
    summary: str = Field("", title="用途", description="用途或商家", max_length=4 * LONGEST_SUMMARY)
    date: PastDay | None = Field(None, description="不是今天才填")
    claim: bool = Field(False, description="待报销")
    party: Annotated[str | None, Source.TEXT] = Field(
        None, title="名字", description="借还的对方或代付人", max_length=LONGEST_NAME
    )
    project: Annotated[str | None, Source.CODE] = Field(None, title="项目名", max_length=30)
    due: FutureDays | None = Field(None, description="借款约定的归还日")
    parent: Annotated[int | None, Source.CODE] = Field(None, title="编号", ge=0, le=10**9)
    """The purchase that the member chose for a refund, or 0 for none."""
    text: Annotated[str, Source.CODE] = ""
    """The words that a direct rule read."""


@functions.add(
    description="记一笔已发生的账。多笔就调用多次",
    examples=["昨天 星巴克 38", "午饭25 打车18.5", "记账 卖旧书得了45块5"],
    writes=_WRITES,
)
def ledger_add(ctx: Context, args: AddArgs) -> FunctionResult:
    if not args.text and _asks_for_a_repeat(ctx):
        raise Refusal("这像是要按期自动记账，没有记，也没有设。可以说「每月5号自动记房租2800」。")
    type, kind = meaning(args.type, args.claim)
    day, text = args.date or ctx.today, args.text or _own_words(ctx)
    bill = Bill(args.amount, args.summary, day, type, kind=kind, party=args.party)
    if not args.amount and kind in MAY_LACK_AN_AMOUNT:
        bills = [Parsed(bill, None)]
    else:
        bills = _settled(ctx.services.ledger.parser(ctx.steps).run(ctx.chat, text, ctx.now, bill))
    try:
        entries, result = _book(ctx, bills, args, text)
    except Question as question:
        # The amount is checked again after the answer, which does not hold it.
        question.choices = tuple(
            choice.model_copy(update={"arguments": choice.arguments | {"text": text}})
            for choice in question.choices
        )
        raise
    if args.due and kind in (Kind.LEND, Kind.BORROW):
        return offering_a_reminder(ctx, result, entries[0], args.due.last)
    return result


@functions.add(description="记一笔金额不明的账", examples=[], writes=_WRITES, slow=True, for_model=False)
def ledger_read(ctx: Context, args: AddArgs) -> FunctionResult:
    """For amounts that code could not tell apart. It may ask the model, which `ledger_add` never does."""
    bills = _settled(ctx.services.ledger.parser(ctx.steps).run(ctx.chat, args.text, ctx.now))
    return _book(ctx, bills, args, args.text)[1]


def _asks_for_a_repeat(ctx: Context) -> bool:
    """A model is not offered recurring entries, and would book one just once."""
    text = ctx.message.text
    times = find_times(text, ctx.now, workdays=ctx.services.workdays)
    is_repeated = any(isinstance(time.value, Repeat) for time in times)
    return is_repeated and bool(_FROM_NOW_ON.search(text) or not _HAS_HAPPENED.search(text))


def _own_words(ctx: Context) -> str:
    """Where the model's amount must occur: in this message, or in the one that it has just asked about."""
    text = ctx.message.text
    earlier = ctx.services.history.recent(ctx.chat, ctx.sender)[-1:]
    return "\n".join([*(turn.asked for turn in earlier if turn.asked_back), text])


def _settled(result: AgentResult[list[Parsed]]) -> list[Parsed]:
    if result.error:
        raise Refusal(f"{result.error}。")
    if result.data is None:
        raise Question(result.summary, "amount", "amount")
    return result.data


def _direction(args: AddArgs) -> Kind:
    if args.type not in (Kind.LEND, Kind.BORROW):
        raise which_way(args.party)
    return Kind(args.type)


def _book(ctx: Context, bills: list[Parsed], args: AddArgs, text: str) -> tuple[list[Entry], FunctionResult]:
    entries, lines = [], []
    for parsed in bills:
        if parsed.bill.kind is Kind.LOAN:
            parsed = replace(parsed, bill=replace(parsed.bill, kind=_direction(args)))
        at = ctx.now.replace(*parsed.bill.day.timetuple()[:3])
        draft = Entry.draft(ctx.sender.id, ctx.sender_name, parsed.bill, at, parsed.category_source)
        project = project_for(ctx, draft.type, args.project, text)
        for entry in placed(ctx, replace(draft, project=project), args.parent):
            entries.append(ctx.services.ledger.books.insert(ctx.chat, entry))
            lines.append(confirm(ctx, entries[-1]))
        if parsed.working:
            lines.append(f"按 {parsed.working} 算的")
    return entries, FunctionResult.reply(
        "\n".join([*lines, *say_effects(ctx, entries), *updating_reminders(ctx, entries)])
    )
