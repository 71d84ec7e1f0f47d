"""Cuts a pasted report into its headed sections, and a section into its items."""

import re
from typing import NamedTuple

from chinese import fold
from chinese.patterns import lazy_pattern
from function_calls.features.reports.readings.words import DAY, LABELS
from services.reports import Kind

_LABEL = "|".join(f"(?P<{kind}>{pattern})" for kind, pattern in LABELS.items())
_HEADING = lazy_pattern(
    r"(?:^|(?<=[\s;。,!】])|(?=【)|(?=[今明][日天][^\n:]{0,6}:(?!\d)))"
    r"(?:[一二三四五六\d][、.] ?|\([一二三四五六\d]\) ?|[^\w\s【\[,;。:]{1,4} ?)?(?P<open>[【\[] ?)?"
    rf"(?=\w)(?P<day>{DAY})?的? ?(?:{_LABEL})?(?<=\w)\**"
    r"(?P<end> ?[】\]] ?:?| ?:(?!//)\**| ?(?=\n)|(?<=计划)(?![的书表了有赶])(?:是|,)?|(?<=完成|问题|工作) )"
)
_NUMBER = lazy_pattern(r"(?<![\d.a-z])\(?(\d{1,2})(?:\.(?!\d)|[、)])|(?<![\d.a-z])(\d)\.(?=\d+[个条位家份])")
_BREAK = lazy_pattern(r"[\n;①-⑳•●▪]|\d\ufe0f?\u20e3")
_BULLET = lazy_pattern(r"(?:[-*·–—✅☑✔√>]\ufe0f? ?|\[[ x]\] ?|\(?\d{1,2}(?:[.,](?!\d)|[、)]) ?)*")
_NOTHING = lazy_pattern(
    r"(?:(?:备注|其[他它]):? ?)?(?:(?:暂时?|目前|都)?(?:无|没有?|木有|没啥|没什么)(?:问题|风险|计划)?了?|none|n/?a|no|\W*)"
)
_EDGES = " \n,，。;；、"


class Section(NamedTuple):
    day: str
    kind: Kind | None
    """None under a heading that is only a day."""
    body: str
    is_marked: bool
    """Whether a colon, a bracket or a line of its own shows that the heading is one."""
    label: str


def split_sections(text: str) -> tuple[str, list[Section]]:
    """What comes before the first heading, and the sections."""
    folded = fold(text)
    headings = [match for match in _HEADING.finditer(folded) if _is_heading(match)]
    ends = [*(match.start() for match in headings), len(text)]
    sections = []
    for match, end in zip(headings, ends[1:], strict=True):
        kind = _kind(match)
        label = match[kind] if kind else ""
        is_marked = bool(re.search(r"[】\]:]", match["end"])) or folded.startswith("\n", match.end())
        sections.append(Section(match["day"] or "", kind, text[match.end() : end], is_marked, label))
    return text[: ends[0]].strip(_EDGES), sections


def _kind(match: re.Match[str]) -> Kind | None:
    return next((kind for kind in Kind if match[kind]), None)


def _is_heading(match: re.Match[str]) -> bool:
    day, kind = match["day"], _kind(match)
    if not kind and (not day or (day[0].isdigit() and "月" not in day)):
        return False
    if re.search(r"[】\]:]", match["end"]):
        return True
    if match.string.startswith("\n", match.end()):  # A line that merely ends in 已完成 is an item.
        return match.start() == 0 or match.string[match.start() - 1] == "\n"
    return bool(day and kind)


def split_items(body: str) -> list[str]:
    """At lines, semicolons and list marks. 无 is no item."""
    items = []
    for line in _cut(body, [match.span() for match in _BREAK.finditer(fold(body))]):
        for piece in _cut(line, _list_marks(fold(line))):
            bullet = _BULLET.match(fold(piece))
            item = piece[bullet.end() if bullet else 0 :].strip(_EDGES)
            if not _NOTHING.fullmatch(fold(item)):
                items.append(item)
    return items


def _list_marks(line: str) -> list[tuple[int, int]]:
    """Only numbers that count up from the start of the line, so that 版本2.修复 stays whole."""
    marks: list[tuple[int, int]] = []
    expected = None
    for match in _NUMBER.finditer(line):
        number = int(match[1] or match[2])
        if match.start() == 0 or number == expected:
            marks.append(match.span())
            expected = number + 1
    return marks


def _cut(text: str, marks: list[tuple[int, int]]) -> list[str]:
    starts, ends = [0, *(end for _, end in marks)], [*(start for start, _ in marks), len(text)]
    return [text[start:end].strip(_EDGES) for start, end in zip(starts, ends, strict=True)]
