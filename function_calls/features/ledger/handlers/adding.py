"""Books what a member says was spent or earned."""

from typing import Annotated, Literal

from pydantic import Field, PlainValidator

from chinese import parse_amount
from function_calls.arguments import PastDay
from function_calls.context import Context
from function_calls.features.ledger.handlers.wording import confirm
from function_calls.spec import Args, FunctionResult, Functions, Question, Refusal, Source
from services.agents import AgentResult
from services.ledger.model import Bill, EntryType
from services.ledger.parsing import Parsed
from services.ledger.parsing.summary import LONGEST_SUMMARY

functions = Functions()

_WRITES = "记|[花付买卖赚收交费]|[0-9一二两三四五六七八九十百千万][块元]|[0-9一二三四五六七八九十百千万]$"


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
    type: Literal["expense", "income"] = "expense"
    summary: str = Field("", title="用途", description="用途或商家", max_length=4 * LONGEST_SUMMARY)
    date: PastDay | None = Field(None, description="不是今天才填")
    text: Annotated[str, Source.CODE] = ""
    """The words that a direct rule read."""


@functions.add(
    description="记一笔已发生的支出或收入，多笔就调用多次",
    examples=["昨天 星巴克 38", "午饭25 打车18.5", "记账 卖旧书得了45块5"],
    writes=_WRITES,
)
def ledger_add(ctx: Context, args: AddArgs) -> FunctionResult:
    bill = Bill(args.amount, args.summary, args.date or ctx.today, EntryType(args.type))
    agent = ctx.services.ledger.parser(ctx.steps)
    return _book(ctx, agent.run(ctx.chat, args.text or _own_words(ctx), ctx.now, bill))


@functions.add(description="记一笔金额不明的账", examples=[], writes=_WRITES, slow=True, for_model=False)
def ledger_read(ctx: Context, args: AddArgs) -> FunctionResult:
    """For amounts that code could not tell apart. It may ask the model, which `ledger_add` never does."""
    return _book(ctx, ctx.services.ledger.parser(ctx.steps).run(ctx.chat, args.text, ctx.now))


def _own_words(ctx: Context) -> str:
    """Where the model's amount must occur: in this message, or in the one that it has just asked about."""
    text = ctx.message.text
    earlier = ctx.services.history.recent(ctx.chat, ctx.sender)[-1:]
    return "\n".join([*(turn.asked for turn in earlier if turn.asked_back), text])


def _book(ctx: Context, result: AgentResult[list[Parsed]]) -> FunctionResult:
    if result.error:
        raise Refusal(f"{result.error}。")
    if result.data is None:
        raise Question(result.summary, "amount", "amount")
    books = ctx.services.ledger.books
    replies = []
    for parsed in result.data:
        at = ctx.now.replace(*parsed.bill.day.timetuple()[:3])
        entry = books.add(ctx.chat, ctx.sender.id, ctx.sender_name, parsed.bill, at, parsed.category_source)
        replies.append(confirm(ctx, entry))
    return FunctionResult.reply("\n".join(replies))
