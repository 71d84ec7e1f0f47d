"""Where an export goes."""

import io
import sys
from collections.abc import Sequence
from itertools import chain
from pathlib import Path

from runtime.errors import UsageError
from services.spreadsheet import MAX_ROWS, Table, TooManyRows, workbook, write_csv


def is_workbook(path: Path | None) -> bool:
    return path is not None and path.suffix.lower() == ".xlsx"


def write_tables(path: Path | None, *, csv: Table, xlsx: Sequence[Table]) -> None:
    """The file's name decides which are written."""
    if not is_workbook(path):
        text = io.StringIO(newline="")
        write_csv(text, chain([csv.header], csv.rows))
        write_output(text.getvalue().encode("utf-8"), path)
        return
    try:
        write_output(workbook(*xlsx), path)
    except TooManyRows:
        raise UsageError(f"a sheet takes at most {MAX_ROWS:,} rows; a .csv file takes any number") from None


def write_output(content: bytes, path: Path | None) -> None:
    """To standard output if there is no path."""
    if path is None:
        sys.stdout.buffer.write(content)
        return
    try:
        path.write_bytes(content)
    except OSError as error:
        raise UsageError(f"cannot write {path}: {error.strerror}") from None
