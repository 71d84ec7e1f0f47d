"""A book as tables: its entries, and their sums by category."""

from collections.abc import Iterator
from dataclasses import replace
from zoneinfo import ZoneInfo

from services.ledger.book import Books, Entry, Selection
from services.ledger.book.beancount import other_side
from services.ledger.model import KIND_NAMES, TYPE_NAMES, EntryType, Kind, yuan
from services.spreadsheet import Cell, Table

_HEADER = ("编号", "日期", "时间", "收支", "金额", "分类", "摘要", "详情", "成员", "分摊")
_HEADER_OF_KINDS = ("性质", "对方", "项目", "原账编号")
_KINDS = KIND_NAMES | {Kind.CLAIM: "可报销"}


def ledger_tables(books: Books, selection: Selection, zone: ZoneInfo) -> tuple[Table, Table]:
    """The entries, oldest first, and the sums."""
    entries = books.everything(selection.book, *selection.conditions())
    return (
        Table("明细", _HEADER + _HEADER_OF_KINDS, (_row(entry, zone) for entry in entries)),
        Table("分类汇总", ("收支", "分类", "笔数", "金额"), _sums(books, selection)),
    )


def _row(entry: Entry, zone: ZoneInfo) -> tuple[Cell, ...]:
    return (
        *(entry.number, entry.day, entry.at.astimezone(zone).time().replace(microsecond=0)),
        *(TYPE_NAMES[entry.type], yuan(entry.fen), entry.category, entry.summary, entry.detail),
        entry.member_name,
        "；".join(f"{name} {yuan(fen)}" for name, fen in entry.shares.values()),
        _KINDS[entry.kind] if entry.kind else None,
        *(other_side(entry), entry.project, entry.parent),
    )


def _sums(books: Books, selection: Selection) -> Iterator[tuple[Cell, ...]]:
    for type in [selection.type] if selection.type else EntryType:
        for category, total in books.by_category(replace(selection, type=type)).items():
            yield TYPE_NAMES[type], category, total.entries, yuan(total.fen)
