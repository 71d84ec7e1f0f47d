"""`ledger export`: writes one ledger as CSV or Beancount. It may run beside the daemon."""

import io
from argparse import Namespace
from collections.abc import Iterable, Iterator
from zoneinfo import ZoneInfo

from function_calls.features.ledger.handlers.wording import KIND_NAMES, TYPE_NAMES
from runtime.commands.output import write_output
from runtime.data_folder import existing_database
from runtime.errors import UsageError
from runtime.settings import Settings
from services.clock import real_clock
from services.ledger.book import Books, Entry, Selection
from services.ledger.book.beancount import other_side, write_beancount
from services.ledger.model import Kind, yuan
from services.preferences import Preferences
from services.spreadsheet import Cell, write_csv
from storage.identity import Chat

_HEADER = ("编号", "日期", "时间", "收支", "金额", "分类", "摘要", "详情", "成员", "分摊")
_HEADER_OF_KINDS = ("性质", "对方", "项目", "原账编号")
_KINDS = KIND_NAMES | {Kind.CLAIM: "可报销"}


def run(options: Namespace, settings: Settings) -> None:
    is_group = options.group is not None
    owner = settings.member(options.group if is_group else options.user)
    book = Chat(owner.account, owner.id, is_group)
    text = io.StringIO(newline="")
    with existing_database(settings, options.data_dir) as database:
        books = Books(database, real_clock, Preferences(database))
        if not books.latest(Selection(book), 1):
            raise UsageError(f"the ledger of the {'group' if is_group else 'user'} {owner} has no entries")
        if options.format == "beancount":
            write_beancount(text, books.everything(book))
        else:
            write_csv(text, _rows(books.everything(book), settings.timezone))
    write_output(text.getvalue(), options.output)


def _rows(entries: Iterable[Entry], zone: ZoneInfo) -> Iterator[tuple[Cell, ...]]:
    yield _HEADER + _HEADER_OF_KINDS
    for entry in entries:
        yield (
            *(entry.number, entry.day.isoformat(), f"{entry.at.astimezone(zone):%H:%M:%S}"),
            *(TYPE_NAMES[entry.type], yuan(entry.fen), entry.category or "", entry.summary, entry.detail),
            entry.member_name,
            "；".join(f"{name} {yuan(fen)}" for name, fen in entry.shares.values()),
            _KINDS[entry.kind] if entry.kind else "",
            *(other_side(entry), entry.project or "", entry.parent or ""),
        )
