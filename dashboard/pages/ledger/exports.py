"""A book, or one month of it, as the file that `ledger export` writes."""

import io
from itertools import chain

from flask import Blueprint, request, send_file
from flask.typing import ResponseReturnValue

from dashboard.choosing import chosen_month, last_day, today
from dashboard.pages.ledger.books import chosen_book
from dashboard.site import Problem, site
from services.ledger.book import Selection
from services.ledger.export import ledger_tables
from services.spreadsheet import MAX_ROWS, workbook, write_csv

blueprint = Blueprint("exports", __name__)

_TYPES = {"csv": "text/csv", "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"}


@blueprint.get("/export.<any(csv, xlsx):kind>")
def download(kind: str) -> ResponseReturnValue:
    book, services = chosen_book(), site().services
    month = chosen_month(today()) if request.args.get("month") else None
    selection, books = Selection(book.chat, month, month and last_day(month)), services.ledger.books
    if not (count := sum(total.entries for total in books.totals(selection).values())):
        raise Problem(f"{'这个月' if month else '这个账本'}没有账目，没有可导出的。", 404)
    if kind == "xlsx" and count > MAX_ROWS:
        raise Problem(f"Excel 文件最多放 {MAX_ROWS} 笔，这里有 {count} 笔。请按月导出，或者导出 CSV。")
    entries, sums = ledger_tables(books, selection, services.directory.zone(book.chat.member(book.chat.id)))
    if kind == "xlsx":
        content = workbook(entries, sums)
    else:
        write_csv(text := io.StringIO(newline=""), chain([entries.header], entries.rows))
        content = text.getvalue().encode()
    title = "".join(letter if letter.isalnum() else "_" for letter in book.title)
    name = f"{title}_{f'{month:%Y-%m}' if month else '全部'}.{kind}"
    return send_file(io.BytesIO(content), _TYPES[kind], as_attachment=True, download_name=name)
