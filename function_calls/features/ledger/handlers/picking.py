"""Which entries a member means, and whether they may touch them."""

from typing import Annotated

from pydantic import Field

from function_calls.arguments import PastDays
from function_calls.context import Context
from function_calls.features.ledger.handlers.values import Fen
from function_calls.features.ledger.handlers.wording import say_entry, topic_of
from function_calls.spec import Args, Choice, Question, Refusal, Source
from services.access import Role
from services.ledger.book import Entry, Selection

_MOST_CHOICES = 5


class Pick(Args):
    """With nothing set, it is what the member has just entered."""

    number: int | None = Field(None, title="编号", ge=1, le=10**9)
    keyword: str | None = Field(None, title="关键词", max_length=30, description="原账目里的词")
    period: Annotated[PastDays | None, Source.CODE] = None
    old_amount: Annotated[Fen | None, Source.CODE] = None


def pick(ctx: Context, args: Pick) -> Entry:
    entries = _candidates(ctx, args)
    if len(entries) > 1:
        shown = entries[:_MOST_CHOICES]
        choices = [Choice(words=(str(e.number), e.summary), arguments={"number": e.number}) for e in shown]
        lines = ["是哪一笔？请回复编号：", *(say_entry(entry, ctx.today) for entry in shown)]
        if len(entries) > len(shown):
            lines.append("更早的请带上日期再说一次。")
        raise Question("\n".join(lines), "choice", choices=tuple(choices))
    [entry] = entries
    if entry.member_id != ctx.sender.id and ctx.role < Role.CHAT_ADMIN and entry not in just_handled(ctx):
        raise Refusal(f"#{entry.number} 是{entry.member_name}的账，只有本人或管理员能改动。")
    return entry


def _candidates(ctx: Context, args: Pick) -> list[Entry]:
    books = ctx.services.ledger.books
    if args.number:
        if entry := books.get(ctx.chat, args.number):
            return [entry]
        raise Refusal(f"账本里没有 #{args.number}。" + ctx.hint("发「最近的账单」可以看编号。"))
    recent = just_handled(ctx)
    if not (args.keyword or args.period or args.old_amount):
        if recent:
            return recent
        if entry := books.last_typed(ctx.chat, ctx.sender.id):
            return [entry]
        raise Refusal("你在这里还没有记过账。")
    first, last = args.period or (None, None)
    for member_id in (ctx.sender.id, None):
        selection = Selection(
            ctx.chat, first, last, keyword=args.keyword, member_id=member_id, fen=args.old_amount
        )
        if found := books.latest(selection, _MOST_CHOICES + 1):
            # A refund has the words of its purchase, and it is the purchase that they name.
            numbers = {entry.number for entry in found}
            found = [entry for entry in found if entry.parent not in numbers]
            found = [entry for entry in found if entry.summary == args.keyword] or found
            return [entry for entry in found if entry in recent] or found
    which = f"「{args.keyword}」" if args.keyword else "这样"
    raise Refusal(f"没有找到{which}的账。" + ctx.hint("发「最近的账单」可以看编号。"))


def just_handled(ctx: Context) -> list[Entry]:
    """These are the member's to correct, even if they entered them for another payer."""
    numbers = topic_of(ctx).get("numbers", [])
    return [entry for number in numbers if (entry := ctx.services.ledger.books.get(ctx.chat, number))]
