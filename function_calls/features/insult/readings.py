"""Asking for a member to be teased."""

import re

from function_calls.people import EVERYONE_WORDS, SELF_WORDS
from function_calls.spec import FunctionCall, call
from function_calls.understanding.rules import Rules
from function_calls.understanding.utterance import MENTION, Utterance
from function_calls.understanding.words import is_member

rules = Rules()

_LEAD = "(?:你|快点?|来|去|再|给我|帮我|替我|[狠使][狠劲]地?|好好|随便)*"
_VERB = "(?:骂一?骂|损一?损|吐槽吐槽|骂醒|骂|吐槽|怼|损|调侃|喷|嘲讽|挖苦|数落|roast|diss)"
_A_BIT = "(?:一?下|[一两几][句顿]|一[通番波])?"
_WHO = rf"(?P<who>(?:{MENTION}[ ,、和]*)+|@?[^\s,@]{{1,20}}?)"


@rules.add
def tease(u: Utterance) -> FunctionCall | None:
    if u.match(rf"{_LEAD}(?:骂个?人|骂一下|骂)"):
        return call("insult")
    match = (
        u.match(rf"{_LEAD}{_VERB}{_A_BIT}[ :]*{_WHO} ?{_A_BIT}(?:[ ,]+[他她](?!们)[^?]{{1,20}})?")
        or u.match(rf"{_LEAD}把 ?{_WHO} ?{_LEAD}{_VERB}{_A_BIT}")
        or u.match(
            rf"{_WHO}(?: ?(?:又|老是|总是|今天|太)[^ ,]{{1,15}})?[ ,]*{_LEAD}{_VERB}{_A_BIT}[他她]{_A_BIT}"
        )
    )
    if match is None:
        return None
    if re.search(MENTION, match["who"]):
        first, *others = (mention for mention, span in u.mentions if span)
        return call("insult", target_user=f"@{first.name}", **({"several": True} if others else {}))
    who = u.said(match, "who")
    return call("insult", target_user=who) if _is_someone(u, who) else None


def _is_someone(u: Utterance, who: str) -> bool:
    """吐槽一下天气 is talk."""
    if who in ("他", "她"):
        return bool(u.mentions)
    return who in (*SELF_WORDS, *EVERYONE_WORDS) or is_member(u, who)
