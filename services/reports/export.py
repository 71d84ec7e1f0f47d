"""Work fragments as a table."""

from collections.abc import Iterable

from chinese.wording import WEEKDAY_NAMES
from services.reports.model import KINDS, Fragment
from services.spreadsheet import Cell, Table

_HEADER = ("日期", "星期", "姓名", "类别", "内容", "计划开始", "计划结束")


def report_table(fragments: Iterable[Fragment]) -> Table:
    """By day, then by member, and then in the order of a report."""
    order = list(KINDS)
    ordered = sorted(fragments, key=lambda f: (f.note.day, f.member_id, order.index(f.note.kind), f.id))
    return Table("工作记录", _HEADER, map(_row, ordered))


def _row(fragment: Fragment) -> tuple[Cell, ...]:
    note = fragment.note
    weekday = f"周{WEEKDAY_NAMES[note.day.weekday()]}"
    return note.day, weekday, fragment.member_name, KINDS[note.kind], note.text, *(note.due or (None, None))
