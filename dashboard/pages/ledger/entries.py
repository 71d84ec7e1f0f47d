"""Adding, correcting, classifying and deleting entries, by the functions that the chat has."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from flask import Blueprint, flash, redirect, render_template, request
from flask.typing import ResponseReturnValue

from dashboard.acting import Outcome, act, show_outcome
from dashboard.choosing import today
from dashboard.forms import back, back_url, field_text
from dashboard.pages.ledger.books import Book, chosen_book
from dashboard.pages.ledger.wording import without_hints
from dashboard.paging import PAGE_SIZE
from dashboard.site import Problem, site
from function_calls.spec import call
from services.ledger.book import Entry
from services.ledger.model import CategorySource, EntryType, yuan

blueprint = Blueprint("entries", __name__)

_ENTRY = "/<int(max=2147483647):number>"
_CATEGORY_FIELD = re.compile("category-([0-9]{1,9})")
_AMOUNT = re.compile(r"[0-9]{0,12}\.?[0-9]{1,2}")
_PLACE = ("month", "all", "q", "category", "page", "import")
_MOST_OFFERED = 5


@blueprint.post("/add")
def add() -> ResponseReturnValue:
    book, amount, services = chosen_book(), field_text("amount"), site().services
    payer = book.chat.member(field_text("payer") if book.chat.is_group else book.chat.id)
    if payer.id not in services.directory.known_members(book.chat):
        raise Problem("请从列表里选是谁的账。")
    _refuse_slips({"amount": amount, "date": field_text("date")})
    given = {name: value for name in ("type", "summary", "date") if (value := field_text(name))}
    outcome = act(book.chat, call("ledger_add", amount=amount, text=f"{amount}元", **given), payer)
    if outcome.ok and (entry := services.ledger.books.last_typed(book.chat, payer.id)):
        return redirect(book.url(month=f"{entry.day:%Y-%m}", _anchor=f"entry-{entry.number}"), 303)
    return back(book.url())


@blueprint.get(_ENTRY)
def edit(number: int) -> str:
    book = chosen_book()
    entry, place = _entry(book, number), {key: request.args.get(key) for key in _PLACE}
    return render_template(
        "ledger/entry.html",
        book=book,
        entry=entry,
        values={
            "summary": " ".join(entry.summary.split()),
            "amount": yuan(abs(entry.fen)),
            "date": entry.day,
            "type": entry.type.value,
            "category": entry.category or "",
        },
        names=site().services.ledger.categories.names(book.chat, entry.type),
        list_url=book.url(**place),
    )


@blueprint.post(_ENTRY)
def change(number: int) -> ResponseReturnValue:
    book = chosen_book()
    entry = _entry(book, number)
    changes = {
        name: field_text(name) for name in ("summary", "amount", "date", "type", "category") if _is_new(name)
    }
    if not changes:
        flash("没有改动。")
        return back(book.url())
    _refuse_slips(changes)
    if "category" in changes:
        _require_category(book, changes.get("type", entry.type), changes["category"])
    outcome = _require_done(act(book.chat, call("ledger_update", number=number, **changes), show=False))
    _show(book, outcome, [number] if "category" in changes else [])
    return back(book.url())


@blueprint.post(f"{_ENTRY}/delete")
def delete(number: int) -> ResponseReturnValue:
    book = chosen_book()
    _show(book, act(book.chat, call("ledger_delete", number=_entry(book, number).number), show=False))
    return back(book.url())


@blueprint.post("/categories")
def save_categories() -> ResponseReturnValue:
    book = chosen_book()
    fields = filter(None, map(_CATEGORY_FIELD.fullmatch, request.form))
    chosen = {int(field[1]): field_text(field[0]) for field in fields if _is_new(field[0])}
    if len(chosen) > PAGE_SIZE:
        raise Problem(f"一次最多改 {PAGE_SIZE} 笔。")
    if not chosen:
        flash("没有改动。")
        return back(book.url())
    _show(book, _categorise(book, chosen), list(chosen))
    return redirect(f"{back_url(book.url()).partition('#')[0]}#entry-{list(chosen)[-1]}", 303)


@blueprint.post(f"{_ENTRY}/category")
def save_category(number: int) -> ResponseReturnValue:
    """For scripts, which learn of a refusal from the status."""
    book, category = chosen_book(), request.form.get("category", "")
    entry = _entry(book, number)
    if entry.parent or not book.is_on:  # The function refuses both, and the first release did not.
        with site().services.database.transaction():
            entry = _entry(book, number)
            _require_category(book, entry.type, category)
            site().services.ledger.books.save(
                replace(entry, category=category, category_source=CategorySource.USER)
            )
        flash(f"已把「{entry.summary[:40]}」归到{category}。")
    elif (entry.category, entry.category_source) != (category, CategorySource.USER):
        _show(book, _require_done(_categorise(book, {number: category})), [number])
    return back(book.url(**{key: request.args.get(key) for key in _PLACE}))


@blueprint.post("/classify")
def classify() -> ResponseReturnValue:
    book = chosen_book()
    _show(book, act(book.chat, call("ledger_classify"), show=False))
    return back(book.url())


def _is_new(name: str) -> bool:
    """A form says what it showed, so that it never overwrites what a member has changed since."""
    return name in request.form and field_text(name) not in ("", field_text(f"was-{name}"))


def _refuse_slips(values: Mapping[str, str]) -> None:
    """The functions forgive a sign and a coming day, as they must in a sentence. In a form they are slips."""
    if "amount" in values and not _AMOUNT.fullmatch(values["amount"]):
        raise Problem("金额要写成 38 或 38.5 这样的数。")
    if values.get("date", "") > today().isoformat():
        raise Problem("日期请选今天或更早的一天。")


def _entry(book: Book, number: int) -> Entry:
    """A form also says which entry it showed, since an undone import's numbers are given out again."""
    entry = site().services.ledger.books.get(book.chat, number)
    if entry is None or request.form.get(f"id-{number}", entry.id, type=int) != entry.id:
        raise Problem(f"没有 #{number} 这笔账，可能已经删掉了。什么都没有改。", 404)
    return entry


