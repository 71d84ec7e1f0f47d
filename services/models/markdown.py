"""Markdown to the plain text that WeChat shows.

A CommonMark parser is wrong for chat text both ways: it leaves the stars in **注意：**请, and it takes them
out of 3*4*5. So only the marks that models write are removed, and every other character stays.
"""

import re

from chinese.patterns import lazy_pattern

_FENCE = lazy_pattern(r"\s*(?:`{3,}|~{3,})[\w+#. -]*", re.ASCII)
_RULE = lazy_pattern(r"\s*([-*_=])(?: ?\1){2,}")
_TABLE_RULE = lazy_pattern(r"(?=.*\|)(?=.*-)[\s|:-]+")
_QUOTE = lazy_pattern(r"^ {0,3}(?:>+(?: |$))+")
_HEADING = lazy_pattern(r"^ {0,3}#{1,6} +| #{2,6}$")
_BULLET = lazy_pattern(r"^(\s*)[-*+] +")
_LINK = lazy_pattern(r'!?\[([^\[\]]*)\]\((\w+[.:](?:[^\s()]|\([^\s()]*\))+)(?: "[^"]*")?\)')
_VERBATIM = lazy_pattern(
    r"(?P<ticks>`{1,3})(?P<code>[^`]+)(?P=ticks)"
    r"|<(?P<address>https?://[^\s<>]+)>"
    r"|\\(?P<escaped>[*|])(?!\.)"
    r"|https?://[!-~]*[A-Za-z0-9/_=#&%-]"
)
# Stars between letters or digits multiply, or mask a number as in 138****5678.
_EMPHASIS = (
    lazy_pattern(r"(?<!\*)(\*{2,3})(?![\s*])(?!(?<=[\w)]\*\*)[\w(])(.{1,500}?)(?<![\s*])\1(?!\*)", re.ASCII),
    lazy_pattern(r"(?<![\w*)])(\*)(?![\s*.^_])(?!(?<=[^\x00-\x7f]\*)\d)([^*]+)(?<!\s)\1(?![\w*])", re.ASCII),
    lazy_pattern(r"(?<![\w(^])(_{1,2})(?![\s_])(?![a-z]+__)([^_]*[^\W_][.。!！]?)\1(?!\w)"),
    lazy_pattern(r"(?<!~)(~~)(?![\s~])([^~]+)(?<!\s)\1(?!~)"),
)
# Holds the place of a piece that emphasis must not touch.
_HELD = "\0"


def strip_markdown(text: str) -> str:
    lines = [line.rstrip() for line in text.replace(_HELD, "").splitlines()]
    plain: list[str] = []
    in_code = in_table = False
    for line, following in zip(lines, [*lines[1:], ""], strict=False):
        in_table = "|" in line and (in_table or bool(_TABLE_RULE.fullmatch(following)))
        if _FENCE.fullmatch(line):
            in_code = not in_code
        elif in_code:
            plain.append(line)
        elif in_table:
            if not _TABLE_RULE.fullmatch(line):
                cells = re.split(r"(?<!\\)\|", line.strip().removeprefix("|").removesuffix("|"))
                plain.append(" | ".join(_inline(cell.strip()) for cell in cells))
        elif not _RULE.fullmatch(line):
            plain.append(_inline(_BULLET.sub(r"\1• ", _HEADING.sub("", _QUOTE.sub("", line)))))
    return re.sub(r"\n{3,}", "\n\n", "\n".join(plain)).strip()


def _inline(line: str) -> str:
    held: list[str] = []

    def hold(match: re.Match[str]) -> str:
        held.append(match["code"] or match["address"] or match["escaped"] or match[0])
        return _HELD

    line = _VERBATIM.sub(hold, _LINK.sub(_spell_link, line))
    for emphasis in _EMPHASIS:
        line = emphasis.sub(r"\2", line)
    pieces = iter(held)
    return re.sub(_HELD, lambda _: next(pieces), line)


def _spell_link(link: re.Match[str]) -> str:
    label, url = link.groups()
    return url if label in ("", url) else f"{label}（{url}）"
