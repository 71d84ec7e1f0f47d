"""`ledger export`: writes one ledger as CSV, XLSX or Beancount. It may run beside the daemon."""

import io
from argparse import Namespace

from runtime.commands.output import is_workbook, write_output, write_tables
from runtime.data_folder import existing_database
from runtime.errors import UsageError
from runtime.settings import Settings
from services.clock import real_clock
from services.ledger.book import Books, Selection
from services.ledger.book.beancount import write_beancount
from services.ledger.export import ledger_tables
from services.preferences import Preferences
from storage.identity import Chat


def run(options: Namespace, settings: Settings) -> None:
    is_group = options.group is not None
    owner = settings.member(options.group if is_group else options.user)
    book = Chat(owner.account, owner.id, is_group)
    if options.format == "beancount" and is_workbook(options.output):
        raise UsageError("Beancount is text, so its file cannot be named .xlsx")
    with existing_database(settings, options.data_dir) as database:
        books = Books(database, real_clock, Preferences(database))
        if not books.latest(Selection(book), 1):
            raise UsageError(f"the ledger of the {'group' if is_group else 'user'} {owner} has no entries")
        if options.format == "beancount":
            text = io.StringIO(newline="")
            write_beancount(text, books.everything(book))
            write_output(text.getvalue().encode("utf-8"), options.output)
        else:
            entries, sums = ledger_tables(books, Selection(book), settings.timezone)
            write_tables(options.output, csv=entries, xlsx=[entries, sums])
