"""A book's charts and entries, with corrections and the upload of a bill export."""

import re
from contextlib import closing
from dataclasses import replace
from datetime import date

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from sqlalchemy import func, select

from dashboard.choosing import chosen_chat, chosen_month, last_day, month_after, today
from dashboard.paging import paged
from dashboard.site import Problem, site
from function_calls.features.ledger.handlers.importing import classify, say_report, say_skipped
from services.ledger.book import UNCLASSIFIED, Selection
from services.ledger.importing import BadBill, Locked
from services.ledger.model import KIND_NAMES, CategorySource, EntryType, Kind, yuan
from services.steps import StepRecorder
from storage.identity import Chat, Member, fallback_name
from storage.tables.ledger import COUNTED, EntryRow

blueprint = Blueprint("ledger", __name__, url_prefix="/ledger")

_MONTHS_SHOWN = 12
_MEMBER_ID = re.compile(r"[!-~]{1,128}")
_LONGEST_NAME = 100
_LONGEST_REPORT = 700
"""A flashed message travels in the cookie, which a browser drops beyond 4 kB."""


@blueprint.get("")
def show() -> str:
    books = _books()
    common = {"books": books, "accounts": site().accounts, "money": _money}
    if (book := chosen_chat(books)) is None:
        return render_template("ledger.html", book=None, **common)
    ledger = site().services.ledger
    latest = ledger.books.latest(Selection(book), 1)
    newest = (latest[0].day if latest else today()).replace(day=1)
    month = chosen_month(newest)
    whole = Selection(book, month, last_day(month))
    category = request.args.get("category", "").replace("\0", "")
    entries = select(EntryRow).where(*replace(whole, category=category).conditions())
    return render_template(
        "ledger.html",
        book=book,
        month=month,
        category=category,
        totals=ledger.books.totals(whole),
        by_category=ledger.books.by_category(replace(whole, type=EntryType.EXPENSE)),
        by_month=_by_month(book, newest if month_after(newest, -_MONTHS_SHOWN) < month <= newest else month),
        page=paged(entries.order_by(EntryRow.day.desc(), EntryRow.at.desc(), EntryRow.number.desc())),
        names={kind: ledger.categories.names(book, kind) for kind in (EntryType.EXPENSE, EntryType.INCOME)},
        unclassified=UNCLASSIFIED,
        kinds=KIND_NAMES | {Kind.CLAIM: "可报销"},
        **common,
    )


@blueprint.post("/<int(max=2147483647):number>/category")
def correct(number: int) -> ResponseReturnValue:
    services, book, category = site().services, chosen_chat(_books()), request.form.get("category", "")
    with services.database.write():
        # Numbers repeat from book to book, so the book must be named.
        entry = services.ledger.books.get(book, number) if book and request.args.get("chat") else None
        if book is None or entry is None:
            raise Problem("没有这笔账，可能已经删掉了。", 404)
        if entry.parent:
            raise Problem(f"这笔跟着原来的 #{entry.parent} 走，请改那一笔的分类。")
        if category not in services.ledger.categories.names(book, entry.type):
            raise Problem("这笔账不能归到这个分类，请刷新页面再选。")
        services.ledger.books.save(replace(entry, category=category, category_source=CategorySource.USER))
    flash(f"已把「{entry.summary[:40]}」归到{category}。")
    return redirect(f"{url_for('.show')}?{request.query_string.decode('ascii', 'ignore')}", 303)


@blueprint.post("/import")
def upload() -> ResponseReturnValue:
    services, member, file = site().services, _owner(), request.files.get("file")
    if file is None or not file.filename:
        raise Problem("请选一个账单文件。")
    book = member.private_chat
    try:
        report = services.ledger.importer.run(
            book,
            file.read(),
            file_name=_tidy(file.filename),
            member_name=_tidy(request.form.get("name", "")) or _books().get(book) or fallback_name(member.id),
            zone=services.directory.zone(member),
            password=request.form.get("password", "").strip(),
        )
    except BadBill as error:
        hint = "，请在「解压密码」里填上正确的密码" if isinstance(error, Locked) else ""
        raise Problem(f"没有导入：{str(error).rstrip('。')}{hint}。") from None
    with closing(StepRecorder()) as steps:
        lines = [say_report(report), classify(services, book, steps, report), *say_skipped(report)]
    said = "\n".join(filter(None, lines))
    flash(said if len(said) <= _LONGEST_REPORT else f"{said[:_LONGEST_REPORT]}……")
    return redirect(url_for(".show", chat=str(book) if book in _books() else None), 303)


def _owner() -> Member:
    account, member_id = (
        request.form.get("account", site().accounts[0]),
        request.form.get("member", "").strip(),
    )
    if account not in site().accounts:
        raise Problem("没有这个账号，请刷新页面再选。")
    if not _MEMBER_ID.fullmatch(member_id):
        raise Problem("请填成员在平台上的 ID，比如 wxid_abc123，而不是昵称。")
    return Member(account, member_id)


def _books() -> dict[Chat, str]:
    """The most recently written first, each with the name on its newest entry."""
    newest = select(func.max(EntryRow.id)).where(COUNTED).group_by(EntryRow.book)
    query = select(EntryRow.book, EntryRow.member_name).where(EntryRow.id.in_(newest))
    return dict(site().services.database.rows(query.order_by(EntryRow.id.desc())))


def _by_month(book: Chat, last: date) -> list[tuple[str, float]]:
    """Expenses in yuan."""
    bars = []
    for month in (month_after(last, -back) for back in reversed(range(_MONTHS_SHOWN))):
        spent = site().services.ledger.books.totals(Selection(book, month, last_day(month))).get("expense")
        bars.append((f"{month.month}月", spent.fen / 100 if spent else 0))
    return bars


def _money(fen: int) -> str:
    return f"{yuan(fen):,}"


def _tidy(name: str) -> str:
    return name.replace("\0", "").strip()[:_LONGEST_NAME]
