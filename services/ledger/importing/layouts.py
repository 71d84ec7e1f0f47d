"""Finds the header by its column names, and gives the rows below it with their cells named."""

import re
import sys
import unicodedata
from collections.abc import Iterator
from operator import itemgetter
from typing import NamedTuple

from services.ledger.importing.files import Rows
from services.ledger.importing.model import BadBill, Skipped

WECHAT, ALIPAY = "wechat", "alipay"
DIRECTIONS = ("支出", "收入", "不计收支", "其他", "中性交易", "/", "")


class Record(NamedTuple):
    line: int
    provider: str
    time: str
    amount: str
    direction: str
    status: str
    party: str
    item: str
    kind: str
    category: str
    method: str
    id: str
    note: str
    fee: str


_COLUMNS = {
    "time": ("交易时间", "交易创建时间"),
    "amount": ("金额(元)", "金额"),
    "direction": ("收/支", "收支"),
    "status": ("当前状态", "交易状态"),
    "party": ("交易对方",),
    "item": ("商品", "商品说明", "商品名称"),
    "kind": ("交易类型",),
    "category": ("交易分类",),
    # Alipay's web export names no method, but its 资金状态 is likewise empty for what was never paid.
    "method": ("支付方式", "收/付款方式", "资金状态"),
    "id": ("交易单号", "交易订单号", "交易号"),
    "note": ("备注",),
    "fee": ("服务费(元)",),
}
_REQUIRED = ("time", "amount", "direction", "status", "party")
_KNOWN_NAMES = frozenset(name for names in _COLUMNS.values() for name in names) | {"记录时间", "收支类型"}
_NOTES_FOLLOW = ("-----", "#NAME?", "微信支付账单明细", "支付宝交易记录明细")
"""A dashed rule, what a spreadsheet makes of one, or the title of a second export."""
_LONGEST_CELL = 500


class _Layout:
    def __init__(self, line: int, header: list[str]) -> None:
        names = [re.sub(r"\s", "", unicodedata.normalize("NFKC", cell)) for cell in header]
        if "记录时间" in names:
            raise BadBill(
                "这是支付宝「记账本」的导出，没有交易状态。请在支付宝的「账单」里开具交易流水证明，选「用于个人对账」"
            )
        self._places = {
            field: next((names.index(name) for name in spellings if name in names), -1)
            for field, spellings in _COLUMNS.items()
        }
        self._provider = WECHAT if {"当前状态", "交易单号"} & set(names) else ALIPAY
        # Without these, a refund, an unpaid order or interest would pass for something else.
        required = (*_REQUIRED, *(("kind",) if self._provider == WECHAT else ("method", "item")))
        if missing := [_COLUMNS[field][0] for field in required if self._places[field] < 0]:
            raise BadBill(
                f"第 {line} 行的表头缺少「{'」「'.join(missing)}」列，请用微信或支付宝导出的原始账单"
            )
        self._width = len(names)
        self._least = max(self._places[field] for field in _REQUIRED) + 1
        self._pick = itemgetter(*self._places.values())

    def read(self, line: int, cells: list[str]) -> Record | Skipped:
        if len(cells) < self._least:
            return Skipped(line, "这一行不完整")
        if len(cells) > self._width:
            self._rejoin(cells)
        cells += [""] * max(1, self._width + 1 - len(cells))  # A missing column reads the last, at place -1.
        return Record(line, self._provider, *map(_clean, self._pick(cells)))

    def _rejoin(self, cells: list[str]) -> None:
        """Put back together what unquoted commas have split: an item's name, or an amount's thousands."""
        item, direction, amount = (self._places[field] for field in ("item", "direction", "amount"))
        while 0 <= item < amount and len(cells) > self._width:
            if cells[direction] in DIRECTIONS and re.match(r"[¥￥?]?\d", cells[amount]):
                break
            cells[item : item + 2] = [",".join(cells[item : item + 2])]
        while len(cells) > self._width and re.fullmatch(r"\d{1,3}(?:\.\d\d?)?", cells[amount + 1]):
            cells[amount : amount + 2] = [",".join(cells[amount : amount + 2])]


def read_records(rows: Rows) -> Iterator[Record | Skipped]:
    """Every line of the table gives one or the other. The notes above it and below it give nothing."""
    layout, in_notes = None, True
    for line, cells in rows:
        filled = len(cells) - cells.count("")
        if len(_KNOWN_NAMES.intersection(cells)) > 2:
            layout, in_notes = _Layout(line, cells), False
        elif filled < 3 and any(cell.startswith(_NOTES_FOLLOW) for cell in cells):
            in_notes = True
        elif layout and filled:
            row = layout.read(line, cells)
            if not in_notes or (isinstance(row, Record) and row.time[:1].isdigit() and row.amount):
                yield row


def _clean(cell: str) -> str:
    """Most cells repeat, so interning them keeps a long bill small."""
    if cell.startswith(("'", '="', "`")):  # Ways to keep a spreadsheet from reading a number.
        cell = cell.lstrip("'=`").strip('"').strip()
    if not cell.isprintable():
        cell = " ".join(re.sub("[\0\u200b\ufeff]", "", cell).split())
    return "" if cell == "/" else sys.intern(cell[:_LONGEST_CELL])
