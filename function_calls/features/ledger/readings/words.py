"""Pieces that the ledger's commands share."""

import re
from typing import Any

from chinese import fold
from function_calls.spec import FunctionCall, call
from function_calls.understanding.utterance import MENTION, TIME_MARK, Utterance

LONGEST = 80
"""Characters. No command to a ledger is longer."""
AMOUNT = (
    r"[¥￥]?(?:\d{1,3}(?:,\d{3})+|[\d零一二两三四五六七八九十])"
    r"[\d.点零一二两三四五六七八九十百千万kw块元毛角分]{0,16}(?:钱|整|rmb|人民币)?"
)
LOOK = (
    r"(?:我想|我要|想)?(?:查询|查看|查查|看看|算算|统计|汇总|计算|显示|列出|列|[念读](?=一)|告诉我|知道|生成|打开"
    r"|来[个份]|出[个份]?|发|查|看|算)(?:一?下|一[份个])?"
)
OURS = "(?:我们|咱们?)家?|[我俺]家|家里|全家(?=[一总这本上今])"
NOT_A_NAME = (
    rf"[,.。?!;:\n{TIME_MARK}]|什么|怎|哪|多少|为啥|如何|是否|[吗呢]|提醒|闹钟|打卡|[不没别]|如果|假如|要是"
    r"|应该|可以|需要|大概|一般"
)


def is_name(text: str) -> bool:
    """Whether it could be a category, a merchant or a thing bought."""
    return 0 < len(text) <= 12 and not re.search(NOT_A_NAME, text)


def call_with(name: str, /, **arguments: Any) -> FunctionCall:
    return call(name, **{key: value for key, value in arguments.items() if value not in (None, "", [])})


def person_pattern(u: Utterance) -> str:
    """It matches 我, a mention, or the name of a member of the group."""
    names = sorted(u.known_names() if u.message.chat.is_group else (), key=len, reverse=True)
    said = [
        re.escape(fold(name)) for name in names if len(name) > 1 and not name.isdigit() and name in u.text
    ]
    return "(?:" + "|".join([MENTION, *said, "我(?!们)"]) + ")"


class Remainder:
    """A request from which known words are struck out, to see what is left."""

    def __init__(self, u: Utterance) -> None:
        self._u = u
        self.text = " " * u.start + u.folded[u.start : u.end]

    def take(self, pattern: str) -> re.Match[str] | None:
        if match := re.search(pattern, self.text):
            self.strike(*match.span())
        return match

    def strike(self, start: int, end: int) -> None:
        self.text = self.text[:start] + " " * (end - start) + self.text[end:]

    def take_times(self) -> list[str]:
        whole = [t for t in self._u.times if self.text[slice(*t.span)] == self._u.folded[slice(*t.span)]]
        found = []
        for start, end in (time.span for time in whole):
            self.strike(start, end)
            found.append(self._u.text[start:end])
        return found

    def words(self, before: str, after: str) -> list[str]:
        """What is left, in the member's spelling, less the idle words at either end of each piece."""
        pattern = re.compile(rf"(?:{before})*+(.*?)(?:{after})*+")
        pieces = (
            pattern.fullmatch(self.text, *run.span()) for run in re.finditer(r"[^\s,?:、。!]+", self.text)
        )
        return [self._u.text[slice(*piece.span(1))] for piece in pieces if piece and piece[1]]