def _require_category(book: Book, type: str, category: str) -> None:
    is_counted = type in (EntryType.EXPENSE, EntryType.INCOME)
    if not is_counted or category not in site().services.ledger.categories.names(book.chat, EntryType(type)):
        raise Problem("这笔账不能归到这个分类，请返回再选。什么都没有改。")


def _require_done(outcome: Outcome) -> Outcome:
    if not (outcome.ok or outcome.answers):
        raise Problem(outcome.text)
    return outcome


def _categorise(book: Book, chosen: Mapping[int, str]) -> Outcome:
    for number, category in chosen.items():
        _require_category(book, _entry(book, number).type, category)
    calls = [call("ledger_update", number=number, category=category) for number, category in chosen.items()]
    return act(book.chat, calls, show=False)


def _show(book: Book, outcome: Outcome, corrected: Sequence[int] = ()) -> None:
    """With the offer to treat the other entries of the corrected ones' merchants alike."""
    ledger, lines = site().services.ledger, [without_hints(outcome.text)]
    entries = [entry for number in corrected if outcome.ok and (entry := ledger.books.get(book.chat, number))]
    examples = [(entry.summary, entry.category) for entry in entries if entry.category]
    if lessons := ledger.categories.lessons(book.chat, examples)[:_MOST_OFFERED]:
        lines += [
            f"还有 {one.entries} 笔带「{one.keyword}」的账，也归到{one.category}吗？" for one in lessons
        ]
        calls = [call("ledger_teach", keyword=one.keyword, category=one.category) for one in lessons]
        label = f"这 {sum(one.entries for one in lessons)} 笔也改，以后都这样分"
        outcome = replace(outcome, answers=[(label, calls)])
    show_outcome(replace(outcome, text="\n".join(lines)))
