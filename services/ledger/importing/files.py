"""From a file's bytes to rows of cells. The bytes say what it is, whatever it is called."""

import csv
import io
import re
import unicodedata
import zlib
from collections.abc import Iterator, Sequence
from typing import Any

from chinese.patterns import lazy_pattern
from services.ledger.importing.model import MAX_BYTES, MAX_ROWS, BadBill, Locked, TooBig, TooLong

Rows = Iterator[tuple[int, list[str]]]
"""Trimmed cells, with the line on which they start."""

_ZIP, _OLD_EXCEL = b"PK", b"\xd0\xcf\x11\xe0"
_OTHER_KINDS = {
    b"%PDF": " PDF",
    b"\x89PNG": "图片",
    b"\xff\xd8\xff": "图片",
    b"Rar!": " RAR 压缩包",
    b"7z\xbc\xaf": " 7z 压缩包",
    b"\x1f\x8b": " gzip 压缩包",
}
_MAX_LINES = MAX_ROWS + 100  # With room for the notes around the table.
_MAX_LINES_IN_A_ROW = 20
_HEADER = lazy_pattern("(?=.*金额)(?=.*收[/／]?支)")
# A sheet is loaded as a full grid, so one value beyond column AZ or row 600,000 could take gigabytes.
_FAR_CELL = re.compile(rb' r="(?:(?:[B-Z]|[A-Z]{2})[A-Z]\d+|[A-Z]+(?:\d{7}|[6-9]\d{5}))"[^>/]*>')


def read_tables(data: bytes, password: str = "", *, unpacked: bool = False) -> Iterator[Rows]:
    """One table for a text file, and one for each sheet of a workbook."""
    if len(data) > MAX_BYTES:
        raise TooBig
    if not data:
        raise BadBill("文件是空的")
    for start, kind in _OTHER_KINDS.items():
        if data.startswith(start):
            raise BadBill(
                f"这个文件是{kind}，我读不了。导出账单时请选「用于个人对账」，得到 CSV、XLSX 或 zip"
            )
    if data.startswith(_ZIP) and (inner := _unzip(data, password)) is not None:
        if unpacked:
            raise BadBill("压缩包里还是压缩包，请先解压")
        return read_tables(inner, unpacked=True)
    return _sheets(data) if data.startswith((_ZIP, _OLD_EXCEL)) else iter([_text_rows(_lines(data))])


def _unzip(data: bytes, password: str) -> bytes | None:
    """The bill inside, or None if the zip is itself a workbook."""
    import pyzipper

    try:
        with pyzipper.AESZipFile(io.BytesIO(data)) as archive:
            members = archive.infolist()
            if sum(member.file_size for member in members) > MAX_BYTES:
                raise TooBig
            if {"xl/workbook.xml", "content.xml"}.isdisjoint(archive.namelist()):
                return _extract(archive, _the_bill(members), password)
            for member in members:
                if "worksheets/" in member.filename and _FAR_CELL.search(_extract(archive, member, "")):
                    raise TooBig(f" {MAX_ROWS // 10_000} 万行、52 列")
            return None
    except NotImplementedError:
        raise BadBill("不支持这个压缩包的压缩或加密方式，请先解压") from None
    except (pyzipper.BadZipFile, zlib.error, EOFError, OSError, ValueError):
        raise BadBill("文件已损坏或没有下载完整，请重新下载") from None


def _the_bill(members: Sequence[Any]) -> Any:
    files = [member for member in members if not re.search(r"(?:^|/)(?:__MACOSX|\.|~\$)", member.filename)]
    for suffixes in ((".csv", ".xlsx", ".xls"), (".txt", ".zip")):
        bills = [member for member in files if member.filename.lower().endswith(suffixes)]
        if len(bills) > 1:
            raise BadBill(f"压缩包里有 {len(bills)} 个文件，请解压后一个一个导入")
        if bills:
            return bills[0]
    raise BadBill("文件里没有 CSV 或 XLSX 账单。导出账单时请选「用于个人对账」")


