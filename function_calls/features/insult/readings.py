"""Asking for a member to be teased."""

from chinese.patterns import lazy_pattern
from function_calls.people import EVERYONE_WORDS, SELF_WORDS
from function_calls.spec import FunctionCall, call
from function_calls.understanding.readings import Heard
from function_calls.understanding.rules import Rules
from function_calls.understanding.utterance import MENTION, Utterance
from function_calls.understanding.words import is_member

rules = Rules()

_TEASING = lazy_pattern("[骂怼损喷嘲涮]|吐槽|调侃|挖苦|数落|毒舌|埋汰|洗刷|阴阳|roast|diss")


@rules.add
def exact(u: Utterance) -> FunctionCall | None:
    if u.match("骂(?:个?人|一下)?"):
        return call("insult")
    return _tease(u, ["我"]) if u.match(f"(?:骂|吐槽)(?:一下我|(?:一下)? ?{MENTION})") else None


@rules.hears("insult.ask")
def loosely(u: Utterance, heard: Heard) -> FunctionCall | None:
    return _tease(u, heard.words("p")) if _TEASING.search(u.folded) else None


def _tease(u: Utterance, named: list[str]) -> FunctionCall | None:
    """A mention is surer than a name. A grumble about anything but a member is talk."""
    people = [f"@{mention.name}" for mention, span in u.mentions if span] or [
        who for who in named if who in (*SELF_WORDS, *EVERYONE_WORDS) or is_member(u, who)
    ]
    several = {"several": True} if len(people) > 1 else {}
    return call("insult", target_user=people[0], **several) if people else None
