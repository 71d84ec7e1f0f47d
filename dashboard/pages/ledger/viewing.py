"""The list of books, and a book's sums, charts and entries."""

from dataclasses import replace
from datetime import date

from flask import Blueprint, render_template, request
from sqlalchemy import select

from chinese import fold
from dashboard.choosing import chosen_month, last_day, month_after, today
from dashboard.forms import field_text
from dashboard.guard import from_script
from dashboard.pages.ledger.books import Book, all_books, chosen_book, last_written
from dashboard.pages.ledger.searching import Search
from dashboard.pages.ledger.wording import money
from dashboard.paging import page_of, paged
from dashboard.site import site
from services.ledger.book import UNCLASSIFIED, Selection
from services.ledger.model import COUNTED_TYPES, KIND_NAMES, EntryType, Kind
from storage.identity import Chat
from storage.tables.ledger import EntryRow

blueprint = Blueprint("ledger", __name__, url_prefix="/ledger")
blueprint.context_processor(lambda: {"money": money, "unclassified": UNCLASSIFIED})

_MONTHS_SHOWN = 12
_LONGEST_SEARCH = 100


@blueprint.get("")
def show() -> str:
    words = field_text("q")[:_LONGEST_SEARCH]
    if request.args.get("chat"):
        return _book(chosen_book(), words)
    if from_script() and "q" not in request.args and (book := last_written()):
        return _book(book, words)
    return _shelf(words)


def _shelf(words: str) -> str:
    page = page_of([book for book in all_books().values() if fold(words) in fold(book.title)])
    return render_template(
        "ledger/books.html",
        page=page,
        last_days={book: _newest_day(book.chat) for book in page.rows},
        month=f"{chosen_month(today()):%Y-%m}" if request.args.get("month") else None,
    )


def _book(book: Book, words: str) -> str:
    services, category = site().services, field_text("category")
    books, newest = services.ledger.books, (_newest_day(book.chat) or today()).replace(day=1)
    # A search looks through every month, unless one is named.
    is_whole = (words or request.args.get("all")) and not request.args.get("month")
    month = None if is_whole else chosen_month(newest)
    whole = Search(book.chat, month, month and last_day(month), words=words)
    shown = replace(whole, category=category)
    entries = select(EntryRow).where(*shown.conditions())
    if category == UNCLASSIFIED:
        entries = entries.where(EntryRow.type != EntryType.NEUTRAL)
    charts = month and not words
    return render_template(
        "ledger/book.html",
        book=book,
        month=month,
        category=category,
        words=words,
        totals=books.totals(whole if charts else shown),
        by_category=charts and books.by_category(replace(whole, type=EntryType.EXPENSE)),
        by_month=month and charts and _by_month(book.chat, month, newest),
        page=paged(entries.order_by(EntryRow.day.desc(), EntryRow.at.desc(), EntryRow.number.desc())),
        names={type: services.ledger.categories.names(book.chat, type) for type in COUNTED_TYPES},
        kinds=KIND_NAMES | {Kind.CLAIM: "可报销"},
        payers=services.directory.known_members(book.chat) if book.chat.is_group else {},
        imported=_imported_months(book.chat),
        today=today(),
    )


def _newest_day(book: Chat) -> date | None:
    latest = site().services.ledger.books.latest(Selection(book), 1)
    return latest[0].day if latest else None


def _imported_months(book: Chat) -> dict[date, int]:
    importer, asked = site().services.ledger.importer, request.args.get("import", type=int)
    return importer.months(asked) if asked and any(one.id == asked for one in importer.past(book)) else {}


def _by_month(book: Chat, month: date, newest: date) -> list[tuple[str, float]]:
    """Expenses in yuan, up to the newest month if `month` is then among them."""
    last, bars = newest if month_after(newest, -_MONTHS_SHOWN) < month <= newest else month, []
    for one in (month_after(last, -back) for back in reversed(range(_MONTHS_SHOWN))):
        spent = site().services.ledger.books.totals(Selection(book, one, last_day(one))).get("expense")
        bars.append((f"{one.month}月", spent.fen / 100 if spent else 0))
    return bars