def _extract(archive: Any, member: Any, password: str) -> bytes:
    from pyzipper import BadZipFile

    def read(key: str) -> bytes:
        with archive.open(member, pwd=key.encode(errors="replace")) as file:
            return bytes(file.read(member.file_size))

    if not member.flag_bits & 1:
        return read("")
    if not password:
        raise Locked("这个压缩包有密码")
    for spelling in {password, unicodedata.normalize("NFKC", password)}:
        try:
            return read(spelling)
        except NotImplementedError:
            raise
        except (RuntimeError, BadZipFile, zlib.error):
            continue  # The old cipher lets one wrong password in 256 get this far.
    raise Locked("解压密码不对")


def _sheets(data: bytes) -> Iterator[Rows]:
    from python_calamine import CalamineError, CalamineWorkbook, PasswordError

    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for name in workbook.sheet_names:
            sheet = workbook.get_sheet_by_name(name)
            if sheet.height > _MAX_LINES:
                raise TooLong
            if sheet.height:
                yield enumerate(([_text(cell) for cell in row] for row in sheet.iter_rows()), 1)
    except PasswordError:
        raise BadBill("这个表格设了打开密码，请去掉密码另存一份") from None
    except CalamineError:
        raise BadBill("这个文件不是 Excel 表格，或者已经损坏") from None


def _text(cell: object) -> str:
    return f"{cell:.15g}" if isinstance(cell, float) else str(cell).strip()


def _lines(data: bytes) -> list[str]:
    from charset_normalizer import from_bytes

    # Ids and padding look like noise to the detector, so any encoding that decodes is allowed.
    match = from_bytes(data, cp_isolation=["utf_8", "gb18030", "utf_16"], threshold=10).best()
    if match is None:
        raise BadBill("读不出文件里的文字：它不是 UTF-8 或 GBK 编码的 CSV，也不是 XLSX")
    lines = str(match).lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n").split("\n", 4 * _MAX_LINES)
    if len(lines) > 4 * _MAX_LINES or sum(map(bool, lines)) > _MAX_LINES:
        raise TooLong
    return lines


def _text_rows(lines: list[str]) -> Rows:
    """Exports do not escape quotes, so a stray one must not swallow the rows after it."""
    headers = (line for line in lines if _HEADER.match(line))
    header = next((line for line in headers if sum(map(line.count, ",;\t|")) > 2), "")
    delimiter = max(",;\t|", key=header.count)
    separators = len(_split(header.rstrip(delimiter + " "), delimiter) or [""]) - 1
    start = 0
    while start < len(lines):
        line, end = lines[start], start + 1
        cells = line.split(delimiter)
        if '"' in line:
            quoted = _split(line, delimiter)
            if quoted[-1].endswith("\n"):
                quoted, end = _continued(lines, start, delimiter, separators) or (quoted, end)
            is_stray = len(quoted) <= separators < len(cells)
            cells = [cell.strip().strip('"') for cell in cells] if is_stray else quoted
        yield start + 1, [cell.strip() for cell in cells]
        start = end


def _continued(lines: list[str], start: int, delimiter: str, separators: int) -> tuple[list[str], int] | None:
    """A row with a line break inside a quoted cell, and the line after it."""
    for last in range(start + 1, min(start + _MAX_LINES_IN_A_ROW, len(lines))):
        if min(lines[start].count(delimiter), lines[last].count(delimiter)) >= separators:
            break  # Each is a row by itself.
        cells = _split("\n".join(lines[start : last + 1]), delimiter)
        if not cells[-1].endswith("\n"):
            return cells, last + 1
    return None


def _split(text: str, delimiter: str) -> list[str]:
    """If a quote is left open, the last cell ends in a line break."""
    try:
        return next(csv.reader([text + "\n"], delimiter=delimiter, skipinitialspace=True))
    except csv.Error:
        return text.split(delimiter)
