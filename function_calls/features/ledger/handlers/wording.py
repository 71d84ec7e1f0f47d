"""How entries and budgets are said, and the topic that lets a member follow up on them."""

import re
from datetime import date

from chinese import say_date
from function_calls.context import Context
from services.ledger.book import WHOLE, Budget, Entry
from services.ledger.model import KIND_NAMES, TYPE_NAMES, EntryType, Kind, yuan
from storage.tables.base import Json

TOPIC = "ledger"
"""Its data has `numbers`, `summaries` and `did` (add, change, delete or undo)."""
LIST_TOPIC = "ledger_list"
"""Its data has the `numbers` of the lines."""

_DEALINGS = {Kind.LEND: "借给{}", Kind.BORROW: "向{}借", Kind.REPAY: "还给{}", Kind.COLLECT: "{}还来"}
_OF_A_DEALING = "[我借还欠赊给跟向找问从了的把钱款出入走来清完又先都]"
_LONGEST_SUMMARY = 30


def confirm(ctx: Context, entry: Entry) -> str:
    """For an entry that has just been added."""
    follow_up(ctx, "add", [entry])
    return "\n".join([f"已记账 {say_entry(entry, ctx.today)}", *say_shares(entry), *warnings(ctx, entry)])


def follow_up(ctx: Context, did: str, entries: list[Entry]) -> None:
    """What one message did is one topic, so that a follow-up can name any of it."""
    data: Json = {"numbers": [e.number for e in entries], "summaries": [e.summary for e in entries]}
    earlier = topic_of(ctx)
    if earlier.get("request") == ctx.request_id and earlier["did"] == did != "change":
        data = {key: earlier[key] + values for key, values in data.items()}
    ctx.open_topic(TOPIC, data | {"request": ctx.request_id, "did": did})


def topic_of(ctx: Context) -> Json:
    topics = ctx.services.topics.current(ctx.chat, ctx.sender.id, ctx.message.at)
    return next((topic.data for topic in topics if topic.kind == TOPIC), {})


def warnings(ctx: Context, entry: Entry, before: Entry | None = None) -> list[str]:
    """The budgets that this entry, or its correction, has just taken near their limit or past it."""
    if entry.type is not EntryType.EXPENSE:
        return []
    month = entry.day.replace(day=1)

    def part(of: Entry | None, budget: Budget) -> int:
        if of is None or of.type is not EntryType.EXPENSE or of.day.replace(day=1) != month:
            return 0
        return of.fen if budget.category in (WHOLE, of.category) else 0

    return [
        f"注意：{say_month(month, ctx.today)}{say_budget(budget)}"
        for budget in ctx.services.ledger.books.budgets(ctx.chat, month)
        if budget.crossed_by(part(entry, budget) - part(before, budget))
    ]


def say_entry(entry: Entry, today: date) -> str:
    """#3 昨天 星巴克 支出 38.00 元（餐饮）."""
    day = {0: "今天", 1: "昨天"}.get((today - entry.day).days) or say_date(entry.day, today)
    summary = " ".join(entry.summary.split())
    if len(summary) > _LONGEST_SUMMARY:
        summary = summary[:_LONGEST_SUMMARY] + "…"
    kind = KIND_NAMES[entry.kind] if entry.kind else "退款" if entry.fen < 0 else TYPE_NAMES[entry.type]
    if entry.kind is Kind.REFUND:
        summary = re.sub("退款?$", "", summary).strip()
    elif entry.kind in _DEALINGS and entry.shares:
        kind = ""  # The summary says who paid whom.
    elif entry.kind in _DEALINGS and entry.party:
        dealing = _DEALINGS[entry.kind].format(entry.party)
        summary, kind = f"{dealing} {_purpose(summary, entry.party)}".strip(), ""
    words = (f"#{entry.number}", day, summary if summary != kind else "", kind, money(abs(entry.fen)))
    notes = "，".join(filter(None, _notes(entry, summary)))
    return " ".join(filter(None, words)) + (f"（{notes}）" if notes else "")


def _purpose(summary: str, party: str) -> str:
    """The summary of a loan or a repayment, less the words that only say who paid whom."""
    dealing = f"{_OF_A_DEALING}*@?{re.escape(party)}{_OF_A_DEALING}*"
    return " ".join(
        words for words in summary.split() if not re.fullmatch(f"{dealing}|{_OF_A_DEALING}+", words)
    )


def _notes(entry: Entry, summary: str) -> list[str | None]:
    if entry.type is EntryType.NEUTRAL:
        party = entry.party if entry.party and entry.party not in summary else None
        return [party, entry.project, entry.kind and TYPE_NAMES[entry.type]]
    payer = f"{entry.party}付的" if entry.party and not entry.parent else None
    payer = None if payer and payer in summary else payer
    return [entry.category, entry.project, payer, "可报销" if entry.kind is Kind.CLAIM else None]


def say_budget(budget: Budget) -> str:
    state = f"已超支 {money(-budget.left)}" if budget.left < 0 else f"还剩 {money(budget.left)}"
    return f"{budget.category or '总'}预算 {money(budget.limit)}，已用 {money(budget.spent)}，{state}"


def say_month(day: date, today: date) -> str:
    return f"{day.month}月" if day.year == today.year else f"{day.year}年{day.month}月"


def money(fen: int) -> str:
    return f"{yuan(fen)} 元"


def say_shares(entry: Entry) -> list[str]:
    """One line for a split expense, and none for any other entry."""
    if entry.type is not EntryType.EXPENSE or not entry.shares:
        return []
    if set(entry.shares) == {entry.member_id}:
        return [f"{entry.member_name}自己承担，不参与 AA"]
    shares = "，".join(f"{name} {yuan(abs(fen))}" for name, fen in entry.shares.values())
    return [f"{entry.member_name}{'收款' if entry.fen < 0 else '付款'}，{len(entry.shares)} 人分：{shares}"]
