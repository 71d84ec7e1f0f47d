"""Checks on what the reader tagged in a split bill. A wrong tag moves money, so any doubt makes it an offer."""

import re
from collections.abc import Iterator
from decimal import Decimal

from chinese import MEASURE, NUMBER
from function_calls.features.ledger.readings.split_words import (
    HALVES,
    idle_words,
    names_of,
    no_names,
    passed_over_count,
    people_of,
)
from function_calls.features.ledger.readings.words import AMOUNT
from function_calls.people import PRONOUNS
from function_calls.understanding.reader import UNTAGGED
from function_calls.understanding.readings import Heard
from function_calls.understanding.utterance import MENTION, Utterance
from services.ledger.parsing import read_bills

_UNSUPPORTED = r"一半|[一二两三四五六七八九]成|\d+%|[三四][七六][开分]|[多少][出付摊]|报销"
"""Terms that no argument carries."""
_LEAVING_OUT = "除[了开去外]|不[算含带包参]|不用[出掏给摊]|[去刨扣]掉|跳过|没[去来吃喝参玩点]"
_PAID = " ?[先刚已经]*(?:[垫付]|[买结订点刷][的了单账卡])"
_PER_NIGHT = rf"[一每][晚天].{{0,8}}[住租]了?{NUMBER}"
_PER_HEAD = rf"(?:每[人位家户]|人均(?![摊分])|一[人位张家户])各?{AMOUNT}(?<!一)|[\d十百块元] ?(?:/|一|每)[人位张](?!一)"


def unread_of(heard: Heard, *, figures: bool) -> Iterator[str]:
    """A figure, a member or an exception that got no part could change every share."""
    u, idle = heard.utterance, idle_words(heard)
    for part in heard.tagged(UNTAGGED):
        yield from map(u.said, re.compile(MENTION).finditer(u.folded, part.start, part.end))
    counts = re.findall(rf"(?!一)(?:{NUMBER}|双)[份口位家户]|(?!一){NUMBER}个?人", idle)
    used = passed_over_count(heard)
    yield from (words for words in counts if not (used and words == used[0]))
    yield from re.findall(_UNSUPPORTED, re.sub(HALVES, "", u.folded))
    yield from (u.text[part.start : part.end] for part in no_names(heard))
    yield from people_of(heard).ownerless
    if not heard.tagged("x"):
        yield from re.findall(_LEAVING_OUT, idle)
    if figures:
        yield from re.findall(rf"\d[\d.]*+(?![份口位家户人]|{MEASURE})|(?!一块){NUMBER}[块元折]", idle)
        yield from heard.words("m")[:-1]
    for tag in "uhg":
        yield from (words for words in heard.words(tag) if words != heard.words(tag)[0])


def is_doubtful(heard: Heard) -> bool:
    """Whether the words around the tags speak against them."""
    u, idle = heard.utterance, idle_words(heard)
    payers = [name for name in names_of(heard, "o") if name not in PRONOUNS]
    paying = [u.said(match, 1) for match in re.finditer(rf"({MENTION}){_PAID}", u.folded)]
    is_per_head = re.search(_PER_HEAD, u.folded) and not (heard.tagged("u") or heard.tagged("a"))
    return bool(
        is_per_head
        or re.search(_PER_NIGHT, u.folded)
        or len({*payers, *paying}) > 1
        or (paying and not payers)
        or (heard.tagged("x") and not re.search(f"{_LEAVING_OUT}|[不没别免莫唔]|以外|请假", idle))
        or (heard.tagged("s") and heard.tagged("a"))
    )


def total_is_disputed(u: Utterance, total: str | None, count: int | None) -> bool:
    """Whether the reader of plain bills, which knows prices times counts, finds neither this total nor a share of it."""
    found = read_bills(u.text, u.now, u.workdays).bills if total and count else ()
    if len(found) != 1 or not (total and count and found[0].fen):
        return False
    fen = int(Decimal(total) * 100)
    return found[0].fen != fen and abs(found[0].fen * count - fen) >= count
