"""Uploading a bill export, the past imports, and taking back an import or one of its merges."""

import re
from contextlib import closing

from flask import Blueprint, flash, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from dashboard.acting import act
from dashboard.forms import back, field_text
from dashboard.guard import from_script
from dashboard.pages.ledger.books import Book, all_books, chosen_book
from dashboard.pages.ledger.wording import without_hints
from dashboard.paging import page_of
from dashboard.site import Problem, site
from function_calls.features.ledger.handlers.importing import classify, say_report, say_skipped, say_undone
from function_calls.spec import call
from services.ledger.importing import BadBill, Locked
from services.steps import StepRecorder
from storage.identity import Chat, fallback_name

blueprint = Blueprint("imports", __name__)

_MEMBER_ID = re.compile(r"[!-~]{1,128}")
_LONGEST_NAME = 100
_MERGES_SHOWN = 50
_LONGEST_REPORT = 700
"""A flashed message travels in the cookie, which a browser drops beyond 4 kB."""


@blueprint.get("/imports")
def show() -> str:
    book, ledger = _private(chosen_book()), site().services.ledger
    past, words = ledger.importer.past(book.chat), field_text("q")[:_LONGEST_NAME]
    page, merges = page_of(past), ledger.merges.latest(book.chat, _MERGES_SHOWN + 1, word=words)
    return render_template(
        "ledger/imports.html",
        book=book,
        page=page,
        latest=past[0] if past else None,
        months={one.id: ledger.importer.months(one.id) for one in page.rows},
        merges=merges[:_MERGES_SHOWN],
        has_more_merges=len(merges) > _MERGES_SHOWN,
    )


@blueprint.post("/import")
def upload() -> ResponseReturnValue:
    services, book, file = site().services, _destination(), request.files.get("file")
    if file is None or not file.filename:
        raise Problem("请选一个账单文件。")
    importer = services.ledger.importer
    try:
        report = importer.run(
            book.chat,
            file.read(),
            file_name=file.filename.replace("\0", "").strip()[:_LONGEST_NAME],
            member_name=field_text("name")[:_LONGEST_NAME] or book.owner,
            zone=services.directory.zone(book.chat.member(book.chat.id)),
            password=request.form.get("password", "").strip(),
        )
    except BadBill as error:
        hint = "，请在「解压密码」里填上正确的密码" if isinstance(error, Locked) else ""
        raise Problem(f"没有导入：{str(error).rstrip('。')}{hint}。") from None
    with closing(StepRecorder()) as steps:
        lines = [say_report(report), classify(services, book.chat, steps, report), *say_skipped(report)]
    said = without_hints("\n".join(filter(None, [f"{book.title}：", *lines])))
    flash(said if len(said) <= _LONGEST_REPORT else f"{said[:_LONGEST_REPORT]}……")
    for latest in importer.past(book.chat)[:1] if report.added else ():
        if months := importer.months(latest.id):
            return redirect(book.url(month=f"{max(months):%Y-%m}", **{"import": latest.id}), 303)
    return redirect(_home(book), 303)


@blueprint.post("/imports/<int(max=2147483647):import_id>/undo")
def undo(import_id: int) -> ResponseReturnValue:
    book = chosen_book()
    if (undone := site().services.ledger.importer.undo(book.chat, import_id)) is None:
        raise Problem("这个账本里没有这次导入，可能已经撤销过了。", 404)
    flash(say_undone(undone))
    return back(_home(book)) if str(book.chat) in all_books() else redirect(_home(book), 303)


@blueprint.post("/merges/<int(max=2147483647):number>/split")
def split(number: int) -> ResponseReturnValue:
    book = chosen_book()
    act(book.chat, call("ledger_unmerge", number=number))
    return back(_home(book))


def _home(book: Book) -> str:
    """A stranger's book is gone with its only import."""
    return book.url("imports.show") if str(book.chat) in all_books() else url_for("ledger.show")


def _private(book: Book) -> Book:
    if book.chat.is_group:
        raise Problem("账单只能导入成员的私人账本，不能导入群的公账。")
    return book


def _destination() -> Book:
    """A page names a book of the list in the address. A script may name any member in the form, met or not."""
    member_id, account = field_text("member"), field_text("account", site().accounts[0])
    if request.args.get("chat") or not from_script():
        book = _private(chosen_book())
        if member_id not in ("", book.chat.id):
            raise Problem("没有导入：地址里的账本和填的成员不是同一个人。")
        return book
    if account not in site().accounts:
        raise Problem("没有这个账号。")
    if not _MEMBER_ID.fullmatch(member_id):
        raise Problem("请填成员在平台上的 ID，比如 wxid_abc123，而不是昵称。")
    chat = Chat(account, member_id, is_group=False)
    if known := all_books().get(str(chat)):
        g.book = known
        return known
    return Book(chat, field_text("name")[:_LONGEST_NAME] or fallback_name(member_id))
