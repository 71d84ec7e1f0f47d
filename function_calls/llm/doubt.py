"""Whether the member may have wanted something changed. It reads the member's words, and never the model's."""

import re
from collections.abc import Sequence
from enum import IntEnum

from chinese import find_amounts
from chinese.patterns import lazy_pattern
from function_calls.llm.prose import MARK, NOTHING_STORED
from function_calls.llm.wishes import asking_words, is_about_reading, names_a_moment
from function_calls.spec import Function
from function_calls.understanding.reader import NO_INTENT
from function_calls.understanding.references import mentioned
from function_calls.understanding.utterance import Utterance
from services.history import Turn

POSSIBLE_ODDS = 0.04
LIKELY_ODDS = 0.3
_LONGEST_FOLLOW_UP = 20
_LEAST_PRICE = 1000
"""Fen. A smaller number without a unit is nearly always a count."""

_TALK = (NO_INTENT, "greeting", "thanks", "farewell", "help", "assent")
_QUERIES = (".ask", "list", "query", ".mention", ".missing", ".table", ".settle", ".show", ".all")
_ENTRUSTING = lazy_pattern(
    "[帮替给]我(?:把|[记盯留看想惦管存])|[记盯]着|记[不得住下上一]|忘|惦记|交给你|[靠托]你|拜托|按你说|[说定]好了|这么[定办]"
    "|不用了|算了|作废|黄了|弄错|说错|心里有个?数|^(?:以后|今后|从现在)|remind|cancel"
)
"""How people hand a thing over, or take it back, without naming it."""
_ASKS_IF_DONE = lazy_pattern(
    "(?:[设弄办搞记存删改撤关][好上完掉定下妥]?了|[成妥]了|[会还]响)[吗没吧么]|([成设记])没\\1|^(?:确定|真的)[吗么?]"
)
_ONCE_MORE = lazy_pattern("再[来加]|也[来加要是]|同上|同样|一样|照[旧样]")


class Wish(IntEnum):
    NONE = 0
    POSSIBLE = 1
    """Enough to tell the member that nothing was stored."""
    LIKELY = 2
    """Enough to ask the model once more, too."""


def wish_for_change(u: Utterance, writes: Sequence[Function], history: Sequence[Turn]) -> Wish:
    """Any one sign is enough, since a needless line costs little and a missing one costs a reminder."""
    odds = max(p for intent, p in u.intents.items() if intent not in _TALK and not intent.endswith(_QUERIES))
    is_entrusted = bool(_ENTRUSTING.search(u.folded))
    is_timed = names_a_moment(u) and not is_about_reading(u)
    is_priced = any(
        a.is_money or a.fen >= _LEAST_PRICE for a in find_amounts(u.shape)
    ) and not is_about_reading(u)
    # A single character stands inside too many other words, unless it is set off as a command.
    words = (word for function in writes for word in asking_words(function, u.folded[u.start :]))
    is_named = any(len(word[0]) > 1 or (word.start() == 0 and word.string[1:2] in " :") for word in words)
    if odds > LIKELY_ODDS or (is_timed and (is_entrusted or is_named)):
        return Wish.LIKELY
    signs = (odds > POSSIBLE_ODDS, is_entrusted, is_timed, is_priced, is_named)
    is_possible = any(signs) or mentioned(u.folded, u.items()) or _goes_on(u, writes, history)
    return Wish.POSSIBLE if is_possible else Wish.NONE


def _goes_on(u: Utterance, writes: Sequence[Function], history: Sequence[Turn]) -> bool:
    """Words that name no wish may still take one up from what went before."""
    is_short = len(u.folded) <= _LONGEST_FOLLOW_UP
    last = history[-1] if history else Turn("", "", "", foreign=False)
    if is_short and (last.asked_back or u.message.quote or u.question):
        return True
    if any(function.name in last.done for function in writes):
        return is_short and bool(_ONCE_MORE.search(u.folded))
    if _ASKS_IF_DONE.search(u.folded) or (MARK in last.answered and _opens_with_a_yes(u)):
        return True
    # Only the wish itself carries over. If its warning did, all later talk would get one.
    was_warned = NOTHING_STORED in last.answered
    return is_short and was_warned and bool(wish_for_change(u.alone(last.asked), writes, ()))


def _opens_with_a_yes(u: Utterance) -> bool:
    """A model may have offered something without a question mark."""
    opening = re.split("[,。! ]", u.folded[u.start :])[0]
    return bool(opening) and u.alone(opening).intents.get("assent", 0) > LIKELY_ODDS
