"""Rows as CSV."""

import csv
from collections.abc import Iterable
from typing import TextIO

from services.spreadsheet.table import Cell

_FORMULA_STARTS = (*"=+-@＝＋－＠",)


def write_csv(file: TextIO, rows: Iterable[Iterable[Cell]]) -> None:
    """`file` is open in UTF-8 with `newline=""`. Pass numbers as numbers, so that a negative one stays one."""
    file.write("\ufeff")  # Without the mark, Excel reads the system's own encoding.
    csv.writer(file).writerows(map(_inert, row) for row in rows)


def _inert(cell: Cell) -> Cell:
    risky = isinstance(cell, str) and (
        cell.lstrip().startswith(_FORMULA_STARTS) or cell.startswith(("\t", "\r"))
    )
    return f"'{cell}" if risky else cell
