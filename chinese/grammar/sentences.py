"""The top of the grammar, and the search for it in a sentence."""

import re
from collections.abc import Iterator
from typing import Any

from chinese.grammar.clocks import ABOUT, PART, SHORT_PART
from chinese.grammar.cycles import WHICH_DAYS
from chinese.grammar.lengths import BARE_LENGTH
from chinese.grammar.moments import DAY_AND_PART, INSTANT
from chinese.grammar.ranges import DAYS, IN
from chinese.grammar.repeats import REPEAT
from chinese.grammar.rules import (
    Memo,
    Rule,
    alone,
    before,
    maybe,
    meaning,
    not_after,
    not_before,
    one_of,
    seq,
    token,
)
from chinese.grammar.tokens import ARABIC, GAP, NUM, NUMERALS
from chinese.grammar.traditional import SCHOOL_HOLIDAY
from chinese.patterns import lazy_pattern
from chinese.values import Unclear

_A_FEW = token("[二三四五]?十[几多来]|好?几十?|一两|两三|三[四五]|四五|五六|七八", "一两二三四五七十好几")
_SOME_UNITS = seq(_A_FEW, maybe("个"), "秒 分钟 小时 钟头 天 周 星期 礼拜 月 年")
_VAGUE = one_of(
    seq(
        "一会 过会 待会 等会 呆会 过一会 等一会 待一会", not_before("议"), maybe("儿"), maybe("后 以后 之后")
    ),
    "改天 改日 稍后 晚些时候 过几天 过些天 过些日子 过段时间 过一段时间 过阵子 过一阵 过一阵子 有空的时候",
    seq(
        not_after("早太"),
        "晚点 晚一点 晚些 迟点 回头 等下 等一下 早点",
        maybe("儿"),
        not_before("(?!再?(?:提醒|叫|喊)|\\Z)"),
    ),
    seq(_SOME_UNITS, "后 以后 之后 前 以前 之前"),
    seq(IN, _SOME_UNITS),
    seq(maybe(NUM), "个多 半个多 个把", "小时 钟头 星期 月", "后 以后 之后", to=lambda _: True),
    seq(
        maybe(seq(one_of(DAYS, DAY_AND_PART, WHICH_DAYS), GAP)),
        maybe(one_of(PART, SHORT_PART)),
        maybe(ABOUT),
        "一两 两三 三四 四五 五六 六七 七八 八九 九十 十一二",
        "点 点钟 点多",
        not_before(f"[{NUMERALS}]"),
        to=lambda *_: True,
    ),
    alone(SCHOOL_HOLIDAY),
    seq(SCHOOL_HOLIDAY, before("提醒 [叫喊]我")),
)
_READING = one_of(
    INSTANT,
    seq(DAYS, maybe("那天 当天 这天 那一天"), to=lambda days: days.read),
    REPEAT,
    meaning(lambda _: Unclear("vague"), _VAGUE),
)
_ABOUT = maybe(
    seq(
        not_after("预节合签相邀续解条"),
        ABOUT,
        not_before("(?<=约)(?<!大约)(?![0-9一二两三四五六七八九十半])"),
    )
)
TIME = seq(_ABOUT, _READING, maybe(one_of("左右 前后", seq("许", not_before("[多可愿]")))))


def _starts(rule: Rule) -> re.Pattern[str]:
    """Where the rule may begin: on one of its initials, and not inside a number or a Latin word."""
    chinese = f"[{NUMERALS.removeprefix(ARABIC)}百千万几]"
    inside = "|".join(
        (
            "(?<=[0-9a-z])[0-9a-z]",
            "(?<=[0-9][.:/])[0-9]",
            "(?<=[0-9],)[0-9]{3}(?![0-9])",
            f"(?<={chinese})(?<![周期拜].){chinese}",
        )
    )
    return re.compile(f"(?!{inside})[{re.escape(''.join(sorted(rule.first)))}]")


_JOINED = f"[a-z{NUMERALS}]"
# Dictation and typing scatter spaces. Only one between two numbers or Latin words means anything.
_SPACES = lazy_pattern(r"[ \t\u200b]+")
# 二 十, spaced out character by character, is still one number.
_NEEDS_SPACE = lazy_pattern(
    f"(?<={_JOINED})(?!(?<= [一二三四五六七八九十]) [一二三四五六七八九十])[ \t\u200b]+(?={_JOINED})"
)


# A request is short, or closes a pasted text. So the search reads from the start, and then the last clauses,
# each until it has found so many matches or tried so many rules.
_BUDGETS = ((60, 7000), (30, 2500))
_TAIL = 80
_CLAUSE_END = lazy_pattern(r"[,。;!?\n]")


class Search:
    def __init__(self, rule: Rule) -> None:
        self._rule = rule
        self._starts = _starts(rule)

    def matches(self, folded: str) -> Iterator[tuple[int, int, Any]]:
        """The longest match at each place, left to right, as (start, end, meaning)."""
        text, places = _squeeze(folded)
        at, memo = 0, None
        for matches_left, tries_left in _BUDGETS:
            while matches_left and tries_left > 0:
                if not (found := self._starts.search(text, at)):
                    return
                start = found.start()
                memo = Memo(text) if memo is None else memo
                memo.clear()
                matches = self._rule.match(text, start, memo)
                at, tries_left = start + 1, tries_left - len(memo)
                if matches:
                    at, meant = max(matches, key=lambda match: match[0])
                    matches_left -= 1
                    yield places[start], places[at - 1] + 1, meant
            last = _CLAUSE_END.search(text, max(0, len(text) - _TAIL))
            at = max(at, last.end() if last else len(text))


def _squeeze(folded: str) -> tuple[str, list[int] | range]:
    """The text without idle spaces, and where each of its characters stood."""
    if not _SPACES.search(folded):
        return folded, range(len(folded))
    kept = {match.start() for match in _NEEDS_SPACE.finditer(folded)}
    places = [at for at, character in enumerate(folded) if character not in " \t\u200b" or at in kept]
    return "".join(" " if at in kept else folded[at] for at in places), places


TIMES = Search(TIME)
LENGTHS = Search(BARE_LENGTH)
