"""Makes a call as a member, so that a handler is tested apart from any wording."""

from function_calls.journal import Entry
from function_calls.spec import call


def does(person, name, **arguments):
    conversation = person.bot.conversation
    request = conversation.bot.store(person.message("……"), [Entry(call=call(name, **arguments))])
    conversation.bot.router.prepare(request).run()
    [reply] = person.bot.collect(conversation.settle())
    return reply


def adds(person, type, amount=None, summary="", **arguments):
    sum_said = {"amount": str(amount), "text": f"{amount}元"} if amount else {}
    return does(person, "ledger_add", type=type, summary=summary, **sum_said, **arguments)


def totals(person, month=None):
    """Spending and income in yuan, of one month or of all time."""
    entries = person.bot.services.ledger.books.everything(person.chat)
    counted = [entry for entry in entries if month in (None, entry.day.month)]
    return tuple(sum(e.fen for e in counted if e.type == type) / 100 for type in ("expense", "income"))
