"""The reminder for the day on which a loan is due: offering it, and keeping it true as the loan is repaid."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from chinese import parse_amount, say_date
from function_calls.context import Context
from function_calls.features.ledger.handlers.debts import still_owed
from function_calls.features.ledger.handlers.parties import SOMEBODY
from function_calls.features.ledger.handlers.wording import money
from function_calls.gate import why_not
from function_calls.spec import FunctionResult, call
from services.ledger.book import Entry
from services.ledger.model import Kind

_REMINDING_HOUR = "09:00"


def offering_a_reminder(ctx: Context, result: FunctionResult, loan: Entry, due: date) -> FunctionResult:
    reminding = ctx.registry.functions.get("reminder_set")
    if due <= ctx.today or reminding is None or why_not(ctx, reminding):
        return result
    content = f"{_errand(loan)} {money(loan.fen)}"
    offer = call(reminding.name, content=content, time_spec=f"{due} {_REMINDING_HOUR}")
    question = f"{say_date(due, ctx.today)}到期，要在那天提醒你吗？回复「好」我就设"
    return replace(result, text=f"{result.text}\n{question}", offer=offer)


def updating_reminders(ctx: Context, entries: Sequence[Entry]) -> list[str]:
    """After repayments. Only the sender's reminders that still have the offered words are touched."""
    reminders, lines = ctx.services.reminders, []
    for entry in (each for each in entries if each.kind in (Kind.REPAY, Kind.COLLECT)):
        errand = _errand(entry)
        for reminder in reminders.in_chat(ctx.chat):
            said = re.fullmatch(rf"{re.escape(errand)} ([\d.]+) 元", reminder.content)
            if not (said and reminder.is_live and reminder.creator == ctx.sender):
                continue
            if not (left := still_owed(ctx, entry)):
                reminders.cancel([reminder])
                lines.append(f"提醒「{reminder.content}」也取消了")
            elif left < (parse_amount(said[1]) or 0):
                reminders.revise(replace(reminder, content=f"{errand} {money(left)}"))
                lines.append(f"到期的提醒也改成了 {money(left)}")
    return lines


def _errand(entry: Entry) -> str:
    """The same for a loan and for its repayments."""
    if entry.shares:
        other = next(iter(entry.shares.values())).name
        return (
            f"{other}该还{entry.member_name}"
            if entry.kind is Kind.LEND
            else f"{entry.member_name}该还{other}"
        )
    name = entry.party or SOMEBODY
    return f"{name}该还我" if entry.kind in (Kind.LEND, Kind.COLLECT) else f"该还{name}"
