"""Tables as CSV or XLSX that Excel opens correctly in Chinese, and in which nobody's text becomes a formula."""

from services.spreadsheet.plain import write_csv
from services.spreadsheet.table import Cell, ClockTime, Sign, Table, Tone
from services.spreadsheet.workbook import MAX_ROWS, TooManyRows, workbook

__all__ = ["MAX_ROWS", "Cell", "ClockTime", "Sign", "Table", "Tone", "TooManyRows", "workbook", "write_csv"]
