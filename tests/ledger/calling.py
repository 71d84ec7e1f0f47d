"""Makes a call as a member, so that a handler is tested apart from any wording."""

from types import SimpleNamespace
from unittest.mock import patch

from function_calls.spec import call
from function_calls.understanding.judge import Decision, Verdict


def does(person, name, **arguments):
    verdict = Verdict(decision=Decision.ACT, calls=(call(name, **arguments),))
    with patch.object(person.bot.conversation.bot.router, "judge", SimpleNamespace(decide=lambda _: verdict)):
        return person.says("记账")


def adds(person, type, amount=None, summary="", **arguments):
    sum_said = {"amount": str(amount), "text": f"{amount}元"} if amount else {}
    return does(person, "ledger_add", type=type, summary=summary, **sum_said, **arguments)


def totals(person, month=None):
    """Spending and income in yuan, of one month or of all time."""
    entries = person.bot.services.ledger.books.everything(person.chat)
    counted = [entry for entry in entries if month in (None, entry.day.month)]
    return tuple(sum(e.fen for e in counted if e.type == type) / 100 for type in ("expense", "income"))
